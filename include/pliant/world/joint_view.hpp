#pragma once

#include <array>

#include <pliant/detail/storage/edits.hpp>
#include <pliant/world/access.hpp>

namespace pliant {

/// A joint of a world.
template <Scalar T, bool Writable = true>
class BasicJointView {
public:
    BasicJointView(detail::StatePointer<T, Writable> state, JointId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicJointView(BasicJointView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const { return state_->joints.contains(id_); }
    [[nodiscard]] JointId id() const { return id_; }

    /// A null id stands for the world.
    [[nodiscard]] std::array<BodyId, 2> bodies() const {
        if (!*this) return {};
        return {joint().anchors[0].body, joint().anchors[1].body};
    }

    /// m, where each body holds the joint now. The two differ by a wheel's travel.
    [[nodiscard]] std::array<BasicVec2<T>, 2> anchors() const {
        if (!*this) return {};
        const auto& [first, second] = joint().anchors;
        return {detail::world_pose(*state_, first).center, detail::world_pose(*state_, second).center};
    }

    /// N on the second body, averaged over the last step.
    [[nodiscard]] BasicVec2<T> force() const { return *this ? joint().force : BasicVec2<T>{}; }
    /// N m on the second body from a motor or a weld, likewise.
    [[nodiscard]] T torque() const { return *this ? joint().torque : 0; }
    [[nodiscard]] BasicMotor<T> motor() const { return *this ? joint().motor : BasicMotor<T>{}; }

    /// It runs until it is set again.
    Status set_motor(const BasicMotor<T>& motor) const
        requires Writable
    {
        if (!*this) return detail::stale_joint;
        if (joint().twist) return Error{ErrorCode::bad_shape, "joint: a weld can't have a motor"};
        if (const Status status = detail::validated(motor); !status) return status;
        if (motor.spin != joint().motor.spin || motor.max_torque != joint().motor.max_torque)
            detail::wake_ends(*state_, joint());
        joint().motor = motor;
        return {};
    }

private:
    template <Scalar, bool>
    friend class BasicJointView;

    auto& joint() const { return state_->joints[id_]; }

    detail::StatePointer<T, Writable> state_;
    JointId id_;
};

using JointView = BasicJointView<float>;
using ConstJointView = BasicJointView<float, false>;

}  // namespace pliant
