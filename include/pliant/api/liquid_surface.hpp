#pragma once

#include <cstddef>
#include <span>

#include <pliant/api/ids.hpp>
#include <pliant/api/liquid.hpp>
#include <pliant/api/point_buffer.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

namespace detail {

template <Scalar T>
class SurfaceMesher;

}  // namespace detail

/// The smooth shape of a liquid, as triangles and outlines. Keep one and rebuild it for each frame: it reuses its
/// memory. It doesn't refer to the world, and its spans last until the next `rebuild`.
template <Scalar T>
class BasicLiquidSurface {
public:
    /// All the world's liquids as one sheet, with no seam between them. See `Clock::blend`. A refusal leaves it empty.
    Status rebuild(const BasicWorld<T>& world, T blend = 1);
    /// One liquid alone.
    Status rebuild(const BasicWorld<T>& world, LiquidId liquid, T blend = 1);

    [[nodiscard]] std::size_t vertex_count() const;
    /// m, in world coordinates.
    Status write_positions(const BasicPointBuffer<T>& out) const;
    /// One for each vertex, blended from the particles around it.
    [[nodiscard]] std::span<const Rgba> colors() const;
    /// Three for each triangle, counter-clockwise. No two overlap, so they may be translucent.
    [[nodiscard]] std::span<const int> indices() const;

    [[nodiscard]] std::size_t outline_count() const;
    /// The vertices of a closed loop, with the liquid on its left: counter-clockwise, or clockwise around a hole.
    /// Empty if there is no such outline.
    [[nodiscard]] std::span<const int> outline(std::size_t index) const;

private:
    detail::Indirect<detail::SurfaceMesher<T>> mesher_;
};

using LiquidSurface = BasicLiquidSurface<float>;

}  // namespace pliant
