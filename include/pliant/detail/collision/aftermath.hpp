#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <pliant/detail/collision/ledger.hpp>
#include <pliant/detail/collision/pair.hpp>
#include <pliant/detail/solver/calm.hpp>
#include <pliant/detail/storage/places.hpp>

// What an island's bodies take from a step besides their motion: damping, suspicion of overlap, and sleep.

namespace pliant::detail {

template <Scalar T>
class Aftermath {
public:
    void apply(Island<T>& island, const Ledger<T>& ledger) {
        State<T>& state = *island.state;
        find_grounds(island, ledger);
        const T sleep_speed = state.meters(Tune::sleep_speed) * (touched_ ? 1 : Tune::adrift_share);
        bool all_still = state.settings.sleeping;
        for (std::size_t i = 0; i < island.actors.size(); ++i) {
            const Actor<T>& actor = island.actors[i];
            if (actor.broken) continue;
            calm(state, *actor.body, grounds_[i]);
            judge_overlap(state, actor);

            History<T>& history = actor.body->history;
            const T dt = state.settings.time_step;
            const bool still =
                all_still && !history.suspect && actor.drift == V2<T>{} && last_travel(*actor.body) < sleep_speed * dt;
            history.still_time = still ? history.still_time + dt : 0;
            all_still = all_still && still;
        }
        const auto is_drowsy = [](const Actor<T>& actor) { return actor.body->history.still_time >= Tune::sleep_time; };
        if (all_still && std::all_of(island.actors.begin(), island.actors.end(), is_drowsy)) {
            for (const Actor<T>& actor : island.actors) put_to_sleep(*actor.body);
        }
    }

private:
    using Tune = Tuning<T>;

    /// The velocity of what something rests on, weighted by how hard it presses.
    struct Ground {
        V2<T> momentum{};
        T pressure = 0;
        bool gripped = false;

        void add(const Tally<T>& tally) {
            momentum += tally.surface * length(tally.push);
            pressure += length(tally.push);
        }
    };

    void find_grounds(Island<T>& island, const Ledger<T>& ledger) {
        grounds_.assign(island.actors.size(), {});
        common_ = {};
        touched_ = false;
        for (const Tally<T>& tally : ledger.tallies()) {
            if (tally.normal == V2<T>{}) continue;
            touched_ = true;
            Ground& ground = grounds_[island.actor_of[tally.key.body.index]];
            if (tally.friction > 0) ground.gripped = true;
            if (tally.friction > 0 && tally.key.other) grounds_[island.actor_of[tally.key.other.index]].gripped = true;
            if (!tally.key.collider) continue;
            ground.add(tally);
            common_.add(tally);
        }
        const auto is_pinned = [](const Actor<T>& actor) { return actor.body->prepared.pinned; };
        if (common_.pressure == 0 && std::any_of(island.actors.begin(), island.actors.end(), is_pinned))
            common_.pressure = 1;
    }

    void calm(const State<T>& state, Body<T>& body, const Ground& own) const {
        const T dt = state.settings.time_step;
        const WholeMotion<T> motion = whole_motion(body);
        if (!body.rigid) track_angle(body, motion.spin * dt);
        if (!body.rigid && body.wobble_damping > 0) damp_toward(body, motion, decay(body.wobble_damping, dt));
        if (body.settling_drag > 0) {
            // A body that rests on other bodies goes by what the whole group rests on. In free flight there is nothing.
            const Ground& ground = own.pressure > 0 ? own : common_;
            const bool rests = own.gripped && ground.pressure > 0;
            settle(state, body, rests ? std::optional(ground.momentum / ground.pressure) : std::nullopt);
        }
        recenter(state, body, motion.center);
    }

    static void judge_overlap(State<T>& state, const Actor<T>& actor) {
        Body<T>& body = *actor.body;
        const Surface<T>& surface = actor.surface();
        History<T>& history = body.history;
        history.stuck_time = actor.depth > surface.skin ? history.stuck_time + state.settings.time_step : 0;

        // Outside its reach, it may have met a body that it wasn't paired with.
        const Box<T> bounds = solid_bounds(body);
        history.strayed = !encloses(body.reach, bounds);
        if (history.strayed) set_reach(state, actor.id.index, merged(body.reach, bounds));
        history.depth = history.strayed ? deep_for(surface) : lesser(actor.depth, 2 * deep_for(surface));
    }

    static void put_to_sleep(Body<T>& body) {
        body.asleep = true;
        stop(body);
    }

    std::vector<Ground> grounds_;  ///< By actor.
    Ground common_;
    bool touched_ = false;
};

}  // namespace pliant::detail
