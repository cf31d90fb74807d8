#pragma once

#include "scenes/demo/player.hpp"

namespace testbed {

inline constexpr float panel_width = 300;

/// Adds the panel to ImGui's current frame and carries out what the user does in it.
void show_panel(demos::Player& player, bool& debug_view);

}  // namespace testbed
