#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "fuzz/body_calls.hpp"

namespace fuzz {

inline constexpr std::size_t most_masses = 150;  // In one body.

/// Keeps the compiler from leaving out a reading that nothing uses.
template <class... Values>
bool look_at(const Values&... values) {
    const volatile std::array<const void*, sizeof...(Values)> places{&values...};
    static_cast<void>(&places);
    return true;
}

struct BlindPainter {
    static void line(Vec2 from, Vec2 to, DebugKind /*kind*/, float value) { look_at(from, to, value); }
    static void circle(Vec2 center, float radius, DebugKind /*kind*/, float value) { look_at(center, radius, value); }
    static void point(Vec2 place, DebugKind /*kind*/, float value) { look_at(place, value); }
};

/// Adds queries and drawing.
class ReadingCalls : public BodyCalls {
public:
    using BodyCalls::BodyCalls;

    bool ask() {
        const BodyView body = any_body();
        const QueryFilter filter = any_query_filter();
        const Vec2 a = any_.point();
        const Vec2 b = any_.point();
        std::vector<Occupant> occupants(any_.below(4));
        std::vector<NearMass> masses(occupants.size());
        std::vector<RayHit> hits(occupants.size());
        switch (any_.below(9)) {
            case 0:
                return done(cast_ray(world_, a, b, filter));
            case 1:
                return done(find_nearest(world_, a, b.x, filter));
            case 2:
                return done(find_nearest_masses(world_, a, masses, any_.maybe(0, 2), filter));
            case 3:
                return done(covered_area(world_, {a, a + b}, filter));
            case 4: {
                const std::array ends{any_mass_of(body), any_mass_of(any_body())};
                return done(are_connected(world_, ends[0], ends[1], connections_, filter));
            }
            case 5:
                return with_any_shape(
                    any_, [&](const auto& shape) { return done(find_overlaps(world_, shape, occupants, filter)); });
            case 6:
                return done(cast_ray_all(world_, a, b, hits, filter));
            case 7:
                return with_any_shape(any_,
                                      [&](const auto& shape) { return done(cast_shape(world_, shape, b, filter)); });
            default:
                for (const Contact contact : body.contacts()) look_at(contact);
                for (const SpringState spring : body.springs()) look_at(spring);
                for (const auto triangle : body.triangles()) look_at(triangle);
                for (const Vec2 point : body.ring(any_.index(2), a.x)) look_at(point);
                look_at(body.pressure(), body.stresses(), body.elasticity(), body.scale(), body.is_mirrored(),
                        body.rolling_resistance(), body.has_locked_rotation());
                return look_at(body.center(a.x), body.angle(a.y), body.spin(), body.area(), body.bounds(),
                               body.is_at_rest(), body.ground(b.x), world_.energy());
        }
    }

    bool draw() {
        const BodyView body = any_body();
        const float blend = any_.number(0, 1);
        const std::vector<Vec2> vertices = any_.points(any_.below(6));
        const auto keep = [](auto& art, const auto& made) {
            if (made) art = *made;
            return done(made);
        };
        switch (any_.below(10)) {
            case 8: {
                std::vector<BodyId> bodies = any_.flag() ? skin_.bodies() : std::vector<BodyId>();
                bodies.push_back(body.id());
                return done(any_.flag() ? skin_.move_to(world_, bodies) : rider_.move_to(world_, bodies));
            }
            case 9:
                return draw_liquid(blend);
            case 0:
                return keep(skin_, Skin::create(world_, body.id()));
            case 1: {
                std::vector<int> indices(3 * any_.below(3));
                for (int& index : indices) index = static_cast<int>(any_.index(vertices.size()));
                return keep(skin_, Skin::create(world_, body.id(), vertices, indices));
            }
            case 2:
                return keep(rider_, Rider::create(world_, body.id(), any_.point()));
            case 3: {
                const std::array places{Placement{any_.point(), blend}, rider_.placement(world_).value_or({})};
                const auto map = VertexMap::create(vertices, places, {any_.number(0, 4), any_.flag()});
                return map && done(map->write_positions(places, room_for(vertices.size())));
            }
            case 4: {
                const CurveDef def{any_.count(1, 3), any_.flag()};
                const std::size_t points = body.outline().size();
                const auto each = static_cast<std::size_t>(std::clamp(def.divisions, 1, 3));
                const std::size_t count = def.closed || points == 0 ? points * each : (points - 1) * each + 1;
                return done(write_curve(body.outline(blend), room_for(count), def));
            }
            case 5:
                debug_draw(world_, BlindPainter{}, {.bounds = true, .blend = blend});
                return true;
            case 6:
                return done(skin_.write_texture_coordinates(room_for(skin_.vertex_count()), any_.point(), {1, 0}));
            default:
                return done(skin_.write_positions(world_, room_for(skin_.vertex_count()), blend));
        }
    }

protected:
    Skin skin_;
    Rider rider_;

private:
    QueryFilter any_query_filter() { return {~any_.below(2), any_.seldom() ? any_id() : BodyId{}, any_.flag()}; }

    /// A buffer must have just the right size, or nothing is written.
    std::span<Vec2> room_for(std::size_t count) {
        out_.resize(any_.seldom() ? 2 : count);
        return out_;
    }

    bool draw_liquid(float blend) {
        const Status built =
            any_.flag() ? surface_.rebuild(world_, blend) : surface_.rebuild(world_, any_.id(world_.liquids()), blend);
        look_at(surface_.colors(), surface_.indices(), surface_.outline(any_.index(surface_.outline_count())));
        return done(built) && done(surface_.write_positions(room_for(surface_.vertex_count())));
    }

    LiquidSurface surface_;
    std::vector<Vec2> out_;
    ConnectionScratch connections_;
};

}  // namespace fuzz
