#pragma once

#include <cmath>
#include <vector>

#include "query/common.hpp"

namespace support {

struct Artwork {
    std::vector<pliant::Vec2> vertices;
    std::vector<int> indices;
};

/// A square about the origin, of `cells` by `cells` smaller ones.
inline Artwork square_art(float side, int cells) {
    Artwork art;
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const int here = static_cast<int>(art.vertices.size());
            const pliant::Vec2 place{static_cast<float>(column), static_cast<float>(row)};
            art.vertices.push_back((place / static_cast<float>(cells) - pliant::Vec2{0.5f, 0.5f}) * side);
            const int below = here - cells - 1;
            if (row > 0 && column > 0)
                art.indices.insert(art.indices.end(), {below - 1, below, here, below - 1, here, here - 1});
        }
    }
    return art;
}

inline pliant::Skin skin_of(const pliant::World& world, pliant::BodyId body, const Artwork& art) {
    return pliant::Skin::create(world, body, art.vertices, art.indices).value();
}

inline std::vector<pliant::Vec2> drawn(const pliant::World& world, const pliant::Skin& skin, float blend = 1) {
    std::vector<pliant::Vec2> points(skin.vertex_count());
    skin.write_positions(world, points, blend).value();
    return points;
}

/// Triangles that overlap or fold over count twice.
inline float drawn_area(const pliant::World& world, const pliant::Skin& skin) {
    const std::vector<pliant::Vec2> points = drawn(world, skin);
    const auto corner = [&](std::size_t i) { return points[static_cast<std::size_t>(skin.indices()[i])]; };
    float area = 0;
    for (std::size_t i = 0; i < skin.indices().size(); i += 3)
        area += std::abs(cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
    return area;
}

/// The farthest that any vertex is from `expected(its place in the blueprint)`.
template <class Expected>
float worst_miss(const pliant::World& world, const pliant::Skin& skin, Expected expected, float blend = 1) {
    const std::vector<pliant::Vec2> points = drawn(world, skin, blend);
    float worst = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float miss = length(points[i] - expected(skin.blueprint_positions()[i]));
        if (!(miss <= worst)) worst = miss;
    }
    return worst;
}

}  // namespace support
