#include <array>

#include "scenes/catalog.hpp"
#include "scenes/draw/solid.hpp"

namespace demos {
namespace {

using namespace pliant;

Blueprint chain(float stiffness) {
    Blueprint chain;
    MassIndex above = chain.add_mass({.position = {0, 0}, .mass = 0.1f, .pinned = true});
    for (int i = 1; i <= 7; ++i) {
        const MassIndex below = chain.add_mass({.position = {0, -0.45f * static_cast<float>(i)}, .mass = 0.1f});
        chain.add_spring(above, below, {.stiffness = stiffness});
        above = below;
    }
    return chain;
}

void paint_coil(Canvas& canvas, Vec2 from, Vec2 to) {
    constexpr int turns = 8;
    const Vec2 sideways = perp(normalized(to - from)) * 0.06f;
    Path coil{from};
    for (int i = 0; i < turns; ++i) {
        coil.push_back(lerp(from, to, (static_cast<float>(i) + 0.5f) / turns) + (i % 2 == 0 ? sideways : -sideways));
    }
    coil.push_back(to);
    canvas.cord(coil, 0.022f, lighter(palette::slate, 0.3f));
}

void paint_chain(Canvas& canvas, ConstBodyView body, Color color, float blend) {
    constexpr float half = 0.11f;
    const auto positions = body.positions(blend);
    for (const auto spring : body.springs())
        paint_coil(canvas, positions[spring.masses[0]], positions[spring.masses[1]]);
    for (const Vec2 at : positions) {
        const Path square{at + Vec2{-half, -half}, at + Vec2{half, -half}, at + Vec2{half, half},
                          at + Vec2{-half, half}};
        paint_jelly(canvas, std::array{square}, 0, color);
    }
    paint_pins(canvas, body, blend);
}

class StringDemo : public Demo {
public:
    explicit StringDemo(Setup& setup)
        : Demo(Aabb{{-5, -7.2f}, {5, 0.6f}}, {.gravity = {0, -9.8f}, .time_step = 0.01f}) {
        const Blueprint shape = chain(setup.slider("Spring (N/m)", 15, 12, 100));
        const float thin_air = setup.slider("Amber drag", 0.025f, 0.01f, 5);
        const float thick_air = setup.slider("Blue drag", 1.5f, 0.01f, 5);
        lively_ = world().add_body(shape, {.position = {-2.2f, 0}, .angle = 0.2f, .drag = thin_air}).value();
        damped_ = world().add_body(shape, {.position = {2.2f, 0}, .angle = 0.2f, .drag = thick_air}).value();
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_chain(canvas, world().body(lively_), palette::amber, blend);
        paint_chain(canvas, world().body(damped_), palette::sky, blend);
    }

private:
    BodyId lively_;
    BodyId damped_;
};

}  // namespace

DemoInfo string_demo() {
    return {.name = "string",
            .summary =
                "Two chains fall until their springs catch them. Air friction calms one and barely touches the other.",
            .create = create<StringDemo>};
}

}  // namespace demos
