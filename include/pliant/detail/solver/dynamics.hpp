#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/base/team.hpp>
#include <pliant/detail/elements/band_sweep.hpp>
#include <pliant/detail/solver/implicit.hpp>

// The equations of motion of one body, as integrators see them.

namespace pliant::detail {

/// Arrays lent to integrators. They grow on first use and are then kept.
template <Scalar T>
struct IntegratorScratch {
    std::vector<std::vector<V2<T>>> arrays;
    std::vector<V2<T>> kicks;
    std::vector<V2<T>> flow_x, flow_v;    ///< Where the body in hand has yielded.
    std::vector<std::vector<T>> windows;  ///< For each thread.
    ImplicitStep<T> implicit{};           ///< Of the body in hand.
    Linearization<T> linear;
    Team team;  ///< That may share the work on one large body.
};

/// With fewer, waking a thread would cost more than it saves.
inline constexpr std::size_t least_masses_to_share = 4096;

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

/// `field` is the acceleration that doesn't depend on mass or speed.
template <Number R>
PLIANT_INLINE V2<R> acceleration(V2<R> force, R inverse_mass, V2<R> field, V2<R> velocity, R drag) {
    return force * inverse_mass + if_free(inverse_mass, field - velocity * drag);
}

/// Turns the forces in `a` into accelerations, with gravity and drag.
template <Scalar T>
PLIANT_FLATTEN void finish_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* v, V2<T>* a) {
    const T* w = body.masses.inverse_mass.data();
    const T drag = body.prepared.drag;
    for_lanes<T>(body.masses.size(),
                 [=](auto at) { at.set(a, acceleration(at(a), at(w), at.all(gravity), at(v), at.all(drag))); });
}

/// What becomes of the accelerations that the bands' sweep finds.
enum class Outlet : std::uint8_t {
    fresh,      ///< They go to `out`.
    on_forces,  ///< Likewise, with the forces that it holds.
    kick,       ///< `out` is the velocities, and gains them for `duration`.
};

/// Like `finish_accelerations`, with the forces of the bands.
template <Scalar T>
void finish_with_bands(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* out, Outlet outlet,
                       T duration, IntegratorScratch<T>& scratch) {
    constexpr std::size_t in_a_grid = 4;
    const Bands<T>& bands = body.prepared.bands;
    const T* w = body.masses.inverse_mass.data();
    const T drag = body.prepared.drag;
    const std::size_t count = body.masses.size();
    const auto finish = [=](auto at, auto force) {
        if (outlet == Outlet::on_forces) force += at(out);
        const auto velocity = at(v);
        const auto a = acceleration(force, at(w), at.all(gravity), velocity, at.all(drag));
        at.set(out, outlet == Outlet::kick ? velocity + a * at.all(duration) : a);
    };
    const auto take = [=](std::size_t first, V2<Wide<T>> forces) {
        if (first + width <= count) return finish(EightAt<T>{first}, forces);
        PerLane<V2<T>> each;
        Wide<T>::store(each.data(), forces);
        for (std::size_t i = first; i < count; ++i) finish(OneAt<T>{i}, each[i - first]);
    };
    scratch.windows.resize(greater(scratch.windows.size(), scratch.team.size()));
    scratch.team.share((count + width - 1) / width, least_masses_to_share / width,
                       [&](std::size_t member, std::size_t begin, std::size_t end) {
                           std::vector<T>& memory = scratch.windows[member];
                           const auto sweep = bands.offsets.size() == in_a_grid
                                                  ? (bands.damped ? sweep_bands<true, in_a_grid, T, decltype(take)>
                                                                  : sweep_bands<false, in_a_grid, T, decltype(take)>)
                                                  : (bands.damped ? sweep_bands<true, 0, T, decltype(take)>
                                                                  : sweep_bands<false, 0, T, decltype(take)>);
                           sweep(bands, x, v, count, begin * width, end * width, memory, take);
                       });
}

template <Scalar T>
void hoop_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* a) {
    using W = Wide<T>;
    const Prepared<T>& parts = body.prepared;
    const std::size_t count = body.masses.size();
    const T drag = parts.drag;
    sweep_hoop(parts.hoop, parts.rings, parts.shape.stiffness, x, v,
               [=](std::size_t first, W w, V2<W> velocity, V2<W> force, V2<W> pull) {
                   const V2<W> result = acceleration(force, w, EightAt<T>::all(gravity) + pull, velocity, W(drag));
                   if (first + width <= count) return W::store(a + first, result);
                   PerLane<V2<T>> each;
                   W::store(each.data(), result);
                   std::copy_n(each.begin(), count - first, a + first);
               });
}

template <Scalar T>
void start_with_applied_forces(const Body<T>& body, V2<T>* a) {
    if (body.forces.empty()) {
        std::fill_n(a, body.masses.size(), V2<T>{});
    } else {
        const T share = 1 / body.history.hardening;  // See `advance_deformation`.
        std::transform(body.forces.begin(), body.forces.end(), a, [share](V2<T> force) { return force * share; });
    }
}

/// Whether `kind` is the springs whose forces the bands find.
template <Scalar T, class Kind>
bool is_banded(const Prepared<T>& parts, const Kind& kind) {
    return static_cast<const void*>(&kind) == &parts.banded;
}

template <Scalar T>
bool has_only_bands(const Body<T>& body) {
    const Prepared<T>& parts = body.prepared;
    bool only = !parts.bands.offsets.empty() && body.forces.empty() && parts.shape.stiffness == 0;
    if (only) parts.for_each_kind([&](const auto& kind) { only = only && is_banded(parts, kind); });
    return only;
}

/// Adds to the velocities in the sweep that finds the accelerations, if it can. It can't while another thread reads
/// them.
template <Scalar T>
bool kick_in_one_sweep(const Body<T>& body, V2<T> gravity, const V2<T>* x, V2<T>* v, T duration,
                       IntegratorScratch<T>& scratch) {
    if (scratch.implicit.body || !has_only_bands(body) || (body.prepared.bands.damped && scratch.team.size() > 1))
        return false;
    finish_with_bands(body, gravity, x, v, v, Outlet::kick, duration, scratch);
    return true;
}

template <Scalar T>
void explicit_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* a,
                            IntegratorScratch<T>& scratch) {
    const Prepared<T>& parts = body.prepared;
    if (!parts.hoop.empty() && body.forces.empty()) return hoop_accelerations(body, gravity, x, v, a);

    const bool has_bands = !parts.bands.offsets.empty();
    const bool has_others = !has_only_bands(body);
    if (has_others) start_with_applied_forces(body, a);
    parts.for_each_kind([&](const auto& kind) {
        if (!is_banded(parts, kind)) add_forces(kind, x, v, a);
    });
    if (has_bands) {
        finish_with_bands(body, gravity, x, v, a, has_others ? Outlet::on_forces : Outlet::fresh, T(0), scratch);
    } else {
        finish_accelerations(body, gravity, v, a);
    }
    if (parts.shape.stiffness > 0) add_shape_pull(body, x, a);
}

template <Scalar T>
const V2<T>* anticipate(const V2<T>* x, const V2<T>* v, IntegratorScratch<T>& scratch) {
    scratch.kicks.resize(greater(scratch.kicks.size(), scratch.implicit.body->masses.size()));
    anticipate(scratch.implicit, x, v, scratch.kicks.data());
    return scratch.kicks.data();
}

template <Scalar T>
void accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* a,
                   IntegratorScratch<T>& scratch) {
    if (!scratch.implicit.body) return explicit_accelerations(body, gravity, x, v, a, scratch);
    const bool flows = scratch.implicit.flows;
    const V2<T>* ahead = flows ? scratch.flow_x.data() : anticipate(x, v, scratch);
    if (!flows) refresh<T>(*scratch.implicit.body, ahead, nullptr, scratch.implicit.weights, scratch.linear);
    explicit_accelerations(body, gravity, ahead, flows ? scratch.flow_v.data() : v, a, scratch);
    spread(scratch.implicit.body->prepared, x, a);
}

template <class Kind, class T>
concept Relaxable = requires(const Kind& kind, T* masses, V2<T>* points, std::vector<V2<T>> scratch) {
    relax(kind, masses, T(0), points, points, scratch);
};

/// Whether XPBD can project all of a body's elements one by one. If not, they all count as external forces.
template <Scalar T>
bool can_relax(const Body<T>& body, const IntegratorScratch<T>& scratch) {
    bool can = !scratch.implicit.body;
    body.prepared.for_each_kind([&]<class Kind>(const Kind&) { can = can && Relaxable<Kind, T>; });
    return can;
}

template <Scalar T>
void external_accelerations(const Body<T>& body, V2<T> gravity, const V2<T>* x, const V2<T>* v, V2<T>* a,
                            IntegratorScratch<T>& scratch) {
    if (!can_relax(body, scratch)) return accelerations(body, gravity, x, v, a, scratch);
    start_with_applied_forces(body, a);
    finish_accelerations(body, gravity, v, a);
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
    if (!can_relax(body, scratch)) return;
    if (parts.shape.stiffness > 0) relax_shape(body, h, x, v);
    parts.for_each_kind([&]<class Kind>(const Kind& kind) {
        if constexpr (Relaxable<Kind, T>) relax(kind, w, h, x, v, scratch.kicks);
    });
}

template <Scalar T>
T elastic_energy(const Body<T>& body) {
    const Prepared<T>& parts = body.prepared;
    const V2<T>* x = body.masses.positions.data();
    if (body.rigid) return 0;
    if (!body.stale && !body.elasticity) return stored_energy(parts, x);

    T sum = stored_energy(parts.rings, x) + stored_energy(parts.shape, x) * parts.mass;
    if (parts.gas.acts()) sum += stored_energy(parts.gas, x);
    if (body.elasticity) sum += stored_energy(solid_of(body), x);
    // The batches wait for the next step.
    const auto add = [&](const auto& record) { sum += record.stiffness * squared(record.measure(x).error) / 2; };
    for (const SpringId id : body.springs.keys()) add(body.springs[id]);
    std::for_each(body.triangles.begin(), body.triangles.end(), add);
    std::for_each(body.bends.begin(), body.bends.end(), add);
    return sum;
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
