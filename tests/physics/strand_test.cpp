// Ropes and capsules have no inside, and still come out of what they cross.
#include <iterator>
#include <vector>

#include "support/rough_room.hpp"

using namespace pliant;
using namespace support;
using reference::Random;

TEST_SUITE_BEGIN("tangles");

TEST_CASE("capsules, ropes and corners that are crushed across each other come apart") {
    in_seeded_rooms(6, [](World& world, Random& random) {
        std::vector<BodyId> capsules;
        for (int i = 0; i < 9; ++i) {
            const float size = random.between(0.3f, 1.5f), mass = random.spread(0.1f, 10);
            const Blueprint shape = i < 4   ? *capsule({.length = size, .radius = 0.05f, .mass = mass})
                                    : i < 6 ? *rope({.length = size + 0.5f, .links = 10})
                                            : any_body(random, 0.6f * size, mass);
            const Vec2 place{random.between(-0.4f, 0.4f), random.between(1.1f, 4)};
            const BodyId id = add(world, shape, {.position = place, .angle = random.between(0, 6)}).id();
            if (i < 4) capsules.push_back(id);
        }
        run_for(world, 2).value();
        crush(world, Aabb{{-4, 0.15f}, {4, 1}});
        const Tangles found = settle(world, 30);
        INFO(found);
        CHECK_FALSE(found.is_tangled());
        CHECK(found.is_calm());
        Edges rods, all = solid_links(world);
        for (const BodyId id : capsules) rods.push_back({world.body(id).positions()[0], world.body(id).positions()[1]});
        for (const BodyId id : world.bodies()) std::ranges::copy(ring_edges(world.body(id)), std::back_inserter(all));
        CHECK(worst_crossing(rods, all) <= 0.001f);
        CHECK(worst_crossing(rods, rods) <= 0.001f);
    });
}

TEST_CASE("a capsule or a rope with one end in the ground is drawn straight out") {
    for (const Blueprint& strand : {*capsule({.length = 1, .radius = 0.1f}), *rope({.length = 1, .links = 4})}) {
        for (const int ground : {0, 1, 2, 3}) {
            INFO(strand.masses.size(), " masses, ground ", ground);
            World world = weightless();
            const auto add_slab = [&] { add(world, crate({.size = {6, 2}, .mass = 100}), {.position = {0, -1}}); };
            if (ground == 0) world.add_collider(Aabb{{-3, -2}, {3, 0}}).value();
            if (ground == 1) add_slab();
            if (ground == 3) world.add_collider(Segment{{-3, 0}, {3, 0}}).value();
            const float upright = strand.masses.size() == 2 ? 0 : pi<float> / 2;
            const auto body = add(world, strand, {.position = {0, 0.2f}, .angle = upright + 0.3f});
            if (ground == 2) add_slab();
            run_for(world, 1).value();
            CHECK(std::abs(body.center().x) <= 0.05f);
            CHECK(body.bounds().lower.y >= -0.1f);
        }
    }
}

TEST_CASE("a capsule or a rope that starts partly in a floor of tiles comes out on top") {
    for (std::uint64_t seed = 0; seed < variants({40U, 2U}).front(); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        World world;
        for (int i = -8; i < 8; ++i)
            world.add_collider(Aabb{{0, -1}, {0.5f, 0}}, {.position = {0.5f * float(i), 0}}).value();
        const auto strand =
            seed % 2 == 0 ? capsule({.radius = random.between(0.05f, 0.3f)}) : rope({.length = 1, .links = 8});
        const Vec2 center{random.between(-0.3f, 0.3f), random.between(0.1f, 0.5f)};
        const auto body = add(world, strand, {.position = center, .angle = random.between(0, 6)});
        run_for(world, 2).value();
        CHECK(body.bounds().lower.y >= -0.01f);
    }
}

TEST_CASE("a capsule or a rope that is buried just under the surface comes up") {
    for (const Blueprint& strand : {*capsule({.radius = 0.1f}), *rope({.length = 1, .links = 8, .radius = 0.06f})}) {
        World world;
        world.add_collider(Aabb{{-3, -2}, {3, 0}}).value();
        const float level = strand.masses.size() == 2 ? pi<float> / 2 : 0;
        const auto body = add(world, strand, {.position = {0, -0.01f}, .angle = level});
        run_for(world, 1).value();
        CHECK(body.bounds().lower.y == around(0, 0.005));
    }
}

TEST_SUITE_END();
