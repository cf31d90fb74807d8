#pragma once

#include <cstddef>
#include <cstdint>

#include <pliant/detail/collision/narrow_phase.hpp>
#include <pliant/detail/solver/contact_rows.hpp>

namespace pliant::detail {

/// One contact, from when it is found until it is lost. Its numbers for solving are in its row.
template <Scalar T>
struct ContactConstraint {
    std::uint64_t feature = 0;
    RowId row{};
    V2<T> place{};    ///< m, in the first body's frame.
    V2<T> impulse{};  ///< N s on the first body in this step, besides its row's total.
    T speed = 0;      ///< m/s, of the fastest approach.
    T restitution = 0;
    std::uint32_t collider = none;  ///< Its slot.
    bool reversed = false;          ///< Its row's point is the second's.

    [[nodiscard]] std::size_t lane() const { return row.place % width; }
};

/// Two bodies that may touch, a body and itself, or a body and all the colliders around it. Taking those together is
/// what tells their seams from their corners.
template <Scalar T>
struct ContactPair {
    SolverBody<T>* first = nullptr;
    SolverBody<T>* second = nullptr;  ///< Null for the colliders.
    T stride = 0;                     ///< m, a bound on the relative motion of any two points in a substep.
    T leeway = -1;                    ///< m, of such motion that its contacts still serve for.
    T clearance = 0;                  ///< m, of it before a mass could cross a collider.
    T wall_stride = 0;                ///< m, the most that one of the colliders moves in a substep.
    std::uint32_t begin = 0;          ///< Of its contacts.
    std::uint32_t count = 0;
    std::uint32_t room = 0;

    PLIANT_INLINE void measure_stride() {
        stride = farthest(first->sweep, second ? second->sweep : Box<T>{}) + wall_stride;
    }

    [[nodiscard]] bool is_changed() const { return first->is_changed || (second && second->is_changed); }
    [[nodiscard]] bool is_broken() const { return first->is_broken || (second && second->is_broken); }
    [[nodiscard]] Pairing key() const { return {first->id, second ? second->id : BodyId{}, {}}; }
    [[nodiscard]] std::uint32_t revision() const { return first->revision + (second ? second->revision : 0); }
    /// From the second's origin to the first's.
    [[nodiscard]] V2<T> offset() const { return second ? first->origin - second->origin : V2<T>{}; }
    /// m, the mean of the two.
    [[nodiscard]] T skin() const { return (first->surface().skin + (second ? second : first)->surface().skin) / 2; }

    [[nodiscard]] Tier tier() const {
        const auto both = [&](auto holds) { return holds(*first) && (!second || holds(*second)); };
        if (both([](const SolverBody<T>& own) { return !own.has_moving_masses(); })) return Tier::rigid;
        return both([](const SolverBody<T>& own) { return own.is_springy && !own.is_scaled; }) ? Tier::springy
                                                                                               : Tier::mixed;
    }
};

/// The nodes that a contact moves. A body that touches itself doesn't move as a whole by that.
template <Scalar T>
auto nodes_of(const ContactPair<T>& pair, const ContactPoint<T>& point, std::uint32_t idle) {
    const SolverBody<T>* prober = point.reversed ? pair.second : pair.first;
    const SolverBody<T>* target = point.reversed ? pair.first : pair.second;
    const auto mass = [&](const SolverBody<T>* own, MassIndex index) {
        return own && own->has_moving_masses() ? own->first + index : idle;
    };
    const auto center = [&](const SolverBody<T>* own) {
        return own && own->is_whole && prober != target ? own->center : idle;
    };
    return typename ContactRows<T>::Indices{mass(prober, point.point), mass(target, point.a),
                                            point.a == point.b ? idle : mass(target, point.b), center(prober),
                                            center(target)};
}

/// Writes a contact's geometry and material to its row.
template <Scalar T>
void fill_row(const Island<T>& island, const ContactPair<T>& pair, const ContactPoint<T>& point,
              ContactConstraint<T>& contact, ContactBatch<T>& batch) {
    const std::size_t lane = contact.lane();
    const SolverBody<T>& own = *pair.first;
    V2<T> drift{};
    T friction = 0;
    if (pair.second) {
        friction = pair.second->friction;
        contact.restitution = greater(own.restitution, pair.second->restitution);
    } else {
        const Collider<T>& collider = island.state->colliders[point.collider];
        friction = collider.def.friction;
        contact.restitution = greater(own.restitution, collider.def.restitution);
        // A round surface moves faster than the line within it.
        drift = turned_back(point.wall_path, point.normal) / (point.reversed ? island.h : -island.h);
        drift.y += collider.def.surface_speed - collider.path.radius * collider.def.spin;
    }
    contact.speed = greater(contact.speed, -dot(point.path, point.normal) / island.h);

    batch.normal.set(lane, point.normal);
    batch.share[lane] = point.share;
    batch.share_rate[lane] = point.share_rate;
    batch.curvature[lane] = point.curvature;
    batch.slop[lane] = Tuning<T>::slop * pair.skin();
    batch.gap[lane] = point.gap + batch.slop[lane];
    batch.friction[lane] = friction == own.friction ? friction : square_root(friction * own.friction);
    batch.drift.set(lane, drift);
    batch.total.set(lane, {});
    if (contact.row.tier == Tier::springy) return;

    for (std::size_t i = 0; i < 2; ++i) batch.depths[i][lane] = point.depths[i];
    const auto arm_of = [&](const SolverBody<T>* side, V2<T> place) {
        return side && side->is_whole ? place - island.nodes.x[side->center] : V2<T>{};
    };
    batch.arms[point.reversed ? 1 : 0].set(lane, arm_of(pair.first, point.place));
    batch.arms[point.reversed ? 0 : 1].set(lane, arm_of(pair.second, point.place + pair.offset()));
}

}  // namespace pliant::detail
