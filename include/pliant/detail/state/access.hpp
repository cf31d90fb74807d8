#pragma once

#include <cstddef>
#include <span>

#include <pliant/api/support.hpp>
#include <pliant/api/world.hpp>
#include <pliant/detail/base/check.hpp>
#include <pliant/detail/state/state.hpp>

namespace pliant::detail {

template <Scalar T>
State<T>& state_of(BasicWorld<T>& world) {
    return Inside::state(world);
}

template <Scalar T>
const State<T>& state_of(const BasicWorld<T>& world) {
    return Inside::state(world);
}

/// A blend that isn't between 0 and 1 means the present.
template <Scalar T>
T usable_blend(T blend) {
    return is_finite(blend) ? clamped(blend, T(0), T(1)) : T(1);
}

inline constexpr Error stale_body{ErrorCode::stale_id, "body: the id is stale or null"};
inline constexpr Error stale_collider{ErrorCode::stale_id, "collider: the id is stale or null"};
inline constexpr Error stale_link{ErrorCode::stale_id, "link: the id is stale or null"};
inline constexpr Error stale_joint{ErrorCode::stale_id, "joint: the id is stale or null"};
inline constexpr Error stale_grab{ErrorCode::stale_id, "grab: the id is stale or null"};
inline constexpr Error stale_liquid{ErrorCode::stale_id, "liquid: the id is stale or null"};
inline constexpr Error world_is_full{ErrorCode::too_large,
                                     "world: it has too many bodies, colliders, links, joints or grabs"};

template <class Key, class Value>
bool is_full(const SlotMap<Key, Value>& things, std::size_t more) {
    return things.size() + more > limits::objects;
}

/// Starts a chain of checks with that of a body.
template <Scalar T>
Check check_body(const State<T>& state, BodyId id) {
    Check check;
    return check.that(state.bodies.contains(id), stale_body.code(), stale_body.message());
}

/// Starts a chain of checks with that of a list of bodies.
template <Scalar T>
Check check_bodies(const State<T>& state, std::span<const BodyId> bodies) {
    Check check;
    check.that(!bodies.empty(), ErrorCode::bad_shape, "bodies: the list is empty");
    for (std::size_t i = 0; i < bodies.size(); ++i)
        check.at(i).that(state.bodies.contains(bodies[i]), stale_body.code(), stale_body.message());
    return check.at({});
}

/// Starts a chain of checks with that of a mass.
template <Scalar T>
Check check_mass(const State<T>& state, MassRef mass) {
    Check check = check_body(state, mass.body);
    if (check.failed()) return check;
    return check.at(mass.mass).that(mass.mass < state.bodies[mass.body].masses.size(), ErrorCode::bad_index,
                                    "mass: the index is out of range");
}

}  // namespace pliant::detail
