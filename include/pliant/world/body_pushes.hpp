#pragma once

#include <optional>

#include <pliant/world/body_readings.hpp>

namespace pliant::detail {

/// The part of a body's view that moves it as a whole. An impulse or a new velocity acts at once. A force, a torque or
/// a drive lasts throughout the next step and then no more, so call it before every step. Forces and torques add up; a
/// drive replaces the last of its kind.
template <Scalar T>
class BodyPushes : public BodyReadings<T, true> {
    using Vec = V2<T>;

public:
    using BodyReadings<T, true>::BodyReadings;

    /// N, through its center.
    Status apply_force(Vec force) const { return push(check().bounded(force, bad_force, limits::strength), force, 0); }

    /// N. The body moves and turns as a whole; to dent it instead, push one of its masses.
    Status apply_force(Vec force, Vec at) const {
        return push(check().bounded(force, bad_force, limits::strength).bounded(at, bad_point), force,
                    cross(at - this->center(), force));
    }

    /// N m, counter-clockwise.
    Status apply_torque(T torque) const {
        return push(check().bounded(torque, bad_torque, limits::strength), {}, torque);
    }

    /// N s, through its center.
    Status apply_impulse(Vec impulse) const {
        const Status status = check().bounded(impulse, bad_impulse, limits::strength).status();
        if (status && !this->body().is_out()) add_motion(this->body(), {}, impulse / this->mass(), T(0));
        return status;
    }

    /// N s. The body moves and turns as a whole.
    Status apply_impulse(Vec impulse, Vec at) const {
        const Status status = check().bounded(impulse, bad_impulse, limits::strength).bounded(at, bad_point).status();
        if (status) add_impulse(this->body(), impulse, at - this->body().origin);
        return status;
    }

    /// m/s, of its center. It keeps its spin and its wobble.
    Status set_velocity(Vec velocity) const {
        const Status status = check().bounded(velocity, bad_velocity).status();
        if (status) add_motion(this->body(), {}, velocity - this->velocity(), T(0));
        return status;
    }

    /// rad/s. It keeps its velocity and its wobble.
    Status set_spin(T spin) const {
        const Status status = check().bounded(spin, bad_spin).status();
        if (!status) return status;
        const WholeMotion<T> motion = whole_motion(this->body());
        add_motion(this->body(), motion.center, {}, spin - motion.spin);
        return {};
    }

    /// Pushes it toward a velocity with at most `max_force` N. If `along` isn't zero, only along that line, so that a
    /// character can run and still fall.
    Status drive_velocity(Vec velocity, T max_force, Vec along = {}) const {
        const Status status = check()
                                  .bounded(velocity, bad_velocity)
                                  .not_negative(max_force, bad_limit, limits::strength)
                                  .bounded(along, "body: the direction must be finite and in range")
                                  .status();
        if (!status) return status;
        Drives<T>& drives = wake_drives();
        drives.velocity = velocity;
        drives.along = normalized(along);
        drives.max_force = max_force;
        return {};
    }

    /// Turns it toward a spin with at most `max_torque` N m.
    Status drive_spin(T spin, T max_torque) const {
        return drive_turn(check().bounded(spin, bad_spin), spin, {}, max_torque);
    }

    /// Turns it toward an angle, as `angle()` counts, with at most
    /// `max_torque` N m. It brakes in time not to overshoot.
    Status drive_angle(T angle, T max_torque) const {
        return drive_turn(check().bounded(angle, "body: the angle must be finite and in range"), 0, angle, max_torque);
    }

protected:
    [[nodiscard]] Check check() const { return check_body(*this->state_, this->id()); }

private:
    static constexpr const char* bad_force = "body: the force must be finite and in range";
    static constexpr const char* bad_torque = "body: the torque must be finite and in range";
    static constexpr const char* bad_impulse = "body: the impulse must be finite and in range";
    static constexpr const char* bad_point = "body: the point must be finite and in range";
    static constexpr const char* bad_velocity = "body: the velocity must be finite and in range";
    static constexpr const char* bad_spin = "body: the spin must be finite and in range";
    static constexpr const char* bad_limit = "body: a drive's limit must be finite and not negative";

    Status push(const Check& input, Vec force, T torque) const {
        if (!input.failed()) add_force(this->body(), force, torque);
        return input.status();
    }

    Drives<T>& wake_drives() const {
        wake(this->body());
        return this->body().drives;
    }

    Status drive_turn(Check input, T spin, std::optional<T> angle, T max_torque) const {
        if (input.not_negative(max_torque, bad_limit, limits::strength).failed()) return input.error();
        Drives<T>& drives = wake_drives();
        drives.spin = spin;
        drives.angle = angle;
        drives.max_torque = max_torque;
        return {};
    }
};

}  // namespace pliant::detail
