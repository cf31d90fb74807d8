#pragma once

#include <pliant/detail/solver/impulses.hpp>
#include <pliant/detail/storage/edits.hpp>
#include <pliant/world/access.hpp>
#include <pliant/world/ranges.hpp>

namespace pliant {

/// One mass of a body. It converts to false if the body is gone or the index is out of range.
template <Scalar T, bool Writable = true>
class BasicMassView {
    using Vec = BasicVec2<T>;

public:
    BasicMassView(detail::StatePointer<T, Writable> state, MassRef ref) : state_(state), ref_(ref) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicMassView(BasicMassView<T, Other> view) : state_(view.state_), ref_(view.ref_) {}

    explicit operator bool() const { return !detail::check_mass(*state_, ref_).failed(); }
    [[nodiscard]] MassRef ref() const { return ref_; }

    /// m. See `Clock::blend`.
    [[nodiscard]] Vec position(T blend = 1) const {
        return *this ? detail::MassPoints<T>{&body(), nullptr, detail::usable_blend(blend)}(ref_.mass) : Vec{};
    }
    /// m/s.
    [[nodiscard]] Vec velocity() const { return *this ? masses().velocities[ref_.mass] : Vec{}; }
    /// kg.
    [[nodiscard]] T mass() const { return *this ? masses().mass[ref_.mass] : 0; }
    /// m.
    [[nodiscard]] T radius() const { return *this ? masses().radius[ref_.mass] : 0; }
    [[nodiscard]] bool is_pinned() const { return *this && masses().inverse_mass[ref_.mass] == 0; }

    /// N, throughout the next step and then no more. Forces add up.
    Status apply_force(Vec force) const
        requires Writable
    {
        const Status status =
            check().bounded(force, "mass: the force must be finite and in range", limits::strength).status();
        if (!status || body().is_out() || force == Vec{}) return status;
        body().forces.resize(masses().size());
        body().forces[ref_.mass] += force;
        detail::wake(body());
        return {};
    }

    /// N s, at once.
    Status apply_impulse(Vec impulse) const
        requires Writable
    {
        const Status status =
            check().bounded(impulse, "mass: the impulse must be finite and in range", limits::strength).status();
        if (status) detail::add_impulse_to_mass(body(), ref_.mass, impulse);
        return status;
    }

    /// Puts it there at once, through anything in the way. The rest shape stays.
    Status set_position(Vec position) const
        requires Writable
    {
        const Status status = check_soft().bounded(position, "mass: the position must be finite and in range").status();
        if (!status) return status;
        masses().positions[ref_.mass] = masses().previous[ref_.mass] = position - body().origin;
        body().history.suspect = true;
        detail::disturb(*state_, body().reach);
        const auto around = detail::inflated(detail::box_around(position), body().prepared.surface.thickest);
        detail::set_reach(*state_, ref_.body.index, detail::merged(body().reach, around));
        return {};
    }

    /// A pinned mass then keeps moving at this velocity, whatever pulls on it.
    Status set_velocity(Vec velocity) const
        requires Writable
    {
        const Status status = check_soft().bounded(velocity, "mass: the velocity must be finite and in range").status();
        if (!status || body().frozen) return status;
        masses().velocities[ref_.mass] = velocity;
        detail::wake(body());
        return {};
    }

    /// Pinning stops it where it is.
    Status set_pinned(bool pinned) const
        requires Writable
    {
        const Status status = check_soft().status();
        if (!status || pinned == is_pinned()) return status;
        masses().inverse_mass[ref_.mass] = pinned ? 0 : 1 / masses().mass[ref_.mass];
        if (pinned) masses().velocities[ref_.mass] = {};
        detail::mark_changed(body());
        return {};
    }

private:
    template <Scalar, bool>
    friend class BasicMassView;

    auto& body() const { return state_->bodies[ref_.body]; }
    auto& masses() const { return body().masses; }
    [[nodiscard]] detail::Check check() const { return detail::check_mass(*state_, ref_); }
    [[nodiscard]] detail::Check check_soft() const {
        return check().that(!*this || !body().rigid, ErrorCode::bad_shape,
                            "mass: a rigid body's masses only move together");
    }

    detail::StatePointer<T, Writable> state_;
    MassRef ref_;
};

using MassView = BasicMassView<float>;
using ConstMassView = BasicMassView<float, false>;

}  // namespace pliant
