#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/state/state.hpp>

// The exact part of a body that is in a pool. The pool is a counter-clockwise polygon, which may be concave.

namespace pliant::detail {

/// Where that is measured: about the body, with y up and lengths in its own sizes, so that any scalar keeps its digits.
template <Scalar T>
struct PoolFrame {
    V2<T> center{};    ///< m, from the body's origin.
    V2<T> rotation{};  ///< The frame's x axis in the world.
    T size = 1;        ///< m.

    PoolFrame() = default;
    PoolFrame(const State<T>& state, const Body<T>& body)
        : center(mean_of(body.prepared.shape, body.masses.positions.data())),
          rotation(-perp(upward(state))),
          size(body.prepared.surface.size) {}

    /// `point` is from the body's origin.
    [[nodiscard]] V2<T> local(V2<T> point) const { return turned_back(point - center, rotation) / size; }
    [[nodiscard]] V2<T> placed(V2<T> point) const { return center + turned(point, rotation) * size; }
};

/// An area, and its first moment.
template <Scalar T>
struct Immersion {
    T area = 0;
    V2<T> moment{};

    void operator+=(const Immersion& other) {
        area += other.area;
        moment += other.moment;
    }

    /// Less is what rounding leaves of parts that cancel.
    [[nodiscard]] bool is_wet() const { return area > T(1e-6); }
    [[nodiscard]] V2<T> centroid() const { return moment / area; }
};

/// Cuts a segment down to where a linear function, with those values at its ends, is positive. False if that's nowhere.
template <Scalar T>
bool keep_positive(V2<T>& a, V2<T>& b, T at_a, T at_b) {
    if (at_a <= 0 && at_b <= 0) return false;
    if (at_a < 0 || at_b < 0) (at_a < 0 ? a : b) = lerp(a, b, at_a / (at_a - at_b));
    return true;
}

/// Makes `out` the part of a pool that is around `box`, in a body's frame.
template <Scalar T>
void crop(const Pool<T>& pool, const Body<T>& body, const PoolFrame<T>& frame, const Box<T>& box,
          std::vector<V2<T>>& out, std::vector<V2<T>>& scratch) {
    out.clear();
    for (const V2<T> point : pool.points) out.push_back(frame.local(point - body.origin));
    const V2<T> half = (box.upper - box.lower) / frame.size / T(2);
    const V2<T> center = frame.local(middle(box) - body.origin);
    V2<T> side{1, 0};
    for (int i = 0; i < 4; ++i, side = perp(side)) {
        const V2<T> in_world = turned(side, frame.rotation);
        const T limit = dot(center, side) + absolute(in_world.x) * half.x + absolute(in_world.y) * half.y;
        scratch.clear();
        for (std::size_t k = 0; k < out.size(); ++k) {
            const V2<T> a = out[k], b = out[k + 1 == out.size() ? 0 : k + 1];
            const T at_a = limit - dot(a, side), at_b = limit - dot(b, side);
            if (at_a >= 0) scratch.push_back(a);
            if ((at_a >= 0) == (at_b >= 0)) continue;
            const V2<T> crossing = lerp(a, b, at_a / (at_a - at_b));
            scratch.push_back(crossing + side * (limit - dot(crossing, side)));
        }
        out.swap(scratch);
    }
}

/// Calls `visit(left end, right end, sign)` for each side of a pool that isn't upright. The pool is all that is under
/// its upper sides, whose sign is 1, less all that is under its lower ones.
template <Scalar T, class Visit>
void for_each_level(std::span<const V2<T>> pool, Visit visit) {
    for (std::size_t i = 0; i < pool.size(); ++i) {
        const V2<T> a = pool[i], b = pool[i + 1 == pool.size() ? 0 : i + 1];
        if (b.x < a.x) visit(b, a, T(1));
        if (a.x < b.x) visit(a, b, T(-1));
    }
}

template <Scalar T>
T depth_under(V2<T> left, V2<T> right, V2<T> point) {
    return left.y - point.y + (right.y - left.y) * ((point.x - left.x) / (right.x - left.x));
}

/// How far a point is under the surface; or 0 if it isn't in the pool.
template <Scalar T>
T depth_in(std::span<const V2<T>> pool, V2<T> point) {
    std::optional<T> nearest;
    T winding = 0;
    for_each_level(pool, [&](V2<T> left, V2<T> right, T sign) {
        if (point.x < left.x || point.x >= right.x) return;
        const T depth = depth_under(left, right, point);
        if (depth <= 0) return;
        winding += sign;
        nearest = lesser(nearest.value_or(depth), depth);
    });
    return winding > 0 ? nearest.value_or(T(0)) : T(0);
}

/// What is straight above an edge, counted as negative if that runs to the left. Those of a ring add up to its own.
template <Scalar T>
Immersion<T> immerse_edge(std::span<const V2<T>> pool, V2<T> from, V2<T> to) {
    Immersion<T> sum;
    for_each_level(pool, [&](V2<T> left, V2<T> right, T sign) {
        V2<T> a = from, b = to;
        if (lesser(a.y, b.y) >= greater(left.y, right.y) || !keep_positive(a, b, a.x - left.x, b.x - left.x) ||
            !keep_positive(a, b, right.x - a.x, right.x - b.x))
            return;
        const T at_a = depth_under(left, right, a), at_b = depth_under(left, right, b);
        if (!keep_positive(a, b, at_a, at_b)) return;
        const T first = greater(at_a, T(0)), second = greater(at_b, T(0));
        const T span = (b.x - a.x) * sign;
        const V2<T> moments =
            V2<T>{a.x, a.y + first / 2} * (2 * first + second) + V2<T>{b.x, b.y + second / 2} * (first + 2 * second);
        sum += {span * (first + second) / 2, moments * (span / 6)};
    });
    return sum;
}

/// Of a disc, or of its half that faces `way` if that isn't zero: a fan of sectors and triangles from its center.
template <Scalar T>
Immersion<T> immerse_disc(std::span<const V2<T>> pool, V2<T> center, T radius, V2<T> way) {
    Immersion<T> sum;
    const auto add_sector = [&](V2<T> a, V2<T> b) {
        const V2<T> from = normalized(a), to = normalized(b);
        sum += {heading(turned_back(to, from)) * squared(radius) / 2, perp(from - to) * (squared(radius) * radius / 3)};
    };
    for (std::size_t i = 0; i < pool.size(); ++i) {
        V2<T> a = pool[i] - center, b = pool[i + 1 == pool.size() ? 0 : i + 1] - center;
        if (way != V2<T>{} && !keep_positive(a, b, dot(a, way), dot(b, way))) continue;
        const V2<T> along = normalized(b - a);
        const T distance = cross(a, along);
        if (distance == 0) continue;
        if (absolute(distance) >= radius) {
            add_sector(a, b);
            continue;
        }
        // Along the side, from the point that is nearest to the center.
        const T half_chord = square_root((radius - distance) * (radius + distance));
        const T start = dot(a, along), end = dot(b, along);
        const T entry = lesser(greater(-half_chord, start), end), leaving = lesser(greater(half_chord, start), end);
        const V2<T> foot = perp(along) * -distance;
        const V2<T> first = foot + along * entry, second = foot + along * leaving;
        const T triangle = distance * (leaving - entry) / 2;
        sum += {triangle, (first + second) * (triangle / 3)};
        if (start < entry) add_sector(a, first);
        if (leaving < end) add_sector(second, b);
    }
    return {sum.area, sum.moment + center * sum.area};
}

/// Calls `visit(edge, immersion)` for each of a body's strands and balls that is wet. They have the areas that
/// `Surface::area` counts, so only one that is alone has round ends.
template <Scalar T, class Visit>
void immerse_strands(std::span<const V2<T>> pool, const Body<T>& body, const V2<T>* points, Visit visit) {
    const Surface<T>& surface = body.prepared.surface;
    for (const SurfaceEdge& edge : std::span(surface.edges).subspan(surface.ring_edges)) {
        const T radius = lesser(body.masses.radius[edge.a], body.masses.radius[edge.b]) / surface.size;
        if (radius == 0) continue;
        const V2<T> a = points[edge.a], b = points[edge.b];
        const V2<T> along = normalized(b - a);
        const V2<T> side = perp(along) * radius;
        Immersion<T> sum;
        const std::array corners{a - side, b - side, b + side, a + side, a - side};
        for (std::size_t i = 1; a != b && i < corners.size(); ++i)
            sum += immerse_edge(pool, corners[i - 1], corners[i]);
        if (edge.a == edge.b || surface.edges.size() == 1) sum += immerse_disc(pool, a, radius, -along);
        if (a != b && surface.edges.size() == 1) sum += immerse_disc(pool, b, radius, along);
        if (sum.is_wet()) visit(edge, sum);
    }
}

/// Of a whole body. `points` are its masses, in the frame.
template <Scalar T>
Immersion<T> immerse(std::span<const V2<T>> pool, const Body<T>& body, const V2<T>* points) {
    const Surface<T>& surface = body.prepared.surface;
    Immersion<T> sum;
    for (const SurfaceEdge& edge : std::span(surface.edges).first(surface.ring_edges))
        sum += immerse_edge(pool, points[edge.a], points[edge.b]);
    immerse_strands(pool, body, points, [&](const SurfaceEdge&, const Immersion<T>& strand) { sum += strand; });
    return sum;
}

}  // namespace pliant::detail
