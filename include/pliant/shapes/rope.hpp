#pragma once

#include <optional>

#include <pliant/shapes/fabric.hpp>

namespace pliant {

template <Scalar T>
struct BasicRopeDef {
    T length = 2;                                ///< m.
    int links = 20;                              ///< At least 1. There is one mass more than this.
    T mass = 1;                                  ///< kg, of the whole.
    T radius = T(0.03);                          ///< m, half its thickness.
    std::optional<BasicMaterial<T>> material{};  ///< Makes it springy, bouncing so when hung by one end.
    bool pin_first = false;                      ///< Pins the left end.
    bool pin_last = false;                       ///< Pins the right end.
};

using RopeDef = BasicRopeDef<float>;

/// A rope along the x axis, that things can rest on. Without a material its links are rigid.
template <Scalar T = float>
Result<BasicBlueprint<T>> rope(const BasicRopeDef<T>& def = {}) {
    const BasicMaterial<T> material = def.material.value_or(BasicMaterial<T>{});
    detail::Check check;
    detail::validate(check, material)
        .positive(def.length, "rope: the length must be finite and positive")
        .count(def.links, 1, limits::masses - 1, "rope: it needs 1 to 999,999 links")
        .mass(def.mass, "rope: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)")
        .not_negative(def.radius, "rope: the radius must be finite and not negative");
    if (check.failed()) return check.error();

    // Hung by one end, a rope holds a quarter of a wave.
    const T spring_rate = T(def.links) * detail::angular_frequency(material) * 2 / pi<T>;
    const T mass_each = def.mass / T(def.links);

    BasicBlueprint<T> blueprint;
    for (int i = 0; i <= def.links; ++i) {
        const MassIndex here =
            blueprint.add_mass({.position = {def.length * (T(i) / T(def.links) - T(0.5)), 0},
                                .mass = i == 0 || i == def.links ? mass_each / 2 : mass_each,
                                .pinned = (i == 0 && def.pin_first) || (i == def.links && def.pin_last),
                                .radius = def.radius});
        if (i == 0) continue;
        if (def.material) {
            blueprint.add_spring(here - 1, here, {.stiffness = mass_each * spring_rate * spring_rate, .solid = true});
        } else {
            blueprint.add_link(here - 1, here, {.solid = true});
        }
    }
    // Wobble damping would stiffen a rope's swing, so only its springs are damped.
    detail::add_damping(blueprint, material, spring_rate);
    blueprint.wobble_damping = 0;
    if (!def.material) blueprint.frequency = 0;
    return blueprint;
}

}  // namespace pliant
