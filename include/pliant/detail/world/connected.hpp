#pragma once

#include <type_traits>
#include <vector>

#include <pliant/api/edits.hpp>
#include <pliant/api/world.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/assembly.hpp>
#include <pliant/detail/state/impulses.hpp>
#include <pliant/detail/world/body_changes.hpp>

namespace pliant {

namespace detail {

struct Connected {
    std::vector<BodyId> bodies;
    std::vector<JointId> joints;
};

template <Scalar T>
Connected connected_to(const State<T>& state, BodyId id) {
    Connected all{assembly_of(state, id), {}};
    for (const BodyId member : all.bodies) {
        for (const JointId joint : state.bodies[member].joints) {
            if (state.joints[joint].owner() == member) all.joints.push_back(joint);
        }
    }
    return all;
}

}  // namespace detail

template <Scalar T>
Status teleport_connected(BasicWorld<T>& world, BodyId id, std::type_identity_t<BasicVec2<T>> center,
                          std::type_identity_t<T> angle) {
    const BasicVec2<T> old_center = world.body(id).center();
    const T turn = angle - world.body(id).angle();
    if (const Status status = world.body(id).teleport(center, angle); !status) return status.error();

    detail::State<T>& state = detail::state_of(world);
    const auto carried = [&](BasicVec2<T> point) { return center + rotated(point - old_center, turn); };
    const detail::Connected all = detail::connected_to(state, id);
    for (const BodyId other : all.bodies) {
        if (other != id)
            detail::teleport(state, other, carried(world.body(other).center()), world.body(other).angle() + turn);
    }
    for (const JointId joint : all.joints) detail::carry_world_anchor(state.joints[joint], carried, direction(turn));
    return {};
}

template <Scalar T>
Status mirror_connected(BasicWorld<T>& world, BodyId id) {
    if (!world.body(id)) return detail::stale_body;
    detail::State<T>& state = detail::state_of(world);
    const T middle = world.body(id).center().x;
    const BasicVec2<T> velocity = world.body(id).velocity();
    const auto carried = [&](BasicVec2<T> point) { return BasicVec2<T>{2 * middle - point.x, point.y}; };
    const detail::Connected all = detail::connected_to(state, id);
    for (const BodyId member : all.bodies) {
        const auto body = world.body(member);
        detail::mirror(state, member);
        detail::teleport(state, member, carried(body.center()), body.angle());
        const BasicVec2<T> own = body.velocity();
        detail::add_motion(state.bodies[member], {}, BasicVec2<T>{2 * velocity.x - own.x, own.y} - own, T(0));
    }
    for (const JointId joint_id : all.joints) {
        detail::Joint<T>& joint = state.joints[joint_id];
        detail::carry_world_anchor(joint, carried, {1, 0});
        joint.twist.y = -joint.twist.y;
        joint.axis.x = -joint.axis.x;
        joint.angle = -joint.angle;
        joint.turning.scale(-1);
    }
    return {};
}

template <Scalar T>
Status grow_connected(BasicWorld<T>& world, BodyId id, std::type_identity_t<T> factor,
                      std::type_identity_t<T> seconds) {
    if (!world.body(id)) return detail::stale_body;
    detail::State<T>& state = detail::state_of(world);
    const detail::Connected all = detail::connected_to(state, id);
    for (const BodyId member : all.bodies) {
        detail::Check input = detail::check_growth(state, member, factor);
        if (input.not_negative(seconds, detail::bad_seconds).failed()) return input.error();
    }
    if (factor == 1) return {};
    const BasicVec2<T> center = world.body(id).center();
    const auto carried = [&](BasicVec2<T> point) { return center + (point - center) * factor; };
    for (const BodyId member : all.bodies) {
        if (seconds > 0) {
            detail::grow(state.bodies[member], factor, seconds);
            state.bodies[member].morph.is_shared = true;
            continue;
        }
        detail::scale(state, member, factor);
        detail::teleport(state, member, carried(world.body(member).center()), world.body(member).angle());
        detail::grow_ties(state, member, factor);
    }
    for (const JointId joint : all.joints) {
        if (seconds == 0) detail::carry_world_anchor(state.joints[joint], carried, {1, 0});
    }
    return {};
}

}  // namespace pliant
