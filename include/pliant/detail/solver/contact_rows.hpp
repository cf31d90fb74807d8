#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/base/disjoint_sets.hpp>
#include <pliant/detail/solver/contact_batch.hpp>

namespace pliant::detail {

/// Where a contact constraint is solved.
struct RowId {
    Tier tier = Tier::springy;
    std::uint32_t place = none;  ///< Eight times its batch, plus its lane.
};

/// For each node, the first batch of each tier that comes after all that have it.
using NodeLevels = std::array<std::uint32_t, 3>;

/// The nodes of one contact, in the order of `ContactBatch::Slot`.
using ContactNodes = std::array<std::uint32_t, 5>;

/// The batches of one tier. A contact goes after all those that it shares a node with, so solving batch by batch gives
/// what solving one by one would.
template <Scalar T, Tier Kind>
class Shelf {
public:
    using Kernels = ContactKernels<T, Kind>;
    static constexpr Tier tier = Kind;

    std::vector<BatchOf<T, Kind>> batches;

    Shelf() {
        batches.reserve(spare / width);
        lanes_.reserve(spare / width);
        open_.reserve(spare / width);
    }

    void clear() {
        batches.clear();
        lanes_.clear();
        open_.clear();
        open_.add(1);
    }

    /// Returns its place.
    std::uint32_t add(const ContactNodes& nodes, std::uint32_t idle_node, NodeLevels* levels) {
        const auto level_of = [&](std::size_t slot) -> std::uint32_t& {
            return levels[nodes[slot]][static_cast<std::size_t>(Kind)];
        };
        std::uint32_t level = 0;
        for_each_slot([&](std::size_t slot) { level = greater(level, level_of(slot)); });
        const std::uint32_t number = open_.leader(level);
        if (number == batches.size()) add_batch(idle_node);
        const std::uint32_t lane = lanes_[number].taken++;
        if (lane + 1 == width) open_.join(number, number + 1);
        for_each_slot([&](std::size_t slot) {
            batches[number].nodes[slot][lane] = nodes[slot];
            level_of(slot) = nodes[slot] == idle_node ? 0 : number + 1;
        });
        batches[number].in_use[lane] = 1;
        lanes_[number].is_stale = true;
        return number * static_cast<std::uint32_t>(width) + lane;
    }

    /// False unless the row at `place` has just those nodes.
    bool reuse(std::uint32_t place, const ContactNodes& nodes) {
        std::uint32_t difference = 0;
        for_each_slot(
            [&](std::size_t slot) { difference |= batches[place / width].nodes[slot][place % width] ^ nodes[slot]; });
        lanes_[place / width].is_stale = true;
        return difference == 0;
    }

    /// The responses in the mixed tier change from one substep to the next.
    void weigh(const T* inverse_mass) {
        for (std::size_t i = 0; i < batches.size(); ++i) {
            if (std::exchange(lanes_[i].is_stale, false) || Kind == Tier::mixed)
                Kernels::read_inverse_masses(batches[i], inverse_mass);
            Kernels::weigh(batches[i]);
        }
    }

private:
    struct Lanes {
        std::uint16_t taken = 0;
        bool is_stale = false;  ///< Its inverse masses are to be read anew.
    };

    /// Those that this tier uses.
    template <class Action>
    PLIANT_INLINE static void for_each_slot(Action action) {
        constexpr std::size_t centers = ContactBatch<T>::point_center;
        if constexpr (Kind != Tier::rigid) unrolled<centers>(action);
        if constexpr (Kind != Tier::springy) unrolled<2>([&](std::size_t i) { action(centers + i); });
    }

    PLIANT_NOINLINE void add_batch(std::uint32_t idle_node) {
        for (auto& lanes : batches.emplace_back().nodes) lanes.fill(idle_node);
        lanes_.emplace_back();
        open_.add(1);
    }

    std::vector<Lanes> lanes_;
    DisjointSets open_;  ///< Each batch is led by the first from there on that has a free lane.
};

/// The batches of some contacts, tier by tier.
template <Scalar T>
class ContactRows {
public:
    Shelf<T, Tier::springy> springy;

    /// `idle_node` and the next stand in where a contact has no node of some kind.
    void clear(std::uint32_t idle_node, NodeLevels* levels) {
        idle_node_ = idle_node;
        levels_ = levels;
        springy.clear();
        mixed_.clear();
        rigid_.clear();
    }

    [[nodiscard]] std::uint32_t idle_node() const { return idle_node_; }
    [[nodiscard]] std::size_t swept_batches() const { return mixed_.batches.size() + rigid_.batches.size(); }

    PLIANT_INLINE ContactBatch<T>& batch_of(RowId row) {
        return row.tier == Tier::springy ? springy.batches[row.place / width] : swept_batch_of(row);
    }
    PLIANT_INLINE SweptBatch<T>& swept_batch_of(RowId row) {
        return (row.tier == Tier::mixed ? mixed_.batches : rigid_.batches)[row.place / width];
    }

    /// `old` is used again if it has the same nodes, and is else released.
    PLIANT_INLINE RowId place(Tier tier, const ContactNodes& nodes, RowId old) {
        const auto place_on = [&](auto& shelf) {
            if (old.place != none && old.tier == tier && shelf.reuse(old.place, nodes)) return old;
            if (old.place != none) release(old);
            return RowId{tier, shelf.add(nodes, idle_node_, levels_)};
        };
        return tier == Tier::springy ? place_on(springy) : tier == Tier::mixed ? place_on(mixed_) : place_on(rigid_);
    }

    /// Its lane then does nothing for the rest of the step.
    PLIANT_NOINLINE void release(RowId row) {
        ContactBatch<T>& batch = batch_of(row);
        const std::size_t lane = row.place % width;
        batch.in_use[lane] = batch.curvature[lane] = batch.gap[lane] = 0;
        for (PointLanes<T>* lanes : {&batch.impulse, &batch.mass, &batch.drift}) lanes->set(lane, {});
        if (row.tier == Tier::springy) return;
        swept_batch_of(row).adhesion[lane] = 0;
        swept_batch_of(row).heading.set(lane, {});
    }

    /// Before a solve.
    void weigh(const T* inverse_mass) {
        for_each_shelf([&](auto& shelf) { shelf.weigh(inverse_mass); });
    }

    /// Keeps the contacts that bear no load out of the next solve.
    void spare_idle() {
        for_each_batch([](ContactBatch<T>& batch) {
            const Wide<T> zero = T(0);
            store(batch.mass, wide(batch.mass) * if_less(zero, absolute(wide(batch.impulse.x)), Wide<T>(T(1)), zero));
        });
    }

    /// Calls `action(shelf)` for each that has contacts.
    template <class Action>
    void for_each_shelf(Action action) {
        if (!springy.batches.empty()) action(springy);
        for_each_swept_shelf(action);
    }

    template <class Action>
    void for_each_swept_shelf(Action action) {
        if (!mixed_.batches.empty()) action(mixed_);
        if (!rigid_.batches.empty()) action(rigid_);
    }

    /// After the warm start, keeps `share` of each swept impulse.
    void rescale(T share) {
        for_each_swept_batch([&](SweptBatch<T>& batch) {
            store(batch.impulse, wide(batch.impulse) * Wide<T>(share));
            batch.heading = {};
        });
    }

    /// After a sweep, carries each swept impulse on by `momentum` times its heading.
    void extrapolate(T momentum) {
        for_each_swept_batch([&](SweptBatch<T>& batch) {
            const V2<Wide<T>> step = wide(batch.heading) * Wide<T>(momentum);
            store(batch.impulse, wide(batch.impulse) + step);
            store(batch.heading, wide(batch.change) + step);
        });
    }

    /// After a solve.
    void add_up() {
        for_each_batch([](ContactBatch<T>& batch) { store(batch.total, wide(batch.total) + wide(batch.impulse)); });
    }

private:
    template <class Action>
    PLIANT_INLINE void for_each_batch(Action action) {
        for (ContactBatch<T>& batch : springy.batches) action(batch);
        for_each_swept_batch(action);
    }

    template <class Action>
    PLIANT_INLINE void for_each_swept_batch(Action action) {
        for (auto* batches : {&mixed_.batches, &rigid_.batches}) {
            for (SweptBatch<T>& batch : *batches) action(batch);
        }
    }

    Shelf<T, Tier::mixed> mixed_;
    Shelf<T, Tier::rigid> rigid_;
    std::uint32_t idle_node_ = 0;
    NodeLevels* levels_ = nullptr;
};

}  // namespace pliant::detail
