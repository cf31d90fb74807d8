#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include <pliant/detail/meshing/lattice.hpp>

namespace pliant::detail::meshing {

using Vertex = std::uint32_t;
/// One direction of an edge. It belongs to the triangle on its left, and keeps its number through every change.
using Side = std::uint32_t;

inline constexpr std::uint32_t none = 0xffff'ffffU;

constexpr Side twin(Side side) {
    return side ^ 1U;
}

/// A triangulation of a frame around the lattice. Every change leaves it Delaunay, but for its walls, which never flip.
class Triangulation {
public:
    static constexpr Vertex frame_corners = 3;

    /// What a side knows of the rings. It is a wall if it has a rise or a source.
    struct Mark {
        int rise = 0;                 ///< How many more rings wind round its left than its right.
        std::uint32_t source = none;  ///< The given point whose edge runs along it.
        bool inside = false;          ///< Whether its triangle is part of the shape.
    };

    Triangulation() {
        constexpr Whole low = -lattice_size;
        constexpr Whole high = 4 * lattice_size;
        for (const Spot corner : {Spot{low, low}, Spot{high, low}, Spot{low, high}}) add_vertex(corner);
        const Side bottom = add_edge(0, 1, false);
        const Side slope = add_edge(1, 2, false);
        const Side left = add_edge(2, 0, false);
        link(twin(bottom), twin(left), twin(slope));
        link(bottom, slope, left);
    }

    [[nodiscard]] Vertex vertex_count() const { return static_cast<Vertex>(spots_.size()); }
    [[nodiscard]] Side side_count() const { return static_cast<Side>(sides_.size()); }
    [[nodiscard]] Spot spot(Vertex vertex) const { return spots_[vertex]; }
    /// Some side that starts at the vertex, or `none` if it was removed.
    [[nodiscard]] Side spoke(Vertex vertex) const { return spokes_[vertex]; }

    [[nodiscard]] Vertex from(Side side) const { return sides_[side].from; }
    [[nodiscard]] Vertex to(Side side) const { return from(twin(side)); }
    [[nodiscard]] Side next(Side side) const { return sides_[side].next; }
    [[nodiscard]] Side previous(Side side) const { return next(next(side)); }
    /// The next side counter-clockwise that starts where this one does.
    [[nodiscard]] Side swung(Side side) const { return twin(previous(side)); }
    [[nodiscard]] Spot tail(Side side) const { return spot(from(side)); }
    [[nodiscard]] Spot head(Side side) const { return spot(to(side)); }
    [[nodiscard]] Spot apex(Side side) const { return head(next(side)); }
    [[nodiscard]] bool is_wall(Side side) const { return mark(side).rise != 0 || mark(side).source != none; }
    [[nodiscard]] const Mark& mark(Side side) const { return sides_[side].mark; }
    Mark& mark(Side side) { return sides_[side].mark; }

    /// True for one side of each triangle of the shape.
    [[nodiscard]] bool leads_triangle(Side side) const {
        return mark(side).inside && side < next(side) && side < previous(side);
    }

    /// The first side from `first` on, counter-clockwise around its start, that passes the test; or `none`.
    template <class Test>
    [[nodiscard]] Side find_around(Side first, Test test) const {
        for (Side side = first;;) {
            if (test(side)) return side;
            side = swung(side);
            if (side == first) return none;
        }
    }

    template <class Visit>
    void for_each_spoke(Vertex vertex, Visit visit) const {
        visit(spoke(vertex));
        for (Side side = swung(spoke(vertex)); side != spoke(vertex); side = swung(side)) visit(side);
    }

    /// Adds a vertex within the triangle of `side` or on its border, or returns the one that is already there.
    Vertex insert(Side side, Spot at) {
        for (const Side border : {side, next(side), previous(side)}) {
            if (tail(border) == at) return from(border);
        }
        for (const Side border : {side, next(side), previous(side)}) {
            if (turn(tail(border), head(border), at) == 0) return split(border, at);
        }
        const Side second = next(side);
        const Side third = next(second);
        const Vertex vertex = add_vertex(at);
        const Side a = add_edge(vertex, from(side), mark(side).inside);
        const Side b = add_edge(vertex, from(second), mark(side).inside);
        const Side c = add_edge(vertex, from(third), mark(side).inside);
        link(a, side, twin(b));
        link(b, second, twin(c));
        link(c, third, twin(a));
        settle({side, second, third});
        return vertex;
    }

    /// Whether a vertex that splits `side` may lie at `at`, a little off its line.
    [[nodiscard]] bool can_split(Side side, Spot at) const {
        const auto is_seen = [&](Side border) { return turn(tail(border), head(border), at) > 0; };
        return is_seen(next(side)) && is_seen(previous(side)) && is_seen(next(twin(side))) &&
               is_seen(previous(twin(side)));
    }

    /// Afterward `side` ends at the new vertex.
    Vertex split(Side side, Spot at) {
        const Quad quad = quad_around(side);
        const Vertex vertex = add_vertex(at);
        const Side rest = add_edge(vertex, to(side), false);
        const Side left = add_edge(vertex, to(quad.upper_left), mark(side).inside);
        const Side right = add_edge(vertex, to(quad.lower_right), mark(twin(side)).inside);
        mark(rest) = mark(side);
        mark(twin(rest)) = mark(twin(side));
        sides_[twin(side)].from = vertex;
        link(side, left, quad.lower_left);
        link(rest, quad.upper_left, twin(left));
        link(twin(side), quad.lower_right, twin(right));
        link(twin(rest), right, quad.upper_right);
        settle({quad.upper_left, quad.lower_left, quad.lower_right, quad.upper_right});
        return vertex;
    }

    /// Removes a vertex that no wall meets, by flipping its edges away until three are left.
    void remove(Vertex vertex) {
        int degree = 0;
        for_each_spoke(vertex, [&](Side) { ++degree; });
        Side side = spoke(vertex);
        while (degree > 3) {
            const Side following = swung(side);
            const Spot before = apex(twin(side));
            if (turn(before, head(side), apex(side)) > 0 && turn(tail(side), before, apex(side)) >= 0) {
                flip(side);
                unsettled_.push_back(side);
                --degree;
            }
            side = following;
        }
        const Side second = swung(side);
        const Side third = swung(second);
        link(next(side), next(second), next(third));
        unsettled_.insert(unsettled_.end(), {next(side), next(second), next(third)});
        for (const Side gone : {side, second, third}) sides_[gone] = sides_[twin(gone)] = {};
        spokes_[vertex] = none;
        settle();
    }

    /// Refuses a move that would turn a triangle over.
    bool move(Vertex vertex, Spot at) {
        const auto turns_over = [&](Side side) { return turn(at, head(side), apex(side)) <= 0; };
        if (find_around(spoke(vertex), turns_over) != none) return false;
        spots_[vertex] = at;
        for_each_spoke(vertex, [&](Side side) { unsettled_.insert(unsettled_.end(), {side, next(side)}); });
        settle();
        return true;
    }

    /// Lays one more ring along `side`, or takes one away. Call `settle` afterward.
    void raise(Side side, int rise) {
        mark(side).rise += rise;
        mark(twin(side)).rise -= rise;
        unsettled_.push_back(side);
    }

    /// Frees the walls whose rings cancel.
    void forget_sources() {
        for (Side side = 0; side < side_count(); ++side) {
            if (mark(side).source != none && mark(side).rise == 0) unsettled_.push_back(side);
            mark(side).source = none;
        }
        settle();
    }

    /// Makes a triangle of two sides in a row and `spare`, whose edge is taken from where it was. The caller sees to it
    /// that all is triangles again, and then calls `settle`.
    void close_triangle(Side first, Side second, Side spare) {
        sides_[spare].from = to(second);
        sides_[twin(spare)].from = from(first);
        link(first, second, spare);
        for (const Side changed : {first, second}) unsettled_.push_back(changed);
    }

    /// Flips until all is Delaunay again (Lawson, 1977).
    void settle(std::initializer_list<Side> suspects = {}) {
        unsettled_.insert(unsettled_.end(), suspects);
        while (!unsettled_.empty()) {
            const Side side = unsettled_.back();
            unsettled_.pop_back();
            const bool is_free = side >= 2 * frame_corners && from(side) != none && !is_wall(side);
            if (is_free && breaks_delaunay(tail(side), head(side), apex(side), apex(twin(side)))) flip(side);
        }
    }

private:
    struct Record {
        Vertex from = none;
        Side next = none;
        Mark mark{};
    };

    /// The four sides around one that points up, counter-clockwise from its head.
    struct Quad {
        Side upper_left;
        Side lower_left;
        Side lower_right;
        Side upper_right;
    };

    [[nodiscard]] Quad quad_around(Side side) const {
        return {next(side), previous(side), next(twin(side)), previous(twin(side))};
    }

    /// Makes `side` the other diagonal of the two triangles beside it.
    void flip(Side side) {
        const Quad quad = quad_around(side);
        close_triangle(quad.lower_left, quad.lower_right, side);
        close_triangle(quad.upper_right, quad.upper_left, twin(side));
    }

    Vertex add_vertex(Spot at) {
        spots_.push_back(at);
        spokes_.push_back(none);
        return vertex_count() - 1;
    }

    Side add_edge(Vertex a, Vertex b, bool inside) {
        sides_.push_back({.from = a, .mark = {.inside = inside}});
        sides_.push_back({.from = b, .mark = {.inside = inside}});
        return side_count() - 2;
    }

    void link(Side a, Side b, Side c) {
        sides_[a].next = b;
        sides_[b].next = c;
        sides_[c].next = a;
        for (const Side side : {a, b, c}) spokes_[from(side)] = side;
    }

    std::vector<Spot> spots_;
    std::vector<Side> spokes_;
    std::vector<Record> sides_;
    std::vector<Side> unsettled_;
};

}  // namespace pliant::detail::meshing
