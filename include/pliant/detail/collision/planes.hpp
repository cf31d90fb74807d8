#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/lists.hpp>
#include <pliant/detail/collision/swept.hpp>

// Turns the edges near a point into the few planes that it must not cross. Sides are judged where the substep begins,
// which is a solved state, so no speed can carry a point through.

namespace pliant::detail {

template <Scalar T>
struct Plane {
    const SweptEdge<T>* edge = nullptr;
    V2<T> normal{};   ///< From the edge to the point.
    T share = 0;      ///< Where along the edge.
    T gap = 0;        ///< m, that the point may still move against the normal. Negative if it is too near.
    T order = 0;      ///< What is met first comes first.
    T curvature = 0;  ///< 1/m, if the normal turns about a corner as the point slides.

    [[nodiscard]] bool is_on_face() const { return share > 0 && share < 1; }
};

/// Whose the point and the edges are.
enum class Probing : std::uint8_t {
    other,   ///< A mass, against another body or the colliders.
    self,    ///< A mass, against its own body.
    corner,  ///< A collider's corner, against a body.
};

template <Scalar T>
class PlaneFinder {
public:
    Recycler<SweptEdge<T>> edges;  ///< Those near the point. Fill it before `find`.
    T skin = 0;                    ///< m, the mean of the two things'.
    T margin = 0;                  ///< m. A point that is nearer to an edge gets a plane.
    T slide = 0;                   ///< m in the substep: the most that a point has been seen to move along a plane.
    V2<T> up{};                    ///< Where a point goes that is right on a line, and has no side of its own.

    /// There must be an edge.
    PLIANT_NOINLINE std::span<const Plane<T>> find(const SweptPoint<T>& point, Probing probing) {
        point_ = point;
        probing_ = probing;
        depth_ = 0;
        planes_.clear();
        std::size_t nearest = 0;
        for (const SweptEdge<T>& edge : edges) {
            const Plane<T>& plane = planes_.next() = closest_plane(edge);
            if (plane.gap < planes_[nearest].gap) nearest = planes_.size() - 1;
        }
        least_gap_ = planes_[nearest].gap;
        if (probing != Probing::self && is_inside(planes_[nearest])) {
            keep_way_out();
        } else {
            keep_reachable();
            if (planes_.size() > 1) keep_unshadowed();
        }
        return {planes_.begin(), planes_.end()};
    }

    /// m, by which the last point was inside the other body.
    [[nodiscard]] T depth() const { return depth_; }
    /// m, between it and the nearest edge, less their distance.
    [[nodiscard]] T least_gap() const { return least_gap_; }

private:
    using Tune = Tuning<T>;
    static constexpr T parallel = T(0.9999);  ///< So a ball that fits a hole has at most 444 planes.

    [[nodiscard]] T rounding() const { return Tune::rounding * skin; }
    /// m: a corner that stands no higher than this in a point's way is no obstacle.
    [[nodiscard]] T graze() const { return Tune::deepest_rest * skin; }

    /// Its normal is still the offset from the edge.
    [[nodiscard]] PLIANT_INLINE Plane<T> closest_plane(const SweptEdge<T>& edge) const {
        const T share = closest_share(point_.place, edge.a, edge.b);
        const V2<T> offset = (point_.place - edge.a) - (edge.b - edge.a) * share;
        return {&edge, offset, share, length(offset) - edge.distance};
    }

    static V2<T> next_face(const Plane<T>& plane) {
        const SweptEdge<T>& edge = *plane.edge;
        return plane.share <= 0 ? outward(edge.before, edge.a) : outward(edge.b, edge.after);
    }

    [[nodiscard]] bool is_inside(const Plane<T>& nearest) const {
        const SweptEdge<T>& edge = *nearest.edge;
        if (edge.sides != Sides::outline) return false;
        if (nearest.gap + edge.distance < rounding()) return true;
        if (nearest.is_on_face()) return cross(edge.b - edge.a, nearest.normal) > 0;
        return dot(nearest.normal, edge.face() + next_face(nearest)) < 0;
    }

    /// A point inside an outline leaves by the nearest edge that faces it, which is the one it came through.
    void keep_way_out() {
        std::optional<Plane<T>> best;
        depth_ = planes_[0].gap + planes_[0].edge->distance;
        for (const Plane<T>& plane : planes_) {
            depth_ = lesser(depth_, plane.gap + plane.edge->distance);
            if (plane.edge->sides != Sides::outline || dot(plane.edge->face(), point_.facing) > 0) continue;
            if (!best || plane.gap < best->gap) best = plane;
        }
        planes_.clear();
        if (!best) return;
        const V2<T> normal = best->edge->face();
        const T height = dot(best->normal, normal);
        depth_ = greater(depth_, -height);
        planes_.next() = {best->edge, normal, best->share, height - best->edge->distance};
    }

    /// Keeps the planes that the point is near or will hit, and gives each its true normal.
    void keep_reachable() {
        const T close = Tune::contact_margin * skin;
        std::size_t kept = 0;
        for (Plane<T>& plane : planes_) {
            const SweptEdge<T>& edge = *plane.edge;
            const V2<T> path = point_.path - lerp(edge.path_a, edge.path_b, plane.share);
            if (plane.gap > margin && squared(plane.gap) > length_squared(path)) continue;
            if (!orient(plane, path)) continue;
            plane.order = plane.gap;
            // A plane has no ends, so it would deflect a fast point that passes close by. That is swept instead.
            const T along = absolute(cross(path, plane.normal));
            slide = greater(slide, along);
            const bool holds = plane.gap <= (along <= close / 2 ? margin : plane.is_on_face() ? close : T(0));
            const bool may_hit = plane.gap < -dot(path, plane.normal);
            if (!holds && !(may_hit && sweep(plane, path))) continue;
            // A body's own masses keep it off a collider; a corner is only for the stretches between them.
            if (probing_ == Probing::corner && !plane.is_on_face()) continue;
            if (&plane != &planes_[kept++]) planes_[kept - 1] = plane;
        }
        planes_.shrink_to(kept);
    }

    /// Turns the offset that `closest_plane` left in the normal into one. False if the edge doesn't stop this point.
    bool orient(Plane<T>& plane, V2<T> path) const {
        const SweptEdge<T>& edge = *plane.edge;
        const V2<T> offset = plane.normal;
        const T distance = plane.gap + edge.distance;
        const bool own_outline = probing_ == Probing::self && edge.sides == Sides::outline;
        if (edge.sides == Sides::front || own_outline) {
            const V2<T> normal = edge.face();
            const T height = dot(offset, normal);
            if (own_outline && dot(normal, point_.facing) > 0) return false;
            if (height < (own_outline && plane.is_on_face() ? -Tune::deep_per_skin * skin : -rounding())) return false;
            if (plane.is_on_face() || distance < rounding()) {
                plane.normal = normal;
                // A thin part that has buckled through itself is left to its own springs. Pushes would fight them.
                plane.gap = height < 0 && edge.is_local ? 0 : height - edge.distance;
                return true;
            }
        }
        if (distance < rounding()) {
            const V2<T> own_side = point_.facing == V2<T>{} ? up : -point_.facing;
            plane.normal = edge.a == edge.b ? perp(up) : toward(edge.face(), own_side);
            return true;
        }
        // Near a face, the offset's direction is mostly rounding.
        plane.normal = plane.is_on_face() && distance < skin ? toward(edge.face(), offset) : offset * (1 / distance);
        if (!plane.is_on_face()) plane.curvature = 1 / greater(distance, skin);
        if (!plane.is_on_face() && edge.sides == Sides::outline && point_.facing != V2<T>{})
            flatten_corner(plane, offset, path);
        return true;
    }

    /// Where two outlines meet corner to corner, one that all but clears a face of the other slides on along that.
    void flatten_corner(Plane<T>& plane, V2<T> offset, V2<T> path) const {
        const T least = lesser(plane.gap, T(0));
        std::optional<V2<T>> best;
        for (const V2<T> face : {plane.edge->face(), next_face(plane)}) {
            const bool clears = dot(offset, face) - plane.edge->distance >= least - graze();
            if (clears && (!best || dot(path, face) > dot(path, *best))) best = face;
        }
        if (!best) return;
        plane.normal = *best;
        plane.curvature = 0;
        plane.gap = greater(dot(offset, *best) - plane.edge->distance, least);
    }

    static V2<T> toward(V2<T> normal, V2<T> way) { return dot(normal, way) < 0 ? -normal : normal; }

    /// Casts the point along `path` at the edge's rounded surface, and moves `plane` to where it hits.
    bool sweep(Plane<T>& plane, V2<T> path) const {
        const SweptEdge<T>& edge = *plane.edge;
        const V2<T> from_a = point_.place - edge.a;
        const V2<T> along = edge.b - edge.a;
        const auto hit = [&](T time, V2<T> normal, T share) {
            plane = {&edge, normal, share, -dot(path, normal) * time, skin + length(path) * time};
            return true;
        };
        const V2<T> normal = cross(along, from_a) > 0 ? -edge.face() : edge.face();
        const T height = dot(from_a, normal) - edge.distance;
        if (height >= 0 && height < -dot(path, normal)) {
            const T time = height / -dot(path, normal);
            const T share = dot(from_a + path * time, along) / length_squared(along);
            if (share > 0 && share < 1) return hit(time, normal, share);
        }

        const T zoom = magnifier(absolute(path.x) + absolute(path.y));
        const V2<T> way = path * zoom;
        T earliest = 1;
        for (const T end : {T(0), T(1)}) {
            const V2<T> from_end = from_a - along * end;
            const T closing = -dot(from_end, way);
            const T miss = squared(cross(from_end, way));
            if (closing <= 0 || miss >= length_squared(way) * squared(edge.distance - graze())) continue;
            const T entry = closing - square_root(length_squared(way) * squared(edge.distance) - miss);
            const T time = greater(entry / length_squared(way) * zoom, T(0));
            if (time >= earliest) continue;
            earliest = time;
            hit(time, normalized(from_end + path * time), end);
        }
        return earliest < 1;
    }

    /// The place on the edge's surface, from the point.
    [[nodiscard]] V2<T> foot_of(const Plane<T>& plane) const {
        const SweptEdge<T>& edge = *plane.edge;
        return lerp(edge.a, edge.b, plane.share) - point_.place + plane.normal * (edge.distance - point_.thickness);
    }

    /// Drops each plane whose edge lies on or behind one that is met sooner. That is what hides a floor's seams.
    void keep_unshadowed() {
        std::size_t kept = 0;
        for (std::size_t end = planes_.size(); kept < end; ++kept) {
            for (std::size_t i = kept + 1; i < end; ++i) {
                if (planes_[i].order < planes_[kept].order) std::swap(planes_[i], planes_[kept]);
            }
            const Plane<T>& first = planes_[kept];
            for (std::size_t i = end; i-- > kept + 1;) {
                const bool behind = dot(foot_of(planes_[i]) - foot_of(first), first.normal) <
                                    (planes_[i].is_on_face() ? rounding() : graze());
                if (behind || dot(planes_[i].normal, first.normal) > parallel) planes_[i] = planes_[--end];
            }
        }
        planes_.shrink_to(kept);
    }

    SweptPoint<T> point_;
    Probing probing_ = Probing::other;
    T depth_ = 0;
    T least_gap_ = 0;
    Recycler<Plane<T>> planes_;
};

}  // namespace pliant::detail
