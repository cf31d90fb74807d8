#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/collision/body_search.hpp>

// Finds the candidates of a body and the colliders around it. The edges nearby become nodes that nothing can push, in
// the body's own frame, and from then on they are treated like any other edge.

namespace pliant::detail {

template <Scalar T>
class ColliderSearch {
public:
    ColliderSearch() { walls_.reserve(spare); }

    void search(Island<T>& island, Pairs<T>& pairs, Pair<T>& pair) {
        Actor<T>& actor = *pair.first;
        const T margin = pair.margin(island);
        const T reach = margin + pair.skin + greater(actor.depth, actor.body->history.depth);
        pair.valid_until = pair.travel + margin;
        pair.begin = pairs.probe_count();

        const Box<T> region = inflated(island.bounds(actor), actor.surface().thickest + reach);
        walls_.clear();
        island.state->collider_tree.query(shifted(region, actor.body->origin), [&](Piece piece) {
            if (piece.edge != none) add_wall(island, pairs, pair, piece, region);
        });
        if (!walls_.empty()) {
            add_mass_probes(island, pairs, actor, reach);
            add_corner_probes(island, pairs, actor, reach);
        }
        pair.end = pairs.probe_count();
        pair.measure_stride();
    }

private:
    using Tune = Tuning<T>;
    using Precise = typename ScalarTraits<T>::Precise;

    struct Wall {
        Piece piece;
        SurfaceEdge edge;
        T radius;
        T travel;                     ///< m, during the whole step.
        std::array<bool, 2> corners;  ///< Whether each end is a corner that this wall is to report.
        bool one_way = false;
    };

    void add_wall(Island<T>& island, Pairs<T>& pairs, Pair<T>& pair, Piece piece, const Box<T>& region) {
        const State<T>& state = *island.state;
        const Actor<T>& actor = *pair.first;
        const Collider<T>& collider = state.colliders[piece.collider];
        const Path<T>& path = collider.path;
        if (!collide(actor.body->def.filter, collider.def.filter)) return;
        if (find_overlap(state, {actor.id, {}, state.colliders.key_at(piece.collider)})) return;

        const T time_step = state.settings.time_step;
        std::array<V2<Precise>, 2> ends;
        std::array<V2<T>, 2> travels;
        std::array<V2<T>, 2> gains;
        const T progress = T(island.substep) / T(island.substeps);
        for (std::size_t i = 0; i < 2; ++i) {
            const std::uint32_t index = i == 0 ? piece.edge : path.next(piece.edge);
            travels[i] = collider.travel(index, time_step);
            gains[i] = collider.gain(index, time_step, state.meters(Tune::smooth_acceleration));
            ends[i] = converted<Precise>(collider.pose.center) - converted<Precise>(actor.body->origin) +
                      turned(converted<Precise>(path.points[index]), converted<Precise>(collider.pose.rotation)) +
                      converted<Precise>((travels[i] + gains[i] * (time_step * (progress - 1) / 2)) * progress);
        }
        Wall wall{piece,
                  {},
                  path.radius,
                  greater(length(travels[0]), length(travels[1])),
                  {true, !path.closed && piece.edge + 2 == path.points.size()}};
        wall.edge.sides = path.filled ? Sides::front : Sides::both;

        // A long edge is cut down to the part nearby, so that it has as many digits as the body.
        const auto range = static_cast<Precise>(half_perimeter(region) + path.radius + wall.travel);
        const Precise nearest = closest_share(converted<Precise>(middle(region)), ends[0], ends[1]);
        const Precise spread = range / greater(length(ends[1] - ends[0]), range);
        std::array<Precise, 2> shares{greater(nearest - spread, Precise(0)), lesser(nearest + spread, Precise(1))};
        wall.corners = {shares[0] == 0, wall.corners[1] && shares[1] == 1};
        if (collider.is_one_way()) {
            const V2<T> way = normalized(turned(collider.def.one_way, collider.pose.rotation));
            const T facing = dot(outward(converted<T>(ends[0]), converted<T>(ends[1])), way);
            if (!path.filled && facing < 0) {
                std::swap(shares[0], shares[1]);
                std::swap(wall.corners[0], wall.corners[1]);
            }
            if (path.filled && facing < Tune::one_way_facing) return;
            wall.corners[1] = wall.corners[1] || (path.filled && shares[1] == 1);
            wall.one_way = true;
            wall.edge.sides = ends[0] == ends[1] ? Sides::both : Sides::front;
        }
        const auto place = [&](std::size_t i) { return converted<T>(lerp(ends[0], ends[1], shares[i])); };
        if (collider.is_one_way() && is_passing_through(island.nodes, actor, place(0), place(1))) return;

        const auto add_node = [&](std::size_t i) {
            const auto share = static_cast<T>(shares[i]);
            const V2<T> gain = lerp(gains[0], gains[1], share) / T(island.substeps);
            const V2<T> mean = lerp(travels[0], travels[1], share) / time_step;
            const V2<T> velocity = mean + gain * (T(2 * island.substep + 1 - island.substeps) / 2);
            const std::uint32_t node = island.nodes.add_fixed(place(i), velocity, island.h);
            if (wall.travel > 0) pairs.moving_nodes.emplace_back(node, gain);
            pair.collider_stride =
                greater(pair.collider_stride, (length(mean) + length(gain) * T(island.substeps)) * island.h);
            return node;
        };
        wall.edge.before = wall.edge.a = add_node(0);
        wall.edge.after = wall.edge.b = add_node(1);
        walls_.push_back(wall);
    }

    /// A one-way platform holds a body only once all of the body is through. A corner that merely dents it doesn't
    /// count.
    static bool is_passing_through(const Nodes<T>& nodes, const Actor<T>& actor, V2<T> a, V2<T> b) {
        const Surface<T>& surface = actor.surface();
        const V2<T> inset = capped((b - a) / 4, Tune::deep_per_skin * surface.skin);
        const V2<T>* start = &nodes.start[actor.first];
        bool encloses_end = false;
        for (std::size_t i = 0; i < surface.ring_edges; ++i) {
            const SurfaceEdge& edge = surface.edges[i];
            if (crossing_share(a + inset, b - inset, start[edge.a], start[edge.b])) return true;
            encloses_end = encloses_end != ray_crosses(a + inset, start[edge.a], start[edge.b]);
        }
        return encloses_end;
    }

    void add_mass_probes(const Island<T>& island, Pairs<T>& pairs, const Actor<T>& actor, T reach) {
        const V2<T>* start = island.nodes.start.data();
        const Surface<T>& surface = actor.surface();
        shortlist_.clear();
        for (std::uint32_t i = 0; i < walls_.size(); ++i) {
            const Wall& wall = walls_[i];
            shortlist_.add(inflated(box_around(start[wall.edge.a], start[wall.edge.b]), wall.radius + wall.travel), i);
        }
        shortlist_.expect(actor.count);

        const auto add_probe = [&](SurfacePoint point) {
            const V2<T> p = start[actor.first + point.at];
            const T thickness = surface.thickness[point.at];
            pairs.add_probe({.point = as_nodes(point, actor.first), .number = point.at, .thickness = thickness}, [&] {
                shortlist_.query(inflated(box_around(p), thickness + reach), [&](std::uint32_t i) {
                    const Wall& wall = walls_[i];
                    const T distance = thickness + wall.radius;
                    const V2<T> gap = offset_from_segment(p, start[wall.edge.a], start[wall.edge.b]);
                    if (length_squared(gap) > squared(distance + reach + wall.travel)) return;
                    // What is thick is through a one-way platform only once all of it is.
                    if (wall.one_way && length(gap) < distance - Tune::deep_per_skin * surface.skin) return;
                    pairs.candidates.push_back({wall.edge, distance, wall.piece.edge, wall.piece.collider});
                });
            });
        };
        for (const SurfacePoint point : surface.points) add_probe(point);
        if (actor.is_rigid()) return;
        for (const MassIndex mass : surface.enclosed) add_probe({mass, mass, mass});
    }

    void add_corner_probes(const Island<T>& island, Pairs<T>& pairs, const Actor<T>& actor, T reach) {
        const V2<T>* start = island.nodes.start.data();
        const Surface<T>& surface = actor.surface();
        bool listed = false;
        for (const Wall& wall : walls_) {
            for (std::uint32_t end = 0; end < 2; ++end) {
                const std::uint32_t node = end == 0 ? wall.edge.a : wall.edge.b;
                const T thickness = wall.radius - Tune::corner_inset * surface.skin;
                const Box<T> around = inflated(box_around(start[node]), wall.radius + reach + wall.travel);
                if (!wall.corners[end] || !overlaps(inflated(actor.bounds, surface.thickest), around)) continue;
                if (!std::exchange(listed, true)) {
                    shortlist_edges(island.nodes, actor, actor.bounds, shortlist_);
                    shortlist_.expect(walls_.size());
                }
                const Probe<T> probe{.point = {node, node, node},
                                     .number = 2 * wall.piece.edge + end,
                                     .thickness = thickness,
                                     .reversed = true};
                pairs.add_probe(probe, [&] {
                    shortlist_.query(around, [&](std::uint32_t number) {
                        const SurfaceEdge& edge = surface.edges[number];
                        if (edge.a == edge.b) return;
                        pairs.candidates.push_back({as_nodes(edge, actor.first),
                                                    thickness + edge_thickness(surface, edge), number,
                                                    wall.piece.collider});
                    });
                });
            }
        }
    }

    std::vector<Wall> walls_;
    Shortlist<T> shortlist_;
};

}  // namespace pliant::detail
