#include "peers/chipmunk_pile.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr double blob_mass = 1;        // kg
constexpr double circle_radius = 0.1;  // m
constexpr double drag = 0.1;           // 1/s
constexpr double slop = 0.01;          // m
constexpr double hash_cell = 0.25;     // m
constexpr int hash_cells_per_blob = 160;

// Chipmunk multiplies the frictions of two shapes, and the scene wants 0.3 between them.
const double shape_friction = std::sqrt(0.3);

cpVect to_chipmunk(pliant::Vec2 point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

}  // namespace

ChipmunkPile::ChipmunkPile(const PileLayout& layout) : space_(drag) {
    cpSpaceSetCollisionSlop(space_.get(), slop);
    cpSpaceUseSpatialHash(space_.get(), hash_cell, hash_cells_per_blob * static_cast<int>(layout.blobs.size()));

    cpBody* ground = cpSpaceGetStaticBody(space_.get());
    for (const pliant::Segment& side : layout.bin) {
        cpShape* shape = space_.add(cpSegmentShapeNew(ground, to_chipmunk(side.a), to_chipmunk(side.b), 0));
        cpShapeSetFriction(shape, shape_friction);
    }
    for (const auto& outline : layout.blobs) add_blob(outline);
}

void ChipmunkPile::add_blob(const std::vector<pliant::Vec2>& outline) {
    Blob& blob = blobs_.emplace_back();
    const cpShapeFilter own_group = cpShapeFilterNew(blobs_.size(), CP_ALL_CATEGORIES, CP_ALL_CATEGORIES);
    const std::size_t count = outline.size();

    for (const pliant::Vec2 point : outline) {
        cpBody* body = space_.add_point_mass(blob_mass / static_cast<double>(count), to_chipmunk(point));
        cpBodySetUserData(body, &blob);
        cpBodySetVelocityUpdateFunc(body, update_velocity);
        blob.masses.push_back(body);

        cpShape* circle = space_.add(cpCircleShapeNew(body, circle_radius, cpvzero));
        cpShapeSetFriction(circle, shape_friction);
        cpShapeSetFilter(circle, own_group);
    }
    for (std::size_t i = 0; i < count; ++i) {
        space_.add(cpPinJointNew(blob.masses[i], blob.masses[(i + 1) % count], cpvzero, cpvzero));
    }
    blob.rest_area = blob.area();
    blob.pushes.resize(count);
}

// Chipmunk moves its bodies first and then updates their velocities, in the order they were added. A pressure worked
// out before the step would lag behind the positions, and blow up.
void ChipmunkPile::update_velocity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat h) {
    Blob& blob = *static_cast<Blob*>(cpBodyGetUserData(body));
    if (body == blob.masses.front()) blob.update_pushes();
    cpBodyUpdateVelocity(body, cpvadd(gravity, blob.pushes[blob.next_mass++]), damping, h);
}

void ChipmunkPile::Blob::update_pushes() {
    const std::size_t count = masses.size();
    const double pressure = 50 + 600 * (1 - area() / rest_area);
    const double inverse_mass = static_cast<double>(count) / blob_mass;

    cpVect before = cpBodyGetPosition(masses.back());
    cpVect here = cpBodyGetPosition(masses.front());
    for (std::size_t i = 0; i < count; ++i) {
        const cpVect after = cpBodyGetPosition(masses[i + 1 < count ? i + 1 : 0]);
        const cpVect area_gradient = cpvmult(cpvperp(cpvsub(before, after)), 0.5);
        pushes[i] = cpvmult(area_gradient, pressure * inverse_mass);
        before = here;
        here = after;
    }
    next_mass = 0;
}

double ChipmunkPile::Blob::area() const {
    double twice_area = 0;
    cpVect before = cpBodyGetPosition(masses.back());
    for (const cpBody* mass : masses) {
        const cpVect here = cpBodyGetPosition(mass);
        twice_area += cpvcross(before, here);
        before = here;
    }
    return twice_area / 2;
}

Outlines ChipmunkPile::outlines() const {
    Outlines outlines;
    for (const Blob& blob : blobs_) {
        auto& outline = outlines.emplace_back();
        for (const cpBody* mass : blob.masses) {
            const cpVect position = cpBodyGetPosition(mass);
            outline.push_back({static_cast<float>(position.x), static_cast<float>(position.y)});
        }
    }
    return outlines;
}

}  // namespace bench
