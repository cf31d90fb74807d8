#pragma once

#include <bit>
#include <cstdint>
#include <vector>

// The tests of bad input are also built with -ffast-math, so they make bad numbers from their bits.

namespace support {

inline float from_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    return std::bit_cast<float>(std::uint32_t{hidden});
}

inline std::vector<float> non_finite() {
    return {from_bits(0x7fc0'0000), from_bits(0xffc0'0001), from_bits(0x7f80'0000), from_bits(0xff80'0000)};
}

}  // namespace support
