#pragma once

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// The classic Runge-Kutta method: fourth order, four force evaluations. It slowly damps the fastest wobbles.
struct Rk4 {
    static constexpr double stability_limit = 2.4;

    template <Scalar T>
    void advance(Substep<T>& substep) const {
        const T h = substep.length();
        const auto x = substep.positions();
        const auto v = substep.velocities();
        const auto trial_x = substep.scratch(0);
        const auto trial_v = substep.scratch(1);
        const auto a = substep.scratch(2);
        const auto sum_v = substep.scratch(3);
        const auto sum_a = substep.scratch(4);

        substep.accelerations(x, v, sum_a);
        set_scaled_sum(trial_x, x, v, h / 2);
        set_scaled_sum(trial_v, v, sum_a, h / 2);
        set_scaled_sum(sum_v, v, trial_v, 2);

        const auto stage = [&](T next_time, T next_weight) {
            substep.accelerations(trial_x, trial_v, a);
            add_scaled(sum_a, a, 2);
            set_scaled_sum(trial_x, x, trial_v, next_time);
            set_scaled_sum(trial_v, v, a, next_time);
            add_scaled(sum_v, trial_v, next_weight);
        };
        stage(h / 2, 2);
        stage(h, 1);
        substep.accelerations(trial_x, trial_v, a);
        add_scaled(sum_a, a, 1);

        add_scaled(x, sum_v, h / 6);
        add_scaled(v, sum_a, h / 6);
    }
};

}  // namespace pliant
