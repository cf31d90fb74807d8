#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/api/skins.hpp>
#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/base/indirect.hpp>
#include <pliant/detail/skins/cage.hpp>

namespace pliant {

namespace detail {

/// Where a rider sits.
template <Scalar T>
struct Saddle {
    V2<T> point;  ///< m, in the blueprint.
    Cage<T> cage;
    Binding<T> binding;

    void mount_nearest(const State<T>& state, std::span<const BodyId> bodies) {
        T least = 0;
        for (const BodyId id : bodies) {
            Cage<T> candidate(state, id);
            const Foot<T> foot = candidate.mesh().nearest(point);
            if (id != bodies.front() && foot.distance >= least) continue;
            least = foot.distance;
            binding = candidate.bind(foot, point);
            cage = std::move(candidate);
        }
    }
};

}  // namespace detail

template <Scalar T>
Result<BasicRider<T>> BasicRider<T>::create(const BasicWorld<T>& world, BodyId body, BasicVec2<T> point) {
    detail::Check check = detail::check_body(detail::state_of(world), body);
    if (check.bounded(point, "rider: the point must be finite and in range").failed()) return check.error();
    BasicRider rider;
    rider.saddle_->point = point;
    rider.saddle_->mount_nearest(detail::state_of(world), {&body, 1});
    return rider;
}

template <Scalar T>
BodyId BasicRider<T>::body() const {
    return saddle_->cage.id();
}

template <Scalar T>
Result<BasicPlacement<T>> BasicRider<T>::placement(const BasicWorld<T>& world, T blend) const {
    if (const Status status = saddle_->cage.fits(detail::state_of(world)); !status) return status.error();
    const detail::Body<T>& mount = detail::state_of(world).bodies[body()];
    const detail::Posture<T> posture(mount, saddle_->cage.mesh(), blend);
    const auto [position, x, y] = saddle_->binding.carried([&](std::uint32_t node) { return posture.frame(node); });
    const BasicVec2<T> rotation = (mount.scale.x < 0 ? -x : x) - perp(y);
    return BasicPlacement<T>{mount.origin + position, detail::angle_near(rotation, posture.angle())};
}

template <Scalar T>
void BasicRider<T>::follow(const BasicWorld<T>& world, std::span<const Piece> pieces) {
    const detail::State<T>& state = detail::state_of(world);
    if (!needs_following(state, saddle_->cage, pieces, [&](BodyId id) { return id == body(); })) return;
    if (pieces.empty() && !world.body(body())) return;
    std::vector<BodyId> heirs{body()};
    add_heirs(state, pieces, heirs);
    saddle_->mount_nearest(state, heirs);
}

template <Scalar T>
Status BasicRider<T>::move_to(const BasicWorld<T>& world, std::span<const BodyId> bodies) {
    const detail::Check input = detail::check_bodies(detail::state_of(world), bodies);
    if (!input.failed()) saddle_->mount_nearest(detail::state_of(world), bodies);
    return input.status();
}

}  // namespace pliant
