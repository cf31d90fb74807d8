#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/disjoint_sets.hpp>
#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/base/team.hpp>
#include <pliant/detail/collision/near_pairs.hpp>
#include <pliant/detail/collision/outlook.hpp>
#include <pliant/detail/state/ties.hpp>

// Finds the bodies that may touch during a step, wakes those among them that sleep, and groups them into islands.

namespace pliant::detail {

template <Scalar T>
struct Group {
    std::span<const std::uint32_t> bodies;
    std::span<const BodyPair> pairs;
    std::size_t masses = 0;
};

template <Scalar T>
class BroadPhase {
public:
    BroadPhase() { reserve(0, spare); }

    void reserve(std::size_t bodies, std::size_t pairs) {
        outlooks_.reserve(bodies);
        islands_.reserve(bodies);
        for (auto* list : {&awake_, &active_, &queue_, &sorted_bodies_}) list->reserve(bodies);
        for (auto* list : {&body_ends_, &pair_ends_, &island_masses_}) list->reserve(bodies);
        for (auto* list : {&pairs_, &late_pairs_, &all_pairs_, &sorted_pairs_}) list->reserve(pairs);
        near_pairs_.reserve(bodies, pairs);
    }

    /// Finds the pairs. More bodies may then be included and joined, before `form_islands`.
    void find_pairs(State<T>& state, const Team& team) {
        for (const std::uint32_t slot : active_) {
            outlooks_[slot] = {};
            islands_.separate(slot);
        }
        outlooks_.resize(greater<std::size_t>(outlooks_.size(), state.bodies.slot_count()));
        islands_.add(outlooks_.size() - islands_.size());
        active_.clear();
        queue_.clear();
        pairs_.clear();
        late_pairs_.clear();
        awake_.clear();
        for (const BodyId id : state.bodies.keys()) {
            if (!state.bodies[id].asleep && !state.bodies[id].is_out()) awake_.push_back(id.index);
        }
        team.share(awake_.size(), least_bodies_per_thread, [&](std::size_t, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const Masses<T>& next = state.bodies[awake_[lesser(i + 2, end - 1)]].masses;
                prefetch_all(next.positions, next.velocities);
                outlooks_[awake_[i]] = foresee(state, awake_[i]);
            }
        });
        for (const std::uint32_t slot : awake_) cover(state, slot);
        active_ = awake_;
        const std::span<const BodyPair> candidates = near_pairs_.update(state, team);
        for (const std::uint32_t slot : awake_) join_tied(state, slot);
        shunner_ = none;
        for (const BodyPair& pair : candidates) {
            if (pair_up(state, pair.first, pair.second)) pairs_.push_back(pair);
        }
        searched_ = 0;
        search_included(state);
    }

    /// Wakes a body that liquid may hit, having come by `travel`.
    void include(State<T>& state, std::uint32_t slot, T travel) {
        enlist(state, slot);
        outlooks_[slot].is_wet = true;
        take_kick(state, slot, Tune::kick_share * travel);
    }

    /// Finds the pairs of the bodies that have been woken or widened.
    void search_included(State<T>& state) {
        while (searched_ < queue_.size()) {
            const std::uint32_t slot = queue_[searched_++];
            outlooks_[slot].queued = false;
            join_tied(state, slot);
            found_.find(state, {&slot, 1});
            for (const std::uint32_t other : found_[0]) {
                if (pair_up(state, slot, other)) late_pairs_.emplace_back(std::minmax(slot, other));
            }
        }
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = islands_.leader(a);
        const std::uint32_t second = islands_.leader(b);
        islands_.join(greater(first, second), lesser(first, second));
    }

    void form_islands() {
        sort(active_);
        sort(late_pairs_);
        all_pairs_.resize(pairs_.size() + late_pairs_.size());
        std::merge(pairs_.begin(), pairs_.end(), late_pairs_.begin(), late_pairs_.end(), all_pairs_.begin());
        all_pairs_.erase(std::unique(all_pairs_.begin(), all_pairs_.end()), all_pairs_.end());
        std::uint32_t islands = 0;
        island_masses_.clear();
        for (const std::uint32_t slot : active_) {
            const std::uint32_t leader = islands_.leader(slot);
            outlooks_[slot].island = leader == slot ? islands++ : outlooks_[leader].island;
            island_masses_.resize(islands);
            island_masses_[outlooks_[slot].island] += outlooks_[slot].masses;
        }
        const auto island_of = [&](std::uint32_t slot) { return outlooks_[slot].island; };
        sort_by_key(active_, islands, island_of, sorted_bodies_, body_ends_);
        sort_by_key(
            all_pairs_, islands, [&](BodyPair pair) { return island_of(pair.first); }, sorted_pairs_, pair_ends_);
    }

    [[nodiscard]] std::size_t island_count() const { return body_ends_.size(); }
    [[nodiscard]] Group<T> island(std::size_t i) const {
        return {part_of(sorted_bodies_, body_ends_, i), part_of(sorted_pairs_, pair_ends_, i), island_masses_[i]};
    }
    [[nodiscard]] const Outlook<T>& outlook(std::uint32_t slot) const { return outlooks_[slot]; }
    [[nodiscard]] const std::vector<std::uint32_t>& active() const { return active_; }
    [[nodiscard]] const std::vector<BodyPair>& pairs() const { return sorted_pairs_; }

private:
    using Tune = Tuning<T>;

    void enlist(State<T>& state, std::uint32_t slot) {
        if (outlooks_[slot].takes_part) return;
        outlooks_[slot] = foresee(state, slot);
        if (state.bodies[slot].asleep) wake(state.bodies[slot]);
        active_.push_back(slot);
        widen(state, slot);
    }

    void cover(State<T>& state, std::uint32_t slot) {
        Outlook<T>& outlook = outlooks_[slot];
        outlook.reach = inflated(outlook.path, outlook.kick);
        set_reach(state, slot, outlook.reach);
    }

    void widen(State<T>& state, std::uint32_t slot) {
        cover(state, slot);
        if (!std::exchange(outlooks_[slot].queued, true)) queue_.push_back(slot);
    }

    void join_tied(State<T>& state, std::uint32_t slot) {
        if (!outlooks_[slot].is_tied) return;
        for_each_tied_body(state, state.bodies.key_at(slot), [&](BodyId other, bool) {
            if (state.bodies[other].is_out()) return;
            enlist(state, other.index);
            join(slot, other.index);
        });
    }

    /// False if the two can't touch.
    bool pair_up(State<T>& state, std::uint32_t a, std::uint32_t b) {
        const Outlook<T>&first = outlooks_[a], &second = outlooks_[b];
        const auto reach_of = [&](std::uint32_t slot) -> const Box<T>& {
            return outlooks_[slot].takes_part ? outlooks_[slot].reach : state.bodies[slot].reach;
        };
        const auto is_out = [&](std::uint32_t slot) {
            return !outlooks_[slot].takes_part && state.bodies[slot].is_out();
        };
        if (!overlaps(reach_of(a), reach_of(b)) || is_out(a) || is_out(b)) return false;
        if ((first.is_tied || !first.takes_part) && shuns(state, a, b)) return false;
        enlist(state, a);
        enlist(state, b);
        join(a, b);
        const T relative = length(first.travel - second.travel);
        const T way = greater(separation(first.bounds, second.bounds), T(0));
        pass_kick(state, a, b, relative, way);
        pass_kick(state, b, a, relative, way);
        return true;
    }

    /// Whether a tie keeps the two from colliding.
    bool shuns(const State<T>& state, std::uint32_t slot, std::uint32_t other) {
        if (std::exchange(shunner_, slot) != slot) {
            shunned_.clear();
            for_each_tied_body(state, state.bodies.key_at(slot), [&](BodyId tied, bool collides) {
                if (!collides) shunned_.push_back(tied.index);
            });
            sort(shunned_);
        }
        return std::binary_search(shunned_.begin(), shunned_.end(), other);
    }

    /// Widens the reach of a body that a faster one may hit, so that it finds what it may be thrown against.
    void pass_kick(State<T>& state, std::uint32_t from, std::uint32_t to, T relative, T way) {
        const Outlook<T>& cause = outlooks_[from];
        Outlook<T>& effect = outlooks_[to];
        effect.haste = greater(effect.haste, greater(relative, cause.kick) / effect.size);

        const T gain = 2 * cause.mass / (cause.mass + effect.mass);
        const T kick = Tune::kick_share * greater(gain * (relative - way), lesser(gain, T(1)) * (cause.kick - way));
        take_kick(state, to, kick);
    }

    void take_kick(State<T>& state, std::uint32_t slot, T kick) {
        Outlook<T>& outlook = outlooks_[slot];
        const T bounded = lesser(kick, state.meters(Tune::longest_kick));
        if (bounded <= outlook.kick + outlook.margin) return;
        outlook.kick = bounded;
        widen(state, slot);
    }

    std::vector<Outlook<T>> outlooks_;  ///< By body slot.
    DisjointSets islands_;              ///< Of body slots. The lowest leads.
    std::vector<std::uint32_t> awake_, active_, queue_, sorted_bodies_;
    std::vector<std::uint32_t> shunned_;  ///< By `shunner_`.
    std::uint32_t shunner_ = none;
    std::vector<BodyPair> pairs_, late_pairs_, all_pairs_, sorted_pairs_;
    std::vector<std::size_t> body_ends_, pair_ends_, island_masses_;
    NearPairs<T> near_pairs_;
    Neighbors<T> found_;
    std::size_t searched_ = 0;  ///< Of the queue.
};

}  // namespace pliant::detail
