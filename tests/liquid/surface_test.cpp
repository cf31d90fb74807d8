#include "liquid/common.hpp"

using namespace pliant;
using namespace support;

namespace {

struct Drawn {
    std::vector<Vec2> points;
    double of_triangles = 0;  ///< m^2. Likewise the next.
    double of_outlines = 0;
};

Drawn drawn(const LiquidSurface& surface) {
    Drawn out{std::vector<Vec2>(surface.vertex_count())};
    surface.write_positions(out.points).value();
    const auto area_of = [&](std::span<const int> vertices) {
        reference::Outline ring;
        for (const int vertex : vertices) ring.push_back(out.points.at(static_cast<std::size_t>(vertex)));
        return static_cast<double>(reference::area(ring));
    };
    for (std::size_t i = 0; i < surface.indices().size(); i += 3) {
        const double area = area_of(surface.indices().subspan(i, 3));
        REQUIRE(area > -1e-9);
        out.of_triangles += area;
    }
    for (std::size_t i = 0; i < surface.outline_count(); ++i) out.of_outlines += area_of(surface.outline(i));
    return out;
}

}  // namespace

TEST_SUITE_BEGIN("liquid surface");

TEST_CASE("still water is drawn as one level sheet of its own area") {
    World world = with_tank(4, {});
    const auto water = add_water(world, Aabb{{0, 0}, {4, 1}});
    run_for(world, 4).value();
    LiquidSurface surface;
    surface.rebuild(world).value();
    const Drawn sheet = drawn(surface);
    REQUIRE(surface.outline_count() == 1);
    CHECK(sheet.of_triangles == within(0.05, 4));
    CHECK(sheet.of_outlines == within(1e-4, sheet.of_triangles));
    for (const int vertex : surface.outline(0)) {
        const Vec2 point = sheet.points[static_cast<std::size_t>(vertex)];
        if (point.y > 0.5f && point.x > 0.3f && point.x < 3.7f) CHECK(point.y == around(1, 0.03));
    }
    for (const Rgba color : surface.colors()) REQUIRE(color == water.settings().color);
}

TEST_CASE("a splash is tiled exactly, with its holes, and no drop vanishes") {
    World world = with_tank(4, {});
    world.add_collider(Circle{{1, 0.6f}, 0.4f}).value();
    add_water(world, Aabb{{0, 0}, {2, 2}});
    const auto drop = world.liquid(world.add_liquid({.color = {255, 0, 0}, .gravity_scale = 0}).value());
    drop.add_particle({500, 500}, {.velocity = {6, 0}}).value();
    LiquidSurface surface;
    for (int frame = 0; frame < 6; ++frame) {
        run_for(world, 0.2f).value();
        surface.rebuild(world, 0.5f).value();
        const Drawn all = drawn(surface);
        CHECK(all.of_outlines == within(1e-3, all.of_triangles));
        CHECK(all.of_triangles == within(0.15, 3.5));

        surface.rebuild(world, drop.id(), 0.5f).value();
        const Drawn lone = drawn(surface);
        CHECK(lone.of_triangles == within(0.3, 0.01));
        for (const Vec2 point : lone.points) CHECK(length(point - drop.positions(0.5f)[0]) < 0.1f);
    }
    CHECK(surface.rebuild(world, LiquidId{}).error().code() == ErrorCode::stale_id);
    CHECK(surface.vertex_count() == 0);
}

TEST_SUITE_END();
