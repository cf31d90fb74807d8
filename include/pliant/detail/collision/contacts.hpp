#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <pliant/detail/collision/calm_contacts.hpp>
#include <pliant/detail/collision/cushion.hpp>
#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/narrow_phase.hpp>
#include <pliant/detail/solver/damping.hpp>

namespace pliant::detail {

/// The contacts of one island, through the stages of each substep.
template <Scalar T>
class Contacts {
public:
    Contacts() {
        touching_.reserve(spare);
        unsettled_.reserve(spare);
    }

    /// Unless `velocities_lag`, the integrator moves each mass at its final velocity.
    void begin_step(Island<T>& island, bool velocities_lag) {
        velocities_lag_ = velocities_lag;

        calm_.clear(island);
        narrow_.clear(island);
        touching_.clear();
    }

    /// `second` may be `first`, or null for the colliders. Add those last: whatever is solved last wins, and nothing
    /// may end up inside a wall.
    void add_pair(Actor<T>& first, Actor<T>* second) {
        const Body<T>& a = *first.body;
        const Body<T>& b = second ? *second->body : a;
        const PairKind kind = !second ? PairKind::colliders : second == &first ? PairKind::self : PairKind::bodies;
        narrow_.pairs.list.push_back(
            {kind, &first, second, a.origin - b.origin, (a.prepared.surface.skin + b.prepared.surface.skin) / 2,
             square_root(a.def.friction * b.def.friction), greater(a.def.restitution, b.def.restitution)});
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
        const T recovery_speed = island.state->meters(Tune::recovery_speed);
        if (!stiff_only) calm_.project(island);
        for_each([&](const Pair<T>&, Touch<T>& touch) {
            if (touch.stiff || !stiff_only) project(touch, room_for(touch.gap, h, recovery_speed), move, weight);
        });
    }

    /// Needs the sweeps of the corrected moves.
    void guard_colliders(Island<T>& island) {
        auto& list = narrow_.pairs.list;
        for (auto pair = list.end() - static_cast<std::ptrdiff_t>(island.actors.size()); pair != list.end(); ++pair) {
            if (pair->is_broken()) continue;
            pair->measure_stride();
            narrow_.update_candidates(island, *pair);
            guard(island.nodes, narrow_.pairs, *pair);
        }
    }

    /// Needs the corrected velocities.
    void end_substep(Island<T>& island) {
        Nodes<T>& nodes = island.nodes;
        const T bounce_speed = island.state->meters(Tune::bounce_speed);
        const T leak = decay(Tune::recovery_rate, island.h);
        unsettled_.clear();
        for_each([&](const Pair<T>&, Touch<T>& touch) {
            touch.gap += dot(touch.relative(nodes.move.data()), touch.normal);
            if (touch.normal_push == 0 && touch.friction_push == 0) return;
            touch.sum += touch.total_push();
            const bool may_bounce = touch.restitution > 0 || touch.has_rigid_side();
            const T approach = may_bounce ? -dot(touch.relative(nodes.launch.data()), touch.normal) : T(0);
            const bool is_hit = approach > bounce_speed;
            touch.rebound = is_hit ? touch.restitution * approach : 0;
            if (velocities_lag_ || is_hit)
                unsettled_.push_back({&touch, is_hit});
            else
                carry_over(touch, leak);
        });
        match_velocities(island, leak);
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

    /// Between rigid bodies, a push that was all kept would add to the recovery, and a stack would sway more and more.
    static void carry_over(Touch<T>& touch, T leak) {
        if (!touch.stiff) touch.normal_push = touch.friction_push = 0;
        if (touch.has_rigid_side()) touch.normal_push *= leak;
    }

    void match_velocities(Island<T>& island, T leak) {
        bool any_rigid_hit = false;
        for (const auto& [touch, is_hit] : unsettled_) {
            touch->kick = 0;
            any_rigid_hit = any_rigid_hit || (is_hit && touch->has_rigid_side());
        }
        for (int pass = any_rigid_hit ? 2 * Tune::stiff_passes : 1; pass > 0; --pass) {
            for (const auto& [touch, is_hit] : unsettled_) match_normal_velocity(*touch, island.nodes, island.h);
        }
        for (const auto& [touch, is_hit] : unsettled_) {
            touch->sum +=
                (touch->normal * touch->kick + match_sliding_velocity(*touch, island.nodes, island.h)) * island.h;
            carry_over(*touch, leak);
            if (is_hit) touch->normal_push = touch->friction_push = 0;  // A hit tells nothing of the next substep.
        }
    }

    NarrowPhase<T> narrow_;
    CalmContacts<T> calm_;
    std::vector<Pair<T>*> touching_;
    std::vector<std::pair<Touch<T>*, bool>> unsettled_;  ///< Those whose velocities need mending, and whether by a hit.

    bool velocities_lag_ = false;
};

}  // namespace pliant::detail
