#pragma once

#include <pliant/pliant.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "scenes/reference/bodies.hpp"

// Outlines that are hard to mesh, each about 1 m across, and measures of a mesh.

namespace reference {

using Ring = std::vector<pliant::Vec2>;
using Rings = std::vector<Ring>;

inline pliant::Vec2 at_turn(float turns, float radius) {
    const float angle = 2 * pliant::pi<float> * turns;
    return pliant::Vec2{std::cos(angle), std::sin(angle)} * radius;
}

/// `radius(turns)` gives each point's distance from the origin.
template <class Radius>
Ring polar_outline(int points, Radius radius) {
    Ring ring;
    for (int i = 0; i < points; ++i) {
        const float turns = static_cast<float>(i) / static_cast<float>(points);
        ring.push_back(at_turn(turns, radius(turns)));
    }
    return ring;
}

inline Ring circle_outline(int points) {
    return polar_outline(points, [](float) { return 0.5f; });
}

/// Waves of every length, and noise.
inline Ring coast_outline(int points) {
    Random random(1);
    return polar_outline(points, [&](float turns) {
        float radius = random.between(0.498f, 0.502f);
        for (const float waves : {3.f, 7.f, 17.f, 41.f, 97.f, 229.f}) radius += at_turn(waves * turns, 0.1f / waves).y;
        return radius;
    });
}

inline Ring comb_outline(int points) {
    const int teeth = points / 4;
    const float width = 0.5f / static_cast<float>(teeth);
    Ring ring{{0, 0}, {1, 0}};
    for (int tooth = teeth; tooth > 0; --tooth) {
        const float x = static_cast<float>(2 * tooth) * width;
        ring.insert(ring.end(), {{x, 1}, {x - width, 1}, {x - width, 0.3f}, {x - 2 * width, 0.3f}});
    }
    return ring;
}

/// A strip as wide as its gaps, with 300 points for each turn.
inline Ring spiral_outline(int points) {
    const float turns = static_cast<float>(points) / 300;
    Ring ring(static_cast<std::size_t>(points));
    for (std::size_t i = 0; 2 * i < ring.size(); ++i) {
        const float share = static_cast<float>(2 * i) / static_cast<float>(points);
        ring[i] = at_turn(share * turns, 0.1f + 0.4f * share);
        ring[ring.size() - 1 - i] = at_turn(share * turns, 0.1f + 0.4f * share + 0.2f / turns);
    }
    return ring;
}

/// Positive if counter-clockwise. It keeps its digits far from the origin.
inline double precise_area(const Ring& ring) {
    const auto precise = [](pliant::Vec2 p) {
        return pliant::BasicVec2{static_cast<double>(p.x), static_cast<double>(p.y)};
    };
    const auto from_first = [&](std::size_t i) { return precise(ring[i]) - precise(ring[0]); };
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(from_first(i - 1), from_first(i));
    return twice / 2;
}

/// Of an outline less its holes, each in either winding.
inline double enclosed_area(const Rings& rings) {
    double sum = 2 * std::abs(precise_area(rings[0]));
    for (const Ring& ring : rings) sum -= std::abs(precise_area(ring));
    return sum;
}

template <class Indices>
Ring places_of(const pliant::Blueprint& shape, const Indices& masses) {
    Ring ring;
    for (const pliant::MassIndex mass : masses) ring.push_back(shape.masses[mass].position);
    return ring;
}

inline double enclosed_area(const pliant::Blueprint& shape) {
    double sum = 0;
    for (const auto& ring : shape.rings) sum += precise_area(places_of(shape, ring));
    return sum;
}

/// In degrees, of any triangle. Negative if one is clockwise.
inline double least_angle(const pliant::Blueprint& shape) {
    double least = std::numbers::pi;
    for (const auto& triangle : shape.triangles) {
        Ring corners = places_of(shape, triangle.masses);
        for (int i = 0; i < 3; ++i, std::rotate(corners.begin(), corners.begin() + 1, corners.end())) {
            const auto along = static_cast<double>(dot(corners[1] - corners[0], corners[2] - corners[0]));
            least = std::min(least, std::atan2(2 * precise_area(corners), along));
        }
    }
    return least * 180 / std::numbers::pi;
}

}  // namespace reference
