#include <string>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

double solid_area(const World& world) {
    double sum = 0;
    for (const ColliderId id : world.colliders()) {
        const auto points = world.collider(id).points();
        sum += double(reference::area(reference::Outline(points.begin(), points.end())));
    }
    return sum;
}

bool is_solid(const World& world, Vec2 point) {
    std::array<Occupant, 1> room;
    return !find_overlaps(world, Circle{point, 0}, room, {.bodies = false})->empty();
}

}  // namespace

TEST_CASE("rows of tiles become a few colliders, however they were typed") {
    for (const std::vector<std::string>& rows : {std::vector<std::string>{"#....#", "#....#", "", "######", "######"},
                                                 {"X    x\r", "1 00 2 \r", "\r", "======\r", "######\t", " "}}) {
        for (const bool y_down : {false, true}) {
            World world;
            const TileMapId map = add_tile_map(world, rows, {0.5f, y_down, {.position = {10, 20}}}).value();
            CHECK(world.colliders().size() == 3);
            CHECK(solid_area(world) == within(1e-5, 16 * 0.25));
            CHECK(is_solid(world, {12.75f, y_down ? 20.75f : 19.25f}));
            CHECK((has_tile(world, map, {5, 1}) && !has_tile(world, map, {4, 1})));
            remove_tile_map(world, map).value();
            CHECK(world.colliders().size() == 0);
            CHECK(set_tile(world, map, {}, true).error().code() == ErrorCode::stale_id);
        }
    }
    World world;
    CHECK(add_tile_map(world, {"#", "1,0,1"}).error().index() == 1);
    CHECK(add_tile_map(world, {"#"}, {.tile_size = 0}).error().code() == ErrorCode::out_of_range);
    CHECK(add_tile_map(world, {std::string(20'000, '#')}).error().code() == ErrorCode::too_large);
}

TEST_CASE("tiles that are set and cleared at random cover just what a grid says") {
    constexpr int side = 12;
    reference::Random random(5);
    World world;
    const TileMapId map = add_tile_map(world, {}, {.collider = {.angle = 0.3f}}).value();
    std::vector<bool> grid(side * side);
    for (int i = 0; i < 800; ++i) {
        const int place = random.below(side * side);
        grid[std::size_t(place)] = random.below(3) > 0;
        set_tile(world, map, {place % side - 4, place / side - 4}, grid[std::size_t(place)]).value();
    }
    for (int place = 0; place < side * side; ++place)
        CHECK(has_tile(world, map, {place % side - 4, place / side - 4}) == grid[std::size_t(place)]);
    const auto solid = std::ranges::count(grid, true);
    CHECK(solid_area(world) == within(1e-4, double(solid)));
    CHECK(world.colliders().size() < std::size_t(solid) / 2);
}

TEST_CASE("a sleeper falls into a cleared tile, and the floor is whole again once it is set") {
    World world;
    const TileMapId map = add_tile_map(world, {"#########", "#########"}).value();
    const auto body = add(world, blob({.radius = 0.3f}), {.position = {4.5f, 0.31f}});
    run_for(world, 3).value();
    const World before = world;
    set_tile(world, map, {4, 0}, false).value();
    run_for(world, 3).value();
    CHECK(body.bounds().lower.y == around(-1, contact_gap));
    set_tile(world, map, {4, 0}, true).value();
    run_for(world, 4).value();
    CHECK(body.bounds().lower.y == around(0, contact_gap));
    CHECK(world.colliders().size() == 1);
    set_tile(world, map, {0, 0}, false).value();
    world = before;
    CHECK(has_tile(world, map, {0, 0}));
}

TEST_CASE("erase digs just its region out of the colliders that allow it") {
    World world;
    world.add_collider(Polygon{{{-5, -4}, {5, -4}, {5, 0}, {0, -1}, {-5, 0}}}, {.erasable = true}).value();
    world.add_collider(Aabb{{-5, -6}, {5, -5}}).value();
    erase(world, Circle{{2, -2.5f}, 1}).value();
    CHECK(solid_area(world) == within(1e-4, 45 - pi<double>));
    erase(world, Polygon{{{-4, -9}, {-3, -9}, {-3, -3}, {-2, -3}, {-2, -2}, {-4, -2}}}).value();
    CHECK(solid_area(world) == within(1e-4, 42 - pi<double>));
    CHECK_FALSE(is_solid(world, {-2.5f, -2.5f}));
    const std::uint64_t hash = state_hash(world);
    erase(world, Circle{{2, -2.5f}, 0.9f}).value();
    erase(world, Circle{{0, -3}, 1}, {.mask = 2}).value();
    CHECK(state_hash(world) == hash);
    CHECK(world.add_collider(Circle{}, {.erasable = true}).error().code() == ErrorCode::bad_shape);

    const TileMapId map =
        add_tile_map(world, {"#####", "#####"}, {.collider = {.position = {20, 0}, .erasable = true}}).value();
    erase(world, Circle{{22.5f, 0}, 1.3f}).value();
    for (int i = 0; i < 10; ++i) CHECK(has_tile(world, map, {i % 5, i / 5}) == (i < 1 || i > 3));
}

TEST_CASE("bodies come to rest in a pit that was dug under them, and slide over the seams beside it") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        reference::Random random(3);
        World world;
        world.add_collider(Aabb{{-20, -9}, {40, 0}}, {.erasable = true}).value();
        const auto body =
            add(world, kind.shape, {.position = {0, 0.51f}, .filter = {.layers = 2}, .rolling_resistance = 0.05f});
        for (int i = 0; i < 40; ++i) {
            erase(world, Circle{{random.between(-1, 1), -0.06f * float(i)}, random.between(0.6f, 1)}, {.mask = 1})
                .value();
            erase(world, Circle{{random.between(5, 30), random.between(-3, -0.7f)}, 0.6f}).value();
            run_for(world, 0.05f).value();
        }
        const auto puck = add(world, kind.shape, {.position = {4, 0.51f}, .velocity = {5, 0}, .friction = 0});
        run_for(world, 5).value();
        CHECK(puck.velocity().x == within(0.01, 5));
        CHECK(body.center().y == around(-2.6, 0.6));
        for (const Vec2 point : body.positions()) CHECK_FALSE(is_solid(world, point));
    }
}

TEST_CASE("a collider of a tile map takes no value of its own, and its tiles go with it") {
    World world;
    const TileMapId map = add_tile_map(world, {"##"}, {.collider = {.user = 7}}).value();
    const auto tiles = world.collider(*world.colliders().begin());
    CHECK(tiles.set_user(8).error().code() == ErrorCode::bad_shape);
    CHECK(tiles.user() == 7);
    world.remove_collider(tiles.id()).value();
    CHECK_FALSE(has_tile(world, map, {1, 0}));
}
