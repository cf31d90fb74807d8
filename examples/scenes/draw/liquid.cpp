#include "scenes/draw/liquid.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace demos {
namespace {

constexpr float liquid_opacity = 0.72f;
constexpr float liquid_rim_pixels = 2;

/// The rim is brightest where it faces the sky.
void paint_liquid_rim(Canvas& canvas, std::span<const Vertex> vertices, std::span<const int> outline) {
    constexpr float least_light = 0.15f, most_light = 0.65f;
    Path path;
    std::vector<Color> colors;
    for (const int index : outline) {
        path.push_back(vertices[static_cast<std::size_t>(index)].position);
        colors.push_back(vertices[static_cast<std::size_t>(index)].color);
    }
    for (std::size_t i = 0; i < path.size(); ++i) {
        const float upward = std::max(normalized(miter(path, Ends::closed, i)).y, 0.0f);
        colors[i] = lighter(colors[i], least_light + (most_light - least_light) * upward);
    }
    canvas.loop(path, canvas.pixels(liquid_rim_pixels), colors);
}

}  // namespace

void paint_liquids(Canvas& canvas, const pliant::World& world, pliant::LiquidSurface& surface, float blend) {
    surface.rebuild(world, blend).value();
    std::vector<Vertex> vertices(surface.vertex_count());
    surface.write_positions({vertices, &Vertex::position}).value();
    const std::span<const pliant::Rgba> colors = surface.colors();
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertices[i].color = faded({colors[i].r, colors[i].g, colors[i].b, colors[i].a}, liquid_opacity);
    canvas.mesh(vertices, surface.indices(), nullptr);
    for (std::size_t i = 0; i < surface.outline_count(); ++i) paint_liquid_rim(canvas, vertices, surface.outline(i));
}

}  // namespace demos
