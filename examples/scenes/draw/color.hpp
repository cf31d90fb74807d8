#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace demos {

/// sRGB with straight alpha.
struct Color {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;
};

/// `share` is clamped to [0, 1], here and below.
Color mix(Color from, Color to, float share);
Color faded(Color color, float opacity);
Color lighter(Color color, float share);
Color darker(Color color, float share);

/// `neutral` at 0, turning to sky blue at -1 and to coral at +1.
Color diverging(Color neutral, float value);

namespace palette {

inline constexpr Color night{27, 30, 48};
inline constexpr Color panel{20, 22, 36};
inline constexpr Color ground{52, 59, 88};
inline constexpr Color slate{104, 116, 160};
inline constexpr Color cream{248, 244, 234};

inline constexpr Color coral{255, 118, 112};
inline constexpr Color amber{255, 195, 92};
inline constexpr Color mint{98, 218, 170};
inline constexpr Color sky{98, 180, 255};
inline constexpr Color lilac{178, 148, 255};
inline constexpr Color rose{255, 146, 194};

/// The bright colors in turn, without end.
constexpr Color bright(std::size_t index) {
    constexpr std::array colors{coral, amber, mint, sky, lilac, rose};
    return colors[index % colors.size()];
}

}  // namespace palette
}  // namespace demos
