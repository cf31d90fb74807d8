#include "support/stage.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

constexpr float gentle = 3;  ///< m/s.

float closest_centers(const World& world) {
    float closest = INFINITY;
    for (const BodyId a : world.bodies()) {
        for (const BodyId b : world.bodies()) {
            if (a < b) closest = std::min(closest, length(world.body(a).center() - world.body(b).center()));
        }
    }
    return closest;
}

/// Any kind of body that fits in a circle of radius 0.95.
Blueprint random_body(Random& random) {
    const float size = random.spread(0.4f, 1.3f);
    const float mass = random.spread(0.3f, 10);
    const Vec2 sides{size, size * random.between(0.4f, 1)};
    switch (random.below(9)) {
        case 0:
            return *blob({.radius = size / 2, .points = 8 + random.below(12), .mass = mass});
        case 1:
            return *box({.size = sides, .columns = 3, .rows = 3, .mass = mass});
        case 2:
            return *disc({.radius = size / 2, .circles = 2, .mass = mass});
        case 3:
            return *ring({.radius = size / 2,
                          .inner_radius = size / 4,
                          .points = 12,
                          .mass = mass,
                          .material = {.frequency = 10}});
        case 4:
            return cell_shape({"#..", "#..", "###"}, size / 3, mass, 5000 * mass);
        case 5:
            return *crate({.size = sides, .mass = mass});
        case 6:
            return *ball({.radius = size / 2, .mass = mass});
        case 7:
            return *rope({.length = size, .links = 6, .mass = mass});
        default:
            return particle(size / 8, mass);
    }
}

}  // namespace

TEST_SUITE_BEGIN("overlaps");

TEST_CASE("any two kinds of body created in each other come apart gently") {
    for (const Kind& first : kinds()) {
        for (const Kind& second : kinds()) {
            for (const float offset : variants({0.0f, 0.3f, 0.8f})) {
                INFO(first.name, " and ", second.name, ", offset ", offset);
                World world = weightless();
                const auto a = add(world, first.shape);
                const auto b = add(world, second.shape, {.position = {offset, 0}});
                CHECK(greatest_over(world, 3, [&] { return top_speed(world); }) <= gentle);
                CHECK(length(a.center() - b.center()) >= 0.95f);
                CHECK(deepest_overlap(world) <= 0.025f);
            }
        }
    }
}

TEST_CASE("twenty bodies created at one spot come apart gently") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        for (int i = 0; i < 20; ++i) add(world, kind.shape);
        CHECK(greatest_over(world, 6, [&] { return top_speed(world); }) <= gentle);
        CHECK(closest_centers(world) >= 0.95f);
        CHECK(deepest_overlap(world) <= 0.025f);
    }
}

TEST_CASE("a body created wholly inside another comes out") {
    for (const Kind& host : {Kind{"blob", *blob({.radius = 2, .mass = 10})}, {"crate", *crate({.size = {4, 4}})}}) {
        for (const Kind& guest : kinds()) {
            INFO(guest.name, " in a ", host.name);
            World world = weightless();
            add(world, host.shape);
            add(world, guest.shape, {.position = {0.2f, 0.1f}});
            CHECK(greatest_over(world, 4, [&] { return top_speed(world); }) <= gentle);
            CHECK(closest_centers(world) >= 2.4f);
        }
    }
}

TEST_CASE("bodies created in each other on a floor come apart, and stay above it") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with();
        world.add_collider(Segment{{-50, 0}, {50, 0}}).value();
        for (const float y : {0.51f, 0.6f, 0.9f}) add(world, kind.shape, {.position = {0, y}});
        const auto sunk = [&] {
            float deepest = -1;
            for (const BodyId id : world.bodies()) deepest = std::max(deepest, -world.body(id).bounds().lower.y);
            return deepest;
        };
        CHECK(greatest_over(world, 4, sunk) <= contact_gap / 10);
        CHECK(closest_centers(world) >= 0.85f);
        run_for(world, 4);  // One that topples off the others flattens as it lands.
        for (const BodyId id : world.bodies()) CHECK(world.body(id).center().y > 0.4f);
    }
}

TEST_CASE("a ring that grips a ball neither rocks nor trembles") {
    World world = world_with();
    add_floor(world);
    add(world, ring(), {.position = {0, 0.52f}, .velocity = {0.1f, 0}});
    add(world, ball({.radius = 0.3f}), {.position = {0, 0.52f}, .velocity = {0.1f, 0}});
    run_for(world, 6);
    CHECK(speed_over_next_second(world) <= 0.01f);
}

TEST_CASE("a wall of bodies created exactly touching stands") {
    for (const Kind& kind : {Kind{"box", standard_box()}, {"crate", *crate()}}) {
        INFO(kind.name);
        World world = world_with();
        add_floor(world);
        Outline places;
        for (const float y : {0.5f, 1.5f, 2.5f, 3.5f}) {
            for (const float x : {-1.0f, 0.0f, 1.0f})
                places.push_back(add(world, kind.shape, {.position = {x, y}}).center());
        }
        CHECK(greatest_over(world, 3, [&] { return top_speed(world); }) <= 1);
        for (const BodyId id : world.bodies()) CHECK(length(world.body(id).center() - places[id.index]) <= 0.12f);
        CHECK(speed_over_next_second(world) <= 0.01f);
    }
}

TEST_CASE("a body created across a thin wall ends whole, on the side of its center") {
    for (const float thickness : {0.0f, 0.05f}) {
        for (const Kind& kind : kinds()) {
            for (const float x : {-0.3f, 0.1f}) {
                INFO(kind.name, " at ", x, ", thickness ", thickness);
                World world = weightless();
                const Vec2 corner{thickness / 2, 5};
                (thickness > 0 ? world.add_collider(Aabb{-corner, corner})
                               : world.add_collider(Segment{-corner, corner}))
                    .value();
                const auto body = add(world, kind.shape, {.position = {x, 0}});
                CHECK(greatest_over(world, 3, [&] { return top_speed(world); }) <= gentle);
                CHECK((x > 0 ? body.bounds().lower.x : -body.bounds().upper.x) >= -0.001f);
                if (body.ring_count() > 0) CHECK(is_intact(body, kind.shape));
            }
        }
    }
}

TEST_CASE("a body created in a floor of tiles rises out of it") {
    for (const Kind& kind : kinds()) {
        for (const float y : {0.1f, -0.2f, -0.7f}) {
            INFO(kind.name, " at height ", y);
            World world = world_with();
            for (int column = -8; column < 8; ++column) {
                for (int row = -6; row < 0; ++row) {
                    const Vec2 lower = Vec2{static_cast<float>(column), static_cast<float>(row)} / 2;
                    world.add_collider(Aabb{lower, lower + Vec2{0.5f, 0.5f}}).value();
                }
            }
            const auto body = add(world, kind.shape, {.position = {0.1f, y}});
            CHECK(greatest_over(world, 3, [&] { return top_speed(world); }) <= gentle);
            CHECK(body.bounds().lower.y == around(0, contact_gap));
        }
    }
}

TEST_CASE("a collider created around a body pushes it out gently") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        const auto body = add(world, kind.shape, {.position = {0.3f, 0}});
        world.step();
        world.add_collider(Circle{{0, 0}, 1.5f}).value();
        CHECK(greatest_over(world, 3, [&] { return top_speed(world); }) <= gentle);
        CHECK(length(body.center()) >= 1.95f);
    }
}

TEST_EACH_INTEGRATOR("random bodies fired about a closed room never escape, end tangled or gain energy") {
    constexpr float half = 4;
    const int seeds = variants({is_default<I> ? 48 : 4, 1}).front();
    for (int seed = 1; seed <= seeds; ++seed) {
        INFO("seed ", seed);
        Random random(static_cast<std::uint64_t>(seed));
        World world = world_with<I>({.gravity = {0, seed % 3 == 0 ? 0 : -9.81f}, .sleeping = false});
        world.add_collider(Chain{{{-half, 0}, {half, 0}, {half, 2 * half}, {-half, 2 * half}}, true}).value();
        const float fastest = random.spread(5, 100);
        for (const float y : {1.5f, 4.0f, 6.5f}) {
            for (const float x : {-3.0f, -1.0f, 1.0f, 3.0f}) {
                const Blueprint shape = random_body(random);
                const Vec2 way = direction(random.between(0, 7));
                add(world, shape,
                    {.position = {x, y},
                     .angle = random.between(0, 7),
                     .velocity = way * random.between(0, fastest),
                     .spin = random.between(-10, 10),
                     .friction = random.between(0, 1)});
            }
        }
        INFO("up to ", fastest, " m/s");
        const float energy = world.energy().total();
        float farthest = 0;
        const float most_energy = greatest_over(world, 4, [&] {
            for (const BodyId id : world.bodies()) {
                for (const Vec2 p : world.body(id).positions())
                    farthest = std::max({farthest, std::abs(p.x), std::abs(p.y - half)});
            }
            return world.energy().total();
        });
        CHECK(farthest <= half);
        CHECK(most_energy <= energy * 1.01f);
        CHECK(world.report().frozen_bodies == 0);
        CHECK(deepest_overlap(world) <= 0.025f);
        for (const Outline& outline : outlines_of(world)) CHECK((area(outline) > 0 && !is_self_crossed(outline)));
    }
}

TEST_SUITE_END();
