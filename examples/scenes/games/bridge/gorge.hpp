#pragma once

#include <cstdint>

#include "scenes/draw/canvas.hpp"

// The level. Its road is at y = 0, and the gorge is centered on x = 0.

namespace demos::bridge {

namespace layer {
constexpr std::uint32_t rock = 1;
constexpr std::uint32_t deck = 2;
constexpr std::uint32_t frame = 4;
constexpr std::uint32_t truck = 8;
constexpr std::uint32_t debris = 16;
}  // namespace layer

constexpr Aabb scenery{{-11.5f, -7}, {11.5f, 6}};
constexpr float half_span = 6;
constexpr float water_level = -5;

/// The sensors that end a drive.
struct Gorge {
    pliant::ColliderId river;
    pliant::ColliderId finish;
};

Gorge add_gorge(pliant::World& world);

/// These go behind the bridge and the truck, and before them.
void paint_far_side(Canvas& canvas);
void paint_near_side(Canvas& canvas, float seconds);

}  // namespace demos::bridge
