#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/solver/island.hpp>

// To a joint, the masses of an anchor look like one rigid body, with a hub and a turn of its own. What the joint does
// to those two nodes is then handed to the masses as a rigid motion, which keeps both momenta. A mass that is in
// several anchors is split between them (Tonge, Benevolenski and Voroshilov 2012).

namespace pliant::detail {

template <Scalar T>
class Clusters {
public:
    void clear() { list_.clear(); }

    /// Returns its number.
    std::uint32_t add(Island<T>& island, const Anchor<T>& anchor) {
        Actor<T>* actor = anchor.body ? &island.actor(anchor.body) : nullptr;
        if (list_.empty()) sharers_.assign(island.actors.back().end(), 0);
        Cluster& cluster = list_.emplace_back(Cluster{&anchor, actor});
        if (actor && actor->is_rigid()) {
            cluster.hub = actor->hub;
        } else {
            cluster.hub = island.nodes.fix(island.nodes.add(1), {}, {}, 0);
            island.nodes.fix(island.nodes.add(1), {}, {}, 0);
        }
        for_each_free_mass(cluster, [&](std::uint32_t node, T) { sharers_[node] += 1; });
        return static_cast<std::uint32_t>(list_.size() - 1);
    }

    void begin_substep(Nodes<T>& nodes) {
        for (Cluster& cluster : list_) {
            if (!cluster.actor) continue;
            cluster.actor->pushed = true;
            if (cluster.actor->is_rigid()) continue;
            T mass = 0;
            V2<T> moment{};
            for_each_free_mass(cluster, [&](std::uint32_t node, T whole) {
                mass += whole / sharers_[node];
                moment += nodes.start[node] * (whole / sharers_[node]);
            });
            const V2<T> center = mass > 0 ? moment / mass : V2<T>{};
            T inertia = 0;
            for_each_free_mass(cluster, [&](std::uint32_t node, T whole) {
                inertia += length_squared(nodes.start[node] - center) * whole / sharers_[node];
            });
            nodes.start[cluster.hub] = center;
            nodes.weight[cluster.hub] = mass > 0 ? 1 / mass : 0;
            nodes.weight[cluster.hub + 1] =
                inertia > mass * squared(Tuning<T>::hair * cluster.actor->surface().skin) ? 1 / inertia : 0;
        }
    }

    /// In the frame of `origin(number)`.
    [[nodiscard]] Pose<T> pose(const Nodes<T>& nodes, std::uint32_t number) const {
        const auto& [anchor, actor, hub, moved, turned_by] = list_[number];
        if (!actor) return {};
        if (!actor->is_rigid()) return pose_of(*anchor, *actor->body, &nodes.start[actor->first]);
        const V2<T> rotation = turned(actor->body->rotation, direction(nodes.start[hub + 1].x));
        return {nodes.start[hub] + turned(anchor->offset, rotation), rotation};
    }

    [[nodiscard]] V2<T> origin(std::uint32_t number) const {
        return list_[number].actor ? list_[number].actor->body->origin : list_[number].anchor->offset;
    }
    [[nodiscard]] const Actor<T>* actor(std::uint32_t number) const { return list_[number].actor; }

    [[nodiscard]] Handle<T> handle(const Nodes<T>& nodes, std::uint32_t number, V2<T> point) const {
        const std::uint32_t hub = list_[number].hub;
        return {hub, hub + 1, point - nodes.start[hub], true};
    }

    /// Sets the hubs' moves from those of their masses.
    void gather(Nodes<T>& nodes) {
        for (Cluster& cluster : list_) {
            if (!cluster.actor || cluster.actor->is_rigid()) continue;
            V2<T> momentum{};
            T moment = 0;
            for_each_free_mass(cluster, [&](std::uint32_t node, T whole) {
                const V2<T> own = nodes.move[node] * (whole / sharers_[node]);
                momentum += own;
                moment += cross(nodes.start[node] - nodes.start[cluster.hub], own);
            });
            const T weight = nodes.weight[cluster.hub];
            cluster.moved =
                weight > 0 ? momentum * weight : nodes.move[cluster.actor->first + cluster.anchor->masses[0]];
            cluster.turned_by = moment * nodes.weight[cluster.hub + 1];
            nodes.move[cluster.hub] = cluster.moved;
            nodes.move[cluster.hub + 1] = {cluster.turned_by, 0};
        }
    }

    /// Hands what has been done to the hubs since `gather` to their masses.
    void scatter(Nodes<T>& nodes) const {
        for (const Cluster& cluster : list_) {
            const V2<T> shift = nodes.move[cluster.hub] - cluster.moved;
            const T turn = nodes.move[cluster.hub + 1].x - cluster.turned_by;
            for_each_free_mass(cluster, [&](std::uint32_t node, T) {
                nodes.move[node] +=
                    (shift + perp(nodes.start[node] - nodes.start[cluster.hub]) * turn) / sharers_[node];
            });
        }
    }

private:
    struct Cluster {
        const Anchor<T>* anchor;
        Actor<T>* actor;  ///< Null for the world.
        std::uint32_t hub = none;
        V2<T> moved{};
        T turned_by = 0;
    };

    /// Calls `visit(node, mass)`, for a soft body only.
    template <class Visit>
    static void for_each_free_mass(const Cluster& cluster, Visit visit) {
        if (!cluster.actor || cluster.actor->is_rigid()) return;
        const Masses<T>& masses = cluster.actor->body->masses;
        for (const MassIndex i : cluster.anchor->masses) {
            if (masses.inverse_mass[i] > 0) visit(cluster.actor->first + i, masses.mass[i]);
        }
    }

    std::vector<Cluster> list_;
    std::vector<T> sharers_;  ///< By node: how many clusters it is in.
};

}  // namespace pliant::detail
