#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/liquid/shore.hpp>
#include <pliant/detail/liquid/solids.hpp>
#include <pliant/detail/solver/motion.hpp>
#include <pliant/detail/solver/wet_contacts.hpp>

namespace pliant::detail {

/// Makes the banks of a shore from an island's bodies and from the colliders, and keeps them where those are.
template <Scalar T>
class IslandBanks {
public:
    /// The banks of bodies come first, so that colliders win.
    [[nodiscard]] std::uint32_t first_collider() const { return static_cast<std::uint32_t>(edges_.size()); }
    [[nodiscard]] SolverBody<T>& body_of(std::uint32_t bank) const { return *edges_[bank].own; }

    /// For the `duration` to come.
    void gather(Island<T>& island, const Flow<T>& flow, T duration, Shore<T>& shore) {
        shore.foresee(flow, duration);
        Box<T> region = shore.reaches().front();
        parts_.clear();
        for (const Box<T>& reach : shore.reaches()) {
            region = merged(region, reach);
            find_parts(*island.state, shifted(reach, flow.origin));
        }
        shore.banks.clear();
        edges_.clear();
        walls_.clear();
        for (SolverBody<T>& own : island.bodies) add_body(island, flow, own, region, duration, shore);
        sort(parts_);
        parts_.erase(std::unique(parts_.begin(), parts_.end()), parts_.end());
        for (const ColliderPart part : parts_) add_wall(*island.state, flow, part, region, shore);
        place(island, flow, shore);
        shore.list(flow, island.state->liquids);
    }

    /// Sets where they are, and where they are going as far as that is known.
    void place(Island<T>& island, const Flow<T>& flow, Shore<T>& shore) {
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            const auto [own, a, b] = edges_[i];
            if (own->is_broken) {
                shore.banks[i].now = shore.banks[i].next;
                continue;
            }
            const SweptBody<T> body = locate(island.nodes, *own);
            const V2<T> offset = own->origin - flow.origin;
            set_place(shore.banks[i], body.x[a] + offset, body.x[b] + offset, body.path[a], body.path[b]);
        }
        for (std::size_t i = 0; i < walls_.size(); ++i) {
            walls_[i].advance_to(island.now());
            const auto& [a, b] = walls_[i].ends;
            set_place(shore.banks[edges_.size() + i], a.place, b.place, a.path, b.path);
        }
    }

    /// `by_ends` are the gradients of a measure by the ends of a body's bank, and `twist` that by the angle of a ball.
    [[nodiscard]] EdgeSlopes<T> slopes(const Nodes<T>& nodes, std::uint32_t bank, const std::array<V2<T>, 2>& by_ends,
                                       T twist = 0) const {
        const auto [own, a, b] = edges_[bank];
        EdgeSlopes<T> result{{own->first + a, own->first + b, own->center, own->angle()}, {by_ends[0], by_ends[1]}};
        if (!own->is_whole) return result;
        for (std::size_t i = 0; i < 2; ++i) twist += cross(nodes.x[result.nodes[i]] - nodes.x[own->center], by_ends[i]);
        result.slopes[2] = by_ends[0] + by_ends[1];
        result.slopes[3] = {twist, 0};
        return result;
    }

    /// m/s along `tangent`, by which a collider's skin moves apart from its edge: as a belt, or as a spinning disc.
    [[nodiscard]] T skin_speed(const State<T>& state, std::uint32_t bank) const {
        const Collider<T>& collider = state.colliders[walls_[bank - first_collider()].part.collider];
        return collider.def.spin * collider.path.radius - collider.def.surface_speed;
    }

private:
    struct BodyEdge {
        SolverBody<T>* own;
        MassIndex a, b;
    };

    static void set_place(Bank<T>& bank, V2<T> a, V2<T> b, V2<T> path_a, V2<T> path_b) {
        bank.now = EdgeFrame<T>::between(a, b);
        bank.next = EdgeFrame<T>::between(a + path_a, b + path_b);
    }

    /// It depends on nothing that changes as the body moves, or the pressure would have no potential.
    static T firmness_of(const Body<T>& body, MassIndex a, MassIndex b, const LiquidScale<T>& scale) {
        const Masses<T>& masses = body.masses;
        const Surface<T>& surface = body.prepared.surface;
        const T girth = pi<T> * (masses.radius[a] + masses.radius[b]) * T(surface.edges.size() == 1 || a == b ? 1 : 0);
        const T extent = body.rigid ? surface.edge_length * T(static_cast<int>(surface.edges.size()))
                                    : length(masses.rest[b] - masses.rest[a]);
        const T inverse_mass = body.rigid ? T(body.prepared.pinned ? 0 : 1) / body.prepared.mass
                                          : (masses.inverse_mass[a] + masses.inverse_mass[b]) / 2;
        const T burden = LiquidTuning<T>::heft * scale.mass * (1 + (extent + girth) / scale.spacing) * inverse_mass;
        return 1 / square_root(greater(burden, T(1)));
    }

    void find_parts(const State<T>& state, const Box<T>& box) {
        state.collider_tree.query(box, [&](ColliderPart part) {
            if (part.edge != none && (parts_.empty() || parts_.back() != part)) parts_.push_back(part);
        });
    }

    void add_body(Island<T>& island, const Flow<T>& flow, SolverBody<T>& own, const Box<T>& region, T duration,
                  Shore<T>& shore) {
        if (own.is_broken) return;
        const SweptBody<T> swept = locate(island.nodes, own);
        const Body<T>& body = *own.body;
        const Surface<T>& surface = own.surface();
        const T travel = farthest(own.sweep, Box<T>{}) * duration / island.h;
        const T leeway = Shore<T>::leeway_for(travel, flow.scale.spacing);
        const Box<T> wanted = inflated(shifted(region, flow.origin - body.origin), leeway + surface.thickest);
        if (!overlaps(wanted, swept.bounds)) return;
        find_parts(*island.state,
                   inflated(body.reach, LiquidTuning<T>::widest_gap * flow.scale.spacing));  // For seepage.

        const auto add = [&](MassIndex a, MassIndex b, T radius, bool is_one_sided) {
            if (!overlaps(wanted, box_around(swept.x[a], swept.x[b]))) return;
            edges_.push_back({&own, a, b});
            const bool is_lone = a == b || (surface.edges.size() == 1 && radius > 0);
            shore.banks.push_back(
                {{}, {}, radius, leeway, body.def.filter, is_one_sided, is_lone, firmness_of(body, a, b, flow.scale)});
        };
        for (const SurfaceEdge& edge : surface.edges)
            add(edge.a, edge.b, radius_of(body, edge), edge.sides == Sides::outline && has_inside(body));
        for (MassIndex i = 0; surface.edges.empty() && i < own.count; ++i) add(i, i, surface.skin, false);
    }

    void add_wall(const State<T>& state, const Flow<T>& flow, ColliderPart part, const Box<T>& region,
                  Shore<T>& shore) {
        const std::optional<Wall<T>> wall = wall_of(state, part, flow.origin, region);
        if (!wall) return;
        const Collider<T>& collider = state.colliders[part.collider];
        walls_.push_back(*wall);
        shore.banks.push_back({{},
                               {},
                               wall->radius,
                               wall->stride() + LiquidTuning<T>::least_distance * flow.scale.spacing,
                               collider.def.filter,
                               wall->sides == Sides::front,
                               wall->radius > 0});
    }

    std::vector<BodyEdge> edges_;
    std::vector<Wall<T>> walls_;
    std::vector<ColliderPart> parts_;
};

}  // namespace pliant::detail
