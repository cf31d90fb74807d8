#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "scenes/reference/measure.hpp"
#include "scenes/reference/torture.hpp"
#include "support/integrators.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

std::vector<Blueprint> shapes_to_place() {
    Blueprint bent = *rope({.links = 4, .material = Material{}});
    bent.masses[2].position.y = 0.3f;
    for (MassIndex i = 1; i < 4; ++i) bent.add_bend(i - 1, i, i + 1);
    return {*blob(), *ring(), cell_shape({"#.", "##"}, 0.5f, 1, 3000), *crate(), *ball(), *rope(), bent};
}

}  // namespace

TEST_CASE("teleporting, mirroring and scaling give no kick, no strain and no smear") {
    const std::vector<std::function<Status(BodyView)>> changes{[](BodyView body) {
                                                                   return body.teleport({-300, 10}, 1.57f);
                                                               },
                                                               [](BodyView body) { return body.mirror(); },
                                                               [](BodyView body) { return body.scale(2.5f); },
                                                               [](BodyView body) { return body.reset_shape(); }};
    for (const Blueprint& shape : shapes_to_place()) {
        for (std::size_t i = 0; i < changes.size(); ++i) {
            INFO(shape.masses.size(), " masses, change ", i);
            World world = world_with({.gravity = {}, .sleeping = false});
            const auto body = world.body(*world.add_body(shape, {.angle = 0.4f, .velocity = {1, 0}}));
            run_for(world, 0.2f);
            const float area = body.rest_area();
            REQUIRE(changes[i](body));
            CHECK(body.rest_area() == doctest::Approx(i == 2 ? area * 6.25f : area));
            CHECK(copy_of(body.positions(0)) == copy_of(body.positions(1)));

            const Outline placed = copy_of(body.positions());
            const float angle = body.angle();
            run_for(world, 1);
            for (const Vec2 velocity : body.velocities()) CHECK(length(velocity - Vec2{1, 0}) < 0.005f);
            CHECK(shape_error(copy_of(body.positions()), placed) < 0.002f);
            CHECK(std::abs(body.angle() - angle) < 0.005f);
            CHECK(body.area() == doctest::Approx(body.rest_area()).epsilon(0.001));
        }
    }
}

TEST_CASE("a teleport and a mirror put a body where they say") {
    World world;
    const auto body = world.body(*world.add_body(cell_shape({"#.", "##"}, 1, 1, 3000)));
    const Vec2 arm = body.positions()[0] - body.center();
    body.teleport({-300, 10}, pi<float> / 2);
    CHECK(length(body.positions()[0] - (Vec2{-300, 10} + perp(arm))) < 1e-4f);
    body.mirror();
    CHECK(length(body.positions()[0] - Vec2{-300 + arm.y, 10 + arm.x}) < 1e-4f);
    CHECK(body.angle() == doctest::Approx(-pi<float> / 2));
    CHECK(area(copy_of(body.outline())) == within(1e-3, 3));
}

TEST_CASE("a group is teleported as one piece") {
    World world = world_with({.gravity = {}, .sleeping = false});
    const BodyId hub = *world.add_body(box());
    const BodyId welded = *world.add_body(crate(), {.position = {1, 0}});
    const BodyId towed = *world.add_body(ball(), {.position = {4, 0}});
    const BodyId apart = *world.add_body(ball(), {.position = {0, 5}});
    world.add_joint(hub, welded, WeldJoint{.point = {0.5f, 0}});
    world.add_joint({}, hub, WeldJoint{});
    world.add_link({welded, 1}, {towed, 0});
    REQUIRE(teleport_connected(world, hub, {50, 50}, pi<float> / 2));
    run_for(world, 1);
    CHECK(length(world.body(welded).center() - Vec2{50, 51}) < 0.001f);
    CHECK(length(world.body(towed).center() - Vec2{50, 54}) < 0.001f);
    CHECK(world.body(apart).center() == Vec2{0, 5});
}

TEST_CASE("a mirrored group stays as its mirror image") {
    World world = world_with({.gravity = {}, .sleeping = false});
    const BodyId hub = *world.add_body(box(), {.position = {3, 0}, .angle = 0.2f});
    const auto arm = world.body(*world.add_body(crate(), {.position = {4, 1}, .angle = 0.9f}));
    world.add_joint(hub, arm.id(), WeldJoint{.point = {3.5f, 0.5f}});
    world.add_joint({}, hub, WheelJoint{.point = {3.2f, 0}, .axis = {1, 1}});
    REQUIRE(mirror_connected(world, hub));
    run_for(world, 1);
    CHECK(length(arm.center() - Vec2{2, 1}) < 0.001f);
    CHECK(arm.angle() == within(0.001, -0.9));
}

TEST_CASE("disabling and enabling a resting body 100 times leaves it as it was") {
    World world = world_with();
    add_thin_floor(world);
    const auto body = world.body(*world.add_body(blob(), {.position = {0, 0.51f}}));
    run_for(world, 4);
    const Outline before = copy_of(body.positions());
    for (int i = 0; i < 200; ++i) {
        body.set_enabled(i % 2 == 1);
        world.step();
        CHECK(length(body.velocity()) < 0.005f);
    }
    for (std::size_t i = 0; i < before.size(); ++i) CHECK(length(body.positions()[i] - before[i]) < 0.001f);
}

TEST_CASE("what rests on a body falls through when it is disabled, and stays on it when it is pinned") {
    for (const Blueprint& shape : {*box(), *crate()}) {
        World world;
        const auto shelf = world.body(*world.add_body(shape));
        const auto load = world.body(*world.add_body(box(), {.position = {0, 1.05f}}));
        shelf.set_pinned(true);
        run_for(world, 3);
        REQUIRE(load.is_asleep());
        CHECK(load.is_at_rest());
        CHECK(load.center().y == within(0.005, 1.02));
        shelf.set_enabled(false);
        run_for(world, 1);
        CHECK(load.center().y == within(0.02, 1.02 - 9.81 / 2));
        CHECK(length(shelf.center()) < 1e-6f);
    }
}

TEST_CASE("a sleeper that is told to grow moves on the next step, and has grown when the time is up") {
    for (const Blueprint& shape : {*blob(), *box(), *crate()}) {
        World world;
        add_thin_floor(world);
        const auto body = world.body(*world.add_body(shape, {.position = {0, 0.51f}}));
        run_for(world, 5);
        REQUIRE(body.is_asleep());
        const float before = body.area();
        const float at_rest = body.rest_area();
        body.grow(2, 1);
        world.step();
        CHECK(body.area() > before * 1.001f);
        run_for(world, 29.0f / 60);
        CHECK(body.rest_area() == within(0.001, 2.25 * static_cast<double>(at_rest)));
        float fastest = 0;
        watch(world, 2, [&] { fastest = std::max(fastest, length(body.velocity())); });
        CHECK(fastest < 1);
        CHECK(body.area() == within(0.01, 4 * static_cast<double>(at_rest)));
        CHECK(body.bounds().lower.y >= 0);
        CHECK(body.mass() == doctest::Approx(1));
    }
}

TEST_CASE("a box morphs into the shape that it is given") {
    World world = world_with({.gravity = {}, .sleeping = false});
    const auto body = world.body(*world.add_body(box()));
    Outline target = copy_of(body.positions());
    for (Vec2& point : target) point = {100 + point.x * (2 + point.y), point.y / 2};
    REQUIRE(body.morph(target, 0.5f));
    run_for(world, 1);
    CHECK(shape_error(copy_of(body.positions()), target) < 0.001f);
    CHECK(length(body.center()) < 0.001f);
}

TEST_CASE("a changed mass or material gives the body that would have been built with it") {
    const Material firm{.frequency = 12, .damping_ratio = 0.2f};
    const auto compare = [&](const Blueprint& first, const Blueprint& second) {
        World world = world_with();
        add_thin_floor(world);
        const auto changed = world.body(*world.add_body(first, {.position = {-2, 0.6f}, .friction = 0}));
        const auto built = world.body(*world.add_body(second, {.position = {2, 0.6f}, .friction = 0}));
        REQUIRE(changed.set_material(firm));
        REQUIRE(changed.set_mass(5));
        run_for(world, 3);
        CHECK(changed.mass() == doctest::Approx(5));
        const auto sag = [](ConstBodyView body) { return 0.5f - (body.center().y - body.bounds().lower.y); };
        CHECK(sag(changed) == within(0.05, sag(built)));
    };
    compare(*blob(), *blob({.mass = 5, .material = firm}));
    compare(*box(), *box({.mass = 5, .material = firm}));
}

TEST_CASE("a sleeping box slides once its friction is taken away") {
    World world;
    const auto body = world.body(add_slope(world, 0.6f));
    run_for(world, 2);
    REQUIRE(body.is_asleep());
    body.set_friction(0);
    run_for(world, 1);
    CHECK(length(body.velocity()) == within(0.01, 9.81 * 0.34202));
}
