#pragma once

#include <array>
#include <cstddef>

#include <optional>
#include <vector>

#include <pliant/detail/state/carrying.hpp>
#include <pliant/detail/state/prepare.hpp>
#include <pliant/detail/state/ties.hpp>
#include <pliant/detail/state/validate.hpp>

// Adding to and removing from a world. The input has been checked.

namespace pliant::detail {

/// Call after any change to a body's records. The batches wait for the next step; what views read doesn't.
template <Scalar T>
void mark_changed(Body<T>& body) {
    body.stale = true;
    wake(body);
}

/// Call after a body's masses were moved, or it became able to collide with something new.
template <Scalar T>
void mark_moved(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    if (body.leaf) disturb_neighbors(state, body);
    set_reach(state, id.index, solid_bounds(body));
    state.liquids.note_intrusion(body.reach);
    body.history.suspect = true;
    wake(body);
    for_each_tied_body(state, id, [&](BodyId other, bool) { wake(state.bodies[other]); });
}

/// Call after masses were added or removed, and `prepare_shape` or its like has followed.
template <Scalar T>
void mark_renumbered(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    body.morph.rest.clear();
    ++body.revision;
    mark_changed(body);
    mark_moved(state, id);
}

/// Call after masses were added or removed.
template <Scalar T>
void mark_reshaped(State<T>& state, BodyId id) {
    prepare_shape(state, state.bodies[id]);
    mark_renumbered(state, id);
}

/// Removes a link from bodies that stay as they are otherwise.
template <Scalar T>
void sever_link(State<T>& state, LinkId id) {
    const Link<T> link = state.links[id];
    remove_link(state, id);
    if (link.def.solid) prepare_shape(state, state.bodies[link.ends[0].body]);
}

template <Scalar T>
void append_mass(Masses<T>& masses, const BasicMassDef<T>& def, V2<T> position, V2<T> rest, V2<T> home) {
    masses.positions.push_back(position);
    masses.previous.push_back(position);
    masses.velocities.push_back(def.velocity);
    masses.rest.push_back(rest);
    masses.home.push_back(home);
    masses.mass.push_back(def.mass);
    masses.inverse_mass.push_back(def.pinned ? 0 : 1 / def.mass);
    masses.radius.push_back(def.radius);
}

/// An element that is at rest at `positions`, unless it is given a rest value.
template <Element E, Scalar T, class Def>
Record<E, T> make_record(const Joined<Def, E::arity>& part, std::optional<T> rest,
                         const std::vector<V2<T>>& positions) {
    Record<E, T> record{part.masses, 0, part.def.stiffness, part.def.damping};
    record.rest = rest ? *rest : record.measure(positions.data()).error;
    return record;
}

/// The angle by which the path of three masses turns.
template <Scalar T>
T turn_at(const std::array<MassIndex, 3>& masses, const V2<T>* x) {
    return heading(turned_back(x[masses[2]] - x[masses[1]], x[masses[1]] - x[masses[0]]));
}

/// Makes up for the balance of unequal arms, so that the stiffness is the one asked for.
template <Scalar T>
T bend_gain(const std::array<MassIndex, 3>& masses, const std::vector<V2<T>>& positions) {
    constexpr T least_balance = T(0.01);
    const V2<T> in = positions[masses[1]] - positions[masses[0]];
    const V2<T> out = positions[masses[2]] - positions[masses[1]];
    const T balance = Bend::balance(greater(length_squared(in), tiny<T>), greater(length_squared(out), tiny<T>));
    return 1 / squared(greater(balance, least_balance));
}

template <Scalar T>
Record<Bend, T> make_bend(const Joined<BasicBendDef<T>, 3>& bend, const std::vector<V2<T>>& positions) {
    const T gain = bend_gain(bend.masses, positions);
    return {bend.masses, wrapped(bend.def.rest_angle.value_or(turn_at(bend.masses, positions.data()))),
            bend.def.stiffness * gain, bend.def.damping * gain};
}

template <Scalar T>
SpringId add_spring(Body<T>& body, const Joined<BasicSpringDef<T>, 2>& spring, const std::vector<V2<T>>& positions) {
    Record<Stretch, T> record = make_record<Stretch>(spring, spring.def.rest_length, positions);
    record.solid = spring.def.solid;
    record.breaks = spring.def.breaking_tension.has_value();
    record.breaking_tension = spring.def.breaking_tension.value_or(0);
    return body.springs.insert(record);
}

template <Scalar T>
void copy_rings(const BasicBlueprint<T>& blueprint, Body<T>& body) {
    for (const std::vector<MassIndex>& ring : blueprint.rings) {
        const T area = signed_area<T>(ring.size(), [&](std::size_t i) { return body.masses.rest[ring[i]]; });
        const bool is_outline = body.ring_ends.empty();
        if ((area >= 0) == is_outline) {
            body.ring_points.insert(body.ring_points.end(), ring.begin(), ring.end());
        } else {
            body.ring_points.insert(body.ring_points.end(), ring.rbegin(), ring.rend());
        }
        body.ring_ends.push_back(body.ring_points.size());
    }
}

/// Gives `body` all of a blueprint but its links. Its masses are measured from `anchor`.
template <Scalar T>
void build(Body<T>& body, const BasicBlueprint<T>& blueprint, const BasicBodyDef<T>& def, V2<T> anchor) {
    const Body<T> blank{.area_stiffness = blueprint.area_stiffness,
                        .shape_stiffness = squared(2 * pi<T> * blueprint.shape_frequency),
                        .wobble_damping = blueprint.wobble_damping,
                        .frequency = blueprint.rigid ? 0 : blueprint.frequency,
                        .elasticity = blueprint.elasticity,
                        .solid_lag = blueprint.solid_lag,
                        .pressure = blueprint.pressure,
                        .def = def,
                        .rigid = blueprint.rigid,
                        .angle = def.angle,
                        .rotation = direction(def.angle),
                        .previous_angle = def.angle,
                        .spin = def.locked_rotation ? T(0) : def.spin};
    body = blank;  // A copy, not a move, so that a reused slot keeps its memory.

    body.origin = def.position + turned(anchor, body.rotation);
    Masses<T>& masses = body.masses;
    masses.for_each_array([&](auto& array) { array.reserve(blueprint.masses.size()); });
    for (const BasicMassDef<T>& mass : blueprint.masses) {
        append_mass(masses, mass, turned(mass.position - anchor, body.rotation), mass.position - anchor, mass.position);
    }

    for (const auto& spring : blueprint.springs) add_spring(body, spring, masses.rest);
    for (const auto& bend : blueprint.bends) body.bends.push_back(make_bend(bend, masses.rest));
    for (const auto& triangle : blueprint.triangles) {
        body.triangles.push_back(make_record<Triangle>(triangle, triangle.def.rest_area, masses.rest));
    }
    copy_rings(blueprint, body);
}

template <Scalar T>
BodyId add_body(State<T>& state, const BasicBlueprint<T>& blueprint, const BasicBodyDef<T>& def) {
    const BodyId id = state.bodies.claim();
    Body<T>& body = state.bodies[id];
    // A blueprint drawn far from its origin is measured from its first mass instead.
    const V2<T> first = blueprint.masses[0].position;
    build(body, blueprint, def, length(first) > state.meters(Tuning<T>::pinned_strays_from_origin) ? first : V2<T>{});
    for (const auto& [ends, link] : blueprint.links) add_link(state, {id, ends[0]}, {id, ends[1]}, link);
    mark_reshaped(state, id);

    Masses<T>& masses = body.masses;
    const V2<T> center = mean_of(body.prepared.shape, masses.positions.data());
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const V2<T> own = body.rigid ? V2<T>{} : turned(masses.velocities[i], body.rotation);
        const V2<T> whole = def.velocity + perp(masses.positions[i] - center) * body.spin;
        masses.velocities[i] = masses.inverse_mass[i] > 0 ? own + whole : own;
    }
    return id;
}

template <Scalar T>
void remove_collider(State<T>& state, ColliderId id) {
    Collider<T>& collider = state.colliders[id];
    if (collider.def.carrier) std::erase(state.bodies[collider.def.carrier].sensors, id);
    withdraw(state, collider);
    state.colliders.erase(id);
}

template <Scalar T>
void remove_body(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    while (!body.links.empty()) remove_link(state, body.links.back());
    while (!body.joints.empty()) remove_joint(state, body.joints.back());
    while (!body.grabs.empty()) remove_grab(state, body.grabs.back());
    while (!body.sensors.empty()) remove_collider(state, body.sensors.back());
    disturb_neighbors(state, body);
    withdraw(state, body);
    state.bodies.erase(id);
}

template <Scalar T>
ColliderId add_collider(State<T>& state, const Path<T>& path, const BasicColliderDef<T>& def) {
    const Pose<T> pose{def.position, direction(def.angle)};
    const ColliderId id = state.colliders.insert({path, def, pose, pose, pose, {}});
    if (def.carrier) {
        state.colliders[id].mount = pose;
        state.colliders[id].carrier_scale = state.bodies[def.carrier].scale;
        state.bodies[def.carrier].sensors.push_back(id);
        wake(state.bodies[def.carrier]);
        follow_carrier(state, id);
        return id;
    }
    place_collider(state, id.index, true);
    note_motion(state, id);
    return id;
}

}  // namespace pliant::detail
