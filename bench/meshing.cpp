// Builds bodies from outlines of two sizes each, and outlines from pictures. A step is one whole call.
#include <pliant/pliant.hpp>

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "scenes/reference/meshes.hpp"
#include "text.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;
using namespace reference;

struct Meshing {
    Rings rings;
    Blueprint shape{};

    void step() { shape = polygon(rings).value(); }
    std::string setting() const { return std::to_string(shape.masses.size()) + " masses"; }

    Verdict verdict() const {
        const double error = std::abs(enclosed_area(shape) / enclosed_area(rings) - 1);
        const double angle = least_angle(shape);
        return {error < 1e-4 && angle > 0, "least angle " + fixed(angle, 2) + ", area error " + fixed(error, 6)};
    }
};

/// An RGBA picture of a ring that reaches its edges, with a hole half as wide.
struct Tracing {
    int side;
    std::vector<std::uint8_t> pixels{};
    double solid = 0;
    Rings rings{};

    explicit Tracing(int size) : side(size) {
        for (int i = 0; i < side * side; ++i) {
            const double radius = std::hypot(2 * (i % side) + 1 - side, 2 * (i / side) + 1 - side) / side;
            const std::uint8_t alpha = radius > 0.5 && radius < 1 ? 255 : 0;
            pixels.insert(pixels.end(), {0, 0, 0, alpha});
            solid += alpha / 255.0;
        }
    }

    void step() { rings = trace(pixels, {.width = side, .height = side, .bytes_per_pixel = 4}).value().at(0); }
    std::string setting() const { return std::to_string(rings.at(0).size() + rings.at(1).size()) + " points"; }

    Verdict verdict() const {
        const double error = std::abs(enclosed_area(rings) / solid - 1);
        return {error < 1e-3, "area error " + fixed(error, 6)};
    }
};

struct ResultJudge {
    static constexpr int steps = 10;
    Verdict last;

    void watch(const auto& job, int step) {
        if (step == steps) last = job.verdict();
    }
    Verdict verdict() const { return last; }
};

template <class Make>
void add_job(const std::string& name, int size, Make make) {
    add_trial<ResultJudge>(name, size, "pliant_default", [=](benchmark::State& state) {
        auto job = make(size);
        time_trial(state, job, ResultJudge{});
    });
}

void add_outline(const std::string& name, Ring (*outline)(int)) {
    for (const int points : {1000, 10000}) add_job(name, points, [=](int n) { return Meshing{{outline(n)}}; });
}

}  // namespace

void add_meshing_trials() {
    add_outline("mesh_circle", circle_outline);
    add_outline("mesh_coast", coast_outline);
    add_outline("mesh_spiral", spiral_outline);
    add_outline("mesh_comb", comb_outline);
    for (const int side : {1024, 4096}) add_job("trace", side, [](int n) { return Tracing(n); });
}

}  // namespace bench
