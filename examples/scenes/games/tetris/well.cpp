#include "scenes/games/tetris/well.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

#include "scenes/demo/dice.hpp"
#include "scenes/draw/paint.hpp"

namespace demos::tetris {
namespace {

using namespace pliant;

constexpr float wall_height = rows + 4;
constexpr float warning_seconds = 0.5f;
constexpr float smallest_scrap = 0.3f;  // m^2. Less would only be grit between the pieces.
constexpr float grip = 0.5f;

/// A piece that is cut hands its user data, and so its color, to its parts.
std::uint32_t as_user_data(Color color) {
    const auto at = [](std::uint32_t part, int shift) { return part << shift; };
    return at(color.red, 0) | at(color.green, 8) | at(color.blue, 16) | at(color.alpha, 24);
}

Color color_from(std::uint64_t user) {
    const auto at = [user](int shift) { return static_cast<std::uint8_t>(user >> shift); };
    return {at(0), at(8), at(16), at(24)};
}

Aabb band(int first_row, int end_row) {
    return {{0, static_cast<float>(first_row)}, {well_width, static_cast<float>(end_row)}};
}

void paint_box(Canvas& canvas, Aabb box, Color color) {
    const Path corners{box.lower, {box.upper.x, box.lower.y}, box.upper, {box.lower.x, box.upper.y}};
    canvas.fill(std::array{corners}, color, color);
}

void paint_burst(Canvas& canvas, int row, float glow) {
    paint_box(canvas, band(row, row + 1), faded(palette::cream, glow * glow * glow));
    Dice dice(static_cast<unsigned>(row));
    for (std::size_t i = 0; i < 40; ++i) {
        const Vec2 from{dice.between(0, well_width), static_cast<float>(row) + dice.between(0, 1)};
        const Vec2 way = direction(dice.between(0, 2 * pliant::pi<float>)) * dice.between(0.5f, 2);
        canvas.circle(from + way * (1 - glow * glow), 0.16f * glow, palette::bright(i));
    }
}

}  // namespace

Well::Well(World& world, float full_share) : world_(world), full_share_(full_share) {
    constexpr float thick = 0.3f;
    const Polygon walls{{{-thick, -thick},
                         {well_width + thick, -thick},
                         {well_width + thick, wall_height},
                         {well_width, wall_height},
                         {well_width, 0},
                         {0, 0},
                         {0, wall_height},
                         {-thick, wall_height}}};
    world.add_collider(walls, {.friction = 0.3f}).value();
}

BodyId Well::add(const Tetromino& tetromino, Vec2 position) {
    const BodyDef def{.position = position,
                      .friction = grip,
                      .filter = {.layers = falling_layer},
                      .gravity_scale = 0,
                      .user = as_user_data(tetromino.color)};
    const BodyId piece = world_.add_body(tetromino.shape, def).value();
    decorations_.emplace_back(world_, piece, tetromino.decoration);
    return piece;
}

int Well::clear_rows() {
    const float time_step = world_.settings().time_step;
    for (float& glow : afterglow_) glow = std::max(glow - 2 * time_step, 0.0f);
    int full_rows = 0;
    for (int row = 0; row < rows; ++row) {
        coverage_[static_cast<std::size_t>(row)] =
            covered_area(world_, band(row, row + 1), {.mask = pile_layer}).value() / columns;
        if (is_full(row)) ++full_rows;
    }
    seconds_full_ = full_rows > 0 ? seconds_full_ + time_step : 0;
    if (seconds_full_ < warning_seconds) return 0;

    for (int row = 0; row < rows; ++row) {
        const int first = row;
        for (; row < rows && is_full(row); ++row) afterglow_[static_cast<std::size_t>(row)] = 1;
        if (row > first) cut_out(first, row);
    }
    seconds_full_ = 0;
    return full_rows;
}

bool Well::overflows() const {
    return covered_area(world_, band(rows, 2 * rows), {.mask = pile_layer}).value() > 0.5f;
}

void Well::cut_out(int first_row, int end_row) {
    const std::vector<Piece> pieces = erase(world_, band(first_row, end_row), {.mask = pile_layer}).value();
    for (const Piece& piece : pieces) {
        if (piece.to && world_.body(piece.to).rest_area() < smallest_scrap) world_.remove_body(piece.to).value();
    }
    for (Sprite& decoration : decorations_) decoration.follow(world_, pieces);
    std::erase_if(decorations_, [](const Sprite& decoration) { return decoration.is_empty(); });
}

bool Well::is_full(int row) const {
    return coverage_[static_cast<std::size_t>(row)] >= full_share_;
}

void Well::paint_back(Canvas& canvas) {
    paint_box(canvas, {{0, 0}, {well_width, wall_height}}, palette::panel);
    for (int row = 0; row < rows; row += 2) paint_box(canvas, band(row, row + 1), faded(palette::ground, 0.22f));
    canvas.line({0, rows}, {well_width, rows}, canvas.pixels(2), faded(palette::coral, 0.7f));
}

void Well::paint(Canvas& canvas, float blend) const {
    for (const BodyId id : world_.bodies()) {
        const ConstBodyView body = world_.body(id);
        paint_body(canvas, body, color_from(body.user()), blend);
    }
    for (const Sprite& decoration : decorations_) decoration.draw(canvas, world_, blend);
    paint_colliders(canvas, world_, blend);

    for (int row = 0; row < rows; ++row) {
        paint_gauge(canvas, row);
        if (const float glow = afterglow_[static_cast<std::size_t>(row)]; glow > 0) {
            paint_burst(canvas, row, glow);
        } else if (is_full(row)) {
            paint_box(canvas, band(row, row + 1), faded(palette::cream, 0.7f * seconds_full_ / warning_seconds));
        }
    }
}

void Well::paint_gauge(Canvas& canvas, int row) const {
    const float coverage = std::min(coverage_[static_cast<std::size_t>(row)], 1.0f);
    const auto at = [row](float share) { return Vec2{2.4f * share - 3.3f, static_cast<float>(row) + 0.5f}; };
    const Color color =
        is_full(row) ? palette::cream : mix(palette::sky, palette::amber, 3 * coverage / full_share_ - 2);
    canvas.line(at(0), at(1), 0.3f, faded(palette::ground, 0.6f));
    canvas.line(at(full_share_) - Vec2{0, 0.3f}, at(full_share_) + Vec2{0, 0.3f}, canvas.pixels(2), palette::slate);
    if (coverage < 0.01f) return;
    canvas.line(at(0), at(coverage), 0.3f, color);
    canvas.label(at(-0.4f), std::to_string(static_cast<int>(100 * coverage)) + "%", color);
}

}  // namespace demos::tetris
