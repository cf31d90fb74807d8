#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/state/edits.hpp>

// Changes to the masses and springs of a running body. The input has been checked.

namespace pliant::detail {

/// A swarm may be edited many times between two steps, so what no view reads is left for the step to derive once.
template <Scalar T>
void mark_masses_edited(State<T>& state, BodyId id) {
    Body<T>& body = state.bodies[id];
    if (body.rigid || !is_swarm(body.prepared.surface)) return mark_reshaped(state, id);
    prepare_shares(body);
    note_pins(body);
    patch_swarm_surface(body.masses, body.prepared.surface);
    mark_renumbered(state, id);
}

/// `defs` are in world coordinates. Returns the index of the first.
template <Scalar T>
MassIndex add_masses(State<T>& state, BodyId id, std::span<const BasicMassDef<T>> defs) {
    Body<T>& body = state.bodies[id];
    Masses<T>& masses = body.masses;
    const auto first = static_cast<MassIndex>(masses.size());
    if (defs.empty()) return first;
    const V2<T> center = mean_of(body.prepared.shape, masses.positions.data());
    const V2<T> rest_center = masses.rest[0] - body.prepared.shape.offsets[0];
    for (const BasicMassDef<T>& def : defs) {
        const V2<T> position = def.position - body.origin;
        const V2<T> rest = rest_center + turned_back(position - center, body.rotation);
        append_mass(masses, def, position, rest, masses.home[0] + (rest - masses.rest[0]));
    }
    if (!body.forces.empty()) body.forces.resize(masses.size());
    mark_masses_edited(state, id);
    return first;
}

/// The masses that are being removed, in ascending order.
struct Removal {
    std::span<const MassIndex> gone;

    /// Gives a mass its index afterward. False if it is one of them.
    bool survives(MassIndex& mass) const {
        const auto place = std::lower_bound(gone.begin(), gone.end(), mass);
        const bool is_kept = place == gone.end() || *place != mass;
        mass -= static_cast<MassIndex>(place - gone.begin());
        return is_kept;
    }

    template <class Indices>
    bool survives(Indices& masses) const {
        bool is_kept = true;
        for (MassIndex& mass : masses) is_kept = survives(mass) && is_kept;
        return is_kept;
    }

    /// Of an array with an entry for each mass.
    void close_gaps(auto& array) const {
        auto kept = array.begin() + static_cast<std::ptrdiff_t>(gone.front());
        for (std::size_t i = 0; i < gone.size(); ++i) {
            const auto end = static_cast<std::ptrdiff_t>(i + 1 < gone.size() ? gone[i + 1] : array.size());
            kept = std::copy(array.begin() + static_cast<std::ptrdiff_t>(gone[i]) + 1, array.begin() + end, kept);
        }
        array.erase(kept, array.end());
    }
};

/// A gap in a ring lets the gas out.
template <Scalar T>
void remove_from_rings(Body<T>& body, Removal removal) {
    std::size_t begin = 0;
    std::size_t kept = 0;
    std::size_t rings = 0;
    for (const std::size_t end : body.ring_ends) {
        const std::size_t ring_begin = kept;
        for (std::size_t i = std::exchange(begin, end); i < end; ++i) {
            if (MassIndex mass = body.ring_points[i]; removal.survives(mass)) body.ring_points[kept++] = mass;
        }
        if (kept - ring_begin >= 3) {
            body.ring_ends[rings++] = kept;
            continue;
        }
        kept = ring_begin;
        if (rings == 0) break;  // Holes go with their outline.
    }
    if (kept < body.ring_points.size()) body.pressure = 0;
    body.ring_points.resize(kept);
    body.ring_ends.resize(rings);
}

/// A spring along a ring is skin, and lets the gas out when it goes.
template <Scalar T>
void remove_spring(const State<T>& state, Body<T>& body, SpringId spring) {
    const bool changes_shape = body.springs[spring].solid || body.pressure > 0;
    const std::array<MassIndex, 2> ends = body.springs[spring].masses;
    if (body.pressure > 0) {
        for_each_ring_point(body, [&](SurfacePoint point) {
            if (std::minmax(point.at, point.after) == std::minmax(ends[0], ends[1])) body.pressure = 0;
        });
    }
    body.springs.erase(spring);
    mark_changed(body);
    if (changes_shape) prepare_shape(state, body);
}

/// Writes straight to the spring's batch, unless the body must be prepared anew for more stiffness than it has had.
template <Scalar T>
void set_spring(Body<T>& body, SpringId id, T rest, T stiffness) {
    constexpr T headroom = T(1.25);
    Record<Stretch, T>& spring = body.springs[id];
    if (rest == spring.rest && stiffness == spring.stiffness) return;
    wake(body);
    body.stale = body.stale || body.strongest.size() <= id.index || body.prepared.wears() || body.rigid;
    body.strongest.resize(body.springs.slot_count());
    T& strongest = body.strongest[id.index] = greater(body.strongest[id.index], spring.stiffness);
    if (stiffness > strongest) {
        strongest = stiffness * headroom;
        body.stale = true;
    }
    spring.rest = rest;
    spring.stiffness = stiffness;
    if (!body.stale) copy_to_lane(body, id.index);
}

template <Scalar T>
void remove_masses(State<T>& state, BodyId id, Removal removal) {
    if (removal.gone.empty()) return;
    Body<T>& body = state.bodies[id];
    std::vector<std::pair<Anchor<T>*, V2<T>>> loosened;
    for (const JointId joint : body.joints) {
        Anchor<T>& anchor = state.joints[joint].anchors[state.joints[joint].end_at(id)];
        const V2<T> point = world_pose(state, anchor).center;
        if (!removal.survives(anchor.masses)) loosened.emplace_back(&anchor, point);
    }

    body.masses.for_each_array([&](auto& array) { removal.close_gaps(array); });
    removal.close_gaps(body.prepared.surface.thickness);
    if (!body.forces.empty()) removal.close_gaps(body.forces);

    for (const SpringId spring : body.springs.keys()) {
        if (!removal.survives(body.springs[spring].masses)) body.springs.erase(spring);
    }
    const auto filter = [&](auto& records) {
        std::size_t kept = 0;
        for (auto& record : records) {
            if (removal.survives(record.masses)) records[kept++] = record;
        }
        records.resize(kept);
    };
    filter(body.bends);
    filter(body.triangles);
    remove_from_rings(body, removal);

    for (std::size_t i = body.links.size(); i-- > 0;) {
        bool kept = true;
        for (MassRef& end : state.links[body.links[i]].ends)
            kept = (end.body != id || removal.survives(end.mass)) && kept;
        if (!kept) remove_link(state, body.links[i]);
    }
    for (std::size_t i = body.grabs.size(); i-- > 0;) {
        bool kept = true;
        for (auto& hold : state.grabs[body.grabs[i]].holds) kept = removal.survives(hold.mass) && kept;
        if (!kept) remove_grab(state, body.grabs[i]);
    }
    mark_masses_edited(state, id);
    for (const auto& [anchor, point] : loosened) *anchor = anchor_at(id, body, point);
}

}  // namespace pliant::detail
