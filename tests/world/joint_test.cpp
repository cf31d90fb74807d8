#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "scenes/reference/torture.hpp"
#include "support/integrators.hpp"

using namespace pliant;
using namespace support;

TEST_EACH_INTEGRATOR("a link reads the weight on it, holds under its limit, and breaks once over it") {
    for (const std::optional<float> stiffness : {std::optional<float>(), std::optional(2000.0f)}) {
        World world = world_with<I>({});
        const BodyId hook = *world.add_body(Blueprint{.masses = {{.pinned = true}}});
        const BodyId load = *world.add_body(Blueprint{.masses = {{.position = {0, -1}, .mass = 10}}});
        const auto link =
            world.link(*world.add_link({hook, 0}, {load, 0}, {.stiffness = stiffness, .damping = 100, .user = 5}));
        run_for(world, 5);
        CHECK(link.force() == within(0.01, 98.1));
        CHECK(link.length() == within(0.001, stiffness ? 1 + 98.1 / 2000 : 1));

        link.set_breaking_tension(105);
        run_for(world, 1);
        REQUIRE(link);
        link.set_breaking_tension(90);
        run_for(world, 1);
        CHECK_FALSE(link);
        REQUIRE(world.events().broken_links.size() == 1);
        CHECK(world.events().broken_links[0].link == link.id());
        CHECK(world.events().broken_links[0].user == 5);
        CHECK(world.body(load).velocity().y < -9);
    }
}

TEST_CASE("a strut reads a negative force, and breaks by its own limit") {
    World world;
    const auto post =
        world.body(*world.add_body(Blueprint{.masses = {{.pinned = true}, {.position = {0, 1}, .mass = 10}}}));
    const auto strut = world.link(*world.add_link({post.id(), 0}, {post.id(), 1}, {.breaking_tension = 1}));
    run_for(world, 0.2f);
    CHECK(strut.force() == within(0.01, -98.1));
    strut.set_breaking_compression(90);
    world.step();
    CHECK_FALSE(strut);
}

TEST_CASE("a rigid truss with a beam to spare reads no more than its load can cause") {
    World world = world_with();
    Blueprint truss;
    for (MassIndex i = 0; i <= 8; ++i) {
        truss.add_mass({.position = {static_cast<float>(i), i % 2 == 1 ? -1.0f : 0.0f},
                        .mass = 10,
                        .pinned = i % 8 == 0,
                        .radius = 0.05f});
        if (i > 0) truss.add_link(i - 1, i);
        if (i > 1) truss.add_link(i - 2, i, {.solid = i % 2 == 0});
    }
    const auto bridge = world.body(*world.add_body(truss));
    const auto load =
        world.body(*world.add_body(blob({.mass = 10}), {.position = {1, 0.56f}, .velocity = {2, 0}, .spin = -4}));
    float greatest = 0;
    watch(world, 2, [&] {
        for (const LinkId id : bridge.links()) greatest = std::max(greatest, std::abs(world.link(id).force()));
    });
    REQUIRE(load.center().y > 0);
    // At mid-span, its own weight makes 785 N and the load 196 N more.
    CHECK(greatest > 785);
    CHECK(greatest < 1500);
}

TEST_CASE("a springy link swings at its natural frequency") {
    World world = world_with({.gravity = {}, .sleeping = false});
    const BodyId hook = *world.add_body(Blueprint{.masses = {{.pinned = true}}});
    const BodyId load = *world.add_body(Blueprint{.masses = {{.position = {1.2f, 0}}}});
    world.add_link({hook, 0}, {load, 0}, {.stiffness = 4 * pi<float> * pi<float>, .rest_length = 1});
    CHECK(world.energy().elastic == within(1e-4, 2 * pi<double> * pi<double> * 0.2 * 0.2));
    run_for(world, 5.5f);
    CHECK(world.body(load).center().x == within(0.005, 0.8));
}

TEST_EACH_INTEGRATOR("a bar on a pin swings with the period of a compound pendulum") {
    World world = world_with<I>();
    const auto bar = world.body(
        *world.add_body(crate({.size = {0.1f, 2}}), {.position = rotated(Vec2{0, -1}, 0.1f), .angle = 0.1f}));
    const auto pin = world.joint(*world.add_joint({}, bar.id(), PinJoint{}));
    const float period = 2 * pi<float> * std::sqrt((4.01f / 12 + 1) / 9.81f);
    run_for(world, 2.5f * period);
    CHECK(bar.angle() == within(0.02, -0.1));
    CHECK(length(pin.anchors()[1]) < 0.001f);
    CHECK(pin.force().y == within(0.02, 9.81));
}

TEST_EACH_INTEGRATOR("a weld holds a body out level, with the torque that takes") {
    for (const Blueprint& shape : {*box({.mass = 2}), *crate({.mass = 2})}) {
        World world = world_with<I>();
        const auto arm = world.body(*world.add_body(shape, {.position = {0.5f, 0}}));
        const auto weld = world.joint(*world.add_joint({}, arm.id(), WeldJoint{}));
        run_for(world, 2);
        CHECK(std::abs(arm.angle()) < 0.01f);
        CHECK(weld.force().y == within(0.01, 2 * 9.81));
        CHECK(weld.torque() == within(0.02, 9.81));
    }
}

TEST_CASE("a motor between free bodies keeps their angular momentum, and no more than its torque") {
    World world = world_with({.gravity = {}, .sleeping = false});
    const auto frame = world.body(*world.add_body(crate({.mass = 6})));              // 1 kg m^2
    const auto wheel = world.body(*world.add_body(ball({.radius = 1, .mass = 1})));  // 0.5 kg m^2
    world.add_joint(frame.id(), wheel.id(), PinJoint{.motor = {.spin = 6, .max_torque = 1}});
    run_for(world, 1);
    CHECK(wheel.spin() == within(0.01, 2));
    CHECK(frame.spin() == within(0.01, -1));
    run_for(world, 2);
    CHECK(wheel.spin() - frame.spin() == within(0.001, 6));
}

TEST_CASE("a wheel joint sags by g over its angular frequency squared") {
    World world = world_with();
    reference::add_thin_floor(world);
    const auto chassis = world.body(*world.add_body(crate({.size = {3, 0.2f}, .mass = 10}), {.position = {0, 1}}));
    for (const float x : {-1.0f, 1.0f}) {
        world.add_joint(chassis.id(), *world.add_body(ball(), {.position = {x, 0.5f}}),
                        WheelJoint{.point = {x, 0.5f}, .frequency = 1});
    }
    run_for(world, 4);
    CHECK(1 - chassis.center().y == within(0.01, 9.81 / (2 * 39.478)));
}

TEST_CASE("a joint breaks past its force, and goes with either body") {
    World world;
    const BodyId light = *world.add_body(box());
    const BodyId heavy = *world.add_body(box({.mass = 3}), {.position = {5, 0}});
    const JointId holds = *world.add_joint({}, light, PinJoint{.breaking_force = 25});
    const JointId snaps = *world.add_joint(heavy, {}, PinJoint{.point = {5, 0}, .breaking_force = 25});
    run_for(world, 1);
    REQUIRE(world.events().broken_joints.size() == 1);
    CHECK(world.events().broken_joints[0].joint == snaps);
    CHECK(length(world.events().broken_joints[0].force) > 25);
    CHECK(world.events().broken_joints[0].bodies == std::array{heavy, BodyId{}});
    CHECK(world.joint(holds));
    world.remove_body(light);
    CHECK(world.joints().empty());
}

TEST_CASE("a joint that a teleport tears apart closes again under a heavy load") {
    World world;
    const auto hook = world.body(*world.add_body(crate()));
    hook.set_pinned(true);
    const auto load = world.body(*world.add_body(crate({.mass = 100}), {.position = {0, -1}}));
    world.add_joint(hook.id(), load.id(), PinJoint{.point = {0, -0.5f}});
    load.teleport({0, -1.5f}, 0);
    run_for(world, 2);
    CHECK(load.center().y == within(0.001, -1));
}

TEST_CASE("a joint holds on when a mass under it is removed") {
    World world;
    const auto body = world.body(*world.add_body(box()));
    const auto pin = world.joint(*world.add_joint({}, body.id(), PinJoint{.point = {0, 0.5f}}));
    REQUIRE(body.remove_mass(13));
    run_for(world, 1);
    REQUIRE(pin);
    CHECK(length(pin.anchors()[1] - Vec2{0, 0.5f}) < 0.001f);
}

TEST_EACH_INTEGRATOR("a soft car keeps its tires on and drives at their rim speed") {
    for (const Blueprint& tire :
         {*blob({.radius = 0.4f, .mass = 2, .material = {.frequency = 15}}),
          *ring({.radius = 0.4f, .inner_radius = 0.2f, .mass = 2, .material = {.frequency = 15}}),
          *disc({.radius = 0.4f, .mass = 2, .material = {.frequency = 30}})}) {
        INFO(tire.masses.size(), " masses in a tire");
        World world = world_with<I>();
        reference::add_thin_floor(world, 1);
        const BoxDef body{.size = {3, 1}, .columns = 7, .rows = 3, .mass = 14, .material = {.frequency = 40}};
        const auto chassis = world.body(*world.add_body(box(body), {.position = {0, 0.92f}}));
        std::array<BodyId, 2> tires;
        const std::array<Vec2, 2> anchors{{{-1.1f, -0.5f}, {1.1f, -0.5f}}};
        for (std::size_t i = 0; i < 2; ++i) {
            const Vec2 hub = chassis.center() + anchors[i];
            tires[i] = *world.add_body(tire, {.position = hub, .friction = 1});
            world.add_joint(chassis.id(), tires[i], PinJoint{.point = hub, .motor = {.spin = -10, .max_torque = 70}});
        }
        float worst = 0;
        watch(world, 10, [&] {
            for (std::size_t i = 0; i < 2; ++i) {
                const Vec2 anchor = chassis.center() + rotated(anchors[i], chassis.angle());
                worst = std::max(worst, length(world.body(tires[i]).center() - anchor));
            }
        });
        MESSAGE("off by ", worst, " at ", chassis.velocity().x, " m/s");
        CHECK(worst <= 0.02f);
        CHECK(chassis.velocity().x == within(0.15, 4));
    }
}
