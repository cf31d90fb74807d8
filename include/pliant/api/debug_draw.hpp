#pragma once

#include <cstdint>
#include <type_traits>

#include <pliant/api/support.hpp>
#include <pliant/api/vec2.hpp>

namespace pliant {

/// What a line, circle or point stands for, and the value that comes with it. Where none is named, that is 0.
enum class DebugKind : std::uint8_t {
    collider,
    sensor,   ///< Or a pool.
    outline,  ///< A ring, a radius, or the side of a strand. 1 if the body is asleep.
    spring,   ///< Its strain: 0.1 when stretched by a tenth, and negative when compressed.
    mass,     ///< kg.
    pin,      ///< A pinned mass. kg.
    link,     ///< N, positive when it pulls.
    joint,    ///< Its two anchors, and the line between them. N.
    contact,  ///< Its point, and a line along its normal. N.
    bounds,
    stress,    ///< The sides of a solid's triangle. Its von Mises stress over Young's modulus.
    particle,  ///< Of a liquid. Its speed in m/s.
};

/// Draws for `debug_draw`, in world coordinates. The size of a point and the width of a line are its own choice.
template <class Painter, class T = float>
concept DebugPainter = requires(Painter& painter, BasicVec2<T> point, T radius, DebugKind kind, T value) {
    painter.line(point, point, kind, value);
    painter.circle(point, radius, kind, value);
    painter.point(point, kind, value);
};

/// What `debug_draw` shows.
template <Scalar T>
struct BasicDebugOptions {
    bool colliders = true;
    bool sensors = true;  ///< And pools.
    bool outlines = true;
    bool springs = true;  ///< And the triangles of solids.
    bool masses = true;
    bool links = true;
    bool joints = true;
    bool contacts = true;
    bool bounds = false;
    T blend = 1;            ///< See `Clock::blend`. Joints, contacts and bounds are always drawn as they are now.
    bool particles = true;  ///< Of liquids.
};

using DebugOptions = BasicDebugOptions<float>;

namespace detail {

/// Any `DebugPainter`.
template <Scalar T>
struct AnyPainter {
    FunctionRef<void(BasicVec2<T>, BasicVec2<T>, DebugKind, T)> line;
    FunctionRef<void(BasicVec2<T>, T, DebugKind, T)> circle;
    FunctionRef<void(BasicVec2<T>, DebugKind, T)> point;
};

template <Scalar T>
void draw_world(const BasicWorld<T>& world, const AnyPainter<T>& painter, const BasicDebugOptions<T>& options);

}  // namespace detail

/// Describes the world to `painter` in lines, circles and points, from back to front. Disabled bodies are left out.
template <Scalar T, DebugPainter<T> Painter>
void debug_draw(const BasicWorld<T>& world, Painter&& painter,
                const std::type_identity_t<BasicDebugOptions<T>>& options = {}) {
    const auto line = [&](auto... arguments) { static_cast<void>(painter.line(arguments...)); };
    const auto circle = [&](auto... arguments) { static_cast<void>(painter.circle(arguments...)); };
    const auto point = [&](auto... arguments) { static_cast<void>(painter.point(arguments...)); };
    detail::draw_world<T>(world, {line, circle, point}, options);
}

}  // namespace pliant
