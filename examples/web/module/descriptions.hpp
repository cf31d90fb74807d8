#pragma once

#include <array>
#include <utility>

#include "scenes/demo/player.hpp"
#include "web/module/json.hpp"

// What the page gets to know.

namespace web {

/// As a browser's KeyboardEvent.key names them.
inline constexpr std::array<std::pair<demos::Key, const char*>, 11> key_names{{
    {demos::Key::left, "ArrowLeft"},
    {demos::Key::right, "ArrowRight"},
    {demos::Key::up, "ArrowUp"},
    {demos::Key::down, "ArrowDown"},
    {demos::Key::space, " "},
    {demos::Key::enter, "Enter"},
    {demos::Key::w, "w"},
    {demos::Key::a, "a"},
    {demos::Key::s, "s"},
    {demos::Key::d, "d"},
    {demos::Key::z, "z"},
}};

/// All that is known before a demo is built.
Json describe_catalog();

/// What changes only when another demo or variant is built.
Json describe_scene(demos::Player& player);

/// What changes as it runs.
Json describe_progress(demos::Player& player);

/// Vertices, indices and pixels stay in the module's memory, and are given by their addresses.
Json describe_picture(const demos::Picture& picture);

}  // namespace web
