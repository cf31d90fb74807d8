#pragma once

#include <cstddef>
#include <cstdint>

#include <pliant/detail/storage/places.hpp>
#include <pliant/model/validate.hpp>
#include <pliant/world/access.hpp>
#include <pliant/world/ranges.hpp>

namespace pliant {
namespace detail {

template <Scalar T>
struct ColliderPoints {
    const Collider<T>* collider = nullptr;
    T blend = 1;

    V2<T> operator()(std::size_t index) const {
        const V2<T> point = collider->path.points[index];
        return lerp(collider->pose.place(point), collider->previous.place(point), 1 - blend);
    }
};

}  // namespace detail

/// A collider of a world. Whatever shape it was made from, it reads as a path of points with a radius.
template <Scalar T, bool Writable = true>
class BasicColliderView {
    using Vec = BasicVec2<T>;

public:
    BasicColliderView(detail::StatePointer<T, Writable> state, ColliderId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicColliderView(BasicColliderView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const { return state_->colliders.contains(id_); }
    [[nodiscard]] ColliderId id() const { return id_; }

    /// m.
    [[nodiscard]] Vec position() const { return *this ? collider().def.position : Vec{}; }
    /// rad.
    [[nodiscard]] T angle() const { return *this ? collider().def.angle : 0; }
    /// m/s.
    [[nodiscard]] Vec velocity() const { return *this ? collider().def.velocity : Vec{}; }
    /// rad/s.
    [[nodiscard]] T spin() const { return *this ? collider().def.spin : 0; }

    /// In world coordinates, with `size()` and `[]`. A circle has one point.
    [[nodiscard]] auto points(T blend = 1) const {
        return detail::Computed<detail::ColliderPoints<T>>({state_->colliders.find(id_), detail::usable_blend(blend)},
                                                           *this ? collider().path.points.size() : 0);
    }
    /// m.
    [[nodiscard]] T radius() const { return *this ? collider().path.radius : 0; }
    /// Whether the last point is joined to the first.
    [[nodiscard]] bool is_closed() const { return *this && collider().path.closed; }
    /// Whether it is a box or a polygon. Its points then run counter-clockwise.
    [[nodiscard]] bool is_filled() const { return *this && collider().path.filled; }

    [[nodiscard]] bool is_sensor() const { return *this && collider().def.sensor; }
    [[nodiscard]] std::uint64_t user() const { return *this ? collider().def.user : 0; }

    /// N that bodies put on it, averaged over the last step. This looks through all of the world's contacts.
    [[nodiscard]] Vec force() const {
        Vec sum;
        for_each_contact([&](const BasicContact<T>& contact) { sum -= contact.force; });
        return sum;
    }

    /// N m about its position, likewise.
    [[nodiscard]] T torque() const {
        T sum = 0;
        for_each_contact(
            [&](const BasicContact<T>& contact) { sum -= cross(contact.point - position(), contact.force); });
        return sum;
    }

    Status set_user(std::uint64_t user) const
        requires Writable
    {
        if (!*this) return detail::stale_collider;
        collider().def.user = user;
        return {};
    }

    /// m/s, from now on.
    Status set_velocity(Vec velocity) const
        requires Writable
    {
        return set_motion(velocity, is_stopping() ? T(0) : spin(), false);
    }

    /// rad/s about its position, from now on.
    Status set_spin(T spin) const
        requires Writable
    {
        return set_motion(is_stopping() ? Vec{} : velocity(), spin, false);
    }

    /// Moves it there during the next step, pushing and carrying what it touches. It then stops.
    Status move_to(Vec position, T angle) const
        requires Writable
    {
        detail::Check check;
        check.bounded(position, "collider: the position must be finite and in range")
            .bounded(angle, "collider: the angle must be finite and in range");
        if (check.failed()) return check.error();
        const T time_step = state_->settings.time_step;
        return set_motion((position - this->position()) / time_step, (angle - this->angle()) / time_step, true);
    }

private:
    template <Scalar, bool>
    friend class BasicColliderView;

    auto& collider() const { return state_->colliders[id_]; }

    [[nodiscard]] bool is_stopping() const { return *this && collider().stops; }

    template <class Visit>
    void for_each_contact(Visit visit) const {
        for (const BasicContact<T>& contact : state_->contacts) {
            if (contact.collider == id_ && *this) visit(contact);
        }
    }

    Status set_motion(Vec velocity, T spin, bool for_one_step) const
        requires Writable
    {
        if (!*this) return detail::stale_collider;
        BasicColliderDef<T> def = collider().def;
        def.velocity = velocity;
        def.spin = spin;
        if (const Status status = detail::validated(def); !status) return status;
        collider().def = def;
        collider().stops = for_one_step;
        detail::note_motion(*state_, id_);
        return {};
    }

    detail::StatePointer<T, Writable> state_;
    ColliderId id_;
};

using ColliderView = BasicColliderView<float>;
using ConstColliderView = BasicColliderView<float, false>;

}  // namespace pliant
