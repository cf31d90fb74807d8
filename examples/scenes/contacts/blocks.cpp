#include <array>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr float density = 1;  // kg/m^2

class BlocksDemo : public Demo {
public:
    explicit BlocksDemo(Setup& setup)
        : Demo(Aabb{{-6.1f, -0.6f}, {6.1f, 7.6f}}),
          rigid_(setup.variant() == 1),
          friction_(setup.slider("Friction", 0.6f, 0, 1)) {
        if (!rigid_) material_.frequency = setup.slider("Wobble (Hz)", 50, 15, 70);
        add_bin(world(), 5.5f, 4);
        for (const float height : {0.5f, 1.55f, 2.6f, 3.65f}) add_block({1, 1}, {-3, height}, 0);
        add_block({1.4f, 1.4f}, {3.4f, 0.75f}, 0);
        add_block({3, 0.4f}, {1.9f, 1.6f}, 0.7f);
        add_block({0.7f, 0.7f}, {-2.3f, 5.2f}, 0);
    }

    void update(const Input& input) override {
        if (!input.click) return;
        const float width = dice_.between(0.6f, 1.5f);
        const float height = dice_.between(0.6f, 1);
        if (rigid_ && ++dropped_ % 3 == 0) {
            const auto shape = ball({.radius = height / 2, .mass = density * height * height});
            world().add_body(shape, {.position = *input.click, .friction = friction_}).value();
        } else {
            add_block({width, height}, *input.click, dice_.between(-0.3f, 0.3f));
        }
    }

    [[nodiscard]] Input script(int step) const override {
        constexpr std::array columns{0.0f, 3.6f, -0.4f, 2.2f, 0.3f, 1.0f, 4.4f, -0.9f, 1.2f, 3.0f, -0.1f, 1.8f};
        const auto drop = static_cast<std::size_t>(step / 40);
        if (step % 40 != 39 || drop >= columns.size()) return {};
        return {.click = Vec2{columns[drop], 5.5f}};
    }

private:
    void add_block(Vec2 size, Vec2 position, float angle) {
        const float mass = density * size.x * size.y;
        const auto masses_along = [](float side) { return 2 + static_cast<int>(side / 0.35f); };
        const auto shape = rigid_ ? crate({.size = size, .mass = mass})
                                  : box({.size = size,
                                         .columns = masses_along(size.x),
                                         .rows = masses_along(size.y),
                                         .mass = mass,
                                         .material = material_});
        world().add_body(shape, {.position = position, .angle = angle, .friction = friction_}).value();
    }

    bool rigid_;
    float friction_;
    Material material_;
    Dice dice_;
    int dropped_ = 0;
};

}  // namespace

DemoInfo blocks_demo() {
    return {.name = "blocks",
            .summary = "Stiff blocks stack, lean, and tumble off each other's corners.",
            .create = create<BlocksDemo>,
            .controls = {{"Click", "Drop a block"}},
            .variants = {"soft", "rigid"}};
}

}  // namespace demos
