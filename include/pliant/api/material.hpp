#pragma once

#include <optional>

#include <pliant/api/scalar.hpp>

namespace pliant {

/// What a solid is made of. It is a slab 1 m deep, in plane strain.
template <Scalar T>
struct BasicElasticity {
    T youngs_modulus = T(1e6);  ///< Pa. Jelly is 2e4, rubber 2e6, wood 1e10.
    T poissons_ratio = T(0.3);  ///< 0 to 0.499: by how much it narrows as it is stretched. Rubber is nearly 0.5.

    friend bool operator==(const BasicElasticity&, const BasicElasticity&) = default;
};

using Elasticity = BasicElasticity<float>;

/// How a built body feels, whatever its mass, its number of points and the time step.
template <Scalar T>
struct BasicMaterial {
    /// Hz, of the whole body's slowest wobble. Jelly is 3 to 12, hard rubber 80. By default that of its builder: 70 for
    /// `box`, 10 for `disc`, `polygon` and `polyomino`, and else 5.
    std::optional<T> frequency{};
    T damping_ratio = T(0.08);  ///< Of that wobble: at 0 it rings on, at 1 it doesn't overshoot.
    /// Replaces the frequency, and makes a solid of a `box`, `disc`, `ring`, `polygon` or `polyomino`.
    std::optional<BasicElasticity<T>> elasticity{};

    friend bool operator==(const BasicMaterial&, const BasicMaterial&) = default;
};

using Material = BasicMaterial<float>;

/// How a body's springs and triangles take a lasting dent. Strain is a change of length or area over that at rest.
/// A solid yields to shear alone, and keeps its area.
template <Scalar T>
struct BasicPlasticity {
    T yield_strain = T(0.02);  ///< The strain past which a part gives way instead of springing back.
    T max_strain = T(0.5);     ///< The greatest lasting strain, up to 0.9. Past it the part is springy again.
    T repair_rate = 0;         ///< 1/s, at which dents fade.

    friend bool operator==(const BasicPlasticity&, const BasicPlasticity&) = default;
};

using Plasticity = BasicPlasticity<float>;

}  // namespace pliant
