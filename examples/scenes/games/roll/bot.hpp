#pragma once

#include <span>

#include <pliant/pliant.hpp>

#include "scenes/demo/input.hpp"

namespace demos::roll {

/// The keys that bring the player's pieces home from wherever they are.
Input find_way_home(const pliant::World& world, std::span<const pliant::BodyId> pieces);

}  // namespace demos::roll
