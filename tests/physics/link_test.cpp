#include "support/stage.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

/// That of all a body's links together, as a share of their length.
float stretch(const World& world, ConstBodyView body) {
    float now = 0;
    float rest = 0;
    for (const LinkId id : body.links()) {
        now += world.link(id).length();
        rest += world.link(id).rest_length();
    }
    return now / rest - 1;
}

/// Masses of 0.01 kg through `points`, joined by links.
Blueprint strand(const Outline& points, const LinkDef& link, float radius = 0) {
    Blueprint shape;
    for (const Vec2 point : points) {
        const MassIndex here = shape.add_mass({.position = point, .mass = 0.01f, .radius = radius});
        if (here > 0) shape.add_link(here - 1, here, link);
    }
    return shape;
}

Outline line(Vec2 from, Vec2 to, int links) {
    Outline points;
    for (int i = 0; i <= links; ++i)
        points.push_back(lerp(from, to, static_cast<float>(i) / static_cast<float>(links)));
    return points;
}

bool crosses_itself(const Outline& path) {
    const auto straddles = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        return cross(b - a, c - a) * cross(b - a, d - a) < -1e-12f;
    };
    for (std::size_t i = 1; i < path.size(); ++i) {
        for (std::size_t j = i + 2; j < path.size(); ++j) {
            const Vec2 a = path[i - 1], b = path[i], c = path[j - 1], d = path[j];
            if (straddles(a, b, c, d) && straddles(c, d, a, b)) return true;
        }
    }
    return false;
}

}  // namespace

TEST_SUITE_BEGIN("links");

TEST_EACH_INTEGRATOR("a pendulum on a link has the period 2 pi sqrt(l / g), and keeps swinging") {
    World world = world_with<I>();
    Blueprint shape = strand({{0, 0}, rotated(Vec2{0, -1}, 0.1f)}, {});
    shape.masses[0].pinned = true;
    const auto bob = add(world, shape).mass_at(1);
    run_for(world, 2.00733f * 4.25f);
    CHECK(bob.position().x == around(0, 0.003));
    CHECK(bob.velocity().x == within(0.03, -0.1 * std::sqrt(gravity)));
}

TEST_EACH_INTEGRATOR("a link reads the weight that hangs on it or stands on it") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = world_with<I>({.drag = 3, .sleeping = false});
        const auto body = add(world, kind.shape);
        const auto hook = add(world, nail(), {.position = body.positions()[0] + Vec2{0, 2}});
        const auto link = world.link(*world.add_link({hook.id(), 0}, {body.id(), 0}));
        run_for(world, 6);
        CHECK(link.force() == within(0.01, gravity));
        CHECK(link.length() == within(0.001, 2));
    }
    World world = world_with<I>();
    Blueprint post = strand({{0, 0}, {0, 1}}, {});
    post.masses[0].pinned = true;
    const auto link = world.link(add(world, post).links()[0]);
    run_for(world, 1);
    CHECK(link.force() == within(0.01, -0.01 * gravity));
}

TEST_EACH_INTEGRATOR("a link that only pulls lets its mass fall freely until it is taut") {
    World world = world_with<I>();
    Blueprint shape = strand({{0, 0}, {0, -0.5f}}, {.rest_length = 2, .pull_only = true});
    shape.masses[0].pinned = true;
    const auto body = add(world, shape);
    const auto link = world.link(body.links()[0]);
    run_for(world, 0.5f);
    CHECK(body.velocities()[1].y == within(0.001, -gravity / 2));
    CHECK(link.force() == 0);
    CHECK(greatest_over(world, 2, [&] { return link.length(); }) <= 2.02f);
    CHECK(link.length() == within(0.001, 2));
}

TEST_EACH_INTEGRATOR("a slack chain snaps taut under a thousand times a link's mass, without stretch or gain") {
    for (const bool pull_only : {false, true}) {
        INFO("pull only: ", pull_only);
        World world = world_with<I>();
        Outline zigzag = line({0, 0}, {0, -0.6f}, 20);
        for (std::size_t i = 1; i < zigzag.size(); i += 2) zigzag[i].x = 0.1f;
        Blueprint shape = strand(zigzag, {.pull_only = pull_only});
        shape.masses.front().pinned = true;
        shape.masses.back().mass = 10;
        const auto body = add(world, shape);
        const float energy = world.energy().total();
        float longest = 0;
        CHECK(greatest_over(world, 3, [&] {
                  longest = std::max(longest, stretch(world, body));
                  return world.energy().total();
              }) <= energy + 1);
        CHECK(longest <= 0.01f);
    }
}

TEST_EACH_INTEGRATOR("a chain of separate bodies swings a crate a thousand times as heavy as each") {
    for (const bool pull_only : {false, true}) {
        INFO("pull only: ", pull_only);
        World world = world_with<I>();
        BodyId last = add(world, nail()).id();
        for (int i = 1; i <= 10; ++i) {
            const Vec2 at{0.2f * static_cast<float>(i), 0};
            const BodyId next = i < 10 ? add(world, particle(0.02f, 0.1f), {.position = at}).id()
                                       : add(world, crate({.mass = 100}), {.position = at + Vec2{0.5f, 0.5f}}).id();
            world.add_link({last, 0}, {next, 0}, {.pull_only = pull_only}).value();
            last = next;
        }
        CHECK(greatest_over(world, 4, [&] { return length(world.body(last).positions()[0]); }) == within(0.01, 2));
    }
}

TEST_EACH_INTEGRATOR("a taut string between two free bodies shares out their momentum") {
    World world = weightless<I>();
    const auto tug = add(world, ball({.mass = 3}), {.position = {2, 0}, .velocity = {4, 0}});
    const auto barge = add(world, particle(0.1f));
    world.add_link({tug.id(), 0}, {barge.id(), 0}, {.rest_length = 3, .pull_only = true}).value();
    run_for(world, 1);
    CHECK(momentum(world).x == within(0.001, 12));
    CHECK(barge.velocity().x == within(0.05, 3));
}

TEST_CASE("a frame of links with one too many keeps its shape and its spin") {
    World world = weightless();
    Blueprint frame = strand({{0, 0}, {1, 0}, {1, 1}, {0, 1}}, {});
    frame.add_link(3, 0);
    frame.add_link(0, 2);
    frame.add_link(1, 3);
    const auto body = add(world, frame, {.spin = 3});
    run_for(world, 3);
    CHECK(stretch(world, body) == around(0, 0.001));
    CHECK(body.spin() == within(0.05, 3));
}

TEST_CASE("links that can't all be met stay calm") {
    World world = world_with();
    Blueprint shape = strand(line({-1, 0}, {1, 0}, 10), {.rest_length = 0.15f});
    shape.masses.front().pinned = shape.masses.back().pinned = true;
    const auto body = add(world, shape);
    run_for(world, 2);
    CHECK_FALSE(body.is_frozen());
    CHECK(speed_over_next_second(world) <= 0.05f);
}

TEST_CASE("linked bodies collide only if the link says so") {
    for (const bool collide : {false, true}) {
        World world = weightless();
        const auto a = add(world, ball(), {.position = {-1.5f, 0}, .velocity = {2, 0}});
        const auto b = add(world, ball());
        world.add_link({a.id(), 0}, {b.id(), 0}, {.rest_length = 5, .pull_only = true, .collide = collide}).value();
        run_for(world, 1.5f);
        CHECK((a.center().x < b.center().x) == collide);
    }
}

TEST_EACH_INTEGRATOR("a rope lowered onto the floor piles up without passing through itself") {
    for (const bool springy : variants({false, true})) {
        INFO("springy: ", springy);
        World world = world_with<I>();
        world.add_collider(Chain{{{-0.4f, 9}, {-0.4f, 0}, {0.4f, 0}, {0.4f, 9}}}).value();
        RopeDef def{.length = 4, .links = 40};
        if (springy) def.material = Material{};
        const auto body = add(world, rope(def), {.position = {0, 2.2f}, .angle = 1.5f});
        CHECK_FALSE(
            greatest_over(world, 2, [&] { return static_cast<int>(crosses_itself(copy_of(body.positions()))); }));
        CHECK(body.bounds().upper.y >= 0.3f);  // Its area, 4 x 0.06, over the width of the bin.
    }
}

TEST_CASE("every kind of body rests on a solid link or spring, and falls through a plain one") {
    for (const Kind& kind : kinds()) {
        for (const std::string what : {"link", "spring", "plain link"}) {
            INFO(kind.name, " on a ", what);
            World world = world_with();
            Blueprint bar{.masses = {{.position = {-3, 0}, .pinned = true}, {.position = {3, 0}, .pinned = true}}};
            if (what == "spring") {
                bar.add_spring(0, 1, {.solid = true});
            } else {
                bar.add_link(0, 1, {.solid = what == "link"});
            }
            add(world, bar);
            const auto body = add(world, kind.shape, {.position = {0.3f, 1}, .velocity = {0, -10}});
            run_for(world, 5);
            CHECK((body.bounds().lower.y == around(0, contact_gap)) == (what != "plain link"));
        }
    }
}

TEST_CASE("a ball rolls down a solid link as it does down a slope") {
    World world = world_with();
    Blueprint bar = strand({{-1, 0}, {20, 0}}, {.solid = true}, 0.05f);
    bar.masses[0].pinned = bar.masses[1].pinned = true;
    add(world, bar, {.angle = -0.3f});
    const auto wheel = add(world, ball(), {.position = rotated(Vec2{0, 0.55f}, -0.3f)});
    run_for(world, 2);
    CHECK(length(wheel.velocity()) / 2 == within(0.02, 2 * gravity * std::sin(0.3) / 3));
}

TEST_CASE("a rope that was forced across itself comes to rest") {
    for (const float loops : {1.0f, 2.0f, 3.0f}) {
        INFO(loops);
        World world = world_with();
        add_floor(world);
        const auto body = add(world, rope().value());
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const float along = static_cast<float>(i) / 10;
            const float radius = 1 / (pi<float> * loops);
            world.mass_at({body.id(), i})
                .set_position(Vec2{along / 4, radius + 0.1f} + direction(along / radius) * radius)
                .value();
        }
        run_for(world, 9).value();
        CHECK(reference::speed_over_next_second(world) <= 0.01f);
    }
}

TEST_EACH_INTEGRATOR("a ball rolls to the middle of a rope bridge") {
    World world = world_with<I>({.drag = 1, .sleeping = false});
    Outline points = line({-3, 0}, {3, 0}, 30);
    for (Vec2& point : points) point.y = 0.08f * (point.x * point.x - 9);
    Blueprint bridge = strand(points, {.solid = true}, 0.03f);
    bridge.masses.front().pinned = bridge.masses.back().pinned = true;
    const auto body = add(world, bridge);
    const auto wheel = add(world, ball({.radius = 0.3f, .mass = 2}), {.position = {-2, 0.1f}});
    run_for(world, 8);
    CHECK(wheel.center().x == around(0, 0.25));
    CHECK(wheel.center().y - body.bounds().lower.y == around(0.36, 0.05));
    CHECK(stretch(world, body) <= 0.01f);
}

TEST_EACH_INTEGRATOR("a rope over a peg bears two heavy loads, which move as in Atwood's machine") {
    for (const float right_mass : {10.0f, 15.0f}) {
        INFO("10 kg against ", right_mass);
        World world = world_with<I>();
        world.add_collider(Circle{{0, 0}, 0.47f}, {.friction = 0}).value();
        Outline points = line({-0.5f, -2}, {-0.5f, -0.1f}, 19);
        for (int i = 16; i >= 0; --i) points.push_back(direction(pi<float> * static_cast<float>(i) / 16) * 0.5f);
        for (const Vec2 point : line({0.5f, -0.1f}, {0.5f, -2}, 19)) points.push_back(point);
        Blueprint shape = strand(points, {.solid = true}, 0.03f);
        shape.masses.front().mass = 10;
        shape.masses.back().mass = right_mass;
        const auto body = add(world, shape);
        CHECK(greatest_over(world, 1, [&] { return stretch(world, body); }) <= 0.01f);
        const auto difference = static_cast<double>(right_mass) - 10;
        CHECK(-body.velocities().back().y == around(gravity * difference / (20.53 + difference), 0.1));
        CHECK(body.bounds().upper.y == around(0.53, contact_gap));
    }
}

TEST_CASE("a heavy load swings on a rope that wraps around a thin peg") {
    for (const float radius : {0.02f, 0.2f}) {
        INFO("peg radius ", radius);
        World world = world_with();
        const Vec2 peg{0, -1.5f};
        world.add_collider(Circle{peg, radius}).value();
        Blueprint shape = strand(line({0, 0}, {3, 0}, 30), {.solid = true}, 0.03f);
        shape.masses.front().pinned = true;
        shape.masses.back().mass = 10;
        const auto body = add(world, shape);
        float longest = 0;
        const float leftmost = -greatest_over(world, 2, [&] {
            longest = std::max(longest, stretch(world, body));
            return -body.positions().back().x;
        });
        // Half the rope is past the peg, less a quarter turn around it. Had it cut through, it would reach -3.
        CHECK(leftmost == around((radius + 0.03f) * pi<float> / 2 - 1.5f, 0.1));
        CHECK(longest <= 0.03f);
    }
}

TEST_SUITE_END();
