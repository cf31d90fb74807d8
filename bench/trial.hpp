#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace bench {

/// How well a run went. A time counts only beside a verdict that passes.
struct Verdict {
    bool passes = false;
    std::string figures;
};

// A trial is an engine and a judge. The engine has step() and setting(). The judge has a number of `steps`,
// watch(engine, step) for after each of them (counted from 1), has_failed() and verdict().

/// Times the engine's steps, one to an iteration, with the clock stopped while the judge watches.
template <class Engine, class Judge>
void time_trial(benchmark::State& state, Engine& engine, Judge judge) {
    int step = 0;
    for ([[maybe_unused]] auto iteration : state) {
        engine.step();
        state.PauseTiming();
        judge.watch(engine, ++step);
        state.ResumeTiming();
    }
    const Verdict verdict = judge.verdict();
    state.SetLabel(engine.setting() + " | " + verdict.figures + " | " + (verdict.passes ? "yes" : "no"));
}

/// Runs a trial without timing it, and gives up at the first failure.
template <class Engine, class Judge>
bool passes_trial(Engine engine, Judge judge) {
    for (int step = 1; step <= Judge::steps && !judge.has_failed(); ++step) {
        engine.step();
        judge.watch(engine, step);
    }
    return judge.verdict().passes;
}

/// Registers `run(state)` as scene/size/engine.
template <class Judge, class Run>
void add_trial(const std::string& scene, int size, const std::string& engine, Run run) {
    const std::string name = scene + "/" + std::to_string(size) + "/" + engine;
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(Judge::steps)->Unit(benchmark::kMillisecond);
}

void add_sheet_trials();
void add_pile_trials();
void add_scaling_trials();
void add_meshing_trials();
void add_rollback_trials();

}  // namespace bench
