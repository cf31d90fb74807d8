#pragma once

#include <pliant/detail/base/arithmetic.hpp>

namespace pliant::detail {

/// The solver's thresholds. Those in meters are scaled by the world's `units_per_meter`.
template <Scalar T>
struct Tuning {
    static constexpr T earth_gravity = T(9.81);  ///< m/s^2.

    // Stability
    static constexpr T stability_margin = T(0.75);   ///< The share of the integrator's limit that is used.
    static constexpr T certain_margin = T(0.95);     ///< Likewise, for a bound that can't be passed.
    static constexpr T deformed_mobility = T(1.25);  ///< Of a bend or triangle, as a multiple of that at rest.
    static constexpr T drag_share = T(1) / 3;        ///< Of the limit, the most that drag may take.
    static constexpr T implicit_lag = T(0.1);    ///< In substeps: the least damping over stiffness of an implicit body.
    static constexpr T smooth_motion = T(0.25);  ///< The roughness past which it gets more.
    static constexpr T travel_per_substep = T(0.25);    ///< In body sizes, when there is something to hit.
    static constexpr T strays_from_origin = 1;          ///< m from its origin at which a body gets a new one.
    static constexpr T pinned_strays_from_origin = 16;  ///< m. Later, because a new origin rounds the pins' places.
    static constexpr T smallest_size = T(0.001);        ///< m, that a body may be shrunk to.
    static constexpr T runaway_speed = T(1e6);          ///< m/s. A body this fast is broken, and must not pass that on.

    // Surfaces
    static constexpr T skin = T(0.01);            ///< m around a bare mass.
    static constexpr T skin_per_size = T(0.05);   ///< Thins the skin of small bodies.
    static constexpr T least_thickness = T(0.1);  ///< In skins, whatever the radius.
    static constexpr T corner_inset = T(0.5);     ///< In skins. Keeps a floor's seams off a sliding body.
    static constexpr T close_at_rest = T(1.25);   ///< In contact distances. A body's own parts keep half that.
    static constexpr T local_reach = 4;           ///< In edge lengths. Parts this near at rest are neighbors.
    static constexpr T stoutness = 25;            ///< The perimeter squared over the area of a 1 x 4 box.
    static constexpr T one_way_facing = T(0.5);   ///< The least cosine between a one-way face and its way.
    static constexpr T one_way_grazing = T(0.3);  ///< The least between that way and a push that it gives.
    static constexpr T dropping_time = T(0.5);    ///< s, for which a platform opens to a body that asks to drop.

    // Finding pairs
    static constexpr T reach_margin = 3;      ///< In skins, around the box that a body sweeps in a step.
    static constexpr T tree_slack = T(0.1);   ///< In body sizes; for a moving collider, in m.
    static constexpr T kick_share = T(0.75);  ///< Of a body's motion, what it is taken to pass on by a hit.
    static constexpr T longest_kick = 8;      ///< m in one step.

    // Contacts
    static constexpr T contact_margin = 1;      ///< In skins. A nearer point gets a contact, good for that much motion.
    static constexpr T springy_margin = 4;      ///< In skins, the most that this grows to for fast blobs.
    static constexpr T rounding = T(0.01);      ///< In skins. Nearer to a line, rounding decides the side.
    static constexpr T slop = T(0.05);          ///< In skins, by which things may sink into each other unresisted.
    static constexpr T deepest_rest = T(0.25);  ///< In skins. What is deeper is pushed out, without gaining speed.
    static constexpr T push_out_speed = T(0.12);  ///< m/s. Faster, it would squash what it parts, and so throw it.
    static constexpr T most_leverage = 2;  ///< In those speeds, the fastest that pushing out moves the end of an edge.
    static constexpr T bounce_speed = T(0.5);     ///< m/s. Slower hits don't bounce, or nothing would come to rest.
    static constexpr T smooth_acceleration = 30;  ///< m/s^2. A collider that changes speed faster does so at once.

    // The loop
    static constexpr T tolerance = T(0.0005);  ///< m/s. Sweeps end once none changes a contact by more.
    static constexpr int least_sweeps = 16;    ///< That a substep may take, however many rows it has.
    static constexpr int most_sweeps = 200;    ///< Likewise, however few.
    static constexpr int row_visits = 30'000;  ///< Sets the limit between those two.
    static constexpr T recovery = T(0.2);      ///< The share of an error of position that a substep mends.
    static constexpr T recovery_speed = 2;     ///< m/s, the fastest that it does.
    static constexpr T futile_speed = 20;      ///< m/s. Mending gives up at an impulse that would give an island this.

    static constexpr T winching_strength = 20;  ///< In weights of its island: the pull of a joint that is torn apart.

    // Scaled inertia
    static constexpr T unseen_frequency = 20;  ///< Hz. A screen shows no faster wobble, so those may be slowed to this.
    static constexpr T hardening_strain = T(0.2);  ///< The squash past which a body hardens.
    static constexpr T hardening_gain = 32;        ///< The stiffness that is added at twice the energy of that squash.
    static constexpr T hardening_lag = T(0.03);    ///< s, the damping over the stiffness that hardening adds.
    static constexpr T hardest_squash = T(0.65);   ///< The strain of the hardest hit that a body takes by deforming.
    static constexpr T hardest_hit = 20;           ///< m/s, however stiff it is.

    // Overlaps
    static constexpr T deep_per_edge = T(0.25);   ///< In edge lengths: deeper than this is past mending by contacts.
    static constexpr T deep_per_skin = 4;         ///< In skins: the least that counts as deep.
    static constexpr T longest_stuck = T(0.5);    ///< s.
    static constexpr T parting_speed = 1;         ///< m/s.
    static constexpr T least_progress = T(0.2);   ///< Of that. Two that part more slowly have stalled.
    static constexpr int most_stalls = 4;         ///< Then the two are trapped.
    static constexpr int most_buried_hinges = 6;  ///< Of a chain in a collider, that are followed to the world.
    static constexpr T floating_haste = 5;  ///< In parting speeds. A whole pile stays awake while one rises through it.
    static constexpr T untangling_time = 1;    ///< s, in which a crossed outline is drawn back to its rest shape.
    static constexpr T knotted_area = T(0.5);  ///< Of that at rest. A body that has less, and is in another, is let go.

    // Grabs and drives
    static constexpr T steering_rate = 20;    ///< 1/s, at which a drive closes on its angle.
    static constexpr T grab_radius = T(0.3);  ///< In body sizes.
    static constexpr T grab_speed = 30;       ///< m/s, the fastest that a grab pulls.

    // Events
    static constexpr T impact_speed = 1;             ///< m/s, the slowest hit that is reported.
    static constexpr T takeoff_speed = 2;            ///< m/s, at which a body no longer stands on what it touches.
    static constexpr T impact_fading = 3;            ///< 1/s, at which a pair forgets its last hit.
    static constexpr int most_sensor_samples = 256;  ///< Along a body's path in one step.

    // Casting shapes
    static constexpr T cast_grazing = T(0.001);  ///< The sine of the angle within which a move is along a surface.
    static constexpr T cast_facing = T(0.5);     ///< The least cosine between two sides that lie against each other.
    static constexpr T cast_slop = T(1.5);  ///< In starting depths, what may be grazed. A square corner needs root 2.
    static constexpr T most_cast_slop = T(0.25);  ///< In widths of the shape.

    // Damage
    static constexpr T least_dent = T(0.001);     ///< The strain at which a fading dent lets its body sleep.
    static constexpr T forgetful_dent = T(0.05);  ///< The strain at which a dented mesh has lost its shape matching.
    static constexpr T respite = T(0.3);          ///< s, for the pieces of a torn outline to spring back in.

    // Rest
    static constexpr T resting_speed = T(0.05);       ///< m/s.
    static constexpr T settling_speed = T(0.5);       ///< m/s, under which a lone body counts as lying calmly.
    static constexpr T rolling_resistance = T(0.02);  ///< Of jelly, by default.
    static constexpr T resting_lag = T(0.3);    ///< s, the damping over the stiffness of a body that lies in a pile.
    static constexpr T sleep_speed = T(0.01);   ///< m/s.
    static constexpr T adrift_share = T(0.05);  ///< Of that, for a group that touches nothing.
    static constexpr T tremor = 10;             ///< In sleep speeds, what a single mass may reach.
    static constexpr T bobbing = T(0.005);      ///< m/s^2. What a pool speeds up or slows by more stays awake.
    static constexpr T sleep_time = T(0.5);     ///< s.
};

}  // namespace pliant::detail
