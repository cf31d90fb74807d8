#pragma once

#include <pliant/pliant.hpp>

#include "scenes/draw/canvas.hpp"

namespace demos::roll {

/// Paints what lies behind the player. `focus` is the middle of the picture.
void paint_background(Canvas& canvas, const pliant::World& world, Vec2 focus, float blend);

/// Paints the ground and what grows on it.
void paint_foreground(Canvas& canvas, const pliant::World& world, float blend);

}  // namespace demos::roll
