#include "instances.hpp"

PLIANT_INSTANTIATE(double);
PLIANT_SET_UP_INSTANCES(template, double)
