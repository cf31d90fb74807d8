#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/band_order.hpp>
#include <pliant/detail/base/block_skyline.hpp>
#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/elements/linearization.hpp>
#include <pliant/detail/elements/shape_match.hpp>

namespace pliant::detail {

/// How much of the stiffness K and the damping C an effective mass matrix has.
template <Scalar T>
struct MassWeights {
    T span = 0;  ///< s. Its square is the weight of K.
    T lag = 0;   ///< s, the weight of C.

    bool operator==(const MassWeights&) const = default;
};

/// What a matrix was factored for. The rest of it follows from this and the body.
template <Scalar T>
struct MatrixPose {
    MassWeights<T> weights{};
    std::vector<V2<T>> positions{};  ///< m. Empty if it is out of date.
};

/// The matrix A = M + span^2 K + lag C, factored (Newmark 1959). With A in the place of its masses, none of a body's
/// vibrations is faster than 1 / span. The slow ones hardly change, no energy is lost, and statics are exact.
template <Scalar T>
class EffectiveMass {
public:
    MatrixPose<T> pose;
    T overload = 1;  ///< Of the flow that it was last made for. See `overload_of`.

    /// Numbers the masses for a narrow band, and returns its mean width in masses.
    std::size_t arrange(const Linearization<T>& linear, std::size_t count) {
        order_.edges.clear();
        for (const auto& term : linear.terms) {
            if (term.is_wide) continue;
            for (const auto& one : linear.slopes_of(term)) {
                for (const auto& other : linear.slopes_of(term)) {
                    if (one.mass != other.mass) order_.edges.emplace_back(one.mass, other.mass);
                }
            }
        }
        outdate();
        return order_.arrange(static_cast<std::uint32_t>(count));
    }

    /// Call after a change of stiffness.
    void outdate() {
        pose.weights = {};
        pose.positions.clear();
    }

    /// `linear` is about the positions `x`.
    void factor(const Linearization<T>& linear, const RestShape<T>& shape, const T* inverse_masses, const V2<T>* x,
                MassWeights<T> weights) {
        const std::size_t count = order_.place.size();
        pose.weights = weights;
        pose.positions.assign(x, x + count);
        pose_rotation_ = best_fit(shape, x).rotation;
        turn_ = {1, 0};
        answers_.clear();
        roots_.resize(count);
        for (std::size_t i = 0; i < count; ++i) roots_[i] = square_root(Precise(inverse_masses[i]));

        const Precise pull = weighed(shape.stiffness, T(0));
        matrix_.reset(order_.first, 1 + pull);
        for (const auto& term : linear.terms) {
            if (!term.is_wide) add_to_band(linear.slopes_of(term), weighed(term.stiffness, term.damping));
        }
        Precise stiffest = 1;
        for (std::uint32_t row = 0; row < count; ++row) stiffest = greater(stiffest, matrix_.trace(row));
        tolerance_ = T(Precise(staleness) / stiffest);
        matrix_.factor();

        gains_.clear();
        for (const auto& term : linear.terms) {
            if (!term.is_wide) continue;
            add_column(weighed(term.stiffness, term.damping), [&](Point* column) {
                for (const auto& slope : linear.slopes_of(term)) column[order_.place[slope.mass]] += scaled(slope);
            });
        }
        if (pull > 0) spare_rigid_motion(shape, pull);
    }

    /// Turns the matrix with the body. False if it must be factored again: where an element has turned or stretched by
    /// itself, the matrix no longer holds its stiffness in check.
    [[nodiscard]] bool follow(const RestShape<T>& shape, const V2<T>* x, MassWeights<T> weights) {
        if (pose.positions.empty() || weights != pose.weights) return false;
        turn_ = turned_back(best_fit(shape, x).rotation, pose_rotation_);
        return std::all_of(order_.edges.begin(), order_.edges.end(), [&](const BandOrder::Edge& edge) {
            if (edge.first > edge.second) return true;
            const V2<T> before = pose.positions[edge.first] - pose.positions[edge.second];
            const V2<T> change = turned_back(x[edge.first] - x[edge.second], turn_) - before;
            return length_squared(change) + absolute(dot(change, before)) / 4 <= tolerance_ * length_squared(before);
        });
    }

    /// How stale a matrix would get by moving at `v` for the time h, or has got by a jump of the positions. Past 1 it
    /// is no guide even for one substep.
    [[nodiscard]] T roughness(const RestShape<T>& shape, const V2<T>* x, const V2<T>* v, T spin, T h) const {
        const V2<T> turn = turned_back(best_fit(shape, x).rotation, pose_rotation_);
        T greatest = 0;
        for (const auto& [a, b] : order_.edges) {
            if (a > b) continue;
            const V2<T> side = x[a] - x[b];
            const T jump = length_squared(side - turned(pose.positions[a] - pose.positions[b], turn)) / 4;
            const T square = greater(length_squared((v[a] - v[b] - perp(side) * spin) * h), jump);
            if (square > greatest * length_squared(side)) greatest = square / greater(length_squared(side), tiny<T>);
        }
        return greatest / greater(tolerance_, tiny<T>);
    }

    /// 1/s, of the edge whose length changes fastest.
    [[nodiscard]] T strain_rate(const V2<T>* x, const V2<T>* v) const {
        T greatest = 0;
        for (const auto& [a, b] : order_.edges) {
            if (a > b) continue;
            const V2<T> side = x[a] - x[b];
            greatest = greater(greatest, absolute(dot(v[a] - v[b], side)) / greater(length_squared(side), tiny<T>));
        }
        return greatest;
    }

    /// Multiplies accelerations or changes of velocity by A^-1 M. Those of pinned masses stay.
    void filter(V2<T>* values) { filter(values, converted<Precise>(turn_)); }

    /// Likewise, for values of which most are zero. A small body remembers how it answers a push at each mass.
    PLIANT_FLATTEN void filter_few(const V2<T>* values, V2<T>* out) {
        constexpr std::size_t most_masses = 64;
        const std::size_t count = roots_.size();
        if (count > most_masses) return filter(std::copy_n(values, count, out) - count);
        if (answers_.empty()) answer_of_.assign(count, none);
        std::fill_n(out, count, V2<T>{});
        for (MassIndex i = 0; i < count; ++i) {
            if (values[i] == V2<T>{}) continue;
            if (answer_of_[i] == none) learn_answer(i);
            const V2<T> push = turned_back(values[i], turn_);
            combine(out, out, &answers_[answer_of_[i]], push.x, count);
            combine(out, out, &answers_[answer_of_[i] + count], push.y, count);
        }
        for_lanes<T>(count, [=, turn = turn_](auto at) { at.set(out, turned(at(out), at.all(turn))); });
    }

private:
    using Precise = typename ScalarTraits<T>::Precise;
    using Point = V2<Precise>;
    using Slope = typename Linearization<T>::Slope;

    static constexpr T staleness = T(0.1);  ///< Of a mass, the most by which the matrix may be off.

    void filter(V2<T>* values, Point turn) {
        const std::size_t count = roots_.size();
        work_.resize(count);
        for (std::size_t i = 0; i < count; ++i)
            work_[order_.place[i]] =
                roots_[i] > 0 ? turned_back(converted<Precise>(values[i]), turn) / roots_[i] : Point{};
        solve(work_.data());
        for (std::size_t i = 0; i < count; ++i) {
            if (roots_[i] > 0) values[i] = converted<T>(turned(work_[order_.place[i]] * roots_[i], turn));
        }
    }

    PLIANT_NOINLINE void learn_answer(MassIndex mass) {
        const std::size_t count = roots_.size();
        answers_.reserve(2 * count * count);
        answer_of_[mass] = static_cast<std::uint32_t>(answers_.size());
        for (const V2<T> push : {V2<T>{1, 0}, V2<T>{0, 1}}) {
            V2<T>* answer = &*answers_.insert(answers_.end(), count, V2<T>{});
            answer[mass] = push;
            filter(answer, {1, 0});
        }
    }

    [[nodiscard]] Precise weighed(T stiffness, T damping) const {
        const auto span = Precise(pose.weights.span);
        return Precise(stiffness) * span * span + Precise(damping) * Precise(pose.weights.lag);
    }

    /// The unknowns are scaled by the roots of the masses, which makes M the identity and leaves out the pins.
    [[nodiscard]] Point scaled(const Slope& slope) const {
        return converted<Precise>(slope.gradient) * roots_[slope.mass];
    }

    void add_to_band(std::span<const Slope> slopes, Precise weight) {
        for (const Slope& one : slopes) {
            const Point weighted = scaled(one) * weight;
            const std::uint32_t row = order_.place[one.mass];
            for (const Slope& other : slopes) {
                if (order_.place[other.mass] <= row)
                    matrix_.add(row, order_.place[other.mass], weighted, scaled(other));
            }
        }
    }

    /// Adds weight x u u' to the factored matrix (Sherman and Morrison 1950). `fill` writes u.
    template <class Fill>
    void add_column(Precise weight, Fill fill) {
        const std::size_t count = roots_.size();
        work_.assign(count, {});
        fill(work_.data());
        columns_.resize(gains_.size() * count);
        columns_.insert(columns_.end(), work_.begin(), work_.end());
        Point* answer = &columns_[gains_.size() * count];
        solve(answer);
        gains_.push_back(weight / (1 + weight * product(work_.data(), answer)));
    }

    /// Shape matching pulls at every mass, but not against the body's motion as a whole.
    void spare_rigid_motion(const RestShape<T>& shape, Precise pull) {
        Precise gyration = 0;
        for (std::size_t i = 0; i < roots_.size(); ++i)
            gyration += length_squared(converted<Precise>(shape.offsets[i])) * Precise(shape.shares[i]);
        const auto exempt = [&](auto motion_at) {
            add_column(-pull, [&](Point* column) {
                for (std::size_t i = 0; i < roots_.size(); ++i) {
                    if (roots_[i] > 0) column[order_.place[i]] = motion_at(i) * square_root(Precise(shape.shares[i]));
                }
            });
        };
        exempt([](std::size_t) { return Point{1, 0}; });
        exempt([](std::size_t) { return Point{0, 1}; });
        const Point turn = converted<Precise>(perp(pose_rotation_)) / square_root(greater(gyration, tiny<Precise>));
        exempt([&](std::size_t i) { return turned(converted<Precise>(shape.offsets[i]), turn); });
    }

    [[nodiscard]] Precise product(const Point* a, const Point* b) const {
        Precise sum = 0;
        for (std::size_t i = 0; i < roots_.size(); ++i) sum += dot(a[i], b[i]);
        return sum;
    }

    void solve(Point* values) {
        const std::size_t count = roots_.size();
        amounts_.clear();
        for (std::size_t k = 0; k < gains_.size(); ++k)
            amounts_.push_back(gains_[k] * product(&columns_[k * count], values));
        matrix_.solve(values);
        for (std::size_t k = 0; k < gains_.size(); ++k) {
            for (std::size_t i = 0; i < count; ++i) values[i] -= columns_[k * count + i] * amounts_[k];
        }
    }

    BandOrder order_;
    BlockSkyline<Precise> matrix_;
    std::vector<Precise> roots_;  ///< Of the inverse masses.
    std::vector<Point> columns_;  ///< For each term outside the band: what the matrix before it makes of its gradient.
    std::vector<Precise> gains_, amounts_;
    std::vector<Point> work_;
    std::vector<V2<T>> answers_;            ///< To a push along x and to one along y, as it was posed.
    std::vector<std::uint32_t> answer_of_;  ///< By mass: where those begin, or `none`.

    V2<T> pose_rotation_{1, 0};
    V2<T> turn_{1, 0};  ///< Of the body since then.
    T tolerance_ = 0;
};

}  // namespace pliant::detail
