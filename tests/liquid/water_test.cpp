#include <numbers>

#include "liquid/common.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("water");

TEST_CASE("long liquid: a deep column keeps its height and comes to rest") {
    for (const auto& [height, loss] : {std::pair{5.0f, 0.005}, {10.0f, 0.012}}) {
        World world = with_tank(8);
        const auto water = add_water(world, Aabb{{0, 0}, {8, height}});
        run_for(world, 9).value();
        CHECK(reference::speed_over_next_second(world, water) <= 0.025f);
        run_for(world, 9).value();
        CHECK(reference::speed_over_next_second(world, water) <= 0.01f);
        CHECK(2 * center_of(water).y == within(loss, height));
    }
}

TEST_CASE("long liquid: a broken dam levels out, and sleeps if it may") {
    for (const bool sleeping : {false, true}) {
        World world = with_tank(4, {.sleeping = sleeping});
        const auto water = add_water(world, Aabb{{0, 0}, {2, 2}});
        run_for(world, 44).value();
        CHECK(reference::speed_over_next_second(world, water) <= 0.01f);
        CHECK(water.is_asleep() == sleeping);
        CHECK(center_of(water).y == around(0.5, 0.01));
        CHECK(center_of(water).x == around(2, 0.02));
    }
}

TEST_CASE("long liquid: a tank sloshes at the period of linear wave theory, and goes on") {
    constexpr float period = 2.795f;  // 2 pi / sqrt(g k tanh(k depth)), with k = pi / 4.
    float left = 0;
    for (const float depth : {0.997f, 1.0f, 1.003f}) {
        World world = with_tank(4);
        pliant::Polygon wave{{{0, 0}, {4, 0}}};
        for (int i = 40; i >= 0; --i) {
            const float x = 0.1f * static_cast<float>(i);
            wave.points.push_back({x, depth + 0.2f * std::cos(x * std::numbers::pi_v<float> / 4)});
        }
        const auto water = add_water(world, wave);
        const float start = 2 - center_of(water).x;
        std::vector<float> crossings;
        float last = start;
        watch(world, 4.75f * period, [&] {
            const float now = 2 - center_of(water).x;
            if (std::exchange(last, now) > 0 && now <= 0) crossings.push_back(world.time());
        });
        REQUIRE(crossings.size() >= 4);
        CHECK((crossings[3] - crossings[0]) / 3 == within(0.05, period));
        left += greatest_over(world, period / 2, [&] { return 2 - center_of(water).x; }) / start / 3;
    }
    CHECK(left >= 0.1f);
}

TEST_CASE("a pump leaks nothing at any speed") {
    for (const float speed : variants({2.0f, 10.0f, 30.0f})) {
        World world = with_tank(8);
        const auto water = add_water(world, Aabb{{0, 0}, {4, 2}});
        const auto piston =
            world.collider(world.add_collider(Segment{{0, -1}, {0, 300}}, {.position = {4, 0}}).value());
        piston.set_velocity({-speed, 0}).value();
        watch(world, variants({3.0f, 0.5f}).front(), [&] {
            if (piston.position().x < 2.1f) piston.set_velocity({speed, 0}).value();
            if (piston.position().x > 5) piston.set_velocity({-speed, 0}).value();
        });
        CHECK(strays(water, Aabb{{0, 0}, {piston.position().x, 300}}) == 0);
    }
}

TEST_CASE("a spinning drum leaks nothing") {
    for (const float spin : variants({3.0f, 20.0f})) {
        World world;
        Chain rim{.closed = true};
        for (int i = 0; i < 12; ++i) rim.points.push_back(direction(static_cast<float>(i) * pi<float> / 6) * 2.5f);
        const ColliderId drum = world.add_collider(rim, {.spin = spin}).value();
        const auto water = add_water(world, Circle{{}, 1.6f});
        run_for(world, 2).value();
        CHECK(strays(water, drum) == 0);
    }
}

TEST_CASE("a wedge holds what is fired into it at 300 m/s") {
    World world;
    const ColliderId wedge = world.add_collider(Chain{{{-3.52f, 20}, {0, 0}, {3.52f, 20}}, true}).value();
    const auto water = world.liquid(world.add_liquid().value());
    water.fill(Aabb{{-1, 14}, {1, 18}}, {.velocity = {0, -300}}).value();
    const float energy = world.energy().total();
    CHECK(greatest_over(world, 1, [&] { return world.energy().total(); }) <= energy * 1.01f);
    CHECK(strays(water, wedge) == 0);
}

TEST_CASE("a region that is filled twice swells gently to twice its area") {
    World world = with_tank(4);
    const auto water = add_water(world, Aabb{{0, 0}, {4, 1}});
    water.fill(Aabb{{0, 0}, {4, 1}}).value();
    CHECK(top_speed_over(world, water, 4) <= 15);
    CHECK(2 * center_of(water).y == within(0.03, 2));
}

TEST_CASE("liquid that is crushed with no room doesn't explode, and comes back") {
    World world = with_tank(2);
    const auto water = add_water(world, Aabb{{0, 0}, {2, 1}});
    const auto piston = world.collider(world.add_collider(Aabb{{-1, 0}, {3, 1}}, {.position = {0, 1.1f}}).value());
    for (const float speed : {-1.0f, 0.0f, 3.0f, 0.0f, 0.0f, 0.0f}) {
        piston.set_velocity({0, speed}).value();
        CHECK(top_speed_over(world, water, 1) <= 15);
    }
    CHECK(strays(water, Aabb{{0, 0}, {2, 3.1f}}) == 0);
    CHECK(2 * center_of(water).y == within(0.15, 1));
}

TEST_CASE("stirring is not felt through a thin wall") {
    World world = with_tank(4);
    world.add_collider(Segment{{2, 0}, {2, 9}}).value();
    const auto calm = add_water(world, Aabb{{0, 0}, {2, 1}});
    add_water(world, Aabb{{2, 0}, {4, 1}});
    run_for(world, 3).value();
    world.add_collider(Segment{{-0.7f, 0}, {0.7f, 0}}, {.position = {3, 0.8f}, .spin = 6}).value();
    CHECK(top_speed_over(world, calm, 1) < 0.2f);
}

TEST_CASE("the seams of tiles are not felt") {
    const auto level_on = [](bool tiles) {
        World world = with_tank(4, {});
        for (int i = 0; tiles && i < 8; ++i) {
            const float left = 0.5f * static_cast<float>(i);
            world.add_collider(Aabb{{left, 0}, {left + 0.5f, 0.5f}}).value();
        }
        if (!tiles) world.add_collider(Aabb{{0, 0}, {4, 0.5f}}).value();
        const auto water = add_water(world, Aabb{{0, 0.5f}, {4, 1}});
        CHECK(sleeps_by(world, water, 20));
        return center_of(water).y;
    };
    CHECK(level_on(true) == around(level_on(false), 0.003));
}

TEST_CASE("water behaves alike at any spacing, time step, unit and distance from the origin") {
    struct Case {
        float spacing, time_step, unit, distance;
    };
    for (const Case each : variants<Case>({{0.1f, 1 / 20.0f, 1, 0},
                                           {0.05f, 1 / 60.0f, 1, 0},
                                           {0.1f, 1 / 240.0f, 1, 10'000},
                                           {0.1f, 1 / 60.0f, 100, 0}})) {
        const auto [spacing, time_step, unit, distance] = each;
        INFO(spacing, " m, ", time_step, " s, ", unit, " a meter, at ", distance);
        World world = world_with({.gravity = {0, -9.81f * unit}, .time_step = time_step, .units_per_meter = unit});
        const auto at = [&](float x, float y) { return Vec2{each.distance + x, y} * each.unit; };
        world.add_collider(Chain{{at(0, 9), at(0, 0), at(1.5f, 0), at(1.5f, 9)}}).value();
        const auto water =
            add_water(world, Aabb{at(0, 0), at(1, 1.5f)}, {.spacing = spacing * unit, .density = 1000 / (unit * unit)});
        CHECK(sleeps_by(world, water, 25));
        CHECK(center_of(water).y / unit == within(0.02, 0.5));
    }
}

TEST_CASE("a stream that drops fall into stays a stream, and one under water keeps its rate") {
    World world = with_tank(2);
    const auto water = world.liquid(world.add_liquid().value());
    const Segment mouth{{-9.2f, 0}, {-8.8f, 0}};
    watch(world, 2, [&] {
        water.pour(mouth, {.velocity = {0, -4}}).value();
        if (world.time() < 0.1f) water.add_particle({-9 + world.time(), 0.5f + 9 * world.time()}).value();
    });
    const std::size_t near_mouth = water.count(Aabb{{-20, -2}, {0, 9}}).value();
    CHECK(water.count(Aabb{{-9.35f, -2}, {-8.65f, 0.1f}}).value() == near_mouth);

    water.drain(Aabb{{-99, -99}, {0, 9}}).value();
    water.fill(Aabb{{0, 0}, {2, 2}}).value();
    watch(world, 2.5f, [&] { water.pour({{0.8f, 0.3f}, {1.2f, 0.3f}}, {.velocity = {0, 2}}).value(); });
    CHECK(top_speed_over(world, water, 2) < 6);
    CHECK(2 * center_of(water).y == within(0.03, 3));
}

TEST_CASE("a drop falls freely, and the air's drag sets its terminal speed") {
    World world = world_with({.drag = 2, .wind = {3, 0}});
    const auto water = world.liquid(world.add_liquid({.gravity_scale = 0.5f}).value());
    water.add_particle({}).value();
    run_for(world, 5).value();
    CHECK(water.velocities()[0].x == within(0.01, 3));
    CHECK(water.velocities()[0].y == within(0.01, -0.5 * gravity / 2));
}

TEST_CASE("a drop on a floor stops, and a belt carries it") {
    for (const float belt : {0.0f, 2.0f}) {
        World world = world_with();
        add_floor(world, {.surface_speed = belt});
        const auto water = world.liquid(world.add_liquid().value());
        water.add_particle({0, 0.1f}, {.velocity = {-3, 0}}).value();
        run_for(world, 4).value();
        CHECK(water.velocities()[0].x == around(belt, 0.01));
    }
}

TEST_CASE("a one-way platform holds liquid, and lets a jet up through") {
    World world = world_with();
    world.add_collider(Segment{{-50, 1}, {50, 1}}, {.one_way = {0, 1}}).value();
    const auto water = world.liquid(world.add_liquid().value());
    water.fill(Aabb{{0, 0}, {0.5f, 0.5f}}, {.velocity = {0, 8}}).value();
    run_for(world, 3).value();
    CHECK(strays(water, Aabb{{-50, 1}, {50, 9}}) == 0);
}

TEST_SUITE_END();
