#pragma once

#include <algorithm>
#include <vector>

#include <pliant/detail/solver/implicit.hpp>
#include <pliant/detail/solver/island.hpp>

namespace pliant::detail {

/// A matrix that was made before a hit passes on all of the blow, however far past the yield. So the solve is done
/// again with one that fits the flow which it found (Kachanov's iteration).
template <Scalar T>
class Yielding {
public:
    void begin_solve(const Island<T>& island) {
        const bool any = std::any_of(island.bodies.begin(), island.bodies.end(), may_yield);
        rounds_left_ = any ? most_rounds : 0;
        if (any) free_.assign(island.nodes.v.data(), island.nodes.v.data() + island.nodes.used);
    }

    /// True if the solve must be done again. Its impulses are then taken out of the velocities.
    bool take_back(Island<T>& island, Linearization<T>& scratch) {
        if (rounds_left_ == 0) return false;
        bool any = false;
        for (const SolverBody<T>& own : island.bodies) {
            if (!may_yield(own)) continue;
            const EffectiveMass<T>& matrix = own.body->prepared.effective_mass;
            const V2<T>* x = &island.nodes.x[own.first];
            const V2<T>* v = &island.nodes.v[own.first];
            const T overload = overload_of(*own.body, x, v, matrix.pose.weights);
            if (overload <= 2 * matrix.overload) continue;
            refresh(*own.body, x, v, matrix.pose.weights, scratch);
            any = true;
        }
        if (!any) return false;
        --rounds_left_;
        std::copy(free_.begin(), free_.end(), island.nodes.v.begin());
        for (SolverBody<T>& own : island.bodies) own.inward_push = 0;
        return true;
    }

private:
    static constexpr int most_rounds = 6;

    static bool may_yield(const SolverBody<T>& own) {
        return own.is_implicit && !own.is_broken && own.body->def.plasticity;
    }

    std::vector<V2<T>> free_;  ///< By node, the velocity before the solve.
    int rounds_left_ = 0;
};

}  // namespace pliant::detail
