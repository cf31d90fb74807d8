#include "scenes/games/bridge/truss.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace demos::bridge {
namespace {

using namespace pliant;

constexpr float point_mass = 20;
constexpr float beam_strength = 8000;  // N.
constexpr float longest_beam = 2.7f;
constexpr float shortest_beam = 0.7f;
constexpr float deck_radius = 0.1f;
constexpr float deck_y = -deck_radius;  // Its top is level with the road.
constexpr float deck_snap = 0.45f;      // A point this near to that height goes there.
constexpr float footing_y = -1.7f;

Blueprint anchors(float y, float radius) {
    Blueprint pair;
    for (const float x : {-half_span, half_span})
        pair.add_mass({.position = {x, y}, .mass = point_mass, .pinned = true, .radius = radius});
    return pair;
}

/// From -1 when it is about to be crushed to 1 when it is about to tear.
float load_of(ConstLinkView beam) {
    return beam.force() / beam_strength;
}

Color load_color(float load) {
    const float severity = std::abs(load);
    return severity < 0.5f ? mix(palette::mint, palette::amber, 2 * severity)
                           : mix(palette::amber, Color{255, 72, 88}, 2.5f * (severity - 0.5f));
}

void paint_beam(Canvas& canvas, Vec2 from, Vec2 to, bool is_deck, Color color) {
    if (is_deck) canvas.cord(std::array{from, to}, 2 * deck_radius + canvas.pixels(1), palette::cream);
    canvas.line(from, to, 0.11f, color);
}

}  // namespace

Truss::Truss(World& world, float beam_stiffness)
    : world_(world),
      beam_stiffness_(beam_stiffness),
      deck_(world
                .add_body(anchors(deck_y, deck_radius),
                          {.friction = 1,
                           .filter = {.layers = layer::deck, .mask = layer::rock | layer::truck},
                           .self_collision = false})
                .value()),
      frame_(world.add_body(anchors(footing_y, 0), {.filter = {.layers = layer::frame, .mask = layer::rock}}).value()) {
}

Plan Truss::plan(Vec2 cursor) const {
    const bool is_deck = std::abs(cursor.y - deck_y) < deck_snap;
    Plan plan{.point = {cursor.x, is_deck ? deck_y : cursor.y}, .is_deck = is_deck};
    const QueryFilter rock{.bodies = false};
    if (plan.point.y < water_level || find_nearest(world_, plan.point, deck_radius, rock).value()) return plan;

    std::array<NearMass, 8> room;
    const QueryFilter points{.mask = layer::deck | layer::frame};
    for (const NearMass found : find_nearest_masses(world_, plan.point, room, longest_beam, points).value()) {
        if (found.distance < shortest_beam) break;
        const Vec2 end = place_of(found.mass);
        const auto is_in_the_way = [&](MassRef nearer) {
            return dot(normalized(place_of(nearer) - plan.point), normalized(end - plan.point)) > 0.98f;
        };
        if (std::none_of(plan.neighbors.begin(), plan.neighbors.end(), is_in_the_way) &&
            !cast_ray(world_, plan.point, end, rock).value())
            plan.neighbors.push_back(found.mass);
    }
    return plan;
}

void Truss::build(const Plan& plan) {
    const BodyView body = world_.body(plan.is_deck ? deck_ : frame_);
    const MassDef def{.position = plan.point, .mass = point_mass, .radius = plan.is_deck ? deck_radius : 0};
    const MassRef point = built_.emplace_back(MassRef{body.id(), body.add_mass(def).value()});
    for (const MassRef neighbor : plan.neighbors) {
        const LinkDef beam{.stiffness = beam_stiffness_,
                           .damping = 300,
                           .solid = plan.is_deck && neighbor.body == deck_,
                           .breaking_tension = beam_strength,
                           .breaking_compression = beam_strength};
        world_.add_link(point, neighbor, beam).value();
    }
}

void Truss::undo() {
    if (built_.empty()) return;
    world_.body(built_.back().body).remove_mass(built_.back().mass).value();
    built_.pop_back();
}

void Truss::splinter() {
    for (const BrokenLink& broken : world_.events().broken_links) {
        const Vec2 middle = lerp(place_of(broken.ends[0]), place_of(broken.ends[1]), 0.5f);
        for (const MassRef end : broken.ends) {
            const Vec2 half = place_of(end) - middle;
            const BodyDef flung{.position = middle + half / 2,
                                .angle = angle_of(half),
                                .velocity = half + Vec2{0, 2},
                                .spin = -5 * half.x,
                                .filter = {.layers = layer::debris, .mask = layer::rock}};
            if (const auto piece = world_.add_body(crate({.size = {0.8f * length(half), 0.1f}}), flung))
                splinters_.push_back(*piece);
        }
    }
    std::erase_if(splinters_, [&](BodyId piece) {
        return world_.body(piece).bounds().upper.y < scenery.lower.y && world_.remove_body(piece);
    });
}

float Truss::greatest_load() const {
    float greatest = 0;
    for (const LinkId beam : world_.links()) greatest = std::max(greatest, std::abs(load_of(world_.link(beam))));
    return std::min(greatest, 1.0f);
}

void Truss::paint(Canvas& canvas, float blend) const {
    for (const BodyId piece : splinters_) {
        const Points corners = world_.body(piece).outline(blend);
        paint_beam(canvas, lerp(corners[0], corners[3], 0.5f), lerp(corners[1], corners[2], 0.5f), false,
                   load_color(1));
    }
    for (const bool is_deck : {false, true}) {
        for (const LinkId id : world_.links()) {
            const ConstLinkView beam = world_.link(id);
            if (beam.is_solid() != is_deck) continue;
            paint_beam(canvas, place_of(beam.ends()[0], blend), place_of(beam.ends()[1], blend), is_deck,
                       load_color(load_of(beam)));
        }
    }
    for (const BodyId id : {frame_, deck_}) {
        const ConstBodyView body = world_.body(id);
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const bool is_anchor = body.mass_at(i).is_pinned();
            canvas.circle(body.positions(blend)[i], is_anchor ? 0.22f : 0.15f,
                          is_anchor ? palette::rose : palette::cream);
            canvas.circle(body.positions(blend)[i], 0.07f, palette::ground);
        }
    }
}

void Truss::paint_plan(Canvas& canvas, const Plan& plan, float blend) const {
    const Color color = faded(plan.is_sound() ? palette::cream : palette::coral, 0.45f);
    for (const MassRef neighbor : plan.neighbors) {
        const bool is_deck = plan.is_deck && neighbor.body == deck_;
        canvas.line(plan.point, place_of(neighbor, blend), is_deck ? 2 * deck_radius : 0.06f, color);
    }
    canvas.circle(plan.point, longest_beam, faded(color, 0.07f));
    canvas.circle(plan.point, 0.15f, plan.is_sound() ? palette::cream : palette::coral);
}

Vec2 Truss::place_of(MassRef point, float blend) const {
    return world_.mass_at(point).position(blend);
}

}  // namespace demos::bridge
