#include "saving/common.hpp"

using namespace pliant;
using namespace support;

namespace {

/// A crate on two soft driven wheels, with a sensor. Returns the crate.
BodyId add_cart(World& world) {
    const BodyId frame = add(world, crate({.size = {2, 0.3f}}), {.position = {0, 0.9f}, .user = 7}).id();
    for (const float x : {-0.8f, 0.8f}) {
        const BodyId wheel = add(world, disc({.radius = 0.4f}), {.position = {x, 0.41f}}).id();
        world.add_joint(frame, wheel, WheelJoint{.point = {x, 0.41f}, .motor = {-5, 9}}).value();
    }
    world.add_collider(Circle{{}, 0.2f}, {.position = {1, 0}, .sensor = true, .carrier = frame}).value();
    return frame;
}

std::vector<Vec2> positions_of(const Skin& skin, const World& world) {
    std::vector<Vec2> points(skin.vertex_count());
    skin.write_positions(world, points).value();
    return points;
}

}  // namespace

TEST_SUITE_BEGIN("saving");

TEST_CASE("a cart that is saved as it drives goes on alike in another world, as often as it is added") {
    World world = world_with(), other = world_with();
    for (World* each : {&world, &other}) add_floor(*each);
    add(world, blob(), {.position = {-9, 0.6f}});
    const BodyId cart = add_cart(world);
    run_for(world, 1).value();
    const Bytes bytes = save_prefab(world, cart).value();
    const Prefab same = add_prefab(other, bytes).value();
    const Prefab moved = add_prefab(other, bytes, {.position = world.body(cart).center() + Vec2{20, 0}}).value();
    CHECK(other.bodies().size() == 6);
    CHECK(moved.joints.size() == 2);
    CHECK(other.body(moved.bodies[0]).user() == 7);

    for (World* each : {&world, &other}) run_for(*each, 2).value();
    const Vec2 center = world.body(cart).center();
    CHECK(length(other.body(same.bodies[0]).center() - center) < 0.02f);
    CHECK(length(other.body(moved.bodies[0]).center() - center - Vec2{20, 0}) < 0.02f);
    CHECK(length(other.collider(moved.sensors.at(0)).position() - center - Vec2{21, 0}) < 0.1f);
}

TEST_CASE("a prefab is turned and thrown as one, with the points at which it hangs from the world") {
    World world = weightless(), other = weightless();
    const auto arm = add(world, crate(), {.position = {1, 1}, .velocity = {1, 0}});
    const auto hand = add(world, blob(), {.position = {3, 1}, .velocity = {1, 2}});
    world.add_link({arm.id(), 0}, {hand.id(), 0}).value();
    world.add_joint({}, arm.id(), PinJoint{.point = {0, 1}}).value();
    const PrefabDef def{.position = Vec2{10, 0}, .angle = pi<float> / 2, .velocity = Vec2{0, 5}};
    const Prefab copy = add_prefab(other, save_prefab(world, arm.id()).value(), def).value();
    CHECK(length(other.body(copy.bodies[1]).center() - Vec2{10, 2}) < 1e-5f);
    CHECK(length(other.body(copy.bodies[1]).velocity() - Vec2{-2, 5}) < 1e-5f);
    for (const Vec2 anchor : other.joint(copy.joints[0]).anchors()) CHECK(length(anchor - Vec2{10, -1}) < 1e-5f);
    CHECK(other.joint(copy.joints[0]).angle() == around(0, 1e-5));

    const Prefab alone = add_prefab(other, save_prefab(world, std::array{hand.id(), hand.id()}).value()).value();
    CHECK(alone.bodies.size() == 1);
    CHECK(alone.links.empty());
}

TEST_CASE("a prefab that is refused changes nothing") {
    World world = museum();
    const std::uint64_t before = state_hash(world);
    Bytes bytes = save_prefab(world, *world.bodies().begin()).value();
    CHECK(add_prefab(world, bytes, {.angle = std::nanf("")}).error().code() == ErrorCode::not_finite);
    bytes.pop_back();
    CHECK(add_prefab(world, bytes).error().code() == ErrorCode::bad_data);
    CHECK(std::string(add_prefab(world, save(world)).error().message()).ends_with("use load"));
    CHECK(save_prefab(world, BodyId{}).error().code() == ErrorCode::stale_id);
    CHECK(save_prefab(world, std::span<const BodyId>()).error().code() == ErrorCode::bad_shape);
    CHECK(blueprint_of(world, {}).error().code() == ErrorCode::stale_id);
    CHECK(state_hash(world) == before);
}

TEST_CASE("a body that is read back as a blueprint falls as the first did") {
    const Material rubber{.elasticity = Elasticity{2e3f, 0.4f}};
    Blueprint rod = rope({.links = 4}).value();
    rod.masses[1].position.x += 0.2f;
    rod.add_bend(0, 1, 2, {.stiffness = 3});
    for (const Blueprint& shape : {*blob(), *ring(), *balloon(), *box({.material = rubber}), *capsule(), rod}) {
        World first, second;
        const BodyDef def{.position = {0, 1}, .angle = -0.3f};
        const auto body = add(first, shape, def);
        add_floor(first);
        add_floor(second);
        run_for(first, 0.6f).value();
        const auto again = add(second, blueprint_of(first, body.id()), def);
        run_for(second, 0.6f).value();
        for (std::size_t i = 0; i < shape.masses.size(); ++i)
            CHECK(length(again.positions()[i] - body.positions()[i]) < 0.005f);
    }
}

TEST_CASE("a body that was dented, cut and grown is read back as it is now") {
    World world;
    add_floor(world);
    const auto body = add(world, disc(), {.position = {0, 0.6f}, .velocity = {0, -9}, .plasticity = Plasticity{}});
    run_for(world, 1).value();
    cut(world, Segment{{0.2f, -1}, {0.2f, 2}}).value();
    body.scale(2).value();
    world.set_gravity({}).value();
    body.teleport({0, 9}, 0).value();
    run_for(world, 3).value();

    World other = weightless();
    const auto again = add(other, blueprint_of(world, body.id()));
    run_for(other, 1).value();
    CHECK(again.mass() == within(1e-5, body.mass()));
    CHECK(reference::shape_error(reference::copy_of(again.positions()), reference::copy_of(body.positions())) < 0.01f);
    CHECK(again.bounds().upper.y - again.bounds().lower.y < 1.7f);
}

TEST_CASE("skins and riders go on in a loaded world, and are made anew for its pieces") {
    const std::vector<Vec2> vertices{{-0.6f, -0.6f}, {0.6f, -0.6f}, {0.6f, 0.6f}, {-0.6f, 0.6f}};
    const std::vector<int> indices{0, 1, 2, 0, 2, 3};
    World world, fresh;
    const BodyId id = add(world, box(), {.spin = 3}).id();
    Skin skin = Skin::create(world, id, vertices, indices).value();
    Rider rider = Rider::create(world, id, {0.4f, 0}).value();
    const std::vector<Piece> pieces = cut(world, Segment{{0.2f, -2}, {0.2f, 2}}).value();
    skin.follow(world, pieces);
    rider.follow(world, pieces);
    run_for(world, 0.5f).value();
    const World loaded = load(save(world)).value();
    CHECK(positions_of(skin, loaded) == positions_of(skin, world));

    const BodyId model = add(fresh, box()).id();
    Skin new_skin = Skin::create(fresh, model, vertices, indices).value();
    Rider new_rider = Rider::create(fresh, model, {0.4f, 0}).value();
    const BodyId copy = add_prefab(fresh, save_prefab(fresh, model).value(), {.position = Vec2{5, 0}})->bodies[0];
    new_skin.move_to(fresh, std::array{copy}).value();
    REQUIRE(new_skin.vertex_count() == 4);
    CHECK(length(positions_of(new_skin, fresh)[2] - Vec2{5.6f, 0.6f}) < 1e-5f);

    new_skin.move_to(loaded, skin.bodies()).value();
    new_rider.move_to(loaded, skin.bodies()).value();
    CHECK(positions_of(new_skin, loaded) == positions_of(skin, world));
    CHECK(new_rider.placement(loaded)->position == rider.placement(world)->position);
    CHECK(new_skin.move_to(loaded, std::array{BodyId{}}).error().code() == ErrorCode::stale_id);
}

TEST_SUITE_END();
