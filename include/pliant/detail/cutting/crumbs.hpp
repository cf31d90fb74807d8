#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <pliant/detail/base/geometry/crossing.hpp>
#include <pliant/detail/state/reshape.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// Keeps small pieces from being crushed by their neighbors.

namespace pliant::detail::cutting {

/// What acts on a whole piece is firmer on a smaller one, as its springs are: it is the same stuff.
template <Scalar T>
void firm_up(Body<T>& piece, T whole_area) {
    if (piece.rigid || piece.prepared.rings.rest <= 0) return;
    const T shrinking = greater(whole_area / piece.prepared.rings.rest, T(1));
    piece.shape_stiffness *= shrinking;
    piece.area_stiffness *= shrinking;
}

template <Scalar T>
bool is_crossed(const Body<T>& body) {
    const std::vector<V2<T>>& x = body.masses.positions;
    std::vector<Line<T>> lines;
    lines.reserve(body.prepared.surface.edges.size());
    for (const SurfaceEdge& edge : body.prepared.surface.edges) lines.push_back({x[edge.a], x[edge.b]});
    Shortlist<T> shortlist;
    return find_crossing<T>(lines, Tuning<T>::rounding * body.prepared.surface.skin, shortlist).has_value();
}

/// A piece only a few skins thick would be pressed inside out by anything, so it is made rigid. It sets in the shape
/// that it has, but as thick as its rest area needs. It stays soft if that could put it into a wall.
template <Scalar T>
void harden_if_thin(Body<T>& body) {
    constexpr T thinnest = T(3.5);  // In skins.
    const Surface<T>& surface = body.prepared.surface;
    const T rest_area = body.prepared.rings.rest;
    const T half_rim = surface.edge_length * T(static_cast<int>(surface.ring_edges)) / 2;
    const bool is_all_outline = surface.ring_edges > 0 && surface.edges.size() == surface.ring_edges;
    if (body.rigid || body.prepared.pinned || !is_all_outline || rest_area > thinnest * surface.skin * half_rim) return;
    Masses<T>& masses = body.masses;
    const T area = area_within(body, masses.positions);
    if (4 * area <= rest_area || is_crossed(body)) return;

    const WholeMotion<T> motion = whole_motion(body);
    V2<T> longest{};
    for (const V2<T> position : masses.positions) {
        if (length_squared(position - motion.center) > length_squared(longest)) longest = position - motion.center;
    }
    const V2<T> across = perp(normalized(longest));
    const auto swelling = [&](V2<T> position) {
        return across * (dot(position - motion.center, across) * (rest_area / area - 1));
    };
    const auto goes_far = [&](V2<T> position) { return length(swelling(position)) >= surface.skin; };
    if (std::any_of(masses.positions.begin(), masses.positions.end(), goes_far)) return;
    for (std::size_t i = 0; i < masses.size(); ++i) {
        masses.positions[i] += swelling(masses.positions[i]);
        masses.rest[i] = turned_back(masses.positions[i] - motion.center, body.rotation);
    }
    body.rigid = true;
    body.frequency = 0;
    move_as_one(body, motion);
}

}  // namespace pliant::detail::cutting
