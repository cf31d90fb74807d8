#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include <pliant/detail/queries/ray_stretches.hpp>

namespace pliant {

namespace detail {

/// Lists the places where a ray goes into things. Their strokes overlap and share ends, so going into a stroke counts
/// only if the ray was outside the whole thing just before.
template <Scalar T>
class RayListing {
    using P = typename ScalarTraits<T>::Precise;
    using Entry = typename Ray<P>::Entry;
    using Hit = BasicRayHit<T>;

public:
    RayListing(const State<T>& state, V2<T> from, V2<T> to, std::span<Hit> room)
        : state_(state),
          from_(from),
          ray_{converted<P>(from), converted<P>(to) - converted<P>(from)},
          way_(normalized(ray_.span)),
          length_(length(ray_.span)),
          ranking_(room, Nearer{way_}) {}

    std::span<Hit> run(const QueryFilter& filter) {
        if (ranking_.is_full() || length_ == 0) return ranking_.kept();
        const auto skin = static_cast<P>(state_.meters(Tuning<T>::skin));
        rounding_ = skin * static_cast<P>(Tuning<T>::rounding) / length_;
        const auto wanted = [&](const Box<T>& box) { return ray_.meets(inflated(converted<P>(box), skin), fraction_); };
        search_colliders(state_, filter, from_, wanted,
                         [&](ColliderId id, const PathTrace<T>& trace, std::uint32_t edge) {
                             if (edge != none) try_edge(id, trace, edge);
                         });
        search_bodies(state_, filter, from_, wanted,
                      [&](BodyId id, const BodyTrace<T>& trace) { try_body(id, trace); });
        return ranking_.kept();
    }

private:
    struct Nearer {
        V2<P> way;

        bool operator()(const Hit& a, const Hit& b) const {
            // On a very long ray, the points differ where the fractions no longer do.
            const auto key = [&](const Hit& hit) {
                return std::tuple(hit.fraction, dot(converted<P>(hit.point), way), hit.collider, hit.body);
            };
            return key(a) < key(b);
        }
    };

    [[nodiscard]] Ray<P> seen_from(V2<T> frame) const { return {ray_.start - converted<P>(frame), ray_.span}; }

    [[nodiscard]] Hit hit_at(Occupant name, const Entry& entry) const {
        return {name.body, name.collider, converted<T>(ray_.at(entry.fraction)), converted<T>(entry.normal),
                static_cast<T>(entry.fraction)};
    }

    [[nodiscard]] bool is_wanted(Occupant name, const Entry& entry) const {
        return entry.fraction <= 1 && ranking_.would_keep(hit_at(name, entry));
    }

    void try_edge(ColliderId id, const PathTrace<T>& trace, std::uint32_t edge) {
        const Collider<T>& collider = state_.colliders[id];
        const Ray<P> ray = seen_from(collider.pose.center);
        const auto enter = [&](std::uint32_t index) {
            const std::optional<Entry> entry = ray.enter(trace.stroke(index));
            return entry && is_solid_toward(collider, converted<T>(entry->normal)) ? entry : std::nullopt;
        };
        const std::optional<Entry> entry = enter(edge);
        if (!entry || !is_wanted({.collider = id}, *entry)) return;

        bool is_first = true;
        bool is_repeat = false;
        bool starts_on_surface = entry->fraction == 0;
        const auto compare = [&](std::uint32_t index) {
            const std::optional<Entry> other = enter(index);
            if (!other || std::tie(other->fraction, index) >= std::tie(entry->fraction, edge)) return;
            is_first = false;
            is_repeat = is_repeat || entry->fraction - other->fraction <= rounding_;
            starts_on_surface = starts_on_surface || other->fraction == 0;
        };
        bool was_within = false;
        const std::uint32_t count = collider.path.edge_count();
        if (trace.filled) {
            for (std::uint32_t i = 0; i < count; ++i) {
                compare(i);
                was_within = was_within != is_beside(ray, *entry, trace.stroke(i));
            }
        } else {
            // Only neighbors share a joint, so a long chain need not be walked.
            compare((edge + count - 1) % count);
            compare((edge + 1) % count);
        }
        const V2<T> start = from_ - collider.pose.center;
        const bool passes = !starts_on_surface && (trace.encloses(start) || is_inside(trace.stroke(edge), start));
        if (!is_repeat && (is_first || !was_within) && !passes) keep({.collider = id}, *entry);
    }

    void try_body(BodyId id, const BodyTrace<T>& trace) {
        const Ray<P> ray = seen_from(trace.body->origin);
        RayStretches<P> stretches(rounding_);
        bool is_first = true;
        do {
            trace.for_each_stroke([&](const Stroke<T>& stroke) {
                const std::optional<Entry> entry = ray.enter(stroke);
                if (entry && entry->fraction <= 1) stretches.add({*entry, exit_from(ray, *entry, stroke)});
            });
            for (const auto& stretch : stretches.found()) {
                const Entry& entry = stretch.entry;
                if (!is_wanted({.body = id}, entry)) return;
                if (is_first && entry.fraction > 0 && is_inside(trace, from_ - trace.body->origin)) return;
                if (std::exchange(is_first, false) || !is_enclosed(ray, entry, trace)) keep({.body = id}, entry);
            }
        } while (stretches.go_on());
    }

    /// The fraction at which the ray leaves a stroke, which is where one that comes the other way enters it.
    [[nodiscard]] P exit_from(const Ray<P>& ray, const Entry& entry, const Stroke<T>& stroke) const {
        if (stroke.radius == 0) return entry.fraction;
        const auto distance_to = [&](V2<T> end) { return dot(converted<P>(end) - ray.start, way_); };
        const P beyond = greater(distance_to(stroke.a), distance_to(stroke.b)) + 2 * static_cast<P>(stroke.radius);
        const std::optional<Entry> back =
            Ray<P>{ray.start + way_ * beyond, -way_}.enter(Stroke<T>{stroke.a, stroke.b, stroke.radius, Sides::both});
        return back ? greater(lesser(beyond - back->fraction, length_) / length_, entry.fraction) : entry.fraction;
    }

    /// An odd number of a ring's edges are beside the ray just before `entry`, if it is within the ring there.
    [[nodiscard]] bool is_beside(const Ray<P>& ray, const Entry& entry, const Stroke<T>& edge) const {
        return ray_crosses(ray.at(entry.fraction - rounding_), converted<P>(edge.a), converted<P>(edge.b));
    }

    [[nodiscard]] bool is_enclosed(const Ray<P>& ray, const Entry& entry, const BodyTrace<T>& trace) const {
        bool is_odd = false;
        for_each_ring_point(*trace.body, [&](SurfacePoint corner) {
            is_odd = is_odd != is_beside(ray, entry, trace.stroke(corner.at, corner.after));
        });
        return is_odd;
    }

    void keep(Occupant name, const Entry& entry) {
        ranking_.offer(hit_at(name, entry));
        if (ranking_.is_full())
            fraction_ = dot(converted<P>(ranking_.kept().back().point) - ray_.start, way_) / length_;
    }

    const State<T>& state_;
    V2<T> from_;
    Ray<P> ray_;
    V2<P> way_;
    P length_;
    Ranking<Hit, Nearer> ranking_;
    P rounding_ = 0;  ///< As a fraction. Entries into one thing that are closer than this are one.
    P fraction_ = 1;  ///< Past which nothing fits in the room.
};

}  // namespace detail

template <Scalar T>
Result<std::span<BasicRayHit<T>>> cast_ray_all(const BasicWorld<T>& world, std::type_identity_t<BasicVec2<T>> from,
                                               std::type_identity_t<BasicVec2<T>> to,
                                               std::type_identity_t<std::span<BasicRayHit<T>>> room,
                                               const QueryFilter& filter) {
    if (const detail::Check check = detail::check_ray(from, to); check.failed()) return check.error();
    return detail::RayListing<T>(detail::state_of(world), from, to, room).run(filter);
}

}  // namespace pliant
