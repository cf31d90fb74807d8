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

/// Contacts of particles with bodies, as rows of the island's loop. Pressure alone must be too soft to hold a body that
/// is far lighter than the liquid, or it would be unstable. These take the rest of the load.
template <Scalar T>
class WetContacts {
public:
    struct Row {
        std::uint32_t particle;  ///< In the flow.
        std::uint32_t node;      ///< That stands for it.
        V2<T> normal;            ///< From the edge to the particle.
        EdgeSlopes<T> edge;      ///< Of its place along the normal.
        T bias;                  ///< m/s, by which the two may approach.
        T impulse;               ///< N s, accumulated.
        T mass = 0;              ///< kg, effective.
        T change = 0;            ///< This and the next are as in `ContactBatch`.
        T heading = 0;
    };

    std::vector<Row> rows;  ///< Particle by particle. Their nodes follow each other.

    /// Returns the work against the biases.
    T warm_start(Nodes<T>& nodes) {
        T work = 0;
        for (const Row& row : rows) {
            push(nodes, row, row.impulse);
            work += row.impulse * row.bias;
        }
        return work;
    }

    void rescale(T share) {
        for (Row& row : rows) {
            row.impulse *= share;
            row.heading = 0;
        }
    }

    Progress<T> sweep(Nodes<T>& nodes) {
        Progress<T> progress;
        for (Row& row : rows) {
            const T parting = dot(nodes.v[row.node], row.normal) - row.edge.rate(nodes) + row.bias;
            row.change = greater(-parting * row.mass, -row.impulse);
            if (row.change == 0) continue;
            row.impulse += row.change;
            push(nodes, row, row.change);
            const T speed = row.change / row.mass;
            progress += {absolute(speed), speed * row.change, speed * row.heading};
        }
        return progress;
    }

    void extrapolate(T momentum) {
        for (Row& row : rows) {
            const T step = row.heading * momentum;
            row.heading = row.change + step;
            row.impulse += step;
        }
    }

private:
    static void push(Nodes<T>& nodes, const Row& row, T impulse) {
        nodes.v[row.node] += row.normal * (impulse * nodes.inverse_mass[row.node]);
        row.edge.push(nodes, -impulse);
    }
};

}  // namespace pliant::detail
