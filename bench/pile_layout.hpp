#pragma once

#include <pliant/pliant.hpp>

#include <vector>

#include "scenes/reference/measure.hpp"

namespace bench {

using Outlines = std::vector<reference::Outline>;

/// Where a pile starts. It is read from pliant's scene, so that every engine gets the same one.
struct PileLayout {
    explicit PileLayout(int blob_count);

    Outlines blobs;
    std::vector<pliant::Segment> bin;
};

}  // namespace bench
