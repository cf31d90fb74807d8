#include "support/medley.hpp"

using namespace pliant;
using namespace support;

namespace {

/// The most that the world's energy rises above its lowest so far, in J.
float greatest_gain(World& world, float seconds) {
    float lowest = world.energy().total();
    return greatest_over(world, seconds, [&] {
        lowest = std::min(lowest, world.energy().total());
        return world.energy().total() - lowest;
    });
}

}  // namespace

TEST_SUITE_BEGIN("conservation");

TEST_EACH_INTEGRATOR("a light body that is pinched between two heavy ones passes all the momentum on") {
    for (const auto& [name, shape] : kinds()) {
        INFO(name);
        World world = weightless<I>();
        add(world, crate({.mass = 50}), {.position = {-1.4f, 0}, .velocity = {4, 0}});
        add(world, shape);
        const auto far = add(world, crate({.mass = 30}), {.position = {1.2f, 0}});
        run_for(world, 1.5f);
        CHECK(momentum(world).x == within(0.001, 200));
        CHECK(far.velocity().x > 2.4f);
    }
}

TEST_EACH_INTEGRATOR("random bodies that meet in free space keep both momenta, and gain no energy") {
    for (std::uint64_t seed = 0; seed < variants({is_default<I> ? 40u : 10u, 3u}).front(); ++seed) {
        INFO("seed ", seed);
        const Conservation found = collide_medley<I>(seed);
        CHECK(found.momentum_error <= 0.001f);
        CHECK(found.angular_error <= 0.02f);
        CHECK(found.energy_gain <= 0.05f);
    }
}

TEST_CASE("a glancing hit keeps the angular momentum, however hard it is") {
    for (const auto& [name, shape] : kinds()) {
        if (name == "particle") continue;  // It has no spin to take up the torque of friction.
        for (const float speed : variants({4.0f, 15.0f, 40.0f})) {
            INFO(name, " at ", speed);
            World world = weightless();
            add(world, shape, {.position = {-1.2f, 0.3f}, .velocity = {speed, 0}});
            add(world, blob(), {.position = {1.2f, -0.3f}, .velocity = {-speed, 0}});
            run_for(world, 0.5f);
            CHECK(angular_momentum(world) == within(0.02, -0.6f * speed));
            CHECK(world.energy().total() < 0.9f * speed * speed);
        }
    }
}

TEST_CASE("a row of elastic balls hands the speed on to the last") {
    World world = weightless();
    std::vector<BodyView> row;
    for (const float x : {-3.0f, 0.0f, 1.0f, 2.0f, 3.0f, 4.0f})
        row.push_back(add(world, ball(), {.position = {x, 0}, .friction = 0, .restitution = 1}));
    row.front().set_velocity({3, 0});
    run_for(world, 1.5f);
    CHECK(row.back().velocity().x == within(0.01, 3));
    CHECK(world.energy().kinetic == within(0.01, 4.5));
}

TEST_CASE("an undamped body with a restitution of 1 never gains energy") {
    constexpr Material undamped{.damping_ratio = 0};
    for (const auto& shape : {box({.material = undamped}), blob({.material = undamped}), crate()}) {
        for (const float tilt : variants({0.0f, 0.5f})) {
            World world = world_with();
            world.add_collider(Segment{{-2000, 0}, {2000, 0}}).value();
            add(world, shape, {.position = {0, 3}, .angle = tilt, .restitution = 1});
            CHECK(greatest_over(world, 15, [&] { return world.energy().total(); }) <= 1.05 * 3 * gravity);
        }
    }
}

TEST_CASE("a blob bounces about as high as its restitution says") {
    for (const float restitution : {0.7f, 0.9f}) {
        World world = world_with();
        add_floor(world);
        const auto jelly = add(world, blob(), {.position = {0, 3.51f}, .restitution = restitution});
        run_for(world, 1);
        const float height = greatest_over(world, 1, [&] { return jelly.center().y - 0.51f; });
        CHECK(height == within(0.2, 3 * restitution * restitution));
    }
}

TEST_EACH_INTEGRATOR("a mass that circles on a link keeps its speed") {
    World world = weightless<I>();
    Blueprint sling = nail();
    sling.add_link(0, sling.add_mass({.position = {0, 0.8f}, .velocity = {15, 0}}));
    const auto stone = add(world, sling).mass_at(1);
    run_for(world, 8);
    CHECK(length(stone.velocity()) == around(14.3, 0.8));
    CHECK(length(stone.position()) == within(0.01, 0.8));
}

TEST_CASE("a weighted rope that falls over a rough drum gains no energy") {
    World world = world_with();
    world.add_collider(Circle{{0, -1.5f}, 1.5f}).value();
    Blueprint line = rope({.length = 11, .links = 110, .mass = 0.25f}).value();
    line.masses.front().mass += 3;
    line.masses.back().mass += 1.5f;
    add(world, line, {.position = {0, 0.05f}});
    CHECK(greatest_gain(world, 3) < 2);
}

TEST_SUITE_END();
