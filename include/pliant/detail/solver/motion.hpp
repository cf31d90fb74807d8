#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <pliant/detail/collision/swept.hpp>
#include <pliant/detail/solver/damage.hpp>
#include <pliant/detail/solver/hardening.hpp>
#include <pliant/detail/state/pacing.hpp>
#include <pliant/integrators/integrator.hpp>

// Takes a body into its island, through each substep, and out again.

namespace pliant::detail {

inline namespace PLIANT_TARGET {

/// Whether all of `values` are finite and within `limit`. Extents skip a NaN, but a sum keeps it.
template <Scalar T>
PLIANT_FLATTEN bool are_sane(const V2<T>* values, std::size_t count, T limit) {
    Sum<T> squares;
    for_lanes<T>(count, [&](auto at) { squares += length_squared(at(values) * at.all(1 / limit)); });
    return is_finite(squares.total()) && squares.total() <= T(static_cast<int>(count));
}

/// `out = values * factor`
template <Scalar T>
PLIANT_FLATTEN void scale_points(V2<T>* out, const V2<T>* values, T factor, std::size_t count) {
    for_lanes<T>(2 * count, [=](auto at) {
        at.set(reinterpret_cast<T*>(out), at(reinterpret_cast<const T*>(values)) * at.all(factor));
    });
}

}  // namespace PLIANT_TARGET

template <Scalar T>
T runaway_speed(const State<T>& state) {
    return lesser(state.meters(Tuning<T>::runaway_speed), T(ScalarLimits<T>::runaway_speed));
}

/// Takes a body out of the rest of the step.
template <Scalar T>
void break_down(Nodes<T>& nodes, SolverBody<T>& own) {
    own.is_broken = own.is_changed = true;
    own.sweep = {};
    for (std::uint32_t node = own.first; node < own.first + own.count; ++node)
        nodes.v[node] = nodes.move[node] = nodes.lag[node] = {};
    for (const std::uint32_t node : {own.center, own.angle()}) nodes.v[node] = nodes.move[node] = nodes.lag[node] = {};
}

/// Does so if its velocities have run away, before it can pass that on.
template <Scalar T>
void check_sanity(Island<T>& island, SolverBody<T>& own) {
    Nodes<T>& nodes = island.nodes;
    const T limit = runaway_speed(*island.state);
    const T square = length_squared(nodes.v[own.center] * (1 / limit)) + squared(nodes.v[own.angle()].x * (1 / limit));
    if (!is_finite(square) || square > 2 || !(own.is_rigid || are_sane(&nodes.v[own.first], own.count, limit)))
        break_down(nodes, own);
}

/// The cosine less 1, and the sine, of a small angle.
template <Scalar T>
V2<T> small_turn(T angle) {
    const T tangent = angle / 2 * (1 + angle * angle / 12);  // Of half the angle.
    return V2<T>{-tangent, 1} * (2 * tangent / (1 + tangent * tangent));
}

/// Finds the paths of the masses of a body that `is_whole`.
template <Scalar T>
void trace_paths(Nodes<T>& nodes, const SolverBody<T>& own) {
    const V2<T> turn = small_turn(nodes.move[own.angle()].x);
    const V2<T> center = nodes.x[own.center];
    const V2<T> shift = nodes.move[own.center];
    const V2<T>* x = &nodes.x[own.first];
    const V2<T>* move = &nodes.move[own.first];
    V2<T>* path = &nodes.path[own.first];
    for_lanes<T>(own.count, [=](auto at) {
        at.set(path, at(move) + at.all(shift) + turned(at(x) - at.all(center) + at(move), at.all(turn)));
    });
}

/// Brings a body's paths and its sweep up to date with its moves.
template <Scalar T>
void trace(Nodes<T>& nodes, SolverBody<T>& own) {
    if (own.is_rigid) {
        own.is_located = false;
        own.sweep =
            inflated(box_around(nodes.move[own.center]), absolute(nodes.move[own.angle()].x) * own.radius + own.growth);
        return;
    }
    if (own.is_whole) trace_paths(nodes, own);
    own.sweep = bounds_of(&(own.is_whole ? nodes.path : nodes.move)[own.first], own.count);
}

/// Sets a body's moves from its velocities.
template <Scalar T>
void plan_moves(Nodes<T>& nodes, SolverBody<T>& own, T h) {
    if (!own.is_rigid) scale_points(&nodes.move[own.first], &nodes.v[own.first], h, own.count);
    for (const std::uint32_t node : {own.center, own.angle()}) nodes.move[node] = nodes.v[node] * h;
    trace(nodes, own);
}

/// Of a rigid body.
template <Scalar T>
V2<T> rotation_of(const Nodes<T>& nodes, const SolverBody<T>& own) {
    constexpr T slight = T(0.03);  // rad, up to which `small_turn` is exact in float.
    const T angle = nodes.x[own.angle()].x;
    const V2<T> before = own.rotation;
    return absolute(angle) < slight ? before + turned(before, small_turn(angle)) : turned(before, direction(angle));
}

/// A rigid body's masses are placed only when they are asked for.
template <Scalar T>
SweptBody<T> locate(Nodes<T>& nodes, SolverBody<T>& own) {
    if (!own.is_located && own.is_rigid) {
        const Pose<T> pose{nodes.x[own.center], own.count == 1 ? own.rotation : rotation_of(nodes, own)};
        for (std::uint32_t i = 0; i < own.count; ++i) {
            const V2<T> to_come = own.is_morphing ? own.body->morph.change[i] * own.change_to_come : V2<T>{};
            nodes.x[own.first + i] = pose.place(own.parts().shape.offsets[i] - to_come);
        }
        trace_paths(nodes, own);
    }
    if (!std::exchange(own.is_located, true)) own.bounds = bounds_of(&nodes.x[own.first], own.count);
    return {own.model, &nodes.x[own.first], &(own.is_whole ? nodes.path : nodes.move)[own.first], own.count,
            own.bounds};
}

/// Scaled inertia does a part of the slowing.
template <Scalar T>
ImplicitStep<T> plan_implicit_step(const Island<T>& island, Body<T>& body, T roughness) {
    const T budget = stability_budget(exact_limit(*island.state));
    return plan_implicit_step(body, budget, island.h / body.prepared.pace.slowing, roughness);
}

/// Readies a body's matrix. The inertia that this adds must not be given the speed of the body's finest vibrations.
template <Scalar T>
void take_up_matrix(Island<T>& island, SolverBody<T>& own, Linearization<T>& scratch) {
    const bool was_implicit = std::exchange(own.body->history.implicit, own.is_implicit);
    if (!own.is_implicit) return;
    const V2<T>* x = &island.nodes.x[own.first];
    refresh<T>(*own.body, x, nullptr, plan_implicit_step(island, *own.body, T(0)).weights, scratch);
    if (!was_implicit) spread(own.body->prepared, x, &island.nodes.v[own.first]);
}

/// m/s, the fastest hit that a body takes by deforming; or more than any, if it doesn't deform.
template <Scalar T>
T hardest_hit(const State<T>& state, const SolverBody<T>& own) {
    if (!own.is_soft()) return runaway_speed(state);
    const Prepared<T>& parts = own.parts();
    const T fastest = state.meters(Tuning<T>::hardest_hit);
    if (parts.squash_energy <= 0) return fastest / 4;
    return lesser(Tuning<T>::hardest_squash * square_root(2 * parts.squash_energy / parts.mass), fastest);
}

/// Copies a body to its nodes.
template <Scalar T>
void enter(Island<T>& island, SolverBody<T>& own, IntegratorScratch<T>& scratch) {
    Nodes<T>& nodes = island.nodes;
    const Body<T>& body = *own.body;
    const Surface<T>& surface = own.surface();
    own.is_rigid = own.is_whole = body.rigid;
    own.is_morphing = !body.morph.change.empty();
    own.is_tied = body.is_tied();
    own.is_let_go = body.history.is_let_go();
    own.is_jelly = is_jelly(*own.model);
    own.rolling_resistance = body.def.rolling_resistance;
    own.revision = body.revision;
    own.origin = body.origin;
    own.rotation = body.rotation;
    own.field = acceleration_of(*island.state, body);
    own.friction = body.def.friction;
    own.restitution = body.def.restitution;
    own.hardest_hit = hardest_hit(*island.state, own);
    own.last_depth = body.history.depth;
    own.is_springy = !body.rigid && !own.is_implicit && !own.is_tied && body.def.adhesion == 0 &&
                     surface.points.size() == surface.ring_edges && surface.edges.size() == surface.ring_edges;
    own.change_to_come = 1;
    std::copy_n(body.masses.positions.data(), own.count, &nodes.x[own.first]);
    std::copy_n(body.masses.velocities.data(), own.count, &nodes.v[own.first]);
    for (const std::uint32_t node : {own.center, own.angle()}) nodes.clear(node);
    nodes.x[own.angle()] = {};  // Counted from the start of the step, where it is small and exact.
    if (body.rigid) {
        const RestShape<T>& shape = own.parts().shape;
        nodes.x[own.center] = mean_of(shape, &nodes.x[own.first]);
        nodes.v[own.center] = mean_of(shape, &nodes.v[own.first]);
        nodes.v[own.angle()] = {body.spin, 0};
        own.inertia = own.parts().inertia;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            nodes.clear(own.first + i);
            own.radius = greater(own.radius, length_squared(shape.offsets[i]));
        }
        own.radius = square_root(own.radius);
        // Contacts see its masses move as it grows, though they can't stop them.
        for (std::uint32_t i = 0; i < body.morph.change.size(); ++i) {
            nodes.v[own.first + i] = turned(body.morph.change[i], body.rotation) / island.state->settings.time_step;
            nodes.move[own.first + i] = nodes.v[own.first + i] * island.h;
            own.growth = greater(own.growth, length(nodes.move[own.first + i]));
        }
    }
    set_response(nodes, own);
    check_sanity(island, own);
    if (own.is_broken) return;
    if (!body.rigid) {
        take_up_matrix(island, own, scratch.linear);
        own.unmeasured = surface.size;
        own.squeeze = body.history.squeeze;
        watch_energy(island, own);
        harden(island, own);
    }
    plan_moves(nodes, own, island.h);
}

/// Gravity, drag and applied forces, on a body's center and angle. No integrator could do better with these.
template <Scalar T>
void advance_whole(Island<T>& island, SolverBody<T>& own) {
    Nodes<T>& nodes = island.nodes;
    const Body<T>& body = *own.model;
    V2<T> force{};
    T torque = body.forces.empty() ? T(0) : body.torque;
    if (!body.forces.empty()) locate(nodes, own);
    for (std::uint32_t i = 0; i < body.forces.size(); ++i) {
        force += body.forces[i];
        torque += cross(nodes.x[own.first + i] - nodes.x[own.center], body.forces[i]);
    }
    const auto kick = [&](std::uint32_t node, V2<T> acceleration) {
        const V2<T> change = (acceleration - nodes.v[node] * body.prepared.drag) * island.h;
        nodes.lag[node] = island.lags ? change / 2 : V2<T>{};
        nodes.v[node] += change - nodes.lag[node];
    };
    const V2<T> field = body.prepared.pinned ? V2<T>{} : own.field;
    kick(own.center, field + force * nodes.inverse_mass[own.center]);
    kick(own.angle(), {torque * nodes.inverse_mass[own.angle()], 0});
}

/// Takes a soft body's masses through the integrator, and leaves in the nodes the velocities that they moved at.
///
/// Hardening k and an inertia scale s multiply its accelerations by k / s. That is the same as running its clock
/// sqrt(k / s) times as fast, which any integrator can do.
template <Scalar T>
void advance_deformation(Island<T>& island, SolverBody<T>& own, const AnyIntegrator<T>& integrator,
                         IntegratorScratch<T>& scratch) {
    Nodes<T>& nodes = island.nodes;
    Body<T>& body = *own.body;
    const History<T>& history = body.history;
    const T h = island.h;
    const T pace = own.is_scaled ? square_root(history.hardening / history.inertia_scale) : T(1);
    const V2<T>* start = &nodes.x[own.first];
    V2<T>* v = &nodes.v[own.first];
    V2<T>* x = &nodes.path[own.first];  // Borrowed, since contacts are found from where the substep began.
    scale_points(x, start, T(1), own.count);

    // A rest shape changes once a step, which would kick a stiff body. So its forces are found as if it had already
    // made the part of the change that is still to come.
    for (std::uint32_t i = 0; own.is_morphing && i < own.count; ++i) {
        if (body.masses.inverse_mass[i] > 0)
            x[i] += turned(body.morph.change[i], body.rotation) * (own.change_to_come - island.now().share);
    }
    if (own.is_implicit) {
        const T spin = whole_motion(body.prepared.shape, x, v).spin;
        const T roughness = body.prepared.effective_mass.roughness(body.prepared.shape, x, v, spin, h);
        scratch.implicit = plan_implicit_step(island, body, roughness);
    }
    if (own.parts().wears()) wear_down_ahead(body, x, v, h, island.lags ? h / 2 : T(0), scratch);
    V2<T>* lag = &nodes.lag[own.first];
    if (island.lags) scale_points(lag, x, T(1), own.count);

    if (own.is_whole) {
        const T centrifugal = h * squared(nodes.v[own.angle()].x) / history.inertia_scale;
        const V2<T> center = nodes.x[own.center];
        for_lanes<T>(own.count,
                     [=](auto at) { at.set(v, at(v) + (at(start) - at.all(center)) * at.all(centrifugal)); });
    }
    const V2<T> field = own.is_whole ? V2<T>{} : own.field / history.hardening;
    if (own.is_scaled) scale_points(v, v, 1 / pace, own.count);
    integrator.advance(*own.model, field, h * pace, x, v, scratch);
    scratch.implicit = {};
    if (own.is_scaled) scale_points(v, v, pace, own.count);
    if (!island.lags) return;

    for_lanes<T>(own.count, [=](auto at) {
        const auto moved_at = (at(x) - at(lag)) * at.all(1 / h);
        at.set(lag, at(v) - moved_at);
        at.set(v, moved_at);
    });
    if (!are_sane(lag, own.count, runaway_speed(*island.state))) break_down(nodes, own);
}

/// Turns the velocities that a body moved at into its final ones.
template <Scalar T>
void catch_up(Nodes<T>& nodes, const SolverBody<T>& own) {
    if (!own.is_rigid) combine(&nodes.v[own.first], &nodes.v[own.first], &nodes.lag[own.first], T(1), own.count);
    for (const std::uint32_t node : {own.center, own.angle()}) nodes.v[node] += nodes.lag[node];
}

/// Moves a body whose inertia is scaled, and hands the rigid part of its masses' velocities to its center and angle.
template <Scalar T>
PLIANT_FLATTEN void move_scaled(Nodes<T>& nodes, SolverBody<T>& own) {
    const Prepared<T>& parts = own.parts();
    V2<T>* x = &nodes.x[own.first];
    V2<T>* v = &nodes.v[own.first];
    const WholeMotion<T> inner = whole_motion(parts.shape, x, v);
    const T turning = (nodes.v[own.angle()].x + inner.spin) * inner.gyration;

    // Coriolis' force acts on the true mass, and so turns the deformation's velocities less than it usually would.
    const V2<T> turn = V2<T>{1, 0} + small_turn(nodes.move[own.angle()].x * (1 - 2 / own.body->history.inertia_scale));
    combine(x, x, &nodes.path[own.first], T(1), own.count);
    for_lanes<T>(own.count, [=](auto at) {
        at.set(v, turned(at(v) - at.all(inner.velocity) - perp(at(x) - at.all(inner.center)) * at.all(inner.spin),
                         at.all(turn)));
    });
    const WholeMotion<T> left = whole_motion(parts.shape, x, v);
    nodes.x[own.center] = left.center;
    nodes.v[own.center] += inner.velocity - left.velocity;
    nodes.v[own.angle()].x = turning / greater(left.gyration, tiny<T>) - left.spin;
    own.inertia = left.gyration * parts.mass;
}

/// Makes a body's moves real.
template <Scalar T>
void move(Island<T>& island, SolverBody<T>& own) {
    Nodes<T>& nodes = island.nodes;
    own.is_located = false;
    own.change_to_come = 1 - T(island.substep + 1) / T(island.substeps);
    nodes.x[own.angle()] += nodes.move[own.angle()];
    if (own.is_rigid) {
        nodes.x[own.center] += nodes.move[own.center];
        return;
    }
    own.unmeasured += half_perimeter(own.sweep);
    if (own.is_whole) return move_scaled(nodes, own);
    combine(&nodes.x[own.first], &nodes.x[own.first], &nodes.move[own.first], T(1), own.count);
}

/// Copies the result of the step back to the body, or freezes the body where it was if that is nonsense.
template <Scalar T>
void leave(Island<T>& island, SolverBody<T>& own) {
    Nodes<T>& nodes = island.nodes;
    Body<T>& body = *own.body;
    Masses<T>& masses = body.masses;
    check_sanity(island, own);
    if (own.is_rigid && !own.is_broken) locate(nodes, own);
    body.forces.clear();
    body.torque = 0;
    body.drives = {};
    body.morph.change.clear();
    History<T>& history = body.history;
    const bool is_hardening_sane = is_finite(history.inertia_scale) && is_finite(history.hardening) &&
                                   is_finite(history.onset_energy) && is_finite(own.squeeze);
    body.frozen = own.is_broken = own.is_broken || !is_hardening_sane ||
                                  !are_sane(&nodes.x[own.first], own.count, T(4 * ScalarLimits<T>::magnitude));
    if (own.is_broken) {
        history.inertia_scale = history.hardening = 1;
        history.onset_energy = 0;
        return stop(body);
    }

    masses.previous.swap(masses.positions);
    body.previous_angle = body.angle;
    history.squeeze = own.squeeze;
    std::copy_n(&nodes.x[own.first], own.count, masses.positions.data());
    if (own.is_rigid) {
        const T turn = nodes.x[own.angle()].x;
        body.rotation = normalized(rotation_of(nodes, own));
        if (turn != 0) body.angle = angle_near(body.rotation, body.angle + turn);
        return move_as_one(body, whole_motion(nodes, own));
    }
    if (own.is_whole) join_motion(nodes, own);
    std::copy_n(&nodes.v[own.first], own.count, masses.velocities.data());
}

}  // namespace pliant::detail
