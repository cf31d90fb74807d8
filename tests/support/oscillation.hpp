#pragma once

#include <vector>

#include "support/stage.hpp"

// Known answers are checked in double, and often by the frequency of a swing.

namespace support {

using PreciseWorld = pliant::BasicWorld<double>;
using PreciseBlueprint = pliant::BasicBlueprint<double>;
using PreciseVec = pliant::BasicVec2<double>;

/// A world without gravity that takes exactly `substeps` in each step.
template <class I>
PreciseWorld with_substeps(int substeps, double time_step = 1.0 / 60) {
    return world_with<I, double>(
        {.gravity = {}, .time_step = time_step, .min_substeps = substeps, .max_substeps = substeps, .sleeping = false});
}

/// Mass 1 weighs 1 kg, on a spring of 100 N/m from a pin: 10 rad/s. It starts 0.1 from its place of rest, x = 0.
inline PreciseBlueprint oscillator(double damping = 0) {
    PreciseBlueprint shape{.masses = {{.position = {-1, 0}, .pinned = true}, {.position = {0.1, 0}}}};
    shape.add_spring(0, 1, {.stiffness = 100, .damping = damping, .rest_length = 1});
    return shape;
}

/// Hz, from the times at which `reading()` changes sign during the next `seconds`. 0 if it doesn't swing.
template <class Reading>
double frequency_of(PreciseWorld& world, double seconds, Reading reading) {
    std::vector<double> crossings;
    double before = reading();
    watch(world, seconds, [&] {
        const double now = reading();
        if (before * now < 0) crossings.push_back(world.time() - world.settings().time_step * now / (now - before));
        before = now;
    });
    if (crossings.size() < 3) return 0;
    const std::size_t periods = (crossings.size() - 1) / 2;
    return static_cast<double>(periods) / (crossings[2 * periods] - crossings[0]);
}

}  // namespace support
