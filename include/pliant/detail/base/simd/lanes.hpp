#pragma once

#include <cstddef>

#include <pliant/detail/base/simd/loops.hpp>

// Eight values as a batch stores them.

namespace pliant::detail {

template <Scalar T>
struct PointLanes {
    PerLane<T> x{}, y{};

    void set(std::size_t lane, V2<T> point) {
        x[lane] = point.x;
        y[lane] = point.y;
    }
    [[nodiscard]] V2<T> at(std::size_t lane) const { return {x[lane], y[lane]}; }
};

inline namespace PLIANT_TARGET {

template <Scalar T>
PLIANT_INLINE Wide<T> wide(const PerLane<T>& lanes) {
    return Wide<T>::load(lanes.data());
}

template <Scalar T>
PLIANT_INLINE V2<Wide<T>> wide(const PointLanes<T>& lanes) {
    return {wide(lanes.x), wide(lanes.y)};
}

template <Scalar T>
PLIANT_INLINE void store(PointLanes<T>& lanes, V2<Wide<T>> points) {
    Wide<T>::store(lanes.x.data(), points.x);
    Wide<T>::store(lanes.y.data(), points.y);
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
