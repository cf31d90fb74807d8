#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/liquid/layering.hpp>
#include <pliant/detail/liquid/ponds.hpp>
#include <pliant/detail/liquid/pressure.hpp>
#include <pliant/detail/liquid/traits.hpp>
#include <pliant/detail/solver/seepage.hpp>
#include <pliant/detail/solver/wetting.hpp>

namespace pliant::detail {

/// The liquid of an island.
template <Scalar T>
struct PondGroup {
    const Ponds<T>* ponds = nullptr;
    typename Ponds<T>::Tiles tiles{};
};

/// Takes some ponds through one step, substep by substep with their island, which may have no bodies.
template <Scalar T>
class LiquidStep {
public:
    using Tiles = typename Ponds<T>::Tiles;

    void begin_step(Island<T>& island, const PondGroup<T>& group) {
        ponds_ = group.ponds;
        tiles_ = group.tiles;
        chosen_.clear();
        Box<T> bounds = tiles_.front().reach;
        for (const auto& tile : tiles_) {
            chosen_.insert(chosen_.end(), ponds_->particles(tile).begin(), ponds_->particles(tile).end());
            bounds = merged(bounds, tile.reach);
        }
        flow_.scale = scale_of(*island.state);
        flow_.team = island.team;
        flow_.origin = middle(bounds);
        flow_.most_compression = most_compression(*island.state, flow_.scale, bounds);
        round_end_ = 0;
        island.particles = chosen_.size();
        island.substeps = flow_.scale.substeps;
    }

    /// Gives the particles, and the bodies that they push, the forces of a substep. Sets up `contacts` between them.
    void kick(Island<T>& island, WetContacts<T>& contacts) {
        const bool is_new_round = island.substep == round_end_;
        if (is_new_round) {
            begin_round(island);
        } else {
            banks_.place(island, flow_, shore_);
        }
        wetting_.measure(island, flow_, shore_, banks_, pressure_);
        pressure_.kick(flow_, pairs_, island.state->settings.drag, island.h);
        if (flow_.scale.is_cohesive) cohesion_.kick(flow_, pairs_);
        if (flow_.scale.is_viscous) viscosity_.kick(flow_, pairs_);
        if (is_new_round) seepage_.find(island, flow_, pairs_, shore_, banks_);
        wetting_.kick(island, flow_, shore_, banks_, pressure_);
        seepage_.open(island, contacts);
        wetting_.open_contacts(island, flow_, shore_, banks_, contacts);
    }

    /// Once the bodies' paths are final.
    void move(Island<T>& island, WetContacts<T>& contacts) {
        seepage_.close(contacts);
        wetting_.take_velocities(island, flow_, contacts);
        if (banks_.first_collider() > 0) banks_.place(island, flow_, shore_);
        if (shore_.is_outrun(flow_, island.h)) banks_.gather(island, flow_, time_left(island), shore_);
        Liquids<T>& liquids = island.state->liquids;
        shore_.move(flow_, island.h, banks_.first_collider(),
                    [&](std::uint32_t particle) { liquids[flow_.refs[particle]].suspect = true; });
        if (island.lags) wetting_.hold_contacts(island, flow_, contacts);
    }

    /// Once the island has counted the substep.
    void end_substep(Island<T>& island, WetContacts<T>& contacts) {
        wetting_.close_contacts(island, flow_, contacts);
        if (island.substep < round_end_) return;
        Liquids<T>& liquids = island.state->liquids;
        if (flow_.scale.is_layered) layering_.sort_out(flow_, pairs_, *island.state, round_time_);
        flow_.store_in(liquids, runaway_speed(*island.state));
        if (flow_.scale.is_mixing) mixing_.mix(flow_, pairs_, liquids, round_time_);
    }

    /// After the step. Returns whether all the ponds are ready to sleep. With no bodies, each sleeps by itself.
    bool end_step(Island<T>& island) {
        wetting_.end_step(island);
        bool are_still = true;
        for (Tiles rest = tiles_; !rest.empty();) {
            const Tiles pond = Ponds<T>::take_alike(rest, &Ponds<T>::Tile::pond);
            const bool is_still = ponds_->note_stillness(*island.state, pond);
            if (is_still && island.bodies.empty()) ponds_->put_to_sleep(*island.state, pond);
            are_still = are_still && is_still;
        }
        return are_still;
    }

    void put_to_sleep(State<T>& state) const { ponds_->put_to_sleep(state, tiles_); }

private:
    [[nodiscard]] T time_left(const Island<T>& island) const { return T(round_end_ - island.substep) * island.h; }

    /// A round is as many substeps as one list of neighbors serves. Usually that is the whole step.
    void begin_round(Island<T>& island) {
        constexpr int listed = LiquidTuning<T>::listed_substeps;
        const int rounds = greater((flow_.scale.substeps + listed / 2) / listed, 1);
        round_end_ = lesser(island.substep + (island.substeps + rounds - 1) / rounds, island.substeps);
        round_time_ = time_left(island);

        const Liquids<T>& liquids = island.state->liquids;
        flow_.load_from(*island.state, chosen_, round_time_);
        pairs_.list(flow_, liquids);
        banks_.gather(island, flow_, round_time_, shore_);
        shore_.separate(flow_, pairs_);
        pressure_.resize(flow_);
        wetting_.begin_round(island);
        if (flow_.scale.is_cohesive) cohesion_.read(flow_, liquids, island.h);
        if (flow_.scale.is_viscous) viscosity_.read(flow_, liquids, island.h);
    }

    const Ponds<T>* ponds_ = nullptr;
    Tiles tiles_;
    std::vector<ParticleRef> chosen_;
    int round_end_ = 0;  ///< The first substep after it.
    T round_time_ = 0;   ///< s.

    Flow<T> flow_;
    Pairs<T> pairs_;
    Shore<T> shore_;
    IslandBanks<T> banks_;
    Wetting<T> wetting_;
    Seepage<T> seepage_;
    Pressure<T> pressure_;
    Viscosity<T> viscosity_;
    Cohesion<T> cohesion_;
    Mixing<T> mixing_;
    Layering<T> layering_;
};

}  // namespace pliant::detail
