#pragma once

#include <cstddef>

/// Input past one of these is refused with `ErrorCode::too_large` or `ErrorCode::out_of_range`.
namespace pliant::limits {

inline constexpr std::size_t masses = 1'000'000;     ///< In one body.
inline constexpr std::size_t elements = 8'000'000;   ///< Springs, bends, triangles or links of one body, each.
inline constexpr std::size_t objects = 4'000'000;    ///< Bodies, colliders, links, joints or grabs of one world, each.
inline constexpr std::size_t points = 1'000'000;     ///< In one collider, or in the rings of one body.
inline constexpr std::size_t vertices = 4'000'000;   ///< Vertices or triangles of one bound mesh, each.
inline constexpr std::size_t weights = 64'000'000;   ///< Vertices times reference points, in one vertex map.
inline constexpr std::size_t particles = 4'000'000;  ///< Of all the liquids of one world.
inline constexpr std::size_t liquids = 64;           ///< In one world.
inline constexpr std::size_t pools = 1'000'000;      ///< In one world.
inline constexpr int substeps = 10'000;              ///< In one step.
inline constexpr int steps = 100'000'000;            ///< In one call of `run_for`.
inline constexpr std::size_t erased_points = 1000;   ///< In the polygon of one `erase`.
inline constexpr std::size_t cast_points = 256;      ///< In the polygon or chain of one `cast_shape`.
inline constexpr std::size_t split_pieces = 1000;    ///< Of one `split`.
inline constexpr int threads = 64;                   ///< That a step uses. More are left idle.
inline constexpr int picture_side = 16'384;          ///< Pixels or cells, across or down.
inline constexpr std::size_t path_points = 500'000;  ///< Commands, or corners and crossings, in one `fill_paths`.
/// Squares about five spacings wide, that one `LiquidSurface` covers. A lone drop takes four.
inline constexpr std::size_t surface_tiles = 1'000'000;

inline constexpr double magnitude = 1e9;       ///< Of a coordinate, length, velocity, acceleration, angle or rate.
inline constexpr double strength = 1e18;       ///< Of a stiffness, damping, force or impulse.
inline constexpr double vibration = 1e7;       ///< rad/s, of any one element with its lightest mass.
inline constexpr double drag = 1000;           ///< 1/s.
inline constexpr double lightest = 1e-9;       ///< kg.
inline constexpr double heaviest = 1e12;       ///< kg.
inline constexpr double shortest_step = 1e-6;  ///< s.
inline constexpr double longest_step = 10;     ///< s.

}  // namespace pliant::limits
