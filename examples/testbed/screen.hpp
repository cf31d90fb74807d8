#pragma once

#include <SDL.h>

#include <cstddef>
#include <map>
#include <memory>

#include "scenes/draw/canvas.hpp"
#include "testbed/sdl_handles.hpp"

namespace testbed {

/// Draws pictures with an SDL renderer, and keeps a texture for each image that is still in use.
class Screen {
public:
    explicit Screen(SDL_Renderer* renderer) : renderer_(renderer) {}

    void show(const demos::Picture& picture);

private:
    SDL_Texture* texture_of(const std::shared_ptr<const demos::Image>& image);
    void draw(const demos::Picture& picture, std::size_t begin, std::size_t end, SDL_Texture* texture) const;

    SDL_Renderer* renderer_;
    std::map<std::weak_ptr<const demos::Image>, Owned<SDL_Texture>, std::owner_less<>> textures_;
};

}  // namespace testbed
