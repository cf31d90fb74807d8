#pragma once

#include <pliant/api/mass_view.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/edits.hpp>
#include <pliant/detail/state/impulses.hpp>
#include <pliant/detail/world/ranges.hpp>

namespace pliant {

template <Scalar T, bool Writable>
BasicMassView<T, Writable>::operator bool() const {
    return !detail::check_mass(*state_, ref_).failed();
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicMassView<T, Writable>::position(T blend) const {
    return *this ? detail::MassPoints<T>{&body(), nullptr, detail::usable_blend(blend)}(ref_.mass) : Vec{};
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicMassView<T, Writable>::velocity() const {
    return *this ? body().masses.velocities[ref_.mass] : Vec{};
}

template <Scalar T, bool Writable>
T BasicMassView<T, Writable>::mass() const {
    return *this ? body().masses.mass[ref_.mass] : 0;
}

template <Scalar T, bool Writable>
T BasicMassView<T, Writable>::radius() const {
    return *this ? body().masses.radius[ref_.mass] : 0;
}

template <Scalar T, bool Writable>
bool BasicMassView<T, Writable>::is_pinned() const {
    return *this && body().masses.inverse_mass[ref_.mass] == 0;
}

template <Scalar T, bool Writable>
Status BasicMassView<T, Writable>::apply_force(Vec force) const
    requires Writable
{
    const detail::Check input =
        checked().bounded(force, "mass: the force must be finite and in range", limits::strength);
    if (input.failed() || body().is_out() || force == Vec{}) return input.status();
    body().forces.resize(body().masses.size());
    body().forces[ref_.mass] += force;
    detail::wake(body());
    return {};
}

template <Scalar T, bool Writable>
Status BasicMassView<T, Writable>::apply_impulse(Vec impulse) const
    requires Writable
{
    const detail::Check input =
        checked().bounded(impulse, "mass: the impulse must be finite and in range", limits::strength);
    if (!input.failed()) detail::add_impulse_to_mass(body(), ref_.mass, impulse);
    return input.status();
}

template <Scalar T, bool Writable>
Status BasicMassView<T, Writable>::set_position(Vec position) const
    requires Writable
{
    const detail::Check input = checked_soft().bounded(position, "mass: the position must be finite and in range");
    if (input.failed() || position == this->position()) return input.status();
    body().masses.positions[ref_.mass] = body().masses.previous[ref_.mass] = position - body().origin;
    body().history.suspect = true;
    detail::wake(body());
    detail::disturb_neighbors(*state_, body());
    const auto around = detail::inflated(detail::box_around(position), body().prepared.surface.thickest);
    detail::set_reach(*state_, ref_.body.index, detail::merged(body().reach, around));
    return {};
}

template <Scalar T, bool Writable>
Status BasicMassView<T, Writable>::set_velocity(Vec velocity) const
    requires Writable
{
    const detail::Check input = checked_soft().bounded(velocity, "mass: the velocity must be finite and in range");
    if (input.failed() || body().frozen || velocity == this->velocity()) return input.status();
    body().masses.velocities[ref_.mass] = velocity;
    detail::wake(body());
    return {};
}

template <Scalar T, bool Writable>
Status BasicMassView<T, Writable>::set_pinned(bool pinned) const
    requires Writable
{
    const detail::Check input = checked_soft();
    if (input.failed() || pinned == is_pinned()) return input.status();
    body().masses.inverse_mass[ref_.mass] = pinned ? 0 : 1 / body().masses.mass[ref_.mass];
    if (pinned) body().masses.velocities[ref_.mass] = {};
    detail::note_pins(body());
    detail::mark_changed(body());
    return {};
}

template <Scalar T, bool Writable>
detail::Viewed<detail::Body<T>, Writable>& BasicMassView<T, Writable>::body() const {
    return state_->bodies[ref_.body];
}

template <Scalar T, bool Writable>
detail::Check BasicMassView<T, Writable>::checked() const {
    return detail::check_mass(*state_, ref_);
}

template <Scalar T, bool Writable>
detail::Check BasicMassView<T, Writable>::checked_soft() const {
    return checked().that(!*this || !body().rigid, ErrorCode::bad_shape,
                          "mass: a rigid body's masses only move together");
}

}  // namespace pliant
