#include "support/stage.hpp"

using namespace pliant;
using namespace support;

TEST_SUITE_BEGIN("clock");

TEST_EACH_INTEGRATOR("the frame rate makes no difference to the bits") {
    const auto after_two_seconds = [](int frames_a_second) {
        BasicWorld<double> world = world_with<I, double>();
        world.add_collider(BasicSegment<double>{{-9, 0}, {9, 0}}).value();
        const auto body = add(world, blob<double>(), {.position = {0, 2}});
        BasicClock<double> clock;
        int steps = 0;
        for (int frame = 0; frame < 2 * frames_a_second; ++frame) {
            steps += *clock.advance(world, 1.0 / frames_a_second, [&] { body.mass_at(0).apply_force({1, 0}).value(); });
        }
        CHECK(steps == 120);
        return snapshot(world);
    };
    CHECK(after_two_seconds(240) == after_two_seconds(60));
    CHECK(after_two_seconds(10) == after_two_seconds(60));
}

TEST_CASE("a long frame is capped, and its time isn't made up later") {
    World world;
    Clock clock;
    CHECK(*clock.advance(world, 2) == clock.max_steps());
    CHECK(*clock.advance(world, 1.0f / 60) == 1);
    clock.set_max_steps(3).value();
    CHECK(*clock.advance(world, 1e9f) == 3);
}

TEST_CASE("a paused clock runs no steps, and a slow one fewer") {
    World world;
    Clock clock;
    clock.set_paused(true);
    CHECK(*clock.advance(world, 0.1f) == 0);
    clock.set_paused(false);
    clock.set_speed(0.25f).value();
    for (int frame = 0; frame < 240; ++frame) clock.advance(world, 1.0f / 60).value();
    CHECK(world.time() == within(1e-5, 1));
}

TEST_CASE("blended positions move evenly at any frame rate, one step behind") {
    for (const Kind& kind : kinds()) {
        INFO(kind.name);
        World world = weightless();
        const auto body = add(world, kind.shape, {.velocity = {6, 0}});
        const float start = body.positions()[0].x;
        Clock clock;
        float worst = 0;
        for (int frame = 1; frame <= 144; ++frame) {
            clock.advance(world, 1.0f / 144).value();
            const float expected = 6 * (static_cast<float>(frame) / 144 - 1.0f / 60);
            if (expected > 0) worst = std::max(worst, std::abs(body.positions(clock.blend())[0].x - start - expected));
        }
        CHECK(worst <= 1e-3f);
    }
}

TEST_CASE("run_for takes the nearest whole number of steps") {
    World world;
    CHECK(*run_for(world, 0.008f) == 0);
    CHECK(*run_for(world, 0.009f) == 1);
    CHECK(*run_for(world, 1000) == 60'000);
    CHECK(world.time() == within(1e-6, 60'001.0 / 60));
}

TEST_SUITE_END();
