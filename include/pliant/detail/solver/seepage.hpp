#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/liquid/pressure.hpp>
#include <pliant/detail/solver/island_banks.hpp>

namespace pliant::detail {

/// No particle fits under a body that lay on the floor before it was flooded, so it would be held there by suction.
/// The pressure at the rim of such a gap therefore acts all through it, on a body that is light enough to float.
template <Scalar T>
class Seepage {
public:
    /// Once the pressures are known.
    void find(const Island<T>& island, const Flow<T>& flow, const Pairs<T>& pairs, const Shore<T>& shore,
              const IslandBanks<T>& banks) {
        gaps_.clear();
        find_wet_shares(island, flow, shore, banks);
        find_rims(island, flow, pairs, shore, banks);
        for (std::uint32_t bank = 0; bank < banks.first_collider() && !rims_.empty(); ++bank) {
            const auto is_before = [&](const Rim& rim) { return rim.body < &banks.body_of(bank); };
            const auto first = std::partition_point(rims_.begin(), rims_.end(), is_before);
            auto last = first;
            while (last != rims_.end() && last->body == &banks.body_of(bank)) ++last;
            if (first != last)
                probe(flow, shore, banks, bank, {&*first, static_cast<std::size_t>(last - first)}, island);
        }
    }

    /// For one substep.
    void open(const Island<T>& island, WetContacts<T>& contacts) {
        const auto is_broken = [](const SolverBody<T>& own) { return own.is_broken; };
        if (!gaps_.empty() && std::none_of(island.bodies.begin(), island.bodies.end(), is_broken))
            contacts.gaps.swap(gaps_);
    }

    void close(WetContacts<T>& contacts) {
        if (!contacts.gaps.empty()) contacts.gaps.swap(gaps_);
    }

private:
    using Tune = LiquidTuning<T>;

    /// A particle that lies between a light body and something else.
    struct Rim {
        const SolverBody<T>* body;
        const SolverBody<T>* other;  ///< Null for the colliders.
        V2<T> place;
        T pressure;      ///< Pa.
        V2<T> gradient;  ///< Pa/m, at rest.
        T density;       ///< kg/m^2.
    };

    static const SolverBody<T>* owner_of(const IslandBanks<T>& banks, std::uint32_t bank) {
        return bank < banks.first_collider() ? &banks.body_of(bank) : nullptr;
    }

    /// As deep as it is in the liquid now.
    [[nodiscard]] bool floats_in(const Island<T>& island, const SolverBody<T>* own, T density) const {
        return own && own->parts().mass < density * own->surface().area * wet_shares_[island.place_of[own->id.index]];
    }

    /// By the highest particle that touches each body.
    void find_wet_shares(const Island<T>& island, const Flow<T>& flow, const Shore<T>& shore,
                         const IslandBanks<T>& banks) {
        const V2<T> up = upward(*island.state);
        wet_shares_.assign(island.bodies.size(), T(0));
        for (const auto& wader : shore.waders()) {
            for (const auto touch : shore.touches(wader)) {
                if (touch.bank >= banks.first_collider()) break;
                const SolverBody<T>& own = banks.body_of(touch.bank);
                const Box<T> box = inflated(own.bounds, own.surface().thickest);
                const V2<T> size = box.upper - box.lower;
                const T rise = dot(flow.x[wader.particle] + (flow.origin - own.origin) - middle(box), up);
                T& share = wet_shares_[island.place_of[own.id.index]];
                share = clamped(T(0.5) + rise / (absolute(size.x * up.x) + absolute(size.y * up.y)), share, T(1));
            }
        }
    }

    /// Pa. A particle in a corner has too few neighbors to have any of its own.
    static T pressure_around(const Flow<T>& flow, const Pairs<T>& pairs, std::uint32_t particle) {
        T sum = 0, squares = 0;
        for (const PairBatch<T>& batch : pairs.of_block(particle / width)) {
            const T pressure = Pressure<T>::lasting(flow, batch.other[particle % width]);
            sum += pressure;
            squares += squared(pressure);
        }
        return squares / greater(sum, tiny<T>);
    }

    void find_rims(const Island<T>& island, const Flow<T>& flow, const Pairs<T>& pairs, const Shore<T>& shore,
                   const IslandBanks<T>& banks) {
        rims_.clear();
        for (const auto& wader : shore.waders()) {
            const std::uint32_t i = wader.particle;
            seen_.clear();
            for (const auto [bank, is_hidden] : shore.touches(wader)) {
                const V2<T> local = shore.banks[bank].now.local(flow.x[i]);
                const T distance = length(local - shore.banks[bank].now.foot(local)) - shore.banks[bank].radius;
                if (!is_hidden && shore.banks[bank].faces(local) && distance < Tune::bank_range * flow.scale.spacing &&
                    (seen_.empty() || seen_.back() != owner_of(banks, bank)))
                    seen_.push_back(owner_of(banks, bank));
            }
            const T density = island.state->liquids.kinds[flow.refs[i].liquid].def.density;
            for (const SolverBody<T>* own : seen_) {
                for (const SolverBody<T>* other : seen_) {
                    if (other != own && floats_in(island, own, density))
                        rims_.push_back(
                            {own, other, flow.x[i], pressure_around(flow, pairs, i), flow.field[i] * density, density});
                }
            }
        }
        sort(rims_, [](const Rim& a, const Rim& b) { return a.body < b.body; });
    }

    /// Goes along the surface of a bank, one spacing at a time.
    void probe(const Flow<T>& flow, const Shore<T>& shore, const IslandBanks<T>& banks, std::uint32_t number,
               std::span<const Rim> rims, const Island<T>& island) {
        constexpr int most_probes = 1024;
        const Bank<T>& bank = shore.banks[number];
        const T spacing = flow.scale.spacing;
        facing_.clear();
        shore.for_each_near(bank, Tune::widest_gap * spacing, [&](std::uint32_t other) {
            if (owner_of(banks, other) != owner_of(banks, number) && collide(bank.filter, shore.banks[other].filter))
                facing_.push_back(other);
        });
        const bool is_disc = bank.now.length == 0;
        const T extent = is_disc ? 2 * pi<T> * bank.radius : bank.now.length;
        const int count = facing_.empty() ? 0 : count_up(extent / spacing, most_probes);
        for (int i = 0; i < count; ++i) {
            const T share = (T(i) + T(0.5)) / T(count);
            const V2<T> normal = is_disc ? direction(2 * pi<T> * share) : bank.now.in_world({0, 1});
            const Probe front{number, share, normal, extent / T(count)};
            press(front, spacing, shore, banks, rims, island);
            if (!is_disc && !bank.is_one_sided)
                press({number, share, -normal, front.width}, spacing, shore, banks, rims, island);
        }
        // A strand may stand on its tip.
        if (count == 0 || is_disc || bank.is_one_sided) return;
        const T thickness = 2 * (bank.radius + bank.contact_distance(spacing, true));
        for (const T end : {T(0), T(1)})
            press({number, end, bank.now.along * (2 * end - 1), thickness}, spacing, shore, banks, rims, island);
    }

    struct Probe {
        std::uint32_t bank;
        T share;
        V2<T> normal;
        T width;  ///< m, that it stands for.
    };

    void press(const Probe& probe, T spacing, const Shore<T>& shore, const IslandBanks<T>& banks,
               std::span<const Rim> rims, const Island<T>& island) {
        const Bank<T>& bank = shore.banks[probe.bank];
        const V2<T> place = lerp(bank.now.a, bank.now.b, probe.share);
        T gap = bank.radius + Tune::widest_gap * spacing;  // From its axis.
        std::uint32_t facing = none;
        for (const std::uint32_t number : facing_) {
            const Bank<T>& other = shore.banks[number];
            const V2<T> across = -offset_from_segment(place, other.now.a, other.now.b);
            if (2 * dot(across, probe.normal) <= length(across) || length(across) - other.radius >= gap) continue;
            gap = length(across) - other.radius;
            facing = number;
        }
        if (facing == none) return;

        const SolverBody<T>* other = owner_of(banks, facing);
        const V2<T> middle = place + probe.normal * ((gap + bank.radius) / 2);
        T sum = 0, weights = 0, dryness = 1;
        for (const Rim& rim : rims) {
            if (rim.other != other) continue;
            const T distance = length(middle - rim.place) / spacing;
            const T nearness = 1 / (1 + squared(distance));
            const T pressure = rim.pressure + dot(middle - rim.place, rim.gradient);
            sum += nearness * pressure *
                   (floats_in(island, other, rim.density) ? T(0.5) : T(1));  // It then does the same.
            weights += nearness;
            dryness = lesser(dryness, distance / Tune::wetted_range - 1);
        }
        // A film of one row bears less than its pressure, so a body that lies far too deep is helped there too.
        const SolverBody<T>& body = banks.body_of(probe.bank);
        const T weight = body.body->prepared.mass * length(acceleration_of(*island.state, *body.body));
        const T pressure = sum / greater(weights, tiny<T>);
        const T excess = pressure - Tune::prying * weight / square_root(body.surface().area);
        const T force = greater(pressure * greater(dryness, T(0)), Tune::prying * excess) * probe.width;
        if (force <= 0) return;
        const auto slopes = [&](std::uint32_t number, T share, V2<T> way) {
            banks.body_of(number).is_swept = true;
            return banks.slopes(island.nodes, number, {way * (1 - share), way * share});
        };
        const EdgeSlopes<T> own = slopes(probe.bank, probe.share, -probe.normal);
        const Bank<T>& floor = shore.banks[facing];
        const T share = floor.now.share(floor.now.local(place));
        const T sinking = other ? T(0) : dot(floor.path(share), probe.normal) / island.h;
        gaps_.push_back({other ? slopes(facing, share, probe.normal) : EdgeSlopes<T>{own.nodes}, own,
                         sinking - island.state->meters(Tune::prying_speed), force * island.h, force * island.h});
    }

    std::vector<T> wet_shares_;  ///< Of each body's height, by its place in the island.
    std::vector<Rim> rims_;      ///< Body by body.
    decltype(WetContacts<T>::gaps) gaps_;
    std::vector<const SolverBody<T>*> seen_;
    std::vector<std::uint32_t> facing_;
};

}  // namespace pliant::detail
