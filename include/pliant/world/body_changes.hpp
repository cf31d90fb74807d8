#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <pliant/detail/solver/placing.hpp>
#include <pliant/world/body_pushes.hpp>

namespace pliant::detail {

/// The part of a body's view that places it and changes what it is.
template <Scalar T>
class BodyChanges : public BodyPushes<T> {
    using Vec = V2<T>;

public:
    using BodyPushes<T>::BodyPushes;

    // Placing it. These act at once and through anything in the way. Its center keeps its velocity.

    /// To move what is joined to it as well, see `teleport_connected`.
    Status teleport(Vec center, T angle) const {
        return change(this->check()
                          .bounded(center, "body: the position must be finite and in range")
                          .bounded(angle, "body: the angle must be finite and in range"),
                      [&] { detail::teleport(*this->state_, this->id_, center, angle); });
    }

    /// Left for right, about its center. Its angle and spin change sign. For one with joints, see `mirror_connected`.
    Status mirror() const {
        return change(this->check(), [&] { detail::mirror(*this->state_, this->id_); });
    }

    /// Takes out all deformation, dents and wobble. Pinned masses move too.
    Status reset_shape() const {
        return change(this->check(), [&] { detail::reset_shape(*this->state_, this->id_); });
    }

    /// Multiplies its size, about its center. Its mass and its frequency stay.
    Status scale(T factor) const {
        return change(check_growth(factor), [&] { detail::scale(*this->state_, this->id_, factor); });
    }

    /// Pins all its masses where they are, or frees them all.
    Status set_pinned(bool pinned) const {
        return change(this->check(), [&] {
            Masses<T>& masses = this->body().masses;
            for (std::size_t i = 0; i < masses.size(); ++i) masses.inverse_mass[i] = pinned ? 0 : 1 / masses.mass[i];
            this->body().prepared.pinned = pinned;
            if (pinned) stop(this->body());
            mark_changed(this->body());
        });
    }

    /// A disabled body keeps its state, but doesn't move, collide, hold its links and joints, or show in queries.
    Status set_enabled(bool enabled) const {
        return change(this->check(), [&] {
            if (this->body().disabled != enabled) return;
            this->body().disabled = !enabled;
            this->body().masses.previous = this->body().masses.positions;
            this->body().previous_angle = this->body().angle;
            this->body().forces.clear();
            this->body().torque = 0;
            this->body().drives = {};
            for (const LinkId link : this->links()) this->state_->links[link].force = 0;
            for (const JointId joint : this->joints()) {
                this->state_->joints[joint].force = {};
                this->state_->joints[joint].torque = 0;
            }
            mark_moved(*this->state_, this->id_);
        });
    }

    // Its rest shape, which it then follows elastically. Adding or removing a mass ends a change that is under way.

    /// Multiplies the size of its rest shape, evenly over `seconds`. Its area changes by the square of `factor`.
    /// A change that is under way goes on within that time, so two calls multiply.
    Status grow(T factor, T seconds) const {
        return change(check_growth(factor).not_negative(seconds, bad_seconds), [&] {
            Morph<T>& morph = this->body().morph;
            if (morph.rest.empty()) start_morph(seconds);
            for (Vec& point : morph.rest) point *= factor;
            morph.seconds = seconds;
            morph.growth *= factor;
            morph.keeps_area = false;
        });
    }

    /// Changes its rest shape to `points`, one for each mass as in a blueprint, evenly over `seconds`. This replaces a
    /// change that is under way.
    Status morph(std::span<const Vec> points, T seconds) const {
        Check input = this->check()
                          .not_negative(seconds, bad_seconds)
                          .that(points.size() == this->mass_count(), ErrorCode::bad_shape,
                                "body: a morph needs one point for each mass");
        for (std::size_t i = 0; i < points.size() && !input.failed(); ++i)
            input.at(i).bounded(points[i], "body: each point must be finite and in range");
        if (input.failed()) return input.error();
        const std::span<const MassIndex> outline = this->ring_masses(0);
        const T area = signed_area<T>(outline.size(), [&](std::size_t i) { return points[outline[i]]; });
        input.at({}).that(outline.empty() || area > 0, ErrorCode::bad_shape,
                          "body: a morph must keep the outline counter-clockwise");
        return change(input, [&] {
            start_morph(seconds);
            // The center stays where it is in the rest shape, so that it doesn't matter where the points were drawn.
            const Vec shift = mean_of(this->body().prepared.shape, this->body().masses.rest.data()) -
                              mean_of(this->body().prepared.shape, points.data());
            for (std::size_t i = 0; i < points.size(); ++i) this->body().morph.rest[i] = points[i] + shift;
        });
    }

    // Its properties.

    /// For a soft body from a builder, or from a blueprint that states its `frequency`. A material without a frequency
    /// leaves that as it is.
    Status set_material(BasicMaterial<T> material) const {
        Check input = this->check();
        validate(input, material)
            .that(input.failed() || this->body().frequency > 0, ErrorCode::bad_shape,
                  "body: its blueprint has no frequency to change");
        if (input.failed()) return input.error();
        material = or_frequency(material, this->body().frequency);
        input.between(frequency_of(material) / this->body().frequency, 1 / greatest_change, greatest_change,
                      "body: the frequency may change by a factor of 10,000 at most");
        return change(input, [&] { detail::set_material(*this->state_, this->body(), material); });
    }

    /// kg. Its stiffness follows, so that its frequency stays.
    Status set_mass(T mass) const {
        return change(this->check().mass(mass, "body: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)"),
                      [&] { detail::set_mass(*this->state_, this->body(), mass); });
    }

    // These are as in `BodyDef`.
    Status set_friction(T value) const { return set(&BasicBodyDef<T>::friction, value); }
    Status set_restitution(T value) const { return set(&BasicBodyDef<T>::restitution, value); }
    /// N.
    Status set_adhesion(T value) const { return set(&BasicBodyDef<T>::adhesion, value); }
    Status set_gravity_scale(T value) const { return set(&BasicBodyDef<T>::gravity_scale, value); }
    Status set_reports_touches(bool value) const { return set(&BasicBodyDef<T>::reports_touches, value); }
    Status set_user(std::uint64_t value) const {
        return change(this->check(), [&] { this->body().def.user = value; });
    }

    /// 1/s.
    Status set_drag(T value) const { return set_prepared(&BasicBodyDef<T>::drag, value); }
    /// Without it, only springs with a `breaking_tension` tear.
    Status set_tearing_strain(std::optional<T> value) const {
        return set_prepared(&BasicBodyDef<T>::tearing_strain, value);
    }
    /// Without it, dents stay as they are.
    Status set_plasticity(std::optional<BasicPlasticity<T>> value) const {
        return set_prepared(&BasicBodyDef<T>::plasticity, value);
    }

    Status set_filter(Filter value) const {
        const Status status = set(&BasicBodyDef<T>::filter, value);
        if (status) mark_moved(*this->state_, this->id_);
        return status;
    }

private:
    static constexpr const char* bad_seconds = "body: the time must be finite and not negative";
    static constexpr double greatest_change = 1e4;

    template <class Action>
    static Status change(const Check& input, Action action) {
        if (!input.failed()) action();
        return input.status();
    }

    template <class Value>
    Status set(Value BasicBodyDef<T>::*field, Value value) const {
        Check input = this->check();
        if (input.failed()) return input.error();
        BasicBodyDef<T> def = this->body().def;
        def.*field = value;
        return change(validate(input, def), [&] {
            this->body().def = def;
            wake(this->body());
        });
    }

    /// For a field that the solver's batches depend on.
    template <class Value>
    Status set_prepared(Value BasicBodyDef<T>::*field, Value value) const {
        const Status status = set(field, value);
        if (status) mark_changed(this->body());
        return status;
    }

    [[nodiscard]] Check check_growth(T factor) const {
        Check input =
            this->check().between(factor, 1 / greatest_change, greatest_change, "body: the factor must be 1e-4 to 1e4");
        if (input.failed()) return input;
        const T to_come = this->body().morph.rest.empty() ? T(1) : this->body().morph.growth;
        input.between(factor * to_come, 1 / greatest_change, greatest_change,
                      "body: with the growth under way, the factor must be 1e-4 to 1e4");
        if (input.failed()) return input;
        const T size = half_perimeter(this->bounds()) * factor * to_come;
        const bool too_small = factor < 1 && size > 0 && size < this->state_->meters(Tuning<T>::smallest_size);
        return input.between(size, 0, ScalarLimits<T>::magnitude, "body: it would be too large")
            .that(!too_small, ErrorCode::out_of_range, "body: it would be smaller than a millimeter");
    }

    void start_morph(T seconds) const {
        this->body().morph.rest = this->body().masses.rest;
        this->body().morph.seconds = seconds;
        this->body().morph.growth = 1;
        this->body().morph.keeps_area = false;
        wake(this->body());
    }
};

}  // namespace pliant::detail
