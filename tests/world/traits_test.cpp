// Rolling resistance, locks, capsules, muscles, belts and carried sensors.
#include <cmath>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

TEST_CASE("rolling resistance slows a ball at two thirds of it times g, and holds it on a lesser slope") {
    World world;
    add_floor(world);
    const auto rolling =
        add(world, ball(), {.position = {0, 0.51f}, .velocity = {2, 0}, .spin = -4, .rolling_resistance = 0.05f});
    CHECK(rolling.area() == within(1e-5, pi<double> / 4));
    run_for(world, 10).value();
    CHECK(rolling.center().x == within(0.02, 2 * 2 / (2 * 0.05 * gravity * 2 / 3)));
    CHECK(rolling.is_asleep());

    for (const Blueprint& shape : {ball().value(), blob({.points = 48, .material = {.frequency = 15}}).value()}) {
        for (const float slope : {0.15f, 0.3f}) {
            INFO("rigid: ", shape.rigid, ", slope ", slope);
            World hill = world_with({.gravity = Vec2{slope, -1} * 10, .sleeping = false});
            add_floor(hill);
            const auto body = add(hill, shape, {.position = {0, 0.51f}, .rolling_resistance = 0.2f});
            run_for(hill, 1).value();
            const float start = body.center().x;
            run_for(hill, 2).value();
            if (slope < 0.2f) CHECK(body.center().x == around(start, 0.002));
            if (slope > 0.2f)
                CHECK(body.velocity().x == within(shape.rigid ? 0.03 : 0.15, 3 / (shape.rigid ? 1.5 : 2)));
        }
    }
}

TEST_CASE("an egg soon stops rocking") {
    std::vector<Vec2> egg;
    for (int i = 0; i < 40; ++i) {
        const Vec2 round = direction(pi<float> * float(i) / 20);
        egg.push_back({0.4f * round.x * (1 - 0.15f * round.y), 0.55f * round.y});
    }
    World world;
    add_floor(world);
    const auto body = add(world, polygon(egg), {.position = {0, 0.6f}, .angle = 0.5f});
    run_for(world, 15).value();
    CHECK(body.is_asleep());
}

TEST_EACH_INTEGRATOR("a body with locked rotation slides down a slope that it would roll on") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with<I>({.gravity = {5, -10}});
        add_floor(world, {.friction = 0.2f});
        const auto body =
            add(world, kind.shape, {.position = {0, 0.51f}, .spin = 3, .friction = 0.2f, .locked_rotation = true});
        body.apply_impulse({0, -0.1f}, {0.5f, 0.5f}).value();
        CHECK(greatest_over(world, 2, [&] { return std::abs(body.angle()); }) < (body.is_rigid() ? 1e-6f : 0.01f));
        CHECK(body.velocity().x == within(0.03, 2 * (5 - 2)));
    }
}

TEST_CASE("a capsule has a capsule's inertia, lies on its side, and comes out of another") {
    World world;
    add_floor(world);
    const auto rod =
        add(world, capsule({.length = 2, .radius = 0.5f, .mass = 3}), {.position = {0, 2}, .angle = 0.3f, .spin = 1});
    double area = 0, moment = 0;
    for (int i = 0; i < 300 * 100; ++i) {
        const double x = (i % 100 + 0.5) / 100 - 0.5, y = (std::floor(i / 100.0) + 0.5) / 100 - 1.5;
        if (std::hypot(x, std::max(std::abs(y) - 1, 0.0)) > 0.5) continue;
        area += 1e-4;
        moment += 1e-4 * (x * x + y * y);
    }
    CHECK(rod.area() == within(0.005, area));
    CHECK(2 * rod.energy().kinetic == within(0.005, 3 * moment / area));
    const auto other = add(world, capsule({.length = 2, .radius = 0.1f}), {.position = {0.1f, 2}, .angle = 1.8f});
    run_for(world, 8).value();
    CHECK(std::min(rod.bounds().lower.y, other.bounds().lower.y) == around(0, 0.005));
    CHECK(rod.angle() == around(pi<double> / 2, 0.15));
    CHECK(std::abs(other.center().y - rod.center().y) > 0.3f);
    CHECK(rod.is_asleep());
}

TEST_CASE("only hits over the bounce speed bounce") {
    for (const float threshold : {0.05f, 3.0f}) {
        for (const float share : {0.7f, 1.4f}) {
            INFO(share, " of ", threshold);
            World world = world_with({.gravity = {}, .sleeping = false, .bounce_speed = threshold});
            add_floor(world);
            const float speed = threshold * share;
            const auto body =
                add(world, ball(), {.position = {0, 0.53f}, .velocity = {0, -speed}, .restitution = 0.5f});
            run_for(world, 1.5f).value();
            CHECK(body.velocity().y == around(share > 1 ? speed / 2 : 0, 0.02 * double(speed)));
        }
    }
}

TEST_EACH_INTEGRATOR("a muscle hangs a weight at its rest length and mg/k, however often it is set") {
    World world = world_with<I>();
    Blueprint shape{.masses = {{.pinned = true}, {.position = {0, -1}}}};
    shape.add_spring(0, 1, {.stiffness = 100, .damping = 20});
    const auto body = add(world, shape);
    const SpringId muscle = (*body.springs().begin()).id;
    for (const auto& [length, stiffness] : {std::pair{0.5f, 100.0f}, {2.0f, 40.0f}, {2.2f, 4e5f}, {2.0f, 200.0f}}) {
        for (int step = 0; step < 240; ++step) {
            body.set_rest_length(muscle, length + 1e-5f * float(step % 2)).value();
            body.set_stiffness(muscle, stiffness).value();
            world.step();
        }
        CHECK(-body.positions()[1].y == around(double(length) + gravity / double(stiffness), 0.002));
    }
    CHECK(body.set_stiffness(muscle, -1).error().code() == ErrorCode::out_of_range);
    CHECK(body.set_rest_length({}, 1).error().code() == ErrorCode::stale_id);
}

TEST_CASE("muscles along one side curl a beam") {
    World world = weightless();
    const auto beam = add(world, box({.size = {4, 0.4f}, .columns = 11, .rows = 2, .material = {5, 0.7f}}));
    const auto is_on_top = [&](const SpringState& spring) {
        return std::min(spring.masses[0], spring.masses[1]) >= 11;
    };
    for (int step = 1; step <= 120; ++step) {
        for (const SpringState spring : beam.springs()) {
            if (is_on_top(spring))
                beam.set_rest_length(spring.id, 0.4f - 0.04f * std::min(float(step) / 60, 1.0f)).value();
        }
        world.step();
    }
    CHECK(beam.positions()[0].y - beam.positions()[5].y > 0.15f);
    CHECK(length(momentum(world)) < 1e-3f);
}

TEST_EACH_INTEGRATOR("a belt brings what lies on it up to its speed at mu g") {
    for (const Blueprint& shape : {crate().value(), box().value()}) {
        World world = world_with<I>(WorldDef{});
        const auto belt = world.collider(add_floor(world, {.friction = 0.2f}));
        const auto body = add(world, shape, {.position = {0, 0.51f}, .friction = 0.2f});
        run_for(world, 2).value();
        belt.set_surface_speed(2).value();
        run_for(world, 0.5f).value();
        CHECK(body.velocity().x == within(0.03, 0.1 * gravity));
        run_for(world, 2).value();
        CHECK(body.velocity().x == within(0.01, 2));
        CHECK(body.ground().value().velocity.x == within(0.01, 2));
    }
}

TEST_CASE("a collider that is changed under a sleeper lets it fall") {
    const std::vector<Status (*)(ColliderView)> changes{
        [](ColliderView floor) { return floor.set_enabled(false); },
        [](ColliderView floor) { return floor.set_filter({.mask = 2}); },
        [](ColliderView floor) {
            return floor.set_one_way({0, -1});
        },
        [](ColliderView floor) {
            return floor.teleport({0, -50}, 0);
        }};
    for (const auto change : changes) {
        World world;
        const auto floor = world.collider(world.add_collider(Segment{{-5, 0}, {5, 0}}).value());
        const auto body = add(world, crate(), {.position = {0, 0.51f}});
        run_for(world, 1).value();
        REQUIRE(body.is_asleep());
        change(floor).value();
        run_for(world, 1).value();
        CHECK(body.velocity().y == within(0.01, -gravity));
    }
}

TEST_CASE("a body drops through the platform that it stands on, and no other does") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world;
        for (const float y : {0.0f, -1.5f}) world.add_collider(Segment{{-9, y}, {9, y}}, {.one_way = {0, 1}}).value();
        const auto hero = add(world, kind.shape, {.position = {0, 0.51f}});
        const auto hat = add(world, crate({.size = {0.2f, 0.2f}, .mass = 0.01f}), {.position = {0, 0.8f}});
        if (hero.mass_count() > 1 || hero.is_rigid()) {
            world.add_joint(hero.id(), hat.id(), WeldJoint{.point = {0, 0.8f}}).value();
        } else {
            world.remove_body(hat.id()).value();
        }
        const auto other = add(world, kind.shape, {.position = {3, 0.51f}});
        run_for(world, 2).value();
        hero.drop_through().value();
        run_for(world, 3).value();
        CHECK(hero.bounds().lower.y == around(-1.5, contact_gap));
        CHECK(other.bounds().lower.y == around(0, contact_gap));
    }
}

TEST_CASE("a carried sensor follows its body, senses sleepers without waking them, and goes with it") {
    World world = world_with({.gravity = {}});
    const auto hero = add(world, blob());
    const auto coin = add(world, ball({.radius = 0.1f}), {.position = {-5, 2}});
    const auto eye = world.collider(
        world.add_collider(Circle{{}, 1.6f}, {.position = {1, 1}, .sensor = true, .carrier = hero.id()}).value());
    run_for(world, 1).value();
    CHECK((hero.is_asleep() && world.events().sensors_entered.empty()));
    hero.mirror().value();
    hero.set_velocity({-4, 0}).value();
    run_for(world, 1).value();
    CHECK(length(eye.position() - Vec2{-5, 1}) < 0.01f);
    CHECK(world.events().sensors_entered == std::vector<Pairing>{{coin.id(), {}, eye.id()}});
    CHECK(coin.is_asleep());
    run_for(world, 1).value();
    CHECK(world.events().sensors_exited.size() == 1);
    CHECK(eye.set_velocity({1, 0}).error().code() == ErrorCode::bad_shape);
    CHECK(world.add_collider(Circle{}, {.carrier = hero.id()}).error().code() == ErrorCode::bad_shape);
    world.remove_body(hero.id()).value();
    CHECK_FALSE(eye);
}

TEST_CASE("the sensor of a disabled body is neither found nor drawn") {
    World world;
    const auto hero = add(world, ball());
    world.add_collider(Circle{{}, 2}, {.sensor = true, .carrier = hero.id()}).value();
    struct Counter {
        int circles = 0;
        void line(Vec2, Vec2, DebugKind, float) {}
        void point(Vec2, DebugKind, float) {}
        void circle(Vec2, float, DebugKind kind, float) { circles += kind == DebugKind::sensor ? 1 : 0; }
    };
    for (const bool enabled : {false, true}) {
        hero.set_enabled(enabled).value();
        CHECK(cast_ray(world, {-5, 0}, {-1, 0}, {.sensors = true})->has_value() == enabled);
        Counter counter;
        debug_draw(world, counter);
        CHECK(counter.circles == (enabled ? 1 : 0));
    }
}

TEST_CASE("a collider's teleport calls off a move_to, and keeps a lasting velocity") {
    World world;
    const auto lift = world.collider(world.add_collider(Circle{}).value());
    for (const Vec2 place : {Vec2{0, 0}, Vec2{5, 0}}) {
        lift.move_to({1, 1}, 1).value();
        lift.teleport(place, 0).value();
        world.step();
        CHECK(lift.position() == place);
        CHECK(lift.angle() == 0);
    }
    lift.set_velocity({0, 2}).value();
    lift.teleport({}, 0).value();
    run_for(world, 1).value();
    CHECK(lift.position().y == around(2, 1e-4));
}

TEST_CASE("setters that change nothing wake nothing") {
    World world;
    const auto floor = world.collider(add_floor(world));
    const auto body = add(world, blob(), {.position = {0, 0.51f}});
    const auto hinge =
        world.joint(world.add_joint({}, body.id(), SliderJoint{.point = {0, 0.5f}, .axis = {0, 1}}).value());
    const auto line =
        world.link(world.add_link({body.id(), 0}, {body.id(), 8}, {.rest_length = 2.0f, .pull_only = true}).value());
    watch(world, 6, [&] {
        const SpringState spring = *body.springs().begin();
        for (const Status& status : {world.set_settings(world.settings()),
                                     world.set_integrator(SymplecticEuler{}),
                                     body.set_friction(0.5f),
                                     body.set_restitution(0),
                                     body.set_drag(0.1f),
                                     body.set_filter({.layers = 3}),
                                     body.set_mass(1),
                                     body.set_material({.frequency = 6}),
                                     body.set_pinned(false),
                                     body.set_plasticity({}),
                                     body.scale(1),
                                     body.grow(1, 1),
                                     body.apply_impulse({}),
                                     body.set_velocity(body.velocity()),
                                     body.set_locked_rotation(false),
                                     body.teleport(body.center(), body.angle()),
                                     body.set_rest_length(spring.id, spring.rest_length),
                                     floor.set_friction(0.4f),
                                     floor.set_enabled(true),
                                     floor.teleport({}, 0),
                                     floor.set_velocity({}),
                                     hinge.set_limits(Limits{-1, 1}),
                                     hinge.set_collide(false),
                                     line.set_rest_length(2)})
            status.value();
    });
    CHECK(body.is_asleep());
}
