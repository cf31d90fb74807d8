#include "scenes/reference/speed.hpp"

#include <algorithm>

#include "scenes/reference/bodies.hpp"
#include "scenes/reference/meshes.hpp"
#include "scenes/reference/torture.hpp"

namespace reference {

using namespace pliant;

WorldDef sheet_settings() {
    return {.drag = 2, .sleeping = false};
}

BodyId add_sheet(World& world, int n) {
    const auto count = static_cast<float>(n);
    const float side = 0.05f * (count - 1);
    const SheetDef def{.size = {side, side},
                       .columns = n,
                       .rows = n,
                       .mass = 0.01f * count * count,
                       .material = {.damping_ratio = 0},
                       .stiffness = 5000,
                       .pinned = {.top = true}};
    return world.add_body(sheet(def)).value();
}

WorldDef pile_settings() {
    return {.sleeping = false};
}

namespace {

template <class NextShape>
void fill_bin(World& world, int n, NextShape next_shape) {
    constexpr int rows = 10;
    constexpr float spacing = 1.2f;
    constexpr float shift = 0.3f;
    constexpr float friction = 0.3f;
    const int columns = (n + rows - 1) / rows;
    const float half_span = (spacing * static_cast<float>(columns - 1) + shift) / 2;
    const float wall = half_span + 0.5f + 0.6f;
    for (const Segment side : {Segment{{-wall, 0}, {wall, 0}}, {{-wall, 0}, {-wall, 30}}, {{wall, 0}, {wall, 30}}}) {
        world.add_collider(side, {.friction = friction}).value();
    }
    for (int i = 0; i < n; ++i) {
        const int row = i / columns;
        const Vec2 position{spacing * static_cast<float>(i % columns) + shift * static_cast<float>(row % 2) - half_span,
                            1 + spacing * static_cast<float>(row)};
        world.add_body(next_shape(), {.position = position, .friction = friction}).value();
    }
}

}  // namespace

void add_pile(World& world, int n, const Blueprint& shape) {
    fill_bin(world, n, [&] { return shape; });
}

void add_sprites(World& world, int n) {
    Random random(1);
    fill_bin(world, n, [&] {
        const auto lobes = static_cast<float>(2 + random.below(4));
        const float depth = random.between(0.03f, 0.12f);
        const float phase = random.between(0, 1);
        return polygon(polar_outline(64,
                                     [&](float turns) {
                                         return 0.42f + at_turn(lobes * turns + phase, depth).x +
                                                at_turn(7 * turns, 0.02f).y;
                                     }))
            .value();
    });
}

Squash measure_squash(World& world) {
    const auto body = world.body(add_squash(world));
    Squash squash;
    bool landed = false;
    while (world.time() < 3) {
        world.step();
        const Aabb bounds = body.bounds();
        landed = landed || !world.contacts().empty();
        squash.least_height = std::min(squash.least_height, bounds.upper.y - bounds.lower.y);
        squash.least_area = std::min(squash.least_area, body.area() / body.rest_area());
        if (landed) squash.bounce = std::max(squash.bounce, bounds.lower.y);
    }
    return squash;
}

bool passes_squash(const WorldDef& settings) {
    World world = World::create(settings).value();
    return measure_squash(world).passes();
}

}  // namespace reference
