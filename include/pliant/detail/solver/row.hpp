#pragma once

#include <array>

#include <pliant/detail/solver/island.hpp>

namespace pliant::detail {

/// Holds the distance between two points, or their offset along an axis, at a goal.
template <Scalar T>
struct Row {
    static constexpr T least_implicit = T(0.05);

    std::array<Handle<T>, 2> ends{};
    V2<T> span{};            ///< From the second point to the first, when the substep began.
    V2<T> axis{};            ///< Zero for a distance.
    T goal = 0;              ///< m.
    T tolerance = 0;         ///< m.
    T give = 0;              ///< A trace of compliance, which keeps the system solvable when rows are redundant.
    T pull = 0;              ///< kg m: the tension times the square of the substep.
    bool pull_only = false;  ///< The goal is then only an upper limit.
    T friction = 0;          ///< If positive, it slips past this multiple of the pull of the row before it.

    T limit = 0;  ///< kg m. If positive, it slips past this pull.

    /// Aims at `target`, but mends only the share `recovery` of what is wrong already, and no more than `most`.
    void hold_at(T target, T recovery, T most) {
        const T now = extent({});
        goal = now - clamped((now - target) * recovery, -most, most);
    }

    /// Makes it a damped spring between points of about that `mobility`. A soft one is taken at the start of the
    /// substep, which keeps its energy; a stiff one at the end, which keeps it stable.
    void spring_toward(T target, T stiffness, T damping, T mobility, T h) {
        const T now = extent({});
        const T kh2 = stiffness * h * h;
        const T resistance = greater(kh2 * clamped(2 * kh2 * mobility, least_implicit, T(1)) + damping * h, tiny<T>);
        goal = now - (now - target) * kh2 / resistance;
        give += 1 / resistance;
    }

    [[nodiscard]] bool can_slip() const { return friction > 0 || limit > 0; }
    [[nodiscard]] bool is_distance() const { return axis == V2<T>{}; }
    [[nodiscard]] V2<T> motion(const Nodes<T>& nodes) const {
        return ends[0].read(nodes.move.data()) - ends[1].read(nodes.move.data());
    }
    [[nodiscard]] T extent(V2<T> motion) const {
        return is_distance() ? length(span + motion) : dot(span + motion, axis);
    }
    [[nodiscard]] T error(const Nodes<T>& nodes) const { return extent(motion(nodes)) - goal - give * pull; }
};

}  // namespace pliant::detail
