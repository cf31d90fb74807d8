#pragma once

#include <optional>
#include <span>

#include <pliant/detail/collision/pair.hpp>
#include <pliant/detail/solver/motion.hpp>

// The last word on colliders: whatever the other contacts did, no mass's path may cross one.

namespace pliant::detail {

/// The correction that keeps a mass's path on its own side of an edge, if it needs one.
template <Scalar T>
std::optional<V2<T>> way_back(const Nodes<T>& nodes, std::uint32_t node, const SurfaceEdge& edge, T skin) {
    const V2<T> along = nodes.start[edge.b] - nodes.start[edge.a];
    const V2<T> from_a = nodes.start[node] - nodes.start[edge.a];
    const V2<T> along_after = along + (nodes.move[edge.b] - nodes.move[edge.a]);
    const V2<T> path = nodes.move[node] - nodes.move[edge.a];

    const T side = edge.sides == Sides::front || cross(along, from_a) < 0 ? T(-1) : T(1);
    const V2<T> normal = normalized(perp(along_after)) * side;
    const T before = dot(from_a, normalized(perp(along))) * side;
    const T after = dot(from_a + path, normal);
    const T hair = Tuning<T>::hair * skin;
    const T floor = lesser(before, Tuning<T>::least_clearance * skin) - hair / 2;
    if (before < hair || after >= floor) return {};

    const T time = (before - floor) / (before - after);
    const V2<T> along_then = lerp(along, along_after, time);
    const T past_a = dot(from_a + path * time, normalized(along_then));
    if (past_a < -hair || past_a > length(along_then) + hair) return {};
    return normal * (before - after);
}

template <Scalar T>
void guard(Nodes<T>& nodes, Pair<T>& pair, const Probe<T>& probe, std::span<const Candidate<T>> candidates) {
    Actor<T>& actor = *pair.first;
    const std::uint32_t node = probe.point.at;
    if (nodes.weight[node] == 0) return;
    const auto correct = [&](V2<T> change) {
        if (actor.is_rigid()) {
            nodes.move[actor.hub] += change;
        } else {
            nodes.move[node] += change;
        }
        actor.pushed = true;
        if (actor.is_rigid()) follow_hub(nodes, actor);
    };

    for (int pass = 0; pass <= Tuning<T>::guard_passes; ++pass) {
        bool clear = true;
        for (const Candidate<T>& candidate : candidates) {
            const std::optional<V2<T>> change = way_back(nodes, node, candidate.edge, pair.skin);
            if (!change) continue;
            clear = false;
            if (pass < Tuning<T>::guard_passes) {
                correct(*change);
                continue;
            }
            // Wedged between edges: it stays where it was, as seen from this one.
            const SurfaceEdge& edge = candidate.edge;
            const T share = closest_share(nodes.start[node], nodes.start[edge.a], nodes.start[edge.b]);
            const V2<T> edge_move = lerp(nodes.move[edge.a], nodes.move[edge.b], share);
            if (actor.is_rigid()) nodes.move[actor.hub + 1] = {};
            correct(edge_move - nodes.move[actor.is_rigid() ? actor.hub : node]);
            actor.body->history.suspect = actor.body->history.suspect || edge_move != V2<T>{};
        }
        if (clear) return;
    }
}

}  // namespace pliant::detail
