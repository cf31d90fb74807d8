#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <pliant/detail/base/lists.hpp>
#include <pliant/detail/base/simd/loops.hpp>
#include <pliant/detail/state/body.hpp>
#include <pliant/detail/state/tuning.hpp>

// What the narrow phase is told of the things that may touch.

namespace pliant::detail {

/// A body as a substep begins. All is in the frame of its origin.
template <Scalar T>
struct SweptBody {
    const Body<T>* body = nullptr;  ///< Or one that is built just like it.
    const V2<T>* x = nullptr;       ///< m, of each mass.
    const V2<T>* path = nullptr;    ///< m, that each is expected to move in the substep.
    std::uint32_t count = 0;        ///< Of masses.
    Box<T> bounds{};                ///< Of `x`.

    [[nodiscard]] const Surface<T>& surface() const { return body->prepared.surface; }
};

/// Where something may be: in a box, and no farther along `axis` than `front`.
template <Scalar T>
struct Zone {
    Box<T> box{};
    V2<T> axis{};
    T front = 0;  ///< m.

    [[nodiscard]] Zone grown(T by) const { return {inflated(box, by), axis, front + by}; }
    [[nodiscard]] Zone moved(V2<T> by) const { return {shifted(box, by), axis, front + dot(by, axis)}; }
};

inline namespace PLIANT_TARGET {

/// That of a body's masses.
template <Scalar T>
PLIANT_FLATTEN Zone<T> zone_of(const SweptBody<T>& body, V2<T> axis) {
    T front = dot(body.x[0], axis);
    Wide<T> fronts = front;
    std::size_t i = 0;
    for (; i + width <= body.count; i += width)
        fronts = greater(fronts, dot(Wide<T>::load(body.x + i), EightAt<T>::all(axis)));
    if (i > 0) front = fronts.fold([](T a, T b) { return greater(a, b); });
    for (; i < body.count; ++i) front = greater(front, dot(body.x[i], axis));
    return {body.bounds, axis, front};
}

/// For each of a body's masses, a bit for each side of a zone that it is beyond (Cohen and Sutherland's outcodes).
template <Scalar T>
class Outcodes {
public:
    PLIANT_FLATTEN void find(const SweptBody<T>& body, const Zone<T>& zone) {
        if (codes_.size() < body.count) codes_.resize(body.count);
        for_lanes<T>(body.count, [=, x = body.x, codes = codes_.data()](auto at) {
            const auto p = at(x);
            const auto bit = [&](auto a, auto b, int value) { return if_less(a, b, at.all(T(value)), at.all(T(0))); };
            const auto lower = at.all(zone.box.lower), upper = at.all(zone.box.upper);
            at.set(codes, (bit(p.x, lower.x, 1) + bit(p.y, lower.y, 2)) +
                              (bit(upper.x, p.x, 4) + bit(upper.y, p.y, 8)) +
                              bit(at.all(zone.front), dot(p, at.all(zone.axis)), 16));
        });
    }

    [[nodiscard]] bool has_point(MassIndex mass) const { return codes_[mass] < 1; }
    [[nodiscard]] bool may_have_edge(MassIndex a, MassIndex b) const {
        return (static_cast<int>(codes_[a]) & static_cast<int>(codes_[b])) == 0;
    }

private:
    std::vector<T> codes_ = std::vector<T>(spare);
};

}  // namespace PLIANT_TARGET

/// A mass of a body, or a corner of a collider.
template <Scalar T>
struct SweptPoint {
    V2<T> place{};    ///< m.
    V2<T> path{};     ///< m.
    V2<T> facing{};   ///< Out of its own outline, at any length. Zero if it is on none.
    T thickness = 0;  ///< m.
};

/// An edge that a point may touch.
template <Scalar T>
struct SweptEdge {
    V2<T> before, a, b, after;  ///< m. The first and the last continue its outline.
    V2<T> path_a, path_b;       ///< m.
    T distance = 0;             ///< m, to keep from the point.
    std::uint32_t number = 0;   ///< Among its body's edges, or among the walls.
    Sides sides = Sides::both;
    bool is_local = false;  ///< It and the point are neighboring parts of one body.

    [[nodiscard]] V2<T> face() const { return outward(a, b); }
};

template <Scalar T>
T edge_thickness(const Surface<T>& surface, const SurfaceEdge& edge) {
    return lesser(surface.thickness[edge.a], surface.thickness[edge.b]);
}

/// Fills `out` where it lies, since a copy would wait for the stores that made it.
template <Scalar T>
PLIANT_INLINE void read_edge(const SweptBody<T>& owner, std::uint32_t number, T point_thickness, SweptEdge<T>& out) {
    const SurfaceEdge& edge = owner.surface().edges[number];
    out.before = owner.x[edge.before];
    out.a = owner.x[edge.a];
    out.b = owner.x[edge.b];
    out.after = owner.x[edge.after];
    out.path_a = owner.path[edge.a];
    out.path_b = owner.path[edge.b];
    out.distance = point_thickness + edge_thickness(owner.surface(), edge);
    out.number = number;
    out.sides = edge.sides;
}

/// m: deeper than this into a body is past mending by contacts.
template <Scalar T>
T deep_for(const Surface<T>& surface) {
    return greater(Tuning<T>::deep_per_edge * surface.edge_length, Tuning<T>::deep_per_skin * surface.skin);
}

}  // namespace pliant::detail
