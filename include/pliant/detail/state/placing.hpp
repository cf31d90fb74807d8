#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <pliant/detail/state/reshape.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// Moves a body's masses at once, between steps. The input has been checked.

namespace pliant::detail {

/// Gives each mass a new place and velocity relative to the body's center and its motion: `change(index, arm,
/// velocity)`. The last step's positions follow, so that drawing between the two doesn't smear.
template <Scalar T, class Change>
void rearrange(State<T>& state, BodyId id, Change change) {
    Body<T>& body = state.bodies[id];
    Masses<T>& masses = body.masses;
    const WholeMotion<T> motion = whole_motion(body);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        V2<T> arm = masses.positions[i] - motion.center;
        V2<T> velocity = masses.velocities[i] - motion.velocity;
        change(i, arm, velocity);
        masses.positions[i] = masses.previous[i] = motion.center + arm;
        if (masses.inverse_mass[i] > 0) masses.velocities[i] = storable(motion.velocity + velocity);
    }
    body.previous_angle = body.angle;
    mark_moved(state, id);
}

template <Scalar T>
void teleport(State<T>& state, BodyId id, V2<T> center, T angle) {
    Body<T>& body = state.bodies[id];
    const V2<T> old_center = mean_of(body.prepared.shape, body.masses.positions.data());
    const V2<T> turn = turned_back(direction(angle), body.rotation);
    body.origin = center;
    body.angle = angle;
    body.rotation = direction(angle);
    for (V2<T>& position : body.masses.positions) position -= old_center;
    rearrange(state, id, [&](std::size_t, V2<T>& arm, V2<T>& velocity) {
        arm = turned(arm, turn);
        velocity = turned(velocity, turn);
    });
}

template <Scalar T>
void reset_shape(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    for_each_record(body, [&](auto& record) {
        if (std::exchange(record.shear_dent, {}) != V2<T>{} || record.dent != 0) mark_changed(body);
        record.rest -= std::exchange(record.dent, T(0));
    });
    const T spin = whole_motion(body).spin;
    rearrange(state, id, [&](std::size_t i, V2<T>& arm, V2<T>& velocity) {
        arm = turned(body.prepared.shape.offsets[i], body.rotation);
        velocity = perp(arm) * spin;
    });
}

template <Scalar T>
void scale(State<T>& state, BodyId id, T factor) {
    Body<T>& body = state.bodies[id];
    std::vector<V2<T>> rest = body.masses.rest;
    for (V2<T>& point : rest) point *= factor;
    for (V2<T>& point : body.morph.rest) point *= factor;
    set_rest_shape(state, id, rest, factor);
    rearrange(state, id, [&](std::size_t, V2<T>& arm, V2<T>& velocity) {
        arm *= factor;
        velocity *= factor;
    });
}

/// Left for right, about the body's center.
template <Scalar T>
void mirror(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    const auto flip = [](V2<T>& point) { point.x = -point.x; };
    std::for_each(body.masses.rest.begin(), body.masses.rest.end(), flip);
    std::for_each(body.morph.rest.begin(), body.morph.rest.end(), flip);
    for_each_rider(state, id, flip);
    flip(body.scale);
    for (Record<Triangle, T>& triangle : body.triangles) {
        std::swap(triangle.masses[1], triangle.masses[2]);
        triangle.shear_dent.y = -triangle.shear_dent.y;
    }
    for (Record<Bend, T>& bend : body.bends) bend.rest = -bend.rest;
    auto begin = body.ring_points.begin();
    for (const std::size_t end : body.ring_ends) {
        const auto ring_end = body.ring_points.begin() + static_cast<std::ptrdiff_t>(end);
        std::reverse(std::exchange(begin, ring_end), ring_end);
    }
    body.angle = -body.angle;
    body.rotation.y = -body.rotation.y;
    body.spin = -body.spin;
    mark_changed(body);
    prepare_shape(state, body);
    rearrange(state, id, [&](std::size_t, V2<T>& arm, V2<T>& velocity) {
        flip(arm);
        flip(velocity);
    });
}

}  // namespace pliant::detail
