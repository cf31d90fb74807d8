#include "scenes/catalog.hpp"

#include <vector>

namespace demos {

std::span<const DemoInfo> catalog() {
    static const std::vector<DemoInfo> all{
        blob_demo(),     string_demo(),    sheet_demo(),    drum_demo(),        torus_demo(),  pinned_torus_demo(),
        sphere_demo(),   burst_demo(),     fountain_demo(), integrators_demo(), blocks_demo(), orbs_demo(),
        torture_demo(),  sprite_demo(),    creature_demo(), cage_demo(),        slice_demo(),  crash_demo(),
        rollback_demo(), materials_demo(), machines_demo(), water_demo(),       roll_demo(),   bridge_demo(),
        volley_demo(),   tetris_demo(),    fruit_demo(),    dig_demo(),
    };
    return all;
}

const DemoInfo* find_demo(std::string_view name) {
    for (const DemoInfo& demo : catalog()) {
        if (demo.name == name) return &demo;
    }
    return nullptr;
}

std::size_t index_of(const DemoInfo* demo) {
    std::size_t index = 0;
    while (index < catalog().size() && &catalog()[index] != demo) ++index;
    return index;
}

}  // namespace demos
