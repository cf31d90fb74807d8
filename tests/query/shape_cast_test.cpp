#include <random>

#include "query/common.hpp"
#include "support/bad_numbers.hpp"

using namespace pliant;
using namespace support;

namespace {

template <class Shape>
bool stops_at(const World& world, const Shape& shape, Vec2 travel, float fraction, Vec2 normal,
              std::optional<Vec2> point = {}) {
    constexpr float slack = 1e-3f;
    const auto hit = cast_shape(world, shape, travel).value();
    return hit && std::abs(hit->fraction - fraction) < slack && is_close(hit->normal, normal, slack) &&
           (!point || is_close(hit->point, *point, slack));
}

template <class Shape>
bool goes_freely(const World& world, const Shape& shape, Vec2 travel, const QueryFilter& filter = {}) {
    return !cast_shape(world, shape, travel, filter).value();
}

/// Calls `use(shape)` for shapes that are at most 1 wide, and stand at `foot` on a floor that runs along `ahead`.
template <class Use>
void for_each_walker(Vec2 foot, Vec2 ahead, Use use) {
    const auto at = [&](float x, float y) { return foot + ahead * x + perp(ahead) * y; };
    use(Circle{at(0, 0.5f), 0.5f});
    use(Capsule{at(0, 0.25f), at(0, 1), 0.25f});
    use(Capsule{at(-0.25f, 0.25f), at(0.25f, 0.25f), 0.25f});
    use(Polygon{{at(-0.5f, 0), at(0.5f, 0), at(0.5f, 1), at(-0.5f, 1)}});
    use(Polygon{{at(0, 0), at(-0.5f, 0.5f), at(0, 1), at(0.5f, 0.5f)}});
    use(Polygon{{at(-0.5f, 0), at(0, 0.5f), at(0.5f, 0), at(0, 1)}});
}

}  // namespace

TEST_SUITE_BEGIN("queries");

TEST_CASE("a cast shape stops where geometry says") {
    World world;
    SUBCASE("on a ball") {
        const BodyId id = add(world, ball()).id();
        CHECK(stops_at(world, Circle{{0.6f, 4.8f}, 0.5f}, {0, -8}, 0.5f, {0.6f, 0.8f}, Vec2{0.3f, 0.4f}));
        CHECK(stops_at(world, Aabb{{2, -1}, {3, 2}}, {-3, 0}, 0.5f, {1, 0}, Vec2{0.5f, 0}));
        CHECK(cast_shape(world, Circle{{0, 5}}, {0, -1e8f}).value().value().body == id);
        CHECK(goes_freely(world, Circle{{0, 5}}, {0, -3.99f}));
        CHECK(goes_freely(world, Circle{{0, 1}}, {}));
        CHECK(goes_freely(world, Circle{{0, 5}}, {0, -9}, {.ignore = id}));
    }
    SUBCASE("flat on a crate, in the middle of what they share") {
        add(world, crate());
        CHECK(stops_at(world, Aabb{{0, 2.5f}, {3, 3}}, {0, -4}, 0.5f, {0, 1}, Vec2{0.25f, 0.5f}));
        CHECK(stops_at(world, Segment{{-3, 2.5f}, {3, 2.5f}}, {0, -4}, 0.5f, {0, 1}, Vec2{0, 0.5f}));
    }
    SUBCASE("on a rope") {
        add(world, rope({.length = 2, .links = 2, .radius = 0.1f}));
        CHECK(stops_at(world, Capsule{{0.5f, 2.3f}, {1, 4}, 0.2f}, {0, -4}, 0.5f, {0, 1}, Vec2{0.5f, 0.1f}));
    }
    SUBCASE("in a hole") {
        add(world, picture_frame());
        CHECK(stops_at(world, Circle{}, {2, 0}, 0.25f, {-1, 0}, Vec2{1, 0}));
    }
    SUBCASE("with a post in its notch") {
        world.add_collider(Segment{{0, -5}, {0, 0}});
        const Polygon roof{{{-1, 1}, {0.5f, 2.5f}, {2, 1}, {0.5f, 3}}};
        CHECK(stops_at(world, roof, {0, -4}, 0.5f, normalized(Vec2{-1, 1}), Vec2{}));
    }
    SUBCASE("on a chain's joint, however thin it is") {
        world.add_collider(Chain{{{-1, 0}, {0, 0}, {1, 0}}});
        for (const float radius : {0.0f, 1e-5f}) CHECK(stops_at(world, Circle{{0, 1}, radius}, {0, -2}, 0.5f, {0, 1}));
    }
    SUBCASE("on a sensor, if it asks") {
        world.add_collider(Circle{}, {.sensor = true});
        CHECK(goes_freely(world, Circle{{0, 5}}, {0, -9}));
        CHECK_FALSE(goes_freely(world, Circle{{0, 5}}, {0, -9}, {.sensors = true}));
    }
}

TEST_CASE("a cast shape slides on a tiled floor and leaves it, but doesn't go into it") {
    for (const float angle : {0.0f, 0.3f}) {
        for (const bool is_solid : {true, false}) {
            World world;
            const Vec2 ahead{std::cos(angle), std::sin(angle)};
            const Vec2 up = perp(ahead);
            for (float x = -4; x < 4; ++x) {
                const ColliderDef def{.position = ahead * x, .angle = angle};
                (is_solid ? world.add_collider(Aabb{{0, -1}, {1, 0}}, def)
                          : world.add_collider(Segment{{}, {1, 0}}, def))
                    .value();
            }
            world.add_collider(Aabb{{3, -1}, {4, 5}}, {.angle = angle});
            for (const float depth : {0.0f, 1e-6f, 0.003f}) {
                for (const float x : {0.0f, 0.001f, 0.3f, 0.499f, 0.5f, 0.501f}) {
                    int kind = 0;
                    for_each_walker(ahead * x - up * depth, ahead, [&](const auto& shape) {
                        ++kind;
                        INFO(angle, " ", is_solid, " ", depth, " ", x, " ", kind);
                        for (const Vec2 way : {Vec2{1.9f, 0}, {-3, 0}, {0, 1}, {1, 0.01f}, {1, 1}, {-1, 2}}) {
                            INFO(way);
                            CHECK(goes_freely(world, shape, ahead * way.x + up * way.y));
                        }
                        CHECK(stops_at(world, shape, -up, 0, up));
                        CHECK(stops_at(world, shape, ahead - up, 0, up));
                        CHECK(is_close(cast_shape(world, shape, ahead * 5).value().value().normal, -ahead, 1e-3f));
                    });
                }
            }
        }
    }
}

TEST_CASE("a sunken shape meets a ramp by its face") {
    World world;
    world.add_collider(Chain{{{-5, 0}, {2, 0}, {6, 3}}});
    CHECK(stops_at(world, Aabb{{0, -0.001f}, {1, 1}}, {2, 0}, 0.5f, {-0.6f, 0.8f}));
    CHECK(stops_at(world, Polygon{{{0, -0.001f}, {1, -0.001f}, {0, 0.2f}}}, {20, 0}, 0.05f, {-0.6f, 0.8f}));
}

TEST_CASE("a shape that leans on a low step doesn't pass for one that has sunk into it") {
    World world;
    world.add_collider(Aabb{{1, -1}, {2, 0.005f}});
    CHECK(stops_at(world, Aabb{{0, 0}, {1.000001f, 1}}, {1, 0}, 0, {-1, 0}));
}

TEST_CASE("a concave shape slides on the tiles that it hangs from") {
    World world;
    for (float x = 0; x < 4; ++x) world.add_collider(Aabb{{x, -0.5f}, {x + 1, 0}});
    const Polygon hook{{{0.5f, -0.001f}, {0.5f, 1}, {-3, 1}, {-3, -2}, {-2, -2}, {-2, -0.001f}}};
    CHECK(stops_at(world, hook, {4, 0}, 0.5f, {-1, 0}));
}

TEST_CASE("a shape that starts deep in something may leave it, and go no deeper") {
    World world;
    SUBCASE("a floor") {
        add_floor(world);
    }
    SUBCASE("a body") {
        add(world, picture_frame(), {.position = {0, -2}});
    }
    for (const float depth : {0.1f, 0.3f}) {
        for_each_walker({0, -depth}, {1, 0}, [&](const auto& shape) {
            CHECK(stops_at(world, shape, {0, -1}, 0, {0, 1}));
            CHECK(goes_freely(world, shape, {0, 1}));
            CHECK(goes_freely(world, shape, {1, 0}));
        });
    }
    const Aabb buried{{0, -0.3f}, {0.1f, -0.2f}};
    CHECK(stops_at(world, buried, {0, -1}, 0, {0, 1}));
    CHECK(goes_freely(world, buried, {0, 1}));
}

TEST_CASE("a ledge that is wholly within a shape's underside holds it") {
    World world;
    world.add_collider(Segment{{-0.1f, 0}, {0.1f, 0}});
    CHECK(stops_at(world, Aabb{{-1, -0.001f}, {1, 1}}, {0, -1}, 0, {0, 1}));
    CHECK(goes_freely(world, Aabb{{-1, -0.001f}, {1, 1}}, {1, 0}));
}

TEST_CASE("a cast shape lands on a one-way platform, and passes it from below or once it is in it") {
    World world;
    SUBCASE("a chain") {
        world.add_collider(Chain{{{-3, 0}, {1, 0}, {3, 0}}}, {.one_way = {0, 1}});
    }
    SUBCASE("a box") {
        world.add_collider(Aabb{{-3, -0.2f}, {3, 0}}, {.one_way = {0, 1}});
    }
    for_each_walker({0, 1}, {1, 0}, [&](const auto& shape) { CHECK(stops_at(world, shape, {0, -2}, 0.5f, {0, 1})); });
    for_each_walker({0, -0.002f}, {1, 0}, [&](const auto& shape) {
        CHECK(stops_at(world, shape, {0, -2}, 0, {0, 1}));
    });
    for_each_walker({0, -3}, {1, 0}, [&](const auto& shape) { CHECK(goes_freely(world, shape, {0, 6})); });
    for_each_walker({0, -0.1f}, {1, 0}, [&](const auto& shape) {
        CHECK(goes_freely(world, shape, {0, -2}));
        CHECK(goes_freely(world, shape, {2, 0}));
    });
}

TEST_CASE("a shape that drops out of one platform lands on a seam of the next") {
    World world;
    world.add_collider(Segment{{-3, 0}, {3, 0}}, {.one_way = {0, 1}});
    world.add_collider(Chain{{{-3, -2}, {0, -2}, {3, -2}}}, {.one_way = {0, 1}});
    CHECK(stops_at(world, Aabb{{-0.1f, -0.5f}, {0.1f, 1}}, {0, -3}, 0.5f, {0, 1}));
}

TEST_CASE("a cast shape stops where stepping it first overlaps something") {
    std::mt19937 random{11};
    const auto between = [&](float range) { return range * (static_cast<float>(random() % 65536) / 32768 - 1); };
    const auto somewhere = [&] { return Vec2{between(6), between(6)}; };
    World world;
    for (const auto& shape : {blob(), ring(), crate(), ball(), rope({.links = 4, .radius = 0.1f})}) {
        add(world, shape, {.position = somewhere(), .angle = between(3)});
    }
    add(world, picture_frame(), {.position = somewhere(), .angle = 1});
    const auto placed = [&] { return ColliderDef{.position = somewhere(), .angle = between(3)}; };
    world.add_collider(Circle{}, placed());
    world.add_collider(Capsule{{-1, 0}, {1, 0}, 0.2f}, placed());
    world.add_collider(Chain{{{0, 0}, {1, 1}, {2, 0}}}, placed());
    world.add_collider(Polygon{{{0, 2}, {0, 0}, {2, 0}, {2, 2}, {1, 0.7f}}}, placed());

    int hit_count = 0;
    const auto compare = [&](auto shape_at) {
        const Vec2 start = somewhere();
        const Vec2 travel = somewhere();
        if (!occupants(world, shape_at(start)).empty()) return;
        const auto hit = cast_shape(world, shape_at(start), travel).value();
        const Vec2 end = start + travel * (hit ? hit->fraction : 1);
        constexpr int steps = 40;
        constexpr float nudge = 1e-3f;
        const Vec2 clear = hit ? end - normalized(travel) * nudge : end;
        for (int step = 1; step <= steps; ++step) {
            CHECK(occupants(world, shape_at(lerp(start, clear, static_cast<float>(step) / steps))).empty());
        }
        if (!hit) return;
        ++hit_count;
        const Occupant name{hit->body, hit->collider};
        CHECK(std::ranges::count(occupants(world, shape_at(end - hit->normal * nudge)), name) == 1);
        CHECK(std::ranges::count(occupants(world, Circle{hit->point, nudge}), name) == 1);
        CHECK(occupants(world, shape_at(end + hit->normal * (nudge / 10))).empty());
        // A game goes on from there.
        CHECK(cast_shape(world, shape_at(end), travel).value().value().fraction < nudge);
        CHECK(goes_freely(world, shape_at(end), (start - end) / 2));
    };
    constexpr int trials = 60;
    for (int trial = 0; trial < trials; ++trial) {
        const Vec2 u{between(0.6f), between(0.6f)};
        const Vec2 v = perp(u) * (trial % 2 == 0 ? 1.0f : -1.0f);
        compare([&](Vec2 p) { return Circle{p, length(u)}; });
        compare([&](Vec2 p) { return Capsule{p, p + u, 0.2f}; });
        compare([&](Vec2 p) { return Polygon{{p - u, p + v / 2, p + u, p + v * 2}}; });
        compare([&](Vec2 p) { return Aabb{p, p + Vec2{0.5f, 1}}; });
        compare([&](Vec2 p) { return Chain{{p, p + u, p + v}}; });
    }
    CHECK(hit_count > trials);
}

TEST_CASE("a cast names what is wrong with its input") {
    const World world;
    const auto code = [&](const auto& shape, Vec2 travel = {1, 0}) {
        return cast_shape(world, shape, travel).error().code();
    };
    for (const float bad : non_finite()) {
        CHECK(code(Circle{}, {bad, 0}) == ErrorCode::not_finite);
        CHECK(code(Circle{{}, bad}) == ErrorCode::not_finite);
        CHECK(code(Polygon{{{0, 0}, {1, 0}, {0, bad}}}) == ErrorCode::not_finite);
    }
    CHECK(code(Circle{}, {1e20f, 0}) == ErrorCode::out_of_range);
    CHECK(code(Capsule{{}, {}, -1}) == ErrorCode::out_of_range);
    CHECK(code(Aabb{{1, 1}, {}}) == ErrorCode::bad_shape);
    CHECK(code(Polygon{{{0, 0}, {1, 0}}}) == ErrorCode::bad_shape);
    CHECK(code(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}) == ErrorCode::bad_shape);
    CHECK(code(Polygon{std::vector<Vec2>(limits::cast_points + 1)}) == ErrorCode::too_large);
    CHECK(goes_freely(world, Polygon{std::vector<Vec2>(limits::cast_points)}, {1, 0}));
}

TEST_SUITE_END();
