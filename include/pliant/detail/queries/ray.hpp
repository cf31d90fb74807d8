#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>

#include <pliant/detail/queries/search.hpp>

namespace pliant {

namespace detail {

template <Scalar P>
struct Ray {
    struct Entry {
        P fraction;
        V2<P> normal;
    };

    V2<P> start{};
    V2<P> span{};  ///< From the start to the end.

    [[nodiscard]] V2<P> at(P fraction) const { return start + span * fraction; }

    /// Whether it meets `box` before `fraction`.
    [[nodiscard]] bool meets(const Box<P>& box, P fraction) const {
        const V2<P> half = (box.upper - box.lower) / P(2);
        return overlaps(box, box_around(start, at(fraction))) &&
               absolute(cross(span, middle(box) - start)) <= absolute(span.x) * half.y + absolute(span.y) * half.x;
    }

    /// Through the segment, from its right to its left. Both ends count, so no ray slips between two segments.
    [[nodiscard]] std::optional<Entry> enter_side(V2<P> a, V2<P> b) const {
        const P approach = cross(b - a, span);
        const P height = cross(a - start, b - a);
        if (approach <= 0 || height > 0 || cross(span, a - start) < 0 || cross(span, b - start) > 0) return {};
        return Entry{absolute(height) / approach, outward(a, b)};
    }

    [[nodiscard]] std::optional<Entry> enter_circle(V2<P> center, P radius) const {
        const V2<P> offset = center - start;
        const P square = length_squared(span);
        const P chord = squared(radius) * square - squared(cross(span, offset));
        if (chord < 0 || dot(offset, span) <= 0 || length_squared(offset) < squared(radius)) return {};
        const P fraction = greater((dot(offset, span) - square_root(chord)) / square, P(0));
        return Entry{fraction, normalized(span * fraction - offset)};
    }

    /// The first place where its line, from the start on, goes into the stroke.
    template <Scalar T>
    [[nodiscard]] std::optional<Entry> enter(const Stroke<T>& stroke) const {
        const V2<P> a = converted<P>(stroke.a);
        const V2<P> b = converted<P>(stroke.b);
        const auto radius = static_cast<P>(stroke.radius);
        const V2<P> side = radius > 0 ? outward(a, b) * radius : V2<P>{};
        std::optional<Entry> first = enter_side(a + side, b + side);
        const auto offer = [&](const std::optional<Entry>& entry) {
            if (entry && (!first || entry->fraction < first->fraction)) first = entry;
        };
        if (stroke.sides == Sides::both) offer(enter_side(b - side, a - side));
        if (radius > 0) {
            offer(enter_circle(a, radius));
            offer(enter_circle(b, radius));
        }
        return first;
    }
};

/// Whether `point` is within a trace's rings or radii.
template <Scalar T, class Trace>
bool is_inside(const Trace& trace, V2<T> point) {
    return trace.encloses(point) || trace.any_stroke([&](const Stroke<T>& stroke) {
        return length_squared(offset_from_segment(point, stroke.a, stroke.b)) < squared(stroke.radius);
    });
}

template <Scalar T>
Check check_ray(V2<T> from, V2<T> to) {
    Check check;
    return check.bounded(from, "ray: its start must be finite and in range")
        .bounded(to, "ray: its end must be finite and in range");
}

/// `edge_on` is the cosine up to which a collider that has no inside counts as met from the side.
template <Scalar T>
bool is_solid_toward(const Collider<T>& collider, V2<T> normal, T edge_on = 0) {
    if (!collider.is_one_way()) return true;
    const T facing = dot(normal, collider.solid_side());
    return collider.path.filled ? facing >= Tuning<T>::one_way_facing : facing > edge_on;
}

/// Works in the precise type, because a ray may be far longer than what it hits.
template <Scalar T>
class RayCast {
    using P = typename ScalarTraits<T>::Precise;
    using Entry = typename Ray<P>::Entry;

public:
    RayCast(const State<T>& state, V2<T> from, V2<T> to)
        : state_(state), from_(from), ray_{converted<P>(from), converted<P>(to) - converted<P>(from)} {}

    std::optional<BasicRayHit<T>> run(const QueryFilter& filter) {
        // The boxes were rounded, and that of a level segment has no height to spare.
        const auto slack = static_cast<P>(state_.meters(Tuning<T>::skin));
        const auto wanted = [&](const Box<T>& box) {
            return ray_.meets(inflated(converted<P>(box), slack), fraction_);
        };
        search_colliders(state_, filter, from_, wanted,
                         [&](ColliderId id, const PathTrace<T>& trace, std::uint32_t edge) {
                             if (edge != none) try_edge(id, trace, edge);
                         });
        search_bodies(state_, filter, from_, wanted,
                      [&](BodyId id, const BodyTrace<T>& trace) { try_body(id, trace); });
        return hit_;
    }

private:
    [[nodiscard]] Ray<P> seen_from(V2<T> frame) const { return {ray_.start - converted<P>(frame), ray_.span}; }

    void try_edge(ColliderId id, const PathTrace<T>& trace, std::uint32_t edge) {
        const Collider<T>& collider = state_.colliders[id];
        const Stroke<T> stroke = trace.stroke(edge);
        const std::optional<Entry> entry = seen_from(collider.pose.center).enter(stroke);
        if (!entry || entry->fraction > fraction_ || !is_solid_toward(collider, converted<T>(entry->normal))) return;
        // A path with a radius has only this edge, so a long chain need not be walked.
        const V2<T> start = from_ - collider.pose.center;
        if (entry->fraction == 0 || !(trace.encloses(start) || is_inside(stroke, start))) keep({}, id, *entry);
    }

    void try_body(BodyId id, const BodyTrace<T>& trace) {
        const Ray<P> ray = seen_from(trace.body->origin);
        std::optional<Entry> first;
        trace.for_each_stroke([&](const Stroke<T>& stroke) {
            const std::optional<Entry> entry = ray.enter(stroke);
            if (entry && entry->fraction <= (first ? first->fraction : fraction_)) first = entry;
        });
        if (first && (first->fraction == 0 || !is_inside(trace, from_ - trace.body->origin))) keep(id, {}, *first);
    }

    void keep(BodyId body, ColliderId collider, const Entry& entry) {
        fraction_ = entry.fraction;
        hit_ = BasicRayHit<T>{body, collider, converted<T>(ray_.at(fraction_)), converted<T>(entry.normal),
                              static_cast<T>(fraction_)};
    }

    const State<T>& state_;
    V2<T> from_;
    Ray<P> ray_;
    P fraction_ = 1;  ///< Of the first hit so far.
    std::optional<BasicRayHit<T>> hit_;
};

}  // namespace detail

template <Scalar T>
Result<std::optional<BasicRayHit<T>>> cast_ray(const BasicWorld<T>& world, std::type_identity_t<BasicVec2<T>> from,
                                               std::type_identity_t<BasicVec2<T>> to, const QueryFilter& filter) {
    if (const detail::Check check = detail::check_ray(from, to); check.failed()) return check.error();
    return detail::RayCast<T>(detail::state_of(world), from, to).run(filter);
}

}  // namespace pliant
