#pragma once

#include "pile_layout.hpp"
#include "trial.hpp"

namespace bench {

/// Passes a pile whose blobs never sink into each other, and that ends inside its bin, uncrossed, plump and still.
/// It sees only outlines, so it treats every engine alike.
class PileJudge {
public:
    static constexpr int steps = 600;

    explicit PileJudge(const PileLayout& layout) : layout_(&layout) {}

    template <class Engine>
    void watch(const Engine& engine, int step) {
        if (step % 30 == 0) measure_depth(engine.outlines());
        if (step >= steps - 60) measure_motion(engine.outlines());
    }

    bool has_failed() const { return !(depth_ <= 0.025); }
    Verdict verdict() const;

private:
    void measure_depth(const Outlines& outlines);
    void measure_motion(Outlines outlines);
    int count_masses_outside() const;
    double least_area() const;

    const PileLayout* layout_;
    double depth_ = 0;
    Outlines latest_;
    double squared_speed_sum_ = 0;
    double speed_samples_ = 0;
};

}  // namespace bench
