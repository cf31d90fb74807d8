#pragma once

#include <cstdint>

namespace demos::volley {

/// The `user` value of each body.
enum Role : std::uint8_t { left_player, right_player, the_ball, the_net };

// In meters and seconds. The net stands at x = 0, on sand at y = 0.
inline constexpr float half_court = 6.5f;
inline constexpr float hall_height = 9;
inline constexpr float net_width = 0.26f;
inline constexpr float net_height = 2.3f;
inline constexpr float player_radius = 0.75f;
inline constexpr float ball_radius = 0.42f;

inline constexpr float player_gravity = 22;
inline constexpr float ball_gravity = 7;
inline constexpr float wall_bounce = 0.7f;  // the share of its speed that the ball keeps
inline constexpr float running_speed = 6;
inline constexpr float jumping_speed = 9;

/// What a player does during one step.
struct Move {
    float run = 0;  ///< -1 for left to 1 for right.
    bool jump = false;
};

}  // namespace demos::volley
