#include <doctest/doctest.h>

#include <cfenv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "determinism/scenes.hpp"

using namespace pliant;
using determinism::hash_with_events;
using determinism::workshop;

namespace {

/// What the public API shows of a step, so that the comparison doesn't rest on the hash alone.
struct Frame {
    std::vector<BodyId> ids;
    std::vector<Vec2> positions;
    std::vector<Piece> pieces;
    std::uint64_t hash;

    bool operator==(const Frame&) const = default;
};

Frame frame_of(const World& world) {
    Frame frame{{}, {}, world.events().pieces, hash_with_events(world)};
    for (const BodyId id : world.bodies()) {
        frame.ids.push_back(id);
        for (const Vec2 position : world.body(id).positions()) frame.positions.push_back(position);
    }
    return frame;
}

World workshop_at(int steps) {
    World world;
    workshop().build(world);
    for (int step = 0; step < steps; ++step) workshop().play(world, step);
    return world;
}

struct SplitDrift {
    float lead;

    void advance(Substep<float>& substep) const {
        add_scaled(substep.positions(), substep.velocities(), lead * substep.length());
        substep.accelerations(substep.positions(), substep.velocities(), substep.scratch(0));
        add_scaled(substep.velocities(), substep.scratch(0), substep.length());
        add_scaled(substep.positions(), substep.velocities(), (1 - lead) * substep.length());
    }
};

}  // namespace

TEST_SUITE_BEGIN("rollback");

TEST_CASE("a world restored to step 100 repeats its bits, ids and events up to step 400") {
    World world = workshop_at(100);
    const World saved = world;
    std::vector<Frame> frames;
    std::map<std::string, std::size_t> seen;
    for (int step = 100; step < 400; ++step) {
        workshop().act(world, step);
        const std::size_t bodies = world.bodies().size();
        const bool slept = world.body({0, 1}).is_asleep();
        world.step();
        frames.push_back(frame_of(world));

        const Events& events = world.events();
        seen["pieces"] += events.pieces.size();
        seen["torn off"] += world.bodies().size() - bodies;
        seen["broken links"] += events.broken_links.size();
        seen["broken joints"] += events.broken_joints.size();
        seen["impacts"] += events.impacts.size();
        seen["left the bounds"] += events.left_bounds.size();
        seen["entered a sensor"] += events.sensors_entered.size();
        seen["fell asleep"] += !slept && world.body({0, 1}).is_asleep() ? 1U : 0U;
    }
    for (const auto& kind : seen) CHECK_MESSAGE(kind.second > 0, kind.first);

    world = saved;
    for (int step = 100; step < 400; ++step) {
        workshop().play(world, step);
        CAPTURE(step);
        REQUIRE(frame_of(world) == frames[static_cast<std::size_t>(step - 100)]);
    }
}

TEST_CASE("a step comes out the same with fresh scratch memory, and with that of another scene") {
    World used;
    const determinism::Scene* before = &workshop();
    for (const determinism::Scene& scene : determinism::scenes()) {
        World world, other;
        scene.build(world);
        before->build(other);
        for (int step = 0; step < scene.steps; ++step) {
            scene.act(world, step);
            if (step % 7 != 1) {
                world.step();
                continue;
            }
            World fresh = world;
            used = other;
            used.step();
            other = used;
            used = world;
            for (World* each : {&world, &fresh, &used}) each->step();
            INFO(scene.name, ", step ", step);
            REQUIRE(hash_with_events(fresh) == hash_with_events(world));
            REQUIRE(hash_with_events(used) == hash_with_events(world));
        }
        before = &scene;
    }
}

TEST_CASE("every change to a world's future changes its hash") {
    const World start = workshop_at(12);
    const BodyId crate{0, 1}, jelly{1, 1};
    const std::vector<std::function<void(World&)>> changes{
        [](World&) {},
        [](World& world) { world.step(); },
        [](World& world) {
            world.set_wind({0, 1e-30f}).value();
        },
        [](World& world) { world.set_integrator(Verlet{}).value(); },
        [](World& world) { world.set_integrator(SplitDrift{0.3f}).value(); },
        [](World& world) { world.set_integrator(SplitDrift{0.4f}).value(); },
        [](World& world) {
            world.remove_body(*world.add_body(blob(), {.position = {99, 0}})).value();
        },
        [](World& world) { world.collider(*world.colliders().begin()).set_user(1ULL << 63).value(); },
        [](World& world) { world.link(*world.links().begin()).set_breaking_tension(26.0f).value(); },
        [](World& world) {
            world.joint(*world.joints().begin()).set_motor({1, 0}).value();
        },
        [&](World& world) {
            world.add_grab(jelly, {6, 1}).value();
        },
        [&](World& world) { world.body(crate).apply_torque(1).value(); },
        [&](World& world) { world.body(crate).drive_angle(0, 1).value(); },
        [&](World& world) { world.body(crate).set_enabled(false).value(); },
        [&](World& world) {
            world.body(jelly).mass_at(3).apply_force({1, 0}).value();
        },
        [&](World& world) {
            world.body(jelly).mass_at(4).apply_force({1, 0}).value();
        },
        [&](World& world) { world.body(jelly).grow(2, 1).value(); },
        [&](World& world) {
            world.body(jelly).remove_spring({5, 1}).value();
        },
        [&](World& world) { world.body(jelly).set_plasticity(Plasticity{}).value(); },
    };
    std::set<std::uint64_t> hashes;
    for (const auto& change : changes) {
        World world = start;
        change(world);
        CAPTURE(hashes.size());
        CHECK(hashes.insert(state_hash(world)).second);
    }
}

TEST_CASE("the hash doesn't depend on how steps were grouped into frames") {
    World stepped = workshop_at(11);
    World clocked = stepped;
    for (int step = 0; step < 60; ++step) stepped.step();
    REQUIRE(run_for(clocked, 1).value() == 60);
    REQUIRE(hash_with_events(clocked) != hash_with_events(stepped));
    CHECK(state_hash(clocked) == state_hash(stepped));
}

// Soft floats and WebAssembly have no other mode.
#if defined(FE_UPWARD) && !defined(__SOFTFP__) && !defined(__wasm__)
TEST_CASE("check_determinism names a changed rounding mode") {
    for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        REQUIRE(std::fesetround(mode) == 0);
        const Status status = check_determinism();
        std::fesetround(FE_TONEAREST);
        CHECK(status.error().code() == ErrorCode::unsafe_math);
        CHECK(std::string(status.error().message()).find("rounding") != std::string::npos);
    }
}
#endif

TEST_SUITE_END();
