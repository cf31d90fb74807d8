#include <cstdlib>
#include <new>
#include <optional>
#include <tuple>

#ifdef __linux__
#include <malloc.h>
#endif

#include "determinism/scenes.hpp"
#include "render/common.hpp"
#include "saving/common.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t bytes_in_use = 0;
thread_local std::size_t peak_bytes = 0;
thread_local std::optional<std::size_t> byte_cap;  ///< That `bytes_in_use` may reach.

/// 0 where the C library doesn't tell.
std::size_t size_of([[maybe_unused]] void* memory) {
#ifdef __linux__
    return malloc_usable_size(memory);
#else
    return 0;
#endif
}

template <class Action>
std::size_t allocations_during(Action action) {
    const std::size_t before = allocations;
    action();
    return allocations - before;
}

/// Spawns a body each second, cuts all that are there, and removes each two seconds after it came. Returns the bytes
/// that the world holds after each quarter of the time.
std::array<std::size_t, 4> memory_of_churn(unsigned minutes) {
    const std::array shapes{blob({.points = 10}), disc({.circles = 1}), crate(), rope({.links = 5})};
    Random random(7);
    std::array<std::size_t, 4> bytes{};
    const std::size_t before = bytes_in_use;
    World world;
    add_floor(world);
    world.add_collider(Circle{}, {.sensor = true}).value();
    std::uint64_t second = 0;
    for (std::size_t& held : bytes) {
        for (unsigned i = 0; i < 15 * minutes; ++i, ++second) {
            for (const BodyId id : world.bodies()) {
                if (world.body(id).user() + 2 <= second) world.remove_body(id).value();
            }
            add(world, shapes[second % shapes.size()],
                {.position = {random.between(-1, 1), 2}, .reports_touches = true, .user = second});
            run_for(world, 0.5f).value();
            cut(world, Segment{{random.between(-1, 1), -1}, {random.between(-1, 1), 4}}).value();
            run_for(world, 0.5f).value();
        }
        held = bytes_in_use - before;
    }
    return bytes;
}

}  // namespace

// Each form that pairs with another is replaced too, so that a sanitizer sees only malloc and free.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    if (byte_cap && size > *byte_cap - bytes_in_use) return nullptr;
    void* const memory = std::malloc(size > 0 ? size : 1);
    bytes_in_use += size_of(memory);
    peak_bytes = std::max(peak_bytes, bytes_in_use);
    return memory;
}

void* operator new(std::size_t size) {
    void* const memory = operator new(size, std::nothrow);
    if (memory == nullptr) std::abort();
    return memory;
}

void operator delete(void* memory) noexcept {
    bytes_in_use -= size_of(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
    operator delete(memory);
}

TEST_SUITE_BEGIN("allocation");

TEST_EACH_INTEGRATOR("a steady step allocates nothing") {
    for (const bool sleeping : {false, true}) {
        INFO("sleeping: ", sleeping);
        World world = world_with<I>({.sleeping = sleeping});
        add_floor(world);
        float x = 0;
        for (const Kind& kind : kinds()) {
            add(world, standard_box(), {.position = {x += 3, 0.51f}});
            add(world, kind.shape, {.position = {x, 1.6f}});
        }
        add(world, ball(), {.position = {-3, 2}, .restitution = 1});
        add(world, blob({.material = {.damping_ratio = 0}}), {.position = {-30, 2}, .friction = 0});
        add(world, rope({.pin_first = true}), {.position = {-9, 5}, .angle = -1});
        add(world, rope(), {.position = {-6, 0.1f}});
        add(world, sheet({.pinned = {.top = true}}), {.position = {-15, 5}});
        world.add_collider(Capsule{{-1, 0}, {1, 0}, 0.1f}, {.position = {-20, 5}, .spin = 2}).value();
        const auto held = add(world, disc(), {.position = {0, 9}});
        const GrabId grab = *world.add_grab(held.id(), held.center());

        const auto play = [&] {
            watch(world, 4, [&] {
                world.move_grab(grab, Vec2{0, 9} + direction(world.time())).value();
                held.mass_at(0).apply_force({1, 0}).value();
            });
        };
        REQUIRE(allocations_during(play) > 0);
        CHECK(allocations_during(play) == 0);
    }
}

TEST_CASE("a steady step of water with things afloat, and its surface, allocate nothing") {
    World world = world_with();
    world.add_collider(Chain{{{0, 9}, {0, 0}, {3, 0}, {3, 9}}}).value();
    world.liquid(world.add_liquid().value()).fill(Aabb{{0, 0}, {1.5f, 2}}).value();
    add(world, blob({.mass = 200}), {.position = {2.3f, 0.6f}});
    world.add_pool(Aabb{{5, -9}, {9, 0}}).value();
    add(world, box(), {.position = {7, 1}});
    world.step();
    const World start = world;
    LiquidSurface surface;
    const auto play = [&] {
        world = start;
        watch(world, 1, [&] { surface.rebuild(world).value(); });
    };
    for (int round = 0; round < 2; ++round) play();
    CHECK(allocations_during(play) == 0);
}

TEST_CASE("no length that saved bytes declare makes load take much more memory than they do") {
    const Bytes whole = save(museum());
    for (std::size_t place = fuzz::records_at; place + 8 < whole.size(); place += variants({13U, 101U}).front()) {
        Bytes bytes = whole;
        fuzz::put(bytes, place, std::uint32_t{0x7fff'ffff});
        bytes = fuzz::resealed(bytes);
        peak_bytes = bytes_in_use;
        std::ignore = load(bytes).has_value();
        REQUIRE(peak_bytes - bytes_in_use < 20 * bytes.size());
    }
}

TEST_CASE("a fountain that removes as many drops as it adds allocates nothing") {
    World world;
    const Blueprint drop = particle(0.02f);
    std::array<BodyId, 50> drops{};
    const auto play = [&] {
        for (BodyId& id : drops) {
            world.remove_body(id);
            id = *world.add_body(drop, {.velocity = {3, 8}});
            world.step();
        }
    };
    for (int round = 0; round < 3; ++round) play();
    CHECK(allocations_during(play) == 0);
}

TEST_CASE("saving, restoring and hashing allocate nothing once each world has held each state") {
    const determinism::Scene& scene = determinism::workshop();
    constexpr int steps = 200;
    World world, start, saved;
    scene.build(world);
    start = world;
    const auto play = [&] {
        std::size_t count = allocations_during([&] { world = start; });
        for (int step = 0; step < steps; ++step) {
            // Once across the game's edits, and once across the step with the edits still to be reported.
            count += allocations_during([&] { saved = world; });
            scene.act(world, step);
            count += allocations_during([&] { world = saved; });
            scene.act(world, step);
            count += allocations_during([&] { saved = world; });
            world.step();
            count += allocations_during([&] { world = saved; });
            world.step();
        }
        return count + allocations_during([&] { std::ignore = state_hash(world); });
    };
    REQUIRE(play() > 0);
    CHECK(play() == 0);
}

// Slots and scratch arrays keep the most that they ever needed, so memory creeps toward a bound.
TEST_CASE("four minutes of spawning, cutting and removing end with flat memory") {
    const auto bytes = memory_of_churn(4);
    CHECK(bytes[3] <= bytes[1] + bytes[1] / 4);
}

TEST_CASE("an hour of spawning, cutting and removing ends with flat memory" * doctest::skip()) {
    const auto bytes = memory_of_churn(60);
    MESSAGE("bytes after each quarter: ", bytes[0], ", ", bytes[1], ", ", bytes[2], ", ", bytes[3]);
    CHECK(bytes[3] <= bytes[1] + bytes[1] / 4);
}

TEST_CASE("reserving more memory than there is gives an error, and doesn't abort") {
    for (const auto field : {&Capacity::bodies, &Capacity::island_masses, &Capacity::colliders, &Capacity::links,
                             &Capacity::joints, &Capacity::contacts}) {
        Status status;
        for (std::size_t count = 1000; status && count <= limits::objects; count += count / 8) {
            World world;
            Capacity capacity;
            capacity.*field = count;
            byte_cap = bytes_in_use + 8'000'000;
            status = world.reserve(capacity);
            byte_cap.reset();
        }
        CHECK(status.error().code() == ErrorCode::too_large);
    }
}

TEST_CASE("queries allocate nothing") {
    World world;
    add_floor(world);
    for (const Kind& kind : kinds()) add(world, kind.shape);
    const BodyId cord = add(world, rope()).id();
    const Polygon polygon{{{-2, -2}, {2, -2}, {0, 2}}};
    const Chain chain{{{-2, 0}, {2, 0}}};
    std::array<Occupant, 16> room;
    std::array<NearMass, 16> masses;
    std::array<RayHit, 16> hits;
    ConnectionScratch scratch;
    const auto is_whole = [&] { return are_connected(world, {cord, 0}, {cord, 20}, scratch).value(); };
    const auto finds_all = [&](const auto&... shapes) {
        return ((find_overlaps(world, shapes, room).value().size() == 7) && ...);
    };
    REQUIRE(is_whole());

    bool answered = false;
    const auto ask = [&] {
        answered = finds_all(Segment{{-2, 0}, {2, 0}}, Aabb{{-2, -2}, {2, 2}}, Circle{}, Capsule{}, polygon, chain) &&
                   find_nearest(world, {0, 1}, 1).value() && cast_ray(world, {0, 5}, {}).value() &&
                   find_nearest_masses(world, {}, masses).value().size() == masses.size() &&
                   !cast_ray_all(world, {0, 5}, {}, hits).value().empty() &&
                   cast_shape(world, Circle{{0, 5}}, {0, -5}).value() && cast_shape(world, polygon, {0, 5}).value() &&
                   covered_area(world, {{0, 0}, {1, 1}}).value() > 0 && is_whole();
    };
    CHECK(allocations_during(ask) == 0);
    CHECK(answered);
}

TEST_CASE("drawing art allocates nothing") {
    World world;
    const BodyView body = add(world, blob());
    const Artwork art = square_art(2, 3);
    Skin skin = skin_of(world, body.id(), art);
    Rider rider = Rider::create(world, body.id(), {}).value();
    const VertexMap map = VertexMap::create(art.vertices, std::array{Placement{}}, {.turning = true}).value();
    std::array<Vec2, 16> points;
    const auto draw = [&] {
        skin.follow(world, world.events().pieces);
        rider.follow(world, world.events().pieces);
        skin.write_positions(world, points, 0.5f).value();
        skin.write_texture_coordinates(points, {0, 1}, {1, 0}).value();
        map.write_positions(std::array{rider.placement(world, 0.5f).value()}, points).value();
        write_curve(body.outline(0.5f), points, {.divisions = 1}).value();
    };
    CHECK(allocations_during(draw) == 0);
}

TEST_SUITE_END();
