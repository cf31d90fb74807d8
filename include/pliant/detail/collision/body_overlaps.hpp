#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/collision/hinges.hpp>
#include <pliant/detail/state/ties.hpp>

namespace pliant::detail {

/// Finds whether two bodies overlap, and chooses the way that parts them.
template <Scalar T>
class BodyOverlaps {
public:
    void find(const State<T>& state, std::uint32_t first, std::uint32_t second, std::vector<Overlap<T>>& found) {
        const Body<T>& a = state.bodies[first];
        const Body<T>& b = state.bodies[second];
        const Pairing key{state.bodies.key_at(first), state.bodies.key_at(second), {}};
        const bool suspect = a.history.suspect || b.history.suspect ||
                             std::binary_search(state.tangles.begin(), state.tangles.end(), key);
        if (!suspect && !a.history.strayed && !b.history.strayed) return;
        if ((a.prepared.pinned && b.prepared.pinned) || !is_one_piece(a) || !is_one_piece(b)) return;
        const Overlap<T>* before = find_entry(state.overlaps, key);
        const T skin = lesser(a.prepared.surface.skin, b.prepared.surface.skin);
        auto& [own, other, shortlist] = figures_;
        own.trace(a, a.origin, Tune::rounding * skin);
        other.trace(b, a.origin, Tune::rounding * skin);
        if (suspect && share_a_hinge(state, key, figures_)) return found.push_back({key});
        const Meeting<T> meeting = figures_.compare(skin, before != nullptr);
        // Contacts find all else that a stray has run into.
        if (!meeting.overlapping || (!suspect && !meeting.contained)) return;
        const bool are_moored = is_moored(state, a) && is_moored(state, b);
        if (before && before->is_held()) {
            if (are_moored) return found.push_back(*before);
            before = nullptr;
        }

        // Each pair that sits exactly together gets a direction of its own, so that a heap fans out.
        const V2<T> apart = own.center - other.center;
        V2<T> way = meeting.way;
        if (length(way) <= skin) way = before ? before->way_out : meeting.escape;
        if (!before && length(way) <= skin) way = apart;
        if (!before && length(way) <= skin) way = direction(golden_angle<T> * T(static_cast<int>(first + second - 1)));
        Overlap<T>& overlap = found.emplace_back(before ? *before : Overlap<T>{.key = key, .mark = apart});
        if (overlap.stalls == 0) overlap.way_out = normalized(way);
        judge_progress(state, overlap, apart);
        if (a.history.afloat != b.history.afloat) overlap.way_out = a.history.afloat ? upward(state) : -upward(state);
        if (overlap.stalls == 0) return;

        // A tight fit is better left to contacts, which can squeeze it.
        own.trace(a, a.origin, skin);
        other.trace(b, a.origin, skin);
        if (!meet(own, other, 2 * skin, shortlist).overlapping) return found.pop_back();
        if (are_moored) overlap.hold();
    }

    /// Where others leave two no way to part, the smaller rises through them all until it is clear.
    void float_the_trapped(State<T>& state, std::span<const std::uint32_t> active, std::span<const Overlap<T>> found) {
        afloat_.clear();
        for (const Overlap<T>& overlap : found) {
            if (!overlap.key.other) continue;
            const Body<T>& a = state.bodies[overlap.key.body];
            const Body<T>& b = state.bodies[overlap.key.other];
            const bool is_trapped = overlap.stalls == Tune::most_stalls && !a.history.afloat && !b.history.afloat;
            const bool is_first_smaller = a.prepared.surface.size < b.prepared.surface.size;
            for (const BodyId id : {overlap.key.body, overlap.key.other}) {
                const Body<T>& body = state.bodies[id];
                const bool is_chosen = is_trapped && (id == overlap.key.body) == is_first_smaller;
                if (body.history.afloat || (is_chosen && is_loose(state, id))) afloat_.push_back(id);
            }
        }
        for (const std::uint32_t slot : active) state.bodies[slot].history.afloat = false;
        for (const BodyId id : afloat_) state.bodies[id].history.afloat = true;
    }

private:
    using Tune = Tuning<T>;

    /// Whether nothing holds it where it is. A rope's own links don't.
    static bool is_loose(const State<T>& state, BodyId id) {
        bool is_tied = !state.bodies[id].joints.empty();
        for_each_tied_body(state, id, [&](BodyId, bool) { is_tied = true; });
        return !is_tied && !state.bodies[id].prepared.pinned;
    }

    /// The way that shrinks an overlap fastest may end in a hollow, as in a ring, and any way may be blocked.
    static void judge_progress(const State<T>& state, Overlap<T>& overlap, V2<T> apart) {
        if (!has_stalled(state, overlap, apart)) return;
        const bool is_lost = overlap.stalls > 0 || !has_direction(apart);
        overlap.way_out = normalized(is_lost ? turned(overlap.way_out, direction(golden_angle<T>)) : apart);
        overlap.stalls = lesser(overlap.stalls + 1, Tune::most_stalls);
    }

    FigurePair<T> figures_;
    std::vector<BodyId> afloat_;
};

}  // namespace pliant::detail
