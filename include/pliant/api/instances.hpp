#pragma once

#include <cstdint>
#include <span>

#include <pliant/api/angle.hpp>
#include <pliant/api/builders.hpp>
#include <pliant/api/clock.hpp>
#include <pliant/api/curve.hpp>
#include <pliant/api/cutting.hpp>
#include <pliant/api/debug_draw.hpp>
#include <pliant/api/determinism.hpp>
#include <pliant/api/edits.hpp>
#include <pliant/api/liquid_surface.hpp>
#include <pliant/api/outlines.hpp>
#include <pliant/api/queries.hpp>
#include <pliant/api/saving.hpp>
#include <pliant/api/skins.hpp>
#include <pliant/api/terrain.hpp>
#include <pliant/api/vector_art.hpp>
#include <pliant/api/vertex_map.hpp>
#include <pliant/api/world.hpp>
#include <pliant/integrators/rk4.hpp>
#include <pliant/integrators/symplectic_euler.hpp>
#include <pliant/integrators/verlet.hpp>
#include <pliant/integrators/xpbd.hpp>

// All that is declared in this folder and defined in detail/, in parts that can be compiled side by side.

namespace pliant::detail::cutting {

/// The step calls it, but it is compiled with the rest of cutting.
template <Scalar T>
void tear_overloaded(State<T>& state, std::span<const std::uint32_t> simulated);

}  // namespace pliant::detail::cutting

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and types.
#define PLIANT_STEP_INSTANCES(TEMPLATE, T)                      \
    namespace pliant {                                          \
    TEMPLATE void detail::step(Engine<T>&, State<T>&);          \
    TEMPLATE void detail::reserve(Engine<T>&, const Capacity&); \
    }

#define PLIANT_SUBSTEP_INSTANCES(TEMPLATE, T)                                                                  \
    namespace pliant {                                                                                         \
    TEMPLATE class Substep<T>;                                                                                 \
    TEMPLATE void set_scaled_sum<T>(std::span<BasicVec2<T>>, Substep<T>::ConstSpan, Substep<T>::ConstSpan, T); \
    TEMPLATE void set_scaled_sum<T>(detail::TeamSpan<T>, Substep<T>::ConstSpan, Substep<T>::ConstSpan, T);     \
    TEMPLATE void SymplecticEuler::advance(Substep<T>&) const;                                                 \
    TEMPLATE void Verlet::advance(Substep<T>&) const;                                                          \
    TEMPLATE void Rk4::advance(Substep<T>&) const;                                                             \
    TEMPLATE void Xpbd::advance(Substep<T>&) const;                                                            \
    }

#define PLIANT_WORLD_INSTANCES(TEMPLATE, T)                                                                    \
    namespace pliant {                                                                                         \
    TEMPLATE class detail::Indirect<detail::State<T>>;                                                         \
    TEMPLATE class detail::Indirect<detail::Engine<T>>;                                                        \
    TEMPLATE class BasicWorld<T>;                                                                              \
    TEMPLATE class BasicClock<T>;                                                                              \
    TEMPLATE class BasicBodyView<T>;                                                                           \
    TEMPLATE class detail::BodyReadings<T, false>;                                                             \
    TEMPLATE class detail::BodyReadings<T, true>;                                                              \
    TEMPLATE class BasicMassView<T, false>;                                                                    \
    TEMPLATE class BasicMassView<T, true>;                                                                     \
    TEMPLATE class BasicLinkView<T, false>;                                                                    \
    TEMPLATE class BasicLinkView<T, true>;                                                                     \
    TEMPLATE class BasicJointView<T, false>;                                                                   \
    TEMPLATE class BasicJointView<T, true>;                                                                    \
    TEMPLATE class BasicColliderView<T, false>;                                                                \
    TEMPLATE class BasicColliderView<T, true>;                                                                 \
    TEMPLATE class BasicPoolView<T, false>;                                                                    \
    TEMPLATE class BasicPoolView<T, true>;                                                                     \
    TEMPLATE struct detail::MassPoints<T>;                                                                     \
    TEMPLATE struct detail::MassVelocities<T>;                                                                 \
    TEMPLATE struct detail::BodyTriangles<T>;                                                                  \
    TEMPLATE struct detail::ColliderPoints<T>;                                                                 \
    TEMPLATE class detail::BodySprings<T>;                                                                     \
    TEMPLATE Result<int> run_for<T>(BasicWorld<T>&, T);                                                        \
    TEMPLATE Status blast<T>(BasicWorld<T>&, const BasicBlastDef<T>&);                                         \
    TEMPLATE Status teleport_connected<T>(BasicWorld<T>&, BodyId, BasicVec2<T>, T);                            \
    TEMPLATE Status mirror_connected(BasicWorld<T>&, BodyId);                                                  \
    TEMPLATE Status grow_connected<T>(BasicWorld<T>&, BodyId, T, T);                                           \
    TEMPLATE Result<TileMapId> add_tile_map<T>(BasicWorld<T>&, const std::vector<std::string>&,                \
                                               const BasicTileMapDef<T>&);                                     \
    TEMPLATE Status remove_tile_map(BasicWorld<T>&, TileMapId);                                                \
    TEMPLATE Status set_tile(BasicWorld<T>&, TileMapId, TileIndex, bool);                                      \
    TEMPLATE bool has_tile(const BasicWorld<T>&, TileMapId, TileIndex);                                        \
    TEMPLATE std::uint64_t state_hash(const BasicWorld<T>&);                                                   \
    TEMPLATE void detail::draw_world(const BasicWorld<T>&, const AnyPainter<T>&, const BasicDebugOptions<T>&); \
    }

#define PLIANT_CUTTING_INSTANCES(TEMPLATE, T)                                                          \
    namespace pliant {                                                                                 \
    TEMPLATE void detail::cutting::tear_overloaded(State<T>&, std::span<const std::uint32_t>);         \
    TEMPLATE Result<std::vector<Piece>> cut<T>(BasicWorld<T>&, const BasicSegment<T>&, const CutDef&); \
    TEMPLATE Result<std::vector<Piece>> erase(BasicWorld<T>&, const BasicPolygon<T>&, const CutDef&);  \
    TEMPLATE Result<std::vector<Piece>> erase(BasicWorld<T>&, const BasicAabb<T>&, const CutDef&);     \
    TEMPLATE Result<std::vector<Piece>> erase(BasicWorld<T>&, const BasicCircle<T>&, const CutDef&);   \
    TEMPLATE Result<std::vector<Piece>> split(BasicWorld<T>&, BodyId, int);                            \
    TEMPLATE Result<std::vector<Piece>> merge(BasicWorld<T>&, BodyId, BodyId);                         \
    }

#define PLIANT_SHAPES_INSTANCES(TEMPLATE, T)                                                                    \
    namespace pliant {                                                                                          \
    TEMPLATE BasicVec2<T> direction(T);                                                                         \
    TEMPLATE T angle_of(BasicVec2<T>);                                                                          \
    TEMPLATE BasicVec2<T> rotated<T>(BasicVec2<T>, T);                                                          \
    TEMPLATE Result<BasicBlueprint<T>> blob(const BasicBlobDef<T>&);                                            \
    TEMPLATE Result<BasicBlueprint<T>> balloon(const BasicBalloonDef<T>&);                                      \
    TEMPLATE Result<BasicBlueprint<T>> box(const BasicBoxDef<T>&);                                              \
    TEMPLATE Result<BasicBlueprint<T>> sheet(const BasicSheetDef<T>&);                                          \
    TEMPLATE Result<BasicBlueprint<T>> disc(const BasicDiscDef<T>&);                                            \
    TEMPLATE Result<BasicBlueprint<T>> ring(const BasicRingDef<T>&);                                            \
    TEMPLATE Result<BasicBlueprint<T>> rope(const BasicRopeDef<T>&);                                            \
    TEMPLATE Result<BasicBlueprint<T>> crate(const BasicCrateDef<T>&);                                          \
    TEMPLATE Result<BasicBlueprint<T>> capsule(const BasicCapsuleDef<T>&);                                      \
    TEMPLATE Result<BasicBlueprint<T>> ball(const BasicBallDef<T>&);                                            \
    TEMPLATE Result<BasicBlueprint<T>> polygon(const std::vector<std::vector<BasicVec2<T>>>&,                   \
                                               const BasicPolygonDef<T>&);                                      \
    TEMPLATE Result<BasicBlueprint<T>> polygon(const std::vector<BasicVec2<T>>&, const BasicPolygonDef<T>&);    \
    TEMPLATE Result<BasicBlueprint<T>> polygon(std::initializer_list<BasicVec2<T>>, const BasicPolygonDef<T>&); \
    TEMPLATE Result<BasicBlueprint<T>> polyomino(const std::vector<std::string>&, const BasicPolyominoDef<T>&); \
    TEMPLATE Result<std::vector<std::vector<std::vector<BasicVec2<T>>>>> trace(std::span<const std::uint8_t>,   \
                                                                               const BasicTraceDef<T>&);        \
    TEMPLATE Result<std::vector<std::vector<std::vector<BasicVec2<T>>>>> fill_paths(                            \
        const std::vector<BasicVectorPath<T>>&, const BasicFillDef<T>&);                                        \
    TEMPLATE Status detail::tie_masses(BasicBlueprint<T>&, FunctionRef<T(T)>, T);                               \
    }

#define PLIANT_QUERIES_INSTANCES(TEMPLATE, T)                                                                          \
    namespace pliant {                                                                                                 \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_ray(const BasicWorld<T>&, BasicVec2<T>, BasicVec2<T>,          \
                                                            const QueryFilter&);                                       \
    TEMPLATE Result<std::span<BasicRayHit<T>>> cast_ray_all(const BasicWorld<T>&, BasicVec2<T>, BasicVec2<T>,          \
                                                            std::span<BasicRayHit<T>>, const QueryFilter&);            \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicSegment<T>&,            \
                                                              BasicVec2<T>, const QueryFilter&);                       \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicAabb<T>&, BasicVec2<T>, \
                                                              const QueryFilter&);                                     \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicCircle<T>&,             \
                                                              BasicVec2<T>, const QueryFilter&);                       \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicCapsule<T>&,            \
                                                              BasicVec2<T>, const QueryFilter&);                       \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicPolygon<T>&,            \
                                                              BasicVec2<T>, const QueryFilter&);                       \
    TEMPLATE Result<std::optional<BasicRayHit<T>>> cast_shape(const BasicWorld<T>&, const BasicChain<T>&,              \
                                                              BasicVec2<T>, const QueryFilter&);                       \
    TEMPLATE Result<std::optional<BasicNearest<T>>> find_nearest(const BasicWorld<T>&, BasicVec2<T>, std::optional<T>, \
                                                                 const QueryFilter&);                                  \
    TEMPLATE Result<std::span<BasicNearMass<T>>> find_nearest_masses(const BasicWorld<T>&, BasicVec2<T>,               \
                                                                     std::span<BasicNearMass<T>>, std::optional<T>,    \
                                                                     const QueryFilter&);                              \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicSegment<T>&,                   \
                                                       std::span<Occupant>, const QueryFilter&);                       \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicAabb<T>&, std::span<Occupant>, \
                                                       const QueryFilter&);                                            \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicCircle<T>&,                    \
                                                       std::span<Occupant>, const QueryFilter&);                       \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicCapsule<T>&,                   \
                                                       std::span<Occupant>, const QueryFilter&);                       \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicPolygon<T>&,                   \
                                                       std::span<Occupant>, const QueryFilter&);                       \
    TEMPLATE Result<std::span<Occupant>> find_overlaps(const BasicWorld<T>&, const BasicChain<T>&,                     \
                                                       std::span<Occupant>, const QueryFilter&);                       \
    TEMPLATE Result<T> covered_area(const BasicWorld<T>&, const BasicAabb<T>&, const QueryFilter&);                    \
    TEMPLATE Result<bool> are_connected(const BasicWorld<T>&, MassRef, MassRef, ConnectionScratch&,                    \
                                        const QueryFilter&);                                                           \
    }

#define PLIANT_SKINS_INSTANCES(TEMPLATE, T)                                                          \
    namespace pliant {                                                                               \
    TEMPLATE class detail::Indirect<detail::Outfit<T>>;                                              \
    TEMPLATE class detail::Indirect<detail::Saddle<T>>;                                              \
    TEMPLATE class BasicSkin<T>;                                                                     \
    TEMPLATE class BasicRider<T>;                                                                    \
    TEMPLATE class BasicVertexMap<T>;                                                                \
    TEMPLATE class BasicPointBuffer<T>;                                                              \
    TEMPLATE Status detail::write_curve_through(std::size_t, FunctionRef<BasicVec2<T>(std::size_t)>, \
                                                const BasicPointBuffer<T>&, const CurveDef&);        \
    }

#define PLIANT_LIQUID_INSTANCES(TEMPLATE, T)                   \
    namespace pliant {                                         \
    TEMPLATE class BasicLiquidView<T, false>;                  \
    TEMPLATE class BasicLiquidView<T, true>;                   \
    TEMPLATE struct detail::ParticlePoints<T>;                 \
    TEMPLATE struct detail::ParticleVelocities<T>;             \
    TEMPLATE struct detail::ParticleColors<T>;                 \
    TEMPLATE class detail::Indirect<detail::SurfaceMesher<T>>; \
    TEMPLATE class BasicLiquidSurface<T>;                      \
    }

#define PLIANT_SAVING_INSTANCES(TEMPLATE, T)                                                                     \
    namespace pliant {                                                                                           \
    TEMPLATE std::vector<std::byte> save(const BasicWorld<T>&);                                                  \
    TEMPLATE Result<BasicWorld<T>> detail::load_world(std::span<const std::byte>, const AnyIntegrator<T>*);      \
    TEMPLATE Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>&, std::span<const BodyId>);          \
    TEMPLATE Result<std::vector<std::byte>> save_prefab(const BasicWorld<T>&, BodyId);                           \
    TEMPLATE Result<Prefab> add_prefab<T>(BasicWorld<T>&, std::span<const std::byte>, const BasicPrefabDef<T>&); \
    TEMPLATE Result<BasicBlueprint<T>> blueprint_of(const BasicWorld<T>&, BodyId);                               \
    }

#define PLIANT_ALL_INSTANCES(TEMPLATE, T) \
    PLIANT_STEP_INSTANCES(TEMPLATE, T)    \
    PLIANT_SUBSTEP_INSTANCES(TEMPLATE, T) \
    PLIANT_WORLD_INSTANCES(TEMPLATE, T)   \
    PLIANT_CUTTING_INSTANCES(TEMPLATE, T) \
    PLIANT_SHAPES_INSTANCES(TEMPLATE, T)  \
    PLIANT_QUERIES_INSTANCES(TEMPLATE, T) \
    PLIANT_SKINS_INSTANCES(TEMPLATE, T)   \
    PLIANT_LIQUID_INSTANCES(TEMPLATE, T)  \
    PLIANT_SAVING_INSTANCES(TEMPLATE, T)  \
    static_assert(pliant::Scalar<T>)
// NOLINTEND(bugprone-macro-parentheses)

/// Compiles the library for one scalar. implementation.hpp has its real definition.
#define PLIANT_INSTANTIATE(T) static_assert(false, "include <pliant/implementation.hpp> before PLIANT_INSTANTIATE")

/// Says that another file has PLIANT_INSTANTIATE(T). `float` and `double` need no such line.
#define PLIANT_DECLARE_INSTANCE(T) PLIANT_ALL_INSTANCES(extern template, T)

#ifdef PLIANT_EXTERN_TEMPLATES
PLIANT_DECLARE_INSTANCE(float);
PLIANT_DECLARE_INSTANCE(double);
#endif
