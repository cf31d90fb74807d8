#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/clusters.hpp>
#include <pliant/detail/solver/row_system.hpp>

// An island's joints, as rows: two that hold the point, and for a weld or a motor a third on the angle.

namespace pliant::detail {

template <Scalar T>
class JointRows {
public:
    Clusters<T> clusters;

    void begin_step(Island<T>& island) {
        State<T>& state = *island.state;
        members_.clear();
        clusters.clear();
        for (const Actor<T>& actor : island.actors) {
            for (const JointId id : actor.body->joints) {
                Joint<T>& joint = state.joints[id];
                const auto& [first, second] = joint.anchors;
                const BodyId other = first.body == actor.id ? second.body : first.body;
                joint.force = {};
                joint.torque = 0;
                if (other && (other < actor.id || state.bodies[other].is_out())) continue;
                members_.push_back({id, &joint, {clusters.add(island, first), clusters.add(island, second)}});
            }
        }
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }

    void append(Island<T>& island, std::vector<Row<T>>& rows) {
        clusters.begin_substep(island.nodes);
        for (Member& member : members_) {
            member.begin = member.end = static_cast<std::uint32_t>(rows.size());
            const Actor<T>* first = clusters.actor(member.clusters[0]);
            const Actor<T>* second = clusters.actor(member.clusters[1]);
            if ((first && first->broken) || (second && second->broken)) continue;
            append(island, member, first ? *first : *second, rows);
            member.end = static_cast<std::uint32_t>(rows.size());
        }
    }

    /// Calls `visit(row, its joint's force in the last substep)`.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Member& member : members_) {
            if (member.begin < member.end) visit(member.begin, member.tension);
        }
    }

    void end_substep(const Island<T>& island, const std::vector<Row<T>>& rows) {
        const T per_square = 1 / squared(island.h);
        for (Member& member : members_) {
            if (member.begin == member.end) continue;
            const Row<T>* own = &rows[member.begin];
            const V2<T> force = -(own[0].axis * own[0].pull + own[1].axis * own[1].pull) * per_square;
            member.tension = length(force);
            member.joint->force += force / T(island.substeps);
            if (member.end - member.begin > 2) member.joint->torque -= own[2].pull * per_square / T(island.substeps);
        }
    }

    template <class Visit>
    void for_each_overloaded(Visit visit) const {
        for (const Member& member : members_) {
            const Joint<T>& joint = *member.joint;
            if (joint.breaking_force && length(joint.force) > *joint.breaking_force) visit(member.id);
        }
    }

private:
    using Tune = Tuning<T>;

    struct Member {
        JointId id;
        Joint<T>* joint;
        std::array<std::uint32_t, 2> clusters;
        std::uint32_t begin = 0;  ///< Of its rows.
        std::uint32_t end = 0;
        T tension = 0;  ///< N, in the last substep.
    };

    /// Each row measures the second anchor from the first. `carried` is the body that a wheel's spring is tuned to.
    void append(const Island<T>& island, const Member& member, const Actor<T>& carried,
                std::vector<Row<T>>& rows) const {
        const Nodes<T>& nodes = island.nodes;
        const Joint<T>& joint = *member.joint;
        const auto [a, b] = member.clusters;
        const Pose<T> first = clusters.pose(nodes, a);
        const Pose<T> second = clusters.pose(nodes, b);
        const V2<T> span = (clusters.origin(b) - clusters.origin(a)) + (second.center - first.center);
        const Handle<T> on_first = clusters.handle(nodes, a, first.center + span);
        const Handle<T> on_second = clusters.handle(nodes, b, second.center);
        const T weight = nodes.weight[on_first.a] + nodes.weight[on_second.a];
        const T fastest = island.state->meters(Tune::link_recovery_speed) * island.h;

        const V2<T> axis = turned(joint.axis.value_or(V2<T>{1, 0}), first.rotation);
        Row<T> row{.ends = {on_second, on_first},
                   .span = span,
                   .axis = perp(axis),
                   .tolerance = Tune::hair * carried.surface().skin,
                   .give = Tune::link_give * weight};
        // A joint that a teleport has torn apart must not wreck its bodies to close, if something is in the way.
        const T error = joint.axis ? absolute(cross(axis, span)) : length(span);
        if (error > Tune::deep_per_skin * carried.surface().skin) {
            row.limit = Tune::winching_strength * island.state->meters(Tune::earth_gravity) * island.heaviest *
                        squared(island.h);
        }
        row.hold_at(0, Tune::joint_recovery, fastest);
        rows.push_back(row);
        row.axis = axis;
        if (joint.axis) {
            const T mass = carried.body->prepared.mass;
            const T omega = joint.angular_frequency;
            row.spring_toward(0, mass * omega * omega, 2 * joint.damping_ratio * mass * omega, weight, island.h);
        } else {
            row.hold_at(0, Tune::joint_recovery, fastest);
        }
        rows.push_back(row);
        if (!joint.twist && joint.motor.max_torque == 0) return;

        const auto on_turn = [](const Handle<T>& handle) { return Handle<T>{handle.b, handle.b, {1, 0}}; };
        Row<T> turn{.ends = {on_turn(on_second), on_turn(on_first)},
                    .axis = {1, 0},
                    .tolerance = Tune::link_tolerance,
                    .give = Tune::link_give * (nodes.weight[on_first.b] + nodes.weight[on_second.b])};
        if (joint.twist) {
            turn.span.x = heading(turned_back(turned_back(second.rotation, first.rotation), *joint.twist));
            turn.hold_at(0, Tune::joint_recovery, fastest / carried.surface().size);
        } else {
            turn.goal = joint.motor.spin * island.h;
            turn.limit = joint.motor.max_torque * squared(island.h);
        }
        rows.push_back(turn);
    }

    std::vector<Member> members_;
};

}  // namespace pliant::detail
