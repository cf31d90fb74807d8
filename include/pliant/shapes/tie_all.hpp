#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <pliant/model/validate.hpp>

namespace pliant {

/// Adds a spring between every two masses, with a stiffness in N/m of `stiffness_at(distance)`; none where that is 0.
/// Each has the damping ratio given, as if it joined its two masses alone.
template <Scalar T, std::invocable<T> StiffnessAt>
Status tie_all(BasicBlueprint<T>& blueprint, StiffnessAt stiffness_at, std::type_identity_t<T> damping_ratio = 0) {
    const std::size_t count = blueprint.masses.size();
    const std::size_t before = blueprint.springs.size();
    constexpr std::size_t most_masses = 4000;
    detail::Check check;
    check.at_most(count, most_masses, "tie_all: more than 4,000 masses would need too many springs")
        .not_negative(damping_ratio, "tie_all: the damping ratio must be finite and not negative");
    if (!check.failed()) detail::validate(check, blueprint);

    for (MassIndex a = 0; a < count && !check.failed(); ++a) {
        for (MassIndex b = a + 1; b < count && !check.failed(); ++b) {
            const BasicMassDef<T>& first = blueprint.masses[a];
            const BasicMassDef<T>& second = blueprint.masses[b];
            const T stiffness = static_cast<T>(stiffness_at(length(second.position - first.position)));
            check.at(a).not_negative(stiffness, "tie_all: each stiffness must be 0 to 1e18 (Fixed: 1e9)",
                                     limits::strength);
            if (check.failed() || stiffness == 0) continue;
            const T reduced_mass = first.mass * second.mass / (first.mass + second.mass);
            const T damping = 2 * damping_ratio * detail::square_root(stiffness * reduced_mass);
            blueprint.add_spring(a, b, {.stiffness = stiffness, .damping = damping});
        }
    }
    if (check.failed()) blueprint.springs.resize(before);
    return check.status();
}

}  // namespace pliant
