#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/collision/broad_phase.hpp>
#include <pliant/detail/liquid/cells.hpp>
#include <pliant/detail/liquid/solids.hpp>

namespace pliant::detail {

/// Groups the awake particles into ponds, wakes what those may touch, and joins the bodies of each pond in one island.
template <Scalar T>
class Ponds {
public:
    /// The particles in one square of a coarse grid.
    struct Tile {
        std::uint64_t cell = 0;
        std::uint32_t first = 0, count = 0;
        Box<T> reach{};  ///< In the world: all that they may touch during the step.
        T travel = 0;    ///< m, of the fastest.
        BodyLeaf filters{};
        std::uint64_t flow = 0;     ///< Those with the same are simulated together: an island, or else a district.
        std::uint32_t pond = none;  ///< Its first tile.
    };

    /// Those of a flow, pond by pond.
    using Tiles = std::span<const Tile>;

    /// Between the broad phase's search and its islands.
    void find(State<T>& state, BroadPhase<T>& broad) {
        tiles_.clear();
        wake_near_bodies(state, broad);
        free_engulfed(state);
        while (state.liquids.is_astir) {
            make_tiles(state);
            for (const Tile& tile : tiles_)
                for_each_wet_body(state, tile, [&](std::uint32_t slot) { broad.include(state, slot, tile.travel); });
            broad.search_included(state);
            bool has_woken = wake_near_bodies(state, broad);
            for (const Tile& tile : tiles_) has_woken = wake_ponds(state, tile.reach, tile.filters.filter) || has_woken;
            if (!has_woken) break;
        }
        join_tiles();
        host_of_.assign(tiles_.size(), none);
        for (const Tile& tile : tiles_) {
            for_each_wet_body(state, tile, [&](std::uint32_t slot) {
                if (!broad.outlook(slot).takes_part) return;
                if (host_of_[tile.pond] == none) host_of_[tile.pond] = slot;
                broad.join(host_of_[tile.pond], slot);
            });
        }
    }

    /// Once the broad phase has its islands.
    void assign(const BroadPhase<T>& broad) {
        constexpr auto side = static_cast<std::uint64_t>(Tune::district);
        for (Tile& tile : tiles_) {
            const std::uint64_t cell = tiles_[tile.pond].cell, row = cells_.row();
            tile.flow = host_of_[tile.pond] != none
                            ? broad.outlook(host_of_[tile.pond]).island
                            : broad.island_count() + cell / row / side * row + cell % row / side;
        }
        sort(tiles_, [](const Tile& a, const Tile& b) {
            return std::tie(a.flow, a.pond, a.cell) < std::tie(b.flow, b.pond, b.cell);
        });
    }

    /// Those of the islands come first, in their order.
    [[nodiscard]] Tiles tiles() const { return tiles_; }
    [[nodiscard]] std::span<const ParticleRef> particles(const Tile& tile) const {
        return {&sorted_[tile.first], tile.count};
    }

    /// Takes the leading tiles that have the same `field` off `tiles`.
    template <class Field>
    static Tiles take_alike(Tiles& tiles, Field Tile::*field) {
        std::size_t count = 0;
        while (count < tiles.size() && tiles[count].*field == tiles.front().*field) ++count;
        return std::exchange(tiles, tiles.subspan(count)).first(count);
    }

    /// After a step: whether the pond has been still for long enough to sleep.
    bool note_stillness(State<T>& state, Tiles pond) const {
        const T dt = state.settings.time_step;
        const T share = state.settings.gravity == V2<T>{} ? Tuning<T>::adrift_share : T(1);
        const T slow = squared(state.meters(Tuning<T>::sleep_speed) * share * dt);
        T excess = 0, fastest = 0, still_time = Tuning<T>::sleep_time;
        for_each_particle(state, pond, [&](const Particle<T>& particle) {
            excess += length_squared(particle.travel) - slow;
            fastest = greater(fastest, length_squared(particle.travel));
            still_time = lesser(still_time, particle.still_time);
        });
        const bool is_still = state.settings.sleeping && excess < 0 && fastest < squared(Tune::tremor) * slow;
        for_each_particle(state, pond, [&](Particle<T>& particle) {
            particle.still_time = is_still && particle.acceleration == V2<T>{} ? still_time + dt : 0;
            particle.acceleration = {};
        });
        return is_still && still_time >= Tuning<T>::sleep_time;
    }

    void put_to_sleep(State<T>& state, Tiles pond) const {
        Liquids<T>& liquids = state.liquids;
        const PondId id = liquids.sleeping_ponds.claim();
        liquids.sleeping_ponds[id].clear();
        for (const Tile& tile : pond)
            liquids.sleeping_ponds[id].push_back(
                {tile.filters.filter, liquids.pond_tree.insert(tile.reach, {id, tile.filters.filter})});
        for_each_particle(state, pond, [&](Particle<T>& particle) {
            particle.pond = id;
            particle.still_time = 0;
            particle.travel = particle.velocity = {};
        });
    }

private:
    using Tune = LiquidTuning<T>;
    using Precise = typename ScalarTraits<T>::Precise;

    template <class Action>
    void for_each_particle(State<T>& state, Tiles tiles, Action action) const {
        for (const Tile& tile : tiles) {
            for (const ParticleRef ref : particles(tile)) action(state.liquids[ref]);
        }
    }

    template <class Visit>
    static void for_each_wet_body(const State<T>& state, const Tile& tile, Visit visit) {
        for_each_body_near(state, tile.reach, [&](std::uint32_t slot) {
            if (!state.bodies[slot].is_out() && tile.filters.may_meet(state.bodies[slot].def.filter)) visit(slot);
        });
    }

    static bool wake_near_bodies(State<T>& state, const BroadPhase<T>& broad) {
        bool any = false;
        for (std::size_t i = 0; i < broad.active().size() && !state.liquids.pond_tree.empty(); ++i) {
            const Body<T>& body = state.bodies[broad.active()[i]];
            any = wake_ponds(state, body.reach, body.def.filter) || any;
        }
        return any;
    }

    /// Those that are still `suspect` after this take no other part in the step.
    static void free_engulfed(State<T>& state) {
        const std::optional<Box<T>> intrusion = std::exchange(state.liquids.intrusion, {});
        if (!state.liquids.is_astir) return;
        for (const LiquidId id : state.liquids.kinds.keys()) {
            Liquid<T>& liquid = state.liquids.kinds[id];
            for (Particle<T>& particle : liquid.particles) {
                if (particle.suspect || (intrusion && overlaps(*intrusion, box_around(particle.place())) &&
                                         !state.liquids.is_asleep(particle)))
                    particle.suspect = escape(state, liquid, particle);
            }
        }
    }

    void make_tiles(State<T>& state) {
        Liquids<T>& liquids = state.liquids;
        awake_.clear();
        liquids.is_astir = false;
        for (const LiquidId id : liquids.kinds.keys()) {
            const std::vector<Particle<T>>& particles = liquids.kinds[id].particles;
            for (ParticleIndex i = 0; i < particles.size(); ++i) {
                if (liquids.is_asleep(particles[i])) continue;
                liquids.is_astir = true;
                if (!particles[i].suspect) awake_.push_back({id.index, i});
            }
        }
        tiles_.clear();
        if (awake_.empty()) return;

        const T dt = state.settings.time_step;
        const T spacing = liquids.spacing();
        const auto per_tile = static_cast<Precise>(1 / (Tune::tile * spacing));
        cells_.sort(awake_.size(), 1, [&](std::size_t i) {
            const Particle<T>& particle = liquids[awake_[i]];
            return (particle.position + converted<Precise>(particle.velocity * (dt / 2))) * per_tile;
        });
        sorted_.resize(awake_.size());
        for (std::uint32_t i = 0; i < awake_.size(); ++i) {
            const auto [cell, number] = cells_.entries()[i];
            Particle<T>& particle = liquids[sorted_[i] = awake_[number]];
            const V2<T> travel = particle.velocity * dt;
            const Box<T> path = box_around(particle.place(), particle.place() + travel);
            const BodyLeaf filters{none, liquids.kinds[sorted_[i].liquid].def.filter};
            if (tiles_.empty() || tiles_.back().cell != cell) tiles_.push_back({cell, i, 0, path, 0, filters});
            Tile& tile = tiles_.back();
            tile = {cell,
                    tile.first,
                    tile.count + 1,
                    merged(tile.reach, path),
                    greater(tile.travel, length_squared(travel)),
                    BodyLeaf::summary(tile.filters, filters)};
            particle.travel = {};
        }
        for (Tile& tile : tiles_) {
            tile.travel = square_root(tile.travel);
            tile.reach = inflated(tile.reach, (Tune::bank_range + Tune::leeway) * spacing + tile.travel / 2);
        }
    }

    void join_tiles() {
        sets_.clear();
        sets_.add(tiles_.size());
        const auto join = [&](std::uint32_t a, std::uint32_t b) {
            if (!overlaps(tiles_[a].reach, tiles_[b].reach)) return;
            const std::uint32_t first = sets_.leader(a), second = sets_.leader(b);
            sets_.join(greater(first, second), lesser(first, second));
        };
        std::uint32_t below = 0;
        for (std::uint32_t i = 0; i < tiles_.size(); ++i) {
            const std::uint64_t under = tiles_[i].cell - cells_.row();
            while (tiles_[below].cell + 1 < under) ++below;
            for (std::uint32_t j = below; tiles_[j].cell <= under + 1; ++j) join(i, j);
            if (i > 0) join(i, i - 1);
        }
        for (std::uint32_t i = 0; i < tiles_.size(); ++i) tiles_[i].pond = sets_.leader(i);
    }

    Cells cells_;
    DisjointSets sets_;
    std::vector<ParticleRef> awake_, sorted_;
    std::vector<Tile> tiles_;
    std::vector<std::uint32_t> host_of_;  ///< By pond: the slot of one of its bodies.
};

}  // namespace pliant::detail
