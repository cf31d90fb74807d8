// dam/N: N particles, twice as wide as deep, break in a tank of twice their width. Its peer is the textbook's
// sheet/100.
#include <pliant/pliant.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "pliant_engine.hpp"
#include "scenes/reference/liquids.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

/// Passes if nothing leaks and no energy is gained.
class DamJudge {
public:
    static constexpr int steps = 300;

    DamJudge(const World& world, float width) : width_(width), start_(world.energy().total()) {}

    void watch(const PliantEngine& engine, int step) {
        if (step % 10 != 0) return;
        const World& world = engine.world();
        const ConstLiquidView water = world.liquid(*world.liquids().begin());
        leaked_ = water.particle_count() - water.count(Aabb{{0, 0}, {width_, 1e6f}}).value();
        energy_ = world.energy().total() / start_;
        gain_ = std::max(gain_, energy_);
    }
    Verdict verdict() const {
        return {leaked_ == 0 && gain_ <= 1.01f,
                std::to_string(leaked_) + " leaked, " + fixed(100 * double{energy_}, 0) + "% of the energy left"};
    }

private:
    float width_, start_;
    float energy_ = 1, gain_ = 1;
    std::size_t leaked_ = 0;
};

void add_dam_trial(int particles, const std::string& name, int threads) {
    add_trial<DamJudge>("dam", particles, name, [=](benchmark::State& state) {
        const float depth = 0.1f * std::sqrt(static_cast<float>(particles) / 2);
        PliantEngine engine({.sleeping = false}, threads);
        reference::add_tank(engine.world(), 4 * depth);
        reference::add_water(engine.world(), Aabb{{0, 0}, {2 * depth, depth}});
        time_trial(state, engine, DamJudge(engine.world(), 4 * depth));
    });
}

/// Ponds of 50 particles, a kilometer apart, which rest and may sleep.
void add_pond_trial(int particles, const std::string& name, bool sleeping) {
    add_trial<DamJudge>("ponds", particles, name, [=](benchmark::State& state) {
        constexpr float apart = 1000;
        const int side = static_cast<int>(std::lround(std::sqrt(particles / 50)));
        PliantEngine engine({.sleeping = sleeping});
        World& world = engine.world();
        const LiquidView water = world.liquid(world.add_liquid().value());
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Vec2 corner = Vec2{static_cast<float>(i % side), static_cast<float>(row)} * apart;
            world.add_collider(Chain{{{0, 2}, {0, 0}, {1, 0}, {1, 2}}}, {.position = corner}).value();
            water.fill(Aabb{corner, corner + Vec2{1, 0.5f}}).value();
        }
        if (sleeping) run_for(world, 10).value();
        time_trial(state, engine, DamJudge(world, apart * static_cast<float>(side)));
    });
}

}  // namespace

void add_liquid_trials() {
    for (const int particles : {5000, 20'000, 200'000}) add_dam_trial(particles, "pliant_default", 1);
    add_dam_trial(20'000, "pliant_2_threads", 2);
    add_pond_trial(5000, "pliant_default", false);
    add_pond_trial(5000, "pliant_asleep", true);
}

}  // namespace bench
