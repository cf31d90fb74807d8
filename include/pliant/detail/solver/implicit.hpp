#pragma once

#include <cstddef>
#include <utility>

#include <pliant/detail/state/whole_motion.hpp>

// A body that is too stiff for the substep answers to every force and impulse through its `EffectiveMass`.

namespace pliant::detail {

/// Turns what some forces or impulses would do to loose masses into what they do to the body. Its momenta change by
/// just as much, even if the matrix is a little stale.
template <Scalar T>
void spread(Prepared<T>& parts, const V2<T>* x, V2<T>* changes) {
    if (parts.pinned) return parts.effective_mass.filter(changes);
    const auto add = [&](V2<T> center, V2<T> velocity, T spin) {
        for_lanes<T>(parts.shape.shares.size(), [=](auto at) {
            at.set(changes, at(changes) + at.all(velocity) + perp(at(x) - at.all(center)) * at.all(spin));
        });
    };
    const WholeMotion<T> whole = whole_motion(parts.shape, x, changes);
    add(whole.center, -whole.velocity, -whole.spin);
    parts.effective_mass.filter(changes);
    const WholeMotion<T> error = whole_motion(parts.shape, x, changes);
    add(whole.center, whole.velocity - error.velocity, whole.spin - error.spin);
}

/// How an implicit body takes one substep.
template <Scalar T>
struct ImplicitStep {
    Body<T>* body = nullptr;  ///< Null for any other body.
    MassWeights<T> weights{};
    T glance = 0;        ///< s, by which its forces are found ahead of time. That is damping over stiffness.
    bool flows = false;  ///< Its forces are all found at one place. See `wear_down_ahead`.
};

/// Any stiffness and damping are stable with these, in a substep of length h. A little damping keeps the vibrations
/// that the matrix has slowed from feeding on its changes. Where elements whip round too fast for any matrix, it grows
/// to that of backward Euler.
template <Scalar T>
ImplicitStep<T> plan_implicit_step(Body<T>& body, T budget, T h, T roughness) {
    const T extra = clamped(roughness - Tuning<T>::smooth_motion, T(0), T(1));
    const T share = Tuning<T>::implicit_lag + (1 - Tuning<T>::implicit_lag) * extra;
    // The masses themselves bear this much of the stiffness.
    const T borne = lesser(1 / (body.prepared.pace.substep_rate * h), T(1));
    return {&body,
            {h * square_root((1 + 2 * share - squared(borne)) / budget), 2 * h * (1 - borne * borne) / budget},
            share * h};
}

/// How many times its yield force the matrix would bear in stopping a body's fastest flow. At least 1.
template <Scalar T>
T overload_of(const Body<T>& body, const V2<T>* x, const V2<T>* v, MassWeights<T> weights) {
    if (!body.def.plasticity) return 1;
    const T strain = body.prepared.effective_mass.strain_rate(x, v) * weights.span;
    return greater(strain / greater(body.def.plasticity->yield_strain, tiny<T>), T(1));
}

/// Leaves each element that flows at `v` only its secant stiffness, so that the inertia which the matrix adds bears no
/// more than the yield. One that is about to reach its greatest dent will be springy again, and keeps it all.
template <Scalar T>
void take_secants(const Body<T>& body, const V2<T>* v, T span, Linearization<T>& linear) {
    const Prepared<T>& parts = body.prepared;
    const auto flow_of = [&](const auto& term) {
        T rate = 0;
        for (const auto& [mass, gradient] : linear.slopes_of(term)) rate += dot(gradient, v[mass]);
        return rate * span;
    };
    const auto scale = [](auto& term, T flow, T yield, T room) {
        if (flow <= yield || 2 * flow >= room) return;
        term.stiffness *= yield / flow;
        term.damping *= yield / flow;
    };
    for (std::size_t i = 0; i < linear.terms.size(); ++i) {
        auto& term = linear.terms[i];
        const std::size_t batch = term.element / width;
        const std::size_t lane = term.element % width;
        const auto scale_in = [&](const auto& kind, const Wear<T>& wear) {
            if (term.kind != &kind) return;
            const WearBatch<T>& own = wear.list[batch];
            const T dent = absolute(kind.list[batch].rest[lane] - own.undented[lane]);
            scale(term, absolute(flow_of(term)), own.yield[lane], own.limit[lane] - dent);
        };
        scale_in(parts.springs, parts.spring_wear);
        scale_in(parts.triangles, parts.triangle_wear);
        if (term.kind != &parts.solid) continue;
        auto& other = linear.terms[++i];  // A shear has two.
        const T flow = length(V2<T>{flow_of(term), flow_of(other)});
        const T room = greatest_shear(*body.def.plasticity) - length(parts.solid_wear[batch].dent[lane]);
        for (auto* each : {&term, &other}) scale(*each, flow, body.def.plasticity->yield_strain, room);
    }
}

/// Makes the matrix fit the positions `x`, and the flow at the velocities `v` if there are any.
template <Scalar T>
void refresh(Body<T>& body, const V2<T>* x, const V2<T>* v, MassWeights<T> weights, Linearization<T>& scratch) {
    Prepared<T>& parts = body.prepared;
    const T overload = v ? overload_of(body, x, v, weights) : T(1);
    const bool flowed = std::exchange(parts.effective_mass.overload, overload) > 1;
    if (!flowed && overload == 1 && parts.effective_mass.follow(parts.shape, x, weights)) return;
    linearize(parts, x, false, scratch);
    if (overload > 1) take_secants(body, v, weights.span, scratch);
    parts.effective_mass.factor(scratch, parts.shape, body.masses.inverse_mass.data(), x, weights);
}

/// Where the forces are to be found. A spinning body is seen larger, or it would have to stretch to swing the inertia
/// that the matrix adds.
template <Scalar T>
void anticipate(const ImplicitStep<T>& step, const V2<T>* x, const V2<T>* v, V2<T>* out) {
    const Body<T>& body = *step.body;
    const WholeMotion<T> whole = whole_motion(body.prepared.shape, x, v);
    const T glance = step.glance;
    const T growth = squared(whole.spin * step.weights.span);
    for_lanes<T>(body.masses.size(), [=](auto at) {
        const auto arm = at(x) - at.all(whole.center);
        const auto wobble = at(v) - at.all(whole.velocity) - perp(arm) * at.all(whole.spin);
        at.set(out, at(x) + (wobble * at.all(glance) + arm * at.all(growth)));
    });
}

}  // namespace pliant::detail
