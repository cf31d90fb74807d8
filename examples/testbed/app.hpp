#pragma once

#include <SDL.h>

#include <string>

#include "scenes/demo/player.hpp"
#include "testbed/gui.hpp"
#include "testbed/panel.hpp"
#include "testbed/screen.hpp"

namespace testbed {

inline constexpr int default_width = 1280;
inline constexpr int default_height = 720;

/// The testbed apart from where it is shown: a demo, a camera on it, and the panel.
class App {
public:
    /// `density` is the renderer's pixels per window unit.
    App(const demos::Selection& selection, SDL_Renderer* renderer, float density);

    void handle(const SDL_Event& event);
    /// Draws one frame at ImGui's display size.
    void draw();

    demos::Player& player() { return player_; }

private:
    void handle_key(const SDL_KeyboardEvent& key);
    void handle_shortcut(SDL_Keycode key);
    void handle_motion(const SDL_MouseMotionEvent& motion);
    void tell(std::string notice);
    void quick_load();
    void open_dropped(const char* file);
    void zoom_at_cursor(float factor);
    void switch_demo(int offset);
    void fit_view();
    [[nodiscard]] demos::Camera camera() const;

    Screen screen_;
    Gui gui_;
    demos::Player player_;
    bool debug_view_ = false;
    demos::Selection fitted_;  ///< The scene that the pan and the zoom belong to.
    pliant::Vec2 pan_;
    float zoom_ = 1;
    bool panning_ = false;
    bool is_dragging_ = false;
    pliant::Vec2 cursor_;
    std::string notice_;      ///< About the last file that was read or written.
    double notice_ends_ = 0;  ///< s, by ImGui's clock.
};

}  // namespace testbed
