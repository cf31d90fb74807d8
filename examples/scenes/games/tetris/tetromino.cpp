#include "scenes/games/tetris/tetromino.hpp"

#include <cmath>
#include <string>

#include "scenes/ordering.hpp"
#include "scenes/paintings/easel.hpp"

namespace demos::tetris {
namespace {

using Rows = std::vector<std::string>;

std::array<Vec2, 4> cells_of(const Rows& rows) {
    const Vec2 top_left = Vec2{1 - static_cast<float>(rows[0].size()), static_cast<float>(rows.size()) - 1} / 2;
    std::array<Vec2, 4> cells;
    std::size_t count = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            if (rows[row][column] == '#')
                cells[count++] = top_left + Vec2{static_cast<float>(column), -static_cast<float>(row)};
        }
    }
    return cells;
}

Painting decorate(const std::array<Vec2, 4>& cells, Color color) {
    Easel easel({{-2, -1}, {2, 1}}, 64);
    for (const Vec2 cell : cells) {
        easel.flat(slab({cell - Vec2{0.38f, 0.38f}, cell + Vec2{0.38f, 0.38f}}, 0.18f),
                   faded(lighter(color, 0.5f), 0.4f));
        easel.flat(oval(cell + Vec2{-0.22f, 0.25f}, {0.09f, 0.05f}, 0.6f), faded(palette::cream, 0.8f));
    }
    return easel.face(cells[2], 0.36f).painting();
}

}  // namespace

std::vector<Tetromino> make_tetrominoes(const pliant::Material& jelly) {
    const std::array<Rows, kind_count> drawings{
        {{"##.", ".##"}, {"##", "##"}, {".##", "##."}, {"####"}, {".#.", "###"}, {"#..", "###"}, {"..#", "###"}}};
    constexpr std::array colors{palette::coral, palette::amber, palette::mint,       palette::sky,
                                palette::lilac, palette::rose,  Color{190, 226, 104}};
    // Of one jelly, a slender piece wobbles more slowly than the square.
    constexpr std::array paces{0.41f, 0.93f, 0.4f, 0.33f, 0.53f, 0.34f, 0.33f};
    std::vector<Tetromino> all;
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
        const std::array cells = cells_of(drawings[kind]);
        const pliant::Material material{jelly.frequency.value_or(0) * paces[kind], jelly.damping_ratio * paces[kind]};
        all.push_back({pliant::polyomino(drawings[kind], {.tile_size = 1, .mass = 1, .material = material}).value(),
                       cells, colors[kind], decorate(cells, colors[kind])});
    }
    return all;
}

std::array<Vec2, 4> turned_cells(const Tetromino& tetromino, int turns) {
    std::array cells = tetromino.cells;
    for (Vec2& cell : cells) cell = rotated(cell, static_cast<float>(turns) * pliant::pi<float> / 2);
    const Vec2 corner{least_by(cells, &Vec2::x).x, least_by(cells, &Vec2::y).y};
    for (Vec2& cell : cells) cell = {std::round(cell.x - corner.x), std::round(cell.y - corner.y)};
    return cells;
}

}  // namespace demos::tetris
