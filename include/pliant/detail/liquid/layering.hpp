#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/base/hasher.hpp>
#include <pliant/detail/liquid/pairs.hpp>

namespace pliant::detail {

/// Packed particles resist a slow shear, which a real liquid doesn't, so a light one may stay caught under a heavy one.
/// Two that lie still that way trade places, at about the rate at which a drop would rise. That only loses energy.
template <Scalar T>
class Layering {
public:
    /// At the end of a round that took `duration`.
    void sort_out(Flow<T>& flow, const Pairs<T>& pairs, const State<T>& state, T duration) {
        has_traded_.assign(flow.count, false);
        for (std::uint32_t i = 0; i < flow.count; ++i) {
            for (const PairBatch<T>& batch : pairs.of_block(i / width)) {
                const std::uint32_t j = batch.other[i % width];
                if (j == flow.nobody() || flow.lightness[j] >= flow.lightness[i] || has_traded_[i] || has_traded_[j])
                    continue;
                Hasher dice;
                dice(state.time, i, j);
                if (T(static_cast<int>(dice.hash() % sides)) >= rate_of(flow, state, i, j) * duration * T(sides))
                    continue;
                std::swap(flow.x[i], flow.x[j]);
                std::swap(flow.offset[i], flow.offset[j]);
                has_traded_[i] = has_traded_[j] = true;
            }
        }
    }

private:
    using Tune = LiquidTuning<T>;
    static constexpr int sides = 1 << 16;

    /// 1/s.
    static T rate_of(const Flow<T>& flow, const State<T>& state, std::uint32_t light, std::uint32_t heavy) {
        const T spacing = flow.scale.spacing;
        const V2<T> apart = (flow.x[heavy] - flow.x[light]) / spacing;
        const V2<T> buoyancy = flow.field[light] * (flow.lightness[heavy] / flow.lightness[light]) - flow.field[heavy];
        const T lift = dot(buoyancy, apart) - Tune::least_rise * length(buoyancy);
        const bool is_caught = length_squared(flow.v[heavy] - flow.v[light]) < lift * spacing;
        if (!is_caught || length_squared(apart) > squared(Tune::adjacent) || flow.density[light] < 1) return 0;
        const auto viscosity_of = [&](std::uint32_t i) {
            return state.liquids.kinds[flow.refs[i].liquid].def.viscosity;
        };
        const T speed = square_root(lift * spacing);
        return speed / (spacing + greater(viscosity_of(light), viscosity_of(heavy)) / speed);
    }

    std::vector<bool> has_traded_;
};

}  // namespace pliant::detail
