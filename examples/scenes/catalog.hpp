#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "scenes/demo/demo.hpp"

namespace demos {

/// Every demo, in the order of the menu.
std::span<const DemoInfo> catalog();

/// Null if there is no demo of that name.
const DemoInfo* find_demo(std::string_view name);

/// Its place in the catalog, or the size of that if it has none.
std::size_t index_of(const DemoInfo* demo);

// Each is defined in the file of its demo.
DemoInfo blob_demo();
DemoInfo string_demo();
DemoInfo sheet_demo();
DemoInfo drum_demo();
DemoInfo torus_demo();
DemoInfo pinned_torus_demo();
DemoInfo sphere_demo();
DemoInfo burst_demo();
DemoInfo fountain_demo();
DemoInfo integrators_demo();
DemoInfo blocks_demo();
DemoInfo orbs_demo();
DemoInfo torture_demo();
DemoInfo sprite_demo();
DemoInfo creature_demo();
DemoInfo cage_demo();
DemoInfo slice_demo();
DemoInfo crash_demo();
DemoInfo rollback_demo();
DemoInfo materials_demo();
DemoInfo machines_demo();
DemoInfo water_demo();
DemoInfo roll_demo();
DemoInfo bridge_demo();
DemoInfo volley_demo();
DemoInfo tetris_demo();
DemoInfo fruit_demo();
DemoInfo dig_demo();

}  // namespace demos
