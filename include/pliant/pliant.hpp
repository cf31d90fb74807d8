#pragma once

// All of pliant, except fixed.hpp and thread_pool.hpp.

#include <pliant/core/version.hpp>
#include <pliant/edit/blast.hpp>
#include <pliant/edit/connected.hpp>
#include <pliant/edit/cut.hpp>
#include <pliant/edit/split.hpp>
#include <pliant/integrators/rk4.hpp>
#include <pliant/integrators/symplectic_euler.hpp>
#include <pliant/integrators/verlet.hpp>
#include <pliant/integrators/xpbd.hpp>
#include <pliant/math/determinism.hpp>
#include <pliant/query/queries.hpp>
#include <pliant/render/curve.hpp>
#include <pliant/render/debug_draw.hpp>
#include <pliant/render/rider.hpp>
#include <pliant/render/skin.hpp>
#include <pliant/render/vertex_map.hpp>
#include <pliant/shapes/blob.hpp>
#include <pliant/shapes/grid.hpp>
#include <pliant/shapes/polygon.hpp>
#include <pliant/shapes/polyomino.hpp>
#include <pliant/shapes/rigid.hpp>
#include <pliant/shapes/rope.hpp>
#include <pliant/shapes/round.hpp>
#include <pliant/shapes/tie_all.hpp>
#include <pliant/shapes/trace.hpp>
#include <pliant/world/clock.hpp>
#include <pliant/world/state_hash.hpp>
#include <pliant/world/world.hpp>
