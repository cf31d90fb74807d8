#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/lists.hpp>
#include <pliant/detail/collision/swept.hpp>

// A strand has no inside, so its contacts would hold whatever was forced across it on the wrong side, for ever. These
// take such strands out of the edges near a point. Each returns whether it found any.

namespace pliant::detail {

/// Some of a body's edges.
template <Scalar T>
struct EdgeNumbers {
    const SweptBody<T>& body;
    std::span<const std::uint32_t> numbers;
};

/// For a corner of an outline that has gone through a strand. `offset` takes it to the frame of the edges.
template <Scalar T>
bool drop_pierced(const SweptBody<T>& body, SurfacePoint corner, V2<T> offset, Recycler<SweptEdge<T>>& edges) {
    if (corner.before == corner.after) return false;
    const std::size_t count = edges.size();
    const V2<T> place = body.x[corner.at] + offset;
    edges.erase_if([&](const SweptEdge<T>& edge) {
        const auto crosses = [&](MassIndex next) {
            return crossing_share(place, body.x[next] + offset, edge.a, edge.b).has_value();
        };
        return edge.sides == Sides::both && (crosses(corner.before) || crosses(corner.after)) &&
               dot(offset_from_segment(place, edge.a, edge.b), bisector(body, corner)) > 0;
    });
    return edges.size() < count;
}

/// For a mass whose own strands cross those of `nearby`, which may be of the same body. The crossing then slides.
template <Scalar T>
bool drop_crossed(EdgeNumbers<T> own, MassIndex mass, V2<T> offset, EdgeNumbers<T> nearby,
                  Recycler<SweptEdge<T>>& edges) {
    const Surface<T>& surface = nearby.body.surface();
    const auto has = [](const SurfaceEdge& edge, MassIndex end) { return edge.a == end || edge.b == end; };
    const auto meet = [&](const SurfaceEdge& one, const SurfaceEdge& other) {
        return has(one, other.a) || has(one, other.b);
    };
    const std::size_t count = edges.size();
    for (const std::uint32_t first : own.numbers) {
        const SurfaceEdge& strand = own.body.surface().edges[first];
        if (strand.sides != Sides::both || !has(strand, mass)) continue;
        const V2<T> a = own.body.x[strand.a] + offset, b = own.body.x[strand.b] + offset;
        for (const std::uint32_t second : nearby.numbers) {
            const SurfaceEdge& other = surface.edges[second];
            if (other.sides != Sides::both || (own.body.x == nearby.body.x && meet(strand, other)) ||
                !crossing_share(a, b, nearby.body.x[other.a], nearby.body.x[other.b]))
                continue;
            edges.erase_if([&](const SweptEdge<T>& edge) { return meet(surface.edges[edge.number], other); });
        }
    }
    return edges.size() < count;
}

}  // namespace pliant::detail
