#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/shortlist.hpp>

namespace pliant::detail {

template <Scalar T>
using Line = std::array<V2<T>, 2>;

/// Whether the ends of `line` are on both sides of `other`, each by more than `depth`.
template <Scalar T>
bool straddles(const Line<T>& line, const Line<T>& other, T depth) {
    const V2<T> way = normalized(other[1] - other[0]);
    const T first = cross(way, line[0] - other[0]);
    const T second = cross(way, line[1] - other[0]);
    return lesser(first, second) < -depth && greater(first, second) > depth;
}

/// The first of `lines` for which `crosses(line, an earlier one)`. `shortlist` is scratch.
template <Scalar T, std::predicate<Line<T>, Line<T>> Crosses>
std::optional<std::uint32_t> find_crossing(std::span<const Line<T>> lines, Crosses crosses, Shortlist<T>& shortlist) {
    shortlist.clear();
    for (std::uint32_t i = 0; i < lines.size(); ++i) shortlist.add(box_around(lines[i][0], lines[i][1]), i);
    shortlist.expect(lines.size());
    for (std::uint32_t i = 0; i < lines.size(); ++i) {
        bool found = false;
        shortlist.query(box_around(lines[i][0], lines[i][1]),
                        [&](std::uint32_t j) { found = found || (j < i && crosses(lines[i], lines[j])); });
        if (found) return i;
    }
    return {};
}

/// The first that crosses an earlier one by more than `depth`.
template <Scalar T>
std::optional<std::uint32_t> find_crossing(std::span<const Line<T>> lines, T depth, Shortlist<T>& shortlist) {
    const auto crosses = [&](const Line<T>& a, const Line<T>& b) {
        return straddles(a, b, depth) && straddles(b, a, depth);
    };
    return find_crossing(lines, crosses, shortlist);
}

}  // namespace pliant::detail
