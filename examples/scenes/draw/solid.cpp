#include "scenes/draw/solid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace demos {
namespace {

constexpr float rim_pixels = 2;
constexpr Vec2 toward_light{-0.6f, 0.8f};

Color rim_color(Color color) {
    return darker(color, 0.3f);
}

Color gloss_color() {
    return faded(palette::cream, 0.6f);
}

Vec2 mean_of(const Path& ring) {
    return std::accumulate(ring.begin(), ring.end(), Vec2{}) / static_cast<float>(ring.size());
}

/// The stretch of an outline that faces the light, drawn in toward its middle. Empty if that might leave the shape.
Path gloss_of(const Path& outline) {
    const Vec2 middle = mean_of(outline);
    const auto is_lit = [middle](Vec2 point) { return dot(normalized(point - middle), toward_light) > 0.88f; };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (cross(outline[i] - middle, outline[(i + 1) % outline.size()] - middle) < 0) return {};
    }

    Path gloss = outline;
    std::rotate(gloss.begin(), std::find_if_not(gloss.begin(), gloss.end(), is_lit), gloss.end());
    std::erase_if(gloss, [&is_lit](Vec2 point) { return !is_lit(point); });
    for (Vec2& point : gloss) point = lerp(middle, point, 0.8f);
    return gloss;
}

/// The rim lies inside the skin, so that neighbors meet without overlapping.
void paint_shaded(Canvas& canvas, std::vector<Path> rings, float skin, Color color) {
    const float rim = canvas.pixels(rim_pixels);
    for (Path& ring : rings) ring = inflated(ring, skin - rim / 2);
    canvas.fill(rings, lighter(color, 0.18f), darker(color, 0.1f));
    for (const Path& ring : rings) canvas.stroke(ring, Ends::closed, rim, rim_color(color));
}

}  // namespace

void paint_jelly(Canvas& canvas, std::span<const Path> rings, float skin, Color color) {
    std::vector<Path> curves;
    for (const Path& ring : rings) curves.push_back(smoothed(ring, Ends::closed, canvas.pixels(4)));
    paint_shaded(canvas, curves, skin, color);

    if (const Path gloss = gloss_of(curves.front()); !gloss.empty()) {
        const float span = length(gloss.back() - gloss.front());
        const float depth = length(gloss[gloss.size() / 2] - mean_of(curves.front()));
        canvas.brush(gloss, 0.11f * std::min(span, depth), gloss_color());
    }
}

void paint_crate(Canvas& canvas, const Path& outline, float skin, Color color) {
    paint_shaded(canvas, {outline}, skin, color);
    const Vec2 middle = mean_of(outline);
    Path panel = outline;
    for (Vec2& corner : panel) corner = lerp(middle, corner, 0.72f);
    canvas.fill(std::array{panel}, darker(color, 0.16f), darker(color, 0.1f));
    canvas.stroke(panel, Ends::closed, canvas.pixels(rim_pixels), rim_color(color));
    canvas.line(panel.front(), panel[panel.size() / 2], canvas.pixels(rim_pixels), rim_color(color));
}

void paint_ball(Canvas& canvas, Vec2 center, float radius, Color color) {
    if (radius < canvas.pixels(4 * rim_pixels)) {
        canvas.circle(center, radius, color);
        return;
    }
    canvas.circle(center, radius, rim_color(color));
    canvas.circle(center, radius - canvas.pixels(rim_pixels), color);
    canvas.circle(center + toward_light * (0.5f * radius), 0.18f * radius, gloss_color());
}

void paint_spark(Canvas& canvas, Vec2 center, Vec2 velocity, float radius, Color color) {
    constexpr float tail_seconds = 0.05f;
    const Vec2 side = perp(normalized(velocity)) * radius;
    const Color wake = faded(color, 0.5f);
    canvas.triangle(
        {{{center + side, wake}, {center - side, wake}, {center - velocity * tail_seconds, faded(color, 0)}}});
    canvas.circle(center, radius, color);
}

}  // namespace demos
