#pragma once

#include <array>

#include "fuzz/makers.hpp"

namespace fuzz {

template <class Value>
bool done(const Value& result) {
    return result.has_value();
}

/// The calls that change a body. Each returns whether it was accepted.
class BodyCalls {
public:
    explicit BodyCalls(std::span<const std::uint8_t> bytes) : any_(bytes) {}

    bool push() {
        const BodyView body = any_body();
        const MassView mass = body.mass_at(any_mass_of(body).mass);
        const Vec2 vector = any_.point(20);
        const float amount = any_.number(-20, 20);
        switch (any_.below(14)) {
            case 0:
                return done(body.apply_force(vector));
            case 1:
                return done(body.apply_force(vector, any_.point()));
            case 2:
                return done(body.apply_torque(amount));
            case 3:
                return done(body.apply_impulse(vector));
            case 4:
                return done(body.apply_impulse(vector, any_.point()));
            case 5:
                return done(body.set_velocity(vector));
            case 6:
                return done(body.set_spin(amount));
            case 7:
                return done(body.drive_velocity(vector, amount, any_.point()));
            case 8:
                return done(body.drive_spin(amount, any_.number(0, 50)));
            case 9:
                return done(body.drive_angle(amount, any_.number(0, 50)));
            case 10:
                return done(mass.apply_force(vector));
            case 11:
                return done(mass.apply_impulse(vector));
            case 12:
                return done(mass.set_velocity(vector));
            default:
                return done(blast(world_, {any_.point(), any_.number(0, 3), amount}));
        }
    }

    bool change() {
        const BodyView body = any_body();
        const float amount = any_.number(0, 2);
        switch (any_.below(25)) {
            case 20:
                return done(grow_connected(world_, body.id(), amount, any_.maybe(0, 0.2f).value_or(0)));
            case 21:
                return done(any_.flag() ? body.set_locked_rotation(any_.flag())
                                        : body.set_rolling_resistance(any_.maybe(0, 1)));
            case 22:
                return done(body.drop_through());
            case 23:
            case 24: {
                const SpringId spring{any_.below(8), 1};
                return done(any_.flag() ? body.set_rest_length(spring, amount) : body.set_stiffness(spring, amount));
            }
            case 0:
                return done(body.teleport(any_.point(), amount));
            case 1:
                return done(teleport_connected(world_, body.id(), any_.point(), amount));
            case 2:
                return done(body.mirror());
            case 3:
                return done(mirror_connected(world_, body.id()));
            case 4:
                return done(body.reset_shape());
            case 5:
                return done(body.scale(amount));
            case 6:
                return done(body.set_pinned(any_.flag()));
            case 7:
                return done(body.set_enabled(any_.flag()));
            case 8:
                return done(body.grow(amount, any_.number(0, 0.2f)));
            case 9:
                return done(body.morph(any_.points(body.mass_count()), amount / 10));
            case 10:
                return done(body.set_material(any_material(any_)));
            case 11:
                return done(body.set_mass(amount));
            case 12:
                return done(any_.flag() ? body.set_friction(amount) : body.set_restitution(amount));
            case 13:
                return done(any_.flag() ? body.set_adhesion(amount) : body.set_pressure(100 * amount));
            case 14:
                return done(body.set_gravity_scale(amount));
            case 15:
                return done(any_.flag() ? body.set_reports_touches(any_.flag()) : body.set_user(any_.byte()));
            case 16:
                return done(body.set_drag(amount));
            case 17:
                return done(body.set_tearing_strain(amount / 4));
            case 18:
                return done(body.set_plasticity(any_plasticity(any_)));
            default:
                return done(body.set_filter(any_filter(any_)));
        }
    }

    bool rebuild() {
        const BodyView body = any_body();
        const std::array at{any_mass_of(body).mass, any_mass_of(body).mass};
        switch (any_.below(8)) {
            case 6:
                return done(body.add_masses(std::array{any_mass(any_), any_mass(any_)}));
            case 7:
                return done(body.remove_masses(at));
            case 0:
                return done(body.add_mass(any_mass(any_)));
            case 1:
                return done(body.remove_mass(at[0]));
            case 2:
                return done(body.add_spring(at[0], at[1], any_spring(any_)));
            case 3:
                return done(body.remove_spring({at[0], any_.index(4)}));
            case 4:
                return done(body.mass_at(at[0]).set_position(any_.point()));
            default:
                return done(body.mass_at(at[0]).set_pinned(any_.flag()));
        }
    }

    bool operate() {
        const BodyView body = any_body();
        const Vec2 a = body.center() + any_.point(1);
        const Vec2 b = any_.point();
        switch (any_.below(8)) {
            case 0:
                return done(erase(world_, Circle{a, any_.number(0, 1)}));
            case 1:
                return done(erase(world_, Aabb{a, a + b}));
            case 2:
                return done(erase(world_, Polygon{any_.points(any_.below(6))}));
            case 3:
                return done(split(world_, body.id(), any_.count(2, 5)));
            case 4:
                return done(merge(world_, body.id(), any_id()));
            case 5:
                return done(cut(world_, Segment{body.mass_at(any_mass_of(body).mass).position(), a}));
            default:
                return done(cut(world_, Segment{a - b, a + b}, {~any_.below(2)}));
        }
    }

protected:
    BodyId any_id() { return any_.id(world_.bodies()); }
    BodyView any_body() { return world_.body(any_id()); }
    MassRef any_mass_of(BodyView body) { return {body.id(), any_.index(body.mass_count())}; }

    Choices any_;
    World world_;
};

}  // namespace fuzz
