#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <pliant/detail/elements/solid.hpp>

// Yielding of a solid, and the watch for overloads. Like a metal, it yields to shear and keeps its area.

namespace pliant::detail {

/// What goes with one batch of a solid that can dent or tear.
template <Scalar T>
struct SolidWear {
    std::array<PerLane<V2<T>>, 2> undented{};  ///< The slopes.
    PerLane<V2<T>> dent{};
    std::array<PerLane<T>, 3> peak{};  ///< m^2, the greatest in this step, of the side that begins at each corner.
};

template <Scalar T>
void prepare_wear(const Solid<T>& solid, const std::vector<Record<Triangle, T>>& triangles, const V2<T>* rest,
                  std::vector<SolidWear<T>>& wear) {
    wear.assign(solid.list.size(), {});
    for (std::size_t i = 0; solid.acts() && i < triangles.size(); ++i) {
        const Slopes<T> slopes = slopes_of(spokes_in_lane(solid.list[i / width].indices, i % width, rest));
        for (std::size_t k = 0; k < 2; ++k) wear[i / width].undented[k][i % width] = slopes[k];
        wear[i / width].dent[i % width] = triangles[i].shear_dent;
    }
}

/// Of a dent.
template <Scalar T>
T greatest_shear(const BasicPlasticity<T>& plasticity) {
    const T aspect = squared(1 + plasticity.max_strain);
    return (aspect - 1) / (aspect + 1);
}

inline namespace PLIANT_TARGET {

template <Scalar T>
PLIANT_FLATTEN void note_peaks(const Solid<T>& solid, std::vector<SolidWear<T>>& wear, const V2<T>* x) {
    for (std::size_t i = 0; i < wear.size(); ++i) {
        const auto [second, third] = read_spokes(solid.list[i].indices, x);
        const std::array sides{second, third - second, third};
        unrolled<3>([&](std::size_t side) {
            T* peak = wear[i].peak[side].data();
            Wide<T>::store(peak, greater(Wide<T>::load(peak), length_squared(sides[side])));
        });
    }
}

/// Return mapping: shear past the yield goes into the rest shape. The share `kept` of each dent outlasts the substep.
template <Scalar T>
PLIANT_FLATTEN void give_way(Solid<T>& solid, std::vector<SolidWear<T>>& wear, const V2<T>* x,
                             const BasicPlasticity<T>& plasticity, T kept) {
    using W = Wide<T>;
    const auto within = [](V2<W> shear, T size) {
        return shear * lesser(size / square_root(greater(length_squared(shear), W(tiny<T>))), W(T(1)));
    };
    const T limit = greatest_shear(plasticity);
    for (std::size_t i = 0; i < wear.size(); ++i) {
        SolidBatch<T>& batch = solid.list[i];
        const Strain<W> strain(load_slopes(batch.slopes), read_spokes(batch.indices, x));
        const V2<W> shear = turned_back(strain.shear, strain.turn) / strain.square_size();
        const V2<W> flow = shear - within(shear, plasticity.yield_strain);
        const V2<W> before = W::load(wear[i].dent.data()) * W(kept);
        // Two shears add as velocities do in relativity.
        const V2<W> divisor = V2<W>{W(T(1)), W(T(0))} + within(turned_back(flow, before), T(0.5));
        const V2<W> sum = turned_back(before + flow, divisor) / length_squared(divisor);
        const V2<W> dent = within(sum, limit);
        const W is_past_yield =
            if_less(W(plasticity.yield_strain), square_root(length_squared(shear)), W(T(1)), W(T(0)));
        W::store(batch.flowing.data(), if_less(length_squared(sum), W(limit * limit), is_past_yield, W(T(0))));
        W::store(wear[i].dent.data(), dent);
        const Slopes<W> slopes = dented(load_slopes(wear[i].undented), dent);
        unrolled<2>([&](std::size_t k) { W::store(batch.slopes[k].data(), slopes[k]); });
    }
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
