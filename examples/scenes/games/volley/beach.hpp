#pragma once

#include <pliant/pliant.hpp>

#include "scenes/draw/canvas.hpp"

namespace demos::volley {

/// Paints the sky, the sea, the sand and the walls.
void paint_beach(Canvas& canvas, float time);
void paint_shadow(Canvas& canvas, pliant::ConstBodyView body, float blend);
void paint_net(Canvas& canvas, pliant::ConstBodyView net, float blend);
void paint_beach_ball(Canvas& canvas, pliant::ConstBodyView ball, float blend);

/// Paints a row of `count` lamps that starts above the net and runs toward `side`, -1 or 1.
void paint_lamps(Canvas& canvas, float side, int lit, int count, Color color);

}  // namespace demos::volley
