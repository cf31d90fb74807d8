#include "liquid/common.hpp"
#include "support/medley.hpp"

using namespace pliant;
using namespace support;

namespace {

Blueprint plank(bool is_soft, float relative_density) {
    constexpr Vec2 size{1.6f, 0.6f};
    const float mass = 1000 * size.x * size.y * relative_density;
    return (is_soft ? box({.size = size, .mass = mass}) : crate({.size = size, .mass = mass})).value();
}

std::vector<Kind> light_kinds() {
    return variants<Kind>({{"box", box().value()},
                           {"crate", crate().value()},
                           {"ball", ball().value()},
                           {"rope", rope().value()},
                           {"blob", blob().value()}});
}

/// Runs to 20 s, by when a body of a thousandth of the water's density is to lie calmly on 2 m of it.
void check_surfaces(World& world, ConstLiquidView water, ConstBodyView body, const Blueprint& shape) {
    while (world.time() < 19) {
        run_for(world, 0.25f).value();
        REQUIRE(reference::count_inside(water, body) == 0);
    }
    CHECK(reference::speed_over_next_second(world) <= 0.05f);
    CHECK(body.bounds().lower.y == around(2, 0.12));
    if (body.ring_count() > 0) CHECK(reference::is_intact(body, shape));
    CHECK(strays(water, Aabb{{0, 0}, {4, 3}}) == 0);
}

/// Of the bodies and the liquids.
Vec2 all_momentum(const World& world) {
    Vec2 sum = momentum(world);
    for (const LiquidId id : world.liquids()) {
        const auto liquid = world.liquid(id);
        for (const Vec2 v : liquid.velocities())
            sum += v * (liquid.mass() / static_cast<float>(liquid.particle_count()));
    }
    return sum;
}

}  // namespace

TEST_SUITE_BEGIN("floating");

TEST_EACH_INTEGRATOR("long liquid: a box floats at the draft of Archimedes, or sinks") {
    for (const bool is_soft : {false, true}) {
        for (const float density : {0.25f, 0.5f, 0.75f, 1.5f}) {
            INFO("soft ", is_soft, ", density ", density);
            World world = with_tank<I>(4, {});
            const auto water = add_water(world, Aabb{{0, 0}, {4, 2}});
            const auto body = add(world, plank(is_soft, density), {.position = {2, 2.3f}});
            run_for(world, density > 1 ? 3.5f : 15).value();
            if (density > 1) CHECK(body.bounds().lower.y <= 0.15f);
            if (density < 1) CHECK(reference::submerged_area(water, body, 4) / body.area() == around(density, 0.035));
            CHECK(reference::count_inside(water, body) == 0);
        }
    }
}

TEST_EACH_INTEGRATOR("long liquid: light bodies that are dropped on water lie on it") {
    for (const auto& [name, shape] : light_kinds()) {
        INFO(std::string(name));
        World world = with_tank<I>(4, {});
        const auto water = add_water(world, Aabb{{0, 0}, {4, 2}});
        check_surfaces(world, water, add(world, shape, {.position = {2, 4}}), shape);
    }
}

TEST_EACH_INTEGRATOR("long liquid: light bodies that water is poured over come up") {
    for (const auto& [name, shape] : light_kinds()) {
        INFO(std::string(name));
        World world = with_tank<I>(4, {});
        const auto body = add(world, shape, {.position = {2, 0.52f}});
        run_for(world, 0.5f).value();
        check_surfaces(world, add_water(world, Aabb{{0, 1.2f}, {4, 3.2f}}), body, shape);
    }
}

TEST_CASE("a crate in water too shallow for it stays on the floor") {
    World world = with_tank(3, {});
    const auto body = add(world, crate({.mass = 500}), {.position = {1.5f, 0.51f}});
    const auto water = add_water(world, Aabb{{0, 0}, {3, 0.3f}});
    CHECK(sleeps_by(world, water, 10));
    CHECK(body.center().y == around(0.51, 0.01));
}

TEST_CASE("a hull of steel floats by what it displaces") {
    World world = with_tank(4, {});
    add_water(world, Aabb{{0, 0}, {4, 1.2f}});
    auto hull =
        polygon(
            {{-1, 0}, {1, 0}, {1, 0.9f}, {0.95f, 0.9f}, {0.95f, 0.05f}, {-0.95f, 0.05f}, {-0.95f, 0.9f}, {-1, 0.9f}},
            {.mass = 800})
            .value();
    hull.rigid = true;
    const auto body = add(world, hull, {.position = {2, 1.2f}});
    run_for(world, 8).value();
    const float level = 1.2f + 0.8f / 4;
    CHECK(level - body.bounds().lower.y == around(0.4, 0.03));
}

TEST_CASE("a tether holds down a float's buoyancy") {
    World world = with_tank(3);
    const auto anchor = add(world, nail(), {.position = {1.5f, 0.1f}});
    const auto buoy = add(world, ball({.mass = 200}), {.position = {1.5f, 1}});
    const auto tether = world.link(world.add_link({anchor.id(), 0}, {buoy.id(), 0}).value());
    add_water(world, Aabb{{0, 0}, {3, 2}});
    run_for(world, 4).value();
    float mean = 0;
    watch(world, 1, [&] { mean += tether.force() / 60; });
    CHECK(mean == within(0.12, (1000 * pi<double> / 4 - 200) * gravity));
}

TEST_EACH_INTEGRATOR("a water balloon that is dropped 5 m keeps its water") {
    for (const float mass : variants({1.0f, 500.0f, 20.0f})) {
        const bool is_bag = mass == 20;
        INFO("mass ", mass);
        World world = world_with<I>();
        add_floor(world);
        const auto body = add(
            world,
            is_bag ? balloon({.radius = 0.85f, .mass = mass}) : ring({.radius = 1, .inner_radius = 0.8f, .mass = mass}),
            {.position = {0, 6}});
        if (is_bag) body.set_pressure(0).value();
        const auto water = add_water(world, Circle{{0, 6}, 0.72f});
        run_for(world, 3).value();
        const auto hollow = reference::copy_of(body.ring(body.ring_count() - 1));
        CHECK(strays(water, pliant::Polygon{hollow}) == 0);
        CHECK(std::abs(reference::area(hollow)) >= 0.9f * water.area());
    }
}

TEST_CASE("a body that is put into water, and water that is put into a body, come apart") {
    World world = with_tank(3, {});
    const auto water = add_water(world, Aabb{{0, 0}, {3, 1.5f}});
    const auto body = add(world, crate({.mass = 3000}), {.position = {1.5f, 0.51f}});
    const auto rock = world.add_collider(Aabb{{0, 0}, {0.5f, 0.5f}}).value();
    water.add_particle({1.5f, 0.1f}).value();
    CHECK(top_speed_over(world, water, 2) <= 15);
    CHECK(reference::count_inside(water, body) == 0);
    CHECK(water.count(rock).value() == 0);
    CHECK(strays(water, Aabb{{0, 0}, {3, 9}}) == 0);
}

TEST_EACH_INTEGRATOR("a jet and mixed bodies keep their momentum, and gain no energy") {
    for (const std::uint64_t seed : variants({1u, 2u, 3u, 4u, 5u, 6u})) {
        INFO("seed ", seed);
        reference::Random random(seed);
        World world = weightless<I>();
        const auto water = world.liquid(world.add_liquid({.viscosity = seed % 3 == 0 ? 1.0f : 0.0f}).value());
        water.fill(Aabb{{-4, -1}, {-2.5f, 1}}, {.velocity = {random.between(2, 15), 0}}).value();
        for (int i = 0; i < 3; ++i) {
            const float mass = random.spread(1, 1000);
            const std::array shapes{blob({.mass = mass}),
                                    box({.mass = mass}),
                                    crate({.mass = mass}),
                                    ball({.mass = mass}),
                                    capsule({.length = 0.5f, .mass = mass}),
                                    rope({.length = 1, .links = 8, .mass = mass})};
            add(world, shapes[(seed + 2 * static_cast<std::uint64_t>(i)) % shapes.size()],
                {.position = {random.between(-1.5f, 0), 1.5f * static_cast<float>(i - 1)},
                 .angle = random.between(0, 6)});
        }
        const Vec2 before = all_momentum(world);
        const float energy = world.energy().total();
        CHECK(greatest_over(world, 1.5f, [&] { return world.energy().total(); }) <= 1.05f * energy);
        CHECK(length(all_momentum(world) - before) <= 0.001f * length(before));
        CHECK(length(momentum(world)) > 0);
        for (const BodyId id : world.bodies()) CHECK(reference::count_inside(water, world.body(id)) == 0);
    }
}

TEST_SUITE_END();
