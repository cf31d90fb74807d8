#include "scenes/draw/color.hpp"

#include <algorithm>
#include <cmath>

namespace demos {

Color mix(Color from, Color to, float share) {
    const float weight = share > 0 ? std::min(share, 1.0f) : 0.0f;
    const auto channel = [weight](float a, float b) {
        return static_cast<std::uint8_t>(std::lrint(a + (b - a) * weight));
    };
    return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue),
            channel(from.alpha, to.alpha)};
}

Color faded(Color color, float opacity) {
    return mix({color.red, color.green, color.blue, 0}, color, opacity);
}

Color lighter(Color color, float share) {
    return mix(color, palette::cream, share);
}

Color darker(Color color, float share) {
    // Toward plum, since black turns warm colors to mud.
    constexpr Color shadow{70, 24, 84};
    return mix(color, shadow, share);
}

Color diverging(Color neutral, float value) {
    return mix(neutral, value < 0 ? palette::sky : palette::coral, std::abs(value));
}

}  // namespace demos
