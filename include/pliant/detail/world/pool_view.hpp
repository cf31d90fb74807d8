#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/api/world.hpp>
#include <pliant/detail/collision/immersion.hpp>
#include <pliant/detail/liquid/footprint.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/places.hpp>
#include <pliant/detail/state/validate.hpp>

namespace pliant {
namespace detail {

inline constexpr Error stale_pool{ErrorCode::stale_id, "pool: the id is stale or null"};

/// The outline of a circle or a capsule. It has corners at the top, the bottom and the sides of each round end.
template <Scalar T>
std::vector<V2<T>> rounded_outline(const Path<T>& path) {
    constexpr int sides = 32;  // Of half a circle. It then lacks 0.16% of its area.
    const V2<T> a = path.points.front(), b = path.points.back();
    const V2<T> start = perp(a == b ? V2<T>{1, 0} : normalized(b - a)) * path.radius;
    std::vector<V2<T>> points;
    for (const auto& [end, arm] : {std::pair{a, start}, std::pair{b, -start}}) {
        for (int i = 0; i < sides + (a == b ? 0 : 1); ++i)
            points.push_back(end + rotated(arm, pi<T> * T(i) / T(sides)));
    }
    return points;
}

template <Scalar T>
Result<std::vector<V2<T>>> pool_outline(const State<T>& state, BasicShapeRef<T> shape) {
    Result<Path<T>> path = path_in_world(state, shape);
    if (!path) return path.error();
    if (path->radius > 0) return rounded_outline(*path);
    if (path->filled) return std::move(path->points);
    if (!path->closed) return Error{ErrorCode::bad_shape, "pool: a segment or an open chain has no area"};
    Result<Path<T>> filled = path_of(BasicPolygon<T>{path->points});
    if (!filled) return filled.error();
    return std::move(filled->points);
}

/// Wakes the bodies that it may act on.
template <Scalar T>
void stir(State<T>& state, const Pool<T>& pool) {
    for_each_body_near(state, state.pool_tree.box_of(pool.leaf), [&](std::uint32_t slot) {
        if (collide(pool.def.filter, state.bodies[slot].def.filter)) wake(state.bodies[slot]);
    });
}

template <Scalar T>
void place_pool(State<T>& state, PoolId id, const std::vector<V2<T>>& points) {
    Pool<T>& pool = state.pools[id];
    pool.points = points;
    state.pool_tree.cover(pool.leaf, box_of_points<T>(points), T(0), id);
    stir(state, pool);
}

}  // namespace detail

template <Scalar T>
Result<PoolId> BasicWorld<T>::add_pool(BasicShapeRef<T> shape, const BasicPoolDef<T>& def) {
    detail::Check input = detail::validated(def);
    input.at_most(state_->pools.size() + 1, limits::pools, "world: it has too many pools");
    if (input.failed()) return input.error();
    const auto points = detail::pool_outline(*state_, shape);
    if (!points) return points.error();
    const PoolId id = state_->pools.insert({.def = def, .points = {}});
    detail::place_pool(*state_, id, *points);
    return id;
}

template <Scalar T>
Status BasicWorld<T>::remove_pool(PoolId id) {
    const detail::Pool<T>* removed = state_->pools.find(id);
    if (!removed) return detail::stale_pool;
    detail::stir(*state_, *removed);
    state_->pool_tree.erase(removed->leaf);
    state_->pools.erase(id);
    return {};
}

template <Scalar T>
detail::Keys<PoolId> BasicWorld<T>::pools() const {
    return state_->pools.keys();
}

template <Scalar T, bool Writable>
BasicPoolView<T, Writable>::operator bool() const {
    return state_->pools.contains(id_);
}

template <Scalar T, bool Writable>
BasicPoolDef<T> BasicPoolView<T, Writable>::settings() const {
    return *this ? state_->pools[id_].def : BasicPoolDef<T>{};
}

template <Scalar T, bool Writable>
std::span<const BasicVec2<T>> BasicPoolView<T, Writable>::points() const {
    if (!*this) return {};
    return state_->pools[id_].points;
}

template <Scalar T, bool Writable>
T BasicPoolView<T, Writable>::submerged_area(BodyId body) const {
    using namespace detail;
    const Body<T>* found = state_->bodies.find(body);
    if (!*this || !found) return 0;
    const Pool<T>& pool = state_->pools[id_];
    const Box<T> bounds = solid_bounds(*found);
    if (!overlaps(bounds, state_->pool_tree.box_of(pool.leaf))) return 0;

    const PoolFrame<T> frame(*state_, *found);
    std::vector<V2<T>> outline, masses;
    crop(pool, *found, frame, inflated(bounds, frame.size), outline, masses);
    masses = found->masses.positions;
    for (V2<T>& point : masses) point = frame.local(point);
    const Immersion<T> wet = immerse<T>(outline, *found, masses.data());
    return wet.is_wet() ? wet.area * squared(frame.size) : T(0);
}

template <Scalar T, bool Writable>
Status BasicPoolView<T, Writable>::set_settings(const BasicPoolDef<T>& def) const
    requires Writable
{
    if (!*this) return detail::stale_pool;
    if (const detail::Check input = detail::validated(def); input.failed()) return input.error();
    detail::Pool<T>& pool = state_->pools[id_];
    pool.def.user = def.user;
    if (pool.def == def) return {};
    if (pool.def.filter != def.filter) detail::stir(*state_, pool);
    pool.def = def;
    detail::stir(*state_, pool);
    return {};
}

template <Scalar T, bool Writable>
Status BasicPoolView<T, Writable>::set_shape(BasicShapeRef<T> shape) const
    requires Writable
{
    if (!*this) return detail::stale_pool;
    const auto outline = detail::pool_outline(*state_, shape);
    if (!outline) return outline.error();
    if (*outline == state_->pools[id_].points) return {};
    detail::stir(*state_, state_->pools[id_]);
    detail::place_pool(*state_, id_, *outline);
    return {};
}

}  // namespace pliant
