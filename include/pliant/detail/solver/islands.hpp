#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/island_step.hpp>

namespace pliant::detail {

/// Takes all the islands through one step. The threads share each large island, and share out the small ones.
template <Scalar T>
class Islands {
public:
    void reserve(std::size_t masses) {
        workers_.resize(greater<std::size_t>(workers_.size(), 1));
        workers_[0].step.reserve(masses);
    }

    void run(State<T>& state, const AnyIntegrator<T>& integrator, const BroadPhase<T>& broad, const Ponds<T>& ponds,
             const Team& team) {
        workers_.resize(greater(workers_.size(), team.size()));
        for (Worker& worker : workers_) worker.step.begin_step();
        ThreadResults<T>& results = workers_[0].results;
        keep_sleepers(state, results);
        cache_.index(state.contact_cache);

        small_.clear();
        std::size_t masses = 0;
        Tiles tiles = ponds.tiles();
        const auto take_flow = [&] { return Ponds<T>::take_alike(tiles, &Ponds<T>::Tile::flow); };
        for (std::size_t i = 0; i < broad.island_count(); ++i) {
            const Tiles flow = !tiles.empty() && tiles.front().flow == i ? take_flow() : Tiles();
            if (broad.island(i).masses >= masses_per_region || !flow.empty()) {
                workers_[0].step.run(state, integrator, broad, i, {&ponds, flow}, cache_, team, results);
            } else {
                small_.push_back({i, masses});
                masses += broad.island(i).masses;
            }
        }
        while (!tiles.empty()) workers_[0].step.run_alone(state, {&ponds, take_flow()}, team, results);
        team.share(masses, least_masses_per_thread, [&](std::size_t member, std::size_t begin, std::size_t end) {
            Worker& worker = workers_[member];
            auto each = std::partition_point(small_.begin(), small_.end(),
                                             [&](Small island) { return island.masses_before < begin; });
            for (; each != small_.end() && each->masses_before < end; ++each)
                worker.step.run(state, integrator, broad, each->number, {}, cache_, Team(), worker.results);
        });
        for (std::size_t i = 1; i < workers_.size(); ++i) results.take(workers_[i].results);

        hand_over(state, results);
        for (const std::uint32_t slot : broad.active()) widen_if_strayed(state, slot);
    }

private:
    using Tiles = typename Ponds<T>::Tiles;
    static constexpr std::size_t least_masses_per_thread = 128;

    struct Worker {
        IslandStep<T> step;
        ThreadResults<T> results;
    };

    struct Small {
        std::size_t number;
        std::size_t masses_before;
    };

    /// Sleepers keep their contacts and loads, so that they still read as resting, and wake as they were.
    static void keep_sleepers(State<T>& state, ThreadResults<T>& results) {
        const auto sleeps = [&](BodyId id) { return state.bodies.contains(id) && state.bodies[id].asleep; };
        std::erase_if(state.contacts, [&](const BasicContact<T>& contact) { return !sleeps(contact.body); });
        state.contacts.reserve(spare);
        state.contacts.swap(results.contacts);
        for (const CachedContact<T>& cached : state.contact_cache) {
            if (sleeps(cached.key.body)) results.cache.push_back(cached);
        }
    }

    static void hand_over(State<T>& state, ThreadResults<T>& results) {
        state.contacts.swap(results.contacts);
        state.contact_index.rebuild(state.contacts, state.bodies.slot_count(), state.colliders.slot_count());
        state.contact_cache.clear();
        state.contact_cache.reserve(spare);
        move_to_end(results.cache, state.contact_cache);
        move_to_end(results.tangles, state.tangles);
        move_to_end(results.broken_links, state.events.broken_links);
        move_to_end(results.broken_joints, state.events.broken_joints);
        state.report = {.substeps = std::exchange(results.substeps, 0)};
    }

    std::vector<Worker> workers_;
    std::vector<Small> small_;
    ContactCache<T> cache_;
};

}  // namespace pliant::detail
