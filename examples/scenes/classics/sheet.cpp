#include <vector>

#include "scenes/catalog.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr int sheet_columns = 25;
constexpr int rows = 19;
constexpr int pushed_rows = 4;

class SheetDemo : public Demo {
public:
    explicit SheetDemo(Setup& setup)
        : Demo(Aabb{{-3.2f, -2.8f}, {3.2f, 1.9f}}, {.drag = 0.5f}), push_speed_(setup.slider("Push (m/s)", 4, 1, 6)) {
        const auto cloth = sheet({.size = {4, 3},
                                  .columns = sheet_columns,
                                  .rows = rows,
                                  .mass = 2,
                                  .material = {.damping_ratio = 0.01f},
                                  .stiffness = setup.slider("Spring (N/m)", 14, 10, 300),
                                  .pinned = {.top = true}});
        sheet_ = world().add_body(cloth).value();
    }

    void update(const Input& input) override {
        if (++steps_ != 60 && !input.pressed.has(Key::space)) return;
        for (MassIndex bottom = 0; bottom < pushed_rows * sheet_columns; ++bottom) {
            world().body(sheet_).mass_at(bottom).set_velocity({0, push_speed_}).value();
        }
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.pressed.set(Key::space, step % 240 == 239);
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView body = world().body(sheet_);
        std::vector<Color> colors;
        for (const Vec2 velocity : body.velocities()) colors.push_back(diverging(palette::lilac, velocity.y / 1.5f));
        paint_sheet(canvas, body, sheet_columns, colors, blend);
    }

private:
    float push_speed_;
    BodyId sheet_;
    int steps_ = 0;
};

}  // namespace

DemoInfo sheet_demo() {
    return {
        .name = "sheet",
        .summary = "A grid hangs from its top edge, and its bottom is suddenly pushed up. Coral rises and blue falls.",
        .create = create<SheetDemo>,
        .controls = {{"Space", "Push again"}},
        .pads = {{.right = {{Key::space, "Push"}}}}};
}

}  // namespace demos
