#pragma once

#include <pliant/pliant.hpp>

// What the tests and demos would otherwise compile again in nearly every file, beyond the step itself.
// This header is precompiled into each of them.

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and types.
#define PLIANT_SET_UP_INSTANCES(TEMPLATE, T)                                                                     \
    namespace pliant {                                                                                           \
    TEMPLATE Result<BodyId> BasicWorld<T>::add_body(const BasicBlueprint<T>&, const BasicBodyDef<T>&);           \
    TEMPLATE Result<ColliderId> BasicWorld<T>::add_collider(const BasicAabb<T>&, const BasicColliderDef<T>&);    \
    TEMPLATE Result<ColliderId> BasicWorld<T>::add_collider(const BasicSegment<T>&, const BasicColliderDef<T>&); \
    TEMPLATE BodyId detail::add_body(detail::State<T>&, const BasicBlueprint<T>&, const BasicBodyDef<T>&);       \
    TEMPLATE Status BasicWorld<T>::set_integrator(SymplecticEuler);                                              \
    TEMPLATE Status BasicWorld<T>::set_integrator(Verlet);                                                       \
    TEMPLATE Status BasicWorld<T>::set_integrator(Rk4);                                                          \
    TEMPLATE Status BasicWorld<T>::set_integrator(Xpbd);                                                         \
    TEMPLATE Result<BasicBlueprint<T>> blob(const BasicBlobDef<T>&);                                             \
    TEMPLATE Result<BasicBlueprint<T>> box(const BasicBoxDef<T>&);                                               \
    TEMPLATE Result<BasicBlueprint<T>> sheet(const BasicSheetDef<T>&);                                           \
    TEMPLATE Result<BasicBlueprint<T>> rope(const BasicRopeDef<T>&);                                             \
    TEMPLATE Result<BasicBlueprint<T>> ring(const BasicRingDef<T>&);                                             \
    TEMPLATE Result<BasicBlueprint<T>> disc(const BasicDiscDef<T>&);                                             \
    }

// For float alone, since few files cut or mesh in double, and not for programs that only test the solver.
#ifdef PLIANT_SOLVER_INSTANCES_ONLY
#define PLIANT_SHAPING_INSTANCES(TEMPLATE)
#else
#define PLIANT_SHAPING_INSTANCES(TEMPLATE)                                                                           \
    namespace pliant {                                                                                               \
    TEMPLATE Result<std::vector<Piece>> detail::carve_all(detail::State<float>&, const Result<detail::Path<float>>&, \
                                                          const CutDef&, const char*);                               \
    TEMPLATE Result<std::vector<Piece>> split(World&, BodyId, int);                                                  \
    TEMPLATE Result<std::vector<Piece>> merge(World&, BodyId, BodyId);                                               \
    TEMPLATE Result<Blueprint> polygon(const std::vector<std::vector<Vec2>>&, const PolygonDef&);                    \
    TEMPLATE Result<std::vector<std::vector<std::vector<Vec2>>>> trace(std::span<const std::uint8_t>,                \
                                                                       const TraceDef&);                             \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)

PLIANT_SET_UP_INSTANCES(extern template, float)
PLIANT_SET_UP_INSTANCES(extern template, double)
PLIANT_SHAPING_INSTANCES(extern template)
