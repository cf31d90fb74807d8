#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/math/angle.hpp>
#include <pliant/math/lines.hpp>

// Dividing and joining counter-clockwise rings of points.

namespace pliant::detail::surgery {

template <Scalar T>
using Ring = std::vector<V2<T>>;

template <Scalar T>
T area_of(const Ring<T>& ring) {
    return signed_area<T>(ring.size(), [&](std::size_t i) { return ring[i]; });
}

template <Scalar T>
T perimeter_of(const Ring<T>& ring) {
    T sum = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) sum += length(ring[(i + 1) % ring.size()] - ring[i]);
    return sum;
}

/// `count` points, evenly spaced along the ring from its first.
template <Scalar T>
Ring<T> resampled(const Ring<T>& ring, std::size_t count) {
    const T spacing = perimeter_of(ring) / T(static_cast<int>(count));
    Ring<T> points;
    T ahead = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const V2<T> next = ring[(i + 1) % ring.size()];
        const T size = length(next - ring[i]);
        for (; ahead < size && points.size() < count; ahead += spacing)
            points.push_back(lerp(ring[i], next, ahead / size));
        ahead -= size;
    }
    points.resize(count, ring.back());
    return points;
}

/// The points from `first` on to `last`, both included.
template <Scalar T>
Ring<T> arc_of(const Ring<T>& ring, std::size_t first, std::size_t last) {
    Ring<T> arc{ring[first]};
    while (first != last) arc.push_back(ring[first = (first + 1) % ring.size()]);
    return arc;
}

template <Scalar T>
bool is_chord_inside(const Ring<T>& ring, std::size_t from, std::size_t to) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::size_t next = (i + 1) % ring.size();
        const bool shares_an_end = i == from || i == to || next == from || next == to;
        if (!shares_an_end && crossing_share(ring[i], ring[next], ring[from], ring[to])) return false;
        inside = inside != ray_crosses(lerp(ring[from], ring[to], T(0.5)), ring[i], ring[next]);
    }
    return inside;
}

/// Adds `count` parts of about equal area to `parts`, made by the shortest chords. False if there are no such chords.
template <Scalar T>
bool divide(const Ring<T>& whole, int count, std::vector<Ring<T>>& parts) {
    constexpr std::size_t samples = 96;
    if (count == 1) {
        parts.push_back(whole);
        return true;
    }
    const Ring<T> ring = resampled(whole, samples);
    const int first_count = count / 2;
    const T wanted = area_of(ring) * T(first_count) / T(count);
    if (wanted <= 0) return false;
    std::vector<std::pair<T, std::pair<std::size_t, std::size_t>>> chords;
    for (std::size_t from = 0; from < samples; ++from) {
        T area = 0;
        for (std::size_t to = (from + 1) % samples; to != from; to = (to + 1) % samples) {
            const T gain = cross(ring[to] - ring[from], ring[(to + 1) % samples] - ring[from]) / 2;
            if (area + gain / 2 >= wanted) {
                chords.push_back({length(ring[to] - ring[from]), {from, to}});
                break;
            }
            area += gain;
        }
    }
    std::sort(chords.begin(), chords.end());
    for (const auto& [size, ends] : chords) {
        const auto [from, to] = ends;
        if (is_chord_inside(ring, from, to))
            return divide(arc_of(ring, from, to), first_count, parts) &&
                   divide(arc_of(ring, to, from), count - first_count, parts);
    }
    return false;
}

/// One ring around two that are at most `reach` apart, with a neck between them. `is_clear(a, b)` says whether the neck
/// may span a line.
template <Scalar T, class IsClear>
std::optional<Ring<T>> joined(const Ring<T>& one, const Ring<T>& other, T reach, IsClear is_clear) {
    constexpr std::size_t samples = 96;
    constexpr T widest_gap = T(0.3);  // That the neck fills, in sizes of the smaller ring.
    const Ring<T> a = resampled(one, samples);
    const Ring<T> b = resampled(other, samples);
    using Bridge = std::pair<std::size_t, std::size_t>;
    const auto span = [&](Bridge bridge) { return length(a[bridge.first] - b[bridge.second]); };
    Bridge nearest{0, 0};
    for (std::size_t i = 0; i < samples * samples; ++i) {
        if (const Bridge each{i / samples, i % samples}; span(each) < span(nearest)) nearest = each;
    }
    const T spacing = greater(perimeter_of(a), perimeter_of(b)) / T(static_cast<int>(samples));
    if (span(nearest) > reach + spacing || !is_clear(a[nearest.first], b[nearest.second])) return {};

    // The two sides of the neck go opposite ways around each ring, and neither goes more than a third of the way.
    const T longest = greater(widest_gap * square_root(absolute(lesser(area_of(a), area_of(b)))), reach + spacing);
    const auto widened = [&](std::size_t step) {
        Bridge bridge = nearest;
        for (std::size_t along_a = 0, along_b = 0; greater(along_a, along_b) < samples / 3;) {
            const Bridge by_a{(bridge.first + step) % samples, bridge.second};
            const Bridge by_b{bridge.first, (bridge.second + samples - step) % samples};
            const Bridge next = span(by_a) < span(by_b) ? by_a : by_b;
            if (span(next) > longest || !is_clear(a[next.first], b[next.second])) break;
            ++(next == by_a ? along_a : along_b);
            bridge = next;
        }
        return bridge;
    };
    const Bridge ahead = widened(1);
    const Bridge behind = widened(samples - 1);
    if (ahead.first == behind.first || ahead.second == behind.second) return {};
    Ring<T> ring = arc_of(a, ahead.first, behind.first);
    const Ring<T> rest = arc_of(b, behind.second, ahead.second);
    ring.insert(ring.end(), rest.begin(), rest.end());
    return ring;
}

}  // namespace pliant::detail::surgery
