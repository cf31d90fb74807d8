#pragma once

#include <cstdint>

#include <pliant/detail/solver/dynamics.hpp>
#include <pliant/detail/solver/response.hpp>

// A soft body that is squeezed too far would fold inside out, so it hardens: its forces are multiplied by a function of
// its elastic energy. They then still have a potential, and can't flutter. Scaled inertia keeps them stable.

namespace pliant::detail {

/// J, past which a body hardens. 0 if it never does.
template <Scalar T>
T onset_of(const SolverBody<T>& own) {
    const T squash = own.parts().squash_energy * squared(Tuning<T>::hardening_strain);
    return squash > 0 ? greater(squash, own.body->history.onset_energy) : T(0);
}

/// (rad/s)^2, of the body's squashing without hardening.
template <Scalar T>
T square_squash_rate(const Body<T>& body) {
    return 2 * body.prepared.squash_energy / (body.prepared.inertia > 0 ? body.prepared.inertia : T(1));
}

/// s, the damping over the stiffness that a body has from lying in a pile.
template <Scalar T>
T resting_lag(const History<T>& history) {
    return Tuning<T>::resting_lag * greater(history.rest_time / Tuning<T>::sleep_time - 1, T(0));
}

inline namespace PLIANT_TARGET {

/// Keeps only the share `kept` of each free mass's velocity relative to `motion`.
template <Scalar T>
PLIANT_FLATTEN void damp_toward(const Body<T>& body, const V2<T>* x, V2<T>* v, const WholeMotion<T>& motion, T kept) {
    const T* w = body.masses.inverse_mass.data();
    for_lanes<T>(body.masses.size(), [=](auto at) {
        const auto whole = at.all(motion.velocity) + perp(at(x) - at.all(motion.center)) * at.all(motion.spin);
        at.set(v, at(v) + if_free(at(w), (whole - at(v)) * at.all(1 - kept)));
    });
}

}  // namespace PLIANT_TARGET

/// Whether the solve's pushes on the body are needed, to tell a squeeze from a stretch.
template <Scalar T>
bool is_near_onset(const SolverBody<T>& own) {
    return 2 * own.energy > own.parts().squash_energy * squared(Tuning<T>::hardening_strain);
}

/// Measures the body's energy, unless it can't have come near the onset since the last time.
template <Scalar T>
void watch_energy(const Island<T>& island, SolverBody<T>& own) {
    using Tune = Tuning<T>;
    const Body<T>& body = *own.model;
    History<T>& history = own.body->history;
    const bool is_due = is_near_onset(own) || 8 * own.unmeasured > Tune::hardening_strain * own.surface().size;
    if (body.prepared.squash_energy <= 0 || !is_due) return;
    own.energy = stored_energy(body.prepared, &island.nodes.x[own.first]);
    own.unmeasured = 0;

    // A squeeze does at least twice the work that it stores. What else is stored, by a pull or an edit, is its own.
    const bool is_squeezed = own.squeeze > own.energy && !own.is_morphing;
    const T kept = history.hardening > 1 && !own.is_morphing ? decay(1 / Tune::resting_lag, island.h) : T(0);
    history.onset_energy = is_squeezed ? lesser(history.onset_energy, own.energy)
                                       : lesser(own.energy + (onset_of(own) - own.energy) * kept, own.energy);
}

/// Damps a plain body that lies in a pile. The sway of a whole pile hardly deforms each, so once a step is too seldom.
/// `stiffness` is the share that it has of what is stable without damping.
template <Scalar T>
void calm(Island<T>& island, const SolverBody<T>& own, T stiffness) {
    const Body<T>& body = *own.model;
    const T kept =
        greater(decay(resting_lag(own.body->history) * square_squash_rate(body), island.h), 2 * stiffness - 1);
    if (kept >= 1 || island.substep == 0) return;
    damp_toward(body, &island.nodes.x[own.first], &island.nodes.v[own.first], whole_motion(island.nodes, own), kept);
}

/// Sets a soft body's hardening for the next substep, and the inertia scale that keeps it stable.
template <Scalar T>
void harden(Island<T>& island, SolverBody<T>& own) {
    using Tune = Tuning<T>;
    constexpr T greatest_excess = 16;
    constexpr T easing = T(0.9);
    const Body<T>& body = *own.model;
    History<T>& history = own.body->history;
    const T onset = onset_of(own);
    const T load = onset > 0 ? own.energy / onset : T(0);
    const T excess = clamped(load - 1, T(0), greatest_excess);
    history.hardening = 1 + Tune::hardening_gain * squared(excess);
    const T tangent = history.hardening + 4 * Tune::hardening_gain * (1 + excess) * excess;

    const Pace<T>& pace = body.prepared.pace;
    const T rate = pace.unstrained_rate + (pace.substep_rate - pace.unstrained_rate) * lesser(load, T(1));
    const T needed = tangent * squared(own.is_implicit ? pace.slowing : rate * island.h);
    const T least = needed > T(1.001) ? needed : T(1);
    const T eased = greater(least, history.inertia_scale * easing);
    if (eased == 1 && !own.is_scaled && history.inertia_scale == 1) return calm(island, own, needed);

    // The load on a hardened body would bounce on it, since its own damping is that of a far softer one.
    // The damping of rest doesn't grow with it, or a pinched body would roll out as slowly as tar.
    const T lag = (Tune::hardening_lag * (tangent - 1) + resting_lag(history)) / eased;
    const T kept = 1 / (1 + lag * island.h * square_squash_rate(body));
    // A vibration that loses its velocity in every substep is stable at only half the stiffness.
    scale_inertia(island.nodes, own, least > 1 ? greater(eased, least * 2 / (1 + kept)) : eased);
    if (lag == 0 || !own.is_scaled) return;
    for (std::uint32_t node = own.first; node < own.first + own.count; ++node) {
        if (island.nodes.inverse_mass[node] > 0) island.nodes.v[node] *= kept;
    }
}

/// `free` are the velocities before the solve.
template <Scalar T>
void measure_squeeze(const Island<T>& island, SolverBody<T>& own, const V2<T>* free) {
    own.squeeze = (own.is_implicit ? own.inward_push : inward_push(island.nodes, own, free)) / island.solve_time();
}

}  // namespace pliant::detail
