#include "scenes/reference/speed.hpp"
#include "support/medley.hpp"

using namespace pliant;
using namespace support;

namespace {

World with_bin(float width) {
    World world;
    world.add_collider(Chain{{{-width / 2, 60}, {-width / 2, 0}, {width / 2, 0}, {width / 2, 60}}}).value();
    return world;
}

bool falls_asleep(World& world, float seconds) {
    do world.step();
    while (world.report().awake_bodies > 0 && world.time() < seconds);
    return world.report().awake_bodies == 0;
}

}  // namespace

TEST_SUITE_BEGIN("rest");

TEST_CASE("a ball that is wedged between a blob and a wall comes to rest") {
    for (const float width : variants({1.15f, 1.3f, 1.45f, 1.6f, 1.75f})) {
        INFO("width ", width);
        for (const float mass : {1.0f, 6.0f}) {
            World world = with_bin(width);
            add(world, blob(), {.position = {width / 2 - 0.52f, 0.52f}});
            add(world, ball({.mass = mass}), {.position = {0.52f - width / 2, 1.8f}});
            CHECK(falls_asleep(world, 15));
        }
    }
}

TEST_CASE("a jar of fruit of all sizes comes to rest") {
    for (const std::uint64_t seed : variants({1u, 2u, 3u})) {
        INFO("seed ", seed);
        reference::Random random(seed);
        World world = with_bin(5);
        for (int i = 0; i < variants({30, 10}).front(); ++i) {
            const float radius = random.spread(0.15f, 1);
            add(world, blob({.radius = radius, .mass = 4 * radius * radius}),
                {.position = {random.between(-1.4f, 1.4f), 1.1f + 1.9f * static_cast<float>(i)}});
        }
        CHECK(falls_asleep(world, 30));
        CHECK(deepest_overlap(world) <= contact_gap);
    }
}

TEST_CASE("a wide pile of blobs stops swaying") {
    World world = World::create(reference::pile_settings()).value();
    reference::add_pile(world, variants({400, 20}).front());
    run_for(world, 9).value();
    CHECK(reference::speed_over_next_second(world) <= 0.05f);
}

TEST_CASE("a ball stops rocking in a soft ring") {
    World world = with_bin(6);
    add(world, ring(), {.position = {0, 0.52f}});
    add(world, ball({.radius = 0.25f}), {.position = {0.03f, 0.52f}, .velocity = {1, 0}});
    CHECK(falls_asleep(world, 15));
}

TEST_CASE("a tall pyramid of crates stands and sleeps") {
    const int rows = variants({30, 8}).front();
    World world = with_bin(50);
    BodyId top;
    for (int row = 0; row < rows; ++row) {
        for (int i = row; i < rows; ++i) {
            const float x = 1.08f * (static_cast<float>(i) - static_cast<float>(row + rows - 1) / 2);
            top = add(world, crate(), {.position = {x, 0.52f + 1.03f * static_cast<float>(row)}}).id();
        }
    }
    CHECK(falls_asleep(world, 5));
    CHECK(world.body(top).center().x == around(0, 0.02));
    CHECK(world.body(top).center().y == around(1.02f * static_cast<float>(rows) - 0.51f, 0.05));
}

TEST_CASE("a post that is dropped upright stays upright") {
    for (int i = 0; i < variants({25, 3}).front(); ++i) {
        World world = with_bin(20);
        const auto post =
            add(world, crate({.size = {0.25f, 1.4f}}), {.position = {0, 1 + 0.13f * static_cast<float>(i)}});
        CHECK(falls_asleep(world, 4));
        CHECK(post.angle() == around(0, 0.01));
    }
}

TEST_CASE("a slack string makes no difference to a blob under a heavy load") {
    const auto height_of_load = [](bool has_string) {
        World world = with_bin(12);
        for (const float x : {-1.5f, 1.5f}) {
            const BodyId foot = add(world, blob(), {.position = {x, 0.52f}}).id();
            if (has_string) world.add_link({foot, 2}, {foot, 9}, {.rest_length = 10.0f, .pull_only = true}).value();
        }
        const auto slab = add(world, crate({.size = {6, 0.5f}, .mass = 1500}), {.position = {0, 1.3f}});
        CHECK(falls_asleep(world, 15));
        return slab.bounds().lower.y;
    };
    const float without = height_of_load(false);
    CHECK(without > 0.5f);
    CHECK(height_of_load(true) == within(0.05, without));
}

TEST_EACH_INTEGRATOR("random bodies in a closed room end untangled and at rest") {
    for (std::uint64_t seed = 0; seed < variants({is_default<I> ? 8u : 2u, 1u}).front(); ++seed) {
        INFO("seed ", seed);
        const Calm found = settle_medley<I>(seed);
        CHECK(found.speed <= 0.05f);
        CHECK(found.depth <= contact_gap);
        CHECK(found.least_area >= 0.8f);
        CHECK_FALSE(found.is_crossed);
    }
}

TEST_SUITE_END();
