// This halves the time to compile it.
#define PLIANT_NO_FORCED_INLINING

#include "fixed_instances.hpp"

#ifndef __clang_analyzer__  // clang-tidy has seen the same code for float.
PLIANT_INSTANTIATE(pliant::Fixed);
#endif
