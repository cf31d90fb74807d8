#include "scenes/draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scenes/draw/trapezoids.hpp"

namespace demos {
namespace {

constexpr int cross_section_size = 4;  // clear, solid, solid, clear

/// SDL's software renderer takes 9.9999 pixels for 9.
float nudged(float coordinate) {
    return std::lerp(coordinate, 1.0f, 1e-5f);
}

}  // namespace

void Canvas::fill(std::span<const Path> rings, Color top, Color bottom) {
    std::vector<Path> on_screen(rings.begin(), rings.end());
    for (Path& ring : on_screen) {
        for (Vec2& point : ring) point = camera_.to_screen(point);
    }
    const std::vector<Trapezoid> pieces = trapezoids(on_screen);
    if (pieces.empty()) return;

    const float first_row = pieces.front().low.y;
    const float height = pieces.back().high.y - first_row;
    for (const Trapezoid& piece : pieces) {
        const int first = next_index();
        for (const Rung& rung : {piece.low, piece.high}) {
            const Color color = mix(top, bottom, (rung.y - first_row) / height);
            picture_.vertices.push_back({{rung.left, rung.y}, color});
            picture_.vertices.push_back({{rung.right, rung.y}, color});
        }
        add_quad(first, first + 1, first + 3, first + 2);
    }
}

void Canvas::triangle(const std::array<Vertex, 3>& corners) {
    for (const Vertex& corner : corners) {
        picture_.indices.push_back(next_index());
        add_vertex(corner.position, corner.color);
    }
}

void Canvas::mesh(std::span<const Vertex> vertices, std::span<const int> indices, std::shared_ptr<const Image> image) {
    if (image)
        picture_.runs.push_back({picture_.indices.size(), picture_.indices.size() + indices.size(), std::move(image)});
    // SDL's software renderer takes neighbors in a row for a rectangle, and leaves seams and holes. So keep them apart.
    const std::size_t triangles = indices.size() / 3;
    for (std::size_t i = 0; i < triangles; ++i) {
        const std::size_t triangle = i / 2 + (i % 2 == 0 ? 0 : (triangles + 1) / 2);
        for (const int index : indices.subspan(3 * triangle, 3)) picture_.indices.push_back(next_index() + index);
    }
    for (const auto& [position, color, texture] : vertices) {
        picture_.vertices.push_back({camera_.to_screen(position), color, {nudged(texture.x), nudged(texture.y)}});
    }
}

void Canvas::circle(Vec2 center, float radius, Color color) {
    // This many sides stay within a fifth of a pixel of the true circle.
    const int sides = static_cast<int>(std::clamp(5 * std::sqrt(radius / pixels(1)), 8.0f, 160.0f));
    const float feather = std::min(pixels(fade_pixels_ / 2), radius);
    const int hub = next_index();
    add_vertex(center, color);
    for (int side = 0; side < sides; ++side) {
        const Vec2 outward =
            rotated(Vec2{1, 0}, 2 * pliant::pi<float> * static_cast<float>(side) / static_cast<float>(sides));
        add_vertex(center + outward * (radius - feather), color);
        add_vertex(center + outward * (radius + feather), faded(color, 0));

        const int here = hub + 1 + 2 * side;
        const int next = hub + 1 + 2 * ((side + 1) % sides);
        picture_.indices.insert(picture_.indices.end(), {hub, here, next});
        add_quad(here, here + 1, next + 1, next);
    }
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color) {
    stroke(std::array{from, to}, Ends::open, width, color);
}

void Canvas::stroke(std::span<const Vec2> path, Ends ends, float width, Color color) {
    const int first = next_index();
    for (std::size_t i = 0; i < path.size(); ++i) add_cross_section(path[i], miter(path, ends, i), width, color);
    join_cross_sections(first, static_cast<int>(path.size()), ends);
}

void Canvas::loop(std::span<const Vec2> path, float width, std::span<const Color> colors) {
    const int first = next_index();
    for (std::size_t i = 0; i < path.size(); ++i)
        add_cross_section(path[i], miter(path, Ends::closed, i), width, colors[i]);
    join_cross_sections(first, static_cast<int>(path.size()), Ends::closed);
}

void Canvas::cord(std::span<const Vec2> path, float width, Color color) {
    for (std::size_t i = 0; i + 1 < path.size(); ++i) line(path[i], path[i + 1], width, color);
    for (const Vec2 joint : path) circle(joint, width / 2, color);
}

void Canvas::brush(std::span<const Vec2> path, float width, Color color) {
    if (path.size() < 3) return;
    const int first = next_index();
    for (std::size_t i = 0; i < path.size(); ++i) {
        const float along = static_cast<float>(i) / static_cast<float>(path.size() - 1);
        add_cross_section(path[i], miter(path, Ends::open, i), width * std::sqrt(4 * along * (1 - along)), color);
    }
    join_cross_sections(first, static_cast<int>(path.size()), Ends::open);
}

void Canvas::label(Vec2 center, std::string text, Color color) {
    picture_.labels.push_back({camera_.to_screen(center), std::move(text), color});
}

void Canvas::caption(Vec2 share, std::string text, Color color, Lettering lettering) {
    picture_.labels.push_back({camera_.pixel_at(share), std::move(text), color, lettering});
}

void Canvas::veil(Color color) {
    const int first = next_index();
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
        picture_.vertices.push_back({camera_.pixel_at(corner), color});
    }
    add_quad(first, first + 1, first + 2, first + 3);
}

void Canvas::add_vertex(Vec2 point, Color color) {
    picture_.vertices.push_back({camera_.to_screen(point), color});
}

void Canvas::add_quad(int a, int b, int c, int d) {
    picture_.indices.insert(picture_.indices.end(), {a, b, c, a, c, d});
}

void Canvas::add_cross_section(Vec2 point, Vec2 across, float width, Color color) {
    // A line thinner than a pixel gets fainter instead.
    const float fade = pixels(fade_pixels_);
    const Color solid = faded(color, width / fade);
    const Color clear = faded(color, 0);
    const float core = std::max(width - fade, 0.0f) / 2;
    add_vertex(point - across * (core + fade), clear);
    add_vertex(point - across * core, solid);
    add_vertex(point + across * core, solid);
    add_vertex(point + across * (core + fade), clear);
}

void Canvas::join_cross_sections(int first, int count, Ends ends) {
    const int joins = ends == Ends::closed ? count : count - 1;
    for (int i = 0; i < joins; ++i) {
        const int here = first + cross_section_size * i;
        const int next = first + cross_section_size * ((i + 1) % count);
        for (int lane = 0; lane + 1 < cross_section_size; ++lane) {
            add_quad(here + lane, here + lane + 1, next + lane + 1, next + lane);
        }
    }
}

}  // namespace demos
