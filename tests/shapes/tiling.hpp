#pragma once

#include <doctest/doctest.h>

#include <set>
#include <utility>

#include "scenes/reference/meshes.hpp"
#include "support/stage.hpp"

namespace support {

/// Whether no triangle is clockwise, and their sides cancel in pairs but for the rings' edges.
inline bool tiles_its_rings(const pliant::Blueprint& shape) {
    std::set<std::pair<pliant::MassIndex, pliant::MassIndex>> open;
    bool sound = true;
    const auto add_side = [&](pliant::MassIndex a, pliant::MassIndex b) {
        if (open.erase({b, a}) == 0) sound = open.emplace(a, b).second && sound;
    };
    for (const auto& [corners, def] : shape.triangles) {
        sound = sound && reference::precise_area(reference::places_of(shape, corners)) > 0;
        for (std::size_t i = 0; i < 3; ++i) add_side(corners[i], corners[(i + 1) % 3]);
    }
    for (const auto& ring : shape.rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) add_side(ring[(i + 1) % ring.size()], ring[i]);
    }
    return sound && open.empty();
}

inline void check_solid(const pliant::Result<pliant::Blueprint>& shape, double area, double tolerance = 1e-5) {
    REQUIRE_MESSAGE(shape.has_value(), std::string_view(shape.error().message()));
    CHECK(tiles_its_rings(*shape));
    CHECK(reference::enclosed_area(*shape) == around(area, area * tolerance));
    CHECK(pliant::World().add_body(shape).has_value());
}

}  // namespace support
