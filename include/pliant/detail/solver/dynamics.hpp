#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <pliant/detail/storage/body.hpp>

// The equations of motion of one body, as integrators see them.

namespace pliant::detail {

/// Arrays lent to integrators. They grow on first use and are then kept.
template <Scalar T>
struct IntegratorScratch {
    std::vector<std::vector<V2<T>>> arrays;
    std::vector<V2<T>> kicks;
};

inline namespace PLIANT_TARGET {

/// `values`, but zero where the mass is pinned.
template <Number R>
PLIANT_INLINE V2<R> if_free(R inverse_mass, V2<R> values) {
    const R zero = Lane<R>(0);
    return {if_less(zero, inverse_mass, values.x, zero), if_less(zero, inverse_mass, values.y, zero)};
}

template <Scalar T>
PLIANT_FLATTEN void add_shape_pull(const Body<T>& body, const V2<T>* x, V2<T>* a) {
    const RestShape<T>& shape = body.prepared.shape;
    const T* w = body.masses.inverse_mass.data();
    const T stiffness = shape.stiffness;
    for_each_pull(shape, x, [=](auto at, auto pull) { at.set(a, at(a) + if_free(at(w), pull * at.all(stiffness))); });
}

/// Turns the forces in `a` into accelerations, with gravity and drag.
template <Scalar T>
PLIANT_FLATTEN void finish_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* v, V2<T>* a) {
    const T* w = body.masses.inverse_mass.data();
    const T drag = body.prepared.drag;
    for_lanes<T>(body.masses.size(),
                 [=](auto at) { at.set(a, at(a) * at(w) + if_free(at(w), at.all(gravity) - at(v) * at.all(drag))); });
}

template <Scalar T>
void start_with_applied_forces(const Body<T>& body, V2<T>* a) {
    if (body.forces.empty()) {
        std::fill_n(a, body.masses.size(), V2<T>{});
    } else {
        const T share = 1 / body.history.bracing;
        std::transform(body.forces.begin(), body.forces.end(), a, [share](V2<T> force) { return force * share; });
    }
}

template <Scalar T>
void external_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* v, V2<T>* a) {
    start_with_applied_forces(body, a);
    finish_accelerations(body, gravity, v, a);
}

template <Scalar T>
void accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* a) {
    const Prepared<T>& parts = body.prepared;
    start_with_applied_forces(body, a);
    if (!parts.springs.list.empty()) add_forces(parts.springs, x, v, a);
    if (!parts.triangles.list.empty()) add_forces(parts.triangles, x, v, a);
    if (!parts.bends.list.empty()) add_forces(parts.bends, x, v, a);
    add_forces(parts.rings, x, a);
    finish_accelerations(body, gravity, v, a);
    if (parts.shape.stiffness > 0) add_shape_pull(body, x, a);
}

template <Scalar T>
PLIANT_FLATTEN void relax_shape(const Body<T>& body, T h, V2<T>* x, V2<T>* v) {
    const RestShape<T>& shape = body.prepared.shape;
    const T* w = body.masses.inverse_mass.data();
    const T rate = shape.stiffness * h / (1 + shape.stiffness * h * h);
    for_each_pull(shape, x, [=](auto at, auto pull) {
        const auto kick = if_free(at(w), pull * at.all(rate));
        at.set(v, at(v) + kick);
        at.set(x, at(x) + kick * at.all(h));
    });
}

template <Scalar T>
void relax(const Body<T>& body, T h, V2<T>* x, V2<T>* v, IntegratorScratch<T>& scratch) {
    const Prepared<T>& parts = body.prepared;
    const T* w = body.masses.inverse_mass.data();
    if (parts.shape.stiffness > 0) relax_shape(body, h, x, v);
    relax(parts.rings, w, h, x, v, scratch.kicks);
    relax(parts.bends, w, h, x, v);
    relax(parts.triangles, w, h, x, v);
    relax(parts.springs, w, h, x, v);
}

template <Scalar T>
T elastic_energy(const Body<T>& body) {
    const Prepared<T>& parts = body.prepared;
    const V2<T>* x = body.masses.positions.data();
    if (body.rigid) return 0;
    if (!body.stale) return stored_energy(parts, x);

    T sum = stored_energy(parts.rings, x) + stored_energy(parts.shape, x) * parts.mass;
    // The batches, which know of any softening, wait for the next step.
    const auto add = [&](const auto& record) { sum += record.stiffness * squared(record.measure(x).error) / 2; };
    for (const SpringId id : body.springs.keys()) add(body.springs[id]);
    std::for_each(body.triangles.begin(), body.triangles.end(), add);
    std::for_each(body.bends.begin(), body.bends.end(), add);
    return sum;
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
