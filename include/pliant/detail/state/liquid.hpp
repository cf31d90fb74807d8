#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/api/liquid.hpp>
#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/base/slot_map.hpp>

namespace pliant::detail {

/// A pond is a connected body of liquid, of one kind or several. Only those that sleep have ids.
using PondId = Id<struct PondTag>;

template <Scalar T>
struct Particle {
    using Precise = typename ScalarTraits<T>::Precise;

    V2<Precise> position{};        ///< m.
    Precise expiry = 0;            ///< s, the time at which it is removed; or 0 for never.
    V2<T> travel{};                ///< m, in the last step.
    V2<T> velocity{};              ///< m/s.
    V2<T> acceleration{};          ///< m/s^2, that the game gives it during the next step.
    V2<T> load{};                  ///< N, from its contacts with bodies, as the next step's first guess.
    std::array<V2<T>, 2> color{};  ///< Red and green, then blue and alpha, from 0 to 255.
    T offset = -1;                 ///< The part of its compression that causes no pressure. Negative if it is new.
    T still_time = 0;              ///< s since it last moved.
    PondId pond{};                 ///< It sleeps until this is stale.
    bool suspect = true;           ///< It may be inside a body or a collider.

    [[nodiscard]] V2<T> place() const { return converted<T>(position); }
};

template <Scalar T>
struct Liquid {
    BasicLiquidDef<T> def{};
    std::vector<Particle<T>> particles{};
    typename ScalarTraits<T>::Precise next_expiry = 0;  ///< s. No particle's is sooner. 0 if none has one.

    /// kg.
    [[nodiscard]] T particle_mass() const { return def.density * squared(def.spacing); }
};

struct ParticleRef {
    std::uint32_t liquid = 0;  ///< Its slot.
    ParticleIndex index = 0;
};

/// A part of a sleeping pond.
struct PondLeaf {
    PondId pond{};
    Filter filter{};  ///< Meets all that its liquids do.
};

/// Likewise, as its pond lists it.
struct PondPart {
    Filter filter{};
    Leaf leaf{};
};

template <Scalar T>
struct Liquids {
    SlotMap<LiquidId, Liquid<T>> kinds;
    SlotMap<PondId, std::vector<PondPart>> sleeping_ponds;
    BoxTree<T, PondLeaf> pond_tree;
    std::optional<Box<T>> intrusion;  ///< Holds the bodies and colliders that have appeared since the last step.
    bool is_astir = false;            ///< Some particle may be awake.

    Particle<T>& operator[](ParticleRef ref) { return kinds[ref.liquid].particles[ref.index]; }
    const Particle<T>& operator[](ParticleRef ref) const { return kinds[ref.liquid].particles[ref.index]; }

    [[nodiscard]] bool is_asleep(const Particle<T>& particle) const { return sleeping_ponds.contains(particle.pond); }

    /// m. There is a liquid.
    [[nodiscard]] T spacing() const { return kinds[*kinds.keys().begin()].def.spacing; }

    [[nodiscard]] std::size_t particle_count() const {
        std::size_t count = 0;
        for (const LiquidId id : kinds.keys()) count += kinds[id].particles.size();
        return count;
    }

    void note_intrusion(const Box<T>& box) {
        if (kinds.size() > 0) intrusion = merged(intrusion.value_or(box), box);
    }
};

}  // namespace pliant::detail
