#include "testbed/app.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "scenes/catalog.hpp"
#include "scenes/demo/saved_world.hpp"
#include "testbed/sprite_file.hpp"

namespace testbed {
namespace {

using pliant::Vec2;

constexpr const char* quick_file = "quick.world";

Vec2 pixel(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

pliant::Aabb scene_area() {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    // A minimized window has no size.
    return {{panel_width, 0}, {std::max(window.x, panel_width + 1), std::max(window.y, 1.0f)}};
}

/// ImGui's WantCaptureMouse is a frame old, and would swallow a click that comes right after leaving the panel.
bool is_over_scene(Vec2 cursor) {
    return cursor.x >= panel_width && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

std::optional<demos::Key> demo_key(SDL_Keycode key) {
    using demos::Key;
    constexpr std::pair<SDL_Keycode, Key> keys[]{
        {SDLK_LEFT, Key::left},   {SDLK_RIGHT, Key::right},  {SDLK_UP, Key::up}, {SDLK_DOWN, Key::down},
        {SDLK_SPACE, Key::space}, {SDLK_RETURN, Key::enter}, {SDLK_w, Key::w},   {SDLK_a, Key::a},
        {SDLK_s, Key::s},         {SDLK_d, Key::d},          {SDLK_z, Key::z},
    };
    for (const auto& [code, known] : keys) {
        if (code == key) return known;
    }
    return std::nullopt;
}

}  // namespace

App::App(const demos::Selection& selection, SDL_Renderer* renderer, float density)
    : screen_(renderer), gui_(renderer, density), viewer_(selection) {}

void App::handle(const SDL_Event& event) {
    viewer_.set_screen(scene_area());
    const bool over_scene = is_over_scene(viewer_.cursor());
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const bool pressed = event.type == SDL_MOUSEBUTTONDOWN && over_scene;

    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        handle_key(event.key);
    } else if (event.type == SDL_MOUSEMOTION) {
        handle_motion(event.motion);
    } else if (event.type == SDL_MOUSEWHEEL && over_scene) {
        viewer_.zoom_at(viewer_.cursor(), std::pow(demos::Viewer::zoom_per_notch, static_cast<float>(event.wheel.y)));
    } else if (is_button && event.button.button != SDL_BUTTON_LEFT) {
        panning_ = pressed;
    } else if (pressed) {
        viewer_.press();
    } else if (is_button) {
        viewer_.release();
    } else if (event.type == SDL_DROPFILE) {
        open_dropped(event.drop.file);
        SDL_free(event.drop.file);
    }
}

void App::draw() {
    ImGui::NewFrame();
    show_panel(player(), debug_view_);
    viewer_.set_screen(scene_area());
    viewer_.set_cursor_over_scene(is_over_scene(viewer_.cursor()));
    demos::Canvas canvas = viewer_.paint(debug_view_);
    if (ImGui::GetTime() < notice_ends_) {
        canvas.caption({0.5f, 0.04f}, notice_, demos::palette::coral, demos::Lettering::plain);
    }
    screen_.show(canvas.picture());
    gui_.render();
}

void App::handle_key(const SDL_KeyboardEvent& key) {
    const bool down = key.state == SDL_PRESSED;
    const bool fresh = down && key.repeat == 0;
    if (const auto known = demo_key(key.keysym.sym)) {
        viewer_.set_key(*known, down);
    } else if (fresh || (down && key.keysym.sym == SDLK_n)) {
        handle_shortcut(key.keysym.sym);
    }
}

void App::handle_shortcut(SDL_Keycode key) {
    if (key == SDLK_p) player().clock().set_paused(!player().clock().is_paused());
    if (key == SDLK_n) player().pause_and_step();
    if (key == SDLK_r) player().restart();
    if (key == SDLK_TAB) debug_view_ = !debug_view_;
    if (key == SDLK_HOME) viewer_.fit_view();
    if (key == SDLK_F5) tell(demos::save_world(player().demo().world(), quick_file).value_or("Saved quick.world"));
    if (key == SDLK_F9) quick_load();
    if (key == SDLK_PAGEUP) switch_demo(-1);
    if (key == SDLK_PAGEDOWN) switch_demo(1);
}

void App::handle_motion(const SDL_MouseMotionEvent& motion) {
    const Vec2 cursor = pixel(motion.x, motion.y);
    if (panning_) viewer_.pan(viewer_.cursor(), cursor);
    viewer_.move_cursor(cursor);
}

void App::tell(std::string notice) {
    constexpr double notice_seconds = 8;
    notice_ = std::move(notice);
    notice_ends_ = ImGui::GetTime() + notice_seconds;
}

void App::quick_load() {
    demos::Selection selection;
    const std::optional<std::string> error = demos::open_world(quick_file, selection);
    tell(error.value_or(""));
    if (!error) player().select(selection);
}

void App::open_dropped(const char* file) {
    const auto image = load_sprite(file);
    tell(image ? "" : SDL_GetError());
    if (image)
        player().select(
            {.demo = demos::find_demo("sprite"), .integrator = player().selection().integrator, .image = image});
}

void App::switch_demo(int offset) {
    const auto catalog = demos::catalog();
    const auto index =
        static_cast<std::ptrdiff_t>(demos::index_of(player().selection().demo) + catalog.size()) + offset;
    player().select({.demo = &catalog[static_cast<std::size_t>(index) % catalog.size()],
                     .integrator = player().selection().integrator});
}

}  // namespace testbed
