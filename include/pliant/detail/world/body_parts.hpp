#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <pliant/api/body_view.hpp>
#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/mass_edits.hpp>
#include <pliant/detail/state/validate.hpp>

namespace pliant {

template <Scalar T>
Result<MassIndex> BasicBodyView<T>::add_mass(const BasicMassDef<T>& def) const {
    return add_masses({&def, 1});
}

template <Scalar T>
Result<MassIndex> BasicBodyView<T>::add_masses(std::span<const BasicMassDef<T>> defs) const {
    detail::Check input = checked_soft();
    input.at_most(this->mass_count() + defs.size(), limits::masses, "body: it has too many masses");
    for (std::size_t i = 0; i < defs.size() && !input.failed(); ++i)
        detail::validate(defs.size() > 1 ? input.at(i) : input, defs[i]);
    if (input.failed()) return input.error();
    return detail::add_masses(*this->state_, this->id_, defs);
}

template <Scalar T>
Status BasicBodyView<T>::remove_mass(MassIndex index) const {
    return remove_masses({&index, 1});
}

template <Scalar T>
Status BasicBodyView<T>::remove_masses(std::span<const MassIndex> indices) const {
    for (const MassIndex index : indices) {
        if (const detail::Check mass = detail::check_mass(*this->state_, {this->id_, index}); mass.failed())
            return mass.error();
    }
    std::vector<MassIndex> sorted;
    if (std::adjacent_find(indices.begin(), indices.end(), std::greater_equal()) != indices.end()) {
        sorted.assign(indices.begin(), indices.end());
        detail::sort(sorted);
        sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
        indices = sorted;
    }
    const detail::Check input = checked_soft().that(this->mass_count() > indices.size(), ErrorCode::bad_shape,
                                                    "body: its last mass can't go; remove the body");
    if (!input.failed()) detail::remove_masses(*this->state_, this->id_, {indices});
    return input.status();
}

template <Scalar T>
Result<SpringId> BasicBodyView<T>::add_spring(MassIndex a, MassIndex b, const BasicSpringDef<T>& def) const {
    const Joined<BasicSpringDef<T>, 2> spring{{a, b}, def};
    detail::Check input = checked_soft();
    detail::validate(input, spring, this->mass_count(), detail::bad_spring_index)
        .at_most(this->springs().size() + 1, limits::elements, "body: it has too many springs");
    if (input.failed()) return input.error();
    const std::vector<T>& masses = this->body().masses.mass;
    if (detail::validate_rate(input, def.stiffness, detail::lesser(masses[a], masses[b]), detail::stiff_spring)
            .failed())
        return input.error();
    detail::mark_changed(this->body());
    const SpringId id = detail::add_spring(this->body(), spring, this->body().masses.positions);
    if (def.solid) detail::prepare_shape(*this->state_, this->body());
    return id;
}

template <Scalar T>
Status BasicBodyView<T>::remove_spring(SpringId spring) const {
    const detail::Check input = checked_spring(spring);
    if (!input.failed()) detail::remove_spring(*this->state_, this->body(), spring);
    return input.status();
}

template <Scalar T>
Status BasicBodyView<T>::set_rest_length(SpringId spring, T length) const {
    detail::Check input = checked_spring(spring);
    if (!detail::validate(input, BasicSpringDef<T>{.rest_length = length}).failed())
        detail::set_spring(this->body(), spring, length, this->body().springs[spring].stiffness);
    return input.status();
}

template <Scalar T>
Status BasicBodyView<T>::set_stiffness(SpringId spring, T stiffness) const {
    detail::Check input = checked_spring(spring);
    if (detail::validate(input, BasicSpringDef<T>{.stiffness = stiffness}).failed()) return input.error();
    const auto& record = this->body().springs[spring];
    const auto [first, second] = record.pick(this->body().masses.mass.data());
    if (!detail::validate_rate(input, stiffness, detail::lesser(first, second), detail::stiff_spring).failed())
        detail::set_spring(this->body(), spring, record.rest, stiffness);
    return input.status();
}

template <Scalar T>
detail::Check BasicBodyView<T>::checked_spring(SpringId spring) const {
    return checked().that(!*this || this->body().springs.contains(spring), ErrorCode::stale_id,
                          "spring: the id is stale or null");
}

template <Scalar T>
detail::Check BasicBodyView<T>::checked_soft() const {
    return detail::check_body(*this->state_, this->id_)
        .that(!this->is_rigid(), ErrorCode::bad_shape, "body: a rigid body's parts are fixed");
}

}  // namespace pliant
