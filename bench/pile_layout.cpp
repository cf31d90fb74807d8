#include "pile_layout.hpp"

#include "scenes/reference/speed.hpp"

namespace bench {

PileLayout::PileLayout(int blob_count) {
    pliant::World world;
    reference::add_pile(world, blob_count);
    blobs = reference::outlines_of(world);
    for (const pliant::ColliderId id : world.colliders()) {
        const auto points = world.collider(id).points();
        for (std::size_t i = 1; i < points.size(); ++i) bin.push_back({points[i - 1], points[i]});
    }
}

}  // namespace bench
