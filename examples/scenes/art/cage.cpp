#include <cmath>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/draw/backdrop.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {
namespace {

using namespace pliant;

/// A coarse box that stands on the origin, rooted by its bottom row.
Blueprint rooted(Vec2 size, int columns, int rows, float frequency) {
    const Material wood{.frequency = frequency, .damping_ratio = 0.02f};
    Blueprint cage = box({.size = size, .columns = columns, .rows = rows, .material = wood}).value();
    const float bottom = cage.masses.front().position.y;
    for (MassDef& mass : cage.masses) {
        mass.pinned = mass.position.y == bottom;
        mass.position.y -= bottom;
    }
    return cage;
}

class CageDemo : public Demo {
public:
    explicit CageDemo(Setup& setup)
        : Demo(Aabb{{-5.4f, -0.8f}, {5.4f, 6}}, {.sleeping = false}), breeze_(setup.slider("Wind (m/s)", 4, 0, 8)) {
        world().add_collider(Aabb{{-9, -5}, {9, 0}}).value();
        const BodyId tree = plant(paintings::cherry_tree(), rooted({2, 5}, 3, 5, 2.8f), -1.2f);
        owl_ = Rider::create(world(), tree, {1.15f, 1.85f}).value();
        plant(paintings::sunflower(), rooted({0.7f, 2.6f}, 2, 5, 3.75f), 2.3f);
        plant(paintings::sunflower(), rooted({0.7f, 2.6f}, 2, 5, 3.3f), 4);
        plant(paintings::reeds(), rooted({0.7f, 1.6f}, 2, 4, 3.6f), -4.2f);
    }

    void update(const Input& input) override {
        const float time = world().time();
        const float gusts = 0.3f + 0.55f * std::sin(1.3f * time) + 0.35f * std::sin(3.1f * time);
        const float blown = (input.held.has(Key::right) ? 7.0f : 0.0f) - (input.held.has(Key::left) ? 7.0f : 0.0f);
        world().set_wind({blown != 0 ? blown : breeze_ * gusts, 0}).value();
        drift_ += world().settings().wind.x * world().settings().time_step;
        shows_cages_ = shows_cages_ != input.pressed.has(Key::space);
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.held.set(Key::left, step % 600 >= 240 && step % 600 < 330);
        input.pressed.set(Key::space, step % 300 == 150);
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_night_sky(canvas, view());
        for (const Sprite& plant : plants_) plant.draw(canvas, world(), blend);
        stamp(canvas, paintings::owl(), owl_.placement(world(), blend).value());
        paint_petals(canvas, view(), {drift_, -0.5f * world().time()});
        paint_colliders(canvas, world(), blend);
        if (!shows_cages_) return;
        for (const BodyId id : world().bodies()) paint_beams(canvas, world().body(id), blend);
    }

private:
    BodyId plant(const Painting& painting, const Blueprint& cage, float x) {
        const BodyDef in_the_wind{.position = {x, 0}, .drag = 1.2f, .filter = {.mask = 0}, .gravity_scale = 0};
        const BodyId body = world().add_body(cage, in_the_wind).value();
        plants_.emplace_back(world(), body, painting, 0.12f);
        return body;
    }

    float breeze_;
    float drift_ = 0;
    bool shows_cages_ = false;
    std::vector<Sprite> plants_;
    Rider owl_;
};

}  // namespace

DemoInfo cage_demo() {
    return {.name = "cage",
            .summary = "Still pictures sway in the wind, each bound to a cage of 8 to 15 masses. The owl is a rider.",
            .create = create<CageDemo>,
            .controls = {{"Left, Right", "Blow"}, {"Space", "Show the cages"}},
            .pads = {{.left = steering(), .right = {{Key::space, "Cages"}}}}};
}

}  // namespace demos
