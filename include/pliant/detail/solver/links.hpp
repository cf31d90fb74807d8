#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/link_rows.hpp>
#include <pliant/detail/solver/skyline.hpp>

// Rigid links, solved all at once by Newton's method, so that a mass ratio doesn't matter.
//
// A taut rope is also stiff sideways, by its tension over its link length. The island takes enough substeps for the
// tension of the last step. In a sudden snap, a mass too light for it is lent inertia for that substep (Andrews,
// Teichmann and Kry 2017), which leaves every static force as it is.

namespace pliant::detail {

template <Scalar T>
class LinkSolver {
public:
    void begin_step(Island<T>& island) {
        order_.collect(island, rows_);
        matrix_.clear();
        if (rows_.empty()) return;
        steps_.resize(rows_.size());
        inertia_.resize(island.nodes.used);

        std::size_t work = 0;
        for (std::uint32_t i = 0; i < rows_.size(); ++i) work += squared(std::size_t{i - rows_[i].first_coupled});
        direct_ = work <= widest_band * widest_band * rows_.size();
        for (std::size_t i = 0; direct_ && i < rows_.size(); ++i) matrix_.add_row(rows_[i].first_coupled);
    }

    [[nodiscard]] bool empty() const { return rows_.empty(); }

    /// 1/s: the highest sideways frequency that the present tensions give.
    [[nodiscard]] T sideways_rate() const {
        T square = 0;
        for (const LinkRow<T>& row : rows_) {
            const T weight = greater(row.true_weights[0], row.true_weights[1]);
            if (row.has_direction()) square = greater(square, 4 * weight * row.link->peak / row.link->length);
        }
        return square_root(square);
    }

    void begin_substep(Island<T>& island) {
        Nodes<T>& nodes = island.nodes;
        const T h = island.h;
        const T fastest = island.state->meters(Tune::link_recovery_speed) * h;
        for (LinkRow<T>& row : rows_) {
            for (std::size_t end = 0; end < 2; ++end) {
                row.ends[end] = row.actors[end]->handle(nodes, row.nodes[end]);
                row.actors[end]->pushed = true;
                nodes.weight[row.ends[end].a] = row.true_weights[end];
            }
            row.span = (row.actors[0]->body->origin - row.actors[1]->body->origin) +
                       (nodes.start[row.nodes[0]] - nodes.start[row.nodes[1]]);
            const T now = row.has_direction() ? length(row.span) : dot(row.span, row.axis);
            const T excess = now - row.link->length;
            const bool slack = row.link->pull_only && row.has_direction() && excess < 0;
            row.goal = slack ? row.link->length : now - clamped(excess * Tune::link_recovery, -fastest, fastest);
            row.give = link_give * (row.true_weights[0] + row.true_weights[1]);
            row.pull = row.link->tension * h * h;
        }
        lend_inertia(nodes, h);
        for (LinkRow<T>& row : rows_) row.pull = 0;
    }

    void solve(Nodes<T>& nodes) {
        for (int pass = 0; pass < Tune::link_passes; ++pass) {
            // Acting along the links as they were keeps a swing's energy. Only a hard case needs them as they will be.
            const T worst = measure(nodes, pass == 0 ? Tune::link_lookahead : 1);
            if (pass > 0 && worst < Tune::link_tolerance) return;
            if (pass > 0) lend_inertia(nodes, 0);
            if (direct_) {
                solve_together(nodes);
            } else {
                solve_in_turn(nodes);
            }
        }
    }

    void end_substep(const Island<T>& island) {
        const T per_square = 1 / squared(island.h);
        for (const LinkRow<T>& row : rows_) {
            if (row.axis.x > 0) row.link->tension = row.pull * per_square;
        }
        for (const LinkRow<T>& row : rows_) {
            if (row.axis.x > 0) continue;
            Link<T>& link = *row.link;
            const T tension = row.pull * per_square;
            link.tension = row.has_direction() ? tension : length(V2<T>{link.tension, tension});
            link.force += link.tension / T(island.substeps);
            link.peak = greater(island.substep == 0 ? T(0) : link.peak, link.tension);
        }
    }

private:
    using Tune = Tuning<T>;
    using Precise = typename ScalarTraits<T>::Precise;
    static constexpr std::size_t widest_band = 40;  // Past this, factoring costs more than a game can pay.
    static constexpr T link_give = T(1e-6);

    /// Makes each mass heavy enough for the sideways stiffness of its links. With `h`, that mass's move is redone.
    void lend_inertia(Nodes<T>& nodes, T h) {
        for (const LinkRow<T>& row : rows_) inertia_[row.ends[0].a] = inertia_[row.ends[1].a] = 0;
        for (const LinkRow<T>& row : rows_) {
            if (!row.has_direction() || row.pull <= 0) continue;
            for (const Handle<T>& end : row.ends) inertia_[end.a] += row.pull / row.link->length;
        }
        for (const LinkRow<T>& row : rows_) {
            for (const Handle<T>& end : row.ends) {
                const T excess = nodes.weight[end.a] * inertia_[end.a];
                if (end.rigid || excess <= 1) continue;
                nodes.weight[end.a] /= excess;
                if (h > 0) nodes.move[end.a] = lerp(nodes.launch[end.a] * h, nodes.move[end.a], 1 / excess);
            }
        }
    }

    static T error_of(const LinkRow<T>& row, const Nodes<T>& nodes, V2<T>& motion) {
        motion = row.ends[0].read(nodes.move.data()) - row.ends[1].read(nodes.move.data());
        const T now = row.has_direction() ? length(row.span + motion) : dot(row.span + motion, row.axis);
        return now - row.goal - row.give * row.pull;
    }

    static bool can_slacken(const LinkRow<T>& row) { return row.link->pull_only && row.has_direction(); }

    /// Returns the worst error, as a share of the link's length.
    T measure(const Nodes<T>& nodes, T lookahead) {
        T worst = 0;
        for (LinkRow<T>& row : rows_) {
            V2<T> motion;
            row.error = error_of(row, nodes, motion);
            const V2<T> span = row.span + motion * lookahead;
            row.along = !row.has_direction() ? row.axis : span == V2<T>{} ? V2<T>{1, 0} : normalized(span);

            const bool idle = can_slacken(row) && row.pull <= 0 && row.error < 0;
            row.taut = !(idle && row.error < -Tune::nearly_taut * row.link->length) && !row.actors[0]->broken &&
                       !row.actors[1]->broken;
            if (row.taut && !idle && row.has_direction())
                worst = greater(worst, absolute(row.error) / row.link->length);
        }
        return worst;
    }

    /// How much a unit pull of one row shortens another.
    static Precise coupling(const LinkRow<T>& one, const LinkRow<T>& other, const T* weight) {
        const auto precise = [](auto value) { return static_cast<Precise>(value); };
        const V2<Precise> p = converted<Precise>(one.along);
        const V2<Precise> q = converted<Precise>(other.along);
        Precise sum = 0;
        for (std::size_t i = 0; i < 2; ++i) {
            for (std::size_t j = 0; j < 2; ++j) {
                const Handle<T>& a = one.ends[i];
                const Handle<T>& b = other.ends[j];
                if (a.a != b.a) continue;
                Precise shared = precise(weight[a.a]) * dot(p, q);
                if (a.rigid) {
                    shared += precise(weight[a.b]) * cross(converted<Precise>(a.place), p) *
                              cross(converted<Precise>(b.place), q);
                }
                sum += i == j ? shared : -shared;
            }
        }
        return &one == &other ? sum + precise(one.give) : sum;
    }

    static void add_pull(LinkRow<T>& row, Nodes<T>& nodes, T amount) {
        row.pull += amount;
        row.ends[0].push(nodes.move.data(), nodes.weight.data(), row.along * -amount);
        row.ends[1].push(nodes.move.data(), nodes.weight.data(), row.along * amount);
    }

    void solve_together(Nodes<T>& nodes) {
        // A string that would have to push lets go, and the rest are solved again without it.
        for (int attempt = 0; attempt < Tune::link_passes; ++attempt) {
            matrix_.factor([&](std::uint32_t i, std::uint32_t j) {
                return rows_[i].taut && rows_[j].taut ? coupling(rows_[i], rows_[j], nodes.weight.data()) : Precise(0);
            });
            for (std::size_t i = 0; i < rows_.size(); ++i) steps_[i] = static_cast<Precise>(rows_[i].error);
            matrix_.solve(steps_);
            if (!let_go(nodes)) {
                for (std::size_t i = 0; i < rows_.size(); ++i) add_pull(rows_[i], nodes, static_cast<T>(steps_[i]));
                return;
            }
        }
        solve_in_turn(nodes);
    }

    bool let_go(Nodes<T>& nodes) {
        bool any = false;
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            LinkRow<T>& row = rows_[i];
            if (!row.taut || !can_slacken(row) || row.pull + static_cast<T>(steps_[i]) >= 0) continue;
            add_pull(row, nodes, -row.pull);
            row.taut = false;
            any = true;
        }
        V2<T> motion;
        for (std::size_t i = 0; any && i < rows_.size(); ++i) rows_[i].error = error_of(rows_[i], nodes, motion);
        return any;
    }

    /// One Gauss-Seidel sweep.
    void solve_in_turn(Nodes<T>& nodes) {
        for (LinkRow<T>& row : rows_) {
            if (!row.taut) continue;
            V2<T> motion;
            const T amount = error_of(row, nodes, motion) / static_cast<T>(coupling(row, row, nodes.weight.data()));
            add_pull(row, nodes, can_slacken(row) ? greater(amount, -row.pull) : amount);
        }
    }

    LinkOrder<T> order_;
    std::vector<LinkRow<T>> rows_;
    Skyline<Precise> matrix_;
    std::vector<Precise> steps_;
    std::vector<T> inertia_;  ///< kg, by node.
    bool direct_ = true;
};

}  // namespace pliant::detail
