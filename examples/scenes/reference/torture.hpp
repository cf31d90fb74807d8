#pragma once

#include <pliant/pliant.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scenes/reference/bodies.hpp"

// The scenes in which soft-body engines explode, tunnel, tangle or jitter. Each `add_` function fills an empty world,
// and each `drive_` function is called before every step.

namespace reference {

using pliant::BodyId;
using pliant::World;

/// The one setting for all of them: the default, with sleeping off so that it hides nothing.
pliant::WorldDef torture_settings();

void add_thin_floor(World& world, float friction = 0.6f);

/// Ten boxes, alternately `offset` to the left and right. Returns the top one.
BodyId add_stack(World& world, float offset, const pliant::Blueprint& shape = standard_box());
/// A blob fired at the segment x = 0, to arrive `phase` of the way through a step.
BodyId add_bullet(World& world, float speed, float phase);
/// The left blob, then the right.
std::array<BodyId, 2> add_head_on(World& world, float speed, float offset);
/// The tip is at (0, 1).
BodyId add_spike(World& world, float offset);
/// The plate is the last collider.
BodyId add_crush(World& world, float tilt);
void drive_crush(World& world);
std::array<BodyId, 2> add_overlap(World& world, float distance);
/// The light box, then the heavy one.
std::array<BodyId, 2> add_heavy(World& world, float offset);
/// The pivot is mass 0, at the origin, and the ball is the last.
BodyId add_wrecking_ball(World& world, bool pull_only = false);
BodyId add_stiff(World& world, float stiffness);
/// 20 degrees, down to the right.
BodyId add_slope(World& world, float friction, const pliant::Blueprint& shape = standard_box());
BodyId add_squash(World& world);
/// A blob at 300 m/s along x, that passes 0.05 above a corner or else another blob.
BodyId add_near_miss(World& world, bool of_blob, float phase);
/// A V of 20 degrees, with its tip at the origin and open toward -x.
BodyId add_wedge(World& world, float speed, float offset = 0);
pliant::Blueprint strip_shape();
BodyId add_strip(World& world, float tilt);
pliant::Blueprint c_shape();
/// Drive it with `drive_clamp`.
BodyId add_clamp(World& world);
void drive_clamp(World& world);
/// The rope, then the load.
std::array<BodyId, 2> add_hammock(World& world, const pliant::Blueprint& load, float offset = 0);
BodyId add_seams(World& world, float speed, bool boxes, const pliant::Blueprint& shape = standard_box());
/// The platform is the only collider.
BodyId add_platform(World& world);
void drive_platform(World& world);
inline constexpr float drum_radius = 4;
void add_drum(World& world);
/// The solid's top is y = 0.
BodyId add_buried(World& world);
BodyId add_scrambled(World& world, std::uint64_t seed);
inline constexpr float bin_half_width = 8;
void add_mixed(World& world, std::uint64_t seed);

/// One variant of each, for showing.
struct Torture {
    const char* name;
    pliant::Aabb view;
    float seconds;
    void (*build)(World&);
    void (*drive)(World&) = nullptr;
};

std::span<const Torture> tortures();

}  // namespace reference
