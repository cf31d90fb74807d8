#pragma once

#include <chrono>
#include <concepts>
#include <memory>
#include <utility>
#include <vector>

#include <pliant/api/determinism.hpp>
#include <pliant/detail/collision/overlaps.hpp>
#include <pliant/detail/collision/passages.hpp>
#include <pliant/detail/collision/untangler.hpp>
#include <pliant/detail/cutting/tear.hpp>
#include <pliant/detail/liquid/edits.hpp>
#include <pliant/detail/solver/islands.hpp>
#include <pliant/detail/solver/watchers.hpp>
#include <pliant/detail/state/reshape.hpp>
#include <pliant/detail/world/engine.hpp>

namespace pliant::detail {

/// The step, with its scratch memory. Nothing in here affects a later step, so a copy of a world needs none of it.
template <Scalar T>
class Stepper {
public:
    Profile profile;

    void step(State<T>& state, const AnyIntegrator<T>& integrator, const Team& team) {
        lap();
        if (!state.gathers_events.value) state.events.clear();
        report_edits(state);
        prepare_bodies(state);
        profile.prepare = lap();

        aim_colliders(state);
        broad_phase_.find_pairs(state, team);
        if constexpr (std::floating_point<T>) ponds_.find(state, broad_phase_);
        broad_phase_.form_islands();
        if constexpr (std::floating_point<T>) ponds_.assign(broad_phase_);
        overlap_finder_.update(state, broad_phase_);
        passage_finder_.update(state, broad_phase_.active());
        profile.broad_phase = lap();

        islands_.run(state, integrator, broad_phase_, ponds_, team);
        move_colliders(state);
        profile.solve = lap();

        break_overloaded(state);
        watchers_.run(state, broad_phase_.active());
        count_bodies(state);
        cutting::tear_overloaded(state, broad_phase_.active());
        state.time += static_cast<decltype(state.time)>(state.settings.time_step);
        remove_expired(state);
        profile.events = lap();
    }

    void reserve(const Capacity& capacity) {
        broad_phase_.reserve(capacity.bodies, capacity.contacts);
        islands_.reserve(capacity.island_masses);
    }

private:
    void prepare_bodies(State<T>& state) {
        for (const BodyId id : state.bodies.keys()) {
            Body<T>& body = state.bodies[id];
            if (!body.morph.rest.empty() && !body.is_out()) advance_morph(state, id, rest_shape_);
            if (body.stale) preparer_.prepare(state, body);
            if (!body.asleep && !body.is_out()) untangler_.tend(state, id);
        }
    }

    /// The time since the last call.
    std::chrono::nanoseconds lap() {
        const auto before = std::exchange(lap_start_, std::chrono::steady_clock::now());
        return lap_start_ - before;
    }

    /// Those that earlier steps broke are gone already.
    static void break_overloaded(State<T>& state) {
        const BasicEvents<T>& events = state.events;
        for (auto i = events.broken_links.rbegin(); i != events.broken_links.rend() && state.links.contains(i->link);
             ++i)
            sever_link(state, i->link);
        for (auto i = events.broken_joints.rbegin();
             i != events.broken_joints.rend() && state.joints.contains(i->joint); ++i)
            remove_joint(state, i->joint);
    }

    void count_bodies(State<T>& state) {
        profile.islands = broad_phase_.island_count();
        profile.pairs = broad_phase_.pairs().size();
        profile.contacts = state.contacts.size();
        profile.masses = profile.springs = 0;
        for (const std::uint32_t slot : broad_phase_.active()) {
            ++state.report.awake_bodies;
            profile.masses += state.bodies[slot].masses.size();
            profile.springs += state.bodies[slot].springs.size();
        }
        for (const BodyId id : state.bodies.keys()) state.report.frozen_bodies += state.bodies[id].frozen ? 1 : 0;
    }

    Preparer<T> preparer_;
    BroadPhase<T> broad_phase_;
    Ponds<T> ponds_;
    OverlapFinder<T> overlap_finder_;
    PassageFinder<T> passage_finder_;
    Untangler<T> untangler_;
    Islands<T> islands_;
    Watchers<T> watchers_;
    std::chrono::steady_clock::time_point lap_start_;
    std::vector<V2<T>> rest_shape_;
};

template <Scalar T>
Stepper<T>& stepper_of(Engine<T>& engine) {
    if (!engine.stepper.value) engine.stepper.value = std::make_shared<Stepper<T>>();
    return *engine.stepper.value;
}

template <Scalar T>
void step_with(Engine<T>& engine, State<T>& state, const AnyIntegrator<T>& integrator) {
    stepper_of(engine).step(state, integrator, Team(engine.executor.value));
    engine.profile.value = stepper_of(engine).profile;
}

// Only pliant::compiled has these.
void step_avx2(Engine<float>& engine, State<float>& state);
void reserve_avx2(Engine<float>& engine, const Capacity& capacity);

template <Scalar T>
void step(Engine<T>& engine, State<T>& state) {
    if constexpr (std::floating_point<T>) static_cast<void>(&has_solver_probe<T>);
#ifdef PLIANT_RUNTIME_AVX2
    if (__builtin_cpu_supports("avx2")) return step_avx2(engine, state);
#endif
    step_with(engine, state, engine.integrator);
}

template <Scalar T>
void reserve(Engine<T>& engine, const Capacity& capacity) {
#ifdef PLIANT_RUNTIME_AVX2
    if (__builtin_cpu_supports("avx2")) return reserve_avx2(engine, capacity);
#endif
    stepper_of(engine).reserve(capacity);
}

}  // namespace pliant::detail
