#include "scenes/games/volley/beach.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "scenes/demo/dice.hpp"
#include "scenes/draw/paint.hpp"
#include "scenes/draw/solid.hpp"
#include "scenes/games/volley/court.hpp"

namespace demos::volley {
namespace {

constexpr float far_out = 40;  // m, beyond the edge of any window
constexpr float horizon = 2.9f;
constexpr float shore = 0.7f;

void paint_band(Canvas& canvas, float bottom, float top, Color below, Color above) {
    canvas.fill(std::array{Path{{-far_out, bottom}, {far_out, bottom}, {far_out, top}, {-far_out, top}}}, above, below);
}

void paint_bamboo(Canvas& canvas, Vec2 from, Vec2 to) {
    const Color color = mix(palette::ground, palette::amber, 0.4f);
    const Vec2 half = perp(normalized(to - from)) * 0.12f;
    canvas.cord(std::array{from, to}, 0.2f, color);
    for (int i = 1; i < 10; ++i) {
        const Vec2 node = lerp(from, to, static_cast<float>(i) / 10);
        canvas.line(node - half, node + half, 0.05f, darker(color, 0.35f));
    }
}

}  // namespace

void paint_beach(Canvas& canvas, float time) {
    const Color dusk = mix(palette::night, palette::rose, 0.4f);
    const Color sand = mix(palette::ground, palette::amber, 0.5f);
    const Vec2 sun{3.4f, horizon + 0.2f};
    paint_band(canvas, horizon, hall_height - 1, dusk, palette::night);
    Dice dice;
    for (int i = 0; i < 50; ++i) {
        const Vec2 star{dice.between(-9, 9), dice.between(5.5f, 11)};
        canvas.circle(star, canvas.pixels(dice.between(0.8f, 1.8f)), faded(palette::cream, 0.45f));
    }
    canvas.circle(sun, 1.5f, faded(palette::amber, 0.08f));
    canvas.circle(sun, 1.1f, mix(dusk, palette::amber, 0.55f));
    paint_band(canvas, shore, horizon, mix(palette::night, palette::sky, 0.3f),
               mix(palette::night, palette::lilac, 0.25f));
    for (int i = 0; i < 40; ++i) {
        const bool is_sunlit = i < 12;
        const float x = is_sunlit ? sun.x + dice.between(-0.7f, 0.7f) : dice.between(-9, 9);
        const Vec2 ripple{x + 0.2f * std::sin(time + static_cast<float>(i)),
                          dice.between(shore + 0.3f, horizon - 0.1f)};
        const Vec2 half{dice.between(0.2f, 0.5f), 0};
        canvas.brush(std::array{ripple - half, ripple, ripple + half}, 0.05f,
                     faded(is_sunlit ? palette::amber : palette::sky, 0.35f));
    }
    paint_band(canvas, -far_out, shore, darker(sand, 0.9f), sand);
    Path foam;
    for (float x = -12; x <= 12; x += 0.25f) foam.push_back({x, shore + 0.04f * std::sin(2 * x + time)});
    canvas.stroke(foam, Ends::open, 0.1f, mix(sand, palette::cream, 0.5f));
    for (int i = 0; i < 70; ++i) {
        canvas.circle({dice.between(-9, 9), dice.between(-1.5f, 0.5f)}, dice.between(0.015f, 0.04f),
                      darker(sand, 0.2f));
    }
    for (const float x : {-half_court - 0.1f, half_court + 0.1f}) {
        paint_bamboo(canvas, {x, -0.05f}, {x, hall_height + 0.3f});
    }
    paint_bamboo(canvas, {-half_court - 0.4f, hall_height + 0.1f}, {half_court + 0.4f, hall_height + 0.1f});
}

void paint_shadow(Canvas& canvas, pliant::ConstBodyView body, float blend) {
    const Vec2 center = body.center(blend);
    const float radius = (body.bounds().upper.x - body.bounds().lower.x) / (1.6f + 0.2f * center.y);
    Path oval;
    for (int i = 0; i < 24; ++i) {
        const Vec2 way = pliant::direction(static_cast<float>(i) * std::numbers::pi_v<float> / 12) * radius;
        oval.push_back({center.x + way.x, 0.18f * way.y});
    }
    canvas.fill(std::array{oval}, faded(palette::night, 0.25f), faded(palette::night, 0.25f));
}

void paint_net(Canvas& canvas, pliant::ConstBodyView net, float blend) {
    const Path outline = to_path(net.outline(blend));
    canvas.fill(std::array{outline}, faded(palette::cream, 0.25f), faded(palette::cream, 0.25f));
    const auto knots = net.positions(blend);
    for (const auto spring : net.springs())
        canvas.line(knots[spring.masses[0]], knots[spring.masses[1]], 0.015f, faded(palette::cream, 0.6f));
    canvas.stroke(outline, Ends::closed, 0.035f, palette::cream);
    paint_ball(canvas, lerp(knots[knots.size() - 2], knots[knots.size() - 1], 0.5f) - Vec2{0, 0.1f}, 0.19f,
               palette::amber);
}

void paint_beach_ball(Canvas& canvas, pliant::ConstBodyView ball, float blend) {
    constexpr std::array stripes{palette::coral, palette::amber, palette::mint};
    paint_body(canvas, ball, palette::cream, blend);
    const Path rim = smoothed(to_path(ball.outline(blend)), Ends::closed, 0.04f);
    const Vec2 center = ball.center(blend);
    const std::size_t width = rim.size() / (2 * stripes.size());
    for (std::size_t stripe = 0; stripe < stripes.size(); ++stripe) {
        Path panel{center};
        for (std::size_t i = 0; i <= width; ++i) panel.push_back(lerp(center, rim[2 * stripe * width + i], 0.96f));
        canvas.fill(std::array{panel}, stripes[stripe], stripes[stripe]);
        canvas.stroke(panel, Ends::closed, canvas.pixels(1), stripes[stripe]);
    }
    paint_ball(canvas, center, 0.2f * ball_radius, palette::cream);
}

void paint_lamps(Canvas& canvas, float side, int lit, int count, Color color) {
    for (int i = 0; i < count; ++i) {
        const Vec2 lamp{side * (0.6f + 0.55f * static_cast<float>(i)), -0.75f};
        if (i < lit) {
            paint_ball(canvas, lamp, 0.2f, color);
        } else {
            canvas.circle(lamp, 0.17f, faded(palette::night, 0.35f));
        }
    }
}

}  // namespace demos::volley
