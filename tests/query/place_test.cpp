#include <array>

#include "query/common.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("queries");

TEST_CASE("a point finds the flesh of a body, and its hole only within reach") {
    World world;
    const BodyId frame = add(world, picture_frame()).id();
    const Nearest inside = find_nearest(world, {1.5f, 0}).value().value();
    CHECK(inside.body == frame);
    CHECK(inside.distance == 0);
    CHECK(inside.point == Vec2{1.5f, 0});

    CHECK_FALSE(find_nearest(world, {0.75f, 0}, 0.2f).value());
    const Nearest rim = find_nearest(world, {0.75f, 0}, 0.3f).value().value();
    CHECK(rim.distance == around(0.25, 1e-6));
    CHECK(is_close(rim.point, {1, 0}));
}

TEST_CASE("a point finds the nearer thing, and a body before a collider that is as near") {
    World world;
    const ColliderId floor = add_floor(world);
    const BodyId sunk = add(world, ball()).id();
    CHECK(find_nearest(world, {0, -0.25f}).value().value().body == sunk);
    CHECK(find_nearest(world, {0, -0.75f}).value().value().collider == floor);
    CHECK(find_nearest(world, {2, 1}, 5).value().value().collider == floor);
    CHECK(is_close(find_nearest(world, {3, 4}, 5, {.colliders = false}).value().value().point, {0.3f, 0.4f}));
    CHECK(occupants(world, Circle{{0, -0.25f}, 0}) == std::vector<Occupant>{{.body = sunk}, {.collider = floor}});
}

TEST_CASE("the nearest masses come in order, as many as fit and are in reach") {
    World world;
    const BodyId row = add(world, beads(10)).id();
    const BodyId lone = add(world, nail(), {.position = {4.25f, 0.5f}}).id();
    std::array<NearMass, 3> room;
    const auto found = find_nearest_masses(world, {4.25f, 0}, room).value();
    REQUIRE(found.size() == 3);
    CHECK(found[0].mass == MassRef{row, 4});
    CHECK(found[1].mass == MassRef{lone, 0});
    CHECK(found[2].mass == MassRef{row, 5});
    CHECK(found[2].distance == 0.75f);

    CHECK(find_nearest_masses(world, {4.25f, 0}, room, 0.5f).value().size() == 2);
    CHECK(find_nearest_masses(world, {4.25f, 0}, {}).value().empty());
    CHECK(find_nearest_masses(world, {1e6f, 0}, room).value().front().mass == MassRef{row, 9});
}

TEST_CASE("a shape overlaps what it crosses, holds or lies in, but not the hole that it lies in") {
    World world;
    add(world, picture_frame());
    const auto meets = [&](const auto& shape) { return occupants(world, shape).size() == 1; };
    CHECK(meets(Segment{{-5, 0}, {5, 0}}));
    CHECK(meets(Aabb{{-1e9f, -1e9f}, {1e9f, 1e9f}}));
    CHECK(meets(Aabb{{1.2f, 0}, {1.4f, 0.2f}}));
    CHECK(meets(Aabb{{2, 0}, {3, 1}}));
    CHECK_FALSE(meets(Aabb{{-0.9f, -0.9f}, {0.9f, 0.9f}}));
    CHECK(meets(Circle{{0, 0}, 1.01f}));
    CHECK_FALSE(meets(Circle{{2.3f, 2.4f}, 0.49f}));
    CHECK(meets(Capsule{{-9, 3}, {9, 3}, 1.01f}));
    CHECK_FALSE(meets(Capsule{{-9, 3}, {9, 3}, 0.99f}));

    const std::vector<Vec2> clockwise{{-9, -3}, {0, 9}, {9, -3}};
    CHECK(meets(Polygon{clockwise}));
    CHECK_FALSE(meets(Chain{clockwise, true}));
    CHECK_FALSE(meets(Chain{{{-3, 0}, {-3, 9}, {3, 9}, {3, 0}}}));
    CHECK(meets(Chain{{{-3, 0}, {-3, 9}, {3, 9}, {3, 0}}, true}));
}

TEST_CASE("a body without an outline is its masses, and open between them") {
    World world;
    add(world, beads(3));
    CHECK(occupants(world, Aabb{{1.9f, -1}, {2.1f, 1}}).size() == 1);
    CHECK(occupants(world, Aabb{{1.1f, -1}, {1.9f, 1}}).empty());
}

TEST_CASE("a collider is listed once, and what doesn't fit is left out") {
    World world;
    const ColliderId zigzag = world.add_collider(Chain{{{0, 0}, {1, 1}, {2, 0}, {3, 1}}}).value();
    const BodyId first = add(world, ball()).id();
    const BodyId second = add(world, crate(), {.position = {2, 0}}).id();
    const Aabb all{{-5, -5}, {5, 5}};
    std::array<Occupant, 8> room;
    REQUIRE(find_overlaps(world, all, room).value().size() == 3);
    CHECK(room[2].collider == zigzag);

    REQUIRE(find_overlaps(world, all, std::span(room).last(2)).value().size() == 2);
    CHECK(room[6].body == first);
    CHECK(room[7].body == second);
    CHECK(find_overlaps(world, all, {}).value().empty());
}

TEST_CASE("the covered area is clipped exactly") {
    World world;
    const auto area = [&](Vec2 lower, Vec2 upper) { return covered_area(world, {lower, upper}).value(); };
    add_floor(world);

    SUBCASE("a hole covers nothing") {
        add(world, picture_frame());
        CHECK(area({-1e9f, -1e9f}, {1e9f, 1e9f}) == around(12, 1e-5));
        CHECK(area({0, 0}, {1.5f, 3}) == around(2, 1e-5));
        CHECK(area({-1, -1}, {1, 1}) == around(0, 1e-6));
        CHECK(area({-3, 1.5f}, {3, 1.5f}) == 0);
    }
    SUBCASE("a square on its corner loses its four tips") {
        add(world, crate({.size = {2, 2}}), {.angle = pi<float> / 4});
        CHECK(area({-1, -1}, {1, 1}) == around(8 * (std::sqrt(2.0) - 1), 1e-5));
    }
    SUBCASE("a ball is round") {
        add(world, ball({.radius = 1}));
        const double cap = pi<double> / 3 - std::sqrt(3.0) / 4;
        CHECK(area({-2, -2}, {2, 2}) == around(pi<double>, 1e-6));
        CHECK(area({-2, 0.5f}, {2, 2}) == around(cap, 1e-6));
        CHECK(area({-0.5f, -2}, {0.5f, 0}) == around(pi<double> / 2 - cap, 1e-6));
        CHECK(area({0.1f, 0.1f}, {0.6f, 0.6f}) == around(0.25, 1e-6));
        CHECK(area({0.8f, 0.8f}, {2, 2}) == around(0, 1e-6));
    }
}

TEST_SUITE_END();
