#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/solver/damping.hpp>
#include <pliant/detail/storage/ties.hpp>
#include <pliant/world/contact_ranges.hpp>
#include <pliant/world/mass_view.hpp>
#include <pliant/world/ranges.hpp>

namespace pliant::detail {

/// The part of a body's view that reads. Where a function takes a `blend`, 1 is
/// now and 0 is before the last step: see `Clock::blend`.
template <Scalar T, bool Writable>
class BodyReadings {
    using Vec = V2<T>;

public:
    BodyReadings(StatePointer<T, Writable> state, BodyId id) : state_(state), id_(id) {}

    /// False if the id is stale.
    explicit operator bool() const { return state_->bodies.contains(id_); }
    [[nodiscard]] BodyId id() const { return id_; }

    // The body as a whole.

    /// kg, pinned masses included.
    [[nodiscard]] T mass() const { return *this ? body().prepared.mass : 0; }
    /// m, of mass.
    [[nodiscard]] Vec center(T blend = 1) const {
        if (!*this) return {};
        const Vec now = mean(body().masses.positions);
        return body().origin + lerp(now, mean(body().masses.previous), 1 - usable_blend(blend));
    }
    /// m/s, of the center of mass.
    [[nodiscard]] Vec velocity() const { return *this ? mean(body().masses.velocities) : Vec{}; }
    /// rad, of the rest shape that fits best. It counts on through whole turns.
    [[nodiscard]] T angle(T blend = 1) const {
        return *this ? body().angle + (body().previous_angle - body().angle) * (1 - usable_blend(blend)) : 0;
    }
    /// rad/s: its angular momentum over its moment of inertia.
    [[nodiscard]] T spin() const { return *this ? whole_motion(body()).spin : 0; }
    /// m^2 within the outline, less the holes.
    [[nodiscard]] T area() const {
        return *this ? measure(body().prepared.rings, body().masses.positions.data()).area : 0;
    }
    /// m^2.
    [[nodiscard]] T rest_area() const { return *this ? body().prepared.rings.rest : 0; }
    /// Around its masses and their radii.
    [[nodiscard]] BasicAabb<T> bounds() const {
        if (!*this) return {};
        const Masses<T>& masses = body().masses;
        BasicAabb<T> box = box_around(masses.positions[0]);
        for (std::size_t i = 0; i < masses.size(); ++i) {
            box = merged(box, inflated(box_around(masses.positions[i]), masses.radius[i]));
        }
        return shifted(box, body().origin);
    }
    /// m, the clearance that it keeps around each mass without a radius. Draw it this much fatter to close the gaps.
    [[nodiscard]] T clearance() const { return *this ? body().prepared.surface.skin : 0; }

    [[nodiscard]] BasicEnergy<T> energy() const {
        if (!*this) return {};
        return {energy_of_motion(), elastic_energy(body()) + energy_in_links(*state_, body()),
                -mass() * body().def.gravity_scale * dot(state_->settings.gravity, center())};
    }

    [[nodiscard]] bool is_rigid() const { return *this && body().rigid; }
    [[nodiscard]] bool is_asleep() const { return *this && body().asleep; }
    /// Whether its numbers ran away. It then stays where it last made sense and collides with nothing. Remove it.
    [[nodiscard]] bool is_frozen() const { return *this && body().frozen; }

    [[nodiscard]] bool is_enabled() const { return *this && !body().disabled; }
    /// Whether it sleeps, or its masses move at under 0.05 m/s.
    [[nodiscard]] bool is_at_rest() const {
        return *this && 2 * energy_of_motion() < mass() * squared(state_->meters(Tuning<T>::resting_speed));
    }
    /// As in `BodyDef`.
    [[nodiscard]] T friction() const { return *this ? body().def.friction : 0; }
    /// As in `BodyDef`.
    [[nodiscard]] T restitution() const { return *this ? body().def.restitution : 0; }
    /// N.
    [[nodiscard]] T adhesion() const { return *this ? body().def.adhesion : 0; }
    /// 1/s, its own.
    [[nodiscard]] T drag() const { return *this ? body().def.drag : 0; }
    [[nodiscard]] T gravity_scale() const { return *this ? body().def.gravity_scale : 0; }
    [[nodiscard]] Filter filter() const { return *this ? body().def.filter : Filter{}; }
    [[nodiscard]] std::uint64_t user() const { return *this ? body().def.user : 0; }

    // What it touches. These look through all of the world's contacts.

    /// A range of `Contact` from the last step, with `empty()` and `front()`, in each of which this is `body`.
    [[nodiscard]] auto contacts() const { return *this ? BodyContacts<T>(state_->contacts, id_) : BodyContacts<T>(); }

    /// What it stood on in the last step, on a slope of at most `max_slope` radians against gravity. A body that
    /// leaves it at over 2 m/s has none, although a soft one may touch it for a few steps more: it can't jump twice.
    [[nodiscard]] std::optional<BasicGround<T>> ground(T max_slope = 1) const {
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
            found.velocity =
                collider->previous_velocity + perp(found.point - collider->pose.center) * collider->previous_spin;
        } else if (const Body<T>* other = state_->bodies.find(found.body)) {
            const WholeMotion<T> motion = whole_motion(*other);
            found.velocity = motion.velocity + perp(found.point - other->origin - motion.center) * motion.spin;
        }
        if (dot(velocity() - found.velocity, found.normal) > state_->meters(Tuning<T>::takeoff_speed)) return {};
        return found;
    }

    // Its parts.

    [[nodiscard]] std::size_t mass_count() const { return *this ? body().masses.size() : 0; }
    /// A view, which converts to false if the index is out of range.
    [[nodiscard]] BasicMassView<T, Writable> mass_at(MassIndex index) const { return {state_, {id_, index}}; }

    /// In the blueprint's order.
    [[nodiscard]] BasicPoints<T> positions(T blend = 1) const {
        return {{state_->bodies.find(id_), nullptr, usable_blend(blend)}, mass_count()};
    }
    /// About its center and at angle 0, in the same order.
    [[nodiscard]] std::span<const Vec> rest_shape() const {
        return *this ? std::span<const Vec>(body().prepared.shape.offsets) : std::span<const Vec>();
    }
    /// Where each mass was in its blueprint, whatever has become of the body since. A mass that a cut made lies between
    /// the others, so texture coordinates that are taken from these stay right.
    [[nodiscard]] std::span<const Vec> blueprint_positions() const {
        return *this ? std::span<const Vec>(body().masses.home) : std::span<const Vec>();
    }
    /// m/s, in the blueprint's order, with `size()` and `[]`.
    [[nodiscard]] auto velocities() const {
        return Computed<MassVelocities<T>>({state_->bodies.find(id_)}, mass_count());
    }

    /// The outer ring, counter-clockwise.
    [[nodiscard]] BasicPoints<T> outline(T blend = 1) const { return ring(0, blend); }
    [[nodiscard]] std::size_t ring_count() const { return *this ? body().ring_ends.size() : 0; }
    /// Ring 0 is the outline. The others are holes, clockwise.
    [[nodiscard]] BasicPoints<T> ring(std::size_t index, T blend = 1) const {
        const std::span<const MassIndex> masses = ring_masses(index);
        return {{state_->bodies.find(id_), masses.data(), usable_blend(blend)}, masses.size()};
    }
    /// The masses that `ring` has the positions of.
    [[nodiscard]] std::span<const MassIndex> ring_masses(std::size_t index) const {
        if (index >= ring_count()) return {};
        const std::size_t begin = index == 0 ? 0 : body().ring_ends[index - 1];
        return {body().ring_points.data() + begin, body().ring_ends[index] - begin};
    }

    /// A range of `SpringState`.
    [[nodiscard]] auto springs() const { return BodySprings<T>(state_->bodies.find(id_)); }
    /// A range of three mass indices each, with `size()` and `[]`.
    [[nodiscard]] auto triangles() const {
        return Computed<BodyTriangles<T>>({state_->bodies.find(id_)}, *this ? body().triangles.size() : 0);
    }
    /// All that have an end on this body, its blueprint's first. Copy this and `joints` before removing from them.
    [[nodiscard]] std::span<const LinkId> links() const {
        return *this ? std::span<const LinkId>(body().links) : std::span<const LinkId>();
    }

    [[nodiscard]] std::span<const JointId> joints() const {
        return *this ? std::span<const JointId>(body().joints) : std::span<const JointId>();
    }

protected:
    auto& body() const { return state_->bodies[id_]; }

    StatePointer<T, Writable> state_;
    BodyId id_;

private:
    [[nodiscard]] Vec mean(const std::vector<Vec>& values) const {
        return mean_of(body().prepared.shape, values.data());
    }
    [[nodiscard]] T energy_of_motion() const {
        if (!body().rigid) return mass() * mean_square_speed(body(), Vec{}) / 2;
        return (mass() * length_squared(velocity()) + body().prepared.inertia * squared(spin())) / 2;
    }
};

}  // namespace pliant::detail
