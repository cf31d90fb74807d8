#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <span>
#include <tuple>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/collision/proximity.hpp>
#include <pliant/detail/solver/activity.hpp>
#include <pliant/detail/state/carrying.hpp>

// Turns what is so after a step into events, by comparing it with what was so before. Each part costs nothing unless it
// is asked for.

namespace pliant::detail {

template <Scalar T>
void report_edits(State<T>& state) {
    append(state.edits.broken_links, state.events.broken_links);
    append(state.edits.broken_joints, state.events.broken_joints);
    append(state.edits.pieces, state.events.pieces);
    state.edits.clear();
}

template <Scalar T>
class Watchers {
public:
    /// `awake` are the slots of the bodies that were simulated.
    void run(State<T>& state, std::span<const std::uint32_t> awake) {
        const auto reports = [&](std::uint32_t slot) { return state.bodies[slot].def.reports_touches; };
        if (!state.touches.empty() || std::any_of(awake.begin(), awake.end(), reports)) watch_touches(state);
        if (!state.sensor_tree.empty() || !state.visits.empty()) watch_sensors(state, carry_sensors(state, awake));
        if (state.settings.bounds) watch_bounds(state, awake);
    }

private:
    using Tune = Tuning<T>;

    /// Fills `hits_` with the fastest contact of each pair that reports, sorted by pair.
    void collect_hits(const State<T>& state) {
        hits_.clear();
        for (const BasicContact<T>& contact : state.contacts) {
            const Body<T>* other = state.bodies.find(contact.other);
            const Body<T>& body = state.bodies[contact.body];
            if (contact.other == contact.body || !(body.def.reports_touches || (other && other->def.reports_touches)))
                continue;
            const T speed = body.asleep ? T(0) : contact.speed;
            if (other && contact.other < contact.body) {
                hits_.push_back({{contact.other, contact.body, {}}, contact.point, -contact.normal, speed});
            } else {
                hits_.push_back(
                    {{contact.body, contact.other, contact.collider}, contact.point, contact.normal, speed});
            }
        }
        const auto rank = [](const BasicImpact<T>& hit) {
            return std::tuple(hit.between, -hit.speed, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y);
        };
        sort(hits_, [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
        hits_.erase(std::unique(hits_.begin(), hits_.end(),
                                [](const auto& a, const auto& b) { return a.between == b.between; }),
                    hits_.end());
    }

    void watch_touches(State<T>& state) {
        collect_hits(state);
        const T dt = state.settings.time_step;
        const T kept = decay(Tune::impact_fading, dt);
        touches_.clear();
        auto old = state.touches.begin();
        const auto pass_old = [&] { state.events.touches_ended.push_back((old++)->pair); };
        for (const BasicImpact<T>& hit : hits_) {
            while (old != state.touches.end() && old->pair < hit.between) pass_old();
            const bool goes_on = old != state.touches.end() && old->pair == hit.between;
            const T recent = goes_on ? (old++)->recent_speed * kept : 0;
            if (!goes_on) state.events.touches_begun.push_back(hit.between);
            // A soft body lands over several steps, one mass after another. Only a clearly harder hit is a new one.
            if (hit.speed >= state.meters(Tune::impact_speed) && hit.speed > 2 * recent)
                state.events.impacts.push_back(hit);
            touches_.push_back({hit.between, greater(recent, hit.speed)});
        }
        while (old != state.touches.end()) pass_old();
        state.touches = touches_;
    }

    /// Returns the bodies whose visits may have changed, in order. A sensor that passes a sleeper doesn't wake it.
    std::span<const std::uint32_t> carry_sensors(State<T>& state, std::span<const std::uint32_t> awake) {
        visitors_.assign(awake.begin(), awake.end());
        const auto note_visitors = [&](const Collider<T>& sensor) {
            for (const Leaf leaf : sensor.leaves)
                for_each_body_near(state, state.sensor_tree.box_of(leaf),
                                   [&](std::uint32_t slot) { visitors_.push_back(slot); });
        };
        for (const std::uint32_t slot : awake) {
            for (const ColliderId id : state.bodies[slot].sensors) {
                note_visitors(state.colliders[id]);
                follow_carrier(state, id);
                note_visitors(state.colliders[id]);
            }
        }
        if (visitors_.size() == awake.size()) return awake;
        sort(visitors_);
        visitors_.erase(std::unique(visitors_.begin(), visitors_.end()), visitors_.end());
        return visitors_;
    }

    void watch_sensors(State<T>& state, std::span<const std::uint32_t> awake) {
        visits_.clear();
        for (const Pairing& visit : state.visits) {
            const Body<T>* body = state.bodies.find(visit.body);
            const bool sat_out =
                body && body->asleep && !std::binary_search(awake.begin(), awake.end(), visit.body.index);
            if (sat_out && !body->is_out() && senses(state, visit)) visits_.push_back(visit);
        }
        for (const std::uint32_t slot : awake) {
            const Body<T>& body = state.bodies[slot];
            sensors_.clear();
            state.sensor_tree.query(body.reach, [&](ColliderPart piece) { sensors_.push_back(piece.collider); });
            sort(sensors_);
            sensors_.erase(std::unique(sensors_.begin(), sensors_.end()), sensors_.end());
            for (const std::uint32_t sensor : sensors_) {
                const Pairing visit{state.bodies.key_at(slot), {}, state.colliders.key_at(sensor)};
                const bool was_in = std::binary_search(state.visits.begin(), state.visits.end(), visit);
                if (!body.is_out() && senses(state, visit) && is_in(body, state.colliders[sensor], was_in))
                    visits_.push_back(visit);
            }
        }
        sort(visits_);
        std::set_difference(visits_.begin(), visits_.end(), state.visits.begin(), state.visits.end(),
                            std::back_inserter(state.events.sensors_entered));
        std::set_difference(state.visits.begin(), state.visits.end(), visits_.begin(), visits_.end(),
                            std::back_inserter(state.events.sensors_exited));
        state.visits = visits_;
    }

    static bool senses(const State<T>& state, const Pairing& visit) {
        const Collider<T>* sensor = state.colliders.find(visit.collider);
        return sensor && sensor->def.carrier != visit.body && !is_carried_out(state, *sensor);
    }

    /// A body enters by touching, at any time in the step, and leaves only once it is well clear, so that it can't
    /// flicker.
    static bool is_in(const Body<T>& body, const Collider<T>& sensor, bool was_in) {
        if (!collide(body.def.filter, sensor.def.filter)) return false;
        const Surface<T>& surface = body.prepared.surface;
        if (was_in) return is_within(body, T(1), sensor.path, sensor.pose, Tune::reach_margin * surface.skin);

        const T girth = surface.ring_edges > 0 ? surface.size * Tune::travel_per_substep : surface.thickest;
        const T travel = last_travel(body) + length(sensor.pose.center - sensor.previous.center);
        const int samples = greater(count_up(travel / girth, Tune::most_sensor_samples), 1);
        for (int i = samples; i > 0; --i) {
            const T blend = T(i) / T(samples);
            const Pose<T> pose{lerp(sensor.previous.center, sensor.pose.center, blend), sensor.pose.rotation};
            if (is_within(body, blend, sensor.path, pose, surface.skin)) return true;
        }
        return false;
    }

    static void watch_bounds(State<T>& state, std::span<const std::uint32_t> awake) {
        for (const std::uint32_t slot : awake) {
            Body<T>& body = state.bodies[slot];
            const bool outside = !overlaps(*state.settings.bounds, solid_bounds(body));
            if (outside && !body.history.outside) state.events.left_bounds.push_back(state.bodies.key_at(slot));
            body.history.outside = outside;
        }
    }

    std::vector<BasicImpact<T>> hits_;
    std::vector<Touching<T>> touches_;
    std::vector<Pairing> visits_;
    std::vector<std::uint32_t> sensors_, visitors_;
};

}  // namespace pliant::detail
