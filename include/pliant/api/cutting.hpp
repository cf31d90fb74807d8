#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include <pliant/api/events.hpp>
#include <pliant/api/geometry.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

// Each of these returns what became of the bodies that it changed. The next step's events list the same pieces.

/// What `cut` and `erase` act on.
struct CutDef {
    std::uint32_t mask = 0xffff'ffff;  ///< The layers that it cuts.
};

/// Cuts bodies and links along the very line. Mass, rest area and momentum are kept, and what comes loose is a new
/// body.
template <Scalar T>
Result<std::vector<Piece>> cut(BasicWorld<T>& world, const std::type_identity_t<BasicSegment<T>>& blade,
                               const CutDef& def = {});

/// Takes away all that lies in a region, with its share of the mass. So go the parts of a soft mesh that this would
/// leave thinner than a quarter of a cell. It digs into `erasable` colliders too.
template <Scalar T>
Result<std::vector<Piece>> erase(BasicWorld<T>& world, const BasicPolygon<T>& region, const CutDef& def = {});

template <Scalar T>
Result<std::vector<Piece>> erase(BasicWorld<T>& world, const BasicAabb<T>& region, const CutDef& def = {});

/// What goes is a polygon of 16 sides with the circle's area.
template <Scalar T>
Result<std::vector<Piece>> erase(BasicWorld<T>& world, const BasicCircle<T>& region, const CutDef& def = {});

// These are for blobs: soft bodies with no pins, whose masses all lie on their outline. Mass, rest area and momentum
// are kept. Each returns what became of the bodies, and the next step's events list the same pieces.

/// Makes `count` equal blobs of one. They start out as slices of it, and are round 0.6 s later.
template <Scalar T>
Result<std::vector<Piece>> split(BasicWorld<T>& world, BodyId id, int count);

/// Makes one blob of two that are no farther apart than the smaller one's radius, with nothing between them. The
/// heavier takes the other in and keeps its id and settings; of equals, the first.
template <Scalar T>
Result<std::vector<Piece>> merge(BasicWorld<T>& world, BodyId first, BodyId second);

}  // namespace pliant
