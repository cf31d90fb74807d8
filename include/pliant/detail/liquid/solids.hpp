#pragma once

#include <cstdint>
#include <optional>

#include <pliant/detail/liquid/tuning.hpp>
#include <pliant/detail/state/places.hpp>

// Finds the bodies and colliders that a particle is inside of, and takes it out.

namespace pliant::detail {

/// A skin with nothing in it is a bag: it has no inside, and holds liquid.
template <Scalar T>
bool has_inside(const Body<T>& body) {
    return !is_limp(body);
}

/// m, of an edge of a body. A liquid doesn't keep the skin's distance, so that a draft is true.
template <Scalar T>
T radius_of(const Body<T>& body, const SurfaceEdge& edge) {
    return lesser(body.masses.radius[edge.a], body.masses.radius[edge.b]);
}

/// A body or a collider, by its slot.
struct Obstacle {
    std::uint32_t body = none;
    std::uint32_t collider = none;
};

/// Calls `visit(stroke, the velocity there)` for each of its edges, measured from `frame`.
template <Scalar T, class Visit>
void for_each_stroke(const State<T>& state, Obstacle obstacle, V2<T> frame, Visit visit) {
    if (obstacle.body == none) {
        const Collider<T>& collider = state.colliders[obstacle.collider];
        const Path<T>& path = collider.path;
        const PathTrace<T> trace{path.points, path.radius, path.closed, path.filled, collider.pose};
        for (std::uint32_t i = 0; i < path.edge_count(); ++i)
            visit(trace.seen_from(frame).stroke(i), collider.travel(i, T(1)));
        return;
    }
    const Body<T>& body = state.bodies[obstacle.body];
    const auto place = [&](MassIndex mass) { return body.masses.positions[mass] + (body.origin - frame); };
    for (const SurfaceEdge& edge : body.prepared.surface.edges) {
        visit(
            Stroke<T>{place(edge.a), place(edge.b), radius_of(body, edge), has_inside(body) ? edge.sides : Sides::both},
            body.masses.velocities[edge.a]);
    }
}

/// The first that has `point` inside, of those that `filter` meets. One-way colliders have no inside.
template <Scalar T>
std::optional<Obstacle> obstacle_at(const State<T>& state, V2<T> point, const Filter& filter) {
    std::optional<Obstacle> found;
    const auto is_under = [](const Stroke<T>& edge) {
        return length_squared(offset_from_segment(V2<T>{}, edge.a, edge.b)) < squared(edge.radius);
    };
    state.collider_tree.query(box_around(point), [&](ColliderPart part) {
        const Collider<T>& collider = state.colliders[part.collider];
        if (found || collider.is_one_way() || !collide(filter, collider.def.filter)) return;
        const auto edge_of = [&](std::uint32_t i) {
            return Stroke<T>{collider.point(i) - point, collider.point(collider.path.next(i)) - point,
                             collider.path.radius};
        };
        bool is_inside = part.edge != none && is_under(edge_of(part.edge));
        if (part.edge == none) {
            const V2<T> beyond{state.collider_tree.box_of(collider.leaves.back()).upper.x, point.y};
            state.collider_tree.query(box_around(point, beyond), [&](ColliderPart each) {
                if (each.collider != part.collider || each.edge == none) return;
                is_inside = is_inside != ray_crosses(V2<T>{}, edge_of(each.edge).a, edge_of(each.edge).b);
            });
        }
        if (is_inside) found = {.collider = part.collider};
    });
    for_each_body_near(state, box_around(point), [&](std::uint32_t slot) {
        if (found || state.bodies[slot].is_out() || !collide(filter, state.bodies[slot].def.filter)) return;
        bool is_inside = false, is_covered = false;
        for_each_stroke(state, {.body = slot}, point, [&](const Stroke<T>& edge, V2<T>) {
            is_inside = is_inside != (edge.sides == Sides::outline && ray_crosses(V2<T>{}, edge.a, edge.b));
            is_covered = is_covered || (edge.radius > 0 && is_under(edge));
        });
        if (is_inside || is_covered) found = {.body = slot};
    });
    return found;
}

/// Whether a collider other than `own` lies across the way from `point`.
template <Scalar T>
bool is_barred(const State<T>& state, V2<T> point, V2<T> way, const Filter& filter, Obstacle own) {
    bool barred = false;
    state.collider_tree.query(box_around(point, point + way), [&](ColliderPart part) {
        const Collider<T>& collider = state.colliders[part.collider];
        if (barred || part.edge == none || part.collider == own.collider || !collide(filter, collider.def.filter))
            return;
        barred = crossing_share(V2<T>{}, way, collider.point(part.edge) - point,
                                collider.point(collider.path.next(part.edge)) - point)
                     .has_value();
    });
    return barred;
}

/// Carries a particle for a step toward the nearest free place outside what it is in. False if it is in nothing.
template <Scalar T>
bool escape(const State<T>& state, const Liquid<T>& liquid, Particle<T>& particle) {
    using Tune = LiquidTuning<T>;
    const V2<T> point = particle.place();
    const Filter& filter = liquid.def.filter;
    const std::optional<Obstacle> host = obstacle_at(state, point, filter);
    if (!host) return false;

    const T dt = state.settings.time_step;
    const T stride = state.meters(Tune::escape_speed) * dt;
    std::optional<V2<T>> best;
    particle.velocity = {};
    for_each_stroke(state, *host, point, [&](const Stroke<T>& edge, V2<T> velocity) {
        const V2<T> foot = -offset_from_segment(V2<T>{}, edge.a, edge.b);
        const bool is_behind = edge.sides == Sides::outline && dot(foot, outward(edge.a, edge.b)) >= 0;
        const V2<T> out = is_behind ? outward(edge.a, edge.b) : has_direction(foot) ? -normalized(foot) : upward(state);
        const V2<T> way = foot + out * (edge.radius + Tune::contact_distance * liquid.def.spacing);
        if (best && length_squared(way) >= length_squared(*best)) return;
        if (is_barred(state, point, way, filter, *host) || obstacle_at(state, point + way, filter)) return;
        best = way;
        particle.velocity = velocity;
    });
    // In the midst of tiles there is no such place, and it rises to the next.
    const V2<T> rise = host->body == none ? upward(state) * stride : V2<T>{};
    particle.travel = best ? capped(*best, stride) : rise;
    if (best && !is_barred(state, point, particle.travel + particle.velocity * dt, filter, *host))
        particle.travel += particle.velocity * dt;
    particle.position += converted<typename ScalarTraits<T>::Precise>(particle.travel);
    particle.offset = -1;
    particle.acceleration = {};
    return true;
}

}  // namespace pliant::detail
