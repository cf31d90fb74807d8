#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <pliant/detail/collision/edge_index.hpp>
#include <pliant/detail/collision/planes.hpp>
#include <pliant/detail/collision/self_collision.hpp>
#include <pliant/detail/collision/strands.hpp>
#include <pliant/detail/collision/walls.hpp>

namespace pliant::detail {

/// A point of one thing that is near an edge of the other. The second thing may be the first again, or the colliders.
template <Scalar T>
struct ContactPoint {
    std::uint64_t feature = 0;      ///< Names the point. A search finds them in ascending order.
    V2<T> normal{};                 ///< From the edge to the point.
    V2<T> place{};                  ///< m in the first's frame, midway between the two surfaces.
    V2<T> path{};                   ///< m in this substep, of the point against the edge.
    V2<T> wall_path{};              ///< m in this substep, of the collider there.
    T gap = 0;                      ///< m.
    T share = 0;                    ///< Of the way along the edge.
    T share_rate = 0;               ///< 1/m, at which that grows as the point slides to the left of the normal.
    T curvature = 0;                ///< 1/m, at which the normal turns then.
    std::array<T, 2> depths{};      ///< m, from `place` to the point, and to the line of the edge.
    MassIndex point = none;         ///< `none` for a collider's corner.
    MassIndex a = none, b = none;   ///< The ends of the edge; `none` for a collider's.
    std::uint32_t collider = none;  ///< Its slot.
    bool reversed = false;          ///< The point is the second's, and the edge the first's.
};

/// Finds the contacts of two things at one moment: where they are within a margin, or will meet in the substep.
template <Scalar T>
class NarrowPhase {
public:
    Recycler<ContactPoint<T>> contacts;  ///< Of the last search, as is all below.
    T depth = 0;                         ///< m, by which a point is inside an outline or through a strand.
    bool is_first_invaded = false;       ///< Whose outline that is.
    std::uint32_t invader = none;        ///< The collider that has the point, if one does.
    T clearance = 0;                     ///< m, the least between a mass's center and a wall's line.

    /// Starts a search. `reach` bounds how far the two move against each other, and how deep they may be.
    void begin(T skin, T margin, T reach, V2<T> up) {
        contacts.clear();
        depth = 0;
        invader = none;
        clearance = reach_ = reach + margin;
        planes_.margin = margin;
        planes_.slide = 0;
        planes_.skin = skin;
        planes_.up = up;
    }

    /// m in the substep, the most that a point which is near an edge moves along it.
    [[nodiscard]] T slide() const { return planes_.slide; }

    /// `offset` is from the second's origin to the first's. Returns how far apart their surfaces are at least.
    T between(const SweptBody<T>& first, const SweptBody<T>& second, V2<T> offset) {
        const T thickness = first.surface().thickest + second.surface().thickest;
        const T room = separation(shifted(first.bounds, offset), second.bounds) - thickness;
        if (room > reach_) return room;
        if (first.count + second.count == 2) return between_discs(first, second, offset, thickness);
        const V2<T> axis = normalized(middle(second.bounds) - middle(first.bounds) - offset);
        const Zone<T> own = zone_of(first, axis);
        const Zone<T> other = zone_of(second, -axis);
        const T clear = -other.front - own.moved(offset).front - thickness;
        if (clear > reach_) return clear;

        const Zone<T> near_second = other.moved(-offset).grown(thickness + reach_);
        const Zone<T> near_first = own.moved(offset).grown(thickness + reach_);
        probe({first, near_second}, {second, near_first}, offset, false);
        probe({second, near_first}, {first, near_second}, -offset, true);
        return 0;
    }

    /// Returns how far apart the surfaces of its parts are at least.
    T within(const SweptBody<T>& body) {
        const T room = star_clearance(body) - 2 * body.surface().thickest;
        if (room > reach_) return room;
        if (!is_limp(*body.body) && is_looped(body)) return 0;
        const Zone<T> all{body.bounds};
        probe({body, all}, {body, all}, {}, false);
        return 0;
    }

    /// Also notes which of the one-way walls are open.
    void against(const State<T>& state, const SweptBody<T>& body, std::span<Wall<T>> walls) {
        const Box<T> region = inflated(body.bounds, body.surface().thickest + reach_);
        index_.clear();
        near_walls_.clear();
        Box<T> around{region.upper, region.lower};
        for (std::uint32_t i = 0; i < walls.size(); ++i) {
            const SweptEdge<T> edge = walls[i].edge(i, 0);
            const Box<T> box = inflated(box_around(edge.a, edge.b), walls[i].radius);
            if (!overlaps(box, region)) continue;
            walls[i].is_open = walls[i].is_one_way && is_passing_through(body, edge.a, edge.b);
            if (walls[i].is_open) continue;
            index_.add(edge.a, edge.b, walls[i].radius, i);
            near_walls_.next() = i;
            around = merged(around, box);
        }
        if (index_.empty()) return;
        probe_walls({body, {inflated(around, body.surface().thickest + reach_)}}, walls);
        probe_corners(body, walls, region);
        if (!state.has_one_way) return;
        contacts.erase_if([&](const ContactPoint<T>& contact) {
            const Collider<T>& collider = state.colliders[contact.collider];
            const V2<T> way = turned(collider.def.one_way, collider.pose.rotation);
            const T push = dot(contact.reversed ? -contact.normal : contact.normal, way);
            return collider.is_one_way() && push < Tuning<T>::one_way_grazing * length(way);
        });
    }

private:
    static constexpr std::uint64_t second_party = std::uint64_t{1} << 63;

    /// A body, and where in its frame the other thing may reach.
    struct Side {
        const SweptBody<T>& body;
        const Zone<T>& zone;
    };

    static SweptPoint<T> point_of(const SweptBody<T>& body, SurfacePoint point, V2<T> offset) {
        return {body.x[point.at] + offset, body.path[point.at], perp(body.x[point.before] - body.x[point.after]),
                body.surface().thickness[point.at]};
    }

    /// The points of one side, moved by `offset`, against the edges of the other.
    PLIANT_NOINLINE void probe(Side prober, Side target, V2<T> offset, bool reversed) {
        const Surface<T>& surface = prober.body.surface();
        index_.assign(target.body, target.zone);
        if (index_.empty()) return;
        index_.expect(surface.points.size());
        if (surface.has_strands() && target.body.surface().has_strands() && prober.body.x != target.body.x) {
            own_strands_.assign(prober.body, prober.zone);
            own_strands_.expect(surface.points.size());
        }
        for_each_point_in(prober.zone, prober.body, surface.points.size(), [&](std::uint32_t i) {
            const MassIndex mass = surface.points[i].at;
            const auto edges = index_.near_to(prober.body.x[mass] + offset, surface.thickness[mass] + reach_);
            if (!edges.empty()) probe_point(prober.body, target.body, offset, reversed, i, edges);
        });
    }

    /// They have nothing to cull, and one contact.
    T between_discs(const SweptBody<T>& first, const SweptBody<T>& second, V2<T> offset, T thickness) {
        static constexpr std::array<std::uint32_t, 1> only_edge{};
        const T room = length(first.x[0] + offset - second.x[0]) - thickness;
        if (room > reach_) return room;
        const bool reversed = second.surface().edges.empty();
        const SweptBody<T>&prober = reversed ? second : first, &target = reversed ? first : second;
        if (!prober.surface().points.empty() && !target.surface().edges.empty())
            probe_point(prober, target, reversed ? -offset : offset, reversed, 0, only_edge);
        return 0;
    }

    /// Point `i` against those edges.
    void probe_point(const SweptBody<T>& prober, const SweptBody<T>& target, V2<T> offset, bool reversed,
                     std::uint32_t i, std::span<const std::uint32_t> edges) {
        const SurfacePoint own = prober.surface().points[i];
        const bool is_self = prober.x == target.x;
        planes_.edges.clear();
        for (const std::uint32_t number : edges) {
            const SurfaceEdge& ends = target.surface().edges[number];
            if (is_self && (ends.a == own.at || ends.b == own.at)) continue;
            SweptEdge<T>& edge = planes_.edges.next();
            read_edge(target, number, prober.surface().thickness[own.at], edge);
            if (is_self && !may_touch_own(target, own.at, edge)) planes_.edges.pop_back();
        }
        if (!planes_.edges.empty() && target.surface().has_strands() &&
            drop_strands_across(prober, own, offset, {target, edges}))
            note_depth(deep_for(target.surface()) + planes_.skin, reversed, none);
        if (planes_.edges.empty()) return;
        SweptPoint<T> point = point_of(prober, own, offset);
        if (is_self) point.facing = bisector(prober, own);
        for (const Plane<T>& plane : planes_.find(point, is_self ? Probing::self : Probing::other)) {
            ContactPoint<T>& contact = add(point, plane, reversed ? second_party + i : i, plane.gap / 2);
            if (!reversed) contact.place -= offset;
            contact.point = own.at;
            name_edge(contact, target, plane);
        }
        note_depth(planes_.depth(), reversed, none);
    }

    /// True if contacts can't mend that. Ropes may lie crossed, but all else must be parted.
    PLIANT_NOINLINE bool drop_strands_across(const SweptBody<T>& prober, SurfacePoint point, V2<T> offset,
                                             EdgeNumbers<T> target) {
        if (prober.x == target.body.x) {
            drop_crossed(target, point.at, offset, target, planes_.edges);
            return false;
        }
        const bool is_pierced = drop_pierced(prober, point, offset, planes_.edges);
        if (!prober.surface().has_strands()) return is_pierced;
        const EdgeNumbers<T> own{prober, own_strands_.near_to(prober.x[point.at], planes_.skin)};
        const bool is_crossed = drop_crossed(own, point.at, offset, target, planes_.edges);
        return is_pierced || (is_crossed && (prober.body->rigid || target.body.body->rigid));
    }

    void probe_walls(Side side, std::span<const Wall<T>> walls) {
        const SweptBody<T>& body = side.body;
        const Surface<T>& surface = body.surface();
        const std::size_t count = surface.points.size() + (body.body->rigid ? 0 : surface.enclosed.size());
        index_.expect(count);
        for_each_point_in(side.zone, body, count, [&](std::uint32_t i) {
            const SurfacePoint own = surface.point_or_enclosed(i);
            const MassIndex mass = own.at;
            const T thickness = surface.thickness[mass];
            planes_.edges.clear();
            for (const std::uint32_t number : index_.near_to(body.x[mass], thickness + reach_)) {
                const SweptEdge<T> edge = walls[number].edge(number, thickness);
                if (!is_on_its_way_through(walls[number], edge, body.x[mass], surface.skin))
                    planes_.edges.next() = edge;
            }
            if (planes_.edges.empty()) return;
            const SweptPoint<T> point = point_of(body, own, {});
            for (const Plane<T>& plane : planes_.find(point, Probing::other)) {
                ContactPoint<T>& contact = add(point, plane, i, 0);
                contact.point = mass;
                contact.collider = walls[plane.edge->number].part.collider;
                contact.wall_path = lerp(plane.edge->path_a, plane.edge->path_b, plane.share);
            }
            clearance = lesser(clearance, planes_.least_gap() + thickness);
        });
    }

    void probe_corners(const SweptBody<T>& body, std::span<const Wall<T>> walls, const Box<T>& region) {
        constexpr int high_half = 32;
        bool is_indexed = false;
        for (const std::uint32_t number : near_walls_) {
            const Wall<T>& wall = walls[number];
            for (std::uint32_t end = 0; end < 2; ++end) {
                const SweptPoint<T> point{wall.ends[end].place,
                                          wall.ends[end].path,
                                          {},
                                          wall.radius - Tuning<T>::corner_inset * body.surface().skin};
                if (!wall.ends[end].is_corner || separation(region, box_around(point.place)) > wall.radius) continue;
                if (!std::exchange(is_indexed, true)) {
                    index_.assign(body, {body.bounds});
                    index_.expect(near_walls_.size());
                }
                planes_.edges.clear();
                for (const std::uint32_t edge : index_.near_to(point.place, wall.radius + reach_)) {
                    const SurfaceEdge& ends = body.surface().edges[edge];
                    if (ends.a != ends.b) read_edge(body, edge, point.thickness, planes_.edges.next());
                }
                if (planes_.edges.empty()) continue;
                const std::uint64_t feature =
                    second_party + (std::uint64_t{wall.part.collider} << high_half) + 2ULL * wall.part.edge + end;
                for (const Plane<T>& plane : planes_.find(point, Probing::corner)) {
                    ContactPoint<T>& contact = add(point, plane, feature, plane.gap);
                    contact.collider = wall.part.collider;
                    contact.wall_path = point.path;
                    name_edge(contact, body, plane);
                }
                note_depth(planes_.depth(), true, wall.part.collider);
            }
        }
    }

    /// The contact lies `beyond` the point's surface.
    PLIANT_INLINE ContactPoint<T>& add(const SweptPoint<T>& point, const Plane<T>& plane, std::uint64_t feature,
                                       T beyond) {
        const SweptEdge<T>& edge = *plane.edge;
        const T length = cross(plane.normal, edge.b - edge.a);
        ContactPoint<T>& contact = contacts.next();
        contact.feature = feature;
        contact.normal = plane.normal;
        contact.place = point.place - plane.normal * (point.thickness + beyond);
        contact.path = point.path - lerp(edge.path_a, edge.path_b, plane.share);
        contact.wall_path = {};
        contact.gap = plane.gap;
        contact.share = plane.share;
        contact.share_rate = plane.is_on_face() && absolute(length) > planes_.skin ? 1 / length : T(0);
        contact.curvature = plane.curvature;
        contact.depths = {point.thickness + beyond, edge.distance + plane.gap - point.thickness - beyond};
        contact.point = contact.a = contact.b = contact.collider = none;
        contact.reversed = feature >= second_party;
        return contact;
    }

    static void name_edge(ContactPoint<T>& contact, const SweptBody<T>& owner, const Plane<T>& plane) {
        const SurfaceEdge& ends = owner.surface().edges[plane.edge->number];
        contact.a = ends.a;
        contact.b = ends.b;
    }

    void note_depth(T found, bool in_first, std::uint32_t collider) {
        if (found <= depth) return;
        depth = found;
        is_first_invaded = in_first;
        invader = collider;
    }

    T reach_ = 0;
    EdgeIndex<T> index_;
    EdgeIndex<T> own_strands_;  ///< The prober's edges, where two bodies with strands meet.
    PlaneFinder<T> planes_;
    Recycler<std::uint32_t> near_walls_;
};

}  // namespace pliant::detail
