#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/collision/broad_phase.hpp>
#include <pliant/detail/solver/contact_set.hpp>

namespace pliant::detail {

/// The contacts of one island: a set for each region, and with several regions one more for the seams between them.
/// The regions' sets share no body, so the island's threads take them side by side.
template <Scalar T>
class Contacts {
public:
    /// Adds the last of the island's nodes.
    void begin_step(Island<T>& island, std::span<const BodyPair> pairs, const ContactCache<T>& cache) {
        regions_ = island.regions.count();
        used_ = regions_ > 1 ? regions_ + 1 : 1;
        if (sets_.size() < used_) sets_.resize(used_);
        constexpr std::uint32_t nodes_per_set = 16;  // Two are needed, but each thread is to have its own cache line.
        const std::uint32_t idle = island.nodes.add(nodes_per_set * static_cast<std::uint32_t>(used_));
        levels_.reserve(island.nodes.x.size());
        levels_.assign(std::size_t{island.nodes.used} * (used_ > 1 ? 2 : 1), {});
        for (std::uint32_t node = idle; node < island.nodes.used; ++node) island.nodes.clear(node);
        for (std::uint32_t i = 0; i < used_; ++i) {
            sets_[i].pairs.clear();
            sets_[i].rows.clear(idle + nodes_per_set * i, &levels_[i < regions_ ? 0 : island.nodes.used]);
        }

        for (const auto& [a, b] : pairs) {
            SolverBody<T>& first = island.bodies[island.place_of[a]];
            SolverBody<T>& second = island.bodies[island.place_of[b]];
            if (first.is_let_go || second.is_let_go || find_entry(island.state->overlaps, {first.id, second.id, {}}))
                continue;
            sets_[first.region == second.region ? first.region : regions_].pairs.push_back({&first, &second});
        }
        for (std::size_t i = 0; i < used_; ++i)
            sets_[i].begin_step(i < regions_ ? island.bodies_in(i) : std::span<SolverBody<T>>(), cache);
    }

    /// Calls `stage(set, its number)`. The seams go first, since the colliders are in the regions' sets.
    template <class Stage>
    void for_each_set(const Team& team, Stage stage) {
        if (used_ > regions_) stage(sets_[regions_], regions_);
        team.share(regions_, 1, [&](std::size_t, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) stage(sets_[i], i);
        });
    }

    std::span<ContactSet<T>> sets() { return {sets_.data(), used_}; }

    /// Calls `visit(pair, contact, its batch)` for all but the springy ones.
    template <class Visit>
    void for_each_swept(Visit visit) {
        for (ContactSet<T>& set : sets()) {
            for (const ContactPair<T>& pair : set.pairs) {
                for (ContactConstraint<T>& contact : set.contacts_of(pair)) {
                    if (contact.row.tier != Tier::springy) visit(pair, contact, set.rows.swept_batch_of(contact.row));
                }
            }
        }
    }

private:
    std::vector<ContactSet<T>> sets_;
    std::vector<NodeLevels> levels_;  ///< For the regions, and then again for the seams.
    std::size_t regions_ = 0;
    std::size_t used_ = 0;
};

}  // namespace pliant::detail
