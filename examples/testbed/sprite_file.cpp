#include "testbed/sprite_file.hpp"

#include <SDL.h>
#include <SDL_image.h>
#include <stb_image.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <string_view>

#include "scenes/art/cutouts.hpp"

namespace testbed {
namespace {

/// Returns what is wrong, or nothing.
std::string read_png(const std::string& file, demos::Image& image) {
    const auto close = [](std::FILE* open) { std::fclose(open); };
    const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rb"), close);
    if (!stream) return std::strerror(errno);

    constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
    std::array<char, signature.size()> start{};
    const std::size_t count = std::fread(start.data(), 1, start.size(), stream.get());
    if (std::ferror(stream.get()) != 0) return std::strerror(errno);
    if (std::string_view(start.data(), count) != signature) return "it is not a PNG, and its name doesn't end in .svg";
    std::rewind(stream.get());

    int width = 0;
    int height = 0;
    if (stbi_info_from_file(stream.get(), &width, &height, nullptr) == 0)
        return "its header is damaged, or its size is absurd";
    if (width > demos::longest_picture_side || height > demos::longest_picture_side)
        return "it is over " + std::to_string(demos::longest_picture_side) + " pixels wide or high";
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_file(stream.get(), &width, &height, nullptr, sizeof(demos::Color)), stbi_image_free);
    if (!pixels) return "it is damaged or cut short";
    image = demos::Image::clear(width, height);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(demos::Color));
    return {};
}

/// Likewise. The drawing is painted large, whatever size it states.
std::string read_svg(const std::string& file, demos::Image& image) {
    constexpr int side = 1600;
    constexpr Sint64 most_bytes = 32'000'000;
    const std::unique_ptr<SDL_RWops, int (*)(SDL_RWops*)> stream(SDL_RWFromFile(file.c_str(), "rb"), SDL_RWclose);
    if (!stream) return std::strerror(errno);
    if (SDL_RWsize(stream.get()) > most_bytes) return "it is over 32 MB";
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> painted(IMG_LoadSizedSVG_RW(stream.get(), side, side),
                                                                       SDL_FreeSurface);
    if (!painted) return "it is not an SVG, or is empty";
    image = demos::Image::clear(painted->w, painted->h);
    SDL_ConvertPixels(painted->w, painted->h, painted->format->format, painted->pixels, painted->pitch,
                      SDL_PIXELFORMAT_RGBA32, image.pixels.data(), painted->w * static_cast<int>(sizeof(demos::Color)));
    return {};
}

}  // namespace

std::shared_ptr<const demos::Image> load_sprite(const std::string& file) {
    const auto refuse = [&file](const std::string& reason) {
        SDL_SetError("cannot use '%s': %s", file.c_str(), reason.c_str());
        return nullptr;
    };
    demos::Image original;
    const bool is_svg = SDL_strcasecmp(std::filesystem::path(file).extension().string().c_str(), ".svg") == 0;
    if (const std::string reason = (is_svg ? read_svg : read_png)(file, original); !reason.empty())
        return refuse(reason);
    std::shared_ptr<const demos::Image> image;
    if (const auto reason = demos::fit_for_jelly(original, image)) return refuse(*reason);
    return image;
}

}  // namespace testbed
