#include "scenes/games/roll/scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scenes/demo/dice.hpp"
#include "scenes/draw/paint.hpp"
#include "scenes/draw/solid.hpp"
#include "scenes/games/roll/level.hpp"

namespace demos::roll {
namespace {

using namespace pliant;

constexpr float sight = 10;  // m from the focus to the corners of the picture

void paint_shape(Canvas& canvas, const Path& outline, Color top, Color bottom, Color rim) {
    canvas.fill(std::array{outline}, top, bottom);
    canvas.stroke(outline, Ends::closed, canvas.pixels(2), rim);
}

/// What is far away moves along with the camera.
void paint_distance(Canvas& canvas, Vec2 focus) {
    Dice dice;
    for (int i = 0; i < 160; ++i) {
        const Vec2 star = focus * 0.9f + Vec2{dice.between(-sight, 2 * sight), dice.between(-2, sight)};
        canvas.circle(star, canvas.pixels(dice.between(0.8f, 1.8f)), faded(palette::cream, 0.5f));
    }
    for (const float layer : {1.0f, 2.0f}) {
        const Vec2 shift = focus * (1 - 0.25f * layer);
        const float left = std::floor(focus.x - shift.x) - 2 * sight;
        Path hills{shift + Vec2{left + 4 * sight, -2 * sight}, shift + Vec2{left, -2 * sight}};
        for (float x = left; x <= left + 4 * sight; x += 0.25f) {
            const float height =
                1.8f - layer + 0.8f * std::sin(0.45f * x + 2 * layer) + 0.3f * std::sin(1.1f * x * layer);
            hills.push_back(shift + Vec2{x, height});
        }
        const Color color = mix(palette::night, palette::lilac, 0.07f * layer);
        paint_shape(canvas, hills, color, color, color);
    }
}

void paint_home(Canvas& canvas) {
    const Vec2 foot{doorway.center.x, 0};
    const auto dome = [](Vec2 base, Vec2 size) {
        Path arch;
        for (int i = 0; i <= 32; ++i) {
            const Vec2 way = direction(static_cast<float>(i) * std::numbers::pi_v<float> / 32);
            arch.push_back(base + Vec2{way.x * size.x, way.y * size.y});
        }
        return arch;
    };
    const Color stem = mix(palette::cream, palette::slate, 0.3f);
    paint_shape(canvas, dome(foot, {1.6f, 3.6f}), palette::cream, stem, stem);
    paint_shape(canvas, dome(foot, {1.05f, 2.15f}), darker(palette::amber, 0.75f), darker(palette::amber, 0.3f), stem);
    paint_shape(canvas, dome(foot + Vec2{0, 2.4f}, {2.3f, 1.5f}), lighter(palette::coral, 0.1f), palette::coral,
                darker(palette::coral, 0.3f));
    for (const Vec2 spot : {Vec2{-1.4f, 2.85f}, {-0.4f, 3.4f}, {0.4f, 2.8f}, {1.3f, 3.1f}}) {
        canvas.circle(foot + spot, 0.22f, palette::cream);
    }
}

void paint_fruit(Canvas& canvas, Vec2 place, float radius, float time) {
    const Vec2 center = place + Vec2{0, 0.06f * std::sin(3 * time + place.x)};
    canvas.circle(center, 1.6f * radius, faded(palette::coral, 0.12f));
    paint_ball(canvas, center, radius, palette::coral);
    const Vec2 stalk = center + Vec2{0, 0.85f * radius};
    canvas.brush(std::array{stalk, stalk + Vec2{0.05f, 0.11f}, stalk + Vec2{0.14f, 0.18f}, stalk + Vec2{0.27f, 0.2f}},
                 0.13f, palette::mint);
}

void paint_thorns(Canvas& canvas, Aabb bed) {
    constexpr float width = 1.0f / 3;
    for (float x = bed.lower.x; x + width / 2 < bed.upper.x; x += width) {
        const Path thorn{{x, bed.lower.y}, {x + width, bed.lower.y}, {x + width / 2, bed.upper.y + 0.1f}};
        paint_shape(canvas, thorn, palette::rose, darker(palette::lilac, 0.4f), darker(palette::lilac, 0.2f));
    }
}

void paint_ice(Canvas& canvas, const Path& outline) {
    paint_shape(canvas, outline, lighter(palette::sky, 0.7f), palette::sky, palette::cream);
    for (const float height : {0.5f, 0.7f, 1.4f}) {
        const Vec2 glint = ice_cliff.lower + Vec2{0.2f, height};
        canvas.line(glint, glint + Vec2{0.5f, 0.4f}, 0.05f, faded(palette::cream, 0.6f));
    }
}

void paint_flower(Canvas& canvas, Vec2 foot, Vec2 stem, Color color) {
    canvas.line(foot, foot + stem, 0.035f, darker(palette::mint, 0.35f));
    for (int petal = 0; petal < 5; ++petal) {
        canvas.circle(foot + stem + direction(0.4f * std::numbers::pi_v<float> * static_cast<float>(petal)) * 0.07f,
                      0.05f, color);
    }
    canvas.circle(foot + stem, 0.04f, palette::cream);
}

/// Grass and flowers grow where the soil faces up, and moss under the roof.
void paint_soil(Canvas& canvas, const Path& outline, float time) {
    paint_shape(canvas, outline, palette::ground, palette::ground, palette::slate);
    Dice dice;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 edge = outline[i + 1] - a;
        const Vec2 out = -perp(normalized(edge));
        const bool is_pit =
            std::any_of(pits.begin(), pits.end(), [&](const Aabb& pit) { return a + edge == pit.lower; });
        const bool is_turf = out.y > 0.45f && !is_pit;
        const bool is_moss = out.y < -0.9f && a.y == roof.lower.y;
        const Color color = is_turf ? darker(palette::mint, 0.15f) : darker(palette::lilac, 0.3f);
        if (is_turf || is_moss) canvas.cord(std::array{a - out * 0.09f, a + edge - out * 0.09f}, 0.2f, color);
        for (float along = 0; along < length(edge); along += 0.5f) {
            const Vec2 place = a + normalized(edge) * along;
            const Vec2 pebble = place - out * dice.between(0.5f, is_turf ? 3.5f : 2);
            if (encloses(outline, pebble))
                canvas.circle(pebble, dice.between(0.04f, 0.14f), faded(palette::slate, 0.25f));
            if (is_turf || is_moss) canvas.circle(place - out * 0.17f, dice.between(0.07f, 0.14f), color);
            if (!is_turf || dice.between(0, 1) > 0.12f) continue;
            const Vec2 stem{0.05f * std::sin(2 * time + place.x), dice.between(0.2f, 0.35f)};
            paint_flower(canvas, place, stem, i % 2 == 0 ? palette::sky : palette::rose);
        }
    }
}

}  // namespace

void paint_background(Canvas& canvas, const World& world, Vec2 focus, float blend) {
    paint_distance(canvas, focus);
    paint_home(canvas);
    for (const BodyId id : world.bodies()) {
        const ConstBodyView body = world.body(id);
        if (body.user() == block) paint_body(canvas, body, palette::bright(id.index), blend);
        if (body.user() != bridge) continue;
        const Path deck = to_path(body.positions(blend));
        canvas.cord(deck, 2 * body.mass_at(0).radius(), darker(palette::amber, 0.45f));
        for (const Vec2 knot : deck) canvas.circle(knot, 0.05f, darker(palette::amber, 0.1f));
    }
}

void paint_foreground(Canvas& canvas, const World& world, float blend) {
    for (const ColliderId id : world.colliders()) {
        const ConstColliderView collider = world.collider(id);
        const Path points = to_path(collider.points(blend));
        if (collider.user() == soil) paint_soil(canvas, points, world.time());
        if (collider.user() == ice) paint_ice(canvas, points);
        if (collider.user() == thorns) paint_thorns(canvas, {points[0], points[2]});
        if (collider.user() == fruit) paint_fruit(canvas, collider.position(), collider.radius(), world.time());
    }
}

}  // namespace demos::roll
