#pragma once

#include <pliant/detail/solver/motion.hpp>

// How much a body moves.

namespace pliant::detail {

inline namespace PLIANT_TARGET {

/// The mean square of the masses' speeds relative to `frame`.
template <Scalar T>
PLIANT_FLATTEN T mean_square_speed(const Body<T>& body, V2<T> frame) {
    const V2<T>* v = body.masses.velocities.data();
    const T* shares = body.prepared.shape.shares.data();
    Sum<T> sum;
    for_lanes<T>(body.masses.size(), [&](auto at) { sum += length_squared(at(v) - at.all(frame)) * at(shares); });
    return sum.total();
}

/// The farthest that any mass went in the last step, along either axis.
template <Scalar T>
PLIANT_FLATTEN T last_travel(const Body<T>& body) {
    const V2<T>* now = body.masses.positions.data();
    const V2<T>* before = body.masses.previous.data();
    Extent<T> moves(V2<T>{});
    for_lanes<T>(body.masses.size(), [&](auto at) { moves.add(at(now) - at(before)); });
    const auto [lower, upper] = moves.box();
    const T rolled = absolute(body.angle - body.previous_angle) * body.prepared.surface.thickest;
    return greater(greater(greater(upper.x, upper.y), -lesser(lower.x, lower.y)), rolled);
}

}  // namespace PLIANT_TARGET

}  // namespace pliant::detail
