#pragma once

#include <span>
#include <vector>

#include "scenes/draw/path.hpp"

namespace demos {

/// A level side of a trapezoid.
struct Rung {
    float y = 0;
    float left = 0;
    float right = 0;
};

struct Trapezoid {
    Rung low;
    Rung high;
};

/// Cuts the area that `rings` wind around into level strips. Holes run against their outline.
/// Unlike ear clipping, this needs no special case for holes and survives an outline that crosses itself.
std::vector<Trapezoid> trapezoids(std::span<const Path> rings);

}  // namespace demos
