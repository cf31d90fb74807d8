#include <cfenv>
#include <pliant/thread_pool.hpp>

#include <atomic>
#include <cmath>
#include <vector>

#include "scenes/reference/liquids.hpp"
#include "scenes/reference/speed.hpp"
#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// A job system at its most awkward: many parts, run last to first.
struct Backward final : Executor {
    int jobs = 0;

    [[nodiscard]] int thread_count() const override { return 5; }
    void run(int parts, Job job) override {
        ++jobs;
        while (parts-- > 0) job(parts);
    }
};

/// One island of several regions on rough, moving ground; small islands with links that break; and a large sheet.
World busy_world() {
    World world = world_with();
    Chain ground;
    for (int i = 0; i <= 700; ++i) ground.points.emplace_back(0.1f * float(i) - 1, 0.02f * float(i % 3));
    world.add_collider(ground).value();
    world.add_collider(Circle{{}, 0.4f}, {.position = {20, 0}, .spin = 3}).value();
    const std::vector<Blueprint> shapes{blob({.points = 32}).value(), blob({.points = 27}).value(), disc().value()};
    for (int i = 0; i < 300; ++i) {
        const int row = i / 60;
        const Vec2 place{1.03f * float(i % 60), 0.6f + 1.03f * float(row)};
        add(world, shapes[i % 17 == 0 ? 2 : std::size_t(i % 2)],
            {.position = place, .velocity = {0, -2}, .reports_touches = true});
    }
    for (int i = 0; i < 24; ++i) {
        const Vec2 place{3 * float(i), 30};
        const BodyId hook = add(world, nail(), {.position = place}).id();
        const BodyId load = add(world, shapes[0], {.position = place - Vec2{0, 1}}).id();
        world.add_link({hook, 0}, {load, 8}, {.breaking_tension = float(i)}).value();
    }
    add(world, sheet({.size = {9, 9}, .columns = 91, .rows = 93, .pinned = {.top = true}}), {.position = {-30, 9}});
    return world;
}

}  // namespace

TEST_CASE("threads change no bit of a world, nor the order of its contacts and events") {
    World alone = busy_world();
    World pooled = alone;
    World backward = alone;
    ThreadPool pool(3);
    Backward executor;
    pooled.set_executor(&pool);
    backward.set_executor(&executor);
    for (int step = 0; step < 15; ++step) {
        alone.step();
        for (World* world : {&pooled, &backward}) {
            world->step();
            REQUIRE(snapshot(*world) == snapshot(alone));
            REQUIRE(world->events().touches_begun == alone.events().touches_begun);
            REQUIRE(std::ranges::equal(world->contacts(), alone.contacts(), {}, &Contact::force, &Contact::force));
            REQUIRE(std::ranges::equal(world->events().broken_links, alone.events().broken_links, {}, &BrokenLink::link,
                                       &BrokenLink::link));
        }
    }
    CHECK(executor.jobs > 0);
    CHECK(alone.contacts().size() > 300);
    CHECK(state_hash(pooled) == state_hash(alone));
    CHECK(state_hash(backward) == state_hash(alone));
    CHECK(alone.links().size() < 24);
}

TEST_CASE("threads give a liquid the same bits") {
    World alone = world_with();
    reference::add_tank(alone, 9);
    reference::add_water(alone, Aabb{{0, 0}, {6, 3}}, {.mixing = 1});
    reference::add_water(alone, Aabb{{6, 0}, {9, 3}},
                         {.viscosity = 0.2f, .surface_tension = 50, .color = {}, .mixing = 1});
    add(alone, blob(), {.position = {2, 3.5f}, .velocity = {0, -5}});
    World pooled = alone, backward = alone;
    ThreadPool pool(2);
    Backward executor;
    pooled.set_executor(&pool);
    backward.set_executor(&executor);
    for (World* world : {&alone, &pooled, &backward}) run_for(*world, 0.1f).value();
    CHECK(executor.jobs > 0);
    CHECK(state_hash(pooled) == state_hash(alone));
    CHECK(state_hash(backward) == state_hash(alone));
}

TEST_CASE("a world keeps its executor when it is assigned to, and a copy has none") {
    World world = world_with();
    reference::add_pile(world, 200);
    Backward executor;
    world.set_executor(&executor);
    World copy = world;
    copy.step();
    CHECK(executor.jobs == 0);
    world = copy;
    world.step();
    CHECK(executor.jobs > 0);
}

TEST_CASE("a thread pool runs each part once") {
    for (const int threads : {0, 1, 2, 4}) {
        ThreadPool pool(threads);
        for (int parts = 0; parts < 40; ++parts) {
            std::vector<int> runs(static_cast<std::size_t>(parts));
            const auto work = [&](int part) { ++runs[static_cast<std::size_t>(part)]; };
            pool.run(parts, Job(&work));
            CHECK(runs == std::vector<int>(runs.size(), 1));
        }
    }
}

TEST_CASE("a profile counts what the last step did") {
    World world = world_with();
    CHECK(world.profile().masses == 0);
    world.reserve({.bodies = 100, .island_masses = 1600, .contacts = 1000}).value();
    CHECK(world.reserve({.bodies = limits::objects + 1}).error().code() == ErrorCode::too_large);
    for (const float x : {0.0f, 1.01f, 9.0f}) add(world, reference::standard_blob(), {.position = {x, 0}});
    world.step();
    const Profile profile = world.profile();
    CHECK(profile.islands == 2);
    CHECK(profile.pairs == 1);
    CHECK(profile.masses == 48);
    CHECK(profile.springs == 48);
    CHECK(profile.contacts == world.contacts().size());
}

TEST_CASE("floating-point modes that are set after a pool was made reach its threads") {
    ThreadPool pool(3);
    World alone = busy_world();
    World pooled = alone;
    pooled.set_executor(&pool);
    // Rounding is kept beside flushing to zero, and unlike that it can be set on every platform.
    REQUIRE(std::fesetround(FE_TOWARDZERO) == 0);
    for (int step = 0; step < 5; ++step) {
        alone.step();
        pooled.step();
    }
    std::fesetround(FE_TONEAREST);
    CHECK(state_hash(pooled) == state_hash(alone));
}
