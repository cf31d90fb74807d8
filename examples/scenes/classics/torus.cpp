#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"

namespace demos {
namespace {

using namespace pliant;

class TorusDemo : public Demo {
public:
    explicit TorusDemo(Setup& setup) : Demo(Aabb{{-4.6f, -0.8f}, {4.6f, 5.6f}}) {
        add_bin(world(), 4, 1);
        const Blueprint shape =
            ring({.radius = 1, .inner_radius = 0.55f, .points = 24, .circles = 2, .mass = 2}).value();
        const float stiffness = setup.slider("Spring (N/m)", 150, 100, 1000);
        const float falloff = setup.slider("Halves at (m)", 0.14f, 0.1f, 2);
        stiff_ = world().add_body(tied(shape, stiffness, 10, 0.002f), {.position = {-1.9f, 4}}).value();
        jelly_ = world().add_body(tied(shape, stiffness, falloff, 0.04f), {.position = {1.9f, 4}}).value();
    }

    void update(const Input& input) override {
        if (!input.pressed.has(Key::space)) return;
        for (const BodyId id : {stiff_, jelly_}) world().body(id).apply_impulse({0, 12}).value();
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_body(canvas, world().body(stiff_), palette::sky, blend);
        paint_body(canvas, world().body(jelly_), palette::rose, blend);
        paint_colliders(canvas, world(), blend);
        canvas.label({-1.9f, -0.55f}, "nearly uniform", palette::sky);
        canvas.label({1.9f, -0.55f}, "steep falloff", palette::rose);
    }

private:
    BodyId stiff_;
    BodyId jelly_;
};

}  // namespace

DemoInfo torus_demo() {
    return {
        .name = "torus",
        .summary = "Every mass is tied to every other. Where stiffness falls steeply with distance, the ring is jelly.",
        .create = create<TorusDemo>,
        .controls = {{"Space", "Toss"}},
        .pads = {{.right = {{Key::space, "Toss"}}}}};
}

}  // namespace demos
