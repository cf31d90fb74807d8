#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/api/joints.hpp>
#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/state/body.hpp>
#include <pliant/detail/state/tuning.hpp>

namespace pliant::detail {

/// A point that rides on some masses of a body, and turns with them.
template <Scalar T>
struct Anchor {
    BodyId body{};  ///< Null for the world.
    std::vector<MassIndex> masses{};
    V2<T> offset{};  ///< m, from their center in the rest shape; or the point itself, in the world.
};

/// One way in which a joint may give: turning, or sliding along its axis.
template <Scalar T>
struct Freedom {
    std::optional<BasicLimits<T>> limits{};
    std::optional<BasicJointSpring<T>> spring{};
    T speed = 0;               ///< rad/s or m/s, of its motor.
    T strength = 0;            ///< N m or N, likewise.
    std::array<T, 3> loads{};  ///< N m or N in the last substep: on its lock or limit, its spring, and its motor.

    /// A negative factor mirrors it.
    void scale(T factor) {
        if (limits)
            limits = {lesser(limits->lower * factor, limits->upper * factor),
                      greater(limits->lower * factor, limits->upper * factor)};
        if (spring) spring->target *= factor;
        if (factor < 0) speed = -speed;
    }
    [[nodiscard]] bool runs() const { return speed != 0 && strength > 0; }
};

template <Scalar T>
struct Joint {
    JointKind kind = JointKind::pin;
    std::array<Anchor<T>, 2> anchors{};
    Freedom<T> turning{}, sliding{};
    V2<T> twist{1, 0};  ///< The second anchor's rotation as seen from the first, at an angle of 0.
    V2<T> axis{1, 0};   ///< As seen from the first anchor.
    T angle = 0;        ///< rad, in the last substep. It tells the whole turns.
    T rest_length = 0;  ///< m.
    bool pull_only = false;
    std::optional<T> breaking_force{};
    bool collide = false;
    std::uint64_t user = 0;
    T load_across = 0;  ///< N, in the last substep.
    V2<T> force{};      ///< N on the second body, averaged over the last step.
    T torque = 0;       ///< N m, likewise.

    [[nodiscard]] bool can_travel() const { return kind != JointKind::pin && kind != JointKind::weld; }
    [[nodiscard]] bool can_turn() const { return kind != JointKind::weld && kind != JointKind::slider; }

    /// The first of its ends that is a body. A walk over bodies that takes the joint there takes it once.
    [[nodiscard]] BodyId owner() const { return anchors[0].body ? anchors[0].body : anchors[1].body; }

    /// Which of its anchors is on `body`. One is.
    [[nodiscard]] std::size_t end_at(BodyId body) const { return anchors[0].body == body ? 0 : 1; }

    /// Given the rotations of its anchors.
    [[nodiscard]] T angle_at(V2<T> first, V2<T> second) const {
        return angle_near(turned_back(turned_back(second, first), twist), angle);
    }

    /// In the world. `span` leads from the first anchor to the second.
    [[nodiscard]] V2<T> axis_at(V2<T> first, V2<T> span) const {
        if (kind == JointKind::distance && has_direction(span)) return normalized(span);
        return can_travel() ? turned(axis, first) : V2<T>{1, 0};
    }

    /// One of its anchors now has another rotation. `turn` leads from the new one to the old.
    void turn_frame(std::size_t end, V2<T> turn) {
        twist = end == 0 ? turned(twist, turn) : turned_back(twist, turn);
        if (end == 0) axis = turned(axis, turn);
    }

    void grow(T factor) {
        sliding.scale(factor);
        rest_length *= factor;
    }
};

/// That which its limits and its spring act on.
template <class AnyJoint>
auto& main_freedom(AnyJoint& joint) {
    return joint.can_travel() ? joint.sliding : joint.turning;
}

/// Where an anchor is if its body's masses are at `x`, and how it has turned from the rest shape.
template <Scalar T>
Pose<T> pose_of(const Anchor<T>& anchor, const Body<T>& body, const V2<T>* x) {
    const Masses<T>& masses = body.masses;
    T total = 0;
    V2<T> center{};
    for (const MassIndex i : anchor.masses) {
        total += masses.mass[i];
        center += x[i] * masses.mass[i];
    }
    center /= total;
    V2<T> turn{};
    for (const MassIndex i : anchor.masses) {
        turn += turned_back(x[i] - center, masses.rest[i] - masses.rest[anchor.masses[0]]) * (masses.mass[i] / total);
    }
    const V2<T> rotation = has_direction(turn) ? normalized(turn) : body.rotation;
    return {center + turned(anchor.offset, rotation), rotation};
}

/// From a body's center to an anchor, in the rest shape.
template <Scalar T>
V2<T> rest_arm(const Anchor<T>& anchor, const Body<T>& body) {
    T total = 0;
    V2<T> sum{};
    for (const MassIndex i : anchor.masses) {
        total += body.masses.mass[i];
        sum += body.prepared.shape.offsets[i] * body.masses.mass[i];
    }
    return sum / total + anchor.offset;
}

/// Moves the point at which a joint holds on to the world, if it does, and turns the world as the joint sees it.
template <Scalar T, class Carry>
void carry_world_anchor(Joint<T>& joint, Carry carried, V2<T> turn) {
    for (std::size_t end = 0; end < 2; ++end) {
        if (joint.anchors[end].body) continue;
        joint.anchors[end].offset = carried(joint.anchors[end].offset);
        joint.turn_frame(end, turn);
    }
}

/// Takes the masses around `point`, which is in the world: at least three, so that they have an angle.
template <Scalar T>
Anchor<T> anchor_at(BodyId id, const Body<T>& body, V2<T> point) {
    const std::vector<V2<T>>& x = body.masses.positions;
    point -= body.origin;
    std::vector<T> distances(x.size());
    std::transform(x.begin(), x.end(), distances.begin(), [&](V2<T> position) { return length(position - point); });
    sort(distances);
    const T radius = greater(distances[0] + Tuning<T>::grab_radius * body.prepared.surface.size,
                             distances[lesser<std::size_t>(2, x.size() - 1)] + body.prepared.surface.skin);

    Anchor<T> anchor{.body = id};
    for (MassIndex i = 0; i < x.size(); ++i) {
        if (body.rigid || length(x[i] - point) <= radius) anchor.masses.push_back(i);
    }
    const Pose<T> pose = pose_of(anchor, body, x.data());
    anchor.offset = turned_back(point - pose.center, pose.rotation);
    return anchor;
}

}  // namespace pliant::detail
