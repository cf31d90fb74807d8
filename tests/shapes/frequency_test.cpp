// Each builder's slowest wobble, as a spectrum shows it.
#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// Shakes a body gently, and returns how far it is deformed that way at each step. Without `bending` it is only
/// squashed.
std::vector<double> ringing_of(const Blueprint& shape, float seconds, float time_step, float bending) {
    World world = world_with({.gravity = {}, .time_step = time_step, .min_substeps = 1, .sleeping = false});
    const auto body = add(world, shape);
    const float size = length(body.bounds().upper - body.bounds().lower);
    std::vector<Vec2> field;
    for (MassIndex i = 0; i < body.mass_count(); ++i) {
        const auto [x, y] = body.rest_shape()[i] / size;
        field.push_back(Vec2{x + 0.7f * y, 0.7f * x - y} + Vec2{3 * y * y - 2 * x * y, 4 * x * x + x * y} * bending);
        body.mass_at(i).set_velocity(field.back() * (0.02f * size)).value();
    }
    body.set_velocity({}).value();
    body.set_spin(0).value();
    std::vector<double> signal;
    watch(world, seconds, [&] {
        float sum = 0;
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const Vec2 place = rotated(body.positions()[i] - body.center(), -body.angle());
            sum += dot(field[i], place - body.rest_shape()[i]) * body.mass_at(i).mass();
        }
        signal.push_back(static_cast<double>(sum));
    });
    return signal;
}

constexpr double samples_a_period = 24;

/// For each percent of the expected frequency, from 30.
std::vector<double> spectrum_of(const std::vector<double>& signal, int highest_percent) {
    std::vector<double> spectrum;
    const double mean = std::accumulate(signal.begin(), signal.end(), 0.0) / double(signal.size());
    for (int percent = 30; percent < highest_percent; ++percent) {
        std::complex<double> sum;
        for (std::size_t i = 0; i < signal.size(); ++i) {
            const double window = std::pow(std::sin(pi<double> * (double(i) + 0.5) / double(signal.size())), 2);
            sum +=
                std::polar(window, 2 * pi<double> * percent / 100 * double(i) / samples_a_period) * (signal[i] - mean);
        }
        spectrum.push_back(std::abs(sum));
    }
    return spectrum;
}

/// Hz, of the highest peak.
double loudest_squash(const Blueprint& shape, float about) {
    const auto spectrum = spectrum_of(ringing_of(shape, 16 / about, 1 / (float(samples_a_period) * about), 0), 250);
    return static_cast<double>(about) * double(30 + (std::ranges::max_element(spectrum) - spectrum.begin())) / 100;
}

/// Hz, of the lowest peak that isn't faint.
double slowest_wobble(const Blueprint& shape, float about, float bending = 1) {
    const std::vector<double> signal = ringing_of(shape, 32 / about, 1 / (float(samples_a_period) * about), bending);
    const std::vector<double> spectrum = spectrum_of(signal, 150);
    std::size_t peak = 1;
    // If it rings faster than the spectrum reaches, all in that is noise.
    const double noise = 0.005 * std::ranges::max(signal) * double(signal.size());
    const double faint = std::max((bending > 0 ? 0.05 : 0.5) * std::ranges::max(spectrum), noise);
    while (peak + 1 < spectrum.size() &&
           (spectrum[peak] < faint || std::max(spectrum[peak - 1], spectrum[peak + 1]) > spectrum[peak]))
        ++peak;
    return static_cast<double>(about) * double(30 + peak) / 100;
}

std::vector<Kind> shapes_of(Material material) {
    return {{"box", box({.material = material}).value()},
            {"coarse box", box({.columns = 2, .rows = 2, .material = material}).value()},
            {"fine box", box({.columns = 20, .rows = 20, .material = material}).value()},
            {"plank", box({.size = {5, 0.5f}, .columns = 21, .rows = 3, .material = material}).value()},
            {"long cells", box({.size = {3, 0.5f}, .material = material}).value()},
            {"disc", disc({.material = material}).value()},
            {"fine disc", disc({.circles = 9, .material = material}).value()},
            {"ring", ring({.material = material}).value()},
            {"thick ring", ring({.inner_radius = 0.1f, .material = material}).value()},
            {"thin ring", ring({.inner_radius = 0.46f, .points = 40, .material = material}).value()},
            {"hook", polyomino({"###", "#..", "###"}, {.material = material}).value()}};
}

}  // namespace

TEST_CASE("a builder's slowest wobble has its material's frequency, whatever the shape") {
    for (const float frequency : variants({20.0f, 3.0f})) {
        const Material material{.frequency = frequency, .damping_ratio = 0};
        std::vector<Kind> shapes = shapes_of(material);
        shapes.push_back({"blob", blob({.material = material}).value()});
        shapes.push_back({"strip", sheet({.size = {4, 1}, .columns = 13, .rows = 4, .material = material}).value()});
        for (const auto& [name, shape] : shapes) {
            CAPTURE(frequency);
            CAPTURE(name);
            CHECK(slowest_wobble(shape, frequency) == within(0.05, frequency));
        }
    }
}

TEST_CASE("a jagged polygon, and a disc of seven masses, squash at their material's frequency") {
    const Material material{.frequency = 5, .damping_ratio = 0};
    CHECK(slowest_wobble(disc({.circles = 1, .material = material}).value(), 5, 0) == within(0.05, 5));
    for (const int spikes : {5, 7, 12, 30}) {
        for (const float core : variants({0.15f, 0.3f, 0.35f, 0.25f})) {
            CAPTURE(spikes);
            CAPTURE(core);
            std::vector<Vec2> star(2 * static_cast<std::size_t>(spikes));
            for (std::size_t i = 0; i < star.size(); ++i)
                star[i] = direction(pi<float> * float(i) / float(spikes)) * (i % 2 == 0 ? 0.6f : core);
            const Blueprint shape = polygon(star, {.material = material}).value();
            CHECK(loudest_squash(shape, 5) == within(0.15, 5));
            CHECK(slowest_wobble(shape, 5, 0) == within(0.15, 5));
            CHECK(slowest_wobble(shape, 5) == within(0.15, 5));
        }
    }
}

TEST_CASE("a whisker doesn't stiffen the body that it is on") {
    const auto stiffest = [](const std::vector<Vec2>& outline) {
        float most = 0;
        for (const Blueprint shape = polygon(outline).value(); const auto& spring : shape.springs)
            most = std::max(most, spring.def.stiffness);
        return most;
    };
    CHECK(stiffest({{0, 0}, {1, 0}, {1, 0.47f}, {1.7f, 0.47f}, {1.7f, 0.53f}, {1, 0.53f}, {1, 1}, {0, 1}}) <
          3 * stiffest({{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
}

TEST_CASE("a solid's blueprint states the frequency that it rings at") {
    for (const auto& [name, shape] : shapes_of({.damping_ratio = 0, .elasticity = Elasticity{300, 0.45f}})) {
        CAPTURE(name);
        REQUIRE(shape.frequency < 20);
        CHECK(slowest_wobble(shape, shape.frequency) == within(0.05, shape.frequency));
    }
}

TEST_CASE("a body that is faster than a screen can show rings at 20 Hz or more") {
    for (const auto& [name, shape] : shapes_of({.frequency = 200, .damping_ratio = 0})) {
        CAPTURE(name);
        CHECK(slowest_wobble(shape, 20) >= 19);
    }
}
