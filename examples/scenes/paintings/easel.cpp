#include "scenes/paintings/easel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace demos {
namespace {

using pliant::Aabb;

Aabb around(const Path& points, float margin) {
    Aabb box{points.front(), points.front()};
    for (const Vec2 point : points) {
        box = {{std::min(box.lower.x, point.x), std::min(box.lower.y, point.y)},
               {std::max(box.upper.x, point.x), std::max(box.upper.y, point.y)}};
    }
    return {box.lower - Vec2{margin, margin}, box.upper + Vec2{margin, margin}};
}

float share_along(Vec2 point, Vec2 from, Vec2 to) {
    return std::clamp(dot(point - from, to - from) / length_squared(to - from), 0.0f, 1.0f);
}

}  // namespace

Shape dot_at(Vec2 center, float radius) {
    return {[=](Vec2 point) { return length(point - center) - radius; }, around({center}, radius)};
}

Shape oval(Vec2 center, Vec2 radii, float angle) {
    const auto distance = [=, axis = pliant::direction(angle)](Vec2 point) {
        const Vec2 unit{dot(axis, point - center) / radii.x, cross(axis, point - center) / radii.y};
        const Vec2 way = unit == Vec2{} ? Vec2{1, 0} : normalized(unit);
        return (length(unit) - 1) / length(Vec2{way.x / radii.x, way.y / radii.y});
    };
    return {distance, around({center}, std::max(radii.x, radii.y))};
}

Shape limb(Vec2 from, Vec2 to, float from_radius, float to_radius) {
    const auto distance = [=](Vec2 point) {
        const float share = share_along(point, from, to);
        return length(point - lerp(from, to, share)) - std::lerp(from_radius, to_radius, share);
    };
    return {distance, around({from, to}, std::max(from_radius, to_radius))};
}

Shape facet(Path corners, float rounding) {
    const Aabb bounds = around(corners, rounding);
    auto distance = [rounding, ring = std::move(corners)](Vec2 point) {
        float least = length_squared(point - ring.front());
        Vec2 last = ring.back();
        for (const Vec2 corner : ring) {
            least = std::min(least, length_squared(point - lerp(last, corner, share_along(point, last, corner))));
            last = corner;
        }
        return (encloses(ring, point) ? -std::sqrt(least) : std::sqrt(least)) - rounding;
    };
    return {std::move(distance), bounds};
}

Shape slab(Aabb box, float rounding) {
    const auto distance = [=](Vec2 point) {
        const float x = std::max(box.lower.x - point.x, point.x - box.upper.x) + rounding;
        const float y = std::max(box.lower.y - point.y, point.y - box.upper.y) + rounding;
        return length(Vec2{std::max(x, 0.0f), std::max(y, 0.0f)}) + std::min(std::max(x, y), 0.0f) - rounding;
    };
    return {distance, box};
}

Shape melted(std::vector<Shape> shapes, float blend) {
    Path corners;
    for (const Shape& shape : shapes) corners.insert(corners.end(), {shape.bounds.lower, shape.bounds.upper});
    auto distance = [blend, parts = std::move(shapes)](Vec2 point) {
        float joined = parts.front().distance(point);
        for (std::size_t i = 1; i < parts.size(); ++i) {
            const float other = parts[i].distance(point);
            const float overlap = std::max(blend - std::abs(joined - other), 0.0f);
            joined = std::min(joined, other) - overlap * overlap / (4 * blend);
        }
        return joined;
    };
    return {std::move(distance), around(corners, blend / 2)};
}

Shape without(const Shape& shape, const Shape& bite) {
    return {[=](Vec2 point) { return std::max(shape.distance(point), -bite.distance(point)); }, shape.bounds};
}

Easel::Easel(Aabb frame, float pixels_per_meter) : frame_(frame), pixel_(1 / pixels_per_meter) {
    const Vec2 size = (frame.upper - frame.lower) * pixels_per_meter;
    image_ = std::make_shared<Image>(
        Image::clear(static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y))));
}

Easel& Easel::flat(const Shape& shape, Color color) {
    return paint(shape, Reach::everywhere, [color](Vec2, float) { return color; });
}

Easel& Easel::tint(const Shape& shape, Color color) {
    return paint(shape, Reach::painted, [color](Vec2, float) { return color; });
}

Easel& Easel::solid(const Shape& shape, Color color) {
    const Vec2 size = shape.bounds.upper - shape.bounds.lower;
    const float rim = 3.5f * pixel_;
    const Vec2 away_from_light = Vec2{0.5f, -0.85f} * (rim + 0.07f * std::min({size.x, size.y, 1.6f}));
    return paint(shape, Reach::everywhere, [&, top = lighter(color, 0.25f)](Vec2 point, float distance) {
        Color shade = mix(color, top, (point.y - shape.bounds.lower.y) / size.y);
        if (-distance < length(away_from_light) + pixel_)
            shade = mix(shade, darker(color, 0.18f), 0.5f + shape.distance(point + away_from_light) / pixel_);
        return mix(shade, darker(color, 0.55f), 0.5f + (distance + rim) / pixel_);
    });
}

Easel& Easel::face(Vec2 center, float size) {
    const auto at = [=](float x, float y) { return center + Vec2{x, y} * size; };
    const Color ink = darker(palette::night, 0.4f);
    for (const float side : {-1.0f, 1.0f}) {
        flat(oval(at(0.78f * side, -0.3f), Vec2{0.2f, 0.12f} * size), faded(palette::coral, 0.6f));
        flat(oval(at(0.5f * side, 0), Vec2{0.15f, 0.2f} * size), ink);
        flat(dot_at(at(0.5f * side - 0.04f, 0.08f), 0.06f * size), palette::cream);
    }
    const Shape smile = without(dot_at(at(0, -0.18f), 0.2f * size), slab({at(-1, -0.18f), at(1, 1)}));
    return flat(smile, ink).flat(oval(at(0, -0.31f), Vec2{0.1f, 0.055f} * size), palette::coral);
}

Easel& Easel::paint(const Shape& shape, Reach reach, const std::function<Color(Vec2, float)>& color_at) {
    const auto pixels = [this](float distance, int most) {
        return std::clamp(static_cast<int>(distance / pixel_), 0, most);
    };
    const auto [lower, upper] = around({shape.bounds.lower, shape.bounds.upper}, 2 * pixel_);
    const int right = pixels(upper.x - frame_.lower.x, image_->width);
    for (int y = pixels(frame_.upper.y - upper.y, image_->height); y < pixels(frame_.upper.y - lower.y, image_->height);
         ++y) {
        for (int x = pixels(lower.x - frame_.lower.x, image_->width); x < right; ++x) {
            const Vec2 point{frame_.lower.x + (static_cast<float>(x) + 0.5f) * pixel_,
                             frame_.upper.y - (static_cast<float>(y) + 0.5f) * pixel_};
            const float distance = shape.distance(point);
            if (distance > pixel_) {
                x += static_cast<int>(distance / pixel_) / 2;  // Nothing is nearer than that, so skip ahead.
                continue;
            }
            Color& under = image_->at(x, y);
            const Color over = color_at(point, distance);
            const float cover = std::clamp(0.5f - distance / pixel_, 0.0f, 1.0f) * over.alpha / 255;
            const float opacity = cover + (1 - cover) * under.alpha / 255;
            const auto alpha =
                reach == Reach::painted ? under.alpha : static_cast<std::uint8_t>(std::lround(255 * opacity));
            under = opacity > 0 ? mix(under, over, cover / opacity) : over;
            under.alpha = alpha;
        }
    }
    return *this;
}

}  // namespace demos
