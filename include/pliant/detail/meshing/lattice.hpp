#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include <pliant/detail/base/geometry/bounds.hpp>
#include <pliant/detail/base/long_arithmetic.hpp>

// Meshing is done on whole numbers, where every question about sides and circles has an exact answer.

namespace pliant::detail::meshing {

using Whole = std::int64_t;

/// Coordinates run from 0 to this, which leaves room for a frame around them and for products of two.
inline constexpr Whole lattice_size = Whole{1} << 28;

struct Spot {
    Whole x = 0;
    Whole y = 0;

    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr bool operator==(Spot a, Spot b) = default;
};

/// Twice the area of a triangle, positive if it is counter-clockwise.
constexpr Whole turn(Spot a, Spot b, Spot c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Positive if the angle at `a` between `b` and `c` is acute.
constexpr Whole agreement(Spot a, Spot b, Spot c) {
    return (b.x - a.x) * (c.x - a.x) + (b.y - a.y) * (c.y - a.y);
}

constexpr Whole distance_squared(Spot a, Spot b) {
    return agreement(a, b, b);
}

/// Along the axes. It is at most 1.42 times the true distance.
constexpr Whole block_distance(Spot a, Spot b) {
    return absolute(b.x - a.x) + absolute(b.y - a.y);
}

/// Whether the angles at `left` and `right`, on either side of the edge from `a` to `b`, sum to over half a turn. Each
/// then lies within the other's circle. The sine of the sum tells (Cline and Renka, 1984).
constexpr bool breaks_delaunay(Spot a, Spot b, Spot left, Spot right) {
    const Whole left_cosine = agreement(left, a, b);
    const Whole right_cosine = agreement(right, a, b);
    if ((left_cosine < 0) == (right_cosine < 0)) return left_cosine < 0;
    const auto first = long_product(absolute(left_cosine), turn(b, a, right));
    const auto second = long_product(absolute(right_cosine), turn(a, b, left));
    return left_cosine < 0 ? first > second : second > first;
}

/// Stands in for a random order, which keeps the expected work low whatever the input.
constexpr std::uint32_t scrambled(std::uint32_t index) {
    constexpr std::uint32_t golden = 0x9e37'79b1U;
    constexpr int half = 16;
    for (int round = 0; round < 3; ++round) index = (index ^ (index >> half)) * golden + 1;
    return index ^ (index >> half);
}

/// Lays the lattice over some finite points. Its step is a power of two, so that most of them lie on it exactly.
template <Scalar T>
class Lattice {
public:
    using Real = typename ScalarTraits<T>::Precise;

    explicit Lattice(std::span<const V2<T>> points) {
        Box<T> box = box_around(points.front());
        for (const V2<T> point : points) box = merged(box, box_around(point));
        const V2<Real> lower = converted<Real>(box.lower);
        const V2<Real> upper = converted<Real>(box.upper);
        const Real wanted = greater(2 * greater(upper.x - lower.x, upper.y - lower.y) / Real(lattice_size), tiny<Real>);
        while (step_ < wanted) step_ *= 2;
        while (step_ >= 2 * wanted) step_ /= 2;

        const Real reach = greater(greater(-lower.x, upper.x), greater(-lower.y, upper.y));
        const Real rounding = reach * Real(std::numeric_limits<T>::epsilon()) / 2;
        while (Real(grain_) * step_ < rounding && grain_ < lattice_size / 4) grain_ *= 2;
        const Real coarse = Real(grain_) * step_;
        origin_ = V2<Real>{ScalarTraits<Real>::floor(lower.x / coarse), ScalarTraits<Real>::floor(lower.y / coarse)};
        origin_ *= coarse;
        if constexpr (ShortRanged<Real>) origin_ = lower;  // Its steps from zero are too many, and any place is exact.
    }

    [[nodiscard]] Spot spot(V2<T> point) const {
        const V2<Real> steps = (converted<Real>(point) - origin_) / step_;
        return {static_cast<Whole>(nearest_whole(steps.x)), static_cast<Whole>(nearest_whole(steps.y))};
    }

    [[nodiscard]] V2<T> point(Spot at) const {
        return converted<T>(origin_ + V2<Real>{Real(at.x), Real(at.y)} * step_);
    }

    [[nodiscard]] Real step() const { return step_; }

    /// `T` holds every multiple of this many steps exactly. It is large far from the origin.
    [[nodiscard]] Whole grain() const { return grain_; }

private:
    V2<Real> origin_;
    Real step_ = 1;
    Whole grain_ = 1;
};

}  // namespace pliant::detail::meshing
