#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/solver/motion.hpp>
#include <pliant/detail/storage/ties.hpp>

// Finds the bodies that may touch during a step, wakes those among them that sleep, and groups them into islands.

namespace pliant::detail {

/// Two body slots, the lower first.
using BodyPair = std::pair<std::uint32_t, std::uint32_t>;

template <Scalar T>
struct Group {
    std::span<const std::uint32_t> bodies;
    std::span<const BodyPair> pairs;
};

/// What a body is expected to do in the step.
template <Scalar T>
struct Outlook {
    Box<T> bounds{};              ///< In the world, now.
    Box<T> path{};                ///< All that it covers if nothing hits it.
    Box<T> velocities{};          ///< Holds those of all its masses.
    V2<T> travel{};               ///< m, of its center.
    T kick = 0;                   ///< m, by which a hit may carry it off that path.
    T haste = 0;                  ///< Its fastest travel relative to something near, in its own sizes.
    std::uint32_t leader = none;  ///< Toward the first body of its island. `none` unless it takes part in this step.
    std::uint32_t island = 0;
    bool queued = false;
};

template <Scalar T>
class BroadPhase {
public:
    BroadPhase() {
        pairs_.reserve(spare);
        sorted_pairs_.reserve(spare);
    }

    void run(State<T>& state) {
        for (const std::uint32_t slot : active_) outlooks_[slot] = {};
        outlooks_.resize(greater<std::size_t>(outlooks_.size(), state.bodies.slot_count()));
        active_.clear();
        queue_.clear();
        pairs_.clear();
        for (const BodyId id : state.bodies.keys()) {
            if (!state.bodies[id].asleep && !state.bodies[id].is_out()) enlist(state, id.index);
        }
        const std::size_t awake = queue_.size();
        for (std::size_t i = 0; i < queue_.size(); ++i) search(state, queue_[i], i >= awake);
        form_islands();
    }

    [[nodiscard]] std::size_t island_count() const { return body_ends_.size(); }
    [[nodiscard]] Group<T> island(std::size_t i) const {
        return {part(sorted_bodies_, body_ends_, i), part(sorted_pairs_, pair_ends_, i)};
    }
    [[nodiscard]] const Outlook<T>& outlook(std::uint32_t slot) const { return outlooks_[slot]; }
    [[nodiscard]] const std::vector<std::uint32_t>& active() const { return active_; }
    [[nodiscard]] const std::vector<BodyPair>& pairs() const { return sorted_pairs_; }

private:
    using Tune = Tuning<T>;

    template <class Value>
    static std::span<const Value> part(const std::vector<Value>& all, const std::vector<std::size_t>& ends,
                                       std::size_t i) {
        const std::size_t begin = i == 0 ? 0 : ends[i - 1];
        return {all.data() + begin, ends[i] - begin};
    }

    static T margin(const Body<T>& body) { return Tune::reach_margin * body.prepared.surface.skin; }

    /// m/s, that the body's applied forces and its drive may add in the step.
    static V2<T> gain_from_pushes(const Body<T>& body, T dt) {
        const T per_newton = dt / body.prepared.mass;
        V2<T> gain{};
        for (const V2<T> force : body.forces) gain += force * per_newton;
        if (body.drives.max_force > 0) {
            const V2<T> lack = body.drives.velocity - mean_of(body.prepared.shape, body.masses.velocities.data());
            gain += capped(lack, body.drives.max_force * per_newton);
        }
        return is_finite(length_squared(gain)) ? gain : V2<T>{};
    }

    void enlist(State<T>& state, std::uint32_t slot) {
        if (outlooks_[slot].leader != none) return;
        Body<T>& body = state.bodies[slot];
        const Masses<T>& masses = body.masses;
        const T dt = state.settings.time_step;
        if (std::exchange(body.asleep, false)) body.history.still_time = 0;

        Outlook<T>& outlook = outlooks_[slot];
        const V2<T> gain = capped(gain_from_pushes(body, dt), state.meters(Tune::longest_kick) / dt);
        const Box<T> speeds = swept(bounds_of(masses.velocities.data(), masses.size()), box_around(gain));
        const V2<T> fall = acceleration_of(state, body) * (dt * dt);
        const Box<T> moves = swept(Box<T>{speeds.lower * dt, speeds.upper * dt}, box_around(fall));
        outlook.leader = slot;
        outlook.velocities = speeds;
        outlook.bounds = solid_bounds(body);
        outlook.path = inflated(swept(outlook.bounds, moves), margin(body));
        outlook.travel = (middle(speeds) + gain / 2) * dt;
        active_.push_back(slot);

        // A collider may turn a fast body any way, and a moving one may strike a still body.
        if (!state.moving_colliders.empty() || length_squared(outlook.travel) > squared(margin(body))) {
            state.collider_tree.query(outlook.path, [&](ColliderPart piece) {
                if (piece.edge == none) return;
                const Collider<T>& collider = state.colliders[piece.collider];
                for (const std::uint32_t end : {piece.edge, collider.path.next(piece.edge)}) {
                    const T relative = length(collider.travel(end, dt) - outlook.travel);
                    outlook.kick = greater(outlook.kick, lesser(relative, state.meters(Tune::longest_kick)));
                    outlook.haste = greater(outlook.haste, relative / body.prepared.surface.size);
                }
            });
        }
        widen(state, slot);
    }

    void widen(State<T>& state, std::uint32_t slot) {
        Outlook<T>& outlook = outlooks_[slot];
        set_reach(state, slot, inflated(outlook.path, outlook.kick));
        if (!std::exchange(outlook.queued, true)) queue_.push_back(slot);
    }

    /// `late` is for a body that has been woken or widened, which others may already have missed.
    void search(State<T>& state, std::uint32_t slot, bool late) {
        const Body<T>& body = state.bodies[slot];
        outlooks_[slot].queued = false;
        shunned_.clear();
        for_each_tied_body(state, state.bodies.key_at(slot), [&](BodyId other, bool collides) {
            if (state.bodies[other].is_out()) return;
            enlist(state, other.index);
            join(slot, other.index);
            if (!collides) shunned_.push_back(other.index);
        });
        std::sort(shunned_.begin(), shunned_.end());

        found_.clear();
        const auto note = [&](std::uint32_t other) { found_.push_back(other); };
        state.edged_bodies.query(body.reach, note);
        if (body.is_edged) state.bare_bodies.query(body.reach, note);
        std::sort(found_.begin(), found_.end());
        for (const std::uint32_t other : found_) {
            const bool found_by_other =
                other < slot && !late && outlooks_[slot].kick == 0 && outlooks_[other].leader != none;
            if (other == slot || found_by_other || !may_touch(state, slot, other)) continue;
            enlist(state, other);
            pairs_.emplace_back(std::minmax(slot, other));
            join(slot, other);
            pass_kick(state, slot, other);
            pass_kick(state, other, slot);
        }
    }

    [[nodiscard]] bool may_touch(const State<T>& state, std::uint32_t slot, std::uint32_t other) const {
        const Body<T>& a = state.bodies[slot];
        const Body<T>& b = state.bodies[other];
        return overlaps(a.reach, b.reach) && !b.is_out() && collide(a.def.filter, b.def.filter) &&
               !std::binary_search(shunned_.begin(), shunned_.end(), other);
    }

    /// Widens the reach of a body that a faster one may hit, so that it finds what it may be thrown against.
    void pass_kick(State<T>& state, std::uint32_t from, std::uint32_t to) {
        const Prepared<T>& striker = state.bodies[from].prepared;
        const Prepared<T>& struck = state.bodies[to].prepared;
        const Outlook<T>& cause = outlooks_[from];
        Outlook<T>& effect = outlooks_[to];
        const T relative = length(cause.travel - effect.travel);
        effect.haste = greater(effect.haste, greater(relative, cause.kick) / struck.surface.size);

        const T gain = 2 * striker.mass / (striker.mass + struck.mass);
        const T way = greater(separation(cause.bounds, effect.bounds), T(0));
        const T kick = Tune::kick_share * greater(gain * (relative - way), lesser(gain, T(1)) * (cause.kick - way));
        const T bounded = lesser(kick, state.meters(Tune::longest_kick));
        if (bounded <= effect.kick + margin(state.bodies[to])) return;
        effect.kick = bounded;
        widen(state, to);
    }

    std::uint32_t leader_of(std::uint32_t slot) {
        while (outlooks_[slot].leader != slot) slot = outlooks_[slot].leader = outlooks_[outlooks_[slot].leader].leader;
        return slot;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = leader_of(a);
        const std::uint32_t second = leader_of(b);
        outlooks_[greater(first, second)].leader = lesser(first, second);
    }

    /// A counting sort that keeps the order within each island.
    template <class Value, class SlotOf>
    void sort_by_island(const std::vector<Value>& values, SlotOf slot_of, std::size_t islands,
                        std::vector<Value>& sorted, std::vector<std::size_t>& ends) const {
        ends.assign(islands, 0);
        for (const Value& value : values) ++ends[outlooks_[slot_of(value)].island];
        std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
        sorted.resize(values.size());
        for (const Value& value : values) sorted[ends[outlooks_[slot_of(value)].island]++] = value;
    }

    void form_islands() {
        if (!std::is_sorted(active_.begin(), active_.end())) std::sort(active_.begin(), active_.end());
        if (!std::is_sorted(pairs_.begin(), pairs_.end())) std::sort(pairs_.begin(), pairs_.end());
        pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
        std::uint32_t islands = 0;
        for (const std::uint32_t slot : active_) {
            const std::uint32_t leader = leader_of(slot);
            outlooks_[slot].island = leader == slot ? islands++ : outlooks_[leader].island;
        }
        sort_by_island(
            active_, [](std::uint32_t slot) { return slot; }, islands, sorted_bodies_, body_ends_);
        sort_by_island(
            pairs_, [](BodyPair pair) { return pair.first; }, islands, sorted_pairs_, pair_ends_);
    }

    std::vector<Outlook<T>> outlooks_;  ///< By body slot.
    std::vector<std::uint32_t> active_, queue_, found_, sorted_bodies_;
    std::vector<std::uint32_t> shunned_;  ///< Tied to the body being searched, and not to collide with it.
    std::vector<BodyPair> pairs_, sorted_pairs_;
    std::vector<std::size_t> body_ends_, pair_ends_;
};

}  // namespace pliant::detail
