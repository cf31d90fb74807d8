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

/// Each pixel is the four bytes red, green, blue and alpha.
inline Owned<SDL_Texture> upload(SDL_Renderer* renderer, const void* pixels, int width, int height) {
    Owned<SDL_Texture> texture(
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
    SDL_UpdateTexture(texture.get(), nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

}  // namespace testbed
