#include "scenes/games/tetris/falling_piece.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/ordering.hpp"

namespace demos::tetris {
namespace {

constexpr float quarter_turn = pliant::pi<float> / 2;
constexpr float hurried_speed = 7;
constexpr float dropped_speed = 9;
constexpr int steps_to_repeat = 10;
constexpr int steps_to_land = 24;

int direction_of(KeySet keys, Key negative, Key positive) {
    return (keys.has(positive) ? 1 : 0) - (keys.has(negative) ? 1 : 0);
}

}  // namespace

FallingPiece::FallingPiece(pliant::BodyView body, const Tetromino& tetromino)
    : body_(body), tetromino_(&tetromino), lowest_(rows + 2) {
    aim_.column = (columns - width()) / 2;
    body.teleport({aimed_x(), lowest_}, 0).value();
    body.set_gravity_scale(1).value();
}

void FallingPiece::steer(const Input& input, float fall_speed) {
    take_aim(input);
    is_dropped_ = is_dropped_ || input.pressed.has(Key::space);
    const float speed = is_dropped_ ? dropped_speed : input.held.has(Key::down) ? hurried_speed : fall_speed;
    const Vec2 velocity{std::clamp(14 * way_to_go(), -12.0f, 12.0f), -speed};

    // A piece weighs 1 kg. Against the pile the drives are gentle, or it would plow through.
    const bool is_free = body_.contacts().empty();
    body_.drive_velocity(velocity, is_free ? 120.0f : 25.0f, body_.ground() ? Vec2{1, 0} : Vec2{}).value();
    body_.drive_angle(quarter_turn * static_cast<float>(aim_.turns), is_free ? 160.0f : 25.0f).value();

    const bool has_sunk = body_.center().y < lowest_ - 0.1f;
    if (has_sunk) lowest_ = body_.center().y;
    steps_stalled_ = has_sunk ? 0 : steps_stalled_ + 1;
}

void FallingPiece::take_aim(const Input& input) {
    if (const int turn = direction_of(input.pressed, Key::up, Key::z); turn != 0) {
        const int old_width = width();
        if (static_cast<float>(turn) * turn_to_go() < 1.5f * quarter_turn) aim_.turns += turn;
        aim_.column += (old_width - width()) / 2;
    }
    const int held = direction_of(input.held, Key::left, Key::right);
    steps_held_ = held == 0 ? 0 : steps_held_ + 1;
    const int tapped = direction_of(input.pressed, Key::left, Key::right);
    const int move = tapped != 0 ? tapped : steps_held_ > steps_to_repeat ? held : 0;
    // The aim waits for a piece that is held up.
    const float greatest_lead = tapped != 0 ? 1.5f : 0.5f;
    if (static_cast<float>(move) * way_to_go() < greatest_lead) aim_.column += move;
    aim_.column = std::clamp(aim_.column, 0, columns - width());
}

void FallingPiece::let_go() const {
    body_.set_filter({.layers = pile_layer}).value();
}

bool FallingPiece::has_landed() const {
    return steps_stalled_ > steps_to_land;
}

bool FallingPiece::is_on_course() const {
    return std::abs(way_to_go()) < 0.1f && std::abs(turn_to_go()) < 0.1f;
}

void FallingPiece::paint_beam(Canvas& canvas, float blend) const {
    const float left = column_width * static_cast<float>(aim_.column);
    const float right = left + column_width * static_cast<float>(width());
    const float top = body_.center(blend).y;
    const Path beam{{left, 0}, {right, 0}, {right, top}, {left, top}};
    canvas.fill(std::array{beam}, faded(tetromino_->color, 0), faded(tetromino_->color, 0.16f));
}

int FallingPiece::width() const {
    return 1 + static_cast<int>(greatest_by(turned_cells(*tetromino_, aim_.turns), &Vec2::x).x);
}

float FallingPiece::aimed_x() const {
    float column = static_cast<float>(aim_.column) + 0.5f;
    for (const Vec2 cell : turned_cells(*tetromino_, aim_.turns)) column += cell.x / 4;
    return column_width * column;
}

float FallingPiece::way_to_go() const {
    return aimed_x() - body_.center().x;
}

float FallingPiece::turn_to_go() const {
    return quarter_turn * static_cast<float>(aim_.turns) - body_.angle();
}

}  // namespace demos::tetris
