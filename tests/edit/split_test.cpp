#include <algorithm>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// Merges whichever bodies touch, until none do.
void merge_all(World& world) {
    for (std::size_t count = 0; std::exchange(count, world.bodies().size()) != world.bodies().size();) {
        for (const BodyId a : world.bodies()) {
            for (const BodyId b : world.bodies()) merge(world, a, b);
        }
    }
}

float rest_area_in(const World& world) {
    float sum = 0;
    for (const BodyId id : world.bodies()) sum += world.body(id).rest_area();
    return sum;
}

}  // namespace

TEST_CASE("a moving blob that is split in four and merged 50 times keeps its mass, area and momentum") {
    for (const bool in_gap : {false, true}) {
        CAPTURE(in_gap);
        World world = weightless();
        for (const float y : {-1.5f, 0.5f}) {
            if (in_gap) world.add_collider(Aabb{{-5, y}, {50, y + 1}}, {.friction = 0}).value();
        }
        const Blueprint shape = reference::standard_blob();
        const float area = add(world, shape, {.velocity = {2, 0}, .spin = 1}).rest_area();
        const auto check = [&] {
            REQUIRE(rest_area_in(world) == within(0.001, area));
            REQUIRE(momentum(world).x == within(0.001, 2));
            for (const BodyId id : world.bodies()) {
                const Aabb bounds = world.body(id).bounds();
                REQUIRE((!in_gap || (bounds.lower.y >= -0.5f && bounds.upper.y <= 0.5f)));
            }
        };
        for (int i = 0; i < 50; ++i) {
            CAPTURE(i);
            REQUIRE(split(world, *world.bodies().begin(), 4).value().size() == 4);
            for (const BodyId id : world.bodies()) REQUIRE(world.body(id).mass() == within(0.001, 0.25));
            check();
            watch(world, float(i % 3) / 60, check);
            merge_all(world);
            REQUIRE(world.bodies().size() == 1);
            check();
            watch(world, float(i % 5) / 10, check);
        }
        run_for(world, 2).value();
        CHECK(world.body(*world.bodies().begin()).mass() == within(0.001, 1));
        CHECK(reference::is_intact(world.body(*world.bodies().begin()), shape));
    }
}

TEST_CASE("the pieces of a split are small round blobs, with no kick") {
    for (const int count : {2, 3, 7, 20}) {
        CAPTURE(count);
        World world = weightless();
        const BodyId id = add(world, reference::standard_blob(), {.user = 3}).id();
        const std::vector<Piece> pieces = split(world, id, count).value();
        CHECK(greatest_over(world, 1.5f, [&] { return top_speed(world); }) < (count == 20 ? 0.8f : 0.5f));
        CHECK(deepest_overlap(world) == 0);
        const Blueprint small = blob({.radius = 0.5f / std::sqrt(float(count))}).value();
        for (const Piece& piece : pieces) {
            CHECK(reference::is_intact(world.body(piece.to), small));
            CHECK(world.body(piece.to).user() == 3);
        }
    }
}

TEST_CASE("the pieces of a split start with just their area, so a stiff blob's drift no faster than a soft one's") {
    for (const float frequency : {3.0f, 12.0f, 30.0f}) {
        CAPTURE(frequency);
        World world = weightless();
        const auto body = add(world, blob({.material = {.frequency = frequency}}));
        const std::vector<Piece> pieces = split(world, body.id(), 4).value();
        for (const Piece& piece : pieces)
            CHECK(world.body(piece.to).area() == within(0.002, world.body(piece.to).rest_area()));
        CHECK(greatest_over(world, 1.5f, [&] { return top_speed(world); }) < 0.25f);
    }
}

TEST_CASE("blobs merge across a gap as wide as the smaller one's radius, unless a body is in it") {
    for (const float radius : {0.15f, 0.3f, 0.5f}) {
        CAPTURE(radius);
        World world = weightless();
        const auto first = add(world, blob(), {.position = {-0.5f, 0}});
        const auto second = add(world, blob({.radius = radius, .mass = radius}), {.position = {radius * 2.7f, 0}});
        CHECK(merge(world, first.id(), second.id()).error().code() == ErrorCode::bad_shape);
        second.teleport({radius * 1.9f, 0}, 0).value();

        const auto board = add(world, crate({.size = {0.05f, 2}}), {.position = {radius / 2, 0}});
        CHECK(merge(world, first.id(), second.id()).error().code() == ErrorCode::bad_shape);
        board.set_filter({.mask = 0}).value();
        world.add_collider(Segment{{radius / 2, -1}, {radius / 2, 1}}, {.sensor = true}).value();
        REQUIRE(merge(world, first.id(), second.id()));
        CHECK_FALSE(reference::is_self_crossed(reference::copy_of(first.outline())));
        CHECK(first.area() == within(0.03, first.rest_area()));
        run_for(world, 2).value();
        CHECK(reference::is_intact(first, blob({.radius = std::hypot(0.5f, radius)}).value()));
    }
}

TEST_CASE("round blobs that touch merge, whatever their points and sizes") {
    for (const int points : {5, 16, 64, 300}) {
        for (const float radius : {0.05f, 0.2f, 0.5f}) {
            INFO(points, " points, radius ", radius);
            World world = weightless();
            const BodyId first = add(world, blob({.points = points}), {.position = {-0.51f, 0}}).id();
            const BodyId second =
                add(world, blob({.radius = radius, .points = points}), {.position = {radius, 0}}).id();
            CHECK(merge(world, first, second));
        }
    }
}

TEST_CASE("growing, splitting and merging may interrupt each other, and no growth is lost") {
    World world = weightless();
    const auto body = add(world, reference::standard_blob());
    const float area = body.rest_area();
    body.grow(1.5f, 1).value();
    run_for(world, 0.2f).value();
    body.grow(2, 1).value();
    run_for(world, 0.2f).value();
    split(world, body.id(), 2).value();
    run_for(world, 0.1f).value();
    merge_all(world);
    REQUIRE(world.bodies().size() == 1);
    const auto merged = world.body(*world.bodies().begin());
    merged.grow(0.5f, 0.5f).value();
    run_for(world, 3).value();
    CHECK(merged.rest_area() == within(0.001, 1.5f * 1.5f * area));
    CHECK(reference::is_intact(merged, blob({.radius = 0.75f}).value()));
}

TEST_CASE("blobs that lie against each other merge into the heavier, with what hangs on them") {
    World world = world_with();
    world.add_collider(Chain{{{-2, 2}, {0, 0}, {2, 2}}}, {.friction = 0}).value();
    const auto light = add(world, blob({.radius = 0.3f, .mass = 0.4f}), {.position = {-1, 2}});
    const auto heavy = add(world, reference::standard_blob(), {.position = {0.1f, 1}});
    const auto hook = add(world, nail(), {.position = {0, 5}});
    const LinkId leash = world.add_link({hook.id(), 0}, {light.id(), 0}, {.rest_length = 9, .pull_only = true}).value();
    CHECK(merge(world, light.id(), heavy.id()).error().code() == ErrorCode::bad_shape);
    run_for(world, 4).value();
    const std::vector<Piece> pieces = merge(world, light.id(), heavy.id()).value();
    CHECK(pieces.back().from == light.id());
    CHECK(pieces.back().to == heavy.id());
    CHECK_FALSE(light);
    CHECK(heavy.links()[0] == leash);
    CHECK(greatest_over(world, 2, [&] { return top_speed(world); }) < 2);
    CHECK(heavy.mass() == within(1e-5, 1.4));
    CHECK(reference::is_intact(heavy, blob({.radius = std::sqrt(0.34f)}).value()));
}

TEST_CASE("split and merge refuse what they can't do") {
    World world = weightless();
    world.add_collider(Segment{{0, -1}, {0, 1}}).value();
    const BodyId left = add(world, reference::standard_blob(), {.position = {-0.51f, 0}}).id();
    const BodyId right = add(world, reference::standard_blob(), {.position = {0.51f, 0}}).id();
    const BodyId block = add(world, reference::standard_box(), {.position = {5, 0}}).id();
    const auto before = snapshot(world);
    CHECK(merge(world, left, right).error().code() == ErrorCode::bad_shape);
    CHECK(merge(world, left, left).error().code() == ErrorCode::bad_shape);
    CHECK(merge(world, left, {}).error().code() == ErrorCode::stale_id);
    CHECK(split(world, block, 2).error().code() == ErrorCode::bad_shape);
    CHECK(split(world, left, 1).error().code() == ErrorCode::out_of_range);
    CHECK(split(world, left, 1001).error().code() == ErrorCode::too_large);
    CHECK(snapshot(world) == before);
}
