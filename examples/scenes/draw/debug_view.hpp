#pragma once

#include <pliant/pliant.hpp>

#include "scenes/draw/canvas.hpp"

namespace demos {

/// Paints what the solver sees: bare outlines, masses, contacts, and springs in coral if stretched or blue if squeezed.
void paint_debug_view(Canvas& canvas, const pliant::World& world, float blend);

}  // namespace demos
