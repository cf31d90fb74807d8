#include "query/common.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("queries");

TEST_CASE("each kind of part connects its own masses and no others") {
    Blueprint blueprint = beads(4);
    blueprint.masses[1].position.y = 1;
    SUBCASE("a spring and a link") {
        blueprint.add_spring(0, 1);
        blueprint.add_link(2, 1);
    }
    SUBCASE("a bend") {
        blueprint.add_bend(0, 1, 2);
    }
    SUBCASE("a triangle") {
        blueprint.add_triangle(0, 1, 2);
    }
    SUBCASE("a ring") {
        blueprint.add_ring({0, 1, 2});
    }
    World world;
    ConnectionScratch scratch;
    const BodyId id = add(world, blueprint).id();
    CHECK(are_connected(world, {id, 2}, {id, 0}, scratch).value());
    CHECK(are_connected(world, {id, 3}, {id, 3}, scratch).value());
    CHECK_FALSE(are_connected(world, {id, 0}, {id, 3}, scratch).value());
}

TEST_CASE("a path may leave a body and come back through a rigid one") {
    World world;
    ConnectionScratch scratch;
    Blueprint bar = beads(2, 0.1f);
    bar.rigid = true;
    const BodyId ends = add(world, beads(2)).id();
    const BodyId bridge = add(world, bar, {.position = {0, 1}}).id();
    const auto is_whole = [&](const QueryFilter& filter = {}) {
        return are_connected(world, {ends, 0}, {ends, 1}, scratch, filter).value();
    };
    world.add_link({ends, 0}, {bridge, 0}).value();
    CHECK_FALSE(is_whole());
    const LinkId last = world.add_link({bridge, 1}, {ends, 1}).value();
    CHECK(is_whole());
    CHECK_FALSE(is_whole({.ignore = bridge}));
    world.remove_link(last);
    CHECK_FALSE(is_whole());
}

TEST_CASE("a rope that is cut is in two pieces") {
    World world;
    ConnectionScratch scratch;
    const BodyView cord = add(world, rope({.links = 20}));
    world.remove_link(cord.links()[7]);
    for (MassIndex i = 0; i <= 20; ++i) {
        CHECK(are_connected(world, {cord.id(), 0}, {cord.id(), i}, scratch).value() == (i <= 7));
        CHECK(are_connected(world, {cord.id(), i}, {cord.id(), 20}, scratch).value() == (i > 7));
    }
}

TEST_CASE("a joint connects two bodies, but the world and a disabled body don't") {
    World world;
    ConnectionScratch scratch;
    const BodyId left = add(world, box()).id();
    const BodyId middle = add(world, ball(), {.position = {1, 0}}).id();
    const BodyId right = add(world, blob(), {.position = {2, 0}}).id();
    const auto is_whole = [&] { return are_connected(world, {left, 0}, {right, 3}, scratch).value(); };
    world.add_joint({}, left, PinJoint{}).value();
    world.add_joint(right, {}, PinJoint{.point = {2, 0}}).value();
    world.add_joint(left, middle, PinJoint{.point = {0.5f, 0}}).value();
    CHECK_FALSE(is_whole());
    world.add_joint(right, middle, PinJoint{.point = {1.5f, 0}}).value();
    CHECK(is_whole());
    world.body(middle).set_enabled(false);
    CHECK_FALSE(is_whole());
}

TEST_SUITE_END();
