#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <pliant/detail/collision/edge_index.hpp>
#include <pliant/detail/collision/walls.hpp>

namespace pliant::detail {

/// The change that keeps a mass's path on its own side of an edge, if it needs one.
template <Scalar T>
std::optional<V2<T>> way_back(V2<T> place, V2<T> own_path, const SweptEdge<T>& edge, T skin) {
    const V2<T> along = edge.b - edge.a;
    const V2<T> from_a = place - edge.a;
    const V2<T> along_after = along + (edge.path_b - edge.path_a);
    const V2<T> path = own_path - edge.path_a;
    const T side = edge.sides == Sides::front || cross(along, from_a) < 0 ? T(-1) : T(1);
    const V2<T> normal = normalized(perp(along_after)) * side;
    const T before = dot(from_a, normalized(perp(along))) * side;
    const T after = dot(from_a + path, normal);
    const T rounding = Tuning<T>::rounding * skin;
    // Rounding is forgiven, but not so near the line that it could add up to a crossing.
    const T floor =
        greater(lesser(before, Tuning<T>::least_thickness * skin) - rounding / 2, lesser(before, 2 * rounding));
    if (before < rounding || after >= floor) return {};

    const T time = (before - floor) / (before - after);
    const V2<T> along_then = lerp(along, along_after, time);
    const T past_a = dot(from_a + path * time, normalized(along_then));
    if (past_a < -rounding || past_a > length(along_then) + rounding) return {};
    return normal * (before - after);
}

/// Finds the masses whose paths cross a collider, whatever the contacts did.
template <Scalar T>
class Guard {
public:
    /// Calls `stop(mass, change of its path, the wall's own path there)` for each crossing. False if there is none.
    template <class Stop>
    bool stop_crossings(const SweptBody<T>& body, std::span<const Wall<T>> walls, Stop stop) {
        const Surface<T>& surface = body.surface();
        const T margin = 2 * Tuning<T>::least_thickness * surface.skin;  // More than `way_back` keeps.
        std::optional<Box<T>> around;
        index_.clear();
        for (std::uint32_t i = 0; i < walls.size(); ++i) {
            const auto& [a, b] = walls[i].ends;
            if (walls[i].is_open) continue;
            const T radius = greater(length(a.path), length(b.path)) + margin;
            const Box<T> box = inflated(box_around(a.place, b.place), radius);
            index_.add(a.place, b.place, radius, i);
            around = merged(around.value_or(box), box);
        }
        index_.expect(body.count);
        bool any = false;
        for (MassIndex mass = 0; around && mass < body.count; ++mass) {
            const Box<T> way = box_around(body.x[mass], body.x[mass] + body.path[mass]);
            if (!overlaps(way, *around) || body.body->masses.inverse_mass[mass] == 0) continue;
            for (const std::uint32_t number : index_.near_to(body.x[mass], length(body.path[mass]))) {
                const SweptEdge<T> edge = walls[number].edge(number, surface.thickness[mass]);
                if (is_on_its_way_through(walls[number], edge, body.x[mass], surface.skin)) continue;
                const std::optional<V2<T>> change = way_back(body.x[mass], body.path[mass], edge, surface.skin);
                if (!change) continue;
                any = true;
                stop(mass, *change, lerp(edge.path_a, edge.path_b, closest_share(body.x[mass], edge.a, edge.b)));
            }
        }
        return any;
    }

private:
    EdgeIndex<T> index_;
};

}  // namespace pliant::detail
