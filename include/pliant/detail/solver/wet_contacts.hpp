#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/contact_batch.hpp>
#include <pliant/detail/solver/island.hpp>

namespace pliant::detail {

/// How a measure of one edge of a body changes with the nodes: its two masses, and the body's center and angle.
template <Scalar T>
struct EdgeSlopes {
    std::array<std::uint32_t, 4> nodes{};
    std::array<V2<T>, 4> slopes{};

    [[nodiscard]] T rate(const Nodes<T>& all) const {
        T sum = 0;
        for (std::size_t i = 0; i < nodes.size(); ++i) sum += dot(slopes[i], all.v[nodes[i]]);
        return sum;
    }

    [[nodiscard]] T inverse_mass(const Nodes<T>& all) const {
        T sum = 0;
        for (std::size_t i = 0; i < nodes.size(); ++i) sum += length_squared(slopes[i]) * all.inverse_mass[nodes[i]];
        return sum;
    }

    void push(Nodes<T>& all, T impulse) const {
        for (std::size_t i = 0; i < nodes.size(); ++i)
            all.v[nodes[i]] += slopes[i] * (impulse * all.inverse_mass[nodes[i]]);
    }
};

/// Likewise, with the node that stands for a particle.
template <Scalar T>
struct ParticleSlope {
    std::uint32_t particle;  ///< In the flow.
    std::uint32_t node;
    V2<T> normal;

    [[nodiscard]] T rate(const Nodes<T>& all) const { return dot(normal, all.v[node]); }
    [[nodiscard]] T inverse_mass(const Nodes<T>& all) const { return all.inverse_mass[node]; }
    void push(Nodes<T>& all, T impulse) const { all.v[node] += normal * (impulse * all.inverse_mass[node]); }
};

/// Contacts of particles with bodies, as rows of the island's loop. Pressure alone must be too soft to hold a body that
/// is far lighter than the liquid, or it would be unstable. These take the rest of the load.
template <Scalar T>
class WetContacts {
public:
    /// A measure that must not fall: its rate is the sum of those of its two sides.
    template <class Side>
    struct Row {
        Side side;
        EdgeSlopes<T> edge;
        T bias;        ///< m/s, by which it may fall all the same.
        T impulse;     ///< N s, accumulated.
        T strongest;   ///< N s.
        T mass = 0;    ///< kg, effective.
        T change = 0;  ///< This and the next are as in `ContactBatch`.
        T heading = 0;

        void weigh(const Nodes<T>& nodes) {
            const T sum = side.inverse_mass(nodes) + edge.inverse_mass(nodes);
            mass = sum > 0 ? 1 / sum : T(0);
        }

        void push(Nodes<T>& nodes, T by) const {
            side.push(nodes, by);
            edge.push(nodes, by);
        }
    };

    std::vector<Row<ParticleSlope<T>>> rows;  ///< Particle by particle. Their nodes follow each other.
    std::vector<Row<EdgeSlopes<T>>> gaps;     ///< Those that `Seepage` opens.
    std::uint32_t first_node = 0;             ///< Of the particles.

    [[nodiscard]] std::size_t size() const { return rows.size() + gaps.size(); }

    /// Returns the work against the biases.
    T warm_start(Nodes<T>& nodes) {
        T work = 0;
        for_each_row([&](auto& row) {
            row.weigh(nodes);
            row.push(nodes, row.impulse);
            work += row.impulse * row.bias;
        });
        return work;
    }

    void rescale(T share) {
        for_each_row([&](auto& row) {
            row.impulse *= share;
            row.heading = 0;
        });
    }

    Progress<T> sweep(Nodes<T>& nodes) {
        Progress<T> progress;
        for_each_row([&](auto& row) {
            const T rate = row.side.rate(nodes) + row.edge.rate(nodes) + row.bias;
            row.change = clamped(-rate * row.mass, -row.impulse, row.strongest - row.impulse);
            if (row.change == 0) return;
            row.impulse += row.change;
            row.push(nodes, row.change);
            const T speed = row.change / greater(row.mass, tiny<T>);
            progress += {absolute(speed), speed * row.change, speed * row.heading};
        });
        return progress;
    }

    void extrapolate(T momentum) {
        for_each_row([&](auto& row) {
            const T step = row.heading * momentum;
            row.heading = row.change + step;
            row.impulse += step;
        });
    }

private:
    template <class Action>
    void for_each_row(Action action) {
        for (auto& row : gaps) action(row);
        for (auto& row : rows) action(row);
    }
};

}  // namespace pliant::detail
