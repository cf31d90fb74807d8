#include <array>
#include <cmath>
#include <memory>

#include "demos/playing.hpp"
#include "scenes/art/cutouts.hpp"

using namespace demos;

namespace {

/// What the demo draws with its image of that number, in meters with y down.
std::vector<Vec2> drawn_triangles(const Player& player, std::size_t image) {
    Canvas canvas(Camera({{-1, -1}, {1, 1}}, {{-1, -1}, {1, 1}}));
    player.demo().draw(canvas, 1);
    const Picture& picture = canvas.picture();
    std::vector<Vec2> corners;
    for (std::size_t i = picture.runs.at(image).begin; i < picture.runs.at(image).end; ++i)
        corners.push_back(picture.vertices[static_cast<std::size_t>(picture.indices[i])].position);
    return corners;
}

float drawn_area(const Player& player, std::size_t image) {
    const std::vector<Vec2> corners = drawn_triangles(player, image);
    float area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        area += std::abs(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
    return area;
}

Vec2 drawn_top(const Player& player, std::size_t image) {
    return std::ranges::min(drawn_triangles(player, image), {}, &Vec2::y);
}

Image with_squares(int side, const std::vector<std::array<int, 3>>& squares) {
    Image image = Image::clear(side, side);
    for (const auto& [left, top, size] : squares) {
        for (int i = 0; i < size * size; ++i) image.at(left + i % size, top + i / size) = palette::mint;
    }
    return image;
}

}  // namespace

TEST_CASE("sprite: three jellies, one with a hole, squash as they land and wobble back") {
    Player player = start("sprite");
    const auto jellies = bodies_of(player);
    REQUIRE(jellies.size() == 3);
    CHECK(jellies[0].ring_count() + jellies[1].ring_count() + jellies[2].ring_count() == 4);
    const float height = height_of(jellies[0]);
    Swing landing, later;
    for (int step = 0; step < 90; ++step) {
        player.play_script(1);
        (step < 55 ? landing : later).see(height_of(jellies[0]));
    }
    CHECK(landing.least < 0.9f * height);
    CHECK(later.most > 0.95f * height);
}

TEST_CASE("sprite: each shape of the user's picture becomes a body with its own pixels, and a clear one has none") {
    CHECK(fitted(with_squares(8, {})) == nullptr);
    const auto image = fitted(with_squares(64, {{8, 8, 20}, {38, 38, 10}}));  // 40 pixels of it become 4 m.
    const std::vector<Cutout> cutouts = cut_out(image);
    REQUIRE(cutouts.size() == 2);
    CHECK(length(cutouts[1].painting.frame.lower - Vec2{3, 0}) < 0.01f);

    const Player player({.demo = find_demo("sprite"), .image = image});
    CHECK(bodies_of(player).at(0).area() == within(0.01, 4));
    CHECK(drawn_area(player, 0) == within(0.01, 4));
    CHECK(drawn_area(player, 1) == within(0.01, 1));
}

TEST_CASE("creature: its ears swing, the tentacle sways, and the water ripples once it has hopped in") {
    constexpr std::size_t tentacle = 1, bunny = 2, water = 3;
    Player player = start("creature");
    const auto trunk = bodies_of(player).front();
    Swing ears, tip, calm, rippled;
    for (int step = 0; step < 280; step += 7) {
        player.play_script(7);
        ears.see(drawn_top(player, bunny).y + trunk.center().y);
        tip.see(drawn_top(player, tentacle).x);
        (step < 140 ? calm : rippled).see(drawn_top(player, water).y);
    }
    CHECK(ears.most - ears.least > 0.15f);
    CHECK(tip.most - tip.least > 0.5f);
    CHECK(calm.most - calm.least < 0.001f);
    CHECK(rippled.most - rippled.least > 0.03f);
}

TEST_CASE("cage: the tree leans with the wind, and its thousands of triangles keep their area") {
    constexpr std::size_t tree = 1;
    Player player = start("cage");
    const Vec2 top = drawn_top(player, tree);
    const float area = drawn_area(player, tree);
    CHECK(drawn_triangles(player, tree).size() > 300 * bodies_of(player).front().mass_count());
    for (const auto& [key, way] : {std::pair{Key::right, 1.0f}, {Key::left, -1.0f}}) {
        player.input() = {};
        player.input().held.set(key);
        wait(player, 150);
        CHECK(way * (drawn_top(player, tree).x - top.x) > 0.3f);
        CHECK(drawn_area(player, tree) == within(0.05, static_cast<double>(area)));
    }
}

TEST_CASE("slice: swipes part the jellies and their pictures, nothing is lost, and the towel tears when pulled") {
    Player player = start("slice");
    const auto total_mass = [&player] {
        float mass = 0;
        for (const auto body : bodies_of(player)) mass += body.mass();
        return static_cast<double>(mass);
    };
    const double mass = total_mass();
    const std::array areas{drawn_area(player, 0), drawn_area(player, 1), drawn_area(player, 2), drawn_area(player, 3)};
    player.play_script(260);
    CHECK(bodies_of(player).size() >= 9);
    for (std::size_t i = 0; i < areas.size(); ++i)
        CHECK(drawn_area(player, i) == within(0.1, static_cast<double>(areas[i])));

    const std::size_t whole_towel = drawn_triangles(player, 3).size();
    player.play_script(80);
    CHECK(drawn_triangles(player, 3).size() < whole_towel - 30);
    CHECK(total_mass() == within(1e-3, mass));
}

TEST_CASE("crash: the car stays whole on the road, then crumples for good and sheds parts") {
    Player player = start("crash");
    const auto car = bodies_of(player).front();
    const auto length_of_car = [&car] { return extent_of(car).upper.x - extent_of(car).lower.x; };
    player.play_script(120);
    CHECK(car.velocity().x > 8);
    CHECK(car.joints().size() == 5);
    CHECK(length_of_car() == within(0.03, 3.6));

    player.play_script(260);
    CHECK(car.joints().size() <= 3);
    CHECK(length_of_car() < 3.1f);
}
