#pragma once

#include "scenes/reference/liquids.hpp"
#include "support/stage.hpp"

namespace support {

using reference::add_tank;
using reference::add_water;
using reference::center_of;

template <class I = pliant::SymplecticEuler>
pliant::World with_tank(float width, const pliant::WorldDef& settings = {.sleeping = false}) {
    pliant::World world = world_with<I>(settings);
    add_tank(world, width);
    return world;
}

/// How many particles are not in `shape`.
inline std::size_t strays(pliant::ConstLiquidView liquid, pliant::ShapeRef shape) {
    return liquid.particle_count() - liquid.count(shape).value();
}

inline float top_speed_over(pliant::World& world, pliant::ConstLiquidView liquid, float seconds) {
    return greatest_over(world, seconds, [&] { return reference::top_speed(liquid); });
}

inline bool sleeps_by(pliant::World& world, pliant::ConstLiquidView liquid, float time) {
    do world.step();
    while (!liquid.is_asleep() && world.time() < time);
    return liquid.is_asleep();
}

}  // namespace support
