// What rollback costs on a pile, beside a step of that pile.
#include <pliant/pliant.hpp>

#include <cstdint>
#include <string>

#include "scenes/reference/speed.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

constexpr int settling_steps = 300;

struct Rollback {
    World world, saved;
    std::uint64_t hash = 0;
    void (*action)(Rollback&);

    void step() { action(*this); }
    static std::string setting() { return "from step " + std::to_string(settling_steps); }
};

/// Steps the world on after each action, so that each assignment has all of a step to undo.
struct RepeatJudge {
    static constexpr int steps = 200;
    World expected;
    bool repeats = false;

    void watch(Rollback& rollback, int step) {
        rollback.world.step();
        if (step < steps) return;
        rollback.world = rollback.saved;
        rollback.world.step();
        repeats = state_hash(rollback.world) == state_hash(expected);
    }
    Verdict verdict() const { return {repeats, repeats ? "a restored step repeats" : "a restored step differs"}; }
};

void add_action(const std::string& name, void (*action)(Rollback&)) {
    constexpr int blobs = 200;
    add_trial<RepeatJudge>("rollback", blobs, name, [=](benchmark::State& state) {
        World world = World::create(reference::pile_settings()).value();
        reference::add_pile(world, blobs);
        for (int step = 0; step < settling_steps; ++step) world.step();
        Rollback rollback{.world = world, .saved = world, .action = action};
        world.step();
        time_trial(state, rollback, RepeatJudge{world});
    });
}

}  // namespace

void add_rollback_trials() {
    add_action("step", [](Rollback& it) { it.world.step(); });
    add_action("assign", [](Rollback& it) { it.world = it.saved; });
    add_action("state_hash", [](Rollback& it) { it.hash = state_hash(it.world); });
}

}  // namespace bench
