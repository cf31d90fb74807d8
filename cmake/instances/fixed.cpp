#include "fixed_instances.hpp"

PLIANT_INSTANTIATE(pliant::Fixed);
