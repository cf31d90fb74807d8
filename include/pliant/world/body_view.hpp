#pragma once

#include <pliant/detail/storage/mass_edits.hpp>
#include <pliant/world/body_changes.hpp>

namespace pliant {

/// A body of a const world. What it offers is in body_readings.hpp.
template <Scalar T>
using BasicConstBodyView = detail::BodyReadings<T, false>;

/// A body of a world. Most of what it offers is in body_readings.hpp, body_pushes.hpp and body_changes.hpp.
template <Scalar T>
class BasicBodyView : public detail::BodyChanges<T> {
public:
    using detail::BodyChanges<T>::BodyChanges;

    operator BasicConstBodyView<T>() const { return {this->state_, this->id_}; }

    // Changing its parts. The solver's batches are rebuilt once, by the next step.

    /// `def` is in world coordinates.
    Result<MassIndex> add_mass(const BasicMassDef<T>& def) const {
        detail::Check check = check_soft();
        detail::validate(check, def).at_most(this->mass_count() + 1, limits::masses, "body: it has too many masses");
        if (check.failed()) return check.error();
        return detail::add_mass(*this->state_, this->id_, def);
    }

    /// Takes with it its elements, links and grabs; a joint holds on to the masses that are left. The masses after it
    /// move down by one index.
    Status remove_mass(MassIndex index) const {
        if (const Status status = detail::check_mass(*this->state_, {this->id_, index}).status(); !status)
            return status;
        const Status status =
            check_soft()
                .that(this->mass_count() > 1, ErrorCode::bad_shape, "body: its last mass can't go; remove the body")
                .status();
        if (status) detail::remove_mass(*this->state_, this->id_, index);
        return status;
    }

    /// The rest length defaults to the distance now.
    Result<SpringId> add_spring(MassIndex a, MassIndex b, const BasicSpringDef<T>& def = {}) const {
        const Joined<BasicSpringDef<T>, 2> spring{{a, b}, def};
        detail::Check check = check_soft();
        detail::validate(check, spring, this->mass_count(), detail::bad_spring_index)
            .at_most(this->springs().size() + 1, limits::elements, "body: it has too many springs");
        if (check.failed()) return check.error();
        detail::mark_changed(this->body());
        return detail::add_spring(this->body(), spring, this->body().masses.positions);
    }

    Status remove_spring(SpringId spring) const {
        if (!*this) return detail::stale_body;
        if (!this->body().springs.contains(spring))
            return Error{ErrorCode::stale_id, "spring: the id is stale or null"};
        this->body().springs.erase(spring);
        detail::mark_changed(this->body());
        return {};
    }

private:
    [[nodiscard]] detail::Check check_soft() const {
        return detail::check_body(*this->state_, this->id_)
            .that(!this->is_rigid(), ErrorCode::bad_shape, "body: a rigid body's parts are fixed");
    }
};

using BodyView = BasicBodyView<float>;
using ConstBodyView = BasicConstBodyView<float>;

}  // namespace pliant
