#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/games/face.hpp"
#include "scenes/games/game.hpp"
#include "scenes/games/roll/bot.hpp"
#include "scenes/games/roll/level.hpp"
#include "scenes/games/roll/scenery.hpp"
#include "scenes/ordering.hpp"

namespace demos::roll {
namespace {

using namespace pliant;

// The player is made of drops of 1 kg. Each fruit adds one, and dividing sets them all free.
constexpr float drop_radius = 0.3f;
constexpr float first_drops = 3;

constexpr float gravity = 9.81f;
constexpr float full_tilt = 0.3f;    // rad
constexpr float top_speed = 4.5f;    // m/s
constexpr float crawling_speed = 3;  // m/s, while sticky
constexpr float effort = 0.5f;       // in its own weights, like the next two
constexpr float gathering_pull = 1.2f;
constexpr float stickiness = 7;
constexpr float jump_height = 3.2f;  // in its own radii
constexpr float gulp_seconds = 0.08f;
constexpr int jump_patience = 9;  // steps for which a jump waits for the ground

int drops_in(ConstBodyView piece) {
    return static_cast<int>(std::lround(piece.mass()));
}

class Roll : public Game {
public:
    explicit Roll(Setup& setup)
        : Game(Aabb{nest - Vec2{6.5f, 4.5f}, nest + Vec2{6.5f, 4.5f}}),
          wobble_(setup.slider("Wobble (Hz)", 2.6f, 2, 4)),
          damping_(setup.slider("Damping", 0.12f, 0.05f, 0.3f)) {
        build_level(world());
        const BlobDef shape{.radius = drop_radius * std::sqrt(first_drops),
                            .points = 20,
                            .mass = first_drops,
                            .material = material_for(first_drops),
                            .smoothness = 0.6f};
        // Little friction of its own, on soil that has much, lets its pieces slip past each other and still roll.
        pieces_ = {world().add_body(blob(shape), {.position = nest, .friction = 0.15f, .user = jelly}).value()};
    }

    void react() override {
        for (const Pairing& entry : world().events().sensors_entered) {
            const BodyView piece = world().body(entry.body);
            const ColliderView sensor = world().collider(entry.collider);
            if (piece.user() != jelly) continue;
            if (sensor.user() == fruit) eat(piece, entry.collider);
            if (sensor.user() == thorns) end(Outcome::lost, "Ouch, thorns!");
        }
    }

    [[nodiscard]] Input script(int /*step*/) const override { return find_way_home(world(), pieces_); }
    [[nodiscard]] float tilt(float blend) const override { return std::lerp(last_tilt_, tilt_, blend); }
    [[nodiscard]] Vec2 scroll(float blend) const override { return lerp(last_focus_, focus_, blend) - nest; }

private:
    void play(const Input& input) override {
        const float stick = (input.held.has(Key::right) ? 1.0f : 0.0f) - (input.held.has(Key::left) ? 1.0f : 0.0f);
        last_tilt_ = std::exchange(tilt_, std::lerp(tilt_, stick * full_tilt, 0.1f));
        world().set_gravity(rotated(Vec2{0, -gravity}, tilt_)).value();

        if (input.pressed.has(Key::d)) divide();
        is_sticky_ = input.held.has(Key::s);
        jump_wish_ =
            input.held.has(Key::space) || input.pressed.has(Key::space) ? jump_patience : std::max(jump_wish_ - 1, 0);
        for (const BodyId id : pieces_) steer(world().body(id), stick);
        if (input.held.has(Key::a)) assemble();
        follow();

        const bool is_home = length(world().body(pieces_.front()).center() - doorway.center) < 2 * doorway.radius;
        if (is_home && pieces_.size() == 1)
            end(Outcome::won, score() == std::ssize(orchard) ? "Home, with all the fruit!" : "Home!");
    }

    /// Smaller jelly wobbles faster, so that every size sags alike. The slider is for nine drops.
    [[nodiscard]] Material material_for(float drops) const {
        return {.frequency = wobble_ * std::pow(9 / drops, 0.25f), .damping_ratio = damping_};
    }

    void retune() {
        for (const BodyId id : pieces_) world().body(id).set_material(material_for(world().body(id).mass())).value();
    }

    void steer(BodyView piece, float stick) const {
        const float weight = piece.mass() * gravity;
        const float radius = drop_radius * std::sqrt(piece.mass());
        const auto contacts = piece.contacts();
        const bool is_on_floor =
            std::any_of(contacts.begin(), contacts.end(), [](const Contact& each) { return each.normal.y > 0.5f; });
        const float adhesion = is_sticky_ && !is_on_floor ? stickiness * weight : 0;
        piece.set_adhesion(adhesion).value();

        if (adhesion > 0 && !contacts.empty()) {
            // It takes a torque to peel off behind, and under a ceiling the same way takes the opposite spin.
            const bool hangs = contacts.front().normal.y < -0.5f;
            piece.drive_spin((hangs ? stick : -stick) * crawling_speed / radius, 2 * adhesion * radius).value();
        } else if (stick != 0 || outcome() != Outcome::playing) {
            piece.drive_velocity({stick * top_speed, 0}, effort * weight, {1, 0}).value();
        }

        const float speed = std::sqrt(2 * gravity * jump_height * radius);

        if (jump_wish_ > 0 && piece.ground()) piece.set_velocity({piece.velocity().x, speed}).value();
    }

    void eat(BodyView piece, ColliderId meal) {
        world().remove_collider(meal).value();
        piece.grow(std::sqrt(1 + 1 / piece.mass()), 0.15f).value();
        piece.set_mass(piece.mass() + 1).value();
        retune();
        if (outcome() == Outcome::playing) add_score(1);
    }

    void divide() {
        for (const BodyId whole : std::vector(pieces_)) {
            // Refused for a single drop, and for a piece that is too crushed.
            const auto parts = split(world(), whole, drops_in(world().body(whole)));
            if (!parts) continue;
            for (const Piece& part : *parts) {
                if (part.to != whole) pieces_.push_back(part.to);
            }
        }
        retune();
    }

    /// Draws the pieces to the heaviest, which takes them in one gulp at a time.
    void assemble() {
        const BodyId core = greatest_by(pieces_, [&](BodyId id) { return drops_in(world().body(id)); });
        const Vec2 middle = center_near(world().body(core).center());
        for (const BodyId id : pieces_) {
            const BodyView piece = world().body(id);
            const float speed = std::clamp(4 * (middle.x - piece.center().x), -top_speed, top_speed);
            if (pieces_.size() > 1)
                piece.drive_velocity({speed, 0}, gathering_pull * piece.mass() * gravity, {1, 0}).value();
        }
        if (world().time() < next_gulp_) return;
        // `merge` refuses a piece that is too far away.
        if (std::none_of(pieces_.begin(), pieces_.end(),
                         [&](BodyId id) { return merge(world(), core, id).has_value(); }))
            return;
        std::erase_if(pieces_, [&](BodyId id) { return !world().body(id); });
        next_gulp_ = world().time() + gulp_seconds;
        retune();
    }

    /// Of the pieces that fit in the picture together with the one nearest to `point`.
    [[nodiscard]] Vec2 center_near(Vec2 point) const {
        const auto distance = [&](BodyId id) { return length(world().body(id).center() - point); };
        const Vec2 nearest = world().body(least_by(pieces_, distance)).center();
        Vec2 sum;
        float mass = 0;
        for (const BodyId id : pieces_) {
            const ConstBodyView piece = world().body(id);
            if (length(piece.center() - nearest) > 6) continue;
            sum += piece.center() * piece.mass();
            mass += piece.mass();
        }
        return sum / mass;
    }

    /// The camera looks ahead, downhill.
    void follow() {
        const Vec2 target = center_near(focus_) + Vec2{2.5f * tilt_ / full_tilt, 1};
        last_focus_ =
            std::exchange(focus_, focus_ + Vec2{0.06f * (target.x - focus_.x), 0.03f * (target.y - focus_.y)});
    }

    void paint(Canvas& canvas, float blend) const override {
        paint_background(canvas, world(), nest + scroll(blend), blend);
        for (const BodyId id : pieces_) {
            const ConstBodyView piece = world().body(id);
            const bool lost = outcome() == Outcome::lost;
            const bool thrilled = outcome() == Outcome::won || std::abs(piece.velocity().y) > 2;
            paint_body(canvas, piece, lost ? palette::slate : is_sticky_ ? palette::lilac : palette::amber, blend);
            // Freckles ride on the outline, and show it rolling.
            for (const std::size_t i : {0U, 2U, 11U}) {
                const Vec2 freckle = lerp(piece.center(blend), piece.outline(blend)[i], 0.82f);
                canvas.circle(freckle, 0.02f * std::sqrt(piece.mass()), faded(palette::night, 0.15f));
            }
            const Mood mood = lost ? Mood::sad : thrilled ? Mood::excited : Mood::content;
            paint_face(canvas, piece, {piece.velocity(), mood, world().time()}, blend);
        }
        paint_foreground(canvas, world(), blend);
        if (outcome() != Outcome::playing) return;
        for (const Hint& hint : hints) canvas.label(hint.position, hint.text, palette::cream);
    }

    [[nodiscard]] std::string status() const override {
        const std::string pieces = pieces_.size() > 1 ? "     " + std::to_string(pieces_.size()) + " pieces" : "";
        return "Fruit " + std::to_string(score()) + " of " + std::to_string(orchard.size()) + pieces;
    }

    float wobble_;
    float damping_;
    std::vector<BodyId> pieces_;
    float tilt_ = 0;
    float last_tilt_ = 0;
    Vec2 focus_ = nest;
    Vec2 last_focus_ = nest;
    float next_gulp_ = 0;
    int jump_wish_ = 0;
    bool is_sticky_ = false;
};

}  // namespace
}  // namespace demos::roll

demos::DemoInfo demos::roll_demo() {
    return {.name = "roll",
            .summary = "Roll the jelly home. Eat fruit on the way, and keep off the thorns.",
            .create = create<roll::Roll>,
            .controls = {{"Left, Right", "Tilt the world"},
                         {"Space", "Jump"},
                         {"D", "Divide"},
                         {"Hold A", "Assemble"},
                         {"Hold S", "Stick"}},
            .pads = {{.left = steering(),
                      .right = {{Key::d, "Divide"}, {Key::a, "Assemble"}, {Key::s, "Stick"}, {Key::space, "Jump"}}}}};
}
