#pragma once

#include <cstdint>

#include <pliant/detail/state/places.hpp>

namespace pliant::detail {

/// What a body is expected to do in the step.
template <Scalar T>
struct Outlook {
    Box<T> bounds{};  ///< In the world, now.
    Box<T> path{};    ///< All that it covers if nothing hits it.
    V2<T> travel{};   ///< m, of its center.
    T kick = 0;       ///< m, by which a hit may carry it off that path.
    T haste = 0;      ///< Its fastest travel relative to something near, in its own sizes.
    // Copies from the body, which is seldom in the cache.
    Box<T> reach{};
    T mass = 0;
    T size = 0;
    T margin = 0;

    std::uint32_t island = 0;
    std::uint32_t masses = 0;
    bool takes_part = false;  ///< In this step.
    bool is_tied = false;
    bool is_wet = false;  ///< Liquid may reach it.
    bool queued = false;
};

template <Scalar T>
T reach_margin(const Body<T>& body) {
    return Tuning<T>::reach_margin * body.prepared.surface.skin;
}

/// m/s, that the body's applied forces and its drive may add in the step.
template <Scalar T>
V2<T> gain_from_pushes(const Body<T>& body, T dt) {
    const T per_newton = dt / body.prepared.mass;
    V2<T> gain{};
    for (const V2<T> force : body.forces) gain += force * per_newton;
    if (body.drives.max_force > 0) {
        const V2<T> lack = body.drives.velocity - mean_of(body.prepared.shape, body.masses.velocities.data());
        gain += capped(lack, body.drives.max_force * per_newton);
    }
    return is_finite(length_squared(gain)) ? gain : V2<T>{};
}

/// As far as it depends on no other body.
template <Scalar T>
Outlook<T> foresee(const State<T>& state, std::uint32_t slot) {
    const Body<T>& body = state.bodies[slot];
    const Masses<T>& masses = body.masses;
    const T dt = state.settings.time_step;
    const T longest_kick = state.meters(Tuning<T>::longest_kick);
    const V2<T> gain = capped(gain_from_pushes(body, dt), longest_kick / dt);
    const Box<T> speeds = swept(bounds_of(masses.velocities.data(), masses.size()), box_around(gain));
    const V2<T> fall = acceleration_of(state, body) * (dt * dt);
    const Box<T> moves = swept(Box<T>{speeds.lower * dt, speeds.upper * dt}, box_around(fall));
    Outlook<T> outlook{.bounds = solid_bounds(body),
                       .travel = (middle(speeds) + gain / 2) * dt,
                       .mass = body.prepared.mass,
                       .size = body.prepared.surface.size,
                       .margin = reach_margin(body),
                       .masses = static_cast<std::uint32_t>(masses.size()),
                       .takes_part = true,
                       .is_tied = body.is_tied()};
    outlook.path = inflated(swept(outlook.bounds, moves), reach_margin(body));

    // A collider may turn a fast body any way, and a moving one may strike a still body.
    if (state.moving_colliders.empty() && length_squared(outlook.travel) <= squared(reach_margin(body))) return outlook;
    state.collider_tree.query(outlook.path, [&](ColliderPart piece) {
        if (piece.edge == none) return;
        const Collider<T>& collider = state.colliders[piece.collider];
        for (const std::uint32_t end : {piece.edge, collider.path.next(piece.edge)}) {
            const T relative = length(collider.travel(end, dt) - outlook.travel);
            outlook.kick = greater(outlook.kick, lesser(relative, longest_kick));
            outlook.haste = greater(outlook.haste, relative / body.prepared.surface.size);
        }
    });
    return outlook;
}

}  // namespace pliant::detail
