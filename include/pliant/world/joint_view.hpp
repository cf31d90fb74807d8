#pragma once

#include <cstddef>

#include <pliant/detail/storage/edits.hpp>
#include <pliant/world/access.hpp>

namespace pliant {

/// A joint of a world. Its ends are numbered 0 and 1.
template <Scalar T, bool Writable = true>
class BasicJointView {
public:
    BasicJointView(detail::StatePointer<T, Writable> state, JointId id) : state_(state), id_(id) {}

    explicit operator bool() const { return state_->joints.contains(id_); }
    [[nodiscard]] JointId id() const { return id_; }

    /// Null for the world.
    [[nodiscard]] BodyId body(std::size_t end) const { return *this && end < 2 ? joint().anchors[end].body : BodyId{}; }
    /// Where that body holds the joint now. The two differ by a wheel's travel.
    [[nodiscard]] BasicVec2<T> anchor(std::size_t end) const {
        return *this && end < 2 ? detail::world_pose(*state_, joint().anchors[end]).center : BasicVec2<T>{};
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
    auto& joint() const { return state_->joints[id_]; }

    detail::StatePointer<T, Writable> state_;
    JointId id_;
};

using JointView = BasicJointView<float>;
using ConstJointView = BasicJointView<float, false>;

}  // namespace pliant
