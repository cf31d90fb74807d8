#include "scenes/draw/sprite.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace demos {
namespace {

using namespace pliant;

constexpr Color white{255, 255, 255};

bool is_clear(const Image& image, int left, int top, int right, int bottom) {
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            if (image.at(x, y).alpha > 0) return false;
        }
    }
    return true;
}

std::vector<Vertex> textured(const Painting& painting, std::span<const Vec2> points) {
    std::vector<Vertex> vertices;
    vertices.reserve(points.size());
    for (const Vec2 point : points) vertices.push_back({point, white, painting.texture_at(point)});
    return vertices;
}

Skin fine_skin(const World& world, BodyId body, const Mesh& mesh) {
    return Skin::create(world, body, mesh.vertices, mesh.indices).value();
}

}  // namespace

Mesh mesh_over(const Painting& painting, float cell) {
    const Image& image = *painting.image;
    const int step = std::max(1, static_cast<int>(cell / (painting.place(1, 0).x - painting.place(0, 0).x)));
    Mesh mesh;
    std::map<std::pair<int, int>, int> known;
    const auto corner = [&](int x, int y) {
        const auto [entry, is_new] = known.try_emplace({x, y}, static_cast<int>(known.size()));
        if (is_new) mesh.vertices.push_back(painting.place(x, y));
        return entry->second;
    };
    for (int top = 0; top < image.height; top += step) {
        for (int left = 0; left < image.width; left += step) {
            const int right = std::min(left + step, image.width);
            const int bottom = std::min(top + step, image.height);
            if (is_clear(image, left, top, right, bottom)) continue;
            mesh.indices.insert(mesh.indices.end(), {corner(left, top), corner(left, bottom), corner(right, bottom),
                                                     corner(left, top), corner(right, bottom), corner(right, top)});
        }
    }
    return mesh;
}

Sprite::Sprite(const World& world, BodyId body, Painting painting)
    : painting_(std::move(painting)), skin_(Skin::create(world, body).value()) {}

Sprite::Sprite(const World& world, BodyId body, Painting painting, float cell)
    : painting_(std::move(painting)), skin_(fine_skin(world, body, mesh_over(painting_, cell))) {}

void Sprite::follow(const World& world, std::span<const Piece> pieces) {
    skin_.follow(world, pieces);
}

void Sprite::draw(Canvas& canvas, const World& world, float blend) const {
    const auto [lower, upper] = painting_.frame;
    std::vector<Vertex> vertices(skin_.vertex_count(), {.position = {}, .color = white});
    skin_.write_texture_coordinates({vertices, &Vertex::texture}, {lower.x, upper.y}, {upper.x, lower.y}).value();
    skin_.write_positions(world, {vertices, &Vertex::position}, blend).value();
    canvas.mesh(vertices, skin_.indices(), painting_.image);
}

Puppet::Puppet(Painting painting, float cell, std::span<const Placement> references, const VertexMapDef& def)
    : painting_(std::move(painting)),
      mesh_(mesh_over(painting_, cell)),
      map_(VertexMap::create(mesh_.vertices, references, def).value()) {}

void Puppet::draw(Canvas& canvas, std::span<const Placement> references) const {
    std::vector<Vertex> vertices = textured(painting_, mesh_.vertices);
    map_.write_positions(references, {vertices, &Vertex::position}).value();
    canvas.mesh(vertices, mesh_.indices, painting_.image);
}

void stamp(Canvas& canvas, const Painting& painting, Placement placement) {
    // In one piece, a large painting would overflow the integers of SDL's software renderer.
    const Mesh mesh = mesh_over(painting, 1);
    std::vector<Vertex> vertices = textured(painting, mesh.vertices);
    for (Vertex& vertex : vertices) vertex.position = placement.position + rotated(vertex.position, placement.angle);
    canvas.mesh(vertices, mesh.indices, painting.image);
}

}  // namespace demos
