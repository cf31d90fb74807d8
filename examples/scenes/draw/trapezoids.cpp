#include "scenes/draw/trapezoids.hpp"

#include <algorithm>

#include "scenes/ordering.hpp"

namespace demos {
namespace {

struct Edge {
    Vec2 low;
    Vec2 high;
    int winding = 0;

    [[nodiscard]] float x_at(float y) const { return low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y); }
};

/// Sorted by their lower ends.
std::vector<Edge> sloping_edges(std::span<const Path> rings) {
    std::vector<Edge> edges;
    for (const Path& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i];
            const Vec2 b = ring[(i + 1) % ring.size()];
            if (a.y < b.y) edges.push_back({a, b, 1});
            if (b.y < a.y) edges.push_back({b, a, -1});
        }
    }
    sort_by(edges, [](const Edge& edge) { return edge.low.y; });
    return edges;
}

void add_strip(std::vector<Trapezoid>& pieces, std::span<Edge> crossing, float low, float high) {
    sort_by(crossing, [middle = (low + high) / 2](const Edge& edge) { return edge.x_at(middle); });
    int winding = 0;
    for (std::size_t i = 0; i + 1 < crossing.size(); ++i) {
        const Edge& left = crossing[i];
        const Edge& right = crossing[i + 1];
        winding += left.winding;
        if (winding == 0) continue;
        pieces.push_back({{low, left.x_at(low), right.x_at(low)}, {high, left.x_at(high), right.x_at(high)}});
    }
}

}  // namespace

std::vector<Trapezoid> trapezoids(std::span<const Path> rings) {
    const std::vector<Edge> edges = sloping_edges(rings);
    std::vector<Trapezoid> pieces;
    std::vector<Edge> crossing;
    auto waiting = edges.begin();
    float low = 0;
    while (waiting != edges.end() || !crossing.empty()) {
        if (crossing.empty()) low = waiting->low.y;
        while (waiting != edges.end() && waiting->low.y <= low) crossing.push_back(*waiting++);

        float high = waiting != edges.end() ? waiting->low.y : crossing.front().high.y;
        for (const Edge& edge : crossing) high = std::min(high, edge.high.y);
        add_strip(pieces, crossing, low, high);

        std::erase_if(crossing, [high](const Edge& edge) { return edge.high.y <= high; });
        low = high;
    }
    return pieces;
}

}  // namespace demos
