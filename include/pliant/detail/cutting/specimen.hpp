#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <pliant/detail/cutting/mosaic.hpp>
#include <pliant/detail/meshing/triangulate.hpp>
#include <pliant/detail/state/state.hpp>

// A working copy of a body that is to be cut or torn. The body itself is untouched until the pieces are ready.

namespace pliant::detail::cutting {

/// A spring, with the id that it had if it had one.
template <Scalar T>
struct Cord : Record<Stretch, T> {
    SpringId id{};
};

/// A link with both ends in the body.
template <Scalar T>
struct Tether {
    std::array<MassIndex, 2> masses{};
    T rest = 0;  ///< m.
    bool solid = false;
    LinkId id{};
    bool is_stub = false;  ///< A part of that link, and not the link itself.
};

enum class Filling : std::uint8_t {
    empty,  ///< It has no outline.
    mesh,   ///< The tiles are its own triangles.
    ghost,  ///< The tiles only fill its rings for the time being.
};

template <Scalar T>
struct Specimen : Mosaic<T> {
    /// A spring along the side of one or two tiles.
    struct Seam {
        SpringId id{};
        int tiles = 0;
    };

    const Body<T>* body = nullptr;
    Filling filling = Filling::empty;
    T cell = 0;       ///< m, the mean length of a side; with ghost tiles, of those on the rings.
    T area = 0;       ///< m^2 at rest, of the tiles as they were.
    T area_left = 0;  ///< m^2, less what has been erased.

    std::vector<Record<Triangle, T>> tile_records;  ///< For each tile of a mesh as it was.
    std::map<Edge, Seam> seams;

    // Its other parts. What a blade crosses of these is lost.
    std::vector<Cord<T>> cords;
    std::vector<Record<Triangle, T>> triangles;
    std::vector<Record<Bend, T>> bends;
    std::vector<Tether<T>> tethers;

    template <class Action>
    void for_each_part_list(Action action) {
        action(cords);
        action(triangles);
        action(bends);
        action(tethers);
    }

    /// Removes the parts for which `is_lost(part)` holds.
    template <class IsLost>
    void drop_parts(IsLost is_lost) {
        for_each_part_list([&](auto& parts) {
            std::erase_if(parts, [&](const auto& part) {
                if (!is_lost(part)) return false;
                for (const MassIndex mass : part.masses) this->vertices[mass].wounded = true;
                return true;
            });
        });
    }

    /// m: a vertex this near to a blade is on it.
    [[nodiscard]] T tolerance() const {
        constexpr T in_skins = T(0.1);
        return in_skins * body->prepared.surface.skin;
    }
};

template <Scalar T>
void copy_masses(Specimen<T>& specimen) {
    const Body<T>& body = *specimen.body;
    const Masses<T>& masses = body.masses;
    for (MassIndex i = 0; i < masses.size(); ++i) {
        const bool pinned = masses.inverse_mass[i] == 0;
        specimen.add_vertex({.position = masses.positions[i],
                             .previous = masses.previous[i],
                             .velocity = masses.velocities[i],
                             .rest = masses.rest[i],
                             .home = masses.home[i],
                             .push = body.forces.empty() ? V2<T>{} : body.forces[i] / masses.mass[i],
                             .mass = masses.mass[i],
                             .radius = masses.radius[i],
                             .source = i,
                             .pinned = pinned,
                             .held = pinned});
    }
}

/// Takes as tiles those of the body's triangles that don't overlap. False unless they cover just what its rings do.
template <Scalar T>
bool tile_with_own_triangles(Specimen<T>& specimen) {
    const Body<T>& body = *specimen.body;
    for (Record<Triangle, T> record : body.triangles) {
        Corners& c = record.masses;
        if (specimen.rest_area(c) < 0) {
            std::swap(c[1], c[2]);
            record.rest = -record.rest;
            record.dent = -record.dent;
        }
        const auto is_free = [&](std::size_t i) { return specimen.left_of(c[i], c[(i + 1) % 3]) == none; };
        if (specimen.rest_area(c) > 0 && is_free(0) && is_free(1) && is_free(2)) {
            specimen.add_tile(c, specimen.tile_count());
            specimen.tile_records.push_back(record);
        } else {
            specimen.triangles.push_back(record);
        }
    }
    std::size_t rim_edges = 0;
    specimen.for_each_side(
        [&](MassIndex a, MassIndex b, std::uint32_t) { rim_edges += specimen.is_inner(a, b) ? 0U : 1U; });
    bool fits = rim_edges == body.ring_points.size();
    for_each_ring_point(body, [&](SurfacePoint point) {
        fits = fits && specimen.left_of(point.at, point.after) != none && !specimen.is_inner(point.at, point.after);
    });
    return fits;
}

template <Scalar T>
void tile_with_ghosts(Specimen<T>& specimen) {
    const Body<T>& body = *specimen.body;
    specimen.tiles.clear();
    specimen.tile_records.clear();
    for (auto& list : specimen.tiles_at) list.clear();
    specimen.triangles = body.triangles;

    std::vector<V2<T>> points;
    points.reserve(body.ring_points.size());
    for (const MassIndex mass : body.ring_points) points.push_back(body.masses.rest[mass]);
    for (const auto& [a, b, c] : triangulate<T>(points, body.ring_ends)) {
        specimen.add_tile({body.ring_points[a], body.ring_points[b], body.ring_points[c]}, specimen.tile_count());
    }
}

template <Scalar T>
void measure_tiles(Specimen<T>& specimen) {
    T total = 0;
    int sides = 0;
    specimen.for_each_side([&](MassIndex a, MassIndex b, std::uint32_t tile) {
        specimen.vertices[a].density += specimen.rest_area(specimen.tiles[tile].corners) / 3;
        if (specimen.filling == Filling::ghost && specimen.is_inner(a, b)) return;
        ++specimen.seams[edge_of(a, b)].tiles;
        total += length(specimen.rest_span(a, b));
        ++sides;
    });
    specimen.cell = total / T(greater(sides, 1));
    specimen.area = specimen.area_left = specimen.rest_area();
    for (Vertex<T>& vertex : specimen.vertices) {
        if (vertex.density > 0) vertex.density = vertex.mass / vertex.density;
    }
}

template <Scalar T>
Specimen<T> dissect(const State<T>& state, BodyId id) {
    const Body<T>& body = state.bodies[id];
    Specimen<T> specimen;
    specimen.body = &body;
    copy_masses(specimen);
    if (body.ring_points.empty()) {
        specimen.triangles = body.triangles;
    } else {
        specimen.filling = tile_with_own_triangles(specimen) ? Filling::mesh : Filling::ghost;
        if (specimen.filling == Filling::ghost) tile_with_ghosts(specimen);
        measure_tiles(specimen);
    }

    specimen.bends = body.bends;
    for (const SpringId spring : body.springs.keys()) {
        const Record<Stretch, T>& record = body.springs[spring];
        const auto seam = specimen.seams.find(edge_of(record.masses[0], record.masses[1]));
        if (seam != specimen.seams.end() && !seam->second.id) {
            seam->second.id = spring;
        } else {
            specimen.cords.push_back({record, spring});
        }
    }
    for (const LinkId link_id : body.links) {
        const Link<T>& link = state.links[link_id];
        for (const MassRef end : link.ends) {
            if (end.body == id) specimen.vertices[end.mass].held = true;
        }
        const auto [a, b] = link.ends;
        if (a.body == b.body) specimen.tethers.push_back({{a.mass, b.mass}, link.length, link.def.solid, link_id});
    }
    return specimen;
}

/// A piece this small is cut no further, or a pile would be ground to dust.
template <Scalar T>
bool is_crumb(const Body<T>& body) {
    constexpr T width_in_skins = 5;
    return !body.ring_points.empty() && body.prepared.rings.rest < squared(width_in_skins * body.prepared.surface.skin);
}

/// Rings that cross each other at rest have no inside to cut.
template <Scalar T>
bool is_operable(const Specimen<T>& specimen) {
    return specimen.filling == Filling::empty || specimen.area > 0;
}

}  // namespace pliant::detail::cutting
