#pragma once

#include <array>

#include <pliant/pliant.hpp>

namespace demos {

struct IntegratorChoice {
    const char* name;  ///< On the command line.
    const char* title;
    void (*apply)(pliant::World&);
};

extern const std::array<IntegratorChoice, 4> integrator_choices;

}  // namespace demos
