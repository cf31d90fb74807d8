#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/draw/backdrop.hpp"
#include "scenes/games/game.hpp"
#include "scenes/games/tetris/bot.hpp"

namespace demos {
namespace tetris {

class TetrisGame : public Game {
public:
    explicit TetrisGame(Setup& setup)
        : Game(Aabb{{-6, -0.8f}, {well_width + 6, rows + 5.6f}}),
          goal_(static_cast<int>(std::lround(setup.slider("Rows to win", 12, 1, 40)))),
          well_(world(), setup.slider("Full row (%)", 91, 60, 98) / 100),
          tetrominoes_(
              make_tetrominoes({.frequency = setup.slider("Jelly (Hz)", 5.5f, 4, 12), .damping_ratio = 0.08f})),
          dice_(setup.earlier_runs()) {
        deal();
    }

    [[nodiscard]] Input script(int step) const override {
        return falling_ && step % 4 == 0 && !well_.has_full_row() ? bot_input(world(), *falling_) : Input{};
    }

    [[nodiscard]] bool handles_dragging() const override { return true; }

private:
    static constexpr Vec2 waiting_place{well_width + 3.2f, rows - 2};
    static constexpr int steps_between_pieces = 8;
    static constexpr int steps_after_a_cut = 40;

    void play(const Input& input) override {
        const int cleared = well_.clear_rows();
        if (outcome() != Outcome::playing) return;
        cleared_ += cleared;
        add_score(100 * cleared * cleared);
        if (cleared_ >= goal_) return end(Outcome::won, "Cleared! " + std::to_string(score()));

        if (falling_ && falling_->has_landed()) {
            falling_->let_go();
            falling_.reset();
            pause_ = steps_between_pieces;
        }
        if (falling_) return falling_->steer(input, 2.5f + 0.2f * static_cast<float>(cleared_));

        // The pile gets time to sink before it is judged.
        if (cleared > 0) pause_ = steps_after_a_cut;
        if (well_.has_full_row() || --pause_ > 0) return;
        if (well_.overflows()) return end(Outcome::lost, "Topped out");
        falling_.emplace(world().body(next_), tetrominoes_[next_kind_]);
        deal();
    }

    /// Each seven pieces have all the shapes.
    void deal() {
        const bool is_empty = bag_.empty();
        for (std::size_t kind = 0; is_empty && kind < kind_count; ++kind) {
            const auto place = static_cast<std::ptrdiff_t>(dice_.between(0, static_cast<float>(kind) + 0.99f));
            bag_.insert(bag_.begin() + place, kind);
        }
        next_kind_ = bag_.back();
        bag_.pop_back();
        next_ = well_.add(tetrominoes_[next_kind_], waiting_place);
    }

    void paint(Canvas& canvas, float blend) const override {
        paint_night_sky(canvas, view());
        Well::paint_back(canvas);
        if (falling_) falling_->paint_beam(canvas, blend);
        well_.paint(canvas, blend);

        canvas.label(waiting_place + Vec2{0, 1.8f}, "Next", palette::cream);
    }

    [[nodiscard]] std::string status() const override {
        return "Score " + std::to_string(score()) + "      Rows " + std::to_string(cleared_) + " of " +
               std::to_string(goal_);
    }

    int goal_;
    Well well_;
    std::vector<Tetromino> tetrominoes_;
    Dice dice_;
    std::vector<std::size_t> bag_;  ///< The kinds that come after the next.
    std::size_t next_kind_ = 0;
    pliant::BodyId next_;
    std::optional<FallingPiece> falling_;
    int pause_ = 0;
    int cleared_ = 0;
};

}  // namespace tetris

DemoInfo tetris_demo() {
    return {
        .name = "tetris",
        .summary = "Jelly tetrominoes. A row that is covered enough is cut out. Keep the pile under the red line.",
        .create = create<tetris::TetrisGame>,
        .controls = {{"Left, Right", "Move"}, {"Up, Z", "Turn"}, {"Down, Space", "Hurry, drop"}},
        .pads = {{.left = steering(),
                  .right = {{Key::z, "Turn back"}, {Key::up, "Turn"}, {Key::down, "Hurry"}, {Key::space, "Drop"}}}}};
}

}  // namespace demos
