#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include <pliant/api/definitions.hpp>
#include <pliant/api/ids.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>

// A tile map is a grid whose solid tiles are covered by a few box colliders. Those come and go as tiles change.

namespace pliant {

template <Scalar T>
struct BasicTileMapDef {
    T tile_size = 1;      ///< m, the side of a square tile.
    bool y_down = false;  ///< Whether later rows have a greater y.
    /// For all its colliders. The position is the outer corner of the first row's first tile. They can't move.
    BasicColliderDef<T> collider{};
};

/// A place in a tile map. It may be outside the rows that the map began with.
struct TileIndex {
    int column = 0;  ///< From 0 at the left.
    int row = 0;     ///< From 0 at the first row.
};

using TileMapDef = BasicTileMapDef<float>;

/// The rows run from the top, and may be none. Each character is a tile: a dot, a zero or any white space is empty.
template <Scalar T>
Result<TileMapId> add_tile_map(BasicWorld<T>& world, const std::vector<std::string>& rows,
                               const std::type_identity_t<BasicTileMapDef<T>>& def = {});

/// Removes its colliders too.
template <Scalar T>
Status remove_tile_map(BasicWorld<T>& world, TileMapId id);

/// Colliders around the tile may be replaced, and their ids are then stale.
template <Scalar T>
Status set_tile(BasicWorld<T>& world, TileMapId id, TileIndex tile, bool solid);

/// False if the id is stale.
template <Scalar T>
bool has_tile(const BasicWorld<T>& world, TileMapId id, TileIndex tile);

}  // namespace pliant
