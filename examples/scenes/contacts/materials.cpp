#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/debug_view.hpp"

namespace demos {
namespace {

using namespace pliant;

struct Board {
    const char* name;
    Elasticity elasticity;
    float thickness;
    Color color;
};

constexpr std::array boards{Board{"Jelly, 20 kPa", {2e4f, 0.4f}, 0.5f, palette::rose},
                            Board{"Rubber, 2 MPa", {2e6f, 0.45f}, 0.13f, palette::mint},
                            Board{"Wood, 10 GPa", {1e10f, 0.3f}, 0.1f, palette::amber}};
constexpr float board_length = 2;
constexpr float board_top = 2.4f;
constexpr float spacing = 3.3f;
constexpr float first_post = -6.4f;
constexpr int steps_a_dive = 170;

constexpr Vec2 valve{5, 0.9f};
constexpr float first_pressure = 8;
constexpr float pumping_rate = 0.4f;  // Per second, as a share of the gas.
constexpr int steps_to_next_balloon = 100;

float post_of(std::size_t board) {
    return first_post + spacing * static_cast<float>(board);
}

class MaterialsDemo : public Demo {
public:
    explicit MaterialsDemo(Setup& setup)
        : Demo(Aabb{{-7.2f, -0.8f}, {7.2f, 6}}), diver_mass_(setup.slider("Diver (kg)", 3, 0.5f, 12)) {
        add_bin(world(), 6.9f, 3);
        const float damping = setup.slider("Damping ratio", 0.05f, 0, 0.5f);
        for (std::size_t i = 0; i < boards.size(); ++i) add_board(i, damping);
        world().add_collider(Aabb{{valve.x - 0.07f, 0}, {valve.x + 0.07f, valve.y - 0.05f}}).value();
        dive();
        tie_balloon();
    }

    void update(const Input& input) override {
        shows_stress_ = shows_stress_ != input.pressed.has(Key::space);
        if (++dive_steps_ == steps_a_dive || input.pressed.has(Key::right)) {
            board_ = (board_ + 1) % boards.size();
            dive();
        }
        if (world().body(balloon_).pressure() > 0) {
            const float rate = input.held.has(Key::down) ? -2.0f : input.held.has(Key::up) ? 4.0f : 1.0f;
            gas_ *= 1 + rate * pumping_rate * world().settings().time_step;
            world().body(balloon_).set_pressure(gas_).value();
        } else if (++popped_steps_ == steps_to_next_balloon) {
            tie_balloon();
        }
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_colliders(canvas, world(), blend);
        for (const BodyId id : world().bodies()) {
            const ConstBodyView body = world().body(id);
            const Color color = body.elasticity() ? boards.at(static_cast<std::size_t>(body.user())).color
                                : id == diver_    ? palette::sky
                                                  : palette::coral;
            paint_body(canvas, body, color, blend);
            if (shows_stress_) paint_stress(canvas, body, blend);
        }
        for (std::size_t i = 0; i < boards.size(); ++i)
            canvas.label({post_of(i) + board_length / 2, -0.45f}, boards.at(i).name, palette::cream);
        const float pressure = world().body(balloon_).pressure();
        canvas.label({valve.x, -0.45f}, pressure > 0 ? std::to_string(static_cast<int>(pressure)) + " Pa" : "Pop!",
                     palette::cream);
    }

private:
    void add_board(std::size_t index, float damping) {
        const Board& board = boards.at(index);
        const float post = post_of(index);
        world().add_collider(Aabb{{post - 0.3f, 0}, {post - 0.03f, board_top}}).value();
        const auto shape = box({.size = {board_length, board.thickness},
                                .columns = 17,
                                .rows = board.thickness > 0.2f ? 5 : 3,
                                .mass = 2,
                                .material = {.damping_ratio = damping, .elasticity = board.elasticity},
                                .pinned = {.left = true}});
        world()
            .add_body(shape, {.position = {post + board_length / 2, board_top - board.thickness / 2}, .user = index})
            .value();
    }

    void dive() {
        if (world().body(diver_)) world().remove_body(diver_).value();
        diver_ = world()
                     .add_body(blob({.radius = 0.3f, .mass = diver_mass_, .material = {.frequency = 12}}),
                               {.position = {post_of(board_) + 0.8f * board_length, board_top + 1.6f}})
                     .value();
        dive_steps_ = 0;
    }

    /// Clears away the shreds of the last one.
    void tie_balloon() {
        std::vector<BodyId> shreds;
        for (const BodyId id : world().bodies()) {
            if (id != diver_ && !world().body(id).elasticity()) shreds.push_back(id);
        }
        for (const BodyId id : shreds) world().remove_body(id).value();

        constexpr float radius = 0.4f;
        Blueprint shape = balloon({.radius = radius, .points = 32, .mass = 0.05f, .pressure = first_pressure}).value();
        shape.masses[0].pinned = true;
        balloon_ = world()
                       .add_body(shape, {.position = valve + Vec2{0, radius},
                                         .angle = -pi<float> / 2,
                                         .drag = 1.5f,
                                         .gravity_scale = -0.3f,
                                         .tearing_strain = 2})
                       .value();
        gas_ = first_pressure;
        popped_steps_ = 0;
    }

    float diver_mass_;
    BodyId diver_, balloon_;
    std::size_t board_ = 0;
    int dive_steps_ = 0;
    int popped_steps_ = 0;
    float gas_ = 0;  ///< Pa, at the balloon's rest area.
    bool shows_stress_ = false;
};

}  // namespace

DemoInfo materials_demo() {
    return {
        .name = "materials",
        .summary = "One diver tries boards of jelly, rubber and wood. A balloon is pumped up until it pops.",
        .create = create<MaterialsDemo>,
        .controls = {{"Right", "Next board"}, {"Up, Down", "Pump faster, let air out"}, {"Space", "Show the stress"}},
        .pads = {{.left = {{Key::up, "Pump"}, {Key::down, "Let out"}},
                  .right = {{Key::right, "Next board"}, {Key::space, "Stress"}}}}};
}

}  // namespace demos
