#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/contacts.hpp>
#include <pliant/detail/solver/row_system.hpp>
#include <pliant/detail/solver/spreading.hpp>
#include <pliant/detail/solver/wet_contacts.hpp>

namespace pliant::detail {

/// The loop: finds the impulses of an island's contacts, links and joints in one substep.
template <Scalar T>
class VelocitySolver {
public:
    /// With `is_warm`, the accumulated impulses are in the velocities already.
    void solve(Island<T>& island, Contacts<T>& contacts, RowSystem<T>& ties, WetContacts<T>& wet, bool is_warm) {
        V2<T>* v = island.nodes.v.data();
        const T rate = 1 / island.h;
        std::size_t rows = (ties.size() + wet.size()) * cost_of_tie;
        for (ContactSet<T>& set : contacts.sets()) rows += set.rows.swept_batches() * width;
        progress_.resize(contacts.sets().size());

        using Springy = ContactKernels<T, Tier::springy>;
        contacts.for_each_set(island.team, [&](ContactSet<T>& set, std::size_t) {
            if (!is_warm) Springy::warm_start(set.rows.springy.batches, v, rate);
        });
        if (rows > 0) rows += list_nodes(island, wet);
        if (rows > 0) rescale(island, contacts, ties, wet, is_warm ? T(1) : warm_start(island, contacts, ties, wet));
        contacts.for_each_set(
            island.team, [&](ContactSet<T>& set, std::size_t) { Springy::sweep(set.rows.springy.batches, v, rate); });
        if (rows > 0)
            converge(island, contacts, ties, wet,
                     clamped(static_cast<int>(Tune::row_visits / rows), Tune::least_sweeps, Tune::most_sweeps));
    }

private:
    using Tune = Tuning<T>;
    static constexpr std::size_t cost_of_tie = 4;  ///< In contacts, of one row of a link, a joint or a particle.

    struct Range {
        std::uint32_t first, count;
    };

    /// Those that the swept tiers, links and joints can move. Returns the cost of a sweep's matrices, in contacts.
    std::size_t list_nodes(Island<T>& island, const WetContacts<T>& wet) {
        std::size_t cost = 0;
        spreading_.clear(island.nodes);
        ranges_.clear();
        ranges_.reserve(island.bodies.capacity() + 2);
        const auto add = [&](std::uint32_t first, std::uint32_t count) {
            if (ranges_.empty() || ranges_.back().first + ranges_.back().count != first) ranges_.push_back({first, 0});
            ranges_.back().count += count;
        };
        for (SolverBody<T>& own : island.bodies) {
            if (own.is_swept && !own.is_rigid) add(own.first, own.count);
            if (own.is_swept && own.is_implicit && !own.is_broken) cost += spreading_.add(island.nodes, own);
        }
        add(island.bodies.front().center, 2 * static_cast<std::uint32_t>(island.bodies.size()));
        if (!wet.rows.empty()) add(wet.first_node, island.nodes.used - wet.first_node);
        for (auto* array : {&before_, &heading_}) array->resize(island.nodes.x.size());
        return cost;
    }

    /// Calls `action(at, velocities, those before, their heading)` over the coordinates of those nodes.
    template <class Action>
    PLIANT_FLATTEN void for_each_coordinate(Nodes<T>& nodes, Action action) {
        for (const auto [first, count] : ranges_) {
            const auto scalars = [&, from = first](std::vector<V2<T>>& points) {
                return reinterpret_cast<T*>(&points[from]);
            };
            T* v = scalars(nodes.v);
            T* before = scalars(before_);
            T* heading = scalars(heading_);
            for_lanes<T>(2 * std::size_t{count}, [=](auto at) { action(at, v, before, heading); });
        }
    }

    void remember_velocities(Nodes<T>& nodes) {
        for_each_coordinate(nodes, [](auto at, const T* v, T* before, T*) { at.set(before, at(v)); });
    }

    /// Applies the last substep's impulses, and returns the share of them that leaves the least energy. After a hit
    /// they are far too great, and would throw things.
    T warm_start(Island<T>& island, Contacts<T>& contacts, RowSystem<T>& ties, WetContacts<T>& wet) {
        Nodes<T>& nodes = island.nodes;
        remember_velocities(nodes);
        contacts.for_each_set(island.team, [&](ContactSet<T>& set, std::size_t number) {
            progress_[number] = {};
            set.rows.for_each_swept_shelf([&]<class Each>(Each& shelf) {
                progress_[number].onward += Each::Kernels::warm_start(shelf.batches, nodes.v.data(), 1 / island.h);
            });
        });
        const V2<T> work = ties.warm_start(nodes) + V2<T>{wet.warm_start(nodes), 0};
        Sum<T> slope, curvature;
        for (const Progress<T>& each : progress_) slope += each.onward;
        for (const auto [first, count] : ranges_) {
            const V2<T>* v = &nodes.v[first];
            const V2<T>* before = &before_[first];
            const T* inverse_mass = &nodes.inverse_mass[first];
            for_lanes<T>(count, [&](auto at) {
                const auto change = at(v) - at(before);
                const auto momentum = change / greater(at(inverse_mass), at.all(tiny<T>));
                slope += dot(momentum, at(before));
                curvature += dot(momentum, change);
            });
        }
        const T gain = -(slope.total() + work.x);
        const T cost = curvature.total() + work.y + spreading_.run(nodes, before_.data());
        return gain >= cost ? T(1) : gain > 0 ? gain / cost : T(0);
    }

    void rescale(Island<T>& island, Contacts<T>& contacts, RowSystem<T>& ties, WetContacts<T>& wet, T share) {
        for (ContactSet<T>& set : contacts.sets()) set.rows.rescale(share);
        ties.rescale(share);
        wet.rescale(share);
        spreading_.rescale(share);
        for_each_coordinate(island.nodes, [=](auto at, T* v, const T* before, T* heading) {
            if (share < 1) at.set(v, at(before) + (at(v) - at(before)) * at.all(share));
            at.set(heading, at.all(T(0)));
        });
    }

    /// Sweeps, each of which starts a little further along the way that the last ones took: nonsmooth nonlinear
    /// conjugate gradients (Silcowitz-Hansen, Niebe and Erleben 2010). A load that would take n sweeps to pass on takes
    /// about root n.
    void converge(Island<T>& island, Contacts<T>& contacts, RowSystem<T>& ties, WetContacts<T>& wet, int most_sweeps) {
        T last_square = 0;
        for (int sweep = 1;; ++sweep) {
            remember_velocities(island.nodes);
            Progress<T> all = wet.sweep(island.nodes);
            all += ties.sweep(island);
            contacts.for_each_set(island.team, [&](ContactSet<T>& set, std::size_t number) {
                progress_[number] = {};
                set.rows.for_each_swept_shelf([&]<class Each>(Each& shelf) {
                    progress_[number] += Each::Kernels::sweep(shelf.batches, island.nodes.v.data(), 1 / island.h);
                });
            });
            spreading_.run(island.nodes, before_.data());
            for (const Progress<T>& each : progress_) all += each;
            if (all.largest < island.state->meters(Tune::tolerance)) return;
            if (sweep == most_sweeps) return close_ties(island, ties);

            const T momentum = all.square < last_square && all.onward >= 0 ? all.square / last_square : T(0);
            last_square = all.square;
            for (ContactSet<T>& set : contacts.sets()) set.rows.extrapolate(momentum);
            ties.extrapolate(momentum);
            wet.extrapolate(momentum);
            spreading_.extrapolate(momentum);
            for_each_coordinate(island.nodes, [=](auto at, T* v, const T* before, T* heading) {
                const auto step = at(heading) * at.all(momentum);
                at.set(heading, at(v) - at(before) + step);
                at.set(v, at(v) + step);
            });
        }
    }

    /// A solve that is cut short leaves its error to the contacts. An overlap is mended without speed, and hardly
    /// shows.
    void close_ties(Island<T>& island, RowSystem<T>& ties) {
        if (ties.size() == 0) return;
        remember_velocities(island.nodes);
        ties.sweep(island);
        spreading_.run(island.nodes, before_.data());
    }

    std::vector<Range> ranges_;
    Spreading<T> spreading_;
    std::vector<V2<T>> before_;          ///< By node: its velocity before the warm start, or before the sweep.
    std::vector<V2<T>> heading_;         ///< By node: where the sweeps have been taking it.
    std::vector<Progress<T>> progress_;  ///< By set.
};

}  // namespace pliant::detail
