#pragma once

// All of pliant, except fixed.hpp and thread_pool.hpp.

#include <pliant/api/angle.hpp>
#include <pliant/api/builders.hpp>
#include <pliant/api/clock.hpp>
#include <pliant/api/curve.hpp>
#include <pliant/api/cutting.hpp>
#include <pliant/api/debug_draw.hpp>
#include <pliant/api/determinism.hpp>
#include <pliant/api/edits.hpp>
#include <pliant/api/instances.hpp>
#include <pliant/api/liquid_surface.hpp>
#include <pliant/api/outlines.hpp>
#include <pliant/api/queries.hpp>
#include <pliant/api/saving.hpp>
#include <pliant/api/skins.hpp>
#include <pliant/api/terrain.hpp>
#include <pliant/api/vector_art.hpp>
#include <pliant/api/version.hpp>
#include <pliant/api/vertex_map.hpp>
#include <pliant/api/world.hpp>
#include <pliant/integrators/rk4.hpp>
#include <pliant/integrators/symplectic_euler.hpp>
#include <pliant/integrators/verlet.hpp>
#include <pliant/integrators/xpbd.hpp>

#ifndef PLIANT_EXTERN_TEMPLATES
#include <pliant/implementation.hpp>
#endif
