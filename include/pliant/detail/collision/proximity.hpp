#pragma once

#include <pliant/detail/state/state.hpp>

// Exact tests of how near things are to each other, which never allocate.
//
// A trace is anything with `any_stroke(test)`, `encloses(point)` and `bounds()`. Two that are compared share a frame:
// some point close to both, which is taken from their coordinates so that these keep their digits.

namespace pliant::detail {

template <Scalar T>
PathTrace<T> trace_of(const Path<T>& path, const Pose<T>& pose) {
    return {path.points, path.radius, path.closed, path.filled, pose};
}

/// A body's rings, strands and radii, and without rings its bare masses too. The frame is the body's origin.
template <Scalar T>
struct BodyTrace {
    const Body<T>* body = nullptr;
    T blend = 1;  ///< 0 before the last step, 1 now.

    [[nodiscard]] V2<T> point(MassIndex mass) const {
        return lerp(body->masses.positions[mass], body->masses.previous[mass], 1 - blend);
    }

    [[nodiscard]] Stroke<T> stroke(MassIndex a, MassIndex b, Sides sides = Sides::both) const {
        return {point(a), point(b), lesser(body->masses.radius[a], body->masses.radius[b]), sides};
    }

    template <class Action>
    void for_each_stroke(Action action) const {
        for_each_ring_point(*body,
                            [&](SurfacePoint corner) { action(stroke(corner.at, corner.after, Sides::outline)); });
        for (const SurfaceEdge& edge : body->prepared.surface.edges) {
            if (edge.sides == Sides::both && edge.a != edge.b) action(stroke(edge.a, edge.b));
        }
        for (MassIndex i = 0; i < body->masses.size(); ++i) {
            if (body->ring_points.empty() || body->masses.radius[i] > 0) action(stroke(i, i));
        }
    }

    template <class Test>
    bool any_stroke(Test test) const {
        bool found = false;
        for_each_stroke([&](const Stroke<T>& each) { found = found || test(each); });
        return found;
    }

    [[nodiscard]] bool encloses(V2<T> place) const {
        bool inside = false;
        for_each_ring_point(*body, [&](SurfacePoint corner) {
            inside = inside != ray_crosses(place, point(corner.at), point(corner.after));
        });
        return inside;
    }

    [[nodiscard]] Box<T> bounds() const {
        Box<T> box = box_around(point(0));
        for (MassIndex i = 0; i < body->masses.size(); ++i) box = merged(box, stroke(i, i).bounds());
        return box;
    }
};

/// Whether they overlap or come within `margin`, which is not negative. One may be wholly inside the other.
template <Scalar T, class Trace>
bool is_within(const Trace& trace, const PathTrace<T>& path, T margin) {
    const Box<T> trace_bounds = trace.bounds();
    const Box<T> path_bounds = path.bounds();
    if (separation(trace_bounds, path_bounds) > margin) return false;

    const auto meets_trace = [&](const Stroke<T>& edge) {
        return separation(edge.bounds(), trace_bounds) <= margin &&
               trace.any_stroke([&](const Stroke<T>& stroke) { return is_within(stroke, edge, margin); });
    };
    const auto is_in_path = [&](const Stroke<T>& stroke) {
        return overlaps(box_around(stroke.a), path_bounds) && path.encloses(stroke.a);
    };
    // A path is in one piece, so one point tells whether it is inside. A body may be in many.
    return trace.encloses(path.point(0)) || (path.filled && trace.any_stroke(is_in_path)) ||
           path.any_stroke(meets_trace);
}

/// The same for a body during a step, at `blend` between its previous positions (0) and its present ones (1).
template <Scalar T>
bool is_within(const Body<T>& body, T blend, const Path<T>& path, const Pose<T>& pose, T margin) {
    return is_within(BodyTrace<T>{&body, blend}, trace_of(path, pose).seen_from(body.origin), margin);
}

}  // namespace pliant::detail
