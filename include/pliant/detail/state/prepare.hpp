#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include <pliant/detail/state/pacing.hpp>

// Derives from a body's records all that a step needs of it.

namespace pliant::detail {

template <Scalar T>
void copy_to_lane(Body<T>& body, std::uint32_t spring) {
    const std::uint32_t lane = body.prepared.lane_of_spring[spring];
    Batch<Stretch, T>& batch = body.prepared.springs.list[lane / width];
    batch.rest[lane % width] = body.springs[spring].rest;
    batch.stiffness[lane % width] = body.springs[spring].stiffness;
    body.prepared.effective_mass.outdate();
}

template <Scalar T>
class Preparer {
public:
    void prepare(const State<T>& state, Body<T>& body) {
        prepare_shape(state, body);
        pack_elements(body, free_demand_in(state));
        pacer_.pace(state, body, demands_);
        relax_muscles(body);
        measure_squash(body);
        relax_shape(body, deepest_dent(body));
        take_fingerprint(body);
        body.history.mending = body.stale = false;
    }

    /// Of a body that was loaded. It has all that `Prepared::hash_into` covers, and keeps that.
    void resume(const State<T>& state, Body<T>& body) {
        prepare_shape(state, body);
        if (body.stale) return;
        pack_elements(body, free_demand_in(state));
        Prepared<T>& parts = body.prepared;
        const MatrixPose<T> pose = parts.effective_mass.pose;
        body.stale = parts.pace.band && !pacer_.arrange_matrix(body);
        relax_muscles(body);
        relax_shape(body, deepest_dent(body));
        take_fingerprint(body);
        if (body.stale || !parts.pace.band || pose.positions.empty()) {
            parts.effective_mass.pose = pose;
            return;
        }
        linearize(parts, pose.positions.data(), false, linear_);
        parts.effective_mass.factor(linear_, parts.shape, body.masses.inverse_mass.data(), pose.positions.data(),
                                    pose.weights);
    }

    /// Of a body that has no pins. Its masses are prepared, and it needn't be in a world.
    Wobble<T> wobble_of(Body<T>& body) {
        pack_elements(body, T(0));
        Modes<T> modes;
        modes.look_at(body);
        return modes.wobble();
    }

private:
    /// Of what the fewest substeps can bear, a share for each of the bends at a mass.
    static T free_demand_in(const State<T>& state) {
        const T rate = lesser(T(state.settings.min_substeps) / state.settings.time_step, T(ScalarLimits<T>::magnitude));
        return stability_budget(exact_limit(state)) * squared(rate / 3);
    }

    /// A large body gains nothing by one. A solid has scratch memory, which threads can't share.
    static void take_fingerprint(Body<T>& body) {
        constexpr std::size_t most_masses = 256;
        Prepared<T>& parts = body.prepared;
        const Masses<T>& masses = body.masses;
        parts.fingerprint = 0;
        if (masses.size() > most_masses || parts.wears() || parts.solid.acts() || !body.strongest.empty() ||
            !body.morph.change.empty())
            return;
        Hasher hasher;
        hasher(masses.rest, masses.mass, masses.inverse_mass, masses.radius, body.springs, body.bends, body.triangles);
        hasher(body.ring_ends, body.area_stiffness, body.shape_stiffness, body.wobble_damping, body.pressure,
               body.rigid);
        hasher(parts.surface.edges, parts.surface.skin, parts.surface.can_fold, parts.pace, parts.drag,
               parts.squash_energy);
        parts.fingerprint = hasher.hash();
    }

    void pack_elements(Body<T>& body, T free_demand) {
        demands_.measure(body);
        pack_surface(body.prepared.surface);
        Prepared<T>& out = body.prepared;
        const Masses<T>& masses = body.masses;
        auto& [springs, triangles, bends] = demands_.records;
        out.solid.list.clear();
        if (body.elasticity && !body.rigid)
            make_solid(body.triangles, masses.rest, *body.elasticity, body.solid_lag, out.solid);
        const auto is_positive = [](T rate) { return rate > 0; };
        out.is_damped = body.wobble_damping > 0 || body.solid_lag > 0 ||
                        std::any_of(demands_.damping.begin(), demands_.damping.end(), is_positive);

        // Wear and muscles change the batches, so then nothing may stand in for them.
        const bool wears = can_wear(body);
        const bool is_steady = !wears && body.strongest.empty();
        out.hoop.clear();
        if (is_steady && out.surface.is_in_order && !body.rigid && body.triangles.empty() && bends.empty() &&
            !out.gas.acts())
            find_hoop(springs, out.rings, out.shape, masses.inverse_mass, out.hoop);
        out.bands.clear();
        banded_.clear();
        if (is_steady && out.hoop.empty()) find_bands(springs, masses.size(), banded_, out.bands);
        pack(banded_, masses.rest, masses.inverse_mass.data(), out.banded);
        pack(springs, masses.rest, masses.inverse_mass.data(), out.springs);
        pack(triangles, masses.rest, masses.inverse_mass.data(), out.triangles);
        pack(bends, masses.rest, masses.inverse_mass.data(), out.bends, free_demand);
        prepare_damage(body, wears);
    }

    /// They were packed and paced at their strongest.
    void relax_muscles(Body<T>& body) const {
        const auto& springs = std::get<0>(demands_.records);
        body.prepared.lane_of_spring.resize(body.strongest.empty() ? 0 : body.springs.slot_count());
        for (std::uint32_t lane = 0; !body.strongest.empty() && lane < springs.size(); ++lane) {
            body.prepared.lane_of_spring[springs[lane].source] = lane;
            copy_to_lane(body, springs[lane].source);
        }
    }

    [[nodiscard]] bool can_wear(const Body<T>& body) const {
        const auto& springs = std::get<0>(demands_.records);
        return body.def.plasticity || body.def.tearing_strain ||
               std::any_of(springs.begin(), springs.end(), [](auto& spring) { return spring.breaks; });
    }

    void prepare_damage(Body<T>& body, bool wears) const {
        const auto& [springs, triangles, bends] = demands_.records;
        Prepared<T>& out = body.prepared;
        out.spring_wear.count = out.triangle_wear.count = 0;
        out.spring_wear.list.clear();
        out.triangle_wear.list.clear();
        out.solid_wear.clear();
        if (!wears) return;
        prepare_wear(springs, body.def.plasticity.value_or(BasicPlasticity<T>{}), out.spring_wear);
        prepare_wear(out.solid, body.triangles, body.masses.rest.data(), out.solid_wear);
        if (body.def.plasticity) prepare_wear(triangles, *body.def.plasticity, out.triangle_wear);
    }

    /// A body that is strained even at rest has no measure of how far it is squashed. Nor has one that is all skin.
    void measure_squash(Body<T>& body) {
        constexpr T strain = T(0.1);
        Prepared<T>& parts = body.prepared;
        parts.squash_energy = 0;
        if (parts.rings.rest <= 0 || is_all_skin(body)) return;
        points_ = parts.shape.offsets;
        const T at_rest = stored_energy(parts, points_.data());
        for (V2<T>& point : points_) point = {point.x * (1 + strain), point.y / (1 + strain)};
        const T energy = stored_energy(parts, points_.data());
        if (at_rest < energy / 2) parts.squash_energy = energy / squared(strain);
    }

    Demands<T> demands_;
    Pacer<T> pacer_;
    std::vector<Record<Stretch, T>> banded_;
    std::vector<V2<T>> points_;
    Linearization<T> linear_;
};

}  // namespace pliant::detail
