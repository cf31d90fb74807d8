#pragma once

#include <span>

#include "scenes/draw/canvas.hpp"

namespace demos {

/// Paints a smooth, shaded shape that reaches `skin` past its rings: a counter-clockwise outline, then its holes.
void paint_jelly(Canvas& canvas, std::span<const Path> rings, float skin, Color color);

/// Paints a rigid body's outline, with a panel that tells it from jelly.
void paint_crate(Canvas& canvas, const Path& outline, float skin, Color color);

void paint_ball(Canvas& canvas, Vec2 center, float radius, Color color);

/// Paints a particle with a tail that shows how it moves.
void paint_spark(Canvas& canvas, Vec2 center, Vec2 velocity, float radius, Color color);

}  // namespace demos
