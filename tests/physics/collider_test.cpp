#include <functional>

#include "support/stage.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

struct Footing {
    std::string name;
    std::function<Result<ColliderId>(World&)> add_to;
};

/// Each has its top at the origin, and is level there.
std::vector<Footing> grounds() {
    const auto ground = [](const char* name, auto shape) {
        return Footing{name, [shape](World& world) { return world.add_collider(shape); }};
    };
    return {ground("segment", Segment{{3, 0}, {-3, 0}}),
            ground("circle", Circle{{0, -50}, 50}),
            ground("capsule", Capsule{{-3, -0.05f}, {3, -0.05f}, 0.05f}),
            ground("clockwise polygon", Polygon{{{-3, 0}, {3, 0}, {0, -0.1f}}}),
            ground("concave polygon", Polygon{{{-3, -1}, {3, -1}, {3, 2}, {2, 0}, {-2, 0}, {-3, 2}}}),
            ground("chain", Chain{{{-3, 1}, {-2, 0}, {0, 0}, {0.2f, 0}, {2, 0}, {3, 1}}})};
}

/// Whether a body ends up on the far side of another body, and of a collider, with the filter `theirs`.
std::array<bool, 2> passes_through(const Filter& ours, const Filter& theirs) {
    World world = weightless();
    add(world, crate({.mass = 1000}), {.filter = theirs});
    world.add_collider(Circle{{0, 5}, 0.5f}, {.filter = theirs}).value();
    const auto low = add(world, blob(), {.position = {-2, 0}, .velocity = {5, 0}, .filter = ours});
    const auto high = add(world, blob(), {.position = {-2, 5}, .velocity = {5, 0}, .filter = ours});
    run_for(world, 1);
    return {low.center().x > 2, high.center().x > 2};
}

}  // namespace

TEST_SUITE_BEGIN("colliders");

TEST_CASE("every shape of collider bears every kind of body, and stops it at 300 m/s") {
    for (const Footing& ground : grounds()) {
        for (const Kind& kind : kinds()) {
            INFO(kind.name, " on a ", ground.name);
            World world = world_with();
            ground.add_to(world).value();
            World shot = world;
            const auto body = add(world, kind.shape, {.position = {0, 0.6f}});
            run_for(world, 2);
            CHECK(body.bounds().lower.y == around(0, contact_gap));

            const auto bullet = add(shot, kind.shape, {.position = {0, 7}, .angle = 0.3f, .velocity = {0, -300}});
            CHECK(greatest_over(shot, 0.1f, [&] { return -bullet.center().y; }) < 0);
        }
    }
}

TEST_CASE("a small round collider between two masses holds a body up") {
    for (const Kind& kind :
         {Kind{"box", *box({.size = {4, 1}, .columns = 2, .rows = 2})}, {"crate", *crate({.size = {4, 1}})}}) {
        INFO(kind.name);
        World world = world_with();
        for (const float x : {-1.0f, 1.0f}) world.add_collider(Circle{{x, -0.01f}, 0.01f}).value();
        World shot = world;
        const auto body = add(world, kind.shape, {.position = {0, 0.7f}});
        run_for(world, 3);
        CHECK(body.bounds().lower.y == around(0, contact_gap));
        const auto bullet = add(shot, kind.shape, {.position = {0, 2}, .velocity = {0, -20}});
        CHECK(greatest_over(shot, 0.5f, [&] { return -bullet.center().y; }) < -0.4f);
    }
}

TEST_CASE("a blob that passes a corner or another blob by 5 mm is not nudged, at any speed") {
    for (const bool of_blob : {false, true}) {
        for (const float speed : {0.7f, 1.5f, 3.0f, 5.0f, 9.0f, 15.0f}) {
            INFO("of a blob: ", of_blob, ", at ", speed);
            World world = world_with({.gravity = {}});
            const Blueprint shape = blob().value();  // A mass is at its top, and one at its bottom.
            const float top = -0.5f - 0.005f - (of_blob ? 0.02f : 0.01f);
            if (of_blob) add(world, shape, {.position = {0, top - 0.5f}});
            if (!of_blob) world.add_collider(Polygon{{{0, top}, {-1, -2}, {1, -2}}}).value();
            const auto body = add(world, shape, {.position = {-1.5f, 0}, .velocity = {speed, 0}});
            run_for(world, 3 / speed);
            CHECK(length(body.velocity() - Vec2{speed, 0}) < 0.001f * speed);
        }
    }
}

TEST_CASE("nothing snags on the seams of a chain or of tiles") {
    for (const bool tiles : {false, true}) {
        for (const Kind& kind : kinds()) {
            INFO(kind.name, ", tiles: ", tiles);
            World world = world_with();
            Chain chain;
            for (int i = -5; i < 60; ++i) {
                const float x = 0.3f * static_cast<float>(i);
                chain.points.push_back({x, 0});
                if (tiles) world.add_collider(Aabb{{x, -0.3f}, {x + 0.3f, 0}}).value();
            }
            if (!tiles) world.add_collider(chain).value();
            const auto body = add(world, kind.shape, {.position = {0, 0.51f}, .velocity = {5, 0}, .friction = 0});
            CHECK(greatest_over(world, 3, [&] { return body.center().y; }) <= 0.515f);
            CHECK(body.velocity().x == within(0.01, 5));
        }
    }
}

TEST_CASE("a particle slides around the inside of a loop without losing speed at each joint") {
    World world = weightless();
    Chain loop{.closed = true};
    for (int i = 0; i < 2000; ++i) loop.points.push_back(direction(pi<float> * static_cast<float>(i) / 1000) * 3);
    world.add_collider(loop, {.friction = 0}).value();
    const auto bead = add(world, particle(0.1f), {.position = {2.9f, 0}, .velocity = {0, 5}});
    CHECK(greatest_over(world, 3, [&] { return length(bead.center()); }) <= 2.91f);
    CHECK(length(bead.velocity()) == within(0.03, 5));
}

TEST_CASE("a body jumps up through a one-way platform unhindered, and lands on it") {
    for (const bool thick : {false, true}) {
        for (const Kind& kind : kinds()) {
            INFO(kind.name, ", thick: ", thick);
            World world = world_with();
            const ColliderDef def{.one_way = {0, 1}};
            (thick ? world.add_collider(Aabb{{-3, -0.3f}, {3, 0}}, def)
                   : world.add_collider(Segment{{-3, 0}, {3, 0}}, def))
                .value();
            const auto body = add(world, kind.shape, {.position = {0, -1.5f}, .velocity = {0, 7}});
            CHECK(greatest_over(world, 4, [&] { return body.center().y; }) == around(49 / (2 * gravity) - 1.5, 0.02));
            CHECK(body.bounds().lower.y == around(0, contact_gap));
        }
    }
}

TEST_CASE("a body that gets only partway through a one-way platform falls back") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with();
        world.add_collider(Segment{{-3, 0}, {3, 0}}, {.one_way = {0, 1}}).value();
        const auto body = add(world, kind.shape, {.position = {0, -1.5f}, .velocity = {0, 5.7f}});
        run_for(world, 1.5f);
        CHECK(body.velocity().y == within(0.01, 5.7 - 1.5 * gravity));
    }
}

TEST_CASE("a one-way platform lets a body in from its end, and stops a fast one from above") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        world.add_collider(Aabb{{-3, -0.1f}, {3, 0}}, {.one_way = {0, 1}}).value();
        World second = world;
        const auto walker = add(world, kind.shape, {.position = {-4, -0.1f}, .velocity = {4, 0}});
        run_for(world, 2);
        CHECK(length(walker.velocity() - Vec2{4, 0}) <= 0.04f);
        const auto diver = add(second, kind.shape, {.position = {0, 4}, .velocity = {0, -100}});
        CHECK(greatest_over(second, 0.5f, [&] { return -diver.center().y; }) < 0);
    }
}

TEST_CASE("a lift carries every kind of body up and down, one-way or not") {
    for (const float way : {0.0f, 1.0f}) {
        for (const Kind& kind : kinds()) {
            INFO(kind.name, ", one way: ", way);
            World world = world_with();
            const auto lift = world.collider(*world.add_collider(Segment{{-2, 0}, {2, 0}}, {.one_way = {0, way}}));
            const auto body = add(world, kind.shape, {.position = {0, 0.51f}});
            run_for(world, 1);
            const float gap = greatest_over(world, 4, [&] {
                lift.move_to({0, 1 - std::cos(2 * (world.time() - 1))}, 0).value();
                return std::abs(body.bounds().lower.y - lift.position().y);
            });
            CHECK(gap == around(0, contact_gap));
        }
    }
}

TEST_CASE("a turning collider carries what rests on it") {
    for (const Kind& kind : {Kind{"box", standard_box()}, {"crate", *crate()}}) {
        INFO(kind.name);
        World world = world_with();
        world.add_collider(Circle{{0, 0}, 20}, {.position = {0, -20}, .spin = -0.05f}).value();
        const auto body = add(world, kind.shape, {.position = {0, 0.51f}});
        run_for(world, 1);
        const Vec2 start = body.center();
        const float angle = body.angle();
        run_for(world, 2);
        CHECK(length(body.center() - start) / 2 == within(0.02, 20.5 * 0.05));
        CHECK((body.angle() - angle) / 2 == around(-0.05, 0.005));
    }
}

TEST_CASE("a fast thin paddle bats every kind of body away, at no more than twice its own speed") {
    for (const Kind& kind : kinds()) {
        for (const float speed : variants({10.0f, 100.0f})) {
            INFO(kind.name, " at ", speed, " m/s");
            World world = weightless();
            const auto paddle = world.collider(
                *world.add_collider(Segment{{0, -9}, {0, 9}}, {.position = {-2, 0}, .velocity = {speed, 0}}));
            const auto body = add(world, kind.shape);
            CHECK(greatest_over(world, 1, [&] { return paddle.position().x - body.center().x; }) < 0);
            CHECK(body.velocity().x >= 0.99f * speed);
            CHECK(body.velocity().x <= 2 * speed);
        }
    }
}

TEST_CASE("a flipper that turns half a radian in a step doesn't pass through a body") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        const auto flipper =
            world.collider(*world.add_collider(Capsule{{0, 0}, {4, 0}, 0.05f}, {.angle = -0.9f, .spin = 30}));
        const auto body = add(world, kind.shape, {.position = {2.5f, 0}});
        run_for(world, 3.0f / 60);
        flipper.set_spin(0).value();
        CHECK(cross(direction(flipper.angle()), body.center()) > 0);
        run_for(world, 0.5f);
        CHECK(length(body.velocity()) == around(110, 50));
    }
}

TEST_CASE("a moving wall that pushes a row of bodies against friction leaves none behind") {
    World world = world_with();
    add_floor(world);
    const auto plow = world.collider(*world.add_collider(Segment{{0, -1}, {0, 9}}, {.velocity = {3, 0}}));
    float x = 0;
    for (const Kind& kind : kinds()) add(world, kind.shape, {.position = {x += 1.2f, 0.52f}});
    run_for(world, 4);
    for (const BodyId id : world.bodies()) CHECK(world.body(id).bounds().lower.x >= plow.position().x - 0.025f);
    CHECK(deepest_overlap(world) <= 0.025f);
}

TEST_CASE("layers, masks and groups decide what collides") {
    constexpr std::array passes{true, true};
    constexpr std::array stopped{false, false};
    CHECK(passes_through({}, {}) == stopped);
    CHECK(passes_through({.layers = 2, .mask = 4}, {.layers = 6, .mask = 3}) == stopped);
    CHECK(passes_through({.mask = ~2U}, {.layers = 2}) == passes);
    CHECK(passes_through({.layers = 1U << 31}, {.mask = 1}) == passes);
    CHECK(passes_through({.group = -1}, {.group = -1}) == passes);
    CHECK(passes_through({.group = -1}, {.group = -2}) == stopped);
    CHECK(passes_through({.mask = 0, .group = 3}, {.group = 3}) == stopped);
    CHECK(passes_through({.mask = 0, .group = 3}, {.group = 4}) == passes);
}

TEST_SUITE_END();
