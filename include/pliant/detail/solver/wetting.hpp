#pragma once

#include <array>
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
        wet_sides_.assign(banks.first_collider(), {});
        for (const auto& wader : shore.waders()) {
            const std::uint32_t i = wader.particle;
            for (const auto [bank, is_hidden] : shore.touches(wader)) {
                const bool is_body = bank < banks.first_collider();
                if (is_hidden || (is_body && banks.body_of(bank).is_broken)) continue;
                const BankDensity<T> density = density_from(shore.banks[bank], flow.x[i], flow.scale.spacing);
                if (density.value <= 0) continue;
                const T firmness = shore.banks[bank].firmness;
                pressure.bank_density[i] += density.value * firmness;
                pressure.bank_gradient[i] += density.by_particle() * firmness;
                wet_.push_back({i, bank, density.value});
                if (!is_body) continue;
                wet_sides_[bank][shore.banks[bank].now.local(flow.x[i]).y > 0 ? 0 : 1] = true;
                slopes_.push_back({i, banks.slopes(island.nodes, bank,
                                                   {density.by_ends[0] * firmness, density.by_ends[1] * firmness})});
            }
        }
        add_gains(island.nodes, flow.scale.mass, pressure);
    }

    /// Gives the bodies their share of the pressure, and both sides their drag.
    void kick(Island<T>& island, Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks,
              const Pressure<T>& pressure) {
        Nodes<T>& nodes = island.nodes;
        before_.assign(nodes.v.data(), nodes.v.data() + (slopes_.empty() ? 0 : nodes.used));
        for (const ParticleSlopes& each : slopes_) each.edge.push(nodes, -pressure.at(each.particle) * flow.scale.mass);
        for (const Wet& wet : wet_) drag(island, flow, shore.banks[wet.bank], banks, wet);
        if (slopes_.empty()) return;
        for (SolverBody<T>& own : island.bodies) {
            if (!own.is_implicit || own.is_broken) continue;
            own.inward_push += inward_push(nodes, own, before_.data()) * (island.solve_time() / island.h);
            V2<T>* v = &nodes.v[own.first];
            combine(v, v, &before_[own.first], T(-1), own.count);
            spread(own.body->prepared, &nodes.x[own.first], v);
            combine(v, v, &before_[own.first], T(1), own.count);
        }
        // Like any force, half of it then comes after the move.
        for (std::uint32_t node = 0; island.lags && node < nodes.used; ++node) {
            const V2<T> half = (nodes.v[node] - before_[node]) / 2;
            nodes.v[node] -= half;
            nodes.lag[node] += half;
        }
    }

    /// Lends a node to each particle that may touch a body in this substep.
    void open_contacts(Island<T>& island, Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks,
                       WetContacts<T>& contacts) const {
        Nodes<T>& nodes = island.nodes;
        contacts.first_node = nodes.used;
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
                const EdgeSlopes<T> edge = banks.slopes(nodes, touch.bank, {normal * (share - 1), normal * -share});
                const T gap = distance - bank.contact_distance(flow.scale.spacing,
                                                               wet_sides_[touch.bank] == std::array{true, true});
                const T parting = lesser(dot(flow.v[i], normal) + edge.rate(nodes), T(0));
                if (gap + parting * island.h > Tune::contact_margin * flow.scale.spacing) continue;

                const bool has_node = !contacts.rows.empty() && contacts.rows.back().side.particle == i;
                const std::uint32_t node = has_node ? nodes.used - 1 : nodes.add(1);
                nodes.v[node] = flow.v[i];
                nodes.inverse_mass[node] = flow.lightness[i] / flow.scale.mass;
                const T force =
                    gap < Tune::least_distance * flow.scale.spacing ? greater(dot(load, normal), T(0)) : T(0);
                load -= normal * force;
                const T excess = greater(-gap - Tune::least_distance * flow.scale.spacing, T(0));
                const T push_out =
                    lesser(excess * Tuning<T>::recovery / island.h, island.state->meters(Tuning<T>::push_out_speed));
                contacts.rows.push_back({{i, node, normal},
                                         edge,
                                         greater(gap, T(0)) / island.h - push_out,
                                         force * island.h,
                                         T(ScalarLimits<T>::strength)});
                banks.body_of(touch.bank).is_swept = true;
            }
        }
    }

    /// After the solve of the motion.
    static void take_velocities(const Island<T>& island, Flow<T>& flow, const WetContacts<T>& contacts) {
        for (const auto& row : contacts.rows) {
            flow.v[row.side.particle] = island.nodes.v[row.side.node];
            flow.load[row.side.particle] += row.side.normal * (row.impulse / island.h);
        }
    }

    /// For the solve of the final velocities, keeps only the contacts that bear a load.
    static void hold_contacts(Island<T>& island, const Flow<T>& flow, WetContacts<T>& contacts) {
        std::erase_if(contacts.rows, [](const auto& row) { return row.impulse <= 0; });
        for (auto& row : contacts.rows) {
            island.nodes.v[row.side.node] = flow.v[row.side.particle];
            row.bias = 0;
        }
    }

    static void close_contacts(Island<T>& island, Flow<T>& flow, WetContacts<T>& contacts) {
        for (const auto& row : contacts.rows) {
            if (island.lags) flow.v[row.side.particle] = island.nodes.v[row.side.node];
        }
        island.nodes.used = contacts.first_node;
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

    /// A light node that many particles push would overshoot. Gershgorin's bound says how much softer they must be.
    void add_gains(const Nodes<T>& nodes, T particle_mass, Pressure<T>& pressure) {
        exposure_.resize(nodes.used);
        const auto for_each_slope = [&](auto action) {
            for (const ParticleSlopes& each : slopes_)
                unrolled<4>([&](std::size_t i) { action(each.particle, each.edge.nodes[i], each.edge.slopes[i]); });
        };
        for_each_slope([&](std::uint32_t, std::uint32_t node, V2<T>) { exposure_[node] = 0; });
        for_each_slope([&](std::uint32_t, std::uint32_t node, V2<T> slope) { exposure_[node] += length(slope); });
        for_each_slope([&](std::uint32_t particle, std::uint32_t node, V2<T> slope) {
            pressure.bank_gain[particle] +=
                particle_mass / 2 * nodes.inverse_mass[node] * length(slope) * exposure_[node];
        });
    }

    /// It is implicit, so that it is stable however light the body.
    void drag(Island<T>& island, Flow<T>& flow, const Bank<T>& bank, const IslandBanks<T>& banks, const Wet& wet) {
        const std::uint32_t i = wet.particle;
        const bool is_body = wet.bank < banks.first_collider();
        const BasicLiquidDef<T>& def = island.state->liquids.kinds[flow.refs[i].liquid].def;
        const T row_weight = def.density * island.state->meters(Tuning<T>::earth_gravity) * def.spacing;  // Pa.
        const T film = 1 / (1 + squared(Pressure<T>::lasting(flow, i) / row_weight)) +
                       def.surface_tension / (def.surface_tension + row_weight * def.spacing);
        const T rate =
            2 * def.viscosity / squared(def.spacing) + Tune::film_drag * film + (is_body ? Tune::hull_drag : 0);

        const V2<T> local = bank.now.local(flow.x[i]);
        const V2<T> away = local - bank.now.foot(local);
        const V2<T> normal = bank.now.in_world(normalized(away));
        const T share = bank.now.share(local);
        const T own = flow.lightness[i] / flow.scale.mass;
        const T compliance = own + own * Tune::resting_bank_density / (rate * wet.density * island.h);
        if (!is_body) {
            const V2<T> skin = bank.path(share) / island.h + perp(normal) * banks.skin_speed(*island.state, wet.bank);
            flow.v[i] -= (flow.v[i] - skin) * (own / compliance);
            return;
        }
        SolverBody<T>& body = banks.body_of(wet.bank);
        for (const V2<T> way : {normal, perp(normal)}) {
            const EdgeSlopes<T> edge = banks.slopes(island.nodes, wet.bank, {way * (1 - share), way * share},
                                                    cross(normal, way) * length(away));
            const T slip = dot(flow.v[i], way) - edge.rate(island.nodes);
            const T impulse = slip / (compliance + edge.inverse_mass(island.nodes));
            flow.v[i] -= way * (impulse * own);
            edge.push(island.nodes, impulse);
            body.jolt = greater(body.jolt, absolute(slip));
        }
        is_wet_[island.place_of[body.id.index]] = true;
    }

    std::vector<Wet> wet_;
    std::vector<ParticleSlopes> slopes_;          ///< For those of `wet_` whose bank is a body's.
    std::vector<std::array<bool, 2>> wet_sides_;  ///< By bank.
    std::vector<T> exposure_;                     ///< 1/m by node, the sum of its slopes' lengths.
    std::vector<V2<T>> before_;                   ///< m/s by node.
    std::vector<bool> is_wet_;                    ///< By place in the island.
};

}  // namespace pliant::detail
