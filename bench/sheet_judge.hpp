#pragma once

#include <cmath>
#include <limits>

#include "text.hpp"
#include "trial.hpp"

namespace bench {

struct SheetSize {
    int n = 0;       ///< Masses along a side.
    double sag = 0;  ///< How far the bottom row hangs below its start when the sheet is at rest, in m.
};

/// Passes a sheet whose bottom row hangs within 5% of its true sag in each step of the fifth second.
class SheetJudge {
public:
    static constexpr int steps = 300;

    template <class Engine>
    SheetJudge(const Engine& engine, SheetSize size) : start_height_(engine.bottom_height()), true_sag_(size.sag) {}

    template <class Engine>
    void watch(const Engine& engine, int step) {
        if (step <= steps - 60) return;
        const double error = std::abs((start_height_ - engine.bottom_height()) / true_sag_ - 1);
        worst_error_ = std::isnan(error) ? std::numeric_limits<double>::infinity() : std::fmax(worst_error_, error);
    }

    bool has_failed() const { return worst_error_ > 0.05; }
    Verdict verdict() const { return {!has_failed(), "sag off by " + fixed(100 * worst_error_, 1) + "%"}; }

private:
    double start_height_;
    double true_sag_;
    double worst_error_ = 0;
};

}  // namespace bench
