#pragma once

#include <pliant/detail/solver/motion.hpp>

// What keeps a body from turning: a lock, and rolling resistance.

namespace pliant::detail {

/// rad, in this step so far.
template <Scalar T>
T turn_of(const Nodes<T>& nodes, const SolverBody<T>& own) {
    if (own.is_rigid) return nodes.x[own.angle()].x;
    return heading(turned_back(best_fit(own.parts().shape, &nodes.x[own.first]).rotation, own.body->rotation));
}

/// Before each solve. A solve can't turn a locked body's angle, but it can turn a soft one's masses a little.
template <Scalar T>
void hold_angle(Nodes<T>& nodes, const SolverBody<T>& own) {
    const WholeMotion<T> motion = whole_motion(nodes, own);
    const T stray = own.is_rigid ? T(0) : own.body->history.stray_angle + turn_of(nodes, own);
    add_motion(nodes, own, motion.center, {}, -stray * Tuning<T>::steering_rate - motion.spin);
}

/// After a step: a torque between a body and what bears most of it. Most of that stops the spin. The rest builds up
/// over the steps, and holds it on a slope. In a pile, the resistance that jelly has by default isn't worth its cost.
template <Scalar T>
void resist_rolling(Island<T>& island, const SolverBody<T>& own) {
    Body<T>& body = *own.body;
    const T held = std::exchange(body.history.rolling_hold, T(0));
    if (own.grip <= 0 || (own.supports > 2 && !body.def.rolling_resistance) || !body.can_turn()) return;
    Nodes<T>& nodes = island.nodes;
    const T dt = island.state->settings.time_step;
    const auto inverse_inertia = [](const SolverBody<T>* each, const WholeMotion<T>& motion) {
        return each && each->body->can_turn() && motion.gyration > tiny<T> ? 1 / (motion.gyration * each->parts().mass)
                                                                           : T(0);
    };
    const WholeMotion<T> rolling = whole_motion(nodes, own);
    const WholeMotion<T> ground =
        own.support ? whole_motion(nodes, *own.support) : WholeMotion<T>{.spin = own.support_spin};
    const T on_own = inverse_inertia(&own, rolling);
    const T on_ground = inverse_inertia(own.support, ground);
    const T inertia = 1 / greater(on_own + on_ground, tiny<T>);
    const T most = own.grip * absolute(dot(own.foot - rolling.center, own.foot_normal)) * dt;
    if (body.def.rolling_resistance) {
        const T slip = (own.support ? turn_of(nodes, *own.support) : own.support_spin * dt) - turn_of(nodes, own);
        body.history.rolling_hold = clamped(held + slip / dt * inertia / 2, -most, most);
    }
    const T impulse = clamped(body.history.rolling_hold + (ground.spin - rolling.spin) * inertia, -most, most);
    add_motion(nodes, own, rolling.center, {}, impulse * on_own);
    if (own.support) add_motion(nodes, *own.support, ground.center, {}, -impulse * on_ground);
}

}  // namespace pliant::detail
