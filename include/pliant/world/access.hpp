#pragma once

#include <type_traits>

#include <pliant/detail/storage/state.hpp>

// Views are cheap handles: a world and an id. One whose id is stale converts to false, reads as zero or empty, and
// refuses every change. Those of a const world only read. A view lasts as long as its world stays where it is.

namespace pliant {

template <Scalar T>
class BasicWorld;

}  // namespace pliant

namespace pliant::detail {

/// For the library's own free functions.
struct Inside {
    template <class World>
    static auto& state(World& world) {
        return world.state_;
    }
    template <class World>
    static const auto& integrator(const World& world) {
        return world.integrator_;
    }
};

template <Scalar T>
State<T>& state_of(BasicWorld<T>& world) {
    return Inside::state(world);
}

template <Scalar T>
const State<T>& state_of(const BasicWorld<T>& world) {
    return Inside::state(world);
}

template <Scalar T, bool Writable>
using StatePointer = std::conditional_t<Writable, State<T>*, const State<T>*>;

inline constexpr Error stale_body{ErrorCode::stale_id, "body: the id is stale or null"};
inline constexpr Error stale_collider{ErrorCode::stale_id, "collider: the id is stale or null"};
inline constexpr Error stale_link{ErrorCode::stale_id, "link: the id is stale or null"};
inline constexpr Error stale_joint{ErrorCode::stale_id, "joint: the id is stale or null"};
inline constexpr Error stale_grab{ErrorCode::stale_id, "grab: the id is stale or null"};

/// Starts a chain of checks with that of a body.
template <Scalar T>
Check check_body(const State<T>& state, BodyId id) {
    Check check;
    return check.that(state.bodies.contains(id), stale_body.code(), stale_body.message());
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
