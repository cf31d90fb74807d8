#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/api/definitions.hpp>
#include <pliant/api/mass_view.hpp>
#include <pliant/api/ranges.hpp>

// Views are cheap handles: a world and an id. One whose id is stale converts to false, reads as zero or empty, and
// refuses every change. Those of a const world only read. A view lasts as long as its world does.

namespace pliant::detail {

/// The part of a body's view that reads. A `blend` of 1 is now, and 0 is before the last step: see `Clock::blend`.
template <Scalar T, bool Writable>
class BodyReadings {
    using Vec = BasicVec2<T>;

public:
    BodyReadings(StatePointer<T, Writable> state, BodyId id) : state_(state), id_(id) {}

    /// False if the id is stale.
    explicit operator bool() const;
    [[nodiscard]] BodyId id() const { return id_; }

    // The body as a whole.

    /// kg, pinned masses included.
    [[nodiscard]] T mass() const;
    /// m, of mass.
    [[nodiscard]] Vec center(T blend = 1) const;
    /// m/s, of the center of mass.
    [[nodiscard]] Vec velocity() const;
    /// rad, of the rest shape that fits best. It counts on through whole turns.
    [[nodiscard]] T angle(T blend = 1) const;
    /// rad/s: its angular momentum over its moment of inertia.
    [[nodiscard]] T spin() const;
    /// m^2 within the outline, less the holes; or of a ball or a capsule.
    [[nodiscard]] T area() const;
    /// m^2.
    [[nodiscard]] T rest_area() const;
    /// Pa, of its gas as it is squeezed or swollen now.
    [[nodiscard]] T pressure() const;
    /// Around its masses and their radii.
    [[nodiscard]] BasicAabb<T> bounds() const;
    /// m, the clearance that it keeps around each mass without a radius. Draw it this much fatter to close the gaps.
    [[nodiscard]] T clearance() const;

    [[nodiscard]] BasicEnergy<T> energy() const;

    /// Its size against its blueprint's, after all that has scaled, grown, split or merged it.
    [[nodiscard]] T scale() const;
    [[nodiscard]] bool is_mirrored() const;

    [[nodiscard]] bool is_rigid() const;
    [[nodiscard]] bool is_asleep() const;
    /// Whether its numbers ran away. It then stays where it last made sense and collides with nothing. Remove it.
    [[nodiscard]] bool is_frozen() const;

    [[nodiscard]] bool is_enabled() const;
    /// Whether it sleeps, or its masses move at under 0.05 m/s.
    [[nodiscard]] bool is_at_rest() const;
    /// As in `BodyDef`.
    [[nodiscard]] T friction() const;
    /// As in `BodyDef`.
    [[nodiscard]] T restitution() const;
    /// N.
    [[nodiscard]] T adhesion() const;
    /// As in `BodyDef`. If none is set, the default for what it is made of.
    [[nodiscard]] T rolling_resistance() const;
    [[nodiscard]] bool has_locked_rotation() const;
    /// 1/s, its own.
    [[nodiscard]] T drag() const;
    [[nodiscard]] T gravity_scale() const;
    [[nodiscard]] Filter filter() const;
    [[nodiscard]] std::uint64_t user() const;

    // What it touches.

    /// A range of `Contact` from the last step, with `empty()` and `front()`, in each of which this is `body`.
    [[nodiscard]] BodyContacts<T> contacts() const;

    /// What it stood on in the last step, on a slope of at most `max_slope` radians against gravity. A body that
    /// leaves it at over 2 m/s has none, although a soft one may touch it for a few steps more: it can't jump twice.
    [[nodiscard]] std::optional<BasicGround<T>> ground(T max_slope = 1) const;

    // Its parts.

    [[nodiscard]] std::size_t mass_count() const;
    /// A view, which converts to false if the index is out of range.
    [[nodiscard]] BasicMassView<T, Writable> mass_at(MassIndex index) const;

    /// In the blueprint's order.
    [[nodiscard]] BasicPoints<T> positions(T blend = 1) const;
    /// About its center and at angle 0, in the same order.
    [[nodiscard]] std::span<const Vec> rest_shape() const;
    /// Where each mass was in its blueprint, whatever has become of the body since. A mass that a cut made lies between
    /// the others, so texture coordinates that are taken from these stay right.
    [[nodiscard]] std::span<const Vec> blueprint_positions() const;
    /// m/s, in the blueprint's order, with `size()` and `[]`.
    [[nodiscard]] Computed<MassVelocities<T>> velocities() const;

    /// The outer ring, counter-clockwise.
    [[nodiscard]] BasicPoints<T> outline(T blend = 1) const;
    [[nodiscard]] std::size_t ring_count() const;
    /// Ring 0 is the outline. The others are holes, clockwise.
    [[nodiscard]] BasicPoints<T> ring(std::size_t index, T blend = 1) const;
    /// The masses that `ring` has the positions of.
    [[nodiscard]] std::span<const MassIndex> ring_masses(std::size_t index) const;

    /// A range of `SpringState`.
    [[nodiscard]] BodySprings<T> springs() const;
    /// A range of three mass indices each, with `size()` and `[]`.
    [[nodiscard]] Computed<BodyTriangles<T>> triangles() const;
    /// One for each of `triangles` if it is a solid, and else none.
    [[nodiscard]] std::vector<BasicStress<T>> stresses() const;
    /// What it is made of, if it is a solid.
    [[nodiscard]] std::optional<BasicElasticity<T>> elasticity() const;
    /// All that have an end on this body, its blueprint's first. Copy this and `joints` before removing from them.
    [[nodiscard]] std::span<const LinkId> links() const;

    [[nodiscard]] std::span<const JointId> joints() const;

protected:
    Viewed<Body<T>, Writable>& body() const;

    StatePointer<T, Writable> state_;
    BodyId id_;

private:
    [[nodiscard]] T energy_of_motion() const;
};

}  // namespace pliant::detail
