#pragma once

#include <SDL.h>

#include <memory>

namespace testbed {

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};

template <class Resource>
using Owned = std::unique_ptr<Resource, SdlDeleter>;

}  // namespace testbed
