#pragma once

#include <span>
#include <utility>

#include <pliant/integrators/symplectic_euler.hpp>
#include <pliant/world/body_view.hpp>
#include <pliant/world/collider_view.hpp>
#include <pliant/world/joint_view.hpp>
#include <pliant/world/link_view.hpp>
#include <pliant/world/step.hpp>

namespace pliant {

/// Bodies, colliders and what joins them, stepped through time. A world is a value: a copy has the same future.
template <Scalar T>
class BasicWorld {
    using Vec = BasicVec2<T>;

public:
    BasicWorld() = default;

    /// Refused if a setting is out of range. A default `World` needs no such call.
    static Result<BasicWorld> create(const BasicWorldDef<T>& def = {}) {
        BasicWorld world;
        if (const Status status = world.set_settings(def); !status) return status.error();
        return world;
    }

    /// Advances by one `time_step`.
    StepReport step();

    // Settings.

    [[nodiscard]] const BasicWorldDef<T>& settings() const { return state_.settings; }

    /// Wakes every body, and has the next step prepare each anew.
    Status set_settings(const BasicWorldDef<T>& def) {
        if (const Status status = detail::validated(def); !status) return status;
        state_.settings = def;
        for (const BodyId id : bodies()) detail::mark_changed(state_.bodies[id]);
        return {};
    }

    /// m/s^2. It is cheap enough to call at every step.
    Status set_gravity(Vec gravity) { return set_field(&BasicWorldDef<T>::gravity, gravity); }
    /// m/s. It is cheap enough to call at every step.
    Status set_wind(Vec wind) { return set_field(&BasicWorldDef<T>::wind, wind); }

    /// Refused only if the integrator declares a stability limit that isn't positive.
    template <Integrator<T> I>
    Status set_integrator(I integrator) {
        const detail::AnyIntegrator<T> any(std::move(integrator));
        detail::Check check;
        if (check.positive(any.stability_limit, "integrator: the stability limit must be positive").failed())
            return check.error();
        integrator_ = any;
        state_.stability_limit = any.stability_limit;
        return set_settings(settings());
    }

    /// Lets `step` use the executor's threads, with the same result to the bit. Null, the default, means none. The
    /// world doesn't own it. A copy of the world starts without one, and assigning to the world leaves it in place.
    void set_executor(Executor* executor) { executor_.value = executor; }

    /// Makes room ahead of time, so that the world's own lists needn't grow during play.
    Status reserve(const Capacity& capacity);

    // Bodies.

    /// The body has its own copy of all that the blueprint says.
    Result<BodyId> add_body(const BasicBlueprint<T>& blueprint, const BasicBodyDef<T>& def = {}) {
        if (const Status status = detail::validated(blueprint, def); !status) return status.error();
        if (is_full(state_.bodies, 1) || is_full(state_.links, blueprint.links.size())) return full;
        return detail::add_body(state_, blueprint, def);
    }

    /// Passes on a builder's error.
    Result<BodyId> add_body(const Result<BasicBlueprint<T>>& blueprint, const BasicBodyDef<T>& def = {}) {
        return blueprint ? add_body(*blueprint, def) : blueprint.error();
    }

    /// Its links, joints and grabs go with it.
    Status remove_body(BodyId id) {
        if (!body(id)) return detail::stale_body;
        detail::remove_body(state_, id);
        return {};
    }

    /// A view, which converts to false if the id is stale.
    [[nodiscard]] BasicBodyView<T> body(BodyId id) { return {&state_, id}; }
    [[nodiscard]] BasicConstBodyView<T> body(BodyId id) const { return {&state_, id}; }
    /// The same as `body(ref.body).mass_at(ref.mass)`.
    [[nodiscard]] BasicMassView<T> mass_at(MassRef ref) { return {&state_, ref}; }
    [[nodiscard]] BasicMassView<T, false> mass_at(MassRef ref) const { return {&state_, ref}; }

    /// A range of ids, with `size()`. Bodies may be added and removed while it is walked.
    [[nodiscard]] auto bodies() const { return state_.bodies.keys(); }

    // Colliders.

    /// `shape` is a `Segment`, `Aabb`, `Circle`, `Capsule`, `Polygon` or `Chain`.
    template <detail::ColliderShape<T> Shape>
    Result<ColliderId> add_collider(const Shape& shape, const BasicColliderDef<T>& def = {}) {
        if (const Status status = detail::validated(def); !status) return status.error();
        if (is_full(state_.colliders, 1)) return full;
        const Result<detail::Path<T>> path = detail::path_of(shape);
        if (!path) return path.error();
        return detail::add_collider(state_, *path, def);
    }

    Status remove_collider(ColliderId id) {
        if (!collider(id)) return detail::stale_collider;
        detail::withdraw(state_, state_.colliders[id]);
        state_.colliders.erase(id);
        return {};
    }

    [[nodiscard]] BasicColliderView<T> collider(ColliderId id) { return {&state_, id}; }
    [[nodiscard]] BasicColliderView<T, false> collider(ColliderId id) const { return {&state_, id}; }
    [[nodiscard]] auto colliders() const { return state_.colliders.keys(); }

    // Links.

    /// Joins two masses, of one body or of two.
    Result<LinkId> add_link(MassRef a, MassRef b, const BasicLinkDef<T>& def = {}) {
        detail::Check check = detail::check_mass(state_, a);
        if (!check.failed()) check = detail::check_mass(state_, b);
        detail::validate(check.at({}).that(a != b, ErrorCode::bad_index, detail::bad_link_index), def)
            .that(!def.solid || a.body == b.body, ErrorCode::bad_shape,
                  "link: only a link within one body can be solid");
        if (check.failed()) return check.error();
        if (is_full(state_.links, 1)) return full;
        return detail::add_link(state_, a, b, def);
    }

    Status remove_link(LinkId id) {
        if (!link(id)) return detail::stale_link;
        detail::remove_link(state_, id);
        return {};
    }

    [[nodiscard]] BasicLinkView<T> link(LinkId id) { return {&state_, id}; }
    [[nodiscard]] BasicLinkView<T, false> link(LinkId id) const { return {&state_, id}; }
    [[nodiscard]] auto links() const { return state_.links.keys(); }

    // Joints.

    /// `def` is a `PinJoint`, `WeldJoint` or `WheelJoint`. One of the two ids may be null, for the world.
    template <detail::JointDef<T> Def>
    Result<JointId> add_joint(BodyId first, BodyId second, const Def& def) {
        if ((first && !body(first)) || (second && !body(second))) return detail::stale_body;
        if (first == second)
            return Error{ErrorCode::bad_shape, "joint: it needs two different bodies, or one and the world"};
        for (const BodyId id : {first, second}) {
            if (body(id).mass_count() == 1 && !body(id).is_rigid())
                return Error{ErrorCode::bad_shape, "joint: a lone mass has no angle; use a link"};
        }
        if (const Status status = detail::validated(def); !status) return status.error();
        if (is_full(state_.joints, 1)) return full;
        return detail::add_joint(state_, first, second, def);
    }

    Status remove_joint(JointId id) {
        if (!joint(id)) return detail::stale_joint;
        detail::remove_joint(state_, id);
        return {};
    }

    [[nodiscard]] BasicJointView<T> joint(JointId id) { return {&state_, id}; }
    [[nodiscard]] BasicJointView<T, false> joint(JointId id) const { return {&state_, id}; }
    [[nodiscard]] auto joints() const { return state_.joints.keys(); }

    // Grabs.

    /// Takes hold of a body at `point`, and holds it there until the grab is moved.
    Result<GrabId> add_grab(BodyId id, Vec point, const BasicGrabDef<T>& def = {}) {
        detail::Check check = detail::check_body(state_, id);
        if (detail::validate(check, def).bounded(point, bad_grab_point).failed()) return check.error();
        if (is_full(state_.grabs, 1)) return full;
        detail::Body<T>& held = state_.bodies[id];
        const GrabId grab = state_.grabs.insert({.body = id, .def = def, .holds = {}, .target = point});
        detail::take_hold(held, point - held.origin, state_.grabs[grab]);
        held.grabs.push_back(grab);
        detail::wake(held);
        return grab;
    }

    /// The body is pulled toward `target` from now on.
    Status move_grab(GrabId id, Vec target) {
        if (!state_.grabs.contains(id)) return detail::stale_grab;
        if (detail::Check check; check.bounded(target, bad_grab_point).failed()) return check.error();
        if (std::exchange(state_.grabs[id].target, target) != target)
            detail::wake(state_.bodies[state_.grabs[id].body]);
        return {};
    }

    Status remove_grab(GrabId id) {
        if (!state_.grabs.contains(id)) return detail::stale_grab;
        detail::remove_grab(state_, id);
        return {};
    }

    // Readings.

    /// s, simulated so far.
    [[nodiscard]] T time() const { return static_cast<T>(state_.time); }
    /// Of the last step.
    [[nodiscard]] const StepReport& report() const { return state_.report; }
    /// Of the last step that this very object ran.
    [[nodiscard]] Profile profile() const { return stepper_.find() ? stepper_.find()->profile : Profile{}; }
    /// Those of the last `step`; or of all the steps, if any, of the last `Clock::advance` or `run_for`.
    [[nodiscard]] const BasicEvents<T>& events() const { return state_.events; }
    /// Those of the last step, and those that sleeping bodies fell asleep with.
    [[nodiscard]] std::span<const BasicContact<T>> contacts() const { return state_.contacts; }

    [[nodiscard]] BasicEnergy<T> energy() const {
        BasicEnergy<T> sum;
        for (const BodyId id : bodies()) {
            const auto [kinetic, elastic, gravitational] = body(id).energy();
            sum = {sum.kinetic + kinetic, sum.elastic + elastic, sum.gravitational + gravitational};
        }
        return sum;
    }

private:
    friend detail::Inside;

    static constexpr Error full{ErrorCode::too_large,
                                "world: it has too many bodies, colliders, links, joints or grabs"};
    static constexpr const char* bad_grab_point = "grab: the point must be finite and in range";

    template <class Slots>
    static bool is_full(const Slots& slots, std::size_t more) {
        return slots.size() + more > limits::objects;
    }

    Status set_field(Vec BasicWorldDef<T>::*field, Vec value) {
        BasicWorldDef<T> def = settings();
        def.*field = value;
        if (const Status status = detail::validated(def); !status || value == settings().*field) return status;
        state_.settings = def;
        for (const BodyId id : bodies()) detail::wake(state_.bodies[id]);
        return {};
    }

    detail::State<T> state_;
    detail::AnyIntegrator<T> integrator_{SymplecticEuler{}};
    detail::Scratch<detail::Stepper<T>> stepper_;
    detail::Uncopied<Executor*> executor_;
};

template <Scalar T>
StepReport BasicWorld<T>::step() {
    stepper_.get().step(state_, integrator_, detail::Team(executor_.value));
    return state_.report;
}

template <Scalar T>
Status BasicWorld<T>::reserve(const Capacity& capacity) {
    const auto [bodies, masses, colliders, links, joints, contacts] = capacity;
    detail::Check check;
    for (const std::size_t count : {bodies, masses, colliders, links, joints, contacts})
        check.at_most(count, limits::objects, "reserve: each count must be at most 4,000,000");
    if (check.failed()) return check.error();
    state_.bodies.reserve(bodies);
    state_.edged_bodies.reserve(bodies);
    state_.bare_bodies.reserve(bodies);
    state_.colliders.reserve(colliders);
    state_.links.reserve(links);
    state_.joints.reserve(joints);
    state_.contacts.reserve(contacts);
    stepper_.get().reserve(capacity);
    return {};
}

using World = BasicWorld<float>;

}  // namespace pliant

// The solver is most of the library's compile time. Define PLIANT_EXTERN_TEMPLATES in every file of a program, and
// write PLIANT_INSTANTIATE(float); in one of them, to compile it only there.
#define PLIANT_INSTANTIATE(T) PLIANT_SOLVER_TEMPLATES(template, T)
// For another scalar than float and double, write this in the other files.
#define PLIANT_DECLARE_INSTANCE(T) PLIANT_SOLVER_TEMPLATES(extern template, T)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and types.
#define PLIANT_SOLVER_TEMPLATES(TEMPLATE, T) \
    TEMPLATE class pliant::Substep<T>;       \
    TEMPLATE pliant::StepReport pliant::BasicWorld<T>::step()
// NOLINTEND(bugprone-macro-parentheses)

#ifdef PLIANT_EXTERN_TEMPLATES
PLIANT_DECLARE_INSTANCE(float);
PLIANT_DECLARE_INSTANCE(double);
#endif
