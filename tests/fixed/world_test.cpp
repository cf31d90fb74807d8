#include <doctest/doctest.h>

#include <cmath>

#include <pliant/fixed.hpp>
#include <pliant/pliant.hpp>

namespace {

using pliant::ErrorCode;
using pliant::Fixed;
using FixedWorld = pliant::BasicWorld<Fixed>;
using FixedBlueprint = pliant::BasicBlueprint<Fixed>;

double miss(Fixed actual, double expected) {
    return std::abs(static_cast<double>(actual) / expected - 1);
}

FixedWorld world_with_floor() {
    FixedWorld world;
    world.add_collider(pliant::BasicSegment<Fixed>{{-10'000, 0}, {10'000, 0}}).value();
    return world;
}

}  // namespace

TEST_SUITE_BEGIN("fixed world");

TEST_CASE("a value past the range is refused") {
    FixedWorld world;
    const auto ball = pliant::blob<Fixed>();
    CHECK(world.add_body(ball, {.position = {10'001, 0}}).error().code() == ErrorCode::out_of_range);
    CHECK(world.add_body(ball, {.velocity = {0, 1e12}}).error().code() == ErrorCode::not_finite);
    CHECK_FALSE(world.add_body(pliant::blob<Fixed>({.mass = 1e-3})));  // Each of its masses is too light.
    CHECK_FALSE(world.add_body(pliant::blob<Fixed>({.mass = 1e6})));
    CHECK_FALSE(world.add_body(pliant::box<Fixed>({.stiffness = Fixed(1e9)})));  // Its triangles need 9e9.
    CHECK_FALSE(world.set_settings({.max_substeps = 1000}));
    CHECK(world.bodies().size() == 0);
}

TEST_CASE("bodies from 10 g to 1 t rest on a floor 9 km out, and press on it with their weight") {
    for (const Fixed mass : {Fixed(0.01), Fixed(1), Fixed(1000)}) {
        for (const auto& shape : {pliant::blob<Fixed>({.mass = mass}), pliant::box<Fixed>({.mass = mass}),
                                  pliant::crate<Fixed>({.mass = mass})}) {
            INFO(static_cast<double>(mass), " kg, ", shape->masses.size(), " masses, rigid: ", shape->rigid);
            FixedWorld world = world_with_floor();
            const auto body = world.body(*world.add_body(shape, {.position = {9000, 0.7}}));
            run_for(world, 5);
            CHECK(body.is_asleep());
            CHECK(miss(body.center().y, 0.5) < 0.1);
            CHECK(miss(-world.collider(*world.colliders().begin()).force().y / mass, 9.81) < 0.02);
        }
    }
}

TEST_CASE("a body whose squared frequency is far past the range stays whole") {
    FixedWorld world = world_with_floor();
    const auto shape = pliant::box<Fixed>({.mass = 0.01, .stiffness = Fixed(1e8)});
    const auto body = world.body(*world.add_body(shape, {.position = {0, 1}, .angle = 0.1}));
    run_for(world, 2);
    CHECK(miss(body.area(), 1) < 0.01);
    CHECK(body.bounds().lower.y > 0);
    CHECK(body.center().y < 1);  // It may still be bouncing.
}

TEST_CASE("a stiff solid sags as in float, and a balloon keeps its pressure") {
    FixedWorld world = FixedWorld::create({.drag = 16, .sleeping = false}).value();
    const auto beam = world.body(*world.add_body(pliant::box<Fixed>({.size = {10, 1},
                                                                     .columns = 21,
                                                                     .rows = 3,
                                                                     .mass = 1000,
                                                                     .material = {.elasticity = {{Fixed(1e9), 0.3}}},
                                                                     .pinned = {.left = true}})));
    const auto ball = world.body(*world.add_body(pliant::balloon<Fixed>(), {.position = {0, -5}}));
    run_for(world, 1.2);
    CHECK(miss(-beam.positions()[41].y, 0.01354) < 0.04);  // By Timoshenko.
    CHECK(miss(ball.pressure(), 200) < 0.01);
}

TEST_CASE("a body whose numbers leave the range is frozen where it was, and the others go on") {
    FixedWorld world;
    const auto victim = world.body(*world.add_body(pliant::blob<Fixed>()));
    const auto bystander = world.body(*world.add_body(pliant::blob<Fixed>(), {.position = {5, 0}}));
    victim.mass_at(0).apply_impulse({1e9, 1e9}).value();
    run_for(world, 1);
    CHECK(victim.is_frozen());
    CHECK(length(victim.center()) < Fixed(0.001));
    CHECK(miss(bystander.velocity().y, -9.81) < 1e-5);
}

TEST_SUITE_END();

TEST_CASE("a world is saved and loaded with the same future, and a crate floats in a pool") {
    FixedWorld world;
    world.add_pool(pliant::BasicAabb<Fixed>{{-9, -9}, {9, 0}}).value();
    const auto id = world.add_body(crate(pliant::BasicCrateDef<Fixed>{.size = {2, 0.5}, .mass = 250})).value();
    world.add_body(blob(pliant::BasicBlobDef<Fixed>{}), {.position = {5, 1}}).value();
    run_for(world, 1).value();
    FixedWorld loaded = pliant::load<Fixed>(save(world)).value();
    for (FixedWorld* each : {&world, &loaded}) run_for(*each, 9).value();
    CHECK(state_hash(loaded) == state_hash(world));
    CHECK(std::abs(static_cast<double>(world.body(id).center().y) - 0.125) < 0.00125);
    CHECK(pliant::load(save(world)).error().code() == ErrorCode::bad_data);
}
