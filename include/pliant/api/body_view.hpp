#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <pliant/api/blueprint.hpp>
#include <pliant/api/body_readings.hpp>

namespace pliant {

/// A body of a const world. What it offers is in body_readings.hpp.
template <Scalar T>
using BasicConstBodyView = detail::BodyReadings<T, false>;

/// A body of a world. It also offers all that is in body_readings.hpp.
template <Scalar T>
class BasicBodyView : public detail::BodyReadings<T, true> {
    using Vec = BasicVec2<T>;

public:
    using detail::BodyReadings<T, true>::BodyReadings;

    operator BasicConstBodyView<T>() const { return {this->state_, this->id_}; }

    // Moving it as a whole. An impulse or a new velocity acts at once. A force, a torque or a drive lasts throughout
    // the next step and then no more, so call it before every step. Forces and torques add up; a drive replaces the
    // last of its kind.

    /// N, through its center.
    Status apply_force(Vec force) const;

    /// N. The body moves and turns as a whole; to dent it instead, push one of its masses.
    Status apply_force(Vec force, Vec at) const;

    /// N m, counter-clockwise.
    Status apply_torque(T torque) const;

    /// N s, through its center.
    Status apply_impulse(Vec impulse) const;

    /// N s. The body moves and turns as a whole.
    Status apply_impulse(Vec impulse, Vec at) const;

    /// m/s, of its center. It keeps its spin and its wobble.
    Status set_velocity(Vec velocity) const;

    /// rad/s. It keeps its velocity and its wobble.
    Status set_spin(T spin) const;

    /// Pushes it toward a velocity with at most `max_force` N. If `along` isn't zero, only along that line, so that a
    /// character can run and still fall.
    Status drive_velocity(Vec velocity, T max_force, Vec along = {}) const;

    /// Turns it toward a spin with at most `max_torque` N m.
    Status drive_spin(T spin, T max_torque) const;

    /// Turns it toward an angle, as `angle()` counts, with at most `max_torque` N m. It brakes in time not to
    /// overshoot.
    Status drive_angle(T angle, T max_torque) const;

    // Placing it. These act at once and through anything in the way. Its center keeps its velocity.

    /// To move what is joined to it as well, see `teleport_connected`.
    Status teleport(Vec center, T angle) const;

    /// Left for right, about its center. Its angle and spin change sign. For one with joints, see `mirror_connected`.
    Status mirror() const;

    /// Takes out all deformation, dents and wobble. Pinned masses move too.
    Status reset_shape() const;

    /// Multiplies its size, about its center. Its mass and its frequency stay.
    Status scale(T factor) const;
    using detail::BodyReadings<T, true>::scale;

    /// Lets it fall through the one-way colliders that it stands on, with all that joints tie to it.
    Status drop_through() const;

    /// Pins all its masses where they are, or frees them all.
    Status set_pinned(bool pinned) const;

    /// A disabled body keeps its state, but doesn't move, collide, hold its links and joints, or show in queries.
    Status set_enabled(bool enabled) const;

    // Its rest shape, which it then follows elastically. Adding or removing a mass ends a change that is under way.

    /// Multiplies the size of its rest shape, evenly over `seconds`. Its area changes by the square of `factor`.
    /// A change that is under way goes on within that time, so two calls multiply.
    Status grow(T factor, T seconds) const;

    /// Changes its rest shape to `points`, one for each mass as in a blueprint, evenly over `seconds`. This replaces a
    /// change that is under way.
    Status morph(std::span<const Vec> points, T seconds) const;

    // Its properties.

    /// For a soft body from a builder, or from a blueprint that states its `frequency`. A material without a frequency
    /// leaves that as it is. Only a solid takes an `elasticity`.
    Status set_material(BasicMaterial<T> material) const;

    /// kg. Its stiffness, modulus and pressure follow, so that its frequency and its size stay.
    Status set_mass(T mass) const;

    /// Pa, that its gas would have at the rest area. Call it at every step to pump, and with 0 to let all of it out, as
    /// a cut or a tear does. For a soft body with an outline.
    Status set_pressure(T pressure) const;

    // These are as in `BodyDef`.
    Status set_friction(T value) const;
    Status set_restitution(T value) const;
    /// N.
    Status set_adhesion(T value) const;
    Status set_rolling_resistance(std::optional<T> value) const;
    /// Locking stops its spin.
    Status set_locked_rotation(bool value) const;
    Status set_gravity_scale(T value) const;
    Status set_reports_touches(bool value) const;
    Status set_user(std::uint64_t value) const;

    /// 1/s.
    Status set_drag(T value) const;
    /// Without it, only springs with a `breaking_tension` tear.
    Status set_tearing_strain(std::optional<T> value) const;
    /// Without it, dents stay as they are.
    Status set_plasticity(std::optional<BasicPlasticity<T>> value) const;

    Status set_filter(Filter value) const;

    // Changing its parts. The solver's batches are rebuilt once, by the next step.

    /// `def` is in world coordinates.
    Result<MassIndex> add_mass(const BasicMassDef<T>& def) const;

    /// Takes with it its elements, links and grabs; a joint holds on to the masses that are left. The masses after it
    /// move down by one index.
    Status remove_mass(MassIndex index) const;

    /// Returns the index of the first. Each call that adds or removes masses makes one pass over the body, so a list
    /// is cheaper than a call for each.
    Result<MassIndex> add_masses(std::span<const BasicMassDef<T>> defs) const;

    /// The indices are those before the call, in any order.
    Status remove_masses(std::span<const MassIndex> indices) const;

    /// The rest length defaults to the distance now. A solid one costs a pass over the body, to add or to remove.
    Result<SpringId> add_spring(MassIndex a, MassIndex b, const BasicSpringDef<T>& def = {}) const;

    Status remove_spring(SpringId spring) const;

    // Muscles. These are cheap enough to call at every step.

    /// m.
    Status set_rest_length(SpringId spring, T length) const;

    /// N/m.
    Status set_stiffness(SpringId spring, T stiffness) const;

private:
    [[nodiscard]] detail::Check checked() const;
    Status push(const detail::Check& input, Vec force, T torque) const;
    Status drive_turn(detail::Check input, T spin, std::optional<T> angle, T max_torque) const;
    template <class Value>
    Status set(Value BasicBodyDef<T>::*field, Value value) const;
    /// For a field that the solver's batches depend on.
    template <class Value>
    Status set_prepared(Value BasicBodyDef<T>::*field, Value value) const;
    [[nodiscard]] detail::Check checked_soft() const;
    [[nodiscard]] detail::Check checked_spring(SpringId spring) const;
};

using BodyView = BasicBodyView<float>;
using ConstBodyView = BasicConstBodyView<float>;

}  // namespace pliant
