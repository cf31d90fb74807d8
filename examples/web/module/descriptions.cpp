#include "web/module/descriptions.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "scenes/art/cutouts.hpp"
#include "scenes/catalog.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "scenes/games/game.hpp"

namespace web {
namespace {

// site/renderer.js reads vertices in this layout.
static_assert(sizeof(demos::Vertex) == 20 && offsetof(demos::Vertex, color) == 8 &&
              offsetof(demos::Vertex, texture) == 12);

template <class Item>
Json describe_memory(const std::vector<Item>& items) {
    return Json::object(
        {{"address", reinterpret_cast<std::uintptr_t>(items.data())}, {"size", items.size() * sizeof(Item)}});
}

Json describe_button(const demos::Button& button) {
    const auto name =
        std::find_if(key_names.begin(), key_names.end(), [&](const auto& known) { return known.first == button.key; });
    return Json::object({{"key", name->second}, {"label", button.label}});
}

Json describe_pad(const demos::Pad& pad) {
    return Json::object(
        {{"left", Json::array(pad.left, describe_button)}, {"right", Json::array(pad.right, describe_button)}});
}

Json describe_control(const demos::Control& control) {
    return Json::object({{"keys", control.keys}, {"effect", control.effect}});
}

Json describe_demo(const demos::DemoInfo& demo) {
    return Json::object({{"name", demo.name},
                         {"summary", demo.summary},
                         {"controls", Json::array(demo.controls, describe_control)},
                         {"variants", Json::array(demo.variants, [](const std::string& name) { return name; })},
                         {"pads", Json::array(demo.pads, describe_pad)}});
}

Json describe_integrator(const demos::IntegratorChoice& choice) {
    return Json::object({{"name", choice.name}, {"title", choice.title}});
}

Json describe_slider(const demos::Slider& slider) {
    return Json::object({{"name", slider.name},
                         {"value", slider.value},
                         {"low", slider.low},
                         {"high", slider.high},
                         {"isLogarithmic", slider.is_logarithmic()},
                         {"decimals", slider.decimals()}});
}

Json describe_run(const demos::TexturedRun& run) {
    return Json::object({{"begin", run.begin},
                         {"end", run.end},
                         {"width", run.image->width},
                         {"height", run.image->height},
                         {"pixels", describe_memory(run.image->pixels)}});
}

Json describe_label(const demos::Label& label) {
    const auto [red, green, blue, alpha] = label.color;
    return Json::object({{"text", label.text},
                         {"x", label.position.x},
                         {"y", label.position.y},
                         {"color", Json::array(std::array{red, green, blue, alpha}, [](int part) { return part; })},
                         {"isLarge", label.lettering == demos::Lettering::large}});
}

}  // namespace

Json describe_catalog() {
    return Json::object({{"demos", Json::array(demos::catalog(), describe_demo)},
                         {"integrators", Json::array(demos::integrator_choices, describe_integrator)},
                         {"keys", Json::array(key_names, [](const auto& known) { return known.second; })},
                         {"longestPictureSide", demos::longest_picture_side}});
}

Json describe_scene(demos::Player& player) {
    return Json::object({{"sliders", Json::array(player.setup().sliders(), describe_slider)},
                         {"speed", describe_slider(player.speed_slider())},
                         {"takesIntegrator", player.demo().worlds().size() == 1},
                         {"handlesDragging", player.demo().handles_dragging()}});
}

Json describe_progress(demos::Player& player) {
    const auto* const game = dynamic_cast<const demos::Game*>(&player.demo());
    const demos::Census census = player.census();
    return Json::object({{"stepMilliseconds", player.step_milliseconds()},
                         {"seconds", player.demo().world().time()},
                         {"bodies", census.bodies},
                         {"masses", census.masses},
                         {"isPaused", player.clock().is_paused()},
                         {"hasEnded", game != nullptr && game->outcome() != demos::Outcome::playing}});
}

Json describe_picture(const demos::Picture& picture) {
    return Json::object({{"vertices", describe_memory(picture.vertices)},
                         {"indices", describe_memory(picture.indices)},
                         {"runs", Json::array(picture.runs, describe_run)},
                         {"labels", Json::array(picture.labels, describe_label)}});
}

}  // namespace web
