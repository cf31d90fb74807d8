#pragma once

#include <cstddef>
#include <vector>

#include <pliant/detail/collision/calm_contacts.hpp>
#include <pliant/detail/collision/cushion.hpp>
#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/narrow_phase.hpp>

namespace pliant::detail {

/// The contacts of one island, through the stages of each substep.
template <Scalar T>
class Contacts {
public:
    Contacts() { touching_.reserve(spare); }

    /// Unless `velocities_lag`, the integrator moves each mass at its final velocity.
    void begin_step(Island<T>& island, bool velocities_lag) {
        velocities_lag_ = velocities_lag;
        calm_.clear(island);
        narrow_.clear(island);
        touching_.clear();
        recovery_speed_ = island.state->meters(Tune::recovery_speed);
    }

    /// `second` may be `first`, or null for the colliders. Add those last: whatever is solved last wins, and nothing
    /// may end up inside a wall.
    void add_pair(Actor<T>& first, Actor<T>* second) {
        const Body<T>& a = *first.body;
        const Body<T>& b = second ? *second->body : a;
        const PairKind kind = !second ? PairKind::colliders : second == &first ? PairKind::self : PairKind::bodies;
        narrow_.pairs.list.push_back({kind, &first, second, a.origin - b.origin,
                                      (a.prepared.surface.skin + b.prepared.surface.skin) / 2,
                                      square_root(a.friction * b.friction), greater(a.restitution, b.restitution)});
    }

    /// With `anew`, the moves have changed since the last call in this substep.
    void find(Island<T>& island, bool anew) {
        touching_.clear();
        for (Pair<T>& pair : narrow_.pairs.list) {
            if (island.substep == 0 && !anew) {
                pair.measure_pace();
                if (!velocities_lag_ && !island.is_uneven && !pair.is_broken()) calm_.admit(island, pair);
            }
            pair.measure_stride();
            if (pair.is_calm) calm_.review(pair);
            if (pair.is_calm) {
                pair.first->pushed = pair.second->pushed = true;
                continue;
            }
            if (island.any_broken && pair.is_broken()) continue;
            narrow_.update_touches(island, pair, anew);
            if (pair.touch_count == 0) continue;
            touching_.push_back(&pair);
            pair.first->pushed = true;
            if (pair.second) pair.second->pushed = true;
        }
    }

    /// True if any pair hit too hard, and the contacts must be found again.
    bool cushion_hits(Island<T>& island) {
        const T fast = island.state->meters(Tune::gentlest_hard_hit) * island.h;
        bool any = false;
        for (const Pair<T>* pair : touching_) {
            if (pair->stride > fast && cushion(island, *pair, narrow_.touches_of(*pair))) any = true;
        }
        return any;
    }

    /// Calls `visit(pair, touch)`.
    template <class Visit>
    PLIANT_INLINE void for_each(Visit visit) {
        for (const Pair<T>* pair : touching_) {
            for (Touch<T>& touch : narrow_.touches_of(*pair)) visit(*pair, touch);
        }
    }

    [[nodiscard]] PLIANT_INLINE T room(const Touch<T>& touch, T h) const {
        return room_for(touch.gap, h, recovery_speed_);
    }

    /// Starts stiff contacts with their last pushes, so that over the substeps they converge as if iterated for long.
    /// False if there are none.
    bool warm_start(Nodes<T>& nodes) {
        bool any = false;
        for_each([&](const Pair<T>&, Touch<T>& touch) {
            if (!touch.stiff) return;
            touch.push(nodes.move.data(), nodes.weight.data(), touch.total_push());
            any = true;
        });
        return any;
    }

    void project_all(Island<T>& island, bool stiff_only) {
        V2<T>* move = island.nodes.move.data();
        const T* weight = island.nodes.weight.data();
        const T h = island.h;
        if (!stiff_only) calm_.project(island);
        for_each([&](const Pair<T>&, Touch<T>& touch) {
            if (touch.stiff || !stiff_only) project(touch, room(touch, h), move, weight);
        });
    }

    /// Needs the sweeps of the corrected moves.
    void guard_colliders(Island<T>& island) {
        auto& list = narrow_.pairs.list;
        for (auto pair = list.end() - static_cast<std::ptrdiff_t>(island.actors.size()); pair != list.end(); ++pair) {
            if (pair->is_broken()) continue;
            pair->measure_stride();
            narrow_.update_candidates(island, *pair);
            for (const Probe<T>& probe : narrow_.pairs.probes_of(*pair)) {
                const T spare_room = probe.thickness - Tune::least_clearance * pair->skin;
                if (probe.reversed || pair->travel + pair->stride < probe.clear_until + spare_room) continue;
                guard<T>(island.nodes, *pair, probe, narrow_.pairs.candidates_of(probe));
            }
        }
    }

    /// Needs the corrected velocities.
    void end_substep(Island<T>& island) {
        Nodes<T>& nodes = island.nodes;
        const T bounce_speed = island.state->meters(Tune::bounce_speed);
        for_each([&](const Pair<T>&, Touch<T>& touch) {
            touch.gap += dot(touch.relative(nodes.move.data()), touch.normal);
            if (touch.normal_push <= 0) return;
            const T approach = touch.restitution > 0 ? -dot(touch.relative(nodes.launch.data()), touch.normal) : T(0);
            const T rebound = approach > bounce_speed ? touch.restitution * approach : 0;
            touch.sum += touch.total_push();
            if (velocities_lag_ || rebound > 0) touch.sum += match_velocities(touch, nodes, rebound, island.h);
            if (!touch.stiff) touch.normal_push = touch.friction_push = 0;
        });
        for (Pair<T>& pair : narrow_.pairs.list) {
            pair.measure_stride();
            pair.travel += pair.pace = pair.stride;
        }
        for (const auto& [node, gain] : narrow_.pairs.moving_nodes) {
            nodes.start[node] += nodes.move[node];
            nodes.launch[node] = nodes.v[node] += gain;
            nodes.move[node] = nodes.v[node] * island.h;
        }
    }

    /// Reports what the contacts bore during the step. Call it before the bodies leave the island.
    void end_step(Island<T>& island, std::vector<Load<T>>& loads) {
        for (Pair<T>* pair : touching_) narrow_.close(island, *pair);
        calm_.close(island);
        narrow_.ledger.report(island, island.state->contacts, loads);
    }

private:
    using Tune = Tuning<T>;

    NarrowPhase<T> narrow_;
    CalmContacts<T> calm_;
    std::vector<Pair<T>*> touching_;
    T recovery_speed_ = 0;
    bool velocities_lag_ = false;
};

}  // namespace pliant::detail
