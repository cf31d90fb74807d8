#include <SDL.h>

#include <cstdlib>
#include <iostream>
#include <optional>
#include <string_view>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/command_line.hpp"
#include "scenes/demo/saved_world.hpp"
#include "testbed/screenshot.hpp"
#include "testbed/sprite_file.hpp"
#include "testbed/window.hpp"

namespace {

constexpr int exit_bad_arguments = 2;

int report(bool succeeded) {
    if (!succeeded) std::cerr << "error: " << SDL_GetError() << '\n';
    SDL_Quit();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    demos::Command command = demos::parse_command_line(arguments);
    if (command.image) {
        command.selection.image = testbed::load_sprite(*command.image);
        if (!command.selection.image) return report(false);
    }
    if (const auto error = command.saved ? demos::open_world(*command.saved, command.selection) : std::nullopt) {
        std::cerr << "error: " << *error << '\n';
        return EXIT_FAILURE;
    }

    using Action = demos::Command::Action;
    switch (command.action) {
        case Action::open_window:
            return report(testbed::run_window(command.selection));
        case Action::screenshot:
            return report(testbed::save_screenshot(command.selection, command.frames, command.file));
        case Action::list:
            for (const demos::DemoInfo& demo : demos::catalog()) std::cout << demo.name << '\n';
            return EXIT_SUCCESS;
        case Action::help:
            std::cout << demos::usage();
            return EXIT_SUCCESS;
        case Action::refuse:
            std::cerr << "error: " << command.error << '\n';
            break;
    }
    return exit_bad_arguments;
}
