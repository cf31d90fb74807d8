#pragma once

#include <pliant/math/scalar.hpp>

namespace pliant {

/// How a built body feels, whatever its mass, its number of points and the time step.
template <Scalar T>
struct BasicMaterial {
    T frequency = 5;            ///< Hz, of the whole body's slowest wobble. Jelly is 3 to 12, hard rubber 80.
    T damping_ratio = T(0.08);  ///< Of that wobble: at 0 it rings on, at 1 it doesn't overshoot.
    T settling_drag = 10;       ///< 1/s. Calms a body that has almost come to rest on something; 0 turns it off.
};

using Material = BasicMaterial<float>;

}  // namespace pliant
