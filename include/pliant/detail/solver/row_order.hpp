#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/base/sort.hpp>

namespace pliant::detail {

/// Orders the rows of a system so that those which share a node are close together: reverse Cuthill-McKee.
class RowOrder {
public:
    /// The places of some rows that share no node with any other.
    struct Group {
        std::uint32_t begin, end;
    };

    /// `for_each_node(row, visit)` visits the nodes that a row can move, all below `node_count`.
    template <class ForEachNode>
    void arrange(std::uint32_t row_count, std::uint32_t node_count, ForEachNode for_each_node) {
        meetings_.clear();
        for (std::uint32_t row = 0; row < row_count; ++row) {
            for_each_node(row, [&](std::uint32_t node) { meetings_.emplace_back(node, row); });
        }
        sort(meetings_);
        by_node_.resize(greater<std::size_t>(by_node_.size(), node_count));
        for (auto i = static_cast<std::uint32_t>(meetings_.size()); i-- > 0;) by_node_[meetings_[i].first] = i;

        // Breadth first. A node's entry is its first meeting, until it has been visited.
        rows_.clear();
        groups_.clear();
        first_coupled_.assign(row_count, none);
        const auto take = [&](std::uint32_t row) {
            if (std::exchange(first_coupled_[row], 0) == none) rows_.push_back(row);
        };
        std::size_t next = 0;
        for (std::uint32_t seed = 0; seed < row_count; ++seed) {
            const auto first = static_cast<std::uint32_t>(next);
            for (take(seed); next < rows_.size(); ++next) {
                for_each_node(rows_[next], [&](std::uint32_t node) {
                    std::uint32_t i = std::exchange(by_node_[node], none);
                    for (; i < meetings_.size() && meetings_[i].first == node; ++i) take(meetings_[i].second);
                });
            }
            std::reverse(rows_.begin() + static_cast<std::ptrdiff_t>(first), rows_.end());
            if (next > first) groups_.push_back({first, static_cast<std::uint32_t>(next)});
        }

        // A node's entry now becomes the first place that has it.
        for (std::uint32_t place = 0; place < row_count; ++place) {
            first_coupled_[place] = place;
            for_each_node(rows_[place], [&](std::uint32_t node) {
                by_node_[node] = lesser(by_node_[node], place);
                first_coupled_[place] = lesser(first_coupled_[place], by_node_[node]);
            });
        }
    }

    [[nodiscard]] std::uint32_t row_at(std::uint32_t place) const { return rows_[place]; }
    /// The first place whose row shares a node with this place's.
    [[nodiscard]] std::uint32_t first_coupled(std::uint32_t place) const { return first_coupled_[place]; }
    [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }

private:
    std::vector<std::pair<std::uint32_t, std::uint32_t>> meetings_;  ///< A node, and a row that moves it.
    std::vector<std::uint32_t> by_node_, rows_, first_coupled_;
    std::vector<Group> groups_;
};

}  // namespace pliant::detail
