#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/detail/cutting/blade.hpp>
#include <pliant/detail/cutting/graft.hpp>
#include <pliant/detail/cutting/trim.hpp>

// Cuts one body along a path, or takes out what a closed one encloses. The input has been checked.

namespace pliant::detail::cutting {

/// The part of a segment of the world that is within `box`, which is measured from `origin`, as the result is.
template <Scalar T>
std::optional<BasicSegment<T>> clipped(V2<T> from, V2<T> to, V2<T> origin, const Box<T>& box) {
    // A blade may be far longer than what it cuts.
    using Precise = typename ScalarTraits<T>::Precise;
    const V2<Precise> start = converted<Precise>(from) - converted<Precise>(origin);
    const V2<Precise> span = converted<Precise>(to) - converted<Precise>(from);
    Precise enter = 0;
    Precise exit = 1;
    for (const auto axis : {&V2<Precise>::x, &V2<Precise>::y}) {
        const Precise below = converted<Precise>(box.lower).*axis - start.*axis;
        const Precise above = converted<Precise>(box.upper).*axis - start.*axis;
        if (below > greater(span.*axis, Precise(0)) || above < lesser(span.*axis, Precise(0))) return {};
        if (absolute(span.*axis) <= tiny<Precise>) continue;
        enter = greater(enter, lesser(below / span.*axis, above / span.*axis));
        exit = lesser(exit, greater(below / span.*axis, above / span.*axis));
    }
    if (enter >= exit) return {};
    return BasicSegment<T>{converted<T>(start + span * enter), converted<T>(start + span * exit)};
}

/// Removes all that `is_inside(point in the body's frame)`. The region's border has been scored.
template <Scalar T, class IsInside>
void hollow_out(Specimen<T>& specimen, IsInside is_inside) {
    const auto is_within = [&](const auto& masses) {
        V2<T> middle{};
        for (const MassIndex mass : masses)
            middle += specimen.vertices[mass].position / T(static_cast<int>(masses.size()));
        return is_inside(middle);
    };
    const T before = specimen.rest_area();
    specimen.for_each_tile([&](std::uint32_t index, const Tile& tile) {
        if (!is_within(tile.corners)) return;
        specimen.remove_tile(index);
        for (const MassIndex corner : tile.corners) specimen.vertices[corner].wounded = true;
    });
    specimen.severed.clear();
    if (specimen.rest_area() < before) Trimmer<T>(specimen).deburr();
    if (before > 0) specimen.area_left *= specimen.rest_area() / before;

    specimen.drop_parts([&](const auto& part) { return is_within(part.masses); });
    std::vector<bool> is_joined(specimen.vertices.size());
    specimen.for_each_part_list([&](const auto& parts) {
        for (const auto& part : parts) {
            for (const MassIndex mass : part.masses) is_joined[mass] = true;
        }
    });
    for (MassIndex i = 0; i < specimen.vertices.size(); ++i) {
        Vertex<T>& vertex = specimen.vertices[i];
        const bool is_lost = vertex.density > 0 ? specimen.tiles_at[i].empty()
                             : vertex.is_new    ? !is_joined[i]
                                                : is_inside(vertex.position);
        if (is_lost && !vertex.gone) vertex.gone = vertex.wounded = true;
    }
}

/// Removes the joints and grabs that hold a body at a point of the world that `is_inside`.
template <Scalar T, class IsInside>
void drop_riders(State<T>& state, BodyId id, IsInside is_inside) {
    for (const JointId joint : std::vector(state.bodies[id].joints)) {
        if (!is_inside(world_pose(state, state.joints[joint].anchors[state.joints[joint].end_at(id)]).center)) continue;
        state.edits.broken_joints.push_back(as_broken(state, joint));
        remove_joint(state, joint);
    }
    for (const GrabId grab : std::vector(state.bodies[id].grabs)) {
        if (is_inside(held_point(state, state.grabs[grab]))) remove_grab(state, grab);
    }
}

/// A nick that is too short to part a skin still lets its gas out.
template <Scalar T>
bool is_punctured(const Body<T>& body, const std::vector<BasicSegment<T>>& strokes) {
    bool found = false;
    if (body.pressure == 0 || body.ring_ends.size() > 1) return false;
    const std::vector<V2<T>>& x = body.masses.positions;
    for_each_ring_point(body, [&](SurfacePoint point) {
        for (const auto& [a, b] : strokes) found = found || crossing_share(a, b, x[point.at], x[point.after]);
    });
    return found;
}

/// `path` is in the world. If it is filled, what it encloses goes.
template <Scalar T>
void carve(State<T>& state, BodyId id, const Path<T>& path) {
    constexpr T leeway_in_cells = T(0.3);
    const Body<T>& body = state.bodies[id];
    if (!path.filled && is_crumb(body)) return;
    const V2<T> origin = body.origin;
    const Box<T> bounds = bounds_of(body.masses.positions.data(), body.masses.size());
    const PathTrace<T> region = trace_of(path, Pose<T>{});
    std::vector<BasicSegment<T>> strokes;
    for (std::uint32_t i = 0; i < path.edge_count(); ++i) {
        const auto stroke =
            clipped(path.points[i], path.points[path.next(i)], origin, inflated(bounds, body.prepared.surface.skin));
        if (stroke) strokes.push_back(*stroke);
    }
    if (strokes.empty() && !region.encloses(origin + middle(bounds))) return;

    if (is_punctured<T>(body, strokes)) {
        state.bodies[id].pressure = 0;
        mark_changed(state.bodies[id]);
    }
    Specimen<T> specimen = dissect(state, id);
    if (!is_operable(specimen)) return;
    const T leeway = path.filled || specimen.filling != Filling::mesh ? T(0) : leeway_in_cells * specimen.cell;
    for (const BasicSegment<T>& stroke : strokes) Blade<T>(specimen, stroke).score_tiles(leeway);
    Trimmer<T>(specimen).run();
    for (const BasicSegment<T>& stroke : strokes) Blade<T>(specimen, stroke).cut_parts(!specimen.severed.empty());
    if (path.filled) {
        hollow_out(specimen, [&](V2<T> point) { return region.seen_from(origin).encloses(point); });
        drop_riders(state, id, [&](V2<T> point) { return region.encloses(point); });
    }
    graft(state, id, specimen, path.filled, state.edits);
}

/// Breaks the links between bodies on the layers of `mask` that the path crosses.
template <Scalar T>
void cut_links(State<T>& state, const Path<T>& path, std::uint32_t mask) {
    for (const LinkId id : state.links.keys()) {
        const auto [a, b] = state.links[id].ends;
        const Body<T>& first = state.bodies[a.body];
        const Body<T>& second = state.bodies[b.body];
        const bool is_seen = ((first.def.filter.layers | second.def.filter.layers) & mask) != 0;
        if (a.body == b.body || !is_seen || first.is_out() || second.is_out()) continue;
        const V2<T> from = first.origin + first.masses.positions[a.mass];
        const V2<T> to = second.origin + second.masses.positions[b.mass];
        const auto crosses = [&](const Stroke<T>& edge) {
            return crossing_share(from, to, edge.a, edge.b).has_value();
        };
        if (trace_of(path, Pose<T>{}).any_stroke(crosses)) break_link(state, id, state.edits);
    }
}

}  // namespace pliant::detail::cutting
