#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/draw/path.hpp"

namespace demos::machines {
namespace {

using namespace pliant;

/// A capsule from a hinge on its parent to its tip.
struct Bone {
    Vec2 hinge, tip;
    float radius;
    std::size_t parent;
    Limits limits;
};

/// Seen from the side, facing right.
constexpr std::array skeleton{Bone{{0, 0}, {0, 0.45f}, 0.15f, 0, {}},
                              Bone{{0, 0.72f}, {0, 0.78f}, 0.14f, 0, {-0.5f, 0.5f}},
                              Bone{{0, 0.45f}, {0, 0.15f}, 0.06f, 0, {-1, 3}},
                              Bone{{0, 0.15f}, {0, -0.15f}, 0.05f, 2, {0, 2.4f}},
                              Bone{{0, 0.45f}, {0.2f, 0.22f}, 0.06f, 0, {-1.7f, 2.3f}},
                              Bone{{0.2f, 0.22f}, {0.4f, 0}, 0.05f, 4, {0, 2.4f}},
                              Bone{{0, -0.05f}, {-0.1f, -0.45f}, 0.09f, 0, {-0.2f, 2.1f}},
                              Bone{{-0.1f, -0.45f}, {-0.2f, -0.85f}, 0.07f, 6, {-2.3f, 0}},
                              Bone{{0, -0.05f}, {0.1f, -0.45f}, 0.09f, 0, {-0.7f, 1.6f}},
                              Bone{{0.1f, -0.45f}, {0.2f, -0.85f}, 0.07f, 8, {-2.3f, 0}}};

constexpr Aabb upper_belt{{-7.5f, 5.4f}, {-0.9f, 5.7f}};
constexpr Aabb lower_belt{{-5.4f, -0.5f}, {7.5f, 0}};
constexpr Circle drum{{2, 8.2f}, 1.2f};
constexpr int steps_a_doll = 240;
constexpr int steps_a_stroke = 200;
constexpr std::size_t most_dolls = 5;

class MachinesDemo : public Demo {
public:
    explicit MachinesDemo(Setup& setup)
        : Demo(Aabb{{-8, -2}, {8, 9.8f}}), speed_(setup.slider("Belts (m/s)", 1.6f, 0.5f, 4)) {
        world().add_collider(Chain{{{-7.5f, 14}, {-7.5f, -1.8f}, {7.5f, -1.8f}, {7.5f, 14}}}, {.friction = 0}).value();
        belts_ = {world().add_collider(upper_belt, {.friction = 1, .surface_speed = speed_}).value(),
                  world().add_collider(lower_belt, {.friction = 1, .surface_speed = -speed_}).value()};
        build_piston();
        build_pulley();
        for (int i = 0; i < 10; ++i) {
            const BodyDef def{.position = {4.4f + 0.9f * float(i % 3), 0.45f + 0.85f * std::floor(float(i) / 3)},
                              .user = std::uint64_t(i)};
            world()
                .add_body(i % 2 == 0 ? crate({.size = {0.7f, 0.7f}, .mass = 6}) : blob({.radius = 0.4f, .mass = 6}),
                          def)
                .value();
        }
    }

    void update(const Input& input) override {
        if (steps_ % steps_a_doll == 0) add_doll({-6.6f, 6.8f});
        if (input.click) add_doll(*input.click);
        if (input.pressed.has(Key::space) || steps_ % steps_a_stroke == 0) stroke_began_ = steps_;
        world().joint(piston_).set_slider_motor({steps_ - stroke_began_ < 25 ? 6.5f : -2.0f, 4e4f}).value();
        for (const ColliderId id : belts_) {
            const ColliderView belt = world().collider(id);
            if (input.pressed.has(Key::down)) belt.set_surface_speed(-belt.surface_speed()).value();
        }
        belt_travel_ += world().collider(belts_[0]).surface_speed() * world().settings().time_step;
        ++steps_;
    }

    void draw(Canvas& canvas, float blend) const override {
        for (const JointId id : slings_) canvas.cord(world().joint(id).anchors(), 0.04f, palette::slate);
        for (const BodyId id : world().bodies()) {
            const ConstBodyView body = world().body(id);
            if (!body.links().empty() && body.mass_count() > 1)
                canvas.cord(to_path(body.positions(blend)), 0.08f, palette::cream);
            else
                paint_body(
                    canvas, body,
                    body.user() == steel ? palette::slate : palette::bright(static_cast<std::size_t>(body.user())),
                    blend);
        }
        paint_colliders(canvas, world(), blend);
        for (const auto& [belt, way] : {std::pair{upper_belt, 1.0f}, {lower_belt, -1.0f}}) {
            const float shift = way * belt_travel_ - std::floor(way * belt_travel_);
            for (int i = 0; belt.lower.x + shift + float(i) + 0.3f < belt.upper.x; ++i) {
                const Vec2 from{belt.lower.x + shift + float(i), belt.upper.y - 0.07f};
                canvas.line(from, from + Vec2{0.3f, 0}, 0.06f, palette::amber);
            }
        }
    }

private:
    static constexpr std::uint64_t steel = ~std::uint64_t{0};

    BodyId add_steel(const Result<Blueprint>& shape, Vec2 place) {
        return world().add_body(shape, {.position = place, .user = steel}).value();
    }

    /// Its head slopes, so that it throws things back along the belt.
    void build_piston() {
        Blueprint shape = crate({.size = {2.04f, 1.4f}, .mass = 150}).value();
        shape.masses[3].position.y += 0.55f;
        const Vec2 place{-6.45f, -0.8f};
        const SliderJoint guide{.point = place, .axis = {0, 1}, .limits = Limits{0, 1.2f}};
        piston_ = world().add_joint({}, add_steel(shape, place), guide).value();
    }

    /// A rope over the drum joins a pan to a counterweight on a rail. One doll outweighs that.
    void build_pulley() {
        constexpr float radius = drum.radius + 0.05f;
        world().add_collider(drum, {.friction = 0}).value();
        Blueprint cable;
        const auto pay_out = [&](Vec2 point) {
            const MassIndex last = cable.add_mass({.position = drum.center + point, .mass = 0.2f, .radius = 0.04f});
            if (last > 0) cable.add_link(last - 1, last, {.solid = true});
        };
        for (int i = 4; i > 0; --i) pay_out({-radius, -0.3f * float(i)});
        for (int i = 12; i >= 0; --i) pay_out(direction(pi<float> * float(i) / 12) * radius);
        for (int i = 1; i <= 12; ++i) pay_out({radius, -0.3f * float(i)});
        const BodyId line = world().add_body(cable, {.self_collision = false}).value();

        const Vec2 hook_at = cable.masses.front().position;
        const Vec2 weight_at = cable.masses.back().position;
        const BodyId hook = add_steel(ball({.radius = 0.1f}), hook_at);
        const BodyId weight = add_steel(ball({.radius = 0.4f, .mass = 26}), weight_at);
        const BodyId pan = add_steel(crate({.size = {2.6f, 0.16f}, .mass = 15}), hook_at - Vec2{0, 2.6f});
        world().add_link({line, 0}, {hook, 0}).value();
        world().add_link({line, static_cast<MassIndex>(cable.masses.size() - 1)}, {weight, 0}).value();
        const SliderJoint rail{.point = weight_at, .axis = {0, 1}, .limits = Limits{0, 2.2f}, .motor = {0, 40}};
        world().add_joint({}, weight, rail).value();
        for (const float side : {-1.2f, 1.2f}) {
            const DistanceJoint sling{hook_at, hook_at + Vec2{side, -2.6f}, {}, {}, true};
            slings_.push_back(world().add_joint(hook, pan, sling).value());
        }
    }

    void add_doll(Vec2 hips) {
        if (dolls_.size() == most_dolls) {
            for (const BodyId part : dolls_.front()) world().remove_body(part).value();
            dolls_.pop_front();
        }
        std::vector<BodyId>& parts = dolls_.emplace_back();
        ++dolls_made_;
        for (const Bone& bone : skeleton) {
            const Vec2 span = bone.tip - bone.hinge;
            const auto shape =
                capsule({length(span), bone.radius, 200 * bone.radius * bone.radius * (1 + length(span))});
            const BodyDef def{.position = hips + bone.hinge + span / 2,
                              .angle = angle_of(span) - pi<float> / 2,
                              .filter = {.group = -dolls_made_},
                              .user = static_cast<std::uint64_t>(dolls_made_)};
            parts.push_back(world().add_body(shape, def).value());
            // The motor is the joint's friction.
            const PinJoint hinge{.point = hips + bone.hinge, .motor = {0, 0.3f}, .limits = bone.limits};
            if (parts.size() > 1) world().add_joint(parts[bone.parent], parts.back(), hinge).value();
        }
    }

    float speed_;
    std::array<ColliderId, 2> belts_;
    JointId piston_;
    std::vector<JointId> slings_;
    std::deque<std::vector<BodyId>> dolls_;
    int dolls_made_ = 0;
    int steps_ = 0;
    int stroke_began_ = 0;
    float belt_travel_ = 0;  ///< m.
};

}  // namespace
}  // namespace demos::machines

demos::DemoInfo demos::machines_demo() {
    return {.name = "machines",
            .summary = "Ragdolls ride a belt, a rope pulley and a piston, through crates and jelly.",
            .create = create<machines::MachinesDemo>,
            .controls = {{"Space", "Fire the piston"}, {"Down", "Reverse the belts"}, {"Click", "Add a ragdoll"}},
            .pads = {{.right = {{Key::down, "Reverse"}, {Key::space, "Piston"}}}}};
}
