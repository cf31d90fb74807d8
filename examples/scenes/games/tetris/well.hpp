#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "scenes/draw/sprite.hpp"
#include "scenes/games/tetris/tetromino.hpp"

namespace demos::tetris {

constexpr int columns = 10;
constexpr int rows = 12;
constexpr float column_width = 1.04f;  ///< A little more than a cell, since jelly bulges.
constexpr float well_width = columns * column_width;

constexpr std::uint32_t pile_layer = 1;  ///< The walls too.
constexpr std::uint32_t falling_layer = 2;

/// The walls, with their bottom left corner at the origin, and the jelly between them.
class Well {
public:
    /// A row is full once the pile covers `full_share` of it.
    Well(pliant::World& world, float full_share);

    /// Adds a weightless piece on the falling layer.
    pliant::BodyId add(const Tetromino& tetromino, Vec2 position);
    /// Cuts out the rows that have been full for a moment, and returns their number. Call it before each step.
    int clear_rows();

    [[nodiscard]] bool has_full_row() const { return seconds_full_ > 0; }
    [[nodiscard]] bool overflows() const;

    static void paint_back(Canvas& canvas);
    void paint(Canvas& canvas, float blend) const;

private:
    void cut_out(int first_row, int end_row);
    [[nodiscard]] bool is_full(int row) const;
    void paint_gauge(Canvas& canvas, int row) const;

    pliant::World& world_;
    float full_share_;
    std::array<float, rows> coverage_{};
    std::array<float, rows> afterglow_{};  ///< Fades from 1 after a cut.
    float seconds_full_ = 0;
    std::vector<Sprite> decorations_;
};

}  // namespace demos::tetris
