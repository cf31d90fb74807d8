#include "support/stage.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

/// Its hollow is 1.5 wide, and the floor of that is 0.25 below its origin.
Blueprint cup(bool rigid) {
    Blueprint shape = cell_shape({"#...#", "#...#", "#####"}, 0.5f, 3, 2e4f);
    shape.rigid = rigid;
    return shape;
}

Blueprint pinned(Blueprint shape) {
    for (MassDef& mass : shape.masses) mass.pinned = true;
    return shape;
}

}  // namespace

TEST_SUITE_BEGIN("body contact");

TEST_CASE("every kind of body comes to rest on every flat kind") {
    for (const Kind& below : {Kind{"box", standard_box()}, {"crate", *crate()}, {"pinned", pinned(standard_box())}}) {
        for (const Kind& above : kinds()) {
            INFO(above.name, " on ", below.name);
            World world = world_with();
            add_floor(world);
            const auto base = add(world, below.shape, {.position = {0, 0.51f}});
            const auto body = add(world, above.shape, {.position = {0, 2}});
            run_for(world, 4);
            CHECK(body.bounds().lower.y - base.bounds().upper.y == around(0, contact_gap));
            CHECK(speed_over_next_second(world) <= 0.01f);
        }
    }
}

TEST_CASE("a concave body holds what falls into its hollow") {
    for (const bool rigid : {false, true}) {
        for (const Kind& kind : kinds()) {
            INFO(kind.name, ", rigid cup: ", rigid);
            World world = world_with();
            add_floor(world);
            add(world, cup(rigid), {.position = {0, 0.76f}});
            const auto body = add(world, kind.shape, {.position = {0.1f, 3}});
            run_for(world, 4);
            CHECK(body.bounds().lower.y == around(0.52, contact_gap));
            CHECK(std::abs(body.center().x) < 0.4f);
        }
    }
}

TEST_CASE("two hooks hold each other") {
    for (const bool rigid : {false, true}) {
        INFO("rigid: ", rigid);
        World world = world_with();
        add(world, pinned(cup(false)));
        Blueprint hook = cell_shape({"######", "#....#", "#....#", "#.....", "#.....", "#.....", "#.....", "######"},
                                    0.25f, 1, 2e4f);
        hook.rigid = rigid;
        const auto body = add(world, hook, {.position = {-1, 0.1f}});
        run_for(world, 4);
        CHECK(body.center().y > -0.5f);
        CHECK(deepest_overlap(world) <= 0.025f);
    }
}

TEST_CASE("a small body stays in the hole of a ring, however it is thrown about") {
    for (const bool rigid : {false, true}) {
        for (const Kind& kind : kinds()) {
            for (const float speed : variants({0.0f, 5.0f, 30.0f})) {
                INFO(kind.name, " at ", speed, " m/s, rigid ring: ", rigid);
                World world = world_with();
                add_floor(world);
                Blueprint tire = *ring({.radius = 2, .inner_radius = 1.5f, .points = 24, .mass = 5});
                tire.rigid = rigid;
                const auto host = add(world, tire, {.position = {0, 2.2f}});
                const auto guest = add(world, kind.shape, {.position = {0, 2.2f}, .velocity = {speed, 0}});
                CHECK(greatest_over(world, 2, [&] { return depth(guest.center(), copy_of(host.ring(1))) <= 0; }) ==
                      false);
                CHECK(deepest_overlap(world) <= 0.025f);
            }
        }
    }
}

TEST_CASE("a pinned body stops a fast one, and doesn't move") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        const auto wall = add(world, pinned(*box({.size = {0.2f, 4}, .columns = 2, .rows = 3})));
        const Outline before = copy_of(wall.positions());
        const auto body = add(world, kind.shape, {.position = {-3, 0.3f}, .velocity = {100, 0}});
        CHECK(greatest_over(world, 1, [&] { return body.center().x; }) < -0.1f);
        CHECK(copy_of(wall.positions()) == before);
    }
}

TEST_CASE("a grain rests on a body hundreds of times its size") {
    const std::vector<Kind> grains{{"blob", *blob({.radius = 0.025f, .points = 8, .mass = 0.01f})},
                                   {"box", *box({.size = {0.05f, 0.05f}, .columns = 2, .rows = 2, .mass = 0.01f})},
                                   {"crate", *crate({.size = {0.05f, 0.05f}, .mass = 0.01f})},
                                   {"particle", particle(0.025f, 0.01f)}};
    for (const Kind& kind : grains) {
        INFO(kind.name);
        World world = world_with();
        add_floor(world);
        const auto giant = add(world, box({.size = {10, 10}, .mass = 1000}), {.position = {0, 5.01f}});
        const auto grain = add(world, kind.shape, {.position = {0.7f, 11}});
        run_for(world, 3);
        CHECK(grain.bounds().lower.y - giant.bounds().upper.y == around(0, contact_gap));
        CHECK(grain.center().x == around(0.7, 0.1));
    }
}

TEST_CASE("a wide plank rests on two small bodies between its masses") {
    const std::vector<Kind> props{{"box", *box({.size = {0.2f, 0.2f}, .columns = 3, .rows = 3})},
                                  {"crate", *crate({.size = {0.2f, 0.2f}})},
                                  {"ball", *ball({.radius = 0.1f})},
                                  {"particle", particle(0.1f)}};
    for (const Kind& kind : props) {
        INFO(kind.name);
        World world = world_with();
        add_floor(world);
        for (const float x : {-3.0f, 3.0f}) add(world, kind.shape, {.position = {x, 0.11f}});
        const auto plank =
            add(world, box({.size = {10, 1}, .columns = 2, .rows = 2, .mass = 20}), {.position = {0, 1}});
        run_for(world, 3);
        CHECK(plank.bounds().lower.y == around(0.22, contact_gap));
    }
}

TEST_CASE("particles with a radius fill a tube in single file") {
    for (const bool one_body : {false, true}) {
        INFO("as one body: ", one_body);
        World world = world_with();
        world.add_collider(Chain{{{-0.101f, 9}, {-0.101f, 0}, {0.101f, 0}, {0.101f, 9}}}).value();
        Blueprint all;
        for (int i = 0; i < 10; ++i)
            all.add_mass({.position = {0, 0.5f + 0.3f * static_cast<float>(i)}, .radius = 0.1f});
        if (one_body) add(world, all);
        for (const MassDef& mass : one_body ? std::vector<MassDef>{} : all.masses)
            add(world, Blueprint{.masses = {mass}});
        run_for(world, 3);
        CHECK(world.body(std::ranges::max(world.bodies())).bounds().upper.y == around(2, contact_gap));
    }
}

TEST_CASE("any two kinds of body keep their momentum and their order in a collision, and gain no energy") {
    for (const Kind& light : kinds()) {
        for (Kind heavy : kinds()) {
            if (heavy.name == "box") heavy.shape = standard_box(2e5f);
            if (heavy.name == "blob") heavy.shape = *blob({.mass = 10});
            for (MassDef& mass : heavy.shape.masses) mass.mass = 10 / static_cast<float>(heavy.shape.masses.size());
            for (const float speed : variants({3.0f, 50.0f})) {
                INFO("a heavy ", heavy.name, " hits a ", light.name, " at ", speed, " m/s");
                World world = weightless();
                const auto hammer = add(world, heavy.shape, {.position = {-1.5f, 0.05f}, .velocity = {speed, 0}});
                const auto target = add(world, light.shape);
                const float energy = world.energy().total();
                CHECK(greatest_over(world, 1, [&] { return world.energy().total(); }) <= energy * 1.001f);
                CHECK(length(momentum(world) - Vec2{10 * speed, 0}) <= 0.01f * speed);
                CHECK(target.center().x > hammer.center().x);
            }
        }
    }
}

TEST_CASE("a bouncy ball hands all its speed to its twin") {
    World world = weightless();
    const auto first = add(world, ball(), {.position = {-2, 0}, .velocity = {4, 0}, .restitution = 1});
    const auto second = add(world, ball());
    run_for(world, 1);
    CHECK(first.velocity().x == around(0, 0.04));
    CHECK(second.velocity().x == around(4, 0.04));
}

TEST_EACH_INTEGRATOR("ten crates stand in a stack") {
    World world = world_with<I>();
    add_floor(world);
    for (int i = 0; i < 10; ++i) {
        add(world, crate(), {.position = {i % 2 == 0 ? 0.01f : -0.01f, 0.55f + 1.05f * static_cast<float>(i)}});
    }
    run_for(world, 10);
    const auto top = world.body(std::ranges::max(world.bodies()));
    CHECK(top.center().y == around(9.6, 0.15));
    CHECK(top.center().x == around(0, 0.1));
    CHECK(speed_over_next_second(world) <= 0.01f);
}

TEST_CASE("a crate bears one up to a thousand times its mass") {
    for (const float mass : {100.0f, 1000.0f}) {
        for (const float offset : {0.0f, 0.2f}) {
            INFO(mass, " kg, offset ", offset);
            World world = world_with();
            add_floor(world);
            const auto light = add(world, crate(), {.position = {0, 0.52f}});
            const auto heavy = add(world, crate({.mass = mass}), {.position = {offset, 1.6f}});
            run_for(world, 5);
            CHECK(light.center().y == around(0.5, contact_gap));
            CHECK(heavy.center().y - light.center().y == around(1, contact_gap));
            CHECK(heavy.center().x == around(offset, 0.02));
            CHECK(speed_over_next_second(world) <= 0.01f);
        }
    }
}

TEST_EACH_INTEGRATOR("on a slope, a ball rolls at two thirds of g sin and a crate doesn't creep") {
    constexpr float slope = 0.3f;
    World world = world_with<I>();
    add_floor(world, {.angle = -slope});
    const auto wheel = add(world, ball(), {.position = rotated(Vec2{0, 0.5f}, -slope)});
    const auto block = add(world, crate(), {.position = rotated(Vec2{-5, 0.51f}, -slope), .angle = -slope});
    run_for(world, 1);
    const float speed = length(wheel.velocity());
    const Vec2 start = block.center();
    run_for(world, 5);
    CHECK((length(wheel.velocity()) - speed) / 5 == within(0.01, 2 * gravity * std::sin(0.3) / 3));
    CHECK(-wheel.spin() * 0.5f == around(length(wheel.velocity()), 0.05));
    CHECK(length(block.center() - start) <= 0.001f);
}

TEST_CASE("a ball that starts by sliding ends by rolling at two thirds of its speed") {
    World world = world_with();
    add_floor(world);
    const auto wheel = add(world, ball(), {.position = {0, 0.5f}, .velocity = {6, 0}});
    run_for(world, 3);
    CHECK(wheel.velocity().x == within(0.01, 4));
    CHECK(wheel.spin() == within(0.01, -8));
}

TEST_CASE("friction between two bodies carries the upper one along") {
    for (const Kind& kind : {Kind{"box", standard_box()}, {"crate", *crate()}}) {
        INFO(kind.name);
        World world = world_with();
        add_floor(world, {.friction = 0});
        const auto sled =
            add(world, crate({.size = {8, 0.5f}, .mass = 3}), {.position = {0, 0.26f}, .velocity = {2, 0}});
        const auto rider = add(world, kind.shape, {.position = {0, 1.03f}});
        run_for(world, 2);
        CHECK(rider.velocity().x == within(0.01, 1.5));
        CHECK(sled.velocity().x == within(0.01, 1.5));
    }
}

TEST_CASE("outlines of a thousand points collide like those of sixteen") {
    World world = weightless();
    const Blueprint fine = *blob({.radius = 2, .points = 1000});
    const auto left = add(world, fine, {.position = {-2.1f, 0}, .velocity = {2, 0}});
    const auto right = add(world, fine, {.position = {2.1f, 0.1f}, .velocity = {-2, 0}});
    run_for(world, 0.6f);
    CHECK(left.velocity().x < right.velocity().x);
    CHECK(length(momentum(world)) <= 0.01f);
    CHECK(deepest_overlap(world) <= 0.025f);
    CHECK(left.area() / left.rest_area() == within(0.1, 1));
}

TEST_SUITE_END();
