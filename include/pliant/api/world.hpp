#pragma once

#include <span>
#include <utility>

#include <pliant/api/body_view.hpp>
#include <pliant/api/collider_view.hpp>
#include <pliant/api/events.hpp>
#include <pliant/api/executor.hpp>
#include <pliant/api/joint_view.hpp>
#include <pliant/api/link_view.hpp>
#include <pliant/api/liquid.hpp>
#include <pliant/api/pool.hpp>
#include <pliant/integrators/integrator.hpp>

namespace pliant {

namespace detail {

template <Scalar T>
struct Engine;

template <Scalar T>
void step(Engine<T>& engine, State<T>& state);
template <Scalar T>
void reserve(Engine<T>& engine, const Capacity& capacity);

}  // namespace detail

/// Bodies, colliders and what joins them, stepped through time. A world is a value: a copy has the same future.
template <Scalar T>
class BasicWorld {
    using Vec = BasicVec2<T>;

public:
    BasicWorld() = default;

    /// Refused if a setting is out of range. A default `World` needs no such call.
    static Result<BasicWorld> create(const BasicWorldDef<T>& def = {});

    /// Advances by one `time_step`.
    StepReport step();

    // Settings.

    [[nodiscard]] const BasicWorldDef<T>& settings() const;

    /// Wakes every body, and has the next step prepare each anew.
    Status set_settings(const BasicWorldDef<T>& def);

    /// m/s^2. It is cheap enough to call at every step.
    Status set_gravity(Vec gravity);
    /// m/s. It is cheap enough to call at every step.
    Status set_wind(Vec wind);

    /// Refused only if the integrator declares a stability limit that isn't positive.
    template <Integrator<T> I>
    Status set_integrator(I integrator) {
        return use_integrator(detail::AnyIntegrator<T>(std::move(integrator)));
    }

    /// Lets `step` use the executor's threads, with the same result to the bit. Null, the default, means none. The
    /// world doesn't own it. A copy of the world starts without one, and assigning to the world leaves it in place.
    void set_executor(Executor* executor);

    /// Makes room ahead of time, so that the world's own lists needn't grow during play.
    Status reserve(const Capacity& capacity);

    // Bodies.

    /// The body has its own copy of all that the blueprint says.
    Result<BodyId> add_body(const BasicBlueprint<T>& blueprint, const BasicBodyDef<T>& def = {});

    /// Passes on a builder's error.
    Result<BodyId> add_body(const Result<BasicBlueprint<T>>& blueprint, const BasicBodyDef<T>& def = {});

    /// Its links, joints, grabs and sensors go with it.
    Status remove_body(BodyId id);

    /// A view, which converts to false if the id is stale.
    [[nodiscard]] BasicBodyView<T> body(BodyId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicConstBodyView<T> body(BodyId id) const { return {state_.get(), id}; }
    /// The same as `body(ref.body).mass_at(ref.mass)`.
    [[nodiscard]] BasicMassView<T> mass_at(MassRef ref) { return {state_.get(), ref}; }
    [[nodiscard]] BasicMassView<T, false> mass_at(MassRef ref) const { return {state_.get(), ref}; }

    /// A range of ids, with `size()`. Bodies may be added and removed while it is walked.
    [[nodiscard]] detail::Keys<BodyId> bodies() const;

    // Colliders.

    Result<ColliderId> add_collider(const BasicSegment<T>& shape, const BasicColliderDef<T>& def = {});
    Result<ColliderId> add_collider(const BasicAabb<T>& shape, const BasicColliderDef<T>& def = {});
    Result<ColliderId> add_collider(const BasicCircle<T>& shape, const BasicColliderDef<T>& def = {});
    Result<ColliderId> add_collider(const BasicCapsule<T>& shape, const BasicColliderDef<T>& def = {});
    Result<ColliderId> add_collider(const BasicPolygon<T>& shape, const BasicColliderDef<T>& def = {});
    Result<ColliderId> add_collider(const BasicChain<T>& shape, const BasicColliderDef<T>& def = {});

    /// One of a tile map takes its tiles with it.
    Status remove_collider(ColliderId id);

    [[nodiscard]] BasicColliderView<T> collider(ColliderId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicColliderView<T, false> collider(ColliderId id) const { return {state_.get(), id}; }
    [[nodiscard]] detail::Keys<ColliderId> colliders() const;

    // Links.

    /// Joins two masses, of one body or of two. A solid link costs a pass over its body, to add or to remove.
    Result<LinkId> add_link(MassRef a, MassRef b, const BasicLinkDef<T>& def = {});

    Status remove_link(LinkId id);

    [[nodiscard]] BasicLinkView<T> link(LinkId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicLinkView<T, false> link(LinkId id) const { return {state_.get(), id}; }
    [[nodiscard]] detail::Keys<LinkId> links() const;

    // Joints.

    /// One of the two ids may be null, for the world.
    Result<JointId> add_joint(BodyId first, BodyId second, const BasicPinJoint<T>& def);
    Result<JointId> add_joint(BodyId first, BodyId second, const BasicWeldJoint<T>& def);
    Result<JointId> add_joint(BodyId first, BodyId second, const BasicWheelJoint<T>& def);
    Result<JointId> add_joint(BodyId first, BodyId second, const BasicSliderJoint<T>& def);
    Result<JointId> add_joint(BodyId first, BodyId second, const BasicDistanceJoint<T>& def);

    Status remove_joint(JointId id);

    [[nodiscard]] BasicJointView<T> joint(JointId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicJointView<T, false> joint(JointId id) const { return {state_.get(), id}; }
    [[nodiscard]] detail::Keys<JointId> joints() const;

    // Grabs.

    /// Takes hold of a body at `point`, and holds it there until the grab is moved.
    Result<GrabId> add_grab(BodyId id, Vec point, const BasicGrabDef<T>& def = {});

    /// The body is pulled toward `target` from now on.
    Status move_grab(GrabId id, Vec target);

    Status remove_grab(GrabId id);

    // Liquids.

    /// It has no particles yet.
    template <class Number = T>
    Result<LiquidId> add_liquid(const BasicLiquidDef<T>& def = {}) {
        static_assert(std::floating_point<Number>, "liquids need a world of float or double");
        return add_checked_liquid(def);
    }

    /// Its particles go with it.
    Status remove_liquid(LiquidId id);

    [[nodiscard]] BasicLiquidView<T> liquid(LiquidId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicLiquidView<T, false> liquid(LiquidId id) const { return {state_.get(), id}; }
    [[nodiscard]] detail::Keys<LiquidId> liquids() const;

    // Pools.

    /// The shape must have an area. A round one becomes a polygon, and a collider's is copied from where it is now.
    Result<PoolId> add_pool(BasicShapeRef<T> shape, const BasicPoolDef<T>& def = {});

    Status remove_pool(PoolId id);

    [[nodiscard]] BasicPoolView<T> pool(PoolId id) { return {state_.get(), id}; }
    [[nodiscard]] BasicPoolView<T, false> pool(PoolId id) const { return {state_.get(), id}; }
    [[nodiscard]] detail::Keys<PoolId> pools() const;

    // Readings.

    /// s, simulated so far.
    [[nodiscard]] T time() const;
    /// Of the last step.
    [[nodiscard]] const StepReport& report() const;
    /// Of the last step that this very object ran.
    [[nodiscard]] Profile profile() const;
    /// Those of the last `step`; or of all the steps, if any, of the last `Clock::advance` or `run_for`.
    [[nodiscard]] const BasicEvents<T>& events() const;
    /// Those of the last step, and those that sleeping bodies fell asleep with.
    [[nodiscard]] std::span<const BasicContact<T>> contacts() const;

    /// Of all bodies and liquids.
    [[nodiscard]] BasicEnergy<T> energy() const;

private:
    friend detail::Inside;

    Result<LiquidId> add_checked_liquid(const BasicLiquidDef<T>& def);
    Status use_integrator(const detail::AnyIntegrator<T>& integrator);
    Status set_field(Vec BasicWorldDef<T>::*field, Vec value);

    detail::Indirect<detail::State<T>> state_;
    detail::Indirect<detail::Engine<T>> engine_;
};

using World = BasicWorld<float>;

}  // namespace pliant
