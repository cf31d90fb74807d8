#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <pliant/api/geometry.hpp>
#include <pliant/api/ids.hpp>
#include <pliant/api/material.hpp>

// Settings for the things in a world. Where a comment says m, read: the world's unit of length.

namespace pliant {

/// The settings of a world.
template <Scalar T>
struct BasicWorldDef {
    BasicVec2<T> gravity{0, T(-9.81)};     ///< m/s^2.
    T time_step = T(1) / 60;               ///< s.
    T drag = 0;                            ///< 1/s. Air friction on every body: the terminal speed is gravity / drag.
    int min_substeps = 8;                  ///< Stiff or fast bodies take more. Rigid ones by themselves take half.
    int max_substeps = 64;                 ///< A body that would need more is solved implicitly, if that is cheaper.
    bool sleeping = true;                  ///< Whether bodies at rest stop being simulated until they are disturbed.
    T units_per_meter = 1;                 ///< Scales the solver's tolerances, and no other setting. 100 suits pixels.
    BasicVec2<T> wind{};                   ///< m/s, of the air. It acts through the world's and each body's drag.
    std::optional<BasicAabb<T>> bounds{};  ///< A body that leaves these is reported, and simulated on.
    std::optional<T> bounce_speed{};       ///< m/s. Slower hits don't bounce. By default 0.5 x `units_per_meter`.

    friend bool operator==(const BasicWorldDef&, const BasicWorldDef&) = default;
};

/// How much a world should make room for. It still grows past these.
struct Capacity {
    std::size_t bodies = 0;
    std::size_t island_masses = 0;  ///< In the largest island: bodies that touch or are joined.
    std::size_t colliders = 0;
    std::size_t links = 0;
    std::size_t joints = 0;
    std::size_t contacts = 0;
};

/// Who collides with whom. Two things collide if each one's `mask` has a bit of the other's `layers`.
struct Filter {
    std::uint32_t layers = 1;          ///< One bit for each layer that this is on.
    std::uint32_t mask = 0xffff'ffff;  ///< The layers that this collides with.
    std::int32_t group = 0;            ///< Overrides the layers within one group: negative never, positive always.

    friend constexpr bool operator==(const Filter&, const Filter&) = default;
};

/// Where a body starts, and how it meets other things. Its blueprint says what it is made of.
template <Scalar T>
struct BasicBodyDef {
    BasicVec2<T> position{};       ///< m, where the blueprint's origin goes.
    T angle = 0;                   ///< rad, counter-clockwise about the blueprint's origin.
    BasicVec2<T> velocity{};       ///< m/s.
    T spin = 0;                    ///< rad/s, about the center of mass.
    T friction = T(0.6);           ///< Coulomb's coefficient. Two combine as their geometric mean.
    T restitution = 0;             ///< 0 to 1, on top of the body's own springiness. The greater of two counts.
    T drag = 0;                    ///< 1/s, added to the world's.
    Filter filter{};               ///< What it collides with.
    bool self_collision = true;    ///< Whether its outline and strands collide with each other.
    T gravity_scale = 1;           ///< Multiplies the world's gravity.
    T adhesion = 0;                ///< N, the pull that it takes to tear the body off all that it touches. Two add up.
    bool reports_touches = false;  ///< Whether its touches and impacts become events.
    std::uint64_t user = 0;        ///< The game's own.
    std::optional<BasicPlasticity<T>> plasticity{};  ///< Lets it dent.
    std::optional<T> tearing_strain{};               ///< It tears where it is stretched by this share of its length.
    /// Rolling meets a torque of this x the normal force x its radius. By default 0.02 for or on jelly, and else 0.
    std::optional<T> rolling_resistance{};
    bool locked_rotation = false;  ///< Keeps it at its angle as a whole. A soft body still wobbles.
};

/// Where a collider starts, how it moves, and how bodies meet it.
template <Scalar T>
struct BasicColliderDef {
    BasicVec2<T> position{};  ///< m, where the shape's origin goes. It turns about this point.
    T angle = 0;              ///< rad.
    BasicVec2<T> velocity{};  ///< m/s. Nothing slows a collider down.
    T spin = 0;               ///< rad/s.
    T friction = T(0.6);      ///< Coulomb's coefficient. Two combine as their geometric mean.
    T restitution = 0;        ///< 0 to 1. The greater of two counts.
    BasicVec2<T> one_way{};   ///< If not zero, only the side that faces this way is solid. It turns with the shape.
    Filter filter{};          ///< What it collides with.
    bool sensor = false;      ///< It stops nothing, and reports the bodies that enter and leave it.
    std::uint64_t user = 0;   ///< The game's own.
    T surface_speed = 0;      ///< m/s clockwise, like a belt: its top carries things toward +x.
    bool erasable = false;    ///< Whether `erase` digs into it. It must be a box or a polygon.
    /// A sensor rides on this body, and is removed with it. `position` and `angle` then count from the body's center
    /// and angle. It follows in each step, so after a teleport or a cut it lags until the next.
    BodyId carrier{};
};

/// A grab pulls like a critically damped spring of limited strength, so walls still stop what it holds.
template <Scalar T>
struct BasicGrabDef {
    T frequency = 5;  ///< Hz, of that spring with the whole body on it.
    T strength = 15;  ///< The greatest force, in multiples of the body's weight on Earth.
};

using WorldDef = BasicWorldDef<float>;
using BodyDef = BasicBodyDef<float>;
using ColliderDef = BasicColliderDef<float>;
using GrabDef = BasicGrabDef<float>;

}  // namespace pliant
