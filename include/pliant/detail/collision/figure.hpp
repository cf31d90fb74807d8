#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/shortlist.hpp>
#include <pliant/detail/state/state.hpp>

// The exact test of whether two things overlap, and of which way parts them soonest.

namespace pliant::detail {

/// The edges of a body or a collider, in a frame shared with another figure.
template <Scalar T>
struct Figure {
    struct Edge {
        V2<T> a, b;
        T radius;
        bool on_ring;
        bool is_rigid = false;  ///< Then it can't bend its way out of what it crosses.
    };

    std::vector<Edge> edges;
    V2<T> center{};
    bool is_strand = false;  ///< A rope or a capsule.

    /// `inset` shrinks the rings, so that things which merely touch don't count as overlapping.
    void trace(const Body<T>& body, V2<T> frame, T inset) {
        const Surface<T>& surface = body.prepared.surface;
        const V2<T>* x = body.masses.positions.data();
        const V2<T> offset = body.origin - frame;
        const auto corner = [&](MassIndex before, MassIndex at, MassIndex after) {
            return x[at] + offset - normalized(outward(x[before], x[at]) + outward(x[at], x[after])) * inset;
        };
        edges.clear();
        for (const SurfaceEdge& edge : surface.edges) {
            if (edge.sides == Sides::outline) {
                edges.push_back({corner(edge.before, edge.a, edge.b), corner(edge.a, edge.b, edge.after), 0, true});
            } else {
                const T radius = lesser(body.masses.radius[edge.a], body.masses.radius[edge.b]);
                edges.push_back({x[edge.a] + offset, x[edge.b] + offset, radius, false, body.rigid});
            }
        }
        if (edges.empty()) edges.push_back({x[0] + offset, x[0] + offset, 0, false});
        center = mean_of(body.prepared.shape, x) + offset;
        is_strand = surface.ring_edges == 0 && surface.has_strands();
        // An edge is round at its start alone.
        if (const Edge last = edges.back(); is_strand) edges.push_back({last.b, last.b, last.radius, false});
    }

    /// Of a collider that has no inside, it takes only `parts`.
    void trace(const Collider<T>& collider, std::span<const ColliderPart> parts, V2<T> frame) {
        const Path<T>& path = collider.path;
        const auto point = [&](std::uint32_t i) {
            return (collider.pose.center - frame) + turned(path.points[i], collider.pose.rotation);
        };
        const auto add = [&](std::uint32_t i) {
            edges.push_back({point(i), point(path.next(i)), path.radius, path.filled, true});
        };
        edges.clear();
        if (path.filled) {
            for (std::uint32_t i = 0; i < path.edge_count(); ++i) add(i);
        } else {
            for (const ColliderPart part : parts) add(part.edge);
        }
        center = edges[0].a;
        is_strand = false;
    }

    [[nodiscard]] bool encloses(V2<T> point) const {
        bool inside = false;
        for (const Edge& edge : edges) inside = inside != (edge.on_ring && ray_crosses(point, edge.a, edge.b));
        return inside;
    }

    /// From `point` to the nearest place on a ring.
    [[nodiscard]] V2<T> nearest_exit(V2<T> point) const { return nearest_edge(point, true); }

    [[nodiscard]] V2<T> nearest_edge(V2<T> point, bool only_rings = false) const {
        std::optional<V2<T>> best;
        for (const Edge& edge : edges) {
            const V2<T> way = -offset_from_segment(point, edge.a, edge.b);
            if ((edge.on_ring || !only_rings) && (!best || length_squared(way) < length_squared(*best))) best = way;
        }
        return best.value_or(V2<T>{});
    }
};

/// How a figure meets another, or several.
template <Scalar T>
struct Meeting {
    bool overlapping = false;
    bool contained = false;  ///< One is wholly within the other.
    V2<T> way{};      ///< m. Moving the first figure this way shrinks the overlap fastest. Those of several add up.
    V2<T> escape{};   ///< The first one's shortest way out, for when `way` tells nothing.
    V2<T> drawing{};  ///< m. The way for the first one that draws a strand out of what it crosses.
    bool crossing = false;  ///< Their edges cross.
};

/// Two rings overlap in an area whose gradient depends only on where their edges cross.
template <Scalar T>
void meet_edges(const typename Figure<T>::Edge& e, const typename Figure<T>::Edge& f, V2<T> own_center,
                V2<T> other_center, T allowed_depth, Meeting<T>& meeting) {
    if (e.on_ring || f.on_ring || e.is_rigid || f.is_rigid) {
        if (const std::optional<T> share = crossing_share(e.a, e.b, f.a, f.b)) {
            const V2<T> point = lerp(e.a, e.b, *share) - own_center;
            const T enters = cross(f.b - f.a, e.b - e.a) > 0 ? T(1) : T(-1);
            // A line without an inside is taken to have one on the side away from the other's center.
            const T own_side = e.on_ring || cross(e.b - e.a, other_center - e.a) < 0 ? T(1) : T(-1);
            const T other_side = f.on_ring || cross(f.b - f.a, own_center - f.a) < 0 ? T(1) : T(-1);
            meeting.way -= perp(point) * (enters * own_side * other_side);
            meeting.overlapping = meeting.crossing = true;
            if (!e.on_ring) meeting.drawing += outward(f.a, f.b) * (other_side * length(e.b - e.a));
            if (e.on_ring && !f.on_ring) meeting.drawing -= outward(e.a, e.b) * length(f.b - f.a);
        }
    }
    const T distance = e.radius + f.radius - allowed_depth;
    if (distance <= 0) return;
    const auto meet_round = [&](V2<T> away) {
        if (length_squared(away) >= squared(distance)) return;
        meeting.way += normalized(away) * (distance + allowed_depth - length(away));
        meeting.overlapping = true;
    };
    if (e.radius > 0) meet_round(offset_from_segment(e.a, f.a, f.b));
    if (f.radius > 0) meet_round(-offset_from_segment(f.a, e.a, e.b));
    if (f.radius > 0 && f.a != f.b) meet_round(offset_from_segment(e.a, f.a, f.b));
}

/// Round parts count as overlapping once they are deeper than `allowed_depth`.
template <Scalar T>
Meeting<T> meet(const Figure<T>& own, const Figure<T>& other, T allowed_depth, Shortlist<T>& shortlist) {
    const auto box_of = [](const auto& edge) { return inflated(box_around(edge.a, edge.b), edge.radius); };
    shortlist.clear();
    for (std::uint32_t i = 0; i < other.edges.size(); ++i) shortlist.add(box_of(other.edges[i]), i);
    shortlist.expect(own.edges.size());

    Meeting<T> meeting;
    for (const auto& edge : own.edges) {
        shortlist.query(box_of(edge), [&](std::uint32_t i) {
            meet_edges(edge, other.edges[i], own.center, other.center, allowed_depth, meeting);
        });
    }
    if (!meeting.crossing && other.encloses(own.edges[0].a)) {
        return {true, true, {}, other.nearest_exit(own.center)};
    }
    if (!meeting.crossing && !other.edges.empty() && own.encloses(other.edges[0].a)) {
        return {true, true, {}, -own.nearest_exit(other.edges[0].a)};
    }
    // A strand overlaps in no area. Only if it goes straight through does nothing draw it either way.
    if (own.is_strand != other.is_strand && length(meeting.drawing) > allowed_depth) meeting.way = meeting.drawing;
    if (meeting.overlapping)
        meeting.escape = other.nearest_exit(own.center) * (other.encloses(own.center) ? T(1) : T(-1));
    return meeting;
}

/// Two figures, with the scratch memory to compare them.
template <Scalar T>
struct FigurePair {
    Figure<T> own, other;
    Shortlist<T> shortlist;

    /// An overlap that is known lasts until it is shallower than a new one must be.
    Meeting<T> compare(T skin, bool is_known) {
        return meet(own, other, is_known ? skin : Tuning<T>::deep_per_skin * skin, shortlist);
    }
};

/// Loose particles and cloth can't be moved out of anything as a whole.
template <Scalar T>
bool is_one_piece(const Body<T>& body) {
    const std::vector<SurfaceEdge>& edges = body.prepared.surface.edges;
    return body.rigid || body.masses.size() == 1 || (!edges.empty() && edges[0].a != edges[0].b);
}

}  // namespace pliant::detail
