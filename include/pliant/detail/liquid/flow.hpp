#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/team.hpp>
#include <pliant/detail/liquid/cells.hpp>
#include <pliant/detail/liquid/tuning.hpp>

namespace pliant::detail {

/// Flat copies of the particles that are simulated together, with neighbors near each other. They come in blocks of
/// eight. Past `count`, the arrays have particles that are far from all else and never move.
template <Scalar T>
struct Flow {
    static constexpr std::int64_t columns_per_reach = 4;  ///< Narrow cells leave fewer points to try.

    LiquidScale<T> scale;
    Team team;
    V2<T> origin{};
    T most_compression = 0;  ///< That causes pressure.
    std::uint32_t count = 0;
    bool is_fresh = false;  ///< No substep has passed since it was loaded.
    Cells cells;            ///< One `reach` high.

    std::vector<ParticleRef> refs;
    std::vector<V2<T>> x;      ///< m, from the origin.
    std::vector<V2<T>> start;  ///< m, as they were loaded.
    std::vector<V2<T>> ahead;  ///< m, where they are expected halfway to the next loading.
    std::vector<V2<T>> v;      ///< m/s.
    std::vector<V2<T>> field;  ///< m/s^2, from gravity, wind and the game.
    std::vector<V2<T>> load;   ///< N, as in `Particle`.
    std::vector<T> lightness;  ///< The lightest mass over its own.
    std::vector<T> offset;
    std::vector<T> density;  ///< 1 at rest.

    /// m, within which two are neighbors.
    [[nodiscard]] T reach() const { return (LiquidTuning<T>::radius + LiquidTuning<T>::pair_margin) * scale.spacing; }
    [[nodiscard]] std::size_t blocks() const { return (count + width - 1) / width; }
    [[nodiscard]] std::size_t padded() const { return (blocks() + 1) * width; }
    [[nodiscard]] std::uint32_t nobody() const { return static_cast<std::uint32_t>(blocks() * width); }

    /// Calls `action(block)` on the team's threads.
    template <class Action>
    void for_each_block(Action action) const {
        team.share(blocks(), least_blocks_per_thread, [&](std::size_t, std::size_t begin, std::size_t end) {
            for (std::size_t block = begin; block < end; ++block) action(block);
        });
    }

    /// They are to be simulated for `duration`.
    void load_from(const State<T>& state, std::span<const ParticleRef> chosen, T duration) {
        using Precise = typename ScalarTraits<T>::Precise;
        const Liquids<T>& liquids = state.liquids;
        const auto place_of = [&](const Particle<T>& particle) {
            return converted<T>(particle.position - converted<Precise>(origin));
        };
        const T rows = 1 / reach();
        cells.sort(chosen.size(), columns_per_reach, [&](std::size_t i) {
            const V2<T> place = place_of(liquids[chosen[i]]) + liquids[chosen[i]].velocity * (duration / 2);
            return V2<T>{place.x * (rows * T(columns_per_reach)), place.y * rows};
        });

        resize(chosen.size());
        is_fresh = true;
        const BasicWorldDef<T>& settings = state.settings;
        for_each_block([&](std::size_t block) {
            for (std::size_t i = block * width; i < lesser<std::size_t>((block + 1) * width, count); ++i) {
                refs[i] = chosen[cells.entries()[i].point];
                const Liquid<T>& liquid = liquids.kinds[refs[i].liquid];
                const Particle<T>& particle = liquids[refs[i]];
                x[i] = start[i] = place_of(particle);
                v[i] = particle.velocity;
                ahead[i] = x[i] + v[i] * (duration / 2);
                field[i] =
                    settings.gravity * liquid.def.gravity_scale + settings.wind * settings.drag + particle.acceleration;
                load[i] = particle.load;
                lightness[i] = scale.mass / liquid.particle_mass();
                offset[i] = particle.offset;
            }
        });
    }

    /// A particle whose numbers have run away stays where it was.
    void store_in(Liquids<T>& liquids, T runaway_speed) const {
        for_each_block([&](std::size_t block) {
            for (std::size_t i = block * width; i < lesser<std::size_t>((block + 1) * width, count); ++i) {
                Particle<T>& particle = liquids[refs[i]];
                const V2<T> travel = x[i] - start[i];
                const T speed_squared = length_squared(v[i]);
                const bool is_sane =
                    is_finite(speed_squared + length_squared(travel)) && speed_squared < squared(runaway_speed);
                particle.velocity = is_sane ? v[i] : V2<T>{};
                particle.load = is_sane ? load[i] : V2<T>{};
                particle.offset = is_sane ? offset[i] : T(-1);
                if (!is_sane) continue;
                particle.position += converted<typename ScalarTraits<T>::Precise>(travel);
                particle.travel += travel;
            }
        });
    }

private:
    static constexpr std::size_t least_blocks_per_thread = 128;

    void resize(std::size_t particles) {
        constexpr T afar = T(1e15);
        count = static_cast<std::uint32_t>(particles);
        refs.resize(count);
        const auto pad = [&]<class Value>(std::vector<Value>& array, Value value) {
            array.resize(count);
            array.resize(padded(), value);
        };
        for (auto* array : {&x, &start, &ahead}) pad(*array, V2<T>{afar, afar});
        for (auto* array : {&v, &field, &load}) pad(*array, V2<T>{});
        for (auto* array : {&lightness, &offset, &density}) pad(*array, T(0));
    }
};

}  // namespace pliant::detail
