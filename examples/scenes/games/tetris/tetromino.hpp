#pragma once

#include <array>
#include <vector>

#include "scenes/draw/canvas.hpp"

namespace demos::tetris {

constexpr std::size_t kind_count = 7;

/// One of the seven shapes, with cells of 1 m.
struct Tetromino {
    pliant::Blueprint shape;
    std::array<Vec2, 4> cells;  ///< Their centers in the blueprint.
    Color color;
    Painting decoration;  ///< Clear but for a face, and a gleam on each cell.
};

std::vector<Tetromino> make_tetrominoes(const pliant::Material& jelly);

/// The cells' centers after some quarter turns, as whole columns and rows from the bottom left of their box.
std::array<Vec2, 4> turned_cells(const Tetromino& tetromino, int turns);

}  // namespace demos::tetris
