#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/solver/adhesion.hpp>
#include <pliant/detail/solver/aftermath.hpp>
#include <pliant/detail/solver/buoyancy.hpp>
#include <pliant/detail/solver/drives.hpp>
#include <pliant/detail/solver/grabs.hpp>
#include <pliant/detail/solver/hits.hpp>
#include <pliant/detail/solver/liquid_step.hpp>
#include <pliant/detail/solver/models.hpp>
#include <pliant/detail/solver/parting.hpp>
#include <pliant/detail/solver/substep_count.hpp>
#include <pliant/detail/solver/velocity_solver.hpp>
#include <pliant/detail/solver/yielding.hpp>

namespace pliant::detail {

/// Takes one island through one step.
template <Scalar T>
class IslandStep {
public:
    void reserve(std::size_t masses) {
        island_.nodes.used = 0;
        island_.nodes.add(static_cast<std::uint32_t>(masses));
    }

    void begin_step() { models_.clear(); }

    /// Of the state it changes only the island's own bodies, links, joints and liquid.
    void run(State<T>& state, const AnyIntegrator<T>& integrator, const BroadPhase<T>& broad, std::size_t number,
             const PondGroup<T>& ponds, const ContactCache<T>& cache, const Team& team, ThreadResults<T>& results) {
        integrator_ = &integrator;
        island_.team = team;
        list_bodies(state, broad.island(number));
        if (!ponds.tiles.empty()) with_liquid([&](auto& liquid) { liquid.begin_step(island_, ponds); });
        gather(broad);
        if (!coast()) {
            contacts_.begin_step(island_, broad.island(number).pairs, cache);
            while (island_.substep < island_.substeps) substep();
            for_each_set([&](ContactSet<T>& set) { set.end_step(island_); });
            for (ContactSet<T>& set : contacts_.sets()) results.take(set.results);
        }
        ties_.end_step(state, results);
        bool may_sleep = true;
        if (is_wet()) with_liquid([&](auto& liquid) { may_sleep = liquid.end_step(island_); });
        conclude(island_, may_sleep && buoyancy_.is_balanced(island_));
        if (is_wet() && island_.bodies.front().body->asleep)
            with_liquid([&](auto& liquid) { liquid.put_to_sleep(state); });
        results.substeps = greater(results.substeps, island_.substeps);
    }

    /// For liquid that meets no body.
    void run_alone(State<T>& state, const PondGroup<T>& ponds, const Team& team, ThreadResults<T>& results) {
        island_.team = team;
        clear(state);
        with_liquid([&](auto& liquid) {
            liquid.begin_step(island_, ponds);
            island_.h = state.settings.time_step / T(island_.substeps);
            while (island_.substep < island_.substeps) {
                liquid.kick(island_, wet_contacts_);
                liquid.move(island_, wet_contacts_);
                ++island_.substep;
                liquid.end_substep(island_, wet_contacts_);
            }
            liquid.end_step(island_);
        });
        results.substeps = greater(results.substeps, island_.substeps);
    }

private:
    using Tune = Tuning<T>;
    static constexpr int most_revisions = 2;  ///< Of the contacts within a substep, for each of two reasons.

    [[nodiscard]] bool is_wet() const { return island_.particles > 0; }

    /// Other scalars can't have liquids, and don't compile them.
    template <class Stage>
    void with_liquid(Stage stage) {
        if constexpr (std::floating_point<T>) stage(liquid_);
    }

    void substep() {
        find_contacts();
        integrate();
        if (is_wet()) with_liquid([&](auto& liquid) { liquid.kick(island_, wet_contacts_); });
        solve_motion();
        push_out();
        if (is_wet()) with_liquid([&](auto& liquid) { liquid.move(island_, wet_contacts_); });
        move_bodies();
        ++island_.substep;
        if (island_.lags) solve_final_velocities();
        if (is_wet()) with_liquid([&](auto& liquid) { liquid.end_substep(island_, wet_contacts_); });
        if (island_.substep < island_.substeps) harden_bodies();
    }

    void find_contacts() {
        if (island_.lags && island_.substep > 0) {
            revise_contacts(false);
        } else {
            update_contacts();
        }
        resolve_hits();
    }

    void resolve_hits() {
        for (int i = 0; i < most_revisions && hits_.resolve(island_, contacts_); ++i) revise_contacts(false);
    }

    void update_contacts() {
        for_each_set([&](ContactSet<T>& set) { set.update(island_); });
        for (SolverBody<T>& own : island_.bodies) own.is_changed = own.is_broken;
    }

    void revise_contacts(bool only_add) {
        for_each_set([&](ContactSet<T>& set) { set.revise(island_, only_add); });
        for (SolverBody<T>& own : island_.bodies) own.is_changed = own.is_broken;
    }

    void integrate() {
        buoyancy_.begin_substep(island_);
        for (const Grab<T>* grab : grabs_) pull(island_, *grab, scratch_[0].kicks);
        for (const SolverBody<T>* own : driven_) drive(island_, *own);
        free_.resize(island_.nodes.x.size());
        const auto look_ahead = [](const SolverBody<T>& next) {
            if (next.model == next.body) prefetch_all(next.parts().hoop);
        };
        island_.for_each_body(look_ahead, [&](SolverBody<T>& own, std::size_t member) {
            if (own.is_broken) return;
            own.inward_push = 0;
            if (own.is_whole) advance_whole(island_, own);
            if (!own.is_rigid) advance_deformation(island_, own, *integrator_, scratch_[member]);
            buoyancy_.kick(island_, own);
            check_sanity(island_, own);
            if (is_near_onset(own)) std::copy_n(&island_.nodes.v[own.first], own.count, &free_[own.first]);
        });
        for (const SolverBody<T>* own : driven_) {
            if (own->body->def.locked_rotation && !own->is_broken) hold_angle(island_.nodes, *own);
        }
        parting_.begin_substep(island_);
    }

    /// A body that the solve sends far off its expected path may have more to hit than its contacts know of.
    void solve_motion() {
        ties_.aim(island_, true);
        yielding_.begin_solve(island_);
        for (int revisions = 0;; ++revisions) {
            for_each_set([&](ContactSet<T>& set) { set.rows.weigh(island_.nodes.inverse_mass.data()); });
            adhesion_.share_out(island_, contacts_);
            solve(revisions > 0);
            island_.for_each_body([&](SolverBody<T>& own, std::size_t) {
                if (own.is_broken) return;
                const Box<T> expected = inflated(own.sweep, 2 * Tune::contact_margin * own.surface().skin);
                plan_moves(island_.nodes, own, island_.h);
                own.is_changed = !encloses(expected, own.sweep);
                if (is_near_onset(own)) measure_squeeze(island_, own, free_.data());
            });
            const auto is_surprised = [](const SolverBody<T>& own) { return own.is_changed && !own.is_broken; };
            if (revisions == most_revisions || std::none_of(island_.bodies.begin(), island_.bodies.end(), is_surprised))
                break;
            revise_contacts(true);
        }
        ties_.record(island_, true);
    }

    void solve(bool is_warm) {
        do {
            solver_.solve(island_, contacts_, ties_, wet_contacts_, std::exchange(is_warm, false));
        } while (yielding_.take_back(island_, scratch_[0].linear));
    }

    void push_out() {
        std::atomic<bool> any = false;
        for_each_set([&](ContactSet<T>& set) {
            set.rows.for_each_shelf([&]<class Each>(Each& shelf) {
                const T fastest =
                    island_.state->meters(Each::tier == Tier::rigid ? Tune::parting_speed : Tune::push_out_speed);
                if (Each::Kernels::push_out(shelf.batches, island_.nodes.move.data(), island_.h, fastest)) any = true;
            });
        });
        if (any) island_.for_each_body([&](SolverBody<T>& own, std::size_t) { trace(island_.nodes, own); });
        for_each_set([&](ContactSet<T>& set) { set.guard(island_); });
    }

    void move_bodies() {
        for_each_set([&](ContactSet<T>& set) {
            set.rows.add_up();
            set.rows.for_each_shelf([&]<class Each>(Each& shelf) {
                Each::Kernels::follow(shelf.batches, island_.nodes.move.data(), island_.h);
            });
        });
        island_.for_each_body([&](SolverBody<T>& own, std::size_t) {
            if (own.is_broken) return;
            if (island_.lags) catch_up(island_.nodes, own);
            move(island_, own);
        });
        parting_.end_substep(island_);
    }

    /// Hits go first, or the mass that has just touched would be stopped alone. Then only what bears a load takes part.
    void solve_final_velocities() {
        update_contacts();
        resolve_hits();
        for_each_set([&](ContactSet<T>& set) {
            set.rows.weigh(island_.nodes.inverse_mass.data());
            set.rows.spare_idle();
        });
        ties_.aim(island_, false);
        yielding_.begin_solve(island_);
        solve(false);
        ties_.record(island_, false);
        for (ContactSet<T>& set : contacts_.sets()) set.rows.add_up();
    }

    void harden_bodies() {
        island_.for_each_body([&](SolverBody<T>& own, std::size_t) {
            if (own.is_rigid || own.is_broken) return;
            if (island_.lags && own.is_whole) strip_motion(island_.nodes, own);
            watch_energy(island_, own);
            harden(island_, own);
            if (own.is_changed) plan_moves(island_.nodes, own, island_.h);
        });
    }

    template <class Stage>
    void for_each_set(Stage stage) {
        contacts_.for_each_set(island_.team, [&](ContactSet<T>& set, std::size_t) { stage(set); });
    }

    /// A lone soft body with nothing near needs only its integrator. False if this isn't one after all.
    bool coast() {
        SolverBody<T>& own = island_.bodies.front();
        const Body<T>& body = *own.body;
        Nodes<T>& nodes = island_.nodes;
        if (island_.bodies.size() > 1 || is_wet() || own.is_rigid || own.is_scaled || own.is_implicit ||
            body.is_tied() || !grabs_.empty() || !driven_.empty() || own.surface().can_fold || body.prepared.wears() ||
            !body.morph.change.empty() || !buoyancy_.is_idle() || island_.state->contact_index.first(own.id) != none ||
            is_near_collider(body.reach)) {
            return false;
        }
        const V2<T> field = acceleration_of(*island_.state, body);
        for (int i = 0; i < island_.substeps && !own.is_broken; ++i)
            integrator_->advance(body, field, island_.h, nodes.x.data(), nodes.v.data(), scratch_[0]);
        const Box<T> bounds = shifted(bounds_of(nodes.x.data(), own.count), body.origin);
        own.squeeze = 0;
        if (!is_near_collider(merged(body.reach, inflated(bounds, own.surface().thickest)))) return true;
        std::copy_n(body.masses.positions.data(), own.count, nodes.x.data());
        std::copy_n(body.masses.velocities.data(), own.count, nodes.v.data());
        return false;
    }

    [[nodiscard]] bool is_near_collider(const Box<T>& box) const {
        bool any = false;
        island_.state->collider_tree.search([&](const Box<T>& other) { return !any && overlaps(box, other); },
                                            [&](ColliderPart) { any = true; });
        return any;
    }

    void gather(const BroadPhase<T>& broad) {
        choose_substeps(island_, broad);
        scratch_.resize(greater(scratch_.size(), island_.team.size()));
        island_.for_each_body(
            [](const SolverBody<T>& next) { prefetch_all(next.body->masses.positions, next.body->masses.velocities); },
            [&](SolverBody<T>& own, std::size_t member) {
                enter(island_, own, scratch_[member]);
                own.is_springy = own.is_springy && !broad.outlook(own.id.index).is_wet;
            });

        // With one region, the threads are free to share each of its bodies.
        scratch_[0].team = island_.regions.count() == 1 ? island_.team : Team();
        ties_.begin_step(island_);
        parting_.begin_step(island_);
        adhesion_.begin_step(island_);
        buoyancy_.begin_step(island_);
    }

    void clear(State<T>& state) {
        island_.state = &state;
        island_.up = upward(state);
        island_.substep = island_.substeps = 0;
        island_.particles = 0;
        island_.mass = 0;
        island_.lags = false;
        island_.nodes.used = 0;
        island_.bodies.clear();
    }

    void list_bodies(State<T>& state, const Group<T>& group) {
        clear(state);
        island_.place_of.resize(state.bodies.slot_count());
        grabs_.clear();
        driven_.clear();
        Regions<T>& regions = island_.regions;
        regions.divide(state, group.bodies, group.masses);
        for (std::uint32_t region = 0; region < regions.count(); ++region) {
            for (std::size_t i = regions.begin(region); i < regions.end(region); ++i) {
                const BodyId id = state.bodies.key_at(regions.bodies()[i]);
                Body<T>& body = state.bodies[id];
                const auto count = static_cast<std::uint32_t>(body.masses.size());
                island_.place_of[id.index] = static_cast<std::uint32_t>(i);
                island_.bodies.push_back({.first = island_.nodes.add(count),
                                          .count = count,
                                          .model = &models_.find(body),
                                          .body = &body,
                                          .id = id,
                                          .region = region});
                island_.mass += body.prepared.mass;
                island_.lags = island_.lags || (!body.rigid && !integrator_->moves_at_final_velocity);
            }
        }
        for (SolverBody<T>& own : island_.bodies) {
            own.center = island_.nodes.add(2);
            for (const GrabId id : own.body->grabs) grabs_.push_back(&state.grabs[id]);
            if (own.body->drives.max_force > 0 || own.body->drives.max_torque > 0 || own.body->def.locked_rotation)
                driven_.push_back(&own);
        }
    }

    const AnyIntegrator<T>* integrator_ = nullptr;
    Island<T> island_;
    std::vector<IntegratorScratch<T>> scratch_;  ///< For each thread.
    std::vector<V2<T>> free_;  ///< By node, for the bodies that may harden: the velocity before the solve.
    Models<T> models_;
    Contacts<T> contacts_;
    RowSystem<T> ties_;
    LiquidStep<T> liquid_;
    WetContacts<T> wet_contacts_;
    VelocitySolver<T> solver_;
    Yielding<T> yielding_;
    Hits<T> hits_;
    Parting<T> parting_;
    Adhesion<T> adhesion_;
    Buoyancy<T> buoyancy_;
    std::vector<const Grab<T>*> grabs_;
    std::vector<const SolverBody<T>*> driven_;  ///< Or locked.
};

}  // namespace pliant::detail
