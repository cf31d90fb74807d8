#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/collision/proximity.hpp>
#include <pliant/detail/state/ties.hpp>

// Takes the joints and grabs off a body whose masses are about to change, and puts them on what becomes of it.

namespace pliant::detail::cutting {

/// Empties a list, but leaves it its memory.
template <class Value>
std::vector<Value> drained(std::vector<Value>& list) {
    std::vector<Value> values = list;
    list.clear();
    return values;
}

/// m from a point of the world to a body; 0 inside it.
template <Scalar T>
T distance_to(const State<T>& state, BodyId id, V2<T> point) {
    const BodyTrace<T> trace{&state.bodies[id]};
    point -= state.bodies[id].origin;
    if (trace.encloses(point)) return 0;
    T nearest = length(point - trace.point(0));
    trace.for_each_stroke([&](const Stroke<T>& stroke) {
        nearest = lesser(nearest, length(offset_from_segment(point, stroke.a, stroke.b)));
    });
    return nearest;
}

template <Scalar T>
BodyId nearest_body(const State<T>& state, std::span<const BodyId> bodies, V2<T> point) {
    std::optional<std::pair<T, BodyId>> best;
    for (const BodyId id : bodies) {
        const T distance = distance_to(state, id, point);
        if (!best || distance < best->first) best = {distance, id};
    }
    return best ? best->second : BodyId{};
}

template <Scalar T>
V2<T> held_point(const State<T>& state, const Grab<T>& grab) {
    const Body<T>& body = state.bodies[grab.body];
    V2<T> point = turned(grab.offset, body.rotation);
    for (const auto [mass, share] : grab.holds) point += body.masses.positions[mass] * share;
    return body.origin + point;
}

template <Scalar T>
class Dismounted {
public:
    Dismounted(State<T>& state, BodyId id) {
        Body<T>& body = state.bodies[id];
        for (const JointId joint : drained(body.joints)) {
            const std::size_t end = state.joints[joint].end_at(id);
            joints_.push_back({joint, end, world_pose(state, state.joints[joint].anchors[end])});
        }
        for (const GrabId grab : drained(body.grabs)) grabs_.emplace_back(grab, held_point(state, state.grabs[grab]));
    }

    /// Puts each on the nearest of `bodies`. A joint that is left with a lone mass, or with one body, breaks.
    void remount(State<T>& state, std::span<const BodyId> bodies, BasicEvents<T>& events) const {
        for (const auto& [id, end, pose] : joints_) {
            Joint<T>& joint = state.joints[id];
            const BodyId host = nearest_body(state, bodies, pose.center);
            Body<T>& body = state.bodies[host];
            Anchor<T>& anchor = joint.anchors[end] = anchor_at(host, body, pose.center);
            body.joints.push_back(id);
            joint.turn_frame(end, turned_back(pose.rotation, world_pose(state, anchor).rotation));
            if ((body.masses.size() > 1 || body.rigid) && joint.anchors[1 - end].body != host) continue;
            events.broken_joints.push_back(as_broken(state, id));
            remove_joint(state, id);
        }
        for (const auto& [id, point] : grabs_) {
            Grab<T>& grab = state.grabs[id];
            grab.body = nearest_body(state, bodies, point);
            Body<T>& body = state.bodies[grab.body];
            take_hold(body, point - body.origin, grab);
            body.grabs.push_back(id);
        }
    }

private:
    struct Seat {
        JointId id;
        std::size_t end;
        Pose<T> pose;
    };

    std::vector<Seat> joints_;
    std::vector<std::pair<GrabId, V2<T>>> grabs_;
};

/// Removes a link, and says so in `events`.
template <Scalar T>
void break_link(State<T>& state, LinkId id, BasicEvents<T>& events) {
    const Link<T>& link = state.links[id];
    events.broken_links.push_back({id, link.ends, link.force, link.def.user});
    remove_link(state, id);
}

/// Moves the ends that the links of `from` have on it to `place_of(mass)`.
template <Scalar T, class PlaceOf>
void move_link_ends(State<T>& state, BodyId from, PlaceOf place_of) {
    for (const LinkId id : drained(state.bodies[from].links)) {
        Link<T>& link = state.links[id];
        const bool was_within = link.ends[0].body == link.ends[1].body;
        BodyId listed = was_within ? BodyId{} : link.ends[link.ends[0].body == from ? 1 : 0].body;
        for (MassRef& end : link.ends) {
            if (end.body != from) continue;
            end = place_of(end.mass);
            if (std::exchange(listed, end.body) != end.body) state.bodies[end.body].links.push_back(id);
        }
        if (!was_within || link.ends[0].body == link.ends[1].body) continue;
        link.def.solid = false;
        link.def.collide = true;
    }
}

}  // namespace pliant::detail::cutting
