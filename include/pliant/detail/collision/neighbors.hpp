#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/state/places.hpp>

namespace pliant::detail {

/// For each of some bodies, the slots of the others whose filter and leaf meet its own, in order. One thread fills one.
template <Scalar T>
class alignas(cache_line) Neighbors {
public:
    Neighbors() {
        constexpr std::size_t usual = 32;
        found_.reserve(width * usual);
        ends_.reserve(width * usual);
        for (std::vector<std::uint32_t>& list : lanes_) list.reserve(usual);
    }

    [[nodiscard]] std::size_t size() const { return ends_.size(); }
    [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t i) const { return part_of(found_, ends_, i); }

    void find(const State<T>& state, std::span<const std::uint32_t> bodies) {
        found_.clear();
        ends_.clear();
        for (std::size_t i = 0; i < bodies.size(); i += width)
            find_eight(state, bodies.subspan(i, lesser(width, bodies.size() - i)));
    }

private:
    void find_eight(const State<T>& state, std::span<const std::uint32_t> bodies) {
        PerLane<V2<T>> lowers;
        PerLane<V2<T>> uppers;
        PerLane<Filter> filters;
        unsigned edged = 0;
        unsigned choosy = 0;
        for (std::size_t lane = 0; lane < bodies.size(); ++lane) {
            const Body<T>& body = state.bodies[bodies[lane]];
            lowers[lane] = leaf_box(state, body).lower;
            uppers[lane] = leaf_box(state, body).upper;
            edged |= (body.is_edged ? 1U : 0U) << lane;
            filters[lane] = body.def.filter;
            choosy |=
                (filters[lane].mask != Filter{}.mask || filters[lane].layers == 0 || filters[lane].group < 0 ? 1U : 0U)
                << lane;
        }
        const auto narrow = [&filters, choosy](unsigned lanes, const BodyLeaf& leaf) {
            for (std::uint64_t left = lanes & choosy; left != 0;) {
                if (const std::uint32_t lane = take_lowest(left); !leaf.may_meet(filters[lane])) lanes &= ~(1U << lane);
            }
            return lanes;
        };
        const auto note = [&](std::uint32_t lane, const BodyLeaf& other) {
            if (other.slot != bodies[lane] && collide(filters[lane], other.filter)) lanes_[lane].push_back(other.slot);
        };
        state.edged_bodies.query_eight(lowers, uppers, (1U << bodies.size()) - 1, narrow, note);
        state.bare_bodies.query_eight(lowers, uppers, edged, narrow, note);
        for (std::vector<std::uint32_t>& list : std::span(lanes_).first(bodies.size())) {
            sort(list);
            move_to_end(list, found_);
            ends_.push_back(found_.size());
        }
    }

    std::vector<std::uint32_t> found_;
    std::vector<std::size_t> ends_;
    PerLane<std::vector<std::uint32_t>> lanes_;
};

}  // namespace pliant::detail
