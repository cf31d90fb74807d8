#include "determinism/scenes.hpp"
#include "saving/common.hpp"
#include "scenes/reference/speed.hpp"

using namespace pliant;
using namespace support;
using determinism::hash_with_events;

TEST_SUITE_BEGIN("saving");

TEST_CASE("a world that is loaded anew before each step goes on as one that never is") {
    for (const determinism::Scene& scene : determinism::scenes()) {
        World kept, reloaded;
        scene.build(kept);
        scene.build(reloaded);
        for (int step = 0; step < scene.steps; ++step) {
            INFO(std::string(scene.name), ", step ", step);
            scene.play(kept, step);
            if (step % 5 == 0) reloaded = load(save(reloaded)).value();
            scene.act(reloaded, step);
            if (step % 5 == 2) reloaded = load(save(reloaded)).value();
            reloaded.step();
            REQUIRE(hash_with_events(reloaded) == hash_with_events(kept));
        }
        CHECK(snapshot(reloaded) == snapshot(kept));
    }
}

TEST_EACH_BUILT_IN_INTEGRATOR("a loaded world has its integrator, its hash and its future") {
    World world = museum();
    world.set_integrator(I{}).value();
    for (int round = 0; round < 4; ++round) {
        const Bytes bytes = save(world);
        World loaded = load(bytes).value();
        CHECK(hash_with_events(loaded) == hash_with_events(world));
        CHECK(save(loaded) == bytes);
        for (World* each : {&world, &loaded}) run_for(*each, 0.2f).value();
        CHECK(snapshot(loaded) == snapshot(world));
        CHECK(state_hash(loaded) == state_hash(world));
    }
}

TEST_CASE("stiff bodies that dent, and muscles, are loaded in mid-motion with the same future") {
    World world = world_with();
    add_floor(world);
    const Material solid{.elasticity = Elasticity{1e7f, 0.3f}};
    float x = 0;
    for (const Material& material : {Material{.frequency = 900}, Material{.frequency = 8}, solid}) {
        add(world, box({.material = material}),
            {.position = {x += 3, 0.6f}, .angle = 0.1f, .velocity = {0, -7}, .plasticity = Plasticity{1e-4f, 0.7f, 1}});
    }
    const auto muscle = add(world, disc(), {.position = {0, 0.6f}});
    for (int step = 0; step < 30; ++step) {
        muscle.set_rest_length({3, 1}, 0.1f + 0.01f * static_cast<float>(step)).value();
        World loaded = load(save(world)).value();
        for (World* each : {&world, &loaded}) each->step();
        REQUIRE(state_hash(loaded) == state_hash(world));
    }
}

TEST_CASE("a world that is saved just after its units have changed takes a joint as the first does") {
    World world;
    const BodyId cord = add(world, rope({.radius = 0})).id();
    world.set_settings({.units_per_meter = 10}).value();
    CHECK(world.body(cord).clearance() == within(1e-6, 0.1));
    World loaded = load(save(world)).value();
    for (World* each : {&world, &loaded}) each->add_joint({}, cord, PinJoint{}).value();
    CHECK(state_hash(loaded) == state_hash(world));
}

TEST_CASE("a world is loaded after the greatest impulse on a light body, which the next step freezes") {
    World world;
    const auto jelly = add(world, blob({.mass = 0.01f}));
    const auto plank = add(world, crate({.mass = 0.01f}), {.position = {5, 0}});
    jelly.mass_at(0).apply_impulse({1e18f, 1e18f}).value();
    jelly.scale(100).value();
    plank.apply_impulse({0, 1e18f}, {6, 0}).value();
    Result<World> loaded = load(save(world));
    REQUIRE(loaded);
    CHECK(loaded->step().frozen_bodies == 2);
}

TEST_CASE("what stood on the ground does so at once, and the next ids are the same") {
    World world = museum();
    World loaded = load(save(world)).value();
    const BodyId crate_id = *world.bodies().begin();
    REQUIRE(loaded.body(crate_id).ground().has_value());
    CHECK(loaded.body(crate_id).ground()->collider == *world.colliders().begin());
    for (int i = 0; i < 3; ++i) CHECK(loaded.add_body(ball()).value() == world.add_body(ball()).value());
}

TEST_CASE("an integrator of the game's own must be passed to load") {
    World world = world_with<Midpoint>();
    add(world, blob(), {.spin = 9});
    world.step();
    const Bytes bytes = save(world);
    CHECK(refusal_of(bytes) == "load: the world has an integrator of your own; pass that to load");
    World loaded = load(bytes, Midpoint{}).value();
    for (World* each : {&world, &loaded}) each->step();
    CHECK(state_hash(loaded) == state_hash(world));
}

TEST_CASE("a world of double is loaded as one, and as nothing else") {
    BasicWorld<double> world;
    add(world, blob(BasicBlobDef<double>{}), {.position = {1e7, 0.1}});
    world.step();
    CHECK(state_hash(load<double>(save(world)).value()) == state_hash(world));
    CHECK(refusal_of(save(world)) == "load: it is a world of another scalar; use load<double>");
    CHECK(std::string(load<double>(save(World())).error().message()).ends_with("load<float>"));
}

TEST_CASE("a pile takes no more than 200 bytes a mass") {
    World world = world_with();
    reference::add_pile(world, 100);
    run_for(world, 3).value();
    std::size_t masses = 0;
    for (const BodyId id : world.bodies()) masses += world.body(id).mass_count();
    CHECK(save(world).size() <= 200 * masses);
}

TEST_SUITE_END();

TEST_CASE("a body whose damping overflows its stability bound is saved like any other") {
    Blueprint shape = box().value();
    for (auto& spring : shape.springs) spring.def.damping = 1e12f;
    for (MassDef& mass : shape.masses) mass.mass = 1e-9f, mass.velocity = mass.position;
    for (auto& spring : shape.springs) spring.def.stiffness = 1e-9f;
    shape.triangles.clear();
    World world;
    world.add_body(shape).value();
    world.step();
    CHECK(refusal_of(save(world)) == "");
}

TEST_CASE("a world that is saved between two edits goes on as the original does") {
    const std::vector<void (*)(World&, BodyView)> edits{
        [](World&, BodyView body) { body.remove_mass(static_cast<MassIndex>(body.mass_count() - 1)).value(); },
        [](World&, BodyView body) {
            body.add_mass({.position = {3, 1}, .radius = 0.4f}).value();
        },
        [](World&, BodyView body) { body.add_spring(0, 2, {.stiffness = 10, .solid = true}).value(); },
        [](World&, BodyView body) { body.mass_at(1).set_pinned(true).value(); },
        [](World& world, BodyView body) {
            world.add_link({body.id(), 0}, {body.id(), 2}, {.solid = true}).value();
        },
        [](World& world, BodyView body) { world.add_grab(body.id(), body.center()).value(); },
        [](World&, BodyView body) {
            body.teleport({0, 5}, 1).value();
        },
    };
    Blueprint swarm;
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f, 5.0f}) swarm.add_mass({.position = {x, 0}});
    swarm.masses.back().radius = 0.3f;
    for (const Blueprint& shape : {swarm, rope().value()}) {
        for (std::size_t i = 0; i < edits.size() * edits.size(); ++i) {
            CAPTURE(i);
            World world;
            const BodyId id = world.add_body(shape).value();
            world.step();
            edits[i / edits.size()](world, world.body(id));
            World loaded = load(save(world)).value();
            for (World* each : {&world, &loaded}) edits[i % edits.size()](*each, each->body(id));
            CHECK(state_hash(loaded) == state_hash(world));
        }
    }
}
