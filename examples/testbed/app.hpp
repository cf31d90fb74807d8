#pragma once

#include <SDL.h>

#include <string>

#include "scenes/demo/viewer.hpp"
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

    demos::Player& player() { return viewer_.player(); }

private:
    void handle_key(const SDL_KeyboardEvent& key);
    void handle_shortcut(SDL_Keycode key);
    void handle_motion(const SDL_MouseMotionEvent& motion);
    void tell(std::string notice);
    void quick_load();
    void open_dropped(const char* file);
    void switch_demo(int offset);

    Screen screen_;
    Gui gui_;
    demos::Viewer viewer_;
    bool debug_view_ = false;
    bool panning_ = false;
    std::string notice_;      ///< About the last file that was read or written.
    double notice_ends_ = 0;  ///< s, by ImGui's clock.
};

}  // namespace testbed
