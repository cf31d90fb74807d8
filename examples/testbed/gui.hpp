#pragma once

#include <SDL.h>
#include <imgui.h>

#include "scenes/draw/color.hpp"
#include "testbed/sdl_handles.hpp"

namespace testbed {

inline ImU32 packed(demos::Color color) {
    return ImColor(color.red, color.green, color.blue, color.alpha);
}

/// Owns the Dear ImGui context and draws its lists with an SDL renderer.
class Gui {
public:
    /// `density` is the renderer's pixels per window unit, at which the font is baked.
    Gui(SDL_Renderer* renderer, float density);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Ends ImGui's frame and draws it.
    void render() const;

private:
    SDL_Renderer* renderer_;
    Owned<SDL_Texture> font_texture_;
};

}  // namespace testbed
