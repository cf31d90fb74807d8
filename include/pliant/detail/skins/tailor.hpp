#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/skins/cell_mesh.hpp>

// Cuts a mesh to fit the pieces of the body that it was made for, all in the coordinates of the blueprint.
//
// What was inside the body is clipped to each cell of a piece. What hung over its rim goes with the nearest stretch of
// that rim, and is parted square to it.

namespace pliant::detail {

/// A convex part of one triangle of the mesh, with the same winding.
template <Scalar T>
struct Scrap {
    std::uint32_t triangle = 0;
    std::vector<V2<T>> points{};
};

/// What lies on the side of `origin` that `normal` points to.
template <Scalar T>
Scrap<T> trimmed(Scrap<T> scrap, V2<T> origin, V2<T> normal) {
    const auto is_beyond = [&](V2<T> point) { return dot(point - origin, normal) < 0; };
    if (std::none_of(scrap.points.begin(), scrap.points.end(), is_beyond)) return scrap;
    Scrap<T> kept{scrap.triangle, {}};
    if (std::all_of(scrap.points.begin(), scrap.points.end(), is_beyond)) return kept;
    kept.points.reserve(scrap.points.size() + 1);
    for (std::size_t i = 0; i < scrap.points.size(); ++i) {
        const V2<T> from = scrap.points[i];
        const V2<T> to = scrap.points[(i + 1) % scrap.points.size()];
        const T before = dot(from - origin, normal);
        const T after = dot(to - origin, normal);
        if (before >= 0) kept.points.push_back(from);
        if (lesser(before, after) < 0 && greater(before, after) > 0)
            kept.points.push_back(lerp(from, to, before / (before - after)));
    }
    return kept;
}

template <Scalar T>
Scrap<T> trimmed(Scrap<T> scrap, const CellCorners<T>& cell) {
    for (std::size_t i = 0; i < 3; ++i) scrap = trimmed(std::move(scrap), cell[i], perp(cell[(i + 1) % 3] - cell[i]));
    return scrap;
}

/// Whether it is thicker than rounding could make it.
template <Scalar T>
bool has_substance(const Scrap<T>& scrap) {
    constexpr T rounding = T(1e-6);
    if (scrap.points.size() < 3) return false;
    const Box<T> box = box_of_points<T>(scrap.points);
    const T area = signed_area<T>(scrap.points.size(), [&](std::size_t i) { return scrap.points[i]; });
    return absolute(area) > rounding * farthest(box, box_around(V2<T>{})) * half_perimeter(box);
}

/// Calls `visit(cell, from, to)` for each strand, each lone point, and each side that only one triangle has.
template <Scalar T, class Visit>
void for_each_rim_edge(const CellMesh<T>& mesh, Visit visit) {
    for (std::uint32_t index = 0; index < mesh.cells().size(); ++index) {
        const Cell& cell = mesh.cells()[index];
        for (std::size_t i = 0; i < (is_triangle(cell) ? 3U : 1U); ++i) {
            const std::uint32_t next = cell[(i + 1) % 3];
            const auto around = mesh.around(cell[i]);
            const bool is_shared = std::any_of(around.begin(), around.end(), [&](std::uint32_t other) {
                const Cell& nodes = mesh.cells()[other];
                return other != index && is_triangle(nodes) &&
                       std::find(nodes.begin(), nodes.end(), next) != nodes.end();
            });
            if (!is_shared) visit(index, cell[i], next);
        }
    }
}

template <Scalar T>
class Tailor {
public:
    /// `whole` is the body as it was when the mesh was bound to it.
    Tailor(CellMesh<T> mesh, const CellMesh<T>& whole) : mesh_(std::move(mesh)) {
        std::vector<Cell> edges;
        for_each_rim_edge(whole, [&](std::uint32_t, std::uint32_t a, std::uint32_t b) { edges.push_back({a, b, b}); });
        if (edges.empty()) return;
        overhang_.resize(edges.size());
        rim_ = {whole.nodes(), std::move(edges)};
        for (std::uint32_t triangle = 0; triangle < mesh_.cells().size(); ++triangle) find_overhang(triangle, whole);
    }

    [[nodiscard]] const CellMesh<T>& mesh() const { return mesh_; }

    /// Calls `sew(scrap, cell)` for all of the mesh that goes with `piece`. The scrap is in or beside that cell.
    template <class Sew>
    void fit(const CellMesh<T>& piece, Sew sew) const {
        const auto offer = [&](const Scrap<T>& scrap, std::uint32_t cell) {
            if (has_substance(scrap)) sew(scrap, cell);
        };
        for (std::uint32_t cell = 0; cell < piece.cells().size() && is_triangle(piece.cells()[cell]); ++cell) {
            const CellCorners<T> corners = piece.corners(cell);
            mesh_.tree().query(box_of_points<T>(corners),
                               [&](std::uint32_t triangle) { offer(trimmed(scrap_of(triangle), corners), cell); });
        }
        for_each_rim_edge(piece, [&](std::uint32_t cell, std::uint32_t a, std::uint32_t b) {
            const V2<T> from = piece.nodes()[a];
            const V2<T> to = piece.nodes()[b];
            rim_.tree().query(inflated(box_around(from, to), slack * length(to - from)), [&](std::uint32_t edge) {
                share_overhang(edge, from, to, [&](const Scrap<T>& scrap) { offer(scrap, cell); });
            });
        });
    }

private:
    /// How far an edge may stray from the old rim, as a share of its length, and still count as part of it.
    static constexpr T slack = T(0.15);

    [[nodiscard]] Scrap<T> scrap_of(std::uint32_t triangle) const {
        const CellCorners<T> corners = mesh_.corners(triangle);
        return {triangle, {corners.begin(), corners.end()}};
    }

    /// Takes cell after cell out of a triangle, and gives what is left to the rim.
    void find_overhang(std::uint32_t triangle, const CellMesh<T>& whole) {
        // Each scrap remembers the cells taken out of it, since rounding could bring one up again forever.
        std::vector<std::pair<Scrap<T>, std::vector<std::uint32_t>>> open{{scrap_of(triangle), {}}};
        while (!open.empty()) {
            auto [scrap, taken] = std::move(open.back());
            open.pop_back();
            if (!has_substance(scrap)) continue;
            const std::uint32_t cell = cell_under(scrap, whole, taken);
            if (cell == none) {
                overhang_[rim_.nearest(middle(box_of_points<T>(scrap.points))).cell].push_back(std::move(scrap));
                continue;
            }
            taken.push_back(cell);
            const CellCorners<T> corners = whole.corners(cell);
            for (std::size_t i = 0; i < 3; ++i) {
                const V2<T> inward = perp(corners[(i + 1) % 3] - corners[i]);
                if (Scrap<T> outside = trimmed(scrap, corners[i], -inward); has_substance(outside))
                    open.emplace_back(std::move(outside), taken);
                scrap = trimmed(std::move(scrap), corners[i], inward);
            }
        }
    }

    static std::uint32_t cell_under(const Scrap<T>& scrap, const CellMesh<T>& whole,
                                    const std::vector<std::uint32_t>& taken) {
        const Box<T> box = box_of_points<T>(scrap.points);
        std::uint32_t found = none;
        whole.tree().search([&](const Box<T>& other) { return found == none && overlaps(box, other); },
                            [&](std::uint32_t cell) {
                                if (is_triangle(whole.cells()[cell]) &&
                                    has_substance(trimmed(scrap, whole.corners(cell))) &&
                                    std::find(taken.begin(), taken.end(), cell) == taken.end())
                                    found = cell;
                            });
        return found;
    }

    /// Gives the edge from `from` to `to` as much of an old edge's overhang as it has of that edge.
    template <class Give>
    void share_overhang(std::uint32_t edge, V2<T> from, V2<T> to, Give give) const {
        constexpr T at_end = T(1e-3);
        const CellCorners<T> ends = rim_.corners(edge);
        const V2<T> along = ends[1] - ends[0];
        if (along == V2<T>{}) {
            if (from == ends[0] && to == from) std::for_each(overhang_[edge].begin(), overhang_[edge].end(), give);
            return;
        }
        if (dot(to - from, along) < 0) std::swap(from, to);
        const T first = closest_share(from, ends[0], ends[1]);
        const T last = closest_share(to, ends[0], ends[1]);
        const T stray = length(offset_from_segment(ends[0] + along * ((first + last) / 2), from, to));
        const bool is_parallel = absolute(cross(to - from, along)) <= 3 * slack * dot(to - from, along);
        if (!is_parallel || last - first <= at_end || stray > slack * length(along)) return;
        for (Scrap<T> scrap : overhang_[edge]) {
            if (first > at_end) scrap = trimmed(scrap, from, along);
            if (last < 1 - at_end) scrap = trimmed(scrap, to, -along);
            give(scrap);
        }
    }

    CellMesh<T> mesh_;
    CellMesh<T> rim_;
    std::vector<std::vector<Scrap<T>>> overhang_;  ///< For each edge of the rim.
};

}  // namespace pliant::detail
