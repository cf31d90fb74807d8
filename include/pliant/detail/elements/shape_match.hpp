#pragma once

#include <vector>

#include <pliant/detail/base/geometry/pose.hpp>
#include <pliant/detail/base/simd/loops.hpp>

// Shape matching (Mueller et al. 2005): each mass is drawn to its place in the best-fitting copy of the rest shape.

namespace pliant::detail {

template <Scalar T>
struct RestShape {
    std::vector<V2<T>> offsets;  ///< m, from the rest shape's center of mass.
    std::vector<T> shares;       ///< Each mass's share of the whole.
    T stiffness = 0;             ///< 1/s^2: the pull is in proportion to mass, so it keeps both momenta.
};

inline namespace PLIANT_TARGET {

/// The mean of `values`, weighted by mass.
template <Scalar T>
PLIANT_FLATTEN V2<T> mean_of(const RestShape<T>& shape, const V2<T>* values) {
    const T* shares = shape.shares.data();
    const V2<T> first = values[0];  // Taken out first, so that equal values have an exact mean.
    VectorSum<T> sum;
    for_lanes<T>(shape.shares.size(), [&](auto at) { sum += (at(values) - at.all(first)) * at(shares); });
    return first + sum.total();
}

template <Scalar T>
class FitSum {
public:
    /// `arm` is from a point of the body, which `total` is then given.
    template <Number R>
    PLIANT_INLINE void add(V2<R> arm, R share, V2<R> offset) {
        center_ += arm * share;
        turn_ += turned_back(arm * share, offset);
    }

    [[nodiscard]] PLIANT_INLINE Pose<T> total(V2<T> point) const {
        const V2<T> rotation = turn_.total();
        return {point + center_.total(), has_direction(rotation) ? normalized(rotation) : V2<T>{1, 0}};
    }

private:
    VectorSum<T> center_, turn_;
};

/// The pose that brings the rest shape closest to `x`, by least squares.
template <Scalar T>
PLIANT_FLATTEN Pose<T> best_fit(const RestShape<T>& shape, const V2<T>* x) {
    const T* shares = shape.shares.data();
    const V2<T>* offsets = shape.offsets.data();
    const V2<T> first = x[0];
    FitSum<T> sum;
    for_lanes<T>(shape.shares.size(), [&](auto at) { sum.add(at(x) - at.all(first), at(shares), at(offsets)); });
    return sum.total(first);
}

template <class At, Scalar T, Number R>
PLIANT_INLINE V2<R> way_to_place(At at, const Pose<T>& pose, V2<R> position, V2<R> offset) {
    return (at.all(pose.center) - position) + turned(offset, at.all(pose.rotation));
}

/// Calls `action(at, from each mass to its place)` over all the masses.
template <Scalar T, class Action>
PLIANT_INLINE void for_each_pull(const RestShape<T>& shape, const V2<T>* x, Action action) {
    const Pose<T> pose = best_fit(shape, x);
    const V2<T>* offsets = shape.offsets.data();
    for_lanes<T>(shape.offsets.size(), [&](auto at) { action(at, way_to_place(at, pose, at(x), at(offsets))); });
}

/// J/kg.
template <Scalar T>
PLIANT_FLATTEN T stored_energy(const RestShape<T>& shape, const V2<T>* x) {
    Sum<T> mean_square;
    for_each_pull(shape, x, [&](auto at, auto pull) { mean_square += length_squared(pull) * at(shape.shares.data()); });
    return shape.stiffness * mean_square.total() / 2;
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
