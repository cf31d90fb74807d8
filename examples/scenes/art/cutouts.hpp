#pragma once

#include <memory>
#include <vector>

#include <pliant/pliant.hpp>

#include "scenes/draw/image.hpp"

namespace demos {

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

}  // namespace demos
