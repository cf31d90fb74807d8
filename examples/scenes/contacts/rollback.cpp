#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <optional>
#include <string>

#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr float bin_reach = 3;
constexpr Vec2 second_screen{7.2f, 0};
constexpr BodyId hero{0, 1};
constexpr std::uint32_t fruit_layer = 2;

/// All that goes over the network.
struct Move {
    int run = 0;
    std::optional<Vec2> cursor{};  ///< While the button is down.
    bool jump = false;
    std::optional<Vec2> press{};
    std::optional<Segment> swipe{};

    /// What a peer assumes until it hears more: that keys and mouse stay as they are.
    [[nodiscard]] Move continued() const { return {.run = run, .cursor = cursor}; }
    [[nodiscard]] bool continues(const Move& last) const {
        return run == last.run && cursor == last.cursor && !jump && !press && !swipe;
    }
};

void drop_or_cut(World& world, Segment swipe) {
    constexpr std::size_t most_bodies = 30;
    if (world.bodies().size() >= most_bodies || std::abs(swipe.a.x) > bin_reach) return;
    if (length(swipe.b - swipe.a) > 0.2f) {
        cut(world, swipe, {.mask = fruit_layer});
    } else {
        world.add_body(disc({.radius = 0.65f}), {.position = swipe.a, .filter = {.layers = fruit_layer}});
    }
}

/// The rules. `grab` is the game's own state, so it is saved and restored with the world.
void apply(const Move& move, World& world, GrabId& grab) {
    const BodyView body = world.body(hero);
    if (move.run != 0) body.drive_velocity({3.0f * static_cast<float>(move.run), 0}, 40, {1, 0});
    if (move.jump && body.ground()) body.apply_impulse({0, 13});
    if (move.press) {
        world.remove_grab(grab);
        const auto nearest = find_nearest(world, *move.press, 0.1f, {.colliders = false}).value_or({});
        grab = world.add_grab(nearest ? nearest->body : BodyId{}, *move.press).value_or({});
    }
    if (move.swipe && !grab) drop_or_cut(world, *move.swipe);
    if (move.cursor) {
        world.move_grab(grab, *move.cursor);
    } else {
        world.remove_grab(grab);
    }
}

/// Hears of each move some steps late. It guesses meanwhile, and goes back when it has guessed wrong.
class LatePeer {
public:
    LatePeer(World& shown, std::size_t delay) : shown_(shown), confirmed_(shown), delay_(delay) {}

    void before_step(const Move& sent) {
        in_transit_.push_back(sent);
        if (in_transit_.size() > delay_) receive();
        apply(last_.continued(), shown_, shown_grab_);
    }

    [[nodiscard]] int rollbacks() const { return rollbacks_; }

private:
    void receive() {
        const bool guessed_right = in_transit_.front().continues(last_);
        last_ = in_transit_.front();
        in_transit_.pop_front();
        apply(last_, confirmed_, confirmed_grab_);
        confirmed_.step();
        if (guessed_right) return;

        ++rollbacks_;
        shown_ = confirmed_;
        shown_grab_ = confirmed_grab_;
        for (std::size_t i = 1; i < delay_; ++i) {
            apply(last_.continued(), shown_, shown_grab_);
            shown_.step();
        }
    }

    World& shown_;     ///< The confirmed world, and a guess for each step since.
    World confirmed_;  ///< After the last move that has arrived.
    GrabId shown_grab_, confirmed_grab_;
    std::size_t delay_;
    std::deque<Move> in_transit_;
    Move last_;
    int rollbacks_ = 0;
};

std::string in_hex(std::uint64_t hash) {
    std::array<char, 17> text{};
    std::snprintf(text.data(), text.size(), "%016llx", static_cast<unsigned long long>(hash));
    return text.data();
}

class RollbackDemo : public Demo {
public:
    explicit RollbackDemo(Setup& setup)
        : Demo(Aabb{{-3.7f, -1.9f}, {10.9f, 6.5f}}, {}, 2),
          delay_(static_cast<std::size_t>(std::lround(setup.slider("Delay (steps)", 15, 1, 30)))),
          peer_(furnish(), delay_) {}

    [[nodiscard]] bool handles_dragging() const override { return true; }

    void update(const Input& input) override {
        const Move move{.run = (input.held.has(Key::right) ? 1 : 0) - (input.held.has(Key::left) ? 1 : 0),
                        .cursor = input.stroke ? std::optional(input.stroke->b) : std::nullopt,
                        .jump = input.pressed.has(Key::space),
                        .press = input.click,
                        .swipe = input.swipe};
        apply(move, world(), grab_);
        peer_.before_step(move);
        stroke_ = grab_ ? std::nullopt : input.stroke;
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.held.set(Key::right, step >= 110 && step < 150);
        input.pressed.set(Key::space, step == 120);
        if (step == 2) input.pointer = Vec2{0, 4};
        if (step >= 10 && step <= 20)
            input.pointer = lerp(Vec2{-0.3f, 5.4f}, Vec2{0.3f, 1.5f}, static_cast<float>(step - 10) / 10);
        if (step == 50) input.pointer = Vec2{1.2f, 4.5f};
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        const std::array hashes{state_hash(worlds()[0]), state_hash(worlds()[1])};
        const bool agree = hashes[0] == hashes[1];
        const std::array<std::string, 2> titles{"Your screen",
                                                "A peer who hears you " + std::to_string(delay_) + " steps late"};
        if (stroke_) canvas.line(stroke_->a, stroke_->b, canvas.pixels(3), palette::cream);
        for (std::size_t side = 0; side < 2; ++side) {
            paint_world(canvas, worlds()[side], blend);
            canvas.label({0, 6}, titles[side], palette::cream);
            canvas.label({0, -0.75f}, in_hex(hashes[side]), agree ? palette::mint : palette::amber);
            canvas.shift(side == 0 ? second_screen : -second_screen);
        }
        canvas.label(second_screen / 2 - Vec2{0, 1.4f},
                     (agree ? "Identical. Rollbacks: " : "Guessing. Rollbacks: ") + std::to_string(peer_.rollbacks()),
                     agree ? palette::mint : palette::amber);
    }

private:
    /// Returns the peer's world.
    World& furnish() {
        add_bin(world(), bin_reach, 5.5f);
        world().add_body(blob({.mass = 2}), {.position = {-2, 1}}).value();
        for (const float height : {0.42f, 1.24f})
            world().add_body(crate({.size = {0.8f, 0.8f}}), {.position = {1.8f, height}}).value();
        return worlds()[1] = world();
    }

    std::size_t delay_;
    LatePeer peer_;
    GrabId grab_;
    std::optional<Segment> stroke_;
};

}  // namespace

DemoInfo rollback_demo() {
    return {.name = "rollback",
            .summary = "Two worlds get the same input, one of them late. It goes back, plays again, and ends the same.",
            .create = create<RollbackDemo>,
            .controls = {{"Arrows", "Run"}, {"Space", "Jump"}, {"Click", "Drop a jelly"}, {"Swipe", "Cut jellies"}},
            .pads = {{.left = steering(), .right = {{Key::space, "Jump"}}}}};
}

}  // namespace demos
