#pragma once

#include <string>
#include <vector>

#include "peers/chipmunk_space.hpp"
#include "peers/sheet_layout.hpp"

namespace bench {

/// The hanging sheet in Chipmunk2D, as damped springs between bodies that cannot turn.
class ChipmunkSheet {
public:
    explicit ChipmunkSheet(int n) : layout_{static_cast<std::size_t>(n)}, substeps_(n <= 32 ? 13 : 14) {
        layout_.for_each_mass([&](double x, double y, bool pinned) {
            masses_.push_back(pinned ? space_.add_pin({x, y}) : space_.add_point_mass(SheetLayout::mass, {x, y}));
        });
        layout_.for_each_spring([&](std::size_t i, std::size_t j) { add_spring(masses_[i], masses_[j]); });
    }

    void step() { space_.step(substeps_); }

    double bottom_height() const {
        return layout_.bottom_height([&](std::size_t i) { return cpBodyGetPosition(masses_[i]).y; });
    }

    std::string setting() const { return std::to_string(substeps_) + " substeps"; }

private:
    static constexpr double spring_damping = 2;  ///< N s/m

    void add_spring(cpBody* a, cpBody* b) {
        const bool joins_two_pins = cpBodyGetType(a) == CP_BODY_TYPE_STATIC && cpBodyGetType(b) == CP_BODY_TYPE_STATIC;
        if (joins_two_pins) return;
        const double length = cpvdist(cpBodyGetPosition(a), cpBodyGetPosition(b));
        space_.add(cpDampedSpringNew(a, b, cpvzero, cpvzero, length, SheetLayout::stiffness, spring_damping));
    }

    SheetLayout layout_;
    int substeps_;
    ChipmunkSpace space_{SheetLayout::drag};
    std::vector<cpBody*> masses_;
};

}  // namespace bench
