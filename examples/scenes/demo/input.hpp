#pragma once

#include <cstdint>
#include <optional>

#include <pliant/pliant.hpp>

namespace demos {

enum class Key : std::uint8_t { left, right, up, down, space, enter, w, a, s, d, z };

class KeySet {
public:
    [[nodiscard]] bool has(Key key) const { return (bits_ & bit(key)) != 0; }
    void set(Key key, bool present = true) { bits_ = present ? bits_ | bit(key) : bits_ & ~bit(key); }

private:
    static unsigned bit(Key key) { return 1U << static_cast<unsigned>(key); }

    unsigned bits_ = 0;
};

/// What the player does during one step.
struct Input {
    KeySet held{};
    KeySet pressed{};                         ///< Went down since the last step.
    std::optional<pliant::Vec2> click{};      ///< In the world. A click on a body drags it instead.
    std::optional<pliant::Segment> stroke{};  ///< From such a click to the cursor, while the button is down.
    std::optional<pliant::Segment> swipe{};   ///< That stroke, once the button is let go.
    std::optional<pliant::Vec2> cursor{};     ///< Where the mouse is, if that is over the scene.
    std::optional<pliant::Vec2> pointer{};    ///< For scripts: where the button is held down, to drag or to swipe.
};

}  // namespace demos
