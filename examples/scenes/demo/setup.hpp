#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <pliant/fwd.hpp>

#include "scenes/draw/image.hpp"

namespace demos {

struct Slider {
    std::string name;
    float value = 0;
    float low = 0;
    float high = 0;

    [[nodiscard]] bool is_logarithmic() const { return low > 0 && high >= 20 * low; }

    /// How many to show.
    [[nodiscard]] int decimals() const {
        if (low >= 1 && high >= 30) return 0;
        return low > 0 && low < 0.02f ? 3 : 2;
    }
};

/// The choices that a demo is built from. They outlive it, so that a restart keeps them.
class Setup {
public:
    Setup(std::size_t variant, std::shared_ptr<const Image> image, std::shared_ptr<const pliant::World> saved)
        : variant_(variant), image_(std::move(image)), saved_(std::move(saved)) {}

    /// An index into DemoInfo::variants.
    [[nodiscard]] std::size_t variant() const { return variant_; }

    /// The user's own picture, or null.
    [[nodiscard]] const std::shared_ptr<const Image>& image() const { return image_; }

    /// A world from a file, or null.
    [[nodiscard]] const std::shared_ptr<const pliant::World>& saved() const { return saved_; }

    /// How often the demo was built before. As a seed, it deals each new game another hand.
    [[nodiscard]] unsigned earlier_runs() const { return earlier_runs_; }
    void count_run() { ++earlier_runs_; }

    /// Reads a slider. The first call with a name creates it.
    float slider(std::string_view name, float initial, float low, float high) {
        for (const Slider& known : sliders_) {
            if (known.name == name) return known.value;
        }
        sliders_.push_back({std::string(name), initial, low, high});
        return initial;
    }

    std::span<Slider> sliders() { return sliders_; }

private:
    std::size_t variant_;
    std::shared_ptr<const Image> image_;
    std::shared_ptr<const pliant::World> saved_;
    std::vector<Slider> sliders_;
    unsigned earlier_runs_ = 0;
};

}  // namespace demos
