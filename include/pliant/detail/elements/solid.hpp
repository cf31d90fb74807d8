#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include <pliant/api/material.hpp>
#include <pliant/api/reports.hpp>
#include <pliant/detail/elements/linearization.hpp>

// Triangles with a modulus: corotated linear elasticity in plane strain.
//
// In complex numbers, a triangle takes a point X of its rest shape to turn X + shear conj(X). Its swelling is
// 2 (|turn| - 1), and a unit of area stores 2 mu |shear|^2 + (lambda + mu) swelling^2 / 2. Such triangles lock: a beam
// that is two cells thick bends half as far as it should. So most of the energy is that of the mean strains around each
// mass (nodal averaging, Bonet and Burton 1998; Puso and Solberg 2006).

namespace pliant::detail {

/// Half the gradients of the shape functions of a triangle's second and third corner.
template <Number R>
using Slopes = std::array<V2<R>, 2>;

template <Number R>
struct Strain {
    V2<R> turn, shear;

    PLIANT_INLINE Strain(const Slopes<R>& slopes, const Spokes<R, 3>& spokes)
        : turn(turned_back(spokes[0], slopes[0]) + turned_back(spokes[1], slopes[1])),
          shear(turned(spokes[0], slopes[0]) + turned(spokes[1], slopes[1])) {}

    [[nodiscard]] PLIANT_INLINE R size() const { return square_root(greater(length_squared(turn), R(tiny<R>))); }
    [[nodiscard]] PLIANT_INLINE R swelling() const { return (size() - R(1)) * R(2); }
    /// Safe to divide by, even if the triangle is inside out.
    [[nodiscard]] PLIANT_INLINE R square_size() const { return greater(length_squared(turn), R(Lane<R>(0.25))); }
};

/// The gradient at the corners of anything that has these gradients with respect to the turn and the shear.
template <Number R>
PLIANT_INLINE Measure<R, 3> pulled_back(const Slopes<R>& slopes, V2<R> by_turn, V2<R> by_shear) {
    return {R(0),
            {turned(by_turn, slopes[0]) + turned_back(by_shear, slopes[0]),
             turned(by_turn, slopes[1]) + turned_back(by_shear, slopes[1])}};
}

/// Those of a rest shape that has been sheared by `dent`, and has kept its area.
template <Number R>
PLIANT_INLINE Slopes<R> dented(const Slopes<R>& slopes, V2<R> dent) {
    const R zoom = R(1) / square_root(R(1) - length_squared(dent));
    return {(slopes[0] - turned_back(dent, slopes[0])) * zoom, (slopes[1] - turned_back(dent, slopes[1])) * zoom};
}

/// Zero for a triangle without area.
template <Scalar T>
Slopes<T> slopes_of(const Spokes<T, 3>& rest) {
    const T area = cross(rest[0], rest[1]);
    if (absolute(area) <= tiny<T>) return {};
    return {perp(rest[1]) / (-2 * area), perp(rest[0]) / (2 * area)};
}

/// Eight triangles.
template <Scalar T>
struct SolidBatch {
    Slots<3> indices{};
    std::array<PerLane<V2<T>>, 2> slopes{};
    PerLane<T> area{};                   ///< m^2, or 0 in an unused lane.
    std::array<PerLane<T>, 3> shares{};  ///< Of the area around each corner.
    PerLane<T> flowing{};                ///< 1 while it yields. The yield caps all of its shear stress, viscous or not.
};

template <Scalar T>
struct Solid {
    static constexpr T own_share = T(0.3);  ///< Of mu, what a triangle has by itself. Means alone would let it ripple.

    std::vector<SolidBatch<T>> list;  ///< In the order of the body's triangles.
    T mu = 0;                         ///< Pa, Lame's constants.
    T lambda = 0;
    T lag = 0;  ///< s, the viscosity of a triangle over its own stiffness.
    /// By mass: the mean shear, and the mean swelling as x. Readers that may run side by side use a copy.
    mutable std::array<std::vector<V2<T>>, 2> means;

    [[nodiscard]] bool acts() const { return !list.empty(); }

    // Pa: the second derivatives of the energy in a unit of area.
    [[nodiscard]] T own_shear() const { return 4 * own_share * mu; }
    [[nodiscard]] T own_bulk() const { return own_share * mu; }
    [[nodiscard]] T mean_shear() const { return 4 * mu - own_shear(); }
    [[nodiscard]] T mean_bulk() const { return lambda + mu - own_bulk(); }
};

template <Scalar T>
void make_solid(const std::vector<Record<Triangle, T>>& triangles, const std::vector<V2<T>>& rest,
                const BasicElasticity<T>& elasticity, T lag, Solid<T>& solid) {
    const auto [modulus, ratio] = elasticity;
    solid.mu = modulus / (2 * (1 + ratio));
    solid.lambda = solid.mu * (2 * ratio / (1 - 2 * ratio));
    solid.lag = lag;
    for (std::vector<V2<T>>& means : solid.means) means.assign(rest.size(), {});
    std::vector<V2<T>>& around = solid.means[0];
    solid.list.clear();
    for (std::size_t first = 0; first < triangles.size(); first += width) {
        const std::size_t count = lesser(width, triangles.size() - first);
        SolidBatch<T>& batch = solid.list.emplace_back();
        batch.indices = make_slots<3>(count, [&](std::size_t lane) { return triangles[first + lane].masses; });
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Spokes<T, 3> spokes = spokes_in_lane(batch.indices, lane, rest.data());
            const Slopes<T> slopes = dented(slopes_of(spokes), triangles[first + lane].shear_dent);
            for (std::size_t i = 0; i < 2; ++i) batch.slopes[i][lane] = slopes[i];
            batch.area[lane] = slopes[0] == V2<T>{} ? T(0) : absolute(cross(spokes[0], spokes[1])) / 2;
            for (const MassIndex mass : triangles[first + lane].masses) around[mass].x += batch.area[lane];
        }
    }
    for (SolidBatch<T>& batch : solid.list) {
        for (std::size_t i = 0; i < 3 * width; ++i) {
            const T total = greater(around[batch.indices.masses[i / width][i % width]].x, tiny<T>);
            batch.shares[i / width][i % width] = batch.area[i % width] / total;
        }
    }
}

/// Pa: the gradient of the energy in a unit of area.
template <Number R>
struct SolidStress {
    V2<R> by_shear;
    R by_swelling;

    [[nodiscard]] PLIANT_INLINE V2<R> by_turn(const Strain<R>& strain) const {
        return strain.turn * (R(2) * by_swelling / strain.size());
    }
};

inline namespace PLIANT_TARGET {

template <Scalar T>
PLIANT_INLINE Slopes<Wide<T>> load_slopes(const std::array<PerLane<V2<T>>, 2>& slopes) {
    return {Wide<T>::load(slopes[0].data()), Wide<T>::load(slopes[1].data())};
}

/// Calls `action(batch, slopes, strain, stress)`.
template <Scalar T, class Action>
PLIANT_INLINE void for_each_stress(const Solid<T>& solid, const V2<T>* x, Action action) {
    using W = Wide<T>;
    for (std::vector<V2<T>>& means : solid.means) std::fill(means.begin(), means.end(), V2<T>{});
    V2<T>* shears = solid.means[0].data();
    V2<T>* swellings = solid.means[1].data();
    for (const SolidBatch<T>& batch : solid.list) {
        const Strain<W> strain(load_slopes(batch.slopes), read_spokes(batch.indices, x));
        const W swelling = strain.swelling();
        unrolled<3>([&](std::size_t corner) {
            const W share = W::load(batch.shares[corner].data());
            add_to(batch.indices, corner, shears, strain.shear * share);
            add_to(batch.indices, corner, swellings, V2<W>{swelling * share, W(T(0))});
        });
    }
    const W by_mean_shear = solid.mean_shear() / 3;
    const W by_mean_swelling = solid.mean_bulk() / 3;
    for (const SolidBatch<T>& batch : solid.list) {
        const Slopes<W> slopes = load_slopes(batch.slopes);
        const Strain<W> strain(slopes, read_spokes(batch.indices, x));
        const auto sum = [&](const V2<T>* means) {
            return read(batch.indices, 0, means) + read(batch.indices, 1, means) + read(batch.indices, 2, means);
        };
        action(batch, slopes, strain,
               SolidStress<W>{strain.shear * W(solid.own_shear()) + sum(shears) * by_mean_shear,
                              strain.swelling() * solid.own_bulk() + sum(swellings).x * by_mean_swelling});
    }
}

template <Scalar T>
PLIANT_FLATTEN void add_forces(const Solid<T>& solid, const V2<T>* x, const V2<T>* v, V2<T>* forces) {
    using W = Wide<T>;
    for_each_stress(
        solid, x,
        [&](const SolidBatch<T>& batch, const Slopes<W>& slopes, const Strain<W>& strain, SolidStress<W> stress) {
            // Viscosity sees the shear from a frame that turns with the triangle, so that it never slows a spin.
            const Strain<W> rate(slopes, read_spokes(batch.indices, v));
            const V2<W> by_spin = perp(strain.turn) / strain.square_size();
            const V2<W> drag = (rate.shear - perp(strain.shear) * dot(by_spin, rate.turn)) *
                               ((W(T(1)) - W::load(batch.flowing.data())) * (solid.lag * solid.own_shear()));
            stress.by_swelling =
                stress.by_swelling + dot(strain.turn, rate.turn) / strain.size() * (2 * solid.lag * solid.own_bulk());
            const V2<W> by_turn = stress.by_turn(strain) - by_spin * cross(strain.shear, drag);
            const W area = -W::load(batch.area.data());
            const auto push = pulled_back(slopes, by_turn * area, (stress.by_shear + drag) * area);
            unrolled<3>([&](std::size_t corner) { add_to(batch.indices, corner, forces, push.gradient_at(corner)); });
        });
}

template <Scalar T>
PLIANT_FLATTEN T stored_energy(const Solid<T>& solid, const V2<T>* x) {
    Sum<T> twice;
    for_each_stress(solid, x, [&](const SolidBatch<T>& batch, const auto&, const auto& strain, const auto& stress) {
        twice += (dot(stress.by_shear, strain.shear) + stress.by_swelling * strain.swelling()) *
                 Wide<T>::load(batch.area.data());
    });
    return twice.total() / 2;
}

/// One for each lane. In plane strain there is a third normal stress, across the slab.
template <Scalar T>
std::vector<BasicStress<T>> cauchy_stresses(const Solid<T>& solid, const V2<T>* x) {
    using W = Wide<T>;
    constexpr T flattest = T(0.01);
    const T ratio = solid.lambda / (2 * (solid.lambda + solid.mu));
    std::vector<BasicStress<T>> all;
    for_each_stress(solid, x, [&](const auto&, const auto&, const Strain<W>& strain, const SolidStress<W>& stress) {
        const W area = greater(length_squared(strain.turn) - length_squared(strain.shear), W(flattest)) * T(2);
        const V2<W> by_turn = stress.by_turn(strain);
        const auto mean = ((dot(by_turn, strain.turn) + dot(stress.by_shear, strain.shear)) / area).lanes();
        PerLane<V2<T>> deviator;
        W::store(deviator.data(), (turned(by_turn, strain.shear) + turned(stress.by_shear, strain.turn)) / area);
        for (std::size_t lane = 0; lane < width; ++lane) {
            const V2<T> parts{length(deviator[lane]) * square_root(T(3)), mean[lane] * (1 - 2 * ratio)};
            all.push_back(
                {mean[lane] + deviator[lane].x, mean[lane] - deviator[lane].x, deviator[lane].y, length(parts)});
        }
    });
    return all;
}

}  // namespace PLIANT_TARGET

/// The gradients of one triangle's two shears, its swelling, and its turning.
template <Scalar T>
struct StrainGradients {
    std::array<Measure<T, 3>, 4> of;
    T stretch;  ///< The share of its size by which it has swollen or shrunk.

    StrainGradients(const SolidBatch<T>& batch, std::size_t lane, const V2<T>* x) {
        const Slopes<T> slopes{batch.slopes[0][lane], batch.slopes[1][lane]};
        const Strain<T> strain(slopes, spokes_in_lane(batch.indices, lane, x));
        const V2<T> way = strain.turn * (2 / strain.size());
        of = {pulled_back<T>(slopes, {}, {1, 0}), pulled_back<T>(slopes, {}, {0, 1}), pulled_back<T>(slopes, way, {}),
              pulled_back<T>(slopes, perp(way), {})};
        stretch = lesser(absolute(1 - 1 / strain.size()), T(1));
    }
};

template <Scalar T>
void linearize_means(const Solid<T>& solid, const V2<T>* x, Linearization<T>& out) {
    std::vector<std::pair<MassIndex, std::size_t>> corners;  // Each counted as 3 x its triangle + its slot.
    for (std::size_t i = 0; i < 3 * width * solid.list.size(); ++i) {
        const SolidBatch<T>& batch = solid.list[i / 3 / width];
        if (batch.area[i / 3 % width] > 0) corners.emplace_back(batch.indices.masses[i % 3][i / 3 % width], i);
    }
    sort(corners);
    for (std::size_t begin = 0, end = 0; begin < corners.size(); begin = end) {
        while (end < corners.size() && corners[end].first == corners[begin].first) ++end;
        for (std::size_t part = 0; part < 3; ++part) {
            out.add_term(T(0), T(0));
            for (std::size_t i = begin; i < end; ++i) {
                const SolidBatch<T>& batch = solid.list[corners[i].second / 3 / width];
                const std::size_t lane = corners[i].second / 3 % width;
                Measure<T, 3> gradient = StrainGradients<T>(batch, lane, x).of[part];
                for (V2<T>& slope : gradient.gradient) slope *= batch.shares[corners[i].second % 3][lane];
                out.add_slopes(batch.indices, lane, gradient);
                out.terms.back().stiffness +=
                    (part < 2 ? solid.mean_shear() : solid.mean_bulk()) / 3 * batch.area[lane];
            }
            out.merge_slopes();
        }
    }
}

/// Plain triangles are no softer than the means, and have half their band.
template <Scalar T>
void linearize(const Solid<T>& solid, const V2<T>* x, Linearization<T>& out) {
    const T shear = solid.own_shear() + (out.is_exact ? T(0) : solid.mean_shear());
    const T bulk = solid.own_bulk() + (out.is_exact ? T(0) : solid.mean_bulk());
    for (const SolidBatch<T>& batch : solid.list) {
        for (std::size_t lane = 0; lane < width; ++lane) {
            if (batch.area[lane] == 0) continue;
            const StrainGradients<T> gradients(batch, lane, x);
            const std::array stiffness{shear, shear, bulk, bulk * gradients.stretch};
            const std::array viscosity{solid.own_shear(), solid.own_shear(), solid.own_bulk(), T(0)};
            for (std::size_t i = 0; i < stiffness.size() && stiffness[i] > 0; ++i) {
                out.add_term(stiffness[i] * batch.area[lane], viscosity[i] * solid.lag * batch.area[lane]);
                out.add_slopes(batch.indices, lane, gradients.of[i]);
                if (i < 2) out.mark(solid, batch, lane);
            }
        }
    }
    if (out.is_exact) linearize_means(solid, x, out);
}

}  // namespace pliant::detail
