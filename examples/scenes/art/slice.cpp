#include <array>
#include <optional>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {
namespace {

using namespace pliant;

/// A move of the mouse with its button down.
struct Gesture {
    int first_step;
    int steps;
    Segment way;
};

constexpr std::array gestures{
    Gesture{70, 14, {{-4.2f, 3.4f}, {-2.6f, -0.1f}}},
    Gesture{130, 14, {{0.3f, 3}, {-0.5f, -0.1f}}},
    Gesture{190, 14, {{4.6f, 1.1f}, {-4.9f, 0.5f}}},
    Gesture{260, 70, {{2.4f, 4.9f}, {1.6f, 1.6f}}},
};

class SliceDemo : public Demo {
public:
    explicit SliceDemo(Setup& setup) : Demo(Aabb{{-5.4f, -0.6f}, {5.4f, 6.2f}}) {
        add_bin(world(), 5, 2.2f);
        const float wobble = setup.slider("Wobble (Hz)", 6, 4, 15);
        const Material jelly{.frequency = wobble, .damping_ratio = 0.06f};
        serve(paintings::melon(), disc({.radius = 1.2f, .circles = 4, .mass = 4, .material = jelly}), {-3.3f, 2.2f});
        serve(paintings::pudding(), box({.size = {1.8f, 1.3f}, .columns = 6, .rows = 5, .mass = 2, .material = jelly}),
              {-0.4f, 1.1f});
        serve(paintings::orange(), disc({.radius = 0.8f, .mass = 1.5f, .material = jelly}), {1.7f, 1.3f});

        const auto cloth = sheet({.size = {2.4f, 2.8f},
                                  .columns = 19,
                                  .rows = 22,
                                  .mass = 1,
                                  .material = {.frequency = 5},
                                  .pinned = {.top = true}});
        const BodyDef hung{
            .position = {3.3f, 4.3f}, .drag = 1, .tearing_strain = setup.slider("Tearing strain", 0.4f, 0.25f, 1)};
        sprites_.emplace_back(world(), world().add_body(cloth, hung).value(), paintings::towel());
    }

    void update(const Input& input) override {
        stroke_ = input.stroke;
        if (!input.swipe) return;
        // The knife has a thickness, so it nudges the pieces apart. A click without a move cuts nothing.
        const Vec2 across = perp(normalized(input.swipe->b - input.swipe->a));
        for (const Piece& piece : cut(world(), *input.swipe).value_or({})) {
            const BodyView body = world().body(piece.to);
            const float side = dot(body.center() - input.swipe->a, across) > 0 ? 1 : -1;
            if (body.ring_count() > 0) body.apply_impulse(across * (1.2f * side * body.mass())).value();
        }
    }

    void react() override {
        for (Sprite& sprite : sprites_) sprite.follow(world(), world().events().pieces);
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        for (const auto& [first_step, steps, way] : gestures) {
            const float share = static_cast<float>(step - first_step) / static_cast<float>(steps);
            if (share >= 0 && share <= 1) input.pointer = lerp(way.a, way.b, share);
        }
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        for (const Sprite& sprite : sprites_) sprite.draw(canvas, world(), blend);
        canvas.cord(std::array{Vec2{1.9f, 5.72f}, Vec2{4.7f, 5.72f}}, 0.12f, palette::slate);
        paint_colliders(canvas, world(), blend);
        if (!stroke_) return;
        const auto [from, to] = *stroke_;
        canvas.brush(std::array{from, lerp(from, to, 0.5f), lerp(from, to, 0.8f), to}, canvas.pixels(6),
                     palette::cream);
    }

private:
    void serve(const Painting& painting, const Result<Blueprint>& shape, Vec2 position) {
        const BodyId body = world().add_body(shape, {.position = position, .friction = 0.3f}).value();
        sprites_.emplace_back(world(), body, painting, 0.15f);
    }

    std::vector<Sprite> sprites_;
    std::optional<Segment> stroke_;
};

}  // namespace

DemoInfo slice_demo() {
    return {.name = "slice",
            .summary = "Jelly parts along the very line of the knife, and its picture with it. The towel also tears.",
            .create = create<SliceDemo>,
            .controls = {{"Swipe", "Cut, from empty air"}, {"Pull the towel", "Tear it"}}};
}

}  // namespace demos
