#pragma once

#include <pliant/model/validate.hpp>

// Rigid bodies. Any other blueprint becomes one by setting its `rigid`.

namespace pliant {

template <Scalar T>
struct BasicCrateDef {
    BasicVec2<T> size{1, 1};  ///< m.
    T mass = 1;               ///< kg.
};

template <Scalar T>
struct BasicBallDef {
    T radius = T(0.5);  ///< m.
    T mass = 1;         ///< kg.
};

using CrateDef = BasicCrateDef<float>;
using BallDef = BasicBallDef<float>;

/// A rigid rectangle. Its masses are its corners, counter-clockwise from the bottom left.
template <Scalar T = float>
Result<BasicBlueprint<T>> crate(const BasicCrateDef<T>& def = {}) {
    detail::Check check;
    check.positive(def.size.x, "crate: the size must be finite and positive")
        .positive(def.size.y, "crate: the size must be finite and positive")
        .mass(def.mass, "crate: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)");
    if (check.failed()) return check.error();

    BasicBlueprint<T> blueprint{
        .rings = {{0, 1, 2, 3}}, .settling_drag = BasicMaterial<T>{}.settling_drag, .rigid = true};
    const auto [x, y] = def.size / 2;
    for (const BasicVec2<T> corner : {BasicVec2<T>{-x, -y}, {x, -y}, {x, y}, {-x, y}}) {
        blueprint.add_mass({.position = corner, .mass = def.mass / 4});
    }
    return blueprint;
}

/// A rigid, perfectly round ball or wheel: one mass with a radius, and no outline.
template <Scalar T = float>
Result<BasicBlueprint<T>> ball(const BasicBallDef<T>& def = {}) {
    detail::Check check;
    check.positive(def.radius, "ball: the radius must be finite and positive")
        .mass(def.mass, "ball: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)");
    if (check.failed()) return check.error();
    return BasicBlueprint<T>{.masses = {{.mass = def.mass, .radius = def.radius}}, .rigid = true};
}

}  // namespace pliant
