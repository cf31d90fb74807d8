// Bodies that are too stiff for their substeps.
#include <algorithm>
#include <cmath>

#include "support/beam.hpp"
#include "support/medley.hpp"

using namespace pliant;
using namespace support;

namespace {

constexpr Material wood{.elasticity = Elasticity{.youngs_modulus = 1e10f, .poissons_ratio = 0.3f}};

/// 4 x 0.2 m. It needs thousands of substeps, and can't have its inertia scaled enough to do without.
Blueprint plank(PinnedEdges pinned = {}, Material material = wood) {
    return box({.size = {4, 0.2f}, .columns = 21, .rows = 2, .mass = 480, .material = material, .pinned = pinned})
        .value();
}

/// Rings at 3 Hz as a cantilever, whose first frequency is 0.16 of that of a free beam.
PreciseBlueprint ringing_beam() {
    return cantilever({.frequency = 18.6, .damping_ratio = 0});
}

}  // namespace

TEST_EACH_INTEGRATOR("a cantilever sags in inverse proportion to its stiffness, over a range of 10,000") {
    static const double converged = sag_of(cantilever({.frequency = 20}), 0.1, 2000);
    for (const double times : variants({1.0, 10.0, 100.0})) {
        CAPTURE(times);
        const double tolerance = is_xpbd<I> && times == 1 ? 0.1 : 0.01;  // Only there can it use its own projection.
        CHECK(sag_of<I>(cantilever({.frequency = 20 * times}), 0.1) * times * times == within(tolerance, converged));
    }
}

TEST_EACH_BUILT_IN_INTEGRATOR("an undamped beam on its matrix rings at its frequency and keeps its energy") {
    const auto ring = [](PreciseWorld world, double& kept) {
        const auto body = add(world, ringing_beam());
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            // Euler and Bernoulli's first mode.
            const auto [x, y] = body.blueprint_positions()[i];
            const double s = 0.18751 * (x + 5);
            const double deflection = std::cosh(s) - std::cos(s) - 0.7341 * (std::sinh(s) - std::sin(s));
            const double slope = 0.18751 * (std::sinh(s) + std::sin(s) - 0.7341 * (std::cosh(s) - std::cos(s)));
            body.mass_at(i).set_velocity({-y * slope, deflection}).value();
        }
        const double energy = world.energy().total();
        const double frequency = frequency_of(world, 1, [&] { return tip_drop(body); });
        kept = world.energy().total() / energy;
        return frequency;
    };
    double kept = 0;
    const double exact = ring(with_substeps<Verlet>(400), kept);
    CHECK(exact == within(0.05, 3));
    CHECK(ring(with_substeps<I>(8), kept) == within(0.03, exact));
    CHECK(kept >= 0.9);
    CHECK(kept <= 1.02);
}

TEST_CASE("a box sags alike at 6 and at 20 masses a side") {
    const auto sag = [](int side) {
        World world = world_with({.gravity = {0, -98.1f}, .drag = 20});
        const auto body = add(world, box({.columns = side, .rows = side, .pinned = {.left = true}}));
        run_for(world, 1).value();
        CHECK(world.report().substeps <= 64);
        return -body.center().y;
    };
    CHECK(sag(20) == within(0.15, sag(6)));
}

TEST_CASE("a rod of 80 links bends as an elastica") {
    // Sze, Liu and Lo 2004: at P L^2 / EI = 4 the tip drops 0.6698 L.
    constexpr int links = 80;
    constexpr float piece = 10.0f / links;
    constexpr float bending = 100 / piece;
    Blueprint rod = rope({.length = 10, .links = links, .pin_first = true}).value();
    rod.add_bend(rod.add_mass({.position = {-5 - piece, 0}, .pinned = true}), 0, 1, {.stiffness = 2 * bending});
    for (MassIndex i = 1; i < links; ++i) rod.add_bend(i - 1, i, i + 1, {.stiffness = bending});
    World world = world_with({.gravity = {}, .drag = 2});
    const auto tip = add(world, rod).mass_at(links);
    watch(world, 12, [&] { tip.apply_force({0, -4}).value(); });
    CHECK(tip.position().y == within(0.01, -6.698));
}

TEST_EACH_BUILT_IN_INTEGRATOR("a spring of any stiffness stretches by its load, within max_substeps") {
    for (const double stiffness : {1e6, 1e9, 1e12}) {
        CAPTURE(stiffness);
        PreciseWorld world = world_with<I, double>({.drag = 20, .sleeping = false});
        PreciseBlueprint shape{.masses = {{.pinned = true}, {.position = {0, -1}}}};
        shape.add_spring(0, 1, {.stiffness = stiffness});
        const auto mass = add(world, shape).mass_at(1);
        run_for(world, 1.5).value();
        CHECK(world.report().substeps <= 64);
        CHECK(-1 - mass.position().y == within(0.01, gravity / stiffness));
    }
}

TEST_CASE("a stiff body that hangs from a pin swings as a rigid one does") {
    const auto check = [](PreciseBlueprint shape, MassIndex pin) {
        shape.masses[pin].pinned = true;
        const PreciseVec pivot = shape.masses[pin].position;
        PreciseVec moment;
        double inertia = 0;
        for (const auto& mass : shape.masses) {
            moment += (mass.position - pivot) * mass.mass;
            inertia += length_squared(mass.position - pivot) * mass.mass;
        }
        PreciseWorld world = world_with<SymplecticEuler, double>();
        const auto body = add(world, shape, {.angle = -angle_of(moment)});  // It starts level.
        const double start = world.energy().total();
        const double x = body.positions()[pin].x;
        // A swing of a quarter turn takes 1.18034 times as long as a small one.
        const double frequency = std::sqrt(gravity * length(moment) / inertia) / (2 * pi<double> * 1.18034);
        CHECK(frequency_of(world, 2.3 / frequency, [&] { return body.center().x - x; }) == within(0.01, frequency));
        CHECK(world.energy().total() - start == around(0.0, 0.03 * gravity * length(moment)));
        CHECK(world.report().substeps == 8);
    };
    check(box<double>({.size = {2, 0.2}, .columns = 11, .rows = 2, .material = {.frequency = 300}}).value(), 0);
    check(box<double>(
              {.size = {2, 0.2}, .columns = 11, .rows = 2, .mass = 240, .material = {.elasticity = {{1e10, 0.3}}}})
              .value(),
          0);
    check(blob<double>({.material = {.frequency = 700}}).value(), 0);
}

TEST_EACH_INTEGRATOR("stiff planks keep both momenta through a hit, and gain no energy") {
    for (const float speed : variants({3.0f, 20.0f})) {
        CAPTURE(speed);
        World world = weightless<I>();
        add(world, plank(), {.velocity = {0, -speed}, .spin = 3, .tearing_strain = 1});
        add(world, plank(), {.position = {1.5f, -3}, .angle = 1.2f});
        const Vec2 linear = momentum(world);
        const double angular = angular_momentum(world);
        const float energy = world.energy().total();
        CHECK(greatest_over(world, 1.5f, [&] { return world.energy().kinetic; }) <= 1.05f * energy);
        CHECK(length(momentum(world) - linear) <= 0.001f * length(linear));
        CHECK(angular_momentum(world) == around(angular, 0.02 * 3 * static_cast<double>(length(linear))));
        CHECK(deepest_overlap(world) == 0);
    }
}

TEST_EACH_INTEGRATOR("stiff planks stack, carry a crate, and go to sleep") {
    World world = world_with<I>(WorldDef{});
    add_floor(world);
    for (int i = 0; i < 3; ++i) add(world, plank(), {.position = {0.1f * float(i), 0.3f + 0.4f * float(i)}});
    const auto load = add(world, crate({.mass = 1000}), {.position = {0.5f, 2.5f}});
    CHECK(greatest_over(world, 5, [&] { return deepest_overlap(world); }) <= contact_gap);
    CHECK(load.center().y == around(1.1, 3 * contact_gap));
    CHECK(world.report().awake_bodies == 0);
}

TEST_CASE("random stiff bodies among others keep both momenta, and come to rest in a room") {
    for (const std::uint64_t seed : variants({1U, 2U, 3U, 4U})) {
        CAPTURE(seed);
        const Conservation kept = collide_medley(seed, stiff_or_any_body);
        CHECK(kept.momentum_error <= 0.001f);
        CHECK(kept.angular_error <= 0.02f);
        CHECK(kept.energy_gain <= 0.05f);
        const Calm calm = settle_medley(seed, stiff_or_any_body);
        CHECK(calm.speed <= 0.05f);
        CHECK(calm.depth <= contact_gap);
        CHECK_FALSE(calm.is_crossed);
    }
}

TEST_CASE("a rope of very stiff springs whips against a floor without gaining energy") {
    for (const float frequency : {100.0f, 1000.0f, 10'000.0f}) {
        CAPTURE(frequency);
        World world = world_with();
        add_floor(world, {.position = {0, -1.5f}});
        const auto body = add(world, rope({.material = Material{.frequency = frequency}, .pin_first = true}));
        CHECK(greatest_over(world, 3, [&] { return body.energy().kinetic + body.energy().gravitational; }) < 0.1f);
        for (const SpringState spring : body.springs()) CHECK(spring.length == within(0.001, 0.1));
    }
}

TEST_CASE("a stiff board bends under a load as beam theory says, by a contact or a joint") {
    constexpr float modulus = 1e9f;
    constexpr double rigidity = 1e9 / (1 - 0.3 * 0.3) * 0.008 / 12;
    const Blueprint board = box({.size = {4, 0.2f},
                                 .columns = 41,
                                 .rows = 3,
                                 .mass = 100,
                                 .material = {.elasticity = Elasticity{modulus, 0.3f}},
                                 .pinned = {.left = true}})
                                .value();
    for (const bool is_joined : {false, true}) {
        CAPTURE(is_joined);
        World world = world_with({.drag = 10});
        const auto body = add(world, board, {.gravity_scale = 0});
        const auto load = add(world, crate({.size = {0.1f, 0.1f}, .mass = 200}), {.position = {1.5f, 0.17f}});
        if (is_joined) world.add_joint(body.id(), load.id(), WeldJoint{.point = {1.5f, 0}}).value();
        run_for(world, 3).value();
        CHECK(-body.positions()[41 + 35].y == within(0.06, 200 * gravity * std::pow(3.5, 3) / (3 * rigidity)));
        CHECK(load.is_at_rest());
    }
}

TEST_CASE("a stiff plank dents, tears and is cut") {
    const auto hit = [](const Blueprint& shape, const BodyDef& def) {
        World world = world_with();
        for (const float x : {-2.0f, 1.6f}) world.add_collider(Aabb{{x, -9}, {x + 0.4f, -0.12f}}).value();
        add(world, shape, def);
        const BodyId weight = add(world, ball({.radius = 0.4f, .mass = 5000}), {.position = {0, 1}}).id();
        run_for(world, 1).value();
        world.remove_body(weight).value();
        run_for(world, 1).value();
        return world;
    };
    for (const Blueprint& shape : {plank(), plank({}, {.frequency = 40})}) {
        const auto bend_of = [](const World& world) {
            const auto points = world.body(*world.bodies().begin()).positions();
            return std::abs(cross(points[10] - points[0], normalized(points[20] - points[0])));
        };
        World whole = hit(shape, {});
        CHECK(bend_of(whole) < 0.005f);
        CHECK(bend_of(hit(shape, {.plasticity = Plasticity{.yield_strain = 0.0005f}})) > 0.03f);
        CHECK(hit(shape, {.tearing_strain = 0.0005f}).bodies().size() > 1);

        CHECK(cut(whole, Segment{{0.07f, -9}, {0.13f, 9}})->size() == 2);
        run_for(whole, 1).value();
        for (const BodyId id : whole.bodies()) CHECK(whole.body(id).area() == within(0.01, whole.body(id).rest_area()));
    }
}

TEST_EACH_BUILT_IN_INTEGRATOR("a blob of 4,000 points lands within 8 substeps, and gains no energy") {
    World world = world_with<I>(WorldDef{.max_substeps = 8});
    add_floor(world);
    const auto body = add(world, blob({.points = 4000}), {.position = {0, 0.55f}, .velocity = {0, -4}});
    const float energy = world.energy().total();
    CHECK(greatest_over(world, 0.15f, [&] { return world.energy().total(); }) <= 1.02f * energy);
    CHECK(world.report().substeps == 8);
    CHECK(body.velocity().y > 0);
}

TEST_CASE("a stiff body costs a pile no substeps") {
    World world = world_with();
    add_floor(world);
    add(world, box({.pinned = {.bottom = true}}), {.position = {0, 0.5f}});
    CHECK(world.step().substeps > 16);
    for (int i = 0; i < 60; ++i) add(world, blob(), {.position = {1.02f * float(i + 1), 0.51f}});
    run_for(world, 1).value();
    CHECK(world.report().substeps == 8);
}

TEST_CASE("a grab swings a stiff plank about without bending it") {
    World world = world_with();
    const auto body = add(world, plank(), {.tearing_strain = 0.01f});
    const GrabId grab = world.add_grab(body.id(), {1.9f, 0}).value();
    watch(world, 3, [&] { world.move_grab(grab, direction(4 * world.time()) * 1.9f).value(); });
    CHECK(world.bodies().size() == 1);
    CHECK(length(body.positions()[20] - body.positions()[0]) == within(0.001, 4));
}

TEST_EACH_BUILT_IN_INTEGRATOR("a shaken chain with undamped bends gains no energy") {
    for (const std::uint64_t seed : variants({0U, 1U, 2U, 3U})) {
        CAPTURE(seed);
        reference::Random random(seed);
        Blueprint chain;
        for (MassIndex i = 0; i < 10; ++i) {
            chain.add_mass({.position = {0.2f * float(i), 0},
                            .mass = 0.1f,
                            .velocity = {random.between(-5, 5), random.between(-5, 5)}});
            if (i > 0) chain.add_spring(i - 1, i, {.stiffness = 100});
            if (i > 1) chain.add_bend(i - 2, i - 1, i, {.stiffness = 1});
        }
        World world = weightless<I>();
        add(world, chain);
        const float before = world.energy().total();
        CHECK(greatest_over(world, 60, [&] { return world.energy().total(); }) < 1.3f * before);
    }
}

TEST_CASE("what would vibrate faster than the limit is refused by name") {
    World world;
    Blueprint shape{.masses = {{.mass = 1e-6f}, {.position = {1, 0}}}};
    const auto body = add(world, shape);
    shape.add_spring(0, 1, {.stiffness = 1e12f});
    const std::uint64_t hash = state_hash(world);
    CHECK(std::string(world.add_body(shape).error().message()).starts_with("spring: it is too stiff"));
    CHECK(std::string(body.add_spring(0, 1, {.stiffness = 1e12f}).error().message()).starts_with("spring: it is too"));
    CHECK(std::string(world.add_body(box({.mass = 1e-6f, .material = wood})).error().message())
              .starts_with("elasticity"));
    CHECK(state_hash(world) == hash);
}
