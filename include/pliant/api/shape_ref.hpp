#pragma once

#include <cstdint>

#include <pliant/api/geometry.hpp>
#include <pliant/api/ids.hpp>

namespace pliant {

/// A parameter that takes any collider shape in world coordinates, or the id of a collider or sensor, where that is
/// now. It only refers to its shape, so don't keep it. A closed chain stands for all that it encloses.
template <Scalar T>
class BasicShapeRef {
public:
    BasicShapeRef(const BasicSegment<T>& shape) : shape_(&shape), kind_(Kind::segment) {}
    BasicShapeRef(const BasicAabb<T>& shape) : shape_(&shape), kind_(Kind::aabb) {}
    BasicShapeRef(const BasicCircle<T>& shape) : shape_(&shape), kind_(Kind::circle) {}
    BasicShapeRef(const BasicCapsule<T>& shape) : shape_(&shape), kind_(Kind::capsule) {}
    BasicShapeRef(const BasicPolygon<T>& shape) : shape_(&shape), kind_(Kind::polygon) {}
    BasicShapeRef(const BasicChain<T>& shape) : shape_(&shape), kind_(Kind::chain) {}
    BasicShapeRef(const ColliderId& id) : shape_(&id), kind_(Kind::collider) {}

    /// Returns `action(shape)`.
    template <class Action>
    auto visit(Action action) const {
        if (kind_ == Kind::segment) return action(*static_cast<const BasicSegment<T>*>(shape_));
        if (kind_ == Kind::aabb) return action(*static_cast<const BasicAabb<T>*>(shape_));
        if (kind_ == Kind::circle) return action(*static_cast<const BasicCircle<T>*>(shape_));
        if (kind_ == Kind::capsule) return action(*static_cast<const BasicCapsule<T>*>(shape_));
        if (kind_ == Kind::polygon) return action(*static_cast<const BasicPolygon<T>*>(shape_));
        if (kind_ == Kind::chain) return action(*static_cast<const BasicChain<T>*>(shape_));
        return action(*static_cast<const ColliderId*>(shape_));
    }

private:
    enum class Kind : std::uint8_t { segment, aabb, circle, capsule, polygon, chain, collider };

    const void* shape_;
    Kind kind_;
};

using ShapeRef = BasicShapeRef<float>;

}  // namespace pliant
