#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

// Alters saved bytes, and gives them a right size and checksum again. It goes by docs/saving.md alone.

namespace fuzz {

using Bytes = std::vector<std::byte>;

inline constexpr std::size_t size_at = 8, version_at = 16, history_version_at = 20, records_at = 37;

template <class Word>
void put(Bytes& bytes, std::size_t place, Word word) {
    for (std::size_t i = 0; i < sizeof(Word); ++i) bytes[place + i] = static_cast<std::byte>(word >> 8 * i);
}

inline Bytes resealed(Bytes bytes) {
    put(bytes, size_at, std::uint64_t{bytes.size()});
    std::uint32_t crc = 0xffff'ffff;
    for (std::size_t i = 0; i + 4 < bytes.size(); ++i) {
        crc ^= static_cast<std::uint32_t>(bytes[i]);
        for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? crc >> 1 ^ 0xedb8'8320 : crc >> 1;
    }
    put(bytes, bytes.size() - 4, ~crc);
    return bytes;
}

/// Changes one thing in the sections. `below(n)` chooses a number under n.
template <class Below>
void tamper(Bytes& bytes, Below below) {
    constexpr std::array extremes{0.0f, -1.0f, 1e-38f, 1e-9f, 1e3f, 1e9f, -1e9f, 1e17f, -1e17f, 3e38f};
    const std::size_t place = records_at + below(bytes.size() - records_at - 8);
    const auto at = bytes.begin() + static_cast<std::ptrdiff_t>(place);
    switch (below(8)) {
        case 0:
            bytes.erase(at);
            break;
        case 1:
            bytes[place] = static_cast<std::byte>(below(256));
            break;
        case 2:
        case 3:
            bytes[place] = static_cast<std::byte>(static_cast<std::size_t>(bytes[place]) + below(5) - 2);
            break;
        case 4:
            put(bytes, place, std::uint32_t{0x7fff'ffff});  // As a length, it is 2^28 - 1.
            break;
        default:
            // The highest byte of an ordinary float tells where one is.
            std::size_t end = place + 3;
            while (end + 5 < bytes.size() && (static_cast<unsigned>(bytes[end]) % 128 - 0x3a) >= 12) ++end;
            std::uint32_t bits = 0;
            std::memcpy(&bits, &extremes[below(extremes.size())], sizeof(bits));
            put(bytes, end - 3, bits);
    }
}

}  // namespace fuzz
