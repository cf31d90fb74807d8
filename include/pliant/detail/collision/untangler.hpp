#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/detail/base/geometry/crossing.hpp>
#include <pliant/detail/collision/guard.hpp>
#include <pliant/detail/collision/self_collision.hpp>
#include <pliant/detail/state/edits.hpp>

// Contacts hold a crossed outline as firmly as a sound one, and so may its own springs. One that stays crossed is drawn
// toward its rest shape, ever faster and ever farther from the crossing, until it is not. That gives it no speed, but
// it lifts what has sagged, so it must take no more of the body than it needs.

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
        const std::optional<Box<T>> tangle = find_tangle(body);
        history.crossed_time = tangle ? history.crossed_time + dt : 0;
        if (!tangle || history.crossed_time <= Tune::longest_stuck) return;

        const T share = lesser((history.crossed_time - Tune::longest_stuck) / Tune::untangling_time, T(1));
        std::vector<V2<T>>& x = body.masses.positions;
        const T least = half_perimeter(*tangle) + body.prepared.surface.edge_length;
        const T most = 2 * half_perimeter(bounds_of(x.data(), x.size()));
        plan_moves(body, middle(*tangle), least + most * squared(share), share);
        keep_from_colliders(state, id);
        for (std::size_t i = 0; i < x.size(); ++i) x[i] += moves_[i];
        mark_moved(state, id);
    }

private:
    using Tune = Tuning<T>;

    /// Each mass within `radius` of `center` goes a share of the way to its place in the best fit of just those.
    void plan_moves(const Body<T>& body, V2<T> center, T radius, T share) {
        const std::vector<V2<T>>& x = body.masses.positions;
        const RestShape<T>& whole = body.prepared.shape;
        const auto nearness = [&](std::size_t i) { return greater(1 - squared(length(x[i] - center) / radius), T(0)); };
        part_ = whole;
        T total = 0;
        for (std::size_t i = 0; i < x.size(); ++i) total += part_.shares[i] *= nearness(i);
        for (T& each : part_.shares) each /= greater(total, tiny<T>);
        const V2<T> rest_center = mean_of(part_, whole.offsets.data());
        for (V2<T>& offset : part_.offsets) offset -= rest_center;

        const Pose<T> pose = best_fit(part_, x.data());
        moves_.assign(x.size(), {});
        for (std::size_t i = 0; i < x.size(); ++i) {
            if (body.masses.inverse_mass[i] > 0)
                moves_[i] = (pose.place(part_.offsets[i]) - x[i]) * (share * nearness(i));
        }
    }

    /// The shape gives way to them as a whole. Where it has no room for that, a mass that would cross one stays put.
    void keep_from_colliders(const State<T>& state, BodyId id) {
        constexpr int walls_of_corner = 2;
        const Body<T>& body = state.bodies[id];
        const SweptBody<T> moving{&body, body.masses.positions.data(), moves_.data(),
                                  static_cast<std::uint32_t>(moves_.size())};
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
    std::optional<Box<T>> find_tangle(const Body<T>& body) {
        if (is_limp(body)) return {};
        const std::optional<Box<T>> found = find_tangle(body, body.masses.positions);
        return found && !find_tangle(body, body.masses.rest) ? found : std::nullopt;
    }

    /// The bounds of an edge that crosses another; or of all, for an outline that is wholly inside out.
    std::optional<Box<T>> find_tangle(const Body<T>& body, const std::vector<V2<T>>& x) {
        if (star_clearance<T>({&body, x.data()}) > 0) return {};
        if (area_within(body, x) < 0) return bounds_of(x.data(), x.size());
        lines_.clear();
        for_each_ring_point(body, [&](SurfacePoint point) { lines_.push_back({x[point.at], x[point.after]}); });
        const auto line = find_crossing<T>(lines_, Tune::least_thickness * body.prepared.surface.skin, shortlist_);
        return line ? std::optional(box_around(lines_[*line][0], lines_[*line][1])) : std::nullopt;
    }

    RestShape<T> part_;
    std::vector<Line<T>> lines_;
    Shortlist<T> shortlist_;
    std::vector<V2<T>> moves_;  ///< m, of each mass.
    std::vector<ColliderPart> parts_;
    std::vector<Wall<T>> walls_;
    Guard<T> guard_;
};

}  // namespace pliant::detail
