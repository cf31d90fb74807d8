#pragma once

#include <pliant/pliant.hpp>

namespace demos {

/// Drags one body at a time.
class Hand {
public:
    /// Takes hold of the body under `point`, or else the nearest within `reach`. The world must outlive the hold.
    bool take(pliant::World& world, pliant::Vec2 point, float reach);
    void move_to(pliant::Vec2 point);
    void release();
    [[nodiscard]] bool is_holding() const { return world_ != nullptr; }

private:
    pliant::World* world_ = nullptr;
    pliant::GrabId grab_;
};

}  // namespace demos
