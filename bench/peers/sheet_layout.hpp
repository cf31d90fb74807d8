#pragma once

#include <cstddef>

namespace bench {

/// The hanging sheet as the peers build it: n x n masses, row-major from the top left, with the top row pinned at y =
/// 0.
struct SheetLayout {
    static constexpr double mass = 0.01;       ///< kg
    static constexpr double spacing = 0.05;    ///< m
    static constexpr double stiffness = 5000;  ///< N/m
    static constexpr double drag = 2;          ///< 1/s
    static constexpr double gravity = -9.81;   ///< m/s^2
    static constexpr double time_step = 1.0 / 60;

    std::size_t n = 0;

    /// Calls add(x, y, pinned) for each mass.
    template <class Add>
    void for_each_mass(Add add) const {
        for (std::size_t row = 0; row < n; ++row) {
            for (std::size_t column = 0; column < n; ++column) {
                add(spacing * static_cast<double>(column), -spacing * static_cast<double>(row), row == 0);
            }
        }
    }

    /// Calls add(a, b) for each spring: to the right, below and on both diagonals.
    template <class Add>
    void for_each_spring(Add add) const {
        for (std::size_t i = 0; i < n * n; ++i) {
            const bool has_left = i % n > 0;
            const bool has_right = i % n + 1 < n;
            const bool has_below = i + n < n * n;
            if (has_right) add(i, i + 1);
            if (has_below) add(i, i + n);
            if (has_below && has_right) add(i, i + n + 1);
            if (has_below && has_left) add(i, i + n - 1);
        }
    }

    /// The mean of height_of(i) over the bottom row.
    template <class HeightOf>
    double bottom_height(HeightOf height_of) const {
        double sum = 0;
        for (std::size_t i = n * (n - 1); i < n * n; ++i) sum += static_cast<double>(height_of(i));
        return sum / static_cast<double>(n);
    }
};

}  // namespace bench
