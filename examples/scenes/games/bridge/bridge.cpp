#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "scenes/catalog.hpp"
#include "scenes/games/bridge/truck.hpp"
#include "scenes/games/bridge/truss.hpp"
#include "scenes/games/game.hpp"

namespace demos {
namespace bridge {

class BridgeGame : public Game {
public:
    explicit BridgeGame(Setup& setup)
        : Game(scenery),
          gorge_(add_gorge(world())),
          truck_(world(), {-9.2f, 0}, setup.slider("Truck (kg)", 500, 200, 900)),
          truss_(world(), 1000 * setup.slider("Beams (kN/m)", 70, 40, 400)) {}

    void react() override {
        truss_.splinter();
        for (const pliant::Pairing& entry : world().events().sensors_entered) {
            if (entry.collider == gorge_.river) end(Outcome::lost, "Splash!");
            if (entry.collider == gorge_.finish && outcome() == Outcome::playing) {
                add_score(100 * (1 + points_left()));
                end(Outcome::won, "Delivered! " + std::to_string(score()));
            }
        }
    }

    /// Builds a Warren truss from both sides, and sends the truck.
    [[nodiscard]] Input script(int step) const override {
        constexpr std::array<Vec2, 11> design{{{-4.2f, 0},
                                               {-4.6f, -1.8f},
                                               {4.2f, 0},
                                               {4.6f, -1.8f},
                                               {-2.9f, -1.8f},
                                               {-2.1f, 0},
                                               {2.9f, -1.8f},
                                               {2.1f, 0},
                                               {-1, -1.8f},
                                               {1, -1.8f},
                                               {0, 0}}};
        const auto next = static_cast<std::size_t>(truss_.point_count());
        const bool is_due = step % 20 == 19;
        Input input;
        if (next < design.size()) input.cursor = design[next];
        if (is_due) input.click = input.cursor;
        input.pressed.set(Key::space, is_due && !input.cursor);
        return input;
    }

    [[nodiscard]] bool handles_dragging() const override { return true; }

private:
    static constexpr int budget = 16;
    static constexpr float truck_speed = 3.5f;
    static constexpr float seconds_to_cross = 12;

    void play(const Input& input) override {
        if (input.pressed.has(Key::space) && !departure_) departure_ = world().time();
        if (departure_ && seconds_left() <= 0) end(Outcome::lost, "Stuck!");
        truck_.drive(departure_ && outcome() == Outcome::playing ? truck_speed : 0);

        if (!departure_ && input.pressed.has(Key::z)) truss_.undo();
        if (input.click && can_build()) {
            if (const Plan plan = truss_.plan(*input.click); plan.is_sound()) truss_.build(plan);
        }
        cursor_ = input.cursor;
    }

    void paint(Canvas& canvas, float blend) const override {
        paint_far_side(canvas);
        if (!departure_) {
            for (float x = 0.25f - half_span; x < half_span; x += 0.75f)
                canvas.line({x, -0.1f}, {x + 0.3f, -0.1f}, canvas.pixels(2), palette::slate);
        }
        truck_.paint(canvas, blend);
        truss_.paint(canvas, blend);
        paint_near_side(canvas, world().time());
        if (cursor_ && can_build()) truss_.paint_plan(canvas, truss_.plan(*cursor_), blend);
        if (departure_) return;
        canvas.caption({0.5f, 0.08f}, "Points on the dashed line make road. Space sends the truck.",
                       lighter(palette::slate, 0.4f), Lettering::plain);
    }

    [[nodiscard]] std::string status() const override {
        std::string text = "Points left " + std::to_string(points_left()) + "      Load " +
                           std::to_string(std::lround(100 * truss_.greatest_load())) + "%";
        if (departure_ && outcome() == Outcome::playing)
            text += "      Time " + std::to_string(std::lround(std::ceil(seconds_left())));
        return text;
    }

    [[nodiscard]] int points_left() const { return budget - truss_.point_count(); }
    [[nodiscard]] bool can_build() const { return !departure_ && points_left() > 0; }
    [[nodiscard]] float seconds_left() const { return *departure_ + seconds_to_cross - world().time(); }

    Gorge gorge_;
    Truck truck_;
    Truss truss_;
    std::optional<Vec2> cursor_;
    std::optional<float> departure_;  ///< The time at which the truck set off.
};

}  // namespace bridge

DemoInfo bridge_demo() {
    return {.name = "bridge",
            .summary = "Build a bridge that carries the truck. Beams snap when they turn red. Each spare point scores.",
            .create = create<bridge::BridgeGame>,
            .controls = {{"Click", "Place a point"}, {"Z", "Undo"}, {"Space", "Send the truck"}},
            .pads = {{.left = {{Key::z, "Undo"}}, .right = {{Key::space, "Send the truck"}}}}};
}

}  // namespace demos
