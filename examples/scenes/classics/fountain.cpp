#include <cmath>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/solid.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr Vec2 nozzle{0, 0.4f};
constexpr float drop_radius = 0.04f;
constexpr int lifetime_steps = 180;

class FountainDemo : public Demo {
public:
    explicit FountainDemo(Setup& setup)
        : Demo(Aabb{{-5.1f, -0.6f}, {5.1f, 6.6f}}),
          drops_per_step_(static_cast<MassIndex>(std::lround(setup.slider("Drops a step", 6, 1, 30)))),
          speed_(setup.slider("Launch (m/s)", 10, 4, 12)),
          spread_(setup.slider("Spread (rad)", 0.14f, 0, 0.6f)) {
        add_bin(world(), 4.5f, 1, {.friction = 0.05f});
        Blueprint first;
        first.add_mass(new_drop());
        water_ = world().add_body(first, {.restitution = 0.3f, .self_collision = false}).value();
    }

    void update(const Input& input) override {
        const float wanted = (input.held.has(Key::left) ? 0.25f : 0) - (input.held.has(Key::right) ? 0.25f : 0);
        aim_ = std::lerp(aim_, wanted, 0.1f);

        // New masses go to the end, so the oldest is always the first.
        const BodyView water = world().body(water_);
        std::vector<MassDef> drops(drops_per_step_);
        for (MassDef& drop : drops) drop = new_drop();
        water.add_masses(drops).value();
        std::vector<MassIndex> spent;
        for (MassIndex i = 0; i + drops_per_step_ * lifetime_steps < water.mass_count(); ++i) spent.push_back(i);
        water.remove_masses(spent).value();
    }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView water = world().body(water_);
        const auto positions = water.positions(blend);
        for (MassIndex i = 0; i < water.mass_count(); ++i) {
            const float age =
                static_cast<float>(water.mass_count() - i) / static_cast<float>(drops_per_step_ * lifetime_steps);
            const Color color = age < 0.3f ? mix(palette::cream, palette::sky, age / 0.3f)
                                           : mix(palette::sky, palette::lilac, 2 * age - 0.6f);
            paint_spark(canvas, positions[i], water.mass_at(i).velocity(), drop_radius, faded(color, 5 * (1 - age)));
        }
        canvas.cord(Path{{0, 0}, nozzle}, 0.3f, palette::slate);
        paint_colliders(canvas, world(), blend);
    }

private:
    MassDef new_drop() {
        const float speed = speed_ * dice_.between(0.85f, 1);
        const Vec2 velocity = rotated(Vec2{0, speed}, aim_ + dice_.between(-spread_, spread_));
        return {.position = nozzle, .mass = 0.01f, .radius = drop_radius, .velocity = velocity};
    }

    MassIndex drops_per_step_;
    float speed_;
    float spread_;
    float aim_ = 0;
    Dice dice_;
    BodyId water_;
};

}  // namespace

DemoInfo fountain_demo() {
    return {.name = "fountain",
            .summary = "Particles leave one point without end, and the old ones are removed.",
            .create = create<FountainDemo>,
            .controls = {{"Left, Right", "Aim"}},
            .pads = {{.left = steering()}}};
}

}  // namespace demos
