#pragma once

#include "scenes/demo/player.hpp"
#include "scenes/draw/canvas.hpp"

namespace demos {

/// What every front end needs around a Player: a camera to pan and zoom, and input in screen pixels.
class Viewer {
public:
    static constexpr float mouse_reach = 14;  ///< Pixels.
    static constexpr float zoom_per_notch = 1.15f;

    explicit Viewer(const Selection& selection) : player_(selection), fitted_(selection) {}

    /// The pixels that show the scene. They must have an area.
    void set_screen(Aabb screen) { screen_ = screen; }

    void set_key(Key key, bool is_down);

    void move_cursor(Vec2 pixel) { cursor_ = pixel; }
    void set_cursor_over_scene(bool is_over) { is_cursor_over_scene_ = is_over; }
    /// Takes hold of a body within `reach` pixels of the cursor, or else clicks there.
    void press(float reach = mouse_reach);
    void release();
    /// Lets go without making a swipe.
    void cancel_press();

    /// Moves what is at one pixel to another.
    void pan(Vec2 from, Vec2 to);
    void zoom_at(Vec2 pixel, float factor);
    void fit_view();

    /// Call it once a frame. `pixel_ratio` is the device's pixels per screen pixel.
    [[nodiscard]] Canvas paint(bool debug_view, float pixel_ratio = 1);

    [[nodiscard]] Player& player() { return player_; }
    [[nodiscard]] Vec2 cursor() const { return cursor_; }

private:
    [[nodiscard]] Camera camera() const;

    Player player_;
    Selection fitted_;  ///< The scene that the pan and the zoom belong to.
    Aabb screen_{{0, 0}, {1, 1}};
    Vec2 pan_;
    float zoom_ = 1;
    Vec2 cursor_;
    bool is_cursor_over_scene_ = false;
    bool is_dragging_ = false;
};

}  // namespace demos
