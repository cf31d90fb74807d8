#pragma once

#include <optional>

#include <pliant/math/scalar.hpp>

namespace pliant {

/// How a built body feels, whatever its mass, its number of points and the time step.
template <Scalar T>
struct BasicMaterial {
    /// Hz, of the whole body's slowest wobble. Jelly is 3 to 12, hard rubber 80. By default that of its builder: 70 for
    /// `box`, 10 for `disc`, `polygon` and `polyomino`, and else 5.
    std::optional<T> frequency{};
    T damping_ratio = T(0.08);  ///< Of that wobble: at 0 it rings on, at 1 it doesn't overshoot.
    T settling_drag = 10;       ///< 1/s. Calms a body that has almost come to rest on something; 0 turns it off.
};

using Material = BasicMaterial<float>;

/// How a body's springs and triangles take a lasting dent. Strain is a change of length or area over that at rest.
template <Scalar T>
struct BasicPlasticity {
    T yield_strain = T(0.02);  ///< The strain past which a part gives way instead of springing back.
    T max_strain = T(0.5);     ///< The greatest lasting strain, up to 0.9. Past it the part is springy again.
    T repair_rate = 0;         ///< 1/s, at which dents fade.
};

using Plasticity = BasicPlasticity<float>;

namespace detail {

/// Hz, of a material that has none.
inline constexpr int jelly_frequency = 5;
inline constexpr int solid_frequency = 10;
inline constexpr int stackable_frequency = 70;

template <Scalar T>
BasicMaterial<T> or_frequency(BasicMaterial<T> material, T frequency) {
    material.frequency = material.frequency.value_or(frequency);
    return material;
}

template <Scalar T>
T frequency_of(const BasicMaterial<T>& material) {
    return material.frequency.value_or(jelly_frequency);
}

template <Scalar T>
T angular_frequency(const BasicMaterial<T>& material) {
    return 2 * pi<T> * frequency_of(material);
}

/// More damping than this in a single spring would cost substeps.
template <Scalar T>
inline constexpr T greatest_spring_damping_ratio = T(0.1);

template <Scalar T>
struct DampingShares {
    T lag;             ///< s, each element's damping over its stiffness.
    T wobble_damping;  ///< 1/s.
};

/// Damps each spring in proportion to its stiffness, as real materials are, as far as that is cheap; wobble damping
/// makes up the rest of the material's ratio. `spring_rate` is the root of a typical spring's stiffness over mass.
template <Scalar T>
DampingShares<T> share_damping(const BasicMaterial<T>& material, T spring_rate) {
    const T omega = angular_frequency(material);
    const T wanted = 2 * material.damping_ratio / omega;
    const T lag = lesser(wanted, 2 * greatest_spring_damping_ratio<T> / greater(spring_rate, tiny<T>));
    return {lag, (wanted - lag) * squared(omega)};
}

}  // namespace detail

}  // namespace pliant
