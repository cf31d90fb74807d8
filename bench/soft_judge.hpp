#pragma once

#include <algorithm>
#include <string>

#include "pliant_engine.hpp"
#include "scenes/reference/measure.hpp"
#include "scenes/reference/torture.hpp"
#include "trial.hpp"

namespace bench {

/// Passes soft bodies that end above the floor, apart, uncrossed and still.
struct SoftJudge {
    static constexpr int steps = 600;
    Verdict last;

    void watch(const PliantEngine& engine, int step) {
        if (step < steps) return;
        pliant::World world = engine.world();
        const auto speed = static_cast<double>(reference::speed_over_next_second(world));
        const auto outlines = reference::outlines_of(world);
        const auto depth = static_cast<double>(reference::depth(outlines));
        const auto crossed = std::ranges::count_if(outlines, reference::is_self_crossed);
        const auto outside = std::ranges::count_if(outlines, [](const auto& each) { return !(each.front().y > 0); });
        last = {depth <= 0.025 && speed <= 0.05 && crossed == 0 && outside == 0,
                "depth " + fixed(depth, 3) + ", speed " + fixed(speed, 3) + ", " + std::to_string(crossed) +
                    " crossed, " + std::to_string(outside) + " outside"};
    }
    Verdict verdict() const { return last; }
};

}  // namespace bench
