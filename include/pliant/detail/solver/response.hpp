#pragma once

#include <cstdint>
#include <utility>

#include <pliant/detail/solver/island.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// Reads and sets how a body answers to an impulse. See `SolverBody`.

namespace pliant::detail {

/// How a body moves as a whole.
template <Scalar T>
WholeMotion<T> whole_motion(const Nodes<T>& nodes, const SolverBody<T>& own) {
    const Prepared<T>& parts = own.parts();
    if (!own.is_whole) return whole_motion(parts.shape, &nodes.x[own.first], &nodes.v[own.first]);
    return {nodes.x[own.center], nodes.v[own.center], nodes.v[own.angle()].x, own.inertia / parts.mass};
}

/// Changes how a body moves as a whole, about `center`. Pins stay as they are.
template <Scalar T>
void add_motion(Nodes<T>& nodes, const SolverBody<T>& own, V2<T> center, V2<T> velocity, T spin) {
    if (own.is_whole && !own.parts().pinned) {
        nodes.v[own.center] += velocity;
        nodes.v[own.angle()].x += spin;
    }
    for (std::uint32_t node = own.first; !own.is_whole && node < own.first + own.count; ++node) {
        if (nodes.inverse_mass[node] > 0) nodes.v[node] += velocity + perp(nodes.x[node] - center) * spin;
    }
}

/// kg m^2/s: the impulses that its masses have had since they moved at `before`, by node, times their arms. Positive
/// inward. A matrix must not have spread them yet.
template <Scalar T>
T inward_push(const Nodes<T>& nodes, const SolverBody<T>& own, const V2<T>* before) {
    const V2<T> center = mean_of(own.parts().shape, &nodes.x[own.first]);
    T sum = 0;
    for (std::uint32_t node = own.first; node < own.first + own.count; ++node) {
        if (nodes.inverse_mass[node] > 0)
            sum += dot(center - nodes.x[node], nodes.v[node] - before[node]) / nodes.inverse_mass[node];
    }
    return sum;
}

/// Sets the inverse masses of a body's nodes.
template <Scalar T>
void set_response(Nodes<T>& nodes, const SolverBody<T>& own) {
    const Prepared<T>& parts = own.parts();
    const T share = own.is_rigid ? T(0) : 1 / own.body->history.inertia_scale;
    const T* inverse_mass = own.model->masses.inverse_mass.data();
    T* scaled = &nodes.inverse_mass[own.first];
    for_lanes<T>(own.count, [=](auto at) { at.set(scaled, at(inverse_mass) * at.all(share)); });
    const T rest = own.is_whole && !parts.pinned ? 1 - share : T(0);
    nodes.inverse_mass[own.center] = rest / parts.mass;
    nodes.inverse_mass[own.angle()] = own.inertia > 0 && own.body->can_turn() ? rest / own.inertia : 0;
}

/// Hands the rigid part of the masses' velocities to the body's center and angle.
template <Scalar T>
void split_motion(Nodes<T>& nodes, SolverBody<T>& own) {
    const WholeMotion<T> motion = whole_motion(nodes, own);
    add_motion(nodes, own, motion.center, -motion.velocity, -motion.spin);
    own.is_whole = true;
    own.inertia = motion.gyration * own.parts().mass;
    nodes.x[own.center] = motion.center;
    nodes.v[own.center] = motion.velocity;
    nodes.v[own.angle()] = {motion.spin, 0};
}

/// A solve leaves some rigid motion in the masses of a body that `is_whole`. This hands that over too.
template <Scalar T>
void strip_motion(Nodes<T>& nodes, const SolverBody<T>& own) {
    const V2<T>* x = &nodes.x[own.first];
    V2<T>* v = &nodes.v[own.first];
    const WholeMotion<T> inner = whole_motion(own.parts().shape, x, v);
    for_lanes<T>(own.count, [=](auto at) {
        at.set(v, at(v) - at.all(inner.velocity) - perp(at(x) - at.all(inner.center)) * at.all(inner.spin));
    });
    add_motion(nodes, own, inner.center, inner.velocity, inner.spin);
}

/// The reverse of `split_motion`.
template <Scalar T>
void join_motion(Nodes<T>& nodes, SolverBody<T>& own) {
    const WholeMotion<T> motion = whole_motion(nodes, own);
    own.is_whole = false;
    add_motion(nodes, own, motion.center, motion.velocity, motion.spin);
    for (const std::uint32_t node : {own.center, own.angle()}) nodes.clear(node);
}

/// Gives a soft body's deformation another inertia. More of it slows the deformation as a collision with the added
/// mass would. Less leaves the velocities as they are. Either way it loses energy, and keeps both momenta.
template <Scalar T>
void scale_inertia(Nodes<T>& nodes, SolverBody<T>& own, T scale) {
    const T before = std::exchange(own.body->history.inertia_scale, scale);
    if (own.is_scaled != (scale > 1)) {
        own.is_scaled = scale > 1;
        own.is_changed = true;
        if (own.is_whole) {
            join_motion(nodes, own);
        } else if (!own.parts().pinned) {
            split_motion(nodes, own);
        }
    }
    for (std::uint32_t node = own.first; scale > before && node < own.first + own.count; ++node) {
        if (nodes.inverse_mass[node] > 0) nodes.v[node] *= before / scale;
    }
    set_response(nodes, own);
}

}  // namespace pliant::detail
