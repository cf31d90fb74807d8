#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/solid.hpp"
#include "scenes/games/face.hpp"
#include "scenes/games/game.hpp"

namespace demos::fruit {
namespace {

using namespace pliant;

struct Sort {
    const char* name;
    Color color;
};

constexpr std::array sorts{Sort{"cherry", {226, 64, 92}},  Sort{"berry", palette::sky},
                           Sort{"plum", palette::lilac},   Sort{"lemon", {250, 228, 100}},
                           Sort{"orange", {255, 160, 70}}, Sort{"apple", palette::coral},
                           Sort{"peach", palette::rose},   Sort{"melon", palette::mint}};
constexpr float sorts_dropped = 4;
constexpr float size_ratio = 1.28f;  // Of each sort to the one before.
constexpr float jar_half_width = 2.2f;
constexpr float brim = 5;
constexpr float hand_height = 6;
constexpr float hand_speed = 5;
constexpr int steps_to_reload = 36;
constexpr float patience = 2.5f;  // s for which fruit may stand over the brim

/// A fruit's sort is its body's user value.
float radius_of(std::size_t sort) {
    return 0.2f * std::pow(size_ratio, static_cast<float>(sort));
}

class Fruit : public Game {
public:
    explicit Fruit(Setup& setup)
        : Game(Aabb{{-4.6f, -0.7f}, {4.6f, 7.4f}}),
          frequency_(setup.slider("Wobble (Hz)", 6, 4, 12)),
          dice_(setup.earlier_runs()) {
        add_bin(world(), jar_half_width, brim + 0.3f, {.friction = 0.2f});
        for (const float x : {-jar_half_width, jar_half_width})
            guides_.push_back(world().add_collider(Segment{{x, brim}, {x, 20}}, {.friction = 0}).value());
    }

    /// Aims at the highest fruit of the same sort that lies near the top, or else keeps large ones to the left.
    [[nodiscard]] Input script(int /*step*/) const override {
        Vec2 target{jar_half_width * (0.8f - 0.5f * static_cast<float>(held_)), 0};
        for (const BodyId id : world().bodies()) {
            const Vec2 center = world().body(id).center();
            const auto hit = cast_ray(world(), {center.x, hand_height}, center).value();
            if (world().body(id).user() == held_ && hit && hit->body == id && center.y > target.y) target = center;
        }
        const float way = within_jar(target.x) - hand_;
        Input input;
        input.held.set(Key::left, way < -0.06f);
        input.held.set(Key::right, way > 0.06f);
        input.pressed.set(Key::space, std::abs(way) <= 0.06f && reload_ < -20);
        return input;
    }

private:
    [[nodiscard]] float within_jar(float x) const {
        const float room = jar_half_width - radius_of(held_) - 0.03f;
        return std::clamp(x, -room, room);
    }

    [[nodiscard]] bool handles_dragging() const override { return true; }

    void play(const Input& input) override {
        const float dt = world().settings().time_step;
        if (input.held.has(Key::left)) hand_ -= hand_speed * dt;
        if (input.held.has(Key::right)) hand_ += hand_speed * dt;
        if (input.cursor && std::exchange(cursor_, *input.cursor) != *input.cursor) hand_ = cursor_.x;
        if (input.click) hand_ = input.click->x;
        hand_ = within_jar(hand_);
        if (--reload_ < 0 && (input.click || input.pressed.has(Key::space) || input.pressed.has(Key::down))) drop();
        merge_twins();

        const auto is_over_brim = [&](BodyId id) {
            return world().body(id).bounds().upper.y > brim && !world().body(id).contacts().empty();
        };
        const auto bodies = world().bodies();
        overflow_ =
            std::any_of(bodies.begin(), bodies.end(), is_over_brim) ? overflow_ + dt : std::max(overflow_ - dt, 0.0f);
        if (overflow_ > patience) end(Outcome::lost, "The jar is full!");
    }

    void drop() {
        const float radius = radius_of(held_);
        const auto shape = blob({.radius = radius,
                                 .points = 20,
                                 .mass = 10 * radius * radius,
                                 .material = {.frequency = frequency_},
                                 .smoothness = 0.3f});
        world().add_body(shape, {.position = {hand_, hand_height}, .friction = 0.3f, .user = held_}).value();
        held_ = std::exchange(next_, static_cast<std::size_t>(dice_.between(0, sorts_dropped)));
        reload_ = steps_to_reload;
    }

    /// A merge that is refused just now is tried again at the next step.
    void merge_twins() {
        for (const Contact& contact : world().contacts()) {
            const BodyView first = world().body(contact.body);
            const BodyView second = world().body(contact.other);
            const auto sort = static_cast<std::size_t>(first.user());
            if (!first || !second || contact.body == contact.other || second.user() != sort) continue;
            if (sort + 1 == sorts.size() || !merge(world(), contact.body, contact.other)) continue;
            const BodyView merged = first ? first : second;
            merged.set_user(sort + 1).value();
            merged.grow(size_ratio / std::sqrt(2.0f), 0.4f).value();
            add_score(1 << sort);
            if (sort + 2 == sorts.size()) end(Outcome::won, "A melon!");
        }
    }

    void paint(Canvas& canvas, float blend) const override {
        const Color warning = faded(palette::coral, 0.35f + 0.65f * overflow_ / patience);
        canvas.line({-jar_half_width, brim}, {jar_half_width, brim}, canvas.pixels(2 + 2 * overflow_), warning);
        if (outcome() == Outcome::playing && reload_ < 0) {
            canvas.line({hand_, hand_height}, {hand_, 0}, canvas.pixels(1), faded(palette::cream, 0.2f));
            paint_ball(canvas, {hand_, hand_height}, radius_of(held_), sorts.at(held_).color);
        }
        for (const BodyId id : world().bodies()) {
            const ConstBodyView body = world().body(id);
            const Mood mood = overflow_ > 0.5f              ? Mood::sad
                              : length(body.velocity()) > 1 ? Mood::excited
                                                            : Mood::content;
            paint_body(canvas, body, sorts.at(static_cast<std::size_t>(body.user())).color, blend);
            paint_face(canvas, body, {Vec2{hand_, hand_height} - body.center(), mood, world().time() + float(id.index)},
                       blend);
        }
        for (const ColliderId id : world().colliders()) {
            if (std::find(guides_.begin(), guides_.end(), id) == guides_.end())
                paint_collider(canvas, world().collider(id), blend);
        }
        for (std::size_t sort = 0; sort < sorts.size(); ++sort) {
            const float y = 0.3f + 0.62f * static_cast<float>(sort);
            paint_ball(canvas, {3.7f, y}, 0.1f + 0.025f * static_cast<float>(sort), sorts.at(sort).color);
        }
        canvas.label({-3.7f, 5.2f}, "Next", palette::cream);
        paint_ball(canvas, {-3.7f, 4.5f}, radius_of(next_), sorts.at(next_).color);
    }

    [[nodiscard]] std::string status() const override {
        return "Score " + std::to_string(score()) + "    In hand: " + sorts.at(held_).name;
    }

    float frequency_;
    Dice dice_;
    std::vector<ColliderId> guides_;  ///< Unseen walls above the jar.
    std::size_t held_ = 0;
    std::size_t next_ = 1;
    float hand_ = 0;
    Vec2 cursor_{};
    int reload_ = 0;
    float overflow_ = 0;  ///< s.
};

}  // namespace
}  // namespace demos::fruit

demos::DemoInfo demos::fruit_demo() {
    return {.name = "fruit",
            .summary = "Two alike merge into the next size. Make a melon before the jar overflows.",
            .create = create<fruit::Fruit>,
            .controls = {{"Arrows, mouse", "Aim"}, {"Space, click", "Drop"}},
            .pads = {{.left = steering(), .right = {{Key::space, "Drop"}}}}};
}
