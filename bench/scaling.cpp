// Scenes at two sizes each, to show that the time grows about as the size does.
#include <pliant/pliant.hpp>

#include <cmath>
#include <initializer_list>
#include <string>

#include "scenes/reference/measure.hpp"
#include "text.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

struct Scene {
    World world = World::create({.sleeping = false}).value();

    void step() { world.step(); }
    std::string setting() const { return std::to_string(world.report().substeps) + " substeps"; }
};

/// `n` blobs dropped side by side on hills of 10 n segments, whose valleys are at y = 0.
Scene level(int n) {
    Scene scene;
    Chain hills;
    for (int i = 0; i <= 10 * n; ++i) {
        const float x = 0.15f * static_cast<float>(i);
        hills.points.emplace_back(x, 0.3f * (1 + std::cos(x)));
    }
    scene.world.add_collider(hills).value();
    const Blueprint shape = blob().value();
    for (int i = 0; i < n; ++i)
        scene.world.add_body(shape, {.position = {1.4f * static_cast<float>(i) + 2, 1.2f}}).value();
    return scene;
}

/// One blob on another, each of `n` points 0.025 apart.
Scene outlines(int n) {
    Scene scene;
    const float radius = 0.004f * static_cast<float>(n);
    scene.world.add_collider(Segment{{-100, 0}, {100, 0}}).value();
    for (const float height : {1.01f, 3.03f}) {
        scene.world.add_body(blob({.radius = radius, .points = n}), {.position = {0, height * radius}}).value();
    }
    return scene;
}

struct RestJudge {
    static constexpr int steps = 120;
    Verdict last;

    void watch(const Scene& scene, int step) {
        if (step < steps) return;
        int sunk = 0;
        for (const BodyId id : scene.world.bodies()) sunk += scene.world.body(id).bounds().lower.y < 0 ? 1 : 0;
        const auto depth = static_cast<double>(reference::depth(reference::outlines_of(scene.world)));
        last = {sunk == 0 && depth <= 0.025, "depth " + fixed(depth, 3) + ", " + std::to_string(sunk) + " sunk"};
    }
    Verdict verdict() const { return last; }
};

void add_sizes(const std::string& name, Scene (*make)(int), std::initializer_list<int> sizes) {
    for (const int n : sizes) {
        add_trial<RestJudge>(name, n, "pliant_default", [=](benchmark::State& state) {
            Scene scene = make(n);
            time_trial(state, scene, RestJudge{});
        });
    }
}

}  // namespace

void add_scaling_trials() {
    add_sizes("level", level, {1000, 10000});
    add_sizes("outlines", outlines, {250, 1000});
}

}  // namespace bench
