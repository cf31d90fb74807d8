#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/api/liquid_surface.hpp>
#include <pliant/detail/skins/liquid_field.hpp>

namespace pliant::detail {

/// Marching squares over a `LiquidField`. Inner cells are merged into blocks, as far as their color is even.
template <Scalar T>
class SurfaceMesher {
    using Field = LiquidField<T>;
    using Tint = typename Field::Tint;

public:
    Field field;
    std::vector<V2<T>> positions;
    std::vector<Rgba> colors;
    std::vector<int> indices;
    std::vector<int> outlines;              ///< The vertices of one after another.
    std::vector<std::size_t> outline_ends;  ///< In `outlines`.

    void clear() {
        field.clear();
        positions.clear();
        colors.clear();
        indices.clear();
        outlines.clear();
        outline_ends.clear();
        successors_.clear();
        blocks_.clear();
    }

    /// From the particles that were added to the field.
    void build() {
        field.blur();
        refill(vertices_, field.grid().size());
        for (std::uint32_t tile = 1; tile < field.grid().size(); ++tile) {
            load(tile);
            divide({0, 0}, side);
        }
        for (const Block& block : blocks_) triangulate(block);
        trace_outlines();
    }

private:
    static constexpr std::size_t side = Field::side;
    static constexpr std::size_t tint_side = Field::tint_side;
    static constexpr T color_tolerance = 4;    ///< Of 255, by which a part of the color may vary within a block.
    static constexpr T least_share = T(0.01);  ///< Of an edge, that its vertex keeps from both ends.
    static constexpr int none = -1;

    /// In cells from a tile's corner, up to `side`.
    struct Node {
        std::size_t x, y;
    };

    struct Vertices {
        int at = none;                      ///< The node.
        std::array<int, 2> on{none, none};  ///< The edges to the right of it and above it.
    };

    struct Block {
        std::uint32_t tile;
        Node corner;
        std::size_t size;
        Rgba color;  ///< At its center.
    };

    static V2<T> place_of(Node node) { return {static_cast<T>(node.x), static_cast<T>(node.y)}; }

    static std::array<Node, 4> corners_of(Node first, std::size_t size) {
        return {{first, {first.x + size, first.y}, {first.x + size, first.y + size}, {first.x, first.y + size}}};
    }

    [[nodiscard]] std::uint32_t owner(std::uint32_t tile, Node node) const {
        return field.grid()[tile].quad[node.y / side * 2 + node.x / side];
    }

    Vertices& vertices_at(std::uint32_t tile, Node node) {
        return vertices_[owner(tile, node)][node.y % side][node.x % side];
    }

    [[nodiscard]] bool is_wet(Node node) const { return (wet_[node.y] >> node.x & 1U) != 0; }

    void load(std::uint32_t tile) {
        tile_ = tile;
        for (std::size_t y = 0; y <= side; ++y) {
            wet_[y] = 0;
            for (std::size_t x = 0; x <= side; ++x) {
                const auto& own = field.tile(owner(tile, {x, y}));
                cover_[y][x] = own.cover[y % side][x % side];
                wet_[y] |= (cover_[y][x] > Field::level ? 1U : 0U) << x;
                if (x % 2 == 0 && y % 2 == 0) tints_[y / 2][x / 2] = own.tints[y % side / 2][x % side / 2];
            }
        }
    }

    [[nodiscard]] Rgba color_at(V2<T> place) const {
        const auto first_of = [](T cells) {
            return lesser(static_cast<std::size_t>(static_cast<int>(cells)) / 2, tint_side - 1);
        };
        const Node first{first_of(place.x), first_of(place.y)};
        const V2<T> share = place / T(2) - place_of(first);
        Tint sum{};
        T cover = 0;
        for (const auto [x, y] : corners_of(first, 1)) {
            const T weight = (x > first.x ? share.x : 1 - share.x) * (y > first.y ? share.y : 1 - share.y);
            cover += cover_[2 * y][2 * x] * weight;
            for (std::size_t part = 0; part < sum.size(); ++part) sum[part] += tints_[y][x][part] * weight;
        }
        const T scale = 1 / greater(cover, tiny<T>);
        const auto byte = [&](T part) {
            return static_cast<std::uint8_t>(static_cast<int>(clamped(part * scale, T(0), T(255)) + T(0.5)));
        };
        return {byte(sum[0]), byte(sum[1]), byte(sum[2]), byte(sum[3])};
    }

    /// Of a block that is wet all over.
    [[nodiscard]] bool has_even_color(Node corner, std::size_t size) const {
        Tint first = tints_[corner.y / 2][corner.x / 2];
        for (T& part : first) part /= cover_[corner.y][corner.x];
        for (std::size_t y = corner.y; y <= corner.y + size; y += 2) {
            for (std::size_t x = corner.x; x <= corner.x + size; x += 2) {
                for (std::size_t part = 0; part < first.size(); ++part) {
                    if (absolute(tints_[y / 2][x / 2][part] - first[part] * cover_[y][x]) >
                        color_tolerance * cover_[y][x])
                        return false;
                }
            }
        }
        return true;
    }

    int add_vertex(V2<T> place) {
        positions.push_back(field.position(tile_, place));
        colors.push_back(color_at(place));
        successors_.push_back(none);
        return static_cast<int>(positions.size() - 1);
    }

    int vertex_at(Node node) {
        int& vertex = vertices_at(tile_, node).at;
        if (vertex == none) vertex = add_vertex(place_of(node));
        return vertex;
    }

    /// Where the surface crosses the edge between two neighbors.
    int vertex_between(Node a, Node b) {
        if (b.x + b.y < a.x + a.y) std::swap(a, b);
        int& vertex = vertices_at(tile_, a).on[b.y - a.y];
        if (vertex == none) {
            const T share = (Field::level - cover_[a.y][a.x]) / (cover_[b.y][b.x] - cover_[a.y][a.x]);
            vertex = add_vertex(lerp(place_of(a), place_of(b), clamped(share, least_share, 1 - least_share)));
        }
        return vertex;
    }

    void add_triangle(int a, int b, int c) {
        for (const int vertex : {a, b, c}) indices.push_back(vertex);
    }

    void divide(Node corner, std::size_t size) {
        const unsigned columns = ((2U << size) - 1) << corner.x;
        unsigned in_any_row = 0, in_all_rows = columns;
        for (std::size_t y = corner.y; y <= corner.y + size; ++y) {
            in_any_row |= wet_[y] & columns;
            in_all_rows &= wet_[y];
        }
        if (in_any_row == 0) return;
        if (size == 1) return march(corner);
        // Colors are known only at every other node, so the least block has no more to show.
        if (in_all_rows == columns && (size == 2 || has_even_color(corner, size))) {
            for (const Node node : corners_of(corner, size)) vertex_at(node);
            blocks_.push_back({tile_, corner, size, color_at(place_of(corner) + place_of({size / 2, size / 2}))});
            return;
        }
        for (const Node part : corners_of(corner, size / 2)) divide(part, size / 2);
    }

    /// The wet part of a cell is convex. Opposite corners are taken to be joined, which keeps a thin stream whole.
    void march(Node first) {
        const std::array<Node, 4> corners = corners_of(first, 1);
        std::array<int, 6> polygon{};
        std::array<bool, 6> leaves{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Node here = corners[i], next = corners[(i + 1) % corners.size()];
            if (is_wet(here)) polygon[count++] = vertex_at(here);
            if (is_wet(here) == is_wet(next)) continue;
            leaves[count] = is_wet(here);
            polygon[count++] = vertex_between(here, next);
        }
        for (std::size_t i = 0; i < count; ++i) {
            if (leaves[i]) successors_[static_cast<std::size_t>(polygon[i])] = polygon[i + 1 < count ? i + 1 : 0];
            if (i >= 2) add_triangle(polygon[0], polygon[i - 1], polygon[i]);
        }
    }

    /// It takes in the vertices that smaller neighbors have on its sides. Else a renderer's rounding would open cracks.
    void triangulate(const Block& block) {
        std::array<int, 4 * side> border{};
        std::size_t count = 0;
        const auto take = [&](std::size_t x, std::size_t y) {
            const int vertex = vertices_at(block.tile, {block.corner.x + x, block.corner.y + y}).at;
            if (vertex != none) border[count++] = vertex;
        };
        const std::size_t size = block.size;
        for (std::size_t i = 0; i < size; ++i) take(i, 0);
        for (std::size_t i = 0; i < size; ++i) take(size, i);
        for (std::size_t i = size; i > 0; --i) take(i, size);
        for (std::size_t i = size; i > 0; --i) take(0, i);
        if (count == 4) {
            add_triangle(border[0], border[1], border[2]);
            add_triangle(border[0], border[2], border[3]);
            return;
        }
        const auto center = static_cast<int>(positions.size());
        positions.push_back(field.position(block.tile, place_of(block.corner) + place_of({size / 2, size / 2})));
        colors.push_back(block.color);
        for (std::size_t i = 0; i < count; ++i) add_triangle(center, border[i], border[i + 1 < count ? i + 1 : 0]);
    }

    void trace_outlines() {
        for (std::size_t first = 0; first < successors_.size(); ++first) {
            if (successors_[first] == none) continue;
            for (std::size_t vertex = first; successors_[vertex] != none;) {
                outlines.push_back(static_cast<int>(vertex));
                vertex = static_cast<std::size_t>(std::exchange(successors_[vertex], none));
            }
            outline_ends.push_back(outlines.size());
        }
    }

    std::vector<std::array<std::array<Vertices, side>, side>> vertices_;  ///< Of each tile.
    std::vector<int> successors_;                                         ///< Of each vertex, along its outline.
    std::vector<Block> blocks_;

    // The tile in hand, with the nodes that close it on the right and at the top.
    std::uint32_t tile_ = 0;
    std::array<std::array<T, side + 1>, side + 1> cover_{};
    std::array<std::array<Tint, tint_side + 1>, tint_side + 1> tints_{};
    std::array<unsigned, side + 1> wet_{};  ///< A bit for each node of a row.
};

}  // namespace pliant::detail
