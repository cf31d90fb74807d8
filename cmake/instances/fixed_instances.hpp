#pragma once

#include <pliant/fixed.hpp>
#include <pliant/pliant.hpp>

PLIANT_SOLVER_TEMPLATES(extern template, pliant::Fixed);
