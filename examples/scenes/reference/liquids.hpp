#pragma once

#include <pliant/pliant.hpp>

#include <cstddef>

// Tanks of liquid, and measures of it.

namespace reference {

/// An open bin of segments, from x = 0 to `width`, with its floor at y = 0.
pliant::ColliderId add_tank(pliant::World& world, float width);

/// A liquid that fills `shape`.
pliant::LiquidView add_water(pliant::World& world, pliant::ShapeRef shape, const pliant::LiquidDef& def = {});

pliant::Vec2 center_of(pliant::ConstLiquidView liquid);
float top_speed(pliant::ConstLiquidView liquid);

/// Runs the world for one more second, and returns the RMS speed of the particles, from position differences.
float speed_over_next_second(pliant::World& world, pliant::ConstLiquidView liquid);

/// How many particles are in the flesh of a body: within its outline, and in none of its holes.
std::size_t count_inside(pliant::ConstLiquidView liquid, pliant::ConstBodyView body);

/// m^2 of the body's outline that lie under the level, if the liquid has kept its area in a tank this wide.
float submerged_area(pliant::ConstLiquidView liquid, pliant::ConstBodyView body, float width);

}  // namespace reference
