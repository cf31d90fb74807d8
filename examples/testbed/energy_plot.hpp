#pragma once

#include <deque>

#include <pliant/pliant.hpp>

namespace testbed {

/// Plots kinetic, elastic and total energy in the current ImGui window, with a legend.
void show_energy_plot(const std::deque<pliant::Energy>& history);

}  // namespace testbed
