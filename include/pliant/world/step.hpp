#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <memory>
#include <vector>

#include <pliant/detail/collision/overlaps.hpp>
#include <pliant/detail/collision/watchers.hpp>
#include <pliant/detail/storage/reshape.hpp>
#include <pliant/detail/surgery/tear.hpp>
#include <pliant/world/island_step.hpp>

namespace pliant::detail {

/// The step, with its scratch memory. Nothing in here outlasts a step, so a copy of a world needs none of it.
template <Scalar T>
class Stepper {
public:
    void step(State<T>& state, const AnyIntegrator<T>& integrator) {
        if (!state.gathers_events.is_set) state.events.clear();
        report_edits(state);
        prepare_bodies(state);
        aim_colliders(state);
        broad_phase_.run(state);
        overlap_finder_.update(state, broad_phase_);
        run_islands(state, integrator);
        move_colliders(state);
        break_overloaded(state);
        watchers_.run(state, broad_phase_.active());
        count_bodies(state);
        surgery::tear_overloaded(state, broad_phase_.active());
        state.time += static_cast<decltype(state.time)>(state.settings.time_step);
    }

private:
    void prepare_bodies(State<T>& state) {
        for (const BodyId id : state.bodies.keys()) {
            Body<T>& body = state.bodies[id];
            if (!body.morph.rest.empty() && !body.is_out()) advance_morph(state, id, rest_shape_);
            if (body.stale) preparer_.prepare(state, body);
        }
    }

    void run_islands(State<T>& state, const AnyIntegrator<T>& integrator) {
        // Sleepers keep their contacts and loads, so that they still read as resting, and wake as they were.
        const auto sleeps = [&](BodyId id) { return state.bodies.contains(id) && state.bodies[id].asleep; };
        std::erase_if(state.contacts, [&](const BasicContact<T>& contact) { return !sleeps(contact.body); });
        state.contacts.reserve(spare);
        loads_.clear();
        std::copy_if(state.loads.begin(), state.loads.end(), std::back_inserter(loads_),
                     [&](const Load<T>& load) { return sleeps(load.key.body); });
        const std::size_t kept = loads_.size();

        state.report = {};
        for (std::size_t i = 0; i < broad_phase_.island_count(); ++i) {
            const int substeps = island_step_.run(state, integrator, broad_phase_, i, loads_);
            state.report.substeps = greater(state.report.substeps, substeps);
        }
        if (loads_.size() > kept) std::sort(loads_.begin(), loads_.end(), comes_before<T>);
        state.loads = loads_;
    }

    /// Those that earlier steps broke are gone already.
    static void break_overloaded(State<T>& state) {
        const BasicEvents<T>& events = state.events;
        for (auto i = events.broken_links.rbegin(); i != events.broken_links.rend() && state.links.contains(i->link);
             ++i)
            remove_link(state, i->link);
        for (auto i = events.broken_joints.rbegin(); i != events.broken_joints.rend() && state.joints.contains(*i); ++i)
            remove_joint(state, *i);
    }

    void count_bodies(State<T>& state) const {
        for (const std::uint32_t slot : broad_phase_.active()) {
            ++state.report.awake_bodies;
            if (state.bodies[slot].prepared.softened) ++state.report.softened_bodies;
        }
        for (const BodyId id : state.bodies.keys()) state.report.frozen_bodies += state.bodies[id].frozen ? 1 : 0;
    }

    Preparer<T> preparer_;
    BroadPhase<T> broad_phase_;
    OverlapFinder<T> overlap_finder_;
    IslandStep<T> island_step_;
    Watchers<T> watchers_;
    std::vector<Load<T>> loads_;
    std::vector<V2<T>> rest_shape_;
};

/// Scratch memory that is made on first use, and is neither copied nor overwritten along with its owner.
template <class Value>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch(Scratch&&) noexcept = default;
    Scratch& operator=(const Scratch& /*other*/) { return *this; }  // NOLINT(*-self-assignment)
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;

    Value& get() {
        if (!value_) value_ = std::make_unique<Value>();
        return *value_;
    }

private:
    std::unique_ptr<Value> value_;
};

}  // namespace pliant::detail
