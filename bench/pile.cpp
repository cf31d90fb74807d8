// pile/N: N blobs dropped into a bin. It measures contacts, with everything else that a step does.
#include <pliant/pliant.hpp>

#include <optional>

#include "peers/chipmunk_pile.hpp"
#include "pile_judge.hpp"
#include "pile_layout.hpp"
#include "scenes/reference/speed.hpp"
#include "substep_log.hpp"
#include "trial.hpp"

namespace bench {
namespace {

class PliantPile {
public:
    PliantPile(int n, const pliant::WorldDef& settings) : world_(pliant::World::create(settings).value()) {
        reference::add_pile(world_, n);
    }

    void step() { log_.add(world_.step()); }
    Outlines outlines() const { return reference::outlines_of(world_); }
    std::string setting() const { return log_.text(); }

private:
    pliant::World world_;
    SubstepLog log_;
};

/// Also drops a single blob at the same settings, which must squash and bounce. Hard blobs would be too easy to pile.
class PileAndSquashJudge : public PileJudge {
public:
    PileAndSquashJudge(const PileLayout& layout, const pliant::WorldDef& settings)
        : PileJudge(layout), squashes_(reference::passes_squash(settings)) {}

    bool has_failed() const { return !squashes_ || PileJudge::has_failed(); }

    Verdict verdict() const {
        const Verdict pile = PileJudge::verdict();
        return {pile.passes && squashes_, pile.figures + (squashes_ ? ", squashes" : ", fails to squash")};
    }

private:
    bool squashes_;
};

std::optional<pliant::WorldDef> search_cheapest_settings(int n) {
    const PileLayout layout(n);
    pliant::WorldDef settings = reference::pile_settings();
    for (int substeps = 1; substeps <= 16; ++substeps) {
        settings.min_substeps = settings.max_substeps = substeps;
        if (passes_trial(PliantPile(n, settings), PileAndSquashJudge(layout, settings))) return settings;
    }
    return std::nullopt;
}

void time_pliant(benchmark::State& state, int n, const pliant::WorldDef& settings) {
    const PileLayout layout(n);
    PliantPile pile(n, settings);
    time_trial(state, pile, PileAndSquashJudge(layout, settings));
}

}  // namespace

void add_pile_trials() {
    for (const int n : {200, 1000}) {
        add_trial<PileJudge>("pile", n, "chipmunk", [n](benchmark::State& state) {
            const PileLayout layout(n);
            ChipmunkPile pile(layout);
            time_trial(state, pile, PileJudge(layout));
        });
        add_trial<PileJudge>("pile", n, "pliant_default",
                             [n](benchmark::State& state) { time_pliant(state, n, reference::pile_settings()); });
        add_trial<PileJudge>("pile", n, "pliant_cheapest", [n](benchmark::State& state) {
            if (const auto settings = search_cheapest_settings(n)) {
                time_pliant(state, n, *settings);
            } else {
                state.SkipWithError("no substep count up to 16 passes");
            }
        });
    }
}

}  // namespace bench
