#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/api/terrain.hpp>
#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/base/check.hpp>
#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/base/geometry/crossing.hpp>
#include <pliant/detail/base/geometry/pose.hpp>

namespace pliant::detail {

/// Every collider shape is a path of points with a radius.
template <Scalar T>
struct Path {
    std::vector<V2<T>> points;
    T radius = 0;
    bool closed = false;
    bool filled = false;  ///< Then it is counter-clockwise.

    /// A lone point counts as one edge of no length.
    [[nodiscard]] std::uint32_t edge_count() const {
        return static_cast<std::uint32_t>(closed || points.size() == 1 ? points.size() : points.size() - 1);
    }
    [[nodiscard]] std::uint32_t part_count() const { return edge_count() + (filled ? 1 : 0); }
    [[nodiscard]] std::uint32_t next(std::uint32_t index) const { return index + 1 == points.size() ? 0 : index + 1; }
};

/// One edge of a collider, or with `edge == none` the inside of a filled one.
struct ColliderPart {
    std::uint32_t collider = 0;
    std::uint32_t edge = 0;

    friend constexpr auto operator<=>(const ColliderPart&, const ColliderPart&) = default;
};

/// The tiles that a collider covers. The right and the bottom are just past them.
struct Patch {
    TileMapId map{};
    int left = 0, top = 0, right = 0, bottom = 0;

    [[nodiscard]] bool has(TileIndex tile) const {
        return tile.column >= left && tile.column < right && tile.row >= top && tile.row < bottom;
    }
};

template <Scalar T>
struct Collider {
    Path<T> path;
    BasicColliderDef<T> def;       ///< Its position, angle, velocity and spin are the current ones.
    Pose<T> previous, pose, next;  ///< Before the last step, now, and after the step under way.
    std::vector<Leaf> leaves;      ///< One for each edge, then one for the inside.
    V2<T> previous_velocity{};     ///< m/s, during the last step.
    T previous_spin = 0;           ///< rad/s, likewise.
    bool listed = false;           ///< Whether it is in the list of moving colliders.
    bool stops = false;            ///< Its velocity lasts for one step only.
    bool disabled = false;
    Patch patch{};
    Pose<T> mount{};            ///< In the frame of its carrier.
    V2<T> carrier_scale{1, 1};  ///< That its path and mount are made for.

    [[nodiscard]] V2<T> point(std::uint32_t index) const { return pose.place(path.points[index]); }

    /// How far a point would move in a step, if it kept its velocity.
    [[nodiscard]] V2<T> travel(std::uint32_t index, T time_step) const {
        return (def.velocity + perp(turned(path.points[index], pose.rotation)) * def.spin) * time_step;
    }

    [[nodiscard]] bool is_moving() const { return def.velocity != V2<T>{} || def.spin != 0; }
    [[nodiscard]] bool is_one_way() const { return def.one_way != V2<T>{}; }

    /// The way that a one-way collider faces now, of length 1.
    [[nodiscard]] V2<T> solid_side() const { return normalized(turned(def.one_way, pose.rotation)); }
};

/// Checks a path, drops repeated points and sets the winding.
template <Scalar T>
Result<Path<T>> cleaned(Path<T> path) {
    std::vector<V2<T>>& points = path.points;
    Check check;
    check.not_negative(path.radius, "shape: the radius must be finite and not negative")
        .at_most(points.size(), limits::points, "shape: it has too many points");
    for (std::size_t i = 0; i < points.size() && !check.failed(); ++i) {
        check.at(i).bounded(points[i], "shape: each point must be finite and in range");
    }
    if (check.failed()) return check.error();

    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (path.closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < (path.radius > 0 ? 1U : 2U)) {
        return Error{ErrorCode::bad_shape, "shape: it needs two different points, or a positive radius"};
    }
    if (path.filled) {
        const T area = signed_area<T>(points.size(), [&](std::size_t i) { return points[i]; });
        if (area == 0) return Error{ErrorCode::bad_shape, "shape: it has no area"};
        if (area < 0) std::reverse(points.begin(), points.end());
    }
    return path;
}

/// The first edge of a polygon that crosses an earlier one, be it through a corner.
template <Scalar T>
std::optional<std::uint32_t> crossed_edge(const std::vector<V2<T>>& points) {
    std::vector<Line<T>> edges(points.size());
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i] = {points[i], points[(i + 1) % points.size()]};
    const auto crosses = [](const Line<T>& a, const Line<T>& b) {
        const bool share_an_end = a[0] == b[0] || a[0] == b[1] || a[1] == b[0] || a[1] == b[1];
        return !share_an_end && crossing_share(a[0], a[1], b[0], b[1]).has_value();
    };
    Shortlist<T> shortlist;
    return find_crossing<T>(edges, crosses, shortlist);
}

template <Scalar T>
Result<Path<T>> path_of(const BasicSegment<T>& segment) {
    return cleaned<T>({.points = {segment.a, segment.b}});
}

template <Scalar T>
Result<Path<T>> path_of(const BasicAabb<T>& box) {
    const auto [lower, upper] = box;
    if (is_finite(lower) && is_finite(upper) && (lower.x > upper.x || lower.y > upper.y)) {
        return Error{ErrorCode::bad_shape, "shape: an Aabb's lower corner must not be past its upper corner"};
    }
    return cleaned<T>(
        {.points = {lower, {upper.x, lower.y}, upper, {lower.x, upper.y}}, .closed = true, .filled = true});
}

template <Scalar T>
Result<Path<T>> path_of(const BasicCircle<T>& circle) {
    return cleaned<T>({.points = {circle.center}, .radius = circle.radius});
}

template <Scalar T>
Result<Path<T>> path_of(const BasicCapsule<T>& capsule) {
    return cleaned<T>({.points = {capsule.a, capsule.b}, .radius = capsule.radius});
}

template <Scalar T>
Result<Path<T>> path_of(const BasicPolygon<T>& polygon) {
    Result<Path<T>> path = cleaned<T>({.points = polygon.points, .closed = true, .filled = true});
    if (!path) return path;
    const std::optional<std::uint32_t> edge = crossed_edge(polygon.points);
    if (!edge) return path;
    return Check().at(*edge).that(false, ErrorCode::bad_shape, "shape: the polygon crosses itself").error();
}

template <Scalar T>
Result<Path<T>> path_of(const BasicChain<T>& chain) {
    return cleaned<T>({.points = chain.points, .closed = chain.closed});
}

}  // namespace pliant::detail
