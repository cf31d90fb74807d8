#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/api/terrain.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/tiles.hpp>

namespace pliant {

namespace detail {

inline constexpr Error stale_tile_map{ErrorCode::stale_id, "tile map: the id is stale or null"};

inline bool is_in_range(TileIndex tile) {
    return lesser(tile.column, tile.row) >= -limits::picture_side &&
           greater(tile.column, tile.row) < limits::picture_side;
}

/// Each run of solid tiles in a row goes on the patch above it, if that is just as wide.
inline std::vector<Patch> patches_of(const std::vector<std::string>& rows) {
    constexpr std::string_view empty = ".0 \t\r\n";
    std::vector<Patch> patches;
    std::vector<std::size_t> last_at;  // By the column where a patch begins.
    for (std::size_t i = 0; i < rows.size() && patches.size() <= limits::objects; ++i) {
        const std::string& text = rows[i];
        const int row = static_cast<int>(i);
        last_at.resize(greater(last_at.size(), text.size()));
        for (std::size_t left = text.find_first_not_of(empty); left < text.size();) {
            const std::size_t right = lesser(text.find_first_of(empty, left), text.size());
            const Patch run{{}, static_cast<int>(left), row, static_cast<int>(right), row + 1};
            Patch* above = last_at[left] < patches.size() ? &patches[last_at[left]] : nullptr;
            if (above && above->left == run.left && above->right == run.right && above->bottom == row) {
                ++above->bottom;
            } else {
                last_at[left] = patches.size();
                patches.push_back(run);
            }
            left = text.find_first_not_of(empty, right);
        }
    }
    return patches;
}

}  // namespace detail

template <Scalar T>
Result<TileMapId> add_tile_map(BasicWorld<T>& world, const std::vector<std::string>& rows,
                               const std::type_identity_t<BasicTileMapDef<T>>& def) {
    constexpr const char* too_many = "tile map: it has more than 16,384 rows or columns";
    detail::State<T>& state = detail::state_of(world);
    detail::Check check;
    detail::validate(check, def).at_most(rows.size(), limits::picture_side, too_many);
    for (std::size_t i = 0; i < rows.size() && !check.failed(); ++i) {
        check.at(i)
            .at_most(rows[i].size(), limits::picture_side, too_many)
            .that(rows[i].find_first_of(",;") == std::string::npos, ErrorCode::bad_shape,
                  "tile map: a row has one character for each tile, with no commas between them");
    }
    if (check.failed()) return check.error();
    std::vector<detail::Patch> patches = detail::patches_of(rows);
    if (state.colliders.size() + patches.size() > limits::objects) return detail::world_is_full;
    const TileMapId id = state.tile_maps.insert(def);
    for (detail::Patch& patch : patches) {
        patch.map = id;
        detail::add_patch(state, patch);
    }
    return id;
}

template <Scalar T>
Status remove_tile_map(BasicWorld<T>& world, TileMapId id) {
    detail::State<T>& state = detail::state_of(world);
    if (!state.tile_maps.contains(id)) return detail::stale_tile_map;
    for (const ColliderId collider : state.colliders.keys()) {
        if (state.colliders[collider].patch.map == id) detail::remove_collider(state, collider);
    }
    state.tile_maps.erase(id);
    return {};
}

template <Scalar T>
Status set_tile(BasicWorld<T>& world, TileMapId id, TileIndex tile, bool solid) {
    detail::State<T>& state = detail::state_of(world);
    if (!state.tile_maps.contains(id)) return detail::stale_tile_map;
    if (!detail::is_in_range(tile))
        return Error{ErrorCode::out_of_range, "tile map: a column or row must be -16,384 to 16,383"};
    if (state.colliders.size() + 3 > limits::objects) return detail::world_is_full;
    detail::set_tile(state, id, tile, solid);
    return {};
}

template <Scalar T>
bool has_tile(const BasicWorld<T>& world, TileMapId id, TileIndex tile) {
    const detail::State<T>& state = detail::state_of(world);
    return state.tile_maps.contains(id) && detail::is_in_range(tile) && detail::find_patch(state, id, tile);
}

}  // namespace pliant
