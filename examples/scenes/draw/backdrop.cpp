#include "scenes/draw/backdrop.hpp"

#include <array>
#include <cmath>

#include "scenes/demo/dice.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {

void paint_night_sky(Canvas& canvas, Aabb view) {
    const Vec2 size = view.upper - view.lower;
    Dice dice;
    for (int i = 0; i < 60; ++i) {
        const Vec2 star{dice.between(view.lower.x, view.upper.x), dice.between(1, view.upper.y + size.y / 5)};
        canvas.circle(star, canvas.pixels(dice.between(0.8f, 1.8f)), faded(palette::cream, 0.45f));
    }
    stamp(canvas, paintings::moon(), {view.upper - Vec2{size.x / 9, size.y / 12}});
    for (const float layer : {1.0f, 2.0f}) {
        const Color color = mix(palette::night, palette::ground, 0.22f * layer);
        const float left = std::floor(view.lower.x - size.x / 2);
        const float right = view.upper.x + size.x / 2;
        Path hills{{right, -2}, {left, -2}};
        for (float x = left; x < right; x += 0.125f)
            hills.push_back({x, (1.9f + 0.6f * std::sin(0.6f * layer * x + 2 * layer)) / layer});
        canvas.fill(std::array{hills}, color, color);
        canvas.stroke(hills, Ends::closed, canvas.pixels(1), color);
    }
}

void paint_petals(Canvas& canvas, Aabb view, Vec2 drift) {
    const Vec2 size = view.upper - view.lower;
    const auto wrapped = [](float value, float span) { return value - span * std::floor(value / span); };
    Dice dice;
    for (int i = 0; i < 30; ++i) {
        const Vec2 at = Vec2{dice.between(0, size.x), dice.between(0, size.y)} + drift * dice.between(0.4f, 0.9f);
        const Vec2 middle = view.lower + Vec2{wrapped(at.x, size.x), wrapped(at.y, size.y)};
        const Vec2 half = pliant::direction(2 * (at.x + at.y)) * 0.08f;
        canvas.brush(std::array{middle - half, middle - half * 0.6f, middle, middle + half * 0.6f, middle + half},
                     0.07f, palette::rose);
    }
}

}  // namespace demos
