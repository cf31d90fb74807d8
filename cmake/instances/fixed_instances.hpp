#pragma once

#include <pliant/fixed.hpp>
#include <pliant/pliant.hpp>

PLIANT_DECLARE_INSTANCE(pliant::Fixed);
