#pragma once

#include "scenes/draw/canvas.hpp"

namespace demos {

/// Paints stars, a moon and far hills that rise from y = 0.
void paint_night_sky(Canvas& canvas, Aabb view);

/// Paints petals that the air has carried by `drift`. They wrap around the view.
void paint_petals(Canvas& canvas, Aabb view, Vec2 drift);

}  // namespace demos
