// All but the step. Little time is spent in it, so it is optimized less.
#include <pliant/fixed.hpp>
#include <pliant/implementation.hpp>

#ifndef __clang_analyzer__  // clang-tidy sees the same code in compiled/.
PLIANT_STEP_INSTANCES(extern template, PLIANT_SCALAR)
PLIANT_SUBSTEP_INSTANCES(extern template, PLIANT_SCALAR)
PLIANT_WORLD_INSTANCES(template, PLIANT_SCALAR)
PLIANT_CUTTING_INSTANCES(template, PLIANT_SCALAR)
PLIANT_SHAPES_INSTANCES(template, PLIANT_SCALAR)
PLIANT_QUERIES_INSTANCES(template, PLIANT_SCALAR)
PLIANT_SKINS_INSTANCES(template, PLIANT_SCALAR)
PLIANT_LIQUID_INSTANCES(template, PLIANT_SCALAR)
PLIANT_SAVING_INSTANCES(template, PLIANT_SCALAR)
#endif
