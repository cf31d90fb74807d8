#include "scenes/draw/sprite.hpp"

#include <algorithm>
#include <vector>

#include "scenes/art/cutouts.hpp"
#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {
namespace {

using namespace pliant;

class SpriteDemo : public Demo {
public:
    explicit SpriteDemo(Setup& setup) : Demo(Aabb{{-4.9f, -0.6f}, {4.9f, 6.4f}}) {
        add_bin(world(), 4.4f, 12);
        const Material jelly{.frequency = setup.slider("Wobble (Hz)", 4, 2.7f, 14),
                             .damping_ratio = setup.slider("Damping", 0.04f, 0, 0.5f)};
        const std::vector<Cutout> cutouts = cut_out(setup.image() ? setup.image() : paintings::sweets().image, jelly);
        float width = 0;
        for (const Cutout& cutout : cutouts) width = std::max(width, cutout.painting.frame.upper.x);
        for (const auto& [shape, painting] : cutouts) {
            const BodyId body = world().add_body(shape, {.position = {-width / 2, 1.5f}}).value();
            sprites_.emplace_back(world(), body, painting, 0.08f);
        }
    }

    void update(const Input& input) override {
        if (!input.pressed.has(Key::space)) return;
        for (const BodyId id : world().bodies()) {
            if (world().body(id).center().y > 4) continue;
            world().body(id).set_velocity({dice_.between(-1.5f, 1.5f), dice_.between(5, 7)}).value();
            world().body(id).set_spin(dice_.between(-1.5f, 1.5f)).value();
        }
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.pressed.set(Key::space, step % 300 == 240);
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        for (const Sprite& sprite : sprites_) sprite.draw(canvas, world(), blend);
        paint_colliders(canvas, world(), blend);
    }

private:
    std::vector<Sprite> sprites_;
    Dice dice_;
};

}  // namespace

DemoInfo sprite_demo() {
    return {.name = "sprite",
            .summary = "Each shape in a picture is traced, meshed and dropped as jelly that wears its own pixels.",
            .create = create<SpriteDemo>,
            .controls = {{"Space", "Toss"}},
            .pads = {{.right = {{Key::space, "Toss"}}}}};
}

}  // namespace demos
