#pragma once

#include <pliant/pliant.hpp>

#include <cstdint>
#include <span>

// Scenes that between them use all of the solver. They take nothing from the platform: no libm and no <random>.

namespace determinism {

struct Scene {
    const char* name;
    int steps;
    void (*build)(pliant::World&);
    /// The game's part, before each step. It remembers nothing, so it can be played again from any step.
    void (*act)(pliant::World&, int step);

    void play(pliant::World& world, int step) const;
};

std::span<const Scene> scenes();

/// Spawns, cuts, erases, tears, breaks, splits, merges and removes, beside a body that sleeps and is woken.
const Scene& workshop();

/// Of a world's state and its events.
std::uint64_t hash_with_events(const pliant::World& world);

/// Plays a scene in an empty world, and hashes how it went. Halfway, it hashes the saved bytes and goes on from them.
std::uint64_t hash_of(const Scene& scene, pliant::World& world);

}  // namespace determinism
