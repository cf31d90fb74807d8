#pragma once

#include <cstddef>

#include <pliant/detail/state/places.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// Pushes that are given between steps.

namespace pliant::detail {

/// Adds a motion of the body as a whole to each of its free masses.
template <Scalar T>
void add_motion(Body<T>& body, V2<T> center, V2<T> velocity, T spin) {
    if (body.def.locked_rotation) spin = 0;
    if (body.frozen || (velocity == V2<T>{} && spin == 0)) return;
    Masses<T>& masses = body.masses;
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const V2<T> change = velocity + perp(masses.positions[i] - center) * spin;
        if (masses.inverse_mass[i] > 0) masses.velocities[i] = storable(masses.velocities[i] + change);
    }
    if (body.rigid && !body.prepared.pinned) body.spin = storable(body.spin + spin);
    wake(body);
}

/// Gives the body the momentum and angular momentum of an impulse at `point`, which is relative to its origin.
template <Scalar T>
void add_impulse(Body<T>& body, V2<T> impulse, V2<T> point) {
    if (body.is_out()) return;
    const WholeMotion<T> motion = whole_motion(body);
    const V2<T> velocity = impulse / body.prepared.mass;
    const T spin = motion.gyration > tiny<T> ? cross(point - motion.center, velocity) / motion.gyration : 0;
    add_motion(body, motion.center, velocity, spin);
}

template <Scalar T>
void add_impulse_to_mass(Body<T>& body, MassIndex mass, V2<T> impulse) {
    if (body.is_out() || impulse == V2<T>{}) return;
    if (body.rigid) return add_impulse(body, impulse, body.masses.positions[mass]);
    body.masses.velocities[mass] = storable(body.masses.velocities[mass] + impulse * body.masses.inverse_mass[mass]);
    wake(body);
}

/// Shares a force and a torque out over the masses, so that they don't deform the body.
template <Scalar T>
void add_force(Body<T>& body, V2<T> force, T torque) {
    if (body.is_out() || (force == V2<T>{} && torque == 0)) return;
    const WholeMotion<T> motion = whole_motion(body);
    const T twist = body.rigid || motion.gyration <= tiny<T> ? 0 : torque / motion.gyration;
    body.forces.resize(body.masses.size());
    for (std::size_t i = 0; i < body.masses.size(); ++i) {
        body.forces[i] +=
            (force + perp(body.masses.positions[i] - motion.center) * twist) * body.prepared.shape.shares[i];
    }
    if (body.rigid) body.torque += torque;
    wake(body);
}

}  // namespace pliant::detail
