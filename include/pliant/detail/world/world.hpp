#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include <pliant/api/world.hpp>
#include <pliant/detail/base/indirect.hpp>
#include <pliant/detail/liquid/edits.hpp>
#include <pliant/detail/state/access.hpp>
#include <pliant/detail/state/edits.hpp>
#include <pliant/detail/world/engine.hpp>

namespace pliant {

namespace detail {

inline constexpr const char* bad_grab_point = "grab: the point must be finite and in range";

template <Scalar T, class Shape>
Result<ColliderId> add_checked_collider(State<T>& state, const Shape& shape, const BasicColliderDef<T>& def) {
    if (const Check input = validated(def); input.failed()) return input.error();
    if (is_full(state.colliders, 1)) return world_is_full;
    const Result<Path<T>> path = path_of(shape);
    if (!path) return path.error();
    if (def.erasable && !path->filled)
        return Error{ErrorCode::bad_shape, "collider: only a box or a polygon can be erasable"};
    if (def.carrier && !state.bodies.contains(def.carrier)) return stale_body;
    return add_collider(state, *path, def);
}

template <Scalar T, class Def>
Result<JointId> add_checked_joint(State<T>& state, BodyId first, BodyId second, const Def& def) {
    if ((first && !state.bodies.contains(first)) || (second && !state.bodies.contains(second))) return stale_body;
    if (first == second || (!first && !second))
        return Error{ErrorCode::bad_shape, "joint: it needs two different bodies, or one and the world"};
    for (const BodyId id : {first, second}) {
        if (id && state.bodies[id].masses.size() == 1 && !state.bodies[id].rigid)
            return Error{ErrorCode::bad_shape, "joint: a lone mass has no angle; use a link"};
    }
    if (const Check input = validated(def); input.failed()) return input.error();
    if (is_full(state.joints, 1)) return world_is_full;
    return add_joint(state, first, second, def);
}

}  // namespace detail

template <Scalar T>
Result<BasicWorld<T>> BasicWorld<T>::create(const BasicWorldDef<T>& def) {
    BasicWorld world;
    if (const Status status = world.set_settings(def); !status) return status.error();
    return world;
}

template <Scalar T>
const BasicWorldDef<T>& BasicWorld<T>::settings() const {
    return state_->settings;
}

template <Scalar T>
Status BasicWorld<T>::set_settings(const BasicWorldDef<T>& def) {
    if (detail::Check input = detail::validated(def); detail::validate(input, state_->liquids, def).failed())
        return input.error();
    const BasicWorldDef<T> before = std::exchange(state_->settings, def);
    if (before == def) return {};
    detail::wake_all_ponds(*state_);
    for (const BodyId id : bodies()) {
        detail::mark_changed(state_->bodies[id]);
        // Calls before the next step read its skin and size, which a loaded world would have in the new units.
        if (def.units_per_meter != before.units_per_meter) detail::prepare_shape(*state_, state_->bodies[id]);
    }
    return {};
}

template <Scalar T>
Status BasicWorld<T>::set_gravity(Vec gravity) {
    return set_field(&BasicWorldDef<T>::gravity, gravity);
}

template <Scalar T>
Status BasicWorld<T>::set_wind(Vec wind) {
    return set_field(&BasicWorldDef<T>::wind, wind);
}

template <Scalar T>
void BasicWorld<T>::set_executor(Executor* executor) {
    engine_->executor.value = executor;
}

template <Scalar T>
Result<BodyId> BasicWorld<T>::add_body(const BasicBlueprint<T>& blueprint, const BasicBodyDef<T>& def) {
    if (const detail::Check input = detail::validated(blueprint, def); input.failed()) return input.error();
    if (detail::is_full(state_->bodies, 1) || detail::is_full(state_->links, blueprint.links.size()))
        return detail::world_is_full;
    return detail::add_body(*state_, blueprint, def);
}

template <Scalar T>
Result<BodyId> BasicWorld<T>::add_body(const Result<BasicBlueprint<T>>& blueprint, const BasicBodyDef<T>& def) {
    return blueprint ? add_body(*blueprint, def) : blueprint.error();
}

template <Scalar T>
Status BasicWorld<T>::remove_body(BodyId id) {
    if (!body(id)) return detail::stale_body;
    detail::remove_body(*state_, id);
    return {};
}

template <Scalar T>
detail::Keys<BodyId> BasicWorld<T>::bodies() const {
    return state_->bodies.keys();
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicSegment<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicAabb<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicCircle<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicCapsule<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicPolygon<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Result<ColliderId> BasicWorld<T>::add_collider(const BasicChain<T>& shape, const BasicColliderDef<T>& def) {
    return detail::add_checked_collider(*state_, shape, def);
}

template <Scalar T>
Status BasicWorld<T>::remove_collider(ColliderId id) {
    if (!collider(id)) return detail::stale_collider;
    detail::remove_collider(*state_, id);
    return {};
}

template <Scalar T>
detail::Keys<ColliderId> BasicWorld<T>::colliders() const {
    return state_->colliders.keys();
}

template <Scalar T>
Result<LinkId> BasicWorld<T>::add_link(MassRef a, MassRef b, const BasicLinkDef<T>& def) {
    detail::Check input = detail::check_mass(*state_, a);
    if (!input.failed()) input = detail::check_mass(*state_, b);
    detail::validate(input.at({}).that(a != b, ErrorCode::bad_index, detail::bad_link_index), def)
        .that(!def.solid || a.body == b.body, ErrorCode::bad_shape, "link: only a link within one body can be solid");
    if (input.failed()) return input.error();
    if (detail::is_full(state_->links, 1)) return detail::world_is_full;
    const LinkId id = detail::add_link(*state_, a, b, def);
    if (def.solid) detail::prepare_shape(*state_, state_->bodies[a.body]);
    return id;
}

template <Scalar T>
Status BasicWorld<T>::remove_link(LinkId id) {
    if (!link(id)) return detail::stale_link;
    detail::sever_link(*state_, id);
    return {};
}

template <Scalar T>
detail::Keys<LinkId> BasicWorld<T>::links() const {
    return state_->links.keys();
}

template <Scalar T>
Result<JointId> BasicWorld<T>::add_joint(BodyId first, BodyId second, const BasicPinJoint<T>& def) {
    return detail::add_checked_joint(*state_, first, second, def);
}

template <Scalar T>
Result<JointId> BasicWorld<T>::add_joint(BodyId first, BodyId second, const BasicWeldJoint<T>& def) {
    return detail::add_checked_joint(*state_, first, second, def);
}

template <Scalar T>
Result<JointId> BasicWorld<T>::add_joint(BodyId first, BodyId second, const BasicWheelJoint<T>& def) {
    return detail::add_checked_joint(*state_, first, second, def);
}

template <Scalar T>
Result<JointId> BasicWorld<T>::add_joint(BodyId first, BodyId second, const BasicSliderJoint<T>& def) {
    return detail::add_checked_joint(*state_, first, second, def);
}

template <Scalar T>
Result<JointId> BasicWorld<T>::add_joint(BodyId first, BodyId second, const BasicDistanceJoint<T>& def) {
    return detail::add_checked_joint(*state_, first, second, def);
}

template <Scalar T>
Status BasicWorld<T>::remove_joint(JointId id) {
    if (!joint(id)) return detail::stale_joint;
    detail::remove_joint(*state_, id);
    return {};
}

template <Scalar T>
detail::Keys<JointId> BasicWorld<T>::joints() const {
    return state_->joints.keys();
}

template <Scalar T>
Result<GrabId> BasicWorld<T>::add_grab(BodyId id, Vec point, const BasicGrabDef<T>& def) {
    detail::Check input = detail::check_body(*state_, id);
    if (detail::validate(input, def).bounded(point, detail::bad_grab_point).failed()) return input.error();
    if (detail::is_full(state_->grabs, 1)) return detail::world_is_full;
    detail::Body<T>& held = state_->bodies[id];
    const GrabId grab = state_->grabs.insert({.body = id, .def = def, .holds = {}, .target = point});
    detail::take_hold(held, point - held.origin, state_->grabs[grab]);
    held.grabs.push_back(grab);
    detail::wake(held);
    return grab;
}

template <Scalar T>
Status BasicWorld<T>::move_grab(GrabId id, Vec target) {
    if (!state_->grabs.contains(id)) return detail::stale_grab;
    if (detail::Check input; input.bounded(target, detail::bad_grab_point).failed()) return input.error();
    if (std::exchange(state_->grabs[id].target, target) != target) detail::wake(state_->bodies[state_->grabs[id].body]);
    return {};
}

template <Scalar T>
Status BasicWorld<T>::remove_grab(GrabId id) {
    if (!state_->grabs.contains(id)) return detail::stale_grab;
    detail::remove_grab(*state_, id);
    return {};
}

template <Scalar T>
Result<LiquidId> BasicWorld<T>::add_checked_liquid(const BasicLiquidDef<T>& def) {
    detail::Check input = detail::validated(*state_, def);
    if (input.at_most(state_->liquids.kinds.size() + 1, limits::liquids, "liquid: a world has at most 64").failed())
        return input.error();
    return state_->liquids.kinds.insert({def});
}

template <Scalar T>
Status BasicWorld<T>::remove_liquid(LiquidId id) {
    if (!liquid(id)) return detail::stale_liquid;
    detail::remove_particles(*state_, state_->liquids.kinds[id], [](const detail::Particle<T>&) { return true; });
    state_->liquids.kinds.erase(id);
    return {};
}

template <Scalar T>
detail::Keys<LiquidId> BasicWorld<T>::liquids() const {
    return state_->liquids.kinds.keys();
}

template <Scalar T>
T BasicWorld<T>::time() const {
    return static_cast<T>(state_->time);
}

template <Scalar T>
const StepReport& BasicWorld<T>::report() const {
    return state_->report;
}

template <Scalar T>
const BasicEvents<T>& BasicWorld<T>::events() const {
    return state_->events;
}

template <Scalar T>
std::span<const BasicContact<T>> BasicWorld<T>::contacts() const {
    return state_->contacts;
}

template <Scalar T>
BasicEnergy<T> BasicWorld<T>::energy() const {
    BasicEnergy<T> sum;
    const auto add = [&](const BasicEnergy<T>& part) {
        sum = {sum.kinetic + part.kinetic, sum.elastic + part.elastic, sum.gravitational + part.gravitational};
    };
    for (const BodyId id : bodies()) add(body(id).energy());
    for (const LiquidId id : liquids()) add(liquid(id).energy());
    return sum;
}

template <Scalar T>
Status BasicWorld<T>::use_integrator(const detail::AnyIntegrator<T>& integrator) {
    detail::Check input;
    if (input.positive(integrator.stability_limit, "integrator: the stability limit must be positive").failed())
        return input.error();
    engine_->integrator = integrator;
    if (std::exchange(state_->stability_limit, integrator.stability_limit) == integrator.stability_limit) return {};
    for (const BodyId id : bodies()) detail::mark_changed(state_->bodies[id]);
    return {};
}

template <Scalar T>
Status BasicWorld<T>::set_field(Vec BasicWorldDef<T>::*field, Vec value) {
    BasicWorldDef<T> def = settings();
    def.*field = value;
    if (const detail::Check input = detail::validated(def); input.failed() || value == settings().*field)
        return input.status();
    state_->settings = def;
    detail::wake_all_ponds(*state_);
    for (const BodyId id : bodies()) detail::wake(state_->bodies[id]);
    return {};
}

template <Scalar T>
StepReport BasicWorld<T>::step() {
    detail::step(*engine_, *state_);
    return state_->report;
}

template <Scalar T>
Profile BasicWorld<T>::profile() const {
    return engine_->profile.value;
}

template <Scalar T>
Status BasicWorld<T>::reserve(const Capacity& capacity) {
    const auto [bodies, masses, colliders, links, joints, contacts] = capacity;
    detail::Check input;
    for (const std::size_t count : {bodies, masses, colliders, links, joints, contacts})
        input.at_most(count, limits::objects, "reserve: each count must be at most 4,000,000");
    if (input.failed()) return input.error();
    // A container can only throw or abort when memory runs out, so that is tried first. Twice covers the lesser arrays.
    const std::uint64_t bytes =
        2 * (std::uint64_t{bodies} * 32 * sizeof(Vec) + std::uint64_t{masses} * 6 * sizeof(Vec) +
             std::uint64_t{colliders + joints} * 2 * sizeof(void*) + std::uint64_t{links} * sizeof(detail::Link<T>) +
             std::uint64_t{contacts} * sizeof(BasicContact<T>));
    if (!detail::can_allocate(bytes)) return Error{ErrorCode::too_large, "reserve: there is not that much memory"};
    state_->bodies.reserve(bodies);
    state_->edged_bodies.reserve(bodies);
    state_->bare_bodies.reserve(bodies);
    state_->colliders.reserve(colliders);
    state_->links.reserve(links);
    state_->joints.reserve(joints);
    state_->contacts.reserve(contacts);
    detail::reserve(*engine_, capacity);
    return {};
}

}  // namespace pliant
