#pragma once

#include <pliant/pliant.hpp>

#include <algorithm>
#include <limits>
#include <string>

namespace bench {

/// What a world's step reports said over a run, as a line for the table.
class SubstepLog {
public:
    void add(const pliant::StepReport& report) {
        fewest_ = std::min(fewest_, report.substeps);
        most_ = std::max(most_, report.substeps);
        softened_ = softened_ || report.softened_bodies > 0;
    }

    std::string text() const {
        const std::string range = std::to_string(fewest_) + (most_ > fewest_ ? " to " + std::to_string(most_) : "");
        return range + " substeps" + (softened_ ? ", softened" : "");
    }

private:
    int fewest_ = std::numeric_limits<int>::max();
    int most_ = 0;
    bool softened_ = false;
};

}  // namespace bench
