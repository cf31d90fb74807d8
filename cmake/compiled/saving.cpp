#include <pliant/api/instances.hpp>
#include <pliant/detail/world/saving.hpp>

PLIANT_SAVING_INSTANCES(template, float)
