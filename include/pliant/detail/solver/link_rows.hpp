#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include <pliant/detail/solver/island.hpp>

// An island's links as the rows of one linear system, in an order that keeps the system narrow.

namespace pliant::detail {

template <Scalar T>
struct LinkRow {
    Link<T>* link = nullptr;
    std::array<Actor<T>*, 2> actors{};
    std::array<std::uint32_t, 2> nodes{};
    std::array<Handle<T>, 2> ends{};
    std::array<T, 2> true_weights{};
    V2<T> axis{};   ///< A link of no length has no direction, and is two rows along fixed axes instead. Else zero.
    V2<T> span{};   ///< From the second end to the first, when the substep began.
    V2<T> along{};  ///< The direction in which it acts.
    T goal = 0;     ///< m, the length to end the substep with.
    T give = 0;     ///< A trace of compliance, which keeps the system solvable when links are redundant.
    T error = 0;    ///< m.
    T pull = 0;     ///< kg m: the tension times the square of the substep.
    std::uint32_t first_coupled = 0;  ///< The earliest row that shares a moving end with this one.
    bool taut = true;

    [[nodiscard]] bool has_direction() const { return axis == V2<T>{}; }
};

template <Scalar T>
class LinkOrder {
public:
    /// Lists the links of the island in `rows`.
    void collect(Island<T>& island, std::vector<LinkRow<T>>& rows) {
        found_.clear();
        for (const Actor<T>& actor : island.actors) {
            for (const LinkId id : actor.body->links) {
                Link<T>& link = island.state->links[id];
                const bool held = !island.state->bodies[link.ends[1].body].frozen;
                if (link.ends[0].body == actor.id && held) add_rows(island, link);
            }
        }
        rows.clear();
        if (!found_.empty()) order(island.nodes, rows);
    }

private:
    void add_rows(Island<T>& island, Link<T>& link) {
        LinkRow<T> row{.link = &link};
        for (std::size_t end = 0; end < 2; ++end) {
            Actor<T>& actor = island.actor(link.ends[end].body);
            row.actors[end] = &actor;
            row.nodes[end] = actor.first + link.ends[end].mass;
            row.ends[end].a = actor.is_rigid() ? actor.hub : row.nodes[end];
            row.true_weights[end] = island.nodes.weight[row.ends[end].a];
        }
        link.force = 0;
        if (row.ends[0].a == row.ends[1].a || row.true_weights[0] + row.true_weights[1] == 0) return;
        if (link.length > Tuning<T>::hair * row.actors[0]->surface().skin) return found_.push_back(row);
        for (const V2<T> axis : {V2<T>{1, 0}, V2<T>{0, 1}}) {
            row.axis = axis;
            found_.push_back(row);
        }
    }

    /// Reverse Cuthill-McKee: breadth first through shared ends, then backward.
    void order(const Nodes<T>& nodes, std::vector<LinkRow<T>>& rows) {
        meetings_.clear();
        for (std::uint32_t i = 0; i < found_.size(); ++i) {
            for (const Handle<T>& end : found_[i].ends) {
                if (nodes.weight[end.a] > 0) meetings_.emplace_back(end.a, i);
            }
        }
        std::sort(meetings_.begin(), meetings_.end());
        unvisited_.assign(nodes.used, none);
        for (auto i = static_cast<std::uint32_t>(meetings_.size()); i-- > 0;) unvisited_[meetings_[i].first] = i;

        const auto take = [&](std::uint32_t row) {
            if (found_[row].link == nullptr) return;
            rows.push_back(found_[row]);
            found_[row].link = nullptr;
        };
        std::size_t next = 0;
        for (std::uint32_t seed = 0; seed < found_.size(); ++seed) {
            for (take(seed); next < rows.size(); ++next) {
                for (const std::uint32_t node : {rows[next].ends[0].a, rows[next].ends[1].a}) {
                    std::uint32_t i = std::exchange(unvisited_[node], none);
                    for (; i < meetings_.size() && meetings_[i].first == node; ++i) take(meetings_[i].second);
                }
            }
        }
        std::reverse(rows.begin(), rows.end());

        std::vector<std::uint32_t>& first_row_at = unvisited_;
        for (std::uint32_t i = 0; i < rows.size(); ++i) {
            rows[i].first_coupled = i;
            for (const Handle<T>& end : rows[i].ends) {
                if (nodes.weight[end.a] == 0) continue;
                first_row_at[end.a] = lesser(first_row_at[end.a], i);
                rows[i].first_coupled = lesser(rows[i].first_coupled, first_row_at[end.a]);
            }
        }
    }

    std::vector<LinkRow<T>> found_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> meetings_;  ///< A node, and a row that ends there.
    std::vector<std::uint32_t> unvisited_;                           ///< By node: its first meeting.
};

}  // namespace pliant::detail
