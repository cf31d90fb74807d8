#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>  // The lightest header that declares std::hash.

namespace pliant {

/// Names one thing in one world. Once the thing is removed the id is stale, even if its slot is used again.
/// It can be the key of an ordered or unordered container.
template <class Tag>
struct Id {
    std::uint32_t index = 0;       ///< The slot: small and dense, so it can index the game's own arrays.
    std::uint32_t generation = 0;  ///< Which use of that slot. 0 is the null id.

    /// False for the null id. Whether any other is stale, only its world knows.
    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<struct BodyTag>;
using ColliderId = Id<struct ColliderTag>;
using LinkId = Id<struct LinkTag>;
using JointId = Id<struct JointTag>;
using GrabId = Id<struct GrabTag>;
using LiquidId = Id<struct LiquidTag>;
using PoolId = Id<struct PoolTag>;
using TileMapId = Id<struct TileMapTag>;
using SpringId = Id<struct SpringTag>;  ///< Within one body.

/// A mass's place in its blueprint or body, counting from 0.
using MassIndex = std::uint32_t;

/// One mass of one body.
struct MassRef {
    BodyId body{};
    MassIndex mass = 0;

    friend constexpr bool operator==(const MassRef&, const MassRef&) = default;
};

}  // namespace pliant

/// @cond
template <class Tag>
struct std::hash<pliant::Id<Tag>> {
    std::size_t operator()(pliant::Id<Tag> id) const noexcept { return std::size_t{id.index} * 31 + id.generation; }
};
/// @endcond
