// Stiff bodies at the default settings, beside explicit substepping of the same bodies.
#include <pliant/pliant.hpp>

#include <cmath>
#include <string>

#include "pliant_engine.hpp"
#include "scenes/reference/speed.hpp"
#include "soft_judge.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

constexpr Elasticity wood{.youngs_modulus = 1e10f, .poissons_ratio = 0.3f};
constexpr Elasticity rubber{.youngs_modulus = 2e6f, .poissons_ratio = 0.45f};
constexpr float beam_mass = 6000;

/// Passes a cantilever of 10 x 1 m that ends within 4% of Timoshenko's sag.
struct SagJudge {
    static constexpr int steps = 180;
    double error = 0;

    void watch(const PliantEngine& engine, int /*step*/) {
        constexpr double load = 9.81 * double{beam_mass} / 10;
        constexpr double theory = load * 1e4 / (8 * 1e10 / 0.91 / 12) + load * 100 / (2 * 0.855 * 1e10 / 2.6);
        const ConstBodyView beam = engine.world().body(*engine.world().bodies().begin());
        error = -static_cast<double>(beam.positions()[41].y) / theory - 1;
    }
    Verdict verdict() const { return {std::abs(error) <= 0.04, "sag off by " + fixed(100 * error, 1) + "%"}; }
};

void add_beam_trial(const std::string& engine_name, int max_substeps) {
    add_trial<SagJudge>("beam", 63, engine_name, [max_substeps](benchmark::State& state) {
        PliantEngine engine({.drag = 4, .max_substeps = max_substeps, .sleeping = false});
        engine.world()
            .add_body(box({.size = {10, 1},
                           .columns = 21,
                           .rows = 3,
                           .mass = beam_mass,
                           .material = {.elasticity = wood},
                           .pinned = {.left = true}}))
            .value();
        time_trial(state, engine, SagJudge{});
    });
}

void add_rubber_trial(const std::string& engine_name, int min_substeps) {
    add_trial<SoftJudge>("rubber", 100, engine_name, [min_substeps](benchmark::State& state) {
        PliantEngine engine({.min_substeps = min_substeps, .sleeping = false});
        reference::add_pile(engine.world(), 100, box({.mass = 100, .material = {.elasticity = rubber}}).value());
        time_trial(state, engine, SoftJudge{});
    });
}

}  // namespace

void add_material_trials() {
    add_beam_trial("pliant_explicit", limits::substeps);
    add_beam_trial("pliant_default", WorldDef{}.max_substeps);
    add_rubber_trial("pliant_explicit", 32);
    add_rubber_trial("pliant_default", WorldDef{}.min_substeps);
}

}  // namespace bench
