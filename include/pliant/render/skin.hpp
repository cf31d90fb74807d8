#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <pliant/render/cage.hpp>
#include <pliant/render/point_buffer.hpp>
#include <pliant/render/tailor.hpp>
#include <pliant/world/world.hpp>

namespace pliant {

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
    static Result<BasicSkin> create(const BasicWorld<T>& world, BodyId body) {
        if (!world.body(body)) return detail::stale_body;
        BasicSkin skin;
        skin.add_part(detail::state_of(world), body);
        skin.gather();
        return skin;
    }

    /// A mesh of your own, with the body as its cage. `vertices` are in the coordinates of the body's blueprint, and
    /// may lie outside the body. Each three `indices` are a triangle. The skin has the same until the body changes.
    static Result<BasicSkin> create(const BasicWorld<T>& world, BodyId body, std::span<const Vec> vertices,
                                    std::span<const int> indices) {
        if (const Status status = validate(world, body, vertices, indices); !status) return status.error();
        Part part{.cage = {detail::state_of(world), body}, .indices = {indices.begin(), indices.end()}};
        detail::Foot<T> foot{.cell = 0};
        for (const Vec vertex : vertices) {
            foot = part.cage.mesh().nearest(vertex, foot.cell);
            const int index = static_cast<int>(part.points.size());
            part.add(vertex, foot, {{index, index, index}, {1, 0, 0}});
        }
        BasicSkin skin;
        skin.is_uncut_ = true;
        skin.parts_.push_back(std::move(part));
        skin.gather();
        return skin;
    }

    [[nodiscard]] std::size_t vertex_count() const { return points_.size(); }
    /// Three for each triangle.
    [[nodiscard]] std::span<const int> indices() const { return indices_; }
    /// Where each vertex is in the blueprint.
    [[nodiscard]] std::span<const Vec> blueprint_positions() const { return points_; }
    /// One for each vertex. Empty for a body's own triangles.
    [[nodiscard]] std::span<const BasicVertexSource<T>> sources() const { return sources_; }

    /// In world coordinates. Not for two threads at once.
    Status write_positions(const BasicWorld<T>& world, const BasicPointBuffer<T>& out, T blend = 1) const {
        const detail::State<T>& state = detail::state_of(world);
        for (const Part& part : parts_) {
            if (const Status status = part.cage.fits(state); !status) return status;
        }
        auto placed = placed_.begin();
        for (const Part& part : parts_) {
            const detail::Body<T>& body = state.bodies[part.cage.id()];
            const detail::Posture<T> posture(body, part.cage.mesh(), blend);
            const auto nodes = static_cast<std::uint32_t>(part.cage.mesh().nodes().size());
            if (!has_mesh()) {
                for (std::uint32_t node = 0; node < nodes; ++node) *placed++ = body.origin + posture.position(node);
                continue;
            }
            for (std::uint32_t node = 0; node < nodes; ++node) frames_[node] = posture.frame(node);
            for (const detail::Binding<T>& binding : part.bindings)
                *placed++ = body.origin + binding.carried([&](std::uint32_t node) { return frames_[node]; }).position;
        }
        return out.fill(vertex_count(), [&](std::size_t i) { return placed_[i]; });
    }

    /// Lays a picture over the blueprint: `top_left` gets (0, 0), and `bottom_right` gets (1, 1).
    Status write_texture_coordinates(const BasicPointBuffer<T>& out, Vec top_left, Vec bottom_right) const {
        constexpr const char* message = "skin: the picture's corners must be finite, and differ in both x and y";
        const Vec size = bottom_right - top_left;
        detail::Check check;
        check.bounded(top_left, message)
            .bounded(bottom_right, message)
            .that(detail::lesser(detail::absolute(size.x), detail::absolute(size.y)) > detail::tiny<T>,
                  ErrorCode::bad_shape, message);
        if (check.failed()) return check.error();
        return out.fill(vertex_count(), [&](std::size_t i) {
            return Vec{(points_[i].x - top_left.x) / size.x, (points_[i].y - top_left.y) / size.y};
        });
    }

    /// Spreads over the pieces of its bodies, and forgets the bodies that are gone. Pass it `events().pieces` before
    /// each frame, or what an edit returned; the same pieces twice do no harm. True if its vertices and indices
    /// changed.
    bool follow(const BasicWorld<T>& world, std::span<const Piece> pieces) {
        const detail::State<T>& state = detail::state_of(world);
        const auto wears = [&](BodyId id) {
            return std::any_of(parts_.begin(), parts_.end(), [&](const Part& part) { return part.cage.id() == id; });
        };
        const auto is_behind = [&](const Part& part) { return needs_following(state, part.cage, pieces, wears); };
        if (std::none_of(parts_.begin(), parts_.end(), is_behind)) return false;

        if (std::exchange(is_uncut_, false)) call_tailor();
        std::vector<BodyId> bodies;
        bodies.reserve(parts_.size());
        for (const Part& part : parts_) bodies.push_back(part.cage.id());
        add_heirs(state, pieces, bodies);
        std::erase_if(parts_, [&](const Part& part) { return !part.cage.fits(state); });
        for (const BodyId id : bodies) {
            if (!wears(id)) add_part(state, id);
        }
        gather();
        return true;
    }

private:
    /// What one body wears.
    struct Part {
        detail::Cage<T> cage;
        std::vector<int> indices{};
        std::vector<Vec> points{};
        std::vector<detail::Binding<T>> bindings{};
        std::vector<BasicVertexSource<T>> sources{};

        void add(Vec point, const detail::Foot<T>& foot, const BasicVertexSource<T>& source) {
            points.push_back(point);
            bindings.push_back(cage.bind(foot, point));
            sources.push_back(source);
        }

        /// A vertex of the mesh is shared within a cell, but not between cells, which a crack may part.
        void sew(const detail::Tailor<T>& tailor) {
            const detail::CellMesh<T>& mesh = tailor.mesh();
            std::vector<std::pair<std::uint32_t, int>> last_use(mesh.nodes().size(), {detail::none, 0});
            std::vector<int> fan;
            tailor.fit(cage.mesh(), [&](const detail::Scrap<T>& scrap, std::uint32_t cell) {
                const detail::Cell& corners = mesh.cells()[scrap.triangle];
                const std::array sewn{static_cast<int>(corners[0]), static_cast<int>(corners[1]),
                                      static_cast<int>(corners[2])};
                fan.clear();
                for (const Vec point : scrap.points) {
                    int index = static_cast<int>(points.size());
                    for (const std::uint32_t corner : corners) {
                        if (mesh.nodes()[corner] != point) continue;
                        if (last_use[corner].first != cell) last_use[corner] = {cell, index};
                        index = last_use[corner].second;
                    }
                    if (index == static_cast<int>(points.size()))
                        add(point, cage.mesh().walk(cell, point), {sewn, mesh.foot(scrap.triangle, point).weights});
                    fan.push_back(index);
                }
                for (std::size_t i = 2; i < fan.size(); ++i)
                    indices.insert(indices.end(), {fan[0], fan[i - 1], fan[i]});
            });
        }
    };

    static Status validate(const BasicWorld<T>& world, BodyId body, std::span<const Vec> vertices,
                           std::span<const int> indices) {
        detail::Check check = detail::check_body(detail::state_of(world), body);
        check.at_most(vertices.size(), limits::vertices, "skin: it has too many vertices")
            .at_most(indices.size() / 3, limits::vertices, "skin: it has too many triangles")
            .that(indices.size() % 3 == 0, ErrorCode::bad_shape, "skin: each triangle needs three indices");
        for (std::size_t i = 0; i < vertices.size() && !check.failed(); ++i)
            check.at(i).bounded(vertices[i], "skin: each vertex must be finite and in range");
        for (std::size_t i = 0; i < indices.size() && !check.failed(); ++i) {
            check.at(i).that(indices[i] >= 0 && static_cast<std::size_t>(indices[i]) < vertices.size(),
                             ErrorCode::bad_index, "skin: an index names no vertex");
        }
        return check.status();
    }

    [[nodiscard]] bool has_mesh() const { return is_uncut_ || tailor_.has_value(); }

    /// Put off until the first cut, which most skins never see.
    void call_tailor() {
        std::vector<detail::Cell> triangles(indices_.size() / 3);
        for (std::size_t i = 0; i < indices_.size(); ++i)
            triangles[i / 3][i % 3] = static_cast<std::uint32_t>(indices_[i]);
        tailor_.emplace(detail::CellMesh<T>(points_, std::move(triangles)), parts_.front().cage.mesh());
    }

    void add_part(const detail::State<T>& state, BodyId id) {
        Part& part = parts_.emplace_back(Part{.cage = {state, id}});
        if (tailor_) {
            part.sew(*tailor_);
            return;
        }
        const detail::CellMesh<T>& mesh = part.cage.mesh();
        part.points = mesh.nodes();
        for (const detail::Cell& cell : mesh.cells()) {
            if (!detail::is_triangle(cell)) break;
            for (const std::uint32_t node : cell) part.indices.push_back(static_cast<int>(node));
        }
    }

    /// Strings the parts together, so that all are drawn in one call.
    void gather() {
        points_.clear();
        indices_.clear();
        sources_.clear();
        for (const Part& part : parts_) {
            for (const int index : part.indices) indices_.push_back(static_cast<int>(points_.size()) + index);
            points_.insert(points_.end(), part.points.begin(), part.points.end());
            sources_.insert(sources_.end(), part.sources.begin(), part.sources.end());
            frames_.resize(detail::greater(frames_.size(), part.cage.mesh().nodes().size()));
        }
        placed_.resize(points_.size());
    }

    std::vector<Part> parts_;
    std::optional<detail::Tailor<T>> tailor_;
    bool is_uncut_ = false;  ///< The one part is the user's mesh as it was given.
    std::vector<Vec> points_;
    std::vector<int> indices_;
    std::vector<BasicVertexSource<T>> sources_;
    mutable std::vector<detail::NodeFrame<T>> frames_;  ///< Scratch.
    mutable std::vector<Vec> placed_;                   ///< Scratch.
};

using Skin = BasicSkin<float>;

}  // namespace pliant
