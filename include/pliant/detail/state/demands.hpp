#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include <pliant/detail/state/shape.hpp>

// The squared frequency at a mass is bounded by K: the sum, over its elements, of the stiffness times 2 w for a spring
// (w is the inverse mass) or times the mobility for the others. Damping likewise gives C. A substep h is stable while
// h^2 K + 2 h C stays under the square of the integrator's limit.

namespace pliant::detail {

/// Demands count time in ticks, since K in 1/s^2 would overflow a scalar with a short range.
template <Scalar T>
inline constexpr T tick = ShortRanged<T> ? T(1) / 1024 : T(1);  ///< s.

/// What each mass of a body asks of the substep.
template <Scalar T>
class Demands {
public:
    /// Copies of those that act.
    std::tuple<std::vector<Record<Stretch, T>>, std::vector<Record<Triangle, T>>, std::vector<Record<Bend, T>>> records;
    std::vector<T> stiffness;  ///< K, per tick squared.
    std::vector<T> damping;    ///< C, per tick.

    /// The body's shape is prepared.
    void measure(const Body<T>& body) {
        const Masses<T>& masses = body.masses;
        const Prepared<T>& parts = body.prepared;
        copy_records(body);
        stiffness.assign(masses.size(), parts.shape.stiffness * square_tick);
        damping.assign(masses.size(), 0);
        std::apply([&](const auto&... lists) { (add_demands(lists, masses), ...); }, records);

        if (parts.shape.stiffness == 0 && !parts.rings.acts() && !parts.gas.acts() && body.triangles.empty() &&
            body.bends.empty()) {
            share_out_springs(masses);
            discount_crossing_springs(masses);
            take_lattice_bound(masses);
        }
        if (parts.rings.acts()) add_demands(parts.rings, parts.rings.stiffness, masses);
        if (parts.gas.acts())
            add_demands(parts.gas.chamber, parts.gas.stiffness_at(Gas<T>::greatest_compression), masses);
        solid_lag_ = body.solid_lag;
    }

    /// Whether some of its triangles are under half as wide as others.
    [[nodiscard]] bool has_detail() const {
        const auto& triangles = std::get<1>(records);
        const auto is_smaller = [](const auto& a, const auto& b) { return absolute(a.rest) < absolute(b.rest); };
        const auto [least, greatest] = std::minmax_element(triangles.begin(), triangles.end(), is_smaller);
        return !triangles.empty() && absolute(least->rest) < absolute(greatest->rest) / 4;
    }

    /// Ticks: the greatest damping over stiffness of any element. No vibration has more.
    [[nodiscard]] T greatest_lag() const {
        T lag = solid_lag_ / tick<T>;
        const auto add = [&](const auto& list) {
            for (const auto& record : list)
                lag = greater(lag, lesser(record.damping / greater(record.stiffness, tiny<T>), T(1)) / tick<T>);
        };
        std::apply([&](const auto&... lists) { (add(lists), ...); }, records);
        return lag;
    }

private:
    static constexpr T square_tick = tick<T> * tick<T>;

    void copy_records(const Body<T>& body) {
        auto& [springs, triangles, bends] = records;
        springs.clear();
        triangles.clear();
        bends.clear();
        if (body.rigid) return;
        for (const SpringId id : body.springs.keys()) springs.emplace_back(body.springs[id]).source = id.index;
        for (Record<Stretch, T>& spring : springs) {
            if (spring.source < body.strongest.size())
                spring.stiffness = greater(spring.stiffness, body.strongest[spring.source]);
        }
        triangles = body.triangles;
        for (std::uint32_t i = 0; i < triangles.size(); ++i) triangles[i].source = i;
        std::erase_if(triangles, [](const auto& triangle) { return triangle.stiffness == 0 && triangle.damping == 0; });
        bends = body.bends;
    }

    template <Element E>
    void add_demands(const std::vector<Record<E, T>>& list, const Masses<T>& masses) {
        for (const Record<E, T>& record : list) {
            const std::array<T, E::arity> w = record.pick(masses.inverse_mass.data());
            const T mobility = Tuning<T>::deformed_mobility * mobility_of(record.measure(masses.rest.data()), w);
            for (std::size_t i = 0; i < E::arity; ++i) {
                if (w[i] == 0) continue;
                const T factor = E::unit_gradient ? w[i] * (w[0] > 0 && w[1] > 0 ? 2 : 1) : mobility;
                stiffness[record.masses[i]] += record.stiffness * square_tick * factor;
                damping[record.masses[i]] += record.damping * tick<T> * factor;
            }
        }
    }

    void add_demands(const RingArea<T>& rings, T area_stiffness, const Masses<T>& masses) {
        area_.slopes.clear();
        area_.terms.clear();
        linearize(rings, masses.rest.data(), area_);
        T perimeter = 0;
        for (const auto& slope : area_.slopes) perimeter += length(slope.gradient);
        for (const auto& [mass, gradient] : area_.slopes)
            stiffness[mass] += area_stiffness * square_tick * masses.inverse_mass[mass] * length(gradient) * perimeter;
    }

    /// A spring need not charge its ends 2 k w each: k w (1 + r) and k w (1 + 1 / r) are as certain for any r (Collatz
    /// 1942). So a mass with many springs passes some of its demand to its neighbors. With a few masses, that would
    /// take away the margin that contacts need.
    void share_out_springs(const Masses<T>& masses) {
        constexpr int rounds = 4;
        constexpr T least_sway = T(0.125);
        if (masses.size() < Bands<T>::fewest_masses) return;
        const auto greatest = [](const std::vector<T>& values) {
            return *std::max_element(values.begin(), values.end());
        };
        sway_.assign(masses.size(), T(1));
        for (int round = 0; round < rounds; ++round) {
            const T peak = greater(greatest(stiffness), tiny<T>);
            for (std::size_t i = 0; i < masses.size(); ++i)
                sway_[i] = greater(sway_[i] * stiffness[i] / peak, least_sway);
            shared_.assign(masses.size(), T(0));
            for (const Record<Stretch, T>& spring : std::get<0>(records)) {
                const auto [a, b] = spring.masses;
                const T pull = spring.stiffness * square_tick * (sway_[a] + sway_[b]);
                for (const MassIndex end : spring.masses) shared_[end] += pull * masses.inverse_mass[end] / sway_[end];
            }
            if (greatest(shared_) >= peak) return;
            stiffness.swap(shared_);
        }
    }

    /// For springs alone the bound is certain, and is met only if a mass's springs all lie along one line. As far as
    /// they cross at rest it needs no margin of its own, since it then has a wide one.
    void discount_crossing_springs(const Masses<T>& masses) {
        alignment_.assign(masses.size(), {});
        for (const Record<Stretch, T>& spring : std::get<0>(records)) {
            const V2<T> along = spring.measure(masses.rest.data()).gradient[0];
            for (const MassIndex end : spring.masses)
                alignment_[end] +=
                    turned(along, along) * (2 * spring.stiffness * square_tick * masses.inverse_mass[end]);
        }
        for (std::size_t i = 0; i < masses.size(); ++i) {
            const T at_rest = (1 + length(alignment_[i] / greater(stiffness[i], tiny<T>))) / 2;
            stiffness[i] *= clamped(at_rest, Tuning<T>::stability_margin / Tuning<T>::certain_margin, T(1));
        }
    }

    /// That bound is certain too, and for a grid with diagonals it is three quarters of the sums.
    void take_lattice_bound(const Masses<T>& masses) {
        const std::optional<T> lattice = lattice_stiffness(std::get<0>(records), masses.size());
        if (!lattice) return;
        const T weight = *std::max_element(masses.inverse_mass.begin(), masses.inverse_mass.end());
        const T bound = *lattice * weight * (Tuning<T>::stability_margin / Tuning<T>::certain_margin);
        if (bound >= *std::max_element(stiffness.begin(), stiffness.end())) return;
        for (T& demand : stiffness) demand = demand > 0 ? bound : T(0);
    }

    std::vector<V2<T>> alignment_;  ///< Doubled angles, so that opposite springs add and square ones cancel.
    std::vector<T> sway_;           ///< How far each mass moves in the fastest vibration, roughly.
    std::vector<T> shared_;
    Linearization<T> area_;
    T solid_lag_ = 0;
};

}  // namespace pliant::detail
