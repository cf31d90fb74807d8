#include "scenes/games/bridge/truck.hpp"

#include "scenes/games/bridge/gorge.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::bridge {
namespace {

constexpr float wheel_radius = 0.4f;

pliant::Blueprint flatbed(float mass) {
    const Path outline{{-1.7f, 0},     {1.7f, 0},     {1.7f, 0.8f}, {1.35f, 1.45f},
                       {0.45f, 1.45f}, {0.45f, 0.4f}, {-1.7f, 0.4f}};
    pliant::Blueprint shape = pliant::polygon(outline, {.cell_size = 0.8f, .mass = mass}).value();
    shape.rigid = true;
    return shape;
}

}  // namespace

Truck::Truck(pliant::World& world, Vec2 place, float mass) : world_(world) {
    using namespace pliant;
    const auto add = [&](const Painting& painting, const Result<Blueprint>& shape, Vec2 position) {
        const Filter filter{.layers = layer::truck};
        const BodyId part = world.add_body(shape, {.position = position, .friction = 1, .filter = filter}).value();
        sprites_.emplace_back(world, part, painting, 0.15f);
        return part;
    };
    const BodyId chassis = add(paintings::truck(), flatbed(0.6f * mass), place + Vec2{0, 0.65f});
    for (const float x : {-1.05f, 1.05f}) {
        const Vec2 hub = place + Vec2{x, wheel_radius + 0.01f};
        const auto tire = blob({.radius = wheel_radius, .mass = 0.1f * mass, .material = {.frequency = 18}});
        const WheelJoint axle{.point = hub, .frequency = 2, .damping_ratio = 0.3f};
        axles_.push_back(world.add_joint(chassis, add(paintings::tire(), tire, hub), axle).value());
    }
    const Material jelly{.frequency = 4, .damping_ratio = 0.04f};
    const Vec2 seat = place + Vec2{-0.7f, 1.07f};
    const BodyId pudding =
        add(paintings::pudding(), box({.size = {1.8f, 1.3f}, .mass = 0.2f * mass, .material = jelly}),
            seat + Vec2{0, 0.65f});
    for (const float x : {-0.8f, 0.8f})
        world.add_joint(chassis, pudding, PinJoint{.point = seat + Vec2{x, 0}, .collide = true}).value();
}

void Truck::drive(float speed) {
    for (const pliant::JointId axle : axles_)
        world_.joint(axle)
            .set_motor({.spin = -speed / wheel_radius, .max_torque = speed == 0 ? 800.0f : 400.0f})
            .value();
}

void Truck::paint(Canvas& canvas, float blend) const {
    for (const Sprite& sprite : sprites_) sprite.draw(canvas, world_, blend);
}

}  // namespace demos::bridge
