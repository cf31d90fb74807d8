#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/lists.hpp>
#include <pliant/detail/base/shortlist.hpp>
#include <pliant/detail/base/simd/lanes.hpp>
#include <pliant/detail/collision/swept.hpp>

namespace pliant::detail {

inline namespace PLIANT_TARGET {

/// Finds the thick segments that are near a point, eight at a time.
template <Scalar T>
class EdgeIndex {
public:
    void clear() { blocks_.clear(); }
    [[nodiscard]] bool empty() const { return blocks_.empty(); }

    /// The numbers must ascend.
    PLIANT_INLINE void add(V2<T> a, V2<T> b, T radius, std::uint32_t number) {
        const std::uint32_t lane = number % width;
        if (empty() || blocks_.end()[-1].first != number - lane) blocks_.next() = {.first = number - lane};
        Block& block = blocks_.end()[-1];
        block.a.set(lane, a);
        block.b.set(lane, b);
        block.radius[lane] = radius;
        block.lanes |= 1U << lane;
    }

    /// Holds just those edges of a body that may reach into the zone.
    PLIANT_NOINLINE void assign(const SweptBody<T>& body, const Zone<T>& zone) {
        const std::size_t count = body.surface().edges.size();
        const EdgeBatch<T>* batch = body.surface().edge_batches.data();
        clear();
        for (std::uint32_t first = 0; first < count; first += width, ++batch) {
            const V2<W> a = read(batch->ends, 0, body.x), b = read(batch->ends, 1, body.x);
            Block& block = blocks_.next();
            store(block.a, a);
            store(block.b, b);
            block.radius = batch->thickness;
            block.first = first;
            block.lanes = lanes_in(zone, a, b) & first_lanes(count - first);
            blocks_.shrink_to(blocks_.size() - (block.lanes == 0 ? 1 : 0));
        }
    }

    /// Call this when all are in, with about how many queries will follow.
    PLIANT_INLINE void expect(std::size_t queries) {
        if (blocks_.size() > few) box_blocks(queries);
    }

    /// The numbers of those whose surface is within `reach` of `point`. They last until the next query.
    PLIANT_INLINE std::span<const std::uint32_t> near_to(V2<T> point, T reach) {
        found_.clear();
        if (blocks_.size() > few) {
            search_boxes(point, reach);
        } else {
            for (const Block& block : blocks_) search(block, point, reach);
        }
        return {found_.begin(), found_.end()};
    }

private:
    using W = Wide<T>;
    static constexpr std::size_t few = 3;

    struct Block {
        PointLanes<T> a{}, b{};
        PerLane<T> radius{};
        std::uint32_t first = 0;  ///< The number of its first lane.
        unsigned lanes = 0;       ///< A bit for each that counts.
    };

    PLIANT_NOINLINE void box_blocks(std::size_t queries) {
        boxes_.clear();
        for (std::uint32_t i = 0; i < blocks_.size(); ++i) {
            const Block& block = blocks_[i];
            const auto box_of = [&](std::size_t lane) {
                return inflated(box_around(block.a.at(lane), block.b.at(lane)), block.radius[lane]);
            };
            std::uint64_t lanes = block.lanes;
            Box<T> box = box_of(take_lowest(lanes));
            while (lanes != 0) box = merged(box, box_of(take_lowest(lanes)));
            boxes_.add(box, i);
        }
        boxes_.expect(queries);
    }

    PLIANT_NOINLINE void search_boxes(V2<T> point, T reach) {
        boxes_.query(inflated(box_around(point), reach), [&](std::uint32_t i) { search(blocks_[i], point, reach); });
    }

    PLIANT_INLINE void search(const Block& block, V2<T> point, T reach) {
        const V2<W> offset = offset_from_segment(EightAt<T>::all(point), wide(block.a), wide(block.b));
        std::uint64_t hits = less_bits(length_squared(offset), squared(wide(block.radius) + reach)) & block.lanes;
        while (hits != 0) found_.next() = block.first + take_lowest(hits);
    }

    Recycler<Block> blocks_;
    Shortlist<T> boxes_;  ///< One around each block.
    Recycler<std::uint32_t> found_;
};

}  // namespace PLIANT_TARGET

}  // namespace pliant::detail
