#pragma once

#include <algorithm>
#include <cstdint>

#include <pliant/detail/collision/broad_phase.hpp>
#include <pliant/detail/solver/activity.hpp>
#include <pliant/detail/solver/hardening.hpp>
#include <pliant/detail/solver/island.hpp>

// An island's bodies share their substeps. One that would need more of them may use its matrix instead.

namespace pliant::detail {

/// Whether a body's matrix is worth its cost, if the island would else get by with `substeps`. Work is counted in
/// substeps of one mass. A body spends up to `max_substeps` on itself, which keeps its integrator's full accuracy.
template <Scalar T>
bool prefers_matrix(const Island<T>& island, const SolverBody<T>& own, int substeps, std::int64_t island_masses) {
    constexpr std::int64_t narrow_band = 32;
    const Pace<T>& pace = own.parts().pace;
    if (!pace.band || pace.substeps <= substeps) return false;
    const bool is_over = pace.substeps > island.state->settings.max_substeps;
    const std::int64_t side = 2 + *pace.band / 2;
    const std::int64_t saved = (pace.substeps - substeps) * (island_masses - (is_over ? 0 : own.count));
    return (is_over && *pace.band <= narrow_band) || saved > side * side * own.count * substeps;
}

/// Those that keep a body's inertia true if all its motion goes into squashing it. See `harden`.
template <Scalar T>
int substeps_for_strain(const SolverBody<T>& own) {
    const Pace<T>& pace = own.parts().pace;
    const T onset = pace.strained_substeps > pace.substeps ? onset_of(own) : T(0);
    if (onset <= 0) return pace.substeps;
    const T load = lesser(own.parts().mass * mean_square_speed(*own.body, {}) / 2, onset) / onset;
    return pace.substeps +
           count_up(nearest_whole(load * T(pace.strained_substeps - pace.substeps)), pace.strained_substeps);
}

/// The island has those that its liquids need.
template <Scalar T>
void choose_substeps(Island<T>& island, const BroadPhase<T>& broad) {
    const BasicWorldDef<T>& settings = island.state->settings;
    // Nothing rings in a rigid body, so the same work does more for it as sweeps than as substeps.
    const auto is_rigid = [](const SolverBody<T>& own) { return own.body->rigid; };
    const bool are_rigid = std::all_of(island.bodies.begin(), island.bodies.end(), is_rigid);
    int least = greater(island.substeps, are_rigid ? (settings.min_substeps + 1) / 2 : settings.min_substeps);
    auto masses = static_cast<std::int64_t>(island.particles);
    for (const SolverBody<T>& own : island.bodies) {
        // A hit must not fold the edges of a body that needs its matrix within one substep.
        const Pace<T>& pace = own.parts().pace;
        const Surface<T>& surface = own.surface();
        const bool is_brittle = pace.substeps > settings.max_substeps && surface.edge_length > 0;
        const T fineness = is_brittle ? greater(surface.size / surface.edge_length, T(1)) : T(1);
        const T haste = broad.outlook(own.id.index).haste * fineness;
        least = greater(least, greater(pace.least_substeps,
                                       count_up(haste / Tuning<T>::travel_per_substep, settings.max_substeps)));
        masses += own.count;
    }

    // A matrix passes on any blow, however far past the yield. So what may be damaged spends its substeps first.
    const auto is_fast = [&](const SolverBody<T>& own) {
        return mean_square_speed(*own.body, {}) > squared(island.state->meters(Tuning<T>::impact_speed));
    };
    int for_damage = 0;
    for (const SolverBody<T>& own : island.bodies) {
        if (own.parts().wears()) for_damage = greater(for_damage, own.parts().pace.substeps);
    }
    if (for_damage > least && std::any_of(island.bodies.begin(), island.bodies.end(), is_fast))
        least = greater(least, lesser(for_damage, settings.max_substeps));

    // Bodies that need extra substeps gain from each other's, so only the rest count as bearing the cost.
    std::int64_t others = masses;
    for (const SolverBody<T>& own : island.bodies) others -= own.parts().pace.substeps > least ? own.count : 0;
    island.substeps = least;
    for (const SolverBody<T>& own : island.bodies) {
        if (!prefers_matrix(island, own, least, others + own.count))
            island.substeps = greater(island.substeps, substeps_for_strain(own));
    }
    for (SolverBody<T>& own : island.bodies) {
        own.is_implicit = own.parts().pace.substeps > island.substeps;
        if (own.is_implicit) own.model = own.body;
    }
    island.h = settings.time_step / T(island.substeps);
}

}  // namespace pliant::detail
