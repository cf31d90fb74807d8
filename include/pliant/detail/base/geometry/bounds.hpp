#pragma once

#include <span>

#include <pliant/api/geometry.hpp>
#include <pliant/detail/base/arithmetic.hpp>

// Arithmetic on axis-aligned boxes.

namespace pliant::detail {

template <Number T>
using Box = BasicAabb<T>;

template <Number T>
PLIANT_INLINE Box<T> merged(const Box<T>& a, const Box<T>& b) {
    return {{lesser(a.lower.x, b.lower.x), lesser(a.lower.y, b.lower.y)},
            {greater(a.upper.x, b.upper.x), greater(a.upper.y, b.upper.y)}};
}

template <Number T>
PLIANT_INLINE Box<T> box_around(V2<T> point) {
    return {point, point};
}

template <Number T>
PLIANT_INLINE Box<T> box_around(V2<T> a, V2<T> b) {
    return merged(box_around(a), box_around(b));
}

template <Scalar T>
Box<T> box_of_points(std::span<const V2<T>> points) {
    Box<T> box = box_around(points[0]);
    for (const V2<T> point : points) box = merged(box, box_around(point));
    return box;
}

template <Scalar T>
Box<T> inflated(const Box<T>& box, T margin) {
    return {box.lower - V2<T>{margin, margin}, box.upper + V2<T>{margin, margin}};
}

template <Scalar T>
Box<T> shifted(const Box<T>& box, V2<T> offset) {
    return {box.lower + offset, box.upper + offset};
}

/// All that `box` covers while it moves by any offset in `offsets`.
template <Scalar T>
Box<T> swept(const Box<T>& box, const Box<T>& offsets) {
    return merged(box, Box<T>{box.lower + offsets.lower, box.upper + offsets.upper});
}

/// How far apart two boxes are along the axis that parts them most. Not positive if they overlap.
template <Number T>
PLIANT_INLINE T separation(const Box<T>& a, const Box<T>& b) {
    return greater(greater(a.lower.x - b.upper.x, b.lower.x - a.upper.x),
                   greater(a.lower.y - b.upper.y, b.lower.y - a.upper.y));
}

template <Scalar T>
PLIANT_INLINE bool overlaps(const Box<T>& a, const Box<T>& b) {
    return separation(a, b) <= 0;
}

template <Scalar T>
bool encloses(const Box<T>& outer, const Box<T>& inner) {
    return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && inner.upper.x <= outer.upper.x &&
           inner.upper.y <= outer.upper.y;
}

/// The longest distance from a point of `a` to a point of `b`.
template <Scalar T>
T farthest(const Box<T>& a, const Box<T>& b) {
    return length(V2<T>{greater(a.upper.x - b.lower.x, b.upper.x - a.lower.x),
                        greater(a.upper.y - b.lower.y, b.upper.y - a.lower.y)});
}

template <Scalar T>
V2<T> middle(const Box<T>& box) {
    return (box.lower + box.upper) * T(0.5);
}

template <Scalar T>
T half_perimeter(const Box<T>& box) {
    return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y);
}

template <Scalar To, Scalar From>
constexpr Box<To> converted(const Box<From>& box) {
    return {converted<To>(box.lower), converted<To>(box.upper)};
}

}  // namespace pliant::detail
