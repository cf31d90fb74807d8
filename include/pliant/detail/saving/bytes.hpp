#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/simd/loops.hpp>

// Numbers as bytes, the lowest first. A whole number has seven bits in each byte, and the eighth if more follow.

namespace pliant::detail {

inline constexpr unsigned bits_per_group = 7;
inline constexpr std::uint8_t more_follows = 0x80;

/// Between the machine's order and the format's, either way.
inline void order_bytes([[maybe_unused]] std::span<std::byte> number) {
    if constexpr (std::endian::native == std::endian::big) std::reverse(number.begin(), number.end());
}

class ByteWriter {
public:
    static constexpr bool reads = false;

    void reserve(std::size_t size) { bytes_.resize(greater(size, bytes_.size())); }

    template <class Number>
    PLIANT_INLINE void fixed(Number value) {
        std::byte* place = extend(sizeof(Number));
        std::memcpy(place, &value, sizeof(Number));
        order_bytes({place, sizeof(Number)});
    }

    void whole(std::uint64_t value) {
        for (; value >= more_follows; value >>= bits_per_group) fixed(static_cast<std::uint8_t>(value | more_follows));
        fixed(static_cast<std::uint8_t>(value));
    }

    void append(std::span<const std::byte> bytes) { std::copy(bytes.begin(), bytes.end(), extend(bytes.size())); }

    [[nodiscard]] std::span<const std::byte> written() const { return {bytes_.data(), size_}; }

    std::vector<std::byte> take() {
        bytes_.resize(std::exchange(size_, 0));
        return std::move(bytes_);
    }

private:
    PLIANT_INLINE std::byte* extend(std::size_t count) {
        if (size_ + count > bytes_.size()) reserve(2 * size_ + count);
        return bytes_.data() + std::exchange(size_, size_ + count);
    }

    std::vector<std::byte> bytes_;
    std::size_t size_ = 0;
};

/// Past the end it gives zeros, and remembers that.
class ByteReader {
public:
    static constexpr bool reads = true;

    explicit ByteReader(std::span<const std::byte> bytes = {}) : rest_(bytes) {}

    template <class Number>
    PLIANT_INLINE Number fixed() {
        std::array<std::byte, sizeof(Number)> bytes{};
        if (const auto taken = take(sizeof(Number)); !taken.empty()) std::memcpy(&bytes, taken.data(), sizeof(Number));
        order_bytes(bytes);
        Number value{};
        std::memcpy(static_cast<void*>(&value), &bytes, sizeof(Number));
        return value;
    }

    std::uint64_t whole() {
        constexpr unsigned all_bits = 64;
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < all_bits; shift += bits_per_group) {
            const auto group = fixed<std::uint8_t>();
            value |= std::uint64_t{group} % more_follows << shift;
            if (group < more_follows) return value;
        }
        is_overrun_ = true;
        return 0;
    }

    /// Empty if there are fewer.
    PLIANT_INLINE std::span<const std::byte> take(std::uint64_t count) {
        is_overrun_ = is_overrun_ || count > rest_.size();
        const auto size = static_cast<std::size_t>(is_overrun_ ? 0 : count);
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    [[nodiscard]] std::size_t left() const { return rest_.size(); }
    [[nodiscard]] bool is_overrun() const { return is_overrun_; }

private:
    std::span<const std::byte> rest_;
    bool is_overrun_ = false;
};

/// What each byte adds to a CRC-32, for each number of bytes that follow it.
template <std::size_t Stride>
inline constexpr auto crc_tables = [] {
    constexpr std::uint32_t polynomial = 0xedb8'8320;
    std::array<std::array<std::uint32_t, 256>, Stride> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t remainder = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder % 2 * polynomial);
            table[byte] = remainder;
        }
    }
    return tables;
}();

/// That of zlib and PNG, several bytes at a time (Kounavis and Berry 2005).
template <std::size_t Stride = 16>
std::uint32_t crc32(std::span<const std::byte> bytes) {
    const auto& tables = crc_tables<Stride>;
    std::uint32_t crc = ~0U;
    const auto mixed = [&](std::size_t i) {
        return (static_cast<std::uint32_t>(bytes[i]) ^ (i < sizeof(crc) ? crc >> 8 * i : 0)) % 256;
    };
    for (; bytes.size() >= Stride; bytes = bytes.subspan(Stride)) {
        std::uint32_t next = 0;
        unrolled<Stride>([&](std::size_t i) { next ^= tables[Stride - 1 - i][mixed(i)]; });
        crc = next;
    }
    for (; !bytes.empty(); bytes = bytes.subspan(1)) crc = crc >> 8 ^ tables[0][mixed(0)];
    return ~crc;
}

}  // namespace pliant::detail
