#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "scenes/demo/player.hpp"

namespace demos {

/// What the testbed's arguments ask for.
struct Command {
    enum class Action : std::uint8_t { open_window, screenshot, list, help, refuse };

    Action action = Action::open_window;
    Selection selection{};
    int frames = 0;
    std::string file{};
    std::optional<std::string> image{};  ///< A file, not yet read.
    std::optional<std::string> saved{};  ///< Likewise.
    std::string error{};                 ///< Why the arguments were refused, with the choices.
};

/// `arguments` leaves out the program's name.
Command parse_command_line(std::span<const std::string_view> arguments);

std::string usage();

}  // namespace demos
