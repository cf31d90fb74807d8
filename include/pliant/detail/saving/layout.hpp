#pragma once

#include <cstddef>
#include <cstdint>

#include <pliant/detail/saving/archive.hpp>
#include <pliant/detail/state/state.hpp>

// Where each part of a world is in the format of docs/saving.md. The records may change only with a new version
// of that, which must still read the old. The history may change freely, with a new number.
//
// Each struct is either saved whole, with a count of its fields, or taken apart by a structured binding. Either way, a
// new field fails to compile until it has a place.

namespace pliant::detail {

inline constexpr std::uint32_t format_version = 1;
inline constexpr std::uint32_t history_version = 1;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define PLIANT_SAVED(TYPE, COUNT) \
    template <>                   \
    inline constexpr std::size_t saved_fields<TYPE> = COUNT
#define PLIANT_SAVED_FOR_ANY_SCALAR(TYPE, COUNT) \
    template <Scalar T>                          \
    inline constexpr std::size_t saved_fields<TYPE<T>> = COUNT
// NOLINTEND(bugprone-macro-parentheses)

template <class Tag>
inline constexpr std::size_t saved_fields<Id<Tag>> = 2;
PLIANT_SAVED(Filter, 3);
PLIANT_SAVED(MassRef, 2);
PLIANT_SAVED(Pairing, 3);
PLIANT_SAVED(Passage, 3);
PLIANT_SAVED(Patch, 5);
PLIANT_SAVED(Piece, 3);
PLIANT_SAVED(Rgba, 4);
PLIANT_SAVED(StepReport, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(Anchor, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicAabb, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicBodyDef, 17);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicBrokenJoint, 4);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicBrokenLink, 4);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicColliderDef, 13);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicContact, 7);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicElasticity, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicEvents, 9);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicGrabDef, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicImpact, 4);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicJointSpring, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicLimits, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicLinkDef, 9);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicLiquidDef, 9);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicMaterial, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicPlasticity, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicPoolDef, 5);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicTileMapDef, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(BasicWorldDef, 10);
PLIANT_SAVED_FOR_ANY_SCALAR(Drives, 6);
PLIANT_SAVED_FOR_ANY_SCALAR(Grab, 5);
PLIANT_SAVED_FOR_ANY_SCALAR(Hold, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(Liquid, 3);
PLIANT_SAVED_FOR_ANY_SCALAR(Masses, 8);
PLIANT_SAVED_FOR_ANY_SCALAR(Path, 4);
PLIANT_SAVED_FOR_ANY_SCALAR(Pose, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(Touching, 2);

// In the history alone.
PLIANT_SAVED_FOR_ANY_SCALAR(CachedContact, 6);
PLIANT_SAVED_FOR_ANY_SCALAR(History, 22);
PLIANT_SAVED_FOR_ANY_SCALAR(MassWeights, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(MatrixPose, 2);
PLIANT_SAVED_FOR_ANY_SCALAR(Overlap, 5);
PLIANT_SAVED_FOR_ANY_SCALAR(Pace, 8);

#undef PLIANT_SAVED
#undef PLIANT_SAVED_FOR_ANY_SCALAR

template <class Io, Element E, Scalar T>
void lay_out_record(Io& io, typename Io::template Ref<Record<E, T>> record) {
    auto& [masses, rest, stiffness, damping, solid, breaks, breaking_tension, dent, shear_dent, unsaved_source] =
        record;
    io(masses, rest, stiffness, damping);
    if constexpr (std::same_as<E, Stretch>) io(dent, solid, breaks, breaking_tension);
    if constexpr (std::same_as<E, Triangle>) io(dent, shear_dent);
}

template <class Io, Element E, Scalar T>
void lay_out(Io& io, Record<E, T>& record) {
    lay_out_record<Io, E, T>(io, record);
}

template <class Io, Element E, Scalar T>
void lay_out(Io& io, const Record<E, T>& record) {
    lay_out_record<Io, E, T>(io, record);
}

/// A step uses up the change, and it is made anew before the next.
template <class Io>
void lay_out(Io& io, Saved<Io, Morph> morph) {
    auto& [rest, unsaved_change, seconds, growth, is_shared, keeps_area] = morph;
    io(rest, seconds, growth, is_shared, keeps_area);
}

/// Its leaf is saved with the trees. The rest that is unsaved is empty between steps.
template <class Io>
void lay_out(Io& io, Saved<Io, Body> body) {
    auto& [origin, masses, forces, torque, drives, morph, unsaved_overloads, prepared, springs, bends, triangles,
           ring_points, ring_ends, links, joints, grabs, sensors, strongest, area_stiffness, shape_stiffness,
           wobble_damping, frequency, material, elasticity, solid_lag, pressure, least_size, def, rigid, angle,
           rotation, scale, previous_angle, spin, history, reach, unsaved_leaf, revision, is_edged, unsaved_walk, stale,
           asleep, frozen, disabled] = body;
    io(def, origin, masses, springs, bends, triangles, ring_points, ring_ends);
    io(area_stiffness, shape_stiffness, wobble_damping, frequency, material, elasticity, solid_lag, pressure);
    io(least_size, rigid, angle, previous_angle, rotation, spin, scale, revision, asleep, frozen, disabled);
    io(forces, torque, drives, morph, links, joints, grabs, sensors);
    io.history(history, strongest, reach, is_edged, stale);
    io.history(prepared.pace, prepared.drag, prepared.squash_energy, prepared.effective_mass.pose);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Collider> collider) {
    auto& [path, def, previous, pose, next, unsaved_leaves, previous_velocity, previous_spin, listed, stops, disabled,
           patch, mount, carrier_scale] = collider;
    io(def, path, previous, pose, next, previous_velocity, previous_spin, stops, disabled, patch, mount, carrier_scale);
    io.history(listed);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Link> link) {
    auto& [ends, def, length, tension, turn_rate, force] = link;
    io(def, ends, length, force);
    io.history(tension, turn_rate);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Freedom> freedom) {
    auto& [limits, spring, speed, strength, loads] = freedom;
    io(limits, spring, speed, strength);
    io.history(loads);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Joint> joint) {
    auto& [kind, anchors, turning, sliding, twist, axis, angle, rest_length, pull_only, breaking_force, collide, user,
           load_across, force, torque] = joint;
    io(kind, anchors, turning, sliding, twist, axis, angle, rest_length, pull_only, breaking_force, collide, user);
    io(force, torque);
    io.history(load_across);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Pool> pool) {
    auto& [def, points, unsaved_leaf] = pool;
    io(def, points);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Particle> particle) {
    auto& [position, expiry, travel, velocity, acceleration, load, color, offset, still_time, pond, suspect] = particle;
    io(position, travel, velocity, acceleration, color, expiry);
    io.history(load, offset, still_time, pond, suspect);
}

template <class Io>
void lay_out(Io& io, typename Io::template Ref<PondPart> part) {
    auto& [filter, unsaved_leaf] = part;
    io(filter);
}

template <class Io>
void lay_out(Io& io, Saved<Io, Liquids> liquids) {
    auto& [kinds, sleeping_ponds, unsaved_tree, intrusion, is_astir] = liquids;
    io(kinds);
    io.history(sleeping_ponds, intrusion, is_astir);
}

template <class Io>
void lay_out(Io& io, Saved<Io, EventLog> log) {
    io(static_cast<Saved<Io, BasicEvents>>(log));
}

/// The trees are saved after all this, and the index of contacts is made anew.
template <class Io>
void lay_out(Io& io, Saved<Io, State> state) {
    auto& [settings, stability_limit, bodies, colliders, links, joints, grabs, tile_maps, pools, liquids, tree_0,
           tree_1, tree_2, tree_3, tree_4, moving_colliders, has_one_way, overlaps, passages, tangles, contact_cache,
           contacts, unsaved_index, touches, visits, events, edits, unsaved_gathering, report, time] = state;
    io(settings, stability_limit, time, bodies, colliders, links, joints, grabs, tile_maps, pools, liquids);
    io(passages, contacts, touches, visits, events, edits, report);
    io.history(moving_colliders, has_one_way, overlaps, tangles, contact_cache);
}

}  // namespace pliant::detail
