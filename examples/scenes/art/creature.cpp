#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/draw/backdrop.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr Vec2 pond{2.2f, -0.2f};  // The middle of its surface.
constexpr float pond_width = 6.4f;
constexpr float pond_depth = 1.4f;
constexpr MassIndex floats = 65;
constexpr Filter ghost{.mask = 0};

/// A row of floats on taut springs, each also sprung to the bed. The even masses are the floats.
Blueprint ripples() {
    Blueprint row;
    for (MassIndex i = 0; i < floats; ++i) {
        const float x = pond_width * (static_cast<float>(i) / (floats - 1) - 0.5f);
        row.add_mass({.position = {x, 0}, .mass = 0.04f, .pinned = i == 0 || i == floats - 1});
        row.add_mass({.position = {x, -pond_depth}, .pinned = true});
        row.add_spring(2 * i, 2 * i + 1, {.stiffness = 0.5f, .damping = 0.02f});
        if (i > 0) row.add_spring(2 * i - 2, 2 * i, {.stiffness = 16, .damping = 0.04f, .rest_length = 0});
    }
    return row;
}

Blueprint stalk() {
    Blueprint chain;
    for (MassIndex i = 0; i < 9; ++i) {
        const auto height = static_cast<float>(i);
        chain.add_mass({.position = {0, height / 2}, .mass = 0.1f, .pinned = i < 2});
        if (i > 0) chain.add_spring(i - 1, i, {.stiffness = 400, .damping = 1});
        if (i > 1) chain.add_bend(i - 2, i - 1, i, {.stiffness = 70 / (height * height), .damping = 0.05f});
    }
    return chain;
}

class CreatureDemo : public Demo {
public:
    explicit CreatureDemo(Setup& setup) : Demo(Aabb{{-5.9f, -2.2f}, {5.9f, 4.6f}}) {
        const float left = pond.x - pond_width / 2;
        const float right = pond.x + pond_width / 2;
        const float bed = pond.y - pond_depth;
        world()
            .add_collider(
                Polygon{{{-9, -6}, {9, -6}, {9, 0}, {right, 0}, {right, bed}, {left, bed}, {left, 0}, {-9, 0}}})
            .value();

        // Every puppet is bound as its blueprint has it, and only then put in its place.
        trunk_ = world().add_body(crate({.size = {1.1f, 0.8f}, .mass = 10}), {.friction = 0}).value();
        const Blueprint ears_and_head{.masses = {{{-0.45f, 2}, 0.1f}, {{0.45f, 2}, 0.1f}, {{0, 0.8f}, 0.2f}}};
        sprung_ = world().add_body(ears_and_head, {.filter = ghost, .gravity_scale = 0}).value();
        const float stiffness = setup.slider("Springs (N/m)", 10, 8, 80);
        for (MassIndex i = 0; i < 3; ++i) {
            for (MassIndex corner = 0; corner < 4; ++corner)
                world()
                    .add_link({sprung_, i}, {trunk_, corner},
                              {.stiffness = i < 2 ? 2 * stiffness : stiffness, .damping = 0.2f})
                    .value();
        }
        stalk_ = world().add_body(stalk(), {.drag = 0.8f, .filter = ghost, .gravity_scale = 0}).value();
        for (const float y : {0.2f, 1.0f, 1.8f, 2.5f, 3.2f, 3.9f})
            knuckles_.push_back(Rider::create(world(), stalk_, {0, y}).value());
        ripples_ = world().add_body(ripples(), {.filter = ghost, .gravity_scale = 0}).value();

        const float power = setup.slider("Power", 2.5f, 1, 6);
        bunny_ = {paintings::bunny(), 0.07f, bunny_points(1), {.power = power}};
        tentacle_ = {paintings::tentacle(), 0.08f, tentacle_points(1), {.power = power, .turning = true}};
        water_ = {paintings::water(), 0.1f, water_points(1), {.power = 4}};
        teleport_connected(world(), trunk_, {-4.2f, 1.2f}, 0).value();
        world().body(stalk_).teleport(world().body(stalk_).center() + Vec2{3.6f, bed}, 0).value();
        world().body(ripples_).teleport(world().body(ripples_).center() + pond, 0).value();
    }

    void update(const Input& input) override {
        const BodyView trunk = world().body(trunk_);
        const float way = (input.held.has(Key::right) && trunk.center().x < 5 ? 1.0f : 0.0f) -
                          (input.held.has(Key::left) && trunk.center().x > -5 ? 1.0f : 0.0f);
        const bool is_wet = swim(trunk);
        trunk.drive_velocity({3 * way, 0}, 150, {1, 0}).value();
        trunk.drive_angle(0, 100).value();
        if (input.pressed.has(Key::space) && (is_wet || trunk.ground()))
            trunk.set_velocity({trunk.velocity().x, 6}).value();

        for (MassIndex i = 2; i < world().body(stalk_).mass_count(); ++i) {
            const float wave = std::sin(2.2f * world().time() - 0.75f * static_cast<float>(i));
            world().body(stalk_).mass_at(i).apply_force({0.5f * wave, 0}).value();
        }
    }

    [[nodiscard]] Input script(int step) const override {
        const int moment = step % 600;
        Input input;
        input.held.set(Key::right, moment >= 60 && moment < 160);
        input.held.set(Key::left, moment >= 330 && moment < 430);
        input.pressed.set(Key::space, moment == 100 || moment == 340 || moment == 500);
        return input;
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_night_sky(canvas, view());
        tentacle_.draw(canvas, tentacle_points(blend));
        bunny_.draw(canvas, bunny_points(blend));
        water_.draw(canvas, water_points(blend));
        paint_colliders(canvas, world(), blend);
    }

private:
    /// Floats the creature, and lets it drag the water along. False if it is dry.
    bool swim(BodyView trunk) {
        const float depth = std::min(pond.y + 0.4f - trunk.center().y, 1.0f);
        if (depth < 0) return false;
        trunk.apply_force({0, depth * (220 - 90 * trunk.velocity().y)}).value();
        for (MassIndex i = 1; i + 1 < floats; ++i) {
            const MassView spot = world().body(ripples_).mass_at(2 * i);
            if (std::abs(spot.position().x - trunk.center().x) < 0.6f)
                spot.apply_force({0, 0.2f * (trunk.velocity().y - spot.velocity().y)}).value();
        }
        return true;
    }

    [[nodiscard]] std::array<Placement, 4> bunny_points(float blend) const {
        const Points sprung = world().body(sprung_).positions(blend);
        const Points corners = world().body(trunk_).positions(blend);
        return {{{lerp(corners[0], corners[1], 0.5f)}, {sprung[0]}, {sprung[1]}, {sprung[2]}}};
    }

    [[nodiscard]] std::vector<Placement> tentacle_points(float blend) const {
        std::vector<Placement> points;
        points.reserve(knuckles_.size());
        for (const Rider& knuckle : knuckles_) points.push_back(knuckle.placement(world(), blend).value());
        return points;
    }

    [[nodiscard]] std::vector<Placement> water_points(float blend) const {
        std::vector<Placement> points;
        for (const Vec2 point : world().body(ripples_).positions(blend)) points.push_back({point});
        return points;
    }

    BodyId trunk_, sprung_, stalk_, ripples_;
    std::vector<Rider> knuckles_;
    Puppet bunny_, tentacle_, water_;
};

}  // namespace

DemoInfo creature_demo() {
    return {.name = "creature",
            .summary =
                "One box and three sprung points move every vertex of the bunny. The tentacle and the water are "
                "mapped the same way. The debug view shows the points.",
            .create = create<CreatureDemo>,
            .controls = {{"Left, Right", "Walk"}, {"Space", "Hop"}},
            .pads = {{.left = steering(), .right = {{Key::space, "Hop"}}}}};
}

}  // namespace demos
