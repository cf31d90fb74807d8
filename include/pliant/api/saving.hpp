#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <pliant/api/world.hpp>

// Worlds and bodies as bytes. Every later version of pliant opens them, on any platform.

namespace pliant {

namespace detail {

/// Without an `integrator`, the bytes must name one of the four.
template <Scalar T>
Result<BasicWorld<T>> load_world(std::span<const std::byte> bytes, const AnyIntegrator<T>* integrator);

}  // namespace detail

/// All that `state_hash` covers, and the last events.
template <Scalar T>
[[nodiscard]] std::vector<std::byte> save(const BasicWorld<T>& world);

/// The world that was saved, with the same ids and the same future. Any other bytes get an error.
template <Scalar T = float>
Result<BasicWorld<T>> load(std::span<const std::byte> bytes) {
    return detail::load_world<T>(bytes, nullptr);
}

/// For a world that has an integrator of your own, which bytes can't hold.
template <Scalar T = float, Integrator<T> I>
Result<BasicWorld<T>> load(std::span<const std::byte> bytes, I integrator) {
    const detail::AnyIntegrator<T> own(std::move(integrator));
    return detail::load_world<T>(bytes, &own);
}

/// Some bodies as they are now, with their sensors, and the links and joints among them or to the world.
template <Scalar T>
Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>& world, std::span<const BodyId> bodies);

/// A body, and all that links and joints connect to it. That body comes first.
template <Scalar T>
Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>& world, BodyId body);

/// Where a prefab is added.
template <Scalar T>
struct BasicPrefabDef {
    std::optional<BasicVec2<T>> position{};  ///< m, of its first body's center. By default where that was.
    T angle = 0;                             ///< rad, by which all is turned about that center.
    std::optional<BasicVec2<T>> velocity{};  ///< m/s, of that center. The rest keep their motion relative to it.
};

using PrefabDef = BasicPrefabDef<float>;

/// The new ids. Each list is in the order of the bodies as they were saved.
struct Prefab {
    std::vector<BodyId> bodies;
    std::vector<LinkId> links;
    std::vector<JointId> joints;
    std::vector<ColliderId> sensors;
};

/// Adds a copy of what `save_prefab` wrote. Its numbers stay as they are, whatever this world's `units_per_meter`.
template <Scalar T>
Result<Prefab> add_prefab(BasicWorld<T>& world, std::span<const std::byte> bytes,
                          const std::type_identity_t<BasicPrefabDef<T>>& def = {});

/// What a body is made of now, after any cuts, tears and growth. It is at rest, and a dented one has its present shape.
template <Scalar T>
Result<BasicBlueprint<T>> blueprint_of(const BasicWorld<T>& world, BodyId body);

}  // namespace pliant
