#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/collision/outlook.hpp>
#include <pliant/detail/collision/walls.hpp>
#include <pliant/detail/state/assembly.hpp>
#include <pliant/detail/state/ties.hpp>

// Keeps the list of bodies that are on their way through one-way colliders. A body that is through stays on it while
// another of its assembly is not, so that jointed bodies pass or land together.

namespace pliant::detail {

template <Scalar T>
class PassageFinder {
public:
    void update(State<T>& state, std::span<const std::uint32_t> active) {
        if (!state.has_one_way) return;
        found_.clear();
        hold_assemblies(state);
        for (const Passage& passage : state.passages) {
            if (passage.steps_to_drop > 0) found_.push_back({passage.key, true, passage.steps_to_drop - 1});
        }
        for (const std::uint32_t slot : active) {
            const BodyId id = state.bodies.key_at(slot);
            for (const Wall<T>& wall : gather(state, id, state.bodies[slot].reach)) {
                if (is_behind(state.bodies[slot], wall))
                    found_.push_back({{id, {}, state.colliders.key_at(wall.part.collider)}});
            }
        }
        // Of two for one pair, that which is open for longer counts.
        sort(found_, [](const Passage& a, const Passage& b) {
            return std::tuple(a.key, b.steps_to_drop, b.is_held) < std::tuple(b.key, a.steps_to_drop, a.is_held);
        });
        const auto is_same = [](const Passage& a, const Passage& b) { return a.key == b.key; };
        state.passages.assign(found_.begin(), std::unique(found_.begin(), found_.end(), is_same));
    }

    /// Opens to a body's assembly, for a while, the one-way colliders that any of it touches.
    void drop(State<T>& state, BodyId id) {
        AssemblyWalk<T> walk(state, members_);
        const std::span<const BodyId> members = jointed_to(state, walk, id);
        for (const BodyId member : members) {
            const Body<T>& body = state.bodies[member];
            for (const Wall<T>& wall : gather(state, member, inflated(solid_bounds(body), reach_margin(body))))
                unfinished_.push_back(state.colliders.key_at(wall.part.collider));
        }
        sort_unfinished();
        const int steps = count_up(Tuning<T>::dropping_time / state.settings.time_step, limits::steps);
        for (const BodyId member : members) {
            for (const ColliderId collider : unfinished_) hold_open(state.passages, {member, {}, collider}, steps);
            if (!unfinished_.empty()) wake(state.bodies[member]);
        }
    }

private:
    static void hold_open(std::vector<Passage>& passages, const Pairing& key, int steps) {
        auto place =
            std::partition_point(passages.begin(), passages.end(), [&](const Passage& each) { return each.key < key; });
        if (place == passages.end() || place->key != key) place = passages.insert(place, {key});
        *place = {key, true, greater(steps, place->steps_to_drop)};
    }

    /// Links don't count: a weight on a rope may hang through a platform.
    static std::span<const BodyId> jointed_to(const State<T>& state, AssemblyWalk<T>& walk, BodyId start) {
        if (state.bodies[start].is_out()) return {};
        return walk.from(start, [&](BodyId id, auto visit) {
            for (const JointId joint : state.bodies[id].joints) {
                for (const auto& anchor : state.joints[joint].anchors) {
                    if (anchor.body && !state.bodies[anchor.body].is_out()) visit(anchor.body);
                }
            }
        });
    }

    void sort_unfinished() {
        sort(unfinished_);
        unfinished_.erase(std::unique(unfinished_.begin(), unfinished_.end()), unfinished_.end());
    }

    /// The one-way walls in `region` of the world, held or not, in the frame of a body.
    const std::vector<Wall<T>>& gather(const State<T>& state, BodyId id, const Box<T>& region) {
        walls_.clear();
        gather_walls(state, id, shifted(region, -state.bodies[id].origin), parts_, walls_,
                     [](const Collider<T>& collider, const Pairing&) { return collider.is_one_way(); });
        return walls_;
    }

    static bool is_behind(const Body<T>& body, const Wall<T>& wall) {
        const Surface<T>& surface = body.prepared.surface;
        const V2<T> a = wall.ends[0].start;
        const V2<T> b = wall.ends[1].start;
        const V2<T> normal = outward(a, b);
        const auto lags = [&](const SurfacePoint& point) {
            const V2<T> place = body.masses.positions[point.at];
            const T share = closest_share(place, a, b);
            const T least = surface.thickness[point.at] + wall.radius - Tuning<T>::deep_per_skin * surface.skin;
            return share > 0 && share < 1 && dot(place - a, normal) < greater(least, T(0));
        };
        return std::any_of(surface.points.begin(), surface.points.end(), lags) ||
               is_passing_through<T>({&body, body.masses.positions.data()}, a, b);
    }

    void hold_assemblies(State<T>& state) {
        AssemblyWalk<T> walk(state, members_);
        for (const Passage& passage : state.passages) {
            const Body<T>* body = state.bodies.find(passage.key.body);
            if (body && !body->joints.empty()) hold(state, jointed_to(state, walk, passage.key.body));
        }
    }

    void hold(const State<T>& state, std::span<const BodyId> members) {
        unfinished_.clear();
        for (const BodyId id : members) {
            // A platform may lie between two bodies, and in the reach of neither.
            Box<T> region = state.bodies[id].reach;
            for_each_tied_body(state, id,
                               [&](BodyId other, bool) { region = merged(region, state.bodies[other].reach); });
            for (const Wall<T>& wall : gather(state, id, region)) {
                if (is_behind(state.bodies[id], wall))
                    unfinished_.push_back(state.colliders.key_at(wall.part.collider));
            }
        }
        sort_unfinished();
        for (const BodyId id : members) {
            for (const Passage& passage : entries_of(state.passages, id)) {
                if (std::binary_search(unfinished_.begin(), unfinished_.end(), passage.key.collider))
                    found_.push_back({passage.key, true});
            }
        }
    }

    std::vector<Passage> found_;
    std::vector<Wall<T>> walls_;
    std::vector<ColliderPart> parts_;
    std::vector<BodyId> members_;         ///< Assembly by assembly.
    std::vector<ColliderId> unfinished_;  ///< That a member is not through.
};

}  // namespace pliant::detail
