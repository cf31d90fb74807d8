#pragma once

// Questions about a world as it is now. They change nothing, so several threads may ask at once.

#include <pliant/query/area.hpp>
#include <pliant/query/connection.hpp>
#include <pliant/query/nearest.hpp>
#include <pliant/query/overlap.hpp>
#include <pliant/query/ray.hpp>
