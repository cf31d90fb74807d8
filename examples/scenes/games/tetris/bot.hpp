#pragma once

#include "scenes/games/tetris/falling_piece.hpp"

namespace demos::tetris {

/// The keys that take a piece to where it lies low and leaves few holes.
Input bot_input(const pliant::World& world, const FallingPiece& piece);

}  // namespace demos::tetris
