#pragma once

#include <algorithm>
#include <cstddef>

#include <pliant/detail/state/state.hpp>
#include <pliant/detail/state/tuning.hpp>

// A body's place and motion as a whole.

namespace pliant::detail {

/// A speed that `load` accepts. One that is cut down to it has run away, so the next step still freezes its body.
template <Scalar T>
T storable(T speed) {
    constexpr T fastest = T(ScalarLimits<T>::strength);
    return clamped(speed, -fastest, fastest);
}

template <Scalar T>
V2<T> storable(V2<T> velocity) {
    return {storable(velocity.x), storable(velocity.y)};
}

/// How a body moves as a whole.
template <Scalar T>
struct WholeMotion {
    V2<T> center{};
    V2<T> velocity{};
    T spin = 0;
    T gyration = 0;  ///< m^2, the moment of inertia over the mass.
};

inline namespace PLIANT_TARGET {

template <Scalar T>
PLIANT_FLATTEN WholeMotion<T> whole_motion(const RestShape<T>& shape, const V2<T>* x, const V2<T>* v) {
    const V2<T> center = mean_of(shape, x);
    const V2<T> velocity = mean_of(shape, v);
    Sum<T> moment;
    Sum<T> gyration;
    for_lanes<T>(shape.shares.size(), [&](auto at) {
        const auto arm = at(x) - at.all(center);
        moment += cross(arm, at(v) - at.all(velocity)) * at(shape.shares.data());
        gyration += length_squared(arm) * at(shape.shares.data());
    });
    return {center, velocity, moment.total() / greater(gyration.total(), tiny<T>), gyration.total()};
}

template <Scalar T>
WholeMotion<T> whole_motion(const Body<T>& body) {
    const WholeMotion<T> motion =
        whole_motion(body.prepared.shape, body.masses.positions.data(), body.masses.velocities.data());
    return body.rigid
               ? WholeMotion<T>{motion.center, motion.velocity, body.spin, body.prepared.inertia / body.prepared.mass}
               : motion;
}

}  // namespace PLIANT_TARGET

/// Gives a rigid body's masses the velocities of its motion as a whole.
template <Scalar T>
void move_as_one(Body<T>& body, const WholeMotion<T>& motion) {
    body.spin = motion.spin;
    for (std::size_t i = 0; i < body.masses.size(); ++i) {
        body.masses.velocities[i] = motion.velocity + perp(body.masses.positions[i] - motion.center) * motion.spin;
    }
}

template <Scalar T>
void stop(Body<T>& body) {
    body.spin = 0;
    body.previous_angle = body.angle;
    body.masses.previous = body.masses.positions;
    std::fill(body.masses.velocities.begin(), body.masses.velocities.end(), V2<T>{});
}

/// Follows a soft body's best fit, counting whole turns by its spin.
template <Scalar T>
void track_angle(Body<T>& body, const RestShape<T>& shape, T expected_turn) {
    body.rotation = best_fit(shape, body.masses.positions.data()).rotation;
    body.angle = angle_near(body.rotation, body.angle + expected_turn);
}

/// Moves the origin to `center` if the body has strayed from it.
template <Scalar T>
void recenter(const State<T>& state, Body<T>& body, V2<T> center) {
    using Tune = Tuning<T>;
    const T leash = state.meters(body.prepared.pinned ? Tune::pinned_strays_from_origin : Tune::strays_from_origin);
    if (length_squared(center) <= squared(leash)) return;
    const V2<T> origin = body.origin + center;
    const V2<T> shift = origin - body.origin;  // Not quite `center`, far out.
    body.origin = origin;
    for (V2<T>& position : body.masses.positions) position -= shift;
    for (V2<T>& position : body.masses.previous) position -= shift;
}

}  // namespace pliant::detail
