#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/api/skins.hpp>
#include <pliant/detail/base/indirect.hpp>
#include <pliant/detail/skins/outfit.hpp>

namespace pliant {

namespace detail {

template <Scalar T>
Check check_mesh(const State<T>& state, BodyId body, std::span<const V2<T>> vertices, std::span<const int> indices) {
    Check check = check_body(state, body);
    check.at_most(vertices.size(), limits::vertices, "skin: it has too many vertices")
        .at_most(indices.size() / 3, limits::vertices, "skin: it has too many triangles")
        .that(indices.size() % 3 == 0, ErrorCode::bad_shape, "skin: each triangle needs three indices");
    for (std::size_t i = 0; i < vertices.size() && !check.failed(); ++i)
        check.at(i).bounded(vertices[i], "skin: each vertex must be finite and in range");
    for (std::size_t i = 0; i < indices.size() && !check.failed(); ++i) {
        check.at(i).that(indices[i] >= 0 && static_cast<std::size_t>(indices[i]) < vertices.size(),
                         ErrorCode::bad_index, "skin: an index names no vertex");
    }
    return check;
}

/// Rounding and the smoothing of an outline leave a mesh a little outside a picture that was meant to cover it, and a
/// renderer may refuse that. Where the coordinates run from `least` to `most` far outside, the picture is to repeat.
template <Scalar T>
T within_picture(T coordinate, T least, T most) {
    constexpr T overhang = T(0.05);
    return least < -overhang || most > 1 + overhang ? coordinate : clamped(coordinate, T(0), T(1));
}

}  // namespace detail

template <Scalar T>
Result<BasicSkin<T>> BasicSkin<T>::create(const BasicWorld<T>& world, BodyId body) {
    if (!world.body(body)) return detail::stale_body;
    BasicSkin skin;
    skin.outfit_->add_part(detail::state_of(world), body);
    skin.outfit_->gather();
    return skin;
}

template <Scalar T>
Result<BasicSkin<T>> BasicSkin<T>::create(const BasicWorld<T>& world, BodyId body, std::span<const Vec> vertices,
                                          std::span<const int> indices) {
    if (const detail::Check input = detail::check_mesh(detail::state_of(world), body, vertices, indices);
        input.failed())
        return input.error();
    detail::Garment<T> part{.cage = {detail::state_of(world), body}, .indices = {indices.begin(), indices.end()}};
    detail::Foot<T> foot{.cell = 0};
    for (const Vec vertex : vertices) {
        foot = part.cage.mesh().nearest(vertex, foot.cell);
        const int index = static_cast<int>(part.points.size());
        part.add(vertex, foot, {{index, index, index}, {1, 0, 0}});
    }
    BasicSkin skin;
    skin.outfit_->is_uncut = true;
    skin.outfit_->parts.push_back(std::move(part));
    skin.outfit_->gather();
    return skin;
}

template <Scalar T>
std::size_t BasicSkin<T>::vertex_count() const {
    return outfit_->points.size();
}

template <Scalar T>
std::span<const int> BasicSkin<T>::indices() const {
    return outfit_->indices;
}

template <Scalar T>
std::span<const BasicVec2<T>> BasicSkin<T>::blueprint_positions() const {
    return outfit_->points;
}

template <Scalar T>
std::span<const BasicVertexSource<T>> BasicSkin<T>::sources() const {
    return outfit_->sources;
}

template <Scalar T>
Status BasicSkin<T>::write_positions(const BasicWorld<T>& world, const BasicPointBuffer<T>& out, T blend) const {
    const detail::State<T>& state = detail::state_of(world);
    for (const detail::Garment<T>& part : outfit_->parts) {
        if (const Status status = part.cage.fits(state); !status) return status.error();
    }
    auto placed = outfit_->placed.begin();
    for (const detail::Garment<T>& part : outfit_->parts) {
        const detail::Body<T>& body = state.bodies[part.cage.id()];
        const detail::Posture<T> posture(body, part.cage.mesh(), blend);
        const auto nodes = static_cast<std::uint32_t>(part.cage.mesh().nodes().size());
        if (!outfit_->has_mesh()) {
            for (std::uint32_t node = 0; node < nodes; ++node) *placed++ = body.origin + posture.position(node);
            continue;
        }
        for (std::uint32_t node = 0; node < nodes; ++node) outfit_->frames[node] = posture.frame(node);
        for (const detail::Binding<T>& binding : part.bindings)
            *placed++ =
                body.origin + binding.carried([&](std::uint32_t node) { return outfit_->frames[node]; }).position;
    }
    return out.fill(vertex_count(), [&](std::size_t i) { return outfit_->placed[i]; });
}

template <Scalar T>
Status BasicSkin<T>::write_texture_coordinates(const BasicPointBuffer<T>& out, Vec top_left, Vec bottom_right) const {
    constexpr const char* message = "skin: the picture's corners must be finite, and differ in both x and y";
    const Vec size = bottom_right - top_left;
    detail::Check check;
    check.bounded(top_left, message)
        .bounded(bottom_right, message)
        .that(detail::lesser(detail::absolute(size.x), detail::absolute(size.y)) > detail::tiny<T>,
              ErrorCode::bad_shape, message);
    if (check.failed()) return check.error();
    const auto exact = [&](Vec point) { return Vec{(point.x - top_left.x) / size.x, (point.y - top_left.y) / size.y}; };
    BasicAabb<T> used = detail::box_around(Vec{});
    for (const Vec point : outfit_->points) used = detail::merged(used, detail::box_around(exact(point)));
    return out.fill(vertex_count(), [&](std::size_t i) {
        const Vec place = exact(outfit_->points[i]);
        return Vec{detail::within_picture(place.x, used.lower.x, used.upper.x),
                   detail::within_picture(place.y, used.lower.y, used.upper.y)};
    });
}

template <Scalar T>
bool BasicSkin<T>::follow(const BasicWorld<T>& world, std::span<const Piece> pieces) {
    const detail::State<T>& state = detail::state_of(world);
    const auto wears = [&](BodyId id) {
        return std::any_of(outfit_->parts.begin(), outfit_->parts.end(),
                           [&](const detail::Garment<T>& part) { return part.cage.id() == id; });
    };
    const auto is_behind = [&](const detail::Garment<T>& part) {
        return needs_following(state, part.cage, pieces, wears);
    };
    if (std::none_of(outfit_->parts.begin(), outfit_->parts.end(), is_behind)) return false;

    if (std::exchange(outfit_->is_uncut, false)) outfit_->call_tailor();
    std::vector<BodyId> heirs = bodies();
    add_heirs(state, pieces, heirs);
    std::erase_if(outfit_->parts, [&](const detail::Garment<T>& part) { return !part.cage.fits(state); });
    for (const BodyId id : heirs) {
        if (!wears(id)) outfit_->add_part(state, id);
    }
    outfit_->gather();
    return true;
}

template <Scalar T>
std::vector<BodyId> BasicSkin<T>::bodies() const {
    std::vector<BodyId> ids;
    ids.reserve(outfit_->parts.size());
    for (const detail::Garment<T>& part : outfit_->parts) ids.push_back(part.cage.id());
    return ids;
}

template <Scalar T>
Status BasicSkin<T>::move_to(const BasicWorld<T>& world, std::span<const BodyId> bodies) {
    const detail::State<T>& state = detail::state_of(world);
    if (const detail::Check input = detail::check_bodies(state, bodies); input.failed()) return input.error();
    if (outfit_->is_uncut) {
        detail::Cage<T> cage(state, bodies.front());
        detail::Cage<T>& own = outfit_->parts.front().cage;
        if (bodies.size() == 1 && cage.mesh().nodes() == own.mesh().nodes() &&
            cage.mesh().cells() == own.mesh().cells()) {
            own = std::move(cage);
            return {};
        }
        outfit_->is_uncut = false;
        outfit_->call_tailor();
    }
    outfit_->parts.clear();
    for (const BodyId id : bodies) outfit_->add_part(state, id);
    outfit_->gather();
    return {};
}

}  // namespace pliant
