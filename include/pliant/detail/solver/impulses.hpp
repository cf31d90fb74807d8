#pragma once

#include <cstddef>

#include <pliant/detail/solver/motion.hpp>
#include <pliant/detail/storage/places.hpp>

// Changes of velocity between steps.

namespace pliant::detail {

/// Adds a motion of the body as a whole to each of its free masses.
template <Scalar T>
void add_motion(Body<T>& body, V2<T> center, V2<T> velocity, T spin) {
    if (body.frozen) return;
    Masses<T>& masses = body.masses;
    for (std::size_t i = 0; i < masses.size(); ++i) {
        if (masses.inverse_mass[i] > 0) masses.velocities[i] += velocity + perp(masses.positions[i] - center) * spin;
    }
    if (body.rigid) body.spin += spin;
    wake(body);
}

/// Gives the body the momentum and angular momentum of an impulse at `point`, which is relative to its origin.
template <Scalar T>
void add_impulse(Body<T>& body, V2<T> impulse, V2<T> point) {
    const WholeMotion<T> motion = whole_motion(body);
    const V2<T> velocity = impulse / body.prepared.mass;
    const T spin = motion.gyration > tiny<T> ? cross(point - motion.center, velocity) / motion.gyration : 0;
    add_motion(body, motion.center, velocity, spin);
}

}  // namespace pliant::detail
