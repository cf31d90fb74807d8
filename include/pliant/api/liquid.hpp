#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <pliant/api/definitions.hpp>
#include <pliant/api/ranges.hpp>
#include <pliant/api/result.hpp>
#include <pliant/api/shape_ref.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

/// A color, with each part from 0 to 255.
struct Rgba {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    friend constexpr bool operator==(const Rgba&, const Rgba&) = default;
};

/// A kind of liquid. It is a slab 1 m deep, like a solid. The defaults are for a world in meters: `units_per_meter`
/// doesn't scale them.
template <Scalar T>
struct BasicLiquidDef {
    T spacing = T(0.1);        ///< m. A particle stands for a square this wide. All liquids of a world have the same.
    T density = 1000;          ///< kg/m^2.
    T viscosity = 0;           ///< m^2/s. At a game's scale water is 0, oil 0.1 and honey 3.
    T surface_tension = 0;     ///< N/m. At the default spacing and density, 200 makes drops.
    Rgba color{64, 148, 230};  ///< Of new particles.
    T mixing = 0;              ///< 1/s, at which a particle takes on its neighbors' color. The lesser of two counts.
    T gravity_scale = 1;       ///< Multiplies the world's gravity.
    Filter filter{};           ///< The bodies, colliders and other liquids that it meets. It always meets itself.
    std::uint64_t user = 0;    ///< The game's own.

    friend bool operator==(const BasicLiquidDef&, const BasicLiquidDef&) = default;
};

/// How new particles start.
template <Scalar T>
struct BasicParticleDef {
    BasicVec2<T> velocity{};      ///< m/s.
    std::optional<Rgba> color{};  ///< By default the liquid's.
    std::optional<T> lifetime{};  ///< s, after which they are removed.
};

/// A particle's place among those of its liquid, counting from 0. Removing particles keeps the order of the rest.
using ParticleIndex = std::uint32_t;

namespace detail {

template <Scalar T>
struct Liquid;

template <Scalar T>
struct ParticlePoints {
    const Liquid<T>* liquid = nullptr;
    T blend = 1;

    BasicVec2<T> operator()(std::size_t index) const;
};

template <Scalar T>
struct ParticleVelocities {
    const Liquid<T>* liquid = nullptr;

    BasicVec2<T> operator()(std::size_t index) const;
};

template <Scalar T>
struct ParticleColors {
    const Liquid<T>* liquid = nullptr;

    Rgba operator()(std::size_t index) const;
};

}  // namespace detail

/// A liquid of a world, and its particles.
template <Scalar T, bool Writable = true>
class BasicLiquidView {
    using Vec = BasicVec2<T>;

public:
    BasicLiquidView(detail::StatePointer<T, Writable> state, LiquidId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicLiquidView(BasicLiquidView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const;
    [[nodiscard]] LiquidId id() const { return id_; }
    [[nodiscard]] BasicLiquidDef<T> settings() const;

    [[nodiscard]] std::size_t particle_count() const;
    /// m^2, of all the particles at rest.
    [[nodiscard]] T area() const;
    /// kg.
    [[nodiscard]] T mass() const;
    /// Whether all its particles sleep. Their colors then stop mixing.
    [[nodiscard]] bool is_asleep() const;
    [[nodiscard]] BasicEnergy<T> energy() const;

    // One for each particle, with `size()` and `[]`. Use them before liquids or particles are added or removed.

    /// m. See `Clock::blend`.
    [[nodiscard]] detail::Computed<detail::ParticlePoints<T>> positions(T blend = 1) const;
    /// m/s.
    [[nodiscard]] detail::Computed<detail::ParticleVelocities<T>> velocities() const;
    [[nodiscard]] detail::Computed<detail::ParticleColors<T>> colors() const;

    /// Of the particles whose centers are in `shape`. A segment or an open chain is one spacing wide. The result
    /// converts to true even for none, so compare its value.
    [[nodiscard]] Result<std::size_t> count(BasicShapeRef<T> shape) const;
    /// Lists as many of those as fit in `room`, in order, and returns the part that it filled.
    [[nodiscard]] Result<std::span<ParticleIndex>> find(BasicShapeRef<T> shape, std::span<ParticleIndex> room) const;

    /// The spacing can't change while the world has particles or other liquids.
    Status set_settings(const BasicLiquidDef<T>& def) const
        requires Writable;

    /// Adds the area of `shape`, less the bodies and colliders in it. Returns how many particles that is.
    /// Its outline must not cross itself.
    Result<std::size_t> fill(BasicShapeRef<T> shape, const BasicParticleDef<T>& def = {}) const
        requires Writable;

    /// Adds what flows through `mouth` in one step, at the velocity of `def`. Call it before each step for a stream.
    Result<std::size_t> pour(const BasicSegment<T>& mouth, const BasicParticleDef<T>& def) const
        requires Writable;

    /// At `position` in m, even if something is there.
    Result<ParticleIndex> add_particle(Vec position, const BasicParticleDef<T>& def = {}) const
        requires Writable;

    /// Removes the particles in `shape`, and returns how many they were.
    Result<std::size_t> drain(BasicShapeRef<T> shape) const
        requires Writable;

    /// m/s^2, on the particles in `shape`, for the next step.
    Status accelerate(BasicShapeRef<T> shape, Vec acceleration) const
        requires Writable;

    /// m/s.
    Status set_velocity(ParticleIndex particle, Vec velocity) const
        requires Writable;
    Status set_color(ParticleIndex particle, Rgba color) const
        requires Writable;

private:
    template <Scalar, bool>
    friend class BasicLiquidView;

    [[nodiscard]] detail::Viewed<detail::Liquid<T>, Writable>* liquid() const;

    /// Calls `visit(index)` for each particle in `shape`.
    template <class Visit>
    Status for_each_in(BasicShapeRef<T> shape, Visit visit) const;

    detail::StatePointer<T, Writable> state_;
    LiquidId id_;
};

using LiquidDef = BasicLiquidDef<float>;
using ParticleDef = BasicParticleDef<float>;
using LiquidView = BasicLiquidView<float>;
using ConstLiquidView = BasicLiquidView<float, false>;

}  // namespace pliant
