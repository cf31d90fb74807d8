#include "scenes/demo/command_line.hpp"

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

using namespace demos;

namespace {

Command parse(const std::vector<std::string_view>& arguments) {
    return parse_command_line(arguments);
}

void check_refused(const std::vector<std::string_view>& arguments, const std::string& hint) {
    const Command command = parse(arguments);
    CAPTURE(command.error);
    CAPTURE(hint);
    CHECK(command.action == Command::Action::refuse);
    CHECK(command.error.find(hint) != std::string::npos);
}

}  // namespace

TEST_CASE("command line: no arguments open the blob") {
    const Command command = parse({});
    CHECK(command.action == Command::Action::open_window);
    CHECK(command.selection.demo->name == "blob");
}

TEST_CASE("command line: flags are read before and after the demo's name") {
    const Command command =
        parse({"--variant", "rigid", "--frames", "90", "blocks", "--integrator", "rk4", "--screenshot", "a.png"});
    CHECK(command.action == Command::Action::screenshot);
    CHECK(command.selection.demo->name == "blocks");
    CHECK(command.selection.variant == 1);
    CHECK(command.selection.integrator == 2);
    CHECK(command.frames == 90);
    CHECK(command.file == "a.png");
    CHECK(parse({"--list"}).action == Command::Action::list);
    CHECK(parse({"drum", "--help"}).action == Command::Action::help);
}

TEST_CASE("command line: an unknown word is refused with the choices") {
    check_refused({"blob", "--image", "cat.png"}, "sprite");
    check_refused({"blob", "--load", "quick.world"}, "no demo");
    check_refused({"blobs"}, "blob, string, sheet");
    check_refused({"--fast"}, "--image, --frames");
    check_refused({"--integrator", "leapfrog"}, "euler, verlet, rk4, xpbd");
    check_refused({"blocks", "--variant", "glass"}, "soft, rigid");
    check_refused({"drum", "--variant", "soft"}, "drum has no variants");
    check_refused({"drum", "sheet"}, "one demo");
}

TEST_CASE("command line: a missing or malformed value is refused") {
    check_refused({"--integrator"}, "--integrator needs a value");
    check_refused({"--screenshot", "--frames", "3"}, "--screenshot needs a value");
    check_refused({"--frames", "3"}, "go together");
    check_refused({"--screenshot", "a.png"}, "go together");
    for (const char* count : {"", "-1", "1.5", "ten", "1000001", "99999999999999999999"}) {
        check_refused({"--frames", count, "--screenshot", "a.png"}, "whole number");
    }
}
