#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/row.hpp>
#include <pliant/detail/solver/thread_results.hpp>

// An island's links, as two rows each. They come first among the rows.
//
// A taut link is also stiff across, by its tension over its length, and on a light rope that is far too stiff for a
// substep. So the second row takes it implicitly (Tournier and others 2015). It acts only on turning that differs from
// the link's recent turning, so it calms a zigzag and leaves a swing alone.

namespace pliant::detail {

template <Scalar T>
class LinkRows {
public:
    void begin_step(Island<T>& island, Rows<T>& rows) {
        members_.clear();
        for (const SolverBody<T>& own : island.bodies) {
            for (const LinkId id : own.body->links) {
                Link<T>& link = island.state->links[id];
                const auto is_out = [&](MassRef end) { return island.state->bodies[end.body].is_out(); };
                if (is_out(link.ends[0]) || is_out(link.ends[1])) {
                    link.force = link.tension = 0;
                } else if (link.ends[0].body == own.id) {
                    add(island, id, link, rows);
                }
            }
        }
    }

    /// Unless it `moves` the masses, a solve only sets their final velocities.
    void aim(Island<T>& island, Rows<T>& rows, bool moves) {
        for (Member& member : members_) aim(island, member, rows, moves);
    }

    [[nodiscard]] bool has(std::uint32_t row) const { return row / 2 < members_.size(); }

    /// Fits the link whose first row this is, if any, to what a solve has found. True if the matrix has changed.
    bool stiffen(const Island<T>& island, Rows<T>& rows, std::uint32_t row) {
        if (!has(row) || row % 2 == 1) return false;
        Member& member = members_[row / 2];
        const T load = absolute(rows.list[row].impulse);
        if (member.length == 0 || load <= 2 * member.load || is_slight(island, member, load)) return false;
        set_stiffness(island, member, load, rows);
        return true;
    }

    /// Likewise for how it turns, which lengthens it.
    bool straighten(const Island<T>& island, Rows<T>& rows, std::uint32_t row) {
        if (!has(row) || row % 2 == 1 || !members_[row / 2].curves) return false;
        Member& member = members_[row / 2];
        const T change =
            curving(island, member, rows.velocity_of(rows.list[row + 1], island.nodes.v.data())) - member.curving;
        if (absolute(change) * island.h < Tune::slop * member.length / 32) return false;
        member.curving += change;
        rows.list[row].bias += change;
        if (!member.link->def.stiffness)
            rows.list[row].compliance = greater(rows.list[row].compliance, member.curving / rows.strongest);
        return true;
    }

    /// After a solve.
    void record(const Island<T>& island, const Rows<T>& rows, bool moves) {
        constexpr T smoothing = T(0.5);
        for (const Member& member : members_) {
            Link<T>& link = *member.link;
            const Row<T>* own = &rows.list[member.row];
            const T pull = member.is_hinge ? length(V2<T>{own[0].impulse, own[1].impulse}) : -own[0].impulse;
            link.tension = is_finite(pull) ? pull / island.solve_time() : 0;
            link.force += link.tension * (island.solve_time() / island.state->settings.time_step);
            if (!moves || member.length == 0) continue;
            const T turn_rate = rows.velocity_of(own[1], island.nodes.v.data()) / member.length;
            link.turn_rate = is_finite(turn_rate) ? link.turn_rate + (turn_rate - link.turn_rate) * smoothing : 0;
        }
    }

    /// Breaks the one that is farthest past its limit, if any is. That may well relieve the others.
    void end_step(ThreadResults<T>& results) const {
        const Member* worst = nullptr;
        T most = 1;
        for (const Member& member : members_) {
            const Link<T>& link = *member.link;
            const auto& limit = link.force > 0 ? link.def.breaking_tension : link.def.breaking_compression;
            if (!limit || absolute(link.force) <= most * *limit) continue;
            most = absolute(link.force) / greater(*limit, tiny<T>);
            worst = &member;
        }
        if (worst)
            results.broken_links.push_back({worst->id, worst->link->ends, worst->link->force, worst->link->def.user});
    }

private:
    using Tune = Tuning<T>;

    struct Member {
        LinkId id;
        Link<T>* link;
        std::array<SolverBody<T>*, 2> bodies;
        std::uint32_t row;  ///< The first of its two.
        bool is_hinge;      ///< A link of no length has no direction, and is two rows along fixed axes.
        bool curves = false;
        T length = 0;        ///< m, as it lies; or 0 if it has no row across it.
        T inverse_mass = 0;  ///< 1/kg, of its ends.
        T load = 0;          ///< N s, that its stiffness across is for.
        T curving = 0;       ///< m/s, of its bias.
    };

    void add(Island<T>& island, LinkId id, Link<T>& link, Rows<T>& rows) {
        link.force = 0;
        const std::array bodies{&island[link.ends[0].body], &island[link.ends[1].body]};
        if (bodies[0] == bodies[1] && bodies[0]->is_rigid) return;
        const bool is_hinge = link.length <= Tune::rounding * bodies[0]->surface().skin;
        members_.push_back({id, &link, bodies, static_cast<std::uint32_t>(rows.list.size()), is_hinge});
        rows.list.push_back({.impulse = is_hinge ? T(0) : -link.tension * island.solve_time()});
        rows.list.emplace_back();
    }

    /// Starts a row for the first end's velocity against the second's.
    static Row<T>& begin_row(Island<T>& island, const Member& member, Rows<T>& rows, std::uint32_t number, V2<T> axis,
                             bool moves) {
        Row<T>& row = rows.begin(number);
        for (std::size_t end = 0; end < 2; ++end, axis = -axis) {
            const SolverBody<T>& own = *member.bodies[end];
            const MassIndex mass = member.link->ends[end].mass;
            const V2<T> point = island.nodes.x[own.first + mass];
            if (!own.is_rigid) rows.add_term(own.first + mass, axis, own.model->masses.inverse_mass[mass] > 0);
            if (member.bodies[0] == member.bodies[1]) continue;
            rows.add_whole(island.nodes, own, point, axis);
            if (moves) row.bias += dot(curving_of(island, own, point), axis);
        }
        return row;
    }

    void aim(Island<T>& island, Member& member, Rows<T>& rows, bool moves) const {
        Link<T>& link = *member.link;
        const auto [first, second] = member.bodies;
        for (SolverBody<T>* own : member.bodies) {
            own->is_swept = true;
            if (own->is_rigid) locate(island.nodes, *own);
        }
        const V2<T> span = (first->origin - second->origin) + (island.nodes.x[first->first + link.ends[0].mass] -
                                                               island.nodes.x[second->first + link.ends[1].mass]);
        const bool is_directed = !member.is_hinge && has_direction(span);
        const V2<T> axis = is_directed ? normalized(span) : V2<T>{1, 0};
        Row<T>& along = begin_row(island, member, rows, member.row, axis, moves);
        Row<T>& across = begin_row(island, member, rows, member.row + 1, perp(axis), moves);
        member.inverse_mass = rows.inverse_mass_of(along, island.nodes);
        member.length = is_directed ? greater(dot(span, axis), link.length) : T(0);
        member.curves = moves && is_directed;
        member.curving = 0;

        if (first->is_broken || second->is_broken || member.inverse_mass == 0) {
            member.length = 0;
            member.curves = false;
            for (Row<T>* row : {&along, &across}) row->turn_off();
            return;
        }
        if (member.is_hinge) {
            hold(island, member, rows, across, span.y, moves);
        } else {
            if (link.tension == 0 && is_directed)
                link.turn_rate = rows.velocity_of(across, island.nodes.v.data()) / member.length;
            if (member.curves) along.bias += member.curving = curving(island, member, link.turn_rate * member.length);
            across.impulse = 0;
            set_stiffness(island, member, greater(absolute(along.impulse), member.load / 2), rows);
        }
        hold(island, member, rows, along, dot(span, axis) - link.length, moves);
    }

    static void hold(const Island<T>& island, const Member& member, const Rows<T>& rows, Row<T>& row, T error,
                     bool moves) {
        constexpr T nearly_taut = T(0.01);
        const Link<T>& link = *member.link;
        const bool pulls_only = link.def.pull_only && !member.is_hinge;
        if (pulls_only) {
            row.limit(-T(ScalarLimits<T>::strength), 0);
            row.is_eager = error > -nearly_taut * link.length;
        }
        if (pulls_only && error < 0) {
            row.bias += error / island.h;
            if (link.def.stiffness) row.compliance = 1 / greater(*link.def.stiffness * squared(island.h), tiny<T>);
        } else if (link.def.stiffness) {
            row.make_spring(error, *link.def.stiffness, link.def.damping, member.inverse_mass, island);
        } else if (moves) {
            rows.mend(row, error, Tune::rounding * member.bodies[0]->surface().skin,
                      island.state->meters(Tune::recovery_speed), island.h);
        }
    }

    /// m/s, at which moving across at `speed` lengthens it over the substep. Far more would be beyond a linear solve.
    static T curving(const Island<T>& island, const Member& member, T speed) {
        const T turn = lesser(absolute(speed) * island.h / member.length, T(0.5));
        return squared(turn) * member.length / (2 * island.h);
    }

    /// Whether its ends are too heavy for such a load to swing them within a substep.
    static bool is_slight(const Island<T>& island, const Member& member, T load) {
        return 16 * load * island.h * member.inverse_mass <= member.length;
    }

    static void set_stiffness(const Island<T>& island, Member& member, T load, Rows<T>& rows) {
        Row<T>& across = rows.list[member.row + 1];
        member.load = load;
        if (member.length == 0 || is_slight(island, member, load)) return across.turn_off();
        across.is_limited = false;
        across.is_active = true;
        across.bias = -member.link->turn_rate * member.length;
        across.compliance = member.length / (island.h * load);
    }

    std::vector<Member> members_;
};

}  // namespace pliant::detail
