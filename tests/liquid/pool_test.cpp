#include <numbers>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

constexpr Aabb lake{{-20, -20}, {20, 0}};

/// m^2 of an outline that is under y = 0.
double area_under(ConstBodyView body) {
    const reference::Outline outline = reference::copy_of(body.outline());
    reference::Outline part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
        if (a.y < 0) part.push_back(a);
        if ((a.y < 0) != (b.y < 0)) part.push_back(lerp(a, b, a.y / (a.y - b.y)));
    }
    return part.empty() ? 0 : static_cast<double>(reference::area(part));
}

}  // namespace

TEST_SUITE_BEGIN("pools");

TEST_EACH_INTEGRATOR("a body in a pool displaces its own mass, and sleeps") {
    for (const float mass : variants({1.0f, 100.0f, 600.0f, 400.0f})) {
        const Material wood{.elasticity = Elasticity{1e9f, 0.3f}};
        const std::vector<Kind> floats{{"crate", *crate({.size = {1.6f, 0.6f}, .mass = mass})},
                                       {"box", *box({.size = {1.6f, 0.6f}, .mass = mass})},
                                       {"wood", *box({.size = {1.6f, 0.6f}, .mass = mass, .material = wood})},
                                       {"blob", *blob({.mass = mass})}};
        for (const auto& [name, shape] : floats) {
            INFO(std::string(name), " of ", mass, " kg");
            World world = world_with<I>(WorldDef{});
            const PoolView pool = world.pool(world.add_pool(lake).value());
            const auto body = add(world, shape, {.position = {0, 1}, .angle = 0.2f});
            run_for(world, 20).value();
            CHECK(area_under(body) == within(0.01, mass / 1000));
            CHECK(pool.submerged_area(body.id()) == within(0.001, area_under(body)));
            CHECK(body.is_asleep());
        }
    }
}

TEST_CASE("a ball, a capsule and a rope float by their radii") {
    World world;
    const PoolView pool = world.pool(world.add_pool(lake).value());
    const auto half = add(world, ball({.mass = 125 * std::numbers::pi_v<float>}), {.position = {-5, 1}});
    const auto log = add(world, capsule({.mass = 100}), {.position = {0, 1}, .angle = 1});
    const auto cord = add(world, rope({.mass = 10}), {.position = {5, 0.3f}});
    run_for(world, 15).value();
    CHECK(half.center().y == around(0, 0.002));
    CHECK(pool.submerged_area(log.id()) == within(0.01, 0.1));
    CHECK(pool.submerged_area(cord.id()) == within(0.01, 0.01));
}

TEST_CASE("a raft sinks by its load, and a plank that stands on end falls flat") {
    World world;
    world.add_pool(lake).value();
    const auto raft = add(world, crate({.size = {4, 0.5f}, .mass = 200}), {.position = {0, 0.2f}});
    add(world, blob({.mass = 600}), {.position = {0, 1}});
    const auto plank = add(world, crate({.size = {2, 0.3f}, .mass = 300}), {.position = {9, 0}, .angle = 1.5f});
    run_for(world, 15).value();
    CHECK(area_under(raft) == within(0.01, 0.8));
    CHECK(plank.angle() == around(0, 0.01));
}

TEST_CASE("what is dense sinks at its terminal speed, and the current carries it") {
    for (const Blueprint& shape : {*crate({.mass = 1500}), *box({.mass = 1500})}) {
        World world;
        world.add_pool(Aabb{{-99, -99}, {99, 0}}, {.drag = 2, .current = {1.5f, 0}}).value();
        const auto body = add(world, shape, {.position = {0, -1}});
        run_for(world, 10).value();
        CHECK(body.velocity().x == within(0.01, 1.5));
        CHECK(body.velocity().y == within(0.01, -500 * gravity / (2 * 1000)));
    }
}

TEST_CASE("a pool may be concave, acts by its filter, and wakes what it leaves") {
    World world;
    const Polygon steps{{{-9, -9}, {9, -9}, {9, 2}, {0, 2}, {0, 0}, {-9, 0}}};
    const PoolView pool = world.pool(world.add_pool(steps, {.filter = {.mask = 1}}).value());
    const auto low = add(world, crate({.size = {2, 0.5f}, .mass = 500}), {.position = {-4, 0}});
    const auto high = add(world, crate({.size = {2, 0.5f}, .mass = 500}), {.position = {4, 0}});
    const auto ghost = add(world, crate(), {.position = {7, 0}, .filter = {.layers = 2}});
    run_for(world, 15).value();
    CHECK(low.center().y == around(0, 0.002));
    CHECK(high.center().y == around(2, 0.002));
    CHECK(ghost.velocity().y == within(0.001, -15 * gravity));
    REQUIRE(high.is_asleep());
    pool.set_shape(lake).value();
    run_for(world, 10).value();
    CHECK(high.center().y == around(0, 0.002));
    world.remove_pool(pool.id()).value();
    run_for(world, 1).value();
    CHECK(low.velocity().y == within(0.02, -gravity));
}

TEST_CASE("mixed bodies that are thrown into a pool come to rest unharmed") {
    for (const std::uint64_t seed : variants({1u, 2u, 3u, 4u})) {
        reference::Random random(seed);
        World world;
        world.add_collider(Chain{{{-4, 30}, {-4, -4}, {4, -4}, {4, 30}}}).value();
        world.add_pool(lake).value();
        for (int i = 0; i < 8; ++i) {
            const float mass = random.spread(1, 2000);
            const std::array shapes{blob({.mass = mass}), box({.mass = mass}), crate({.mass = mass}),
                                    disc({.mass = mass})};
            add(world, shapes[static_cast<std::size_t>(i) % shapes.size()],
                {.position = {random.between(-3, 3), 1.5f * static_cast<float>(i)}, .spin = random.between(-5, 5)});
        }
        run_for(world, 25).value();
        INFO("seed ", seed);
        CHECK(reference::speed_over_next_second(world) <= 0.05f);
        CHECK(deepest_overlap(world) <= contact_gap);
        CHECK(std::ranges::none_of(reference::outlines_of(world), reference::is_self_crossed));
    }
}

TEST_CASE("a bad pool is refused by name, and changes nothing") {
    World world;
    const PoolView pool = world.pool(world.add_pool(lake).value());
    const std::uint64_t before = state_hash(world);
    CHECK(world.add_pool(Segment{{0, 0}, {1, 0}}).error().code() == ErrorCode::bad_shape);
    CHECK(world.add_pool(lake, {.density = 0}).error().code() == ErrorCode::out_of_range);
    CHECK(pool.set_settings({.drag = std::nanf("")}).error().code() == ErrorCode::not_finite);
    CHECK(pool.set_shape(ColliderId{}).error().code() == ErrorCode::stale_id);
    CHECK(world.remove_pool({}).error().code() == ErrorCode::stale_id);
    CHECK(state_hash(world) == before);
}

TEST_SUITE_END();
