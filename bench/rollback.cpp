// What rollback and saving cost on a pile, beside a step of that pile.
#include <pliant/pliant.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "scenes/reference/speed.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

constexpr int settling_steps = 300;

struct Rollback {
    World world, saved;
    std::uint64_t hash = 0;
    std::vector<std::byte> bytes;
    void (*action)(Rollback&);

    void step() { action(*this); }
    static std::string setting() { return "from step " + std::to_string(settling_steps); }
};

/// Steps the world on after each action, so that each assignment has all of a step to undo.
struct RepeatJudge {
    static constexpr int steps = 50;
    World expected;
    bool repeats = false;
    std::string size{};

    void watch(Rollback& rollback, int step) {
        rollback.world.step();
        if (step < steps) return;
        repeats = true;
        for (World restored : {rollback.saved, load(rollback.bytes).value()}) {
            restored.step();
            repeats = repeats && state_hash(restored) == state_hash(expected);
        }
        std::size_t masses = 0;
        for (const BodyId id : expected.bodies()) masses += expected.body(id).mass_count();
        size = std::to_string(rollback.bytes.size() / masses) + " bytes a mass, ";
    }
    Verdict verdict() const {
        return {repeats, size + (repeats ? "a restored step repeats" : "a restored step differs")};
    }
};

void add_action(int blobs, const std::string& name, void (*action)(Rollback&)) {
    add_trial<RepeatJudge>("rollback", blobs, name, [=](benchmark::State& state) {
        World world = World::create(reference::pile_settings()).value();
        reference::add_pile(world, blobs);
        for (int step = 0; step < settling_steps; ++step) world.step();
        Rollback rollback{.world = world, .saved = world, .bytes = save(world), .action = action};
        world.step();
        time_trial(state, rollback, RepeatJudge{world});
    });
}

}  // namespace

void add_rollback_trials() {
    for (const int blobs : {200, 1000}) {
        add_action(blobs, "step", [](Rollback& it) { it.world.step(); });
        add_action(blobs, "assign", [](Rollback& it) { it.world = it.saved; });
        add_action(blobs, "state_hash", [](Rollback& it) { it.hash = state_hash(it.world); });
        add_action(blobs, "save", [](Rollback& it) { it.bytes = save(it.saved); });
        add_action(blobs, "load", [](Rollback& it) { it.world = load(it.bytes).value(); });
    }
}

}  // namespace bench
