#include "scenes/games/tetris/bot.hpp"

#include <algorithm>
#include <cmath>

#include "scenes/ordering.hpp"

namespace demos::tetris {
namespace {

using Skyline = std::array<float, columns>;

Skyline skyline_of(const pliant::World& world) {
    Skyline heights{};
    for (std::size_t column = 0; column < heights.size(); ++column) {
        for (const float across : {0.25f, 0.75f}) {
            const float x = column_width * (static_cast<float>(column) + across);
            const auto hit = cast_ray(world, {x, rows + 2}, {x, 0}, {.mask = pile_layer}).value();
            if (hit) heights[column] = std::max(heights[column], hit->point.y);
        }
    }
    return heights;
}

float cost_of(Skyline heights, std::array<Vec2, 4> cells, int column) {
    const auto under = [&](Vec2 cell) -> float& {
        return heights[static_cast<std::size_t>(column) + static_cast<std::size_t>(cell.x)];
    };
    float base = 0;
    for (const Vec2 cell : cells) base = std::max(base, under(cell) - cell.y);

    float cost = 0;
    sort_by(cells, &Vec2::y);
    for (const Vec2 cell : cells) {
        const float bottom = base + cell.y;
        const float hole = bottom - under(cell);
        cost += bottom + 8 * hole;
        under(cell) = bottom + 1;
    }
    for (std::size_t i = 1; i < heights.size(); ++i) cost += std::abs(heights[i] - heights[i - 1]);
    return cost;
}

Aim best_aim(const Skyline& heights, const FallingPiece& piece) {
    constexpr float worth_a_change = 0.5f;  // Or it would dither as the pile wobbles.
    Aim best = piece.aim();
    float least = cost_of(heights, turned_cells(piece.tetromino(), best.turns), best.column) - worth_a_change;
    for (const int turn : {0, -1, 1, -2}) {
        const int turns = piece.aim().turns + turn;
        const std::array cells = turned_cells(piece.tetromino(), turns);
        const int last = columns - 1 - static_cast<int>(greatest_by(cells, &Vec2::x).x);
        for (int column = 0; column <= last; ++column) {
            if (const float cost = cost_of(heights, cells, column); cost < least) {
                least = cost;
                best = {column, turns};
            }
        }
    }
    return best;
}

}  // namespace

Input bot_input(const pliant::World& world, const FallingPiece& piece) {
    const Aim now = piece.aim();
    const Aim best = best_aim(skyline_of(world), piece);
    Input input;
    if (best.turns != now.turns) {
        input.pressed.set(best.turns < now.turns ? Key::up : Key::z);
    } else if (best.column != now.column) {
        input.pressed.set(best.column < now.column ? Key::left : Key::right);
    } else {
        input.pressed.set(Key::space, piece.is_on_course());
    }
    return input;
}

}  // namespace demos::tetris
