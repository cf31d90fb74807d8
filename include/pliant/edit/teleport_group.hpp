#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include <pliant/world/world.hpp>

namespace pliant {

/// Teleports a body as `teleport` does, and with it, as one piece, every body that links and joints tie to it. The
/// points at which joints hold those to the world come too.
template <Scalar T>
Status teleport_group(BasicWorld<T>& world, BodyId id, std::type_identity_t<BasicVec2<T>> center,
                      std::type_identity_t<T> angle) {
    const BasicVec2<T> old_center = world.body(id).center();
    const T turn = angle - world.body(id).angle();
    if (const Status status = world.body(id).teleport(center, angle); !status) return status;

    detail::State<T>& state = detail::state_of(world);
    const auto carried = [&](BasicVec2<T> point) { return center + rotated(point - old_center, turn); };
    std::vector<BodyId> group{id};
    std::vector<bool> in_group(state.bodies.slot_count());
    in_group[id.index] = true;
    for (std::size_t i = 0; i < group.size(); ++i) {
        detail::for_each_tied_body(state, group[i], [&](BodyId other, bool) {
            if (!in_group[other.index]) group.push_back(other);
            in_group[other.index] = true;
        });
        const auto body = world.body(group[i]);
        if (i > 0) detail::teleport(state, group[i], carried(body.center()), body.angle() + turn);
        for (const JointId joint : body.joints())
            detail::carry_world_anchor(state.joints[joint], carried, direction(turn));
    }
    return {};
}

}  // namespace pliant
