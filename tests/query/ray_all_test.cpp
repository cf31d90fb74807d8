#include <array>
#include <random>

#include "query/common.hpp"
#include "support/bad_numbers.hpp"

using namespace pliant;
using namespace support;

namespace {

std::vector<RayHit> all_hits(const World& world, Vec2 from, Vec2 to, std::size_t most = 64,
                             const QueryFilter& filter = {}) {
    std::vector<RayHit> room(most);
    room.resize(cast_ray_all(world, from, to, room, filter).value().size());
    return room;
}

/// Whether a ray along the x axis enters things at these places and no others.
bool enters_at(const World& world, const std::vector<float>& places, float from = -10) {
    return std::ranges::equal(all_hits(world, {from, 0}, {10, 0}), places, [](const RayHit& hit, float x) {
        return is_close(hit.point, {x, 0});
    });
}

}  // namespace

TEST_SUITE_BEGIN("queries");

TEST_CASE("a ray lists its hits in order, and a short room keeps the nearest") {
    World world;
    const ColliderId wall = world.add_collider(Segment{{8, -1}, {8, 1}}).value();
    const BodyId frame = add(world, picture_frame()).id();
    add(world, ball(), {.position = {5, 0}});
    world.add_collider(Circle{{-5, 0}, 1}, {.sensor = true});
    CHECK(enters_at(world, {-2, 1, 4.5f, 8}));
    CHECK(all_hits(world, {-10, 0}, {10, 0}).back().collider == wall);
    CHECK(all_hits(world, {-10, 0}, {10, 0}, 2).back().body == frame);
    CHECK(all_hits(world, {-10, 0}, {10, 0}, 0).empty());
    CHECK(all_hits(world, {-2, 0}, {-2, 0}).empty());
    CHECK(all_hits(world, {-1e8f, 0}, {1e8f, 0}).size() == 4);
    CHECK(all_hits(world, {-10, 0}, {10, 0}, 8, {.sensors = true}).size() == 5);
    CHECK(all_hits(world, {-10, 0}, {10, 0}, 8, {.ignore = frame}).size() == 2);
    CHECK(enters_at(world, {-2, 1, 4.5f, 8}, -2));
    CHECK(enters_at(world, {4.5f, 8}, -1.5f));
    CHECK(cast_ray_all(world, {non_finite()[0], 0}, {}, {}).error().code() == ErrorCode::not_finite);
}

TEST_CASE("a ray counts each way into a thing once") {
    World world;
    SUBCASE("a polygon's vertex") {
        world.add_collider(Polygon{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}});
    }
    SUBCASE("a notch that it touches from within") {
        world.add_collider(Polygon{{{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}}});
    }
    SUBCASE("a chain's joint") {
        world.add_collider(Chain{{{0, -1}, {-1, 0}, {0, 1}}});
    }
    SUBCASE("the joint that closes a chain") {
        world.add_collider(Chain{{{-1, 0}, {20, 1}, {20, -1}}, true});
    }
    SUBCASE("a vertex of which one side is solid") {
        world.add_collider(Polygon{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}}, {.one_way = {0, -1}});
    }
    SUBCASE("a blob's mass") {
        add(world, blob(), {.position = {-0.5f, 0}});
    }
    SUBCASE("a rope, along it") {
        add(world, rope({.length = 1.8f, .links = 6, .radius = 0.1f}));
    }
    SUBCASE("a rope, across a mass") {
        add(world, rope({.length = 2, .links = 2, .radius = 0.1f}), {.position = {-0.9f, 0}, .angle = pi<float> / 2});
    }
    CHECK(enters_at(world, {-1}));
}

TEST_CASE("a ray enters a long rope once, and each of many beads or pairs of beads, from either end and in any order") {
    World world;
    std::size_t count = 300;
    SUBCASE("a rope") {
        add(world, rope({.length = 299, .links = 3000, .radius = 0.1f}), {.position = {149.5f, 0}});
        count = 1;
    }
    SUBCASE("beads") {
        add(world, beads(300, 0.1f));
    }
    SUBCASE("shuffled pairs that overlap") {
        Blueprint pairs;
        for (int i = 0; i < 600; ++i) {
            const int place = i * 277 % 600;
            const int pair = place / 2;
            pairs.add_mass({.position = {float(pair) + (place % 2 == 0 ? -0.03f : 0.03f), 0}, .radius = 0.07f});
        }
        add(world, pairs);
    }
    for (const float way : {1.0f, -1.0f}) {
        const float first = way > 0 ? 0 : 299;
        const std::vector<RayHit> hits = all_hits(world, {first - way, 0}, {first + 301 * way, 0}, 400);
        REQUIRE(hits.size() == count);
        for (std::size_t i = 0; i < count; ++i)
            CHECK(is_close(hits[i].point, {first + way * (float(i) - 0.1f), 0}, 0.001f));
    }
}

TEST_CASE("the hits of a ray are where a point that walks along it gets into things") {
    std::mt19937 random{7};
    const auto between = [&](float range) { return range * (static_cast<float>(random() % 65536) / 32768 - 1); };
    World world;
    add(world, picture_frame(), {.angle = 1});
    add(world, blob(), {.position = {1, 1}});
    add(world, rope({.length = 4, .links = 8, .radius = 0.2f}), {.angle = 2});
    add(world, beads(3, 0.3f), {.position = {-1, -1}});
    world.add_collider(Polygon{{{0, 2}, {0, 0}, {2, 0}, {2, 2}, {1, 0.7f}}}, {.angle = 3});
    world.add_collider(Capsule{{-1, 0}, {1, 1}, 0.2f});
    for (int trial = 0; trial < 20; ++trial) {
        const Vec2 from{-3.5f, between(2)};
        const Vec2 to{3.5f, between(2)};
        const std::vector<RayHit> hits = all_hits(world, from, to);
        REQUIRE(!hits.empty());
        CHECK(hits[0].fraction == cast_ray(world, from, to).value().value().fraction);
        CHECK(std::ranges::is_sorted(hits, {}, &RayHit::fraction));
        CHECK(all_hits(world, from, to, 2).back().fraction == hits[std::min<std::size_t>(hits.size(), 2) - 1].fraction);

        constexpr int steps = 500;
        std::size_t entries = 0;
        std::vector<Occupant> before;
        for (int step = 1; step <= steps; ++step) {
            const float fraction = static_cast<float>(step) / steps;
            const std::vector<Occupant> now = occupants(world, Circle{lerp(from, to, fraction), 0});
            for (const Occupant name : now) {
                if (std::ranges::count(before, name) > 0) continue;
                ++entries;
                CHECK(std::ranges::count_if(hits, [&](const RayHit& hit) {
                          return Occupant{hit.body, hit.collider} == name &&
                                 std::abs(hit.fraction - fraction) < 1.01f / steps;
                      }) == 1);
            }
            before = now;
        }
        CHECK(entries == hits.size());
    }
}

TEST_SUITE_END();
