#include <array>
#include <cmath>
#include <numbers>

#include "demos/playing.hpp"
#include "scenes/draw/trapezoids.hpp"

using namespace demos;

namespace {

float filled_area(const std::vector<Path>& rings) {
    float area = 0;
    for (const auto& [low, high] : trapezoids(rings)) {
        area += (high.y - low.y) * (low.right - low.left + high.right - high.left) / 2;
    }
    return area;
}

Path square() {
    return {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
}

}  // namespace

TEST_CASE("drawing: a fill covers a concave outline and spares a hole") {
    const Path notched{{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
    const Path diamond_hole{{2, 1}, {1, 2}, {2, 3}, {3, 2}};
    CHECK(filled_area({notched}) == within(1e-5, 16 - 6));
    CHECK(filled_area({square(), diamond_hole}) == within(1e-5, 16 - 2));
}

TEST_CASE("drawing: smoothing rounds a 12-sided blob and leaves a box its corners") {
    Path polygon;
    for (int i = 0; i < 12; ++i) {
        polygon.push_back(rotated(Vec2{1, 0}, static_cast<float>(i) * std::numbers::pi_v<float> / 6));
    }
    CHECK(filled_area({smoothed(polygon, Ends::closed, 0.05f)}) == within(0.005, std::numbers::pi));  // 3 if left as is
    CHECK(filled_area({smoothed(square(), Ends::closed, 0.05f)}) == within(1e-4, 16));
}

TEST_CASE("drawing: a skin adds its width on every side") {
    CHECK(filled_area({inflated(square(), 0.5f)}) == within(1e-5, 25));
}

TEST_CASE("drawing: the camera fits the view with y up, and finds the point under a pixel when tilted") {
    const Aabb view{{0, 0}, {4, 4}};
    const Aabb screen{{100, 0}, {900, 400}};
    CHECK(length(Camera(view, screen).to_screen({0, 4}) - Vec2{300, 0}) < 1e-3f);
    const Camera tilted(view, screen, 0.4f);
    CHECK(length(tilted.to_world(tilted.to_screen({1, 3})) - Vec2{1, 3}) < 1e-5f);
}
