#include "liquid/common.hpp"
#include "support/bad_numbers.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("calls on liquids");

TEST_CASE("a fill has the area of its shape, whatever that is") {
    const auto check_fill = [](ShapeRef shape, double area) {
        World world;
        const auto water = add_water(world, shape);
        CHECK(water.area() == around(area, 0.0051));
        CHECK(strays(water, shape) == 0);
        CHECK(water.mass() == within(1e-6, 1000 * water.area()));
    };
    check_fill(Aabb{{-2, 0}, {2, 1}}, 4);
    check_fill(Aabb{{0, 0}, {0.33f, 7.77f}}, 0.33 * 7.77);
    check_fill(Circle{{3, 4}, 1}, pi<double>);
    check_fill(Capsule{{0, 0}, {3, 4}, 0.5f}, 5 + pi<double> / 4);
    check_fill(pliant::Polygon{{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}}, 5);
    check_fill(Chain{{{0, 0}, {0, 2}, {2, 0}}, true}, 2);
    check_fill(Chain{{{0, 0}, {0, 2}, {2, 2}}}, 0.4);
    check_fill(Segment{{0, 0}, {3, 4}}, 0.5);
}

TEST_CASE("a fill leaves out bodies and colliders") {
    World world;
    world.add_collider(Aabb{{-1, -1}, {1, 1}}).value();
    world.add_collider(Circle{{3, 1}, 0.5f}).value();
    world.add_collider(Aabb{{0, 0}, {4, 3}}, {.sensor = true}).value();
    add(world, crate(), {.position = {2, 2}});
    CHECK(add_water(world, Aabb{{0, 0}, {4, 3}}).area() == within(0.015, 12 - 1 - pi<double> / 4 - 1));
}

TEST_CASE("a stream carries its width times its speed, unbroken") {
    for (const float speed : {0.7f, 4.0f, 25.0f}) {
        World world = weightless();
        const auto water = world.liquid(world.add_liquid().value());
        for (int step = 0; step < 60; ++step) {
            water.pour({{0, 0}, {0, 0.4f}}, {.velocity = {speed, 0}}).value();
            world.step();
        }
        CHECK(water.area() == around(0.4f * speed, 0.045));
        CHECK(reference::top_speed(water) == around(speed, 0.3));
    }
}

TEST_CASE("particles keep their order, are counted in a sensor, drain and expire") {
    World world = weightless();
    const auto water = world.liquid(world.add_liquid().value());
    for (int i = 0; i < 6; ++i) {
        const auto lifetime = i == 1 ? std::optional(0.5f) : i == 4 ? std::optional(1.5f) : std::nullopt;
        CHECK(water.add_particle({static_cast<float>(-i), 0}, {.velocity = {0, 1}, .lifetime = lifetime}).value() == i);
    }
    const ColliderId sensor =
        world.add_collider(Aabb{{-1, -1}, {1, 1}}, {.position = {-2.5f, 1}, .sensor = true}).value();
    run_for(world, 1).value();
    CHECK(water.particle_count() == 5);
    CHECK(water.positions(0.5f)[0].y == around(1 - 0.5 / 60, 1e-3));
    std::array<ParticleIndex, 4> room{};
    CHECK(std::ranges::equal(water.find(sensor, room).value(), std::array{1U, 2U}));
    CHECK(water.find(sensor, std::span(room).first(1)).value().size() == 1);

    CHECK(water.drain(sensor).value() == 2);
    run_for(world, 1).value();
    REQUIRE(water.particle_count() == 2);
    CHECK(water.positions()[1].x == around(-5, 1e-3));
}

TEST_CASE("a blast and an acceleration push the particles in their reach") {
    World world = weightless();
    const auto water = world.liquid(world.add_liquid().value());
    for (const float x : {1.0f, 5.0f}) water.add_particle({x, 0}).value();
    blast(world, {.radius = 2, .speed = 10}).value();
    blast(world, {.radius = 9, .mask = 2}).value();
    water.accelerate(Circle{{5, 0}, 1}, {0, 60}).value();
    run_for(world, 0.5f).value();
    CHECK(length(water.velocities()[0] - Vec2{5, 0}) < 0.01f);
    CHECK(length(water.velocities()[1] - Vec2{0, 1}) < 0.01f);
}

TEST_CASE("ponds sleep apart, and whatever concerns one wakes it") {
    World still = with_tank(1.5f, {});
    const ColliderId shelf = still.add_collider(Chain{{{5, 3}, {5, 1}, {6.5f, 1}, {6.5f, 3}}}).value();
    const LiquidId own = add_water(still, Aabb{{5, 1}, {6.5f, 1.5f}}).id();
    const LiquidId other = add_water(still, Aabb{{0, 0}, {1.5f, 0.5f}}).id();
    const BodyId raft = add(still, crate({.size = {0.6f, 0.2f}, .mass = 40}), {.position = {5.7f, 1.6f}}).id();
    REQUIRE(sleeps_by(still, still.liquid(own), 20));
    REQUIRE(sleeps_by(still, still.liquid(other), 20));
    REQUIRE(still.step().substeps == 0);

    const auto check_wakes = [&](const char* cause, auto change) {
        INFO(std::string(cause));
        World world = still;
        change(world, world.liquid(own));
        run_for(world, 0.3f).value();
        CHECK(!world.liquid(own).is_asleep());
        CHECK(world.liquid(other).is_asleep());
        if (world.body(raft)) CHECK(!world.body(raft).is_asleep());
    };
    check_wakes("no floor", [&](World& world, LiquidView) { world.remove_collider(shelf).value(); });
    check_wakes("no raft", [&](World& world, LiquidView) { world.remove_body(raft).value(); });
    check_wakes("a push", [&](World& world, LiquidView) { world.body(raft).apply_impulse({0, -9}).value(); });
    check_wakes("a shot", [](World& world, LiquidView) {
        add(world, ball({.radius = 0.1f}), {.position = {5.2f, 9}, .velocity = {0, -90}});
    });
    check_wakes("a drop", [](World&, LiquidView water) { water.add_particle({5.2f, 1.8f}).value(); });
    check_wakes("a drain", [](World&, LiquidView water) { water.drain(Aabb{{5, 1}, {5.2f, 1.2f}}).value(); });
    check_wakes("a force", [&](World&, LiquidView water) { water.accelerate(Circle{{5, 1}, 1}, {9, 0}).value(); });
    check_wakes("a blast", [](World& world, LiquidView) {
        blast(world, {.center = {6.5f, 1}, .radius = 0.3f}).value();
    });

    LiquidDef relabeled = still.liquid(own).settings();
    relabeled.color = {255, 0, 0};
    relabeled.user = 7;
    still.liquid(own).set_settings(relabeled).value();
    CHECK(still.liquid(own).settings() == relabeled);
    CHECK(still.liquid(own).is_asleep());

    World dry = still;
    dry.remove_liquid(own).value();
    dry.set_gravity({1, -9}).value();
    run_for(dry, 0.5f).value();
    CHECK(dry.body(raft).center().y < 1.2f);
    CHECK(!dry.liquid(other).is_asleep());
}

TEST_CASE("bad input to a liquid is refused by name, and changes nothing") {
    World world;
    const auto water = add_water(world, Aabb{{0, 0}, {1, 1}});
    const std::uint64_t hash = state_hash(world);
    const auto check_refused = [&](const auto& result, ErrorCode code, std::string_view word) {
        REQUIRE(!result);
        CHECK(result.error().code() == code);
        CHECK(std::string_view(result.error().message()).find(word) != std::string_view::npos);
        CHECK(state_hash(world) == hash);
    };
    for (const float bad : non_finite()) {
        check_refused(world.add_liquid({.spacing = bad}), ErrorCode::not_finite, "spacing");
        check_refused(water.set_settings({.mixing = bad}), ErrorCode::not_finite, "mixing");
        check_refused(water.fill(Circle{{bad, 0}, 1}), ErrorCode::not_finite, "point");
        check_refused(water.add_particle({0, bad}), ErrorCode::not_finite, "position");
        check_refused(water.set_velocity(0, {bad, 0}), ErrorCode::not_finite, "velocity");
        check_refused(water.accelerate(Circle{}, {bad, 0}), ErrorCode::not_finite, "acceleration");
    }
    for (const float spacing : {0.0f, -1.0f, 1e-5f, 1e6f, 0.2f})
        check_refused(world.add_liquid({.spacing = spacing}), ErrorCode::out_of_range, "spacing");
    check_refused(water.set_settings({.spacing = 0.2f}), ErrorCode::out_of_range, "spacing");
    check_refused(world.add_liquid({.density = 0}), ErrorCode::out_of_range, "density");
    check_refused(world.add_liquid({.density = 1}), ErrorCode::out_of_range, "density");
    check_refused(world.add_liquid({.viscosity = 1000}), ErrorCode::out_of_range, "viscosity");
    check_refused(world.add_liquid({.surface_tension = 1e5f}), ErrorCode::out_of_range, "tension");
    check_refused(water.fill(Aabb{{0, 0}, {1e4f, 1e4f}}), ErrorCode::too_large, "particles");
    check_refused(water.fill(Segment{{0, 0}, {1e9f, 0}}), ErrorCode::too_large, "particles");
    check_refused(water.fill(Chain{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}, true}), ErrorCode::bad_shape, "crosses itself");
    check_refused(water.fill(Aabb{{1, 1}, {0, 0}}), ErrorCode::bad_shape, "shape: an Aabb");
    check_refused(water.fill(Circle{}, {.lifetime = 0.0f}), ErrorCode::out_of_range, "lifetime");
    check_refused(water.pour({{0, 0}, {1e4f, 0}}, {.velocity = {0, 1e6f}}), ErrorCode::too_large, "particles");
    check_refused(water.pour({{0, 0}, {1, 0}}, {.velocity = {1, 0}}), ErrorCode::bad_shape, "mouth");
    check_refused(water.set_color(100, {}), ErrorCode::bad_index, "index");
    check_refused(water.drain(ColliderId{}), ErrorCode::stale_id, "collider");
    check_refused(world.liquid({}).fill(Circle{}), ErrorCode::stale_id, "liquid");
    check_refused(world.remove_liquid({}), ErrorCode::stale_id, "liquid");
    CHECK(world.liquid({}).positions().empty());
}

TEST_CASE("a heap of particles at one place, and one that is absurdly fast, harm no others") {
    World world = with_tank(3);
    const auto water = add_water(world, Aabb{{0, 0}, {3, 0.3f}});
    const auto wild = world.liquid(world.add_liquid().value());
    for (int i = 0; i < 300; ++i) wild.add_particle({50, 0}).value();
    wild.add_particle({-9, 0}, {.velocity = {-1e9f, 1e9f}}).value();
    run_for(world, 1).value();
    CHECK(center_of(water).y == around(0.15, 0.01));
    CHECK(wild.count(Circle{{50, -5}, 15}).value() == 300);
}

TEST_CASE("liquid works in double") {
    BasicWorld<double> world;
    world.add_collider(BasicChain<double>{{{0, 9}, {0, 0}, {1, 0}, {1, 9}}}).value();
    const auto water = world.liquid(world.add_liquid().value());
    water.fill(BasicAabb<double>{{0, 0}, {1, 0.6}}).value();
    run_for(world, 1).value();
    CHECK(water.energy().gravitational == within(0.02, 600 * gravity * 0.3));
}

TEST_SUITE_END();
