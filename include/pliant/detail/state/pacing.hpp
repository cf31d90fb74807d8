#pragma once

#include <cstddef>
#include <optional>

#include <pliant/detail/state/demands.hpp>
#include <pliant/detail/state/modes.hpp>

// Finds out how a body can be kept stable at its true stiffness: by substeps, by scaled inertia, or by an effective
// mass matrix. Its island makes the last choice, in `choose_substeps`.

namespace pliant::detail {

/// The greatest h^2 K + 2 h C for an integrator with this stability limit.
template <Scalar T>
T stability_budget(T limit) {
    return Tuning<T>::stability_margin * squared(limit);
}

/// An integrator that is stable past 2 is inexact there, and more inertia costs nothing.
template <Scalar T>
T exact_limit(const State<T>& state) {
    return lesser(state.stability_limit, T(2));
}

template <Scalar T>
class Pacer {
public:
    /// The body's elements are packed, and `demands` are its own.
    void pace(const State<T>& state, Body<T>& body, const Demands<T>& demands) {
        const BasicWorldDef<T>& settings = state.settings;
        Pace<T>& out = body.prepared.pace;
        out = {};
        time_step_ = settings.time_step / tick<T>;

        // Drag is explicit under every integrator, and would turn a velocity around past 1 / h.
        const T most_drag = Tuning<T>::drag_share * lesser(T(1), stability_budget(state.stability_limit) / 2);
        body.prepared.drag =
            lesser(settings.drag + body.def.drag, most_drag * T(settings.max_substeps) / settings.time_step);
        drag_ = body.prepared.drag * tick<T>;
        out.least_substeps = count_up(drag_ / most_drag * time_step_, settings.max_substeps);

        const Mode<T> solid = bound_solid(body);
        const T limit = state.stability_limit;
        Mode<T> bound;
        T rate = 0;
        for (std::size_t i = 0; i < demands.stiffness.size(); ++i) {
            const Mode<T> here{demands.stiffness[i] + solid.stiffness, demands.damping[i] + solid.damping + drag_};
            rate = greater(rate, rate_for(limit, here));
            bound = {greater(bound.stiffness, here.stiffness), greater(bound.damping, here.damping)};
        }
        out.substep_rate = out.unstrained_rate = rate / tick<T>;
        if (rate_for(exact_limit(state), bound) * time_step_ > T(settings.min_substeps) && can_scale(body))
            scale_inertia(state, body, bound, demands);
        const T needed = out.unstrained_rate * settings.time_step / out.slowing;
        out.substeps = greater(count_up(needed, most_substeps(settings)), out.least_substeps);
        if (out.substeps > settings.max_substeps) {
            // Its matrix is to add no more inertia under a cautious integrator than under any other. And past this
            // slowing, the rounding of positions would shake it.
            constexpr T steadiest_slowing = 300;
            const T least = greater(T(settings.min_substeps) * 2 / exact_limit(state), needed / steadiest_slowing);
            out.least_substeps = greater(out.least_substeps, count_up(least, settings.max_substeps));
        }
        // The last resort keeps the statics true.
        out.slowing *= greater(needed / T(settings.max_substeps) / greatest_slowing<T>, T(1));
        // A large body is only arranged if it can't do without.
        constexpr std::size_t few_masses = 1024;
        if (out.substeps > greater(settings.min_substeps, out.least_substeps) &&
            (body.masses.size() <= few_masses || out.substeps > settings.max_substeps))
            out.band = arrange_matrix(body);
    }

    /// Returns the band, unless that is too wide.
    std::optional<int> arrange_matrix(Body<T>& body) {
        constexpr std::size_t widest_band = 256;
        linearize(body.prepared, body.masses.rest.data(), false, linear_);
        const std::size_t band = body.prepared.effective_mass.arrange(linear_, body.masses.size());
        return band <= widest_band ? std::optional(static_cast<int>(band)) : std::nullopt;
    }

private:
    /// That a body without a matrix may take.
    static int most_substeps(const BasicWorldDef<T>& settings) {
        if constexpr (ShortRanged<T>)
            return count_up(settings.time_step / T(ScalarLimits<T>::shortest_substep), limits::substeps);
        return limits::substeps;
    }

    /// 1/tick, of the substeps that a vibration needs.
    static T rate_for(T limit, Mode<T> mode) {
        const T budget = stability_budget(limit);
        const T rate = (mode.damping + square_root(squared(mode.damping) + budget * mode.stiffness)) / budget;
        // A body whose demand overflows will freeze, and must still be saved.
        return is_finite(rate) ? rate : T(ScalarLimits<T>::magnitude);
    }

    /// A solid's stiffness hardly changes as it deforms, so its fastest mode is all the bound that it needs. Only a
    /// dent can make its triangles thinner.
    Mode<T> bound_solid(const Body<T>& body) {
        if (!body.prepared.solid.acts()) return {};
        modes_.look_at(body);
        const T thinning = body.def.plasticity ? squared(1 + body.def.plasticity->max_strain) : T(1);
        const T stiffness = modes_.fastest().stiffness * thinning;
        return {stiffness, stiffness * (body.prepared.solid.lag / tick<T>)};
    }

    /// One that dents or tears must take its hits with its true inertia, and a muscle may go limp.
    static bool can_scale(const Body<T>& body) {
        const Prepared<T>& parts = body.prepared;
        return !body.rigid && !parts.pinned && parts.rings.rest > 0 && !parts.wears() && body.strongest.empty();
    }

    /// A free body whose wobble is too fast to see gets more inertia for its deformation, in place of more substeps.
    /// A piece may slow further, to the frequency that it would have if it were built of the same material. It and a
    /// mesh with detail have a bound far above their need at rest, so they pay for that only when they are strained.
    void scale_inertia(const State<T>& state, Body<T>& body, Mode<T> bound, const Demands<T>& demands) {
        constexpr T unseen = Tuning<T>::unseen_frequency;
        if (!body.prepared.solid.acts()) modes_.look_at(body);
        const Mode<T> slowest = modes_.slowest(bound.stiffness);
        const bool is_piece = body.least_size > 0;
        const bool is_seen = slowest.frequency() <= unseen;
        if (is_seen && !is_piece && !demands.has_detail()) return;
        const T least = is_piece && body.frequency > 0 ? lesser(body.frequency, unseen) : unseen;

        Pace<T>& out = body.prepared.pace;
        const T stiffest = modes_.fastest().stiffness;
        const Mode<T> fastest{stiffest, lesser(bound.damping, demands.greatest_lag() * stiffest + drag_)};
        out.slowing = greater(slowest.frequency() / least, T(1));
        out.substep_rate = rate_for(exact_limit(state), bound) / tick<T>;
        out.unstrained_rate = lesser(rate_for(exact_limit(state), fastest) / tick<T>, out.substep_rate);
        if (is_seen) {
            const BasicWorldDef<T>& settings = state.settings;
            out.strained_substeps =
                count_up(out.substep_rate * settings.time_step / out.slowing, settings.max_substeps);
            return;
        }
        // A drop leaves about half of its energy in the body's finer vibrations, and its damping takes of the rest.
        constexpr T undamped_rebound = T(0.7);
        const T damping_ratio =
            (slowest.damping + body.wobble_damping * tick<T>) / (2 * square_root(slowest.stiffness));
        out.rebound = undamped_rebound * decay(pi<T>, damping_ratio);
    }

    Modes<T> modes_;
    Linearization<T> linear_;
    T time_step_ = 0;  ///< Ticks.
    T drag_ = 0;       ///< 1/tick.
};

}  // namespace pliant::detail
