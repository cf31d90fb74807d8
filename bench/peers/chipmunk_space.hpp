#pragma once

#include <chipmunk/chipmunk.h>

#include <cmath>
#include <memory>
#include <vector>

namespace bench {

/// A Chipmunk2D space that takes one solver iteration, and owns what is added to it.
class ChipmunkSpace {
public:
    /// `drag` is in 1/s.
    explicit ChipmunkSpace(double drag) {
        cpSpaceSetGravity(get(), {0, -9.81});
        cpSpaceSetDamping(get(), std::exp(-drag));
        cpSpaceSetIterations(get(), 1);
    }

    cpSpace* get() { return space_.get(); }

    /// A body that cannot turn.
    cpBody* add_point_mass(double mass, cpVect position) {
        return add(cpBodyNew(mass, static_cast<cpFloat>(INFINITY)), position);
    }

    cpBody* add_pin(cpVect position) { return add(cpBodyNewStatic(), position); }

    cpShape* add(cpShape* shape) {
        shapes_.emplace_back(shape, cpShapeFree);
        return cpSpaceAddShape(get(), shape);
    }

    void add(cpConstraint* constraint) {
        constraints_.emplace_back(constraint, cpConstraintFree);
        cpSpaceAddConstraint(get(), constraint);
    }

    /// Advances 1/60 s.
    void step(int substeps) {
        for (int substep = 0; substep < substeps; ++substep) cpSpaceStep(get(), 1.0 / (60 * substeps));
    }

private:
    template <class Object>
    using Owned = std::unique_ptr<Object, void (*)(Object*)>;

    cpBody* add(cpBody* body, cpVect position) {
        bodies_.emplace_back(body, cpBodyFree);
        cpBodySetPosition(body, position);
        return cpSpaceAddBody(get(), body);
    }

    std::vector<Owned<cpBody>> bodies_;
    std::vector<Owned<cpShape>> shapes_;
    std::vector<Owned<cpConstraint>> constraints_;
    Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};  // Last, so freed first: freeing it reads its bodies.
};

}  // namespace bench
