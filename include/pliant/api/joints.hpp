#pragma once

#include <cstdint>
#include <optional>

#include <pliant/api/vec2.hpp>

// A joint holds the masses around a point of one body to those of another. Points and axes are given in the world, as
// the bodies lie when the joint is made. Its angle and travel are the second body's against the first, from there.

namespace pliant {

/// Turns a joint's second body against its first.
template <Scalar T>
struct BasicMotor {
    T spin = 0;        ///< rad/s, that it aims for. At 0 it is a brake.
    T max_torque = 0;  ///< N m. At 0 the joint turns freely.
};

/// Moves a slider's second body along the axis.
template <Scalar T>
struct BasicSliderMotor {
    T speed = 0;      ///< m/s, that it aims for. At 0 it is a brake.
    T max_force = 0;  ///< N. At 0 the joint slides freely.
};

/// How far a pin may turn, in rad; or a slider or a wheel travel, in m.
template <Scalar T>
struct BasicLimits {
    T lower = 0;  ///< rad or m, from where the joint was made.
    T upper = 0;  ///< Likewise, and at least `lower`.

    friend bool operator==(const BasicLimits&, const BasicLimits&) = default;
};

/// Draws a pin toward an angle, or any other joint toward a travel.
template <Scalar T>
struct BasicJointSpring {
    T frequency = 4;           ///< Hz, with just the two bodies on it.
    T damping_ratio = T(0.7);  ///< Likewise. At 1 it doesn't overshoot.
    T target = 0;              ///< rad or m.

    friend bool operator==(const BasicJointSpring&, const BasicJointSpring&) = default;
};

/// A hinge.
template <Scalar T>
struct BasicPinJoint {
    BasicVec2<T> point{};  ///< m.
    BasicMotor<T> motor{};
    std::optional<T> breaking_force{};            ///< N.
    bool collide = false;                         ///< Whether the two bodies still collide with each other.
    std::optional<BasicLimits<T>> limits{};       ///< rad.
    std::optional<BasicJointSpring<T>> spring{};  ///< Toward an angle.
    std::uint64_t user = 0;                       ///< The game's own.
};

/// Keeps the angle as well.
template <Scalar T>
struct BasicWeldJoint {
    BasicVec2<T> point{};               ///< m.
    std::optional<T> breaking_force{};  ///< N.
    bool collide = false;               ///< Whether the two bodies still collide with each other.
    std::uint64_t user = 0;             ///< The game's own.
};

/// A hinge that rides on a spring along an axis of the first body.
template <Scalar T>
struct BasicWheelJoint {
    BasicVec2<T> point{};  ///< m, the wheel's center.
    BasicMotor<T> motor{};
    BasicVec2<T> axis{0, 1};                 ///< Of any length but zero.
    T frequency = 4;                         ///< Hz, of the spring with the whole first body on it.
    T damping_ratio = T(0.7);                ///< Likewise.
    std::optional<T> breaking_force{};       ///< N.
    bool collide = false;                    ///< Whether the two bodies still collide with each other.
    std::optional<BasicLimits<T>> limits{};  ///< m, of its travel.
    std::uint64_t user = 0;                  ///< The game's own.
};

/// Keeps the angle, and lets the point travel along an axis of the first body.
template <Scalar T>
struct BasicSliderJoint {
    BasicVec2<T> point{};                    ///< m.
    BasicVec2<T> axis{1, 0};                 ///< Of any length but zero.
    std::optional<BasicLimits<T>> limits{};  ///< m.
    BasicSliderMotor<T> motor{};
    std::optional<BasicJointSpring<T>> spring{};  ///< Toward a travel.
    std::optional<T> breaking_force{};            ///< N.
    bool collide = false;                         ///< Whether the two bodies still collide with each other.
    std::uint64_t user = 0;                       ///< The game's own.
};

/// Holds a point of each body at a distance. Its travel is how much farther apart they are than the rest length.
template <Scalar T>
struct BasicDistanceJoint {
    BasicVec2<T> first_point{};                   ///< m.
    BasicVec2<T> second_point{};                  ///< m.
    std::optional<T> rest_length{};               ///< m. By default the distance between the points.
    std::optional<BasicJointSpring<T>> spring{};  ///< Without one it is rigid.
    bool pull_only = false;                       ///< Lets them come closer, like a string.
    std::optional<T> breaking_force{};            ///< N.
    bool collide = false;                         ///< Whether the two bodies still collide with each other.
    std::uint64_t user = 0;                       ///< The game's own.
};

enum class JointKind : std::uint8_t { pin, weld, wheel, slider, distance };

using Motor = BasicMotor<float>;
using SliderMotor = BasicSliderMotor<float>;
using Limits = BasicLimits<float>;
using JointSpring = BasicJointSpring<float>;
using PinJoint = BasicPinJoint<float>;
using WeldJoint = BasicWeldJoint<float>;
using WheelJoint = BasicWheelJoint<float>;
using SliderJoint = BasicSliderJoint<float>;
using DistanceJoint = BasicDistanceJoint<float>;

}  // namespace pliant
