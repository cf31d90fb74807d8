#pragma once

#include <pliant/pliant.hpp>

#include "scenes/games/volley/court.hpp"

namespace demos::volley {

/// Plays for `player`, who takes the ball to come down `misjudgment` meters farther from the net than it will.
Move choose_move(pliant::ConstBodyView player, pliant::ConstBodyView ball, float misjudgment);

}  // namespace demos::volley
