#pragma once

#include <cstdint>
#include <type_traits>

#include <pliant/api/ids.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>
#include <pliant/api/vec2.hpp>

namespace pliant {

template <Scalar T>
struct BasicBlastDef {
    BasicVec2<T> center{};             ///< m.
    T radius = 1;                      ///< m, at which it has faded to nothing.
    T speed = 10;                      ///< m/s, that it gives to a mass at the center. Negative pulls inward.
    std::uint32_t mask = 0xffff'ffff;  ///< The layers that it throws.
};

using BlastDef = BasicBlastDef<float>;

/// Throws every mass and particle in reach away from the center, so that soft bodies are dented too. Nothing shelters.
template <Scalar T>
Status blast(BasicWorld<T>& world, const std::type_identity_t<BasicBlastDef<T>>& def);

// These act on a body and on every body that links and joints connect to it, directly or not. The points at which
// joints hold them to the world go along.

/// Teleports a body as `teleport` does, and all that is connected to it as one piece.
template <Scalar T>
Status teleport_connected(BasicWorld<T>& world, BodyId id, std::type_identity_t<BasicVec2<T>> center,
                          std::type_identity_t<T> angle);

/// Mirrors a body and all that is connected to it, left for right, about that body's center. Motors then run the other
/// way.
template <Scalar T>
Status mirror_connected(BasicWorld<T>& world, BodyId id);

/// Grows a body and all that is connected to it, as `grow` does, with the lengths and travels of what connects them.
/// With no time it is scaled at once, about that body's center. Otherwise its points on the world stay where they are.
template <Scalar T>
Status grow_connected(BasicWorld<T>& world, BodyId id, std::type_identity_t<T> factor, std::type_identity_t<T> seconds);

}  // namespace pliant
