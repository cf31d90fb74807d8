#include "scenes/games/volley/bot.hpp"

#include <algorithm>
#include <cmath>

namespace demos::volley {
namespace {

struct Forecast {
    float x;
    float seconds;
};

/// Where and when the ball comes down through `height`, after a bounce off a wall if there is one.
Forecast forecast(pliant::ConstBodyView ball, float height) {
    const auto [across, up] = ball.velocity();
    const float fall = std::sqrt(std::max(up * up + 2 * ball_gravity * (ball.center().y - height), 0.0f));
    const float seconds = std::max(up + fall, 0.0f) / ball_gravity;
    const float x = ball.center().x + across * seconds;
    const float at_wall = std::clamp(x, ball_radius - half_court, half_court - ball_radius);
    return {at_wall - wall_bounce * (x - at_wall), seconds};
}

}  // namespace

Move choose_move(pliant::ConstBodyView player, pliant::ConstBodyView ball, float misjudgment) {
    constexpr float leap_seconds = 0.14f;
    constexpr float meeting_height = 2 * player_radius + ball_radius + 0.9f;
    const float back = player.center().x < 0 ? -1 : 1;
    const auto [x, seconds] = forecast(ball, meeting_height);
    const bool is_mine = x * back > -ball_radius;

    // Stand behind the ball, by more if it has far to go and by less if it is already going there.
    const float behind = std::clamp(0.2f + 0.045f * x * back + 0.03f * ball.velocity().x * back, 0.05f, 0.6f);
    const float goal = is_mine ? x + back * (behind + misjudgment) : back * half_court / 2;
    const float way = goal - player.center().x;
    const float braking = 0.06f * player.velocity().x;
    return {.run = std::abs(way - braking) < 0.06f ? 0 : std::copysign(1.0f, way - braking),
            .jump = is_mine && seconds < leap_seconds && ball.center().y > meeting_height && std::abs(way) < 1};
}

}  // namespace demos::volley
