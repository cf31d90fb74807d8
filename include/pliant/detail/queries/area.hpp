#pragma once

#include <type_traits>

#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/queries/search.hpp>

namespace pliant {

namespace detail {

/// The area of the part of `box` that lies below the segment, negative if the segment runs toward +x. Over a
/// counter-clockwise ring these add up to its area within the box.
template <Scalar P>
P area_below(V2<P> a, V2<P> b, const Box<P>& box) {
    const P from = clamped(a.x, box.lower.x, box.upper.x);
    const P to = clamped(b.x, box.lower.x, box.upper.x);
    if (from == to) return 0;
    const auto height_at = [&](P x) { return (a.y - box.lower.y) + (b.y - a.y) * ((x - a.x) / (b.x - a.x)); };
    const P low = lesser(height_at(from), height_at(to));
    const P high = greater(height_at(from), height_at(to));
    const P top = box.upper.y - box.lower.y;
    const P enters = clamped(low, P(0), top);
    const P leaves = clamped(high, P(0), top);
    if (enters == leaves) return (from - to) * enters;
    const P sloped = (leaves - enters) * (enters + leaves) / 2;
    return (from - to) * (sloped + (high - leaves) * top) / (high - low);
}

/// The area of a disc at the origin within the box from the origin to `corner`, with the sign of x times y.
template <Scalar P>
P disc_area_to(V2<P> corner, P radius) {
    const P x = lesser(absolute(corner.x), radius);
    const P y = lesser(absolute(corner.y), radius);
    const P sign = (corner.x < 0) == (corner.y < 0) ? P(1) : P(-1);
    if (squared(x) + squared(y) <= squared(radius)) return sign * x * y;
    // Two triangles, and the sector between the places where the circle leaves the box.
    const V2<P> first{x, square_root((radius - x) * (radius + x))};
    const V2<P> second{square_root((radius - y) * (radius + y)), y};
    return sign * (x * first.y + y * second.x + squared(radius) * heading(turned_back(second, first))) / 2;
}

template <Scalar P>
P disc_area_in(V2<P> center, P radius, const Box<P>& box) {
    const auto [lower, upper] = shifted(box, -center);
    return disc_area_to(upper, radius) - disc_area_to(V2<P>{lower.x, upper.y}, radius) -
           disc_area_to(V2<P>{upper.x, lower.y}, radius) + disc_area_to(lower, radius);
}

template <Scalar P, Scalar T>
P area_in(const BodyTrace<T>& trace, const Box<T>& region) {
    const Body<T>& body = *trace.body;
    const Box<T> bounds = trace.bounds();
    // Heights are measured from the box's floor, so one that is far below would take their digits.
    Box<P> box = shifted(converted<P>(region), -converted<P>(body.origin));
    box.lower.y = clamped(static_cast<P>(bounds.lower.y), box.lower.y, box.upper.y);

    const auto point = [&](MassIndex mass) { return converted<P>(body.masses.positions[mass]); };
    P area = 0;
    for_each_ring_point(body,
                        [&](SurfacePoint corner) { area += area_below(point(corner.at), point(corner.after), box); });
    for (MassIndex i = 0; body.ring_points.empty() && i < body.masses.size(); ++i) {
        area += disc_area_in(point(i), static_cast<P>(body.masses.radius[i]), box);
    }
    return greater(area, P(0));
}

}  // namespace detail

template <Scalar T>
Result<T> covered_area(const BasicWorld<T>& world, const std::type_identity_t<BasicAabb<T>>& box,
                       const QueryFilter& filter) {
    using namespace detail;
    using Precise = typename ScalarTraits<T>::Precise;
    if (Check check; check_query_box(check, box).failed()) return check.error();

    Precise area = 0;
    const auto wanted = [&](const Box<T>& other) { return overlaps(other, box); };
    search_bodies(state_of(world), filter, {}, wanted,
                  [&](BodyId /*id*/, const BodyTrace<T>& trace) { area += area_in<Precise>(trace, box); });
    return static_cast<T>(area);
}

}  // namespace pliant
