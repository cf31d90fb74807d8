#include <cstdint>

#include "shapes/tiling.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

using Pixels = std::vector<std::uint8_t>;

std::vector<Rings> traced(const std::vector<std::string>& rows, TraceDef def = {.tolerance = 0, .min_area = 0}) {
    Pixels pixels;
    for (const std::string& row : rows) {
        for (const char pixel : row) pixels.push_back(pixel == '#' ? 255 : 0);
    }
    def.width = static_cast<int>(rows[0].size());
    def.height = static_cast<int>(rows.size());
    return trace(pixels, def).value();
}

bool covers(const Rings& rings, Vec2 point) {
    return std::ranges::count_if(rings, [&](const Ring& ring) { return depth(point, ring) > 0; }) == 1;
}

}  // namespace

TEST_CASE("a traced pixel lies where the picture has it, y up or down") {
    const std::vector<std::string> rows{".##", "...", "..."};
    CHECK(std::ranges::is_permutation(traced(rows)[0][0], Ring{{1, 2}, {3, 2}, {3, 3}, {1, 3}}));
    const TraceDef def{.min_area = 0, .pixel_size = 2, .y_down = true};
    CHECK(std::ranges::is_permutation(traced(rows, def)[0][0], Ring{{2, 0}, {6, 0}, {6, 2}, {2, 2}}));
}

TEST_CASE("tracing reads the last byte of each pixel against the threshold") {
    const Pixels rgba{255, 255, 255, 99, 0, 0, 0, 100, 0, 0, 0, 200};
    const auto area_from = [&](int threshold) {
        return enclosed_area(
            trace(rgba, {.width = 3, .height = 1, .bytes_per_pixel = 4, .threshold = threshold, .min_area = 0})->at(0));
    };
    CHECK(area_from(99) == 3);
    CHECK(area_from(100) == 2);
    CHECK(area_from(101) == 1);
}

TEST_CASE("an opaque picture is one rectangle, and a clear one has no shape") {
    const auto opaque = trace(Pixels(600, 255), {.width = 30, .height = 20});
    CHECK(std::ranges::is_permutation(opaque->at(0).at(0), Ring{{0, 0}, {30, 0}, {30, 20}, {0, 20}}));
    CHECK(trace(Pixels(600, 0), {.width = 30, .height = 20})->empty());
}

TEST_CASE("each traced shape gets its own holes, and specks are left out") {
    const std::vector<std::string> rows{"#######.###", "#.....#.#.#", "#.###.#.###", "#.....#....", "#######...#"};
    const auto all = traced(rows);
    REQUIRE(all.size() == 4);
    CHECK(enclosed_area(all[0]) == 20);
    CHECK(enclosed_area(all[1]) == 8);
    CHECK(enclosed_area(all[2]) == 3);

    const auto large = traced(rows, {.tolerance = 0});
    REQUIRE(large.size() == 2);
    CHECK(enclosed_area(large[1]) == 9);
}

TEST_CASE("pixels that meet at a corner are joined by a neck") {
    const auto shapes = traced({"#.", ".#"});
    REQUIRE(shapes.size() == 1);
    CHECK(enclosed_area(shapes[0]) == 2.25);
}

TEST_CASE("a traced disc stays within the tolerance, with far fewer points than its border") {
    Pixels pixels;
    for (int y = 0; y < 200; ++y) {
        for (int x = 0; x < 200; ++x) pixels.push_back(std::hypot(x - 99.5, y - 99.5) < 90 ? 255 : 0);
    }
    const Ring ring = trace(pixels, {.width = 200, .height = 200, .tolerance = 2})->at(0).at(0);
    CHECK(ring.size() < 40);
    CHECK(depth({100, 100}, ring) > 90 - 2 - 0.71f);
}

TEST_CASE("traced noise covers just the solid pixels, and polygon takes it at any tolerance") {
    constexpr int side = 12;
    Random random(7);
    for (int round = 0; round < 12; ++round) {
        Pixels pixels(std::size_t{side} * side);
        for (std::uint8_t& pixel : pixels) pixel = static_cast<std::uint8_t>(random.below(256));
        TraceDef def{.width = side, .height = side, .threshold = 40 + 15 * round, .tolerance = 0, .min_area = 0};
        const auto exact = trace(pixels, def).value();
        def.tolerance = random.between(0.5f, 5);
        const auto rough = trace(pixels, def).value();

        int wrong = 0;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Vec2 center{static_cast<float>(i % side) + 0.501f, static_cast<float>(side - row) - 0.503f};
            const auto holds = [&](const Rings& rings) { return covers(rings, center); };
            const int expected = pixels[static_cast<std::size_t>(i)] >= def.threshold ? 1 : 0;
            wrong += std::ranges::count_if(exact, holds) != expected || std::ranges::count_if(rough, holds) > 1 ? 1 : 0;
        }
        CHECK(wrong == 0);
        for (const Rings& rings : rough) check_solid(polygon(rings, {.cell_size = 2}), enclosed_area(rings), 1e-3);
    }
}

TEST_CASE("tracing refuses a definition that doesn't fit its bytes") {
    const Pixels pixels(16);
    const auto refuses = [&](const TraceDef& def, std::string_view words) {
        return is_refused(trace(pixels, def), ErrorCode::out_of_range, words);
    };
    CHECK(refuses({}, "width"));
    CHECK(refuses({.width = 4, .height = -4}, "height"));
    CHECK(refuses({.width = 4, .height = 4, .bytes_per_pixel = 2}, "fewer bytes"));
    CHECK(refuses({.width = 4, .height = 4, .bytes_per_pixel = 0}, "1 to 64 bytes"));
    CHECK(refuses({.width = 4, .height = 4, .threshold = 0}, "threshold"));
    CHECK(refuses({.width = 4, .height = 4, .tolerance = -1}, "tolerance"));
    CHECK(refuses({.width = 4, .height = 4, .min_area = -1}, "min area"));
    CHECK(refuses({.width = 4, .height = 4, .pixel_size = 0}, "pixel size"));
    CHECK(is_refused(trace(pixels, {.width = 100'000, .height = 100'000}), ErrorCode::too_large, "width"));
}

TEST_CASE("tracing refuses a picture with more corners than a body may have") {
    constexpr int side = 600;
    Pixels checkers(std::size_t{side} * side);
    for (std::size_t i = 0; i < checkers.size(); ++i) checkers[i] = (i + i / side) % 2 == 0 ? 255 : 0;
    CHECK(is_refused(trace(checkers, {.width = side, .height = side, .min_area = 0}), ErrorCode::too_large, "noisy"));
}
