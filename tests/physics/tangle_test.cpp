// Nothing stays crossed, or inside something else.
#include <utility>
#include <vector>

#include "support/rough_room.hpp"

using namespace pliant;
using namespace support;
using reference::Random;

namespace {

/// Plays `scene(world, random)` in a room, once for each seed.
template <class Scene>
void check_comes_to_rest(std::uint64_t seeds, Scene scene) {
    in_seeded_rooms(seeds, [&](World& world, Random& random) {
        scene(world, random);
        const Tangles found = settle(world, 15);
        INFO(found);
        CHECK_FALSE(found.is_tangled());
        CHECK(found.is_calm());
    });
}

Blueprint hook(Material material = {}) {
    return polyomino({"###", "#..", "###"}, {.tile_size = 0.4f, .material = material}).value();
}

}  // namespace

TEST_SUITE_BEGIN("tangles");

TEST_CASE("thin bars and needles fall in a heap, and keep their length") {
    for (const std::vector<Vec2>& outline :
         {std::vector<Vec2>{{0, 0}, {1, 0}, {1, 0.02f}, {0, 0.02f}}, std::vector<Vec2>{{0, 0}, {1, 0}, {0, 0.05f}}}) {
        check_comes_to_rest(3, [&](World& world, Random& random) {
            for (const float y : {1.1f, 3.2f, 5.3f, 7.4f})
                add(world, polygon(outline), {.position = {0, y}, .angle = random.between(0, 6)});
            run_for(world, 4).value();
            for (const BodyId id : world.bodies())
                CHECK(length(world.body(id).bounds().upper - world.body(id).bounds().lower) > 0.95f);
        });
    }
}

TEST_CASE("line art stands, and a plastic piece of it keeps a dent") {
    const auto frame = polygon<float>(
        {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {{0.02f, 0.02f}, {0.98f, 0.02f}, {0.98f, 0.98f}, {0.02f, 0.98f}}});
    const auto height_after = [&](float speed, std::optional<Plasticity> plasticity) {
        World world;
        add_floor(world);
        const auto body = add(world, frame, {.position = {0, 0.1f}, .velocity = {0, -speed}, .plasticity = plasticity});
        CHECK(settle(world, 10).crossing <= 0.001f);
        return body.bounds().upper.y;
    };
    CHECK(height_after(10, {}) > 0.95f);
    CHECK(height_after(10, Plasticity{.yield_strain = 0.01f}) < 0.9f);
}

TEST_CASE("what bites leave of a blob stays uncrossed, and stops rocking") {
    check_comes_to_rest(20, [](World& world, Random& random) {
        add(world, blob(), {.position = {0, 0.52f}});
        for (int bite = 0; bite < 3; ++bite) {
            run_for(world, 0.3f).value();
            const Vec2 center{random.between(-0.5f, 0.5f), random.between(0, 1)};
            erase(world, Circle{center, random.between(0.1f, 0.4f)}).value();
        }
    });
}

TEST_CASE("the lips of a slit don't cross under a load, in a round body or at a sharp corner") {
    for (const bool is_round : {true, false}) {
        for (std::uint64_t seed = 0; seed < variants({8U, 1U}).front(); ++seed) {
            Random random(seed);
            World world;
            add_room(world, 1.02f, 5);
            const Vec2 center{0, 1.01f};
            add(world, is_round ? disc({.radius = 1, .mass = 20}) : box({.size = {2, 2}, .mass = 20}),
                {.position = center});
            const Vec2 mouth = center + (is_round ? direction(random.between(0, 6)) : Vec2{-1, 1});
            const Vec2 end{random.between(-0.4f, 0.4f), random.between(0.6f, 1.4f)};
            cut(world, Segment{lerp(end, mouth, 1.5f), end}).value();
            add(world, crate({.size = {1.9f, 0.5f}, .mass = 60}), {.position = {0, 2.5f}});
            const Tangles found = settle(world, 15);
            INFO("round ", is_round, ", seed ", seed, ": ", found);
            CHECK(found.crossing <= 0.0001f);
            CHECK(found.is_calm());
        }
    }
}

TEST_CASE("a flap that a cut leaves in a ring isn't pressed through itself") {
    for (const std::uint64_t seed : variants({8U, 13U, 17U, 33U})) {
        Random random(seed);
        World world;
        add_room(world, 1, 20);
        const Vec2 center{0, 0.51f};
        add(world, ring({.radius = 0.5f, .inner_radius = 0.3f, .mass = 1}), {.position = center});
        const Vec2 way = direction(random.between(0, 6));
        const Vec2 end = center + way * (0.5f * random.between(0.55f, 0.7f));
        cut(world, Segment{end + perp(way) * 0.5f, end}).value();
        add(world, crate({.size = {1.9f, 0.2f}, .mass = 100}), {.position = {0, 1.15f}});
        const Tangles found = settle(world, 8);
        INFO("seed ", seed, ": ", found);
        CHECK(found.crossing <= 0.001f);
    }
}

TEST_CASE("an outline whose masses are scrambled undoes itself") {
    const Material solid{.elasticity = Elasticity{2000, 0.3f}};
    for (const Blueprint& shape :
         {blob().value(), ring().value(), balloon().value(), hook(), hook(solid), ring({.material = solid}).value()}) {
        INFO(shape.masses.size(), " masses");
        check_comes_to_rest(2, [&](World& world, Random& random) {
            const auto body = add(world, shape, {.position = {0, 2}});
            for (MassIndex i = 0; i < body.mass_count(); ++i)
                body.mass_at(i).set_position({random.between(-0.5f, 0.5f), random.between(1.5f, 2.5f)}).value();
        });
    }
}

TEST_CASE("a crumb that is turned inside out turns back") {
    Blueprint crumb;
    for (const Vec2 point : {Vec2{0, 0}, {0.3f, 0}, {0.1f, 0.03f}}) crumb.add_mass({.position = point, .mass = 0.01f});
    for (MassIndex i = 0; i < 3; ++i) crumb.add_spring(i, (i + 1) % 3, {.stiffness = 500});
    crumb.add_ring({0, 1, 2});
    crumb.shape_frequency = 2;
    World world;
    add_floor(world);
    const auto body = add(world, crumb, {.position = {0, 0.1f}});
    body.mass_at(2).set_position({0.1f, 0.07f}).value();
    CHECK_FALSE(settle(world, 5).is_tangled());
}

TEST_CASE("a small crossing is undone without lifting the rest of a body that sags") {
    World world = world_with();
    const Blueprint beam =
        *box({.size = {4, 0.4f}, .columns = 21, .rows = 3, .material = {.frequency = 1}, .pinned = {.left = true}});
    const auto body = add(world, beam, {.drag = 2});
    run_for(world, 10);
    REQUIRE(body.positions()[20].y < -3);
    const Vec2 a = body.positions()[8], b = body.positions()[11], out = normalized(perp(a - b)) * 0.1f;
    float jump = 0;  // m, by which the tip moves in a step without having the speed for it.
    for (int i = 0; i < 55; ++i) {
        body.mass_at(9).set_position(lerp(a, b, 0.7f) + out).value();
        body.mass_at(10).set_position(lerp(a, b, 0.3f) + out).value();
        REQUIRE(self_crossing(body) > 0.01f);
        const Vec2 before = body.positions()[20];
        world.step();
        if (i > 20) jump = std::max(jump, length(body.positions()[20] - before - body.mass_at(20).velocity() / 60));
    }
    CHECK(jump < 0.003f);
}

TEST_CASE("a crossed outline with no room to undo itself is not drawn through the walls") {
    in_seeded_rooms(4, [](World& world, Random& random) {
        const auto body = add(world, ring(), {.position = {0, 0.6f}});
        for (MassIndex i = 0; i < body.mass_count(); ++i)
            body.mass_at(i).set_position({random.between(-0.5f, 0.5f), random.between(0.02f, 0.08f)}).value();
        const ColliderId lid = world.add_collider(Segment{{-3, 0.1f}, {3, 0.1f}}).value();
        CHECK(greatest_over(world, 2.5f, [&] { return -body.bounds().lower.y; }) <= 0);
        CHECK(body.bounds().upper.y <= 0.1f);
        world.remove_collider(lid).value();
        CHECK_FALSE(settle(world, 10).is_tangled());
    });
}

TEST_CASE("what is created in a ring's wall or in a concave body comes out") {
    for (const Blueprint& host : {ring().value(), hook()}) {
        check_comes_to_rest(8, [&](World& world, Random& random) {
            add(world, host, {.position = {0, 0.62f}});
            const float size = random.between(0.6f, 1);
            add(world, any_body(random, size, 1), {.position = {random.between(-0.4f, 0.4f), 0.62f}});
        });
    }
}

TEST_CASE("a body or a rope that others hold inside a third rises out of them all") {
    for (const auto& [captive, core_size] : {std::pair(crate({.size = {0.45f, 0.45f}}), 0.5f),
                                             std::pair(rope({.length = 0.5f, .links = 4, .radius = 0.1f}), 1.05f)}) {
        World world;
        add_room(world, 3, 20);
        Blueprint cage = polyomino({"###", "#.#", "###"}, {.tile_size = 1.1f}).value();
        Blueprint core = box({.size = {core_size, core_size}}).value();
        for (Blueprint* shape : {&cage, &core}) {
            for (MassDef& mass : shape->masses) mass.pinned = true;
            add(world, *shape, {.position = {0, 3}});
        }
        add(world, captive, {.position = {0.1f, 3}});
        const Tangles found = settle(world, 15);
        CHECK(found.depth == 0);
        CHECK(found.is_calm());
    }
}

TEST_CASE("a crusher presses nothing through a thin floor") {
    Random random(1);
    for (int i = 0; i < variants({14, 2}).front(); ++i) {
        INFO("body ", i);
        World world;
        world.add_collider(Segment{{-50, 0}, {50, 0}}).value();
        const float size = random.spread(0.05f, 1.2f);
        const auto victim = add(world, any_body(random, size, size), {.position = {0, 0.65f}});
        const auto piston = world.collider(world.add_collider(Aabb{{-5, 0}, {5, 1}}, {.position = {0, 1.5f}}).value());
        for (const float speed : {-2.0f, 0.0f, 2.0f, 0.0f}) {
            piston.set_velocity({0, speed}).value();
            run_for(world, 1).value();
        }
        CHECK(victim.bounds().lower.y >= -0.001f);
        CHECK_FALSE(settle(world, 5).is_tangled());
    }
}

TEST_CASE("a paddle of any spin hits what is on its arc, at its own speed there") {
    for (const float spin : {20.0f, -60.0f, 150.0f, 600.0f}) {
        for (int place = 0; place < variants({12, 2}).front(); ++place) {
            INFO("spin ", spin, ", place ", place);
            World world = weightless();
            world.add_collider(Segment{{0, 0}, {1, 0}}, {.spin = spin, .friction = 0}).value();
            const auto pellet =
                add(world, ball({.radius = 0.03f}), {.position = direction(0.3f + 0.5f * float(place)) * 0.95f});
            run_for(world, 0.4f).value();
            CHECK(length(pellet.velocity()) >= 0.9f * std::abs(spin));
            CHECK(length(pellet.velocity()) <= 1.5f * std::abs(spin));
        }
    }
}

TEST_CASE("a merge swallows no fruit in a jar") {
    int merges = 0;
    for (std::uint64_t seed = 0; seed < variants({6U, 1U}).front(); ++seed) {
        Random random(seed);
        World world;
        add_room(world, 1.6f, 30);
        std::vector<BodyId> fruit;
        for (int i = 0; i < 12; ++i) {
            const float radius = i % 3 == 0 ? random.between(0.6f, 0.8f) : random.between(0.12f, 0.35f);
            const Vec2 place{random.between(-0.7f, 0.7f), 1 + 1.3f * float(i)};
            fruit.push_back(
                add(world, blob({.radius = radius, .mass = 3 * radius * radius}), {.position = place}).id());
        }
        settle(world, 5);
        for (std::size_t i = 0; i + 3 < fruit.size(); i += 6) {
            INFO("seed ", seed, ", fruit ", i);
            merges += merge(world, fruit[i], fruit[i + 3]) ? 1 : 0;
            CHECK(greatest_over(world, 1.5f, [&] { return deepest_overlap(world); }) <= 0.025f);
        }
    }
    CHECK(merges >= variants({6, 1}).front());
}

TEST_EACH_INTEGRATOR("rooms of overlapping bodies that are cut, bitten and crushed end untangled and at rest") {
    for (std::uint64_t seed = 0; seed < variants({is_default<I> ? 10U : 1U, 1U}).front(); ++seed) {
        World world = rough_up<I>(seed);
        const Tangles found = settle(world, 40);  // A disc of 3 m can rock for half a minute.
        INFO("seed ", seed, ": ", found);
        CHECK_FALSE(found.is_tangled());
        CHECK(found.is_calm());
        CHECK(escapees(world) == 0);
    }
}

TEST_CASE("a blueprint whose rings cross is refused, and one whose rings touch is not") {
    Blueprint shape;
    for (const Vec2 point : {Vec2{0, 0}, {4, 0}, {4, 4}, {0, 4}, {2, 0}, {1, 1}, {3, 1}, {2, 5}})
        shape.add_mass({.position = point});
    World world;
    shape.rings = {{0, 1, 2, 3}, {4, 5, 6}};
    CHECK(world.add_body(shape).has_value());
    for (const std::vector<std::vector<MassIndex>>& rings :
         {std::vector<std::vector<MassIndex>>{{0, 2, 1, 7}}, {{0, 1, 2, 3}, {5, 6, 7}}}) {
        shape.rings = rings;
        const Error error = world.add_body(shape).error();
        CHECK(error.code() == ErrorCode::bad_shape);
        CHECK(std::string(error.message()).find("crosses") != std::string::npos);
    }
    CHECK(world.bodies().size() == 1);
}

TEST_SUITE_END();
