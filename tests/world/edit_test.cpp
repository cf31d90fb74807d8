#include "support/stage.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

/// Adds, removes or changes one thing at random. Some of the changes are refused, such as those to a rigid body.
void meddle(World& world, Random& random) {
    const Vec2 place{random.between(-3, 3), random.between(1, 5)};
    const std::vector<BodyId> ids(world.bodies().begin(), world.bodies().end());
    if (ids.size() < 8) {
        std::vector<Kind> all = kinds();
        all.push_back({"rope", *rope({.length = 1, .links = 5})});
        add(world, all[static_cast<std::size_t>(random.below(6))].shape, {.position = place});
        return;
    }
    const auto any_mass = [&](BodyId id) {
        return static_cast<MassIndex>(random.below(static_cast<int>(world.body(id).mass_count())));
    };
    const auto body = world.body(ids[static_cast<std::size_t>(random.below(8))]);
    const BodyId other = ids[static_cast<std::size_t>(random.below(8))];
    const MassIndex mass = any_mass(body.id());
    switch (random.below(8)) {
        case 0:
            world.remove_body(body.id());
            break;
        case 1:
            body.remove_mass(mass);
            break;
        case 2:
            body.add_mass({.position = place});
            break;
        case 3:
            body.add_spring(mass, any_mass(body.id()));
            break;
        case 4:
            world.add_link({body.id(), mass}, {other, any_mass(other)});
            break;
        case 5:
            world.add_grab(body.id(), body.center());
            break;
        case 6:
            world.add_collider(Circle{place, 0.2f});
            break;
        default:
            body.mass_at(mass).set_pinned(!body.mass_at(mass).is_pinned());
    }
}

}  // namespace

TEST_SUITE_BEGIN("world");

TEST_CASE("the basic interface does what it says") {
    World plain;
    CHECK(plain.settings().gravity == Vec2{0, -9.81f});
    CHECK(plain.settings().time_step == 1.0f / 60);
    CHECK((plain.settings().drag == 0 && plain.settings().sleeping));

    World world = World::create({.gravity = {0, -9.81f}, .time_step = 1.0f / 60, .drag = 0}).value();
    world.set_integrator(Rk4{});
    ColliderId floor = world.add_collider(Segment{{-5, 0}, {5, 0}}, {.friction = 0.6f}).value();
    ColliderId wall = world.add_collider(Aabb{{5, 0}, {6, 4}}).value();
    BodyId ball = world
                      .add_body(blob({.radius = 0.5f, .points = 16, .mass = 1}),
                                {.position = {0, 3}, .angle = 0, .velocity = {1, 0}, .friction = 0.6f})
                      .value();
    BodyId cube =
        world.add_body(box({.size = {1, 1}, .columns = 4, .rows = 4, .mass = 1}), {.position = {2, 1}}).value();
    Blueprint bob;
    auto top = bob.add_mass({.position = {0, 5}, .mass = 1, .pinned = true});
    auto end = bob.add_mass({.position = {0, 4}, .mass = 2});
    bob.add_spring(top, end, {.stiffness = 100, .damping = 0.5f});
    BodyId pendulum = world.add_body(bob).value();
    world.step();

    auto body = world.body(ball);
    CHECK((body && floor != wall && top == 0 && end == 1));
    CHECK(length(body.center() - Vec2{1.0f / 60, 3 - 9.81f / 7200}) <= 1e-5f);
    CHECK(length(body.velocity() - Vec2{1, -9.81f / 60}) <= 1e-5f);
    CHECK(body.area() / body.rest_area() == within(1e-4, 1));
    CHECK(body.mass() == 1);
    for (Vec2 p : body.positions()) CHECK(length(p - body.center()) == within(1e-4, 0.5));
    CHECK(world.body(cube).positions().size() == 16);
    CHECK(world.body(cube).outline().size() == 12);
    CHECK(world.body(pendulum).positions()[top] == Vec2{0, 5});
    CHECK((world.body(pendulum).outline().empty() && world.body(pendulum).area() == 0));

    WorldDef settings;
    settings.min_substeps = 4;
    settings.max_substeps = 128;
    CHECK(World::create(settings)->settings().max_substeps == 128);
    BasicWorld<double> precise;
    CHECK(precise.add_body(blob<double>({.radius = 0.5})));
}

TEST_CASE("a body is placed by its position and angle, with its outline counter-clockwise and its holes not") {
    World world;
    Blueprint frame;
    for (const float half : {2.0f, 1.0f}) {
        for (const Vec2 corner : {Vec2{1, 1}, {1, -1}, {-1, -1}, {-1, 1}})
            frame.add_mass({.position = corner * half + Vec2{100, 0}});
    }
    frame.rings = {{0, 1, 2, 3}, {7, 6, 5, 4}};
    const ConstBodyView body = add(world, frame, {.position = {1, 2}, .angle = pi<float> / 2});
    CHECK(length(body.center() - Vec2{1, 102}) <= 1e-4f);
    CHECK(length(body.positions()[0] - Vec2{-1, 104}) <= 1e-4f);
    CHECK(area(copy_of(body.outline())) == within(1e-4, 16));
    CHECK(area(copy_of(body.ring(1))) == within(1e-4, -4));
    CHECK(body.area() == within(1e-4, 12));
    CHECK(body.ring(2).empty());
}

TEST_CASE("a collider reads as its path, moves to where it is sent and stops there") {
    World world;
    const auto plate = world.collider(*world.add_collider(Capsule{{0, 0}, {2, 0}, 0.1f}, {.position = {1, 1}}));
    CHECK((plate.radius() == 0.1f && !plate.is_closed() && !plate.is_filled()));
    plate.move_to({3, 1}, pi<float> / 2).value();
    world.step();
    CHECK(length(plate.points(0)[1] - Vec2{3, 1}) <= 1e-5f);
    run_for(world, 1);
    CHECK(length(plate.points()[1] - Vec2{3, 3}) <= 1e-5f);
    CHECK((plate.velocity() == Vec2{} && plate.spin() == 0));
}

TEST_CASE("a stale id gives an empty view, even when its slot is used again") {
    World world;
    const auto old = add(world, box());
    const auto link = world.link(*world.add_link({old.id(), 0}, {add(world, nail()).id(), 0}));
    const GrabId grab = *world.add_grab(old.id(), {});
    const auto floor = world.collider(add_floor(world));
    world.remove_body(old.id()).value();
    world.remove_collider(floor.id()).value();
    REQUIRE(add(world, blob()).id().index == old.id().index);
    REQUIRE(add_floor(world).index == floor.id().index);

    CHECK_FALSE((old || link || floor || old.mass_at(0) || world.move_grab(grab, {}) || world.body({})));
    CHECK((old.mass() == 0 && old.area() == 0 && old.center() == Vec2{} && old.energy().total() == 0));
    CHECK((old.positions().empty() && old.outline().empty() && old.velocities().empty() && old.springs().empty()));
    CHECK((old.triangles().empty() && old.links().empty() && floor.points().empty() && link.length() == 0));
    CHECK(world.links().empty());
}

TEST_CASE("bodies can be removed while the list of them is walked") {
    World world;
    for (int i = 1; i <= 10; ++i) add(world, particle(0, static_cast<float>(i)));
    for (const BodyId id : world.bodies()) {
        if (world.body(id).mass() > 3) world.remove_body(id).value();
    }
    CHECK(world.bodies().size() == 3);
    CHECK(world.step().awake_bodies == 3);
}

TEST_CASE("a mass and a spring added to a running body hang from it, and fall when the spring is removed") {
    World world = world_with({.drag = 10});
    const auto body = add(world, nail(), {.position = {40, 3}, .angle = 1});
    world.step();
    const auto bob = body.mass_at(*body.add_mass({.position = {40, 2}, .mass = 2}));
    const SpringId spring = *body.add_spring(0, 1, {.stiffness = 100});
    run_for(world, 3);
    CHECK(body.mass() == 3);
    CHECK((*body.springs().begin()).length == within(0.001, 1 + 2 * gravity / 100));
    body.remove_spring(spring).value();
    run_for(world, 1);
    CHECK(bob.velocity().y == within(0.001, -gravity / 10));
}

TEST_CASE("removing a mass takes what is joined to it, and renumbers the rest") {
    World world = weightless();
    const auto body = add(world, box({.columns = 3, .rows = 3}));
    const BodyId hook = add(world, nail(), {.position = {3, 3}}).id();
    const auto lost = world.link(*world.add_link({body.id(), 0}, {hook, 0}));
    const auto kept = world.link(*world.add_link({body.id(), 8}, {hook, 0}));
    body.remove_mass(0).value();
    CHECK(body.springs().size() == 20 - 3);
    CHECK(body.triangles().size() == 16 - 3);
    CHECK(body.outline().size() == 7);
    CHECK(body.rest_area() == within(1e-5, 0.875));
    CHECK_FALSE(lost);
    CHECK(kept.ends()[0].mass == 7);
    run_for(world, 1);
    CHECK(length(body.positions()[7] - Vec2{0.5f, 0.5f}) <= 1e-4f);
}

TEST_EACH_INTEGRATOR("a pinned mass stays put or keeps its velocity, and falls when it is let go") {
    World world = world_with<I>({.drag = 1});
    const auto mass = add(world, blob()).mass_at(0);
    mass.set_pinned(true).value();
    run_for(world, 1);
    CHECK(mass.position() == Vec2{0.5f, 0});
    mass.set_velocity({20, 0}).value();
    run_for(world, 2);
    CHECK(length(mass.position() - Vec2{40.5f, 0}) <= 0.01f);
    mass.set_pinned(false).value();
    run_for(world, 1);
    CHECK(mass.position().y < -2);
}

TEST_EACH_INTEGRATOR("a grab carries a body to its target") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with<I>();
        const auto body = add(world, kind.shape);
        world.move_grab(*world.add_grab(body.id(), {}), {3, 4}).value();
        run_for(world, 3);
        CHECK(length(body.center() - Vec2{3, 4}) <= 0.05f);
    }
}

TEST_EACH_INTEGRATOR("a grab whose target jumps past a thin wall leaves the body on its side, calm") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with<I>();
        add_floor(world);
        world.add_collider(Aabb{{2, 0}, {2.05f, 9}}).value();
        const auto body = add(world, kind.shape, {.position = {0, 0.51f}});
        world.move_grab(*world.add_grab(body.id(), body.center()), {7.05f, 0.51f}).value();
        CHECK(greatest_over(world, 2, [&] { return body.bounds().upper.x; }) <= 2.025f);
        CHECK(body.bounds().upper.x >= 1.975f);
        CHECK(speed_over_next_second(world) <= 0.05f);
    }
}

TEST_CASE("a copy of a world has the same future, through any edits") {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        INFO("seed ", seed);
        const auto play = [](World& world, Random random, int steps) {
            for (int step = 0; step < steps; ++step) {
                if (step % 4 == 0) meddle(world, random);
                world.step();
            }
            return snapshot(world);
        };
        World world;
        world.set_integrator(Verlet{}).value();
        add_floor(world);
        play(world, Random(seed), 100);
        const World saved = world;
        World copy = world;
        const auto future = play(world, Random(seed + 100), 150);
        CHECK(world.report().frozen_bodies == 0);
        CHECK(top_speed(world) <= 30);
        CHECK(play(copy, Random(seed + 100), 150) == future);
        CHECK(std::ranges::equal(copy.bodies(), world.bodies()));
        world = saved;
        CHECK(play(world, Random(seed + 100), 150) == future);
    }
}

TEST_SUITE_END();

TEST_CASE("lists of masses are added and removed as one by one") {
    const std::vector<MassDef> defs{{.position = {2, 0}}, {.position = {2, 1}, .mass = 3}, {.position = {0, 3}}};
    World singly = world_with();
    World together = world_with();
    const auto first = add(singly, box());
    const auto second = add(together, box());
    for (const MassDef& def : defs) first.add_mass(def).value();
    CHECK(second.add_masses(defs).value() == 16);
    for (const MassIndex index : {17U, 9U, 3U, 0U}) first.remove_mass(index).value();
    second.remove_masses(std::vector<MassIndex>{3, 17, 0, 9, 3}).value();
    CHECK(snapshot(singly) == snapshot(together));
    CHECK(first.springs().size() == second.springs().size());
    CHECK(second.area() == first.area());

    const std::uint64_t hash = state_hash(together);
    CHECK(second.add_masses(std::vector<MassDef>{{}, {.mass = -1}}).error().index() == 1);
    CHECK(second.remove_masses(std::vector<MassIndex>{1, 15}).error().code() == ErrorCode::bad_index);
    CHECK(state_hash(together) == hash);
}

TEST_CASE("a swarm reads right after each mass that comes or goes, and each of them lands") {
    reference::Random random(1);
    World world = world_with();
    add_floor(world);
    std::vector<MassDef> model{{.position = {0, 1}}};
    Blueprint seed;
    seed.add_mass(model[0]);
    const auto swarm = add(world, seed);
    for (int i = 1; i < 200; ++i) {
        if (model.size() > 1 && random.below(3) == 0) {
            const int index = random.below(static_cast<int>(model.size()));
            swarm.remove_mass(static_cast<MassIndex>(index)).value();
            model.erase(model.begin() + index);
        } else {
            model.push_back({.position = {0.5f * float(i), 1},
                             .mass = random.between(1, 3),
                             .radius = random.between(0.05f, 0.2f)});
            swarm.add_mass(model.back()).value();
        }
        float mass = 0;
        Vec2 moment;
        for (const MassDef& each : model) {
            mass += each.mass;
            moment += each.position * each.mass;
        }
        const Vec2 last = model.back().position;
        CHECK(swarm.mass() == doctest::Approx(mass));
        CHECK(length(swarm.center() - moment / mass) < 0.001f);
        CHECK(length(swarm.rest_shape().back() - (last - moment / mass)) < 0.001f);
        CHECK(find_nearest(world, last + Vec2{0, 0.9f * model.back().radius}, 0.001f).value().has_value());
    }
    run_for(world, 2).value();
    for (MassIndex i = 0; i < model.size(); ++i)
        CHECK(std::abs(swarm.mass_at(i).position().y - std::max(model[i].radius, swarm.clearance())) < 0.003f);
}
