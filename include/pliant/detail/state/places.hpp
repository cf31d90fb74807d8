#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/detail/state/state.hpp>
#include <pliant/detail/state/tuning.hpp>

// Keeps the trees that say where bodies and colliders are, and wakes the bodies that a change there concerns.

namespace pliant::detail {

/// In the world, with the thickness of the masses.
template <Scalar T>
Box<T> solid_bounds(const Body<T>& body) {
    const Box<T> bare = bounds_of(body.masses.positions.data(), body.masses.size());
    return inflated(shifted(bare, body.origin), body.prepared.surface.thickest);
}

template <Scalar T>
void withdraw(State<T>& state, Body<T>& body) {
    if (body.leaf) (body.is_edged ? state.edged_bodies : state.bare_bodies).erase(body.leaf);
    body.leaf = {};
}

/// Its reach, with some slack. It must be in a tree.
template <Scalar T>
const Box<T>& leaf_box(const State<T>& state, const Body<T>& body) {
    return (body.is_edged ? state.edged_bodies : state.bare_bodies).box_of(body.leaf);
}

template <Scalar T>
void set_reach(State<T>& state, std::uint32_t slot, const Box<T>& reach) {
    Body<T>& body = state.bodies[slot];
    const Surface<T>& surface = body.prepared.surface;
    if (body.is_edged == surface.edges.empty()) withdraw(state, body);
    body.is_edged = !surface.edges.empty();
    body.reach = reach;
    (body.is_edged ? state.edged_bodies : state.bare_bodies)
        .cover(body.leaf, reach, Tuning<T>::tree_slack * surface.size, {slot, body.def.filter});
}

/// Calls `visit(slot)` for each body that may be in `box`.
template <Scalar T, class Visit>
void for_each_body_near(const State<T>& state, const Box<T>& box, Visit visit) {
    for (const auto* tree : {&state.edged_bodies, &state.bare_bodies}) {
        tree->query(box, [&](const BodyLeaf& leaf) {
            if (overlaps(state.bodies[leaf.slot].reach, box)) visit(leaf.slot);
        });
    }
}

/// The next step wakes the rest of its group.
template <Scalar T>
void wake(Body<T>& body) {
    body.asleep = false;
    body.history.still_time = 0;
}

/// Wakes it, if it sleeps, and the bodies in it.
template <Scalar T>
void wake_pond(State<T>& state, PondId id) {
    Liquids<T>& liquids = state.liquids;
    if (!liquids.sleeping_ponds.contains(id)) return;
    for (const PondPart& part : liquids.sleeping_ponds[id]) {
        for_each_body_near(state, liquids.pond_tree.box_of(part.leaf),
                           [&](std::uint32_t slot) { wake(state.bodies[slot]); });
        liquids.pond_tree.erase(part.leaf);
    }
    liquids.sleeping_ponds.erase(id);
    liquids.is_astir = true;
}

/// Wakes those in `box` that something with that filter may meet. False if none slept.
template <Scalar T>
bool wake_ponds(State<T>& state, const Box<T>& box, const std::optional<Filter>& filter = {}) {
    for (bool any = false;; any = true) {
        PondId found;
        state.liquids.pond_tree.search([&](const Box<T>& other) { return !found && overlaps(box, other); },
                                       [&](const PondLeaf& leaf) {
                                           if (!filter || BodyLeaf{none, leaf.filter}.may_meet(*filter))
                                               found = leaf.pond;
                                       });
        if (!found) return any;
        wake_pond(state, found);
    }
}

template <Scalar T>
void wake_all_ponds(State<T>& state) {
    for (const PondId id : state.liquids.sleeping_ponds.keys()) wake_pond(state, id);
}

/// Wakes the bodies and the liquid in `box`. If something has `appeared` there, they may now overlap it.
template <Scalar T>
void disturb(State<T>& state, const Box<T>& box, bool appeared = false) {
    wake_ponds(state, box);
    if (appeared) state.liquids.note_intrusion(box);
    for_each_body_near(state, box, [&](std::uint32_t slot) {
        wake(state.bodies[slot]);
        state.bodies[slot].history.suspect = state.bodies[slot].history.suspect || appeared;
    });
}

/// Wakes the bodies that may lie on or against this one.
template <Scalar T>
void disturb_neighbors(State<T>& state, const Body<T>& body) {
    wake_ponds(state, body.reach, body.def.filter);
    const auto matters = [&](const BodyLeaf& leaf) { return leaf.may_meet(body.def.filter); };
    for (const auto* tree : {&state.edged_bodies, &state.bare_bodies}) {
        tree->query(body.reach, matters, [&](const BodyLeaf& leaf) {
            if (overlaps(state.bodies[leaf.slot].reach, body.reach)) wake(state.bodies[leaf.slot]);
        });
    }
}

template <Scalar T>
BoxTree<T, ColliderPart>& tree_of(State<T>& state, const Collider<T>& collider) {
    return collider.def.sensor ? state.sensor_tree : state.collider_tree;
}

/// Makes a collider's leaves cover it from its pose to its next one, and wakes what they reach.
template <Scalar T>
void place_collider(State<T>& state, std::uint32_t slot, bool appeared) {
    Collider<T>& collider = state.colliders[slot];
    const Path<T>& path = collider.path;
    if (collider.disabled) return;
    state.has_one_way = state.has_one_way || collider.is_one_way();
    const T slack = collider.is_moving() ? state.meters(Tuning<T>::tree_slack) : 0;
    // An arc stands off its chord by at most this share of its radius.
    const T bulge = squared(lesser(absolute(collider.def.spin) * state.settings.time_step, T(4))) / 8;
    const auto sweep_of = [&](std::uint32_t i) {
        const Box<T> chord = box_around(collider.point(i), collider.next.place(path.points[i]));
        return bulge > 0 ? inflated(chord, bulge * length(path.points[i])) : chord;
    };

    collider.leaves.resize(path.part_count());
    Box<T> whole = sweep_of(0);
    for (std::uint32_t i = 0; i < path.edge_count(); ++i) {
        const Box<T> box = inflated(merged(sweep_of(i), sweep_of(path.next(i))), path.radius);
        tree_of(state, collider).cover(collider.leaves[i], box, slack, {slot, i});
        if (!collider.def.carrier) disturb(state, box, appeared && !collider.def.sensor);
        whole = merged(whole, box);
    }
    if (!path.filled) return;
    tree_of(state, collider).cover(collider.leaves.back(), whole, slack, {slot, none});
    if (appeared) disturb(state, whole, !collider.def.sensor);
}

template <Scalar T>
void withdraw(State<T>& state, Collider<T>& collider) {
    for (const Leaf leaf : collider.leaves) {
        disturb(state, tree_of(state, collider).box_of(leaf));
        tree_of(state, collider).erase(leaf);
    }
    collider.leaves.clear();
}

template <Scalar T>
void note_motion(State<T>& state, ColliderId id) {
    Collider<T>& collider = state.colliders[id];
    if (collider.is_moving() && !collider.listed) state.moving_colliders.push_back(id);
    collider.listed = collider.listed || collider.is_moving();
}

/// Before a step: where each moving collider will be after it.
template <Scalar T>
void aim_colliders(State<T>& state) {
    const T dt = state.settings.time_step;
    std::erase_if(state.moving_colliders, [&](ColliderId id) {
        Collider<T>* collider = state.colliders.find(id);
        if (!collider) return true;
        const BasicColliderDef<T>& def = collider->def;
        collider->listed = collider->is_moving();
        if (!collider->listed) {
            collider->previous = collider->pose;
            collider->previous_velocity = {};
            collider->previous_spin = 0;
            return true;
        }
        collider->next.center = collider->pose.center + def.velocity * dt;
        if (def.spin != 0)
            collider->next.rotation = normalized(turned(collider->pose.rotation, direction(def.spin * dt)));
        place_collider(state, id.index, false);
        return false;
    });
}

/// After a step.
template <Scalar T>
void move_colliders(State<T>& state) {
    for (const ColliderId id : state.moving_colliders) {
        Collider<T>& collider = state.colliders[id];
        collider.previous = std::exchange(collider.pose, collider.next);
        collider.previous_velocity = collider.def.velocity;
        collider.previous_spin = collider.def.spin;
        collider.def.position = collider.pose.center;
        const T turn = collider.def.spin * state.settings.time_step;
        if (turn != 0) collider.def.angle = angle_near(collider.pose.rotation, collider.def.angle + turn);
        if (!std::exchange(collider.stops, false)) continue;
        collider.def.velocity = {};
        collider.def.spin = 0;
    }
}

}  // namespace pliant::detail
