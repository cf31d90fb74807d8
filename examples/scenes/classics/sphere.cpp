#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"

namespace demos {
namespace {

using namespace pliant;

class SphereDemo : public Demo {
public:
    explicit SphereDemo(Setup& setup) : Demo(Aabb{{-3.2f, -0.5f}, {3.2f, 4}}) {
        add_bin(world(), 2.6f, 0.6f);
        const Blueprint shape = disc({.radius = 1, .circles = 5, .mass = 2}).value();
        const float stiffness = setup.slider("Spring (N/m)", 200, 100, 1000);
        const float falloff = setup.slider("Halves at (m)", 0.07f, 0.06f, 0.3f);
        sphere_ = world().add_body(tied(shape, stiffness, falloff, 0.01f), {.position = {0, 2.2f}}).value();
    }

    void update(const Input& input) override {
        if (input.pressed.has(Key::space)) world().body(sphere_).apply_impulse({0, 9}).value();
    }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView body = world().body(sphere_);
        paint_body(canvas, body, palette::mint, blend);
        for (const Vec2 mass : body.positions(blend)) canvas.circle(mass, 0.018f, darker(palette::mint, 0.3f));
        paint_colliders(canvas, world(), blend);
    }

private:
    BodyId sphere_;
};

}  // namespace

DemoInfo sphere_demo() {
    return {.name = "sphere",
            .summary = "A disc whose stiffness falls very sharply with distance slumps and ripples.",
            .create = create<SphereDemo>,
            .controls = {{"Space", "Toss"}},
            .pads = {{.right = {{Key::space, "Toss"}}}}};
}

}  // namespace demos
