#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

struct Totals {
    double mass = 0;
    double area = 0;
};

Totals totals_of(const World& world) {
    Totals sum;
    for (const BodyId id : world.bodies()) {
        sum.mass += static_cast<double>(world.body(id).mass());
        sum.area += static_cast<double>(world.body(id).rest_area());
    }
    return sum;
}

bool is_sound(const World& world) {
    const auto is_finite = [](Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); };
    return std::ranges::all_of(snapshot(world), is_finite) && world.report().frozen_bodies == 0;
}

std::vector<Kind> solids() {
    return {{"box", reference::standard_box()},
            {"fine box", box({.columns = 9, .rows = 9, .material = {.frequency = 10}}).value()},
            {"blob", reference::standard_blob()},
            {"disc", disc().value()},
            {"crate", crate().value()}};
}

/// The area of the part of an outline that is right of `x`.
float area_right_of(const reference::Outline& outline, float x) {
    float sum = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Vec2 a = outline[i];
        Vec2 b = outline[(i + 1) % outline.size()];
        if (a.x < x && b.x < x) continue;
        if (a.x < x) a = lerp(a, b, (x - a.x) / (b.x - a.x));
        if (b.x < x) b = lerp(a, b, (x - a.x) / (b.x - a.x));
        sum += ((a.x + b.x) / 2 - x) * (b.y - a.y);
    }
    return sum;
}

}  // namespace

TEST_CASE("a cut runs along the very line, and keeps mass, area and momentum") {
    for (const auto& [name, shape] : solids()) {
        for (const float x : {0.0f, 0.037f, 1.0f / 6, 0.31f}) {
            CAPTURE(std::string(name));
            CAPTURE(x);
            World world = weightless();
            const auto body = add(world, shape, {.angle = 0.3f, .velocity = {2, 1}, .spin = 3, .user = 7});
            const float area = body.rest_area();
            const float right = area_right_of(reference::copy_of(body.outline()), x);
            const std::vector<Piece> pieces = cut(world, Segment{{x, -9}, {x, 9}}).value();
            REQUIRE(pieces.size() == 2);
            CHECK(pieces[0].to == body.id());
            for (const Piece& piece : pieces) {
                const auto part = world.body(piece.to);
                const bool is_right = part.center().x > x;
                CHECK((is_right ? part.bounds().lower.x : part.bounds().upper.x) == around(x, 0.0011));
                CHECK(part.rest_area() == around(is_right ? right : area - right, 0.004));
                CHECK(part.mass() == within(1e-4, part.rest_area() / area));
                CHECK(part.user() == 7);
                CHECK(piece.from == body.id());
                CHECK(piece.masses.size() == part.mass_count());
                for (std::size_t i = 0; i < part.mass_count(); ++i)
                    CHECK(length(rotated(part.blueprint_positions()[i], 0.3f) - part.positions()[i]) <
                          1e-3f);  // Pieces are scaled by a hair.
            }
            CHECK(totals_of(world).mass == within(1e-5, 1));
            CHECK(totals_of(world).area == within(1e-5, area));
            CHECK(length(momentum(world) - Vec2{2, 1}) < 1e-4f);
            CHECK(world.events().pieces.empty());
            world.step();
            CHECK(world.events().pieces == pieces);
            world.step();
            CHECK(world.events().pieces.empty());
        }
    }
}

TEST_CASE("a cut right through masses or along edges halves a body, also far away and in pixels") {
    for (const auto& [name, shape] : solids()) {
        for (const Vec2 way : {Vec2{0, 9}, {9, 0}, {9, 9}, {-9, 9}}) {
            for (const auto& [place, unit] : {std::pair{Vec2{}, 1.0f}, {{10000, -2000}, 1.0f}, {{400, 300}, 100.0f}}) {
                CAPTURE(std::string(name));
                CAPTURE(way);
                CAPTURE(place);
                World world = world_with({.units_per_meter = unit});
                const auto body = add(world, shape, {.position = place});
                body.scale(unit).value();
                const float area = body.rest_area();
                REQUIRE(cut(world, Segment{place - way * unit, place + way * unit})->size() == 2);
                CHECK(body.mass() == within(0.002, 0.5));
                CHECK(body.area() == within(1e-4, body.rest_area()));
                CHECK(body.area() == within(0.002, area / 2));
            }
        }
    }
}

TEST_CASE("the pieces of a body at rest part gently, keep their shape and cost no substeps") {
    for (const auto& [name, shape] : solids()) {
        for (const float x : {0.1f, 0.4f, 0.47f, 0.495f, 0.4995f}) {
            CAPTURE(std::string(name));
            CAPTURE(x);
            World world = world_with();
            add_floor(world);
            add(world, shape, {.position = {0, 0.51f}});
            run_for(world, 0.5f).value();
            const int substeps = world.report().substeps;
            cut(world, Segment{{x, -9}, {x, 9}}).value();
            cut(world, Segment{{-9, 0.51f + x}, {9, 0.51f + x}}).value();
            // A free fall reaches 1 m/s. Jelly is squashed by its weight, and a cut sets that energy free.
            const float gentle = shape.frequency > 0 && shape.frequency <= 10 ? 1.6f : 1.2f;
            CHECK(greatest_over(world, 0.1f, [&] { return top_speed(world); }) < gentle);
            // A strip of a stiff box bends slowly enough to be seen, so it needs its true inertia, as any plank does.
            const bool has_strips = name == "box" && x == 0.4f;
            CHECK(greatest_over(world, 1.5f, [&] { return world.report().substeps; }) <=
                  (has_strips ? 32 : substeps + 2));
            CHECK(deepest_overlap(world) <= contact_gap);
            for (const BodyId id : world.bodies()) {
                CHECK(world.body(id).area() == within(0.1, world.body(id).rest_area()));
                CHECK_FALSE(reference::is_self_crossed(reference::copy_of(world.body(id).outline())));
            }
        }
    }
}

TEST_CASE("a blade that misses, grazes or is masked out changes nothing") {
    World world = weightless();
    add(world, reference::standard_box(), {.filter = {.layers = 2}});
    add(world, reference::standard_blob(), {.position = {5, 0}});
    const auto before = snapshot(world);
    CHECK(cut(world, Segment{{-9, 0.6f}, {9, 0.6f}})->empty());
    CHECK(cut(world, Segment{{0.5f, -9}, {0.5f, 9}})->empty());
    CHECK(cut(world, Segment{{-0.5f, -9}, {-0.5f, 9}})->empty());
    CHECK(cut(world, Segment{{0, -9}, {0, 9}}, {.mask = 1})->empty());
    CHECK(cut(world, Segment{{5, -9}, {5, 0}})->empty());  // A blob has nothing to hold a slit.
    CHECK(snapshot(world) == before);
}

TEST_CASE("a cut that ends within a mesh leaves a slit that opens under load, and a second cut finishes it") {
    World world = world_with();
    Blueprint beam = box({.size = {2, 1}, .columns = 9, .rows = 5, .material = {.frequency = 12}}).value();
    for (MassDef& mass : beam.masses) mass.pinned = mass.position.x < -0.99f;
    const auto body = add(world, beam);
    CHECK(cut(world, Segment{{0.1f, 1}, {0.1f, -0.125f}})->size() == 1);
    CHECK(std::ranges::any_of(body.outline(), [](Vec2 p) { return length(p - Vec2{0.1f, -0.125f}) < 0.3f * 0.25f; }));
    CHECK(body.rest_area() == within(1e-5, 2));
    run_for(world, 2).value();
    std::vector<Vec2> lips;
    for (std::size_t i = 0; i < body.mass_count(); ++i) {
        if (length(body.blueprint_positions()[i] - Vec2{0.1f, 0.5f}) < 1e-4f) lips.push_back(body.positions()[i]);
    }
    REQUIRE(lips.size() == 2);
    CHECK(length(lips[0] - lips[1]) > 0.02f);
    CHECK(cut(world, Segment{lerp(lips[0], lips[1], 0.5f), {-0.1f, -2}})->size() >= 2);
}

TEST_CASE("the lips of a slit that is pressed shut bear the load and come to rest") {
    World world = world_with();
    add_floor(world);
    const auto body =
        add(world, box({.columns = 7, .rows = 7, .material = {.frequency = 8}}), {.position = {0, 0.51f}});
    cut(world, Segment{{-1, 0.43f}, {0.3f, 0.43f}}).value();
    run_for(world, 3).value();
    CHECK(body.bounds().upper.y == around(1, 0.05));
    CHECK(body.area() == within(0.04, 1));
    CHECK(std::abs(body.angle()) < 0.03f);
    CHECK(reference::speed_over_next_second(world) < 0.01f);
}

TEST_CASE("a ring that is cut once stays one body, and twice makes two") {
    World world = weightless();
    const auto body = add(world, ring().value());
    const float area = body.rest_area();
    CHECK(cut(world, Segment{{0, 0}, {0.3f, 9}})->size() == 1);
    CHECK(body.ring_count() == 1);
    CHECK(cut(world, Segment{{0, 0}, {0.3f, -9}})->size() == 2);
    CHECK(totals_of(world).area == within(1e-5, area));
}

TEST_CASE("erasing takes away a region's area and its share of the mass") {
    for (const auto& [name, shape] : solids()) {
        CAPTURE(std::string(name));
        World world = weightless();
        const auto body = add(world, shape, {.velocity = {1, 0}});
        const float area = body.rest_area();
        const float hole = std::numbers::pi_v<float> * 0.04f;
        CHECK(erase(world, Circle{{0.05f, 0.02f}, 0.2f})->size() == 1);
        CHECK(body.ring_count() == 2);
        CHECK(body.rest_area() == around(area - hole, 0.002));
        CHECK(body.mass() == within(1e-4, body.rest_area() / area));
        run_for(world, 0.5f).value();
        CHECK(length(body.velocity() - Vec2{1, 0}) < 1e-3f);
        CHECK(body.area() == within(0.01, body.rest_area()));
        CHECK(erase(world, Aabb{{-9, -0.1f}, {9, 0.1f}})->size() == 2);
        const std::vector<Piece> last = erase(world, Polygon{{{-9, -9}, {9, -9}, {0, 9}}}).value();
        REQUIRE(last.size() == 2);
        CHECK_FALSE(last[0].to);
        CHECK(world.bodies().empty());
    }
}

TEST_CASE("erasing takes a flap or a thread with it, and leaves a limb") {
    struct Case {
        std::vector<std::string> rows;
        float left_over;  ///< m of the bottom row.
        std::size_t pieces;
        float area;
    };
    for (const Case& each : {Case{{"#..", "###"}, 0.04f, 1, 1.04f}, Case{{"#.#", "###"}, 0.04f, 2, 2.08f},
                             Case{{"#.#", "###"}, 0.3f, 1, 2.9f}}) {
        CAPTURE(each.area);
        World world = weightless();
        add(world, polyomino(each.rows, {.tile_size = 1, .mass = 1}));
        const auto density = static_cast<float>(totals_of(world).mass / totals_of(world).area);
        const std::vector<Piece> pieces = erase(world, Aabb{{-9, -9}, {9, -each.left_over}}).value();
        CHECK(pieces.size() == each.pieces);
        CHECK(totals_of(world).area == around(each.area, 0.03));
        for (const Piece& piece : pieces) {
            const auto body = world.body(piece.to);
            CHECK(body.mass() == within(1e-4, density * body.rest_area()));
            if (each.left_over < 0.1f) CHECK(body.bounds().upper.x - body.bounds().lower.x == around(1, 0.01));
        }
    }
}

TEST_CASE("a rope parts where the blade is, cloth falls in two, and a link breaks") {
    for (const auto& material : {std::optional<Material>{}, std::optional(Material{})}) {
        World world = weightless();
        const auto line = add(world, rope({.material = material}));
        const std::vector<Piece> pieces = cut(world, Segment{{0.33f, -1}, {0.33f, 1}}).value();
        REQUIRE(pieces.size() == 2);
        CHECK(line.positions().back().x == around(0.33, 1e-4));
        run_for(world, 0.1f).value();
        CHECK(line.mass() == within(1e-4, 1.33 / 2));
        // The two round ends start on each other.
        CHECK(line.positions().back().x == around(0.33f - RopeDef{}.radius, 0.005));
        CHECK(totals_of(world).mass == within(1e-5, 1));
    }
    World world = world_with();
    const auto cloth = add(world, sheet({.pinned = {.top = true}}));
    const auto weight = add(world, particle(0.1f), {.position = {3, -2}});
    const auto hook = add(world, nail(), {.position = {3, 0}});
    const LinkId link = world.add_link({hook.id(), 0}, {weight.id(), 0}, {.user = 5}).value();
    CHECK(cut(world, Segment{{-9, -0.2f}, {9, -0.2f}})->size() == 2);
    CHECK_FALSE(world.link(link));
    world.step();
    REQUIRE(world.events().broken_links.size() == 1);
    CHECK(world.events().broken_links[0].user == 5);
    CHECK(cloth.mass_count() == 70);
}

TEST_CASE("joints, links and grabs stay with the piece that they were on") {
    World world = world_with();
    const auto body = add(world, reference::standard_box());
    const auto hook = add(world, nail(), {.position = {-0.5f, 1.5f}});
    const LinkId link = world.add_link({hook.id(), 0}, {body.id(), 12}).value();
    const JointId joint = world.add_joint({}, body.id(), WeldJoint{.point = {0.4f, 0.4f}}).value();
    const GrabId grab = world.add_grab(body.id(), {0.3f, -0.4f}).value();
    const BodyId right = cut(world, Segment{{0.1f, -1}, {0.1f, 1}})->at(1).to;
    const BodyId corner = cut(world, Segment{{0.1f, -0.1f}, {1, -0.1f}})->at(1).to;
    CHECK(world.body(right).joints().size() == 1);
    CHECK(body.links().size() == 1);
    const Vec2 welded_at = world.body(right).center();
    world.move_grab(grab, {3, 0}).value();
    run_for(world, 2).value();
    CHECK(world.link(link));
    CHECK(world.joint(joint));
    CHECK(length(body.positions()[0] - hook.center()) < 2.2f);
    CHECK(length(world.body(corner).center() - Vec2{3, 0}) < 0.2f);
    CHECK(length(world.body(right).center() - welded_at) < 0.01f);
}

TEST_CASE("bad blades and regions are refused") {
    World world = weightless();
    add(world, reference::standard_box());
    const auto before = snapshot(world);
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK(cut(world, Segment{{0, nan}, {0, 1}}).error().code() == ErrorCode::not_finite);
    CHECK(cut(world, Segment{{0, 0}, {0, 0}}).error().code() == ErrorCode::bad_shape);
    CHECK(erase(world, Circle{{}, 0}).error().code() == ErrorCode::out_of_range);
    CHECK(erase(world, Aabb{{1, 1}, {0, 0}}).error().code() == ErrorCode::bad_shape);
    CHECK(erase(world, Polygon{{{0, 0}, {2, 1}, {1, 0}, {0, 1}}}).error().code() == ErrorCode::bad_shape);
    CHECK(snapshot(world) == before);
}

TEST_CASE("200 random cuts through a pile keep its mass and area, and nothing runs away") {
    reference::Random random(5);
    World world = world_with();
    world.add_collider(Chain{{{-2, 30}, {-2, 0}, {2, 0}, {2, 30}}}).value();
    const std::vector<Kind> shapes = solids();
    for (std::size_t i = 0; i < 9; ++i) {
        const std::size_t row = i / 3;
        add(world, shapes[i % shapes.size()].shape,
            {.position = {1.1f * float(i % 3) - 1.1f, 0.55f + 1.05f * float(row)}});
    }
    run_for(world, 1).value();
    const Totals before = totals_of(world);
    for (int i = 0; i < 200; ++i) {
        const Vec2 middle{random.between(-2, 2), random.between(0, 3)};
        const Vec2 half = direction(random.between(0, 7)) * random.between(0.1f, 0.6f);
        const Vec2 moving = momentum(world);
        cut(world, Segment{middle - half, middle + half}).value();
        REQUIRE(length(momentum(world) - moving) < 1e-3f);
        world.step();
        REQUIRE(is_sound(world));
        REQUIRE(top_speed(world) < 12);
    }
    CHECK(world.bodies().size() > 40);
    CHECK(totals_of(world).mass == within(1e-4, before.mass));
    CHECK(totals_of(world).area == within(1e-4, before.area));
    for (const BodyId id : world.bodies()) CHECK(world.body(id).center().y > 0);
}
