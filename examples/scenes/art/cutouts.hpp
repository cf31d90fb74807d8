#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <pliant/pliant.hpp>

#include "scenes/draw/image.hpp"

namespace demos {

/// In pixels, for a user's picture.
inline constexpr int longest_picture_side = 8192;

/// One shape of an image as a body, with just its own pixels.
struct Cutout {
    pliant::Blueprint shape;
    Painting painting;
};

/// Crops the clear margins, and scales the rest to a size that suits `cut_out`. Null if all of it is clear.
std::shared_ptr<const Image> fitted(const Image& image);

/// The 40 largest shapes, as they lie in the image, which is scaled to fit 7 x 4 m with its bottom left corner on the
/// origin.
std::vector<Cutout> cut_out(const std::shared_ptr<const Image>& image, pliant::Material material = {});

/// Sets `image` to a user's picture, `fitted`. Returns why that makes no jelly, or nothing if it does.
std::optional<std::string> fit_for_jelly(const Image& original, std::shared_ptr<const Image>& image);

}  // namespace demos
