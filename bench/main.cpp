// Runs the benchmarks. Progress goes to stderr, and a Markdown table of times, ratios and quality to stdout.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "text.hpp"
#include "trial.hpp"

namespace {

struct Row {
    std::string scene;
    std::string engine;
    std::string label;          ///< The last three cells: setting, quality, and whether it passes.
    std::vector<double> times;  ///< The mean of a step in ms, for each repetition.
    std::map<std::string, std::vector<double>> ranks;  ///< Of the steps by their times, likewise.
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

class TableReporter : public benchmark::ConsoleReporter {
public:
    TableReporter() : ConsoleReporter(OO_None) { SetOutputStream(&std::cerr); }

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration && run.iterations > 0) add(run);
        }
    }

    void print_table(std::ostream& out) const {
        if (rows_.empty()) return;
        out << "| Scene | Engine | ms a step | Median | p99 | Worst | Speed-up | Setting | Quality | Passes |\n"
            << "|---|---|--:|--:|--:|--:|--:|---|---|---|\n";
        for (const Row& row : rows_) {
            out << "| " << row.scene << " | " << row.engine << " | " << bench::fixed(median(row.times), 3) << " | ";
            for (const char* rank : {"median", "p99", "worst"})
                out << bench::fixed(median(row.ranks.at(rank)), 3) << " | ";
            out << speed_up(row) << " | " << row.label << " |\n";
        }
    }

private:
    void add(const Run& run) {
        const std::string& name = run.run_name.function_name;
        const std::string scene = name.substr(0, name.rfind('/'));
        const std::string engine = name.substr(name.rfind('/') + 1);
        if (rows_.empty() || rows_.back().scene != scene || rows_.back().engine != engine) {
            rows_.push_back({scene, engine, run.report_label, {}, {}});
        }
        rows_.back().times.push_back(run.GetAdjustedRealTime());
        for (const auto& [rank, time] : run.counters) rows_.back().ranks[rank].push_back(time);
    }

    /// Against the scene's first peer; blank if it has none, or a filter left it out.
    std::string speed_up(const Row& row) const {
        const auto baseline = std::ranges::find_if(
            rows_, [&](const Row& other) { return other.scene == row.scene && !other.engine.starts_with("pliant"); });
        return baseline == rows_.end() ? "" : bench::fixed(median(baseline->times) / median(row.times), 2);
    }

    std::vector<Row> rows_;
};

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

    bench::add_sheet_trials();
    bench::add_pile_trials();
    bench::add_irregular_trials();
    bench::add_game_trials();
    bench::add_material_trials();
    bench::add_liquid_trials();
    bench::add_scaling_trials();
    bench::add_call_trials();
    bench::add_meshing_trials();
    bench::add_rollback_trials();

    TableReporter reporter;
    const bool found_any = benchmark::RunSpecifiedBenchmarks(&reporter) > 0;
    reporter.print_table(std::cout);
    return found_any ? 0 : 1;
}
