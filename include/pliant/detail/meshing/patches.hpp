#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/disjoint_sets.hpp>
#include <pliant/detail/meshing/loops.hpp>
#include <pliant/detail/meshing/overlay.hpp>

// Reads the filled triangles of an overlay as separate shapes.

namespace pliant::detail::meshing {

/// Spreads the filled region, or the empty one, over the triangles that lie wholly within `width` of one of its edges.
/// That closes cracks, or shaves off slivers, and leaves the rest as it is.
inline void spread(Triangulation& mesh, bool inside, Whole width) {
    std::vector<Side> fronts;
    for (Side side = 0; side < mesh.side_count(); ++side) {
        if (is_border(mesh, side)) fronts.push_back(inside ? twin(side) : side);
    }
    std::vector<Side> open;
    for (const Side front : fronts) {
        open.push_back(front);
        while (!open.empty()) {
            const Side side = open.back();
            open.pop_back();
            if (mesh.mark(side).inside == inside) continue;
            if (!is_near_edge(mesh.apex(side), mesh.tail(front), mesh.head(front), width)) continue;
            set_inside(mesh, side, inside);
            open.insert(open.end(), {twin(mesh.next(side)), twin(mesh.previous(side))});
        }
    }
}

/// Filled triangles that are joined by their edges.
struct Patch {
    /// The outline, then the holes. None passes a spot twice.
    std::vector<std::vector<Spot>> rings = std::vector<std::vector<Spot>>(1);
    Whole twice_area = 0;
    Whole perimeter = 0;  ///< Along the axes.
};

class PatchFinder {
public:
    /// `least_twice_area` is that of the smallest patch or hole to keep.
    PatchFinder(const Triangulation& mesh, Whole least_twice_area)
        : mesh_(mesh),
          least_twice_area_(least_twice_area),
          taken_(mesh.side_count()),
          places_(mesh.vertex_count(), none) {}

    /// The largest first.
    std::vector<Patch> find() {
        DisjointSets joined(mesh_.side_count());
        for (Side side = 0; side < mesh_.side_count(); ++side) {
            if (!mesh_.mark(side).inside) continue;
            joined.join(side, mesh_.next(side));
            if (!is_border(mesh_, side)) joined.join(side, twin(side));
        }
        std::vector<Patch> patches;
        std::vector<std::uint32_t> numbers(mesh_.side_count(), none);
        for (Side side = 0; side < mesh_.side_count(); ++side) {
            if (!is_border(mesh_, side) || taken_[side]) continue;
            std::uint32_t& number = numbers[joined.leader(side)];
            if (number == none) {
                number = static_cast<std::uint32_t>(patches.size());
                patches.emplace_back();
            }
            follow(side, patches[number]);
        }
        // What is only as wide as rounding has no area for `polygon`.
        std::erase_if(patches, [&](const Patch& patch) {
            return patch.twice_area < greater(least_twice_area_, 2 * snap_steps * patch.perimeter);
        });
        sort(patches, [](const Patch& a, const Patch& b) { return a.twice_area > b.twice_area; });
        return patches;
    }

private:
    /// Walks along the inside of a border. Each return to a vertex closes a ring, which parts rings that touch.
    void follow(Side side, Patch& patch) {
        std::vector<Side> walk;
        while (!taken_[side]) {
            taken_[side] = true;
            places_[mesh_.from(side)] = static_cast<std::uint32_t>(walk.size());
            walk.push_back(side);
            if (const std::uint32_t place = places_[mesh_.to(side)]; place != none) {
                add_ring(std::span(walk).subspan(place), patch);
                for (; walk.size() > place; walk.pop_back()) places_[mesh_.from(walk.back())] = none;
            }
            side = mesh_.next(side);
            while (!is_border(mesh_, side)) side = mesh_.next(twin(side));
        }
    }

    void add_ring(std::span<const Side> sides, Patch& patch) const {
        const Whole twice_area = twice_enclosed(
            0, sides.size(), [&](std::size_t i) { return std::pair(mesh_.tail(sides[i]), mesh_.head(sides[i])); });
        if (twice_area < 0 && -twice_area < least_twice_area_) return;
        patch.twice_area += twice_area;
        std::vector<Spot>& ring = twice_area > 0 ? patch.rings.front() : patch.rings.emplace_back();
        Spot before = mesh_.tail(sides.back());
        for (const Side side : sides) {
            if (turn(before, mesh_.tail(side), mesh_.head(side)) != 0) ring.push_back(mesh_.tail(side));
            before = mesh_.tail(side);
            patch.perimeter += block_distance(before, mesh_.head(side));
        }
    }

    const Triangulation& mesh_;
    Whole least_twice_area_;
    std::vector<bool> taken_;            ///< Per side.
    std::vector<std::uint32_t> places_;  ///< Of each vertex on the walk.
};

}  // namespace pliant::detail::meshing
