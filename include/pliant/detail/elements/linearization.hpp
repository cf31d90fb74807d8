#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <pliant/detail/elements/ring_area.hpp>

namespace pliant::detail {

/// A body's elements near one pose, in a form that knows nothing of their kinds. The stiffness matrix is the sum over
/// the terms of stiffness x gradient x gradient', and the damping matrix likewise.
template <Scalar T>
struct Linearization {
    struct Slope {
        MassIndex mass;
        V2<T> gradient;
    };

    struct Term {
        std::size_t begin, end;  ///< Its slopes.
        T stiffness, damping;
        bool is_wide;  ///< It spans the body, so no band could hold it.
        /// For a strain that may yield: the kind of its element, and its number in that.
        const void* kind = nullptr;
        std::size_t element = 0;
    };

    std::vector<Slope> slopes;
    std::vector<Term> terms;
    bool is_exact = false;  ///< Else a kind may give a stiffer matrix with a narrower band.

    void add_term(T stiffness, T damping, bool is_wide = false) {
        terms.push_back({slopes.size(), slopes.size(), stiffness, damping, is_wide});
    }

    /// Names the element of the last term.
    template <class Kind, class Eight>
    void mark(const Kind& kind, const Eight& batch, std::size_t lane) {
        terms.back().kind = &kind;
        terms.back().element = static_cast<std::size_t>(&batch - kind.list.data()) * width + lane;
    }

    /// To the last term.
    void add_slope(MassIndex mass, V2<T> gradient) {
        slopes.push_back({mass, gradient});
        ++terms.back().end;
    }

    /// Leaves the last term with one slope for each of its masses.
    void merge_slopes() {
        Term& term = terms.back();
        std::size_t end = term.begin;
        for (std::size_t i = term.begin; i < term.end; ++i) {
            std::size_t same = term.begin;
            while (same < end && slopes[same].mass != slopes[i].mass) ++same;
            if (same < end) {
                slopes[same].gradient += slopes[i].gradient;
            } else {
                slopes[end++] = slopes[i];
            }
        }
        slopes.resize(term.end = end);
    }

    template <std::size_t Arity>
    void add_slopes(const Slots<Arity>& indices, std::size_t lane, const Measure<T, Arity>& measure) {
        for (std::size_t slot = 0; slot < Arity; ++slot)
            add_slope(indices.masses[slot][lane], measure.gradient_at(slot));
    }

    [[nodiscard]] std::span<const Slope> slopes_of(const Term& term) const {
        return {slopes.data() + term.begin, slopes.data() + term.end};
    }
};

template <Scalar T, std::size_t Arity>
Spokes<T, Arity> spokes_in_lane(const Slots<Arity>& indices, std::size_t lane, const V2<T>* x) {
    Spokes<T, Arity> spokes;
    for (std::size_t i = 1; i < Arity; ++i) spokes[i - 1] = x[indices.masses[i][lane]] - x[indices.masses[0][lane]];
    return spokes;
}

/// N/m: a spring's tension or pressure over its length, but no more than its stiffness.
template <Scalar T>
T stiffness_across(T stiffness, T rest, T error) {
    return error == 0 ? T(0) : stiffness * (absolute(error) / greater(rest + error, absolute(error)));
}

/// A taut spring is stiff across its length too. A pressed one would buckle faster than a substep can follow, unless it
/// counts likewise. And a load passes from spring to spring within a substep, so each counts as bearing the greatest.
template <Element E, Scalar T>
void linearize(const Batches<E, T>& batches, const V2<T>* x, Linearization<T>& out) {
    const auto for_each = [&](auto action) {
        for (const Batch<E, T>& batch : batches.list) {
            for (std::size_t lane = 0; lane < width; ++lane) {
                if (batch.stiffness[lane] == 0 && batch.damping[lane] == 0) continue;
                action(batch, lane, E::measure(spokes_in_lane(batch.indices, lane, x), batch.rest[lane]));
            }
        }
    };
    T greatest = 0;
    if (E::unit_gradient && !out.is_exact) {
        for_each([&](const auto& batch, std::size_t lane, const auto& measure) {
            greatest = greater(greatest, stiffness_across(batch.stiffness[lane], batch.rest[lane], measure.error));
        });
    }
    for_each([&](const auto& batch, std::size_t lane, const auto& measure) {
        out.add_term(batch.stiffness[lane], batch.damping[lane]);
        out.add_slopes(batch.indices, lane, measure);
        out.mark(batches, batch, lane);
        if constexpr (E::unit_gradient) {
            const T across =
                out.is_exact ? stiffness_across(batch.stiffness[lane], batch.rest[lane], greater(measure.error, T(0)))
                             : lesser(greatest, batch.stiffness[lane]);
            if (across == 0) return;
            out.add_term(across, T(0));
            out.add_slopes(batch.indices, lane, {0, {perp(measure.gradient[0])}});
        }
    });
}

template <Scalar T>
void linearize(const RingArea<T>& rings, const V2<T>* x, Linearization<T>& out, T stiffness) {
    out.add_term(stiffness, T(0), true);
    for (const CornerBatch<T>& batch : rings.corners) {
        for (std::size_t lane = 0; lane < width && batch.half[lane] != 0; ++lane) {
            const auto [before, after] = spokes_in_lane(batch.indices, lane, x);
            out.add_slope(batch.indices.masses[batch.at][lane], perp(before - after) * batch.half[lane]);
        }
    }
}

template <Scalar T>
void linearize(const RingArea<T>& rings, const V2<T>* x, Linearization<T>& out) {
    linearize(rings, x, out, rings.stiffness);
}

}  // namespace pliant::detail
