#pragma once

#include <cstdint>

#include <pliant/api/collider_view.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/places.hpp>
#include <pliant/detail/state/validate.hpp>
#include <pliant/detail/world/ranges.hpp>

namespace pliant {

template <Scalar T, bool Writable>
BasicColliderView<T, Writable>::operator bool() const {
    return state_->colliders.contains(id_);
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicColliderView<T, Writable>::position() const {
    return *this ? collider().def.position : Vec{};
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::angle() const {
    return *this ? collider().def.angle : 0;
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicColliderView<T, Writable>::velocity() const {
    return *this ? collider().def.velocity : Vec{};
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::spin() const {
    return *this ? collider().def.spin : 0;
}

template <Scalar T, bool Writable>
detail::Computed<detail::ColliderPoints<T>> BasicColliderView<T, Writable>::points(T blend) const {
    return {{state_->colliders.find(id_), detail::usable_blend(blend)}, *this ? collider().path.points.size() : 0};
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::radius() const {
    return *this ? collider().path.radius : 0;
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_closed() const {
    return *this && collider().path.closed;
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_filled() const {
    return *this && collider().path.filled;
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_sensor() const {
    return *this && collider().def.sensor;
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_enabled() const {
    return *this && !collider().disabled;
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_erasable() const {
    return *this && collider().def.erasable;
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::friction() const {
    return *this ? collider().def.friction : 0;
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::restitution() const {
    return *this ? collider().def.restitution : 0;
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::surface_speed() const {
    return *this ? collider().def.surface_speed : 0;
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicColliderView<T, Writable>::one_way() const {
    return *this ? collider().def.one_way : Vec{};
}

template <Scalar T, bool Writable>
Filter BasicColliderView<T, Writable>::filter() const {
    return *this ? collider().def.filter : Filter{};
}

template <Scalar T, bool Writable>
BodyId BasicColliderView<T, Writable>::carrier() const {
    return *this ? collider().def.carrier : BodyId{};
}

template <Scalar T, bool Writable>
TileMapId BasicColliderView<T, Writable>::tile_map() const {
    return *this ? collider().patch.map : TileMapId{};
}

template <Scalar T, bool Writable>
std::uint64_t BasicColliderView<T, Writable>::user() const {
    return *this ? collider().def.user : 0;
}

template <Scalar T, bool Writable>
BasicVec2<T> BasicColliderView<T, Writable>::force() const {
    Vec sum;
    for_each_contact([&](const BasicContact<T>& contact) { sum -= contact.force; });
    return sum;
}

template <Scalar T, bool Writable>
T BasicColliderView<T, Writable>::torque() const {
    T sum = 0;
    for_each_contact([&](const BasicContact<T>& contact) { sum -= cross(contact.point - position(), contact.force); });
    return sum;
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_user(std::uint64_t user) const
    requires Writable
{
    if (const Status status = check_changeable(); !status) return status.error();
    collider().def.user = user;
    return {};
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_friction(T value) const
    requires Writable
{
    return set(&BasicColliderDef<T>::friction, value);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_restitution(T value) const
    requires Writable
{
    return set(&BasicColliderDef<T>::restitution, value);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_surface_speed(T value) const
    requires Writable
{
    return set(&BasicColliderDef<T>::surface_speed, value);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_one_way(Vec value) const
    requires Writable
{
    return set(&BasicColliderDef<T>::one_way, value);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_filter(Filter value) const
    requires Writable
{
    return set(&BasicColliderDef<T>::filter, value);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_enabled(bool enabled) const
    requires Writable
{
    if (const Status status = check_changeable(); !status) return status.error();
    if (enabled == is_enabled()) return {};
    detail::withdraw(*state_, collider());
    collider().disabled = !enabled;
    detail::place_collider(*state_, id_.index, true);
    if (carrier()) detail::wake(state_->bodies[carrier()]);
    return {};
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::teleport(Vec position, T angle) const
    requires Writable
{
    if (const Status status = check_changeable(); !status) return status.error();
    BasicColliderDef<T> def = collider().def;
    def.position = position;
    def.angle = angle;
    const detail::Check input = detail::validated(def).that(!carrier(), ErrorCode::bad_shape, detail::carried_collider);
    if (input.failed()) return input.error();
    if (is_stopping()) set_motion({}, 0, false).value();
    if (position == this->position() && angle == this->angle()) return {};
    detail::withdraw(*state_, collider());
    collider().def.position = position;
    collider().def.angle = angle;
    collider().previous = collider().pose = collider().next = {position, direction(angle)};
    detail::place_collider(*state_, id_.index, true);
    return {};
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::check_changeable() const {
    if (!*this) return detail::stale_collider;
    if (tile_map())
        return Error{ErrorCode::bad_shape, "collider: it is part of a tile map, and changes only with that"};
    return {};
}

template <Scalar T, bool Writable>
template <class Value>
Status BasicColliderView<T, Writable>::set(Value BasicColliderDef<T>::*field, Value value) const {
    if (const Status status = check_changeable(); !status) return status.error();
    BasicColliderDef<T> def = collider().def;
    def.*field = value;
    const detail::Check input = detail::validated(def);
    if (input.failed() || collider().def.*field == value) return input.status();
    const bool may_overlap = def.filter != filter() || def.one_way != one_way();
    collider().def = def;
    detail::place_collider(*state_, id_.index, may_overlap);
    if (carrier()) detail::wake(state_->bodies[carrier()]);
    return {};
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_velocity(Vec velocity) const
    requires Writable
{
    return set_motion(velocity, is_stopping() ? T(0) : spin(), false);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_spin(T spin) const
    requires Writable
{
    return set_motion(is_stopping() ? Vec{} : velocity(), spin, false);
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::move_to(Vec position, T angle) const
    requires Writable
{
    detail::Check input;
    input.bounded(position, "collider: the position must be finite and in range")
        .bounded(angle, "collider: the angle must be finite and in range");
    if (input.failed()) return input.error();
    const T time_step = state_->settings.time_step;
    return set_motion((position - this->position()) / time_step, (angle - this->angle()) / time_step, true);
}

template <Scalar T, bool Writable>
detail::Viewed<detail::Collider<T>, Writable>& BasicColliderView<T, Writable>::collider() const {
    return state_->colliders[id_];
}

template <Scalar T, bool Writable>
bool BasicColliderView<T, Writable>::is_stopping() const {
    return *this && collider().stops;
}

template <Scalar T, bool Writable>
template <class Visit>
void BasicColliderView<T, Writable>::for_each_contact(Visit visit) const {
    if (!*this) return;
    const detail::ContactIndex& index = state_->contact_index;
    for (std::uint32_t i = index.first(id_); i != detail::none; i = index.next[i][1]) {
        if (state_->contacts[i].collider == id_) visit(state_->contacts[i]);
    }
}

template <Scalar T, bool Writable>
Status BasicColliderView<T, Writable>::set_motion(Vec velocity, T spin, bool for_one_step) const
    requires Writable
{
    if (const Status status = check_changeable(); !status) return status.error();
    BasicColliderDef<T> def = collider().def;
    def.velocity = velocity;
    def.spin = spin;
    if (const detail::Check input = detail::validated(def); input.failed()) return input.error();
    collider().def = def;
    collider().stops = for_one_step;
    detail::note_motion(*state_, id_);
    return {};
}

}  // namespace pliant
