#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <pliant/api/cutting.hpp>
#include <pliant/detail/cutting/blobs.hpp>
#include <pliant/detail/cutting/cut.hpp>

namespace pliant {

namespace detail {

template <Scalar T>
Check check_blob(const State<T>& state, BodyId id) {
    Check check = check_body(state, id);
    if (check.failed()) return check;
    return check
        .that(!state.bodies[id].is_out(), ErrorCode::bad_shape, "split or merge: the body is disabled or frozen")
        .that(cutting::is_blob(state, state.bodies[id]), ErrorCode::bad_shape,
              "split or merge: it takes a soft body with no pins or links of its own, and every mass on its outline");
}

/// Whether a collider that stops `body` lies across a line, which is in its frame.
template <Scalar T>
bool is_walled_off(const State<T>& state, const Body<T>& body, const Stroke<T>& line) {
    bool found = false;
    state.collider_tree.query(shifted(line.bounds(), body.origin), [&](ColliderPart part) {
        const Collider<T>& collider = state.colliders[part.collider];
        if (part.edge == none || collider.def.sensor || !collide(body.def.filter, collider.def.filter)) return;
        found = found ||
                is_within(trace_of(collider.path, collider.pose).seen_from(body.origin).stroke(part.edge), line, T(0));
    });
    return found;
}

/// Likewise for any edge of a ring.
template <Scalar T>
bool crosses_wall(const State<T>& state, const Body<T>& body, const cutting::Ring<T>& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (is_walled_off(state, body, {ring[i], ring[(i + 1) % ring.size()]})) return true;
    }
    return false;
}

/// The bodies other than `other` that `body` collides with, and that are somewhere about the two.
template <Scalar T>
std::vector<BodyTrace<T>> bystanders(const State<T>& state, const Body<T>& body, const Body<T>& other) {
    const auto bounds_of = [&](const Body<T>& each) {
        return shifted(BodyTrace<T>{&each}.bounds(), each.origin - body.origin);
    };
    const Box<T> both = merged(bounds_of(body), bounds_of(other));
    std::vector<BodyTrace<T>> found;
    for_each_body_near(state, shifted(both, body.origin), [&](std::uint32_t slot) {
        const Body<T>& each = state.bodies[slot];
        if (&each != &body && &each != &other && !each.is_out() && collide(body.def.filter, each.def.filter))
            found.push_back({&each});
    });
    return found;
}

/// Those masses of `others` that are about a ring, in the frame of `body`.
template <Scalar T>
auto obstacles_of(const std::vector<BodyTrace<T>>& others, const Body<T>& body, const cutting::Ring<T>& ring) {
    const Box<T> bounds = bounds_of(ring.data(), ring.size());
    std::vector<cutting::Obstacle<T>> found;
    for (const BodyTrace<T>& other : others) {
        const Surface<T>& surface = other.body->prepared.surface;
        for (const SurfacePoint& point : surface.points) {
            const V2<T> place = (other.body->origin - body.origin) + other.body->masses.positions[point.at];
            const T radius = surface.thickness[point.at] + body.prepared.surface.skin;
            if (separation(bounds, box_around(place)) < radius) found.push_back({place, radius});
        }
    }
    return found;
}

}  // namespace detail

template <Scalar T>
Result<std::vector<Piece>> split(BasicWorld<T>& world, BodyId id, int count) {
    namespace cutting = detail::cutting;
    detail::State<T>& state = detail::state_of(world);
    detail::Check check = detail::check_blob(state, id);
    if (check.count(count, 2, limits::split_pieces, "split: the count must be 2 to 1,000").failed())
        return check.error();
    const detail::Body<T>& body = state.bodies[id];
    const T least_area = detail::squared(state.meters(detail::Tuning<T>::smallest_size));
    check
        .that(body.prepared.rings.rest >= least_area * T(count), ErrorCode::out_of_range,
              "split: the pieces would be smaller than a millimeter")
        .mass(body.prepared.mass / T(count), "split: the pieces would be lighter than 1e-9 (Fixed: 1e-4)")
        .at_most(state.bodies.size() + static_cast<std::size_t>(count), limits::objects,
                 "split: the world has too many bodies");
    constexpr const char* crushed = "split: the blob is too crushed or folded just now";
    std::vector<cutting::Ring<T>> outlines;
    check.that(check.failed() || cutting::divide(cutting::outline_of(body, body.origin), count, outlines),
               ErrorCode::bad_shape, crushed);
    for (std::size_t i = 0; i < outlines.size() && !check.failed(); ++i) {
        outlines[i] = cutting::deflated(cutting::simplified(outlines[i], body.masses.size()),
                                        body.prepared.rings.rest / T(count));
        check.that(cutting::can_round_out(outlines[i]), ErrorCode::bad_shape, crushed);
    }
    if (check.failed()) return check.error();
    const std::size_t first = state.edits.pieces.size();
    cutting::split_blob<T>(state, id, outlines);
    return detail::pieces_since(state, first);
}

template <Scalar T>
Result<std::vector<Piece>> merge(BasicWorld<T>& world, BodyId first, BodyId second) {
    namespace cutting = detail::cutting;
    detail::State<T>& state = detail::state_of(world);
    detail::Check check = detail::check_blob(state, first);
    if (!check.failed()) check = detail::check_blob(state, second);
    if (check.that(first != second, ErrorCode::bad_shape, "merge: it needs two different bodies").failed())
        return check.error();
    const bool keeps_first = state.bodies[first].prepared.mass >= state.bodies[second].prepared.mass;
    const BodyId kept = keeps_first ? first : second;
    const BodyId other = keeps_first ? second : first;

    const detail::Body<T>& a = state.bodies[kept];
    const detail::Body<T>& b = state.bodies[other];
    const T margin = detail::Tuning<T>::reach_margin * (a.prepared.surface.thickest + b.prepared.surface.thickest);
    const auto bystanders = detail::bystanders(state, a, b);
    const auto is_clear = [&](BasicVec2<T> from, BasicVec2<T> to) {
        const auto is_across = [&](const detail::BodyTrace<T>& trace) {
            const BasicVec2<T> shift = a.origin - trace.body->origin;
            return trace.any_stroke([&](const detail::Stroke<T>& stroke) {
                return detail::is_within(stroke, {from + shift, to + shift}, T(0));
            });
        };
        return !detail::is_walled_off(state, a, {from, to}) &&
               std::none_of(bystanders.begin(), bystanders.end(), is_across);
    };
    const auto both =
        cutting::joined(cutting::outline_of(a, a.origin), cutting::outline_of(b, a.origin), margin, is_clear);
    if (!both) return Error{ErrorCode::bad_shape, "merge: the two are too far apart, or something is between them"};
    const auto obstacles = detail::obstacles_of(bystanders, a, *both);
    const auto fitted = [&](const cutting::Ring<T>& points) {
        return cutting::deflated(cutting::cleared_of(points, obstacles), a.prepared.rings.rest + b.prepared.rings.rest);
    };
    // Even spacing loses more of the shape, but it rounds out more surely.
    cutting::Ring<T> outline = fitted(cutting::simplified(*both, a.masses.size()));
    if (!cutting::can_round_out(outline)) outline = fitted(cutting::resampled(*both, a.masses.size()));
    if (!cutting::can_round_out(outline) || detail::crosses_wall(state, a, outline))
        return Error{ErrorCode::bad_shape, "merge: the two would make too crooked a shape just now"};
    const std::size_t earlier = state.edits.pieces.size();
    cutting::merge_blobs(state, kept, other, outline);
    return detail::pieces_since(state, earlier);
}

}  // namespace pliant
