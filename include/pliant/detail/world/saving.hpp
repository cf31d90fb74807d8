#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include <pliant/api/saving.hpp>
#include <pliant/detail/saving/parts.hpp>
#include <pliant/detail/saving/read_back.hpp>
#include <pliant/detail/saving/storage.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/world/engine.hpp>
#include <pliant/integrators/rk4.hpp>
#include <pliant/integrators/verlet.hpp>
#include <pliant/integrators/xpbd.hpp>

namespace pliant {

template <Scalar T>
std::vector<std::byte> save(const BasicWorld<T>& world) {
    return detail::write_state(detail::state_of(world), detail::Inside::integrator(world).kind, true);
}

template <Scalar T>
Result<BasicWorld<T>> detail::load_world(std::span<const std::byte> bytes, const AnyIntegrator<T>* integrator) {
    BasicWorld<T> world;
    const Result<IntegratorKind> kind = read_state(bytes, state_of(world));
    if (!kind) return kind.error();
    const Status status = [&]() -> Status {
        if (integrator) return Inside::use_integrator(world, *integrator);
        if (*kind == IntegratorKind::symplectic_euler) return world.set_integrator(SymplecticEuler{});
        if (*kind == IntegratorKind::verlet) return world.set_integrator(Verlet{});
        if (*kind == IntegratorKind::rk4) return world.set_integrator(Rk4{});
        if (*kind == IntegratorKind::xpbd) return world.set_integrator(Xpbd{});
        return Error{ErrorCode::bad_data, "load: the world has an integrator of your own; pass that to load"};
    }();
    if (!status) return status.error();
    return world;
}

template <Scalar T>
Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>& world, std::span<const BodyId> bodies) {
    if (const auto input = detail::check_bodies(detail::state_of(world), bodies); input.failed()) return input.error();
    BasicWorld<T> stage;
    detail::state_of(stage).settings = world.settings();
    detail::PartCopier<T>(detail::state_of(world), detail::state_of(stage)).copy(bodies);
    return detail::write_state(detail::state_of(stage), detail::IntegratorKind::symplectic_euler, false);
}

template <Scalar T>
Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>& world, BodyId body) {
    if (!world.body(body)) return detail::stale_body;
    return save_prefab(world, std::span<const BodyId>(detail::assembly_of(detail::state_of(world), body)));
}

template <Scalar T>
Result<Prefab> add_prefab(BasicWorld<T>& world, std::span<const std::byte> bytes,
                          const std::type_identity_t<BasicPrefabDef<T>>& def) {
    using namespace detail;
    Check input;
    input.bounded(def.position.value_or(V2<T>{}), "prefab: the position must be finite and in range")
        .bounded(def.angle, "prefab: the angle must be finite and in range")
        .bounded(def.velocity.value_or(V2<T>{}), "prefab: the velocity must be finite and in range");
    if (input.failed()) return input.error();
    BasicWorld<T> stage;
    State<T>&from = state_of(stage), &to = state_of(world);
    if (const Result<IntegratorKind> read = read_state(bytes, from); !read) return read.error();
    if (!is_prefab(from)) return Error{ErrorCode::bad_data, "prefab: these bytes are a whole world; use load"};
    if (is_full(to.bodies, from.bodies.size()) || is_full(to.links, from.links.size()) ||
        is_full(to.joints, from.joints.size()) || is_full(to.colliders, from.colliders.size()))
        return world_is_full;
    place_all(from, def);
    const std::vector<BodyId> bodies(stage.bodies().begin(), stage.bodies().end());
    return PartCopier<T>(from, to).copy(bodies);
}

template <Scalar T>
Result<BasicBlueprint<T>> blueprint_of(const BasicWorld<T>& world, BodyId body) {
    if (!world.body(body)) return detail::stale_body;
    return detail::read_back(detail::state_of(world), detail::state_of(world).bodies[body]);
}

}  // namespace pliant
