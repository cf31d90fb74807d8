#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/collision/swept.hpp>
#include <pliant/detail/state/state.hpp>

namespace pliant::detail {

/// How far a step has come.
template <Scalar T>
struct Moment {
    T progress = 0;  ///< 0 to 1, as the substep begins.
    T share = 1;     ///< Of the step, that the substep takes.
};

template <Scalar T>
struct WallEnd {
    V2<T> start{};           ///< m, as the step begins.
    V2<T> arm{};             ///< m, from its collider's center then.
    bool is_corner = false;  ///< Each corner of a collider belongs to one of its edges.
    V2<T> place = start;     ///< m, as the substep begins.
    V2<T> path{};            ///< m, in the substep.
};

/// A length or an angle that grows through a step.
template <Scalar T, class Value>
struct Course {
    Value whole{};  ///< In the step.
    Value gain{};   ///< Of its rate meanwhile, times the time step.

    [[nodiscard]] Value so_far(Moment<T> now) const { return (whole + gain * ((now.progress - 1) / 2)) * now.progress; }
    [[nodiscard]] Value next(Moment<T> now) const {
        return (whole + gain * (now.progress + (now.share - 1) / 2)) * now.share;
    }
};

/// The move of the point at 1, 0 that has turned by `from`, and turns on `by` that much.
template <Scalar T>
V2<T> chord(T from, T by) {
    return perp(direction(from + by / 2)) * (2 * direction(by / 2).y);
}

/// One edge of a collider, in the frame of a body near it.
template <Scalar T>
struct Wall {
    std::array<WallEnd<T>, 2> ends{};
    Course<T, V2<T>> travel{};  ///< m.
    Course<T, T> turn{};        ///< rad.
    ColliderPart part{};
    T radius = 0;  ///< m.
    Sides sides = Sides::both;
    bool is_one_way = false;
    bool is_open = false;  ///< The body is on its way through.

    void advance_to(Moment<T> now) {
        const bool turns = turn.whole != 0 || turn.gain != 0;
        const V2<T> swung = turns ? chord(T(0), turn.so_far(now)) : V2<T>{};
        const V2<T> swing = turns ? chord(turn.so_far(now), turn.next(now)) : V2<T>{};
        for (WallEnd<T>& end : ends) {
            end.place = end.start + travel.so_far(now) + turned(end.arm, swung);
            end.path = travel.next(now) + turned(end.arm, swing);
        }
    }

    [[nodiscard]] SweptEdge<T> edge(std::uint32_t number, T point_thickness) const {
        const auto& [a, b] = ends;
        return {a.place, a.place, b.place, b.place, a.path, b.path, point_thickness + radius, number, sides};
    }

    [[nodiscard]] T longest_arm() const { return greater(length(ends[0].arm), length(ends[1].arm)); }

    /// m, the most that a point of it moves in the step, at its greatest speed.
    [[nodiscard]] T stride() const {
        const T swing = absolute(turn.whole) + absolute(turn.gain);
        return length(travel.whole) + length(travel.gain) + (swing > 0 ? swing * longest_arm() : T(0));
    }
};

/// The part of an edge that is near `region`. A long edge is cut down so that it has as many digits as the body.
template <Scalar T>
std::array<WallEnd<T>, 2> ends_near(const Collider<T>& collider, std::uint32_t edge, V2<T> origin, const Box<T>& region,
                                    T time_step) {
    using Precise = typename ScalarTraits<T>::Precise;
    const Path<T>& path = collider.path;
    const auto arm_of = [&](std::uint32_t point) {
        return turned(converted<Precise>(path.points[point]), converted<Precise>(collider.pose.rotation));
    };
    const std::array arms{arm_of(edge), arm_of(path.next(edge))};
    const V2<Precise> center = converted<Precise>(collider.pose.center) - converted<Precise>(origin);
    const T travel = collider.is_moving() ? greater(length(collider.travel(edge, time_step)),
                                                    length(collider.travel(path.next(edge), time_step)))
                                          : T(0);
    const auto range = static_cast<Precise>(half_perimeter(region) + path.radius + travel);
    const Precise nearest = closest_share(converted<Precise>(middle(region)) - center, arms[0], arms[1]);
    const Precise spread = range / greater(length(arms[1] - arms[0]), range);
    const auto cut = [&](Precise share, bool is_corner) {
        const V2<Precise> arm = lerp(arms[0], arms[1], share);
        return WallEnd<T>{converted<T>(center + arm), converted<T>(arm), is_corner};
    };
    // The next edge of a one-way solid may be left out, so each takes both its corners.
    const bool ends_path = path.filled ? collider.is_one_way() : !path.closed && edge + 2 == path.points.size();
    return {cut(greater(nearest - spread, Precise(0)), nearest <= spread),
            cut(lesser(nearest + spread, Precise(1)), ends_path && nearest + spread >= 1)};
}

/// A gentle change of speed is spread over the substeps, or what the collider carries would slip as each step begins.
template <Scalar T>
void set_course(const State<T>& state, const Collider<T>& collider, Wall<T>& wall) {
    const T dt = state.settings.time_step;
    const T gentle = state.meters(Tuning<T>::smooth_acceleration) * dt;
    const V2<T> speeding = collider.def.velocity - collider.previous_velocity;
    const T spinning = collider.def.spin - collider.previous_spin;
    wall.travel = {collider.def.velocity * dt, length(speeding) <= gentle ? speeding * dt : V2<T>{}};
    wall.turn = {collider.def.spin * dt, absolute(spinning) * wall.longest_arm() <= gentle ? spinning * dt : T(0)};
}

/// Turns a one-way wall so that its front is the solid side. False if it has none.
template <Scalar T>
bool face_one_way(const Collider<T>& collider, Wall<T>& wall) {
    const V2<T> way = collider.solid_side();
    const T facing = dot(outward(wall.ends[0].start, wall.ends[1].start), way);
    if (facing < 0) std::swap(wall.ends[0], wall.ends[1]);
    wall.sides = wall.ends[0].start == wall.ends[1].start ? Sides::both : Sides::front;
    return !collider.path.filled || facing >= Tuning<T>::one_way_facing;
}

/// The part of an edge that is near `region`, seen from `origin`. Nothing if that side of the collider is open.
template <Scalar T>
std::optional<Wall<T>> wall_of(const State<T>& state, ColliderPart part, V2<T> origin, const Box<T>& region) {
    const Collider<T>& collider = state.colliders[part.collider];
    Wall<T> wall{.ends = ends_near(collider, part.edge, origin, region, state.settings.time_step),
                 .part = part,
                 .radius = collider.path.radius,
                 .sides = collider.path.filled ? Sides::front : Sides::both,
                 .is_one_way = collider.is_one_way()};
    if (collider.is_moving()) set_course(state, collider, wall);
    if (wall.is_one_way && !face_one_way(collider, wall)) return {};
    return wall;
}

/// A one-way platform holds a body only once all of the body is through. A corner that merely dents it doesn't count.
template <Scalar T>
bool is_passing_through(const SweptBody<T>& body, V2<T> a, V2<T> b) {
    const Surface<T>& surface = body.surface();
    const V2<T> inset = capped((b - a) / 4, Tuning<T>::deep_per_skin * surface.skin);
    bool encloses_end = false;
    for (std::size_t i = 0; i < surface.ring_edges; ++i) {
        const SurfaceEdge& edge = surface.edges[i];
        if (crossing_share(a + inset, b - inset, body.x[edge.a], body.x[edge.b])) return true;
        encloses_end = encloses_end != ray_crosses(a + inset, body.x[edge.a], body.x[edge.b]);
    }
    return encloses_end;
}

/// What is thick is through a one-way platform only once all of it is.
template <Scalar T>
bool is_on_its_way_through(const Wall<T>& wall, const SweptEdge<T>& edge, V2<T> point, T skin) {
    return wall.is_one_way &&
           length(offset_from_segment(point, edge.a, edge.b)) < edge.distance - Tuning<T>::deep_per_skin * skin;
}

/// Appends the walls within `region`, which is in a body's frame, of the colliders that it meets and that pass
/// `is_wanted(collider, pairing)`. `parts` is scratch.
template <Scalar T, class IsWanted>
void gather_walls(const State<T>& state, BodyId id, const Box<T>& region, std::vector<ColliderPart>& parts,
                  std::vector<Wall<T>>& walls, IsWanted is_wanted) {
    const Body<T>& body = state.bodies[id];
    parts.clear();
    state.collider_tree.query(shifted(region, body.origin), [&](ColliderPart part) {
        if (part.edge != none) parts.push_back(part);
    });
    sort(parts);
    for (const ColliderPart part : parts) {
        const Collider<T>& collider = state.colliders[part.collider];
        const Pairing key{id, {}, state.colliders.key_at(part.collider)};
        if (!collide(body.def.filter, collider.def.filter) || !is_wanted(collider, key) ||
            find_entry(state.overlaps, key))
            continue;
        if (const auto wall = wall_of(state, part, body.origin, region)) walls.push_back(*wall);
    }
}

}  // namespace pliant::detail
