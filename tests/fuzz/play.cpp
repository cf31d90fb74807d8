#include "fuzz/play.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#include "fuzz/forgery.hpp"
#include "fuzz/reading_calls.hpp"

namespace fuzz {
namespace {

constexpr std::size_t most_bodies = 16;
constexpr std::size_t most_particles = 200;

/// Adds the calls on the world itself, and picks among them all.
class Caller : public ReadingCalls {
public:
    explicit Caller(std::span<const std::uint8_t> bytes) : ReadingCalls(bytes) {
        world_.set_settings({.min_substeps = 4, .max_substeps = 16}).value();
        world_.add_collider(Aabb{{-9, -3}, {9, -2}}).value();
    }

    /// `after_call` returns the promise that it finds broken, if any.
    Outcome run(const std::function<const char*(World&)>& after_call) {
        constexpr std::array<bool (Caller::*)(), 21> calls{
            &Caller::add_body,       &Caller::add_body, &Caller::step,    &Caller::step,    &Caller::step,
            &Caller::set_up,         &Caller::tie,      &Caller::push,    &Caller::change,  &Caller::rebuild,
            &Caller::remove,         &Caller::adjust,   &Caller::operate, &Caller::operate, &Caller::ask,
            &Caller::draw,           &Caller::wet,      &Caller::flood,   &Caller::store,   &Caller::adjust_joint,
            &Caller::adjust_collider};
        while (!any_.is_spent() && outcome_.broken_promise == nullptr) {
            const std::uint64_t before = state_hash(world_);
            const bool accepted = (this->*calls[any_.below(calls.size())])();
            ++(accepted ? outcome_.accepted : outcome_.refused);
            expect(accepted || state_hash(world_) == before, "a refused call changed the world");
            check_and_thin_out();
            if (const char* const promise = after_call(world_)) expect(false, promise);
        }
        return outcome_;
    }

private:
    void expect(bool holds, const char* otherwise) {
        if (!holds) outcome_.broken_promise = otherwise;
    }

    void check_and_thin_out() {
        for (const LiquidId id : world_.liquids()) {
            const LiquidView liquid = world_.liquid(id);
            if (liquid.particle_count() > most_particles) world_.remove_liquid(id).value();
            for (const Vec2 point : liquid.positions())
                expect(std::isfinite(point.x) && std::isfinite(point.y), "a particle's position is not finite");
        }
        for (const BodyId id : world_.bodies()) {
            for (const Vec2 point : world_.body(id).positions())
                expect(std::isfinite(point.x) && std::isfinite(point.y), "a position is not finite");
            if (world_.bodies().size() > most_bodies || world_.body(id).mass_count() > most_masses)
                world_.remove_body(id).value();
        }
    }

    bool add_body() {
        Result<Blueprint> shape = any_blueprint(any_);
        const float stiffness = any_.number(0, 100);
        if (shape && shape->masses.size() <= most_bodies && any_.seldom())
            done(tie_all(
                shape.value(), [=](float distance) { return stiffness / distance; }, any_.number(0, 1)));
        return done(world_.add_body(shape, any_body_def(any_)));
    }

    bool step() {
        const unsigned way = any_.below(8);
        if (way == 0) {
            done(clock_.set_speed(any_.number(0, 2)));
            return done(clock_.advance(world_, any_.number(0, 0.1f)));
        }
        if (way == 1) {
            World copy = world_;
            copy.step();
            world_.step();
            expect(state_hash(copy) == state_hash(world_), "a copy had another future");
            return true;
        }
        for (unsigned i = 1; i < way; ++i) {
            world_.step();
            skin_.follow(world_, world_.events().pieces);
            rider_.follow(world_, world_.events().pieces);
        }
        return true;
    }

    bool set_up() {
        switch (any_.below(13)) {
            case 12:
                return done(
                    add_tile_map(world_, {"#.#", "###"}, {any_.number(0.3f, 2), any_.flag(), any_collider_def(any_)}));
            case 0:
                return done(world_.set_settings(any_settings(any_)));
            case 1:
                return done(world_.set_gravity(any_.point(10)));
            case 2:
                return done(world_.set_wind(any_.point(10)));
            case 3:
                return done(any_.flag() ? world_.set_integrator(SymplecticEuler{}) : world_.set_integrator(Rk4{}));
            case 4:
                return done(any_.flag() ? world_.set_integrator(Verlet{}) : world_.set_integrator(Xpbd{}));
            case 5:
                saved_ = world_;
                return true;
            case 6:
                world_ = saved_;
                expect(state_hash(world_) == state_hash(saved_), "a restored world has another hash");
                return true;
            case 7:
                return done(world_.reserve({.bodies = any_.index(9), .island_masses = any_.index(99)}));
            default:
                return with_any_shape(
                    any_, [&](const auto& shape) { return done(world_.add_collider(shape, any_collider_def(any_))); });
        }
    }

    bool tie() {
        const BodyView first = any_body();
        const BodyView second = any_body();
        const Vec2 point = first.center() + any_.point(1);
        const auto join = [&](auto def) {
            def.breaking_force = any_.maybe(0, 100);
            def.collide = any_.flag();
            return done(world_.add_joint(first.id(), any_.flag() ? second.id() : BodyId{}, def));
        };
        switch (any_.below(8)) {
            case 6:
                return join(SliderJoint{point,
                                        any_.point(),
                                        any_limits(any_),
                                        {any_.number(-3, 3), any_.number(0, 50)},
                                        any_joint_spring(any_)});
            case 7:
                return join(DistanceJoint{point, any_.point(), any_.maybe(0, 2), any_joint_spring(any_), any_.flag()});
            case 0:
                return join(PinJoint{point, any_motor(any_), {}, false, any_limits(any_), any_joint_spring(any_)});
            case 1:
                return join(WeldJoint{point});
            case 2:
                return join(WheelJoint{point,
                                       any_motor(any_),
                                       any_.point(),
                                       any_.number(1, 9),
                                       any_.number(0, 1),
                                       {},
                                       false,
                                       any_limits(any_)});
            case 3: {
                const auto grab = world_.add_grab(first.id(), point, {any_.number(1, 9), any_.number(1, 99)});
                if (grab) grabs_.push_back(*grab);
                return done(grab);
            }
            default: {
                const std::array ends{any_mass_of(first), any_mass_of(second)};
                return done(world_.add_link(ends[0], ends[1], any_link(any_)));
            }
        }
    }

    bool wet() {
        const LiquidView liquid = world_.liquid(any_.id(world_.liquids()));
        const Vec2 point = any_.point();
        const ParticleDef start{any_.point(5), any_.flag() ? std::optional(any_color()) : std::nullopt,
                                any_.maybe(0, 1)};
        const LiquidDef def{any_.seldom() ? any_.number(0.2f, 0.5f) : 0.4f,
                            any_.number(10, 100),
                            any_.maybe(0, 3).value_or(0),
                            any_.maybe(0, 50).value_or(0),
                            {},
                            any_.number(0, 3),
                            any_.number(-1, 2),
                            any_filter(any_)};
        switch (liquid ? any_.below(10) : 0) {
            case 8:
                return done(liquid.set_color(any_.index(liquid.particle_count()), any_color()));
            case 9:
                return look_into(liquid);
            case 0:
                return done(world_.add_liquid(def));
            case 1:
                return done(any_.seldom() ? world_.remove_liquid(liquid.id()) : liquid.set_settings(def));
            case 2:
                return any_.flag() ? done(liquid.add_particle(point, start))
                                   : done(liquid.pour({point, any_.point()}, start));
            case 3:
                return with_any_region([&](ShapeRef shape) { return done(liquid.drain(shape)); });
            case 4:
                return done(any_.flag() ? liquid.accelerate(any_.id(world_.colliders()), point)
                                        : liquid.set_velocity(any_.index(liquid.particle_count()), point));
            default:
                return with_any_region([&](ShapeRef shape) { return done(liquid.fill(shape, start)); });
        }
    }

    Rgba any_color() {
        return {static_cast<std::uint8_t>(any_.byte()), 0, 255, static_cast<std::uint8_t>(any_.byte())};
    }

    bool look_into(ConstLiquidView liquid) {
        look_at(liquid.settings(), liquid.area(), liquid.mass(), liquid.is_asleep(), liquid.energy());
        for (const Vec2 velocity : liquid.velocities()) look_at(velocity);
        for (const Rgba color : liquid.colors()) look_at(color);
        std::vector<ParticleIndex> room(any_.below(4));
        return with_any_region(
            [&](ShapeRef shape) { return any_.flag() ? done(liquid.count(shape)) : done(liquid.find(shape, room)); });
    }

    /// A shape, or a collider's.
    template <class Use>
    bool with_any_region(Use use) {
        return any_.seldom() ? use(any_.id(world_.colliders())) : with_any_shape(any_, use);
    }

    bool flood() {
        const PoolView pool = world_.pool(any_.id(world_.pools()));
        const PoolDef def{any_.number(0.1f, 20), any_.number(0, 9), any_.point(), any_filter(any_)};
        switch (pool ? any_.below(4) : 0) {
            case 0:
                return with_any_region([&](ShapeRef shape) { return done(world_.add_pool(shape, def)); });
            case 1:
                return done(any_.flag() ? world_.remove_pool(pool.id()) : pool.set_settings(def));
            case 2:
                return with_any_region([&](ShapeRef shape) { return done(pool.set_shape(shape)); });
            default:
                return look_at(pool.submerged_area(any_id()), pool.points(), pool.settings());
        }
    }

    bool store() {
        const unsigned way = any_.below(3);
        if (way == 0) return done(world_.add_body(blueprint_of(world_, any_id()), any_body_def(any_)));
        const std::array bodies{any_id(), any_id()};
        Result<Bytes> bytes = way == 2      ? save(world_)
                              : any_.flag() ? save_prefab(world_, bodies[0])
                                            : save_prefab(world_, bodies);
        if (!bytes) return false;
        if (way == 1) {
            const PrefabDef place{any_.point(), any_.number(-3, 3), any_.point()};
            return done(add_prefab(world_, *bytes, any_.seldom() ? PrefabDef{} : place));
        }
        tamper(*bytes, [&](std::size_t count) {
            const std::size_t high = any_.byte();
            return (high * 256 + any_.byte()) % count;
        });
        Result<World> forged = any_.seldom() ? load(resealed(*bytes), Verlet{}) : load(resealed(*bytes));
        return forged && look_at(forged->step());
    }

    GrabId any_grab() { return grabs_[any_.below(grabs_.size())]; }

    TileMapId any_tile_map() {
        return any_.flag() ? TileMapId{0, 1} : world_.collider(any_.id(world_.colliders())).tile_map();
    }

    bool remove() {
        switch (any_.below(6)) {
            case 5:
                return done(remove_tile_map(world_, any_tile_map()));
            case 0:
                return done(world_.remove_body(any_id()));
            case 1:
                return done(world_.remove_collider(any_.id(world_.colliders())));
            case 2:
                return done(world_.remove_link(any_.id(world_.links())));
            case 3:
                return done(world_.remove_joint(any_.id(world_.joints())));
            default:
                return done(world_.remove_grab(any_grab()));
        }
    }

    bool adjust() {
        const auto collider = world_.collider(any_.id(world_.colliders()));
        const auto link = world_.link(any_.id(world_.links()));
        const auto joint = world_.joint(any_.id(world_.joints()));
        const Vec2 point = any_.point();
        switch (any_.below(9)) {
            case 0:
                return done(collider.set_velocity(point));
            case 1:
                return done(collider.set_spin(point.x));
            case 2:
                return done(collider.move_to(point, any_.number(-1, 1)));
            case 3:
                return done(link.set_rest_length(point.x));
            case 4:
                return done(any_.flag() ? link.set_breaking_tension(point.x)
                                        : link.set_breaking_compression(any_.maybe(0, 9)));
            case 5:
                return done(joint.set_motor(any_motor(any_)));
            case 6:
                return done(world_.move_grab(any_grab(), point));
            case 7:
                return done(any_.flag() ? link.set_user(1) : collider.set_user(1));
            default:
                return look_at(collider.force(), collider.torque(), collider.points().size(), link.length(),
                               link.force(), joint.anchors(), joint.bodies(), joint.force());
        }
    }

    bool adjust_joint() {
        const JointView joint = world_.joint(any_.id(world_.joints()));
        switch (any_.below(9)) {
            case 0:
                return done(joint.set_limits(any_limits(any_)));
            case 1:
                return done(joint.set_spring(any_joint_spring(any_)));
            case 2:
                return done(joint.set_slider_motor({any_.number(-3, 3), any_.number(0, 50)}));
            case 3:
                return done(joint.set_rest_length(any_.number(0, 2)));
            case 4:
                return done(joint.set_pull_only(any_.flag()));
            case 5:
                return done(joint.set_breaking_force(any_.maybe(0, 100)));
            case 6:
                return done(any_.flag() ? joint.set_collide(any_.flag()) : joint.set_user(1));
            default:
                return look_at(joint.kind(), joint.axis(), joint.angle(), joint.travel(), joint.slider_motor(),
                               joint.limits(), joint.spring(), joint.rest_length(), joint.is_pull_only(),
                               joint.breaking_force(), joint.collides(), joint.user());
        }
    }

    bool adjust_collider() {
        const ColliderView collider = world_.collider(any_.id(world_.colliders()));
        const Vec2 point = any_.point();
        const TileIndex tile{any_.count(-2, 4), any_.count(-2, 4)};
        const TileMapId map = any_tile_map();
        switch (any_.below(6)) {
            case 0:
                return done(any_.flag() ? collider.set_enabled(any_.flag()) : collider.teleport(point, point.x));
            case 1:
                return done(any_.flag() ? collider.set_one_way(point) : collider.set_filter(any_filter(any_)));
            case 2:
                return done(any_.flag() ? collider.set_friction(any_.number(0, 1))
                                        : collider.set_restitution(any_.number(0, 1)));
            case 3:
                return done(collider.set_surface_speed(point.x));
            case 4:
                return done(set_tile(world_, map, tile, any_.flag()));
            default:
                return look_at(has_tile(world_, map, tile), collider.is_enabled(), collider.is_erasable(),
                               collider.friction(), collider.restitution(), collider.surface_speed(),
                               collider.one_way(), collider.filter(), collider.carrier());
        }
    }

    Outcome outcome_;
    World saved_;
    Clock clock_;
    std::vector<GrabId> grabs_{GrabId{}};
};

}  // namespace

Outcome play(std::span<const std::uint8_t> bytes) {
    std::vector<std::uint64_t> hashes;
    const Outcome plain = Caller(bytes).run([&](const World& world) -> const char* {
        hashes.push_back(state_hash(world));
        return nullptr;
    });
    if (plain.broken_promise != nullptr) return plain;
    auto expected = hashes.begin();
    return Caller(bytes).run([&](World& world) -> const char* {
        if (state_hash(world) != *expected) return "a loaded world had another future";
        const Result<World> loaded = load(save(world));
        if (!loaded) return loaded.error().message();
        world = *loaded;
        return state_hash(world) == *expected++ ? nullptr : "a loaded world has another hash";
    });
}

}  // namespace fuzz
