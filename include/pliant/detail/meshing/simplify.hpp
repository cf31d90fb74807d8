#pragma once

#include <functional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/meshing/loops.hpp>
#include <pliant/detail/meshing/region.hpp>
#include <pliant/detail/meshing/ruler.hpp>

namespace pliant::detail::meshing {

/// Takes corners out of the walls, the smallest by area first (Visvalingam and Whyatt, 1993). A corner goes only if no
/// vertex lies in the triangle that it cuts off, so rings never come to cross or touch. Where they touch, they stay.
template <Scalar R>
class Simplifier {
public:
    /// No given point ends up farther than `tolerance` from the walls, and no corner of over `largest_cut` area is cut.
    Simplifier(Triangulation& mesh, std::span<const Vertex> vertices, Ruler<R> ruler, R tolerance, R largest_cut)
        : mesh_(mesh),
          vertices_(vertices),
          ruler_(ruler),
          tolerance_(tolerance),
          corners_(mesh.vertex_count()),
          chords_(mesh.side_count()) {
        constexpr int ring_share = 16;  // Keeps the shape of a ring that is thinner than the tolerance.
        for (const Loop& loop : loops_of(mesh, vertices)) {
            const R cut = lesser(largest_cut, Ruler<R>::area(absolute(loop.twice_area)) / ring_share);
            for (const Side wall : loop.walls) {
                Corner& corner = corners_[mesh.from(wall)];
                corner.out = corners_[mesh.to(wall)].in = wall;
                corner.follower = chords_[wall].first_hidden = mesh.to(wall);
                corner.largest_cut = cut;
                ++corner.rings;
            }
        }
    }

    void simplify() {
        for (Vertex vertex = Triangulation::frame_corners; vertex < corners_.size(); ++vertex) {
            if (corners_[vertex].rings == 0) mesh_.remove(vertex);
        }
        constexpr int sweeps = 3;  // What stood in a corner's way may go later.
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (Vertex vertex = 0; vertex < corners_.size(); ++vertex) enqueue(vertex);
            while (!queue_.empty()) {
                const auto [cost, vertex] = queue_.top();
                queue_.pop();
                if (corners_[vertex].rings == 1 && cost == cost_of(vertex)) try_cut(vertex);
            }
        }
    }

    /// Gives each ring its area back, by moving the corners beside those that were cut by at most the tolerance.
    void restore_area() {
        for (const Loop& loop : loops_of(mesh_, vertices_)) {
            constexpr int laps = 4;
            Whole owed = 0;
            for (int lap = 0; lap < laps; ++lap) {
                for (const Side wall : loop.walls) {
                    const Whole lost = std::exchange(chords_[wall].lost, 0);
                    owed += lost / 2;
                    if (corners_[mesh_.from(wall)].rings == 1) owed -= push_out(mesh_.from(wall), owed);
                    owed += lost - lost / 2;
                }
            }
        }
    }

private:
    struct Corner {
        Side in = none;
        Side out = none;
        Vertex follower = none;  ///< On the ring as it was given.
        int rings = 0;           ///< That pass through it.
        R largest_cut = 0;
        R leeway = 0;  ///< How far it may still be moved.
    };

    /// What a wall stands for.
    struct Chord {
        Vertex first_hidden = none;  ///< Or its own end.
        R stray = 0;                 ///< No hidden vertex is farther from it.
        Whole lost = 0;              ///< Twice the area that it cut off.
    };

    [[nodiscard]] Spot before(Vertex vertex) const { return mesh_.tail(corners_[vertex].in); }
    [[nodiscard]] Spot after(Vertex vertex) const { return mesh_.head(corners_[vertex].out); }
    [[nodiscard]] Whole bulge(Vertex vertex) const { return turn(before(vertex), mesh_.spot(vertex), after(vertex)); }

    /// From the wall that would replace `corner`.
    [[nodiscard]] R distance_of(Vertex vertex, Vertex corner) const {
        const Spot start = before(corner);
        return length(offset_from_segment(Ruler<R>::between(start, mesh_.spot(vertex)), {},
                                          Ruler<R>::between(start, after(corner))));
    }

    [[nodiscard]] bool is_straight(Vertex vertex) const {
        return corners_[vertex].rings == 1 && distance_of(vertex, vertex) < lesser(ruler_.blur(), tolerance_);
    }

    /// Whether the corner has no area: it lies on a line, or is a spike whose width is only rounding.
    [[nodiscard]] bool is_flat(Vertex vertex) const {
        const Spot at = mesh_.spot(vertex);
        if (agreement(at, before(vertex), after(vertex)) < 0) return bulge(vertex) == 0;
        const Whole reach = greater(block_distance(at, before(vertex)), block_distance(at, after(vertex)));
        return absolute(bulge(vertex)) <= ruler_.grain * reach;
    }

    /// The length counts a little, so that straight stretches thin out evenly and no vertex gathers a huge fan.
    [[nodiscard]] Whole cost_of(Vertex vertex) const {
        constexpr Whole length_share = 64;
        return absolute(bulge(vertex)) + distance_squared(before(vertex), after(vertex)) / length_share;
    }

    void enqueue(Vertex vertex) {
        if (corners_[vertex].rings != 1) return;
        const bool is_small = Ruler<R>::area(absolute(bulge(vertex))) <= corners_[vertex].largest_cut;
        if (is_small && (is_flat(vertex) || distance_of(vertex, vertex) <= tolerance_)) {
            queue_.emplace(cost_of(vertex), vertex);
        }
    }

    [[nodiscard]] R stray_without(Vertex vertex) const {
        const Corner& corner = corners_[vertex];
        const R known = greater(chords_[corner.in].stray, chords_[corner.out].stray);
        if (is_flat(vertex)) return known;
        if (const R bound = known + distance_of(vertex, vertex); bound <= tolerance_) return bound;
        R stray = 0;
        for (Vertex hidden = chords_[corner.in].first_hidden; hidden != mesh_.to(corner.out) && stray <= tolerance_;
             hidden = corners_[hidden].follower) {
            stray = greater(stray, distance_of(hidden, vertex));
        }
        return stray;
    }

    /// The triangles within the corner cover what it cuts off, if all their other vertices lie beyond that.
    [[nodiscard]] bool is_clear(Vertex vertex) const {
        const Corner& corner = corners_[vertex];
        if (bulge(vertex) == 0) return true;
        const auto [first, last] =
            bulge(vertex) > 0 ? std::pair(corner.out, twin(corner.in)) : std::pair(twin(corner.in), corner.out);
        if (mesh_.swung(first) == last) return !mesh_.is_wall(mesh_.next(first));
        return last == mesh_.find_around(mesh_.swung(first), [&](Side side) {
            return turn(mesh_.head(first), mesh_.head(last), mesh_.head(side)) >= 0;
        });
    }

    void try_cut(Vertex vertex) {
        Corner& corner = corners_[vertex];
        const Vertex start = mesh_.from(corner.in);
        const Vertex end = mesh_.to(corner.out);
        // A true corner must outlast the idle points beside it.
        if (!is_flat(vertex) && !is_straight(vertex) && (is_straight(start) || is_straight(end))) return;
        const Whole lost = chords_[corner.in].lost + chords_[corner.out].lost + bulge(vertex);
        const Chord chord{chords_[corner.in].first_hidden, stray_without(vertex), lost};
        if (chord.stray > tolerance_ || !is_clear(vertex)) return;

        if (chord.stray > 0) corners_[start].leeway = corners_[end].leeway = tolerance_;
        corner.rings = 0;

        mesh_.raise(corner.in, -1);
        mesh_.raise(corner.out, -1);
        mesh_.remove(vertex);
        build_wall(mesh_, start, end, none);
        const Side wall = mesh_.find_around(mesh_.spoke(start), [&](Side side) { return mesh_.to(side) == end; });
        corners_[start].out = corners_[end].in = wall;
        chords_[wall] = chord;
        enqueue(start);
        enqueue(end);
    }

    /// From a corner to a wall that faces it, or from the corner's walls to a vertex that faces them.
    [[nodiscard]] R thickness_at(Vertex vertex) const {
        R least = Ruler<R>::longest;
        const auto measure = [&](Spot point, Spot start, Spot end) {
            if (agreement(start, point, end) <= 0 || agreement(end, point, start) <= 0) return;
            const V2<R> way = normalized(Ruler<R>::between(start, end));
            least = lesser(least, absolute(cross(way, Ruler<R>::between(start, point))));
        };
        const Corner& corner = corners_[vertex];
        const Spot at = mesh_.spot(vertex);
        for (Side side = corner.out; side != twin(corner.in); side = mesh_.swung(side)) {
            if (mesh_.is_wall(mesh_.next(side))) measure(at, mesh_.head(side), mesh_.apex(side));
            if (side == corner.out) continue;
            for (const Spot end : {before(vertex), after(vertex)}) measure(mesh_.head(side), at, end);
        }
        return least;
    }

    /// Returns twice the area that was gained.
    Whole push_out(Vertex vertex, Whole wanted) {
        const V2<R> base = Ruler<R>::between(before(vertex), after(vertex));
        R& leeway = corners_[vertex].leeway;
        // A hair may be pushed in from both sides, and must keep some width.
        if (wanted < 0) leeway = lesser(leeway, thickness_at(vertex) / 3);
        R height = clamped(2 * Ruler<R>::area(wanted) / greater(length(base), tiny<R>), -leeway, leeway);
        const Whole old_bulge = bulge(vertex);
        for (; absolute(height) > ruler_.blur(); height /= 2) {
            if (!mesh_.move(vertex, ruler_.shifted(mesh_.spot(vertex), normalized(perp(base)) * -height))) continue;
            leeway -= absolute(height);
            break;
        }
        return bulge(vertex) - old_bulge;
    }

    using Entry = std::pair<Whole, Vertex>;

    Triangulation& mesh_;
    std::span<const Vertex> vertices_;
    Ruler<R> ruler_;
    R tolerance_;
    std::vector<Corner> corners_;  ///< Per vertex.
    std::vector<Chord> chords_;    ///< Per side.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

/// Fills holes that are less than `width` across, as long as that adds next to no area.
template <Scalar R>
void fill_pinholes(Triangulation& mesh, std::span<const Loop> loops, R width) {
    constexpr Whole area_share = 2048;
    Whole allowed = 0;
    for (const Loop& loop : loops) allowed += loop.twice_area / area_share;
    for (const Loop& loop : loops) {
        Box<R> box;
        for (const Side wall : loop.walls) {
            box = merged(box, box_around(Ruler<R>::between(mesh.tail(loop.walls[0]), mesh.tail(wall))));
        }
        if (loop.twice_area > 0 || -loop.twice_area > allowed || length(box.upper - box.lower) >= width) continue;
        allowed += loop.twice_area;
        for (const Side wall : loop.walls) mesh.raise(wall, -1);
    }
    mesh.settle();
}

}  // namespace pliant::detail::meshing
