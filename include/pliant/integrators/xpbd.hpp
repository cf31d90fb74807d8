#pragma once

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// Extended position-based dynamics, with one sweep a substep. First order. It takes half the substeps of the
/// others, but bodies are softer than their stiffness says and wobbles and spins fade by themselves.
struct Xpbd {
    /// It is stable at any step, but past this it is too inexact to be of use.
    static constexpr double stability_limit = 4;
    static constexpr bool moves_at_final_velocity = true;

    template <Scalar T>
    void advance(Substep<T>& substep) const {
        const auto x = substep.positions();
        const auto v = substep.velocities();
        const auto a = substep.scratch(0);
        substep.external_accelerations(x, v, a);
        add_scaled(v, a, substep.length());
        add_scaled(x, v, substep.length());
        substep.relax();
    }
};

}  // namespace pliant
