#include <pliant/api/instances.hpp>
#include <pliant/detail/skins/liquid_surface.hpp>
#include <pliant/detail/world/liquid_view.hpp>

PLIANT_LIQUID_INSTANCES(template, float)
