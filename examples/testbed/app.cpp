#include "testbed/app.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include "scenes/catalog.hpp"
#include "scenes/demo/saved_world.hpp"
#include "scenes/draw/debug_view.hpp"
#include "testbed/sprite_file.hpp"

namespace testbed {
namespace {

using pliant::Vec2;

constexpr float reach_pixels = 14;
constexpr float zoom_per_notch = 1.15f;
constexpr const char* quick_file = "quick.world";

Vec2 pixel(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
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
    : screen_(renderer), gui_(renderer, density), player_(selection), fitted_(selection) {}

void App::handle(const SDL_Event& event) {
    const bool over_scene = is_over_scene(cursor_);
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const bool pressed = event.type == SDL_MOUSEBUTTONDOWN && over_scene;

    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        handle_key(event.key);
    } else if (event.type == SDL_MOUSEMOTION) {
        handle_motion(event.motion);
    } else if (event.type == SDL_MOUSEWHEEL && over_scene) {
        zoom_at_cursor(std::pow(zoom_per_notch, static_cast<float>(event.wheel.y)));
    } else if (is_button && event.button.button != SDL_BUTTON_LEFT) {
        panning_ = pressed;
    } else if (pressed) {
        is_dragging_ = true;
        player_.click(camera().to_world(cursor_), reach_pixels / camera().pixels_per_meter());
    } else if (is_button) {
        player_.drag_to(camera().to_world(cursor_));
        player_.let_go();
        is_dragging_ = false;
    } else if (event.type == SDL_DROPFILE) {
        open_dropped(event.drop.file);
        SDL_free(event.drop.file);
    }
}

void App::draw() {
    ImGui::NewFrame();
    show_panel(player_, debug_view_);
    const demos::Selection& selection = player_.selection();
    if (selection.demo != fitted_.demo || selection.variant != fitted_.variant) fit_view();

    // The camera can move under a still cursor, so the hand follows each frame and not each motion event.
    if (is_dragging_) player_.drag_to(camera().to_world(cursor_));
    player_.input().cursor = is_over_scene(cursor_) ? std::optional(camera().to_world(cursor_)) : std::nullopt;

    demos::Canvas canvas(camera());
    if (debug_view_) {
        for (const pliant::World& world : player_.demo().worlds()) paint_debug_view(canvas, world, player_.blend());
    } else {
        player_.demo().draw(canvas, player_.blend());
    }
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
        player_.input().held.set(*known, down);
        if (fresh) player_.input().pressed.set(*known);
    } else if (fresh || (down && key.keysym.sym == SDLK_n)) {
        handle_shortcut(key.keysym.sym);
    }
}

void App::handle_shortcut(SDL_Keycode key) {
    if (key == SDLK_p) player_.clock().set_paused(!player_.clock().is_paused());
    if (key == SDLK_n) player_.pause_and_step();
    if (key == SDLK_r) player_.restart();
    if (key == SDLK_TAB) debug_view_ = !debug_view_;
    if (key == SDLK_HOME) fit_view();
    if (key == SDLK_F5) tell(demos::save_world(player_.demo().world(), quick_file).value_or("Saved quick.world"));
    if (key == SDLK_F9) quick_load();
    if (key == SDLK_PAGEUP) switch_demo(-1);
    if (key == SDLK_PAGEDOWN) switch_demo(1);
}

void App::handle_motion(const SDL_MouseMotionEvent& motion) {
    const Vec2 cursor = pixel(motion.x, motion.y);
    if (panning_) pan_ += camera().to_world(cursor_) - camera().to_world(cursor);
    cursor_ = cursor;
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
    if (!error) player_.select(selection);
}

void App::open_dropped(const char* file) {
    const auto image = load_sprite(file);
    tell(image ? "" : SDL_GetError());
    if (image)
        player_.select(
            {.demo = demos::find_demo("sprite"), .integrator = player_.selection().integrator, .image = image});
}

void App::zoom_at_cursor(float factor) {
    const Vec2 anchor = camera().to_world(cursor_);
    zoom_ = std::clamp(zoom_ * factor, 0.05f, 50.0f);
    pan_ += anchor - camera().to_world(cursor_);
}

void App::switch_demo(int offset) {
    const auto catalog = demos::catalog();
    const auto index = static_cast<std::ptrdiff_t>(demos::index_of(player_.selection().demo) + catalog.size()) + offset;
    player_.select({.demo = &catalog[static_cast<std::size_t>(index) % catalog.size()],
                    .integrator = player_.selection().integrator});
}

void App::fit_view() {
    fitted_ = player_.selection();
    pan_ = {};
    zoom_ = 1;
}

demos::Camera App::camera() const {
    const pliant::Aabb view = player_.demo().view();
    const Vec2 center = (view.lower + view.upper) / 2 + player_.demo().scroll(player_.blend()) + pan_;
    const Vec2 half = (view.upper - view.lower) / (2 * zoom_);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    // A minimized window has no size.
    const pliant::Aabb screen{{panel_width, 0}, {std::max(window.x, panel_width + 1), std::max(window.y, 1.0f)}};
    return {{center - half, center + half}, screen, player_.demo().tilt(player_.blend())};
}

}  // namespace testbed
