#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/saving/archive.hpp>
#include <pliant/detail/state/places.hpp>

// The shape of a tree sets the order in which things meet, so it is history. Each leaf is saved as its box and its way
// from the root, in an order that the records give.

namespace pliant::detail {

/// Calls `visit(tree, leaf, item)`, tree by tree, and `finish(tree)` after each.
template <class AnyState, class Visit, class Finish>
void for_each_leaf(AnyState& state, Visit visit, Finish finish) {
    for (const bool is_edged : {true, false}) {
        auto& tree = is_edged ? state.edged_bodies : state.bare_bodies;
        for (const BodyId id : state.bodies.keys()) {
            auto& body = state.bodies[id];
            if (body.is_edged == is_edged) visit(tree, body.leaf, BodyLeaf{id.index, body.def.filter});
        }
        finish(tree);
    }
    for (const bool is_sensor : {false, true}) {
        auto& tree = is_sensor ? state.sensor_tree : state.collider_tree;
        for (const ColliderId id : state.colliders.keys()) {
            auto& collider = state.colliders[id];
            for (std::uint32_t i = 0; collider.def.sensor == is_sensor && i < collider.leaves.size(); ++i)
                visit(tree, collider.leaves[i], ColliderPart{id.index, i < collider.path.edge_count() ? i : none});
        }
        finish(tree);
    }
    for (const PoolId id : state.pools.keys()) visit(state.pool_tree, state.pools[id].leaf, id);
    finish(state.pool_tree);
    for (const PondId id : state.liquids.sleeping_ponds.keys()) {
        for (auto& part : state.liquids.sleeping_ponds[id])
            visit(state.liquids.pond_tree, part.leaf, PondLeaf{id, part.filter});
    }
    finish(state.liquids.pond_tree);
}

template <Scalar T>
void write_trees(Archive<T, ByteWriter>& io, const State<T>& state) {
    const auto write = [&](const auto& tree, Leaf leaf, auto /*item*/) {
        const std::uint64_t way = tree.way_to(leaf);
        io.history(way, tree.box_of(leaf));
    };
    for_each_leaf(state, write, [](const auto& /*tree*/) {});
}

/// The records are sound.
template <Scalar T>
void read_trees(Archive<T, ByteReader>& io, State<T>& state) {
    for (const ColliderId id : state.colliders.keys()) {
        Collider<T>& collider = state.colliders[id];
        collider.leaves.resize(collider.disabled ? 0 : collider.path.part_count());
    }
    std::vector<Branch> branches;
    const auto read = [&](auto& tree, Leaf& leaf, auto item) {
        std::uint64_t way = 0;
        Box<T> box;
        io.history(way, box);
        leaf = tree.add_loose(box, item);
        branches.push_back({way, leaf.node});
    };
    for_each_leaf(state, read, [&](auto& tree) {
        io.expect(tree.join_loose(branches), "load: the leaves of a tree of boxes don't fit together");
        branches.clear();
    });
}

/// For a world that has come without its history. Colliders go first, so that they wake nothing.
template <Scalar T>
void plant_trees(State<T>& state) {
    for (const ColliderId id : state.colliders.keys()) {
        place_collider(state, id.index, false);
        note_motion(state, id);
    }
    for (const PoolId id : state.pools.keys())
        state.pools[id].leaf = state.pool_tree.insert(box_of_points<T>(state.pools[id].points), id);
    for (const BodyId id : state.bodies.keys()) set_reach(state, id.index, solid_bounds(state.bodies[id]));
    state.liquids.is_astir = state.liquids.particle_count() > 0;
}

}  // namespace pliant::detail
