#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/disjoint_sets.hpp>
#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/base/team.hpp>
#include <pliant/detail/collision/neighbors.hpp>
#include <pliant/detail/collision/outlook.hpp>
#include <pliant/detail/state/ties.hpp>

// Finds the bodies that may touch during a step, wakes those among them that sleep, and groups them into islands.

namespace pliant::detail {

/// Two body slots, the lower first.
using BodyPair = std::pair<std::uint32_t, std::uint32_t>;

template <Scalar T>
struct Group {
    std::span<const std::uint32_t> bodies;
    std::span<const BodyPair> pairs;
    std::size_t masses = 0;
};

template <Scalar T>
class BroadPhase {
public:
    BroadPhase() {
        pairs_.reserve(spare);
        sorted_pairs_.reserve(spare);
    }

    void reserve(std::size_t bodies, std::size_t pairs) {
        outlooks_.reserve(bodies);
        islands_.reserve(bodies);
        for (auto* list : {&awake_, &active_, &queue_, &sorted_bodies_}) list->reserve(bodies);
        for (auto* list : {&body_ends_, &pair_ends_, &island_masses_}) list->reserve(bodies);
        for (auto* list : {&pairs_, &sorted_pairs_}) list->reserve(pairs);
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
        for (const std::uint32_t slot : awake_) wake_and_queue(state, slot);
        search_awake(state, team);
        searched_ = awake_.size();
        search_included(state);
    }

    /// Wakes a body that liquid may hit, having come by `travel`.
    void include(State<T>& state, std::uint32_t slot, T travel) {
        enlist(state, slot);
        outlooks_[slot].is_wet = true;
        take_kick(state, slot, Tune::kick_share * travel);
    }

    void search_included(State<T>& state) {
        for (; searched_ < queue_.size(); ++searched_) search_anew(state, queue_[searched_], true);
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = islands_.leader(a);
        const std::uint32_t second = islands_.leader(b);
        islands_.join(greater(first, second), lesser(first, second));
    }

    void form_islands() {
        sort(active_);
        sort(pairs_);
        pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
        std::uint32_t islands = 0;
        island_masses_.clear();
        for (const std::uint32_t slot : active_) {
            const std::uint32_t leader = islands_.leader(slot);
            outlooks_[slot].island = leader == slot ? islands++ : outlooks_[leader].island;
            island_masses_.resize(islands);
            island_masses_[outlooks_[slot].island] += outlooks_[slot].masses;
        }
        sort_by_island(
            active_, [](std::uint32_t slot) { return slot; }, islands, sorted_bodies_, body_ends_);
        sort_by_island(
            pairs_, [](BodyPair pair) { return pair.first; }, islands, sorted_pairs_, pair_ends_);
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
    static constexpr std::size_t least_bodies_per_thread = 64;

    void enlist(State<T>& state, std::uint32_t slot) {
        if (outlooks_[slot].takes_part) return;
        outlooks_[slot] = foresee(state, slot);
        wake_and_queue(state, slot);
    }

    void wake_and_queue(State<T>& state, std::uint32_t slot) {
        if (state.bodies[slot].asleep) wake(state.bodies[slot]);
        active_.push_back(slot);
        widen(state, slot);
    }

    void widen(State<T>& state, std::uint32_t slot) {
        Outlook<T>& outlook = outlooks_[slot];
        set_reach(state, slot, inflated(outlook.path, outlook.kick));
        if (!std::exchange(outlook.queued, true)) queue_.push_back(slot);
    }

    void search_awake(State<T>& state, const Team& team) {
        neighbors_.resize(greater(neighbors_.size(), team.size()));
        for (Neighbors<T>& lists : neighbors_) lists.find(state, {});
        team.share(awake_.size(), least_bodies_per_thread, [&](std::size_t member, std::size_t begin, std::size_t end) {
            neighbors_[member].find(state, std::span(awake_).subspan(begin, end - begin));
        });
        auto slot = awake_.begin();
        for (const Neighbors<T>& lists : neighbors_) {
            for (std::size_t i = 0; i < lists.size(); ++i, ++slot) {
                if (outlooks_[*slot].widened) {
                    search_anew(state, *slot, false);
                } else {
                    search(state, *slot, lists[i], false);
                }
            }
        }
    }

    void search_anew(State<T>& state, std::uint32_t slot, bool late) {
        found_.find(state, {&slot, 1});
        search(state, slot, found_[0], late);
    }

    /// `late` is for a body that has been woken or widened, which others may already have missed.
    void search(State<T>& state, std::uint32_t slot, std::span<const std::uint32_t> found, bool late) {
        outlooks_[slot].queued = false;
        shunned_.clear();
        for_each_tied_body(state, state.bodies.key_at(slot), [&](BodyId other, bool collides) {
            if (state.bodies[other].is_out()) return;
            enlist(state, other.index);
            join(slot, other.index);
            if (!collides) shunned_.push_back(other.index);
        });
        sort(shunned_);

        for (const std::uint32_t other : found) {
            const bool found_by_other =
                other < slot && !late && outlooks_[slot].kick == 0 && outlooks_[other].takes_part;
            if (found_by_other || !may_touch(state, slot, other)) continue;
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
        take_kick(state, to, kick);
    }

    void take_kick(State<T>& state, std::uint32_t slot, T kick) {
        Outlook<T>& outlook = outlooks_[slot];
        const T bounded = lesser(kick, state.meters(Tune::longest_kick));
        if (bounded <= outlook.kick + reach_margin(state.bodies[slot])) return;
        outlook.kick = bounded;
        outlook.widened = true;
        widen(state, slot);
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

    std::vector<Outlook<T>> outlooks_;  ///< By body slot.
    DisjointSets islands_;              ///< Of body slots. The lowest leads.
    std::vector<std::uint32_t> awake_, active_, queue_, sorted_bodies_;
    std::vector<std::uint32_t> shunned_;  ///< Tied to the body being searched, and not to collide with it.
    std::vector<BodyPair> pairs_, sorted_pairs_;
    std::vector<std::size_t> body_ends_, pair_ends_, island_masses_;
    std::vector<Neighbors<T>> neighbors_;  ///< For each thread.
    Neighbors<T> found_;
    std::size_t searched_ = 0;  ///< Of the queue.
};

}  // namespace pliant::detail
