#pragma once

#include <random>

namespace demos {

/// Gives the same numbers on every run and with every standard library, which the standard distributions do not.
class Dice {
public:
    Dice() = default;
    explicit Dice(unsigned seed) : engine_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) / static_cast<float>(1U << 24U);
    }

private:
    std::mt19937 engine_;
};

}  // namespace demos
