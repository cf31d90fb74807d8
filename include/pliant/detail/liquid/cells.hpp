#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <pliant/detail/base/arithmetic.hpp>

namespace pliant::detail {

/// Sorts points into the cells of a grid, row by row. Empty cells cost nothing, however far apart the points are.
class Cells {
public:
    struct Entry {
        std::uint64_t cell;  ///< Its neighbors differ by 1 and by `row()`.
        std::uint32_t point;
    };

    /// `place(i)` is in cells. Each row is padded by `margin` cells, so that a search that far never wraps around.
    template <class PlaceOf>
    void sort(std::size_t count, std::int64_t margin, PlaceOf place) {
        places_.resize(count);
        entries_.resize(count);
        if (count == 0) return;
        Place lower{farthest, farthest}, upper{-farthest, -farthest};
        for (std::size_t i = 0; i < count; ++i) {
            const auto point = place(i);
            places_[i] = {whole(point.x), whole(point.y)};
            for (std::size_t axis = 0; axis < 2; ++axis) {
                lower[axis] = lesser(lower[axis], places_[i][axis]);
                upper[axis] = greater(upper[axis], places_[i][axis]);
            }
        }
        row_ = static_cast<std::uint64_t>(upper[0] - lower[0] + 1 + 2 * margin);
        const auto number = [&](Place at) {
            return static_cast<std::uint64_t>(at[1] - lower[1] + 1) * row_ +
                   static_cast<std::uint64_t>(at[0] - lower[0] + margin);
        };
        for (std::uint32_t i = 0; i < count; ++i) entries_[i] = {number(places_[i]), i};
        for (int shift = 0; (number(upper) >> shift) > 0; shift += digit_bits) sort_by_digit(shift);
    }

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::uint64_t row() const { return row_; }

    /// Moves `index` on to the first entry that is in `cell` or after it.
    void seek(std::size_t& index, std::uint64_t cell) const {
        while (index < entries_.size() && entries_[index].cell < cell) ++index;
    }

private:
    using Place = std::array<std::int32_t, 2>;
    static constexpr std::int32_t farthest = 1 << 26;  ///< What is beyond shares the last cell.
    static constexpr int digit_bits = 8;

    template <Scalar T>
    static std::int32_t whole(T value) {
        const T bounded = clamped(value, T(-farthest), T(farthest));
        const auto truncated = static_cast<std::int32_t>(bounded);
        return truncated - (bounded < T(truncated) ? 1 : 0);
    }

    /// One pass of a radix sort.
    void sort_by_digit(int shift) {
        std::array<std::uint32_t, 1U << digit_bits> starts{};
        const auto digit = [&](const Entry& entry) {
            return static_cast<std::size_t>((entry.cell >> shift) % starts.size());
        };
        for (const Entry& entry : entries_) ++starts[digit(entry)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        sorted_.resize(entries_.size());
        for (const Entry& entry : entries_) sorted_[starts[digit(entry)]++] = entry;
        entries_.swap(sorted_);
    }

    std::vector<Place> places_;
    std::vector<Entry> entries_, sorted_;
    std::uint64_t row_ = 0;
};

}  // namespace pliant::detail
