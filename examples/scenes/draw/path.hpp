#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <pliant/pliant.hpp>

namespace demos {

using pliant::Vec2;
using Path = std::vector<Vec2>;

enum class Ends { open, closed };

/// Copies any range of points, such as a body's outline.
template <class Points>
Path to_path(const Points& points) {
    Path path;
    path.reserve(points.size());
    for (const Vec2 point : points) path.push_back(point);
    return path;
}

/// A curve through every point of `path`, in pieces of about `piece_length`. Sharp corners stay sharp.
Path smoothed(std::span<const Vec2> path, Ends ends, float piece_length);

/// The move of point `index` that shifts both its edges one unit to the right, shortened at spikes.
Vec2 miter(std::span<const Vec2> path, Ends ends, std::size_t index);

/// Grows a counter-clockwise ring, and shrinks a clockwise one, by `distance`.
Path inflated(std::span<const Vec2> ring, float distance);

/// Whether a ring of either direction surrounds `point`.
bool encloses(std::span<const Vec2> ring, Vec2 point);

}  // namespace demos
