#pragma once

#include <pliant/pliant.hpp>

#include "scenes/draw/canvas.hpp"

namespace demos {

constexpr pliant::Rgba to_rgba(Color color) {
    return {color.red, color.green, color.blue, color.alpha};
}

/// Paints all liquids as one translucent sheet with a light rim. Keep `surface` between frames, to reuse its memory.
void paint_liquids(Canvas& canvas, const pliant::World& world, pliant::LiquidSurface& surface, float blend);

}  // namespace demos
