#include "testbed/screenshot.hpp"

#include <SDL.h>
#include <imgui.h>
#include <stb_image_write.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "testbed/app.hpp"
#include "testbed/sdl_handles.hpp"

namespace testbed {
namespace {

// The software renderer rounds vertices to whole pixels, which ruins feathered edges. So draw large, then shrink.
constexpr int oversampling = 4;

Owned<SDL_Surface> blank_surface(int width, int height) {
    return Owned<SDL_Surface>(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888));
}

/// At exactly half the size, linear filtering averages each block of four pixels.
Owned<SDL_Surface> halved(SDL_Surface& large) {
    Owned<SDL_Surface> half = blank_surface(large.w / 2, large.h / 2);
    if (half && SDL_SoftStretchLinear(&large, nullptr, half.get(), nullptr) != 0) half.reset();
    return half;
}

bool draw_demo(SDL_Surface& target, const demos::Selection& selection, int frames) {
    const Owned<SDL_Renderer> renderer(SDL_CreateSoftwareRenderer(&target));
    if (!renderer) return false;
    SDL_RenderSetScale(renderer.get(), oversampling, oversampling);

    App app(selection, renderer.get(), oversampling);
    ImGui::GetIO().DisplaySize = {default_width, default_height};
    app.player().play_script(frames);
    app.draw();
    return SDL_RenderFlush(renderer.get()) == 0;
}

bool write_png(SDL_Surface& image, const std::string& file) {
    const Owned<SDL_Surface> rgb(SDL_ConvertSurfaceFormat(&image, SDL_PIXELFORMAT_RGB24, 0));
    if (!rgb) return false;

    // stb's own file writer overlooks a full disk.
    std::ofstream stream(file, std::ios::binary);
    const auto write = [](void* output, void* bytes, int count) {
        static_cast<std::ofstream*>(output)->write(static_cast<const char*>(bytes), count);
    };
    const bool encoded =
        stream && stbi_write_png_to_func(write, &stream, rgb->w, rgb->h, 3, rgb->pixels, rgb->pitch) != 0;
    if (encoded && stream.flush()) return true;
    SDL_SetError("cannot write '%s': %s", file.c_str(), std::strerror(errno));
    return false;
}

}  // namespace

bool save_screenshot(const demos::Selection& selection, int frames, const std::string& file) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;

    Owned<SDL_Surface> image = blank_surface(oversampling * default_width, oversampling * default_height);
    if (!image || !draw_demo(*image, selection, frames)) return false;
    while (image && image->w > default_width) image = halved(*image);
    return image && write_png(*image, file);
}

}  // namespace testbed
