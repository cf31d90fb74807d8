#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <pliant/detail/base/simd/lanes.hpp>
#include <pliant/detail/solver/island.hpp>

// The one routine that solves contacts, eight at a time.

namespace pliant::detail {

/// Which nodes a contact moves, and how often it is visited.
enum class Tier : std::uint8_t {
    springy,  ///< Masses alone. Springs carry the load on, so a warm start and one visit are enough.
    mixed,    ///< Masses, centers and angles. It is swept until it converges.
    rigid,    ///< Centers and angles alone. Likewise.
};

/// Up to eight contact constraints that share no node. Each keeps a point from an edge. In a pair of an `x` and a `y`
/// that is no point, the first is along the normal and the second across it.
template <Scalar T>
struct ContactBatch {
    enum Slot : std::size_t { point, a, b, point_center, edge_center, slot_count };

    std::array<PerLane<std::uint32_t>, slot_count> nodes{};
    PointLanes<T> normal;     ///< From the edge to the point.
    PerLane<T> share{};       ///< Of the way from `a` to `b`.
    PerLane<T> share_rate{};  ///< 1/m. This and the next are as in `ContactPoint`.
    PerLane<T> curvature{};
    PerLane<T> gap{};   ///< m, with the slop.
    PerLane<T> slop{};  ///< m.
    PerLane<T> friction{};
    PerLane<T> in_use{};    ///< 1 or 0.
    PointLanes<T> drift;    ///< m/s, that a collider adds to the point's velocity against the edge.
    PointLanes<T> mass;     ///< kg, effective.
    PointLanes<T> impulse;  ///< N s on the point, accumulated in this solve.
    PointLanes<T> total;    ///< N s, of all the solves since the contact was found.
    std::array<PerLane<T>, point_center> inverse_mass{};
};

/// With what the springy tier has no need of.
template <Scalar T>
struct SweptBatch : ContactBatch<T> {
    std::array<PointLanes<T>, 2> arms;           ///< m, from each center.
    std::array<PerLane<T>, 2> depths{};          ///< m, as in `ContactPoint`.
    std::array<PointLanes<T>, 2> inverse_whole;  ///< Of each body's mass, and of its moment of inertia.
    PerLane<T> coupling{};  ///< 1/kg: the slip that a push along the normal makes, by turning the bodies.
    PerLane<T> adhesion{};  ///< N s, the greatest pull.
    PerLane<T> rebound{};   ///< m/s, at which the two are to part.
    PointLanes<T> change;   ///< Of the impulse, in the last sweep.
    PointLanes<T> heading;  ///< Where the sweeps have been taking it.
};

template <Scalar T, Tier Kind>
using BatchOf = std::conditional_t<Kind == Tier::springy, ContactBatch<T>, SweptBatch<T>>;

/// What one sweep did.
template <Scalar T>
struct Progress {
    T largest = 0;  ///< m/s, of the changes that it made.
    T square = 0;   ///< The sum of their squares, times their masses.
    T onward = 0;   ///< Likewise, of their products with the heading.

    void operator+=(const Progress& other) {
        *this = {greater(largest, other.largest), square + other.square, onward + other.onward};
    }
};

inline namespace PLIANT_TARGET {

/// The velocities, or the moves, of all the nodes of a batch.
template <Scalar T, Tier Kind>
class BatchMotion {
    using W = Wide<T>;
    using Batch = BatchOf<T, Kind>;
    static constexpr bool has_masses = Kind != Tier::rigid;
    static constexpr bool has_wholes = Kind != Tier::springy;

public:
    PLIANT_INLINE BatchMotion(const Batch& batch, const V2<T>* field) : batch_(batch) {
        if constexpr (has_masses) unrolled<3>([&](std::size_t i) { masses_[i] = W::gather(field, batch.nodes[i]); });
        if constexpr (has_wholes) {
            unrolled<2>([&](std::size_t i) {
                W::gather_triples(field, batch.nodes[Batch::point_center + i], centers_[i], angles_[i]);
            });
        }
    }

    /// Of the point against the edge, in the world's axes.
    [[nodiscard]] PLIANT_INLINE V2<W> relative() const {
        const auto of_masses = [&] { return masses_[0] - lerp(masses_[1], masses_[2], wide(batch_.share)); };
        if constexpr (!has_wholes) {
            return of_masses();
        } else if constexpr (!has_masses) {
            return of_whole(0) - of_whole(1);
        } else {
            return of_masses() + of_whole(0) - of_whole(1);
        }
    }

    /// Of the edge's second end against its first.
    [[nodiscard]] PLIANT_INLINE V2<W> of_edge() const {
        return has_masses ? masses_[2] - masses_[1] : V2<W>{T(0), T(0)};
    }
    /// Of the point's body, or of the edge's.
    [[nodiscard]] PLIANT_INLINE W angle(std::size_t side) const { return has_wholes ? angles_[side] : W(T(0)); }

    PLIANT_INLINE void push(V2<W> impulse) {
        if constexpr (has_masses) {
            const W share = wide(batch_.share);
            masses_[0] += impulse * wide(batch_.inverse_mass[0]);
            masses_[1] -= impulse * (wide(batch_.inverse_mass[1]) * (T(1) - share));
            masses_[2] -= impulse * (wide(batch_.inverse_mass[2]) * share);
        }
        if constexpr (has_wholes) {
            unrolled<2>([&](std::size_t i) {
                const V2<W> own = i == 0 ? impulse : -impulse;
                centers_[i] += own * wide(batch_.inverse_whole[i].x);
                angles_[i] = angles_[i] + cross(wide(batch_.arms[i]), own) * wide(batch_.inverse_whole[i].y);
            });
        }
    }

    PLIANT_INLINE void store(V2<T>* field) const {
        if constexpr (has_masses) unrolled<3>([&](std::size_t i) { W::scatter(field, batch_.nodes[i], masses_[i]); });
        if constexpr (has_wholes) {
            unrolled<2>([&](std::size_t i) {
                W::scatter_triples(field, batch_.nodes[Batch::point_center + i], centers_[i], angles_[i]);
            });
        }
    }

private:
    [[nodiscard]] PLIANT_INLINE V2<W> of_whole(std::size_t side) const {
        return centers_[side] + perp(wide(batch_.arms[side])) * angles_[side];
    }

    const Batch& batch_;
    std::array<V2<W>, 3> masses_;
    std::array<V2<W>, 2> centers_;
    std::array<W, 2> angles_;
};

/// The stages of a solve, each over all the batches of one tier.
template <Scalar T, Tier Kind>
struct ContactKernels {
    using W = Wide<T>;
    using Batch = BatchOf<T, Kind>;
    using Motion = BatchMotion<T, Kind>;

    /// m/s, by which the two may approach without overlapping after the substep.
    PLIANT_INLINE static W bias_of(const Batch& batch, T rate) {
        const W room = greater(wide(batch.gap), W(T(0))) * rate;
        if constexpr (Kind == Tier::springy) {
            return room;
        } else {
            return if_less(W(T(0)), wide(batch.rebound), -wide(batch.rebound), room);
        }
    }

    PLIANT_FLATTEN static void read_inverse_masses(Batch& batch, const T* inverse_mass) {
        if constexpr (Kind != Tier::rigid)
            unrolled<3>([&](std::size_t i) {
                W::store(batch.inverse_mass[i].data(), W::gather(inverse_mass, batch.nodes[i]));
            });
        if constexpr (Kind != Tier::springy) {
            unrolled<2>([&](std::size_t i) {
                const PerLane<std::uint32_t>& at = batch.nodes[Batch::point_center + i];
                store(batch.inverse_whole[i], V2<W>{W::gather(inverse_mass, at), W::gather(inverse_mass + 1, at)});
            });
        }
    }

    /// Finds the effective masses.
    PLIANT_FLATTEN static void weigh(Batch& batch) {
        V2<W> sum{T(0), T(0)};
        if constexpr (Kind != Tier::rigid) {
            const W share = wide(batch.share);
            sum.x = sum.y = wide(batch.inverse_mass[0]) + wide(batch.inverse_mass[1]) * squared(T(1) - share) +
                            wide(batch.inverse_mass[2]) * squared(share);
        }
        if constexpr (Kind != Tier::springy) {
            W coupling = T(0);
            unrolled<2>([&](std::size_t i) {
                const V2<W> whole = wide(batch.inverse_whole[i]);
                const V2<W> arm = turned_back(wide(batch.arms[i]), wide(batch.normal));
                sum += V2<W>{whole.x + whole.y * squared(arm.y), whole.x + whole.y * squared(arm.x)};
                coupling = coupling - whole.y * arm.x * arm.y;
            });
            W::store(batch.coupling.data(), coupling);
        }
        const auto invert = [&](W value) {
            return if_less(W(T(0)), value, wide(batch.in_use) / greater(value, W(tiny<T>)), W(T(0)));
        };
        store(batch.mass, V2<W>{invert(sum.x), invert(sum.y)});
    }

    /// Applies the accumulated impulses. Returns their work against the biases.
    PLIANT_FLATTEN static T warm_start(std::span<Batch> batches, V2<T>* v, T rate) {
        Sum<T> work;
        for (const Batch& batch : batches) {
            Motion motion(batch, v);
            const V2<W> impulse = wide(batch.impulse);
            motion.push(turned(impulse, wide(batch.normal)));
            motion.store(v);
            if constexpr (Kind != Tier::springy)
                work += impulse.x * bias_of(batch, rate) + dot(impulse, wide(batch.drift));
        }
        return work.total();
    }

    /// One Gauss-Seidel sweep: the normal, and then Coulomb's friction.
    PLIANT_FLATTEN static Progress<T> sweep(std::span<Batch> batches, V2<T>* v, T rate) {
        W largest = T(0);
        Sum<T> square, onward;
        for (Batch& batch : batches) {
            Motion motion(batch, v);
            const V2<W> normal = wide(batch.normal);
            const V2<W> mass = wide(batch.mass);
            const V2<W> before = wide(batch.impulse);
            W adhesion = T(0);
            if constexpr (Kind != Tier::springy) adhesion = wide(batch.adhesion);

            const V2<W> relative = motion.relative();
            const W parting = dot(relative, normal) + wide(batch.drift.x) + bias_of(batch, rate);
            const W load = greater(before.x - parting * mass.x, -adhesion);
            const W grip = wide(batch.friction) * (load + adhesion);
            W slip = cross(normal, relative) + wide(batch.drift.y);
            if constexpr (Kind != Tier::springy) slip = slip + wide(batch.coupling) * (load - before.x);
            const V2<W> after{load, clamped(before.y - slip * mass.y, -grip, grip)};
            const V2<W> change = after - before;
            motion.push(turned(change, normal));
            motion.store(v);
            store(batch.impulse, after);
            if constexpr (Kind != Tier::springy) {
                const V2<W> speeds{change.x / greater(mass.x, W(tiny<T>)), change.y / greater(mass.y, W(tiny<T>))};
                store(batch.change, change);
                largest = greater(largest, greater(absolute(speeds.x), absolute(speeds.y)));
                square += dot(speeds, change);
                onward += dot(speeds, wide(batch.heading));
            }
        }
        return {largest.fold([](T a, T b) { return greater(a, b); }), square.total(), onward.total()};
    }

    /// Moves apart what lies too deep, without giving it speed. False if nothing does.
    PLIANT_FLATTEN static bool push_out(std::span<Batch> batches, V2<T>* move, T h, T fastest) {
        using Tune = Tuning<T>;
        bool any = false;
        for (const Batch& batch : batches) {
            const W excess = wide(batch.slop) * (1 - Tune::deepest_rest / Tune::slop) - wide(batch.gap);
            if (less_bits(W(T(0)), excess) == 0) continue;
            any = true;
            Motion motion(batch, move);
            const W parting = dot(motion.relative(), wide(batch.normal)) + wide(batch.drift.x) * h;
            const W lack = greater(lesser(excess * Tune::recovery, W(fastest * h)) - parting, W(T(0)));
            W push = lack * wide(batch.mass.x);
            if constexpr (Kind != Tier::rigid) {
                // Near a pinned or heavy end, an edge is a lever that would throw its other end.
                const W share = wide(batch.share);
                const W mobility =
                    greater(wide(batch.inverse_mass[1]) * (T(1) - share), wide(batch.inverse_mass[2]) * share);
                const W most = lack * Tune::most_leverage;
                push = if_less(most, push * mobility, most / greater(mobility, W(tiny<T>)), push);
            }
            motion.push(wide(batch.normal) * if_less(W(T(0)), excess, push, W(T(0))));
            motion.store(move);
        }
        return any;
    }

    /// Takes the geometry through the substep. A normal or an arm that lagged would feed a loaded body's vibrations.
    PLIANT_FLATTEN static void follow(std::span<Batch> batches, const V2<T>* move, T h) {
        for (Batch& batch : batches) {
            const Motion motion(batch, move);
            const V2<W> normal = wide(batch.normal);
            const V2<W> relative = turned_back(motion.relative(), normal) * wide(batch.in_use);
            const W curvature = wide(batch.curvature);
            const W on_face = if_less(W(T(0)), curvature, W(T(0)), wide(batch.in_use));
            W slide = relative.y;  // Of the point against its foot on the edge.
            W distance = T(0);
            if constexpr (Kind != Tier::springy) {
                unrolled<2>([&](std::size_t i) { slide = slide + motion.angle(i) * wide(batch.depths[i]); });
                distance = wide(batch.depths[0]) + wide(batch.depths[1]);
            }
            const W tilt = (motion.angle(1) - dot(normal, motion.of_edge()) * wide(batch.share_rate)) * on_face;
            const V2<W> next = turned(normal, rotation_by(slide * curvature + tilt));
            const W along = (slide - tilt * distance) * on_face;  // A tilting edge rolls on a ball.

            store(batch.normal, next);
            W::store(batch.share.data(), clamped(wide(batch.share) + along * wide(batch.share_rate), W(T(0)), W(T(1))));
            W::store(batch.gap.data(), wide(batch.gap) + relative.x + wide(batch.drift.x) * h +
                                           (slide * slide * curvature + tilt * (slide + along)) * T(0.5));
            if constexpr (Kind != Tier::springy) {
                unrolled<2>([&](std::size_t i) {
                    const W depth = i == 0 ? wide(batch.depths[0]) : -wide(batch.depths[1]);
                    const V2<W> inner = wide(batch.arms[i]) + turned(normal, V2<W>{depth, i == 0 ? W(T(0)) : along});
                    store(batch.arms[i], turned(inner, rotation_by(motion.angle(i))) - next * depth);
                });
            }
        }
    }

    /// A wide turn is cut short. A contact that makes one is found anew before it is used again.
    PLIANT_INLINE static V2<W> rotation_by(W angle) {
        const W sine = clamped(angle, W(T(-0.25)), W(T(0.25)));
        return {T(1) - sine * sine * T(0.5), sine};
    }
};

}  // namespace PLIANT_TARGET

}  // namespace pliant::detail
