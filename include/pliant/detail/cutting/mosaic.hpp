#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <pliant/detail/state/body.hpp>

// The triangles that cover a body while it is being cut. Every change is to how they are joined, so it works however
// crushed or folded the body is just then.

namespace pliant::detail::cutting {

/// A mass, during surgery.
template <Scalar T>
struct Vertex {
    V2<T> position{}, previous{}, velocity{}, rest{}, home{};
    V2<T> push{};  ///< m/s^2, from the forces that wait for the next step.
    T mass = 0;
    T density = 0;  ///< Its mass over its share of the tiles' area. 0 if it is in no tile.
    T radius = 0;
    MassIndex source = 0;  ///< The mass that it is, or lies nearest to.
    bool pinned = false;
    bool held = false;  ///< It must stay: something hangs on it, or a cut ends or turns there.
    bool is_new = false;
    bool wounded = false;  ///< It has lost something that it was joined to.
    bool gone = false;
};

template <Scalar T>
Vertex<T> between(const Vertex<T>& a, const Vertex<T>& b, T share) {
    const auto mixed = [&](auto field) { return a.*field + (b.*field - a.*field) * share; };
    using V = Vertex<T>;
    return {.position = mixed(&V::position),
            .previous = mixed(&V::previous),
            .velocity = mixed(&V::velocity),
            .rest = mixed(&V::rest),
            .home = mixed(&V::home),
            .push = mixed(&V::push),
            .density = mixed(&V::density),
            .radius = mixed(&V::radius),
            .source = 2 * share < 1 ? a.source : b.source,
            .pinned = a.pinned && b.pinned,
            .is_new = true};
}

using Corners = std::array<MassIndex, 3>;
using Edge = std::pair<MassIndex, MassIndex>;

/// The same whichever way round it is given.
inline Edge edge_of(MassIndex a, MassIndex b) {
    return {lesser(a, b), greater(a, b)};
}

struct Tile {
    Corners corners{};         ///< Counter-clockwise at rest.
    std::uint32_t origin = 0;  ///< The tile that it came from, which is itself if it is unchanged.
    bool gone = false;

    [[nodiscard]] std::size_t slot_of(MassIndex corner) const {
        return corners[0] == corner ? 0 : corners[1] == corner ? 1 : 2;
    }
    [[nodiscard]] MassIndex after(MassIndex corner) const { return corners[(slot_of(corner) + 1) % 3]; }
    [[nodiscard]] MassIndex before(MassIndex corner) const { return corners[(slot_of(corner) + 2) % 3]; }
};

template <Scalar T>
struct Mosaic {
    std::vector<Vertex<T>> vertices;
    std::vector<Tile> tiles;
    std::vector<std::vector<std::uint32_t>> tiles_at;  ///< By vertex.
    std::set<Edge> severed;                            ///< Where the tiles are to come apart.

    MassIndex add_vertex(const Vertex<T>& vertex) {
        vertices.push_back(vertex);
        tiles_at.emplace_back();
        return static_cast<MassIndex>(vertices.size() - 1);
    }

    [[nodiscard]] std::uint32_t tile_count() const { return static_cast<std::uint32_t>(tiles.size()); }

    void add_tile(Corners corners, std::uint32_t origin) {
        for (const MassIndex corner : corners) tiles_at[corner].push_back(tile_count());
        tiles.push_back({corners, origin});
    }

    void remove_tile(std::uint32_t tile) {
        tiles[tile].gone = true;
        for (const MassIndex corner : tiles[tile].corners) std::erase(tiles_at[corner], tile);
    }

    /// Calls `visit(index, tile)` for those that are there now.
    template <class Visit>
    void for_each_tile(Visit visit) const {
        for (std::uint32_t i = 0, count = tile_count(); i < count; ++i) {
            if (!tiles[i].gone) visit(i, Tile(tiles[i]));
        }
    }

    /// Calls `visit(from, to, index of the tile)` for each side of each tile.
    template <class Visit>
    void for_each_side(Visit visit) const {
        for_each_tile([&](std::uint32_t index, const Tile& tile) {
            for (const MassIndex corner : tile.corners) visit(corner, tile.after(corner), index);
        });
    }

    /// The tile on the left of the way from `a` to `b`, or `none`.
    [[nodiscard]] std::uint32_t left_of(MassIndex a, MassIndex b) const {
        for (const std::uint32_t tile : tiles_at[a]) {
            if (tiles[tile].after(a) == b) return tile;
        }
        return none;
    }

    [[nodiscard]] bool is_inner(MassIndex a, MassIndex b) const {
        return left_of(a, b) != none && left_of(b, a) != none;
    }
    [[nodiscard]] bool is_severed(MassIndex a, MassIndex b) const { return severed.contains(edge_of(a, b)); }

    /// The vertices before and after it along the rim, or `none` twice.
    [[nodiscard]] Edge rim_neighbors(MassIndex vertex) const {
        Edge found{none, none};
        for (const std::uint32_t tile : tiles_at[vertex]) {
            if (left_of(vertex, tiles[tile].before(vertex)) == none) found.first = tiles[tile].before(vertex);
            if (left_of(tiles[tile].after(vertex), vertex) == none) found.second = tiles[tile].after(vertex);
        }
        return found;
    }

    [[nodiscard]] bool is_on_rim(MassIndex vertex) const { return rim_neighbors(vertex).first != none; }

    /// The other ends of its severed edges.
    [[nodiscard]] std::vector<MassIndex> severed_at(MassIndex vertex) const {
        std::vector<MassIndex> ends;
        for (const std::uint32_t tile : tiles_at[vertex]) {
            if (is_severed(vertex, tiles[tile].after(vertex))) ends.push_back(tiles[tile].after(vertex));
        }
        return ends;
    }

    [[nodiscard]] V2<T> rest_span(MassIndex a, MassIndex b) const { return vertices[b].rest - vertices[a].rest; }
    [[nodiscard]] T rest_area(Corners c) const { return cross(rest_span(c[0], c[1]), rest_span(c[0], c[2])) / 2; }

    [[nodiscard]] T rest_area() const {
        typename ScalarTraits<T>::Precise sum = 0;
        for_each_tile(
            [&](std::uint32_t, const Tile& tile) { sum += static_cast<decltype(sum)>(rest_area(tile.corners)); });
        return static_cast<T>(sum);
    }

    /// The area over the square of the longest side: 0.43 at best, and negative if inside out.
    [[nodiscard]] T plumpness(Corners c) const {
        T longest = tiny<T>;
        for (std::size_t i = 0; i < 3; ++i) longest = greater(longest, length_squared(rest_span(c[i], c[(i + 1) % 3])));
        return rest_area(c) / longest;
    }

    /// Returns the new vertex, `share` of the way from `a` to `b`.
    MassIndex split(MassIndex a, MassIndex b, T share) {
        const MassIndex middle = add_vertex(between(vertices[a], vertices[b], share));
        for (const auto& [from, to] : {Edge{a, b}, Edge{b, a}}) {
            const std::uint32_t index = left_of(from, to);
            if (index == none) continue;
            const Tile old = tiles[index];
            remove_tile(index);
            add_tile({from, middle, old.after(to)}, old.origin);
            add_tile({middle, to, old.after(to)}, old.origin);
        }
        if (severed.erase(edge_of(a, b)) > 0) severed.insert({edge_of(a, middle), edge_of(middle, b)});
        return middle;
    }

    /// Removes `from`, and hands its edges to its neighbor `into`.
    void collapse(MassIndex from, MassIndex into) {
        for (const MassIndex end : severed_at(from)) {
            severed.erase(edge_of(from, end));
            if (end != into) severed.insert(edge_of(into, end));
        }
        for (const std::uint32_t index : std::vector(tiles_at[from])) {
            const Tile old = tiles[index];
            remove_tile(index);
            if (old.after(from) != into && old.before(from) != into)
                add_tile({into, old.after(from), old.before(from)}, old.origin);
        }
        vertices[from].gone = true;
    }
};

}  // namespace pliant::detail::cutting
