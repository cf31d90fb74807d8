#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/solver/motion.hpp>

namespace pliant::detail {

/// How a row's velocity depends on one node's.
template <Scalar T>
struct Term {
    std::uint32_t node = 0;
    V2<T> slope{};
    bool can_move = true;  ///< False for a pin, which couples no rows.
};

/// One equation of a link or joint: its terms' velocity + bias + compliance x impulse = 0, unless the impulse is at a
/// limit.
template <Scalar T>
struct Row {
    std::uint32_t begin = 0;  ///< Of its terms.
    std::uint32_t end = 0;
    T bias = 0;        ///< m/s.
    T compliance = 0;  ///< 1/kg.
    T impulse = 0;     ///< N s, accumulated in this solve. Negative if it pulls.
    T least = 0;       ///< N s, if it `is_limited`.
    T most = 0;
    T change = 0;   ///< Of the impulse, in the last sweep.
    T heading = 0;  ///< Where the sweeps have been taking it.
    bool is_limited = false;
    bool is_active = true;  ///< It is in the matrix. Otherwise it stays at a limit.
    bool is_eager = false;  ///< It is so nearly active that it is tried whenever another becomes so.

    void limit(T lower, T upper) {
        least = lower;
        most = upper;
        is_limited = true;
    }

    void narrow(T strongest) {
        limit(is_limited ? greater(least, -strongest) : -strongest, is_limited ? lesser(most, strongest) : strongest);
    }

    void turn_off() {
        limit(0, 0);
        bias = compliance = 0;
    }

    /// Makes it a damped spring that is off by `error`, between points of about that inverse mass. A soft one is taken
    /// at the start of the substep, which keeps its energy; a stiff one at the end, which keeps it stable.
    void make_spring(T error, T stiffness, T damping, T inverse_mass, const Island<T>& island) {
        constexpr T least_implicit = T(0.05);
        const T h = island.h;
        const T kh2 = stiffness * h * h;
        const T resistance =
            greater(kh2 * clamped(2 * kh2 * inverse_mass, least_implicit, T(1)) + damping * h, tiny<T>);
        bias += error * stiffness * h / resistance;
        compliance = h / island.solve_time() / resistance;
    }
};

/// Builds the rows of an island's links and joints. They keep their order and their terms' nodes throughout a step.
template <Scalar T>
struct Rows {
    std::vector<Row<T>> list;
    std::vector<Term<T>> terms;
    T strongest = 0;  ///< N s: an impulse at which mending an error is futile.

    /// Empties a row but for its impulse. The terms that are added next are its own.
    Row<T>& begin(std::uint32_t number) {
        const auto first = static_cast<std::uint32_t>(terms.size());
        current_ = number;
        return list[number] = {.begin = first, .end = first, .impulse = list[number].impulse};
    }

    void add_term(std::uint32_t node, V2<T> slope, bool can_move) {
        terms.push_back({node, slope, can_move});
        ++list[current_].end;
    }

    /// The part of a point's velocity along `axis`, and `twist` times its spin, that comes from its body's center and
    /// angle.
    void add_whole(const Nodes<T>& nodes, const SolverBody<T>& own, V2<T> point, V2<T> axis, T twist = 0) {
        const Prepared<T>& parts = own.parts();
        if (parts.pinned || (!own.is_rigid && parts.rings.rest <= 0)) return;
        add_term(own.center, axis, true);
        add_term(own.angle(), {own.is_whole ? cross(point - nodes.x[own.center], axis) + twist : T(0), 0}, true);
    }

    [[nodiscard]] T velocity_of(const Row<T>& row, const V2<T>* v) const {
        T sum = 0;
        for (std::uint32_t i = row.begin; i < row.end; ++i) sum += dot(terms[i].slope, v[terms[i].node]);
        return sum;
    }

    [[nodiscard]] T inverse_mass_of(const Row<T>& row, const Nodes<T>& nodes) const {
        T sum = 0;
        for (std::uint32_t i = row.begin; i < row.end; ++i)
            sum += length_squared(terms[i].slope) * nodes.inverse_mass[terms[i].node];
        return sum;
    }

    void push(const Row<T>& row, T impulse, Nodes<T>& nodes) const {
        for (std::uint32_t i = row.begin; i < row.end; ++i)
            nodes.v[terms[i].node] += terms[i].slope * (impulse * nodes.inverse_mass[terms[i].node]);
    }

    /// Has a row mend a share of its `error`, unless that is within `slop`. It gives up as its impulse mounts, or a
    /// jammed one would be a motor without limit.
    void mend(Row<T>& row, T error, T slop, T fastest, T h) const {
        if (absolute(error) > slop) row.bias += clamped(error * Tuning<T>::recovery / h, -fastest, fastest);
        row.compliance = absolute(row.bias) / strongest;
    }

private:
    std::uint32_t current_ = 0;
};

/// m/s, by which a point's move in a substep falls short of its velocity, because its body turns.
template <Scalar T>
V2<T> curving_of(const Island<T>& island, const SolverBody<T>& own, V2<T> point) {
    const Nodes<T>& nodes = island.nodes;
    return own.is_whole ? (nodes.x[own.center] - point) * (squared(nodes.v[own.angle()].x) * island.h / 2) : V2<T>{};
}

}  // namespace pliant::detail
