#include <pliant/pliant.hpp>

PLIANT_INSTANTIATE(float);
