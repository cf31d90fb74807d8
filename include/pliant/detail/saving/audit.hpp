#pragma once

#include <concepts>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/liquid/edits.hpp>
#include <pliant/detail/state/validate.hpp>

namespace pliant::detail {

/// Checks that a state which was read has all that the rest of the library takes for granted. Its numbers are finite.
/// Those that change as it runs may be far past what a call would accept.
template <Scalar T>
class Audit {
public:
    Audit(const State<T>& state, Check& check) : state_(state), check_(check) {}

    void run() {
        validate(check_, state_.settings);
        expect(state_.time >= 0 && state_.stability_limit > 0, "load: the time or the stability limit is negative");
        audit_all(state_.bodies);
        audit_all(state_.colliders);
        audit_all(state_.links);
        audit_all(state_.joints);
        audit_all(state_.grabs);
        audit_all(state_.tile_maps);
        audit_all(state_.pools);
        audit_liquids();
        if (check_.failed()) return;
        audit_lists(state_.links, &Body<T>::links,
                    [](const Link<T>& link) { return std::pair(link.ends[0].body, link.ends[1].body); });
        audit_lists(state_.joints, &Body<T>::joints,
                    [](const Joint<T>& joint) { return std::pair(joint.anchors[0].body, joint.anchors[1].body); });
        audit_lists(state_.grabs, &Body<T>::grabs, [](const Grab<T>& grab) { return std::pair(grab.body, BodyId{}); });
        audit_lists(state_.colliders, &Body<T>::sensors,
                    [](const Collider<T>& sensor) { return std::pair(sensor.def.carrier, BodyId{}); });
        audit_contacts();
    }

private:
    static constexpr const char* too_far = "load: a place, a length, a speed or an angle is out of range";
    static constexpr const char* negative = "load: a mass, a stiffness, a size or a rate is negative";
    static constexpr const char* no_such_mass = "load: a part names a mass or a body that is not there";

    void expect(bool holds, const char* otherwise) { check_.that(holds, ErrorCode::bad_data, otherwise); }

    template <class... Values>
    void bounded(Values... values) {
        (check_.bounded(values, too_far, limits::strength), ...);
    }

    void bounded(const std::vector<V2<T>>& points) {
        for (const V2<T> point : points) bounded(point);
    }

    template <class... Values>
    void not_negative(Values... values) {
        expect(((values >= 0) && ...), negative);
    }

    [[nodiscard]] bool has_mass(BodyId body, MassIndex mass) const {
        return state_.bodies.contains(body) && mass < state_.bodies[body].masses.size();
    }

    template <class Key, class Value>
    void audit_all(const SlotMap<Key, Value>& things) {
        for (const Key key : things.keys()) {
            if (check_.failed()) return;
            check_.at(key.index);
            audit(things[key]);
        }
        check_.at({});
    }

    void audit(const Body<T>& body) {
        const Masses<T>& masses = body.masses;
        const std::size_t count = masses.size();
        const auto is_whole = [&](const auto&... arrays) { return ((arrays.size() == count) && ...); };
        expect(count > 0 && count <= limits::masses &&
                   is_whole(masses.positions, masses.previous, masses.velocities, masses.rest, masses.home,
                            masses.inverse_mass, masses.radius) &&
                   (body.forces.empty() || is_whole(body.forces)) &&
                   (body.morph.rest.empty() || is_whole(body.morph.rest)),
               "load: a body's lists don't have an entry for each of its masses");
        if (check_.failed()) return;
        for (const auto* points : {&masses.positions, &masses.previous, &masses.velocities, &masses.rest, &masses.home})
            bounded(*points);
        for (std::size_t i = 0; i < count; ++i) {
            expect(masses.mass[i] > 0 && masses.inverse_mass[i] >= 0, negative);
            check_.not_negative(masses.radius[i], too_far, limits::strength);
        }
        bounded(body.morph.rest);
        bounded(body.origin, body.angle, body.previous_angle, body.spin, body.rotation);
        not_negative(body.area_stiffness, body.shape_stiffness, body.wobble_damping, body.frequency, body.solid_lag,
                     body.pressure, body.least_size, body.morph.growth, body.drives.max_force, body.drives.max_torque);
        validate(check_, body.def);
        if (body.elasticity) {
            not_negative(body.elasticity->youngs_modulus);
            validate(check_, BasicElasticity<T>{1, body.elasticity->poissons_ratio});
        }
        for (const SpringId id : body.springs.keys()) audit(body.springs[id], count);
        for (const auto& bend : body.bends) audit(bend, count);
        for (const auto& triangle : body.triangles) audit(triangle, count);
        audit_rings(body);
        audit_history(body);
    }

    template <Element E>
    void audit(const Record<E, T>& record, std::size_t mass_count) {
        for (std::size_t i = 0; i < E::arity; ++i)
            expect(record.masses[i] < mass_count && record.masses[i] != record.masses[(i + 1) % E::arity],
                   no_such_mass);
        not_negative(record.stiffness, record.damping, record.breaking_tension);
    }

    void audit_rings(const Body<T>& body) {
        constexpr const char* bad_ring = "load: a body's rings don't each have three points or more";
        std::size_t begin = 0;
        for (const std::size_t end : body.ring_ends) {
            expect(end > begin && end - begin >= 3, bad_ring);
            begin = end;
        }
        expect(begin == body.ring_points.size(), bad_ring);
        for (const MassIndex mass : body.ring_points) expect(mass < body.masses.size(), no_such_mass);
    }

    void audit_history(const Body<T>& body) {
        constexpr const char* bad_pace = "load: a body's substeps or its matrix are out of range";
        const Pace<T>& pace = body.prepared.pace;
        for (const int substeps : {pace.substeps, pace.least_substeps, pace.strained_substeps, pace.band.value_or(0)})
            expect(substeps >= 0 && substeps <= limits::substeps, bad_pace);
        const std::size_t posed = body.prepared.effective_mass.pose.positions.size();
        expect(pace.slowing >= 1 && (body.stale || !pace.band || posed == 0 || posed == body.masses.size()), bad_pace);
        not_negative(pace.substep_rate, pace.unstrained_rate, body.prepared.drag, body.prepared.squash_energy);
    }

    void audit(const Collider<T>& collider) {
        BasicColliderDef<T> def = collider.def;
        bounded(std::exchange(def.position, {}), std::exchange(def.angle, T(0)));
        if (!def.carrier) bounded(std::exchange(def.velocity, {}), std::exchange(def.spin, T(0)));
        validate(check_, def);
        const Path<T>& path = collider.path;
        expect(path.points.size() >= (path.filled ? 3U : 1U) && path.points.size() <= limits::points &&
                   (path.closed || !path.filled) && (path.filled || !def.erasable),
               "load: a collider's points don't make its shape");
        bounded(path.points);
        check_.not_negative(path.radius, too_far, limits::strength);
        for (const Pose<T>& pose : {collider.previous, collider.pose, collider.next, collider.mount})
            bounded(pose.center, pose.rotation);
        const Patch& patch = collider.patch;
        expect(!patch.map || (state_.tile_maps.contains(patch.map) && -limits::picture_side <= patch.left &&
                              patch.left < patch.right && patch.right <= limits::picture_side &&
                              -limits::picture_side <= patch.top && patch.top < patch.bottom &&
                              patch.bottom <= limits::picture_side),
               "load: a collider's tiles are not in any tile map");
    }

    void audit(const Link<T>& link) {
        validate(check_, link.def);
        not_negative(link.length);
        const auto [a, b] = link.ends;
        expect(has_mass(a.body, a.mass) && has_mass(b.body, b.mass) && a != b, no_such_mass);
    }

    void audit(const Joint<T>& joint) {
        expect(joint.kind <= JointKind::distance && joint.anchors[0].body != joint.anchors[1].body,
               "load: a joint is of no known kind, or doesn't join two bodies");
        for (const Anchor<T>& anchor : joint.anchors) {
            expect(anchor.body ? !anchor.masses.empty() : anchor.masses.empty() && anchor.body == BodyId{},
                   no_such_mass);
            for (const MassIndex mass : anchor.masses) expect(has_mass(anchor.body, mass), no_such_mass);
            bounded(anchor.offset);
        }
        for (const Freedom<T>* freedom : {&joint.turning, &joint.sliding}) {
            const BasicLimits<T> range = freedom->limits.value_or(BasicLimits<T>{});
            const BasicJointSpring<T> spring = freedom->spring.value_or(BasicJointSpring<T>{});
            not_negative(range.upper - range.lower, spring.frequency, spring.damping_ratio, freedom->strength);
        }
        bounded(joint.twist, joint.axis, joint.angle);
        not_negative(joint.rest_length, joint.breaking_force.value_or(0));
    }

    void audit(const Grab<T>& grab) {
        validate(check_, grab.def);
        bounded(grab.offset, grab.target);
        expect(!grab.holds.empty(), no_such_mass);
        for (const Hold<T>& hold : grab.holds) expect(has_mass(grab.body, hold.mass), no_such_mass);
    }

    void audit(const BasicTileMapDef<T>& map) { validate(check_, map); }

    void audit(const Pool<T>& pool) {
        validate(check_, pool.def);
        bounded(pool.points);
        expect(pool.points.size() >= 3, "load: a pool has fewer than three points");
    }

    void audit_liquids() {
        const Liquids<T>& liquids = state_.liquids;
        const auto ids = liquids.kinds.keys();
        const auto count = static_cast<std::size_t>(std::distance(ids.begin(), ids.end()));
        expect(count == liquids.kinds.size() && count <= (std::floating_point<T> ? limits::liquids : 0) &&
                   liquids.particle_count() <= limits::particles,
               "load: it has more liquids or particles than a world can");
        if (check_.failed()) return;
        validate(check_, liquids, state_.settings);
        for (const LiquidId id : ids) {
            for (const Particle<T>& particle : liquids.kinds[id].particles) {
                bounded(particle.position);
                bounded(particle.travel, particle.velocity);
                for (const V2<T> parts : particle.color)
                    check_.bounded(parts, "load: a particle's color is out of range", 512);
            }
        }
    }

    /// Each body must list just those `things` that name it, and each once.
    template <class Key, class Value, class BodiesOf>
    void audit_lists(const SlotMap<Key, Value>& things, std::vector<Key> Body<T>::*list, BodiesOf bodies_of) {
        std::vector<std::pair<BodyId, Key>> named, listed;
        for (const Key key : things.keys()) {
            const auto [first, second] = bodies_of(things[key]);
            if (first) named.emplace_back(first, key);
            if (second && second != first) named.emplace_back(second, key);
        }
        for (const BodyId id : state_.bodies.keys()) {
            for (const Key key : state_.bodies[id].*list) listed.emplace_back(id, key);
        }
        sort(named);
        sort(listed);
        expect(named == listed, "load: the bodies don't list the links, joints, grabs and sensors that name them");
    }

    /// What they name may be gone.
    void audit_contacts() {
        const auto had = [](const auto& things, auto id) { return id.index < things.slot_count(); };
        for (const BasicContact<T>& contact : state_.contacts) {
            expect(had(state_.bodies, contact.body) &&
                       (contact.other ? had(state_.bodies, contact.other) && !contact.collider
                                      : had(state_.colliders, contact.collider)),
                   "load: a contact names a body or a collider that never was");
        }
        for (const Overlap<T>& overlap : state_.overlaps)
            expect(overlap.stalls >= 0 && overlap.stalls <= Tuning<T>::most_stalls, "load: an overlap is out of range");
    }

    const State<T>& state_;
    Check& check_;
};

}  // namespace pliant::detail
