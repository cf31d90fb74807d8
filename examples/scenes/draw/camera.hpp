#pragma once

#include <algorithm>

#include <pliant/pliant.hpp>

namespace demos {

using pliant::Aabb;
using pliant::Vec2;

/// Maps the world (meters, y up) to the screen (pixels, y down).
class Camera {
public:
    /// Shows all of `view`, as large as fits, in the middle of `screen`. The picture is turned clockwise by `tilt`.
    Camera(Aabb view, Aabb screen, float tilt = 0)
        : focus_((view.lower + view.upper) / 2),
          middle_((screen.lower + screen.upper) / 2),
          size_(screen.upper - screen.lower),
          right_(rotated(Vec2{1, 0}, tilt)),
          scale_(std::min((screen.upper.x - screen.lower.x) / (view.upper.x - view.lower.x),
                          (screen.upper.y - screen.lower.y) / (view.upper.y - view.lower.y))) {}

    [[nodiscard]] float pixels_per_meter() const { return scale_; }

    void pan(Vec2 way) { focus_ += way; }

    [[nodiscard]] Vec2 to_screen(Vec2 point) const {
        const Vec2 offset = (point - focus_) * scale_;
        return middle_ + Vec2{dot(offset, right_), -cross(right_, offset)};
    }

    /// `share` runs from 0 to 1 across the screen and down it.
    [[nodiscard]] Vec2 pixel_at(Vec2 share) const {
        return middle_ + Vec2{(share.x - 0.5f) * size_.x, (share.y - 0.5f) * size_.y};
    }

    [[nodiscard]] Vec2 to_world(Vec2 pixel) const {
        const Vec2 offset = (pixel - middle_) / scale_;
        return focus_ + right_ * offset.x - perp(right_) * offset.y;
    }

private:
    Vec2 focus_;
    Vec2 middle_;
    Vec2 size_;
    Vec2 right_;
    float scale_;
};

}  // namespace demos
