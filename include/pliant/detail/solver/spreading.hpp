#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/solver/hardening.hpp>

namespace pliant::detail {

inline namespace PLIANT_TARGET {

/// Rows push the bare masses of an implicit body, and after each sweep this has its matrix spread that, as `spread`
/// would. The body gives way less than the rows assume, so no sweep overshoots.
template <Scalar T>
class Spreading {
public:
    void clear(const Nodes<T>& nodes) {
        members_.clear();
        for (auto* array : {&twists_, &raw_, &filtered_}) array->resize(nodes.x.size());
    }

    /// Returns its cost in a sweep, in contacts.
    std::size_t add(const Nodes<T>& nodes, SolverBody<T>& own) {
        const V2<T>* x = &nodes.x[own.first];
        V2<T>* twist = &twists_[own.first];
        const WholeMotion<T> whole = whole_motion(own.parts().shape, x, x);
        members_.push_back({&own, whole.center, own.parts().pinned ? T(0) : 1 / greater(whole.gyration, tiny<T>)});
        for (std::uint32_t i = 0; i < own.count; ++i) twist[i] = perp(x[i] - whole.center);
        if (!own.parts().pinned) own.body->prepared.effective_mass.filter(twist);
        return own.count * (1 + static_cast<std::size_t>(own.parts().pace.band.value_or(0)) / width);
    }

    /// Spreads what the masses have gained since `before`. Returns the change in the sum of impulse x change of
    /// velocity.
    T run(Nodes<T>& nodes, const V2<T>* before) {
        T work = 0;
        for (Member& member : members_) {
            member.change = is_near_onset(*member.own) ? inward_push(nodes, *member.own, before) : T(0);
            member.own->inward_push += member.change;
            work += spread_one(nodes, member, before + member.own->first);
        }
        return work;
    }

    void rescale(T share) {
        for (Member& member : members_) member.own->inward_push -= member.change * (1 - share);
    }

    void extrapolate(T momentum) {
        for (Member& member : members_) {
            member.own->inward_push += member.heading * momentum;
            member.heading = member.change + member.heading * momentum;
        }
    }

private:
    struct Member {
        SolverBody<T>* own;
        V2<T> center;
        T inverse_gyration;         ///< 1/m^2, or 0 if it is pinned.
        T change = 0, heading = 0;  ///< Of its `inward_push`.
    };

    /// Taking the spin out first, as `spread` does, would leave no mass without a push. So its effect is taken out
    /// after.
    PLIANT_FLATTEN T spread_one(Nodes<T>& nodes, const Member& member, const V2<T>* before) {
        const SolverBody<T>& own = *member.own;
        const V2<T>*x = &nodes.x[own.first], *twist = &twists_[own.first];
        const T *shares = own.parts().shape.shares.data(), *inverse_mass = &nodes.inverse_mass[own.first];
        V2<T>*v = &nodes.v[own.first], *raw = &raw_[own.first], *filtered = &filtered_[own.first];
        const V2<T> center = member.center;
        Sum<T> moment, lost_moment, work;
        VectorSum<T> lost;
        for_lanes<T>(own.count, [&](auto at) {
            const auto gain = at(v) - at(before);
            at.set(raw, gain);
            moment += cross(at(x) - at.all(center), gain) * at(shares);
        });
        own.body->prepared.effective_mass.filter_few(raw, filtered);
        const T spin = moment.total() * member.inverse_gyration;
        for_lanes<T>(own.count, [&](auto at) {
            const auto lack = at(raw) - at(filtered) + at(twist) * at.all(spin);
            at.set(filtered, lack);
            lost += lack * at(shares);
            lost_moment += cross(at(x) - at.all(center), lack) * at(shares);
        });
        const V2<T> shift = own.parts().pinned ? V2<T>{} : lost.total();
        const T turn = lost_moment.total() * member.inverse_gyration;
        for_lanes<T>(own.count, [&](auto at) {
            const auto change = at.all(shift) + perp(at(x) - at.all(center)) * at.all(turn) - at(filtered);
            at.set(v, at(v) + change);
            work += dot(at(raw), change) / greater(at(inverse_mass), at.all(tiny<T>));
        });
        return work.total();
    }

    std::vector<Member> members_;
    std::vector<V2<T>> twists_;  ///< By node: what the matrix makes of a unit of spin.
    std::vector<V2<T>> raw_, filtered_;
};

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
