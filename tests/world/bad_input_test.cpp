#include <bit>
#include <climits>
#include <cstdint>
#include <functional>
#include <string_view>

#include "support/bad_numbers.hpp"
#include "support/stage.hpp"

// This file is also built with -ffast-math, so it recognizes bad numbers by their bits.

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

bool is_all_finite(const World& world) {
    return std::ranges::all_of(snapshot(world), [](Vec2 v) {
        const volatile std::uint32_t x = std::bit_cast<std::uint32_t>(v.x), y = std::bit_cast<std::uint32_t>(v.y);
        return (x << 1 >> 24) != 0xff && (y << 1 >> 24) != 0xff;
    });
}

/// A running world, whose future must be that of an untouched copy when the test ends.
struct Guarded {
    World world;
    ColliderView floor = world.collider(add_floor(world));
    BodyView body = add(world, blob(), {.position = {0, 0.6f}});
    BodyView rigid = add(world, crate(), {.position = {2, 0.6f}});
    MassView mass = body.mass_at(0);
    GrabId grab = *world.add_grab(rigid.id(), {2, 1});
    Clock clock;
    World untouched = world;

    ~Guarded() {
        for (World* each : {&world, &untouched}) run_for(*each, 0.5f);
        CHECK(snapshot(world) == snapshot(untouched));
        CHECK(world.add_body(nail()).value() == untouched.add_body(nail()).value());
        CHECK(add_floor(world) == add_floor(untouched));
        CHECK(world.links().empty());
    }

    /// Adds a box whose blueprint is spoiled by `change`.
    Result<BodyId> add_spoiled(const std::function<void(Blueprint&)>& change) {
        Blueprint shape = *box();
        shape.add_bend(0, 1, 2);
        shape.add_link(0, 1);
        change(shape);
        return world.add_body(shape);
    }
};

/// Checks that calls are refused with one code, and with a message that holds `cause`.
struct Refused {
    ErrorCode code;

    template <class Value>
    void operator()(std::string_view cause, const Result<Value>& result, std::optional<std::size_t> index = {}) const {
        const std::string_view message = result.error().message();
        INFO("wanted \"", cause, "\" in \"", message, "\"");
        CHECK_FALSE(result.has_value());
        CHECK(result.error().code() == code);
        CHECK(message.find(cause) != std::string_view::npos);
        if (index) CHECK(result.error().index() == index);
    }
};

void check_every_number(Guarded& g, float bad, Refused refused) {
    const Vec2 point{0, bad};
    refused("gravity", World::create({.gravity = point}));
    refused("gravity", g.world.set_gravity(point));
    refused("time step", g.world.set_settings({.time_step = bad}));
    refused("drag", g.world.set_settings({.drag = bad}));
    refused("units_per_meter", g.world.set_settings({.units_per_meter = bad}));

    refused("position", g.world.add_body(blob(), {.position = point}));
    refused("angle", g.world.add_body(blob(), {.angle = bad}));
    refused("velocity", g.world.add_body(blob(), {.velocity = point}));
    refused("friction", g.world.add_body(blob(), {.friction = bad}));
    refused("spin", g.world.add_body(blob(), {.spin = bad}));
    refused("restitution", g.world.add_body(blob(), {.restitution = bad}));
    refused("drag", g.world.add_body(blob(), {.drag = bad}));

    refused("position", g.add_spoiled([&](Blueprint& b) { b.masses[3].position = point; }), 3);
    refused("mass", g.add_spoiled([&](Blueprint& b) { b.masses[4].mass = bad; }), 4);
    refused("radius", g.add_spoiled([&](Blueprint& b) { b.masses[5].radius = bad; }), 5);
    refused("velocity", g.add_spoiled([&](Blueprint& b) { b.masses[6].velocity = point; }), 6);
    refused("stiffness", g.add_spoiled([&](Blueprint& b) { b.springs[7].def.stiffness = bad; }), 7);
    refused("rest length", g.add_spoiled([&](Blueprint& b) { b.springs[8].def.rest_length = bad; }), 8);
    refused("rest angle", g.add_spoiled([&](Blueprint& b) { b.bends[0].def.rest_angle = bad; }), 0);
    refused("rest area", g.add_spoiled([&](Blueprint& b) { b.triangles[2].def.rest_area = bad; }), 2);
    refused("length", g.add_spoiled([&](Blueprint& b) { b.links[0].def.rest_length = bad; }), 0);
    refused("area stiffness", g.add_spoiled([&](Blueprint& b) { b.area_stiffness = bad; }));
    refused("shape frequency", g.add_spoiled([&](Blueprint& b) { b.shape_frequency = bad; }));
    refused("wobble damping", g.add_spoiled([&](Blueprint& b) { b.wobble_damping = bad; }));

    refused("point", g.world.add_collider(Segment{{}, point}), 1);
    refused("point", g.world.add_collider(Aabb{{-1, -1}, point}));
    refused("radius", g.world.add_collider(Circle{{}, bad}));
    refused("point", g.world.add_collider(Capsule{point, {}}), 0);
    refused("point", g.world.add_collider(Polygon{{{}, {1, 0}, point}}), 2);
    refused("point", g.world.add_collider(Chain{{{}, {}, {1, 0}, point}}), 3);
    refused("friction", g.world.add_collider(Circle{}, {.friction = bad}));
    refused("one_way", g.world.add_collider(Circle{}, {.one_way = point}));
    refused("velocity", g.floor.set_velocity(point));
    refused("spin", g.floor.set_spin(bad));
    refused("position", g.floor.move_to(point, 0));
    refused("angle", g.floor.move_to({1, 0}, bad));

    refused("impulse", g.body.apply_impulse(point));
    refused("point", g.rigid.apply_impulse({1, 0}, point));
    refused("position", g.body.add_mass({.position = point}));
    refused("damping", g.body.add_spring(0, 8, {.damping = bad}));
    refused("force", g.mass.apply_force(point));
    refused("impulse", g.mass.apply_impulse(point));
    refused("position", g.mass.set_position(point));
    refused("velocity", g.mass.set_velocity(point));
    refused("length", g.world.add_link(g.mass.ref(), {g.rigid.id(), 0}, {.rest_length = bad}));
    refused("point", g.world.add_grab(g.body.id(), point));
    refused("frequency", g.world.add_grab(g.body.id(), {}, {.frequency = bad}));
    refused("point", g.world.move_grab(g.grab, point));
    refused("frame time", g.clock.advance(g.world, bad));
    refused("speed", g.clock.set_speed(bad));
    refused("time", run_for(g.world, bad));

    refused("radius", g.world.add_body(blob({.radius = bad})));
    refused("size", box({.size = {1, bad}}));
    refused("stiffness", sheet({.stiffness = bad}));
    refused("frequency", disc({.material = {.frequency = bad}}));
    refused("inner radius", ring({.inner_radius = bad}));
    refused("length", rope({.length = bad}));
    refused("size", crate({.size = {bad, 1}}));
    refused("mass", ball({.mass = bad}));
    Blueprint corners = *crate();
    int calls = 0;
    refused("stiffness", tie_all(corners, [&](float) { return ++calls < 3 ? 1 : bad; }));
    CHECK(corners.springs.empty());
}

}  // namespace

TEST_SUITE_BEGIN("bad input");

TEST_CASE_FIXTURE(Guarded, "NaN and infinity are refused by name, and change nothing") {
    for (const float bad : non_finite()) check_every_number(*this, bad, {ErrorCode::not_finite});
}

TEST_CASE_FIXTURE(Guarded, "absurd magnitudes are refused by name, and change nothing") {
    check_every_number(*this, 1e30f, {ErrorCode::out_of_range});
}

TEST_CASE_FIXTURE(Guarded, "zero and negative masses, sizes, steps and counts are refused") {
    const Refused refused{ErrorCode::out_of_range};
    for (const float bad : {0.0f, -1.0f}) {
        refused("time step", world.set_settings({.time_step = bad}));
        refused("mass", body.add_mass({.mass = bad}));
        refused("mass", blob({.mass = bad}));
        refused("size", box({.size = {bad, 1}}));
    }
    refused("stiffness", body.add_spring(0, 8, {.stiffness = -1}));
    refused("min_substeps", world.set_settings({.min_substeps = 0}));
    refused("must not exceed", world.set_settings({.min_substeps = 9, .max_substeps = 8}));
    refused("points", blob({.points = 2}));
    refused("columns", box({.columns = -4, .rows = -4}));
    refused("links", rope({.links = INT_MIN}));
    refused("max_steps", clock.set_max_steps(0));
}

TEST_CASE_FIXTURE(Guarded, "absurd counts are refused before anything is allocated for them") {
    const Refused refused{ErrorCode::too_large};
    refused("points", blob({.points = INT_MAX}));
    refused("too many", box({.columns = 65'536, .rows = 65'536}));
    refused("too many", ring({.points = 65'536, .circles = 65'536}));
    refused("circles", disc({.circles = INT_MAX}));
    refused("links", rope({.links = INT_MAX}));
    refused("max_substeps", world.set_settings({.max_substeps = INT_MAX}));
    refused("steps", run_for(world, 1e9f));
}

TEST_CASE_FIXTURE(Guarded, "an index out of range is refused") {
    const Refused refused{ErrorCode::bad_index};
    refused("spring", add_spoiled([](Blueprint& b) { b.springs[2].masses[1] = 16; }), 2);
    refused("bend", add_spoiled([](Blueprint& b) { b.add_bend(1, 2, 1); }), 1);
    refused("triangle", add_spoiled([](Blueprint& b) { b.triangles[5].masses[0] = ~0U; }), 5);
    refused("link", add_spoiled([](Blueprint& b) { b.add_link(3, 3); }), 1);
    refused("ring", add_spoiled([](Blueprint& b) { b.rings[0][4] = 99; }), 0);
    refused("spring", body.add_spring(0, 16));
    refused("index", body.remove_mass(16), 16);
    refused("index", body.mass_at(16).apply_force({1, 0}), 16);
    refused("index", world.add_link(mass.ref(), {rigid.id(), 4}), 4);
    refused("different", world.add_link(mass.ref(), mass.ref()));
}

TEST_CASE_FIXTURE(Guarded, "a null or unknown id is refused") {
    const Refused refused{ErrorCode::stale_id};
    for (const BodyId id : {BodyId{}, BodyId{0, 3}, BodyId{~0U, 1}}) {
        refused("body", world.remove_body(id));
        refused("body", world.body(id).apply_impulse({1, 0}, {}));
        refused("body", world.body(id).add_mass({}));
        refused("body", world.body(id).add_spring(0, 1));
        refused("body", world.body(id).remove_mass(0));
        refused("body", world.body(id).mass_at(0).set_pinned(true));
        refused("body", world.add_link(mass.ref(), {id, 0}));
        refused("body", world.add_grab(id, {}));
    }
    refused("spring", body.remove_spring({99, 1}));
    refused("collider", world.remove_collider({}));
    refused("collider", world.collider({}).move_to({}, 0));
    refused("link", world.remove_link({}));
    refused("grab", world.remove_grab({}));
}

TEST_CASE_FIXTURE(Guarded, "parts that make no usable whole are refused") {
    const Refused refused{ErrorCode::bad_shape};
    refused("no masses", world.add_body(Blueprint{}));
    refused("three", add_spoiled([](Blueprint& b) { b.add_ring({5, 6}); }), 1);
    refused("pinned", add_spoiled([](Blueprint& b) { b.rigid = b.masses[2].pinned = true; }), 2);
    refused("two different", world.add_collider(Segment{{1, 1}, {1, 1}}));
    refused("corner", world.add_collider(Aabb{{1, 1}, {0, 2}}));
    refused("no area", world.add_collider(Polygon{{{0, 0}, {1, 1}, {2, 2}}}));
    refused("crosses itself", world.add_collider(Polygon{{{0, 0}, {3, 3}, {3, 0}, {0, 1}}}), 2);
    refused("crosses itself", world.add_collider(Polygon{{{0, 0}, {1, 1}, {3, 3}, {2, 0}, {0, 2}}}), 3);
    refused("rigid", rigid.remove_mass(0));
    refused("rigid", rigid.mass_at(0).set_velocity({1, 0}));
    refused("solid", world.add_link(mass.ref(), {rigid.id(), 0}, {.solid = true}));
}

TEST_EACH_INTEGRATOR("masses at one spot are harmless, whatever joins them") {
    for (const bool rigid : {false, true}) {
        INFO("rigid: ", rigid);
        World world = world_with<I>();
        add_floor(world);
        Blueprint dot{.masses = {{}, {}, {}, {}},
                      .rings = {{0, 1, 2}},
                      .area_stiffness = 100,
                      .shape_frequency = 3,
                      .rigid = rigid};
        dot.add_spring(0, 1, {.damping = 1, .rest_length = 0.1f, .solid = true});
        dot.add_spring(1, 2, {.damping = 1});
        dot.add_bend(0, 1, 2);
        dot.add_triangle(0, 1, 2);
        dot.add_link(2, 3);
        const auto body = add(world, dot, {.position = {0, 1}});
        body.apply_impulse({0.1f, 0}, {0, 2}).value();
        run_for(world, 2);
        CHECK((is_all_finite(world) && !body.is_frozen()));
        CHECK(body.center().y == around(0, 0.1));
    }
}

TEST_EACH_INTEGRATOR("a body that runs away is frozen and reported, and those that touch it or hang on it go on") {
    World world = world_with<I>();
    add_floor(world);
    const auto victim = add(world, standard_box(), {.position = {0, 0.51f}});
    const auto above = add(world, standard_box(), {.position = {0, 1.53f}});
    const auto tied = add(world, ball(), {.position = {3, 0.5f}});
    world.add_link({victim.id(), 0}, {tied.id(), 0}).value();
    run_for(world, 1);
    victim.mass_at(13).apply_force({1e18f, 1e18f}).value();
    CHECK(world.step().frozen_bodies == 1);
    CHECK(greatest_over(world, 2, [&] { return top_speed(world); }) <= 6);
    CHECK((victim.is_frozen() && is_all_finite(world)));
    CHECK(above.center().y == around(0.5, contact_gap));
    CHECK(length(tied.center() - Vec2{3, 0.5f}) <= 0.05f);
    world.remove_body(victim.id()).value();
    CHECK(world.step().frozen_bodies == 0);
}

TEST_CASE("NaN from a user's integrator freezes that body alone") {
    struct PoisonsBlobs {
        void advance(Substep<float>& substep) const {
            SymplecticEuler{}.advance(substep);
            if (substep.positions().size() == 7) substep.velocities()[3].x = non_finite()[0];
        }
    };
    World world = world_with();
    add_floor(world);
    const auto victim = add(world, blob({.points = 7}), {.position = {0, 1.5f}});
    const auto below = add(world, standard_box(), {.position = {0, 0.51f}});
    world.add_link({victim.id(), 3}, {below.id(), 15}, {.collide = true}).value();
    run_for(world, 0.5f);
    world.set_integrator(PoisonsBlobs{}).value();
    run_for(world, 0.5f);
    CHECK((victim.is_frozen() && !below.is_frozen() && is_all_finite(world)));
    CHECK(is_intact(below, standard_box()));
}

TEST_SUITE_END();
