// What is pinned or hinged in something else hangs there calmly.
#include <array>
#include <optional>

#include "support/rough_room.hpp"

using namespace pliant;
using namespace support;
using reference::Random;

namespace {

/// Plays `scene(world, random)` once for each seed. All must fall asleep, with every link at its length.
template <class I = SymplecticEuler, class Scene>
void check_hangs_still(Scene scene) {
    for (std::uint64_t seed = 0; seed < variants({is_default<I> ? 6U : 2U, 1U}).front(); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        World world = world_with<I>(WorldDef{});
        scene(world, random);
        settle(world, 25);
        CHECK(world.report().awake_bodies == 0);
        float stretch = 0;
        for (const LinkId id : world.links())
            stretch = std::max(stretch, std::abs(world.link(id).length() / world.link(id).rest_length() - 1));
        CHECK(stretch <= 0.01f);
    }
}

Vec2 within_square(Random& random, float half_side) {
    return {random.between(-half_side, half_side), random.between(-half_side, half_side)};
}

/// Its first mass is at `hook`.
BodyId hang(World& world, const RopeDef& def, Vec2 hook, float angle) {
    return add(world, rope(def), {.position = hook + direction(angle) * (def.length / 2), .angle = angle, .drag = 1})
        .id();
}

RopeDef any_pinned_rope(Random& random) {
    const int links = 6 + static_cast<int>(random.below(15));
    return {.length = 1.5f, .links = links, .radius = random.between(0.01f, 0.035f), .pin_first = true};
}

/// Upright, and 1 m long.
std::array<Blueprint, 3> planks() {
    return {*crate({.size = {0.2f, 1}}), *box({.size = {0.2f, 1}}), *capsule({.length = 0.8f, .radius = 0.1f})};
}

/// Hinges a plank by its upper end.
BodyView hinge(World& world, const Blueprint& plank, BodyId base, Vec2 point, float angle = 0) {
    const Vec2 center = point - perp(direction(angle)) * 0.45f;
    const auto body = add(world, plank, {.position = center, .angle = angle, .drag = 1});
    world.add_joint(body.id(), base, PinJoint{.point = point}).value();
    return body;
}

}  // namespace

TEST_SUITE_BEGIN("anchors");

TEST_EACH_INTEGRATOR("ropes hang still from one hook, or from hooks that overlap") {
    for (const float spread : {0.0f, 0.04f}) {
        check_hangs_still<I>([&](World& world, Random& random) {
            for (int i = 0; i < 2; ++i) {
                const RopeDef def = any_pinned_rope(random);
                const Vec2 hook = within_square(random, spread);
                hang(world, def, hook, -random.between(0, 3));
            }
        });
    }
}

TEST_CASE("a rope hangs still from a pin at a corner, in a ceiling or in a peg") {
    for (const std::optional<Material>& material :
         {std::optional<Material>(), std::optional(Material{.frequency = 3})}) {
        const auto hang_from = [&](const auto& shape, float least_angle) {
            check_hangs_still([&](World& world, Random& random) {
                world.add_collider(shape).value();
                RopeDef def = any_pinned_rope(random);
                def.material = material;
                const Vec2 hook = within_square(random, 0.04f);
                hang(world, def, hook, least_angle + random.between(0, 0.5f));
            });
        };
        hang_from(Aabb{{-2, -1}, {0, 0}}, 0);
        hang_from(Aabb{{-3, -0.2f}, {3, 1}}, -1.3f);
        hang_from(Circle{{0, 0}, 0.1f}, -1);
    }
}

TEST_CASE("a rope bridge whose ends are sunk in its cliffs keeps its length") {
    check_hangs_still([](World& world, Random& random) {
        const float ledge = random.between(0, 0.08f);
        world.add_collider(Aabb{{-2, -1}, {ledge, 0}}).value();
        world.add_collider(Aabb{{2 - ledge, -1}, {4, 0}}).value();
        hang(world, {.pin_first = true, .pin_last = true}, {0, random.between(-0.03f, 0.03f)}, 0);
    });
}

TEST_CASE("a door that is hinged in its wall has no speed, and comes out once it is let go") {
    for (const Blueprint& plank : planks()) {
        World world;
        world.add_collider(Aabb{{-3, -2}, {3, 0}}).value();
        const auto door = hinge(world, plank, {}, {0, -0.1f});
        CHECK(greatest_over(world, 2, [&] { return length(door.velocity()); }) <= 0.01f);
        CHECK(world.report().awake_bodies == 0);
        world.remove_joint(door.joints()[0]).value();
        run_for(world, 3).value();
        CHECK(door.bounds().lower.y >= -0.001f);
    }
}

TEST_CASE("what joints hold in a collider comes to rest") {
    for (const Blueprint& plank : planks()) {
        check_hangs_still([&](World& world, Random& random) {  // A chain that starts deep in a ceiling.
            world.add_collider(Aabb{{-3, -random.between(0.1f, 1.3f)}, {3, 1}}).value();
            BodyId base;
            for (const float y : {0.0f, -0.9f, -1.8f}) base = hinge(world, plank, base, {0, y}).id();
        });
        check_hangs_still([&](World& world, Random& random) {  // A piston in its housing.
            world.add_collider(Aabb{{-3, 0}, {3, 1}}).value();
            const Vec2 center{0, -random.between(0.1f, 0.3f)};
            const BodyId piston = add(world, plank, {.position = center, .drag = 1}).id();
            world.add_joint(piston, {}, SliderJoint{.point = center, .axis = {1, 0}}).value();
        });
    }
}

TEST_CASE("two bodies on one hinge pass through each other, also after they have slept") {
    for (const Blueprint& plank : planks()) {
        World world;
        const auto first = hinge(world, plank, {}, {}, 0.4f), second = hinge(world, plank, {}, {}, -0.3f);
        settle(world, 25);
        REQUIRE(world.report().awake_bodies == 0);
        CHECK(length(first.center() - second.center()) <= 0.005f);
        first.set_velocity({0.5f, 0}).value();
        CHECK(greatest_over(world, 1, [&] { return length(second.velocity()); }) <= 0.01f);
    }
}

TEST_SUITE_END();
