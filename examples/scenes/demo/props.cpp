#include "scenes/demo/props.hpp"

#include <cmath>

namespace demos {

using namespace pliant;

void add_bin(World& world, float half_width, float wall_height, const ColliderDef& surface) {
    constexpr float thickness = 0.3f;
    const float outside = half_width + thickness;
    const Polygon bin{{{-outside, -thickness},
                       {outside, -thickness},
                       {outside, wall_height},
                       {half_width, wall_height},
                       {half_width, 0},
                       {-half_width, 0},
                       {-half_width, wall_height},
                       {-outside, wall_height}}};
    world.add_collider(bin, surface).value();
}

Blueprint tied(Blueprint shape, float stiffness, float halving_distance, float damping_ratio) {
    shape.springs.clear();
    shape.triangles.clear();
    shape.wobble_damping = 0;
    const auto falloff = [=](float distance) { return stiffness * std::exp2(-distance / halving_distance); };
    tie_all(shape, falloff, damping_ratio).value();
    return shape;
}

}  // namespace demos
