#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/simd/lanes.hpp>
#include <pliant/detail/liquid/flow.hpp>

namespace pliant::detail {

/// One neighbor for each particle of a block, or else `Flow::nobody`.
template <Scalar T>
struct PairBatch {
    PerLane<std::uint32_t> other;
    PointLanes<T> gradient;  ///< 1/m, of the density that the pair gives each, by the block's particle's place.
};

/// The neighbors of each particle. Each pair is listed from both sides, so that a block writes only to itself.
template <Scalar T>
class Pairs {
public:
    [[nodiscard]] std::span<PairBatch<T>> of_block(std::size_t block) const { return blocks_[block]; }

    void list(const Flow<T>& flow, const Liquids<T>& liquids) {
        constexpr std::size_t least_blocks_per_thread = 32;
        blocks_.resize(flow.blocks());
        sizes_.resize(flow.blocks());
        memory_.resize(greater(memory_.size(), flow.team.size()));
        flow.team.share(flow.blocks(), least_blocks_per_thread,
                        [&](std::size_t member, std::size_t begin, std::size_t end) {
                            list_blocks(flow, begin, end, memory_[member]);
                        });
        if (!flow.scale.is_filtered) return;
        for (std::uint32_t i = 0; i < flow.count; ++i) {
            drop_if(flow, i, [&](std::uint32_t j) {
                const std::uint32_t own = flow.refs[i].liquid, other = flow.refs[j].liquid;
                return own != other && !collide(liquids.kinds[own].def.filter, liquids.kinds[other].def.filter);
            });
        }
    }

    /// Parts particle `i` from each neighbor that passes `is_cut_off(neighbor)`.
    template <class IsCutOff>
    void drop_if(const Flow<T>& flow, std::uint32_t i, IsCutOff is_cut_off) {
        for (PairBatch<T>& batch : blocks_[i / width]) {
            const std::uint32_t j = batch.other[i % width];
            if (j == flow.nobody() || !is_cut_off(j)) continue;
            batch.other[i % width] = flow.nobody();
            for (PairBatch<T>& back : blocks_[j / width]) {
                if (back.other[j % width] == i) back.other[j % width] = flow.nobody();
            }
        }
    }

private:
    static constexpr std::uint32_t most = LiquidTuning<T>::most_neighbors;

    /// The entries of a row of cells that are within reach of a column.
    struct Window {
        std::size_t begin, end;
    };

    PLIANT_FLATTEN void list_blocks(const Flow<T>& flow, std::size_t first, std::size_t last,
                                    std::vector<PairBatch<T>>& batches) {
        const std::vector<Cells::Entry>& entries = flow.cells.entries();
        const std::uint64_t row = flow.cells.row();
        constexpr auto columns = static_cast<std::uint64_t>(Flow<T>::columns_per_reach);
        const auto lowest = static_cast<std::size_t>(std::partition_point(entries.begin(), entries.end(),
                                                                          [&](Cells::Entry each) {
                                                                              return each.cell + row + columns <
                                                                                     entries[first * width].cell;
                                                                          }) -
                                                     entries.begin());
        std::array<Window, 3> windows;
        windows.fill({lowest, lowest});

        std::size_t used = 0;
        for (std::size_t block = first; block < last; ++block) {
            if (batches.size() < used + most + width) batches.resize(used + used / 4 + most + width);
            PerLane<std::uint32_t> counts{};
            for (std::size_t lane = 0, i = block * width; lane < width && i < flow.count; ++lane, ++i) {
                unrolled<3>([&](std::size_t k) {
                    const std::uint64_t cell = entries[i].cell - row + k * row;
                    flow.cells.seek(windows[k].begin, cell - columns);
                    flow.cells.seek(windows[k].end, cell + columns + 1);
                    search(flow, i, windows[k], &batches[used], counts[lane]);
                });
            }
            sizes_[block] = *std::max_element(counts.begin(), counts.end());
            for (std::size_t lane = 0; lane < width; ++lane) {
                for (std::uint32_t k = counts[lane]; k < sizes_[block]; ++k)
                    batches[used + k].other[lane] = flow.nobody();
            }
            used += sizes_[block];
        }
        PairBatch<T>* next = batches.data();
        for (std::size_t block = first; block < last; next += sizes_[block++]) blocks_[block] = {next, sizes_[block]};
    }

    PLIANT_INLINE static void search(const Flow<T>& flow, std::size_t i, Window window, PairBatch<T>* batches,
                                     std::uint32_t& count) {
        const V2<Wide<T>> own = EightAt<T>::all(flow.ahead[i]);
        const Wide<T> reach_squared = squared(flow.reach());
        std::uint32_t found = count;
        for (std::size_t j = window.begin; j < window.end && found < most; j += width) {
            std::uint64_t bits = less_bits(length_squared(Wide<T>::load(&flow.ahead[j]) - own), reach_squared);
            bits &= (1U << lesser(window.end - j, width)) - 1;
            bits &= ~(1U << lesser(i - j, width));
            while (bits != 0) batches[found++].other[i % width] = static_cast<std::uint32_t>(j) + take_lowest(bits);
        }
        count = found;
    }

    std::vector<std::span<PairBatch<T>>> blocks_;
    std::vector<std::uint32_t> sizes_;               ///< By block.
    std::vector<std::vector<PairBatch<T>>> memory_;  ///< For each thread.
};

}  // namespace pliant::detail
