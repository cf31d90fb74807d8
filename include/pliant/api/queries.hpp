#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include <pliant/api/geometry.hpp>
#include <pliant/api/ids.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>

// Questions about a world as it is now. They change nothing, so several threads may ask at once.

namespace pliant {

/// What a query sees. It never sees a frozen or disabled body, or a sensor that rides on one.
struct QueryFilter {
    std::uint32_t mask = 0xffff'ffff;  ///< A thing is seen if it is on one of these layers.
    BodyId ignore{};                   ///< A body to look past, such as the one that asks. It may be stale.
    bool bodies = true;                ///< Whether it sees any.
    bool colliders = true;             ///< Those that are not sensors.
    bool sensors = false;              ///< Whether it sees any.
};

/// Where a ray or a moving shape met something.
template <Scalar T>
struct BasicRayHit {
    BodyId body{};          ///< Null if it hit a collider.
    ColliderId collider{};  ///< Null if it hit a body.
    BasicVec2<T> point{};   ///< m, on the surface of what was hit.
    BasicVec2<T> normal{};  ///< Of length 1, out of what was hit.
    T fraction = 0;         ///< 0 at the start of the ray or the travel, 1 at its end.
};

using RayHit = BasicRayHit<float>;

/// The first thing on the way from `from` to `to`. A ray passes through all of whatever it starts inside, and through
/// a one-way collider from any but its solid side.
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_ray(const BasicWorld<T>& world, std::type_identity_t<BasicVec2<T>> from,
                                               std::type_identity_t<BasicVec2<T>> to, const QueryFilter& filter = {});

/// Fills `room` with a hit for each time the ray enters something, the nearest first, and returns the part that it
/// filled. The farthest are left out if they don't fit. It passes through what `cast_ray` does.
template <Scalar T>
Result<std::span<BasicRayHit<T>>> cast_ray_all(const BasicWorld<T>& world, std::type_identity_t<BasicVec2<T>> from,
                                               std::type_identity_t<BasicVec2<T>> to,
                                               std::type_identity_t<std::span<BasicRayHit<T>>> room,
                                               const QueryFilter& filter = {});

/// The first thing that `shape` runs into, if it moves by `travel` without turning. What it touches or overlaps at the
/// start is hit at fraction 0 if it moves deeper, and not if it moves along or away.
/// `shape` is any that a collider can have, in world coordinates, with at most `limits::cast_points`.
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicSegment<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicAabb<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicCircle<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicCapsule<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicPolygon<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});
template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>& world, const BasicChain<T>& shape,
                                                 std::type_identity_t<BasicVec2<T>> travel,
                                                 const QueryFilter& filter = {});

/// The body or collider that is nearest to a point.
template <Scalar T>
struct BasicNearest {
    BodyId body{};          ///< Null if it is a collider.
    ColliderId collider{};  ///< Null if it is a body.
    BasicVec2<T> point{};   ///< m, its nearest place: the point asked about, if that is inside.
    T distance = 0;         ///< m, 0 inside.
};

/// A mass that `find_nearest_masses` found.
template <Scalar T>
struct BasicNearMass {
    MassRef mass{};
    T distance = 0;  ///< m, to its center.
};

using Nearest = BasicNearest<float>;
using NearMass = BasicNearMass<float>;

/// What is at `point`, or else the nearest thing, within `reach` if that is given. Of two that are as near, a body wins
/// over a collider. For all that are there, give `find_overlaps` a `Circle`.
template <Scalar T>
Result<std::optional<BasicNearest<T>>> find_nearest(const BasicWorld<T>& world,
                                                    std::type_identity_t<BasicVec2<T>> point,
                                                    std::type_identity_t<std::optional<T>> reach = {},
                                                    const QueryFilter& filter = {});

/// Fills `room` with the masses nearest to `point`, the nearest first, and returns the part that it filled.
template <Scalar T>
Result<std::span<BasicNearMass<T>>> find_nearest_masses(const BasicWorld<T>& world,
                                                        std::type_identity_t<BasicVec2<T>> point,
                                                        std::type_identity_t<std::span<BasicNearMass<T>>> room,
                                                        std::type_identity_t<std::optional<T>> reach = {},
                                                        const QueryFilter& filter = {});

/// A body or a collider that is in a shape.
struct Occupant {
    BodyId body{};          ///< Null if it is a collider.
    ColliderId collider{};  ///< Null if it is a body.

    friend constexpr bool operator==(const Occupant&, const Occupant&) = default;
};

/// Fills `room` with what overlaps or touches `shape`, and returns the part that it filled: bodies, then colliders,
/// each in the order of their ids. What doesn't fit is left out.
/// `shape` is any that a collider can have, in world coordinates. A `Circle` of radius 0 is a point.
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicSegment<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicAabb<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicCircle<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicCapsule<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicPolygon<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});
template <Scalar T>
Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>& world, const BasicChain<T>& shape,
                                          std::span<Occupant> room, const QueryFilter& filter = {});

/// m^2 of `box` that bodies cover: each with its outline less its holes or, if it has none, with the discs of its
/// masses. Where two overlap, both count.
template <Scalar T>
Result<T> covered_area(const BasicWorld<T>& world, const std::type_identity_t<BasicAabb<T>>& box,
                       const QueryFilter& filter = {});

/// Memory for `are_connected`. Keep one, and that allocates only when it meets more than it ever has.
class ConnectionScratch {
    friend detail::MassSets;

    std::vector<BodyId> bodies_;
    std::vector<std::uint32_t> first_masses_;
    std::vector<std::uint32_t> leaders_;
};

/// Whether springs, bends, triangles, rings, links, joints and rigid bodies make a path from one mass to the other.
/// The path stays on bodies that pass the filter, and never leads through the world.
template <Scalar T>
Result<bool> are_connected(const BasicWorld<T>& world, MassRef a, MassRef b, ConnectionScratch& scratch,
                           const QueryFilter& filter = {});

}  // namespace pliant
