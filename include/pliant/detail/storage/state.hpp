#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/storage/body.hpp>
#include <pliant/detail/storage/collider.hpp>
#include <pliant/model/reports.hpp>

namespace pliant::detail {

template <Scalar T>
struct Link {
    std::array<MassRef, 2> ends{};
    T length = 0;  ///< m.
    bool pull_only = false;
    bool solid = false;
    bool collide = false;
    T tension = 0;  ///< N, in the last substep.
    T peak = 0;     ///< N, the greatest tension in the last step.
    T force = 0;    ///< N, the mean tension over the last step.
};

template <Scalar T>
struct Grab {
    struct Hold {
        MassIndex mass;
        T share;
    };

    BodyId body{};
    BasicGrabDef<T> def{};
    std::vector<Hold> holds;  ///< The masses around the grabbed point. Their shares add up to 1.
    V2<T> offset{};           ///< m, from their mean to that point, in the body's frame.
    V2<T> target{};           ///< m, in the world.
};

/// Names a body together with another body or a collider.
struct PairKey {
    BodyId body{};
    BodyId other{};
    ColliderId collider{};

    friend constexpr auto operator<=>(const PairKey&, const PairKey&) = default;
};

/// Two things that are too far into each other for contacts, and are let through each other until they are clear.
template <Scalar T>
struct Overlap {
    PairKey key{};
    V2<T> way_out{};  ///< The direction in which `key.body` leaves.
};

/// The forces that a contact of a rigid or linked body ended the last step with, as the next step's first guess.
template <Scalar T>
struct Load {
    PairKey key{};
    std::uint64_t feature = 0;
    T normal = 0;    ///< N.
    T friction = 0;  ///< N.
};

/// All that affects a world's future. Copying this copies the world.
template <Scalar T>
struct State {
    BasicWorldDef<T> settings{};
    T stability_limit = 2;  ///< Of the integrator.

    SlotMap<BodyId, Body<T>> bodies;
    SlotMap<ColliderId, Collider<T>> colliders;
    SlotMap<LinkId, Link<T>> links;
    SlotMap<GrabId, Grab<T>> grabs;

    BoxTree<T, std::uint32_t> edged_bodies;
    BoxTree<T, std::uint32_t> bare_bodies;  ///< Kept apart because they can't touch each other, however many there are.
    BoxTree<T, Piece> collider_tree;
    std::vector<ColliderId> moving_colliders;
    std::vector<Overlap<T>> overlaps;  ///< Sorted by key.
    std::vector<PairKey> tangles;      ///< Those that the last step found too deep in each other.
    std::vector<Load<T>> loads;        ///< Sorted by key and feature.

    std::vector<BasicContact<T>> contacts;
    StepReport report{};
    typename ScalarTraits<T>::Precise time = 0;  ///< s.

    /// A length given in meters, in the world's units.
    [[nodiscard]] T meters(T value) const { return value * settings.units_per_meter; }
};

template <Scalar T>
const Overlap<T>* find_overlap(const State<T>& state, const PairKey& key) {
    const auto found = std::lower_bound(state.overlaps.begin(), state.overlaps.end(), key,
                                        [](const Overlap<T>& overlap, const PairKey& k) { return overlap.key < k; });
    return found != state.overlaps.end() && found->key == key ? &*found : nullptr;
}

/// Those whose key begins with `body`.
template <Scalar T>
std::span<const Overlap<T>> overlaps_of(const State<T>& state, BodyId body) {
    const auto begin = std::partition_point(state.overlaps.begin(), state.overlaps.end(),
                                            [&](const Overlap<T>& overlap) { return overlap.key.body < body; });
    return {begin, std::find_if(begin, state.overlaps.end(),
                                [&](const Overlap<T>& overlap) { return overlap.key.body != body; })};
}

}  // namespace pliant::detail
