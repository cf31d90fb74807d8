#pragma once

#include <array>
#include <cstddef>

#include <pliant/detail/base/arithmetic.hpp>

namespace pliant::detail {

/// A symmetric operator as one vector sees it: the tridiagonal matrix of Lanczos (1950).
template <Scalar T>
struct Spectrum {
    static constexpr std::size_t size = 12;

    std::array<T, size> diagonal{};
    std::array<T, size> beside{};  ///< Joins each row to the next.

    /// About the share of the vector whose eigenvalues are within `blur` of `value`, by a continued fraction.
    [[nodiscard]] T share_around(T value, T blur) const {
        V2<T> fraction{};
        for (std::size_t i = size; i-- > 0;) {
            const V2<T> divisor = V2<T>{value - diagonal[i], -blur} - fraction * squared(beside[i]);
            fraction = V2<T>{divisor.x, -divisor.y} / greater(length_squared(divisor), tiny<T>);
        }
        return fraction.y * blur;
    }
};

}  // namespace pliant::detail
