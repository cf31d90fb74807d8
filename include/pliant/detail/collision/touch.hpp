#pragma once

#include <cstdint>
#include <utility>

#include <pliant/detail/collision/pair.hpp>

// One contact and how it is solved. Pushes are in kg m: a force times the square of the substep.

namespace pliant::detail {

template <Scalar T>
struct Touch {
    Handle<T> first;   ///< On the pair's first party.
    Handle<T> second;  ///< On the other, or on a collider.
    V2<T> normal{};    ///< Into the first.
    T gap = 0;         ///< m, when the substep began. Negative if the two are too near.
    T friction = 0;
    T restitution = 0;
    T normal_push = 0;
    T friction_push = 0;
    bool stiff = false;  ///< It competes with others, so it starts from its last push and gets more than one pass.

    // For the ledger.
    V2<T> sum{};    ///< Of its pushes on the first.
    V2<T> point{};  ///< In the first's frame.
    T speed = 0;    ///< m/s, of the approach when it was found.
    std::uint32_t candidate = 0;
    std::uint64_t feature = 0;  ///< Names its point and its edge.

    [[nodiscard]] PLIANT_INLINE V2<T> relative(const V2<T>* field) const {
        return first.read(field) - second.read(field);
    }

    PLIANT_INLINE void push(V2<T>* field, const T* weight, V2<T> impulse) const {
        first.push(field, weight, impulse);
        second.push(field, weight, -impulse);
    }

    /// The push that makes one unit of relative motion along `along`; 0 if neither side can move.
    [[nodiscard]] PLIANT_INLINE T mass(const T* weight, V2<T> along) const {
        const T mobility = first.mobility(weight, along) + second.mobility(weight, along);
        return mobility > 0 ? 1 / mobility : 0;
    }

    [[nodiscard]] V2<T> total_push() const { return normal * normal_push + perp(normal) * friction_push; }
};

/// How far a contact may close in a substep. What is too near parts slowly, since that stays in the velocity.
template <Number R>
PLIANT_INLINE R room_for(R gap, R h, R recovery_speed) {
    const R recovery = lesser(-gap * R(Tuning<Lane<R>>::recovery_rate), recovery_speed) * h;
    return greater(gap, lesser(-recovery, R(0)));
}

/// Corrects the moves so that the two don't close by more than `room`, and slip only as Coulomb's law allows.
template <Scalar T>
PLIANT_INLINE void project(Touch<T>& touch, T room, V2<T>* move, const T* weight) {
    const V2<T> normal = touch.normal;
    const V2<T> tangent = perp(normal);
    const V2<T> relative = touch.relative(move);
    const T excess = -(room + dot(relative, normal));
    if (excess <= 0 && touch.normal_push == 0) return;

    const T mass = touch.mass(weight, normal);
    const T normal_push = greater(touch.normal_push + excess * mass, T(0));
    V2<T> change = normal * (normal_push - touch.normal_push);
    T stopping_push = -dot(relative, tangent) * mass;
    if (touch.first.rigid || touch.second.rigid) {
        // A push along the normal turns a rigid body, and so changes the slip.
        touch.push(move, weight, std::exchange(change, {}));
        stopping_push = -dot(touch.relative(move), tangent) * touch.mass(weight, tangent);
    }
    const T grip = touch.friction * normal_push;
    const T friction_push = clamped(touch.friction_push + stopping_push, -grip, grip);
    touch.push(move, weight, change + tangent * (friction_push - touch.friction_push));
    touch.normal_push = normal_push;
    touch.friction_push = friction_push;
}

/// Removes what approach an integrator left in the velocities, and makes the two part at `rebound` m/s at least.
/// Returns the push that this took.
template <Scalar T>
V2<T> match_velocities(const Touch<T>& touch, Nodes<T>& nodes, T rebound, T h) {
    V2<T>* v = nodes.v.data();
    const T* weight = nodes.weight.data();
    const V2<T> tangent = perp(touch.normal);
    const T kick = greater(rebound - dot(touch.relative(v), touch.normal), T(0)) * touch.mass(weight, touch.normal);
    touch.push(v, weight, touch.normal * kick);

    const T grip = touch.friction * (touch.normal_push / h + kick);
    const T used = touch.friction_push / h;
    const T rub = clamped(used - dot(touch.relative(v), tangent) * touch.mass(weight, tangent), -grip, grip) - used;
    touch.push(v, weight, tangent * rub);
    return (touch.normal * kick + tangent * rub) * h;
}

}  // namespace pliant::detail
