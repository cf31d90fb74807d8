#include "scenes/games/face.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace demos {

void paint_face(Canvas& canvas, pliant::ConstBodyView body, const Face& face, float blend) {
    // The affine map that best takes the unit circle to the outline.
    const Vec2 middle = body.center(blend);
    const auto outline = body.outline(blend);
    Vec2 across;
    Vec2 up;
    for (const Vec2 point : outline) {
        const Vec2 way = normalized(point - middle) * (2 / static_cast<float>(outline.size()));
        across += (point - middle) * way.x;
        up += (point - middle) * way.y;
    }
    const float size = std::sqrt(body.rest_area() / std::numbers::pi_v<float>);
    const Vec2 gaze = face.gaze / (1 + length(face.gaze));
    const auto at = [&](float x, float y) { return middle + across * (x + 0.2f * gaze.x) + up * (y + 0.15f * gaze.y); };

    const bool blinks = std::fmod(face.time + 0.7f * static_cast<float>(body.id().index), 3.5f) > 3.38f;
    for (const float side : {-1.0f, 1.0f}) {
        canvas.circle(at(0.52f * side, -0.12f), 0.12f * size, faded(palette::rose, 0.7f));
        const float x = 0.3f * side;
        if (blinks) {
            canvas.cord(std::array{at(x - 0.13f, 0.18f), at(x + 0.13f, 0.18f)}, 0.07f * size, palette::night);
            continue;
        }
        const Vec2 pupil = at(x, 0.2f) + gaze * (0.09f * size);
        canvas.circle(at(x, 0.2f), 0.21f * size, palette::cream);
        canvas.circle(pupil, 0.125f * size, palette::night);
        canvas.circle(pupil + Vec2{-0.04f, 0.05f} * size, 0.04f * size, palette::cream);
    }

    const float curve = face.mood == Mood::sad ? -0.1f : face.mood == Mood::excited ? 0.26f : 0.12f;
    const float corners = face.mood == Mood::sad ? -0.32f : -0.17f;
    Path lip;
    for (int i = 0; i <= 10; ++i) {
        const Vec2 way = pliant::direction(static_cast<float>(i) * std::numbers::pi_v<float> / 10);
        lip.push_back(at(0.19f * way.x, corners - curve * way.y));
    }
    if (face.mood == Mood::excited) {
        const Color tongue = darker(palette::coral, 0.15f);
        canvas.fill(std::array{lip}, palette::night, tongue);
        lip.push_back(lip.front());
    }
    canvas.cord(lip, 0.06f * size, palette::night);
}

}  // namespace demos
