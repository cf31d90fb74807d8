#pragma once

#include <cstdint>
#include <span>

#include <pliant/api/definitions.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/shape_ref.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

/// Water without particles: a region that lifts and drags the part of each body that is in it.
template <Scalar T>
struct BasicPoolDef {
    T density = 1000;        ///< kg/m^2. A body floats if its mass over its area is less, whatever its gravity scale.
    T drag = 3;              ///< 1/s: the force is this x the displaced mass x the speed through the water.
    BasicVec2<T> current{};  ///< m/s, of the water. The region stays where it is.
    Filter filter{};         ///< The bodies that it acts on.
    std::uint64_t user = 0;  ///< The game's own.

    friend bool operator==(const BasicPoolDef&, const BasicPoolDef&) = default;
};

/// A pool of a world.
template <Scalar T, bool Writable = true>
class BasicPoolView {
public:
    BasicPoolView(detail::StatePointer<T, Writable> state, PoolId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicPoolView(BasicPoolView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const;
    [[nodiscard]] PoolId id() const { return id_; }
    [[nodiscard]] BasicPoolDef<T> settings() const;

    /// m, its outline, counter-clockwise. Use them before pools are added or changed.
    [[nodiscard]] std::span<const BasicVec2<T>> points() const;

    /// m^2, of the part of a body that is in the pool, whatever their filters. 0 if either id is stale.
    [[nodiscard]] T submerged_area(BodyId body) const;

    Status set_settings(const BasicPoolDef<T>& def) const
        requires Writable;

    /// Takes what `add_pool` does. It is cheap enough to call at every step, for a tide or for waves.
    Status set_shape(BasicShapeRef<T> shape) const
        requires Writable;

private:
    template <Scalar, bool>
    friend class BasicPoolView;

    detail::StatePointer<T, Writable> state_;
    PoolId id_;
};

using PoolDef = BasicPoolDef<float>;
using PoolView = BasicPoolView<float>;
using ConstPoolView = BasicPoolView<float, false>;

}  // namespace pliant
