#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <pliant/api/blueprint.hpp>
#include <pliant/api/material.hpp>
#include <pliant/api/result.hpp>

// Blueprints of any shape: from points, from tiles, or from a picture.

namespace pliant {

template <Scalar T>
struct BasicPolygonDef {
    std::optional<T> cell_size{};  ///< m, about the side of a triangle. By default a fifth of the root of the area.
    std::optional<T> tolerance{};  ///< m. Finer detail is smoothed away. By default a 16th of a cell; 0 keeps it all.
    T mass = 1;                    ///< kg, of the whole.
    BasicMaterial<T> material{};   ///< Its frequency is that of the shape's slowest wobble.
};

using PolygonDef = BasicPolygonDef<float>;

/// A solid of any shape, from its outline and then its holes, each in either winding. It keeps their coordinates and
/// their area. The masses of the outline come first.
///
/// An error's index is that of a point, or of the edge that starts there, counted through all the rings.
template <Scalar T = float>
Result<BasicBlueprint<T>> polygon(const std::vector<std::vector<BasicVec2<T>>>& rings,
                                  const BasicPolygonDef<T>& def = {});

/// A solid without holes.
template <Scalar T = float>
Result<BasicBlueprint<T>> polygon(const std::vector<BasicVec2<T>>& outline, const BasicPolygonDef<T>& def = {});

/// Lets an outline be written in place, as `polygon({{0, 0}, {1, 0}, {0, 1}})`.
template <Scalar T = float>
Result<BasicBlueprint<T>> polygon(std::initializer_list<BasicVec2<T>> outline, const BasicPolygonDef<T>& def = {});

template <Scalar T>
struct BasicPolyominoDef {
    T tile_size = T(0.5);         ///< m, the side of a square tile.
    int divisions = 2;            ///< Edges of triangles along that side, 1 to 100.
    T mass = 1;                   ///< kg, of the whole.
    BasicMaterial<T> material{};  ///< As for `polygon`.
};

using PolyominoDef = BasicPolyominoDef<float>;

/// A solid of square tiles, drawn in rows from the top: `polyomino({"###", ".#."})`. A dot or a space is empty. The box
/// around the filled tiles is centered on the origin. Tiles that meet only at a corner are hinged there.
template <Scalar T = float>
Result<BasicBlueprint<T>> polyomino(const std::vector<std::string>& rows, const BasicPolyominoDef<T>& def = {});

template <Scalar T>
struct BasicTraceDef {
    int width = 0;            ///< Pixels.
    int height = 0;           ///< Pixels. The rows run from the top, with no gap between them.
    int bytes_per_pixel = 1;  ///< The last is its alpha: 1 for a bare mask, 4 for RGBA.
    int threshold = 128;      ///< The least alpha that is solid, 1 to 255.
    T tolerance = 1;          ///< Pixels by which an outline may stray from the border of the solid ones.
    int min_area = 4;         ///< Pixels. Smaller specks are left out, and smaller holes filled.
    T pixel_size = 1;         ///< m.
    bool y_down = false;  ///< Puts the origin at the picture's top left corner. Otherwise it is the bottom left, y up.
};

using TraceDef = BasicTraceDef<float>;

/// The separate shapes in a picture's alpha, from the top down, or none if it is clear. Each is an outline and then its
/// holes, ready for `polygon`. No rings cross or touch. Pixels that meet at a corner are joined by a narrow neck.
template <Scalar T = float>
Result<std::vector<std::vector<std::vector<BasicVec2<T>>>>> trace(std::span<const std::uint8_t> pixels,
                                                                  const BasicTraceDef<T>& def);

}  // namespace pliant
