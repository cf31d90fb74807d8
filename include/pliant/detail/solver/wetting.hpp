#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/liquid/pressure.hpp>
#include <pliant/detail/solver/island_banks.hpp>

namespace pliant::detail {

/// All that passes between particles and banks: pressure, drag and contacts. Each acts on both, and so keeps momentum.
template <Scalar T>
class Wetting {
public:
    void begin_round(const Island<T>& island) {
        wet_.clear();
        if (island.substep == 0) is_wet_.assign(island.bodies.size(), false);
    }

    /// Finds what the banks add to each particle's density.
    void measure(const Island<T>& island, const Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks,
                 Pressure<T>& pressure) {
        for (const Wet& wet : wet_) {
            pressure.bank_density[wet.particle] = pressure.bank_gain[wet.particle] = 0;
            pressure.bank_gradient[wet.particle] = {};
        }
        wet_.clear();
        slopes_.clear();
        for (const auto& wader : shore.waders()) {
            for (const auto [bank, is_hidden] : shore.touches(wader)) {
                if (is_hidden || (bank < banks.first_collider() && banks.body_of(bank).is_broken)) continue;
                const BankDensity<T> density =
                    density_from(shore.banks[bank], flow.x[wader.particle], flow.scale.spacing);
                if (density.value <= 0) continue;
                pressure.bank_density[wader.particle] += density.value;
                pressure.bank_gradient[wader.particle] += density.by_particle();
                wet_.push_back({wader.particle, bank, density.value});
                if (bank < banks.first_collider())
                    slopes_.push_back({wader.particle, banks.slopes(island.nodes, bank, density.by_ends)});
            }
        }
        if (!slopes_.empty()) add_gains(island.nodes, flow.scale.mass, pressure);
    }

    /// Gives the bodies their share of the pressure, and both sides their drag.
    void kick(Island<T>& island, Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks,
              const Pressure<T>& pressure) {
        Nodes<T>& nodes = island.nodes;
        before_.resize(nodes.used);
        for_each_implicit(
            island, [&](const SolverBody<T>& own, V2<T>* v, V2<T>* before) { std::copy_n(v, own.count, before); });
        for (const auto& [particle, edge] : slopes_) edge.push(nodes, -pressure.at(particle) * flow.scale.mass);
        for (const Wet& wet : wet_) drag(island, flow, shore.banks[wet.bank], banks, wet);
        for_each_implicit(island, [&](const SolverBody<T>& own, V2<T>* v, const V2<T>* before) {
            combine(v, v, before, T(-1), own.count);
            spread(own.body->prepared, &nodes.x[own.first], v);
            combine(v, v, before, T(1), own.count);
        });
    }

    /// Lends a node to each particle that may touch a body in this substep.
    void open_contacts(Island<T>& island, Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks,
                       WetContacts<T>& contacts) const {
        Nodes<T>& nodes = island.nodes;
        for (const auto& wader : shore.waders()) {
            const std::uint32_t i = wader.particle;
            V2<T> load = std::exchange(flow.load[i], {});
            for (const auto touch : shore.touches(wader)) {
                if (touch.bank >= banks.first_collider()) break;
                const Bank<T>& bank = shore.banks[touch.bank];
                const V2<T> local = bank.now.local(flow.x[i]);
                const V2<T> away = local - bank.now.foot(local);
                const T distance = length(away) - bank.radius;
                if (!bank.faces(local) || distance < 0 || banks.body_of(touch.bank).is_broken) continue;

                const V2<T> normal = bank.now.in_world(normalized(away));
                const T share = bank.now.share(local);
                const EdgeSlopes<T> edge = banks.slopes(nodes, touch.bank, {normal * (1 - share), normal * share});
                const T gap = distance - Tune::contact_distance * flow.scale.spacing;
                const T parting = lesser(dot(flow.v[i], normal) - edge.rate(nodes), T(0));
                if (gap + parting * island.h > Tune::contact_margin * flow.scale.spacing) continue;

                const bool has_node = !contacts.rows.empty() && contacts.rows.back().particle == i;
                const std::uint32_t node = has_node ? nodes.used - 1 : nodes.add(1);
                nodes.v[node] = flow.v[i];
                nodes.inverse_mass[node] = flow.lightness[i] / flow.scale.mass;
                const T force =
                    gap < Tune::least_distance * flow.scale.spacing ? greater(dot(load, normal), T(0)) : T(0);
                load -= normal * force;
                contacts.rows.push_back({i, node, normal, edge, greater(gap, T(0)) / island.h, force * island.h,
                                         1 / (nodes.inverse_mass[node] + edge.inverse_mass(nodes))});
                banks.body_of(touch.bank).is_swept = true;
            }
        }
    }

    static void close_contacts(Island<T>& island, Flow<T>& flow, WetContacts<T>& contacts) {
        if (contacts.rows.empty()) return;
        for (const auto& row : contacts.rows) {
            flow.v[row.particle] = island.nodes.v[row.node];
            flow.load[row.particle] += row.normal * (row.impulse / island.h);
        }
        island.nodes.used = contacts.rows.front().node;
        contacts.rows.clear();
    }

    /// Liquid counts as one more thing that a body lies on.
    void end_step(Island<T>& island) const {
        for (std::size_t i = 0; i < is_wet_.size(); ++i) island.bodies[i].supports += is_wet_[i] ? 1 : 0;
    }

private:
    using Tune = LiquidTuning<T>;

    struct Wet {
        std::uint32_t particle, bank;
        T density;
    };

    struct ParticleSlopes {
        std::uint32_t particle;
        EdgeSlopes<T> edge;  ///< Of its density.
    };

    template <class Action>
    void for_each_implicit(Island<T>& island, Action action) {
        for (const SolverBody<T>& own : island.bodies) {
            if (own.is_implicit && !own.is_broken && !slopes_.empty())
                action(own, &island.nodes.v[own.first], &before_[own.first]);
        }
    }

    /// A light node that many particles push would overshoot. Gershgorin's bound says how much softer they must be.
    void add_gains(const Nodes<T>& nodes, T particle_mass, Pressure<T>& pressure) {
        exposure_.resize(nodes.used);
        for (const auto& [particle, edge] : slopes_) {
            for (const std::uint32_t node : edge.nodes) exposure_[node] = 0;
        }
        for (const auto& [particle, edge] : slopes_) {
            for (std::size_t i = 0; i < edge.nodes.size(); ++i) exposure_[edge.nodes[i]] += length(edge.slopes[i]);
        }
        for (const auto& [particle, edge] : slopes_) {
            for (std::size_t i = 0; i < edge.nodes.size(); ++i) {
                pressure.bank_gain[particle] += particle_mass / 2 * nodes.inverse_mass[edge.nodes[i]] *
                                                length(edge.slopes[i]) * exposure_[edge.nodes[i]];
            }
        }
    }

    /// Along the bank, and implicit, so that it is stable however light the body.
    void drag(Island<T>& island, Flow<T>& flow, const Bank<T>& bank, const IslandBanks<T>& banks, const Wet& wet) {
        const std::uint32_t i = wet.particle;
        const bool is_body = wet.bank < banks.first_collider();
        const T viscosity = island.state->liquids.kinds[flow.refs[i].liquid].def.viscosity;
        const T film = greater(1 - flow.density[i], T(0));
        const T rate =
            2 * viscosity / squared(flow.scale.spacing) + Tune::film_drag * film + (is_body ? Tune::hull_drag : 0);
        if (rate <= 0) return;

        const V2<T> local = bank.now.local(flow.x[i]);
        const V2<T> away = local - bank.now.foot(local);
        const V2<T> tangent = perp(bank.now.in_world(normalized(away)));
        const T share = bank.now.share(local);
        const T own = flow.lightness[i] / flow.scale.mass;
        const T compliance = own + own * Tune::resting_bank_density / (rate * wet.density * island.h);
        if (!is_body) {
            const T slip =
                dot(flow.v[i] - bank.path(share) / island.h, tangent) - banks.skin_speed(*island.state, wet.bank);
            flow.v[i] -= tangent * (slip * own / compliance);
            return;
        }
        const EdgeSlopes<T> edge =
            banks.slopes(island.nodes, wet.bank, {tangent * (1 - share), tangent * share}, length(away));
        const T slip = dot(flow.v[i], tangent) - edge.rate(island.nodes);
        const T impulse = slip / (compliance + edge.inverse_mass(island.nodes));
        flow.v[i] -= tangent * (impulse * own);
        edge.push(island.nodes, impulse);

        SolverBody<T>& body = banks.body_of(wet.bank);
        body.jolt = greater(body.jolt, absolute(slip));
        is_wet_[island.place_of[body.id.index]] = true;
    }

    std::vector<Wet> wet_;
    std::vector<ParticleSlopes> slopes_;  ///< For those of `wet_` whose bank is a body's.
    std::vector<T> exposure_;             ///< 1/m by node, the sum of its slopes' lengths.
    std::vector<V2<T>> before_;           ///< By node, for the implicit bodies.
    std::vector<bool> is_wet_;            ///< By place in the island.
};

}  // namespace pliant::detail
