#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/api/blueprint.hpp>
#include <pliant/api/pool.hpp>
#include <pliant/api/reports.hpp>
#include <pliant/detail/base/lists.hpp>
#include <pliant/detail/base/uncopied.hpp>
#include <pliant/detail/state/body.hpp>
#include <pliant/detail/state/collider.hpp>
#include <pliant/detail/state/contact_index.hpp>
#include <pliant/detail/state/event_log.hpp>
#include <pliant/detail/state/joint.hpp>
#include <pliant/detail/state/liquid.hpp>

namespace pliant::detail {

template <Scalar T>
struct Link {
    std::array<MassRef, 2> ends{};
    BasicLinkDef<T> def{};
    T length = 0;     ///< m. The one in `def` is not kept up.
    T tension = 0;    ///< N, in the last substep.
    T turn_rate = 0;  ///< rad/s, smoothed over the last substeps.
    T force = 0;      ///< N, the mean tension over the last step.
};

template <Scalar T>
struct Hold {
    MassIndex mass = 0;
    T share = 0;
};

template <Scalar T>
struct Grab {
    BodyId body{};
    BasicGrabDef<T> def{};
    std::vector<Hold<T>> holds;  ///< The masses around the grabbed point. Their shares add up to 1.
    V2<T> offset{};              ///< m, from their mean to that point, in the body's frame.
    V2<T> target{};              ///< m, in the world.
};

template <Scalar T>
struct Pool {
    BasicPoolDef<T> def{};
    std::vector<V2<T>> points;  ///< m, in the world, counter-clockwise.
    Leaf leaf{};
};

/// A pair that is known to touch.
template <Scalar T>
struct Touching {
    Pairing pair{};
    T recent_speed = 0;  ///< m/s, of its last hits, fading.
};

/// Two things that are too far into each other for contacts, and are let through each other until they are clear.
template <Scalar T>
struct Overlap {
    Pairing key{};
    V2<T> way_out{};  ///< The direction in which `key.body` leaves.
    V2<T> mark{};     ///< m, from the other's center to that one's, when their progress was last judged.
    T time = 0;       ///< s since then.
    int stalls = 0;   ///< After the first, they keep to one way for as long as it leads anywhere.

    /// Joints keep the two from parting, so nothing tries to.
    void hold() { way_out = {}; }
    [[nodiscard]] bool is_held() const { return way_out == V2<T>{}; }
};

/// A body that is behind a one-way collider, or on its way through.
struct Passage {
    Pairing key{};
    bool is_held = false;   ///< The collider stays open to it, since another body of its assembly is not through.
    int steps_to_drop = 0;  ///< For which it is held open in any case.
};

/// The forces that a contact ended the last step with, as the next step's first guess.
template <Scalar T>
struct CachedContact {
    Pairing key{};  ///< All of a body's contacts with colliders count as one pair, whose collider is null.
    std::uint64_t feature = 0;
    V2<T> normal{};
    T load = 0;                  ///< N, along the normal.
    T friction = 0;              ///< N.
    std::uint32_t revision = 0;  ///< Of both bodies, summed. After an edit, the feature names another mass.
};

constexpr bool collide(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.mask & b.layers) != 0 && (b.mask & a.layers) != 0;
}

/// A body in a tree. With the filters in the tree, a crowd that doesn't collide with itself is never paired.
struct BodyLeaf {
    std::uint32_t slot = none;
    Filter filter{};

    static constexpr BodyLeaf summary(const BodyLeaf& first, const BodyLeaf& second) {
        const Filter &a = first.filter, &b = second.filter;
        return {none, {a.layers | b.layers, a.mask | b.mask, a.group == b.group ? a.group : 0}};
    }

    [[nodiscard]] constexpr bool may_meet(const Filter& other) const {
        return other.group > 0 || collide(filter, other);
    }
};

/// All that affects a world's future. Copying this copies the world, and `state_hash` finds each field by itself.
/// Copy into its arrays rather than swap or move, or a rollback would have to allocate what was given away.
template <Scalar T>
struct State {
    BasicWorldDef<T> settings{};
    T stability_limit = 2;  ///< Of the integrator.

    SlotMap<BodyId, Body<T>> bodies;
    SlotMap<ColliderId, Collider<T>> colliders;
    SlotMap<LinkId, Link<T>> links;
    SlotMap<JointId, Joint<T>> joints;
    SlotMap<GrabId, Grab<T>> grabs;
    SlotMap<TileMapId, BasicTileMapDef<T>> tile_maps;
    SlotMap<PoolId, Pool<T>> pools;
    Liquids<T> liquids;

    BoxTree<T, BodyLeaf> edged_bodies;
    BoxTree<T, BodyLeaf> bare_bodies;  ///< Kept apart because they can't touch each other, however many there are.
    BoxTree<T, ColliderPart> collider_tree;
    BoxTree<T, ColliderPart> sensor_tree;
    BoxTree<T, PoolId> pool_tree;
    std::vector<ColliderId> moving_colliders;
    bool has_one_way = false;                     ///< Or has had such a collider.
    std::vector<Overlap<T>> overlaps;             ///< Sorted by key.
    std::vector<Passage> passages;                ///< Likewise.
    std::vector<Pairing> tangles;                 ///< Those that the last step found too deep in each other.
    std::vector<CachedContact<T>> contact_cache;  ///< Pair by pair, and within each by feature.

    std::vector<BasicContact<T>> contacts;
    ContactIndex contact_index;
    std::vector<Touching<T>> touches;  ///< Of the bodies that report them, sorted.
    std::vector<Pairing> visits;       ///< Bodies in sensors, sorted.
    EventLog<T> events;
    EventLog<T> edits;              ///< Those of changes between steps, which the next step reports.
    Uncopied<bool> gathers_events;  ///< A step then adds to the events of the steps before it.
    StepReport report{};
    typename ScalarTraits<T>::Precise time = 0;  ///< s.

    /// A length given in meters, in the world's units.
    [[nodiscard]] T meters(T value) const { return value * settings.units_per_meter; }
};

template <Scalar T>
V2<T> span_between(const State<T>& state, MassRef a, MassRef b) {
    const Body<T>& first = state.bodies[a.body];
    const Body<T>& second = state.bodies[b.body];
    return (second.origin - first.origin) + (second.masses.positions[b.mass] - first.masses.positions[a.mass]);
}

template <Scalar T>
BasicBrokenJoint<T> as_broken(const State<T>& state, JointId id) {
    const Joint<T>& joint = state.joints[id];
    return {id, {joint.anchors[0].body, joint.anchors[1].body}, joint.force, joint.user};
}

/// Whether it rides on a body that takes no part in anything.
template <Scalar T>
bool is_carried_out(const State<T>& state, const Collider<T>& sensor) {
    return sensor.def.carrier && state.bodies[sensor.def.carrier].is_out();
}

/// m/s^2 on each of a body's masses at rest, from gravity and wind.
template <Scalar T>
V2<T> acceleration_of(const State<T>& state, const Body<T>& body) {
    return state.settings.gravity * body.def.gravity_scale + state.settings.wind * body.prepared.drag;
}

/// m/s. Slower hits don't bounce.
template <Scalar T>
T bounce_speed(const State<T>& state) {
    return state.settings.bounce_speed.value_or(state.meters(Tuning<T>::bounce_speed));
}

/// m/s. Slower hits need neither a bounce nor a cushion.
template <Scalar T>
T slowest_hit(const State<T>& state) {
    return lesser(bounce_speed(state), state.meters(Tuning<T>::bounce_speed));
}

/// Against gravity, or along y if there is none.
template <Scalar T>
V2<T> upward(const State<T>& state) {
    return state.settings.gravity == V2<T>{} ? V2<T>{0, 1} : -normalized(state.settings.gravity);
}

/// `list` is sorted by its entries' keys.
template <class Entry>
const Entry* find_entry(const std::vector<Entry>& list, const Pairing& key) {
    const auto found =
        std::partition_point(list.begin(), list.end(), [&](const Entry& each) { return each.key < key; });
    return found != list.end() && found->key == key ? &*found : nullptr;
}

/// Those whose key begins with `body`.
template <class Entry>
std::span<const Entry> entries_of(const std::vector<Entry>& list, BodyId body) {
    const auto begin =
        std::partition_point(list.begin(), list.end(), [&](const Entry& each) { return each.key.body < body; });
    const auto end = std::find_if(begin, list.end(), [&](const Entry& each) { return each.key.body != body; });
    return {list.data() + (begin - list.begin()), static_cast<std::size_t>(end - begin)};
}

}  // namespace pliant::detail
