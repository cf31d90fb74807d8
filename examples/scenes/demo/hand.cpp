#include "scenes/demo/hand.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "scenes/draw/path.hpp"

namespace demos {
namespace {

bool covers(pliant::ConstBodyView body, Vec2 point) {
    bool inside = false;
    for (std::size_t ring = 0; ring < body.ring_count(); ++ring) {
        if (encloses(to_path(body.ring(ring)), point)) inside = !inside;
    }
    return inside;
}

float distance_to(pliant::ConstBodyView body, Vec2 point) {
    if (covers(body, point)) return 0;
    float nearest = std::numeric_limits<float>::max();
    for (pliant::MassIndex i = 0; i < body.mass_count(); ++i) {
        const auto mass = body.mass_at(i);
        nearest = std::min(nearest, length(mass.position() - point) - mass.radius());
    }
    if (body.ring_count() > 0) return nearest;

    // A sheet has no outline, but the middles of its diagonal springs leave no gap.
    const auto positions = body.positions();
    for (const auto spring : body.springs()) {
        nearest = std::min(nearest, length(lerp(positions[spring.a], positions[spring.b], 0.5f) - point));
    }
    return nearest;
}

}  // namespace

bool Hand::take(pliant::World& world, Vec2 point, float reach) {
    release();
    std::optional<pliant::BodyId> nearest;
    for (const pliant::BodyId id : world.bodies()) {
        const float distance = distance_to(world.body(id), point);
        if (distance > reach) continue;
        reach = distance;
        nearest = id;
    }
    if (!nearest) return false;

    const auto grab = world.add_grab(*nearest, point);
    if (!grab) return false;
    world_ = &world;
    grab_ = grab.value();
    return true;
}

void Hand::move_to(Vec2 point) {
    // The move fails once the demo has removed the body.
    if (world_ != nullptr && !world_->move_grab(grab_, point)) release();
}

void Hand::release() {
    if (world_ != nullptr) world_->remove_grab(grab_);
    world_ = nullptr;
}

}  // namespace demos
