#pragma once

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// First order, one force evaluation. Energy stays bounded, so wobbles don't fade by themselves. The default.
struct SymplecticEuler {
    static constexpr bool moves_at_final_velocity = true;

    template <Scalar T>
    void advance(Substep<T>& substep) const {
        substep.kick(substep.length());
        add_scaled(substep.positions(), substep.velocities(), substep.length());
    }
};

}  // namespace pliant
