#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/team.hpp>
#include <pliant/detail/collision/neighbors.hpp>

namespace pliant::detail {

/// Two body slots, the lower first.
using BodyPair = std::pair<std::uint32_t, std::uint32_t>;

inline constexpr std::size_t least_bodies_per_thread = 64;

/// The pairs of bodies whose leaves overlap, and of which one is awake. Only a body whose leaf has changed is looked up
/// again. The list is what a fresh search would give, so it is no part of the state.
template <Scalar T>
class NearPairs {
public:
    NearPairs() { reserve(0, spare); }

    void reserve(std::size_t bodies, std::size_t pairs) {
        places_.reserve(bodies);
        changed_.reserve(bodies);
        ends_.reserve(bodies);
        for (auto* list : {&pairs_, &fresh_, &sorted_}) list->reserve(pairs);
    }

    /// In ascending order.
    std::span<const BodyPair> update(const State<T>& state, const Team& team) {
        if (!note_changes(state)) return pairs_;
        std::erase_if(pairs_, [&](BodyPair pair) { return has_changed(pair.first) || has_changed(pair.second); });
        find_fresh(state, team);
        sort_by_key(
            fresh_, places_.size(), [](BodyPair pair) { return pair.first; }, sorted_, ends_);
        fresh_.resize(pairs_.size() + sorted_.size());
        std::merge(pairs_.begin(), pairs_.end(), sorted_.begin(), sorted_.end(), fresh_.begin());
        return pairs_ = fresh_;
    }

private:
    /// All that a body's pairs depend on.
    struct Place {
        V2<T> lower{}, upper{};
        Filter filter{};
        bool is_present = false;
        bool is_edged = false;
        bool is_awake = false;

        friend bool operator==(const Place&, const Place&) = default;
    };

    struct Known {
        Place place{};
        bool has_changed = false;
    };

    [[nodiscard]] bool has_changed(std::uint32_t slot) const { return places_[slot].has_changed; }

    static Place place_of(const State<T>& state, std::uint32_t slot) {
        const Body<T>* body = slot < state.bodies.slot_count() ? state.bodies.find(state.bodies.key_at(slot)) : nullptr;
        if (!body || !body->leaf) return {};
        const Box<T>& box = leaf_box(state, *body);
        return {box.lower, box.upper, body->def.filter, true, body->is_edged, !body->asleep && !body->is_out()};
    }

    /// False if there are none.
    bool note_changes(const State<T>& state) {
        places_.resize(greater<std::size_t>(places_.size(), state.bodies.slot_count()));
        changed_.clear();
        bool any = false;
        for (std::uint32_t slot = 0; slot < places_.size(); ++slot) {
            const Place place = place_of(state, slot);
            places_[slot] = {place, place != places_[slot].place};
            any = any || has_changed(slot);
            if (has_changed(slot) && place.is_present) changed_.push_back(slot);
        }
        return any;
    }

    /// Those with the same first body come in ascending order.
    void find_fresh(const State<T>& state, const Team& team) {
        neighbors_.resize(greater(neighbors_.size(), team.size()));
        for (Neighbors<T>& lists : neighbors_) lists.find(state, {});
        team.share(changed_.size(), least_bodies_per_thread,
                   [&](std::size_t member, std::size_t begin, std::size_t end) {
                       neighbors_[member].find(state, std::span(changed_).subspan(begin, end - begin));
                   });
        fresh_.clear();
        auto slot = changed_.begin();
        for (const Neighbors<T>& lists : neighbors_) {
            for (std::size_t i = 0; i < lists.size(); ++i, ++slot) {
                for (const std::uint32_t other : lists[i]) {
                    const bool is_found_by_other = other < *slot && has_changed(other);
                    if (!is_found_by_other && (places_[*slot].place.is_awake || places_[other].place.is_awake))
                        fresh_.emplace_back(std::minmax(*slot, other));
                }
            }
        }
    }

    std::vector<Known> places_;  ///< By body slot.
    std::vector<std::uint32_t> changed_;
    std::vector<Neighbors<T>> neighbors_;  ///< For each thread.
    std::vector<BodyPair> pairs_, fresh_, sorted_;
    std::vector<std::size_t> ends_;
};

}  // namespace pliant::detail
