#pragma once

#include <pliant/pliant.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace fuzz {

/// Reads bytes as the arguments of calls. Most are ordinary, so that scenes come about; a few are extreme or stale.
class Choices {
public:
    explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool is_spent() const { return next_ >= bytes_.size(); }

    unsigned byte() { return is_spent() ? 0 : bytes_[next_++]; }
    unsigned below(std::size_t count) { return byte() % static_cast<unsigned>(count); }
    bool flag() { return below(2) == 1; }
    bool seldom() { return below(8) == 7; }

    /// On a grid, so that points often coincide and line up.
    float number(float least, float most) {
        using Limits = std::numeric_limits<float>;
        constexpr std::array extremes{0.0f,
                                      Limits::denorm_min(),
                                      1e-30f,
                                      1e-19f,
                                      1e-9f,
                                      1e-6f,
                                      1e-4f,
                                      0.002f,
                                      30.0f,
                                      1e3f,
                                      1e4f,
                                      1e6f,
                                      1e9f,
                                      1e12f,
                                      1e18f,
                                      (Limits::max)(),
                                      Limits::infinity(),
                                      Limits::quiet_NaN()};
        const unsigned choice = byte();
        if (choice <= ordinary) return least + (most - least) * static_cast<float>(choice) / ordinary;
        const float extreme = extremes[below(extremes.size())];
        return seldom() ? -extreme : extreme;
    }

    /// Small, or too large to be allowed. Those between would only be slow.
    int count(int least, int most) {
        constexpr std::array extremes{0, 1, -1, INT32_MIN, INT32_MAX, 1 << 30};
        const unsigned choice = byte();
        return choice <= ordinary ? least + static_cast<int>(choice) % (most - least + 1)
                                  : extremes[below(extremes.size())];
    }

    pliant::MassIndex index(std::size_t size) {
        return static_cast<pliant::MassIndex>(count(0, size > 0 ? static_cast<int>(size) - 1 : 0));
    }

    std::optional<float> maybe(float least, float most) {
        return below(4) == 3 ? std::optional(number(least, most)) : std::nullopt;
    }

    pliant::Vec2 point(float reach = 2) { return {number(-reach, reach), number(-reach, reach)}; }

    std::vector<pliant::Vec2> points(std::size_t size) {
        std::vector<pliant::Vec2> all(size);
        for (pliant::Vec2& each : all) each = point();
        return all;
    }

    /// Mostly one of `live`.
    template <class Ids>
    auto id(const Ids& live) {
        using Id = decltype(*live.begin());
        if (live.empty() || byte() > ordinary) return Id{index(8), index(4)};
        return *std::next(live.begin(), static_cast<std::ptrdiff_t>(below(live.size())));
    }

private:
    static constexpr unsigned ordinary = 248;

    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
};

}  // namespace fuzz
