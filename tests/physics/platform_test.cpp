// One-way platforms under edits and assemblies, and adhesion to ceilings.
#include <functional>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

constexpr ColliderDef from_above{.one_way = {0, 1}};

/// Its wheels touch y = 0.
std::array<BodyView, 3> add_cart(World& world, float clearance) {
    const auto chassis = add(world, crate({.size = {2, 0.3f}, .mass = 50}), {.position = {0, 0.31f + clearance}});
    const auto wheel = [&](float x, const Result<Blueprint>& shape) {
        const auto body = add(world, shape, {.position = {x, 0.31f}});
        world.add_joint(chassis.id(), body.id(), PinJoint{.point = {x, 0.31f}}).value();
        return body;
    };
    return {chassis, wheel(-0.8f, ball({.radius = 0.3f, .mass = 5})),
            wheel(0.8f, blob({.radius = 0.3f, .mass = 5, .material = {.frequency = 20}}))};
}

}  // namespace

TEST_CASE("an edit doesn't drop a body through a one-way platform") {
    const std::vector<std::function<Status(BodyView)>> edits{
        [](BodyView body) { return body.reset_shape(); }, [](BodyView body) { return body.scale(1.05f); },
        [](BodyView body) { return body.scale(2); },
        [](BodyView body) {
            return body.teleport({2, body.center().y - 0.02f}, 0.5f);
        }};
    for (const Kind& kind : kinds()) {
        for (std::size_t edit = 0; edit < 2 * edits.size(); ++edit) {
            INFO(kind.name, ", edit ", edit);
            World world;
            (edit % 2 == 0 ? world.add_collider(Segment{{-9, 0}, {9, 0}}, from_above)
                           : world.add_collider(Aabb{{-9, -0.2f}, {9, 0}}, from_above))
                .value();
            const auto body = add(world, kind.shape, {.position = {0, 0.52f}});
            run_for(world, 0.5f).value();
            edits[edit / 2](body).value();
            run_for(world, 2).value();
            CHECK(body.bounds().lower.y == around(0, contact_gap));
        }
    }
}

TEST_CASE("edits don't lift a body that jumps most of the way through a one-way platform") {
    World world;
    world.add_collider(Segment{{-9, 0}, {9, 0}}, from_above).value();
    const auto body = add(world, blob(), {.position = {0, -1}, .velocity = {0, 5}});
    CHECK(greatest_over(world, 1.5f, [&] {
              body.reset_shape().value();
              return body.center().y;
          }) == around(0.27, 0.02));
    CHECK(body.center().y < -1);
}

TEST_CASE("a jointed assembly passes a one-way platform or lands on it as a whole") {
    for (const float clearance : {0.3f, 0.9f}) {
        int landings = 0;
        for (int hop = 0; hop < 12; ++hop) {
            INFO("clearance ", clearance, ", hop ", hop);
            World world;
            add_floor(world);
            world.add_collider(Segment{{-9, 2}, {9, 2}}, from_above).value();
            const auto parts = add_cart(world, clearance);
            for (const BodyView part : parts) part.set_velocity({0, 4.2f + 0.25f * float(hop)}).value();
            run_for(world, 1.4f).value();
            const bool has_landed = parts[0].center().y > 2;
            for (const BodyView part : parts) CHECK((part.center().y > 2) == has_landed);
            landings += has_landed ? 1 : 0;
        }
        CHECK(landings == 3);  // Those of over 6.26 m/s rise 2 m.
    }
}

TEST_CASE("a jointed assembly drops as a whole through one platform after another, whichever part asks") {
    World world;
    for (const float y : {0.0f, -3.0f, -6.0f, -9.0f}) world.add_collider(Segment{{-9, y}, {9, y}}, from_above).value();
    const auto cart = add_cart(world, 0.2f);
    float level = 0;
    for (const BodyView asker : cart) {
        asker.drop_through().value();
        asker.drop_through().value();
        run_for(world, 6).value();  // Its soft wheel bounces.
        level -= 3;
        for (const BodyView part : cart) CHECK(std::abs(part.center().y - level - 0.4f) < 0.2f);
    }
}

TEST_CASE("a weight that hangs through a one-way platform doesn't take its holder down") {
    World world;
    world.add_collider(Segment{{-9, 0}, {9, 0}}, from_above).value();
    const auto holder = add(world, crate(), {.position = {0, 0.52f}});
    const auto weight = add(world, ball({.radius = 0.2f}), {.position = {0.5f, -0.3f}});
    world.add_joint(holder.id(), weight.id(), PinJoint{.point = {0, 0.1f}}).value();
    run_for(world, 3).value();
    CHECK(holder.bounds().lower.y == around(0, contact_gap));
}

TEST_CASE("adhesion holds a blob to tiles and chains as to one box") {
    const auto hangs = [](int ceiling, float x, float weights) {
        World world;
        Chain chain;
        for (int i = -9; i < 9; ++i) {
            const float left = 0.32f * float(i);
            chain.points.push_back({left, 0});
            if (ceiling == 1) world.add_collider(Aabb{{left, 0}, {left + 0.32f, 0.32f}}).value();
        }
        if (ceiling == 0) world.add_collider(Aabb{{-3, 0}, {3, 1}}).value();
        if (ceiling == 2) world.add_collider(chain).value();
        const auto body = add(world, blob({.radius = 0.32f}),
                              {.position = {x, -0.36f}, .velocity = {0, 1.2f}, .adhesion = weights * float(gravity)});
        run_for(world, 2).value();
        return body.center().y > -1;
    };
    for (const int ceiling : {0, 1, 2}) {
        for (const float x : {0.0f, 0.04f, 0.1f, 0.16f, 0.27f}) {
            INFO("ceiling ", ceiling, " at ", x);
            CHECK(hangs(ceiling, x, 2));
            CHECK_FALSE(hangs(ceiling, x, 0.95f));
        }
    }
}

TEST_CASE("pieces share a body's adhesion by their mass, and a merge adds it up") {
    World world = weightless();
    const auto check_shares = [&] {
        for (const BodyId id : world.bodies())
            CHECK(world.body(id).adhesion() == within(1e-4, 30 * world.body(id).mass()));
    };
    const BodyId whole = add(world, blob(), {.adhesion = 30}).id();
    const auto halves = split(world, whole, 2).value();
    check_shares();
    merge(world, halves[0].to, halves[1].to).value();
    check_shares();
    CHECK(cut(world, Segment{{0.2f, -2}, {0.25f, 2}})->size() == 2);
    check_shares();
}
