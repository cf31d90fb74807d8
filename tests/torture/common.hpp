#pragma once

#include <algorithm>
#include <cmath>

#include "scenes/reference/measure.hpp"
#include "scenes/reference/torture.hpp"
#include "support/integrators.hpp"

namespace support {

inline constexpr float deepest_allowed = 0.025f;

inline float depth_in(const pliant::World& world) {
    return reference::depth(reference::outlines_of(world));
}

inline bool is_crossed(pliant::ConstBodyView body) {
    return reference::is_self_crossed(reference::copy_of(body.outline()));
}

/// Runs the last second of a scene. The limit on resting speed binds the default integrator; the others' figures are
/// printed, for the manual.
template <class I>
void check_rest(pliant::World& world, float limit) {
    const float speed = reference::speed_over_next_second(world);
    MESSAGE("resting speed: ", speed);
    if constexpr (is_default<I>) CHECK(speed <= limit);
}

}  // namespace support
