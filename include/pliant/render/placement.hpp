#pragma once

#include <pliant/math/vec2.hpp>

namespace pliant {

/// A point that also faces some way.
template <Scalar T>
struct BasicPlacement {
    BasicVec2<T> position{};  ///< m.
    T angle = 0;              ///< rad, counter-clockwise.
};

using Placement = BasicPlacement<float>;

}  // namespace pliant
