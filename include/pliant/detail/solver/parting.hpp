#pragma once

#include <vector>

#include <pliant/detail/solver/response.hpp>

// Things that are too far into each other for contacts are held from sinking farther, and carried apart as wholes
// without gaining speed.

namespace pliant::detail {

template <Scalar T>
class Parting {
public:
    void begin_step(Island<T>& island) {
        const State<T>& state = *island.state;
        const T speed = state.meters(Tuning<T>::parting_speed);
        overlaps_.clear();
        for (SolverBody<T>& own : island.bodies) {
            for (const Overlap<T>& overlap : entries_of(state.overlaps, own.id)) {
                if (overlap.is_held()) continue;
                overlaps_.push_back(&overlap);
                SolverBody<T>* other = overlap.key.other ? &island[overlap.key.other] : nullptr;
                const T share = share_of_drift(own, other);
                own.drift += overlap.way_out * (speed * share);
                if (other) other->drift -= overlap.way_out * (speed * (1 - share));
            }
        }
        if (overlaps_.empty()) return;
        for (SolverBody<T>& own : island.bodies) {
            own.drift = capped(own.drift, speed) * (own.body->history.afloat ? Tuning<T>::floating_haste : T(1));
        }
    }

    /// Before the solve, so that other contacts can resist the drift.
    void begin_substep(Island<T>& island) const {
        for (const Overlap<T>* overlap : overlaps_) stop_approach(island, *overlap);
        add_drifts(island, T(1));
    }

    /// Once the moves are made.
    void end_substep(Island<T>& island) const { add_drifts(island, T(-1)); }

private:
    /// Null stands for a collider. Neither that nor a pinned body moves as a whole.
    static T inverse_mass_of(const SolverBody<T>* own) {
        return own && !own->parts().pinned ? 1 / own->parts().mass : 0;
    }

    /// The first one's. The smaller of two finds room more easily, whatever it weighs.
    static T share_of_drift(const SolverBody<T>& first, const SolverBody<T>* second) {
        if (inverse_mass_of(&first) == 0 || inverse_mass_of(second) == 0) return inverse_mass_of(&first) > 0 ? 1 : 0;
        if (first.body->history.afloat != second->body->history.afloat) return first.body->history.afloat ? 1 : 0;
        return second->surface().size / (first.surface().size + second->surface().size);
    }

    static void stop_approach(Island<T>& island, const Overlap<T>& overlap) {
        Nodes<T>& nodes = island.nodes;
        const SolverBody<T>& first = island[overlap.key.body];
        const SolverBody<T>* second = overlap.key.other ? &island[overlap.key.other] : nullptr;
        const V2<T> other =
            second ? whole_motion(nodes, *second).velocity : island.state->colliders[overlap.key.collider].def.velocity;
        const T approach = dot(other - whole_motion(nodes, first).velocity, overlap.way_out);
        if (approach <= 0 || first.is_broken || (second && second->is_broken)) return;
        const V2<T> impulse = overlap.way_out * (approach / (inverse_mass_of(&first) + inverse_mass_of(second)));
        add_motion(nodes, first, {}, impulse * inverse_mass_of(&first), T(0));
        if (second) add_motion(nodes, *second, {}, -impulse * inverse_mass_of(second), T(0));
    }

    void add_drifts(Island<T>& island, T sign) const {
        if (overlaps_.empty()) return;
        for (const SolverBody<T>& own : island.bodies) {
            if (own.drift != V2<T>{} && !own.is_broken) add_motion(island.nodes, own, {}, own.drift * sign, T(0));
        }
    }

    std::vector<const Overlap<T>*> overlaps_;
};

}  // namespace pliant::detail
