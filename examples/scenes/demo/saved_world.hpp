#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "scenes/demo/player.hpp"

// Worlds in files. Each function returns an error message, or nothing if all is well.

namespace demos {

/// A file that is there already is replaced only once the new one is whole.
std::optional<std::string> save_world(const pliant::World& world, const std::filesystem::path& file);

/// Selects a demo that plays the world in `file`. The rules and the art of a game are not part of its world.
std::optional<std::string> open_world(const std::filesystem::path& file, Selection& selection);

}  // namespace demos
