#include <algorithm>

#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/ordering.hpp"

namespace demos {
namespace {

using namespace pliant;

class PinnedTorusDemo : public Demo {
public:
    explicit PinnedTorusDemo(Setup& setup) : Demo(Aabb{{-3, -3.2f}, {3, 1.4f}}) {
        Blueprint shape = ring({.radius = 1, .inner_radius = 0.55f, .points = 24, .circles = 2, .mass = 2}).value();
        MassDef& leftmost = *std::min_element(shape.masses.begin(), shape.masses.end(),
                                              by_key([](const MassDef& mass) { return mass.position.x; }));
        leftmost.pinned = true;
        const float stiffness = setup.slider("Spring (N/m)", 400, 100, 1000);
        const float falloff = setup.slider("Halves at (m)", 0.12f, 0.1f, 2);
        ring_ = world().add_body(tied(shape, stiffness, falloff, 0.01f), {.position = -leftmost.position}).value();
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_body(canvas, world().body(ring_), palette::amber, blend);
    }

private:
    BodyId ring_;
};

}  // namespace

DemoInfo pinned_torus_demo() {
    return {.name = "pinned-torus",
            .summary = "A jelly ring, pinned at one point of its rim, falls, stretches and swings.",
            .create = create<PinnedTorusDemo>};
}

}  // namespace demos
