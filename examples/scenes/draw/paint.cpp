#include "scenes/draw/paint.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "scenes/draw/liquid.hpp"
#include "scenes/draw/solid.hpp"

namespace demos {
namespace {

using pliant::MassIndex;

constexpr float thinnest_pixels = 3;

Color color_of(pliant::BodyId id) {
    return palette::bright(id.index);
}

void paint_strand(Canvas& canvas, Vec2 from, Vec2 to, float radius, Color color) {
    canvas.cord(std::array{from, to}, std::max(2 * radius, canvas.pixels(thinnest_pixels)), color);
}

void paint_links(Canvas& canvas, const pliant::World& world, float blend) {
    for (const pliant::LinkId id : world.links()) {
        const auto [first, second] = world.link(id).ends();
        const pliant::ConstMassView from = world.mass_at(first);
        const pliant::ConstMassView to = world.mass_at(second);
        const bool is_rope = first.body == second.body;
        paint_strand(canvas, from.position(blend), to.position(blend),
                     is_rope ? std::min(from.radius(), to.radius()) : 0,
                     is_rope ? color_of(first.body) : palette::slate);
    }
}

/// A body without an outline: its springs, and its masses as balls.
void paint_bare(Canvas& canvas, pliant::ConstBodyView body, Color color, float blend) {
    const auto positions = body.positions(blend);
    for (const auto spring : body.springs()) {
        const float radius = std::min(body.mass_at(spring.masses[0]).radius(), body.mass_at(spring.masses[1]).radius());
        paint_strand(canvas, positions[spring.masses[0]], positions[spring.masses[1]], spring.solid ? radius : 0,
                     color);
    }
    const bool is_capsule = body.is_rigid() && body.mass_count() == 2;
    for (MassIndex i = 0; i < body.mass_count() && !is_capsule; ++i) {
        paint_ball(canvas, positions[i], std::max(body.mass_at(i).radius(), canvas.pixels(thinnest_pixels / 2)), color);
    }
    if (body.is_rigid() && body.mass_count() == 1) {
        // A spoke shows the ball's spin.
        const Vec2 spoke = rotated(Vec2{body.mass_at(0).radius(), 0}, body.angle(blend));
        paint_strand(canvas, positions[0], positions[0] + spoke * 0.75f, 0, darker(color, 0.3f));
    }
}

}  // namespace

void paint_collider(Canvas& canvas, pliant::ConstColliderView collider, float blend) {
    if (!collider.is_enabled()) return;
    const Path path = to_path(collider.points(blend));
    const float rim = canvas.pixels(2);
    if (collider.radius() > 0) {
        canvas.cord(path, 2 * collider.radius(), palette::slate);
        canvas.cord(path, 2 * std::max(collider.radius() - rim, 0.0f), palette::ground);
    } else if (collider.is_filled()) {
        const Path inside = inflated(path, -rim / 2);
        canvas.fill(std::array{inside}, palette::ground, palette::ground);
        canvas.stroke(inside, Ends::closed, rim, palette::slate);
    } else {
        const Ends ends = collider.is_closed() ? Ends::closed : Ends::open;
        canvas.stroke(path, ends, canvas.pixels(thinnest_pixels), palette::slate);
    }
}

void paint_world(Canvas& canvas, const pliant::World& world, float blend) {
    paint_links(canvas, world, blend);
    for (const pliant::BodyId id : world.bodies()) paint_body(canvas, world.body(id), color_of(id), blend);
    for (const pliant::PoolId id : world.pools()) {
        const Path shore(world.pool(id).points().begin(), world.pool(id).points().end());
        canvas.fill(std::array{shore}, faded(palette::sky, 0.4f), faded(palette::sky, 0.2f));
    }
    if (!world.liquids().empty()) {
        pliant::LiquidSurface surface;
        paint_liquids(canvas, world, surface, blend);
    }
    // Last, to hide where a smoothed outline bulges into the ground.
    paint_colliders(canvas, world, blend);
}

void paint_body(Canvas& canvas, pliant::ConstBodyView body, Color color, float blend) {
    std::vector<Path> rings;
    for (std::size_t ring = 0; ring < body.ring_count(); ++ring) rings.push_back(to_path(body.ring(ring, blend)));

    if (rings.empty()) {
        paint_bare(canvas, body, color, blend);
    } else if (body.is_rigid() && body.mass_count() == 4) {
        paint_crate(canvas, rings.front(), body.clearance(), color);
    } else {
        paint_jelly(canvas, rings, body.clearance(), color);
    }
    paint_pins(canvas, body, blend);
}

void paint_sheet(Canvas& canvas, pliant::ConstBodyView body, std::size_t columns, std::span<const Color> colors,
                 float blend) {
    const Path points = to_path(body.positions(blend));
    const auto corner = [&](std::size_t i) { return Vertex{points[i], colors[i]}; };
    for (std::size_t i = 0; i + columns < points.size(); ++i) {
        if ((i + 1) % columns == 0) continue;
        canvas.triangle({corner(i), corner(i + 1), corner(i + columns + 1)});
        canvas.triangle({corner(i), corner(i + columns + 1), corner(i + columns)});
    }
    const auto thread = [&](std::size_t from, std::size_t to) {
        canvas.line(points[from], points[to], canvas.pixels(1.5f), lighter(mix(colors[from], colors[to], 0.5f), 0.16f));
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (i % columns != 0) thread(i - 1, i);
        if (i >= columns) thread(i - columns, i);
    }
    paint_pins(canvas, body, blend);
}

void paint_beams(Canvas& canvas, pliant::ConstBodyView body, float blend) {
    const auto positions = body.positions(blend);
    for (const auto spring : body.springs())
        canvas.line(positions[spring.masses[0]], positions[spring.masses[1]], canvas.pixels(1),
                    faded(palette::cream, 0.45f));
    for (const Vec2 position : positions) canvas.circle(position, canvas.pixels(2.5f), palette::cream);
}

void paint_pins(Canvas& canvas, pliant::ConstBodyView body, float blend) {
    const auto positions = body.positions(blend);
    for (MassIndex i = 0; i < body.mass_count(); ++i) {
        if (!body.mass_at(i).is_pinned()) continue;
        canvas.circle(positions[i], canvas.pixels(5), palette::night);
        canvas.circle(positions[i], canvas.pixels(3.5f), palette::cream);
    }
}

void paint_colliders(Canvas& canvas, const pliant::World& world, float blend) {
    for (const pliant::ColliderId id : world.colliders()) paint_collider(canvas, world.collider(id), blend);
}

}  // namespace demos
