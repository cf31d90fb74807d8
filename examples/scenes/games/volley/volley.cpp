#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/games/face.hpp"
#include "scenes/games/game.hpp"
#include "scenes/games/volley/beach.hpp"
#include "scenes/games/volley/bot.hpp"
#include "scenes/games/volley/court.hpp"

namespace demos::volley {
namespace {

using namespace pliant;

constexpr int points_to_win = 5;
constexpr float longest_hold = 8;      // s for which the ball may stay on one side
constexpr float pause_seconds = 1.4f;  // after a point, and again before the serve
constexpr float player_mass = 10;      // kg
constexpr float agility = 55;          // m/s^2

constexpr std::uint32_t players_layer = 2;

struct Keys {
    Key left, right, jump;
};

constexpr Keys letters{Key::a, Key::d, Key::w};
constexpr Keys arrows{Key::left, Key::right, Key::up};

Move move_of(const Input& input, Keys keys) {
    return {.run = (input.held.has(keys.right) ? 1.0f : 0.0f) - (input.held.has(keys.left) ? 1.0f : 0.0f),
            .jump = input.held.has(keys.jump) || input.pressed.has(keys.jump)};
}

void press(Input& input, Keys keys, Move move) {
    input.held.set(keys.left, move.run < 0);
    input.held.set(keys.right, move.run > 0);
    input.held.set(keys.jump, move.jump);
}

struct Side {
    const char* name;
    Color color;
    float way;  ///< From the net: -1 or 1.
    BodyId body{};
    int points = 0;
};

enum class Phase : std::uint8_t { serve, rally, point };

class Volley : public Game {
public:
    explicit Volley(Setup& setup)
        : Game(Aabb{{-half_court - 0.4f, -1.2f}, {half_court + 0.4f, hall_height}}, {.gravity = {0, -player_gravity}}),
          is_solo_(setup.variant() == 0),
          dice_(setup.earlier_runs()) {
        build_court();
        const Material jelly{.frequency = setup.slider("Wobble (Hz)", 4, 3, 8), .damping_ratio = 0.15f};
        for (const Role role : {left_player, right_player}) {
            const BodyDef def{.position = {sides_[role].way * half_court / 2, 1.5f},
                              .friction = 0,
                              .filter = {.layers = players_layer},
                              .user = role};
            const auto shape = blob(
                {.radius = player_radius, .points = 20, .mass = player_mass, .material = jelly, .smoothness = 0.3f});
            sides_[role].body = world().add_body(shape, def).value();
        }
        if (is_solo_) clumsiness_ = setup.slider("Rival's error", clumsiness_, 0.3f, 1.2f);
        serve();
    }

    void react() override {
        for (const Pairing& touch : world().events().touches_begun) {
            if (touch.collider == sand_ && phase_ == Phase::rally) fault("");
        }
    }

    [[nodiscard]] Input script(int /*step*/) const override {
        Input input;
        press(input, letters, choose_move(player(left_player), ball(), 0));
        if (!is_solo_) press(input, arrows, computers_move());
        return input;
    }

private:
    [[nodiscard]] ConstBodyView player(Role role) const { return world().body(sides_[role].body); }
    [[nodiscard]] ConstBodyView ball() const { return world().body(ball_); }
    [[nodiscard]] Move computers_move() const { return choose_move(player(right_player), ball(), misjudgment_); }

    void build_court() {
        sand_ = world().add_collider(Aabb{{-half_court - 1, -1}, {half_court + 1, 0}}).value();
        const Chain hall{{{-half_court, 0}, {-half_court, hall_height}, {half_court, hall_height}, {half_court, 0}}};
        world().add_collider(hall, {.friction = 0}).value();
        // These keep the players, but not the ball, on their own sides.
        for (const float x : {-net_width, net_width}) {
            world().add_collider(Segment{{x, 0}, {x, hall_height}}, {.filter = {.mask = players_layer}}).value();
        }

        const auto net = box({.size = {net_width, net_height},
                              .columns = 2,
                              .rows = 6,
                              .mass = 1.5f,
                              .material = {.frequency = 3.9f, .damping_ratio = 0.015f},
                              .pinned = {.bottom = true}});
        const BodyDef upright{.position = {0, net_height / 2 + 0.01f},
                              .filter = {.mask = ~players_layer},
                              .gravity_scale = 0,
                              .user = the_net};
        world().add_body(net, upright).value();
    }

    /// A new ball hangs over the server until the pause is up.
    void serve() {
        if (ball_) world().remove_body(ball_).value();
        const auto shape = blob({.radius = ball_radius,
                                 .points = 18,
                                 .mass = 0.3f,
                                 .material = {.frequency = 9, .damping_ratio = 0.03f},
                                 .smoothness = 0.3f});
        const BodyDef def{.position = {sides_[server_].way * (half_court / 2 - 0.3f), 5},
                          .friction = 0.2f,
                          .restitution = 0.5f,
                          .gravity_scale = 0,
                          .reports_touches = true,
                          .user = the_ball};
        ball_ = world().add_body(shape, def).value();
        holder_ = server_;
        misjudgment_ = 0;
        enter(Phase::serve);
    }

    void enter(Phase phase) {
        phase_ = phase;
        since_ = world().time();
    }

    void play(const Input& input) override {
        referee();
        const Move by_letters = move_of(input, letters);
        const Move by_arrows = move_of(input, arrows);
        if (is_solo_) {
            const bool jump =
                by_letters.jump || by_arrows.jump || input.held.has(Key::space) || input.pressed.has(Key::space);
            steer(left_player, {std::clamp(by_letters.run + by_arrows.run, -1.0f, 1.0f), jump});
            steer(right_player, phase_ == Phase::rally ? computers_move() : Move{});
        } else {
            steer(left_player, by_letters);
            steer(right_player, by_arrows);
        }
    }

    void steer(Role role, Move move) {
        const BodyView body = world().body(sides_[role].body);
        const bool celebrates = outcome() != Outcome::playing && role == server_;
        body.drive_velocity({move.run * running_speed, 0}, agility * player_mass, {1, 0}).value();

        if ((move.jump || celebrates) && body.ground()) {
            body.set_velocity({body.velocity().x, jumping_speed}).value();
        }
    }

    void referee() {
        const float waited = world().time() - since_;
        if (phase_ == Phase::serve && waited > pause_seconds) {
            world().body(ball_).set_gravity_scale(ball_gravity / player_gravity).value();
            enter(Phase::rally);
        } else if (phase_ == Phase::point && waited > pause_seconds && outcome() == Outcome::playing) {
            serve();
        } else if (phase_ == Phase::rally && side_of_ball() != holder_) {
            holder_ = side_of_ball();
            misjudgment_ = dice_.between(-clumsiness_, clumsiness_);
            enter(Phase::rally);
        } else if (phase_ == Phase::rally && waited > longest_hold) {
            fault("Held too long! ");
        }
    }

    [[nodiscard]] Role side_of_ball() const { return ball().center().x < 0 ? left_player : right_player; }

    /// The side that has the ball loses the point, and the other serves.
    void fault(const std::string& reason) {
        server_ = side_of_ball() == left_player ? right_player : left_player;
        Side& winner = sides_[server_];
        call_ = reason + "Point for " + winner.name;
        enter(Phase::point);
        if (server_ == left_player) add_score(1);
        if (++winner.points < points_to_win) return;
        end(is_solo_ && server_ == right_player ? Outcome::lost : Outcome::won, winner.name + std::string(" wins!"));
    }

    void paint(Canvas& canvas, float blend) const override {
        paint_beach(canvas, world().time());
        for (const BodyId id : world().bodies()) {
            paint_shadow(canvas, world().body(id), blend);
            if (world().body(id).user() == the_net) paint_net(canvas, world().body(id), blend);
        }
        for (const Role role : {left_player, right_player}) {
            const Side& side = sides_[role];
            const Vec2 to_ball = ball().center(blend) - player(role).center(blend);
            Mood mood = length(to_ball) < 2 ? Mood::excited : Mood::content;
            if (phase_ == Phase::point) mood = role == server_ ? Mood::excited : Mood::sad;
            paint_body(canvas, player(role), side.color, blend);
            paint_face(canvas, player(role), {to_ball, mood, world().time()}, blend);
            paint_lamps(canvas, side.way, side.points, points_to_win, side.color);
        }
        paint_beach_ball(canvas, ball(), blend);
        if (phase_ == Phase::point && outcome() == Outcome::playing) {
            canvas.caption({0.5f, 0.25f}, call_, sides_[server_].color, Lettering::large);
        }
    }

    [[nodiscard]] std::string status() const override {
        const auto& [left, right] = sides_;
        return std::string(left.name) + "  " + std::to_string(left.points) + " : " + std::to_string(right.points) +
               "  " + right.name;
    }

    bool is_solo_;
    std::array<Side, 2> sides_{{{"Coral", palette::coral, -1}, {"Mint", palette::mint, 1}}};
    BodyId ball_;
    ColliderId sand_;

    Phase phase_ = Phase::serve;
    float since_ = 0;  ///< s: when the phase began, or the ball last crossed the net.
    Role server_ = left_player;
    Role holder_ = left_player;
    std::string call_;

    Dice dice_;
    float clumsiness_ = 0.7f;  ///< m, the most by which the computer misjudges a ball.
    float misjudgment_ = 0;
};

}  // namespace
}  // namespace demos::volley

demos::DemoInfo demos::volley_demo() {
    return {.name = "volley",
            .summary =
                "Ground the ball on the other side. The first to 5 points wins. Alone, you play Coral with either set "
                "of keys.",
            .create = create<volley::Volley>,
            .controls = {{"A, D, W", "Coral runs, jumps"}, {"Arrows", "Mint runs, jumps"}},
            .variants = {"one-player", "two-players"},
            .pads = {{.left = steering(), .right = {{Key::space, "Jump"}}},
                     {.left = {{Key::a, "Left"}, {Key::d, "Right"}, {Key::w, "Jump"}},
                      .right = {{Key::left, "Left"}, {Key::right, "Right"}, {Key::up, "Jump"}}}}};
}
