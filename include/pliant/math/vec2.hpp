#pragma once

#include <type_traits>

#include <pliant/math/scalar.hpp>

namespace pliant {

template <Number T>
struct BasicVec2 {
    T x{};
    T y{};

    PLIANT_INLINE friend constexpr BasicVec2 operator+(BasicVec2 a, BasicVec2 b) { return {a.x + b.x, a.y + b.y}; }
    PLIANT_INLINE friend constexpr BasicVec2 operator-(BasicVec2 a, BasicVec2 b) { return {a.x - b.x, a.y - b.y}; }
    PLIANT_INLINE friend constexpr BasicVec2 operator-(BasicVec2 a) { return {-a.x, -a.y}; }
    PLIANT_INLINE friend constexpr BasicVec2 operator*(BasicVec2 a, T s) { return {a.x * s, a.y * s}; }
    PLIANT_INLINE friend constexpr BasicVec2 operator*(T s, BasicVec2 a) { return a * s; }
    PLIANT_INLINE friend constexpr BasicVec2 operator/(BasicVec2 a, T s) { return {a.x / s, a.y / s}; }
    PLIANT_INLINE constexpr BasicVec2& operator+=(BasicVec2 b) { return *this = *this + b; }
    PLIANT_INLINE constexpr BasicVec2& operator-=(BasicVec2 b) { return *this = *this - b; }
    PLIANT_INLINE constexpr BasicVec2& operator*=(T s) { return *this = *this * s; }
    PLIANT_INLINE constexpr BasicVec2& operator/=(T s) { return *this = *this / s; }

    friend constexpr bool operator==(BasicVec2 a, BasicVec2 b)
        requires Scalar<T>
    {
        return a.x == b.x && a.y == b.y;
    }
};

using Vec2 = BasicVec2<float>;

template <Number T>
PLIANT_INLINE constexpr T dot(BasicVec2<T> a, BasicVec2<T> b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points counter-clockwise of `a`.
template <Number T>
PLIANT_INLINE constexpr T cross(BasicVec2<T> a, BasicVec2<T> b) {
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn counter-clockwise.
template <Number T>
PLIANT_INLINE constexpr BasicVec2<T> perp(BasicVec2<T> a) {
    return {-a.y, a.x};
}

template <Number T>
PLIANT_INLINE constexpr T length_squared(BasicVec2<T> a) {
    return dot(a, a);
}

template <Number T>
PLIANT_INLINE T length(BasicVec2<T> a) {
    using detail::square_root;
    return square_root(dot(a, a));
}

/// The same direction at length 1. Zero stays zero.
template <Scalar T>
BasicVec2<T> normalized(BasicVec2<T> a) {
    return a / detail::square_root(detail::greater(dot(a, a), detail::tiny<T>));
}

/// `a` at 0, `b` at 1.
template <Number T>
PLIANT_INLINE constexpr BasicVec2<T> lerp(BasicVec2<T> a, BasicVec2<T> b, std::type_identity_t<T> share) {
    return a + (b - a) * share;
}

namespace detail {

template <Number T>
using V2 = BasicVec2<T>;

template <Scalar T>
bool is_finite(V2<T> a) {
    return is_finite(a.x) && is_finite(a.y);
}

/// `a` turned by the angle whose cosine and sine are `rotation`.
template <Number T>
PLIANT_INLINE constexpr V2<T> turned(V2<T> a, V2<T> rotation) {
    return {a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

template <Number T>
PLIANT_INLINE constexpr V2<T> turned_back(V2<T> a, V2<T> rotation) {
    return {dot(rotation, a), cross(rotation, a)};
}

/// `a`, shortened to `limit` if it is longer.
template <Scalar T>
V2<T> capped(V2<T> a, T limit) {
    const T size = length(a);
    return size > limit ? a * (limit / size) : a;
}

template <Scalar To, Scalar From>
constexpr V2<To> converted(V2<From> a) {
    return {static_cast<To>(a.x), static_cast<To>(a.y)};
}

}  // namespace detail
}  // namespace pliant
