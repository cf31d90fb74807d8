#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <pliant/detail/collision/figure.hpp>

// Joints can hold an overlap for good, as with a door that is hinged in its wall or two limbs on one pin.

namespace pliant::detail {

/// Whether a body has a pin or a weld for which `test(the body at its other end, its point)` holds. The point is in
/// the frame of `origin`, and the world is a null id.
template <Scalar T, class Test>
bool has_hinge(const State<T>& state, BodyId id, V2<T> origin, Test test) {
    const Body<T>& body = state.bodies[id];
    return std::any_of(body.joints.begin(), body.joints.end(), [&](JointId number) {
        const Joint<T>& joint = state.joints[number];
        if (joint.can_travel()) return false;
        const std::size_t end = joint.end_at(id);
        const V2<T> point = pose_of(joint.anchors[end], body, body.masses.positions.data()).center;
        return test(joint.anchors[1 - end].body, point + (body.origin - origin));
    });
}

/// Whether `body` would overlap the figure at a point of its own, however it turned.
template <Scalar T>
bool is_caught_at(V2<T> point, const Body<T>& body, const Figure<T>& figure) {
    if (figure.edges.empty()) return false;
    const T reach = figure.edges[0].radius + body.prepared.surface.thickest;
    return length(figure.nearest_edge(point)) < reach || figure.encloses(point);
}

/// Whether hinges that all lie in a collider lead from a body to the world. The collider is traced about `origin`.
template <Scalar T>
bool is_hinged_in(const State<T>& state, BodyId id, const Figure<T>& collider, V2<T> origin, BodyId came_from = {},
                  int hinges_left = Tuning<T>::most_buried_hinges) {
    return hinges_left > 0 && has_hinge(state, id, origin, [&](BodyId base, V2<T> point) {
               if ((base && base == came_from) || !is_caught_at(point, state.bodies[id], collider)) return false;
               return !base || is_hinged_in(state, base, collider, origin, id, hinges_left - 1);
           });
}

/// Whether each of two bodies is hinged within the other, and to the same thing. They are traced in the first's frame.
template <Scalar T>
bool share_a_hinge(const State<T>& state, const Pairing& key, const FigurePair<T>& figures) {
    const Body<T>&first = state.bodies[key.body], &second = state.bodies[key.other];
    return has_hinge(state, key.body, first.origin, [&](BodyId base, V2<T> point) {
        return is_caught_at(point, first, figures.other) &&
               has_hinge(state, key.other, first.origin, [&](BodyId other_base, V2<T> other_point) {
                   return other_base == base && is_caught_at(other_point, second, figures.own);
               });
    });
}

/// Whether a pin or a joint ties a body straight to the world.
template <Scalar T>
bool is_moored(const State<T>& state, const Body<T>& body) {
    return body.prepared.pinned || std::any_of(body.joints.begin(), body.joints.end(), [&](JointId id) {
               return !state.joints[id].anchors[0].body || !state.joints[id].anchors[1].body;
           });
}

/// Times an overlap, and says at intervals whether it has stalled. `apart` leads from the other thing to the body.
template <Scalar T>
bool has_stalled(const State<T>& state, Overlap<T>& overlap, V2<T> apart) {
    overlap.time += state.settings.time_step;
    if (overlap.time < Tuning<T>::longest_stuck) return false;
    const T progress = dot(apart - std::exchange(overlap.mark, apart), overlap.way_out);
    return progress <
           Tuning<T>::least_progress * state.meters(Tuning<T>::parting_speed) * std::exchange(overlap.time, T(0));
}

}  // namespace pliant::detail
