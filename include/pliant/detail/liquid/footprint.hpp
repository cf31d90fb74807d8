#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <pliant/api/shape_ref.hpp>
#include <pliant/detail/state/access.hpp>

namespace pliant::detail {

template <Scalar T>
Result<Path<T>> path_in_world(const State<T>& state, BasicShapeRef<T> shape) {
    return shape.visit([&]<class Shape>(const Shape& each) -> Result<Path<T>> {
        if constexpr (std::is_same_v<Shape, ColliderId>) {
            const Collider<T>* collider = state.colliders.find(each);
            if (!collider) return stale_collider;
            Path<T> placed = collider->path;
            for (V2<T>& point : placed.points) point = collider->pose.place(point);
            return placed;
        } else {
            return path_of(each);
        }
    });
}

/// A shape that a game names particles by.
template <Scalar T>
class Footprint {
public:
    Path<T> path;  ///< It is filled, or else has a radius, or else is a line.
    Box<T> bounds{};

    static Result<Footprint> of(const State<T>& state, BasicShapeRef<T> shape, T spacing) {
        Result<Path<T>> path = path_in_world(state, shape);
        if (!path) return path.error();
        return Footprint(std::move(*path), spacing);
    }

    [[nodiscard]] bool is_line() const { return !path.filled && path.radius == 0; }

    /// The first edge at which a closed chain crosses itself. A polygon was checked when it was made.
    [[nodiscard]] std::optional<std::uint32_t> crossing() const {
        return path.filled && is_chain_ ? crossed_edge(path.points) : std::nullopt;
    }

    [[nodiscard]] bool contains(V2<T> point) const {
        if (!overlaps(bounds, box_around(point))) return false;
        bool is_inside = false;
        edges_.query(
            path.filled ? box_around(point, {bounds.upper.x, point.y}) : box_around(point), [&](std::uint32_t i) {
                const V2<T> a = path.points[i], b = path.points[path.next(i)];
                is_inside = path.filled
                                ? is_inside != ray_crosses(point, a, b)
                                : is_inside || length_squared(offset_from_segment(point, a, b)) <= squared(radius_);
            });
        return is_inside;
    }

private:
    Footprint(Path<T> own, T spacing) : path(std::move(own)), is_chain_(!path.filled) {
        path.filled = path.closed && path.points.size() > 2;
        radius_ = is_line() ? spacing / 2 : path.radius;
        bounds = inflated(box_of_points<T>(path.points), radius_);
        for (std::uint32_t i = 0; i < path.edge_count(); ++i)
            edges_.insert(inflated(box_around(path.points[i], path.points[path.next(i)]), radius_), i);
    }

    bool is_chain_;
    BoxTree<T, std::uint32_t> edges_;
    T radius_ = 0;  ///< m.
};

}  // namespace pliant::detail
