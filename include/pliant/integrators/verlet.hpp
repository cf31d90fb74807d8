#pragma once

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// Second order, one force evaluation: drift, kick, drift. Energy stays bounded.
struct Verlet {
    template <Scalar T>
    void advance(Substep<T>& substep) const {
        const T h = substep.length();
        const auto x = substep.positions();
        const auto v = substep.velocities();

        add_scaled(x, v, h / 2);
        substep.kick(h);
        add_scaled(x, v, h / 2);
    }
};

}  // namespace pliant
