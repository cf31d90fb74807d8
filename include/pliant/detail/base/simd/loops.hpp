#pragma once

#include <cstddef>
#include <span>

#include <pliant/detail/base/geometry/bounds.hpp>
#include <pliant/detail/base/simd/prefetch.hpp>
#include <pliant/detail/base/simd/wide.hpp>

// Loops over arrays, eight elements at a time and then one at a time, with one body for both.

namespace pliant::detail {
inline namespace PLIANT_TARGET {

/// Eight neighboring elements of any array.
template <Scalar T>
struct EightAt {
    std::size_t index;

    template <class Value>
    PLIANT_INLINE auto operator()(const Value* array) const {
        return Wide<T>::load(array + index);
    }
    template <class Value, class Values>
    PLIANT_INLINE void set(Value* array, const Values& values) const {
        Wide<T>::store(array + index, values);
    }
    PLIANT_INLINE static Wide<T> all(T value) { return value; }
    PLIANT_INLINE static V2<Wide<T>> all(V2<T> value) { return {value.x, value.y}; }
};

/// One element of any array.
template <Scalar T>
struct OneAt {
    std::size_t index;

    template <class Value>
    PLIANT_INLINE Value operator()(const Value* array) const {
        return array[index];
    }
    template <class Value>
    PLIANT_INLINE void set(Value* array, const Value& value) const {
        array[index] = value;
    }
    PLIANT_INLINE static T all(T value) { return value; }
    PLIANT_INLINE static V2<T> all(V2<T> value) { return value; }
};

template <Scalar T, class Action>
PLIANT_INLINE void for_lanes(std::size_t count, Action action) {
    std::size_t i = 0;
    for (; i + width <= count; i += width) action(EightAt<T>{i});
    for (; i < count; ++i) action(OneAt<T>{i});
}

/// Eight points from `index` on, of an array of `count`. Past its end they are zero.
template <Scalar T>
PLIANT_INLINE V2<Wide<T>> load_padded(const V2<T>* points, std::size_t index, std::size_t count) {
    if (index + width <= count) return Wide<T>::load(points + index);
    PerLane<V2<T>> some;
    for (std::size_t i = index; i < count; ++i) some[i - index] = points[i];
    return Wide<T>::load(some.data());
}

/// A sum whose order is the same on every machine.
template <Scalar T>
class Sum {
public:
    PLIANT_INLINE void operator+=(Wide<T> values) { wide_ = wide_ + values; }
    PLIANT_INLINE void operator+=(T value) { tail_ += value; }
    [[nodiscard]] PLIANT_INLINE T total() const {
        return wide_.fold([](T a, T b) { return a + b; }) + tail_;
    }

private:
    Wide<T> wide_ = T(0);
    T tail_ = 0;
};

template <Scalar T>
class VectorSum {
public:
    template <Number R>
    PLIANT_INLINE void operator+=(V2<R> values) {
        x_ += values.x;
        y_ += values.y;
    }
    [[nodiscard]] PLIANT_INLINE V2<T> total() const { return {x_.total(), y_.total()}; }

private:
    Sum<T> x_, y_;
};

/// The box around a stream of points.
template <Scalar T>
class Extent {
public:
    PLIANT_INLINE explicit Extent(V2<T> first) : wide_(box_around(EightAt<T>::all(first))), tail_(box_around(first)) {}

    PLIANT_INLINE void add(V2<Wide<T>> points) { wide_ = merged(wide_, box_around(points)); }
    PLIANT_INLINE void add(V2<T> point) { tail_ = merged(tail_, box_around(point)); }

    [[nodiscard]] PLIANT_INLINE Box<T> box() const {
        const auto least = [](T a, T b) { return lesser(a, b); };
        const auto greatest = [](T a, T b) { return greater(a, b); };
        return merged(tail_, Box<T>{{wide_.lower.x.fold(least), wide_.lower.y.fold(least)},
                                    {wide_.upper.x.fold(greatest), wide_.upper.y.fold(greatest)}});
    }

private:
    Box<Wide<T>> wide_;
    Box<T> tail_;
};

/// The box around at least one point.
template <Scalar T>
PLIANT_FLATTEN Box<T> bounds_of(const V2<T>* points, std::size_t count) {
    constexpr std::size_t at_once = width / 2;
    Box<T> box = box_around(points[0]);
    if (count < at_once) {
        for (std::size_t i = 1; i < count; ++i) box = merged(box, box_around(points[i]));
        return box;
    }
    // The even lanes have x, and the odd ones y. The last points may be read twice.
    const auto from = [=](std::size_t i) { return Wide<T>::load(reinterpret_cast<const T*>(points + i)); };
    Wide<T> lower = from(count - at_once), upper = lower;
    for (std::size_t i = 0; i + at_once < count; i += at_once) {
        lower = lesser(lower, from(i));
        upper = greater(upper, from(i));
    }
    return {lower.fold_points([](T a, T b) { return lesser(a, b); }),
            upper.fold_points([](T a, T b) { return greater(a, b); })};
}

/// `out = base + slope * factor`. Where x and y get the same treatment, points are just twice as many scalars.
template <Scalar T>
PLIANT_FLATTEN void combine(V2<T>* out, const V2<T>* base, const V2<T>* slope, T factor, std::size_t count) {
    static_assert(sizeof(V2<T>) == 2 * sizeof(T));
    const auto scalars = [](const V2<T>* points) { return reinterpret_cast<const T*>(points); };
    for_lanes<T>(2 * count, [=](auto at) {
        at.set(reinterpret_cast<T*>(out), at(scalars(base)) + at(scalars(slope)) * at.all(factor));
    });
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
