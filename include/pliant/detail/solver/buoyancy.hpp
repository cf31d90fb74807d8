#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/displacement.hpp>

// What pools do to bodies. The water that a body displaces lifts it and drags it, and moves with it as added mass.
// That mass is in the nodes' inverse masses for the solve. So no body is too light, and statics are exact.
//
// - A body that `is_whole` has it as one, and is not deformed by it.
// - A plain soft one has it at each mass, in proportion to the lift there, which therefore doesn't crush it.
// - An implicit one has it in proportion to its masses, which is all that its matrix allows.

namespace pliant::detail {

template <Scalar T>
class Buoyancy {
public:
    /// Whether no body of the island is near a pool.
    [[nodiscard]] bool is_idle() const { return floaters_.empty(); }

    void begin_step(Island<T>& island) {
        floaters_.clear();
        if (island.state->pool_tree.empty()) return;
        displacement_.begin_step(island);
        floater_of_.clear();
        for (SolverBody<T>& own : island.bodies) {
            const auto floater = displacement_.find_baths(*island.state, own);
            floater_of_.push_back(floater ? static_cast<std::uint32_t>(floaters_.size()) : none);
            if (floater) floaters_.push_back(*floater);
        }

        for (auto* array : {&before_, &changes_}) array->resize(island.nodes.used);
        carried_.resize(island.nodes.used);
        for (Floater<T>& floater : floaters_) {
            remember_velocities(island.nodes, *floater.own);
            floater.first_velocity = whole_motion(island.nodes, *floater.own).velocity;
            displacement_.measure(island, floater, before_.data(), T(0));
            carry(floater);
        }
    }

    /// Before anything pushes the bodies. They are integrated without the water, and `kick` then makes up for that.
    void begin_substep(Island<T>& island) {
        for (const Floater<T>& floater : floaters_) {
            if (floater.own->is_broken) continue;
            set_response(island.nodes, *floater.own);
            remember_velocities(island.nodes, *floater.own);
        }
    }

    /// After a body's integration. Threads may call it for different bodies.
    void kick(Island<T>& island, const SolverBody<T>& own) {
        if (is_idle() || own.is_broken) return;
        const std::uint32_t number = floater_of_[island.place_of[own.id.index]];
        if (number != none) kick(island, floaters_[number]);
    }

    /// A slow bob seems still at each end of its swing, and must not sleep there.
    [[nodiscard]] bool is_balanced(const Island<T>& island) const {
        if (is_idle()) return true;
        V2<T> change{};
        for (const Floater<T>& floater : floaters_) {
            const SolverBody<T>& own = *floater.own;
            if (own.is_broken || own.added_mass == 0) continue;
            change +=
                (whole_motion(island.nodes, own).velocity - floater.first_velocity) * (own.parts().mass / island.mass);
        }
        return length(change) <= island.state->meters(Tuning<T>::bobbing) * island.state->settings.time_step;
    }

private:
    void remember_velocities(const Nodes<T>& nodes, const SolverBody<T>& own) {
        std::copy_n(&nodes.v[own.first], own.count, &before_[own.first]);
        std::copy_n(&nodes.v[own.center], 2, &before_[own.center]);
    }

    void kick(Island<T>& island, Floater<T>& floater) {
        displacement_.measure(island, floater, before_.data(), island.h);
        if (floater.all.mass > 0) {
            if (floater.own->is_whole) {
                kick_whole(island, floater);
            } else if (floater.own->is_implicit) {
                kick_implicit(island, floater);
            } else {
                kick_masses(island, floater);
            }
        }
        carry(floater);
    }

    void carry(const Floater<T>& floater) {
        SolverBody<T>& own = *floater.own;
        own.added_mass = floater.all.mass;
        const bool is_even = own.is_whole || own.is_implicit;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            carried_[own.first + i] =
                is_even ? own.added_mass * own.parts().shape.shares[i] : displacement_.water[own.first + i].mass;
        }
    }

    /// Adds `water` to a node that has `inverse_mass` without it, and gives it the force. What it didn't carry yet is
    /// taken on as in a collision, so a light body lands on a pool.
    void load(Island<T>& island, std::uint32_t node, T inverse_mass, const Water<T>& water, T carried) const {
        Nodes<T>& nodes = island.nodes;
        const T kept = 1 / (1 + inverse_mass * (water.mass + water.drag * island.h));
        const V2<T> current = water.mass > 0 ? water.momentum / water.mass : V2<T>{};
        const V2<T> before = before_[node];
        nodes.v[node] = before + (nodes.v[node] - before) * kept +
                        (current - before) * (greater(water.mass - carried, T(0)) * (inverse_mass * kept));
        if (island.lags) nodes.lag[node] *= kept;
        nodes.inverse_mass[node] *= kept;
        accelerate(island, node, water.force * (inverse_mass * kept));
    }

    static void accelerate(Island<T>& island, std::uint32_t node, V2<T> acceleration) {
        const V2<T> change = acceleration * island.solve_time();
        island.nodes.v[node] += change;
        if (island.lags) island.nodes.lag[node] += change;
    }

    void kick_whole(Island<T>& island, const Floater<T>& floater) const {
        const SolverBody<T>& own = *floater.own;
        const T mass = own.parts().mass;
        Water<T> still{.mass = floater.all.mass, .drag = floater.all.drag};
        load(island, own.center, 1 / mass, floater.all, own.added_mass);
        for (std::uint32_t i = 0; !own.is_rigid && i < own.count; ++i)
            load(island, own.first + i, 1 / mass, still, own.added_mass);
        if (own.inertia <= 0 || !own.body->can_turn()) return;
        still.force.x = floater.torque / (own.inertia / mass);
        load(island, own.angle(), 1 / mass, still, own.added_mass);
    }

    void kick_masses(Island<T>& island, const Floater<T>& floater) {
        const SolverBody<T>& own = *floater.own;
        add_torque(island.nodes, own, floater.torque);
        for (std::uint32_t node = own.first; node < own.first + own.count; ++node)
            load(island, node, island.nodes.inverse_mass[node], displacement_.water[node], carried_[node]);
    }

    void kick_implicit(Island<T>& island, const Floater<T>& floater) {
        Nodes<T>& nodes = island.nodes;
        const SolverBody<T>& own = *floater.own;
        Prepared<T>& parts = own.body->prepared;
        const V2<T> center = mean_of(parts.shape, &nodes.x[own.first]);
        // The lift past its own weight is spread like the added mass, or it would crush a light outline.
        const T displaced = floater.all.mass - floater.all.film;
        const T local = own.surface().ring_edges > 0 && displaced > parts.mass ? parts.mass / displaced : T(1);
        Water<T> even{.mass = floater.all.mass, .momentum = floater.all.momentum};
        T torque = floater.torque;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            Water<T>& water = displacement_.water[own.first + i];
            const T share = parts.shape.shares[i];
            // The wettest mass must be stable too.
            even.drag = greater(even.drag, (water.drag + water.film / island.h) / greater(share, tiny<T>));
            torque += cross(nodes.x[own.first + i] - center, water.force) * (1 - local);
            water = {.force = lerp(floater.all.force * share, water.force, local)};
        }
        add_torque(nodes, own, torque);
        for (std::uint32_t node = own.first; node < own.first + own.count; ++node) {
            if (nodes.inverse_mass[node] > 0) load(island, node, 1 / parts.mass, even, own.added_mass);
            changes_[node] = displacement_.water[node].force * nodes.inverse_mass[node];
        }
        spread(parts, &nodes.x[own.first], &changes_[own.first]);
        for (std::uint32_t node = own.first; node < own.first + own.count; ++node)
            accelerate(island, node, changes_[node]);
    }

    /// Adds forces that turn a soft body, with the water at its masses, and don't deform it.
    void add_torque(const Nodes<T>& nodes, const SolverBody<T>& own, T torque) {
        if (torque == 0) return;
        const V2<T>* x = &nodes.x[own.first];
        Water<T>* water = &displacement_.water[own.first];
        T total = own.parts().mass;
        for (std::uint32_t i = 0; i < own.count; ++i) total += water[i].mass;
        const auto share = [&](std::uint32_t i) { return (own.model->masses.mass[i] + water[i].mass) / total; };
        V2<T> center{};
        for (std::uint32_t i = 0; i < own.count; ++i) center += x[i] * share(i);
        T gyration = 0;
        for (std::uint32_t i = 0; i < own.count; ++i) gyration += length_squared(x[i] - center) * share(i);
        if (gyration <= squared(own.surface().skin)) return;
        for (std::uint32_t i = 0; i < own.count; ++i)
            water[i].force += perp(x[i] - center) * (torque / gyration * share(i));
    }

    Displacement<T> displacement_;
    std::vector<Floater<T>> floaters_;
    std::vector<std::uint32_t> floater_of_;  ///< By place in the island.
    std::vector<V2<T>> before_;              ///< m/s by node, as the substep began.
    std::vector<V2<T>> changes_;             ///< By node, for the implicit bodies.
    std::vector<T> carried_;                 ///< kg by node, of water in the last substep.
};

}  // namespace pliant::detail
