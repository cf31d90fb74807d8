#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/row.hpp>
#include <pliant/detail/solver/row_order.hpp>
#include <pliant/detail/solver/skyline.hpp>

// Constraints that are solved all at once, by Newton's method, so that no mass ratio matters.

namespace pliant::detail {

template <Scalar T>
class RowSystem {
public:
    std::vector<Row<T>> rows;

    /// Call after rows were added or removed.
    void arrange(const Nodes<T>& nodes) {
        const auto count = static_cast<std::uint32_t>(rows.size());
        order_.arrange(count, nodes.used, [&](std::uint32_t row, auto visit) {
            for_each_term(rows[row], {}, nodes, [&](std::uint32_t node, V2<T>) { visit(node); });
        });
        linear_.resize(count);
        steps_.resize(count);
        matrix_.clear();
        direct_ = order_.work() <= widest_band * widest_band * count;
        for (std::uint32_t place = 0; direct_ && place < count; ++place) matrix_.add_row(order_.first_coupled(place));
    }

    /// Takes each distance's direction from `lookahead` of the way
    /// through the substep. False if all is within tolerance.
    bool linearize(const Nodes<T>& nodes, T lookahead) {
        bool unmet = false;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Row<T>& row = rows[i];
            Linear& linear = linear_[i];
            linear.row = &row;
            linear.error = row.error(nodes);
            const bool idle = row.pull_only && row.pull <= 0 && linear.error < 0;
            unmet = unmet || (!idle && !row.can_slip() && absolute(linear.error) > row.tolerance);
            // A chain of strings tightens all together, so those that are nearly taut are tried as well.
            linear.active = !idle || linear.error > -(row.is_distance() ? Tuning<T>::nearly_taut * length(row.span)
                                                                        : row.tolerance);

            const V2<T> span = row.span + row.motion(nodes) * lookahead;
            const V2<T> along = !row.is_distance() ? row.axis : span == V2<T>{} ? V2<T>{1, 0} : normalized(span);
            linear.along = along;
            linear.motion_before = row.motion(nodes);
            linear.term_count = 0;
            for_each_term(row, along, nodes, [&](std::uint32_t node, V2<T> slope) {
                linear.terms[linear.term_count++] = {node, slope};
            });
            if (row.friction > 0) linear.active = linear_[i - 1].active || row.pull != 0;
            linear.pull_before = row.pull;
            linear.error_before = linear.error;
            linear.error -= change_of(linear, nodes);
        }
        return unmet;
    }

    /// One Newton step on what `linearize` found.
    void step(Nodes<T>& nodes) {
        if (!direct_) return sweep(nodes);
        // A row that would pass its limit is set to that limit, and the rest are solved again without it.
        int attempts = 0;
        do {
            solve_active(nodes);
        } while ((let_go(nodes) || let_slip(nodes)) && ++attempts < most_attempts);
        for (const Linear& linear : linear_) add_pull(linear, nodes, linear.active ? linear.step : 0);

        const T share = trusted_share(nodes);
        if (share >= 1) return;
        for (const Linear& linear : linear_)
            add_pull(linear, nodes, (linear.pull_before - linear.row->pull) * (1 - share));
        sweep(nodes);
    }

    [[nodiscard]] bool is_direct() const { return direct_; }

private:
    using Precise = typename ScalarTraits<T>::Precise;
    static constexpr int most_attempts = 16;
    static constexpr T widest_turn = T(0.25);         // rad, of a link in one step.
    static constexpr T fair_gain = T(0.75);           // An exact step gains all of its cost.
    static constexpr std::uint64_t widest_band = 40;  // Past this, factoring costs more than a game can pay.

    /// How a row's error depends on one node's move.
    struct Term {
        std::uint32_t node;
        V2<T> slope;
    };

    struct Linear {
        Row<T>* row = nullptr;
        std::array<Term, 4> terms{};
        std::size_t term_count = 0;
        T error = 0;  ///< Less `change_of`, so that the sum of the two stays true as the nodes are moved.
        V2<T> along{};
        V2<T> motion_before{};
        T error_before = 0;
        T pull_before = 0;
        T step = 0;  ///< The pull that it still needs.
        bool active = false;
    };

    template <class Visit>
    static void for_each_term(const Row<T>& row, V2<T> along, const Nodes<T>& nodes, Visit visit) {
        for (const Handle<T>& end : row.ends) {
            if (nodes.weight[end.a] > 0) visit(end.a, end.rigid ? along : along * end.place.x);
            if (nodes.weight[end.b] > 0 && end.b != end.a) {
                visit(end.b, end.rigid ? V2<T>{cross(end.place, along), 0} : along * end.place.y);
            }
            along = -along;
        }
    }

    /// How much a unit pull of one row reduces another's error.
    static Precise coupling(const Linear& one, const Linear& other, const Nodes<T>& nodes) {
        if (!one.active || !other.active) return 0;
        Precise sum = &one == &other ? static_cast<Precise>(one.row->give) : 0;
        for (std::size_t i = 0; i < one.term_count; ++i) {
            for (std::size_t j = 0; j < other.term_count; ++j) {
                if (one.terms[i].node != other.terms[j].node) continue;
                sum += static_cast<Precise>(nodes.weight[one.terms[i].node]) *
                       dot(converted<Precise>(one.terms[i].slope), converted<Precise>(other.terms[j].slope));
            }
        }
        return sum;
    }

    static void add_pull(const Linear& linear, Nodes<T>& nodes, T amount) {
        linear.row->pull += amount;
        for (std::size_t i = 0; i < linear.term_count; ++i) {
            const Term& term = linear.terms[i];
            nodes.move[term.node] -= term.slope * (amount * nodes.weight[term.node]);
        }
    }

    static T change_of(const Linear& linear, const Nodes<T>& nodes) {
        T sum = -linear.row->give * linear.row->pull;
        for (std::size_t i = 0; i < linear.term_count; ++i)
            sum += dot(linear.terms[i].slope, nodes.move[linear.terms[i].node]);
        return sum;
    }

    void solve_active(const Nodes<T>& nodes) {
        const auto at = [&](std::uint32_t place) -> Linear& { return linear_[order_.row_at(place)]; };
        matrix_.factor([&](std::uint32_t i, std::uint32_t j) { return coupling(at(i), at(j), nodes); });
        for (std::uint32_t i = 0; i < rows.size(); ++i)
            steps_[i] = static_cast<Precise>(at(i).error + change_of(at(i), nodes));
        matrix_.solve(steps_);
        for (std::uint32_t i = 0; i < rows.size(); ++i) at(i).step = static_cast<T>(steps_[i]);
    }

    static T wanted(const Linear& linear) { return linear.row->pull + linear.step; }

    static void hold_at(Linear& linear, Nodes<T>& nodes, T pull) {
        add_pull(linear, nodes, pull - linear.row->pull);
        linear.active = false;
        linear.step = 0;
    }

    bool let_go(Nodes<T>& nodes) {
        bool any = false;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (!linear_[i].active || !rows[i].pull_only || wanted(linear_[i]) >= 0) continue;
            hold_at(linear_[i], nodes, 0);
            if (i + 1 < rows.size() && rows[i + 1].friction > 0) hold_at(linear_[i + 1], nodes, 0);
            any = true;
        }
        return any;
    }

    [[nodiscard]] T grip_of(std::size_t i) const {
        return rows[i].friction > 0 ? rows[i].friction * greater(wanted(linear_[i - 1]), T(0)) : rows[i].limit;
    }

    bool let_slip(Nodes<T>& nodes) {
        constexpr T leeway = T(1.05);  // Slipping changes the load a little, which isn't worth another attempt.
        bool any = false;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (!rows[i].can_slip()) continue;
            const T grip = grip_of(i);
            if (absolute(wanted(linear_[i])) <= (rows[i].friction > 0 ? leeway * grip : grip)) continue;
            hold_at(linear_[i], nodes, clamped(wanted(linear_[i]), -grip, grip));
            any = true;
        }
        return any;
    }

    /// How much of the step just taken to keep. Conflicting rows can ask for anything, so a step is cut back to where
    /// it takes out the most energy, and to where the links have turned too little to make it untrue.
    [[nodiscard]] T trusted_share(const Nodes<T>& nodes) const {
        T greatest = 0;
        if constexpr (ShortRanged<T>) {
            for (const Linear& linear : linear_)
                greatest = greater(greatest, absolute(linear.row->pull - linear.pull_before));
        }
        const T zoom = magnifier(greatest);
        T gain = 0;
        T cost = 0;
        T share = 1;
        for (const Linear& linear : linear_) {
            const Row<T>& row = *linear.row;
            const T added = (row.pull - linear.pull_before) * zoom;
            gain += added * linear.error_before;
            cost += added * (linear.error_before - linear.error - change_of(linear, nodes));
            if (!row.is_distance()) continue;
            const T turn = cross(linear.along, row.motion(nodes) - linear.motion_before);
            const T widest = widest_turn * length(row.span);
            if (absolute(turn) > widest && widest > row.tolerance) share = lesser(share, widest / absolute(turn));
        }
        if (!is_finite(cost)) return 0;
        return gain < cost * fair_gain && cost > tiny<T> ? clamped(gain / cost, T(0), share) : share;
    }

    /// Gauss-Seidel, for when the direct way is too dear or falls short.
    void sweep(Nodes<T>& nodes) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            linear_[i].active = true;
            linear_[i].step = 0;
            const auto mobility = static_cast<T>(coupling(linear_[i], linear_[i], nodes));
            if (mobility <= 0) continue;
            T pull = rows[i].pull + (linear_[i].error + change_of(linear_[i], nodes)) / mobility;
            if (rows[i].pull_only) pull = greater(pull, T(0));
            if (rows[i].can_slip()) pull = clamped(pull, -grip_of(i), grip_of(i));
            add_pull(linear_[i], nodes, pull - rows[i].pull);
        }
    }

    RowOrder order_;
    std::vector<Linear> linear_;  ///< One for each row.
    Skyline<Precise> matrix_;
    std::vector<Precise> steps_;
    bool direct_ = true;
};

}  // namespace pliant::detail
