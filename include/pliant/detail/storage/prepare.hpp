#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

#include <pliant/detail/storage/shape.hpp>

// Derives a body's batches and its stable substep count from its records.
//
// The squared frequency at a mass is bounded by K: the sum, over its elements, of the stiffness times 2 w for a spring
// (w is the inverse mass) or times the mobility for the others. Damping likewise gives C. A substep h is stable while
// h^2 K + 2 h C stays under the square of the integrator's limit. Where the shortest allowed substep is still too
// long, the elements at that mass alone are softened.

namespace pliant::detail {

template <Scalar T>
class Preparer {
public:
    void prepare(const State<T>& state, Body<T>& body) {
        prepare_shape(state, body);
        copy_records(body);
        measure_demands(body);
        choose_substeps(state, body);
        std::apply([&](auto&... lists) { (soften(lists), ...); }, records_);
        soften_whole_body(body);
        pack(std::get<0>(records_), body.masses.rest, body.masses.inverse_mass.data(), body.prepared.springs);
        pack(std::get<1>(records_), body.masses.rest, body.masses.inverse_mass.data(), body.prepared.triangles);
        pack(std::get<2>(records_), body.masses.rest, body.masses.inverse_mass.data(), body.prepared.bends);
        measure_squash(body.prepared);
        body.stale = false;
    }

private:
    void copy_records(const Body<T>& body) {
        auto& [springs, triangles, bends] = records_;
        springs.clear();
        triangles.clear();
        bends.clear();
        if (body.rigid) return;
        for (const SpringId id : body.springs.keys()) springs.push_back(body.springs[id]);
        triangles = body.triangles;
        bends = body.bends;
    }

    template <Element E>
    void add_demands(const std::vector<Record<E, T>>& records, const Masses<T>& masses) {
        for (const Record<E, T>& record : records) {
            const std::array<T, E::arity> w = record.pick(masses.inverse_mass.data());
            const T mobility = Tuning<T>::deformed_mobility * mobility_of(record.measure(masses.rest.data()), w);
            for (std::size_t i = 0; i < E::arity; ++i) {
                if (w[i] == 0) continue;
                const T factor = E::unit_gradient ? w[i] * (w[0] > 0 && w[1] > 0 ? 2 : 1) : mobility;
                stiffness_[record.masses[i]] += record.stiffness * factor;
                damping_[record.masses[i]] += record.damping * factor;
            }
        }
    }

    /// For springs alone the bound is certain, and is met only if a mass's springs all lie along one line. As far as
    /// they
    /// cross at rest it needs no margin of its own, since it then has a wide one.
    void discount_crossing_springs(const Masses<T>& masses) {
        std::vector<V2<T>>& alignment =
            points_;  // Doubled angles, so that opposite springs add and square ones cancel.
        alignment.assign(masses.size(), {});
        for (const Record<Stretch, T>& spring : std::get<0>(records_)) {
            const V2<T> along = spring.measure(masses.rest.data()).gradient[0];
            for (const MassIndex end : spring.masses)
                alignment[end] += turned(along, along) * (2 * spring.stiffness * masses.inverse_mass[end]);
        }
        for (std::size_t i = 0; i < masses.size(); ++i) {
            const T at_rest = (1 + length(alignment[i] / greater(stiffness_[i], tiny<T>))) / 2;
            stiffness_[i] *= clamped(at_rest, Tuning<T>::stability_margin / Tuning<T>::certain_margin, T(1));
        }
    }

    void measure_demands(Body<T>& body) {
        const Masses<T>& masses = body.masses;
        Prepared<T>& out = body.prepared;
        stiffness_.assign(masses.size(), out.shape.stiffness);
        damping_.assign(masses.size(), 0);
        std::apply([&](const auto&... lists) { (add_demands(lists, masses), ...); }, records_);

        if (out.shape.stiffness == 0 && out.rings.stiffness == 0 && body.triangles.empty() && body.bends.empty()) {
            discount_crossing_springs(masses);
        }

        const auto slope = [&](SurfacePoint p) { return length(masses.rest[p.after] - masses.rest[p.before]) / 2; };
        T perimeter = 0;
        for_each_ring_point(body, [&](SurfacePoint point) { perimeter += slope(point); });
        for_each_ring_point(body, [&](SurfacePoint point) {
            stiffness_[point.at] += out.rings.stiffness * masses.inverse_mass[point.at] * slope(point) * perimeter;
        });
    }

    /// Turns the demands in `stiffness_` and `damping_` into the shares of each that can be kept.
    void choose_substeps(const State<T>& state, Body<T>& body) {
        Prepared<T>& out = body.prepared;
        const BasicWorldDef<T>& settings = state.settings;
        const T budget = Tuning<T>::stability_margin * squared(state.stability_limit);
        const T h = settings.time_step / T(settings.max_substeps);

        // Drag is explicit under every integrator, and would turn a velocity around past 1 / h.
        const T drag = settings.drag + body.def.drag;
        const T most_drag = Tuning<T>::damping_share * lesser(T(1), budget / 2);  // In one substep.
        out.drag = lesser(drag, most_drag / h);
        out.softened = out.drag < drag;
        T fastest = out.drag / most_drag;
        T mean_stiffness = 0;
        for (std::size_t i = 0; i < stiffness_.size(); ++i) {
            const T room = budget - 2 * h * out.drag;
            const T elastic = h * h * stiffness_[i];
            const T viscous = 2 * h * damping_[i];
            const T kept_viscous = lesser(viscous, greater(room - elastic, Tuning<T>::damping_share * room));
            const T kept_elastic = lesser(elastic, room - kept_viscous);
            const T k = kept_elastic / (h * h);
            const T c = kept_viscous / (2 * h) + out.drag;
            fastest = greater(fastest, (c + square_root(c * c + budget * k)) / budget);
            mean_stiffness += k * out.shape.shares[i];
            stiffness_[i] = kept_elastic < elastic ? kept_elastic / elastic : 1;
            damping_[i] = kept_viscous < viscous ? kept_viscous / viscous : 1;
            out.softened = out.softened || kept_elastic < elastic || kept_viscous < viscous;
        }
        out.substeps = count_up(fastest * settings.time_step, settings.max_substeps);
        // The fastest mode has a wavelength of two edges, and about four times the frequency of a wave over one.
        out.wave_speed = square_root(mean_stiffness) * out.surface.edge_length / 4;
    }

    template <Element E>
    void soften(std::vector<Record<E, T>>& records) const {
        for (Record<E, T>& record : records) {
            T stiffness_share = 1;
            T damping_share = 1;
            for (const MassIndex mass : record.masses) {
                stiffness_share = lesser(stiffness_share, stiffness_[mass]);
                damping_share = lesser(damping_share, damping_[mass]);
            }
            record.stiffness *= stiffness_share;
            record.damping *= damping_share;
        }
    }

    /// A body that is strained even at rest has no measure of how far it is squashed.
    void measure_squash(Prepared<T>& parts) {
        constexpr T strain = T(0.1);
        parts.squash_energy = 0;
        if (parts.rings.rest <= 0) return;
        points_ = parts.shape.offsets;
        const T at_rest = stored_energy(parts, points_.data());
        for (V2<T>& point : points_) point = {point.x * (1 + strain), point.y / (1 + strain)};
        const T energy = stored_energy(parts, points_.data());
        if (at_rest < energy / 2) parts.squash_energy = energy / squared(strain);
    }

    void soften_whole_body(Body<T>& body) const {
        T share = 1;
        for (const T kept : stiffness_) share = lesser(share, kept);
        body.prepared.rings.stiffness *= share;
        body.prepared.shape.stiffness *= share;
    }

    std::tuple<std::vector<Record<Stretch, T>>, std::vector<Record<Triangle, T>>, std::vector<Record<Bend, T>>>
        records_;
    std::vector<V2<T>> points_;  ///< Per mass, for any use.
    std::vector<T> stiffness_;   ///< Per mass.
    std::vector<T> damping_;     ///< Per mass.
};

}  // namespace pliant::detail
