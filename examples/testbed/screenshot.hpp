#pragma once

#include <string>

#include "scenes/demo/player.hpp"

namespace testbed {

/// Plays a demo's script and saves the testbed as a PNG, without a display. On failure, SDL_GetError gives the reason.
bool save_screenshot(const demos::Selection& selection, int frames, const std::string& file);

}  // namespace testbed
