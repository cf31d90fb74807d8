#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "scenes/draw/image.hpp"
#include "scenes/draw/path.hpp"

// Paints images from shapes, so that the demos need no files. Lengths are in meters, with y up.

namespace demos {

struct Shape {
    std::function<float(Vec2)> distance;  ///< To its edge; negative inside.
    pliant::Aabb bounds;
};

Shape dot_at(Vec2 center, float radius);
Shape oval(Vec2 center, Vec2 radii, float angle = 0);
/// A rod with round ends that tapers from one radius to the other.
Shape limb(Vec2 from, Vec2 to, float from_radius, float to_radius);
/// A polygon, grown by `rounding`.
Shape facet(Path corners, float rounding = 0);
Shape slab(pliant::Aabb box, float rounding = 0);
/// Joins shapes as drops run together, filling corners of about the size of `blend`.
Shape melted(std::vector<Shape> shapes, float blend);
Shape without(const Shape& shape, const Shape& bite);

class Easel {
public:
    explicit Easel(pliant::Aabb frame, float pixels_per_meter = 160);

    Easel& flat(const Shape& shape, Color color);
    /// Colors only what is painted already.
    Easel& tint(const Shape& shape, Color color);
    /// Shaded, lit from the top left, with a dark rim.
    Easel& solid(const Shape& shape, Color color);
    /// Two eyes `size` apart, a smile and rosy cheeks.
    Easel& face(Vec2 center, float size);

    [[nodiscard]] Painting painting() const { return {image_, frame_}; }

private:
    enum class Reach { everywhere, painted };

    Easel& paint(const Shape& shape, Reach reach, const std::function<Color(Vec2, float)>& color_at);

    pliant::Aabb frame_;
    float pixel_;
    std::shared_ptr<Image> image_;
};

}  // namespace demos
