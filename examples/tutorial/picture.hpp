#pragma once

#include <SDL.h>

#include <pliant/pliant.hpp>

// A face, from (-1, -1) at the top left to (1, 1) at the bottom right.
inline SDL_Color face_color(pliant::Vec2 at) {
    const auto within = [&](float radius, pliant::Vec2 center) { return length(at - center) < radius; };
    const float side = at.x < 0 ? -1 : 1;
    const bool pupil = within(0.1f, {0.33f * side, -0.2f});
    const bool mouth = within(0.4f, {0, 0.15f}) && !within(0.55f, {0, -0.13f});
    if (pupil || mouth) return {60, 24, 44, 255};
    if (within(0.23f, {0.35f * side, -0.24f})) return {255, 255, 255, 255};
    return within(0.88f, {0, 0}) ? SDL_Color{255, 118, 112, 255} : SDL_Color{214, 76, 92, 255};
}

inline SDL_Surface* paint_face() {
    constexpr int size = 128;
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormat(0, size, size, 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface) return nullptr;
    const auto centered = [](int pixel) { return static_cast<float>(2 * pixel + 1) / size - 1; };
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            static_cast<SDL_Color*>(surface->pixels)[y * size + x] = face_color({centered(x), centered(y)});
        }
    }
    return surface;
}

inline SDL_Surface* load_bmp(const char* path) {
    SDL_RWops* file = SDL_RWFromFile(path, "rb");  // SDL_LoadBMP wouldn't say that the file is missing.
    return file ? SDL_LoadBMP_RW(file, 1) : nullptr;
}

// The picture in a BMP file, or the face if there is no path. Null on failure.
inline SDL_Texture* make_texture(SDL_Renderer* renderer, const char* path) {
    SDL_Surface* surface = path ? load_bmp(path) : paint_face();
    if (!surface) return nullptr;
    SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_FreeSurface(surface);
    return texture;
}
