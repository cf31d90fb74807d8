#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/solver/row_system.hpp>

// An island's links, as rows.
//
// A taut rope is also stiff sideways, by its tension over its link length. The island takes enough substeps for the
// tension of the last step. Where that isn't enough, a mass too light for it is lent inertia (Andrews, Teichmann and
// Kry 2017), which leaves every static force as it is.

namespace pliant::detail {

template <Scalar T>
class LinkRows {
public:
    void begin_step(Island<T>& island) {
        members_.clear();
        most_inertia_ = island.heaviest;
        for (const Actor<T>& actor : island.actors) {
            for (const LinkId id : actor.body->links) {
                Link<T>& link = island.state->links[id];
                const auto is_out = [&](MassRef end) { return island.state->bodies[end.body].is_out(); };
                if (is_out(link.ends[0]) || is_out(link.ends[1])) {
                    link.force = 0;
                } else if (link.ends[0].body == actor.id) {
                    add(island, id, link);
                }
            }
        }
        if (!members_.empty()) inertia_.resize(island.nodes.used);
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }

    /// 1/s: the highest sideways frequency that the last step's tensions give.
    [[nodiscard]] T fastest_rate() const {
        T square = 0;
        for (const Member& member : members_) {
            const T weight = greater(member.weights[0], member.weights[1]);
            if (!member.is_hinge) square = greater(square, 4 * weight * member.link->peak / member.span);
        }
        return square_root(square);
    }

    /// `recovery` is the share of an old error that this substep is to mend.
    void append(Island<T>& island, T recovery, std::vector<Row<T>>& rows) {
        for (Member& member : members_) {
            member.row = none;
            if (member.actors[0]->broken || member.actors[1]->broken) continue;
            member.row = static_cast<std::uint32_t>(rows.size());
            if (member.is_hinge) {
                for (const V2<T> axis : {V2<T>{1, 0}, V2<T>{0, 1}}) rows.push_back(aim(island, member, axis, recovery));
            } else {
                rows.push_back(aim(island, member, {}, recovery));
            }
        }
        // Only a lasting tension counts. The masses that a snap has flung about would gain energy with their inertia.
        const auto lasting_pull = [&](const Member& member) {
            return lesser(member.link->tension, 2 * member.lasting_tension) * squared(island.h);
        };
        lend_inertia(island.nodes, rows, lasting_pull, island.h);
    }

    /// Between Newton steps, for the pulls so far.
    void lend_inertia(Nodes<T>& nodes, const std::vector<Row<T>>& rows) {
        lend_inertia(
            nodes, rows, [&](const Member& member) { return rows[member.row].pull; }, 0);
    }

    /// Calls `visit(row, its tension in the last substep)`.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Member& member : members_) {
            if (member.row != none) visit(member.row, member.link->tension);
        }
    }

    void end_substep(const Island<T>& island, const std::vector<Row<T>>& rows) {
        for (const Member& member : members_) {
            if (member.row == none) continue;
            Link<T>& link = *member.link;
            const T pull = member.is_hinge ? length(V2<T>{rows[member.row].pull, rows[member.row + 1].pull})
                                           : rows[member.row].pull;
            link.tension = is_finite(pull) ? pull / squared(island.h) : 0;
            link.force += link.tension / T(island.substeps);
            link.peak = greater(island.substep == 0 ? T(0) : link.peak, link.tension);
        }
    }

    /// The one that is farthest past its limit, if any is. Its breaking may well relieve the others.
    [[nodiscard]] LinkId most_overloaded() const {
        LinkId worst;
        T most = 1;
        for (const Member& member : members_) {
            const Link<T>& link = *member.link;
            const auto& limit = link.force > 0 ? link.def.breaking_tension : link.def.breaking_compression;
            if (!limit || absolute(link.force) <= most * *limit) continue;
            most = absolute(link.force) / greater(*limit, tiny<T>);
            worst = member.id;
        }
        return worst;
    }

private:
    using Tune = Tuning<T>;

    struct Member {
        LinkId id;
        Link<T>* link;
        T lasting_tension;  ///< N, as of the last step.
        T span = 0;         ///< m, its length as it lies.
        std::array<Actor<T>*, 2> actors{};
        std::array<std::uint32_t, 2> nodes{};
        std::array<T, 2> weights{};  ///< Before any inertia is lent.
        bool is_hinge = false;       ///< A link of no length has no direction, and is two rows along fixed axes.
        std::uint32_t row = none;
    };

    void add(Island<T>& island, LinkId id, Link<T>& link) {
        Member member{id, &link, lesser(std::exchange(link.force, T(0)), link.tension)};
        for (std::size_t end = 0; end < 2; ++end) {
            Actor<T>& actor = island.actor(link.ends[end].body);
            member.actors[end] = &actor;
            member.nodes[end] = actor.first + link.ends[end].mass;
            member.weights[end] = island.nodes.weight[actor.is_rigid() ? actor.hub : member.nodes[end]];
        }
        member.is_hinge = link.length <= Tune::hair * member.actors[0]->surface().skin;
        member.span = link.def.stiffness
                          ? greater(link.length, length(span_between(*island.state, link.ends[0], link.ends[1])))
                          : link.length;
        const bool is_within_rigid = member.actors[0] == member.actors[1] && member.actors[0]->is_rigid();
        if (!is_within_rigid && member.weights[0] + member.weights[1] > 0) members_.push_back(member);
    }

    static Row<T> aim(Island<T>& island, const Member& member, V2<T> axis, T recovery) {
        Nodes<T>& nodes = island.nodes;
        const Link<T>& link = *member.link;
        const auto [first, second] = member.actors;
        const T weight = member.weights[0] + member.weights[1];
        Row<T> row{.span = (first->body->origin - second->body->origin) +
                           (nodes.start[member.nodes[0]] - nodes.start[member.nodes[1]]),
                   .axis = axis,
                   .tolerance = greater(Tune::link_tolerance * link.length, Tune::hair * first->surface().skin / 2),
                   .give = Tune::link_give * weight,
                   .pull_only = link.def.pull_only && !member.is_hinge};
        for (std::size_t end = 0; end < 2; ++end) {
            row.ends[end] = member.actors[end]->handle(nodes, member.nodes[end]);
            member.actors[end]->pushed = true;
            nodes.weight[row.ends[end].a] = member.weights[end];
        }
        if (row.pull_only && row.extent({}) < link.length) {
            row.goal = link.length;
            if (link.def.stiffness) row.give += 1 / greater(*link.def.stiffness * squared(island.h), tiny<T>);
        } else if (link.def.stiffness) {
            row.spring_toward(link.length, *link.def.stiffness, link.def.damping, weight, island.h);
        } else {
            // A link that is jammed or overstretched gives up mending as its force mounts, or it would be a motor
            // without limit.
            const T bearable = Tune::futile_tension * island.state->meters(Tune::earth_gravity) * island.heaviest;
            const T zeal = bearable / greater(absolute(link.tension), bearable);
            row.hold_at(link.length, recovery * zeal,
                        island.state->meters(Tune::link_recovery_speed) * island.h * zeal);
        }
        return row;
    }

    /// Makes each mass heavy enough for the sideways stiffness of its links. With `h`, that mass's move is redone.
    template <class PullOf>
    void lend_inertia(Nodes<T>& nodes, const std::vector<Row<T>>& rows, PullOf pull_of, T h) {
        const auto for_each_end = [&](auto visit) {
            for (const Member& member : members_) {
                if (member.row == none || member.is_hinge || pull_of(member) <= 0) continue;
                for (const Handle<T>& end : rows[member.row].ends) {
                    if (!end.rigid) visit(end.a, pull_of(member) / member.span);
                }
            }
        };
        for_each_end([&](std::uint32_t node, T) { inertia_[node] = 0; });
        for_each_end([&](std::uint32_t node, T inertia) { inertia_[node] += inertia; });
        for_each_end([&](std::uint32_t node, T) {
            // Unbounded, the inertia of a jammed rope and its tension would drive each other up.
            const T excess = nodes.weight[node] * lesser(inertia_[node], most_inertia_);
            if (excess <= 1) return;
            nodes.weight[node] /= excess;
            if (h > 0) nodes.move[node] = lerp(nodes.launch[node] * h, nodes.move[node], 1 / excess);
        });
    }

    std::vector<Member> members_;
    std::vector<T> inertia_;  ///< kg, by node.
    T most_inertia_ = 0;      ///< kg.
};

}  // namespace pliant::detail
