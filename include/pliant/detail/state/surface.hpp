#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <pliant/detail/state/state.hpp>
#include <pliant/detail/state/tuning.hpp>

// Derives what other things collide with from a body's rings, solid springs and links, and radii.

namespace pliant::detail {

template <Scalar T>
void collect_edges(const State<T>& state, const Body<T>& body, Surface<T>& surface) {
    surface.points.clear();
    surface.enclosed.clear();
    surface.edges.clear();
    for_each_ring_point(body, [&](SurfacePoint point) { surface.points.push_back(point); });
    std::size_t begin = 0;
    for (const std::size_t end : body.ring_ends) {
        for (std::size_t i = begin; i < end; ++i) {
            const SurfacePoint a = surface.points[i];
            const SurfacePoint b = surface.points[i + 1 == end ? begin : i + 1];
            surface.edges.push_back({a.before, a.at, b.at, b.after, Sides::outline});
        }
        begin = end;
    }
    surface.ring_edges = surface.edges.size();

    const auto add_strand = [&](MassIndex a, MassIndex b) { surface.edges.push_back({a, a, b, b, Sides::both}); };
    for (const SpringId id : body.springs.keys()) {
        const Record<Stretch, T>& spring = body.springs[id];
        if (spring.solid) add_strand(spring.masses[0], spring.masses[1]);
    }
    for (const LinkId id : body.links) {
        const auto [first, second] = state.links[id].ends;
        if (state.links[id].def.solid && first.body == second.body) add_strand(first.mass, second.mass);
    }
}

/// Adds the masses that are off the rings, and a lone edge for each one that is fatter than its edges.
template <Scalar T>
void collect_loose_masses(const Body<T>& body, Surface<T>& surface) {
    constexpr T bare = -1;
    constexpr T on_ring = -2;
    const std::vector<T>& radius = body.masses.radius;
    std::vector<T>& covered = surface.thickness;  // Borrowed: the thickest edge at each mass.
    covered.assign(radius.size(), bare);
    for (const SurfaceEdge& edge : surface.edges) {
        const T shared = lesser(radius[edge.a], radius[edge.b]);
        for (const MassIndex end : {edge.a, edge.b}) covered[end] = greater(covered[end], shared);
    }
    for (MassIndex i = 0; i < radius.size(); ++i) {
        if (radius[i] > greater(covered[i], T(0))) surface.edges.push_back({i, i, i, i, Sides::both});
    }
    for (const MassIndex i : body.ring_points) covered[i] = on_ring;
    for (MassIndex i = 0; i < radius.size(); ++i) {
        const bool enclosed = !body.ring_points.empty() && covered[i] == bare && radius[i] == 0;
        if (enclosed) {
            surface.enclosed.push_back(i);
        } else if (covered[i] != on_ring) {
            surface.points.push_back({i, i, i});
        }
    }
}

/// Gives their thickness to the masses from `first` on.
template <Scalar T>
void measure_thickness(const Masses<T>& masses, std::size_t first, Surface<T>& surface) {
    surface.thickness.resize(masses.size());
    for (std::size_t i = first; i < masses.size(); ++i) {
        const T radius = masses.radius[i];
        surface.thickness[i] = radius > 0 ? greater(radius, Tuning<T>::least_thickness * surface.skin) : surface.skin;
    }
    surface.thickest = 0;
    for (const T thickness : surface.thickness) surface.thickest = greater(surface.thickest, thickness);
}

template <Scalar T>
void pack_surface(Surface<T>& surface) {
    const std::size_t points = surface.points.size() + surface.enclosed.size();
    surface.point_batches.resize((points + width - 1) / width);
    for (std::size_t i = 0; i < points; i += width) {
        surface.point_batches[i / width] = make_slots<1>(
            points - i, [&](std::size_t lane) { return std::array{surface.point_or_enclosed(i + lane).at}; });
    }
    surface.edge_batches.resize((surface.edges.size() + width - 1) / width);
    for (std::size_t i = 0; i < surface.edges.size(); i += width) {
        EdgeBatch<T>& batch = surface.edge_batches[i / width];
        batch.ends = make_slots<2>(surface.edges.size() - i, [&](std::size_t lane) {
            return std::array{surface.edges[i + lane].a, surface.edges[i + lane].b};
        });
        const auto& [a, b] = batch.ends.masses;
        for (std::size_t lane = 0; lane < width; ++lane)
            batch.thickness[lane] = lesser(surface.thickness[a[lane]], surface.thickness[b[lane]]);
    }
}

/// m. `girth` is that of its rings or strands.
template <Scalar T>
T size_of(const Surface<T>& surface, T girth) {
    return greater(greater(girth, 2 * surface.thickest), surface.skin / Tuning<T>::skin_per_size);
}

/// Whether it has no rings and no strands, which come first among the edges.
template <Scalar T>
bool is_swarm(const Surface<T>& surface) {
    return surface.edges.empty() || surface.edges[0].a == surface.edges[0].b;
}

/// All of `prepare_surface` that is read between steps, for a swarm that has gained or lost masses.
template <Scalar T>
void patch_swarm_surface(const Masses<T>& masses, Surface<T>& surface) {
    const auto known = static_cast<MassIndex>(surface.points.size());
    surface.points.resize(masses.size());
    for (MassIndex i = known; i < masses.size(); ++i) surface.points[i] = {i, i, i};
    measure_thickness(masses, known, surface);
    surface.edges.clear();
    for (MassIndex i = 0; i < masses.size(); ++i) {
        if (masses.radius[i] > 0) surface.edges.push_back({i, i, i, i, Sides::both});
    }
    surface.size = size_of(surface, T(0));
}

template <Scalar T>
void prepare_surface(const State<T>& state, Body<T>& body) {
    using Tune = Tuning<T>;
    Surface<T>& surface = body.prepared.surface;
    const Masses<T>& masses = body.masses;
    collect_edges(state, body, surface);
    collect_loose_masses(body, surface);

    T total_length = 0;
    bool convex = true;
    for (const SurfaceEdge& edge : surface.edges) {
        const V2<T> along = masses.rest[edge.b] - masses.rest[edge.a];
        total_length += length(along);
        const V2<T> turn = turned_back(normalized(masses.rest[edge.after] - masses.rest[edge.b]), normalized(along));
        // An outline may run straight on, but where it runs straight back is the end of a slit.
        convex = convex && turn.y > (turn.x > 0 ? -Tune::rounding : Tune::rounding);
    }
    surface.edge_length = total_length / T(static_cast<int>(greater<std::size_t>(surface.edges.size(), 1)));

    const T area = area_within(body, masses.rest);
    body.prepared.rings.rest = area;
    surface.area = area;
    for (const SurfaceEdge& edge : std::span(surface.edges).subspan(surface.ring_edges)) {
        const T radius = lesser(masses.radius[edge.a], masses.radius[edge.b]);
        const T ends = edge.a == edge.b || surface.edges.size() == 1 ? pi<T> * radius : T(0);
        surface.area += radius * (2 * length(masses.rest[edge.b] - masses.rest[edge.a]) + ends);
    }
    surface.skin = state.meters(Tune::skin);
    if (area > 0)
        surface.skin = lesser(surface.skin, Tune::skin_per_size * greater(square_root(area), body.least_size));

    measure_thickness(masses, 0, surface);
    const bool is_one_ring = body.ring_ends.size() == 1 && surface.points.size() == surface.ring_edges &&
                             surface.edges.size() == surface.ring_edges;
    surface.is_in_order = body.ring_ends.size() == 1 && body.ring_points.size() == masses.size();
    for (MassIndex i = 0; surface.is_in_order && i < masses.size(); ++i) surface.is_in_order = body.ring_points[i] == i;
    // A stout convex body that remembers its shape never meets itself from outside. Contacts could only lock in a kink.
    const bool is_stout = is_one_ring && convex && squared(total_length) < Tune::stoutness * area &&
                          (body.shape_stiffness > 0 || !body.triangles.empty());
    surface.can_fold = body.def.self_collision && !body.rigid && surface.edges.size() > 1 && !is_stout;
    surface.size = size_of(surface, area > 0 ? square_root(area) : surface.edge_length);
}

}  // namespace pliant::detail
