#pragma once

#include <array>
#include <cstdint>

#include <pliant/pliant.hpp>

#include "scenes/draw/path.hpp"

namespace demos::roll {

using pliant::Aabb;

/// The `user` value of each body and collider.
enum Role : std::uint8_t { soil, ice, fence, thorns, fruit, jelly, bridge, block };

// The obstacles, from left to right.
inline constexpr Vec2 nest{0, 2};
inline constexpr Aabb ditch{{11, -1.2f}, {14, 0}};
inline constexpr Aabb ravine{{19, -3}, {24, 0}};
inline constexpr Aabb tunnel{{32, -1}, {35, -0.2f}};
inline constexpr Aabb ice_cliff{{43, -1.7f}, {44, 1.2f}};
inline constexpr Aabb chasm{{52, -1.4f}, {60, 1.2f}};
inline constexpr Aabb roof{{48, 4.3f}, {62, 14}};
inline constexpr pliant::Circle doorway{{73, 1.1f}, 0.5f};
inline constexpr Aabb limits{{-5, -4}, {77, 14}};

inline constexpr std::array pits{ditch, ravine, chasm};
inline constexpr std::array<Vec2, 8> orchard{
    {{5, 1.1f}, {8, 0.6f}, {12.5f, 2.2f}, {16.5f, 1.1f}, {21.5f, 0.2f}, {26.5f, 0.4f}, {56, 3.2f}, {65.5f, 3.6f}}};

struct Hint {
    Vec2 position;
    const char* text;
};

inline constexpr std::array hints{
    Hint{{1.5f, 3.6f}, "Left and Right tilt the world"},
    Hint{{6.5f, 2.6f}, "Eat to grow"},
    Hint{{11, 3.4f}, "Space jumps"},
    Hint{{29, 2.6f}, "D divides you"},
    Hint{{38.5f, 2.6f}, "Hold A to assemble"},
    Hint{{43.5f, 3.6f}, "The bigger you are, the higher you jump"},
    Hint{{51, 5.4f}, "Hold S and jump, to stick to the roof"},
    Hint{{73, 4.4f}, "Come home in one piece"},
};

/// Adds all but the player.
void build_level(pliant::World& world);

}  // namespace demos::roll
