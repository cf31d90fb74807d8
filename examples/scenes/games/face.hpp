#pragma once

#include <cstdint>

#include "scenes/draw/canvas.hpp"

namespace demos {

enum class Mood : std::uint8_t { content, excited, sad };

struct Face {
    Vec2 gaze{};  ///< The way to what it looks at. The longer, the farther it turns.
    Mood mood = Mood::content;
    float time = 0;  ///< s, for blinking.
};

/// Paints an upright face on a round body, squashed and stretched with it.
void paint_face(Canvas& canvas, pliant::ConstBodyView body, const Face& face, float blend);

}  // namespace demos
