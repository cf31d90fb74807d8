#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// m that a rope slips in 4 s over half of a peg with a friction of 0.5, with `load` kg against 1 kg.
float capstan_slip(float load) {
    constexpr float radius = 0.43f;
    constexpr float tail = 3;
    constexpr float arc = pi<float> * radius;
    World world = world_with();
    world.add_collider(Circle{{0, 0}, 0.4f}, {.friction = 0.5f}).value();
    Blueprint line = rope({.length = 2 * tail + arc, .links = 80, .mass = 0.1f}).value();
    for (MassDef& mass : line.masses) {
        const float along = mass.position.x;
        const float on_peg = std::clamp(along, -arc / 2, arc / 2);
        mass.position = direction(pi<float> / 2 - on_peg / radius) * radius - Vec2{0, std::abs(along - on_peg)};
    }
    line.masses.front().mass += load;
    line.masses.back().mass += 1;
    const auto heavy_end = add(world, line, {.friction = 0.5f}).mass_at(0);
    run_for(world, 1);
    const float before = heavy_end.position().y;
    run_for(world, 4);
    return before - heavy_end.position().y;
}

}  // namespace

TEST_SUITE_BEGIN("friction");

TEST_EACH_INTEGRATOR("a slow body on ice slides as far as friction alone lets it") {
    constexpr float friction = 0.005f;
    constexpr float speed = 0.2f;
    for (const auto& shape : {crate(), box()}) {
        World world = world_with<I>(WorldDef{});
        add_floor(world, {.friction = friction});
        auto puck = add(world, shape, {.position = {0, 0.51f}, .friction = friction});
        run_for(world, 0.4f);
        puck.set_velocity({speed, 0});
        run_for(world, 5);
        CHECK(puck.center().x == within(0.05, speed * speed / (2 * friction * static_cast<float>(gravity))));
    }
}

TEST_CASE("a rope on a capstan holds below the ratio of exp(friction x angle), which is 4.8, and runs above it") {
    CHECK(capstan_slip(2) == around(0, 0.01));
    CHECK(capstan_slip(4) == around(0, 0.01));
    CHECK(capstan_slip(6) > 1);
}

TEST_CASE("the seams between welded crates are not felt") {
    World world = world_with();
    for (int i = 0; i < 20; ++i) {
        const auto tile = add(world, crate({.size = {0.5f, 0.5f}}), {.position = {0.52f * static_cast<float>(i), 0}});
        world.add_joint({}, tile.id(), WeldJoint{.point = tile.center()}).value();
    }
    auto slider = add(world, crate(), {.position = {0.6f, 0.77f}, .friction = 0});
    run_for(world, 1);
    slider.set_velocity({4, 0});
    run_for(world, 2);
    CHECK(slider.velocity().x == within(0.01, 4));
}

TEST_CASE("a swing with a load on its seat swings on") {
    constexpr float drop = 2;
    constexpr float speed = 0.15f;
    World world;
    const auto seat = add(world, crate({.size = {1.5f, 0.1f}}), {.velocity = {speed, 0}});
    for (const MassIndex corner : {2u, 3u}) {
        const auto hook = add(world, nail(), {.position = seat.mass_at(corner).position() + Vec2{0, drop}});
        world.add_link({hook.id(), 0}, {seat.id(), corner}).value();
    }
    add(world, crate({.size = {0.5f, 0.5f}, .mass = 3}), {.position = {0, 0.32f}, .velocity = {speed, 0}});
    run_for(world, 6);
    CHECK(greatest_over(world, 3, [&] { return seat.center().x; }) ==
          within(0.05, speed * std::sqrt(drop / static_cast<float>(gravity))));
}

TEST_SUITE_END();
