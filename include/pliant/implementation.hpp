#pragma once

// How all that api/ declares is done. pliant.hpp includes this, unless PLIANT_EXTERN_TEMPLATES is defined. In that case
// one file of the program includes it, and writes PLIANT_INSTANTIATE(float);

#include <pliant/api/instances.hpp>
#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/cutting/cut.hpp>
#include <pliant/detail/cutting/split.hpp>
#include <pliant/detail/cutting/tear.hpp>
#include <pliant/detail/queries/area.hpp>
#include <pliant/detail/queries/connection.hpp>
#include <pliant/detail/queries/nearest.hpp>
#include <pliant/detail/queries/overlap.hpp>
#include <pliant/detail/queries/ray.hpp>
#include <pliant/detail/queries/ray_all.hpp>
#include <pliant/detail/queries/shape_cast.hpp>
#include <pliant/detail/shapes/balloon.hpp>
#include <pliant/detail/shapes/blob.hpp>
#include <pliant/detail/shapes/fill_paths.hpp>
#include <pliant/detail/shapes/grid.hpp>
#include <pliant/detail/shapes/polygon.hpp>
#include <pliant/detail/shapes/polyomino.hpp>
#include <pliant/detail/shapes/rigid.hpp>
#include <pliant/detail/shapes/rope.hpp>
#include <pliant/detail/shapes/round.hpp>
#include <pliant/detail/shapes/tie_all.hpp>
#include <pliant/detail/shapes/trace.hpp>
#include <pliant/detail/skins/curve.hpp>
#include <pliant/detail/skins/liquid_surface.hpp>
#include <pliant/detail/skins/point_buffer.hpp>
#include <pliant/detail/skins/rider.hpp>
#include <pliant/detail/skins/skin.hpp>
#include <pliant/detail/skins/vertex_map.hpp>
#include <pliant/detail/solver/substep.hpp>
#include <pliant/detail/world/blast.hpp>
#include <pliant/detail/world/body_changes.hpp>
#include <pliant/detail/world/body_parts.hpp>
#include <pliant/detail/world/body_pushes.hpp>
#include <pliant/detail/world/body_readings.hpp>
#include <pliant/detail/world/clock.hpp>
#include <pliant/detail/world/collider_view.hpp>
#include <pliant/detail/world/connected.hpp>
#include <pliant/detail/world/debug_draw.hpp>
#include <pliant/detail/world/joint_view.hpp>
#include <pliant/detail/world/link_view.hpp>
#include <pliant/detail/world/liquid_view.hpp>
#include <pliant/detail/world/mass_view.hpp>
#include <pliant/detail/world/pool_view.hpp>
#include <pliant/detail/world/ranges.hpp>
#include <pliant/detail/world/saving.hpp>
#include <pliant/detail/world/state_hash.hpp>
#include <pliant/detail/world/step.hpp>
#include <pliant/detail/world/terrain.hpp>
#include <pliant/detail/world/world.hpp>
#include <pliant/pliant.hpp>

#undef PLIANT_INSTANTIATE
#define PLIANT_INSTANTIATE(T) PLIANT_ALL_INSTANCES(template, T)
