// The functions that site/engine.js calls. Emscripten exports whatever is marked as used.
// Positions are in CSS pixels from the top left of the canvas. A returned text lasts until the next is returned.

#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "scenes/art/cutouts.hpp"
#include "scenes/catalog.hpp"
#include "scenes/demo/viewer.hpp"
#include "web/module/descriptions.hpp"

namespace web {
namespace {

std::optional<demos::Viewer> viewer;
demos::Picture last_picture;
demos::Image incoming_image;
std::shared_ptr<const demos::Image> accepted_image;

const char* reply(std::string text) {
    static std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

}  // namespace

extern "C" {

[[gnu::used]] const char* pliant_catalog() {
    return reply(describe_catalog().text());
}

/// Makes room for a user's picture, which the page then fills with RGBA.
[[gnu::used]] demos::Color* pliant_begin_image(int width, int height) {
    incoming_image = demos::Image::clear(width, height);
    return incoming_image.pixels.data();
}

/// Returns why it makes no jelly. If that is empty, the next demo to be opened gets the picture.
[[gnu::used]] const char* pliant_finish_image() {
    return reply(demos::fit_for_jelly(std::exchange(incoming_image, {}), accepted_image).value_or(""));
}

/// All the functions below need an open demo.
[[gnu::used]] void pliant_open(const char* name, std::size_t variant, std::size_t integrator) {
    viewer.emplace(demos::Selection{.demo = demos::find_demo(name),
                                    .variant = variant,
                                    .integrator = integrator,
                                    .image = std::exchange(accepted_image, nullptr)});
}

[[gnu::used]] void pliant_choose(std::size_t variant, std::size_t integrator) {
    demos::Selection selection = viewer->player().selection();
    selection.variant = variant;
    selection.integrator = integrator;
    viewer->player().select(selection);
}

[[gnu::used]] const char* pliant_scene() {
    return reply(describe_scene(viewer->player()).text());
}

[[gnu::used]] const char* pliant_progress() {
    return reply(describe_progress(viewer->player()).text());
}

[[gnu::used]] void pliant_set_slider(std::size_t index, float value) {
    viewer->player().setup().sliders()[index].value = value;
}

[[gnu::used]] void pliant_restart() {
    viewer->player().restart();
}

[[gnu::used]] void pliant_set_paused(bool is_paused) {
    viewer->player().clock().set_paused(is_paused);
}

[[gnu::used]] void pliant_set_speed(float speed) {
    viewer->player().clock().set_speed(speed).value();
}

[[gnu::used]] void pliant_pause_and_step() {
    viewer->player().pause_and_step();
}

[[gnu::used]] void pliant_advance(float seconds) {
    viewer->player().advance(seconds);
}

[[gnu::used]] void pliant_play_script(int steps) {
    viewer->player().play_script(steps);
}

[[gnu::used]] void pliant_set_key(const char* name, bool is_down) {
    for (const auto& [key, known] : key_names) {
        if (std::string_view(name) == known) viewer->set_key(key, is_down);
    }
}

[[gnu::used]] void pliant_move_cursor(float x, float y, bool is_over_scene) {
    viewer->move_cursor({x, y});
    viewer->set_cursor_over_scene(is_over_scene);
}

[[gnu::used]] void pliant_press(bool is_finger) {
    viewer->press(demos::Viewer::mouse_reach * (is_finger ? 1.5f : 1));
}

[[gnu::used]] void pliant_release() {
    viewer->release();
}

[[gnu::used]] void pliant_cancel_press() {
    viewer->cancel_press();
}

[[gnu::used]] void pliant_pan(float from_x, float from_y, float to_x, float to_y) {
    viewer->pan({from_x, from_y}, {to_x, to_y});
}

[[gnu::used]] void pliant_zoom(float x, float y, float factor) {
    viewer->zoom_at({x, y}, factor);
}

[[gnu::used]] void pliant_turn_wheel(float x, float y, float notches) {
    viewer->zoom_at({x, y}, std::pow(demos::Viewer::zoom_per_notch, notches));
}

[[gnu::used]] void pliant_fit_view() {
    viewer->fit_view();
}

/// The last picture holds on to its images until the new one is whole. So an address that is in both is one image.
[[gnu::used]] const char* pliant_paint(float width, float height, float pixel_ratio, bool debug_view) {
    viewer->set_screen({{0, 0}, {width, height}});
    last_picture = viewer->paint(debug_view, pixel_ratio).take_picture();
    return reply(describe_picture(last_picture).text());
}

}  // extern "C"
}  // namespace web
