#pragma once

#include "scenes/demo/player.hpp"

namespace testbed {

/// Runs the testbed until its window is closed. On failure, SDL_GetError gives the reason.
bool run_window(const demos::Selection& selection);

}  // namespace testbed
