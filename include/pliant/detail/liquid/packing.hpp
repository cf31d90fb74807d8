#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/liquid/footprint.hpp>

// Where the particles go that fill a shape, or that flow through a mouth.

namespace pliant::detail {

/// In spacings, between the rows of a hexagonal lattice that has a square spacing for each particle.
template <Scalar T>
inline constexpr T row_pitch = T(0.9306);

/// The lattice has rows along x. A quarter of a pitch each way staggers them.
template <Scalar T>
T stagger(std::size_t row) {
    return row % 2 == 0 ? T(0.25) : T(0.75);
}

/// A place where a row enters or leaves a shape.
template <Scalar T>
struct RowEnd {
    std::uint32_t row;
    T x;

    bool operator<(const RowEnd& other) const { return row != other.row ? row < other.row : x < other.x; }
};

/// Where the line at `y` enters and leaves a disc or a capsule.
template <Scalar T>
Box<T> chord_of(const Path<T>& path, T y) {
    const V2<T> a = path.points.front(), b = path.points.back();
    std::optional<Box<T>> chord;
    const auto add = [&](T x) { chord = merged(chord.value_or(box_around(V2<T>{x, y})), box_around(V2<T>{x, y})); };
    for (const T side : {T(-1), T(1)}) {
        for (const V2<T> end : {a, b}) {
            const T room = squared(path.radius) - squared(y - end.y);
            if (room >= 0) add(end.x + side * square_root(room));
        }
        const V2<T> start = a + perp(normalized(b - a)) * (side * path.radius);
        if ((start.y > y) != (start.y + b.y - a.y > y)) add(start.x + (b.x - a.x) * (y - start.y) / (b.y - a.y));
    }
    return chord.value_or(Box<T>{});
}

/// Lays particles one spacing apart along a line. Nothing if they would be more than `most`.
template <Scalar T>
std::optional<std::vector<V2<T>>> pack_line(const Path<T>& path, T spacing, std::size_t most) {
    const auto span_of = [&](std::uint32_t i) { return path.points[path.next(i)] - path.points[i]; };
    T total = 0;
    for (std::uint32_t i = 0; i < path.edge_count(); ++i) total += length(span_of(i));
    const T count = greater(nearest_whole(total / spacing), T(1));
    if (count > T(static_cast<int>(most))) return {};

    std::vector<V2<T>> places;
    T passed = 0;
    for (std::uint32_t i = 0; i < path.edge_count(); passed += length(span_of(i++))) {
        const auto next = [&] { return (T(static_cast<int>(places.size())) + T(0.5)) * total / count - passed; };
        while (next() < length(span_of(i))) places.push_back(path.points[i] + normalized(span_of(i)) * next());
    }
    return places;
}

/// Lays a lattice that is stretched a little to fit, with as many particles as the shape has area for.
template <Scalar T>
std::optional<std::vector<V2<T>>> pack(const Footprint<T>& footprint, T spacing, std::size_t most) {
    using Precise = typename ScalarTraits<T>::Precise;
    const Path<T>& path = footprint.path;
    if (footprint.is_line()) return pack_line(path, spacing, most);
    const T bottom = footprint.bounds.lower.y, height = footprint.bounds.upper.y - bottom;
    const T area = path.filled
                       ? absolute(signed_area<T>(path.points.size(), [&](std::size_t i) { return path.points[i]; }))
                       : path.radius * (pi<T> * path.radius + 2 * length(path.points.back() - path.points.front()));
    const T count = greater(nearest_whole(area / squared(spacing)), T(1));
    const T rows = greater(nearest_whole(height / (row_pitch<T> * spacing)), T(1));
    if (count > T(static_cast<int>(most)) || rows > T(static_cast<int>(limits::particles))) return {};

    const T pitch = height / rows;
    const auto height_of = [&](std::uint32_t row) { return bottom + (T(static_cast<int>(row)) + T(0.5)) * pitch; };
    const auto first_above = [&](T y) {
        return static_cast<std::uint32_t>(count_up((y - bottom) / pitch - T(0.5), static_cast<int>(rows)));
    };
    std::vector<RowEnd<T>> ends;
    for (std::uint32_t row = 0; !path.filled && T(static_cast<int>(row)) < rows; ++row) {
        const Box<T> chord = chord_of(path, height_of(row));
        ends.insert(ends.end(), {{row, chord.lower.x}, {row, chord.upper.x}});
    }
    for (std::uint32_t i = 0; path.filled && i < path.edge_count(); ++i) {
        const V2<T> a = path.points[i], b = path.points[path.next(i)];
        for (std::uint32_t row = first_above(lesser(a.y, b.y)); row < first_above(greater(a.y, b.y)); ++row)
            ends.push_back({row, a.x + (b.x - a.x) * clamped((height_of(row) - a.y) / (b.y - a.y), T(0), T(1))});
        if (ends.size() > 2 * limits::particles) return {};
    }
    sort(ends);

    Precise total = 0, passed = 0;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) total += static_cast<Precise>(ends[i + 1].x - ends[i].x);
    std::vector<V2<T>> places;
    for (std::size_t i = 0; i + 1 < ends.size() && total > 0; i += 2) {
        const T span = ends[i + 1].x - ends[i].x;
        passed += static_cast<Precise>(span);
        const int here = static_cast<int>(nearest_whole(passed / total * static_cast<Precise>(count))) -
                         static_cast<int>(places.size());
        for (int k = 0; k < here; ++k)
            places.push_back({ends[i].x + span * (T(k) + stagger<T>(ends[i].row)) / T(here), height_of(ends[i].row)});
    }
    return places;
}

/// The rows that pass `mouth` in the step from `time`. Each is placed as far past it as it would have come.
template <Scalar T>
std::optional<std::vector<V2<T>>> pack_stream(const BasicSegment<T>& mouth, V2<T> velocity, T spacing,
                                              typename ScalarTraits<T>::Precise time, T dt, std::size_t most) {
    using Precise = typename ScalarTraits<T>::Precise;
    const T across = absolute(cross(mouth.b - mouth.a, normalized(velocity)));
    const T columns = greater(nearest_whole(across * row_pitch<T> / spacing), T(1));
    const T pitch = columns * squared(spacing) / greater(across, tiny<T>);
    const auto rate = static_cast<Precise>(length(velocity) / pitch);
    const Precise first = -ScalarTraits<Precise>::floor(-time * rate);
    const Precise rows = -ScalarTraits<Precise>::floor(-(time + static_cast<Precise>(dt)) * rate) - first;
    if (rows * static_cast<Precise>(columns) > Precise(static_cast<int>(most))) return {};

    std::vector<V2<T>> places;
    for (int i = 0; i < static_cast<int>(rows); ++i) {
        const Precise row = first + Precise(i);
        const T shift = columns > 1 ? stagger<T>(ScalarTraits<Precise>::floor(row / 2) * 2 == row ? 0 : 1) : T(0.5);
        for (int k = 0; k < static_cast<int>(columns); ++k)
            places.push_back(lerp(mouth.a, mouth.b, (T(k) + shift) / columns) +
                             velocity * static_cast<T>(time + static_cast<Precise>(dt) - row / rate));
    }
    return places;
}

}  // namespace pliant::detail
