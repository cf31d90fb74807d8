#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <pliant/api/body_readings.hpp>
#include <pliant/detail/solver/activity.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/ties.hpp>
#include <pliant/detail/state/whole_motion.hpp>
#include <pliant/detail/world/ranges.hpp>

namespace pliant::detail {

template <Scalar T, bool Writable>
BodyReadings<T, Writable>::operator bool() const {
    return state_->bodies.contains(id_);
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::mass() const {
    return *this ? body().prepared.mass : 0;
}

template <Scalar T, bool Writable>
BasicVec2<T> BodyReadings<T, Writable>::center(T blend) const {
    if (!*this) return {};
    const Vec now = mean_of(body().prepared.shape, body().masses.positions.data());
    return body().origin +
           lerp(now, mean_of(body().prepared.shape, body().masses.previous.data()), 1 - usable_blend(blend));
}

template <Scalar T, bool Writable>
BasicVec2<T> BodyReadings<T, Writable>::velocity() const {
    return *this ? mean_of(body().prepared.shape, body().masses.velocities.data()) : Vec{};
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::angle(T blend) const {
    return *this ? body().angle + (body().previous_angle - body().angle) * (1 - usable_blend(blend)) : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::spin() const {
    return *this ? whole_motion(body()).spin : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::area() const {
    if (*this && is_capsule(body())) return capsule_area(body().masses);
    return *this ? measure(body().prepared.rings, body().masses.positions.data()).area : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::rest_area() const {
    if (!*this) return 0;
    return is_capsule(body()) ? area() : body().prepared.rings.rest;
}

template <Scalar T, bool Writable>
BasicAabb<T> BodyReadings<T, Writable>::bounds() const {
    if (!*this) return {};
    const Masses<T>& masses = body().masses;
    BasicAabb<T> box = box_around(masses.positions[0]);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        box = merged(box, inflated(box_around(masses.positions[i]), masses.radius[i]));
    }
    return shifted(box, body().origin);
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::clearance() const {
    return *this ? body().prepared.surface.skin : 0;
}

template <Scalar T, bool Writable>
BasicEnergy<T> BodyReadings<T, Writable>::energy() const {
    if (!*this) return {};
    return {energy_of_motion(), elastic_energy(body()) + energy_in_links(*state_, body()),
            -mass() * body().def.gravity_scale * dot(state_->settings.gravity, center())};
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_rigid() const {
    return *this && body().rigid;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_asleep() const {
    return *this && body().asleep;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_frozen() const {
    return *this && body().frozen;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_enabled() const {
    return *this && !body().disabled;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_at_rest() const {
    return *this && 2 * energy_of_motion() < mass() * squared(state_->meters(Tuning<T>::resting_speed));
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::friction() const {
    return *this ? body().def.friction : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::restitution() const {
    return *this ? body().def.restitution : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::adhesion() const {
    return *this ? body().def.adhesion : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::rolling_resistance() const {
    return *this ? body().def.rolling_resistance.value_or(usual_rolling_resistance<T>(is_jelly(body()))) : 0;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::has_locked_rotation() const {
    return *this && body().def.locked_rotation;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::scale() const {
    return *this ? body().scale.y : 0;
}

template <Scalar T, bool Writable>
bool BodyReadings<T, Writable>::is_mirrored() const {
    return *this && body().scale.x < 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::drag() const {
    return *this ? body().def.drag : 0;
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::gravity_scale() const {
    return *this ? body().def.gravity_scale : 0;
}

template <Scalar T, bool Writable>
Filter BodyReadings<T, Writable>::filter() const {
    return *this ? body().def.filter : Filter{};
}

template <Scalar T, bool Writable>
std::uint64_t BodyReadings<T, Writable>::user() const {
    return *this ? body().def.user : 0;
}

template <Scalar T, bool Writable>
BodyContacts<T> BodyReadings<T, Writable>::contacts() const {
    if (!*this) return {};
    return {state_->contacts, state_->contact_index.next, state_->contact_index.first(id_), id_};
}

template <Scalar T, bool Writable>
std::optional<BasicGround<T>> BodyReadings<T, Writable>::ground(T max_slope) const {
    if (!is_finite(max_slope)) return {};
    const Vec up = upward(*state_);
    const T least_rise = direction(max_slope).x;
    BasicGround<T> found;
    T total = 0;
    T strongest = 0;
    for (const BasicContact<T> contact : contacts()) {
        const T load = length(contact.force);
        if (contact.other == id_ || load == 0 || dot(contact.normal, up) < least_rise) continue;
        total += load;
        found.normal += contact.normal * load;
        found.point = lerp(found.point, contact.point, load / total);
        if (load <= strongest) continue;
        strongest = load;
        found.body = contact.other;
        found.collider = contact.collider;
    }
    if (total == 0) return {};
    found.normal = normalized(found.normal);
    if (const Collider<T>* collider = state_->colliders.find(found.collider)) {
        found.velocity = collider->previous_velocity +
                         perp(found.point - collider->pose.center) * collider->previous_spin -
                         perp(found.normal) * collider->def.surface_speed;
    } else if (const Body<T>* other = state_->bodies.find(found.body)) {
        const WholeMotion<T> motion = whole_motion(*other);
        found.velocity = motion.velocity + perp(found.point - other->origin - motion.center) * motion.spin;
    }
    if (dot(velocity() - found.velocity, found.normal) > state_->meters(Tuning<T>::takeoff_speed)) return {};
    return found;
}

template <Scalar T, bool Writable>
std::size_t BodyReadings<T, Writable>::mass_count() const {
    return *this ? body().masses.size() : 0;
}

template <Scalar T, bool Writable>
BasicMassView<T, Writable> BodyReadings<T, Writable>::mass_at(MassIndex index) const {
    return {state_, {id_, index}};
}

template <Scalar T, bool Writable>
BasicPoints<T> BodyReadings<T, Writable>::positions(T blend) const {
    return {{state_->bodies.find(id_), nullptr, usable_blend(blend)}, mass_count()};
}

template <Scalar T, bool Writable>
std::span<const BasicVec2<T>> BodyReadings<T, Writable>::rest_shape() const {
    return *this ? std::span<const Vec>(body().prepared.shape.offsets) : std::span<const Vec>();
}

template <Scalar T, bool Writable>
std::span<const BasicVec2<T>> BodyReadings<T, Writable>::blueprint_positions() const {
    return *this ? std::span<const Vec>(body().masses.home) : std::span<const Vec>();
}

template <Scalar T, bool Writable>
Computed<MassVelocities<T>> BodyReadings<T, Writable>::velocities() const {
    return {{state_->bodies.find(id_)}, mass_count()};
}

template <Scalar T, bool Writable>
BasicPoints<T> BodyReadings<T, Writable>::outline(T blend) const {
    return ring(0, blend);
}

template <Scalar T, bool Writable>
std::size_t BodyReadings<T, Writable>::ring_count() const {
    return *this ? body().ring_ends.size() : 0;
}

template <Scalar T, bool Writable>
BasicPoints<T> BodyReadings<T, Writable>::ring(std::size_t index, T blend) const {
    const std::span<const MassIndex> masses = ring_masses(index);
    return {{state_->bodies.find(id_), masses.data(), usable_blend(blend)}, masses.size()};
}

template <Scalar T, bool Writable>
std::span<const MassIndex> BodyReadings<T, Writable>::ring_masses(std::size_t index) const {
    if (index >= ring_count()) return {};
    const std::size_t begin = index == 0 ? 0 : body().ring_ends[index - 1];
    return {body().ring_points.data() + begin, body().ring_ends[index] - begin};
}

template <Scalar T, bool Writable>
BodySprings<T> BodyReadings<T, Writable>::springs() const {
    return BodySprings<T>(state_->bodies.find(id_));
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::pressure() const {
    if (!*this || body().pressure == 0 || !body().prepared.gas.acts()) return 0;
    return pressure_at(body().prepared.gas, body().masses.positions.data());
}

template <Scalar T, bool Writable>
std::optional<BasicElasticity<T>> BodyReadings<T, Writable>::elasticity() const {
    return *this && !body().rigid ? body().elasticity : std::nullopt;
}

template <Scalar T, bool Writable>
std::vector<BasicStress<T>> BodyReadings<T, Writable>::stresses() const {
    if (!elasticity()) return {};
    std::vector<BasicStress<T>> all = cauchy_stresses(solid_of(body()), body().masses.positions.data());
    all.resize(body().triangles.size());
    return all;
}

template <Scalar T, bool Writable>
Computed<BodyTriangles<T>> BodyReadings<T, Writable>::triangles() const {
    return {{state_->bodies.find(id_)}, *this ? body().triangles.size() : 0};
}

template <Scalar T, bool Writable>
std::span<const LinkId> BodyReadings<T, Writable>::links() const {
    return *this ? std::span<const LinkId>(body().links) : std::span<const LinkId>();
}

template <Scalar T, bool Writable>
std::span<const JointId> BodyReadings<T, Writable>::joints() const {
    return *this ? std::span<const JointId>(body().joints) : std::span<const JointId>();
}

template <Scalar T, bool Writable>
Viewed<Body<T>, Writable>& BodyReadings<T, Writable>::body() const {
    return state_->bodies[id_];
}

template <Scalar T, bool Writable>
T BodyReadings<T, Writable>::energy_of_motion() const {
    if (!body().rigid) return mass() * mean_square_speed(body(), Vec{}) / 2;
    return (mass() * length_squared(velocity()) + body().prepared.inertia * squared(spin())) / 2;
}

}  // namespace pliant::detail
