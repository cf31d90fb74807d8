#include "scenes/draw/debug_view.hpp"

#include <algorithm>
#include <vector>

#include "scenes/draw/paint.hpp"

namespace demos {
namespace {

constexpr float strain_at_full_color = 0.1f;
constexpr float speed_at_full_color = 6;  // m/s

void paint_structure(Canvas& canvas, pliant::ConstBodyView body, float blend) {
    const Color ink = body.is_asleep() ? palette::slate : palette::cream;
    for (std::size_t ring = 0; ring < body.ring_count(); ++ring) {
        canvas.stroke(to_path(body.ring(ring, blend)), Ends::closed, canvas.pixels(1), faded(ink, 0.6f));
    }
    const auto positions = body.positions(blend);
    for (const auto spring : body.springs()) {
        const float strain = spring.rest_length > 0 ? spring.length / spring.rest_length - 1 : 0;
        canvas.line(positions[spring.masses[0]], positions[spring.masses[1]], canvas.pixels(1.2f),
                    diverging(palette::slate, strain / strain_at_full_color));
    }
    for (pliant::MassIndex i = 0; i < body.mass_count(); ++i) {
        if (const float radius = body.mass_at(i).radius(); radius > 0) {
            canvas.circle(positions[i], radius, faded(ink, 0.15f));
        }
        canvas.circle(positions[i], canvas.pixels(1.8f), ink);
    }
}

void paint_particles(Canvas& canvas, pliant::ConstLiquidView liquid, float blend) {
    const Color ink = liquid.is_asleep() ? palette::slate : palette::sky;
    const auto positions = liquid.positions(blend);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        canvas.circle(positions[i], liquid.settings().spacing / 3,
                      mix(ink, palette::cream, length(liquid.velocities()[i]) / speed_at_full_color));
    }
}

}  // namespace

void paint_stress(Canvas& canvas, pliant::ConstBodyView body, float blend) {
    // Each solid has its own scale, since wood bears ten thousand times the stress of jelly.
    const std::vector<pliant::Stress> stresses = body.stresses();
    float greatest = 1;
    for (const pliant::Stress& stress : stresses) greatest = std::max(greatest, stress.von_mises);
    const auto positions = body.positions(blend);
    for (std::size_t i = 0; i < stresses.size(); ++i) {
        const float sign = stresses[i].xx + stresses[i].yy < 0 ? -1 : 1;
        const Color color = diverging(palette::ground, sign * stresses[i].von_mises / greatest);
        const auto [a, b, c] = body.triangles()[i];
        canvas.triangle({Vertex{positions[a], color}, Vertex{positions[b], color}, Vertex{positions[c], color}});
    }
}

void paint_debug_view(Canvas& canvas, const pliant::World& world, float blend) {
    paint_colliders(canvas, world, blend);
    for (const pliant::LiquidId id : world.liquids()) paint_particles(canvas, world.liquid(id), blend);
    for (const pliant::BodyId id : world.bodies()) {
        paint_stress(canvas, world.body(id), blend);
        paint_structure(canvas, world.body(id), blend);
        paint_pins(canvas, world.body(id), blend);
    }
    for (const pliant::Contact& contact : world.contacts()) {
        canvas.line(contact.point, contact.point + contact.normal * canvas.pixels(14), canvas.pixels(1.5f),
                    palette::amber);
        canvas.circle(contact.point, canvas.pixels(3), palette::amber);
    }
}

}  // namespace demos
