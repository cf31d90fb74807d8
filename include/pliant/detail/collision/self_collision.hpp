#pragma once

#include <cstddef>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/collision/swept.hpp>

// When a body needs to be kept from itself.

namespace pliant::detail {

/// An outline whose every edge faces away from one point can't touch itself. Returns about how far it is from losing
/// that property, or 0 if the body is more than one such ring.
template <Scalar T>
T star_clearance(const SweptBody<T>& swept) {
    const Surface<T>& surface = swept.surface();
    if (swept.body->ring_ends.size() != 1 || surface.ring_edges != surface.edges.size()) return 0;
    const V2<T> center = mean_of(swept.body->prepared.shape, swept.x);
    T least_square = squared(surface.size);
    for (const SurfaceEdge& edge : surface.edges) {
        const V2<T> along = swept.x[edge.b] - swept.x[edge.a];
        const T twice_area = cross(along, center - swept.x[edge.a]);
        if (twice_area <= 0) return 0;
        least_square = lesser(least_square, squared(twice_area) / length_squared(along));
    }
    return square_root(least_square);
}

/// Whether the rings have gained a loop, which self-collision would keep from coming undone. The angle by which the
/// edges have turned from the rest shape then goes all the way around.
template <Scalar T>
bool is_looped(const SweptBody<T>& swept) {
    const Surface<T>& surface = swept.surface();
    const V2<T>* rest = swept.body->masses.rest.data();
    const auto turn = [&](MassIndex a, MassIndex b) { return turned_back(swept.x[b] - swept.x[a], rest[b] - rest[a]); };
    int turns = 0;
    for (std::size_t i = 0; i < surface.ring_edges; ++i) {
        const SurfaceEdge& edge = surface.edges[i];
        const V2<T> along = turn(edge.a, edge.b);
        const V2<T> next = turn(edge.b, edge.after);
        if (ray_crosses({}, along, next)) turns += next.y > along.y ? 1 : -1;
    }
    return turns != 0;
}

/// Whether a mass can meet an edge of its own body. Shortens the distance where the two are close at rest.
template <Scalar T>
bool may_touch_own(const SweptBody<T>& swept, MassIndex mass, SweptEdge<T>& edge) {
    const Body<T>& body = *swept.body;
    const Surface<T>& surface = body.prepared.surface;
    const V2<T> a = body.masses.rest[surface.edges[edge.number].a];
    const V2<T> b = body.masses.rest[surface.edges[edge.number].b];
    const V2<T> gap = offset_from_segment(body.masses.rest[mass], a, b);
    const T apart = length(gap);
    const T rounding = Tuning<T>::rounding * surface.skin;
    // Things may sink into each other by this much. Parts that kept less distance would then lie crossed.
    const T least = lesser(edge.distance, Tuning<T>::deepest_rest * surface.skin);
    if (apart < edge.distance * Tuning<T>::close_at_rest) edge.distance = greater(apart / 2, least);
    edge.is_local = apart > rounding && apart < Tuning<T>::local_reach * surface.edge_length;
    // A mass straight across the body from an edge is behind it by right, as all are if it is convex. The lips of a
    // slit are right on each other.
    const bool is_across = !surface.can_fold || dot(gap, outward(a, b)) < -apart / 2 - rounding;
    if (edge.sides != Sides::outline || (!is_across && !is_all_skin(body))) return true;
    // The two sides of a thin part must not pass each other. Where triangles keep them apart, a contact is only the
    // last stop, and doesn't hold a side that has passed.
    edge.sides = Sides::both;
    if (body.triangles.empty()) return true;
    edge.distance = least;
    return cross(edge.b - edge.a, swept.x[mass] - edge.a) > 0;
}

}  // namespace pliant::detail
