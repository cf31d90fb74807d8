#pragma once

#include <cstdint>
#include <string>

#include "scenes/demo/demo.hpp"

namespace demos {

enum class Outcome : std::uint8_t { playing, won, lost };

/// A demo that has a score and an end. Once it has ended, Enter starts it again.
class Game : public Demo {
public:
    [[nodiscard]] Outcome outcome() const { return outcome_; }
    [[nodiscard]] int score() const { return score_; }

    void update(const Input& input) final;
    void draw(Canvas& canvas, float blend) const final;
    [[nodiscard]] bool is_over() const final { return again_; }

protected:
    using Demo::Demo;

    /// Runs before each step. After the end, the world goes on and the input is empty.
    virtual void play(const Input& input) = 0;
    virtual void paint(Canvas& canvas, float blend) const = 0;
    /// One line for the top of the screen.
    [[nodiscard]] virtual std::string status() const = 0;

    void add_score(int points) { score_ += points; }
    /// Only the first end counts.
    void end(Outcome outcome, std::string headline);

private:
    Outcome outcome_ = Outcome::playing;
    std::string headline_;
    int score_ = 0;
    bool again_ = false;
};

}  // namespace demos
