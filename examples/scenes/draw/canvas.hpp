#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "scenes/draw/camera.hpp"
#include "scenes/draw/color.hpp"
#include "scenes/draw/image.hpp"
#include "scenes/draw/path.hpp"

namespace demos {

struct Vertex {
    Vec2 position;
    Color color;
    Vec2 texture{};  ///< 0 to 1, from the top left of the image.
};

enum class Lettering : std::uint8_t { plain, large };

/// Text centered on a point.
struct Label {
    Vec2 position;
    std::string text;
    Color color;
    Lettering lettering = Lettering::plain;
};

/// A run of a picture's indices that has an image. The runs between these have plain colors.
struct TexturedRun {
    std::size_t begin;
    std::size_t end;
    std::shared_ptr<const Image> image;
};

/// One frame in screen pixels, back to front, ready for any renderer that takes triangles.
struct Picture {
    std::vector<Vertex> vertices;
    std::vector<int> indices;
    std::vector<TexturedRun> runs;
    std::vector<Label> labels;
};

/// Turns shapes in world units into a Picture. Lines and circles fade out over one pixel, which anti-aliases them.
class Canvas {
public:
    /// `pixel_ratio` is the device's pixels per screen pixel. The fade takes one of the device's.
    explicit Canvas(const Camera& camera, float pixel_ratio = 1) : camera_(camera), fade_pixels_(1 / pixel_ratio) {}

    /// The world length that covers `count` pixels.
    [[nodiscard]] float pixels(float count) const { return count / camera_.pixels_per_meter(); }
    [[nodiscard]] const Picture& picture() const { return picture_; }
    [[nodiscard]] Picture take_picture() { return std::move(picture_); }
    /// Moves all that is drawn from now on.
    void shift(Vec2 way) { camera_.pan(-way); }

    /// Fills an outline less its holes, shaded down the screen. The edge is hard: stroke it afterward.
    void fill(std::span<const Path> rings, Color top, Color bottom);
    void triangle(const std::array<Vertex, 3>& corners);
    /// Triangles that share vertices. The colors multiply the image, unless that is null.
    void mesh(std::span<const Vertex> vertices, std::span<const int> indices, std::shared_ptr<const Image> image);
    void circle(Vec2 center, float radius, Color color);
    void line(Vec2 from, Vec2 to, float width, Color color);
    void stroke(std::span<const Vec2> path, Ends ends, float width, Color color);
    /// A closed stroke with a color for each point.
    void loop(std::span<const Vec2> path, float width, std::span<const Color> colors);
    /// An open stroke with round ends and joints. `color` should be opaque, since they overlap.
    void cord(std::span<const Vec2> path, float width, Color color);
    /// An open stroke that is `width` wide in the middle and pointed at both ends.
    void brush(std::span<const Vec2> path, float width, Color color);
    void label(Vec2 center, std::string text, Color color);
    /// A label that stays put on the screen, `share` of the way across it and down it.
    void caption(Vec2 share, std::string text, Color color, Lettering lettering);
    /// Covers the screen.
    void veil(Color color);

private:
    [[nodiscard]] int next_index() const { return static_cast<int>(picture_.vertices.size()); }
    void add_vertex(Vec2 point, Color color);
    void add_quad(int a, int b, int c, int d);
    void add_cross_section(Vec2 point, Vec2 across, float width, Color color);
    void join_cross_sections(int first, int count, Ends ends);

    Camera camera_;
    float fade_pixels_;
    Picture picture_;
};

}  // namespace demos
