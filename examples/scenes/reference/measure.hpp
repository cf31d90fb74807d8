#pragma once

#include <pliant/pliant.hpp>

#include <vector>

// Measures of quality. They are written apart from the solver's own geometry, so that they can judge it, and any peer.

namespace reference {

using Outline = std::vector<pliant::Vec2>;

Outline copy_of(const pliant::Points& points);
std::vector<Outline> outlines_of(const pliant::World& world);

float area(const Outline& outline);
bool is_self_crossed(const Outline& outline);

/// How far `point` is inside `outline`; 0 if it is outside.
float depth(pliant::Vec2 point, const Outline& outline);
/// That of the deepest vertex or edge midpoint inside another outline.
float depth(const std::vector<Outline>& outlines);

/// The RMS distance between two sets of points, after the rigid motion that fits them best.
float shape_error(const Outline& points, const Outline& rest);

/// Area within a tenth of that at rest, no self-crossing, and a shape error of at most 0.05.
bool is_intact(pliant::ConstBodyView body, const pliant::Blueprint& blueprint);

/// Runs the world for one more second, and returns the RMS speed of all its masses, from position differences.
float speed_over_next_second(pliant::World& world);

}  // namespace reference
