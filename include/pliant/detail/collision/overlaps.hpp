#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/collision/body_overlaps.hpp>
#include <pliant/detail/collision/broad_phase.hpp>
#include <pliant/detail/collision/collider_overlaps.hpp>

// Keeps the list of things that are too far into each other for contacts, which would hook them together or throw them
// apart. Only a few are tested: bodies that were just placed, and pairs that contacts gave up on.

namespace pliant::detail {

template <Scalar T>
class OverlapFinder {
public:
    void update(State<T>& state, const BroadPhase<T>& broad) {
        found_.clear();
        for (const Overlap<T>& overlap : state.overlaps) {
            const Body<T>* body = state.bodies.find(overlap.key.body);
            if (body && body->asleep && overlap.is_held()) {
                found_.push_back(overlap);
            } else {
                state.tangles.push_back(overlap.key);
            }
        }
        sort(state.tangles);
        for (const Pairing& key : state.tangles) {
            Body<T>* body = state.bodies.find(key.body);
            if (body && key.collider) body->history.suspect = true;
        }
        const auto is_doubtful = [&](std::uint32_t slot) {
            return state.bodies[slot].history.suspect || state.bodies[slot].history.strayed;
        };
        if (!state.tangles.empty() || std::any_of(broad.active().begin(), broad.active().end(), is_doubtful)) {
            for (const auto& [a, b] : broad.pairs()) bodies_.find(state, a, b, found_);
        }
        for (const std::uint32_t slot : broad.active()) {
            if (state.bodies[slot].history.suspect) test_colliders(state, state.bodies.key_at(slot));
        }
        for (const std::uint32_t slot : broad.active()) {
            // What was just placed may be right on another outline.
            Body<T>& body = state.bodies[slot];
            if (std::exchange(body.history.suspect, false))
                body.history.depth = greater(body.history.depth, body.prepared.surface.skin);
        }
        bodies_.float_the_trapped(state, broad.active(), found_);
        state.tangles.clear();
        sort(found_, [](const Overlap<T>& a, const Overlap<T>& b) { return a.key < b.key; });
        state.overlaps = found_;
    }

private:
    void test_colliders(const State<T>& state, BodyId id) {
        const Body<T>& body = state.bodies[id];
        if (body.prepared.pinned || !is_one_piece(body) || !colliders_.gather(state, id)) return;
        const std::size_t first = found_.size();
        find_platform_overlaps(state, body.prepared.surface.skin, colliders_, found_);
        find_solid_overlaps(state, body.prepared.surface.skin, colliders_, found_);
        if (!body.joints.empty() && found_.size() > first)
            hold_overlaps(state, colliders_, std::span(found_).subspan(first));
    }

    std::vector<Overlap<T>> found_;
    BodyOverlaps<T> bodies_;
    NearColliders<T> colliders_;
};

}  // namespace pliant::detail
