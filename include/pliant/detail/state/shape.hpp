#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <vector>

#include <pliant/detail/state/surface.hpp>

// Derives a body's mass, inertia, rest shape and rings from its records, in linear time.

namespace pliant::detail {

inline namespace PLIANT_TARGET {

/// The body's mass, each mass's share of it, and the rest shape about its center.
template <Scalar T>
PLIANT_FLATTEN void prepare_shares(Body<T>& body) {
    using Precise = typename ScalarTraits<T>::Precise;
    const std::size_t count = body.masses.size();
    const T* mass = body.masses.mass.data();
    const V2<T>* rest = body.masses.rest.data();
    PerLane<Precise> sums{};  // One sum would wait for each addition.
    std::size_t i = 0;
    for (; i + width <= count; i += width)
        unrolled<width>([&](std::size_t lane) { sums[lane] += static_cast<Precise>(mass[i + lane]); });
    for (; i < count; ++i) sums[0] += static_cast<Precise>(mass[i]);
    const T total = body.prepared.mass = static_cast<T>(std::accumulate(sums.begin(), sums.end(), Precise(0)));

    RestShape<T>& shape = body.prepared.shape;
    shape.shares.resize(count);
    shape.offsets.resize(count);
    for_lanes<T>(count, [=, shares = shape.shares.data()](auto at) { at.set(shares, at(mass) / at.all(total)); });
    const V2<T> center = mean_of(shape, rest);
    for_lanes<T>(count, [=, offsets = shape.offsets.data()](auto at) { at.set(offsets, at(rest) - at.all(center)); });
}

}  // namespace PLIANT_TARGET

template <Scalar T>
void note_pins(Body<T>& body) {
    const std::vector<T>& inverse_mass = body.masses.inverse_mass;
    body.prepared.pinned = std::find(inverse_mass.begin(), inverse_mass.end(), T(0)) != inverse_mass.end();
}

template <Scalar T>
void prepare_masses(Body<T>& body) {
    const Masses<T>& masses = body.masses;
    Prepared<T>& out = body.prepared;
    prepare_shares(body);
    out.inertia = 0;
    note_pins(body);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        out.inertia += masses.mass[i] * (length_squared(out.shape.offsets[i]) + squared(masses.radius[i]) / 2);
    }
    out.shape.stiffness = body.rigid ? 0 : body.shape_stiffness;
}

/// A rigid body's mass is spread over its area, not kept at its corners.
template <Scalar T>
T plate_inertia(const Body<T>& body) {
    const std::vector<V2<T>>& offsets = body.prepared.shape.offsets;
    const T zoom = magnifier(body.prepared.rings.rest);
    T moment = 0;
    for_each_ring_point(body, [&](SurfacePoint point) {
        const V2<T> a = offsets[point.at];
        const V2<T> b = offsets[point.after];
        moment += cross(a, b) * zoom * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
    });
    return body.prepared.mass * moment / (body.prepared.rings.rest * zoom);
}

/// A ball counts as one of no length.
template <Scalar T>
bool is_capsule(const Body<T>& body) {
    const Masses<T>& masses = body.masses;
    return body.rigid && body.prepared.surface.edges.size() == 1 && masses.size() <= 2 &&
           masses.radius.front() == masses.radius.back();
}

template <Scalar T>
T capsule_area(const Masses<T>& masses) {
    return masses.radius[0] * (pi<T> * masses.radius[0] + 2 * length(masses.rest.back() - masses.rest[0]));
}

template <Scalar T>
T capsule_inertia(const Body<T>& body) {
    const T radius = body.masses.radius[0];
    const T half = length(body.masses.rest.back() - body.masses.rest[0]) / 2;
    const T round_share = pi<T> * radius / greater(pi<T> * radius + 4 * half, tiny<T>);
    const T of_ends = squared(radius) / 2 + squared(half) + 8 * half * radius / (3 * pi<T>);
    const T of_box = (squared(radius) + squared(half)) / 3;
    return body.prepared.mass * (of_ends * round_share + of_box * (1 - round_share));
}

/// Of the surface's points from `begin` to the end of the rings.
template <Scalar T>
void list_corners(const Surface<T>& surface, std::size_t begin, T half, RingArea<T>& rings) {
    rings.corners.clear();
    for (std::size_t first = begin; first < surface.ring_edges; first += width) {
        const std::size_t count = lesser(width, surface.ring_edges - first);
        CornerBatch<T>& batch = rings.corners.emplace_back();
        batch.indices = make_slots<3>(count, [&](std::size_t lane) {
            const SurfacePoint point = surface.points[first + lane];
            return std::array{point.at, point.before, point.after};
        });
        for (std::size_t lane = 0; lane < count; ++lane) batch.half[lane] = half;
    }
}

/// Gas fills a body's holes; or its outline, if it has none.
template <Scalar T>
void prepare_gas(Body<T>& body) {
    Gas<T>& gas = body.prepared.gas;
    gas.pressure = 0;
    if (body.pressure == 0 || body.rigid) return;
    const bool has_holes = body.ring_ends.size() > 1;
    list_corners(body.prepared.surface, has_holes ? body.ring_ends[0] : 0, has_holes ? T(-0.5) : T(0.5), gas.chamber);
    gas.chamber.rest = measure(gas.chamber, body.masses.rest.data()).area;
    if (gas.chamber.rest > 0) gas.pressure = body.pressure;
}

template <Scalar T>
void prepare_rings(Body<T>& body) {
    RingArea<T>& rings = body.prepared.rings;
    list_corners(body.prepared.surface, 0, T(0.5), rings);
    rings.stiffness = body.rigid || rings.corners.empty() ? 0 : body.area_stiffness;
    rings.allowed_slope = mobility_allowance<T> * measure(rings, body.masses.rest.data()).slope;
    if (body.rigid && rings.rest > 0) body.prepared.inertia = plate_inertia(body);
    if (is_capsule(body) && body.masses.size() == 2) body.prepared.inertia = capsule_inertia(body);
}

template <Scalar T>
void prepare_shape(const State<T>& state, Body<T>& body) {
    body.prepared.fingerprint = 0;
    prepare_masses(body);
    prepare_surface(state, body);
    prepare_rings(body);
    prepare_gas(body);
}

}  // namespace pliant::detail
