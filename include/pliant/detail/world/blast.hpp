#pragma once

#include <cstdint>
#include <type_traits>

#include <pliant/api/edits.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/impulses.hpp>

namespace pliant {

template <Scalar T>
Status blast(BasicWorld<T>& world, const std::type_identity_t<BasicBlastDef<T>>& def) {
    detail::Check check;
    check.bounded(def.center, "blast: the center must be finite and in range")
        .positive(def.radius, "blast: the radius must be finite and positive")
        .bounded(def.speed, "blast: the speed must be finite and in range");
    if (check.failed()) return check.error();

    detail::State<T>& state = detail::state_of(world);
    detail::for_each_body_near(
        state, detail::inflated(detail::box_around(def.center), def.radius), [&](std::uint32_t slot) {
            detail::Body<T>& body = state.bodies[slot];
            if (body.is_out() || (body.def.filter.layers & def.mask) == 0) return;
            for (MassIndex i = 0; i < body.masses.size(); ++i) {
                const BasicVec2<T> away = (body.origin - def.center) + body.masses.positions[i];
                const T strength = 1 - detail::greater(length(away) - body.masses.radius[i], T(0)) / def.radius;
                if (strength > 0)
                    detail::add_impulse_to_mass(body, i,
                                                normalized(away) * (def.speed * strength * body.masses.mass[i]));
            }
        });
    for (const LiquidId id : state.liquids.kinds.keys()) {
        if ((state.liquids.kinds[id].def.filter.layers & def.mask) == 0) continue;
        for (detail::Particle<T>& particle : state.liquids.kinds[id].particles) {
            const BasicVec2<T> away = particle.place() - def.center;
            const T strength = 1 - length(away) / def.radius;
            if (strength <= 0) continue;
            particle.velocity += normalized(away) * (def.speed * strength);
            detail::wake_pond(state, particle.pond);
        }
    }
    return {};
}

}  // namespace pliant
