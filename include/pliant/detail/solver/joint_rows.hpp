#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/solver/joint_row.hpp>
#include <pliant/detail/solver/thread_results.hpp>

// An island's joints, as rows: one across the axis, and for each freedom up to three: its lock or limit, its spring and
// its motor.

namespace pliant::detail {

template <Scalar T>
class JointRows {
public:
    void begin_step(Island<T>& island, Rows<T>& rows) {
        State<T>& state = *island.state;
        members_.clear();
        for (const SolverBody<T>& own : island.bodies) {
            for (const JointId id : own.body->joints) {
                Joint<T>& joint = state.joints[id];
                const auto& [first, second] = joint.anchors;
                const BodyId other = first.body == own.id ? second.body : first.body;
                joint.force = {};
                joint.torque = 0;
                if (other && (other < own.id || state.bodies[other].is_out())) continue;
                members_.push_back({id, &joint, static_cast<std::uint32_t>(rows.list.size())});
                for_each_row(joint,
                             [&](Way, Role, T load) { rows.list.push_back({.impulse = load * island.solve_time()}); });
            }
        }
    }

    /// Unless it `moves` the bodies, a solve only sets their final velocities.
    void aim(Island<T>& island, Rows<T>& rows, bool moves) {
        for (Member& member : members_) aim(island, member, rows, moves);
    }

    /// After a solve.
    void record(const Island<T>& island, const Rows<T>& rows) {
        const T share = island.solve_time() / island.state->settings.time_step;
        for (const Member& member : members_) {
            Joint<T>& joint = *member.joint;
            std::uint32_t row = member.row;
            for_each_row(joint, [&](Way way, Role, T& load) {
                load = rows.list[row++].impulse / island.solve_time();
                if (!is_finite(load)) load = 0;
                if (way == Way::turning) {
                    joint.torque += load * share;
                } else {
                    joint.force += (way == Way::across ? perp(member.axis) : member.axis) * (load * share);
                }
            });
        }
    }

    void end_step(const State<T>& state, ThreadResults<T>& results) const {
        for (const Member& member : members_) {
            const Joint<T>& joint = *member.joint;
            if (joint.breaking_force && length(joint.force) > *joint.breaking_force)
                results.broken_joints.push_back(as_broken(state, member.id));
        }
    }

private:
    using Tune = Tuning<T>;

    struct Member {
        JointId id;
        Joint<T>* joint;
        std::uint32_t row;  ///< Its first.
        V2<T> axis{};
    };

    enum class Way : std::uint8_t { across, sliding, turning };
    enum class Role : std::uint8_t { lock, limit, spring, motor };

    /// Calls `visit(way, role, its last load)`.
    template <class Visit>
    static void for_each_row(Joint<T>& joint, Visit visit) {
        const auto visit_freedom = [&](Way way, Freedom<T>& freedom, bool is_locked, bool is_limited) {
            if (is_locked || is_limited) visit(way, is_locked ? Role::lock : Role::limit, freedom.loads[0]);
            if (freedom.spring) visit(way, Role::spring, freedom.loads[1]);
            if (freedom.strength > 0) visit(way, Role::motor, freedom.loads[2]);
        };
        const bool is_rod = joint.kind == JointKind::distance && !joint.sliding.spring;
        if (joint.kind != JointKind::distance) visit(Way::across, Role::lock, joint.load_across);
        visit_freedom(Way::sliding, joint.sliding, !joint.can_travel() || (is_rod && !joint.pull_only),
                      is_rod || joint.sliding.limits);
        visit_freedom(Way::turning, joint.turning, !joint.can_turn(), joint.turning.limits.has_value());
    }

    /// One of a joint's anchors, as it lies now.
    struct End {
        const Anchor<T>* anchor;
        SolverBody<T>* own = nullptr;  ///< Null for the world.
        V2<T> origin{};                ///< Of the frame of the rest.
        Pose<T> pose{};
        V2<T> center{};  ///< Of a soft anchor's masses.
        T mass = 0;
        T inertia = 0;
    };

    static End end_of(Island<T>& island, const Anchor<T>& anchor) {
        if (!anchor.body) return {&anchor, nullptr, anchor.offset};
        const Nodes<T>& nodes = island.nodes;
        SolverBody<T>& own = island[anchor.body];
        End end{&anchor, &own, own.origin};
        own.is_swept = true;
        if (own.is_rigid) {
            const V2<T> rotation = rotation_of(nodes, own);
            end.pose = {nodes.x[own.center] + turned(anchor.offset, rotation), rotation};
            return end;
        }
        const V2<T>* x = &nodes.x[own.first];
        const std::vector<T>& mass = own.model->masses.mass;
        end.pose = pose_of(anchor, *own.body, x);
        end.center = end.pose.center - turned(anchor.offset, end.pose.rotation);
        for (const MassIndex i : anchor.masses) {
            end.mass += mass[i];
            end.inertia += mass[i] * length_squared(x[i] - end.center);
        }
        return end;
    }

    /// Adds the terms for a point's velocity along `axis`, plus `twist` times the anchor's spin. A soft anchor moves as
    /// its masses do on the whole, so that a push on it keeps both momenta.
    static void add_terms(const Nodes<T>& nodes, const End& end, V2<T> point, V2<T> axis, T twist, Rows<T>& rows) {
        if (!end.own) return;
        rows.add_whole(nodes, *end.own, point, axis, twist);
        if (end.own->is_rigid) return;
        const Masses<T>& masses = end.own->body->masses;
        const bool has_angle = end.inertia > end.mass * squared(Tune::rounding * end.own->surface().skin);
        const T turning = has_angle ? (cross(point - end.center, axis) + twist) / end.inertia : T(0);
        for (const MassIndex i : end.anchor->masses) {
            const std::uint32_t node = end.own->first + i;
            rows.add_term(node, (axis / end.mass + perp(nodes.x[node] - end.center) * turning) * masses.mass[i],
                          masses.inverse_mass[i] > 0);
        }
    }

    /// kg or kg m^2: what the joint's spring has on it, if its bodies are taken as rigid and free.
    static T sprung_mass(const Joint<T>& joint, const End& first, const End& second, Way way) {
        const auto inverse = [&](const End& end) {
            if (!end.own || end.own->parts().pinned) return T(0);
            const Prepared<T>& parts = end.own->parts();
            if (way == Way::sliding) return 1 / parts.mass;
            return 1 /
                   greater(parts.inertia + parts.mass * length_squared(rest_arm(*end.anchor, *end.own->body)), tiny<T>);
        };
        if (joint.kind == JointKind::wheel) return (first.own ? first : second).own->parts().mass;
        const T sum = inverse(first) + inverse(second);
        return sum > 0 ? 1 / sum : 0;
    }

    /// Each row measures the second anchor from the first.
    static void aim(Island<T>& island, Member& member, Rows<T>& rows, bool moves) {
        Joint<T>& joint = *member.joint;
        const End first = end_of(island, joint.anchors[0]);
        const End second = end_of(island, joint.anchors[1]);
        const Surface<T>& surface = (first.own ? first : second).own->surface();
        const V2<T> span = (second.origin - first.origin) + (second.pose.center - first.pose.center);
        const auto curving = [&](const End& end) {
            return moves && end.own ? curving_of(island, *end.own, end.pose.center) : V2<T>{};
        };
        member.axis = joint.axis_at(first.pose.rotation, span);
        joint.angle = joint.angle_at(first.pose.rotation, second.pose.rotation);
        const T travel = dot(span, member.axis) - joint.rest_length;
        const bool is_broken = (first.own && first.own->is_broken) || (second.own && second.own->is_broken);
        // A joint that a teleport has torn apart must not wreck its bodies to close, if something is in the way.
        const T gape = joint.kind == JointKind::distance ? (joint.sliding.spring ? T(0) : travel)
                       : joint.can_travel()              ? absolute(cross(member.axis, span))
                                                         : length(span);
        const T winch =
            Tune::winching_strength * island.state->meters(Tune::earth_gravity) * island.mass * island.solve_time();

        std::uint32_t number = member.row;
        for_each_row(joint, [&](Way way, Role role, T) {
            const bool turns = way == Way::turning;
            const V2<T> axis = turns ? V2<T>{} : way == Way::across ? perp(member.axis) : member.axis;
            Row<T>& row = rows.begin(number++);
            add_terms(island.nodes, second, second.pose.center, axis, turns ? 1 : 0, rows);
            add_terms(island.nodes, first, first.pose.center + span, -axis, turns ? -1 : 0, rows);
            row.bias = dot(curving(second) - curving(first), axis);

            const Freedom<T>& freedom = turns ? joint.turning : joint.sliding;
            const T value = turns ? joint.angle : way == Way::across ? dot(span, axis) : travel;
            const JointRow<T> aimed{island, rows, row, value, turns ? surface.size : T(1), surface.skin, moves};
            if (role == Role::lock) aimed.lock(value);
            if (role == Role::limit) aimed.limit(freedom.limits);
            if (role == Role::spring)
                aimed.spring(*freedom.spring, sprung_mass(joint, first, second, way), joint.pull_only);
            if (role == Role::motor) aimed.motor(freedom);
            if (!turns && gape > Tune::deep_per_skin * surface.skin) row.narrow(winch);
            if (is_broken) row.turn_off();
        });
    }

    std::vector<Member> members_;
};

}  // namespace pliant::detail
