#pragma once

#include <string>
#include <vector>

#include "fuzz/choices.hpp"

// Definitions and shapes, made from a fuzzer's choices.

namespace fuzz {

using namespace pliant;

inline Material any_material(Choices& any) {
    Material material{any.number(2, 40), any.number(0, 1)};
    if (any.seldom()) material.elasticity = Elasticity{any.number(100, 1e6f), any.number(0, 0.49f)};
    return material;
}

inline Filter any_filter(Choices& any) {
    return any.seldom() ? Filter{any.below(4), any.below(4), any.count(-1, 1)} : Filter{};
}

inline std::optional<Plasticity> any_plasticity(Choices& any) {
    if (!any.seldom()) return {};
    return Plasticity{any.number(0, 0.1f), any.number(0, 0.9f), any.number(0, 2)};
}

inline MassDef any_mass(Choices& any) {
    return {any.point(), any.number(0.1f, 2), any.seldom(), any.maybe(0, 0.3f).value_or(0), any.point()};
}

inline SpringDef any_spring(Choices& any) {
    return {any.number(0, 2000), any.number(0, 2), any.maybe(0, 2), any.flag(), any.maybe(0, 50)};
}

inline LinkDef any_link(Choices& any) {
    return {any.maybe(1, 500), any.number(0, 2),  any.maybe(0, 2), any.seldom(),
            any.maybe(0, 100), any.maybe(0, 100), any.flag(),      any.flag()};
}

inline Motor any_motor(Choices& any) {
    return {any.number(-10, 10), any.number(0, 50)};
}

inline std::optional<Limits> any_limits(Choices& any) {
    if (any.flag()) return {};
    return Limits{any.number(-1, 0.1f), any.number(0, 1)};
}

inline std::optional<JointSpring> any_joint_spring(Choices& any) {
    if (any.flag()) return {};
    return JointSpring{any.number(1, 9), any.number(0, 1), any.number(-1, 1)};
}

inline BodyDef any_body_def(Choices& any) {
    if (any.flag()) return {.position = any.point()};
    return {any.point(),
            any.number(-3, 3),
            any.point(10),
            any.number(-9, 9),
            any.number(0, 1),
            any.number(0, 1),
            any.number(0, 1),
            any_filter(any),
            !any.seldom(),
            any.number(-1, 2),
            any.maybe(0, 20).value_or(0),
            any.flag(),
            any.byte(),
            any_plasticity(any),
            any.maybe(0.01f, 1),
            any.maybe(0, 1),
            any.seldom()};
}

inline ColliderDef any_collider_def(Choices& any) {
    if (any.flag()) return {};
    return {any.point(),
            any.number(-3, 3),
            any.point(),
            any.number(-3, 3),
            any.number(0, 1),
            any.number(0, 1),
            any.seldom() ? any.point() : Vec2{},
            any_filter(any),
            any.seldom(),
            0,
            any.maybe(-3, 3).value_or(0),
            any.seldom(),
            any.seldom() ? BodyId{any.below(4), 1} : BodyId{}};
}

inline WorldDef any_settings(Choices& any) {
    WorldDef def{any.point(10), any.number(0.004f, 0.04f),        any.number(0, 2), any.count(1, 8), any.count(8, 24),
                 any.flag(),    any.maybe(0.1f, 100).value_or(1), any.point()};
    if (any.flag()) def.bounds = Aabb{any.point() - Vec2{2, 2}, any.point() + Vec2{2, 2}};
    def.bounce_speed = any.maybe(0, 2);
    return def;
}

inline Blueprint any_raw_blueprint(Choices& any) {
    Blueprint shape;
    for (int i = any.count(1, 8) % 9; i > 0; --i) shape.add_mass(any_mass(any));
    const auto end = [&] { return any.index(shape.masses.size()); };
    for (unsigned i = any.below(8); i > 0; --i) {
        const std::array at{end(), end(), end(), end()};
        const float stiffness = any.number(0, 100);
        switch (any.below(6)) {
            case 0:
                shape.add_bend(at[0], at[1], at[2], {stiffness, any.number(0, 1), any.maybe(-3, 3)});
                break;
            case 1:
                shape.add_triangle(at[0], at[1], at[2], {stiffness, any.number(0, 1), any.maybe(-1, 1)});
                break;
            case 2:
                shape.add_link(at[0], at[1], any_link(any));
                break;
            case 3:
                shape.add_ring({at.begin(), at.end() - any.below(2)});
                break;
            default:
                shape.add_spring(at[0], at[1], any_spring(any));
        }
    }
    for (float* field : {&shape.area_stiffness, &shape.shape_frequency, &shape.wobble_damping, &shape.frequency})
        *field = any.maybe(0, 20).value_or(0);
    shape.rigid = any.seldom();
    if (any.seldom()) shape.pressure = any.number(0, 500);
    if (any.seldom()) {
        shape.elasticity = Elasticity{any.number(100, 1e6f), any.number(0, 0.49f)};
        shape.solid_lag = any.number(0, 0.01f);
    }
    return shape;
}

/// The default, or one that is coarse or refused. A fine one would only be slow.
inline std::optional<float> any_cell_size(Choices& any, const std::vector<std::vector<Vec2>>& rings) {
    const float size = any.number(0.5f, 2);
    bool is_fine = size > 0 && size < 0.5f;
    for (const auto& points : rings) {
        for (const Vec2 point : points) is_fine = is_fine || length(point) > 20 * size;
    }
    return is_fine ? std::nullopt : std::optional(size);
}

inline VectorPath any_path(Choices& any) {
    VectorPath path{any.flag() ? FillRule::even_odd : FillRule::nonzero};
    for (unsigned i = any.below(8); i > 0; --i)
        path.commands.push_back({static_cast<VectorPath::Verb>(any.below(4)), any.point(), any.point(), any.point()});
    if (any.seldom()) {
        const std::vector<Vec2> at = any.points(5);
        path.move_to(at[0]).line_to(at[1]).quadratic_to(at[2], at[3]).cubic_to(at[4], at[1], at[0]);
    }
    return path;
}

inline Result<Blueprint> any_polygon(Choices& any, float mass) {
    std::vector<std::vector<Vec2>> rings;
    if (any.flag()) {
        rings.push_back(any.points(3 + any.below(4)));
        if (any.seldom()) rings.push_back(any.points(any.below(5)));
    } else if (any.seldom()) {
        const std::vector paths{any_path(any), any_path(any)};
        const auto shapes = fill_paths(paths, {any.maybe(0.01f, 0.2f), any.maybe(0, 1)});
        if (!shapes) return shapes.error();
        if (!shapes->empty()) rings = shapes->front();
    } else {
        constexpr int side = 5;
        std::vector<std::uint8_t> pixels(side * side);
        for (std::uint8_t& pixel : pixels) pixel = static_cast<std::uint8_t>(any.byte());
        const auto traced =
            trace(pixels, {any.count(side, side), any.count(side, side), any.count(1, 1), any.count(1, 128),
                           any.number(0, 1), any.count(0, 4), any.number(0.1f, 0.5f), any.flag()});
        if (!traced) return traced.error();
        if (!traced->empty()) rings = traced->front();
    }
    return polygon(rings, {any_cell_size(any, rings), any.maybe(0, 0.2f), mass, any_material(any)});
}

inline Result<Blueprint> any_blueprint(Choices& any) {
    const float mass = any.number(0.2f, 5);
    const Vec2 size{any.number(0.2f, 2), any.number(0.2f, 2)};
    const int more = any.below(32) == 31 ? 8 : 0;  // Large grids have a layout of their own.
    const int across = any.count(2 + more, 4 + more);
    const int down = any.count(2 + more, 4 + more);
    const Material material = any_material(any);
    switch (any.below(13)) {
        case 0:
            return box({size, across, down, mass, material, any.maybe(10, 5000)});
        case 1:
            return sheet({size, across, down, mass, material, any.maybe(10, 500), {any.flag(), any.seldom()}});
        case 2:
            return disc({size.x / 2, any.count(1, 2), mass, material});
        case 3:
            return ring({size.x, size.y / 4, any.count(3, 9), any.count(2, 3), mass, material});
        case 4:
            return crate({size, mass});
        case 5:
            return any.flag() ? ball({size.x / 2, mass}) : capsule({size.y, size.x / 4, mass});
        case 6:
            return rope({size.x, any.count(1, 8), mass, any.number(0, 0.1f),
                         any.flag() ? std::optional(material) : std::nullopt, any.flag(), any.seldom()});
        case 7: {
            std::vector<std::string> rows(any.below(4), "...");
            for (std::string& row : rows) {
                for (char& cell : row) cell = any.flag() ? '#' : '.';
            }
            return polyomino(rows, {size.x / 2, any.count(1, 2), mass, material});
        }
        case 8:
            return any_polygon(any, mass);
        case 9:
            return any_raw_blueprint(any);
        case 10:
            return balloon({size.x / 2, any.count(3, 16), mass, any.number(10, 1000), any.number(0.01f, 1),
                            material.damping_ratio});
        default:
            return blob({size.x / 2, any.count(3, 16), mass, material});
    }
}

/// Returns `use(shape)`, for any shape of a collider.
template <class Use>
bool with_any_shape(Choices& any, Use use) {
    const Vec2 a = any.point(4);
    const Vec2 b = any.point(4);
    switch (any.below(6)) {
        case 0:
            return use(Segment{a, b});
        case 1:
            return use(Aabb{a, a + Vec2{2, 2} + b / 2});
        case 2:
            return use(Circle{a, any.number(0, 1)});
        case 3:
            return use(Capsule{a, b, any.number(0, 1)});
        case 4:
            return use(Polygon{any.points(any.below(6))});
        default:
            return use(Chain{any.points(any.below(6)), any.flag()});
    }
}

}  // namespace fuzz
