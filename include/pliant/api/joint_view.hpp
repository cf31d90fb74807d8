#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <pliant/api/ids.hpp>
#include <pliant/api/joints.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>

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
    explicit operator bool() const;
    [[nodiscard]] JointId id() const { return id_; }

    /// A null id stands for the world.
    [[nodiscard]] std::array<BodyId, 2> bodies() const;

    [[nodiscard]] JointKind kind() const;

    /// m, where each body holds the joint now.
    [[nodiscard]] std::array<BasicVec2<T>, 2> anchors() const;
    /// Of length 1: the way that it travels now. The x axis for a pin or a weld.
    [[nodiscard]] BasicVec2<T> axis() const;
    /// rad since it was made, counted on through whole turns.
    [[nodiscard]] T angle() const;
    /// m. 0 for a pin or a weld.
    [[nodiscard]] T travel() const;

    /// N on the second body, averaged over the last step.
    [[nodiscard]] BasicVec2<T> force() const;
    /// N m on the second body about its anchor, likewise.
    [[nodiscard]] T torque() const;

    // As in its definition. A wheel's spring has its frequency and damping ratio.

    [[nodiscard]] BasicMotor<T> motor() const;
    [[nodiscard]] BasicSliderMotor<T> slider_motor() const;
    [[nodiscard]] std::optional<BasicLimits<T>> limits() const;
    [[nodiscard]] std::optional<BasicJointSpring<T>> spring() const;
    /// m. 0 unless it is a distance joint.
    [[nodiscard]] T rest_length() const;
    [[nodiscard]] bool is_pull_only() const;
    /// N.
    [[nodiscard]] std::optional<T> breaking_force() const;
    [[nodiscard]] bool collides() const;
    [[nodiscard]] std::uint64_t user() const;

    // Each is refused for a kind of joint that has no such thing.

    Status set_motor(const BasicMotor<T>& motor) const
        requires Writable;
    Status set_slider_motor(const BasicSliderMotor<T>& motor) const
        requires Writable;
    Status set_limits(std::optional<BasicLimits<T>> limits) const
        requires Writable;
    Status set_spring(std::optional<BasicJointSpring<T>> spring) const
        requires Writable;
    /// m.
    Status set_rest_length(T length) const
        requires Writable;
    Status set_pull_only(bool value) const
        requires Writable;
    /// N. With no value it doesn't break.
    Status set_breaking_force(std::optional<T> force) const
        requires Writable;
    Status set_collide(bool value) const
        requires Writable;
    Status set_user(std::uint64_t user) const
        requires Writable;

private:
    template <Scalar, bool>
    friend class BasicJointView;

    detail::Viewed<detail::Joint<T>, Writable>& joint() const;

    template <class Value>
    void change(Value& field, const Value& value) const;

    detail::StatePointer<T, Writable> state_;
    JointId id_;
};

using JointView = BasicJointView<float>;
using ConstJointView = BasicJointView<float, false>;

}  // namespace pliant
