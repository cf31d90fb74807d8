#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <pliant/api/events.hpp>
#include <pliant/api/geometry.hpp>
#include <pliant/api/point_buffer.hpp>
#include <pliant/api/support.hpp>

namespace pliant {

namespace detail {

template <Scalar T>
struct Outfit;
template <Scalar T>
struct Saddle;

}  // namespace detail

/// Where a vertex of a skin lies in the mesh that the skin was made from. Mix your own attributes by it.
template <Scalar T>
struct BasicVertexSource {
    std::array<int, 3> vertices{};
    std::array<T, 3> weights{};  ///< They sum to 1.
};

using VertexSource = BasicVertexSource<float>;

/// Triangles that follow a body, and all the pieces that it falls into.
template <Scalar T>
class BasicSkin {
    using Vec = BasicVec2<T>;

public:
    BasicSkin() = default;

    /// The body's own triangles. An outline is filled in, and so is each triangle of springs in cloth.
    static Result<BasicSkin> create(const BasicWorld<T>& world, BodyId body);

    /// A mesh of your own, with the body as its cage. `vertices` are in the coordinates of the body's blueprint, and
    /// may lie outside the body. Each three `indices` are a triangle. The skin has the same until the body changes.
    static Result<BasicSkin> create(const BasicWorld<T>& world, BodyId body, std::span<const Vec> vertices,
                                    std::span<const int> indices);

    [[nodiscard]] std::size_t vertex_count() const;
    /// Three for each triangle.
    [[nodiscard]] std::span<const int> indices() const;
    /// Where each vertex is in the blueprint.
    [[nodiscard]] std::span<const Vec> blueprint_positions() const;
    /// One for each vertex. Empty for a body's own triangles.
    [[nodiscard]] std::span<const BasicVertexSource<T>> sources() const;

    /// In world coordinates. Not for two threads at once.
    Status write_positions(const BasicWorld<T>& world, const BasicPointBuffer<T>& out, T blend = 1) const;

    /// Lays a picture over the blueprint: `top_left` gets (0, 0), and `bottom_right` gets (1, 1). All stay within 0 to
    /// 1, unless the mesh overhangs the picture by more than a twentieth, as where a picture repeats.
    Status write_texture_coordinates(const BasicPointBuffer<T>& out, Vec top_left, Vec bottom_right) const;

    /// Spreads over the pieces of its bodies, and forgets the bodies that are gone. Pass it `events().pieces` before
    /// each frame, or what an edit returned; the same pieces twice do no harm. True if its vertices and indices
    /// changed.
    bool follow(const BasicWorld<T>& world, std::span<const Piece> pieces);

    /// Those that wear it now.
    [[nodiscard]] std::vector<BodyId> bodies() const;

    /// Goes over to other bodies, of any world: a copy of the one that it was made for, or the pieces of one. Its
    /// vertices and indices stay as they are if that is whole, and so was the skin.
    Status move_to(const BasicWorld<T>& world, std::span<const BodyId> bodies);

private:
    detail::Indirect<detail::Outfit<T>> outfit_;
};

using Skin = BasicSkin<float>;

/// A point that moves and turns with the part of a body that it is on, such as an eye or a hat. It has no mass.
template <Scalar T>
class BasicRider {
public:
    BasicRider() = default;

    /// `point` is in the coordinates of the body's blueprint, and may lie outside the body.
    static Result<BasicRider> create(const BasicWorld<T>& world, BodyId body, BasicVec2<T> point);

    /// The one that it is on now.
    [[nodiscard]] BodyId body() const;

    /// Its angle is 0 as in the blueprint, and counts on through whole turns.
    [[nodiscard]] Result<BasicPlacement<T>> placement(const BasicWorld<T>& world, T blend = 1) const;

    /// Moves to the piece that has its point, or else to the nearest. With no piece left, it stays stale.
    void follow(const BasicWorld<T>& world, std::span<const Piece> pieces);

    /// Goes over to the one of `bodies` that has its point, or else to the nearest. They may be of any world.
    Status move_to(const BasicWorld<T>& world, std::span<const BodyId> bodies);

private:
    detail::Indirect<detail::Saddle<T>> saddle_;
};

using Rider = BasicRider<float>;

}  // namespace pliant
