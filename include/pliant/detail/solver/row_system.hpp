#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/solver/contact_batch.hpp>
#include <pliant/detail/solver/joint_rows.hpp>
#include <pliant/detail/solver/link_rows.hpp>
#include <pliant/detail/solver/row_order.hpp>
#include <pliant/detail/solver/skyline.hpp>

namespace pliant::detail {

/// Solves an island's links and joints exactly, so that no mass ratio matters. Contacts stay out of the matrix, so it
/// is narrow: a rope, a ragdoll or a vehicle takes linear time.
template <Scalar T>
class RowSystem {
public:
    void begin_step(Island<T>& island) {
        rows_.list.clear();
        links_.begin_step(island, rows_);
        joints_.begin_step(island, rows_);
        groups_.clear();
    }

    [[nodiscard]] std::size_t size() const { return rows_.list.size(); }

    /// Before a solve. Unless that `moves` the bodies, it only sets their final velocities.
    void aim(Island<T>& island, bool moves) {
        if (rows_.list.empty()) return;
        T speed = island.state->meters(Tune::futile_speed);
        for (const SolverBody<T>& own : island.bodies) {
            if (own.is_tied) speed = greater(speed, 2 * farthest(own.sweep, Box<T>{}) / island.h);
        }
        rows_.strongest = island.mass * speed;
        rows_.terms.clear();
        links_.aim(island, rows_, moves);
        joints_.aim(island, rows_, moves);
        if (groups_.empty()) arrange(island.nodes);
        for (Group& group : groups_) reset(group);
    }

    /// Applies the accumulated impulses. Returns their work against the biases, and against the compliances.
    V2<T> warm_start(Nodes<T>& nodes) const {
        V2<T> work{};
        for (const Row<T>& row : rows_.list) {
            rows_.push(row, row.impulse, nodes);
            work += V2<T>{row.bias, row.compliance * row.impulse} * row.impulse;
        }
        return work;
    }

    void rescale(T share) {
        for (Row<T>& row : rows_.list) row.impulse *= share, row.heading = 0;
    }

    Progress<T> sweep(Island<T>& island) {
        Progress<T> progress;
        for (Row<T>& row : rows_.list) row.change = 0;
        for (Group& group : groups_) solve(island, group, progress);
        return progress;
    }

    void extrapolate(T momentum) {
        for (Row<T>& row : rows_.list) {
            row.impulse += row.heading * momentum;
            row.heading = row.heading * momentum + row.change;
        }
    }

    /// After a solve.
    void record(const Island<T>& island, bool moves) {
        links_.record(island, rows_, moves);
        joints_.record(island, rows_);
    }

    void end_step(const State<T>& state, ThreadResults<T>& results) const {
        links_.end_step(results);
        joints_.end_step(state, results);
    }

private:
    using Tune = Tuning<T>;
    using Precise = typename ScalarTraits<T>::Precise;
    static constexpr int most_factorings = 16;        // Of one group in one solve. Then it is swept.
    static constexpr std::uint64_t widest_band = 80;  // Past this, factoring costs more than a game can pay.

    struct Group {
        std::uint32_t begin, end;  ///< Of its places.
        bool is_narrow;
        bool is_stale = true;    ///< Its factors are out of date.
        bool is_linear = false;  ///< It has no limits and no links, so one factoring serves for the whole solve.
        int factorings = 0;
    };

    Row<T>& row_at(std::uint32_t place) { return rows_.list[order_.row_at(place)]; }

    void arrange(const Nodes<T>& nodes) {
        order_.arrange(static_cast<std::uint32_t>(size()), nodes.used, [&](std::uint32_t row, auto visit) {
            for (std::uint32_t i = rows_.list[row].begin; i < rows_.list[row].end; ++i) {
                if (rows_.terms[i].can_move) visit(rows_.terms[i].node);
            }
        });
        steps_.resize(size());
        spread_.resize(greater<std::size_t>(spread_.size(), nodes.x.size()));
        matrix_.clear();
        for (const auto [begin, end] : order_.groups()) {
            std::uint64_t work = 0;
            for (std::uint32_t place = begin; place < end; ++place)
                work += squared(std::uint64_t{place - order_.first_coupled(place)});
            groups_.push_back({begin, end, work <= widest_band * widest_band * (end - begin)});
            for (std::uint32_t place = begin; place < end; ++place)
                matrix_.add_row(groups_.back().is_narrow ? order_.first_coupled(place) : place);
        }
    }

    void reset(Group& group) {
        group = {group.begin, group.end, group.is_narrow, true, true};
        for (std::uint32_t place = group.begin; place < group.end; ++place) {
            Row<T>& row = row_at(place);
            group.is_linear = group.is_linear && !row.is_limited && !links_.has(order_.row_at(place));
            if (!row.is_limited) continue;
            row.impulse = clamped(row.impulse, row.least, row.most);
            row.is_active =
                (row.impulse > row.least && row.impulse < row.most) || (row.is_eager && row.least < row.most);
        }
    }

    [[nodiscard]] T residual_of(const Row<T>& row, const Nodes<T>& nodes) const {
        return rows_.velocity_of(row, nodes.v.data()) + row.bias + row.compliance * row.impulse;
    }

    void add_impulse(Row<T>& row, T amount, Nodes<T>& nodes) const {
        row.impulse += amount;
        row.change += amount;
        rows_.push(row, amount, nodes);
    }

    void set_impulse(Row<T>& row, T impulse, Nodes<T>& nodes) const {
        add_impulse(row, impulse - row.impulse, nodes);
        row.impulse = impulse;
    }

    void solve(Island<T>& island, Group& group, Progress<T>& progress) {
        const T tolerance = island.state->meters(Tune::tolerance);
        while (group.is_narrow && !(group.is_stale && group.factorings >= most_factorings)) {
            const T largest = find_residuals(island.nodes, group, tolerance);
            progress.largest = greater(progress.largest, largest);
            if (largest < tolerance / 4 && group.factorings > 0 && !group.is_stale) return;
            if (group.is_stale && factor(island.nodes, group)) find_residuals(island.nodes, group, tolerance);
            matrix_.solve(group.begin, group.end, steps_);
            for (std::uint32_t place = group.begin; place < group.end; ++place) {
                if (row_at(place).is_active) add_impulse(row_at(place), -static_cast<T>(steps_[place]), island.nodes);
            }
            group.is_stale = !group.is_linear && (hold_at_limits(island.nodes, group) || refit_links(island, group));
            if (!group.is_stale) return;
        }
        relax(island.nodes, group, progress);
    }

    /// Fills `steps_`, and activates the rows that want to leave their limits. Returns the largest residual.
    T find_residuals(Nodes<T>& nodes, Group& group, T tolerance) {
        T largest = 0;
        for (std::uint32_t place = group.begin; !group.is_linear && place < group.end; ++place) {
            Row<T>& row = row_at(place);
            if (!row.is_active && (row.impulse < row.least || row.impulse > row.most))
                set_impulse(row, clamped(row.impulse, row.least, row.most), nodes);
        }
        bool has_activated = false;
        for (std::uint32_t place = group.begin; place < group.end; ++place) {
            Row<T>& row = row_at(place);
            const T residual = row.is_limited && row.least == row.most ? T(0) : residual_of(row, nodes);
            steps_[place] = static_cast<Precise>(residual);
            if (!row.is_active && (residual > 0 ? row.impulse > row.least : row.impulse < row.most) &&
                absolute(residual) > tolerance)
                row.is_active = has_activated = group.is_stale = true;
            if (row.is_active && (group.is_stale || !matrix_.is_left_out(place)))
                largest = greater(largest, absolute(residual));
        }
        // A chain of strings tightens all together.
        for (std::uint32_t place = group.begin; has_activated && place < group.end; ++place)
            row_at(place).is_active = row_at(place).is_active || row_at(place).is_eager;
        return largest;
    }

    /// A row that the others imply hands its impulse to them. True if one did.
    bool factor(Nodes<T>& nodes, Group& group) {
        const auto for_each_term = [&](const Row<T>& row, auto visit) {
            for (std::uint32_t i = row.begin; i < row.end; ++i) visit(rows_.terms[i]);
        };
        std::uint32_t spread_row = none;
        matrix_.factor(group.begin, group.end, [&](std::uint32_t i, std::uint32_t j) {
            const Row<T>& row = row_at(i);
            if (!row.is_active || !row_at(j).is_active) return Precise(0);
            if (std::exchange(spread_row, i) != i) {
                for_each_term(row, [&](const Term<T>& term) {
                    spread_[term.node] +=
                        converted<Precise>(term.slope) * static_cast<Precise>(nodes.inverse_mass[term.node]);
                });
            }
            Precise sum = i == j ? static_cast<Precise>(row.compliance) : Precise(0);
            for_each_term(row_at(j),
                          [&](const Term<T>& term) { sum += dot(converted<Precise>(term.slope), spread_[term.node]); });
            if (i == j) for_each_term(row, [&](const Term<T>& term) { spread_[term.node] = {}; });
            return sum;
        });
        ++group.factorings;
        group.is_stale = false;
        bool any = false;
        for (std::uint32_t place = group.begin; place < group.end; ++place) {
            if (!row_at(place).is_active || !matrix_.is_left_out(place) || row_at(place).impulse == 0) continue;
            set_impulse(row_at(place), 0, nodes);
            any = true;
        }
        return any;
    }

    bool hold_at_limits(Nodes<T>& nodes, const Group& group) {
        bool any = false;
        for (std::uint32_t place = group.begin; place < group.end; ++place) {
            Row<T>& row = row_at(place);
            if (!row.is_limited || !row.is_active || (row.impulse >= row.least && row.impulse <= row.most)) continue;
            set_impulse(row, clamped(row.impulse, row.least, row.most), nodes);
            row.is_active = false;
            any = true;
        }
        return any;
    }

    /// The turning that a solve finds means nothing until the links are as stiff as their tensions make them.
    bool refit_links(const Island<T>& island, const Group& group) {
        bool any = false;
        if (4 * group.factorings > 3 * most_factorings) return false;
        for (std::uint32_t place = group.begin; place < group.end; ++place)
            any = links_.stiffen(island, rows_, order_.row_at(place)) || any;
        if (any || 2 * group.factorings > most_factorings) return any;
        for (std::uint32_t place = group.begin; place < group.end; ++place)
            any = links_.straighten(island, rows_, order_.row_at(place)) || any;
        return any;
    }

    /// Gauss-Seidel, for when the matrix is too dear.
    void relax(Nodes<T>& nodes, const Group& group, Progress<T>& progress) {
        for (std::uint32_t place = group.begin; place < group.end; ++place) {
            Row<T>& row = row_at(place);
            const T inverse_mass = rows_.inverse_mass_of(row, nodes) + row.compliance;
            const T before = row.impulse;
            const T wanted = inverse_mass > 0 ? before - residual_of(row, nodes) / inverse_mass : T(0);
            set_impulse(row, row.is_limited ? clamped(wanted, row.least, row.most) : wanted, nodes);
            const T speed = (row.impulse - before) * inverse_mass;
            progress += {absolute(speed), speed * (row.impulse - before), speed * row.heading};
        }
    }

    Rows<T> rows_;
    LinkRows<T> links_;
    JointRows<T> joints_;
    RowOrder order_;
    std::vector<Group> groups_;
    Skyline<Precise> matrix_;
    std::vector<Precise> steps_;       ///< By place.
    std::vector<V2<Precise>> spread_;  ///< By node: what a unit impulse of one row does to it. Zero between uses.
};

}  // namespace pliant::detail
