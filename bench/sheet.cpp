// sheet/N: N x N masses hung from their top row. It measures springs and integration alone.
#include <pliant/pliant.hpp>

#include <array>

#include "peers/chipmunk_sheet.hpp"
#include "peers/textbook_sheet.hpp"
#include "scenes/reference/speed.hpp"
#include "sheet_judge.hpp"
#include "substep_log.hpp"
#include "trial.hpp"

namespace bench {
namespace {

constexpr std::array<SheetSize, 3> sizes{{{32, 0.006070}, {100, 0.059787}, {316, 0.58853}}};

class PliantSheet {
public:
    template <class Integrator>
    PliantSheet(int n, Integrator integrator, const pliant::WorldDef& settings = reference::sheet_settings())
        : world_(pliant::World::create(settings).value()),
          sheet_(reference::add_sheet(world_, n)),
          row_length_(static_cast<std::size_t>(n)) {
        world_.set_integrator(integrator);
    }

    void step() { log_.add(world_.step()); }

    double bottom_height() const {
        const auto positions = world_.body(sheet_).positions();
        double sum = 0;
        for (std::size_t i = 0; i < row_length_; ++i) sum += static_cast<double>(positions[i].y);
        return sum / static_cast<double>(row_length_);
    }

    std::string setting() const { return log_.text(); }

private:
    pliant::World world_;
    pliant::BodyId sheet_;
    std::size_t row_length_;
    SubstepLog log_;
};

/// XPBD is stable at any substep count, but too soft at a low one. This finds the fewest, in eights, at which the
/// smallest sheet hangs right; searching on the largest would take many minutes.
pliant::WorldDef search_xpbd_settings() {
    pliant::WorldDef settings = reference::sheet_settings();
    for (int substeps = 8; substeps <= 256; substeps += 8) {
        settings.min_substeps = settings.max_substeps = substeps;
        const PliantSheet sheet(sizes[0].n, pliant::Xpbd{}, settings);
        if (passes_trial(sheet, SheetJudge(sheet, sizes[0]))) break;
    }
    return settings;
}

template <class Make>
void add(SheetSize size, const std::string& engine, Make make) {
    add_trial<SheetJudge>("sheet", size.n, engine, [=](benchmark::State& state) {
        auto sheet = make(size.n);
        time_trial(state, sheet, SheetJudge(sheet, size));
    });
}

}  // namespace

void add_sheet_trials() {
    for (const SheetSize size : sizes) {
        add(size, "textbook", [](int n) { return TextbookSheet(n); });
        // The largest sheet would take Chipmunk several minutes.
        if (size.n <= 100) add(size, "chipmunk", [](int n) { return ChipmunkSheet(n); });
        add(size, "pliant_euler", [](int n) { return PliantSheet(n, pliant::SymplecticEuler{}); });
        add(size, "pliant_verlet", [](int n) { return PliantSheet(n, pliant::Verlet{}); });
        add(size, "pliant_rk4", [](int n) { return PliantSheet(n, pliant::Rk4{}); });
        add(size, "pliant_xpbd", [](int n) { return PliantSheet(n, pliant::Xpbd{}); });
        add(size, "pliant_xpbd_tuned", [](int n) { return PliantSheet(n, pliant::Xpbd{}, search_xpbd_settings()); });
    }
}

}  // namespace bench
