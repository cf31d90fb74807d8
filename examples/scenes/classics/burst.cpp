#include <cmath>
#include <numbers>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/solid.hpp"

namespace demos {
namespace {

using namespace pliant;

class BurstDemo : public Demo {
public:
    explicit BurstDemo(Setup& setup)
        : Demo(Aabb{{-7.6f, -0.6f}, {7.6f, 10.4f}}),
          count_(static_cast<int>(setup.slider("Particles", 600, 10, 5000))),
          top_speed_(setup.slider("Launch (m/s)", 7, 1, 12)) {
        add_bin(world(), 7, 10, {.friction = 0.1f});
        burst(origin);
    }

    void update(const Input& input) override {
        if (!input.click && !input.pressed.has(Key::space)) return;
        world().remove_body(sparks_);
        burst(input.click.value_or(origin));
    }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView body = world().body(sparks_);
        const auto positions = body.positions(blend);
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            paint_spark(canvas, positions[i], body.mass_at(i).velocity(), spark_radius, palette::bright(i));
        }
        paint_colliders(canvas, world(), blend);
    }

private:
    static constexpr Vec2 origin{0, 6.5f};
    static constexpr float spark_radius = 0.05f;

    /// The sparks are the loose masses of one body, which is far cheaper than a body for each.
    void burst(Vec2 center) {
        Blueprint sparks;
        for (int i = 0; i < count_; ++i) {
            const float speed = top_speed_ * std::sqrt(dice_.between(0, 1));
            const Vec2 velocity = rotated(Vec2{speed, 0}, dice_.between(0, 2 * std::numbers::pi_v<float>));
            sparks.add_mass({.mass = 0.01f, .radius = spark_radius, .velocity = velocity});
        }
        sparks_ = world().add_body(sparks, {.position = center, .restitution = 0.6f, .self_collision = false}).value();
    }

    int count_;
    float top_speed_;
    Dice dice_;
    BodyId sparks_;
};

}  // namespace

DemoInfo burst_demo() {
    return {.name = "burst",
            .summary = "Particles leave one point all at once, with random velocities, and fall.",
            .create = create<BurstDemo>,
            .controls = {{"Click, Space", "Burst again"}},
            .pads = {{.right = {{Key::space, "Burst"}}}}};
}

}  // namespace demos
