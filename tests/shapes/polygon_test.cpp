#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/meshing/triangulate.hpp>

#include "shapes/tiling.hpp"
#include "support/bad_numbers.hpp"
#include "support/oscillation.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

Ring rectangle(float left, float bottom, float right, float top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

Ring unit_square() {
    return rectangle(0, 0, 1, 1);
}

Ring notched_square(float notch) {
    return {{0, 0}, {0.5f, 0}, {0.5f, notch}, {0.5f + notch, notch}, {0.5f + notch, 0}, {1, 0}, {1, 1}, {0, 1}};
}

int substeps_of(const Result<Blueprint>& shape) {
    World world;
    world.add_body(shape).value();
    world.step();
    return world.report().substeps;
}

/// The triangles of `triangulate`, as a blueprint.
Blueprint triangulated(const Rings& rings) {
    Blueprint shape;
    Ring points;
    std::vector<std::size_t> ends;
    for (const Ring& ring : rings) {
        shape.rings.emplace_back();
        for (const Vec2 point : ring) shape.rings.back().push_back(shape.add_mass({.position = point}));
        points.insert(points.end(), ring.begin(), ring.end());
        ends.push_back(points.size());
    }
    for (const auto [a, b, c] : detail::triangulate<float>(points, ends)) shape.add_triangle(a, b, c);
    return shape;
}

}  // namespace

TEST_CASE("a triangulation uses every point, adds none, and takes the shorter diagonal") {
    const Ring hole{{1, 1}, {1, 2}, {2, 2}, {2, 1}};
    CHECK(tiles_its_rings(triangulated({{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}, hole})));
    CHECK(tiles_its_rings(triangulated({comb_outline(80)})));
    CHECK(least_angle(triangulated({{{-2, 0}, {0, -1}, {2, 0}, {0, 1}}})) == around(53.13, 0.01));
    CHECK(triangulated({{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}).triangles.empty());
}

TEST_CASE("a polygon keeps its corners however its outline is written") {
    const Rings writings{
        unit_square(),
        {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
        {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}},
        {{0, 0}, {0, 0}, {0.001f, 0}, {0.3f, 0}, {1, 0}, {1, 1}, {1, 1}, {1, 1}, {0, 1}},
        {{0, 0}, {1, 0}, {3, 0}, {1, 0}, {1, 1}, {0, 1}},
    };
    for (const Ring& ring : writings) {
        const auto shape = polygon(ring);
        check_solid(shape, 1);
        CHECK(least_angle(*shape) > 24);
        const Ring outline = places_of(*shape, shape->rings[0]);
        for (const Vec2 corner : unit_square()) CHECK(std::ranges::count(outline, corner) == 1);
    }
    CHECK(polygon<double>({{0, 0}, {0.1, 0}, {0, 0.1}}, {.cell_size = 1})->masses[1].position.x == 0.1);
}

TEST_CASE("a polygon's triangles are about a cell wide") {
    const auto shape = polygon(unit_square(), {.cell_size = 0.05f});
    float total = 0;
    for (const auto& [ends, def] : shape->springs) {
        total += length(shape->masses[ends[0]].position - shape->masses[ends[1]].position);
    }
    CHECK(total / static_cast<float>(shape->springs.size()) == around(0.05, 0.01));
    CHECK(least_angle(*shape) > 24);
}

TEST_CASE("slivers, far shapes and rings that touch are meshed") {
    check_solid(polygon(rectangle(0, 0, 8, 1.0f / 1024)), 8.0 / 1024);
    check_solid(polygon(rectangle(1e6f, -2e6f, 1e6f + 4, -2e6f + 3)), 12);
    check_solid(polygon({{0, 0}, {1, 1}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}), 2);

    const Ring frame = rectangle(0, 0, 4, 4);
    check_solid(polygon(Rings{frame, rectangle(1, 1, 2, 2), rectangle(2, 2, 3, 3)}), 14);
    check_solid(polygon(Rings{frame, {{2, 0}, {3, 2}, {2, 4}, {1, 2}}}), 12);
    check_solid(polygon(Rings{frame, rectangle(1, 0, 2, 1)}), 15);
    check_solid(polygon(Rings{frame, rectangle(1, 0, 2, 4)}), 12, 1e-3);
    check_solid(polygon(Rings{frame, {{1, 1}, {2, 2}}, {}}), 16);
}

TEST_CASE("a hole may touch a slanted edge, to whichever side rounding puts it") {
    for (int i = 3; i < 20; ++i) {
        const Vec2 tip = lerp(Vec2{0, 0}, Vec2{3, 1}, static_cast<float>(i) / 23);
        const Ring hole{tip, tip + Vec2{0, 1}, tip + Vec2{-0.2f, 1}};
        check_solid(polygon(Rings{{{0, 0}, {3, 1}, {3, 3}, {0, 3}}, hole}), 7.4);
    }
}

TEST_CASE("random polygons of any size keep their area") {
    Random random(5);
    for (int i = 0; i < 30; ++i) {
        const float size = random.spread(0.01f, 1000);
        const float roughness = random.spread(0.001f, 0.6f);
        Rings rings{
            polar_outline(6 + random.below(60), [&](float) { return size * (1 - random.between(0, roughness)); }),
            polar_outline(3 + random.below(20), [&](float) { return size * random.between(0.1f, 0.3f); })};
        if (i % 2 == 0) std::ranges::reverse(rings[0]);
        check_solid(polygon(rings), enclosed_area(rings), 1e-4);
    }
    for (const Ring& ring : {coast_outline(1000), comb_outline(100), spiral_outline(1000)}) {
        check_solid(polygon(ring), enclosed_area(Rings{ring}), 1e-4);
    }
}

TEST_CASE("scribbles on a small grid are either refused or meshed whole") {
    Random random(6);
    int meshed = 0;
    for (int i = 0; i < 300; ++i) {
        Rings rings(i % 3 == 0 ? 2 : 1, Ring(static_cast<std::size_t>(3 + i % 5)));
        for (Ring& ring : rings) {
            for (Vec2& point : ring) point = {static_cast<float>(random.below(5)), static_cast<float>(random.below(5))};
        }
        const auto shape = polygon(rings, {.cell_size = 2});
        if (shape) check_solid(shape, enclosed_area(rings), 1e-3);
        meshed += shape ? 1 : 0;
    }
    CHECK(meshed > 50);
}

TEST_CASE("a dense outline costs no more masses than it needs, unless the tolerance is 0") {
    const Ring dense = circle_outline(2000);
    const auto shape = polygon(dense);
    CHECK(shape->masses.size() < 60);
    for (const Vec2 point : places_of(*shape, shape->rings[0])) CHECK(length(point) == around(0.5, 0.011));

    const Ring ring = circle_outline(100);
    const auto exact = polygon(ring, {.tolerance = 0});
    CHECK(places_of(*exact, exact->rings[0]) == ring);
}

TEST_CASE("detail hardly raises a polygon's substeps") {
    const int plain = substeps_of(polygon(unit_square())) + 2;
    for (const float notch : {1e-5f, 1e-3f, 0.02f, 0.05f}) {
        CHECK(substeps_of(polygon(notched_square(notch))) <= plain);
        CHECK(substeps_of(polygon(notched_square(notch), {.tolerance = 0})) <= plain);
    }
    CHECK(substeps_of(polygon(coast_outline(1000))) <= plain);
    CHECK(substeps_of(polygon(comb_outline(200))) <= plain);
}

TEST_CASE("a polygon's detail is of the same stuff as the rest") {
    for (const Ring& ring : {notched_square(0.02f), coast_outline(1000)}) {
        const Blueprint shape = *polygon(ring);
        const auto on_rim = [&](MassIndex mass) { return std::ranges::count(shape.rings[0], mass) > 0; };
        float inner = 0;
        for (const auto& spring : shape.springs) inner = std::max(inner, spring.def.stiffness);
        // A spring along the rim has flesh on one side only.
        for (const auto& [ends, def] : shape.springs)
            CHECK(def.stiffness >= (on_rim(ends[0]) && on_rim(ends[1]) ? inner / 2 : inner));
    }
}

TEST_CASE("smoothing doesn't squeeze a hair flat") {
    Random random(7);
    for (int i = 0; i < 100; ++i) {
        CAPTURE(i);
        const float width = random.between(0.002f, 0.012f);
        const float curl = random.between(-0.15f, 0.15f);
        const float phase = random.between(0, 6);
        Ring ring;
        for (const float side : {-1.0f, 1.0f}) {
            for (int k = 0; k <= 20; ++k) {
                const float along = float(side < 0 ? k : 20 - k) / 20;
                ring.push_back({0.62f + 0.5f * along, curl * along * along + side * width / 2});
            }
        }
        for (float angle = 0.1f; angle < 6.2f; angle += 0.05f)
            ring.push_back(direction(angle) * (0.5f + 0.05f * std::sin(5 * angle + phase)));
        const Blueprint shape = *polygon(ring);
        const Ring rim = places_of(shape, shape.rings[0]);
        float thinnest = width;
        for (const Vec2 point : rim) {
            for (std::size_t k = 0; point.x > 0.6f && point.x < 1 && k < rim.size(); ++k) {
                const Vec2 next = rim[(k + 1) % rim.size()];
                if (point != rim[k] && point != next)
                    thinnest = std::min(thinnest, length(detail::offset_from_segment(point, rim[k], next)));
            }
        }
        CHECK(thinnest > width / 5);
    }
}

TEST_CASE("a polygon has the mass that it was given, centered where its area is") {
    World world;
    const auto body = add(world, polygon(Rings{unit_square(), rectangle(0.1f, 0.1f, 0.12f, 0.12f)}, {.mass = 3}));
    CHECK(body.ring_count() == 2);
    CHECK(body.mass() == around(3, 1e-5));
    CHECK(body.center().x == around((0.5 - 0.0004 * 0.11) / 0.9996, 1e-4));
}

TEST_CASE("a round polygon wobbles within 15% of its material's frequency") {
    std::vector<PreciseVec> circle;
    for (const Vec2 point : circle_outline(200)) circle.push_back(detail::converted<double>(point));
    PreciseBlueprint shape = *polygon<double>(circle, {.material = {.frequency = 2, .damping_ratio = 0}});
    for (auto& mass : shape.masses) mass.velocity = PreciseVec{mass.position.x, -mass.position.y} * 0.1;
    PreciseWorld world = weightless<SymplecticEuler, double>();
    const auto body = add(world, shape);
    const auto widening = [&] {
        double sum = 0;
        for (std::size_t i = 0; i < shape.masses.size(); ++i) {
            sum += shape.masses[i].mass * dot(body.positions()[i] - shape.masses[i].position, shape.masses[i].velocity);
        }
        return sum;
    };
    CHECK(frequency_of(world, 3, widening) == around(2, 0.3));
}

TEST_CASE("dropped polygons squash, recover and come to rest") {
    // A comb's frequency is that of its teeth, so at 10 Hz its back would be too firm to squash.
    for (const auto& [ring, frequency] :
         {std::pair{notched_square(0.03f), 10.0f}, {comb_outline(16), 2.5f}, {circle_outline(1000), 10.0f}}) {
        World world;
        add_floor(world);
        const Blueprint shape = *polygon(ring, {.material = {.frequency = frequency}});
        const auto body = add(world, shape, {.position = {0, 1.5f}, .angle = 0.1f});
        CHECK(greatest_over(world, 1, [&] { return 1 - body.area() / body.rest_area(); }) > 0.02f);
        run_for(world, 15);
        CHECK(body.is_asleep());
        CHECK(is_intact(body, shape));
    }
}

TEST_CASE("a grating of thin bars comes to rest") {
    std::vector<Ring> rings{rectangle(-0.5f, -0.4f, 0.5f, 0.4f)};
    for (const float x : {-0.32f, 0.0f, 0.32f}) {
        for (const float y : {-0.19f, 0.19f}) rings.push_back(rectangle(x - 0.15f, y - 0.18f, x + 0.15f, y + 0.18f));
    }
    const Blueprint grating = polygon(rings).value();
    World world = world_with({.sleeping = false});
    add_floor(world);
    for (const float place : {0.0f, 1.0f, 2.0f, 3.0f, 4.0f, 5.0f})
        add(world, grating, {.position = {5 * place, 2}, .angle = 1.1f * place});
    run_for(world, 8).value();  // It keeps its shape, and so tumbles and rocks for as long as a filled square does.
    CHECK(speed_over_next_second(world) <= 0.01f);
    for (const BodyId id : world.bodies()) CHECK(world.body(id).bounds().upper.y > 0.75f);
}

TEST_CASE("a frame with a needle that buckles comes to rest") {
    const Ring hole{{-0.35f, -0.2f}, {0.35f, -0.2f}, {0.35f, 0.2f}, {0.01f, 0.2f},
                    {0, -0.15f},     {-0.01f, 0.2f}, {-0.35f, 0.2f}};
    const Blueprint frame = polygon({rectangle(-0.5f, -0.4f, 0.5f, 0.4f), hole}).value();
    World world = world_with({.sleeping = false});
    add_floor(world);
    for (int i = 0; i < 12; ++i) add(world, frame, {.position = {5 * float(i), 2}, .angle = 1.1f * float(i)});
    run_for(world, 8).value();
    CHECK(speed_over_next_second(world) <= 0.01f);
}

TEST_CASE("a polygon that is no shape gets an error that names the place") {
    const auto check_place = [](const Rings& rings, std::string_view words, std::size_t first, std::size_t last) {
        const auto shape = polygon(rings);
        REQUIRE(is_refused(shape, ErrorCode::bad_shape, words));
        CHECK(shape.error().index() >= first);
        CHECK(shape.error().index() <= last);
    };
    const Ring frame = rectangle(0, 0, 4, 4);
    check_place({{{0, 0}, {4, 0}, {0, 4}, {3, 3}}}, "outline crosses itself", 1, 1);
    check_place({{{0, 0}, {-4, 0}, {0, 4}, {-3, 3}}}, "outline crosses itself", 1, 1);
    check_place({frame, {{3, 1}, {5, 2}, {3, 3}}}, "hole crosses the outline", 4, 5);
    check_place({frame, rectangle(1, 1, 2.5f, 2.5f), rectangle(2, 2, 3, 3)}, "another hole", 8, 11);
    check_place({frame, rectangle(5, 5, 6, 6)}, "outside the outline", 4, 7);
    check_place({frame, rectangle(1, 1, 3, 3), rectangle(1.5f, 1.5f, 2, 2)}, "overlaps a hole", 8, 11);
    check_place({{{0, 0}, {0.1f, 0.3f}, {0.3f, 0.9f}}}, "no area", 0, 0);
    check_place({Ring(5, Vec2{2, 2})}, "no area", 0, 0);
    check_place({frame, frame}, "no area", 0, 0);
    CHECK(is_refused(polygon(Rings{}), ErrorCode::bad_shape, "no area"));
}

TEST_CASE("a polygon refuses bad numbers and absurd sizes") {
    for (const float bad : non_finite()) {
        CHECK(polygon({{0, 0}, {1, 0}, {bad, 1}}).error().index() == 2);
        CHECK(is_refused(polygon(unit_square(), {.cell_size = bad}), ErrorCode::not_finite, "cell size"));
        CHECK(is_refused(polygon(unit_square(), {.tolerance = bad}), ErrorCode::not_finite, "tolerance"));
    }
    CHECK(is_refused(polygon(unit_square(), {.cell_size = 0}), ErrorCode::out_of_range, "cell size"));
    CHECK(is_refused(polygon(unit_square(), {.mass = 0}), ErrorCode::out_of_range, "mass"));
    CHECK(is_refused(polygon(unit_square(), {.cell_size = 1e-30f}), ErrorCode::too_large, "too many cells"));
    CHECK(is_refused(polygon(Ring(limits::points + 1)), ErrorCode::too_large, "too many points"));
    check_solid(polygon(unit_square(), {.cell_size = 1e9f, .tolerance = 1e9f}), 1);
}

TEST_CASE("a polyomino has the area of its tiles, and is centered") {
    const auto tee = polyomino({"....", ".###", "..#"}, {.tile_size = 1});
    check_solid(tee, 4);
    World world;
    const auto body = add(world, tee);
    CHECK(body.bounds().upper == Vec2{1.5f, 1});
    CHECK(body.center().y == around(0.25, 1e-4));

    check_solid(polyomino({"#"}, {.divisions = 1}), 0.25);
    check_solid(polyomino({"# ", " #"}), 0.5);
    const auto hook = polyomino({"##.", "#.#", "###"});
    check_solid(hook, 1.75);
    CHECK(hook->rings.size() == 2);
}

TEST_CASE("a polyomino refuses tiles that are apart, or none") {
    const auto apart = polyomino({"##", "..", "#."});
    CHECK(is_refused(apart, ErrorCode::bad_shape, "not connected"));
    CHECK(apart.error().index() == 2);
    CHECK(is_refused(polyomino({}), ErrorCode::bad_shape, "no tile"));
    CHECK(is_refused(polyomino({"#"}, {.divisions = 0}), ErrorCode::out_of_range, "divisions"));
    CHECK(is_refused(polyomino({std::string(20'000, '#')}), ErrorCode::too_large, "too many"));
}
