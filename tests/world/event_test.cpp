#include <algorithm>
#include <cmath>
#include <vector>

#include "scenes/reference/measure.hpp"
#include "scenes/reference/torture.hpp"
#include "support/integrators.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

TEST_CASE("a blob rolled through sensors enters and exits each once, on the path that it takes without them") {
    for (const float speed : {3.0f, 80.0f}) {
        World plain = world_with();
        add_thin_floor(plain);
        const BodyId id = *plain.add_body(blob(), {.position = {0, 0.5f}, .velocity = {speed, 0}, .spin = -6});
        World sensed = plain;
        const std::vector<ColliderId> sensors{*sensed.add_collider(Aabb{{1, 0}, {2, 2}}, {.sensor = true}),
                                              *sensed.add_collider(Circle{{2, 0.5f}, 0.5f}, {.sensor = true}),
                                              *sensed.add_collider(Circle{{3.3f, 0.02f}, 0.02f}, {.sensor = true})};
        run_for(plain, 4 / std::sqrt(speed));
        run_for(sensed, 4 / std::sqrt(speed));
        REQUIRE(plain.body(id).center().x > 4);
        for (const ColliderId sensor : sensors) {
            CHECK(std::ranges::count(sensed.events().sensors_entered, Pairing{id, {}, sensor}) == 1);
            CHECK(std::ranges::count(sensed.events().sensors_exited, Pairing{id, {}, sensor}) == 1);
        }
        CHECK(copy_of(plain.body(id).positions()) == copy_of(sensed.body(id).positions()));
    }
}

TEST_CASE("a body that falls asleep stays in its sensor and on its floor, until it is removed") {
    World world;
    add_thin_floor(world);
    const ColliderId floor = *world.colliders().begin();
    const ColliderId room = *world.add_collider(Aabb{{-5, 0}, {5, 5}}, {.sensor = true});
    const BodyId id = *world.add_body(box(), {.position = {0, 0.51f}, .reports_touches = true});
    run_for(world, 3);
    REQUIRE(world.body(id).is_asleep());
    CHECK(world.events().sensors_entered == std::vector<Pairing>{{id, {}, room}});
    CHECK(world.events().touches_begun == std::vector<Pairing>{{id, {}, floor}});
    CHECK(world.events().sensors_exited.empty());
    CHECK(world.events().touches_ended.empty());

    world.remove_body(id);
    world.step();
    CHECK(world.events().sensors_exited == std::vector<Pairing>{{id, {}, room}});
    CHECK(world.events().touches_ended == std::vector<Pairing>{{id, {}, floor}});
}

TEST_CASE("a landing is one impact, at the speed of the fall") {
    for (const Blueprint& shape : {*blob(), *crate()}) {
        World world = world_with();
        add_thin_floor(world);
        world.add_body(shape, {.position = {3, 2.51f}, .reports_touches = true});
        world.add_body(shape, {.position = {-3, 2.51f}});
        run_for(world, 0.85f);
        REQUIRE(world.events().impacts.size() == 1);
        const pliant::Impact impact = world.events().impacts[0];
        CHECK(impact.speed == within(0.06, 6.264));
        CHECK(impact.normal.y == within(0.001, 1));
        CHECK(length(impact.point - Vec2{3, 0}) < 0.51f);
    }
}

TEST_CASE("a copy that is made between a clock's steps clears its events like any world") {
    World world = world_with({.bounds = Aabb{{5, 5}, {6, 6}}});
    world.add_body(ball());
    World saved;
    Clock{}.advance(world, 0.05f, [&] { saved = world; });
    REQUIRE(saved.events().left_bounds.size() == 1);
    saved.step();
    CHECK(saved.events().left_bounds.empty());
}

TEST_CASE("no event is lost or repeated at any frame rate") {
    const auto play = [](float frame_seconds) {
        World world = world_with({.bounds = Aabb{{-9, -2}, {9, 9}}});
        world.add_collider(Segment{{-3, 0}, {3, 0}}, {.restitution = 0.7f});
        world.add_collider(Aabb{{-3, 1}, {3, 1.2f}}, {.sensor = true});
        world.add_body(ball({.radius = 0.2f}),
                       {.position = {-2.5f, 3}, .velocity = {2, 0}, .friction = 0, .reports_touches = true});
        Clock clock;
        std::vector<std::size_t> counts(6);
        while (world.time() < 5) {
            clock.advance(world, frame_seconds);
            const Events& events = world.events();
            std::size_t kind = 0;
            for (const std::size_t count :
                 {events.touches_begun.size(), events.touches_ended.size(), events.impacts.size(),
                  events.sensors_entered.size(), events.sensors_exited.size(), events.left_bounds.size()}) {
                counts[kind++] += count;
            }
        }
        return counts;
    };
    // It lands at 0.76, 1.81 and 2.55 s, and rises to 1.57 and 0.87 m: only the first bounce clears the sensor again.
    const std::vector<std::size_t> expected{3, 3, 3, 4, 4, 1};
    for (const float frame_seconds : {1.0f / 240, 1.0f / 60, 1.0f / 10}) CHECK(play(frame_seconds) == expected);
}
