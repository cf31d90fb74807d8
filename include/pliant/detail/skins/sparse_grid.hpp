#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/base/arithmetic.hpp>

namespace pliant::detail {

/// Sets `values` to `count` of `value`. Unlike `assign` it leaves room to grow, so a count that wavers allocates once.
template <class Value>
void refill(std::vector<Value>& values, std::size_t count, const Value& value = {}) {
    values.clear();
    if (count > values.capacity()) values.reserve(count + count / 2);
    values.resize(count, value);
}

/// Numbers the squares of an endless grid that are in use, in the order in which they come. Square 0 stands for all the
/// rest.
class SparseGrid {
public:
    struct Square {
        std::int64_t x = 0, y = 0;
        std::array<std::uint32_t, 4>
            quad{};  ///< Itself, then those to its right, above it, and above and to the right.
    };

    void clear() {
        refill(table_, table_size_for(squares_.size()));
        refill(squares_, 1);
    }

    /// Adds a square and the rest of its quad, and returns its number.
    std::uint32_t add_quad(std::int64_t x, std::int64_t y) {
        const std::uint32_t first = add(x, y);
        if (squares_[first].quad[0] == 0) {
            const std::array quad{first, add(x + 1, y), add(x, y + 1), add(x + 1, y + 1)};
            squares_[first].quad = quad;
        }
        return first;
    }

    /// Gives a quad to the squares that came only as part of another's.
    void link() {
        for (std::uint32_t i = 1; i < squares_.size(); ++i) {
            auto& [x, y, quad] = squares_[i];
            if (quad[0] == 0) quad = {i, entry(x + 1, y), entry(x, y + 1), entry(x + 1, y + 1)};
        }
    }

    /// With square 0.
    [[nodiscard]] std::size_t size() const { return squares_.size(); }
    const Square& operator[](std::uint32_t index) const { return squares_[index]; }

private:
    /// A power of two, that leaves the table at most a quarter full.
    static std::size_t table_size_for(std::size_t squares) {
        std::size_t size = 4;
        while (size < 4 * squares) size *= 2;
        return size;
    }

    /// Where the square's number is, or else the 0 where it belongs. The factors are large, odd and unrelated.
    std::uint32_t& entry(std::int64_t x, std::int64_t y) {
        const std::uint64_t hash = static_cast<std::uint64_t>(x) * 0x9e37'79b9'7f4a'7c15ULL +
                                   static_cast<std::uint64_t>(y) * 0xc2b2'ae3d'27d4'eb4fULL;
        for (auto i = static_cast<std::size_t>(hash >> 32);; ++i) {
            std::uint32_t& index = table_[i & (table_.size() - 1)];
            if (index == 0 || (squares_[index].x == x && squares_[index].y == y)) return index;
        }
    }

    std::uint32_t add(std::int64_t x, std::int64_t y) {
        if (2 * squares_.size() > table_.size()) {
            refill(table_, table_size_for(squares_.size()));
            for (std::uint32_t i = 1; i < squares_.size(); ++i) entry(squares_[i].x, squares_[i].y) = i;
        }
        std::uint32_t& index = entry(x, y);
        if (index == 0) {
            index = static_cast<std::uint32_t>(squares_.size());
            squares_.push_back({x, y, {}});
        }
        return index;
    }

    std::vector<Square> squares_;
    std::vector<std::uint32_t> table_;
};

}  // namespace pliant::detail
