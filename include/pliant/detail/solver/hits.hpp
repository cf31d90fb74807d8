#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/solver/contacts.hpp>

// Before a substep, hits are taken pair by pair, with both bodies as if they were rigid. That keeps both momenta.
//
// - A pair with restitution bounces, so a row of balls hands the speed on.
// - A soft body that hits faster than it can deform is cushioned: it loses the excess, or its far side would pass
//   through its near side.

namespace pliant::detail {

template <Scalar T>
class Hits {
public:
    Hits() { touches_.reserve(spare); }

    /// True if any body's motion has changed.
    bool resolve(Island<T>& island, Contacts<T>& contacts) {
        constexpr int most_passes = 16;
        if (std::exchange(has_rebounds_, false))
            contacts.for_each_swept([](const ContactPair<T>&, const ContactConstraint<T>& contact,
                                       SweptBatch<T>& batch) { batch.rebound[contact.lane()] = 0; });
        const std::span<ContactSet<T>> sets = contacts.sets();
        if (std::none_of(sets.begin(), sets.end(), [](const ContactSet<T>& set) { return set.has_fast_pairs; }))
            return false;

        island_ = &island;
        bulks_.assign(island.bodies.size(), {});
        last_hit_ = -1;
        for (pass_ = 0; pass_ < most_passes && last_hit_ == pass_ - 1; ++pass_) {
            for (ContactSet<T>& set : sets) {
                for (const ContactPair<T>& pair : set.pairs) {
                    if (pair.count > 0 && pair.first != pair.second && may_hit(set, pair)) resolve(set, pair);
                }
            }
        }
        for (std::size_t i = 0; last_hit_ >= 0 && i < bulks_.size(); ++i) {
            if (bulks_[i].last_hit >= 0) conclude(island.bodies[i], bulks_[i]);
        }
        return last_hit_ >= 0;
    }

private:
    using Tune = Tuning<T>;

    /// A body as if it were rigid.
    struct Bulk {
        WholeMotion<T> before{}, motion{};
        T inverse_mass = 0;
        T inverse_inertia = 0;
        T squash = 0;    ///< J, that its bounces are to leave in it.
        V2<T> normal{};  ///< Of the last of those.
        int last_hit = -2;
        bool is_known = false;

        [[nodiscard]] V2<T> velocity_at(V2<T> arm) const { return motion.velocity + perp(arm) * motion.spin; }
        [[nodiscard]] T inverse_mass_at(V2<T> arm, V2<T> along) const {
            return inverse_mass + inverse_inertia * squared(cross(arm, along));
        }
        void push(V2<T> arm, V2<T> impulse) {
            motion.velocity += impulse * inverse_mass;
            motion.spin += cross(arm, impulse) * inverse_inertia;
        }
    };

    /// A contact, as the pair's first body sees it.
    struct Touch {
        ContactConstraint<T>* contact;
        std::array<V2<T>, 2> arms;
        V2<T> normal;
        V2<T> drift;  ///< m/s, along the normal and across it.
        T room;       ///< m/s, that would just close the gap.
        T friction;
        T approach = 0;  ///< m/s, before the hit.
        V2<T> impulse{};
    };

    /// Loose masses, ropes and cloth don't move as one.
    static bool has_bulk(const SolverBody<T>* own) {
        return !own || own->is_rigid || own->count == 1 || own->surface().ring_edges > 0;
    }
    static bool is_tied(const SolverBody<T>* own) { return own && own->is_tied; }
    static bool is_soft(const SolverBody<T>* own) { return own && own->is_soft(); }

    /// m/s, the fastest hit that both take by deforming; or more than any, if neither deforms.
    static T hardest_hit(const ContactPair<T>& pair) {
        return lesser(pair.first->hardest_hit, (pair.second ? pair.second : pair.first)->hardest_hit);
    }

    /// Scaled inertia takes away a stiff body's own rebound, so it is given back. A soft partner has its own.
    static T rebound_of(const ContactPair<T>& pair) {
        if (!pair.first->is_scaled && !(pair.second && pair.second->is_scaled)) return 0;
        const auto of = [](const SolverBody<T>* own) {
            return !is_soft(own) ? T(2) : own->is_scaled ? own->parts().pace.rebound : T(0);
        };
        const T least = lesser(of(pair.first), of(pair.second));
        return least > 1 || is_tied(pair.first) || is_tied(pair.second) ? T(0) : least;
    }

    Bulk& bulk_of(const SolverBody<T>* own) {
        if (!own) return immovable_ = {};
        Bulk& bulk = bulks_[island_->place_of[own->id.index]];
        if (std::exchange(bulk.is_known, true)) return bulk;
        const Prepared<T>& parts = own->parts();
        bulk.before = bulk.motion = whole_motion(island_->nodes, *own);
        bulk.inverse_mass = parts.pinned ? 0 : 1 / (parts.mass + own->added_mass);
        bulk.inverse_inertia =
            own->body->can_turn() && bulk.motion.gyration > tiny<T> ? bulk.inverse_mass / bulk.motion.gyration : 0;
        return bulk;
    }

    bool may_hit(ContactSet<T>& set, const ContactPair<T>& pair) const {
        const auto was_hit = [&](const SolverBody<T>* own) {
            return own && bulks_[island_->place_of[own->id.index]].last_hit >= pass_ - 1;
        };
        if (last_hit_ >= 0 && (was_hit(pair.first) || was_hit(pair.second))) return true;
        const T speed = pair.stride / island_->h;
        if (pass_ > 0 || speed <= slowest_hit(*island_->state)) return false;
        const std::span<const ContactConstraint<T>> contacts = set.contacts_of(pair);
        const auto is_lively = [](const ContactConstraint<T>& contact) { return contact.restitution > 0; };
        return (pair.second ? pair.first->restitution + pair.second->restitution > 0
                            : std::any_of(contacts.begin(), contacts.end(), is_lively)) ||
               rebound_of(pair) > 0 || speed > hardest_hit(pair);
    }

    void resolve(ContactSet<T>& set, const ContactPair<T>& pair) {
        const bool has_bulks = has_bulk(pair.first) && has_bulk(pair.second);
        const bool is_free = has_bulks && !is_tied(pair.first) && !is_tied(pair.second);
        if (!is_free && pass_ == 0) ask_for_rebounds(set, pair);
        if (!has_bulks) return;
        first_ = &bulk_of(pair.first);
        second_ = &bulk_of(pair.second);

        touches_.clear();
        T fastest = 0;
        T restitution = 0;
        for (ContactConstraint<T>& contact : set.contacts_of(pair)) {
            const ContactBatch<T>& batch = set.rows.batch_of(contact.row);
            const std::size_t lane = contact.lane();
            Touch touch{&contact,
                        {contact.place - first_->motion.center, contact.place + pair.offset() - second_->motion.center},
                        contact.reversed ? -batch.normal.at(lane) : batch.normal.at(lane),
                        batch.drift.at(lane),
                        greater(batch.gap[lane], T(0)) / island_->h,
                        batch.friction[lane]};
            touch.approach = -relative(touch).x;
            if (touch.approach < touch.room && batch.gap[lane] > 2 * batch.slop[lane]) continue;
            touches_.push_back(touch);
            if (touch.approach <= fastest) continue;
            fastest = touch.approach;
            restitution = is_free ? contact.restitution : 0;
        }
        if (fastest <= slowest_hit(*island_->state)) return;

        const T hardest = hardest_hit(pair);
        restitution = greater(restitution, rebound_of(pair) * lesser(hardest / fastest, T(1)));
        if (fastest <= bounce_speed(*island_->state)) restitution = 0;
        for (Touch& touch : touches_) touch.room = restitution > 0 ? 0 : touch.room + hardest;
        const T lost = collide(restitution);
        if (lost < 0) return;

        last_hit_ = first_->last_hit = second_->last_hit = pass_;
        for (Bulk* bulk : {first_, second_}) {
            bulk->squash += restitution > 0 ? lost / 2 : T(0);
            bulk->normal = touches_.front().normal;
        }
    }

    /// What holds these bodies only acts within the solve, so there they must bounce.
    void ask_for_rebounds(ContactSet<T>& set, const ContactPair<T>& pair) {
        for (const ContactConstraint<T>& contact : set.contacts_of(pair)) {
            if (contact.restitution == 0 || contact.row.tier == Tier::springy) continue;
            SweptBatch<T>& batch = set.rows.swept_batch_of(contact.row);
            const V2<Wide<T>> velocities = BatchMotion<T, Tier::mixed>(batch, island_->nodes.v.data()).relative();
            const T approach =
                -dot(velocities, wide(batch.normal)).lanes()[contact.lane()] - batch.drift.x[contact.lane()];
            if (approach <= greater(bounce_speed(*island_->state), batch.gap[contact.lane()] / island_->h)) continue;
            batch.rebound[contact.lane()] = contact.restitution * approach;
            has_rebounds_ = true;
        }
    }

    /// Along the normal and across it.
    [[nodiscard]] V2<T> relative(const Touch& touch) const {
        return turned_back(first_->velocity_at(touch.arms[0]) - second_->velocity_at(touch.arms[1]), touch.normal) +
               touch.drift;
    }

    [[nodiscard]] T mass_of(const Touch& touch, V2<T> along) const {
        const T inverse =
            first_->inverse_mass_at(touch.arms[0], along) + second_->inverse_mass_at(touch.arms[1], along);
        return inverse > 0 ? 1 / inverse : 0;
    }

    void set_impulse(Touch& touch, V2<T> impulse) {
        const V2<T> change = turned(impulse - std::exchange(touch.impulse, impulse), touch.normal);
        first_->push(touch.arms[0], change);
        second_->push(touch.arms[1], -change);
        touch.contact->impulse += change;
    }

    /// Stops the approach, gives back a share of the impulse that this took (Poisson), and then applies friction. None
    /// of the three can add energy. Returns what the first two took of it, or -1 if there was no hit.
    T collide(T restitution) {
        constexpr int sweeps = 8;
        const auto sweep = [&](auto visit) {
            for (int i = touches_.size() > 1 ? sweeps : 1; i > 0; --i)
                std::for_each(touches_.begin(), touches_.end(), visit);
        };
        sweep([&](Touch& touch) {
            set_impulse(
                touch,
                {greater(touch.impulse.x - (relative(touch).x + touch.room) * mass_of(touch, touch.normal), T(0)), 0});
        });
        T total = 0;
        for (const Touch& touch : touches_) total += touch.impulse.x;
        T wanted = 0;
        T done = 0;
        for (const Touch& touch : touches_) {
            wanted += touch.impulse.x / greater(total, tiny<T>) * (touch.approach - touch.room);
            done += touch.impulse.x / greater(total, tiny<T>) * (touch.approach + relative(touch).x);
        }
        if (done <= island_->state->meters(Tune::tolerance)) return -1;
        for (Touch& touch : touches_) set_impulse(touch, touch.impulse * ((1 + restitution) * wanted / done));
        sweep([&](Touch& touch) {
            const T grip = touch.friction * touch.impulse.x;
            set_impulse(touch, {touch.impulse.x,
                                clamped(touch.impulse.y - relative(touch).y * mass_of(touch, perp(touch.normal)), -grip,
                                        grip)});
        });
        return (1 - squared(restitution)) * total * wanted * (wanted / done) / 2;
    }

    void conclude(SolverBody<T>& own, const Bulk& bulk) {
        Nodes<T>& nodes = island_->nodes;
        add_motion(nodes, own, bulk.motion.center, bulk.motion.velocity - bulk.before.velocity,
                   bulk.motion.spin - bulk.before.spin);
        if (bulk.squash > 0 && is_soft(&own) && !own.is_scaled) squash(own, bulk);
        plan_moves(nodes, own, island_->h);
        own.is_changed = true;
    }

    /// Jelly that bounces still flattens, by a share of the energy that the bounce doesn't give back.
    void squash(const SolverBody<T>& own, const Bulk& bulk) {
        const std::vector<T>& shares = own.parts().shape.shares;
        const V2<T>* x = &island_->nodes.x[own.first];
        V2<T>* v = &island_->nodes.v[own.first];
        const auto flattening = [&](std::size_t i) {
            return (x[i] - bulk.motion.center) - bulk.normal * (2 * dot(x[i] - bulk.motion.center, bulk.normal));
        };
        T spin = 0;
        for (std::size_t i = 0; i < own.count; ++i)
            spin += cross(x[i] - bulk.motion.center, flattening(i)) * shares[i] / bulk.motion.gyration;
        const auto field = [&](std::size_t i) { return flattening(i) - perp(x[i] - bulk.motion.center) * spin; };

        T square = tiny<T>;
        T along = 0;
        for (std::size_t i = 0; i < own.count; ++i) {
            square += length_squared(field(i)) * shares[i];
            along += dot(field(i), v[i]) * shares[i];
        }
        const T gain = lesser(2 * bulk.squash * bulk.inverse_mass, squared(own.hardest_hit / 2));
        const T rate = (square_root(squared(along) + square * gain) - absolute(along)) / square;
        for (std::size_t i = 0; i < own.count; ++i) v[i] += field(i) * rate;
    }

    Island<T>* island_ = nullptr;
    std::vector<Bulk> bulks_;  ///< By body.
    std::vector<Touch> touches_;
    Bulk immovable_;
    Bulk* first_ = nullptr;  ///< Of the pair in hand.
    Bulk* second_ = nullptr;
    int pass_ = 0;
    int last_hit_ = -1;
    bool has_rebounds_ = false;
};

}  // namespace pliant::detail
