#include "torture/common.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

TEST_SUITE_BEGIN("torture");

TEST_EACH_INTEGRATOR("overlap: blobs created inside each other come apart gently") {
    for (const float distance : {0.3f, 0.0f}) {
        INFO(distance, " apart");
        World world = world_with<I>();
        const auto blobs = add_overlap(world, distance);
        float fastest = 0;
        watch(world, 3, [&] {
            for (const BodyId id : blobs) {
                fastest = std::max(fastest, 60 * length(world.body(id).center() - world.body(id).center(0)));
            }
        });
        CHECK(fastest <= 3);
        CHECK(depth_in(world) == 0);
        CHECK(length(world.body(blobs[0]).center() - world.body(blobs[1]).center()) > 0.95f);
        for (const BodyId id : blobs) CHECK(is_intact(world.body(id), standard_blob()));
    }
}

TEST_EACH_INTEGRATOR("buried: a blob created in a solid rises out of it gently") {
    World world = world_with<I>();
    const auto body = world.body(add_buried(world));
    float fastest = 0;
    watch(world, 3, [&] { fastest = std::max(fastest, 60 * length(body.center() - body.center(0))); });
    CHECK(fastest <= 3);
    CHECK(body.bounds().lower.y >= 0);
    CHECK(is_intact(body, standard_blob()));
}

TEST_EACH_INTEGRATOR("buried: a box with its masses scrambled sorts itself out") {
    for (std::uint64_t seed = 1; seed <= variants({30U, 2U}).front(); ++seed) {
        INFO("seed ", seed);
        World world = world_with<I>();
        const auto body = world.body(add_scrambled(world, seed));
        run_for(world, 3);
        CHECK(is_intact(body, standard_box()));
        CHECK(body.bounds().lower.y >= 0);
    }
}

TEST_EACH_INTEGRATOR("fold: a strip dropped on end doesn't stay crossed") {
    for (const float tilt : variants({0.0f, 0.01f, 0.05f})) {
        INFO("tilt ", tilt);
        World world = world_with<I>();
        const auto body = world.body(add_strip(world, tilt));
        run_for(world, 5);
        CHECK_FALSE(is_crossed(body));
        CHECK(body.area() >= 0.9f * body.rest_area());
    }
}

TEST_EACH_INTEGRATOR("fold: the jaws of a C that is squeezed shut meet but don't cross") {
    World world = world_with<I>();
    const auto body = world.body(add_clamp(world));
    bool touched_itself = false;
    bool crossed = false;
    watch(world, 5, [&] {
        drive_clamp(world);
        for (const Contact& contact : world.contacts())
            touched_itself = touched_itself || contact.other == contact.body;
        crossed = crossed || is_crossed(body);
    });
    CHECK(touched_itself);
    CHECK_FALSE(crossed);
    CHECK(body.area() >= 0.9f * body.rest_area());
}

TEST_EACH_INTEGRATOR("wrecking ball: a chain of light links swings 10 kg without stretching") {
    for (const bool pull_only : {false, true}) {
        INFO("pull only: ", pull_only);
        World world = world_with<I>();
        const auto chain = world.body(add_wrecking_ball(world, pull_only));
        float stretch = 0;
        float time_under_pivot = 0;
        float highest_beyond = -5;
        watch(world, 10, [&] {
            for (const LinkId id : chain.links()) stretch = std::max(stretch, world.link(id).length() / 0.1f - 1);
            const Vec2 ball = chain.positions().back();
            if (ball.x < 0 && time_under_pivot == 0) time_under_pivot = world.time();
            if (ball.x < 0) highest_beyond = std::max(highest_beyond, ball.y);
        });
        MESSAGE("stretch: ", stretch, ", under the pivot at ", time_under_pivot, " s, rises to ", highest_beyond);
        CHECK(stretch <= 0.01f);
        CHECK(time_under_pivot == within(0.05, 1.324));
        CHECK(std::abs(highest_beyond) <= 0.5f);
    }
}

TEST_EACH_INTEGRATOR("hammock: a rope catches a blob, and a rigid disc 25 times its mass") {
    for (const Blueprint& load : {standard_blob(), ball({.mass = 50}).value()}) {
        for (const float offset : variants({0.0f, 0.11f, 0.5f})) {
            INFO("rigid: ", load.rigid, ", offset ", offset);
            World world = world_with<I>();
            const auto [sling, held] = add_hammock(world, load, offset);
            float stretch = 0;
            watch(world, 8, [&] {
                for (const LinkId id : world.links()) stretch = std::max(stretch, world.link(id).length() / 0.22f - 1);
            });
            MESSAGE("stretch: ", stretch);
            CHECK(world.body(held).center().y > world.body(sling).bounds().lower.y + 0.4f);
            CHECK(std::abs(world.body(held).center().x) < 2);
            CHECK(stretch <= 0.05f);
        }
    }
}

TEST_SUITE_END();
