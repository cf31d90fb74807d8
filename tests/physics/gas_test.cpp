#include <algorithm>
#include <cmath>
#include <string>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// m, the nearest and the farthest that its outline is from its center.
std::pair<float, float> radii_of(ConstBodyView body) {
    std::vector<float> radii;
    for (const Vec2 point : body.outline()) radii.push_back(length(point - body.center()));
    return {std::ranges::min(radii), std::ranges::max(radii)};
}

}  // namespace

TEST_EACH_INTEGRATOR("a balloon's tension is its pressure times its radius, as it is pumped up and let down") {
    World world = world_with<I>({.gravity = {}, .drag = 10});
    const Blueprint shape = balloon({.pressure = 100}).value();
    const auto body = add(world, shape);
    for (const float pumped : {100.0f, 400.0f, 2000.0f, 700.0f, 200.0f, 50.0f}) {
        CAPTURE(pumped);
        body.set_pressure(pumped).value();
        run_for(world, 2).value();
        CHECK(body.pressure() * body.area() == within(1e-4, pumped * body.rest_area()));
        for (const SpringState spring : body.springs()) {
            const float tension = shape.springs[0].def.stiffness * (spring.length - spring.rest_length);
            CHECK(tension == within(0.05, body.pressure() * radii_of(body).second));
        }
        if (pumped == 100) CHECK(radii_of(body).second == within(0.005, 0.5));
    }
}

TEST_CASE("gas in a ring's hole is held by the wall's hoop stress") {
    World world = world_with({.gravity = {}, .drag = 30});
    const auto body = add(
        world,
        ring({.inner_radius = 0.45f, .points = 60, .mass = 150, .material = {.elasticity = Elasticity{1e7f, 0.3f}}}));
    body.set_pressure(5000).value();
    run_for(world, 2).value();
    // Lame's solution has the same sum of the two stresses everywhere.
    float sum = 0;
    for (const Stress stress : body.stresses()) sum += (stress.xx + stress.yy) / float(body.triangles().size());
    CHECK(sum == within(0.03, 2 * body.pressure() * 0.2025f / (0.25f - 0.2025f)));
}

TEST_CASE("an undamped balloon keeps its energy, that of its gas included") {
    World world = weightless<Verlet>();
    const auto body = add(world, balloon({.damping_ratio = 0}));
    body.set_pressure(1000).value();
    const float energy = world.energy().total();
    const float kinetic = greatest_over(world, 0.5f, [&] { return world.energy().kinetic; });
    CHECK(greatest_over(world, 1, [&] { return std::abs(world.energy().total() - energy); }) < 0.05f * kinetic);
}

TEST_CASE("a balloon under a load rests on a flat of load over pressure") {
    World world = world_with({.drag = 2});
    add_floor(world, {.friction = 0});
    const auto body = add(world, balloon({.points = 96, .mass = 10, .pressure = 300}), {.position = {0, 0.52f}});
    run_for(world, 4).value();
    const auto on_floor = std::ranges::count_if(body.outline(), [](Vec2 point) { return point.y < 0.0115f; });
    CHECK(float(on_floor) * pi<float> / 96 == within(0.15, 10 * gravity / double(body.pressure())));
}

TEST_CASE("a hard balloon that is nudged doesn't rock on and on") {
    for (const float pressure : {2e4f, 1e5f, 1e6f}) {
        CAPTURE(pressure);
        World world = world_with();
        add_floor(world);
        const Blueprint shape = *balloon({.radius = 0.2f, .mass = 20, .pressure = pressure, .stretch = 0.01f});
        add(world, shape, {.position = {0, 0.22f}, .velocity = {0.2f, 0}});
        run_for(world, 5);
        CHECK(reference::speed_over_next_second(world) <= 0.005f);
    }
}

TEST_CASE("a cut, a tear or a lost piece of skin lets the gas out") {
    const auto check = [](auto harm) {
        World world = world_with();
        add_floor(world);
        const auto body = add(world, balloon(), {.position = {0, 0.52f}, .tearing_strain = 0.5f});
        run_for(world, 0.5f).value();
        REQUIRE(body.pressure() == within(0.05, 200));
        harm(world, body);
        run_for(world, 3).value();
        for (const BodyId id : world.bodies()) {
            CHECK(world.body(id).pressure() == 0);
            CHECK(world.body(id).bounds().upper.y < 0.25f);
            CHECK(world.body(id).bounds().lower.y >= 0);
        }
    };
    check([](World& world, BodyView) { cut(world, Segment{{0, -1}, {0.1f, 2}}).value(); });
    check([](World& world, BodyView) { cut(world, Segment{{0, 0.8f}, {0.1f, 2}}).value(); });
    check([](World&, BodyView body) { body.remove_spring((*body.springs().begin()).id).value(); });
    check([](World&, BodyView body) { body.remove_mass(3).value(); });
    check([](World&, BodyView body) { body.set_pressure(0).value(); });
    check([](World& world, BodyView body) {
        for (float pressure = 200; body.pressure() > 0; world.step()) body.set_pressure(pressure += 20).value();
    });
}

TEST_CASE("a pumped tire squashes on landing, and stays round at 40 rad/s") {
    World world = world_with();
    world.add_collider(Aabb{{-10, -1}, {500, 0}}).value();
    const Vec2 at{0, 1.8f};
    const auto chassis = add(world, crate({.size = {2.4f, 0.4f}, .mass = 100}), {.position = at});
    std::vector<BodyView> tires;
    std::vector<JointId> axles;
    for (const float x : {-0.9f, 0.9f}) {
        const Vec2 hub = at + Vec2{x, -0.4f};
        tires.push_back(
            add(world, balloon({.radius = 0.4f, .mass = 10, .pressure = 8000}), {.position = hub, .friction = 1}));
        axles.push_back(
            world.add_joint(chassis.id(), tires.back().id(), WheelJoint{.point = hub, .frequency = 2}).value());
    }
    CHECK(greatest_over(world, 2, [&] { return 0.41f - tires[0].center().y; }) > 0.04f);
    for (const JointId axle : axles) world.joint(axle).set_motor({.spin = -40, .max_torque = 100}).value();
    run_for(world, 8).value();
    CHECK(chassis.velocity().x >= 15);
    CHECK(greatest_over(world, 1, [&] { return radii_of(tires[0]).second / radii_of(tires[0]).first; }) < 1.1f);
}

TEST_CASE("bad pressures are refused by name") {
    World world;
    const auto body = add(world, balloon());
    const auto names = [](const auto& result, const char* cause) {
        return !result && std::string(result.error().message()).find(cause) != std::string::npos;
    };
    CHECK(names(add(world, crate(), {.position = {3, 0}}).set_pressure(1), "soft body with an outline"));
    CHECK(names(add(world, sheet(), {.position = {6, 0}}).set_pressure(1), "soft body with an outline"));
    const std::uint64_t hash = state_hash(world);
    for (const float bad : {-1.0f, 1e10f, std::nanf("")}) {
        CHECK(names(body.set_pressure(bad), "pressure"));
        CHECK(names(balloon({.pressure = bad}), "pressure"));
        Blueprint shape = blob().value();
        shape.pressure = bad;
        CHECK(names(world.add_body(shape), "pressure"));
    }
    CHECK(names(balloon({.stretch = 0}), "stretch"));
    CHECK(state_hash(world) == hash);
}

TEST_CASE("a balloon that is made heavier keeps its size") {
    World world = weightless();
    const auto body = add(world, balloon({.mass = 1, .pressure = 200}));
    const float area = body.area();
    body.set_mass(10).value();
    run_for(world, 1).value();
    CHECK(body.area() == within(1e-3, area));
    CHECK(body.pressure() == within(1e-3, 2000));
}
