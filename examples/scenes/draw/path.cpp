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

/// Gentle turns get one shared tangent. The change to a corner is gradual, so that a wobbling body doesn't flicker.
Turn eased(Turn turn) {
    constexpr float round_cosine = 0.57f;  // 55 degrees
    constexpr float sharp_cosine = 0.26f;  // 75 degrees
    const float roundness =
        std::clamp((dot(turn.in, turn.out) - sharp_cosine) / (round_cosine - sharp_cosine), 0.0f, 1.0f);
    const Vec2 tangent = normalized(turn.in + turn.out);
    return {lerp(turn.in, tangent, roundness), lerp(turn.out, tangent, roundness)};
}

Vec2 hermite(Vec2 from, Vec2 leaving, Vec2 to, Vec2 arriving, float t) {
    const float rest = 1 - t;
    return lerp(from, to, t * t * (3 - 2 * t)) + leaving * (t * rest * rest) - arriving * (t * t * rest);
}

}  // namespace

Path smoothed(std::span<const Vec2> path, Ends ends, float piece_length) {
    constexpr float most_pieces = 12;
    Path curve;
    for (std::size_t i = 0; i < path.size(); ++i) {
        curve.push_back(path[i]);
        const std::size_t next = (i + 1) % path.size();
        if (next == 0 && ends == Ends::open) break;

        const float chord = length(path[next] - path[i]);
        const Vec2 leaving = eased(turn_at(path, ends, i)).out * chord;
        const Vec2 arriving = eased(turn_at(path, ends, next)).in * chord;
        const float pieces = std::min(most_pieces, std::ceil(chord / piece_length));
        for (int piece = 1; piece < static_cast<int>(pieces); ++piece) {
            curve.push_back(hermite(path[i], leaving, path[next], arriving, static_cast<float>(piece) / pieces));
        }
    }
    return curve;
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
