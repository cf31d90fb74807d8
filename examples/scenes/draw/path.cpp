#include "scenes/draw/path.hpp"

#include <algorithm>
#include <cmath>

namespace demos {
namespace {

/// The unit directions of a path before and after one of its points.
struct Turn {
    Vec2 in;
    Vec2 out;
};

Turn turn_at(std::span<const Vec2> path, Ends ends, std::size_t index) {
    const std::size_t count = path.size();
    const Vec2 in = normalized(path[index] - path[(index + count - 1) % count]);
    const Vec2 out = normalized(path[(index + 1) % count] - path[index]);
    if (ends == Ends::open && index == 0) return {out, out};
    if (ends == Ends::open && index + 1 == count) return {in, in};
    return {in, out};
}

}  // namespace

Path smoothed(std::span<const Vec2> path, Ends ends, float piece_length) {
    constexpr float most_pieces = 12;
    float longest = 0;
    for (std::size_t i = 1; i < path.size(); ++i) longest = std::max(longest, length(path[i] - path[i - 1]));
    const auto pieces = static_cast<std::size_t>(std::min(most_pieces, 1 + longest / piece_length));
    const bool closed = ends == Ends::closed;
    Path curve(closed || path.empty() ? path.size() * pieces : (path.size() - 1) * pieces + 1);
    const bool is_smooth = pliant::write_curve(path, curve, {static_cast<int>(pieces), closed}).has_value();
    return is_smooth ? curve : to_path(path);
}

Vec2 miter(std::span<const Vec2> path, Ends ends, std::size_t index) {
    const auto [in, out] = turn_at(path, ends, index);
    return perp(in + out) / -std::max(1 + dot(in, out), 0.5f);
}

Path inflated(std::span<const Vec2> ring, float distance) {
    Path grown(ring.size());
    for (std::size_t i = 0; i < ring.size(); ++i) grown[i] = ring[i] + miter(ring, Ends::closed, i) * distance;
    return grown;
}

bool encloses(std::span<const Vec2> ring, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        const bool level = (a.y > point.y) != (b.y > point.y);
        if (level && (cross(b - a, point - a) > 0) == (b.y > a.y)) inside = !inside;
    }
    return inside;
}

}  // namespace demos
