#pragma once

#include <span>
#include <vector>

#include <pliant/pliant.hpp>

#include "scenes/draw/canvas.hpp"

namespace demos {

struct Mesh {
    std::vector<Vec2> vertices;
    std::vector<int> indices;
};

/// Squares of about `cell` meters over all of a painting that isn't clear.
Mesh mesh_over(const Painting& painting, float cell);

/// A painting that a body wears.
class Sprite {
public:
    /// On the body's own triangles.
    Sprite(const pliant::World& world, pliant::BodyId body, Painting painting);
    /// On a fine mesh of squares of about `cell` meters, with the body as its cage.
    Sprite(const pliant::World& world, pliant::BodyId body, Painting painting, float cell);

    void follow(const pliant::World& world, std::span<const pliant::Piece> pieces);
    /// Whether all that wore it is gone.
    [[nodiscard]] bool is_empty() const { return skin_.vertex_count() == 0; }
    void draw(Canvas& canvas, const pliant::World& world, float blend) const;

private:
    Painting painting_;
    pliant::Skin skin_;
};

/// A painting that a few reference points move.
class Puppet {
public:
    Puppet() = default;
    Puppet(Painting painting, float cell, std::span<const pliant::Placement> references,
           const pliant::VertexMapDef& def);

    void draw(Canvas& canvas, std::span<const pliant::Placement> references) const;

private:
    Painting painting_;
    Mesh mesh_;
    pliant::VertexMap map_;
};

/// Draws a painting undistorted, with its origin at `placement`.
void stamp(Canvas& canvas, const Painting& painting, pliant::Placement placement = {});

}  // namespace demos
