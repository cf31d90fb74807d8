#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>

// Whole-number products, quotients and roots that need more than 64 bits on the way. All are exact.

namespace pliant::detail {

inline constexpr int digit_bits = 32;
inline constexpr std::uint64_t greatest_digit = 0xffff'ffff;

/// 128 bits.
struct Long {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr Long operator+(Long a, Long b) {
        const std::uint64_t sum = a.low + b.low;
        return {a.high + b.high + (sum < a.low ? 1U : 0U), sum};
    }

    /// As numbers without a sign.
    friend constexpr auto operator<=>(const Long&, const Long&) = default;
};

constexpr std::uint64_t unsigned_size(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

/// The signed product in two's complement, from multiplications of 32 bits.
constexpr Long portable_product(std::int64_t first, std::int64_t second) {
    const auto a = static_cast<std::uint64_t>(first);
    const auto b = static_cast<std::uint64_t>(second);
    const std::uint64_t lowest = (a & greatest_digit) * (b & greatest_digit);
    const std::uint64_t middle = (a >> digit_bits) * (b & greatest_digit) + (lowest >> digit_bits);
    const std::uint64_t other_middle = (a & greatest_digit) * (b >> digit_bits) + (middle & greatest_digit);
    const std::uint64_t high =
        (a >> digit_bits) * (b >> digit_bits) + (middle >> digit_bits) + (other_middle >> digit_bits);
    return {high - (first < 0 ? b : 0) - (second < 0 ? a : 0), a * b};
}

/// The same, in one instruction where there is one.
constexpr Long long_product(std::int64_t a, std::int64_t b) {
#ifdef __SIZEOF_INT128__
    const auto product = __extension__ static_cast<__int128>(a) * b;
    return {static_cast<std::uint64_t>(product >> 2 * digit_bits), static_cast<std::uint64_t>(product)};
#else
    return portable_product(a, b);
#endif
}

/// `part` x 2^32 / `whole`, to the nearest with halves going up. `part` is less than `whole`.
constexpr std::uint64_t fraction_digit(std::uint64_t part, std::uint64_t whole) {
    // One round of long division. With the divisor's top bit set, the guess from its first digit is at most 2 too high.
    const int shift = std::countl_zero(whole);
    part <<= shift;
    whole <<= shift;
    const std::uint64_t first = whole >> digit_bits;
    std::uint64_t digit = part / first;
    std::uint64_t rest = part - digit * first;
    while (rest <= greatest_digit &&
           (digit > greatest_digit || digit * (whole & greatest_digit) > rest << digit_bits)) {
        --digit;
        rest += first;
    }
    const std::uint64_t remainder = (part << digit_bits) - digit * whole;
    return digit + (remainder >= whole - remainder ? 1U : 0U);
}

/// 2^16 over the root of (i + 0.5) / 64, for i from 64 to 255.
inline constexpr auto inverse_roots = [] {
    constexpr std::size_t count = 256;
    constexpr std::uint64_t one = std::uint64_t{1} << 39;
    std::array<std::uint16_t, count> table{};
    for (std::size_t i = count / 4; i < count; ++i) {
        for (std::uint64_t bit = 1U << 15; bit > 0; bit /= 2) {
            const std::uint64_t trial = table[i] | bit;
            if (trial * trial * (2 * i + 1) <= one) table[i] = static_cast<std::uint16_t>(trial);
        }
    }
    return table;
}();

/// The root of `value`, which is at least 2^62, times 2^30. About 56 bits are right. It needs no division.
constexpr std::uint64_t rough_root(std::uint64_t value) {
    // NOLINTBEGIN(*-magic-numbers): the shifts follow from where each binary point is.
    const std::uint64_t x = value >> 32;  // 1 to 4, with 30 bits of fraction.
    std::uint64_t inverse = std::uint64_t{inverse_roots[static_cast<std::size_t>(x >> 24)]}
                            << 15;  // Of its root, with 31.
    for (int newton_step = 0; newton_step < 2; ++newton_step) {
        inverse = inverse * ((3ULL << 30) - (x * (inverse * inverse >> 31) >> 31)) >> 31;
    }
    const std::uint64_t root = x * inverse >> 30;
    const auto miss = static_cast<std::int64_t>(value - root * root);
    return (root << 30) + static_cast<std::uint64_t>((miss >> 8) * static_cast<std::int64_t>(inverse) >> 25);
    // NOLINTEND(*-magic-numbers)
}

/// The whole number nearest to the root of `square`, which is under 2^112.
constexpr std::int64_t nearest_root(Long square) {
    if (square == Long{}) return 0;
    constexpr int word = 2 * digit_bits;
    constexpr int extra_bits = 30;
    // An even shift brings the leading bits to the top of one word.
    const int excess =
        (square.high > 0 ? word + 1 - std::countl_zero(square.high) : 1 - std::countl_zero(square.low)) & ~1;
    const std::uint64_t leading =
        excess > 0 ? square.high << (word - excess) | square.low >> excess : square.low << -excess;
    const std::uint64_t guess = ((rough_root(leading) >> (extra_bits - 1 - excess / 2)) + 1) / 2;

    auto root = static_cast<std::int64_t>(guess);
    auto miss = static_cast<std::int64_t>(square.low - guess * guess);
    for (; miss > root; ++root) miss -= 2 * root + 1;
    for (; miss <= -root; --root) miss += 2 * root - 1;
    return root;
}

}  // namespace pliant::detail
