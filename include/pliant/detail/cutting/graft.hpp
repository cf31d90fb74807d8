#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/cutting/crumbs.hpp>
#include <pliant/detail/cutting/pieces.hpp>
#include <pliant/detail/cutting/riders.hpp>
#include <pliant/detail/state/reshape.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// Puts the pieces of a specimen into the world, in the place of its body.

namespace pliant::detail::cutting {

/// kg m/s.
template <Scalar T>
V2<T> momentum_of(const Body<T>& body) {
    return mean_of(body.prepared.shape, body.masses.velocities.data()) * body.prepared.mass;
}

/// Changes all their velocities alike, so that their momentum is `wanted`. A pin takes up any momentum by itself.
template <Scalar T>
void restore_momentum(State<T>& state, std::span<const BodyId> bodies, V2<T> wanted) {
    T mass = 0;
    for (const BodyId id : bodies) {
        if (state.bodies[id].prepared.pinned) return;
        wanted -= momentum_of(state.bodies[id]);
        mass += state.bodies[id].prepared.mass;
    }
    for (const BodyId id : bodies) {
        for (V2<T>& velocity : state.bodies[id].masses.velocities) velocity += wanted / mass;
    }
}

/// By mass, among pieces that each have that of the whole.
template <Scalar T>
void share_adhesion(State<T>& state, std::span<const BodyId> pieces) {
    T mass = 0;
    for (const BodyId id : pieces) mass += state.bodies[id].prepared.mass;
    for (const BodyId id : pieces) state.bodies[id].def.adhesion *= state.bodies[id].prepared.mass / mass;
}

/// Gives the body `id` the parts of `piece`, and keeps its place in the world.
template <Scalar T>
void take_over(State<T>& state, BodyId id, Body<T>& piece) {
    Body<T>& body = state.bodies[id];
    piece.links = body.links;
    piece.sensors = body.sensors;
    piece.drives = body.drives;
    piece.torque = body.torque;
    piece.history.outside = body.history.outside;
    piece.reach = body.reach;
    piece.leaf = body.leaf;
    piece.revision = body.revision;
    piece.is_edged = body.is_edged;
    body = piece;
}

/// `growth` makes up for the corners that trimming took.
template <Scalar T>
void settle_in(State<T>& state, BodyId id, T growth, T whole_area) {
    Body<T>& body = state.bodies[id];
    std::vector<V2<T>> rest = body.masses.rest;
    for (V2<T>& point : rest) point *= growth;
    if (growth != 1) set_rest_shape(state, id, rest, growth);
    prepare_shape(state, body);
    const V2<T> center = mean_of(body.prepared.shape, body.masses.positions.data());
    for (std::size_t i = 0; i < body.masses.size(); ++i) {
        if (body.masses.inverse_mass[i] > 0)
            body.masses.positions[i] += (body.masses.positions[i] - center) * (growth - 1);
    }
    if (!body.rigid && body.masses.size() > 1) {
        const T before = body.angle;
        track_angle(body, body.prepared.shape, T(0));
        body.previous_angle += body.angle - before;
    }
    harden_if_thin(body);
    firm_up(body, whole_area);
    mark_reshaped(state, id);
}

/// Removes the links that the specimen has lost, and returns the stubs of those that were strands.
template <Scalar T>
auto break_lost_links(State<T>& state, BodyId id, const Specimen<T>& specimen, BasicEvents<T>& events) {
    std::vector<std::pair<std::array<MassIndex, 2>, BasicLinkDef<T>>> stubs;
    std::set<LinkId> whole;
    for (const Tether<T>& tether : specimen.tethers) {
        if (tether.is_stub) {
            stubs.emplace_back(tether.masses, state.links[tether.id].def).second.rest_length = tether.rest;
        } else {
            whole.insert(tether.id);
        }
    }
    for (const LinkId link : std::vector(state.bodies[id].links)) {
        const auto [a, b] = state.links[link].ends;
        const bool is_lost =
            a.body == b.body ? !whole.contains(link) : specimen.vertices[(a.body == id ? a : b).mass].gone;
        if (is_lost) break_link(state, link, events);
    }
    return stubs;
}

/// Does nothing if the specimen has come to no harm. Else it adds the pieces to `events`, and spends the specimen.
template <Scalar T>
void graft(State<T>& state, BodyId id, Specimen<T>& specimen, bool lost_mass, BasicEvents<T>& events) {
    unzip(specimen);
    const auto is_hurt = [](const Vertex<T>& vertex) { return vertex.wounded; };
    if (std::none_of(specimen.vertices.begin(), specimen.vertices.end(), is_hurt)) return;

    const T growth =
        specimen.area_left > 0 ? square_root(specimen.area_left / greater(specimen.rest_area(), tiny<T>)) : T(1);
    Pieces<T> pieces(specimen);
    if (state.bodies.size() + pieces.bodies.size() > limits::objects) return;
    const auto stubs = break_lost_links(state, id, specimen, events);
    const Body<T>& old = state.bodies[id];
    if (pieces.bodies.empty()) {
        for (const JointId joint : old.joints) events.broken_joints.push_back(as_broken(state, joint));
        events.pieces.push_back({id, {}, {}});
        return remove_body(state, id);
    }
    const V2<T> momentum = momentum_of(old);
    const T least_size = old.prepared.surface.skin / Tuning<T>::skin_per_size;
    const T whole_area = old.prepared.rings.rest;
    const Dismounted<T> riders(state, id);

    std::vector<BodyId> ids{id};
    for (Body<T>& piece : pieces.bodies) piece.least_size = least_size;
    take_over(state, id, pieces.bodies[0]);
    for (std::size_t i = 1; i < pieces.bodies.size(); ++i) ids.push_back(state.bodies.insert(pieces.bodies[i]));
    const auto place_of = [&](MassIndex vertex) {
        return MassRef{ids[pieces.places[vertex].piece], pieces.places[vertex].mass};
    };
    move_link_ends(state, id, place_of);
    for (const auto& [ends, def] : stubs) add_link(state, place_of(ends[0]), place_of(ends[1]), def);

    for (std::size_t i = 0; i < ids.size(); ++i) {
        settle_in(state, ids[i], state.bodies[ids[i]].ring_points.empty() ? T(1) : growth, whole_area);
        events.pieces.push_back({id, ids[i], std::move(pieces.sources[i])});
    }
    share_adhesion<T>(state, ids);
    riders.remount(state, ids, events);
    if (!lost_mass) restore_momentum<T>(state, ids, momentum);
}

}  // namespace pliant::detail::cutting
