#pragma once

#include <vector>

#include "scenes/draw/sprite.hpp"

namespace demos::bridge {

/// A rigid chassis on soft tires, with a pudding on its back.
class Truck {
public:
    /// `place` is the point of the road under its middle.
    Truck(pliant::World& world, Vec2 place, float mass);

    /// m/s. At 0 it brakes.
    void drive(float speed);
    void paint(Canvas& canvas, float blend) const;

private:
    pliant::World& world_;
    std::vector<pliant::JointId> axles_;
    std::vector<Sprite> sprites_;
};

}  // namespace demos::bridge
