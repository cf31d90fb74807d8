#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/collision/immersion.hpp>
#include <pliant/detail/solver/motion.hpp>

// Finds the water of pools that an island's bodies displace, and its lift and drag.

namespace pliant::detail {

/// What a mass or a body displaces.
template <Scalar T>
struct Water {
    T mass = 0;        ///< kg, with the film.
    T film = 0;        ///< kg: h^2 x the stiffness of the lift, or more. With it a substep is one of backward Euler.
    T drag = 0;        ///< kg/s.
    V2<T> momentum{};  ///< kg m/s.
    V2<T> force{};     ///< N.

    void operator+=(const Water& other) {
        mass += other.mass;
        film += other.film;
        drag += other.drag;
        momentum += other.momentum;
        force += other.force;
    }
};

/// A body that may be in a pool during the step.
template <Scalar T>
struct Floater {
    SolverBody<T>* own = nullptr;
    PoolFrame<T> frame{};
    std::size_t first_bath = 0, bath_count = 0;
    V2<T> first_velocity{};  ///< m/s, as the step began.
    Water<T> all{};
    T torque = 0;  ///< N m, on a body that `is_whole`; or else what the forces on its masses lack.
};

template <Scalar T>
class Displacement {
public:
    std::vector<Water<T>> water;  ///< By node, of the bodies that aren't whole.

    void begin_step(const Island<T>& island) {
        baths_.clear();
        outlines_.clear();
        water.resize(island.nodes.used);
        points_.resize(island.nodes.used);
        for (auto* array : {&areas_, &soles_}) array->resize(island.nodes.used);
    }

    /// Keeps the parts of the pools that are around a body. Nothing if there are none.
    std::optional<Floater<T>> find_baths(const State<T>& state, SolverBody<T>& own) {
        const Body<T>& body = *own.body;
        const Surface<T>& surface = own.surface();
        if (own.is_broken || surface.area <= 0 || (own.is_rigid && body.prepared.pinned)) return {};
        Floater<T> floater{.own = &own, .first_bath = baths_.size()};
        const Box<T> around = inflated(body.reach, greater(surface.size, surface.edge_length));
        state.pool_tree.query(body.reach, [&](PoolId id) {
            const Pool<T>& pool = state.pools[id];
            if (!collide(pool.def.filter, body.def.filter)) return;
            if (floater.bath_count == 0) floater.frame = {state, body};
            crop(pool, body, floater.frame, around, cropped_, scratch_);
            if (cropped_.empty()) return;
            baths_.push_back({&pool.def, outlines_.size(), cropped_.size()});
            outlines_.insert(outlines_.end(), cropped_.begin(), cropped_.end());
            ++floater.bath_count;
        });
        if (floater.bath_count == 0) return {};
        return floater;
    }

    /// Where the body will be after `ahead` seconds at the nodes' velocities `v`.
    void measure(Island<T>& island, Floater<T>& floater, const V2<T>* v, T ahead) {
        Nodes<T>& nodes = island.nodes;
        SolverBody<T>& own = *floater.own;
        if (own.is_rigid) locate(nodes, own);
        const V2<T> turn = small_turn(v[own.angle()].x * ahead);
        for (std::uint32_t node = own.first; node < own.first + own.count; ++node) {
            V2<T> place = nodes.x[node] + v[node] * ahead;
            if (own.is_whole) place += v[own.center] * ahead + turned(place - nodes.x[own.center], turn);
            points_[node] = floater.frame.local(place);
            water[node] = {};
        }
        floater.all = {};
        floater.torque = 0;
        for (const Bath& bath : std::span(baths_).subspan(floater.first_bath, floater.bath_count)) {
            const Outline pool = Outline(outlines_).subspan(bath.first, bath.count);
            if (own.is_whole) {
                measure_whole(island, floater, *bath.def, pool, v, ahead);
            } else {
                measure_masses(island, floater, *bath.def, pool, v + own.first);
            }
        }
        if (!own.is_whole && floater.all.drag > 0) resist_spin(island, floater, v + own.first);
    }

private:
    using Outline = std::span<const V2<T>>;

    /// The part of a pool that is around a body, in `outlines_`.
    struct Bath {
        const BasicPoolDef<T>* def;
        std::size_t first, count;
    };

    static V2<T> gravity_on(const Island<T>& island, const SolverBody<T>& own) {
        return island.state->settings.gravity * own.body->def.gravity_scale;
    }

    /// `area` is in the frame. `breadth` is that of the waterline in m, or more.
    static Water<T> displaced(const Island<T>& island, const SolverBody<T>& own, const BasicPoolDef<T>& def, T area,
                              T breadth, V2<T> velocity) {
        const V2<T> gravity = gravity_on(island, own);
        const T mass = def.density * (area * squared(own.surface().size));
        const T film = def.density * breadth * (length(gravity) * island.h) * island.h;
        return {mass + film, film, mass * def.drag, def.current * (mass + film),
                ((def.current - velocity) * def.drag - gravity) * mass};
    }

    /// The wet part is taken to be as hard to turn about its own center as the body is, for its mass.
    void measure_whole(const Island<T>& island, Floater<T>& floater, const BasicPoolDef<T>& def, Outline pool,
                       const V2<T>* v, T ahead) const {
        const SolverBody<T>& own = *floater.own;
        const Surface<T>& surface = own.surface();
        const Immersion<T> wet = immerse(pool, *own.body, &points_[own.first]);
        if (!wet.is_wet()) return;

        const WholeMotion<T> motion = whole_motion(island.nodes, own);
        const T spin = v[own.angle()].x;
        const V2<T> arm = floater.frame.placed(wet.centroid()) - (motion.center + v[own.center] * ahead);
        const T girth = surface.edge_length * T(static_cast<int>(surface.edges.size())) + 2 * surface.thickest;
        Water<T> part = displaced(island, own, def, wet.area, girth, v[own.center] + perp(arm) * spin);
        floater.torque += cross(arm, part.force) - part.drag * motion.gyration * spin;
        // Off center, the drag slows a point that gives way more than the center does.
        if (motion.gyration > 0) part.drag += part.drag * (length_squared(arm) / motion.gyration);
        floater.all += part;
    }

    void measure_masses(const Island<T>& island, Floater<T>& floater, const BasicPoolDef<T>& def, Outline pool,
                        const V2<T>* v) {
        const SolverBody<T>& own = *floater.own;
        const V2<T>* points = &points_[own.first];
        T* areas = &areas_[own.first];
        Immersion<T> wet = share_outline(own, pool);
        immerse_strands(pool, *own.body, points, [&](const SurfaceEdge& edge, const Immersion<T>& strand) {
            const T share = closest_share(strand.centroid(), points[edge.a], points[edge.b]);
            areas[edge.a] += strand.area * (1 - share);
            areas[edge.b] += strand.area * share;
            wet += strand;
        });

        V2<T> lack = wet.moment;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            if (areas[i] <= 0) continue;
            const T breadth = greater(own.surface().edge_length, 2 * own.body->masses.radius[i]);
            const Water<T> part = displaced(island, own, def, areas[i], breadth, v[i]);
            water[own.first + i] += part;
            floater.all += part;
            lack -= points[i] * areas[i];
        }
        // A rope is lifted where it is wet, and can't pass a torque on.
        if (own.surface().ring_edges == 0) return;
        const T size = floater.frame.size;
        floater.torque -=
            cross(turned(lack, floater.frame.rotation) * size, gravity_on(island, own)) * (def.density * squared(size));
    }

    /// Deals out the wet area of a body's rings to its masses. One that floats high is borne by the pressure on its
    /// underside, as in nature. That would crush one that is deep, so there it is borne by all its wet masses.
    Immersion<T> share_outline(const SolverBody<T>& own, Outline pool) {
        const Surface<T>& surface = own.surface();
        const std::vector<T>& shares = own.parts().shape.shares;
        const V2<T>* points = &points_[own.first];
        T* areas = &areas_[own.first];
        T* soles = &soles_[own.first];
        std::fill_n(areas, own.count, T(0));
        std::fill_n(soles, own.count, T(0));
        Immersion<T> wet;
        T all_soles = 0;
        for (const SurfaceEdge& edge : std::span(surface.edges).first(surface.ring_edges)) {
            const V2<T> a = points[edge.a], b = points[edge.b];
            const Immersion<T> column = immerse_edge(pool, a, b);
            wet += column;
            if (column.area <= 0 || b.x <= a.x) continue;
            const T share = clamped((column.centroid().x - a.x) / (b.x - a.x), T(0), T(1));
            soles[edge.a] += column.area * (1 - share);
            soles[edge.b] += column.area * share;
            all_soles += column.area;
        }
        if (!wet.is_wet() || all_soles <= 0) return {};

        T total = 0;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            areas[i] = shares[i] * lesser(depth_in(pool, points[i]), surface.edge_length / surface.size);
            total += areas[i];
        }
        const T sunk = total > 0 ? lesser(wet.area * squared(surface.size) / surface.area, T(1)) : T(0);
        for (std::uint32_t i = 0; i < own.count; ++i)
            areas[i] = wet.area * (soles[i] / all_soles * (1 - sunk) + areas[i] / greater(total, tiny<T>) * sunk);
        return wet;
    }

    /// Drag at the masses can't stop a light ball that rolls on the surface. This adds what a rigid one has more.
    void resist_spin(const Island<T>& island, Floater<T>& floater, const V2<T>* v) const {
        const SolverBody<T>& own = *floater.own;
        const Prepared<T>& parts = own.parts();
        if (own.surface().ring_edges == 0) return;
        const V2<T>* x = &island.nodes.x[own.first];
        const WholeMotion<T> motion = whole_motion(parts.shape, x, v);
        V2<T> arm{};
        T square = 0;
        for (std::uint32_t i = 0; i < own.count; ++i) {
            const T share = water[own.first + i].drag / floater.all.drag;
            arm += (x[i] - motion.center) * share;
            square += length_squared(x[i] - motion.center) * share;
        }
        const T lack = greater(motion.gyration - (square - length_squared(arm)), T(0));
        floater.torque -= floater.all.drag / (1 + floater.all.drag * island.h / parts.mass) * lack * motion.spin;
    }

    std::vector<Bath> baths_;
    std::vector<V2<T>> outlines_, cropped_, scratch_;
    std::vector<V2<T>> points_;  ///< By node, in its body's frame.
    std::vector<T> areas_;       ///< Likewise, its part of the pool in hand.
    std::vector<T> soles_;       ///< Likewise, of the water above the edges that face down.
};

}  // namespace pliant::detail
