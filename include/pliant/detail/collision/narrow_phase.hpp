#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/collision/edge_index.hpp>
#include <pliant/detail/collision/planes.hpp>
#include <pliant/detail/collision/self_collision.hpp>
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
    std::vector<ContactPoint<T>> contacts;  ///< Of the last search, as is all below.
    T depth = 0;                            ///< m, by which a point is inside an outline.
    bool is_first_invaded = false;          ///< Whose outline that is.
    std::uint32_t invader = none;           ///< The collider that has the point, if one does.
    T clearance = 0;                        ///< m, the least between a mass's center and a wall's line.

    NarrowPhase() { contacts.reserve(spare); }

    /// Starts a search. `reach` bounds how far the two move against each other, and how deep they may be.
    void begin(T skin, T reach, V2<T> up) {
        contacts.clear();
        depth = 0;
        invader = none;
        clearance = reach_ = reach + Tuning<T>::contact_margin * skin;
        planes_.skin = skin;
        planes_.up = up;
    }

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

        near_[0].find(first, other.moved(-offset).grown(thickness + reach_));
        near_[1].find(second, own.moved(offset).grown(thickness + reach_));
        probe(first, second, offset, false);
        probe(second, first, -offset, true);
        return 0;
    }

    /// Returns how far apart the surfaces of its parts are at least.
    T within(const SweptBody<T>& body) {
        const T room = star_clearance(body) - 2 * body.surface().thickest;
        if (room > reach_) return room;
        if (!is_limp(*body.body) && is_looped(body)) return 0;
        for (Outcodes<T>& nearby : near_) nearby.find(body, {body.bounds});
        probe(body, body, {}, false);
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
            near_walls_.push_back(i);
            around = merged(around, box);
        }
        if (index_.empty()) return;
        near_[0].find(body, {inflated(around, body.surface().thickest + reach_)});
        probe_walls(body, walls);
        probe_corners(body, walls, region);
        std::erase_if(contacts, [&](const ContactPoint<T>& contact) {
            const Collider<T>& collider = state.colliders[contact.collider];
            const V2<T> way = turned(collider.def.one_way, collider.pose.rotation);
            const T push = dot(contact.reversed ? -contact.normal : contact.normal, way);
            return collider.is_one_way() && push < Tuning<T>::one_way_grazing * length(way);
        });
    }

private:
    static constexpr std::uint64_t second_party = std::uint64_t{1} << 63;

    static SweptPoint<T> point_of(const SweptBody<T>& body, SurfacePoint point, V2<T> offset) {
        return {body.x[point.at] + offset, body.path[point.at], perp(body.x[point.before] - body.x[point.after]),
                body.surface().thickness[point.at]};
    }

    /// Of those below `count`, the numbers that pass a test. A branch for each would mostly be guessed wrong.
    template <class Test>
    PLIANT_INLINE std::span<const std::uint32_t> select(std::size_t count, Test passes) {
        if (selected_.size() < count) selected_.resize(count);
        std::size_t passed = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            selected_[passed] = i;
            passed += passes(i) ? 1U : 0U;
        }
        return {selected_.data(), passed};
    }

    void index_edges(const SweptBody<T>& body, const Outcodes<T>& nearby) {
        const Surface<T>& surface = body.surface();
        const auto is_near = [&, edges = surface.edges.data()](std::uint32_t i) {
            return nearby.may_have_edge(edges[i].a, edges[i].b);
        };
        index_.clear();
        for (const std::uint32_t i : select(surface.edges.size(), is_near)) {
            const SurfaceEdge& edge = surface.edges[i];
            index_.add(body.x[edge.a], body.x[edge.b], edge_thickness(surface, edge), i);
        }
    }

    /// The points of `prober`, moved by `offset`, against the edges of `target`.
    void probe(const SweptBody<T>& prober, const SweptBody<T>& target, V2<T> offset, bool reversed) {
        const std::vector<SurfacePoint>& points = prober.surface().points;
        const auto is_near = [&codes = near_[reversed ? 1 : 0], each = points.data()](std::uint32_t i) {
            return codes.has_point(each[i].at);
        };
        index_edges(target, near_[reversed ? 0 : 1]);
        if (index_.empty()) return;
        const std::span<const std::uint32_t> nearby = select(points.size(), is_near);
        index_.expect(nearby.size());
        for (const std::uint32_t i : nearby) {
            const MassIndex mass = points[i].at;
            probe_point(prober, target, offset, reversed, i,
                        index_.near_to(prober.x[mass] + offset, prober.surface().thickness[mass] + reach_));
        }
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
            read_edge(target, number, prober.surface().thickness[own.at], planes_.edges.emplace_back());
            if (is_self && !may_touch_own(target, own.at, planes_.edges.back())) planes_.edges.pop_back();
        }
        if (is_self && !planes_.edges.empty()) drop_crossed(target, own.at, edges, planes_.edges);
        if (planes_.edges.empty()) return;
        SweptPoint<T> point = point_of(prober, own, offset);
        if (is_self) point.facing = bisector(prober, own);
        for (const Plane<T>& plane : planes_.find(point, is_self ? Probing::self : Probing::other)) {
            ContactPoint<T>& contact = add(point, plane, reversed ? second_party + i : i, plane.gap / 2);
            if (!reversed) contact.place -= offset;
            contact.point = own.at;
            name_edge(contact, target, plane);
        }
        note_depth(reversed, none);
    }

    void probe_walls(const SweptBody<T>& body, std::span<const Wall<T>> walls) {
        const Surface<T>& surface = body.surface();
        const std::size_t count = surface.points.size() + (body.body->rigid ? 0 : surface.enclosed.size());
        const auto mass_of = [&](std::size_t i) {
            return i < surface.points.size() ? surface.points[i].at : surface.enclosed[i - surface.points.size()];
        };
        const auto nearby = select(count, [&](std::uint32_t i) { return near_[0].has_point(mass_of(i)); });
        index_.expect(nearby.size());
        for (const std::uint32_t i : nearby) {
            const bool is_enclosed = i >= surface.points.size();
            const MassIndex mass = mass_of(i);
            const T thickness = surface.thickness[mass];
            planes_.edges.clear();
            for (const std::uint32_t number : index_.near_to(body.x[mass], thickness + reach_)) {
                const SweptEdge<T> edge = walls[number].edge(number, thickness);
                if (!is_on_its_way_through(walls[number], edge, body.x[mass], surface.skin))
                    planes_.edges.push_back(edge);
            }
            if (planes_.edges.empty()) continue;
            const SweptPoint<T> point =
                point_of(body, is_enclosed ? SurfacePoint{mass, mass, mass} : surface.points[i], {});
            for (const Plane<T>& plane : planes_.find(point, Probing::other)) {
                ContactPoint<T>& contact = add(point, plane, i, 0);
                contact.point = mass;
                contact.collider = walls[plane.edge->number].part.collider;
                contact.wall_path = lerp(plane.edge->path_a, plane.edge->path_b, plane.share);
            }
            clearance = lesser(clearance, planes_.least_gap() + thickness);
        }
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
                    near_[0].find(body, {body.bounds});
                    index_edges(body, near_[0]);
                    index_.expect(near_walls_.size());
                }
                planes_.edges.clear();
                for (const std::uint32_t edge : index_.near_to(point.place, wall.radius + reach_)) {
                    const SurfaceEdge& ends = body.surface().edges[edge];
                    if (ends.a != ends.b) read_edge(body, edge, point.thickness, planes_.edges.emplace_back());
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
                note_depth(true, wall.part.collider);
            }
        }
    }

    /// The contact lies `beyond` the point's surface.
    PLIANT_INLINE ContactPoint<T>& add(const SweptPoint<T>& point, const Plane<T>& plane, std::uint64_t feature,
                                       T beyond) {
        const SweptEdge<T>& edge = *plane.edge;
        const T length = cross(plane.normal, edge.b - edge.a);
        ContactPoint<T>& contact = contacts.emplace_back();
        contact.feature = feature;
        contact.normal = plane.normal;
        contact.place = point.place - plane.normal * (point.thickness + beyond);
        contact.path = point.path - lerp(edge.path_a, edge.path_b, plane.share);
        contact.gap = plane.gap;
        contact.share = plane.share;
        contact.share_rate = plane.is_on_face() && absolute(length) > planes_.skin ? 1 / length : T(0);
        contact.curvature = plane.curvature;
        contact.depths = {point.thickness + beyond, edge.distance + plane.gap - point.thickness - beyond};
        contact.reversed = feature >= second_party;
        return contact;
    }

    static void name_edge(ContactPoint<T>& contact, const SweptBody<T>& owner, const Plane<T>& plane) {
        const SurfaceEdge& ends = owner.surface().edges[plane.edge->number];
        contact.a = ends.a;
        contact.b = ends.b;
    }

    void note_depth(bool in_first, std::uint32_t collider) {
        if (planes_.depth() <= depth) return;
        depth = planes_.depth();
        is_first_invaded = in_first;
        invader = collider;
    }

    T reach_ = 0;
    std::array<Outcodes<T>, 2> near_;  ///< Of each of the two, against where the other may be.
    EdgeIndex<T> index_;
    PlaneFinder<T> planes_;
    std::vector<std::uint32_t> selected_ = std::vector<std::uint32_t>(spare);
    std::vector<std::uint32_t> near_walls_ = std::vector<std::uint32_t>(spare);
};

}  // namespace pliant::detail
