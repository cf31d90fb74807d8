#include "instances.hpp"

PLIANT_INSTANTIATE(float);
PLIANT_SET_UP_INSTANCES(template, float)
PLIANT_SHAPING_INSTANCES(template)
