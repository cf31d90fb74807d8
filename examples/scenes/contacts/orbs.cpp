#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr int steps_between_rows = 24;
constexpr int orbs_in_a_row = 10;

class OrbsDemo : public Demo {
public:
    explicit OrbsDemo(Setup& setup)
        : Demo(Aabb{{-9.6f, -0.6f}, {9.6f, 14}}),
          to_come_(static_cast<int>(setup.slider("Orbs", 240, 20, 400))),
          jelly_{.frequency = setup.slider("Wobble (Hz)", 7, 4, 15)} {
        add_bin(world(), 9, 13.5f, {.friction = 0.3f});
        for (const Vec2 peg : {Vec2{-4.5f, 9}, Vec2{0, 9.8f}, Vec2{4.5f, 9}}) {
            world().add_collider(Circle{peg, 0.8f}).value();
        }
    }

    void update(const Input& input) override {
        if (input.click) add_orb(*input.click, {});
        if (steps_++ % steps_between_rows != 0) return;
        for (int i = 0; i < orbs_in_a_row && to_come_ > 0; ++i, --to_come_) {
            const float x = 1.4f * (static_cast<float>(i) - 4.5f) + dice_.between(-0.2f, 0.2f);
            const float y = dice_.between(14.5f, 15.5f);
            add_orb({x, y}, {dice_.between(-0.5f, 0.5f), -4});
        }
    }

private:
    void add_orb(Vec2 position, Vec2 velocity) {
        const float radius = dice_.between(0.26f, 0.46f);
        const auto orb = blob({.radius = radius, .points = 14, .mass = 4 * radius * radius, .material = jelly_});
        world().add_body(orb, {.position = position, .velocity = velocity, .friction = 0.3f}).value();
    }

    int to_come_;
    Material jelly_;
    Dice dice_;
    int steps_ = 0;
};

}  // namespace

DemoInfo orbs_demo() {
    return {.name = "orbs",
            .summary = "Hundreds of jelly orbs bounce into a bin.",
            .create = create<OrbsDemo>,
            .controls = {{"Click", "Add an orb"}}};
}

}  // namespace demos
