#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/cutting/blade.hpp>
#include <pliant/detail/cutting/graft.hpp>
#include <pliant/detail/cutting/trim.hpp>

// A spring on its own snaps. A mesh cracks along its edges, square to the pull, and an outline parts straight across.

namespace pliant::detail::cutting {

template <Scalar T>
class Tearer {
public:
    explicit Tearer(Specimen<T>& specimen) : specimen_(specimen), is_eased_(specimen.vertices.size()) {}

    /// The greatest overloads come first.
    void run(std::span<const Overload<T>> overloads) {
        std::set<std::uint32_t> snapped;
        for (const Overload<T>& overload : overloads) {
            const auto [a, b] = overload.masses;
            // What gives way takes the load off its neighbors, so those wait for another step.
            if (is_eased_[a] || is_eased_[b]) continue;
            is_eased_[a] = is_eased_[b] = true;
            const auto seam = specimen_.seams.find(edge_of(a, b));
            if (overload.slot != none && (seam == specimen_.seams.end() || seam->second.id.index != overload.slot)) {
                snapped.insert(overload.slot);
            } else if (specimen_.filling == Filling::mesh) {
                crack(a, b);
            } else if (strokes_.empty()) {
                part_outline(a, b);
            }
        }
        specimen_.drop_parts([&]<class Part>(const Part& part) {
            if constexpr (std::is_same_v<Part, Cord<T>>) return snapped.contains(part.id.index);
            return false;
        });
        for (const BasicSegment<T>& stroke : strokes_) Blade<T>(specimen_, stroke).cut_parts(true);
    }

private:
    [[nodiscard]] V2<T> at(MassIndex vertex) const { return specimen_.vertices[vertex].position; }

    /// The far end of the inner edge at `vertex` that points most nearly along `way`, and the cosine between them.
    [[nodiscard]] std::pair<T, MassIndex> edge_toward(MassIndex vertex, V2<T> way) const {
        std::pair<T, MassIndex> best{T(0), none};
        for (const std::uint32_t tile : specimen_.tiles_at[vertex]) {
            const MassIndex end = specimen_.tiles[tile].after(vertex);
            const T cosine = dot(normalized(specimen_.rest_span(vertex, end)), way);
            if (specimen_.is_inner(vertex, end) && cosine > best.first) best = {cosine, end};
        }
        return best;
    }

    /// A crack grows from the rim if it can, by one edge. Within the mesh it opens by two.
    void crack(MassIndex a, MassIndex b) {
        constexpr T least_cosine = T(0.1);
        const V2<T> across = perp(normalized(specimen_.rest_span(a, b)));
        T best = 0;
        std::vector<Edge> edges;
        for (const MassIndex vertex : {a, b}) {
            const auto left = edge_toward(vertex, across);
            const auto right = edge_toward(vertex, -across);
            const bool is_on_rim = specimen_.is_on_rim(vertex);
            const auto [cosine, end] = is_on_rim ? greater(left, right) : lesser(left, right);
            const T merit = cosine + (is_on_rim ? 1 : 0);
            if (cosine < least_cosine || merit <= best) continue;
            best = merit;
            edges = is_on_rim ? std::vector<Edge>{{vertex, end}}
                              : std::vector<Edge>{{vertex, left.second}, {vertex, right.second}};
        }
        for (const auto& [vertex, end] : edges) {
            specimen_.severed.insert(edge_of(vertex, end));
            strokes_.push_back({at(vertex), at(end)});
            for (const std::uint32_t tile : specimen_.tiles_at[vertex]) {
                for (const MassIndex corner : specimen_.tiles[tile].corners) is_eased_[corner] = true;
            }
        }
    }

    void part_outline(MassIndex a, MassIndex b) {
        constexpr std::size_t fewest_points = 6;  // Or it would be ground to dust.
        const Body<T>& body = *specimen_.body;
        if (body.ring_points.size() < fewest_points) return;
        const V2<T> middle = lerp(at(a), at(b), T(0.5));
        const V2<T> across = perp(normalized(at(b) - at(a))) *
                             half_perimeter(bounds_of(body.masses.positions.data(), body.masses.size()));
        strokes_.push_back({middle - across, middle + across});
        Blade<T>(specimen_, strokes_.back()).score_tiles();
        Trimmer<T>(specimen_).run();
    }

    Specimen<T>& specimen_;
    std::vector<bool> is_eased_;
    std::vector<BasicSegment<T>> strokes_;
};

/// `simulated` are the slots of the bodies that took part in the step.
template <Scalar T>
void tear_overloaded(State<T>& state, std::span<const std::uint32_t> simulated) {
    for (const std::uint32_t slot : simulated) {
        if (state.bodies[slot].overloads.empty()) continue;
        std::vector<Overload<T>> overloads = std::exchange(state.bodies[slot].overloads, {});
        sort(overloads, [](const auto& a, const auto& b) {
            return std::tuple(-a.load, a.slot, a.masses) < std::tuple(-b.load, b.slot, b.masses);
        });
        const BodyId id = state.bodies.key_at(slot);
        Specimen<T> specimen = dissect(state, id);
        if (!is_operable(specimen)) continue;
        Tearer<T>(specimen).run(overloads);
        const bool parts_outline = specimen.filling == Filling::ghost && !specimen.severed.empty();
        const std::size_t first = state.events.pieces.size();
        graft(state, id, specimen, false, state.events);
        // An outline is stretched all round, so each piece would part again at once.
        for (std::size_t i = first; parts_outline && i < state.events.pieces.size(); ++i)
            state.bodies[state.events.pieces[i].to].history.respite = Tuning<T>::respite;
    }
}

}  // namespace pliant::detail::cutting
