#include "scenes/games/bridge/gorge.hpp"

#include <array>
#include <cmath>

#include "scenes/draw/backdrop.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::bridge {
namespace {

constexpr float horizon = 40;
constexpr float river_bed = -8;
constexpr float flag_x = 9.8f;

/// Both cliffs and the river bed between them.
Path rock_outline() {
    constexpr float brink = half_span + 0.15f;  // Leaves room for the anchors.
    const Path cliff{{4.2f, river_bed}, {5.2f, -5.4f}, {5.4f, -4.2f}, {6, -3.4f},
                     {brink, -2.4f},    {brink, 0},    {horizon, 0},  {horizon, -horizon}};
    Path outline(cliff.rbegin(), cliff.rend());
    for (const Vec2 point : cliff) outline.push_back({-point.x, point.y});
    return outline;
}

void paint_water(Canvas& canvas, float seconds, float level, Color color) {
    Path surface;
    for (float x = -half_span; x <= half_span; x += 0.125f)
        surface.push_back({x, level + 0.07f * std::sin(1.8f * x + 2 * seconds)});
    Path water = surface;
    water.insert(water.end(), {{half_span, river_bed}, {-half_span, river_bed}});
    canvas.fill(std::array{water}, color, palette::night);
    canvas.stroke(surface, Ends::open, canvas.pixels(2), lighter(color, 0.3f));
}

}  // namespace

Gorge add_gorge(pliant::World& world) {
    world.add_collider(pliant::Polygon{rock_outline()}, {.friction = 1, .filter = {.layers = layer::rock}}).value();
    const pliant::ColliderDef watch{.filter = {.mask = layer::truck}, .sensor = true};
    const Aabb river{{-half_span, river_bed}, {half_span, water_level}};
    // A slice of water 20 cm deep, to suit the weight of the truck.
    world.add_pool(river, {.density = 200, .current = {0.3f, 0}}).value();
    return {.river = world.add_collider(river, watch).value(),
            .finish = world.add_collider(Aabb{{flag_x, 0}, {flag_x + 1, 3}}, watch).value()};
}

void paint_far_side(Canvas& canvas) {
    paint_night_sky(canvas, scenery);
    const Path far_wall{{-7, -2}, {-7, river_bed}, {7, river_bed}, {7, -2}};
    canvas.fill(std::array{far_wall}, mix(palette::night, palette::ground, 0.44f), palette::night);
    stamp(canvas, paintings::cherry_tree(), {{-10, 0}});
    stamp(canvas, paintings::reeds(), {{7.3f, 0}});
    const Path flag{{flag_x, 2.9f}, {flag_x - 1, 2.55f}, {flag_x, 2.2f}};
    canvas.fill(std::array{flag}, palette::mint, palette::mint);
    canvas.cord(flag, 0.1f, palette::mint);
    canvas.cord(std::array<Vec2, 2>{{{flag_x, 0}, {flag_x, 3}}}, 0.12f, palette::cream);
}

void paint_near_side(Canvas& canvas, float seconds) {
    paint_water(canvas, -seconds, water_level + 0.15f, faded(mix(palette::sky, palette::night, 0.4f), 0.4f));
    paint_water(canvas, seconds, water_level - 0.1f, faded(mix(palette::sky, palette::night, 0.3f), 0.6f));
    const Path rock = inflated(rock_outline(), -canvas.pixels(1));
    canvas.fill(std::array{rock}, palette::ground, palette::panel);
    canvas.stroke(rock, Ends::closed, canvas.pixels(2), palette::slate);
}

}  // namespace demos::bridge
