#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <pliant/detail/solver/activity.hpp>
#include <pliant/detail/solver/rolling.hpp>
#include <pliant/detail/state/places.hpp>

// What an island's bodies take from a step besides their motion: damping, suspicion of overlap, and sleep.

namespace pliant::detail {

/// A body that has lain calmly on something for a while has its deformation damped, so that it comes to rest. One that
/// lies alone must be all but still for that.
template <Scalar T>
void damp(const State<T>& state, const SolverBody<T>& own) {
    Body<T>& body = *own.body;
    History<T>& history = body.history;
    const T dt = state.settings.time_step;
    V2<T>* const x = body.masses.positions.data();
    V2<T>* const v = body.masses.velocities.data();
    const WholeMotion<T> motion = whole_motion(own.parts().shape, x, v);
    if (!body.rigid) {
        track_angle(body, own.parts().shape, motion.spin * dt);
        history.stray_angle = body.def.locked_rotation ? history.stray_angle + (body.angle - body.previous_angle) : 0;
        const bool is_jolted =
            own.jolt > state.meters(own.supports > 1 ? Tuning<T>::impact_speed : Tuning<T>::settling_speed);
        const T gain = own.supports > 0 && own.parts().is_damped ? dt : -dt;
        history.rest_time = is_jolted ? 0 : clamped(history.rest_time + gain, T(0), 2 * Tuning<T>::sleep_time);
        const T rate = own.is_scaled ? body.wobble_damping * square_root(history.hardening / history.inertia_scale)
                                     : body.wobble_damping + resting_lag(history) * square_squash_rate(*own.model);
        if (rate > 0) damp_toward(*own.model, x, v, motion, decay(rate, dt));
    }
    recenter(state, body, motion.center);
}

template <Scalar T>
void note_overlap(const State<T>& state, const SolverBody<T>& own) {
    Body<T>& body = *own.body;
    const Surface<T>& surface = own.surface();
    History<T>& history = body.history;
    history.stuck_time = own.depth > surface.skin ? history.stuck_time + state.settings.time_step : 0;

    // The edges of an outline that is inside out would draw its neighbors in.
    const RingArea<T>& rings = own.parts().rings;
    history.suspect = history.suspect || history.is_let_go();
    history.knotted = own.depth > 0 && own.parts().squash_energy > 0 &&
                      measure(rings, body.masses.positions.data()).area < Tuning<T>::knotted_area * rings.rest;

    history.strayed = !encloses(body.reach, solid_bounds(body));
    history.depth = history.strayed ? deep_for(surface) : lesser(own.depth, 2 * deep_for(surface));
}

template <Scalar T>
void widen_if_strayed(State<T>& state, std::uint32_t slot) {
    const Body<T>& body = state.bodies[slot];
    if (!body.history.strayed) return;
    set_reach(state, slot, merged(body.reach, solid_bounds(body)));
    state.liquids.note_intrusion(body.reach);
}

/// Whether something that the game has set going would stop if the body slept, however slow it is.
template <Scalar T>
bool is_kept_moving(const State<T>& state, const Body<T>& body) {
    const Masses<T>& masses = body.masses;
    for (std::size_t i = 0; body.prepared.pinned && i < masses.size(); ++i) {
        if (masses.inverse_mass[i] == 0 && masses.velocities[i] != V2<T>{}) return true;
    }
    const auto runs = [&](JointId id) { return state.joints[id].turning.runs() || state.joints[id].sliding.runs(); };
    return !body.morph.rest.empty() || body.history.mending || body.history.crossed_time > 0 ||
           std::any_of(body.joints.begin(), body.joints.end(), runs);
}

/// An island sleeps once all of it has been still for a while. One that touches nothing must be far stiller, since a
/// slow drift or swing is all the motion that it has.
template <Scalar T>
void consider_sleep(Island<T>& island, bool may_sleep) {
    using Tune = Tuning<T>;
    const State<T>& state = *island.state;
    const auto all = [&](auto holds) { return std::all_of(island.bodies.begin(), island.bodies.end(), holds); };
    const T dt = state.settings.time_step;
    const T share = all([](const SolverBody<T>& own) { return own.supports == 0; }) ? Tune::adrift_share : 1;
    const T speed = state.meters(Tune::sleep_speed) * share;
    const bool still = state.settings.sleeping && all([&](const SolverBody<T>& own) {
                           const Body<T>& body = *own.body;
                           if (own.is_broken || own.drift != V2<T>{} || last_travel(body) > Tune::tremor * speed * dt)
                               return false;
                           if (is_kept_moving(state, body)) return false;
                           // A tremor that goes nowhere doesn't keep a pile awake.
                           const T turned_by = (body.angle - body.previous_angle) * body.prepared.surface.size / 2;
                           const V2<T> moved_by = mean_of(body.prepared.shape, body.masses.positions.data()) -
                                                  mean_of(body.prepared.shape, body.masses.previous.data());
                           History<T>& history = own.body->history;
                           history.shift = history.still_time > 0 ? history.shift + moved_by : moved_by;
                           history.turn = history.still_time > 0 ? history.turn + turned_by : turned_by;
                           return length(history.shift) + absolute(history.turn) < speed * Tune::sleep_time;
                       });
    for (const SolverBody<T>& own : island.bodies)
        own.body->history.still_time = still ? own.body->history.still_time + dt : 0;
    if (!may_sleep || !all([](const SolverBody<T>& own) { return own.body->history.still_time >= Tune::sleep_time; }))
        return;
    for (const SolverBody<T>& own : island.bodies) {
        own.body->asleep = true;
        stop(*own.body);
    }
}

/// Takes the bodies out of the island.
template <Scalar T>
void conclude(Island<T>& island, bool may_sleep) {
    for (const SolverBody<T>& own : island.bodies) resist_rolling(island, own);
    const auto look_ahead = [](const SolverBody<T>& next) {
        prefetch_all(next.body->masses.previous, next.body->masses.velocities);
    };
    island.for_each_body(look_ahead, [&](SolverBody<T>& own, std::size_t) {
        leave(island, own);
        if (own.is_broken) return;
        if (own.parts().wears()) record_damage(*own.body, island.state->settings.time_step);
        damp(*island.state, own);
        note_overlap(*island.state, own);
    });
    consider_sleep(island, may_sleep);
}

}  // namespace pliant::detail
