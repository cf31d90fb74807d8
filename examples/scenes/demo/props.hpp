#pragma once

#include <pliant/pliant.hpp>

namespace demos {

/// Adds a floor whose top is at y = 0, and walls `half_width` to either side.
void add_bin(pliant::World& world, float half_width, float wall_height, const pliant::ColliderDef& surface = {});

/// Replaces a shape's insides with a spring between every two masses. Their stiffness in N/m is `stiffness` at no
/// distance and halves with every `halving_distance`.
pliant::Blueprint tied(pliant::Blueprint shape, float stiffness, float halving_distance, float damping_ratio);

}  // namespace demos
