#pragma once

#include <cstddef>
#include <vector>

#include <pliant/detail/base/geometry/crossing.hpp>
#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/self_collision.hpp>
#include <pliant/detail/state/edits.hpp>

// Contacts hold a crossed outline as firmly as a sound one, and so may its own springs. One that stays crossed is drawn
// toward its rest shape, ever faster, until it is not. That gives it no speed.

namespace pliant::detail {

template <Scalar T>
class Untangler {
public:
    /// Before a step. The body is prepared, and awake.
    void tend(State<T>& state, BodyId id) {
        Body<T>& body = state.bodies[id];
        History<T>& history = body.history;
        if (body.rigid || !body.def.self_collision || body.ring_ends.empty()) return;
        const T dt = state.settings.time_step;
        history.unchecked_time += dt;
        const bool may_fall_asleep = history.still_time + dt >= Tune::sleep_time;
        if (history.crossed_time == 0 && !may_fall_asleep && history.unchecked_time < Tune::sleep_time / 2) return;
        history.unchecked_time = 0;
        history.crossed_time = is_tangled(body) ? history.crossed_time + dt : 0;
        if (history.crossed_time <= Tune::longest_stuck) return;

        const T share = lesser((history.crossed_time - Tune::longest_stuck) / Tune::untangling_time, T(1));
        std::vector<V2<T>>& x = body.masses.positions;
        const Pose<T> pose = best_fit(body.prepared.shape, x.data());
        moves_.assign(x.size(), {});
        for (std::size_t i = 0; i < x.size(); ++i) {
            if (body.masses.inverse_mass[i] > 0)
                moves_[i] = (pose.place(body.prepared.shape.offsets[i]) - x[i]) * share;
        }
        keep_from_colliders(state, id);
        for (std::size_t i = 0; i < x.size(); ++i) x[i] += moves_[i];
        mark_moved(state, id);
    }

private:
    using Tune = Tuning<T>;

    /// The shape gives way to them as a whole. Where it has no room for that, a mass that would cross one stays put.
    void keep_from_colliders(const State<T>& state, BodyId id) {
        constexpr int walls_of_corner = 2;
        const Body<T>& body = state.bodies[id];
        const SweptBody<T> moving{&body, body.masses.positions.data(), moves_.data()};
        // No shift is longer than the move that it turns back.
        T farthest = 0;
        for (const V2<T> move : moves_) farthest = greater(farthest, length(move));
        const Box<T> region = inflated(bounds_of(moving.x, moves_.size()), farthest * (1 << walls_of_corner));
        walls_.clear();
        gather_walls(state, id, inflated(region, body.prepared.surface.skin), parts_, walls_,
                     [](const Collider<T>&, const Pairing&) { return true; });
        for (int wall = 0; wall < walls_of_corner; ++wall) {
            V2<T> shift{};
            guard_.stop_crossings(moving, walls_, [&](MassIndex, V2<T> change, V2<T>) {
                if (length_squared(change) > length_squared(shift)) shift = change;
            });
            for (std::size_t i = 0; i < moves_.size(); ++i) {
                if (body.masses.inverse_mass[i] > 0) moves_[i] += shift;
            }
        }
        guard_.stop_crossings(moving, walls_, [&](MassIndex mass, V2<T>, V2<T>) { moves_[mass] = {}; });
    }

    /// A morph or a removed mass may have left even the rest shape crossed.
    bool is_tangled(const Body<T>& body) {
        return !is_limp(body) && is_crossed(body, body.masses.positions) && !is_crossed(body, body.masses.rest);
    }

    bool is_crossed(const Body<T>& body, const std::vector<V2<T>>& x) {
        if (star_clearance<T>({&body, x.data()}) > 0) return false;
        if (area_within(body, x) < 0) return true;  // An outline that is wholly inside out has no edges that cross.
        lines_.clear();
        for_each_ring_point(body, [&](SurfacePoint point) { lines_.push_back({x[point.at], x[point.after]}); });
        return find_crossing<T>(lines_, Tune::least_thickness * body.prepared.surface.skin, shortlist_).has_value();
    }

    std::vector<Line<T>> lines_;
    Shortlist<T> shortlist_;
    std::vector<V2<T>> moves_;  ///< m, of each mass.
    std::vector<ColliderPart> parts_;
    std::vector<Wall<T>> walls_;
    Guard<T> guard_;
};

}  // namespace pliant::detail
