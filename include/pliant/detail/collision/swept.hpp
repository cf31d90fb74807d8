#pragma once

#include <cstddef>
#include <cstdint>

#include <pliant/detail/base/simd/loops.hpp>
#include <pliant/detail/state/body.hpp>
#include <pliant/detail/state/tuning.hpp>

// What the narrow phase is told of the things that may touch.

namespace pliant::detail {

/// A body as a substep begins. All is in the frame of its origin.
template <Scalar T>
struct SweptBody {
    const Body<T>* body = nullptr;  ///< Or one that is built just like it.
    const V2<T>* x = nullptr;       ///< m, of each mass.
    const V2<T>* path = nullptr;    ///< m, that each is expected to move in the substep.
    std::uint32_t count = 0;        ///< Of masses.
    Box<T> bounds{};                ///< Of `x`.

    [[nodiscard]] const Surface<T>& surface() const { return body->prepared.surface; }
};

/// Where something may be: in a box, and no farther along `axis` than `front`.
template <Scalar T>
struct Zone {
    Box<T> box{};
    V2<T> axis{};
    T front = 0;  ///< m.

    [[nodiscard]] Zone grown(T by) const { return {inflated(box, by), axis, front + by}; }
    [[nodiscard]] Zone moved(V2<T> by) const { return {shifted(box, by), axis, front + dot(by, axis)}; }
};

inline namespace PLIANT_TARGET {

/// That of a body's masses.
template <Scalar T>
PLIANT_FLATTEN Zone<T> zone_of(const SweptBody<T>& body, V2<T> axis) {
    T front = dot(body.x[0], axis);
    Wide<T> fronts = front;
    std::size_t i = 0;
    for (; i + width <= body.count; i += width)
        fronts = greater(fronts, dot(Wide<T>::load(body.x + i), EightAt<T>::all(axis)));
    if (i > 0) front = fronts.fold([](T a, T b) { return greater(a, b); });
    for (; i < body.count; ++i) front = greater(front, dot(body.x[i], axis));
    return {body.bounds, axis, front};
}

/// A bit for each of eight segments that may reach into the zone.
template <Scalar T>
PLIANT_INLINE unsigned lanes_in(const Zone<T>& zone, V2<Wide<T>> a, V2<Wide<T>> b) {
    using At = EightAt<T>;
    const Box<Wide<T>> box{At::all(zone.box.lower), At::all(zone.box.upper)};
    const Wide<T> past_front = lesser(dot(a, At::all(zone.axis)), dot(b, At::all(zone.axis))) - zone.front;
    return ~less_bits(Wide<T>(T(0)), greater(separation(box_around(a, b), box), past_front));
}

/// Calls `visit(number)` for those of a body's first `count` points and enclosed masses that are in the zone.
template <Scalar T, class Visit>
PLIANT_INLINE void for_each_point_in(const Zone<T>& zone, const SweptBody<T>& body, std::size_t count, Visit visit) {
    const Slots<1>* batches = body.surface().point_batches.data();
    for (std::uint32_t first = 0; first < count; first += width) {
        const V2<Wide<T>> places = read(batches[first / width], 0, body.x);
        std::uint64_t lanes = lanes_in(zone, places, places) & first_lanes(count - first);
        while (lanes != 0) visit(first + take_lowest(lanes));
    }
}

}  // namespace PLIANT_TARGET

/// A mass of a body, or a corner of a collider.
template <Scalar T>
struct SweptPoint {
    V2<T> place{};    ///< m.
    V2<T> path{};     ///< m.
    V2<T> facing{};   ///< Out of its own outline, at any length. Zero if it is on none.
    T thickness = 0;  ///< m.
};

/// Out of the outline, midway between the two edges at a mass. So the corner of a slit's lip faces the other lip,
/// however sharp it is and whichever edge is longer.
template <Scalar T>
V2<T> bisector(const SweptBody<T>& swept, SurfacePoint point) {
    if (point.before == point.after) return {};
    return outward(swept.x[point.before], swept.x[point.at]) + outward(swept.x[point.at], swept.x[point.after]);
}

/// An edge that a point may touch.
template <Scalar T>
struct SweptEdge {
    V2<T> before, a, b, after;  ///< m. The first and the last continue its outline.
    V2<T> path_a, path_b;       ///< m.
    T distance = 0;             ///< m, to keep from the point.
    std::uint32_t number = 0;   ///< Among its body's edges, or among the walls.
    Sides sides = Sides::both;
    bool is_local = false;  ///< It and the point are neighboring parts of one body.

    [[nodiscard]] V2<T> face() const { return outward(a, b); }
};

/// Fills `out` where it lies, since a copy would wait for the stores that made it.
template <Scalar T>
PLIANT_INLINE void read_edge(const SweptBody<T>& owner, std::uint32_t number, T point_thickness, SweptEdge<T>& out) {
    const SurfaceEdge& edge = owner.surface().edges[number];
    out.before = owner.x[edge.before];
    out.a = owner.x[edge.a];
    out.b = owner.x[edge.b];
    out.after = owner.x[edge.after];
    out.path_a = owner.path[edge.a];
    out.path_b = owner.path[edge.b];
    out.distance = point_thickness + owner.surface().edge_batches[number / width].thickness[number % width];
    out.number = number;
    out.sides = edge.sides;
    out.is_local = false;
}

/// m: deeper than this into a body is past mending by contacts.
template <Scalar T>
T deep_for(const Surface<T>& surface) {
    return greater(Tuning<T>::deep_per_edge * surface.edge_length, Tuning<T>::deep_per_skin * surface.skin);
}

}  // namespace pliant::detail
