#pragma once

#include <array>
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

/// Turns the points that a search has found for one pair into rows.
template <Scalar T>
class RowWriter {
public:
    RowWriter(const Island<T>& island, const ContactPair<T>& pair, ContactRows<T>& rows)
        : island_(island),
          pair_(pair),
          rows_(rows),
          tier_(pair.tier()),
          sides_{side_of(pair.first), side_of(pair.second)},
          slop_(Tuning<T>::slop * pair.skin()),
          h_(island.h) {
        if (pair.second) material_ = against(pair.second->friction, pair.second->restitution);
    }

    [[nodiscard]] Tier tier() const { return tier_; }

    /// `contact` may have a row already. `impulse` is the first guess.
    PLIANT_INLINE void write(const ContactPoint<T>& point, V2<T> impulse, ContactConstraint<T>& contact) {
        V2<T> drift{};
        if (!pair_.second) {
            const Collider<T>& collider = island_.state->colliders[point.collider];
            material_ = against(collider.def.friction, collider.def.restitution);
            // A round surface moves faster than the line within it.
            drift = turned_back(point.wall_path, point.normal) / (point.reversed ? h_ : -h_);
            drift.y += collider.def.surface_speed - collider.path.radius * collider.def.spin;
        }
        const RowId row = rows_.place(tier_, nodes_of(point), contact.row);
        contact.feature = point.feature;
        contact.row = row;
        contact.place = point.place;
        contact.speed = greater(contact.speed, -dot(point.path, point.normal) / h_);
        contact.restitution = material_.restitution;
        contact.collider = point.collider;
        contact.reversed = point.reversed;

        ContactBatch<T>& batch = rows_.batch_of(row);
        const std::size_t lane = row.place % width;
        batch.normal.set(lane, point.normal);
        batch.share[lane] = point.share;
        batch.share_rate[lane] = point.share_rate;
        batch.curvature[lane] = point.curvature;
        batch.slop[lane] = slop_;
        batch.gap[lane] = point.gap + slop_;
        batch.friction[lane] = material_.friction;
        batch.drift.set(lane, drift);
        batch.impulse.set(lane, impulse);
        batch.total.set(lane, {});
        if (tier_ != Tier::springy) write_arms(point, rows_.swept_batch_of(row), lane);
    }

private:
    /// The nodes by which a contact moves one of the two.
    struct Side {
        std::uint32_t first_mass;
        std::uint32_t mass_step;  ///< 0 if its masses don't move, so that all are the idle node.
        std::uint32_t center;

        [[nodiscard]] std::uint32_t node_of(MassIndex mass) const { return first_mass + mass_step * mass; }
    };

    struct Material {
        T friction = 0;
        T restitution = 0;
    };

    /// A body that touches itself doesn't move as a whole by that.
    [[nodiscard]] Side side_of(const SolverBody<T>* own) const {
        const std::uint32_t idle = rows_.idle_node();
        const std::uint32_t center = own && own->is_whole && pair_.first != pair_.second ? own->center : idle;
        return own && own->has_moving_masses() ? Side{own->first, 1, center} : Side{idle, 0, center};
    }

    [[nodiscard]] Material against(T friction, T restitution) const {
        const SolverBody<T>& own = *pair_.first;
        return {friction == own.friction ? friction : square_root(friction * own.friction),
                greater(own.restitution, restitution)};
    }

    [[nodiscard]] PLIANT_INLINE ContactNodes nodes_of(const ContactPoint<T>& point) const {
        const Side &prober = sides_[point.reversed ? 1 : 0], &target = sides_[point.reversed ? 0 : 1];
        return {prober.node_of(point.point), target.node_of(point.a),
                point.a == point.b ? rows_.idle_node() : target.node_of(point.b), prober.center, target.center};
    }

    void write_arms(const ContactPoint<T>& point, SweptBatch<T>& batch, std::size_t lane) const {
        const auto arm_of = [&](const SolverBody<T>* own, V2<T> place) {
            return own && own->is_whole ? place - island_.nodes.x[own->center] : V2<T>{};
        };
        batch.arms[point.reversed ? 1 : 0].set(lane, arm_of(pair_.first, point.place));
        batch.arms[point.reversed ? 0 : 1].set(lane, arm_of(pair_.second, point.place + pair_.offset()));
        for (std::size_t i = 0; i < 2; ++i) batch.depths[i][lane] = point.depths[i];
    }

    const Island<T>& island_;
    const ContactPair<T>& pair_;
    ContactRows<T>& rows_;
    Tier tier_;
    std::array<Side, 2> sides_;
    T slop_;  ///< m.
    T h_;     ///< s.
    Material material_{};
};

}  // namespace pliant::detail
