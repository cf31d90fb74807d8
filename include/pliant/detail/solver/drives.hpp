#pragma once

#include <pliant/detail/solver/motion.hpp>

namespace pliant::detail {

/// One substep of a body's drives: as much of the wanted change as their limits allow, to the body as a whole.
template <Scalar T>
void drive(Island<T>& island, const Actor<T>& actor) {
    const Body<T>& body = *actor.body;
    const Drives<T>& drives = body.drives;
    Nodes<T>& nodes = island.nodes;
    const T h = island.h;
    const WholeMotion<T> motion = actor.is_rigid()
                                      ? WholeMotion<T>{nodes.x[actor.hub], nodes.v[actor.hub], nodes.v[actor.hub + 1].x,
                                                       body.prepared.inertia / body.prepared.mass}
                                      : whole_motion(body.prepared.shape, &nodes.x[actor.first], &nodes.v[actor.first]);
    const T mass = body.prepared.mass * body.history.bracing;

    V2<T> lack = drives.velocity - (motion.velocity + acceleration_of(*island.state, body) * h -
                                    motion.velocity * (body.prepared.drag * h));
    if (drives.along != V2<T>{}) lack = drives.along * dot(lack, drives.along);
    const V2<T> gain = capped(lack, drives.max_force * h / mass);

    T spin_gain = 0;
    if (drives.max_torque > 0 && motion.gyration > tiny<T>) {
        const T strongest = drives.max_torque / (mass * motion.gyration);
        T wanted = drives.spin;
        if (drives.angle) {
            const V2<T> rotation = actor.is_rigid() ? turned(body.rotation, direction(nodes.x[actor.hub + 1].x))
                                                    : best_fit(body.prepared.shape, &nodes.x[actor.first]).rotation;
            const T error = *drives.angle - body.angle - heading(turned_back(rotation, body.rotation));
            // No faster than it can brake from, with half its strength.
            const T fastest = square_root(strongest * absolute(error));
            wanted = clamped(error * Tuning<T>::steering_rate, -fastest, fastest);
        }
        spin_gain = clamped(wanted - motion.spin, -strongest * h, strongest * h);
    }

    if (actor.is_rigid() && !body.prepared.pinned) {
        nodes.v[actor.hub] += gain;
        nodes.v[actor.hub + 1].x += spin_gain;
    }
    for (std::uint32_t node = actor.first; !actor.is_rigid() && node < actor.end(); ++node) {
        if (nodes.weight[node] > 0) nodes.v[node] += gain + perp(nodes.x[node] - motion.center) * spin_gain;
    }
}

}  // namespace pliant::detail
