#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/math/angle.hpp>
#include <pliant/render/cage.hpp>
#include <pliant/render/placement.hpp>
#include <pliant/world/world.hpp>

namespace pliant {

/// A point that moves and turns with the part of a body that it is on, such as an eye or a hat. It has no mass.
template <Scalar T>
class BasicRider {
public:
    BasicRider() = default;

    /// `point` is in the coordinates of the body's blueprint, and may lie outside the body.
    static Result<BasicRider> create(const BasicWorld<T>& world, BodyId body, BasicVec2<T> point) {
        detail::Check check = detail::check_body(detail::state_of(world), body);
        if (check.bounded(point, "rider: the point must be finite and in range").failed()) return check.error();
        BasicRider rider;
        rider.point_ = point;
        rider.mount_nearest(detail::state_of(world), {body});
        return rider;
    }

    /// The one that it is on now.
    [[nodiscard]] BodyId body() const { return cage_.id(); }

    /// Its angle is 0 as in the blueprint, and counts on through whole turns.
    [[nodiscard]] Result<BasicPlacement<T>> placement(const BasicWorld<T>& world, T blend = 1) const {
        if (const Status status = cage_.fits(detail::state_of(world)); !status) return status.error();
        const detail::Body<T>& mount = detail::state_of(world).bodies[body()];
        const detail::Posture<T> posture(mount, cage_.mesh(), blend);
        const auto [position, x, y] = binding_.carried([&](std::uint32_t node) { return posture.frame(node); });
        const BasicVec2<T> rotation = (mount.scale.x < 0 ? -x : x) - perp(y);
        return BasicPlacement<T>{mount.origin + position, detail::angle_near(rotation, posture.angle())};
    }

    /// Moves to the piece that has its point, or else to the nearest. With no piece left, it stays stale.
    void follow(const BasicWorld<T>& world, std::span<const Piece> pieces) {
        const detail::State<T>& state = detail::state_of(world);
        if (!needs_following(state, cage_, pieces, [&](BodyId id) { return id == body(); })) return;
        if (pieces.empty() && !world.body(body())) return;
        std::vector<BodyId> heirs{body()};
        add_heirs(state, pieces, heirs);
        mount_nearest(state, heirs);
    }

private:
    void mount_nearest(const detail::State<T>& state, const std::vector<BodyId>& bodies) {
        T least = 0;
        for (const BodyId id : bodies) {
            detail::Cage<T> cage(state, id);
            const detail::Foot<T> foot = cage.mesh().nearest(point_);
            if (id != bodies.front() && foot.distance >= least) continue;
            least = foot.distance;
            binding_ = cage.bind(foot, point_);
            cage_ = std::move(cage);
        }
    }

    BasicVec2<T> point_;
    detail::Cage<T> cage_;
    detail::Binding<T> binding_;
};

using Rider = BasicRider<float>;

}  // namespace pliant
