#include "liquid/common.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("kinds of liquid");

TEST_CASE("honey runs down a slope as fast as Nusselt's film does") {
    constexpr float depth = 0.8f, pull = 3;
    for (const float viscosity : variants({3.0f, 1.0f})) {
        World world = world_with({.gravity = {pull, -9.81f}});
        add_floor(world);
        const auto honey = add_water(world, Aabb{{-6, 0}, {6, depth}}, {.viscosity = viscosity});
        run_for(world, 1).value();
        std::array<ParticleIndex, 400> room{};
        const auto middle = honey.find(Aabb{{-1, 0}, {1, 2}}, room).value();
        float mean = 0;
        for (const ParticleIndex i : middle) mean += honey.velocities()[i].x / static_cast<float>(middle.size());
        CHECK(mean == within(0.25, pull * depth * depth / (3 * viscosity)));
    }
}

TEST_CASE("the thickest honey slumps slowly, and a spinning lump keeps its spin") {
    World world = with_tank(9);
    const auto tar = add_water(world, Aabb{{4, 0}, {5, 1}}, {.viscosity = 99});
    CHECK(top_speed_over(world, tar, 1) < 0.2f);

    world = weightless();
    const auto lump = add_water(world, Circle{{}, 0.6f}, {.viscosity = 3});
    const auto turning = [&] {
        float sum = 0;
        for (ParticleIndex i = 0; i < lump.particle_count(); ++i)
            sum += cross(lump.positions()[i], lump.velocities()[i]);
        return sum;
    };
    for (ParticleIndex i = 0; i < lump.particle_count(); ++i)
        lump.set_velocity(i, perp(lump.positions()[i]) * 2.0f).value();
    const float before = turning();
    run_for(world, 1).value();
    CHECK(turning() == within(0.01, before));
}

TEST_CASE("oil that starts under water ends on it") {
    for (const float density : variants({950.0f, 800.0f, 500.0f})) {
        INFO("density ", density);
        World world = with_tank(1.5f, {});
        const auto oil = add_water(world, Aabb{{0, 0}, {1.5f, 0.6f}}, {.density = density});
        const auto water = add_water(world, Aabb{{0, 0.6f}, {1.5f, 1.2f}});
        CHECK(sleeps_by(world, water, 30));
        CHECK(center_of(water).y == around(0.3, 0.04));
        CHECK(center_of(oil).y == around(0.9, 0.04));
    }
}

TEST_CASE("surface tension makes a round drop of a bar") {
    World world = weightless();
    const auto drop = add_water(world, Aabb{{-1, -0.4f}, {1, 0.4f}}, {.surface_tension = 200});
    run_for(world, 12).value();
    CHECK(strays(drop, Circle{{}, 1.1f * std::sqrt(drop.area() / pi<float>)}) == 0);
}

TEST_CASE("a puddle is two capillary lengths deep") {
    for (const float tension : variants({800.0f, 200.0f})) {
        World world = with_tank(20);
        const auto puddle = add_water(world, Aabb{{9, 0}, {11, 0.8f}}, {.surface_tension = tension});
        run_for(world, 6).value();
        CHECK(2 * center_of(puddle).y == within(0.2, 2 * std::sqrt(tension / (1000 * 9.81f))));
    }
}

TEST_CASE("colors mix to their mean, if their liquid says so") {
    for (const float mixing : {0.0f, 30.0f}) {
        World world = with_tank(0.8f);
        const auto paint = add_water(world, Aabb{{0, 0}, {0.4f, 0.5f}}, {.color = {200, 0, 0}, .mixing = mixing});
        paint.fill(Aabb{{0.4f, 0}, {0.8f, 0.5f}}, {.color = Rgba{0, 0, 100, 55}}).value();
        run_for(world, 8).value();
        const Rgba first = paint.colors().front();
        CHECK(static_cast<float>(first.r) == around(mixing > 0 ? 100 : 200, 3));
        CHECK(static_cast<float>(first.b) == around(mixing > 0 ? 50 : 0, 3));
        CHECK(static_cast<float>(first.a) == around(mixing > 0 ? 155 : 255, 3));
    }
}

TEST_CASE("filters let a liquid through a collider, a body and another liquid") {
    World world = with_tank(1);
    const Filter sieve{.layers = 2};
    world.add_collider(Segment{{0, 1}, {1, 1}}, {.filter = sieve}).value();
    const auto water = add_water(world, Aabb{{0, 1}, {1, 1.5f}}, {.filter = sieve});
    const auto lid = add(world, crate({.size = {0.9f, 0.2f}}), {.position = {0.5f, 1.7f}, .filter = sieve});
    const auto ghost = add_water(world, Aabb{{0, 2}, {1, 2.5f}}, {.filter = {.mask = 1}});
    run_for(world, 3).value();
    CHECK(strays(ghost, Aabb{{0, 0}, {1, 1}}) == 0);
    CHECK(strays(water, Aabb{{0, 1}, {1, 2}}) == 0);
    CHECK(lid.center().y == around(1.6, 0.06));
}

TEST_SUITE_END();
