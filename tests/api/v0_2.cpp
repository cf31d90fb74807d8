// Every public name that is new in version 0.2, with its types and the order of its fields. Each later release must
// compile this file as it is: put new names in a new file. It is only compiled.
#include <pliant/pliant.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

namespace v0_2 {

using namespace pliant;
using Bytes = std::vector<std::byte>;

/// Compiles only if each argument has exactly that type.
template <class Type>
void are(const std::same_as<Type> auto&... /*values*/) {}

template <class Type, class... Ranges>
void hold(const Ranges&... ranges) {
    are<Type>(*ranges.begin()..., ranges[0]...);
    are<bool>((ranges.begin() == ranges.end())..., ranges.empty()...);
    are<std::size_t>(ranges.size()...);
}

template <template <class> class Basic, class Alias>
constexpr bool is_alias = std::same_as<Basic<float>, Alias> && std::destructible<Basic<double>>;

static_assert(is_alias<BasicElasticity, Elasticity> && is_alias<BasicStress, Stress> &&
              is_alias<BasicBalloonDef, BalloonDef> && is_alias<BasicCapsuleDef, CapsuleDef> &&
              is_alias<BasicVectorPath, VectorPath> && is_alias<BasicFillDef, FillDef> &&
              is_alias<BasicTileMapDef, TileMapDef> && is_alias<BasicPrefabDef, PrefabDef>);
static_assert(is_alias<BasicLimits, Limits> && is_alias<BasicJointSpring, JointSpring> &&
              is_alias<BasicSliderMotor, SliderMotor> && is_alias<BasicSliderJoint, SliderJoint> &&
              is_alias<BasicDistanceJoint, DistanceJoint>);
static_assert(is_alias<BasicShapeRef, ShapeRef> && is_alias<BasicLiquidDef, LiquidDef> &&
              is_alias<BasicParticleDef, ParticleDef> && is_alias<BasicLiquidSurface, LiquidSurface> &&
              is_alias<BasicPoolDef, PoolDef>);
static_assert(std::same_as<BasicLiquidView<float>, LiquidView> && std::same_as<BasicPoolView<float>, PoolView>);
static_assert(std::same_as<ErrorHandler, void (*)(const Error&)> && std::same_as<ParticleIndex, std::uint32_t> &&
              std::copyable<LiquidSurface>);

inline void errors_and_ids(LiquidId liquid, PoolId pool, TileMapId map) {
    are<ErrorHandler>(set_error_handler(&print_error), set_error_handler(nullptr));
    are<ErrorCode>(ErrorCode::bad_data);
    are<std::uint32_t>(liquid.index, pool.index, map.index);
    are<std::size_t>(std::unordered_set<LiquidId>{}.size(), limits::particles, limits::liquids, limits::pools,
                     limits::cast_points, limits::path_points, limits::surface_tiles);
    are<int>(limits::threads);
    are<double>(limits::vibration, limits::drag);
}

inline void blueprints(Vec2 p) {
    const Elasticity rubber{.youngs_modulus = 1, .poissons_ratio = 0};
    are<bool>(rubber == rubber, Material{} == Material{}, Plasticity{} == Plasticity{});
    are<Blueprint>(Blueprint{.frequency = 0, .elasticity = rubber, .solid_lag = 1, .pressure = 1});
    are<Result<Blueprint>>(
        box({.material = {.damping_ratio = 1, .elasticity = rubber}}),
        balloon({.radius = 1, .points = 3, .mass = 1, .pressure = 1, .stretch = 1, .damping_ratio = 1}), balloon(),
        capsule({.length = 1, .radius = 1, .mass = 1}), capsule());
    are<Result<BasicBlueprint<double>>>(balloon<double>(), capsule<double>());

    using Verb = VectorPath::Verb;
    const VectorPath::Command command{.verb = Verb::move, .end = p, .first_control = p, .second_control = p};
    VectorPath path{.rule = FillRule::nonzero, .commands = {command}};
    are<VectorPath*>(&path.move_to(p).line_to(p).quadratic_to(p, p).cubic_to(p, p, p));
    are<Verb>(Verb::line, Verb::quadratic, Verb::cubic);
    are<FillRule>(FillRule::even_odd);
    are<Result<std::vector<std::vector<std::vector<Vec2>>>>>(
        fill_paths({path}), fill_paths(std::vector{path}, {.tolerance = 1.0f, .min_area = 1.0f}));
}

inline void bodies(World& world, Vec2 p, std::span<const MassDef> masses, std::span<const MassIndex> indices) {
    are<Status>(world.set_settings({.bounds = {}, .bounce_speed = 1.0f}));
    are<bool>(world.settings() == WorldDef{}, Aabb{p, p} == Aabb{});
    const BodyView body = world.body(
        world.add_body(ball(), {.tearing_strain = {}, .rolling_resistance = 1.0f, .locked_rotation = true}).value());
    const SpringState spring = *body.springs().begin();
    const Stress stress{.xx = 1, .yy = 1, .xy = 1, .von_mises = 1};
    are<float>(body.pressure(), body.scale(), ConstBodyView(body).scale(), body.rolling_resistance(), spring.stiffness,
               stress.von_mises);
    are<bool>(body.is_mirrored(), body.has_locked_rotation());
    are<std::vector<Stress>>(body.stresses());
    are<std::optional<Elasticity>>(body.elasticity());
    are<Result<MassIndex>>(body.add_masses(masses));
    are<Status>(body.remove_masses(indices), body.drop_through(), body.set_pressure(1),
                body.set_rolling_resistance(1.0f), body.set_rolling_resistance(std::nullopt),
                body.set_locked_rotation(true), body.set_rest_length(spring.id, 1), body.set_stiffness(spring.id, 1),
                grow_connected(world, body.id(), 1, 1));
}

inline void colliders(World& world, BodyId id, Vec2 p) {
    const ColliderDef def{.user = 1, .surface_speed = 1, .erasable = true, .carrier = id};
    const ColliderView collider = world.collider(world.add_collider(Aabb{}, def).value());
    are<bool>(collider.is_enabled(), collider.is_erasable());
    are<float>(collider.friction(), collider.restitution(), collider.surface_speed());
    are<Vec2>(collider.one_way());
    are<Filter>(collider.filter());
    are<BodyId>(collider.carrier());
    are<Status>(collider.set_friction(1), collider.set_restitution(1), collider.set_surface_speed(1),
                collider.set_one_way(p), collider.set_filter({}), collider.set_enabled(true), collider.teleport(p, 1));

    const TileMapId map = collider.tile_map();
    const TileIndex tile{.column = 1, .row = 1};
    are<Result<TileMapId>>(add_tile_map(world, {"#", "#"}),
                           add_tile_map(world, {}, {.tile_size = 1, .y_down = true, .collider = def}));
    are<Status>(set_tile(world, map, tile, true), remove_tile_map(world, map));
    are<bool>(has_tile(static_cast<const World&>(world), map, tile));
}

inline void joints(World& world, BodyId id, Vec2 p) {
    const Limits range{.lower = 0, .upper = 1};
    const JointSpring spring{.frequency = 1, .damping_ratio = 1, .target = 1};
    const SliderMotor motor{.speed = 1, .max_force = 1};
    are<Result<JointId>>(
        world.add_joint(id, id, PinJoint{.collide = true, .limits = range, .spring = spring, .user = 1}),
        world.add_joint(id, id, WeldJoint{.collide = true, .user = 1}),
        world.add_joint(id, id, WheelJoint{.collide = true, .limits = range, .user = 1}),
        world.add_joint(id, id,
                        SliderJoint{.point = p,
                                    .axis = p,
                                    .limits = range,
                                    .motor = motor,
                                    .spring = spring,
                                    .breaking_force = 1.0f,
                                    .collide = true,
                                    .user = 1}),
        world.add_joint(id, id,
                        DistanceJoint{.first_point = p,
                                      .second_point = p,
                                      .rest_length = 1.0f,
                                      .spring = spring,
                                      .pull_only = true,
                                      .breaking_force = 1.0f,
                                      .collide = true,
                                      .user = 1}));

    const JointView joint = world.joint({});
    are<JointKind>(joint.kind(), JointKind::pin, JointKind::weld, JointKind::wheel, JointKind::slider,
                   JointKind::distance);
    are<Vec2>(joint.axis());
    are<float>(joint.angle(), joint.travel(), joint.rest_length());
    are<SliderMotor>(joint.slider_motor());
    are<std::optional<Limits>>(joint.limits());
    are<std::optional<JointSpring>>(joint.spring());
    are<std::optional<float>>(joint.breaking_force());
    are<bool>(joint.is_pull_only(), joint.collides(), range == range, spring == spring);
    are<std::uint64_t>(joint.user(), world.events().broken_joints[0].user);
    are<Status>(joint.set_slider_motor(motor), joint.set_limits(range), joint.set_limits(std::nullopt),
                joint.set_spring(spring), joint.set_spring(std::nullopt), joint.set_rest_length(1),
                joint.set_pull_only(true), joint.set_breaking_force(1.0f), joint.set_breaking_force(std::nullopt),
                joint.set_collide(true), joint.set_user(1));
}

inline void liquids(World& world, Vec2 p, ShapeRef shape, std::span<ParticleIndex> room) {
    const Rgba color{.r = 1, .g = 1, .b = 1, .a = 1};
    const LiquidDef def{.spacing = 1,
                        .density = 1,
                        .viscosity = 1,
                        .surface_tension = 1,
                        .color = color,
                        .mixing = 1,
                        .gravity_scale = 1,
                        .filter = {},
                        .user = 1};
    const ParticleDef start{.velocity = p, .color = color, .lifetime = 1.0f};
    are<Result<LiquidId>>(world.add_liquid(), world.add_liquid(def));
    const LiquidView liquid = world.liquid(*world.liquids().begin());
    are<Result<std::size_t>>(liquid.fill(shape), liquid.fill(shape, start), liquid.pour({p, p}, start),
                             liquid.drain(shape));
    are<Result<ParticleIndex>>(liquid.add_particle(p), liquid.add_particle(p, start));
    are<Status>(liquid.set_settings(def), liquid.accelerate(shape, p), liquid.set_velocity(0, p),
                liquid.set_color(0, color), world.remove_liquid(liquid.id()));

    const ConstLiquidView reader = static_cast<const World&>(world).liquid({});
    are<bool>(bool(ConstLiquidView(liquid)), reader.is_asleep(), reader.settings() == def, color == color);
    are<std::size_t>(reader.particle_count(), world.liquids().size());
    are<float>(reader.area(), reader.mass());
    are<Energy>(reader.energy());
    hold<Vec2>(reader.positions(), reader.positions(1), reader.velocities());
    hold<Rgba>(reader.colors());
    are<Result<std::size_t>>(reader.count(Segment{}), reader.count(Aabb{}), reader.count(Circle{}),
                             reader.count(Capsule{}), reader.count(Polygon{}), reader.count(Chain{}),
                             reader.count(ColliderId{}));
    are<Result<std::span<ParticleIndex>>>(reader.find(shape, room));
    are<int>(shape.visit([](const auto& /*shape or id*/) { return 0; }));
}

inline void pools(World& world, BodyId id, Vec2 p, ShapeRef shape) {
    const PoolDef def{.density = 1, .drag = 1, .current = p, .filter = {}, .user = 1};
    are<Result<PoolId>>(world.add_pool(shape), world.add_pool(Aabb{}, def));
    const PoolView pool = world.pool(*world.pools().begin());
    are<Status>(pool.set_settings(def), pool.set_shape(shape), world.remove_pool(pool.id()));

    const ConstPoolView reader = static_cast<const World&>(world).pool({});
    are<bool>(bool(ConstPoolView(pool)), reader.settings() == def);
    are<std::size_t>(world.pools().size());
    are<float>(reader.submerged_area(id));
    hold<Vec2>(reader.points());
}

inline void queries(const World& world, Vec2 p, std::span<RayHit> room, const QueryFilter& filter) {
    are<Result<std::span<RayHit>>>(cast_ray_all(world, p, p, room), cast_ray_all(world, p, p, room, filter));
    are<Result<std::optional<RayHit>>>(cast_shape(world, Segment{}, p), cast_shape(world, Aabb{}, p),
                                       cast_shape(world, Circle{}, p), cast_shape(world, Capsule{}, p),
                                       cast_shape(world, Polygon{}, p), cast_shape(world, Chain{}, p, filter));
}

inline void saving(World& world, BodyId id, Vec2 p, const Bytes& bytes) {
    const World& reader = world;
    are<Bytes>(save(reader));
    are<Result<World>>(load(bytes), load(std::span(bytes), Verlet{}));
    are<Result<BasicWorld<double>>>(load<double>(bytes), load<double>(bytes, Rk4{}));
    are<Result<Bytes>>(save_prefab(reader, id), save_prefab(reader, std::array{id, id}));
    are<Result<Prefab>>(add_prefab(world, bytes), add_prefab(world, bytes, {.position = p, .angle = 1, .velocity = p}));
    const Prefab prefab{.bodies = {id}, .links = {LinkId{}}, .joints = {JointId{}}, .sensors = {ColliderId{}}};
    hold<BodyId>(prefab.bodies);
    are<Result<Blueprint>>(blueprint_of(reader, id));
}

inline void drawing(const World& world, Skin& skin, Rider& rider, std::vector<Vec2>& points) {
    are<DebugOptions>(DebugOptions{.blend = 1, .particles = true});
    are<DebugKind>(DebugKind::stress, DebugKind::particle);
    are<std::vector<BodyId>>(skin.bodies());
    are<Status>(skin.move_to(world, skin.bodies()), rider.move_to(world, skin.bodies()));

    LiquidSurface surface;
    are<Status>(surface.rebuild(world), surface.rebuild(world, 1), surface.rebuild(world, LiquidId{}),
                surface.rebuild(world, LiquidId{}, 1), surface.write_positions(points));
    are<std::size_t>(surface.vertex_count(), surface.outline_count());
    hold<Rgba>(surface.colors());
    hold<int>(surface.indices(), surface.outline(0));
}

}  // namespace v0_2
