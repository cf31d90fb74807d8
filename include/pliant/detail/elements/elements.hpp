#pragma once

#include <array>
#include <cstddef>

#include <pliant/core/ids.hpp>
#include <pliant/math/angle.hpp>

// Each elastic element is written once, as an error and its gradient; its energy is stiffness x error^2 / 2.
// It sees only spokes, the vectors from its first mass to the others, so it can't change a body's momentum.

namespace pliant::detail {

template <Number R, std::size_t Arity>
using Spokes = std::array<V2<R>, Arity - 1>;

template <Number R, std::size_t Arity>
struct Measure {
    R error;
    Spokes<R, Arity> gradient;  ///< For each mass but the first.

    [[nodiscard]] PLIANT_INLINE V2<R> gradient_at(std::size_t slot) const {
        if (slot > 0) return gradient[slot - 1];
        if constexpr (Arity == 2) {
            return -gradient[0];
        } else {
            return -(gradient[0] + gradient[1]);
        }
    }
};

/// error = length - rest
struct Stretch {
    static constexpr std::size_t arity = 2;
    static constexpr bool unit_gradient = true;

    template <Number R>
    PLIANT_INLINE static Measure<R, arity> measure(const Spokes<R, arity>& spoke, R rest) {
        // Coincident ends have no direction, and so get no force.
        const R length = square_root(greater(length_squared(spoke[0]), R(tiny<R>)));
        return {length - rest, {spoke[0] * (R(1) / length)}};
    }
};

/// error = the turn at the middle mass - rest, the short way around
struct Bend {
    static constexpr std::size_t arity = 3;
    static constexpr bool unit_gradient = false;

    template <Number R>
    PLIANT_INLINE static Measure<R, arity> measure(const Spokes<R, arity>& spoke, R rest) {
        const auto swing = [](V2<R> arm) { return perp(arm) * (R(1) / greater(length_squared(arm), R(tiny<R>))); };
        const V2<R> in = spoke[0];
        const V2<R> out = spoke[1] - spoke[0];
        const R half_turn = pi<Lane<R>>;
        const R turn = heading(turned_back(out, in)) - rest;
        const R other_way = turn + if_less(turn, R(0), half_turn, -half_turn) * R(2);
        return {if_less(absolute(turn), half_turn, turn, other_way), {-(swing(in) + swing(out)), swing(out)}};
    }
};

/// error = signed area - rest
struct Triangle {
    static constexpr std::size_t arity = 3;
    static constexpr bool unit_gradient = false;

    template <Number R>
    PLIANT_INLINE static Measure<R, arity> measure(const Spokes<R, arity>& spoke, R rest) {
        const R half = Lane<R>(0.5);
        return {cross(spoke[0], spoke[1]) * half - rest, {perp(spoke[1]) * -half, perp(spoke[0]) * half}};
    }
};

template <class E>
concept Element = requires(Spokes<float, E::arity> spokes) { E::measure(spokes, 0.0F); };

/// The true record of one element. Batches are derived from these.
template <Element E, Scalar T>
struct Record {
    std::array<MassIndex, E::arity> masses{};
    T rest = 0;
    T stiffness = 0;
    T damping = 0;
    bool solid = false;

    [[nodiscard]] Measure<T, E::arity> measure(const V2<T>* positions) const {
        Spokes<T, E::arity> spokes;
        for (std::size_t i = 1; i < E::arity; ++i) spokes[i - 1] = positions[masses[i]] - positions[masses[0]];
        return E::measure(spokes, rest);
    }
};

/// The sum of the squares of the gradient, which multiplies the stiffness that the masses feel.
template <Number R, std::size_t Arity>
PLIANT_INLINE R slope_of(const Measure<R, Arity>& measure) {
    R sum = length_squared(measure.gradient_at(0));
    for (const V2<R>& gradient : measure.gradient) sum = sum + length_squared(gradient);
    return sum;
}

/// The substep count allows for this multiple of an element's slope at rest. Past it, the force is scaled down.
template <Scalar T>
inline constexpr T slope_allowance = 2;

template <Number R>
PLIANT_INLINE R share_within(R slope, R allowed) {
    return lesser(allowed / greater(slope, R(tiny<R>)), R(1));
}

}  // namespace pliant::detail
