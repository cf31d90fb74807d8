#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <type_traits>
#include <vector>

#include <pliant/detail/cutting/specimen.hpp>

// Passes a straight blade through a specimen, where its masses are now.

namespace pliant::detail::cutting {

template <Scalar T>
class Blade {
public:
    /// `stroke` is in the body's frame.
    Blade(Specimen<T>& specimen, const BasicSegment<T>& stroke)
        : specimen_(specimen),
          stroke_(stroke),
          along_(normalized(stroke.b - stroke.a)),
          length_(length(stroke.b - stroke.a)),
          tolerance_(specimen.tolerance()) {}

    /// Gives the tiles edges along the stroke, and severs those. An end may move by `leeway` along it to meet a vertex.
    void score_tiles(T leeway = 0) {
        for (const auto& [a, b] : edges_across()) specimen_.split(a, b, share_at_line(a, b));
        const T start = mark_end(0, leeway);
        const T end = mark_end(length_, leeway);
        for (const auto& [a, b] : edges_along()) {
            const T middle = (place(a).x + place(b).x) / 2;
            if (middle > start && middle < end && parts_sides(a, b)) specimen_.severed.insert({a, b});
        }
    }

    /// Drops the other parts that it crosses, and leaves stubs of strands. Unless `tiles_part`, those within a mesh
    /// stay.
    void cut_parts(bool tiles_part) {
        const auto crosses = [&](const auto& part) {
            bool any = false;
            bool is_within_mesh = specimen_.filling == Filling::mesh;
            for (std::size_t i = 0; i < part.masses.size(); ++i) {
                any = any || crossing(part.masses[i], part.masses[(i + 1) % part.masses.size()]);
                is_within_mesh = is_within_mesh && specimen_.vertices[part.masses[i]].density > 0;
            }
            return any && (tiles_part || !is_within_mesh);
        };
        const std::vector<Cord<T>> cords = stubs_of(specimen_.cords, crosses);
        const std::vector<Tether<T>> tethers = stubs_of(specimen_.tethers, crosses);
        specimen_.drop_parts(crosses);
        specimen_.cords.insert(specimen_.cords.end(), cords.begin(), cords.end());
        specimen_.tethers.insert(specimen_.tethers.end(), tethers.begin(), tethers.end());
    }

private:
    /// How far along the stroke, and how far to its left.
    [[nodiscard]] V2<T> place(MassIndex vertex) const {
        return turned_back(specimen_.vertices[vertex].position - stroke_.a, along_);
    }

    [[nodiscard]] int side(MassIndex vertex) const {
        const T left = place(vertex).y;
        return left > tolerance_ ? 1 : left < -tolerance_ ? -1 : 0;
    }

    [[nodiscard]] T share_at_line(MassIndex a, MassIndex b) const { return place(a).y / (place(a).y - place(b).y); }

    [[nodiscard]] std::optional<T> crossing(MassIndex a, MassIndex b) const {
        // The same answer from either end, or the two ways round a spring could disagree.
        const auto [low, high] = edge_of(a, b);
        const auto share =
            crossing_share(specimen_.vertices[low].position, specimen_.vertices[high].position, stroke_.a, stroke_.b);
        return share && low != a ? 1 - *share : share;
    }

    /// Those that the line crosses, of the tiles that the stroke reaches.
    [[nodiscard]] std::set<Edge> edges_across() const {
        std::set<Edge> edges;
        specimen_.for_each_tile([&](std::uint32_t, const Tile& tile) {
            bool is_past_start = false;
            bool is_before_end = false;
            for (const MassIndex a : tile.corners) {
                const MassIndex b = tile.after(a);
                if (side(a) != 0 && side(a) + side(b) != 0) continue;
                const T at = side(a) == 0 ? place(a).x : lerp(place(a), place(b), share_at_line(a, b)).x;
                is_past_start = is_past_start || at > tolerance_;
                is_before_end = is_before_end || at < length_ - tolerance_;
            }
            if (!is_past_start || !is_before_end) return;
            for (const MassIndex a : tile.corners) {
                if (side(a) * side(tile.after(a)) < 0) edges.insert(edge_of(a, tile.after(a)));
            }
        });
        return edges;
    }

    [[nodiscard]] std::set<Edge> edges_along() const {
        std::set<Edge> edges;
        specimen_.for_each_side([&](MassIndex a, MassIndex b, std::uint32_t) {
            if (side(a) == 0 && side(b) == 0 && specimen_.is_inner(a, b)) edges.insert(edge_of(a, b));
        });
        return edges;
    }

    /// Puts a vertex where the stroke ends, if that is among the tiles, and returns how far along that is.
    T mark_end(T end, T leeway) {
        const std::set<Edge> edges = edges_along();
        std::optional<MassIndex> tip;
        for (const auto& [a, b] : edges) {
            for (const MassIndex vertex : {a, b}) {
                const T distance = absolute(place(vertex).x - end);
                if (distance > greater(leeway, tolerance_)) continue;
                // At the rim rather than just short of it, where a thread would be left.
                const auto rank = [&](MassIndex each) {
                    return std::pair(leeway > 0 && !specimen_.is_on_rim(each), absolute(place(each).x - end));
                };
                if (!tip || rank(vertex) < rank(*tip)) tip = vertex;
            }
        }
        for (const auto& [a, b] : edges) {
            const T from = place(a).x - end;
            const T to = place(b).x - end;
            if (!tip && (from < 0) != (to < 0)) tip = specimen_.split(a, b, from / (from - to));
        }
        if (!tip) return end;
        specimen_.vertices[*tip].held = true;
        return place(*tip).x;
    }

    /// A tile that lies flat along the line stays with the right side, or at the rim with what it hangs on.
    [[nodiscard]] bool parts_sides(MassIndex a, MassIndex b) const {
        const auto apex = [&](MassIndex from, MassIndex to) {
            return specimen_.tiles[specimen_.left_of(from, to)].after(to);
        };
        const auto is_fringe = [&](MassIndex c) {
            return side(c) == 0 && !(specimen_.is_inner(a, c) && specimen_.is_inner(b, c));
        };
        const MassIndex left = apex(a, b);
        const MassIndex right = apex(b, a);
        return (side(left) > 0) != (side(right) > 0) && !is_fringe(left) && !is_fringe(right);
    }

    template <class Part, class Crosses>
    std::vector<Part> stubs_of(const std::vector<Part>& parts, Crosses crosses) {
        std::vector<Part> stubs;
        for (const Part& part : parts) {
            const auto [a, b] = part.masses;
            const bool is_loose = specimen_.vertices[a].density == 0 && specimen_.vertices[b].density == 0;
            if (!part.solid || !is_loose || !crosses(part)) continue;
            const T share = crossing(a, b).value_or(0);
            const T strand_mass = lesser(specimen_.vertices[a].mass, specimen_.vertices[b].mass);
            const Vertex<T> tip = between(specimen_.vertices[a], specimen_.vertices[b], share);
            add_stub(part, a, tip, share, strand_mass, stubs);
            add_stub(part, b, tip, 1 - share, strand_mass, stubs);
        }
        return stubs;
    }

    /// Half of a strand's mass was at each end, and so it is with a stub's.
    template <class Part>
    void add_stub(Part part, MassIndex root, Vertex<T> tip, T share, T strand_mass, std::vector<Part>& stubs) {
        constexpr T shortest = T(0.05);
        Vertex<T>& kept = specimen_.vertices[root];
        kept.mass += strand_mass * (share - T(0.5));
        if (share < shortest) return;
        tip.mass = strand_mass * share / 2;
        tip.source = kept.source;
        tip.wounded = true;
        kept.mass -= tip.mass;
        part.masses = {root, specimen_.add_vertex(tip)};
        part.rest *= share;
        if constexpr (std::is_same_v<Part, Cord<T>>) {
            part.id = {};
            part.dent *= share;
            part.stiffness /= share;
        } else {
            part.is_stub = true;
        }
        stubs.push_back(part);
    }

    Specimen<T>& specimen_;
    BasicSegment<T> stroke_;
    V2<T> along_;
    T length_;
    T tolerance_;
};

}  // namespace pliant::detail::cutting
