#pragma once

#include <array>
#include <cstddef>

#include <pliant/api/debug_draw.hpp>
#include <pliant/api/world.hpp>
#include <pliant/detail/base/geometry/angle.hpp>

namespace pliant::detail {

template <Scalar T>
struct DebugDrawing {
    using BodyReader = BasicConstBodyView<T>;

    const BasicWorld<T>& world;
    const AnyPainter<T>& painter;
    const BasicDebugOptions<T>& options;

    void draw() const {
        for (const ColliderId id : world.colliders()) draw_collider(world.collider(id));
        for (const PoolId id : world.pools()) {
            if (options.sensors) draw_path(world.pool(id).points(), true, DebugKind::sensor, 0);
        }
        if (options.particles) draw_particles();
        for (const BodyId id : world.bodies()) {
            const BodyReader body = world.body(id);
            if (!body.is_enabled()) continue;
            if (options.bounds) draw_bounds(body.bounds());
            if (options.springs) draw_springs(body);
            if (options.springs) draw_stresses(body);
            if (options.outlines) draw_outline(body);
            if (options.masses) draw_masses(body);
        }
        if (options.links) draw_links();
        if (options.joints) draw_joints();
        if (options.contacts) draw_contacts();
    }

    template <class Points>
    void draw_path(const Points& points, bool closed, DebugKind kind, T value) const {
        for (std::size_t i = 1; i < points.size(); ++i) painter.line(points[i - 1], points[i], kind, value);
        if (closed) painter.line(points.back(), points.front(), kind, value);
    }

    /// The straight sides of a capsule.
    void draw_sides(V2<T> a, V2<T> b, T radius, DebugKind kind, T value) const {
        const V2<T> side = perp(normalized(b - a)) * radius;
        painter.line(a + side, b + side, kind, value);
        if (radius > 0) painter.line(a - side, b - side, kind, value);
    }

    void draw_collider(BasicColliderView<T, false> collider) const {
        if (!collider.is_enabled() || !(collider.is_sensor() ? options.sensors : options.colliders)) return;
        if (collider.carrier() && !world.body(collider.carrier()).is_enabled()) return;
        const DebugKind kind = collider.is_sensor() ? DebugKind::sensor : DebugKind::collider;
        const auto points = collider.points(options.blend);
        if (collider.radius() == 0) return draw_path(points, collider.is_closed(), kind, 0);
        for (const V2<T> point : points) painter.circle(point, collider.radius(), kind, T(0));
        if (points.size() > 1) draw_sides(points.front(), points.back(), collider.radius(), kind, 0);
    }

    void draw_particles() const {
        for (const LiquidId id : world.liquids()) {
            const auto positions = world.liquid(id).positions(options.blend);
            const auto velocities = world.liquid(id).velocities();
            for (std::size_t i = 0; i < positions.size(); ++i)
                painter.point(positions[i], DebugKind::particle, length(velocities[i]));
        }
    }

    void draw_bounds(const BasicAabb<T>& box) const {
        const std::array corners{box.lower, V2<T>{box.upper.x, box.lower.y}, box.upper,
                                 V2<T>{box.lower.x, box.upper.y}};
        draw_path(corners, true, DebugKind::bounds, 0);
    }

    void draw_springs(BodyReader body) const {
        const auto positions = body.positions(options.blend);
        for (const BasicSpringState<T> spring : body.springs()) {
            const T strain = spring.rest_length > 0 ? spring.length / spring.rest_length - 1 : 0;
            painter.line(positions[spring.masses[0]], positions[spring.masses[1]], DebugKind::spring, strain);
        }
    }

    /// Each triangle is drawn a little small, so that it has sides of its own.
    void draw_stresses(BodyReader body) const {
        constexpr T inset = T(0.2);
        const auto positions = body.positions(options.blend);
        const auto stresses = body.stresses();
        for (std::size_t i = 0; i < stresses.size(); ++i) {
            const auto [a, b, c] = body.triangles()[i];
            std::array corners{positions[a], positions[b], positions[c]};
            const V2<T> center = (corners[0] + corners[1] + corners[2]) / T(3);
            for (V2<T>& corner : corners) corner = lerp(corner, center, inset);
            draw_path(corners, true, DebugKind::stress, stresses[i].von_mises / body.elasticity()->youngs_modulus);
        }
    }

    void draw_outline(BodyReader body) const {
        constexpr DebugKind kind = DebugKind::outline;
        const T asleep = body.is_asleep() ? T(1) : T(0);
        const auto positions = body.positions(options.blend);
        const auto radius = [&](MassIndex mass) { return body.mass_at(mass).radius(); };
        const auto draw_strand = [&](MassIndex a, MassIndex b) {
            draw_sides(positions[a], positions[b], lesser(radius(a), radius(b)), kind, asleep);
        };

        for (std::size_t i = 0; i < body.ring_count(); ++i) draw_path(body.ring(i, options.blend), true, kind, asleep);
        for (const BasicSpringState<T> spring : body.springs()) {
            if (spring.solid) draw_strand(spring.masses[0], spring.masses[1]);
        }
        for (const LinkId id : body.links()) {
            if (const auto link = world.link(id); link.is_solid())
                draw_strand(link.ends()[0].mass, link.ends()[1].mass);
        }
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            if (radius(i) > 0) painter.circle(positions[i], radius(i), kind, asleep);
        }
        // Only a spoke shows that a ball turns.
        if (body.is_rigid() && body.mass_count() == 1) {
            painter.line(positions[0], positions[0] + direction(body.angle(options.blend)) * radius(0), kind, asleep);
        }
    }

    void draw_masses(BodyReader body) const {
        const auto positions = body.positions(options.blend);
        for (MassIndex i = 0; i < body.mass_count(); ++i) {
            const auto mass = body.mass_at(i);
            painter.point(positions[i], mass.is_pinned() ? DebugKind::pin : DebugKind::mass, mass.mass());
        }
    }

    void draw_links() const {
        for (const LinkId id : world.links()) {
            const auto link = world.link(id);
            const auto [first, second] = link.ends();
            if (!world.body(first.body).is_enabled() || !world.body(second.body).is_enabled()) continue;
            painter.line(world.mass_at(first).position(options.blend), world.mass_at(second).position(options.blend),
                         DebugKind::link, link.force());
        }
    }

    void draw_joints() const {
        const auto is_disabled = [&](BodyId id) { return id && !world.body(id).is_enabled(); };
        for (const JointId id : world.joints()) {
            const auto joint = world.joint(id);
            if (is_disabled(joint.bodies()[0]) || is_disabled(joint.bodies()[1])) continue;
            const T force = length(joint.force());
            const auto anchors = joint.anchors();
            painter.line(anchors[0], anchors[1], DebugKind::joint, force);
            for (const V2<T> anchor : anchors) painter.point(anchor, DebugKind::joint, force);
        }
    }

    void draw_contacts() const {
        const T normal_length = T(0.1) * world.settings().units_per_meter;
        for (const BasicContact<T>& contact : world.contacts()) {
            const T force = length(contact.force);
            painter.line(contact.point, contact.point + contact.normal * normal_length, DebugKind::contact, force);
            painter.point(contact.point, DebugKind::contact, force);
        }
    }
};

template <Scalar T>
void draw_world(const BasicWorld<T>& world, const AnyPainter<T>& painter, const BasicDebugOptions<T>& options) {
    DebugDrawing<T>{world, painter, options}.draw();
}

}  // namespace pliant::detail
