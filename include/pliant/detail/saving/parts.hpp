#pragma once

#include <map>
#include <span>
#include <vector>

#include <pliant/api/saving.hpp>
#include <pliant/detail/state/assembly.hpp>
#include <pliant/detail/state/impulses.hpp>
#include <pliant/detail/state/placing.hpp>

// Copies bodies from one world to another, with all that is theirs alone.

namespace pliant::detail {

template <Scalar T>
class PartCopier {
public:
    PartCopier(const State<T>& from, State<T>& to) : from_(from), to_(to) {}

    /// `bodies` are all there. One that is named twice is copied once.
    Prefab copy(std::span<const BodyId> bodies) {
        std::vector<BodyId> originals;
        for (const BodyId id : bodies) {
            if (copy_of_.contains(id)) continue;
            originals.push_back(id);
            copy_body(id);
        }
        for (const BodyId id : originals) {
            const Body<T>& body = from_.bodies[id];
            for (const LinkId link : body.links) copy_link(id, from_.links[link]);
            for (const JointId joint : body.joints) copy_joint(id, from_.joints[joint]);
        }
        for (const BodyId id : originals) {
            prepare_shape(to_, to_.bodies[copy_of_[id]]);
            mark_moved(to_, copy_of_[id]);
            for (const ColliderId sensor : from_.bodies[id].sensors) copy_sensor(from_.colliders[sensor]);
        }
        return copies_;
    }

private:
    void copy_body(BodyId id) {
        const BodyId copy = copy_of_[id] = to_.bodies.insert(from_.bodies[id]);
        copies_.bodies.push_back(copy);
        Body<T>& body = to_.bodies[copy];
        body.links.clear();
        body.joints.clear();
        body.grabs.clear();
        body.sensors.clear();
        body.leaf = {};
        mark_changed(body);
    }

    /// Each is met at both its ends, and copied at the first.
    void copy_link(BodyId at, Link<T> link) {
        if (link.ends[0].body != at || !copy_of_.contains(link.ends[1].body)) return;
        for (MassRef& end : link.ends) end.body = copy_of_[end.body];
        const LinkId copy = copies_.links.emplace_back(add_link(to_, link.ends[0], link.ends[1], link.def));
        to_.links[copy] = link;
    }

    void copy_joint(BodyId at, Joint<T> joint) {
        const BodyId second = joint.anchors[1].body;
        if (joint.owner() != at || (second && !copy_of_.contains(second))) return;
        for (Anchor<T>& anchor : joint.anchors) anchor.body = anchor.body ? copy_of_[anchor.body] : BodyId{};
        const JointId copy = copies_.joints.emplace_back(to_.joints.insert(joint));
        for (const Anchor<T>& anchor : joint.anchors) {
            if (anchor.body) to_.bodies[anchor.body].joints.push_back(copy);
        }
    }

    void copy_sensor(Collider<T> sensor) {
        sensor.def.carrier = copy_of_[sensor.def.carrier];
        sensor.leaves.clear();
        const ColliderId copy = copies_.sensors.emplace_back(to_.colliders.insert(sensor));
        to_.bodies[sensor.def.carrier].sensors.push_back(copy);
        follow_carrier(to_, copy);
    }

    const State<T>& from_;
    State<T>& to_;
    std::map<BodyId, BodyId> copy_of_;
    Prefab copies_;
};

/// Whether it has some bodies, and nothing that isn't theirs.
template <Scalar T>
bool is_prefab(const State<T>& state) {
    for (const ColliderId id : state.colliders.keys()) {
        if (!state.colliders[id].def.carrier || state.colliders[id].patch.map) return false;
    }
    const auto bodies = state.bodies.keys();
    return bodies.begin() != bodies.end() && state.pools.size() + state.liquids.kinds.size() == 0;
}

/// Moves and turns all the bodies of a state as one.
template <Scalar T>
void place_all(State<T>& state, const BasicPrefabDef<T>& def) {
    const auto center_of = [&](BodyId id) { return state.bodies[id].origin + whole_motion(state.bodies[id]).center; };
    const BodyId first = *state.bodies.keys().begin();
    const V2<T> pivot = center_of(first), turn = direction(def.angle);
    const V2<T> velocity = whole_motion(state.bodies[first]).velocity;
    const auto carried = [&](V2<T> point) { return def.position.value_or(pivot) + turned(point - pivot, turn); };
    for (const BodyId id : state.bodies.keys()) {
        Body<T>& body = state.bodies[id];
        const V2<T> own = whole_motion(body).velocity;
        if (def.position || def.angle != 0) teleport(state, id, carried(center_of(id)), body.angle + def.angle);
        add_motion(body, {}, def.velocity.value_or(turned(velocity, turn)) + turned(own - velocity, turn) - own, T(0));
    }
    for (const JointId id : state.joints.keys()) carry_world_anchor(state.joints[id], carried, turn);
}

}  // namespace pliant::detail
