#pragma once

#include <pliant/pliant.hpp>

#include <vector>

namespace bench {

using Outlines = std::vector<std::vector<pliant::Vec2>>;

Outlines outlines_of(const pliant::World& world);

/// Where a pile starts. It is read from pliant's scene, so that every engine gets the same one.
struct PileLayout {
    explicit PileLayout(int blob_count);

    Outlines blobs;
    std::vector<pliant::Segment> bin;
};

}  // namespace bench
