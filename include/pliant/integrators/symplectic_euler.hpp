#pragma once

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// First order, one force evaluation. Energy stays bounded, so wobbles don't fade by themselves. The default.
struct SymplecticEuler {
    static constexpr bool moves_at_final_velocity = true;

    template <Scalar T>
    void advance(Substep<T>& substep) const {
        const auto x = substep.positions();
        const auto v = substep.velocities();
        const auto a = substep.scratch(0);
        substep.accelerations(x, v, a);
        add_scaled(v, a, substep.length());
        add_scaled(x, v, substep.length());
    }
};

}  // namespace pliant
