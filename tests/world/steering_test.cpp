#include <algorithm>
#include <utility>
#include <vector>

#include "support/integrators.hpp"

using namespace pliant;
using namespace support;

namespace {

World afloat(int substeps = 8) {
    return world_with({.gravity = {}, .min_substeps = substeps, .sleeping = false});
}

std::vector<Blueprint> kinds_of_mass(float mass) {
    return {*blob({.mass = mass}), *box({.mass = mass}), *crate({.mass = mass}), *ball({.mass = mass})};
}

}  // namespace

TEST_CASE("4 N on 2 kg for a second gives 2 m/s at any substep count, and a force lasts one step") {
    for (const int substeps : {1, 8, 64}) {
        for (const Blueprint& shape : kinds_of_mass(2)) {
            World world = afloat(substeps);
            const auto body = world.body(*world.add_body(shape));
            for (int i = 0; i < 60; ++i) {
                body.apply_force({4, 0});
                world.step();
            }
            run_for(world, 0.5f);
            CHECK(body.velocity().x == within(0.001, 2));
        }
    }
}

TEST_CASE("a torque and a force off center spin a crate by its moment of inertia") {
    World world = afloat();
    const auto body = world.body(*world.add_body(crate({.mass = 6})));  // m a^2 / 6 = 1
    body.apply_torque(60);
    world.step();
    CHECK(body.spin() == within(0.001, 1));
    body.apply_force({0, 120}, body.center() + Vec2{0.5f, 0});
    world.step();
    CHECK(body.spin() == within(0.001, 2));
}

TEST_CASE("a blob spinning at 2 rad/s reads a continuous angle") {
    World world = afloat();
    const auto body = world.body(*world.add_body(blob()));
    body.set_spin(2);
    float before = 0;
    watch(world, 10, [&] { CHECK(body.angle() - std::exchange(before, body.angle()) == within(0.05, 2.0 / 60)); });
    CHECK(body.angle() == within(0.01, 20));
}

TEST_CASE("a drive accelerates at its limit, then holds its speed, and leaves the other axis alone") {
    for (const Blueprint& shape : kinds_of_mass(2)) {
        World world = world_with();
        const auto body = world.body(*world.add_body(shape));
        const auto run = [&](float seconds) {
            Clock clock;
            clock.set_max_steps(1000);
            clock.advance(world, seconds, [&] { body.drive_velocity({3, 0}, 6, {1, 0}); });
        };
        run(0.5f);
        CHECK(body.velocity().x == within(0.01, 1.5));
        run(1.5f);
        CHECK(body.velocity().x == within(0.001, 3));
        CHECK(body.velocity().y == within(0.001, -2 * 9.81));
    }
}

TEST_CASE("drives reach a spin, and an angle without overshooting it") {
    for (const Blueprint& shape : kinds_of_mass(1)) {
        World world = afloat();
        const auto body = world.body(*world.add_body(shape));
        float farthest = 0;
        watch(world, 4, [&] {
            body.drive_angle(7, 3);
            farthest = std::max(farthest, body.angle());
        });
        CHECK(body.angle() == within(0.002, 7));
        CHECK(farthest < 7.05f);
        watch(world, 1, [&] { body.drive_spin(-4, 3); });
        CHECK(body.spin() == within(0.01, -4));
    }
}

TEST_CASE("a body that is launched by a drive hits what is in its way in that same step") {
    World world = afloat();
    const auto shot = world.body(*world.add_body(ball({.radius = 0.1f})));
    const auto target = world.body(*world.add_body(ball({.radius = 0.1f}), {.position = {0.5f, 0}}));
    shot.drive_velocity({100, 0}, 1e9f);
    world.step();
    CHECK(shot.center().x < target.center().x);
}

TEST_CASE("a wheel's angle is still that of its corners after ten minutes") {
    World world = afloat(1);
    const auto wheel = world.body(*world.add_body(crate(), {.spin = 10}));
    run_for(world, variants({600.0f, 20.0f}).front());
    CHECK(length(rotated(wheel.rest_shape()[0], wheel.angle()) - (wheel.positions()[0] - wheel.center())) < 0.001f);
}

TEST_CASE("gravity scale and wind set a body's terminal velocity") {
    World world = world_with({.drag = 2, .sleeping = false, .wind = {3, 0}});
    const auto balloon = world.body(*world.add_body(blob(), {.gravity_scale = -0.5f}));
    run_for(world, 6);
    CHECK(balloon.velocity().x == within(0.001, 3));
    CHECK(balloon.velocity().y == within(0.001, 0.5 * 9.81 / 2));
}

TEST_CASE("a blast fades with distance, and spares other layers") {
    World world = afloat();
    const Blueprint dot{.masses = {{.mass = 7}}};
    const BodyId close = *world.add_body(dot, {.position = {1, 0}});
    const BodyId beyond = *world.add_body(dot, {.position = {0, 5}});
    const BodyId spared = *world.add_body(dot, {.position = {-1, 0}, .filter = {.layers = 2}});
    REQUIRE(blast(world, {.radius = 4, .speed = 8, .mask = 1}));
    CHECK(world.body(close).velocity().x == within(1e-5, 6));
    CHECK(world.body(beyond).velocity() == Vec2{});
    CHECK(world.body(spared).velocity() == Vec2{});
}

TEST_CASE("a body knows the ground that it stands on, and the ground feels its weight") {
    World world = world_with();
    const ColliderId belt = *world.add_collider(Aabb{{-9, -1}, {9, 0}}, {.velocity = {1, 0}, .user = 7});
    const auto lower = world.body(*world.add_body(box({.mass = 3}), {.position = {2, 0.52f}}));
    const auto upper = world.body(*world.add_body(crate(), {.position = {2, 1.6f}}));
    CHECK_FALSE(lower.ground());
    run_for(world, 2);

    REQUIRE(lower.ground());
    REQUIRE(upper.ground());
    CHECK(world.collider(lower.ground()->collider).user() == 7);
    CHECK(upper.ground()->body == lower.id());
    CHECK(upper.ground()->normal.y == within(0.001, 1));
    CHECK(lower.ground()->velocity.x == within(0.001, 1));
    CHECK(upper.ground()->velocity.x == within(0.01, 1));

    const double arm = static_cast<double>(lower.center().x - world.collider(belt).position().x);
    CHECK(world.collider(belt).force().y == within(0.01, -4 * 9.81));
    CHECK(world.collider(belt).torque() == within(0.02, -4 * 9.81 * arm));
    Vec2 net;
    for (const Contact contact : lower.contacts()) net += contact.force;
    CHECK(net.y == within(0.01, 3 * 9.81));
}

TEST_EACH_INTEGRATOR("a sticky body hangs from a ceiling if its adhesion is more than its weight") {
    for (const Blueprint& shape : kinds_of_mass(2)) {
        for (const float adhesion : {17.0f, 25.0f}) {
            INFO(shape.masses.size(), " masses, ", adhesion, " N");
            World world = world_with<I>();
            world.add_collider(Segment{{-5, 0}, {5, 0}});
            const auto body = world.body(
                *world.add_body(shape, {.position = {0, -0.51f}, .gravity_scale = -1, .adhesion = adhesion}));
            run_for(world, 1);
            for (int i = 0; i <= 60; ++i) {
                body.set_gravity_scale(static_cast<float>(i) / 30 - 1);
                world.step();
            }
            run_for(world, 2);
            CHECK((body.center().y > -1) == (adhesion > 2 * 9.81f));
        }
    }
}

TEST_CASE("a scene in pixels with y down moves as it does in meters with y up") {
    const auto play = [](float scale, float up) {
        const auto at = [&](float x, float y) { return Vec2{x, y * up} * scale; };
        World world = world_with({.gravity = at(0, -9.81f), .sleeping = false, .units_per_meter = scale});
        world.add_collider(Chain{{at(-9, 1), at(-3, 0), at(9, 0)}});
        world.add_body(blob({.radius = 0.5f * scale}), {.position = at(-2, 2), .velocity = at(1, 0)});
        world.add_body(box({.size = Vec2{1, 1} * scale}), {.position = at(5, 0.6f)});
        world.add_body(crate({.size = Vec2{0.5f, 0.5f} * scale}), {.position = at(5, 1.5f)});
        world.add_body(rope({.length = scale, .links = 5, .radius = 0.03f * scale, .pin_first = true}),
                       {.position = at(0, 6)});
        std::vector<Vec2> centers;
        watch(world, 1.5f, [&] {
            for (const BodyId id : world.bodies())
                centers.emplace_back(world.body(id).center().x / scale, world.body(id).center().y * up / scale);
        });
        return centers;
    };
    const std::vector<Vec2> meters = play(1, 1);
    const std::vector<Vec2> pixels = play(100, -1);
    float worst = 0;
    for (std::size_t i = 0; i < meters.size(); ++i) worst = std::max(worst, length(meters[i] - pixels[i]));
    CHECK(worst < 0.01f);
}

TEST_CASE("a sheet sags alike at 5, 20 and 50 masses a side") {
    std::vector<float> sags;
    for (const int count : variants({50, 20, 5})) {
        World world = world_with({.drag = 8, .sleeping = false});
        const auto cloth = world.body(*world.add_body(
            sheet({.columns = count, .rows = count, .material = {.frequency = 7.7f}, .pinned = {.top = true}})));
        run_for(world, 2);
        float sum = 0;
        for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) sum += -0.5f - cloth.positions()[i].y;
        sags.push_back(sum / static_cast<float>(count));
    }
    MESSAGE("sags: ", sags.front(), " to ", sags.back());
    CHECK(sags.back() == within(0.25, 0.015));
    CHECK(std::ranges::max(sags) <= 1.15f * std::ranges::min(sags));
}

TEST_CASE("a game's own vectors go in and come out") {
    struct Point {
        double x, y;
    };
    World world;
    const auto body = world.body(*world.add_body(ball(), {.position = Point{1, 2}}));
    body.apply_impulse(Point{3, 0});
    const Point center = body.center();
    const Point velocity = body.velocity();
    CHECK(center.y == 2);
    CHECK(velocity.x == 3);
}
