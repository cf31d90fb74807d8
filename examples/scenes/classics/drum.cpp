#include <cmath>
#include <vector>

#include "scenes/catalog.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr int drum_columns = 41;

class DrumDemo : public Demo {
public:
    explicit DrumDemo(Setup& setup) : Demo(Aabb{{-2.3f, -2.3f}, {2.3f, 2.3f}}, {.gravity = {0, 0}, .drag = 0.3f}) {
        Blueprint skin = sheet({.size = {4, 4},
                                .columns = drum_columns,
                                .rows = drum_columns,
                                .mass = 0.01f * drum_columns * drum_columns,
                                .material = {.damping_ratio = 0.005f},
                                .stiffness = setup.slider("Spring (N/m)", 2, 1, 20),
                                .pinned = {.top = true, .bottom = true, .left = true, .right = true}})
                             .value();
        // With diagonals half as stiff as the sides, waves run equally fast in every direction.
        for (auto& [ends, spring] : skin.springs) {
            const Vec2 span = skin.masses[ends[1]].position - skin.masses[ends[0]].position;
            if (span.x != 0 && span.y != 0) spring.stiffness /= 2;
        }
        poke_width_ = setup.slider("Poke (m)", 0.25f, 0.15f, 0.6f);
        drum_ = world().add_body(skin).value();
        poke();
    }

    void update(const Input& input) override {
        if (input.pressed.has(Key::space)) poke();
    }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView body = world().body(drum_);
        std::vector<Color> colors;
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const float outward_speed = dot(body.mass_at(i).velocity(), normalized(body.mass_at(i).position()));
            colors.push_back(diverging(palette::ground, std::tanh(10 * outward_speed)));
        }
        paint_sheet(canvas, body, drum_columns, colors, blend);
    }

private:
    /// The drum is flat, so a poke spreads the masses around the middle apart.
    void poke() {
        const BodyView body = world().body(drum_);
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const auto mass = body.mass_at(i);
            const Vec2 offset = mass.position() / poke_width_;
            mass.apply_impulse(offset * (2 * mass.mass() * std::exp(-dot(offset, offset)))).value();
        }
    }

    float poke_width_ = 0;
    BodyId drum_;
};

}  // namespace

DemoInfo drum_demo() {
    return {.name = "drum",
            .summary = "A grid fixed on all sides is poked in the middle. Coral moves outward and blue inward.",
            .create = create<DrumDemo>,
            .controls = {{"Space", "Poke again"}},
            .pads = {{.right = {{Key::space, "Poke"}}}}};
}

}  // namespace demos
