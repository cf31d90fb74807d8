// What a release has saved must open in every later one. No file in formats/ may ever change.
#include <filesystem>
#include <fstream>

#include "saving/common.hpp"

using namespace pliant;
using namespace support;

namespace {

Bytes stored(const char* name) {
    const auto path = std::filesystem::path(__FILE__).parent_path() / "formats" / name;
    Bytes bytes(std::filesystem::file_size(path));
    std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

Bytes with_other_history(Bytes bytes) {
    fuzz::put(bytes, fuzz::history_version_at, std::uint32_t{9999});
    return fuzz::resealed(bytes);
}

void check_bodies_of_museum(const World& world) {
    const std::vector<BodyId> ids(world.bodies().begin(), world.bodies().end());
    REQUIRE(ids.size() == 11);
    const auto body = [&](std::size_t i) { return world.body(ids[i]); };
    CHECK(body(0).is_rigid());
    CHECK(body(0).is_asleep());
    CHECK(body(0).user() == 0xfeed'0000'0000'bef0);
    CHECK(body(0).mass() == within(1e-6, 3));
    CHECK(length(body(0).center() - Vec2{-20, 0.51f}) < 0.002f);
    CHECK(body(0).ground().value().collider == *world.colliders().begin());
    CHECK(body(1).bounds().upper.y < 0.8f);  // The dent.
    CHECK(body(2).elasticity() == Elasticity{3e6f, 0.45f});
    CHECK(body(2).mass_at(0).is_pinned());
    CHECK(body(3).pressure() > 0);
    CHECK(body(3).filter() == Filter{2, 0xff, -3});
    CHECK(body(4).links().size() == 5);
    CHECK(body(7).scale() == within(0.01, 1.25));
    CHECK(body(8).mass() + body(10).mass() == within(1e-5, 1));
    CHECK(body(8).rest_area() == within(0.01, 0.5));
}

void check_rest_of_museum(const World& world) {
    CHECK(world.time() == within(1e-6, 6.25));
    CHECK(world.settings() == WorldDef{.gravity = {0, -9}, .drag = 0.01f, .bounds = Aabb{{-99, -9}, {99, 99}}});
    CHECK(world.colliders().size() == 7);
    CHECK(world.collider({0, 1}).friction() == 0.9f);
    CHECK(world.collider({2, 1}).angle() == within(1e-4, 6.25));
    CHECK(has_tile(world, {0, 1}, {1, 1}));
    CHECK_FALSE(has_tile(world, {0, 1}, {1, 0}));
    CHECK(world.link({4, 1}).user() == 2);
    CHECK(world.link({4, 1}).rest_length() == 0.3f);
    CHECK(world.joint({0, 1}).limits() == Limits{-0.5f, 2});
    CHECK(world.joint({0, 1}).angle() == around(2, 0.01));
    CHECK(world.pool({0, 1}).settings() == PoolDef{.density = 4, .user = 4});
    const auto oil = world.liquid({0, 1});
    CHECK(oil.settings() == LiquidDef{.density = 900, .viscosity = 0.5f, .user = 5});
    CHECK(oil.particle_count() == 31);
    CHECK(oil.colors()[0] == Rgba{250, 200, 20, 128});
}

}  // namespace

TEST_SUITE_BEGIN("saving");

TEST_CASE("a world of format 1 opens whole and goes on, with its history or without") {
    for (const Bytes& bytes : {stored("1.world"), with_other_history(stored("1.world"))}) {
        World world = load(bytes).value();
        check_bodies_of_museum(world);
        check_rest_of_museum(world);
        World verlet = world;
        verlet.set_integrator(Verlet{}).value();
        CHECK(state_hash(verlet) == state_hash(world));

        run_for(world, 2).value();
        CHECK(world.body({0, 1}).is_asleep());
        CHECK(world.body({1, 1}).bounds().upper.y < 0.8f);
        CHECK(world.body({7, 1}).scale() == within(1e-4, 2));
        CHECK(length(world.body({7, 1}).center() - Vec2{3, 5}) < 0.2f);
        CHECK(world.body({9, 1}).center().y == around(2.25, 0.02));
        CHECK(world.collider({2, 1}).angle() == within(1e-4, 8.25));
        CHECK(world.liquid({0, 1}).count(Aabb{{20, 0}, {21, 0.4f}}).value() == 30);
        CHECK(world.liquid({0, 1}).particle_count() == 30);
        CHECK(world.add_body(ball()).value() == BodyId{11, 3});
    }
}

TEST_CASE("a prefab of format 1 opens whole") {
    World world;
    const Prefab prefab = add_prefab(world, stored("1.prefab")).value();
    REQUIRE(prefab.bodies.size() == 2);
    CHECK(prefab.links.size() == 5);
    run_for(world, 2).value();
    CHECK(world.body(prefab.bodies[0]).positions()[0] == Vec2{-6, 4});
    CHECK(world.link(prefab.links.back()).length() == within(0.01, 0.3));
}

TEST_CASE("bytes that are not a whole saved world get an error that names the cause") {
    const Bytes whole = stored("1.world");
    CHECK(refusal_of({}) == "load: there are no bytes");
    CHECK(refusal_of(Bytes(100, std::byte{'x'})) == "load: these bytes were not saved by pliant");
    for (std::size_t size = 1; size < whole.size(); size += 1 + size / 50) {
        const Bytes part(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
        REQUIRE(refusal_of(part) == "load: the bytes are truncated");
        if (size > fuzz::version_at + 4) REQUIRE(refusal_of(fuzz::resealed(part)) != "");
    }
    Bytes bytes = whole;
    bytes.emplace_back();
    CHECK(refusal_of(bytes) == "load: there are more bytes than were saved");
    for (std::size_t place = fuzz::version_at; place < whole.size(); place += 1 + place / 50) {
        bytes = whole;
        bytes[place] ^= std::byte{4};
        REQUIRE(refusal_of(bytes) == "load: the bytes were altered, and fail their checksum");
    }
    bytes = whole;
    fuzz::put(bytes, fuzz::version_at, std::uint32_t{2});
    CHECK(refusal_of(fuzz::resealed(bytes)) == "load: a newer version of pliant saved these bytes");
    CHECK(load(bytes).error().code() == ErrorCode::bad_data);
}

TEST_CASE("forged bytes with a right checksum are refused, or make a world that is safe to step") {
    const Bytes whole = stored("1.world");
    reference::Random random(1);
    const auto below = [&](std::size_t count) {
        return static_cast<std::size_t>(random.below(static_cast<int>(count)));
    };
    int accepted = 0, refused = 0;
    for (int round = variants({600, 150}).front(); round > 0; --round) {
        Bytes bytes = whole;
        fuzz::tamper(bytes, below);
        Result<World> world = load(fuzz::resealed(bytes));
        ++(world ? accepted : refused);
        for (int step = 0; world && step < 2; ++step) world->step();
        if (!world) continue;
        const std::vector<Vec2> all = snapshot(*world);
        REQUIRE(std::ranges::all_of(all, [](Vec2 each) { return std::isfinite(each.x) && std::isfinite(each.y); }));
    }
    CHECK(accepted > refused / 2);
    CHECK(refused > accepted / 8);
}

TEST_SUITE_END();
