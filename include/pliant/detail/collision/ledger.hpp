#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include <pliant/detail/solver/island.hpp>

namespace pliant::detail {

/// One point against one edge, over a whole step.
template <Scalar T>
struct Tally {
    PairKey key{};
    std::uint64_t feature = 0;
    V2<T> push{};       ///< kg m on `key.body`: the sum over the substeps of force times h^2.
    V2<T> point{};      ///< In the frame of `key.body`.
    V2<T> normal{};     ///< Into `key.body`.
    V2<T> surface{};    ///< m/s, the collider's velocity there.
    T speed = 0;        ///< m/s, of the fastest approach.
    T friction = 0;     ///< The coefficient.
    T normal_load = 0;  ///< kg m, in substep `loaded_in`.
    T friction_load = 0;
    int loaded_in = -2;
    bool stiff = false;
};

template <Scalar T>
bool comes_before(const Load<T>& a, const Load<T>& b) {
    return std::tie(a.key, a.feature) < std::tie(b.key, b.feature);
}

/// The tallies of one island, found by name so that they outlast each search for candidates.
template <Scalar T>
class Ledger {
public:
    Ledger() {
        tallies_.reserve(spare);
        table_.reserve(4 * spare);
    }

    void clear(std::size_t expected) {
        tallies_.clear();
        table_.assign(std::bit_ceil(4 * expected + 4), none);
    }

    /// A stiff contact that is new in this step starts with the load that it ended the last one with.
    std::uint32_t open(const Island<T>& island, const PairKey& key, std::uint64_t feature, bool stiff) {
        if (2 * tallies_.size() >= table_.size()) grow();
        std::uint32_t& slot = slot_of(key, feature);
        if (slot != none) return slot;

        slot = static_cast<std::uint32_t>(tallies_.size());
        Tally<T>& tally = tallies_.emplace_back(Tally<T>{.key = key, .feature = feature, .stiff = stiff});
        if (!stiff) return slot;
        const std::vector<Load<T>>& loads = island.state->loads;
        const auto load = std::lower_bound(loads.begin(), loads.end(), Load<T>{key, feature}, comes_before<T>);
        if (load != loads.end() && load->key == key && load->feature == feature) {
            tally.normal_load = load->normal * squared(island.h);
            tally.friction_load = load->friction * squared(island.h);
            tally.loaded_in = -1;
        }
        return slot;
    }

    Tally<T>& operator[](std::uint32_t index) { return tallies_[index]; }
    [[nodiscard]] const std::vector<Tally<T>>& tallies() const { return tallies_; }

    void report(Island<T>& island, std::vector<BasicContact<T>>& contacts, std::vector<Load<T>>& loads) const {
        const T per_square = 1 / squared(island.h);
        for (const Tally<T>& tally : tallies_) {
            const Actor<T>& actor = island.actor(tally.key.body);
            if (tally.normal == V2<T>{} || actor.broken) continue;
            contacts.push_back({tally.key.body, tally.key.other, tally.key.collider, actor.body->origin + tally.point,
                                tally.normal, tally.push * (per_square / T(island.substeps)), tally.speed});
            if (tally.stiff && tally.loaded_in == island.substeps - 1) {
                loads.push_back(
                    {tally.key, tally.feature, tally.normal_load * per_square, tally.friction_load * per_square});
            }
        }
    }

private:
    std::uint32_t& slot_of(const PairKey& key, std::uint64_t feature) {
        constexpr std::uint64_t mixer = 0x9e37'79b9'7f4a'7c15;  // 2^64 over the golden ratio.
        constexpr int high_half = 32;
        const std::uint64_t parties = (key.body.index * mixer + key.other.index + key.collider.index) * mixer;
        const std::uint64_t hash = ((parties >> high_half) + feature + (feature >> high_half)) * mixer >> high_half;
        for (auto i = static_cast<std::size_t>(hash);; ++i) {
            std::uint32_t& slot = table_[i & (table_.size() - 1)];
            if (slot == none || (tallies_[slot].feature == feature && tallies_[slot].key == key)) return slot;
        }
    }

    void grow() {
        table_.assign(2 * table_.size(), none);
        for (std::uint32_t i = 0; i < tallies_.size(); ++i) slot_of(tallies_[i].key, tallies_[i].feature) = i;
    }

    std::vector<Tally<T>> tallies_;
    std::vector<std::uint32_t> table_;
};

}  // namespace pliant::detail
