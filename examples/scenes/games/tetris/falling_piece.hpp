#pragma once

#include "scenes/demo/input.hpp"
#include "scenes/games/tetris/well.hpp"

namespace demos::tetris {

/// Where the player wants a piece.
struct Aim {
    int column = 0;  ///< Of its leftmost cell.
    int turns = 0;   ///< Counter-clockwise quarters.
};

/// Steers a piece toward a column and a turn. The drives are of limited strength, so the pile can get in the way.
class FallingPiece {
public:
    /// Moves the body to the top of the well.
    FallingPiece(pliant::BodyView body, const Tetromino& tetromino);

    /// Call it before each step.
    void steer(const Input& input, float fall_speed);
    /// Makes it part of the pile.
    void let_go() const;

    [[nodiscard]] bool has_landed() const;
    [[nodiscard]] bool is_on_course() const;
    [[nodiscard]] Aim aim() const { return aim_; }
    [[nodiscard]] const Tetromino& tetromino() const { return *tetromino_; }

    /// Lights the columns that it is aimed at.
    void paint_beam(Canvas& canvas, float blend) const;

private:
    void take_aim(const Input& input);
    [[nodiscard]] int width() const;
    [[nodiscard]] float aimed_x() const;
    /// From where it is to where it is aimed, in m and in rad.
    [[nodiscard]] float way_to_go() const;
    [[nodiscard]] float turn_to_go() const;

    pliant::BodyView body_;
    const Tetromino* tetromino_;
    Aim aim_;
    bool is_dropped_ = false;
    int steps_held_ = 0;
    int steps_stalled_ = 0;
    float lowest_;
};

}  // namespace demos::tetris
