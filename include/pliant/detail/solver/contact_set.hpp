#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/pins.hpp>
#include <pliant/detail/solver/contact_cache.hpp>
#include <pliant/detail/solver/contact_pair.hpp>
#include <pliant/detail/solver/motion.hpp>
#include <pliant/detail/solver/thread_results.hpp>

namespace pliant::detail {

/// The pairs and contacts of one region of an island, or of the seams between the regions.
template <Scalar T>
class ContactSet {
public:
    std::vector<ContactPair<T>> pairs;  ///< Those with colliders come last: whatever is solved last wins.
    ContactRows<T> rows;
    ThreadResults<T> results;
    bool has_fast_pairs = false;  ///< Whether any may have hit, as of the last `update`.

    ContactSet() {
        due_.reserve(spare);
        walls_.reserve(spare);
        parts_.reserve(spare);
    }

    /// `pairs` has those of bodies. This adds one with the colliders for each of `bodies`.
    void begin_step(std::span<SolverBody<T>> bodies, const ContactCache<T>& cache) {
        cache_ = &cache;
        contacts_.clear();
        walls_.clear();
        surroundings_.assign(bodies.size(), {});
        for (SolverBody<T>& own : bodies) {
            // Even a stout hoop can be pinched into a hairpin.
            const bool is_pinched = is_near_onset(own) && !own.parts().hoop.empty() && own.body->def.self_collision;
            if (own.surface().can_fold || is_pinched) pairs.push_back({&own, &own});
        }
        for (SolverBody<T>& own : bodies) pairs.push_back({&own, nullptr});
    }

    std::span<ContactConstraint<T>> contacts_of(const ContactPair<T>& pair) {
        return {contacts_.begin() + pair.begin, pair.count};
    }

    /// As a substep begins: finds contacts anew where the two have moved too far for the old ones.
    void update(Island<T>& island) {
        const T fast = slowest_hit(*island.state) * island.h;
        has_fast_pairs = false;
        due_.clear();
        for (ContactPair<T>& pair : pairs) {
            pair.measure_stride();
            pair.leeway -= pair.stride;
            pair.clearance -= pair.stride;
            if (pair.leeway < pair.stride || pair.is_changed()) due_.push_back(&pair);
            has_fast_pairs = has_fast_pairs || pair.stride > fast;
        }
        for (std::size_t i = 0; i < due_.size(); ++i) {
            const SolverBody<T>* next = i + 1 < due_.size() ? due_[i + 1]->second : nullptr;
            if (next && next->model == next->body)
                prefetch_all(next->surface().point_batches, next->surface().edge_batches);
            renew(island, *due_[i], false);
        }
        has_cache_ = false;
    }

    /// Within a substep, for the bodies whose paths have changed. Once impulses are applied, contacts may `only_add`.
    void revise(Island<T>& island, bool only_add) {
        for (ContactPair<T>& pair : pairs) {
            if (!pair.is_changed()) continue;
            pair.measure_stride();
            renew(island, pair, only_add);
        }
    }

    /// The last word on colliders: whatever the contacts did, no mass's path may cross one.
    void guard(Island<T>& island) {
        for (ContactPair<T>& pair : std::span(pairs).last(surroundings_.size())) {
            pair.measure_stride();
            if (pair.stride < pair.clearance || pair.first->is_broken) continue;
            const std::span<const Wall<T>> walls = walls_around(island, pair);
            if (!walls.empty()) keep_out(island, *pair.first, walls);
        }
    }

    /// Reports what the contacts bore during the step, and caches what they bear now.
    void end_step(Island<T>& island) {
        for (const ContactPair<T>& pair : pairs) {
            if (pair.is_broken()) continue;
            bool is_loaded = false;
            Bearing bearing;
            for (ContactConstraint<T>& contact : contacts_of(pair)) {
                const ContactBatch<T>& batch = rows.batch_of(contact.row);
                const V2<T> force = batch.impulse.at(contact.lane()) / island.solve_time();
                if (force != V2<T>{})
                    results.cache.push_back({pair.key(), contact.feature, batch.normal.at(contact.lane()), force.x,
                                             force.y, pair.revision()});
                const V2<T> impulse = impulse_of(contact);
                const T push = dot(impulse, batch.normal.at(contact.lane())) / island.state->settings.time_step;
                const T load = greater(contact.reversed ? -push : push, T(0));
                if (load > bearing.greatest)
                    bearing = {
                        bearing.load, load, &contact, batch.friction[contact.lane()], batch.normal.at(contact.lane()),
                        bearing.net};
                bearing.net += impulse;
                bearing.load += load;
                is_loaded = report(island, pair, contact, impulse) || is_loaded;
            }
            if (is_loaded && pair.first != pair.second) note_support(island, pair, bearing);
        }
        has_cache_ = true;
    }

private:
    using Tune = Tuning<T>;
    static constexpr T alike = T(0.8);  ///< The least cosine between two normals of what counts as the same contact.

    /// The walls near one body.
    struct Surroundings {
        Box<T> region{{1, 1}, {-1, -1}};
        std::uint32_t begin = 0;
        std::uint32_t count = 0;
    };

    /// What a pair's contacts have borne, averaged over the step.
    struct Bearing {
        T load = 0;      ///< N.
        T greatest = 0;  ///< N, at one contact.
        const ContactConstraint<T>* contact = nullptr;
        T friction = 0;  ///< There.
        V2<T> normal{};
        V2<T> net{};  ///< N s. What grips a body from all sides has a great load, but doesn't carry it.
    };

    static void note_support(const Island<T>& island, const ContactPair<T>& pair, const Bearing& bearing) {
        for (SolverBody<T>* own : {pair.first, pair.second}) {
            if (!own) continue;
            ++own->supports;
            own->jolt = greater(own->jolt, pair.stride / island.h);
            SolverBody<T>* other = own == pair.first ? pair.second : pair.first;
            const T resistance = own->rolling_resistance.value_or(
                usual_rolling_resistance<T>(own->is_jelly || (other && other->is_jelly)));
            own->grip += bearing.load * lesser(bearing.friction, resistance);
            if (length(bearing.net) <= own->support_load || !bearing.contact) continue;
            own->support_load = length(bearing.net);
            own->support = other;
            own->foot_normal = bearing.normal;
            own->foot = bearing.contact->place + (own == pair.first ? V2<T>{} : pair.offset());
            if (!pair.second) own->support_spin = island.state->colliders[bearing.contact->collider].def.spin;
        }
    }

    Surroundings& surroundings_of(const ContactPair<T>& pair) {
        return surroundings_[surroundings_.size() - static_cast<std::size_t>(pairs.data() + pairs.size() - &pair)];
    }

    /// Gathered once for the body's swept bounds, and again only if it leaves those.
    std::span<Wall<T>> walls_around(Island<T>& island, ContactPair<T>& pair) {
        SolverBody<T>& own = *pair.first;
        Surroundings& around = surroundings_of(pair);
        const T margin = own.surface().thickest + margin_for(island, pair);
        const Box<T> needed = inflated(swept(locate(island.nodes, own).bounds, own.sweep), margin);
        if (!encloses(around.region, needed)) {
            around.region = merged(shifted(own.body->reach, -own.origin), inflated(needed, own.surface().skin));
            around.begin = static_cast<std::uint32_t>(walls_.size());
            gather_walls(*island.state, own.id, around.region, parts_, walls_,
                         [&](const Collider<T>&, const Pairing& key) {
                             const Passage* passage = find_entry(island.state->passages, key);
                             return !passage || !passage->is_held;
                         });
            around.count = static_cast<std::uint32_t>(walls_.size()) - around.begin;
            for (std::size_t i = around.begin; i < walls_.size(); ++i)
                pair.wall_stride = greater(pair.wall_stride, walls_[i].stride() * island.now().share);
            pair.measure_stride();
        }
        const std::span<Wall<T>> walls(walls_.data() + around.begin, around.count);
        if (pair.wall_stride > 0) {
            for (Wall<T>& wall : walls) wall.advance_to(island.now());
        }
        return walls;
    }

    void renew(Island<T>& island, ContactPair<T>& pair, bool only_add) {
        search(island, pair);
        if (narrow_.depth > 0) note_depth(*island.state, pair);
        if (!narrow_.contacts.empty() || (pair.count > 0 && !only_add)) adopt(island, pair, only_add);
    }

    /// Gives a pair the contacts that were just found. Those that it had already keep their rows and impulses.
    PLIANT_NOINLINE void adopt(Island<T>& island, ContactPair<T>& pair, bool only_add) {
        old_.clear();
        for (const ContactConstraint<T>& contact : contacts_of(pair)) old_.next() = contact;
        const std::size_t most = narrow_.contacts.size() + (only_add ? old_.size() : 0);
        if (most > pair.room) {
            pair.begin = static_cast<std::uint32_t>(contacts_.size());
            pair.room = static_cast<std::uint32_t>(most);
            for (std::size_t i = 0; i < most; ++i) contacts_.next();
        }
        pair.count = 0;
        const auto retire = [&](ContactConstraint<T>& lost) {
            if (lost.row.place == none) return;
            if (only_add) return static_cast<void>(contacts_[pair.begin + pair.count++] = lost);
            report(island, pair, lost, impulse_of(lost));
            rows.release(lost.row);
        };

        // Both lists are in the order of their features.
        std::span<const CachedContact<T>> cached =
            has_cache_ ? cache_->find(pair.key(), next_cached_) : std::span<const CachedContact<T>>();
        if (!cached.empty() && cached.front().revision != pair.revision()) cached = {};
        RowWriter<T> writer(island, pair, rows);
        auto* old = old_.begin();
        for (const ContactPoint<T>& point : narrow_.contacts) {
            for (; old != old_.end() && old->feature < point.feature; ++old) retire(*old);
            auto* same = old;
            while (same != old_.end() && same->feature == point.feature && !is_alike(*same, point)) ++same;
            const bool is_known = same != old_.end() && same->feature == point.feature;
            if (is_known && only_add) continue;
            ContactConstraint<T>& contact = contacts_[pair.begin + pair.count++] = {};
            writer.write(point, is_known ? take_over(*same, contact) : recall(cached, point) * island.solve_time(),
                         contact);
        }
        for (; old != old_.end(); ++old) retire(*old);

        const bool is_swept = writer.tier() == Tier::mixed;
        for (SolverBody<T>* own : {pair.first, pair.second}) {
            if (own) own->is_swept = own->is_swept || is_swept;
        }
    }

    /// m. The far sides of blobs move much faster than the sides that touch, and would soon use up the usual margin.
    static T margin_for(const Island<T>& island, const ContactPair<T>& pair) {
        const bool are_blobs = pair.tier() == Tier::springy && pair.first != pair.second;
        const T widest = are_blobs ? Tune::springy_margin : Tune::contact_margin;
        const T to_come = pair.stride * T(island.substeps - island.substep + 1);
        return clamped(to_come, Tune::contact_margin * pair.skin(), widest * pair.skin());
    }

    void search(Island<T>& island, ContactPair<T>& pair) {
        const T skin = pair.skin();
        const T close = Tune::contact_margin * skin;
        const std::span<Wall<T>> walls =
            pair.second || pair.is_broken() ? std::span<Wall<T>>() : walls_around(island, pair);
        // A point that is already inside must not lose the edge that it came through.
        const auto depth_of = [](const SolverBody<T>* own) {
            return own ? greater(own->depth, own->last_depth) : T(0);
        };
        pair.leeway = margin_for(island, pair);
        narrow_.begin(skin, pair.leeway, pair.stride + greater(depth_of(pair.first), depth_of(pair.second)), island.up);
        if (pair.is_broken()) return;

        const SweptBody<T> first = locate(island.nodes, *pair.first);
        if (!pair.second) {
            if (!walls.empty()) narrow_.against(*island.state, first, walls);
            pair.clearance = narrow_.clearance - Tune::least_thickness * skin;
            // The rows don't follow a collider that speeds up or turns.
            if (pair.wall_stride > 0) pair.leeway = 0;
        } else {
            const T room = pair.first == pair.second
                               ? narrow_.within(first)
                               : narrow_.between(first, locate(island.nodes, *pair.second), pair.offset());
            if (room > 0) pair.leeway = room - close;
        }
        if (pair.first->parts().pinned && (!pair.second || pair.second->parts().pinned)) {
            const auto side = [&](SolverBody<T>* own) {
                return own ? PinnedBody<T>{own->body, locate(island.nodes, *own).x} : PinnedBody<T>{};
            };
            pinned_.amend(*island.state, side(pair.first), side(pair.second), skin, narrow_.contacts);
        }
        // A plane has no ends, so a point must not slide far along it.
        if (narrow_.slide() * pair.leeway > close * pair.stride)
            pair.leeway = greater(close, close * (pair.stride / narrow_.slide()));
    }

    /// Names the pair as tangled if a point is so deep, or has been in for so long, that contacts won't get it out.
    void note_depth(const State<T>& state, const ContactPair<T>& pair) {
        for (SolverBody<T>* own : {pair.first, pair.second}) {
            if (own) own->depth = greater(own->depth, narrow_.depth);
        }
        const SolverBody<T>& host = narrow_.is_first_invaded ? *pair.first : *pair.second;
        const bool is_stuck = narrow_.depth > pair.skin() && host.body->history.stuck_time > Tune::longest_stuck;
        if (!is_stuck && narrow_.depth <= deep_for(host.surface())) return;
        Pairing key = pair.key();
        if (!pair.second) key.collider = state.colliders.key_at(narrow_.invader);
        results.tangles.push_back(key);
    }

    bool is_alike(const ContactConstraint<T>& old, const ContactPoint<T>& point) {
        return old.row.place != none && dot(rows.batch_of(old.row).normal.at(old.lane()), point.normal) > alike;
    }

    /// N, along the normal and across it. Drops from `cached` what later points won't need.
    static V2<T> recall(std::span<const CachedContact<T>>& cached, const ContactPoint<T>& point) {
        while (!cached.empty() && cached.front().feature < point.feature) cached = cached.subspan(1);
        for (std::size_t i = 0; i < cached.size() && cached[i].feature == point.feature; ++i) {
            if (dot(cached[i].normal, point.normal) <= alike) continue;
            const V2<T> force{cached[i].load, cached[i].friction};
            if (i == 0) cached = cached.subspan(1);
            return force;
        }
        return {};
    }

    /// Leaves `old` without a row, and returns the impulse that it had accumulated.
    V2<T> take_over(ContactConstraint<T>& old, ContactConstraint<T>& contact) {
        contact.impulse = impulse_of(old);
        contact.speed = old.speed;
        contact.row = std::exchange(old.row, {});
        return rows.batch_of(contact.row).impulse.at(contact.lane());
    }

    /// N s on the first body, in this step so far.
    V2<T> impulse_of(const ContactConstraint<T>& contact) {
        const ContactBatch<T>& batch = rows.batch_of(contact.row);
        const V2<T> on_point = turned(batch.total.at(contact.lane()), batch.normal.at(contact.lane()));
        return contact.impulse + (contact.reversed ? -on_point : on_point);
    }

    /// False if it bore nothing.
    bool report(const Island<T>& island, const ContactPair<T>& pair, const ContactConstraint<T>& contact,
                V2<T> impulse) {
        if (impulse == V2<T>{} || pair.is_broken()) return false;
        const State<T>& state = *island.state;
        const V2<T> normal = rows.batch_of(contact.row).normal.at(contact.lane());
        results.contacts.push_back({pair.first->id, pair.key().other,
                                    pair.second ? ColliderId{} : state.colliders.key_at(contact.collider),
                                    pair.first->origin + contact.place, contact.reversed ? -normal : normal,
                                    impulse / state.settings.time_step, contact.speed});
        return true;
    }

    void keep_out(Island<T>& island, SolverBody<T>& own, std::span<const Wall<T>> walls) {
        constexpr int slides = 4;
        Nodes<T>& nodes = island.nodes;
        bool is_crossing = true;
        for (int pass = 0; is_crossing && pass < slides + 2; ++pass) {
            const auto stop = [&](MassIndex mass, V2<T> change, V2<T> wall_path) {
                const auto shift = [&](std::uint32_t node, V2<T> by) {
                    nodes.move[node] += by;
                    nodes.v[node] += by / island.h;
                };
                const std::uint32_t node = own.is_rigid ? own.center : own.first + mass;
                // If sliding fails, the mass stays where it was, as seen from the wall. A still wall has the last word.
                if (pass > slides && wall_path != V2<T>{}) return;
                if (pass >= slides) {
                    if (own.is_rigid) shift(own.angle(), -nodes.move[own.angle()]);
                    change = wall_path - (own.is_whole && !own.is_rigid ? nodes.path : nodes.move)[node];
                    own.body->history.suspect = own.body->history.suspect || wall_path != V2<T>{};
                }
                shift(node, change);
                if (own.is_whole) trace_paths(nodes, own);
            };
            is_crossing = guard_.stop_crossings(locate(nodes, own), walls, stop);
            if (is_crossing) trace(nodes, own);
        }
    }

    Recycler<ContactConstraint<T>> contacts_;  ///< Pair by pair.
    Recycler<ContactConstraint<T>> old_;
    std::vector<ContactPair<T>*> due_;        ///< For a new search.
    std::vector<Surroundings> surroundings_;  ///< For each pair with colliders.
    std::vector<Wall<T>> walls_;
    std::vector<ColliderPart> parts_;
    NarrowPhase<T> narrow_;
    PinnedContacts<T> pinned_;
    Guard<T> guard_;
    const ContactCache<T>* cache_ = nullptr;
    std::size_t next_cached_ = 0;
    bool has_cache_ = true;  ///< Until the first search of a step is over.
};

}  // namespace pliant::detail
