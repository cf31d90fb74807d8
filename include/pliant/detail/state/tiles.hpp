#pragma once

#include <array>

#include <pliant/detail/state/edits.hpp>

// A tile map keeps no grid. Its colliders are rectangles of tiles that don't overlap, and the collider tree finds them.

namespace pliant::detail {

/// In the frame of the map's colliders.
template <Scalar T>
V2<T> corner_of(const BasicTileMapDef<T>& map, int column, int row) {
    return V2<T>{T(column), T(map.y_down ? row : -row)} * map.tile_size;
}

template <Scalar T>
V2<T> center_of(const BasicTileMapDef<T>& map, TileIndex tile) {
    const V2<T> center = (corner_of(map, tile.column, tile.row) + corner_of(map, tile.column + 1, tile.row + 1)) / 2;
    return map.collider.position + rotated(center, map.collider.angle);
}

/// The collider that covers a tile, or null.
template <Scalar T>
ColliderId find_patch(const State<T>& state, TileMapId id, TileIndex tile) {
    const BasicTileMapDef<T>& map = state.tile_maps[id];
    ColliderId found;
    const auto& tree = map.collider.sensor ? state.sensor_tree : state.collider_tree;
    tree.query(box_around(center_of(map, tile)), [&](ColliderPart part) {
        const Patch& patch = state.colliders[part.collider].patch;
        if (patch.map == id && patch.has(tile)) found = state.colliders.key_at(part.collider);
    });
    return found;
}

template <Scalar T>
void add_patch(State<T>& state, const Patch& patch) {
    const BasicTileMapDef<T>& map = state.tile_maps[patch.map];
    const auto [lower, upper] =
        box_around(corner_of(map, patch.left, patch.top), corner_of(map, patch.right, patch.bottom));
    const Path<T> box{{lower, {upper.x, lower.y}, upper, {lower.x, upper.y}}, 0, true, true};
    state.colliders[add_collider(state, box, map.collider)].patch = patch;
}

/// Adds tiles that are empty, and takes in each neighbor that shares a whole side with them.
template <Scalar T>
void join_patch(State<T>& state, Patch patch) {
    if (patch.left == patch.right || patch.top == patch.bottom) return;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const TileIndex beside : std::array<TileIndex, 4>{{{patch.left - 1, patch.top},
                                                                {patch.right, patch.top},
                                                                {patch.left, patch.top - 1},
                                                                {patch.left, patch.bottom}}}) {
            const ColliderId id = has_grown ? ColliderId{} : find_patch(state, patch.map, beside);
            if (!id) continue;
            const Patch other = state.colliders[id].patch;
            has_grown = (other.top == patch.top && other.bottom == patch.bottom) ||
                        (other.left == patch.left && other.right == patch.right);
            if (!has_grown) continue;
            patch = {patch.map, lesser(patch.left, other.left), lesser(patch.top, other.top),
                     greater(patch.right, other.right), greater(patch.bottom, other.bottom)};
            remove_collider(state, id);
        }
    }
    add_patch(state, patch);
}

template <Scalar T>
void set_tile(State<T>& state, TileMapId map, TileIndex tile, bool solid) {
    const ColliderId id = find_patch(state, map, tile);
    if (solid == static_cast<bool>(id)) return;
    const auto [column, row] = tile;
    if (solid) return join_patch(state, {map, column, row, column + 1, row + 1});
    const Patch whole = state.colliders[id].patch;
    remove_collider(state, id);
    join_patch(state, {map, whole.left, whole.top, whole.right, row});
    join_patch(state, {map, whole.left, row + 1, whole.right, whole.bottom});
    join_patch(state, {map, whole.left, row, column, row + 1});
    join_patch(state, {map, column + 1, row, whole.right, row + 1});
}

}  // namespace pliant::detail
