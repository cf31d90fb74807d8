#pragma once

#include <cstddef>
#include <vector>

#include <pliant/detail/liquid/pairs.hpp>

// What only some liquids have: viscosity, surface tension, and colors that mix. Of two neighbors, the lesser counts.

namespace pliant::detail {

/// Sets `values` to `value_of(liquid)`, particle by particle.
template <Scalar T, class ValueOf>
void read_trait(const Flow<T>& flow, const Liquids<T>& liquids, std::vector<T>& values, ValueOf value_of) {
    values.assign(flow.padded(), T(0));
    for (std::size_t i = 0; i < flow.count; ++i) values[i] = value_of(liquids.kinds[flow.refs[i].liquid]);
}

/// Friction along the line of each pair, which keeps both momenta.
template <Scalar T>
class Viscosity {
public:
    void read(const Flow<T>& flow, const Liquids<T>& liquids, T h) {
        T strongest = 0;
        read_trait(flow, liquids, strength_, [&](const Liquid<T>& liquid) {
            const T strength = liquid.def.viscosity * h / 2 / (Tune::diffusivity * squared(flow.scale.spacing));
            strongest = greater(strongest, strength);
            return strength * liquid.particle_mass() / flow.scale.mass;
        });
        for (passes_ = 0; T(passes_ * (passes_ + 1)) / 2 * Tune::strongest_pass < strongest;) ++passes_;
        stable_.assign(flow.padded(), T(0));
        earlier_.assign(flow.padded(), V2<T>{});
    }

    /// Runge-Kutta-Legendre (Meyer, Balsara and Aslam 2014): n passes do the work of n (n + 1) / 2 plain ones.
    /// That may reverse a vibration, and its pressure with it, so there are two runs of half the strength.
    void kick(Flow<T>& flow, const Pairs<T>& pairs) {
        if (passes_ == 0) return;
        flow.for_each_block([&](std::size_t block) { weaken_crowded(flow, pairs.of_block(block), {block * width}); });
        for (int i = 0; i < 2 * passes_; ++i) {
            const int pass = i % passes_ + 1;
            const T onward = T(2 * pass - 1) / T(pass);
            flow.for_each_block(
                [&](std::size_t block) { smooth(flow, pairs.of_block(block), {block * width}, onward); });
            flow.v.swap(earlier_);
        }
    }

private:
    using Tune = LiquidTuning<T>;
    using W = Wide<T>;

    PLIANT_FLATTEN void weaken_crowded(const Flow<T>& flow, std::span<const PairBatch<T>> batches, EightAt<T> at) {
        W gain = T(0);
        for (const PairBatch<T>& batch : batches) gain = gain + length_squared(wide(batch.gradient));
        at.set(stable_.data(), at(strength_.data()) / greater(gain, W(Tune::rest_gain / squared(flow.scale.spacing))));
    }

    PLIANT_FLATTEN void smooth(const Flow<T>& flow, std::span<const PairBatch<T>> batches, EightAt<T> at, T onward) {
        const V2<W> velocity = at(flow.v.data());
        const W own = at(stable_.data());
        V2<W> sum{T(0), T(0)};
        for (const PairBatch<T>& batch : batches) {
            const V2<W> gradient = wide(batch.gradient);
            const W parting = dot(W::gather(flow.v.data(), batch.other) - velocity, gradient);
            sum += gradient * (parting * lesser(own, W::gather(stable_.data(), batch.other)));
        }
        const W share = at(flow.lightness.data()) * (onward * 2 / T(passes_ * (passes_ + 1)));
        at.set(earlier_.data(), velocity + (velocity - at(earlier_.data())) * W(onward - 1) + sum * share);
    }

    std::vector<T> strength_, stable_;
    std::vector<V2<T>> earlier_;  ///< The velocities before the last pass.
    int passes_ = 0;
};

/// A pull between neighbors (Tartakovsky and Meakin 2005). Its core pushes, or they would set in shells, and stay out
/// of round.
template <Scalar T>
class Cohesion {
public:
    void read(const Flow<T>& flow, const Liquids<T>& liquids, T h) {
        read_trait(flow, liquids, pull_, [&](const Liquid<T>& liquid) {
            return liquid.def.surface_tension * Tune::cohesion * h / flow.scale.mass;
        });
    }

    void kick(Flow<T>& flow, const Pairs<T>& pairs) const {
        flow.for_each_block([&](std::size_t block) { pull(flow, pairs.of_block(block), {block * width}); });
    }

private:
    using Tune = LiquidTuning<T>;
    using W = Wide<T>;

    PLIANT_FLATTEN void pull(Flow<T>& flow, std::span<const PairBatch<T>> batches, EightAt<T> at) const {
        const W inverse_radius = 1 / (Tune::radius * flow.scale.spacing);
        const V2<W> place = at(flow.x.data());
        const W own = at(pull_.data());
        V2<W> sum{T(0), T(0)};
        for (const PairBatch<T>& batch : batches) {
            const V2<W> toward = (W::gather(flow.x.data(), batch.other) - place) * inverse_radius;
            const W q = lesser(square_root(length_squared(toward)), W(T(1)));
            sum += toward * ((q - Tune::cohesion_core) / greater(q, W(Tune::least_distance)) * squared(T(1) - q) *
                             lesser(own, W::gather(pull_.data(), batch.other)));
        }
        at.set(flow.v.data(), at(flow.v.data()) + sum * at(flow.lightness.data()));
    }

    std::vector<T> pull_;  ///< m/s in a substep.
};

/// Trades color between neighbors, so that its sum is kept.
template <Scalar T>
class Mixing {
public:
    void mix(const Flow<T>& flow, const Pairs<T>& pairs, Liquids<T>& liquids, T duration) {
        read_trait(flow, liquids, share_,
                   [&](const Liquid<T>& liquid) { return 1 - decay(liquid.def.mixing, duration); });
        colors_.assign(flow.padded(), V2<T>{});
        for (std::size_t half = 0; half < 2; ++half) {
            for (std::size_t i = 0; i < flow.count; ++i) colors_[i] = liquids[flow.refs[i]].color[half];
            flow.for_each_block([&](std::size_t block) {
                PerLane<V2<T>> mixed;
                W::store(mixed.data(), blend(flow, pairs.of_block(block), {block * width}));
                for (std::size_t i = block * width; i < lesser<std::size_t>((block + 1) * width, flow.count); ++i)
                    liquids[flow.refs[i]].color[half] = mixed[i % width];
            });
        }
    }

private:
    using W = Wide<T>;

    PLIANT_INLINE V2<W> blend(const Flow<T>& flow, std::span<const PairBatch<T>> batches, EightAt<T> at) const {
        const W inverse_gain = squared(flow.scale.spacing) / LiquidTuning<T>::rest_gain;
        const V2<W> color = at(colors_.data());
        V2<W> sum{T(0), T(0)};
        W shares = T(0);
        for (const PairBatch<T>& batch : batches) {
            const W share = length_squared(wide(batch.gradient)) * inverse_gain *
                            lesser(at(share_.data()), W::gather(share_.data(), batch.other));
            sum += (W::gather(colors_.data(), batch.other) - color) * share;
            shares = shares + share;
        }
        return color + sum / greater(shares, W(T(1)));
    }

    std::vector<T> share_;
    std::vector<V2<T>> colors_;
};

}  // namespace pliant::detail
