#include <algorithm>
#include <cmath>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// 2 kg on a spring of 1 m and 1000 N/m, hanging from a pin.
Blueprint bob(const SpringDef& spring = {.stiffness = 1000, .damping = 40}) {
    Blueprint shape{.masses = {{.pinned = true}, {.position = {0, -1}, .mass = 2}}};
    shape.add_spring(0, 1, spring);
    return shape;
}

float rest_length(ConstBodyView body) {
    return (*body.springs().begin()).rest_length;
}

float mass_in(const World& world) {
    float sum = 0;
    for (const BodyId id : world.bodies()) sum += world.body(id).mass();
    return sum;
}

float tallness_of(ConstBodyView body) {
    return body.bounds().upper.y - body.bounds().lower.y;
}

}  // namespace

TEST_EACH_INTEGRATOR("a plastic spring takes up the energy past its yield at a steady force") {
    World world = weightless<I>();
    Blueprint shape = bob({.stiffness = 1000});
    shape.masses[1].velocity = {0, -3};
    const auto body = add(world, shape, {.plasticity = Plasticity{.yield_strain = 0.05f}});
    run_for(world, 1).value();
    // 9 J, less the 1.25 J that it stores, at 50 N. XPBD pulls with the force at the end of each substep, which is up
    // to 6 N more: the stiffness times the substep's travel.
    CHECK(rest_length(body) - 1 == within(is_xpbd<I> ? 0.12 : 0.04, 7.75 / 50));
}

TEST_CASE("a spring keeps its length under its yield, stops at its limit, and mends") {
    World world;
    const auto firm = add(world, bob(), {.plasticity = Plasticity{.yield_strain = 0.03f}});
    const auto weak =
        add(world, bob(), {.position = {2, 0}, .plasticity = Plasticity{.yield_strain = 0.01f, .max_strain = 0.3f}});
    run_for(world, 4).value();
    CHECK(rest_length(firm) == 1);
    CHECK(rest_length(weak) == around(1.3, 1e-5));
    weak.set_plasticity(Plasticity{.yield_strain = 1, .repair_rate = 0.5f}).value();
    run_for(world, 2).value();
    CHECK(rest_length(weak) - 1 == within(0.01, 0.3 * std::exp(-1.0)));
    weak.reset_shape().value();
    CHECK(rest_length(weak) == around(1, 1e-6));
    CHECK(weak.set_plasticity(Plasticity{.max_strain = 1}).error().code() == ErrorCode::out_of_range);
    CHECK(weak.set_tearing_strain(-1.0f).error().code() == ErrorCode::out_of_range);
}

TEST_CASE("a plastic block that is dropped 5 m gets the same dent at 30, 60 and 240 steps a second") {
    for (const auto& [frequency, yield] : {std::pair{70.0f, 0.002f}, {20.0f, 0.02f}}) {
        std::vector<float> dents;
        for (const float rate : {30.0f, 60.0f, 240.0f}) {
            World world = world_with({.time_step = 1 / rate, .sleeping = false});
            add_floor(world);
            const auto body = add(world, box({.material = {.frequency = frequency, .damping_ratio = 0.1f}}),
                                  {.position = {0, 5.5f}, .plasticity = Plasticity{.yield_strain = yield}});
            run_for(world, 3).value();
            dents.push_back(1 - tallness_of(body));
        }
        CAPTURE(frequency);
        CHECK(std::ranges::min(dents) > 0.02f);
        CHECK(std::ranges::max(dents) <= 1.1f * std::ranges::min(dents));
    }
}

TEST_CASE("the pieces of a dented block keep the dent") {
    World world = world_with();
    add_floor(world);
    const auto body =
        add(world, box({.material = {.frequency = 20}}), {.position = {0, 5.5f}, .plasticity = Plasticity{}});
    run_for(world, 3).value();
    const float height = tallness_of(body);
    const BodyId other = cut(world, Segment{{0.05f, -1}, {0.05f, 2}})->at(1).to;
    run_for(world, 1).value();
    CHECK(height < 0.95f);
    CHECK(tallness_of(body) == around(height, 0.02));
    CHECK(tallness_of(world.body(other)) == around(height, 0.03));
}

TEST_CASE("a spring snaps past its breaking tension, and not under it") {
    for (const float limit : {19.0f, 21.0f}) {
        World world = world_with();
        const auto body = add(world, bob({.stiffness = 1000, .damping = 100, .breaking_tension = limit}));
        run_for(world, 2).value();
        CHECK(world.bodies().size() == (limit < 19.62f ? 2 : 1));
        CHECK(world.events().pieces.size() == (limit < 19.62f ? 2 : 0));
        CHECK(body.springs().size() == (limit < 19.62f ? 0 : 1));
    }
}

TEST_CASE("what is pulled apart tears into bodies with outlines that collide") {
    const std::vector<Kind> shapes{
        {"box", box({.size = {2, 1}, .columns = 9, .rows = 5, .material = {.frequency = 5}}).value()},
        {"disc", disc({.radius = 1}).value()},
        {"blob", blob({.radius = 1}).value()}};
    for (const auto& [name, shape] : shapes) {
        CAPTURE(std::string(name));
        World world = world_with();
        add_floor(world);
        const auto body = add(world, shape, {.position = {0, 1.1f}, .tearing_strain = 0.4f});
        const float area = body.rest_area();
        run_for(world, 1).value();
        REQUIRE(body.mass_count() == shape.masses.size());
        const std::array grabs{world.add_grab(body.id(), {-0.9f, 0.7f}, {.strength = 100}).value(),
                               world.add_grab(body.id(), {0.9f, 0.7f}, {.strength = 100}).value()};
        watch(world, 2, [&] {
            world.move_grab(grabs[0], {0.1f - world.time(), 0.7f}).value();
            world.move_grab(grabs[1], {world.time() - 0.1f, 0.7f}).value();
        });
        for (const GrabId grab : grabs) world.remove_grab(grab).value();
        run_for(world, 1).value();

        CHECK(world.bodies().size() >= 2);
        CHECK(world.bodies().size() <= 8);
        CHECK(mass_in(world) == within(1e-4, 1));
        float sum = 0;
        for (const BodyId id : world.bodies()) {
            sum += world.body(id).rest_area();
            CHECK(world.body(id).bounds().lower.y > 0);
        }
        CHECK(sum == within(1e-4, area));
        CHECK(deepest_overlap(world) <= contact_gap);
    }
}

TEST_CASE("cloth tears where it is pulled, and its springs keep their ids") {
    World world = world_with();
    const Blueprint shape = sheet({.pinned = {.top = true}}).value();
    const auto cloth = add(world, shape, {.tearing_strain = 0.5f});
    world.move_grab(world.add_grab(cloth.id(), {0, -0.5f}, {.strength = 50}).value(), {0, -4}).value();
    run_for(world, 2).value();
    CHECK(world.bodies().size() >= 2);
    CHECK(mass_in(world) == within(1e-4, 1));
    for (const SpringState spring : cloth.springs())
        CHECK(cloth.blueprint_positions()[spring.masses[0]] ==
              shape.masses[shape.springs[spring.id.index].masses[0]].position);
}

TEST_EACH_BUILT_IN_INTEGRATOR("a dent depends on the yield force, however stiff or viscous the body is") {
    const auto dent = [](Material material, float stiffening, bool is_hammered) {
        World world = world_with<I>(WorldDef{});
        add_floor(world);
        material.frequency = 70 * std::sqrt(stiffening);
        if (material.elasticity) material.elasticity->youngs_modulus *= stiffening;
        const auto body = add(world, box({.material = material}),
                              {.position = {0, 0.52f},
                               .velocity = {0, is_hammered ? 0 : -6.0f},
                               .plasticity = Plasticity{.yield_strain = 0.002f / stiffening}});
        if (is_hammered)
            add(world, crate({.size = {1.2f, 0.5f}, .mass = 5}), {.position = {0, 1.3f}, .velocity = {0, -3}});
        run_for(world, 0.25f).value();
        float height = 0;
        for (std::size_t i = 0; i < 4; ++i) height += std::abs(body.positions()[12 + i].y - body.positions()[i].y) / 4;
        return 1 - height;
    };
    CHECK(dent({}, 300, false) == within(0.1, dent({}, 1, false)));
    const Material solid{.damping_ratio = 0.05f, .elasticity = Elasticity{36'000, 0.3f}};
    CHECK(dent(solid, 300, true) == within(0.3, dent(solid, 1, true)));
}
