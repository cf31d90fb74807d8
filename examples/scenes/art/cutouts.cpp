#include "scenes/art/cutouts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>

#include "scenes/draw/path.hpp"
#include "scenes/ordering.hpp"

namespace demos {
namespace {

using namespace pliant;

struct Pixel {
    int x, y;
};

/// The right and the bottom are just outside.
struct Window {
    int left = 1 << 30, top = 1 << 30, right = 0, bottom = 0;

    void take_in(Pixel pixel) {
        *this = {std::min(left, pixel.x), std::min(top, pixel.y), std::max(right, pixel.x + 1),
                 std::max(bottom, pixel.y + 1)};
    }
};

/// Weighted by alpha, since the color of a clear pixel means nothing.
Color mean_of(const Image& image, const Window& window) {
    int red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = window.top; y < window.bottom; ++y) {
        for (int x = window.left; x < window.right; ++x) {
            const Color color = image.at(x, y);
            red += color.red * color.alpha;
            green += color.green * color.alpha;
            blue += color.blue * color.alpha;
            alpha += color.alpha;
        }
    }
    const auto ratio = [](int sum, int count) { return static_cast<std::uint8_t>(sum / std::max(count, 1)); };
    return {ratio(red, alpha), ratio(green, alpha), ratio(blue, alpha),
            ratio(alpha, (window.right - window.left) * (window.bottom - window.top))};
}

/// The solid pixels that are joined to a body's triangles, and the soft edge that fades out from them.
Painting pixels_of(const Blueprint& shape, const Painting& whole, int solid) {
    const Image& image = *whole.image;
    std::vector<bool> is_taken(image.pixels.size());
    std::vector<Pixel> taken;
    Window window;
    const auto take = [&](Pixel pixel, int least_alpha, int most_alpha) {
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= image.width || pixel.y >= image.height) return;
        const int alpha = image.at(pixel.x, pixel.y).alpha;
        const auto index = image.index_of(pixel.x, pixel.y);
        if (is_taken[index] || alpha < least_alpha || alpha > most_alpha) return;
        is_taken[index] = true;
        taken.push_back(pixel);
        window.take_in(pixel);
    };
    for (const auto& triangle : shape.triangles) {
        Vec2 middle;
        for (const MassIndex corner : triangle.masses) middle += whole.texture_at(shape.masses[corner].position) / 3;
        take({static_cast<int>(middle.x * static_cast<float>(image.width)),
              static_cast<int>(middle.y * static_cast<float>(image.height))},
             solid, 255);
    }
    for (std::size_t next = 0; next < taken.size();) {
        const auto [x, y] = taken[next++];
        const int alpha = image.at(x, y).alpha;
        for (int i = 0; i < 9; ++i) take({x + i % 3 - 1, y + i / 3 - 1}, 1, alpha >= solid ? 255 : alpha - 1);
    }
    if (taken.empty()) return {};

    Image part = Image::clear(window.right - window.left, window.bottom - window.top);
    for (const auto [x, y] : taken) part.at(x - window.left, y - window.top) = image.at(x, y);
    return {std::make_shared<Image>(std::move(part)),
            {whole.place(window.left, window.bottom), whole.place(window.right, window.top)}};
}

float area_of(const std::vector<Path>& rings) {
    float twice = 0;
    for (const Path& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i], ring[(i + 1) % ring.size()]);
    }
    return std::abs(twice) / 2;
}

/// With one material for all, small shapes would sag flat and thin ones, such as letters, would crumple.
Result<Blueprint> jelly_of(const std::vector<Path>& rings, const Material& material) {
    constexpr float finest_cell = 0.25f;
    constexpr float tolerance_in_cells = 0.1f;  // The picture keeps the finer detail.
    const float size = std::sqrt(area_of(rings));
    const float cell = std::max(size / 5, finest_cell);
    return polygon(rings,
                   {.cell_size = cell, .tolerance = tolerance_in_cells * cell, .mass = size, .material = material});
}

}  // namespace

std::shared_ptr<const Image> fitted(const Image& image) {
    constexpr int longest_side = 800;
    Window used;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).alpha > 0) used.take_in({x, y});
        }
    }
    if (used.right == 0) return nullptr;

    const int width = used.right - used.left;
    const int height = used.bottom - used.top;
    const auto scaled = [&](int side) { return std::max(1, side * longest_side / std::max(width, height)); };
    Image result = Image::clear(scaled(width), scaled(height));
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            Window source{used.left + x * width / result.width, used.top + y * height / result.height,
                          used.left + (x + 1) * width / result.width, used.top + (y + 1) * height / result.height};
            source.take_in({source.left, source.top});
            result.at(x, y) = mean_of(image, source);
        }
    }
    return std::make_shared<Image>(std::move(result));
}

std::vector<Cutout> cut_out(const std::shared_ptr<const Image>& image, Material material) {
    constexpr std::size_t most_shapes = 40;
    constexpr int least_pixels = 200;
    const Vec2 pixels{static_cast<float>(image->width), static_cast<float>(image->height)};
    const float pixel_size = std::min(7 / pixels.x, 4 / pixels.y);
    const Painting whole{image, {{}, pixels * pixel_size}};
    const int solid = 1 + greatest_by(image->pixels, &Color::alpha).alpha / 2;

    const std::span bytes(reinterpret_cast<const std::uint8_t*>(image->pixels.data()),
                          sizeof(Color) * image->pixels.size());
    auto outlines = trace(bytes, {.width = image->width,
                                  .height = image->height,
                                  .bytes_per_pixel = sizeof(Color),
                                  .threshold = solid,
                                  .min_area = least_pixels,
                                  .pixel_size = pixel_size})
                        .value_or({});
    std::stable_sort(outlines.begin(), outlines.end(), by_key([](const auto& rings) { return -area_of(rings); }));
    outlines.resize(std::min(outlines.size(), most_shapes));

    std::vector<Cutout> cutouts;
    for (const std::vector<Path>& rings : outlines) {
        const Result<Blueprint> shape = jelly_of(rings, material);
        if (!shape) continue;
        if (Painting painting = pixels_of(*shape, whole, solid); painting.image)
            cutouts.push_back({*shape, std::move(painting)});
    }
    return cutouts;
}

std::optional<std::string> fit_for_jelly(const Image& original, std::shared_ptr<const Image>& image) {
    std::shared_ptr<const Image> candidate = fitted(original);
    if (!candidate) return "every pixel is transparent";
    if (cut_out(candidate).empty()) return "its shapes are too thin or too small to make jelly of";
    image = std::move(candidate);
    return {};
}

}  // namespace demos
