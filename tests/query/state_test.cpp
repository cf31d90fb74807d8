#include <array>
#include <limits>

#include "query/common.hpp"

using namespace pliant;
using namespace support;

namespace {

/// How many of the five queries of place find something within 0.25 of `point`.
int sightings(const World& world, Vec2 point, const QueryFilter& filter = {}) {
    const Aabb box{point - Vec2{0.25f, 0.25f}, point + Vec2{0.25f, 0.25f}};
    std::array<NearMass, 1> room;
    const std::array found{find_nearest(world, point, 0.25f, filter).value().has_value(),
                           !find_nearest_masses(world, point, room, 0.25f, filter).value().empty(),
                           cast_ray(world, box.upper, point, filter).value().has_value(),
                           !occupants(world, box, filter).empty(), covered_area(world, box, filter).value() > 0};
    return static_cast<int>(std::ranges::count(found, true));
}

constexpr int all_queries = 5;
constexpr int collider_queries = 3;

}  // namespace

TEST_SUITE_BEGIN("queries");

TEST_CASE("a filter hides layers, one body, or a kind of thing") {
    World world;
    const BodyId id = add(world, particle(0.1f), {.filter = {.layers = 2}}).id();
    CHECK(sightings(world, {}, {.mask = 6}) == all_queries);
    CHECK(sightings(world, {}, {.mask = 5}) == 0);
    CHECK(sightings(world, {}, {.ignore = id}) == 0);
    CHECK(sightings(world, {}, {.bodies = false}) == 0);

    world.add_collider(Circle{{5, 0}, 0.1f}, {.filter = {.layers = 4}});
    CHECK(sightings(world, {5, 0}, {.mask = 6}) == collider_queries);
    CHECK(sightings(world, {5, 0}, {.mask = 3}) == 0);
    CHECK(sightings(world, {5, 0}, {.colliders = false}) == 0);
}

TEST_CASE("a sensor is seen only when asked for") {
    World world;
    world.add_collider(Circle{{}, 0.1f}, {.sensor = true});
    CHECK(sightings(world, {}) == 0);
    CHECK(sightings(world, {}, {.colliders = false, .sensors = true}) == collider_queries);
}

TEST_CASE("a body is found where it was teleported, and not while it is disabled") {
    World world;
    const BodyView body = add(world, ball({.radius = 0.1f}));
    body.teleport({30, 4}, 1);
    CHECK(sightings(world, {}) == 0);
    CHECK(sightings(world, {30, 4}) == all_queries);
    body.set_enabled(false);
    CHECK(sightings(world, {30, 4}) == 0);
    body.set_enabled(true);
    CHECK(sightings(world, {30, 4}) == all_queries);
    body.scale(10);
    CHECK(cast_ray(world, {25, 4.9f}, {35, 4.9f}).value());
}

TEST_CASE("queries take and give a game's own vectors") {
    struct Pixel {
        int x, y;
    };
    World world;
    add(world, crate({.size = {8, 8}}));
    const Pixel hit = cast_ray(world, Pixel{12, 3}, Pixel{-4, 3}).value().value().point;
    CHECK(hit.x == 4);
    CHECK(find_nearest(world, hit, 0).value());
}

TEST_CASE("queries follow a body from its first moment, into sleep, until it is removed") {
    World world;
    add_floor(world);
    const QueryFilter only_bodies{.colliders = false};
    const BodyView body = add(world, ball({.radius = 0.1f}), {.position = {0, 3}});
    CHECK(sightings(world, {0, 3}) == all_queries);
    for (int step = 0; step < 240; ++step) {
        world.step();
        REQUIRE(sightings(world, body.center(), only_bodies) == all_queries);
    }
    REQUIRE(body.is_asleep());
    CHECK(sightings(world, {0, 3}) == 0);
    world.remove_body(body.id());
    CHECK(sightings(world, {0, 0.1f}, only_bodies) == 0);
}

TEST_CASE("queries see an edit before the next step") {
    World world = weightless();
    const BodyView body = add(world, beads(2, 0.1f));
    const auto is_bridged = [&] { return cast_ray(world, {0.5f, 1}, {0.5f, -1}).value().has_value(); };
    world.step();
    CHECK_FALSE(is_bridged());

    const SpringId spring = body.add_spring(0, 1, {.solid = true}).value();
    CHECK(is_bridged());
    world.step();
    CHECK(is_bridged());
    body.remove_spring(spring);
    CHECK_FALSE(is_bridged());
    world.step();
    const LinkId link = world.add_link({body.id(), 0}, {body.id(), 1}, {.solid = true}).value();
    CHECK(is_bridged());
    world.step();
    world.remove_link(link);
    CHECK_FALSE(is_bridged());

    body.mass_at(1).set_position({40, 7});
    body.add_mass({.position = {-40, 7}, .radius = 0.1f}).value();
    CHECK(sightings(world, {40, 7}) == all_queries);
    CHECK(sightings(world, {-40, 7}) == all_queries);
    CHECK(sightings(world, {1, 0}) == 0);
}

TEST_CASE("queries find a moving collider where it is now") {
    World world;
    world.add_collider(Circle{{}, 0.1f}, {.velocity = {60, 0}});
    world.step();
    CHECK(sightings(world, {1, 0}) == collider_queries);
    CHECK(sightings(world, {0, 0}) == 0);
}

TEST_CASE("a small body keeps its shape 100 km out, where a float steps by 8 mm") {
    World world;
    const Vec2 place{1e5f, -1e5f};
    add(world, crate({.size = {0.01f, 0.01f}}), {.position = place});
    CHECK(covered_area(world, {place, place + Vec2{1, 1}}).value() == around(0.005 * 0.005, 1e-10));
    CHECK(cast_ray(world, place + Vec2{1, 0}, place).value().value().fraction == around(0.995, 1e-6));
    CHECK(find_nearest(world, place + Vec2{1, 0}, 2).value().value().distance == around(0.995, 1e-6));
    CHECK(occupants(world, Circle{place + Vec2{1, 0}, 0.9951f}).size() == 1);
    CHECK(occupants(world, Circle{place + Vec2{1, 0}, 0.9949f}).empty());
}

TEST_CASE("queries work in double") {
    BasicWorld<double> world;
    const BodyId id = world.add_body(ball<double>(), {.position = {1e8, 0}}).value();
    std::array<BasicNearMass<double>, 1> masses;
    std::array<Occupant, 1> room;
    ConnectionScratch scratch;
    CHECK(cast_ray(world, {1e8, 2}, {1e8, 0}).value().value().fraction == 0.75);
    CHECK(find_nearest(world, {1e8, 2}, 2).value().value().distance == 1.5);
    CHECK(find_nearest_masses(world, {}, masses).value().front().distance == 1e8);
    CHECK(find_overlaps(world, BasicSegment<double>{{}, {1e9, 0}}, room).value().size() == 1);
    CHECK(covered_area(world, {{0, 0.25}, {1e9, 1}}).value() == around(pi<double> / 12 - std::sqrt(3.0) / 16, 1e-14));
    CHECK(are_connected(world, {id, 0}, {id, 0}, scratch).value());
}

TEST_CASE("a query refuses bad input and names the cause") {
    using enum ErrorCode;
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    World world;
    const BodyId id = add(world, crate()).id();
    const BodyId gone = add(world, crate()).id();
    world.remove_body(gone);
    std::array<NearMass, 1> masses;
    std::array<Occupant, 1> room;
    ConnectionScratch scratch;

    CHECK(is_refused(find_nearest(world, {nan, 0}), not_finite, "point"));
    CHECK(is_refused(find_nearest(world, {}, -1), out_of_range, "reach"));
    CHECK(is_refused(find_nearest_masses(world, {0, 1e20f}, masses), out_of_range, "point"));
    CHECK(is_refused(find_nearest_masses(world, {}, masses, nan), not_finite, "reach"));
    CHECK(is_refused(cast_ray(world, {nan, 0}, {}), not_finite, "start"));
    CHECK(is_refused(cast_ray(world, {}, {0, nan}), not_finite, "end"));
    CHECK(is_refused(covered_area(world, {{}, {nan, 1}}), not_finite, "corners"));
    CHECK(is_refused(covered_area(world, {{1, 1}, {}}), bad_shape, "lower corner"));
    CHECK(is_refused(find_overlaps(world, Aabb{{1, 1}, {}}, room), bad_shape, "lower corner"));
    CHECK(is_refused(find_overlaps(world, Circle{{}, -1}, room), out_of_range, "radius"));
    CHECK(is_refused(find_overlaps(world, Segment{{}, {nan, 0}}, room), not_finite, "point"));
    CHECK(is_refused(find_overlaps(world, Polygon{{{0, 0}, {1, 0}}}, room), bad_shape, "three points"));
    CHECK(is_refused(find_overlaps(world, Chain{}, room), bad_shape, "chain"));
    CHECK(is_refused(are_connected(world, {id, 0}, {gone, 0}, scratch), stale_id, "stale"));
    CHECK(is_refused(are_connected(world, {id, 4}, {id, 0}, scratch), bad_index, "index"));
    CHECK(find_nearest(world, {}, 0, {.ignore = gone}).value().value().body == id);
}

TEST_SUITE_END();
