#pragma once

#include <cstdint>

#include <pliant/api/definitions.hpp>
#include <pliant/api/ranges.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

/// A collider of a world. Whatever shape it was made from, it reads as a path of points with a radius.
template <Scalar T, bool Writable = true>
class BasicColliderView {
    using Vec = BasicVec2<T>;

public:
    BasicColliderView(detail::StatePointer<T, Writable> state, ColliderId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicColliderView(BasicColliderView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const;
    [[nodiscard]] ColliderId id() const { return id_; }

    /// m.
    [[nodiscard]] Vec position() const;
    /// rad.
    [[nodiscard]] T angle() const;
    /// m/s.
    [[nodiscard]] Vec velocity() const;
    /// rad/s.
    [[nodiscard]] T spin() const;

    /// In world coordinates, with `size()` and `[]`. A circle has one point.
    [[nodiscard]] detail::Computed<detail::ColliderPoints<T>> points(T blend = 1) const;
    /// m.
    [[nodiscard]] T radius() const;
    /// Whether the last point is joined to the first.
    [[nodiscard]] bool is_closed() const;
    /// Whether it is a box or a polygon. Its points then run counter-clockwise.
    [[nodiscard]] bool is_filled() const;

    [[nodiscard]] bool is_sensor() const;
    [[nodiscard]] bool is_enabled() const;
    [[nodiscard]] bool is_erasable() const;
    [[nodiscard]] T friction() const;
    [[nodiscard]] T restitution() const;
    /// m/s, clockwise.
    [[nodiscard]] T surface_speed() const;
    [[nodiscard]] Vec one_way() const;
    [[nodiscard]] Filter filter() const;
    /// Null unless it is a sensor that rides on a body.
    [[nodiscard]] BodyId carrier() const;
    /// Null unless it is part of one.
    [[nodiscard]] TileMapId tile_map() const;
    [[nodiscard]] std::uint64_t user() const;

    /// N that bodies put on it, averaged over the last step.
    [[nodiscard]] Vec force() const;

    /// N m about its position, likewise.
    [[nodiscard]] T torque() const;

    // All that follow are refused for a collider of a tile map, which any change of a tile may replace.

    Status set_user(std::uint64_t user) const
        requires Writable;

    // As in `ColliderDef`.

    Status set_friction(T value) const
        requires Writable;
    Status set_restitution(T value) const
        requires Writable;
    Status set_surface_speed(T value) const
        requires Writable;
    Status set_one_way(Vec value) const
        requires Writable;
    Status set_filter(Filter value) const
        requires Writable;

    /// A disabled collider still moves, but stops nothing, senses nothing and doesn't show in queries.
    Status set_enabled(bool enabled) const
        requires Writable;

    /// Puts it there at once, and sweeps nothing along. It keeps its velocity and spin, unless `move_to` gave them.
    Status teleport(Vec position, T angle) const
        requires Writable;

    /// m/s, from now on.
    Status set_velocity(Vec velocity) const
        requires Writable;

    /// rad/s about its position, from now on.
    Status set_spin(T spin) const
        requires Writable;

    /// Moves it there during the next step, pushing and carrying what it touches. It then stops.
    Status move_to(Vec position, T angle) const
        requires Writable;

private:
    template <Scalar, bool>
    friend class BasicColliderView;

    detail::Viewed<detail::Collider<T>, Writable>& collider() const;

    [[nodiscard]] bool is_stopping() const;
    [[nodiscard]] Status check_changeable() const;

    template <class Value>
    Status set(Value BasicColliderDef<T>::*field, Value value) const;

    template <class Visit>
    void for_each_contact(Visit visit) const;

    Status set_motion(Vec velocity, T spin, bool for_one_step) const
        requires Writable;

    detail::StatePointer<T, Writable> state_;
    ColliderId id_;
};

using ColliderView = BasicColliderView<float>;
using ConstColliderView = BasicColliderView<float, false>;

}  // namespace pliant
