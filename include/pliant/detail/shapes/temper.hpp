#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <pliant/detail/shapes/fabric.hpp>

// A small or thin triangle has light masses, which swing fast and would set the substep of the whole body. So these
// borrow mass from the rest.

namespace pliant::detail::meshing {

template <Scalar T>
class Temperer {
public:
    /// `blueprint` is woven with `stiffness`. It gets about as fast as a regular mesh of `even_count` masses.
    Temperer(BasicBlueprint<T>& blueprint, T mass, T stiffness, T even_count)
        : blueprint_(blueprint), mass_(mass), stiffness_(stiffness), count_(even_count * headroom) {}

    /// Returns how many times as fast as that it still is.
    T temper() {
        even_out_slivers();
        const V2<T> center = center_of_mass();
        lend_mass();
        constexpr int balancings = 4;
        for (int i = 0; i < balancings; ++i) balance_on(center);
        T fastest = even_demand;
        for (const T demand : demands([&](MassIndex i) { return mass_ / count_ / blueprint_.masses[i].mass; }))
            fastest = greater(fastest, demand);
        return square_root(fastest / even_demand);
    }

private:
    static constexpr T headroom = T(1.1);      ///< Small, so that a plain shape is as fast as one with fine detail.
    static constexpr T even_demand = T(22.4);  ///< At a mass among equilateral triangles. See `demands`.
    static constexpr T most_lent = T(0.3);     ///< Of the body's mass.

    /// From the first mass, to keep the digits of a shape that is far from the origin.
    [[nodiscard]] V2<T> place(std::size_t i) const {
        return blueprint_.masses[i].position - blueprint_.masses[0].position;
    }

    /// The squared gradient of a triangle's area at each corner, summed with weights.
    template <class Weight>
    [[nodiscard]] T mobility(const std::array<MassIndex, 3>& corners, Weight weight) const {
        T sum = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            sum += weight(corners[i]) * length_squared(place(corners[(i + 1) % 3]) - place(corners[(i + 2) % 3])) / 4;
        }
        return sum;
    }

    /// A bound on each mass's squared frequency, in units of the stiffness times `weight`, which is its inverse mass.
    template <class Weight>
    [[nodiscard]] std::vector<T> demands(Weight weight) const {
        std::vector<T> sums(blueprint_.masses.size());
        for (const auto& [ends, def] : blueprint_.springs) {
            for (const MassIndex end : ends) sums[end] += 2 * def.stiffness / stiffness_ * weight(end);
        }
        for (const auto& [corners, def] : blueprint_.triangles) {
            const T demand = def.stiffness / stiffness_ * mobility(corners, weight);
            for (const MassIndex corner : corners) sums[corner] += demand;
        }
        return sums;
    }

    static T unweighted(MassIndex) { return 1; }

    /// A short spring is no stiffer than a long one, and likewise a sliver is little stiffer across than a whole cell.
    void even_out_slivers() {
        constexpr T most_demand = 4;  // An equilateral triangle has the root of 3.
        for (auto& [corners, def] : blueprint_.triangles) {
            def.stiffness =
                lesser(def.stiffness, most_demand * stiffness_ / greater(mobility(corners, unweighted), tiny<T>));
        }
    }

    [[nodiscard]] V2<T> center_of_mass() const {
        V2<T> sum;
        for (std::size_t i = 0; i < blueprint_.masses.size(); ++i)
            sum += place(i) * (blueprint_.masses[i].mass / mass_);
        return sum;
    }

    void keep_total_mass() {
        using Precise = typename ScalarTraits<T>::Precise;
        Precise total = 0;
        for (const BasicMassDef<T>& point : blueprint_.masses) total += Precise(point.mass);
        for (BasicMassDef<T>& point : blueprint_.masses) point.mass *= mass_ / T(total);
    }

    void lend_mass() {
        std::vector<T> lacks = demands(unweighted);
        T total = 0;
        for (std::size_t i = 0; i < lacks.size(); ++i) {
            lacks[i] = greater(mass_ * lacks[i] / (even_demand * count_) - blueprint_.masses[i].mass, T(0));
            total += lacks[i];
        }
        const T share = most_lent * mass_ / greater(total, most_lent * mass_);
        for (std::size_t i = 0; i < lacks.size(); ++i) blueprint_.masses[i].mass += lacks[i] * share;
        keep_total_mass();
    }

    /// Tilts the density a little, to bring the center of mass back to where the drawing has it.
    void balance_on(V2<T> goal) {
        const V2<T> center = center_of_mass();
        const V2<T> way = normalized(goal - center);
        T spread = 0;
        for (std::size_t i = 0; i < blueprint_.masses.size(); ++i) {
            spread += blueprint_.masses[i].mass / mass_ * squared(dot(place(i) - center, way));
        }
        const V2<T> tilt = (goal - center) / greater(spread, tiny<T>);
        constexpr T steepest = T(0.5);
        for (std::size_t i = 0; i < blueprint_.masses.size(); ++i) {
            blueprint_.masses[i].mass *= 1 + clamped(dot(place(i) - center, tilt), -steepest, steepest);
        }
        keep_total_mass();
    }

    BasicBlueprint<T>& blueprint_;
    T mass_;
    T stiffness_;
    T count_;  ///< Of a regular mesh that is as fast as this one may be.
};

}  // namespace pliant::detail::meshing
