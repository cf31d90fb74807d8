#pragma once

#include <cstddef>
#include <span>

#include <pliant/detail/solver/damping.hpp>
#include <pliant/world/mass_view.hpp>
#include <pliant/world/ranges.hpp>

namespace pliant {

/// A body of a world. Where a function takes a `blend`, 1 is now and 0 is before the last step: see `Clock::blend`.
template <Scalar T, bool Writable = true>
class BasicBodyView {
    using Vec = BasicVec2<T>;

public:
    BasicBodyView(detail::StatePointer<T, Writable> state, BodyId id) : state_(state), id_(id) {}

    operator BasicBodyView<T, false>() const  // NOLINT(*-explicit-*)
        requires Writable
    {
        return {state_, id_};
    }

    explicit operator bool() const { return state_->bodies.contains(id_); }
    [[nodiscard]] BodyId id() const { return id_; }

    // The body as a whole.

    /// kg, pinned masses included.
    [[nodiscard]] T mass() const { return *this ? body().prepared.mass : 0; }
    /// Of mass.
    [[nodiscard]] Vec center(T blend = 1) const {
        if (!*this) return {};
        const Vec now = mean(body().masses.positions);
        return body().origin + lerp(now, mean(body().masses.previous), 1 - detail::usable_blend(blend));
    }
    /// Of the center of mass.
    [[nodiscard]] Vec velocity() const { return *this ? mean(body().masses.velocities) : Vec{}; }
    /// rad, of the rest shape that fits best. It counts on through whole turns.
    [[nodiscard]] T angle(T blend = 1) const {
        return *this ? body().angle + (body().previous_angle - body().angle) * (1 - detail::usable_blend(blend)) : 0;
    }
    /// rad/s: its angular momentum over its moment of inertia.
    [[nodiscard]] T spin() const { return *this ? detail::whole_motion(body()).spin : 0; }
    /// m^2 within the outline, less the holes.
    [[nodiscard]] T area() const {
        return *this ? measure(body().prepared.rings, body().masses.positions.data()).area : 0;
    }
    [[nodiscard]] T rest_area() const { return *this ? body().prepared.rings.rest : 0; }
    /// Around its masses and their radii.
    [[nodiscard]] BasicAabb<T> bounds() const {
        if (!*this) return {};
        const detail::Masses<T>& masses = body().masses;
        BasicAabb<T> box = detail::box_around(masses.positions[0]);
        for (std::size_t i = 0; i < masses.size(); ++i) {
            box = detail::merged(box, detail::inflated(detail::box_around(masses.positions[i]), masses.radius[i]));
        }
        return detail::shifted(box, body().origin);
    }
    /// m, the clearance that it keeps around each mass without a radius. Draw it this much fatter to close the gaps.
    [[nodiscard]] T skin() const { return *this ? body().prepared.surface.skin : 0; }

    [[nodiscard]] BasicEnergy<T> energy() const {
        if (!*this) return {};
        const T square_speed =
            body().rigid ? length_squared(velocity()) + body().prepared.inertia / mass() * detail::squared(spin())
                         : detail::mean_square_speed(body(), Vec{});
        return {mass() * square_speed / 2, detail::elastic_energy(body()),
                -mass() * dot(state_->settings.gravity, center())};
    }

    [[nodiscard]] bool is_rigid() const { return *this && body().rigid; }
    [[nodiscard]] bool is_asleep() const { return *this && body().asleep; }
    /// Whether its numbers ran away. It then stays where it last made sense and collides with nothing. Remove it.
    [[nodiscard]] bool is_frozen() const { return *this && body().frozen; }

    // Its parts.

    [[nodiscard]] std::size_t mass_count() const { return *this ? body().masses.size() : 0; }
    [[nodiscard]] BasicMassView<T, Writable> mass_at(MassIndex index) const { return {state_, {id_, index}}; }

    /// In the blueprint's order.
    [[nodiscard]] BasicPoints<T> positions(T blend = 1) const {
        return {{state_->bodies.find(id_), nullptr, detail::usable_blend(blend)}, mass_count()};
    }
    [[nodiscard]] std::span<const Vec> velocities() const {
        return *this ? std::span<const Vec>(body().masses.velocities) : std::span<const Vec>();
    }

    /// The outer ring, counter-clockwise.
    [[nodiscard]] BasicPoints<T> outline(T blend = 1) const { return ring(0, blend); }
    [[nodiscard]] std::size_t ring_count() const { return *this ? body().ring_ends.size() : 0; }
    /// Ring 0 is the outline. The others are holes, clockwise.
    [[nodiscard]] BasicPoints<T> ring(std::size_t index, T blend = 1) const {
        const std::span<const MassIndex> masses = ring_masses(index);
        return {{state_->bodies.find(id_), masses.data(), detail::usable_blend(blend)}, masses.size()};
    }
    [[nodiscard]] std::span<const MassIndex> ring_masses(std::size_t index) const {
        if (index >= ring_count()) return {};
        const std::size_t begin = index == 0 ? 0 : body().ring_ends[index - 1];
        return {body().ring_points.data() + begin, body().ring_ends[index] - begin};
    }

    /// A range of `SpringState`.
    [[nodiscard]] auto springs() const { return detail::BodySprings<T>(state_->bodies.find(id_)); }
    /// A range of three mass indices each, with `size()` and `[]`.
    [[nodiscard]] auto triangles() const {
        return detail::Computed<detail::BodyTriangles<T>>({state_->bodies.find(id_)},
                                                          *this ? body().triangles.size() : 0);
    }
    /// All that have an end on this body, its blueprint's first.
    [[nodiscard]] std::span<const LinkId> links() const {
        return *this ? std::span<const LinkId>(body().links) : std::span<const LinkId>();
    }

    // Pushing it.

    /// N s, at once and through its center.
    Status apply_impulse(Vec impulse) const
        requires Writable
    {
        const Status status = check_impulse(impulse).status();
        if (status) detail::add_motion(body(), {}, impulse / mass(), T(0));
        return status;
    }

    /// N s, at once. The body moves and turns as a whole; to dent it instead, push one of its masses.
    Status apply_impulse(Vec impulse, Vec at) const
        requires Writable
    {
        const Status status =
            check_impulse(impulse).bounded(at, "body: the point must be finite and in range").status();
        if (status) detail::add_impulse(body(), impulse, at - body().origin);
        return status;
    }

    // Changing its parts. The solver's batches are rebuilt once, by the next step.

    /// `def` is in world coordinates.
    Result<MassIndex> add_mass(const BasicMassDef<T>& def) const
        requires Writable
    {
        detail::Check check = check_soft();
        detail::validate(check, def).at_most(mass_count() + 1, limits::masses, "body: it has too many masses");
        if (check.failed()) return check.error();
        return detail::add_mass(*state_, id_, def);
    }

    /// Takes with it whatever is joined to it. The masses after it move down by one index.
    Status remove_mass(MassIndex index) const
        requires Writable
    {
        if (const Status status = detail::check_mass(*state_, {id_, index}).status(); !status) return status;
        const Status status =
            check_soft()
                .that(mass_count() > 1, ErrorCode::bad_shape, "body: its last mass can't go; remove the body")
                .status();
        if (status) detail::remove_mass(*state_, id_, index);
        return status;
    }

    /// The rest length defaults to the distance now.
    Result<SpringId> add_spring(MassIndex a, MassIndex b, const BasicSpringDef<T>& def = {}) const
        requires Writable
    {
        const Joined<BasicSpringDef<T>, 2> spring{{a, b}, def};
        detail::Check check = check_soft();
        detail::validate(check, spring, mass_count(), detail::bad_spring_index)
            .at_most(springs().size() + 1, limits::elements, "body: it has too many springs");
        if (check.failed()) return check.error();
        detail::mark_changed(body());
        return detail::add_spring(body(), spring, body().masses.positions);
    }

    Status remove_spring(SpringId spring) const
        requires Writable
    {
        if (!*this) return detail::stale_body;
        if (!body().springs.contains(spring)) return Error{ErrorCode::stale_id, "spring: the id is stale or null"};
        body().springs.erase(spring);
        detail::mark_changed(body());
        return {};
    }

private:
    auto& body() const { return state_->bodies[id_]; }
    [[nodiscard]] Vec mean(const std::vector<Vec>& values) const {
        return mean_of(body().prepared.shape, values.data());
    }
    [[nodiscard]] detail::Check check_soft() const {
        return detail::check_body(*state_, id_)
            .that(!is_rigid(), ErrorCode::bad_shape, "body: a rigid body's parts are fixed");
    }
    [[nodiscard]] detail::Check check_impulse(Vec impulse) const {
        return detail::check_body(*state_, id_)
            .bounded(impulse, "body: the impulse must be finite and in range", limits::strength);
    }

    detail::StatePointer<T, Writable> state_;
    BodyId id_;
};

using BodyView = BasicBodyView<float>;
using ConstBodyView = BasicBodyView<float, false>;

}  // namespace pliant
