#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace bench {

/// How well a run went. A time counts only beside a verdict that passes.
struct Verdict {
    bool passes = false;
    std::string figures;
};

// A trial is an engine and a judge. The engine has step() and setting(). The judge has a number of `steps`,
// watch(engine, step) for after each of them (counted from 1), has_failed() and verdict().

/// Times the engine's steps, one to an iteration, by the wall clock. The judge's time is left out.
template <class Engine, class Judge>
void time_trial(benchmark::State& state, Engine& engine, Judge judge) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> times;
    for ([[maybe_unused]] auto iteration : state) {
        const Clock::time_point start = Clock::now();
        engine.step();
        times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
        state.SetIterationTime(times.back());
        judge.watch(engine, static_cast<int>(times.size()));
    }
    std::ranges::sort(times);
    state.counters["median"] = 1000 * times[times.size() / 2];
    state.counters["worst"] = 1000 * times.back();
    state.counters["p99"] = 1000 * times[(times.size() - 1) * 99 / 100];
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
template <class Run>
void add_trial(const std::string& scene, int size, const std::string& engine, int steps, Run run) {
    const std::string name = scene + "/" + std::to_string(size) + "/" + engine;
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(steps)->UseManualTime()->Unit(benchmark::kMillisecond);
}

template <class Judge, class Run>
void add_trial(const std::string& scene, int size, const std::string& engine, Run run) {
    add_trial(scene, size, engine, Judge::steps, run);
}

void add_sheet_trials();
void add_pile_trials();
void add_irregular_trials();
void add_game_trials();
void add_material_trials();
void add_liquid_trials();
void add_scaling_trials();
void add_call_trials();
void add_meshing_trials();
void add_rollback_trials();

}  // namespace bench
