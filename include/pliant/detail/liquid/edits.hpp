#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/base/check.hpp>
#include <pliant/detail/base/hasher.hpp>
#include <pliant/detail/liquid/tuning.hpp>
#include <pliant/detail/state/places.hpp>

// Checks what a game says of a liquid, and adds and removes particles.

namespace pliant::detail {

/// Checks `def` by itself, and beside the world's liquids other than `replaced`.
template <Scalar T>
Check& validate(Check& check, const Liquids<T>& liquids, T meter, const BasicLiquidDef<T>& def, LiquidId replaced) {
    constexpr T thickest = 1000;     // In spacings times the speed of a wave that long.
    constexpr T widest_drop = 6;     // The capillary length, in spacings.
    constexpr T widest_ratio = 100;  // Of two densities.
    check.between(def.spacing / meter, 0.001, 100, "liquid: the spacing must be 0.001 to 100 meters")
        .positive(def.density, "liquid: the density must be finite and positive")
        .mass(def.density * squared(def.spacing),
              "liquid: density x spacing^2, a particle's mass, must be 1e-9 to 1e12")
        .not_negative(def.viscosity, "liquid: the viscosity must be finite and not negative")
        .not_negative(def.surface_tension, "liquid: the surface tension must be finite and not negative")
        .not_negative(def.mixing, "liquid: the mixing must be finite and not negative")
        .bounded(def.gravity_scale, "liquid: the gravity scale must be finite and in range");
    if (check.failed()) return check;

    const T gravity = Tuning<T>::earth_gravity * meter;
    check
        .that(def.viscosity <= thickest * def.spacing * square_root(gravity * def.spacing), ErrorCode::out_of_range,
              "liquid: the viscosity is too great for the spacing; at 0.1 m it may be 99")
        .that(def.surface_tension <= def.density * gravity * squared(widest_drop * def.spacing),
              ErrorCode::out_of_range,
              "liquid: the surface tension is too great for the spacing and density; by default it may be 3,500");
    for (const LiquidId id : liquids.kinds.keys()) {
        const Liquid<T>& other = liquids.kinds[id];
        check
            .that(def.spacing == other.def.spacing || (id == replaced && other.particles.empty()),
                  ErrorCode::out_of_range,
                  "liquid: the spacing must be that of the world's other liquids and particles")
            .that(id == replaced ||
                      greater(def.density, other.def.density) <= widest_ratio * lesser(def.density, other.def.density),
                  ErrorCode::out_of_range,
                  "liquid: the density must be within 100 times that of the world's other liquids");
    }
    return check;
}

template <Scalar T>
Check validated(const State<T>& state, const BasicLiquidDef<T>& def, LiquidId replaced = {}) {
    Check check;
    return validate(check, state.liquids, state.settings.units_per_meter, def, replaced);
}

/// What a liquid may be depends on the world's units.
template <Scalar T>
Check& validate(Check& check, const Liquids<T>& liquids, const BasicWorldDef<T>& settings) {
    for (const LiquidId id : liquids.kinds.keys()) {
        if (!check.failed()) validate(check, liquids, settings.units_per_meter, liquids.kinds[id].def, id);
    }
    return check;
}

template <Scalar T>
Check& validate(Check& check, const BasicParticleDef<T>& def) {
    return check.bounded(def.velocity, "particle: the velocity must be finite and in range")
        .positive(def.lifetime.value_or(T(1)), "particle: the lifetime must be finite and positive");
}

template <Scalar T>
std::array<V2<T>, 2> blendable(Rgba color) {
    return {{{T(int{color.r}), T(int{color.g})}, {T(int{color.b}), T(int{color.a})}}};
}

/// Two particles at one place would never part, so each is set off a little, by a hash of its number and the time.
template <Scalar T>
void add_particle(State<T>& state, Liquid<T>& liquid, V2<T> place, const BasicParticleDef<T>& def) {
    using Precise = typename ScalarTraits<T>::Precise;
    constexpr int steps = 1024;
    constexpr T scatter = T(0.002);  // In spacings.
    Hasher hasher;
    hasher(liquid.particles.size(), state.time, liquid.def.density, liquid.def.user);
    const auto draw = [&](std::uint64_t bits) { return T(static_cast<int>(bits % steps)) / T(steps) - T(0.5); };
    const V2<T> jitter = V2<T>{draw(hasher.hash()), draw(hasher.hash() / steps)} * (scatter * liquid.def.spacing);

    const Precise expiry = def.lifetime ? state.time + static_cast<Precise>(*def.lifetime) : Precise(0);
    if (expiry > 0 && (liquid.next_expiry == 0 || expiry < liquid.next_expiry)) liquid.next_expiry = expiry;
    liquid.particles.push_back({.position = converted<Precise>(place) + converted<Precise>(jitter),
                                .expiry = expiry,
                                .velocity = def.velocity,
                                .color = blendable<T>(def.color.value_or(liquid.def.color))});
    state.liquids.is_astir = true;
}

/// Returns how many passed `is_doomed(particle)`.
template <Scalar T, class IsDoomed>
std::size_t remove_particles(State<T>& state, Liquid<T>& liquid, IsDoomed is_doomed) {
    return std::erase_if(liquid.particles, [&](const Particle<T>& particle) {
        if (!is_doomed(particle)) return false;
        wake_pond(state, particle.pond);
        return true;
    });
}

template <Scalar T>
void remove_expired(State<T>& state) {
    for (const LiquidId id : state.liquids.kinds.keys()) {
        Liquid<T>& liquid = state.liquids.kinds[id];
        if (liquid.next_expiry == 0 || liquid.next_expiry > state.time) continue;
        liquid.next_expiry = 0;
        remove_particles(state, liquid, [&](const Particle<T>& particle) {
            if (particle.expiry <= state.time) return particle.expiry > 0;
            if (liquid.next_expiry == 0 || particle.expiry < liquid.next_expiry) liquid.next_expiry = particle.expiry;
            return false;
        });
    }
}

}  // namespace pliant::detail
