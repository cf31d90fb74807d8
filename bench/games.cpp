// Scenes like those of games. Box2D runs the rigid ones too.
#include <pliant/pliant.hpp>

#include <string>
#include <vector>

#include "peers/box2d_scene.hpp"
#include "pliant_engine.hpp"
#include "rigid_judge.hpp"
#include "scenes/reference/speed.hpp"
#include "scenes/reference/torture.hpp"
#include "soft_judge.hpp"

namespace bench {
namespace {

using namespace pliant;

class PliantScene : public PliantEngine {
public:
    PliantScene(const reference::RigidScene& scene, int threads) : PliantEngine({.sleeping = false}, threads) {
        reference::add_scene(world(), scene);
        for (const BodyId id : world().bodies()) parts_.push_back(id);
    }

    Pose pose(std::size_t part) const {
        const ConstBodyView body = world().body(parts_[part]);
        return {body.center(), body.angle()};
    }

private:
    std::vector<BodyId> parts_;
};

/// `effort` is Box2D's substeps, or pliant's threads.
template <class Engine>
void add_rigid_trial(const std::string& name, int size, const std::string& engine, const reference::RigidScene& scene,
                     int steps, int effort = 1) {
    add_trial(name, size, engine, steps, [=](benchmark::State& state) {
        Engine running(scene, effort);
        time_trial(state, running, RigidJudge(scene, steps));
    });
}

void add_rigid_trials(const std::string& name, int size, const reference::RigidScene& scene, int steps) {
    add_rigid_trial<Box2dScene>(name, size, "box2d", scene, steps);
    add_rigid_trial<PliantScene>(name, size, "pliant_default", scene, steps);
}

void add_soft_trial(const std::string& name, int size, void (*fill)(World&)) {
    add_trial<SoftJudge>(name, size, "pliant_default", [fill](benchmark::State& state) {
        PliantEngine engine({.sleeping = false});
        fill(engine.world());
        time_trial(state, engine, SoftJudge{});
    });
}

}  // namespace

void add_game_trials() {
    add_rigid_trials("pyramid", 210, reference::pyramid(20), 600);
    add_rigid_trials("ragdolls", 20, reference::ragdolls(20), 600);
    add_rigid_trial<Box2dScene>("ragdolls", 20, "box2d_passing", reference::ragdolls(20), 600, 4);
    add_rigid_trials("balls", 5000, reference::balls(5000), 300);
    add_rigid_trial<PliantScene>("balls", 5000, "pliant_2_threads", reference::balls(5000), 300, 2);
    add_soft_trial("boxes", 100, [](World& world) { reference::add_pile(world, 100, box().value()); });
    add_soft_trial("mixed", 100, [](World& world) { reference::add_mixed(world, 1); });
    add_soft_trial("sprites", 200, [](World& world) { reference::add_sprites(world, 200); });
}

}  // namespace bench
