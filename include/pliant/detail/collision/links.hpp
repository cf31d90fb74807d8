#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/collision/contacts.hpp>
#include <pliant/detail/solver/row_system.hpp>

// Rigid links, solved together with the contacts on their ends: a light rope can then carry a heavy ball, or a heavy
// load over a peg.
//
// A taut rope is also stiff sideways, by its tension over its link length. The island takes enough substeps for the
// tension of the last step. In a sudden snap, a mass too light for it is lent inertia for that substep (Andrews,
// Teichmann and Kry 2017), which leaves every static force as it is.

namespace pliant::detail {

template <Scalar T>
class LinkSolver {
public:
    void begin_step(Island<T>& island) {
        members_.clear();
        system_.rows.clear();
        for (const Actor<T>& actor : island.actors) {
            for (const LinkId id : actor.body->links) {
                Link<T>& link = island.state->links[id];
                if (link.ends[0].body == actor.id && !island.state->bodies[link.ends[1].body].frozen) add(island, link);
            }
        }
        arranged_ = false;
        if (members_.empty()) return;
        inertia_.resize(island.nodes.used);
        tension_.assign(island.nodes.used, -1);
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }

    /// 1/s: the highest sideways frequency that the last step's tensions give.
    [[nodiscard]] T sideways_rate() const {
        T square = 0;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const auto& [link, tension, actors, nodes, weights] = members_[i];
            if (!system_.rows[i].is_distance()) continue;
            square = greater(square, 4 * greater(weights[0], weights[1]) * link->peak / link->length);
        }
        return square_root(square);
    }

    void begin_substep(Island<T>& island) {
        arranged_ = arranged_ && system_.rows.size() == members_.size();
        system_.rows.resize(members_.size());
        for (std::size_t i = 0; i < members_.size(); ++i) aim(island, members_[i], system_.rows[i]);
        lend_inertia(island.nodes, island.h);
        for (const Row<T>& row : system_.rows) tension_[row.ends[0].a] = tension_[row.ends[1].a] = 0;
        for (std::size_t i = 0; i < members_.size(); ++i) {
            system_.rows[i].pull = 0;
            for (const Handle<T>& end : system_.rows[i].ends)
                tension_[end.a] = greater(tension_[end.a], members_[i].link->tension);
        }
    }

    /// Takes over those of this substep's contacts that put a great load on the end of a link.
    void take_touches(const Island<T>& island, Contacts<T>& contacts) {
        touches_.clear();
        contacts.for_each([&](const Pair<T>& pair, Touch<T>& touch) {
            const bool is_self = pair.kind == PairKind::self;
            if (is_burdened(island, touch.first, is_self ? nullptr : pair.second) ||
                is_burdened(island, touch.second, is_self ? nullptr : pair.first)) {
                take(touch, pair.skin, island.nodes.weight.data());
            }
        });
        if (!arranged_ || !touches_.empty()) system_.arrange(island.nodes);
        arranged_ = true;
    }

    void solve(Nodes<T>& nodes) {
        // Acting along the links as they were keeps a swing's energy. Only a hard case needs them as they will be.
        system_.linearize(nodes, Tune::link_lookahead);
        system_.step(nodes);
        for (int pass = 1; pass < Tune::link_passes && system_.linearize(nodes, 1); ++pass) {
            lend_inertia(nodes, 0);
            system_.step(nodes);
        }
    }

    /// Tells the contacts that were taken over what they bore.
    void return_touches() {
        for (const auto& [touch, row] : touches_) {
            touch->normal_push += greater(system_.rows[row].pull, T(0));
            if (touch->friction > 0) touch->friction_push += system_.rows[row + 1].pull;
        }
    }

    void end_substep(const Island<T>& island) {
        const T per_square = 1 / squared(island.h);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Link<T>& link = *members_[i].link;
            const Row<T>& row = system_.rows[i];
            const T pull = row.is_distance() ? row.pull : length(V2<T>{row.pull, system_.rows[++i].pull});
            link.tension = is_finite(pull) ? pull * per_square : 0;
            link.force += link.tension / T(island.substeps);
            link.peak = greater(island.substep == 0 ? T(0) : link.peak, link.tension);
        }
    }

private:
    using Tune = Tuning<T>;
    static constexpr T link_give = T(1e-6);
    static constexpr T contact_give = T(1e-5);

    /// The link behind each of the first rows.
    struct Member {
        Link<T>* link;
        T lasting_tension;  ///< N, as of the last step.
        std::array<Actor<T>*, 2> actors{};
        std::array<std::uint32_t, 2> nodes{};
        std::array<T, 2> weights{};  ///< Before any inertia is lent.
    };

    /// Whether `end` is on a link that is under tension, or is far outweighed by `other`.
    [[nodiscard]] bool is_burdened(const Island<T>& island, const Handle<T>& end, const Actor<T>* other) const {
        const T gravity = island.state->meters(Tune::earth_gravity);
        const auto is_so = [&](std::uint32_t node) {
            if (node >= tension_.size() || tension_[node] < 0) return false;
            const T load = greater(tension_[node] / gravity, other ? other->body->prepared.mass : T(0));
            return load * island.nodes.weight[node] > Tune::burden;
        };
        return is_so(end.a) || (!end.rigid && is_so(end.b));
    }

    void take(Touch<T>& touch, T skin, const T* weight) {
        const T mass = touch.mass(weight, touch.normal);
        if (mass == 0) return;
        touch.stiff = false;
        touch.normal_push = touch.friction_push = 0;
        touches_.push_back({&touch, system_.rows.size()});
        Row<T> row{.ends = {touch.first, touch.second},
                   .axis = -perp(touch.normal),
                   .tolerance = Tune::hair * skin,
                   .give = contact_give / mass};
        Row<T>& normal = system_.rows.emplace_back(row);
        normal.axis = -touch.normal;
        normal.goal = greater(touch.gap, T(0));  // Standing still must satisfy every row, or they may conflict.
        normal.pull_only = true;
        row.friction = touch.friction;
        if (row.friction > 0) system_.rows.push_back(row);
    }

    void add(Island<T>& island, Link<T>& link) {
        Member member{.link = &link, .lasting_tension = lesser(link.force, link.tension)};
        Row<T> row;
        for (std::size_t end = 0; end < 2; ++end) {
            Actor<T>& actor = island.actor(link.ends[end].body);
            member.actors[end] = &actor;
            member.nodes[end] = actor.first + link.ends[end].mass;
            row.ends[end].a = actor.is_rigid() ? actor.hub : member.nodes[end];
            member.weights[end] = island.nodes.weight[row.ends[end].a];
        }
        link.force = 0;
        if (row.ends[0].a == row.ends[1].a || member.weights[0] + member.weights[1] == 0) return;

        // A link of no length has no direction, and is two rows along fixed axes instead.
        const T hair = Tune::hair * member.actors[0]->surface().skin;
        const bool is_pin = link.length <= hair;
        row.tolerance = greater(Tune::link_tolerance * link.length, hair / 2);
        row.give = link_give * (member.weights[0] + member.weights[1]);
        row.pull_only = link.pull_only && !is_pin;
        for (const V2<T> axis : {V2<T>{1, 0}, V2<T>{0, 1}}) {
            if (is_pin) row.axis = axis;
            members_.push_back(member);
            system_.rows.push_back(row);
            if (!is_pin) return;
        }
    }

    void aim(Island<T>& island, const Member& member, Row<T>& row) const {
        Nodes<T>& nodes = island.nodes;
        const auto [first, second] = member.actors;
        if (first->broken || second->broken) {
            // It lets go for good: both ends become one point that doesn't move.
            const Actor<T>& broken = first->broken ? *first : *second;
            row = {.ends = {Handle<T>{broken.first, broken.first}, Handle<T>{broken.first, broken.first}},
                   .axis = row.axis,
                   .goal = 1,
                   .pull_only = true};
            return;
        }
        for (std::size_t end = 0; end < 2; ++end) {
            row.ends[end] = member.actors[end]->handle(nodes, member.nodes[end]);
            member.actors[end]->pushed = true;
            nodes.weight[row.ends[end].a] = member.weights[end];
        }
        row.span = (first->body->origin - second->body->origin) +
                   (nodes.start[member.nodes[0]] - nodes.start[member.nodes[1]]);
        const T now = row.extent({});
        const T excess = now - member.link->length;
        // Sweeps leave errors that only a firm hand mends. A direct solve leaves none to speak of, and can be gentle.
        const T share =
            system_.is_direct() ? lesser(Tune::recovery_rate * island.h, Tune::link_recovery) : Tune::link_recovery;
        const T fastest = island.state->meters(Tune::link_recovery_speed) * island.h;
        row.goal = row.pull_only && excess < 0 ? member.link->length : now - clamped(excess * share, -fastest, fastest);
        // Only a lasting tension counts. The masses that a snap has flung about would gain energy with their inertia.
        row.pull = lesser(member.link->tension, 2 * member.lasting_tension) * squared(island.h);
    }

    /// Makes each mass heavy enough for the sideways stiffness of its links. With `h`, that mass's move is redone.
    void lend_inertia(Nodes<T>& nodes, T h) {
        const auto for_each_end = [&](auto visit) {
            for (std::size_t i = 0; i < members_.size(); ++i) {
                const Row<T>& row = system_.rows[i];
                for (const Handle<T>& end : row.ends) {
                    if (row.is_distance() && row.pull > 0 && !end.rigid)
                        visit(end.a, row.pull / members_[i].link->length);
                }
            }
        };
        for_each_end([&](std::uint32_t node, T) { inertia_[node] = 0; });
        for_each_end([&](std::uint32_t node, T inertia) { inertia_[node] += inertia; });
        for_each_end([&](std::uint32_t node, T) {
            const T excess = nodes.weight[node] * inertia_[node];
            if (excess <= 1) return;
            nodes.weight[node] /= excess;
            if (h > 0) nodes.move[node] = lerp(nodes.launch[node] * h, nodes.move[node], 1 / excess);
        });
    }

    std::vector<Member> members_;
    std::vector<std::pair<Touch<T>*, std::size_t>> touches_;  ///< Each with its first row.
    RowSystem<T> system_;
    std::vector<T> inertia_;  ///< kg, by node.
    std::vector<T> tension_;  ///< N, by node: the greatest in the last substep. Negative if it has no link.
    bool arranged_ = false;
};

}  // namespace pliant::detail
