#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/reference/bodies.hpp"
#include "scenes/reference/measure.hpp"
#include "support/integrators.hpp"

// Props and readings for small scenes.

namespace pliant {

template <Scalar T>
std::ostream& operator<<(std::ostream& out, BasicVec2<T> v) {
    return out << '(' << static_cast<double>(v.x) << ", " << static_cast<double>(v.y) << ')';
}

}  // namespace pliant

namespace support {

inline constexpr double gravity = 9.81;

/// Room for two skins and no more.
inline constexpr double contact_gap = 0.025;

/// For comparing with an absolute tolerance.
struct Around {
    double value;
    double tolerance;

    template <std::floating_point T>
    friend bool operator==(T actual, const Around& expected) {
        return std::abs(static_cast<double>(actual) - expected.value) <= expected.tolerance;
    }
    friend std::ostream& operator<<(std::ostream& out, const Around& expected) {
        return out << expected.value << " +- " << expected.tolerance;
    }
};

template <std::floating_point T>
Around around(T value, double tolerance) {
    return {static_cast<double>(value), tolerance};
}

inline Around around(int value, double tolerance) {
    return {static_cast<double>(value), tolerance};
}

template <class I = pliant::SymplecticEuler, class T = float>
pliant::BasicWorld<T> weightless() {
    return world_with<I, T>({.gravity = {}, .sleeping = false});
}

/// Its top is at y = 0.
inline pliant::ColliderId add_floor(pliant::World& world, const pliant::ColliderDef& def = {}) {
    return world.add_collider(pliant::Aabb{{-100, -1}, {100, 0}}, def).value();
}

/// `shape` is a blueprint, or a builder's result.
template <class T, class Shape>
pliant::BasicBodyView<T> add(pliant::BasicWorld<T>& world, const Shape& shape,
                             const pliant::BasicBodyDef<T>& def = {}) {
    return world.body(world.add_body(shape, def).value());
}

inline pliant::Blueprint particle(float radius, float mass = 1) {
    return {.masses = {{.mass = mass, .radius = radius}}};
}

/// A lone pinned mass, to hang things from.
inline pliant::Blueprint nail() {
    return {.masses = {{.pinned = true}}};
}

struct Kind {
    std::string name;
    pliant::Blueprint shape;
};

/// One body of each kind that the solver treats differently. Each is 1 across and weighs 1 kg.
inline std::vector<Kind> kinds() {
    return {{"blob", reference::standard_blob()},
            {"box", reference::standard_box()},
            {"crate", pliant::crate().value()},
            {"ball", pliant::ball().value()},
            {"particle", particle(0.5f)}};
}

/// The position and velocity of every mass, for comparing worlds exactly.
template <class T>
std::vector<pliant::BasicVec2<T>> snapshot(const pliant::BasicWorld<T>& world) {
    std::vector<pliant::BasicVec2<T>> all;
    for (const pliant::BodyId id : world.bodies()) {
        for (const auto position : world.body(id).positions()) all.push_back(position);
        for (const auto velocity : world.body(id).velocities()) all.push_back(velocity);
    }
    return all;
}

template <class T>
pliant::BasicVec2<T> momentum(const pliant::BasicWorld<T>& world) {
    pliant::BasicVec2<T> sum;
    for (const pliant::BodyId id : world.bodies()) sum += world.body(id).velocity() * world.body(id).mass();
    return sum;
}

/// How far `point` is in the flesh of a body: within its outline, and in none of its holes.
inline float depth_in_body(pliant::Vec2 point, pliant::ConstBodyView body) {
    for (std::size_t hole = 1; hole < body.ring_count(); ++hole) {
        if (reference::depth(point, reference::copy_of(body.ring(hole))) > 0) return 0;
    }
    return body.ring_count() > 0 ? reference::depth(point, reference::copy_of(body.outline())) : 0;
}

/// That of the deepest mass of any body in any other.
inline float deepest_overlap(const pliant::World& world) {
    float deepest = 0;
    for (const pliant::BodyId host : world.bodies()) {
        const auto [lower, upper] = world.body(host).bounds();
        for (const pliant::BodyId visitor : world.bodies()) {
            for (const pliant::Vec2 p : world.body(visitor).positions()) {
                if (visitor == host || p.x < lower.x || p.x > upper.x || p.y < lower.y || p.y > upper.y) continue;
                deepest = std::max(deepest, depth_in_body(p, world.body(host)));
            }
        }
    }
    return deepest;
}

/// The greatest value that `reading()` has after any step of the next `seconds`.
template <class T, class Reading>
auto greatest_over(pliant::BasicWorld<T>& world, std::type_identity_t<T> seconds, Reading reading) {
    std::vector<decltype(reading())> values;
    watch(world, seconds, [&] { values.push_back(reading()); });
    return std::ranges::max(values);
}

/// Of any body's center.
inline float top_speed(const pliant::World& world) {
    float fastest = 0;
    for (const pliant::BodyId id : world.bodies()) fastest = std::max(fastest, length(world.body(id).velocity()));
    return fastest;
}

template <class Value>
bool is_refused(const pliant::Result<Value>& result, pliant::ErrorCode code, std::string_view words) {
    return !result.has_value() && result.error().code() == code &&
           std::string_view(result.error().message()).find(words) != std::string_view::npos;
}

}  // namespace support
