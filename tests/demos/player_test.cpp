#include "demos/playing.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "scenes/demo/saved_world.hpp"
#include "scenes/reference/torture.hpp"

using namespace demos;

TEST_CASE("player: time runs with the frames, stops in a pause, and moves by one step on request") {
    Player player = start("torus");
    const auto steps_taken = [&player] { return 60 * player.demo().world().time(); };
    player.advance(2.5f / 60);
    CHECK(steps_taken() == within(1e-4, 2));
    CHECK(player.blend() == within(1e-3, 0.5));

    player.pause_and_step();
    player.advance(0.1f);
    CHECK(steps_taken() == within(1e-4, 3));
    CHECK(player.blend() == 1);
}

TEST_CASE("player: a torture scene starts again once it is over") {
    Player player = start("torture", 1);
    player.play_script(static_cast<int>(60 * (reference::tortures()[1].seconds + 2)));
    player.advance(1.0f / 60);
    CHECK(player.demo().world().time() < 0.1f);
}

TEST_CASE("player: a restart keeps the sliders, and another demo brings its own") {
    Player player = start("burst");
    player.setup().sliders().front().value = 25;
    player.restart();
    CHECK(bodies_of(player).front().mass_count() == 25);

    player.select({.demo = find_demo("blob")});
    player.select({.demo = find_demo("burst")});
    CHECK(bodies_of(player).front().mass_count() == 600);
}

TEST_CASE("player: a dragged body follows the hand, and falls when let go") {
    Player player = start("blob");
    const auto blob = bodies_of(player).front();
    player.click(blob.center(), 0);
    player.hand().move_to({0, 2});
    wait(player, 180);
    CHECK(length(blob.center() - Vec2{0, 2}) < 0.7f);

    player.hand().release();
    wait(player, 45);
    CHECK(blob.center().y < 0);
}

TEST_CASE("player: a click in the hole of a ring takes hold of nothing") {
    Player player = start("torus");
    const Vec2 hole = bodies_of(player).front().center();
    player.click(hole + Vec2{0.8f, 0.02f}, 0);
    CHECK_FALSE(player.input().click.has_value());
    player.click(hole, 0);
    CHECK(player.input().click.has_value());
}

TEST_CASE("player: every demo draws something in view under every integrator, with its sliders at either end") {
    const Aabb screen{{0, 0}, {800, 600}};
    for (const DemoInfo& demo : catalog()) {
        for (std::size_t integrator = 0; integrator < integrator_choices.size(); ++integrator) {
            CAPTURE(demo.name);
            CAPTURE(integrator);
            Player player({.demo = &demo, .integrator = integrator});
            for (Slider& slider : player.setup().sliders()) {
                slider.value = integrator % 2 == 0 ? slider.low : slider.high;
            }
            player.restart();
            player.play_script(10);
            for (const auto body : bodies_of(player)) CHECK_FALSE(body.is_frozen());

            Canvas canvas(Camera(player.demo().view(), screen));
            player.demo().draw(canvas, 0.5f);
            CHECK(std::ranges::any_of(canvas.picture().vertices, [](const Vertex& vertex) {
                return length(vertex.position - Vec2{400, 300}) < 300;
            }));
        }
    }
}

TEST_CASE("a world in a file is played on with its integrator, and a save that fails leaves the old file") {
    const std::filesystem::path folder = std::filesystem::current_path() / "saved worlds";
    std::filesystem::remove_all(folder);
    std::filesystem::create_directory(folder);
    Player player({.demo = find_demo("blocks"), .integrator = 2});
    wait(player, 20);
    CHECK(save_world(player.demo().world(), folder / "a") == std::nullopt);
    std::filesystem::create_directories(folder / "a.part" / "in the way");
    CHECK(save_world(pliant::World(), folder / "a").has_value());

    Selection selection;
    REQUIRE(open_world(folder / "a", selection) == std::nullopt);
    CHECK(selection.integrator == 2);
    CHECK(state_hash(Player(selection).demo().world()) == state_hash(player.demo().world()));
    CHECK(open_world(folder / "b", selection).has_value());
    std::filesystem::resize_file(folder / "a", 100);
    CHECK(open_world(folder / "a", selection).value().ends_with("truncated"));
    std::filesystem::remove_all(folder);
}
