#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/liquid/pairs.hpp>

namespace pliant::detail {

/// Weakly compressible smoothed particle hydrodynamics (Becker and Teschner 2007), on the density of particles rather
/// than of mass, so that unlike liquids meet without a gap (Solenthaler and Pajarola 2008).
template <Scalar T>
class Pressure {
public:
    // By particle: what the banks near it add.
    std::vector<T> bank_density;
    std::vector<V2<T>> bank_gradient;  ///< 1/m.
    std::vector<T> bank_gain;          ///< 1/m^2, since a body gives way.

    /// m^2/s. The lightest particle gains the velocity of this times a gradient, in one substep.
    [[nodiscard]] T at(std::size_t particle) const { return pressure_[particle]; }

    /// Pa, without a blow that has just come or gone.
    [[nodiscard]] static T lasting(const Flow<T>& flow, std::size_t particle) {
        const T offset = flow.offset[particle];
        const T compression = lesser(flow.density[particle] - 1 - offset, offset * (1 / Tune::offset_share - 1));
        return greater(compression, T(0)) * flow.scale.mass / (Tune::least_gain * squared(flow.scale.substep));
    }

    void resize(const Flow<T>& flow) {
        for (auto* array : {&bank_density, &bank_gain, &pressure_}) array->assign(flow.padded(), T(0));
        for (auto* array : {&bank_gradient, &next_}) array->assign(flow.padded(), V2<T>{});
    }

    /// Gives the particles a substep of pressure, of their field and of the air's `drag`.
    void kick(Flow<T>& flow, const Pairs<T>& pairs, T drag, T h) {
        if (std::exchange(flow.is_fresh, false)) admit(flow, pairs);
        flow.for_each_block([&](std::size_t block) { measure(flow, pairs.of_block(block), {block * width}, h); });
        flow.for_each_block([&](std::size_t block) { push(flow, pairs.of_block(block), {block * width}, drag, h); });
        flow.v.swap(next_);
    }

private:
    using Tune = LiquidTuning<T>;
    using W = Wide<T>;

    /// The density that new particles bring their neighbors goes into the offsets of those, or it would be a blow.
    void admit(Flow<T>& flow, const Pairs<T>& pairs) {
        const T radius = Tune::radius * flow.scale.spacing;
        for (std::size_t i = 0; i < flow.offset.size(); ++i) {
            if (flow.offset[i] >= 0) continue;
            for (const PairBatch<T>& batch : pairs.of_block(i / width)) {
                const std::uint32_t other = batch.other[i % width];
                const T q = length(flow.x[i] - flow.x[other]) / radius;
                if (q < 1 && flow.offset[other] >= 0)
                    flow.offset[other] += squared(squared(1 - q)) * (4 * q + 1) / Tune::rest_density;
            }
        }
    }

    PLIANT_FLATTEN void measure(Flow<T>& flow, std::span<PairBatch<T>> batches, EightAt<T> at, T h) {
        const T radius = Tune::radius * flow.scale.spacing;
        const W inverse_radius = 1 / radius;
        const W slope = -20 / (squared(radius) * Tune::rest_density);
        const V2<T>* x = flow.x.data();
        const V2<W> own = at(x);
        W sum = T(1);
        W squares = T(0);
        V2<W> total = at(bank_gradient.data());
        for (PairBatch<T>& batch : batches) {
            const V2<W> apart = own - W::gather(x, batch.other);
            const W q = lesser(square_root(length_squared(apart)) * inverse_radius, W(T(1)));
            const W rest = T(1) - q;
            const W cube = rest * rest * rest;
            const V2<W> gradient = apart * (cube * slope);
            store(batch.gradient, gradient);
            sum = sum + cube * rest * (q * T(4) + T(1));
            squares = squares + length_squared(gradient);
            total += gradient;
        }
        const W density = sum * (1 / Tune::rest_density) + at(bank_density.data());
        const W compression = greater(density - T(1), W(T(0)));  // Never negative, so nothing sticks.
        const W offset = next_offset(at(flow.offset.data()), compression, flow.most_compression, h);
        const W gain = greater(W(Tune::least_gain / squared(flow.scale.spacing)),
                               (squares + length_squared(total)) * (1 / Tune::gain_headroom)) +
                       at(bank_gain.data());
        at.set(flow.density.data(), density);
        at.set(flow.offset.data(), offset);
        at.set(pressure_.data(), (compression - offset) * (h / squared(flow.scale.substep)) / gain);
    }

    /// Particles that are made in overlap, or that meet between two listings, are let go slowly.
    PLIANT_INLINE static W next_offset(W offset, W compression, T most, T h) {
        const W rate =
            greater((compression * Tune::offset_share - offset) * Tune::offset_rate, W(-Tune::offset_release));
        const W least = greater(compression - most, W(T(0)));
        return if_less(offset, W(T(0)), compression, clamped(offset + rate * h, least, compression));
    }

    PLIANT_FLATTEN void push(const Flow<T>& flow, std::span<const PairBatch<T>> batches, EightAt<T> at, T drag, T h) {
        const W viscosity =
            Tune::least_viscosity * h / flow.scale.substep * squared(flow.scale.spacing) / Tune::rest_gain;
        const V2<T>* v = flow.v.data();
        const T* pressure = pressure_.data();
        const V2<W> velocity = at(v);
        const W own = at(pressure);
        V2<W> sum = at(bank_gradient.data()) * -own;
        for (const PairBatch<T>& batch : batches) {
            const V2<W> gradient = wide(batch.gradient);
            const W parting = dot(W::gather(v, batch.other) - velocity, gradient);
            sum += gradient * (parting * viscosity - (own + W::gather(pressure, batch.other)));
        }
        const V2<W> kicked = velocity + sum * at(flow.lightness.data()) + at(flow.field.data()) * W(h);
        at.set(next_.data(), kicked * W(1 / (1 + drag * h)));
    }

    std::vector<T> pressure_;
    std::vector<V2<T>> next_;
};

}  // namespace pliant::detail
