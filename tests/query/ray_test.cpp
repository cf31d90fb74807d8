#include "query/common.hpp"

using namespace pliant;
using namespace support;

namespace {

bool hits(const World& world, Vec2 from, Vec2 to, Vec2 point, Vec2 normal) {
    const auto hit = cast_ray(world, from, to).value();
    return hit && is_close(hit->point, point) && is_close(hit->normal, normal);
}

bool misses(const World& world, Vec2 from, Vec2 to) {
    return !cast_ray(world, from, to).value();
}

}  // namespace

TEST_SUITE_BEGIN("queries");

TEST_CASE("a ray stops at the first thing on its way, and at its own end") {
    World world;
    const ColliderId wall = world.add_collider(Segment{{8, -1}, {8, 1}}).value();
    const BodyId body = add(world, crate(), {.position = {3, 0}}).id();
    const RayHit ahead = cast_ray(world, {0, 0}, {10, 0}).value().value();
    CHECK(ahead.body == body);
    CHECK_FALSE(ahead.collider);
    CHECK(ahead.fraction == 0.25f);
    CHECK(cast_ray(world, {10, 0}, {0, 0}).value().value().collider == wall);
    CHECK(misses(world, {0, 0}, {2.49f, 0}));
    CHECK(misses(world, {2.5f, 0}, {2.5f, 0}));
    CHECK(hits(world, {-1e8f, 0.25f}, {1e8f, 0.25f}, {2.5f, 0.25f}, {-1, 0}));
}

TEST_CASE("a ray meets each shape at its surface") {
    World world;
    SUBCASE("a ball") {
        add(world, ball());
        CHECK(hits(world, {0.3f, 5}, {0.3f, -5}, {0.3f, 0.4f}, {0.6f, 0.8f}));
        CHECK(misses(world, {0.51f, 5}, {0.51f, -5}));
    }
    SUBCASE("a rope, between two masses and at its end") {
        add(world, rope({.length = 2, .links = 2, .radius = 0.1f}));
        CHECK(hits(world, {0.5f, -5}, {0.5f, 5}, {0.5f, -0.1f}, {0, -1}));
        CHECK(hits(world, {5, 0}, {-5, 0}, {1.1f, 0}, {1, 0}));
    }
    SUBCASE("a hole, from within") {
        add(world, picture_frame());
        CHECK(hits(world, {0, 0}, {5, 0}, {1, 0}, {-1, 0}));
    }
    SUBCASE("a capsule that is placed and turned") {
        world.add_collider(Capsule{{-1, 0}, {1, 0}, 0.5f}, {.position = {3, 0}, .angle = pi<float> / 2});
        CHECK(hits(world, {0, 0.9f}, {5, 0.9f}, {2.5f, 0.9f}, {-1, 0}));
        CHECK(hits(world, {0, 1.3f}, {5, 1.3f}, {2.6f, 1.3f}, {-0.8f, 0.6f}));
    }
    SUBCASE("a closed chain, from both sides") {
        world.add_collider(Chain{{{0, 0}, {4, 0}, {0, 3}}, true});
        CHECK(hits(world, {2, 5}, {2, -5}, {2, 1.5f}, {0.6f, 0.8f}));
        CHECK(hits(world, {2, 1}, {2, 5}, {2, 1.5f}, {-0.6f, -0.8f}));
    }
}

TEST_CASE("no ray slips through a seam") {
    World world;
    for (float x = 0; x < 8; ++x) world.add_collider(Segment{{x, 0}, {x + 1, 0}});
    for (float x = 0; x <= 8; ++x) {
        for (const Vec2 way : {Vec2{0, 1}, {0.25f, 3}, {-7, 0.5f}, {1, -1}}) {
            CHECK(hits(world, Vec2{x, 0} + way, Vec2{x, 0} - way, {x, 0}, {0, way.y > 0 ? 1.0f : -1.0f}));
        }
    }
}

TEST_CASE("a ray passes through all of what it starts in") {
    World world;
    world.add_collider(Segment{{8, -1}, {8, 1}});
    SUBCASE("a body with a hole") {
        add(world, picture_frame(), {.position = {1.5f, 0}});
    }
    SUBCASE("a rope") {
        add(world, rope());
    }
    SUBCASE("a capsule") {
        world.add_collider(Capsule{{-3, 0}, {3, 0}});
    }
    SUBCASE("a concave polygon") {
        world.add_collider(Polygon{{{0, 1}, {-1, -2}, {5, -2}, {4, 1}, {2, -1}}});
    }
    CHECK(hits(world, {0, 0}, {10, 0}, {8, 0}, {-1, 0}));
}

TEST_CASE("a ray that starts on a surface hits it only if it points inward") {
    World world;
    SUBCASE("a crate") {
        add(world, crate());
    }
    SUBCASE("a ball") {
        add(world, ball());
    }
    SUBCASE("a collider") {
        world.add_collider(Aabb{{-0.5f, -0.5f}, {0.5f, 0.5f}});
    }
    for (const Vec2 normal : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        CHECK(hits(world, normal / 2, {}, normal / 2, normal));
        CHECK(misses(world, normal / 2, normal));
    }
}

TEST_CASE("a ray hits a one-way collider only from its solid side") {
    World world;
    SUBCASE("a segment") {
        world.add_collider(Segment{{-1, 0}, {1, 0}}, {.one_way = {0, 1}});
    }
    SUBCASE("a box") {
        world.add_collider(Aabb{{-1, -1}, {1, 0}}, {.one_way = {0, 1}});
    }
    SUBCASE("a turned segment") {
        world.add_collider(Segment{{0, -1}, {0, 1}}, {.angle = pi<float> / 2, .one_way = {1, 0}});
    }
    CHECK(hits(world, {0, 5}, {0, -5}, {0, 0}, {0, 1}));
    CHECK(misses(world, {0, -5}, {0, 5}));
    CHECK(misses(world, {-5, -0.5f}, {5, -0.5f}));
}

TEST_SUITE_END();
