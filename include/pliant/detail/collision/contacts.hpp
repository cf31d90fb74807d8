#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/collision/bulk.hpp>
#include <pliant/detail/collision/collider_search.hpp>
#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/ledger.hpp>
#include <pliant/detail/collision/planes.hpp>

namespace pliant::detail {

/// The contacts of one island, through the stages of each substep.
template <Scalar T>
class Contacts {
public:
    Contacts() { touches_.reserve(spare); }

    void begin_step(Island<T>& island) {
        pairs_.clear();
        ledger_.clear(island.actors.size());
    }

    /// `second` may be `first`, or null for the colliders. Add those last: whatever is solved last wins, and nothing
    /// may end up inside a wall.
    void add_pair(Actor<T>& first, Actor<T>* second) {
        const Body<T>& a = *first.body;
        const Body<T>& b = second ? *second->body : a;
        const PairKind kind = !second ? PairKind::colliders : second == &first ? PairKind::self : PairKind::bodies;
        pairs_.list.push_back({kind, &first, second, a.origin - b.origin,
                               (a.prepared.surface.skin + b.prepared.surface.skin) / 2,
                               square_root(a.friction * b.friction), greater(a.restitution, b.restitution)});
    }

    void find(Island<T>& island) {
        touches_.clear();
        any_stiff_ = any_bouncy_ = any_fast_ = false;
        const T fast = island.state->meters(Tune::gentlest_hard_hit) * island.h;
        for (Pair<T>& pair : pairs_.list) {
            if (pair.is_broken()) continue;
            refresh(island, pair);
            const std::size_t before = touches_.size();
            for (Probe<T>& probe : probes_of(pair)) {
                if (pair.travel + pair.stride + pair.skin < probe.clear_until) continue;
                for (const Plane<T>& plane : finder_.find(island, pair, probe, candidates_of(probe))) {
                    add_touch(island, pair, probe, plane);
                }
                if (finder_.depth() > 0) note_depth(island, pair, probe);
            }
            any_fast_ = any_fast_ || (pair.stride > fast && touches_.size() > before);
        }
    }

    /// Slows the pairs that hit too hard, as wholes. True if there were any, and the contacts must be found again.
    bool cushion(Island<T>& island) {
        if (!any_fast_) return false;
        bool any = false;
        for (std::size_t begin = 0, end = 0; begin < touches_.size(); begin = end) {
            while (end < touches_.size() && touches_[end].pair == touches_[begin].pair) ++end;
            any = cushion(island, std::span(touches_).subspan(begin, end - begin)) || any;
        }
        return any;
    }

    /// Starts stiff contacts with their last loads, so that over the substeps they converge as if iterated for long.
    /// False if there are none.
    bool warm_start(Island<T>& island) {
        if (!std::exchange(any_stiff_, false)) return false;
        for (Touch<T>& touch : touches_) {
            any_stiff_ = any_stiff_ || touch.stiff;
            const Tally<T>& tally = ledger_[touch.tally];
            if (!touch.stiff || !tally.stiff || tally.loaded_in != island.substep - 1) continue;
            touch.normal_push = tally.normal_load;
            touch.friction_push = tally.friction_load;
            touch.push(island.nodes.move.data(), island.nodes.weight.data(), touch.total_push());
        }
        return any_stiff_;
    }

    void project_all(Nodes<T>& nodes, bool stiff_only) {
        V2<T>* move = nodes.move.data();
        const T* weight = nodes.weight.data();
        for (Touch<T>& touch : touches_) {
            if (touch.stiff || !stiff_only) project(touch, move, weight);
        }
    }

    /// Needs the sweeps of the corrected moves.
    void guard_colliders(Island<T>& island) {
        for (Pair<T>& pair : pairs_.list) {
            if (pair.kind != PairKind::colliders || pair.is_broken()) continue;
            refresh(island, pair);
            for (const Probe<T>& probe : probes_of(pair)) {
                const T spare_room = probe.thickness - Tune::least_clearance * pair.skin;
                if (probe.reversed || pair.travel + pair.stride < probe.clear_until + spare_room) continue;
                guard<T>(island.nodes, pair, probe, candidates_of(probe));
            }
        }
    }

    /// Needs the corrected velocities.
    void end_substep(Island<T>& island, bool velocities_lag) {
        Nodes<T>& nodes = island.nodes;
        const T bounce_speed = island.state->meters(Tune::bounce_speed);
        for (Touch<T>& touch : touches_) {
            if (touch.normal_push <= 0) continue;
            Tally<T>& tally = ledger_[touch.tally];
            tally.stiff = touch.stiff;
            tally.normal_load = touch.normal_push;
            tally.friction_load = touch.friction_push;
            const T approach = tally.loaded_in < island.substep - 1 || any_bouncy_
                                   ? -dot(touch.relative(nodes.launch.data()), touch.normal)
                                   : T(0);
            tally.loaded_in = island.substep;
            const T rebound = approach > bounce_speed ? touch.restitution * approach : 0;
            if (velocities_lag || rebound > 0)
                match_velocities(touch, nodes.v.data(), nodes.weight.data(), rebound, island.h);
            record(nodes, touch, touch.total_push(), approach);
        }
        for (Pair<T>& pair : pairs_.list) {
            pair.measure_stride();
            pair.travel += pair.stride;
        }
        for (const auto& [node, gain] : pairs_.moving_nodes) {
            nodes.start[node] += nodes.move[node];
            nodes.launch[node] = nodes.v[node] += gain;
            nodes.move[node] = nodes.v[node] * island.h;
        }
    }

    [[nodiscard]] const Ledger<T>& ledger() const { return ledger_; }
    [[nodiscard]] std::vector<Touch<T>>& touches() { return touches_; }

private:
    using Tune = Tuning<T>;

    std::span<Probe<T>> probes_of(const Pair<T>& pair) {
        return {pairs_.probes.data() + pair.begin, pair.end - pair.begin};
    }
    std::span<Candidate<T>> candidates_of(const Probe<T>& probe) {
        return {pairs_.candidates.data() + probe.begin, probe.end - probe.begin};
    }

    void refresh(Island<T>& island, Pair<T>& pair) {
        pair.measure_stride();
        if (!pair.is_stale()) return;
        if (pair.kind == PairKind::colliders) {
            collider_search_.search(island, pairs_, pair);
        } else {
            body_search_.search(island, pairs_, pair);
        }
    }

    /// Names the pair as tangled if a point is so deep, or has been in for so long, that contacts won't get it out.
    void note_depth(Island<T>& island, const Pair<T>& pair, const Probe<T>& probe) {
        const T depth = finder_.depth();
        const Actor<T>& host = probe.reversed ? *pair.first : *pair.second;
        for (Actor<T>* actor : {pair.first, pair.second}) {
            if (actor) actor->depth = greater(actor->depth, depth);
        }
        const bool stuck = depth > pair.skin && host.body->history.stuck_time > Tune::longest_stuck;
        if (!stuck && depth <= deep_for(host.surface())) return;
        std::vector<PairKey>& tangles = island.state->tangles;
        const PairKey key = key_of(*island.state, pair, candidates_of(probe).front());
        if (tangles.empty() || tangles.back() != key) tangles.push_back(key);
    }

    static PairKey key_of(const State<T>& state, const Pair<T>& pair, const Candidate<T>& candidate) {
        if (pair.second) return {pair.first->id, pair.second->id, {}};
        return {pair.first->id, {}, state.colliders.key_at(candidate.collider)};
    }

    void add_touch(Island<T>& island, Pair<T>& pair, const Probe<T>& probe, const Plane<T>& plane) {
        const State<T>& state = *island.state;
        const Nodes<T>& nodes = island.nodes;
        Candidate<T>& candidate = *plane.candidate;
        const auto handle = [&](const Actor<T>* actor, std::uint32_t a, std::uint32_t b, T share, V2<T> offset) {
            return actor ? actor->handle(nodes, a, b, share, offset) : Handle<T>{a, b, {1 - share, share}};
        };
        const std::uint32_t node = probe.point.at;
        const V2<T> to_skin = plane.normal * -probe.thickness;
        const Handle<T> on_point = handle(probe.reversed ? pair.second : pair.first, node, node, 0, to_skin);
        const Handle<T> on_edge = handle(probe.reversed ? pair.first : pair.second, candidate.edge.a, candidate.edge.b,
                                         plane.share, plane.normal * candidate.distance + to_skin);

        Touch<T>& touch = touches_.emplace_back();
        touch.first = probe.reversed ? on_edge : on_point;
        touch.second = probe.reversed ? on_point : on_edge;
        touch.normal = probe.reversed ? -plane.normal : plane.normal;
        touch.point = nodes.start[node] + to_skin - (probe.reversed ? pair.offset : V2<T>{});
        // What is too near already parts slowly, because the correction stays in the velocity.
        const T recovery = lesser(-plane.gap * Tune::recovery_rate, state.meters(Tune::recovery_speed)) * island.h;
        touch.room = plane.gap >= 0 ? plane.gap : -lesser(recovery, -plane.gap);
        touch.friction = pair.friction;
        touch.restitution = pair.restitution;
        touch.pair = &pair;
        touch.stiff =
            island.is_uneven || pair.first->stiff || (pair.second && pair.second->stiff) || plane.gap < -pair.skin;
        if (!pair.second) {
            const BasicColliderDef<T>& def = state.colliders[candidate.collider].def;
            touch.friction = square_root(pair.friction * def.friction);
            touch.restitution = greater(pair.restitution, def.restitution);
            const V2<T> way = turned(def.one_way, state.colliders[candidate.collider].pose.rotation);
            if (def.one_way != V2<T>{} && dot(touch.normal, way) < Tune::one_way_grazing * length(way)) {
                return touches_.pop_back();
            }
        }
        if (candidate.tally == none) {
            constexpr int high_half = 32;
            const std::uint64_t point = 2ULL * probe.number + (probe.reversed ? 1 : 0);
            candidate.tally = ledger_.open(island, key_of(state, pair, candidate),
                                           point << high_half | candidate.number, touch.stiff);
        }
        touch.tally = candidate.tally;
        any_stiff_ = any_stiff_ || touch.stiff;
        any_bouncy_ = any_bouncy_ || touch.restitution > 0;
        pair.first->pushed = true;
        if (pair.second) pair.second->pushed = true;
    }

    bool cushion(Island<T>& island, std::span<Touch<T>> touches) {
        Nodes<T>& nodes = island.nodes;
        const Pair<T>& pair = *touches.front().pair;
        const T allowed = hardest_hit(*island.state, pair) * island.h;
        if (pair.kind == PairKind::self || allowed == 0 || pair.stride <= allowed) return false;

        const V2<T> bulk = bulk_move(nodes, *pair.first) - (pair.second ? bulk_move(nodes, *pair.second) : V2<T>{});
        const auto relative = [&](const Touch<T>& touch) {
            return pair.second ? bulk : bulk - touch.second.read(nodes.move.data());
        };
        const auto approach = [&](const Touch<T>& touch) { return -dot(relative(touch), touch.normal); };
        const Touch<T>* worst = nullptr;
        T excess = Tune::hair * allowed;
        for (const Touch<T>& touch : touches) {
            const T too_far = approach(touch) - greater(touch.room, T(0)) - allowed;
            if (too_far <= excess) continue;
            excess = too_far;
            worst = &touch;
        }
        if (!worst) return false;
        const T speed = approach(*worst) / island.h;
        const V2<T> tangent = perp(worst->normal);
        const T grip = worst->friction * excess;
        const V2<T> change = worst->normal * excess + tangent * clamped(-dot(relative(*worst), tangent), -grip, grip);
        record(nodes, *worst, part(nodes, *pair.first, pair.second, change), speed);
        return true;
    }

    void record(const Nodes<T>& nodes, const Touch<T>& touch, V2<T> push, T approach) {
        Tally<T>& tally = ledger_[touch.tally];
        tally.push += push;
        tally.point = touch.point;
        tally.normal = touch.normal;
        tally.friction = touch.friction;
        tally.speed = greater(tally.speed, approach);
        if (!touch.pair->second) tally.surface = touch.second.read(nodes.v.data());
    }

    Pairs<T> pairs_;
    BodySearch<T> body_search_;
    ColliderSearch<T> collider_search_;
    PlaneFinder<T> finder_;
    Ledger<T> ledger_;
    std::vector<Touch<T>> touches_;
    bool any_stiff_ = false;
    bool any_bouncy_ = false;
    bool any_fast_ = false;
};

}  // namespace pliant::detail
