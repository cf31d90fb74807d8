#include "scenes/demo/viewer.hpp"

#include <algorithm>
#include <optional>

#include "scenes/draw/debug_view.hpp"

namespace demos {

void Viewer::set_key(Key key, bool is_down) {
    Input& input = player_.input();
    if (is_down && !input.held.has(key)) input.pressed.set(key);
    input.held.set(key, is_down);
}

void Viewer::press(float reach) {
    is_dragging_ = true;
    player_.click(camera().to_world(cursor_), reach / camera().pixels_per_meter());
}

void Viewer::release() {
    player_.drag_to(camera().to_world(cursor_));
    player_.let_go();
    is_dragging_ = false;
}

void Viewer::cancel_press() {
    player_.input().click.reset();
    player_.input().stroke.reset();
    release();
}

void Viewer::pan(Vec2 from, Vec2 to) {
    pan_ += camera().to_world(from) - camera().to_world(to);
}

void Viewer::zoom_at(Vec2 pixel, float factor) {
    const Vec2 anchor = camera().to_world(pixel);
    zoom_ = std::clamp(zoom_ * factor, 0.05f, 50.0f);
    pan_ += anchor - camera().to_world(pixel);
}

void Viewer::fit_view() {
    fitted_ = player_.selection();
    pan_ = {};
    zoom_ = 1;
}

Canvas Viewer::paint(bool debug_view, float pixel_ratio) {
    const Selection& selection = player_.selection();
    if (selection.demo != fitted_.demo || selection.variant != fitted_.variant) fit_view();

    // The camera can move under a still cursor, so the hand follows each frame and not each motion event.
    const Vec2 point = camera().to_world(cursor_);
    if (is_dragging_) player_.drag_to(point);
    player_.input().cursor = is_cursor_over_scene_ ? std::optional(point) : std::nullopt;

    Canvas canvas(camera(), pixel_ratio);
    if (debug_view) {
        for (const pliant::World& world : player_.demo().worlds()) paint_debug_view(canvas, world, player_.blend());
    } else {
        player_.demo().draw(canvas, player_.blend());
    }
    return canvas;
}

Camera Viewer::camera() const {
    const Aabb view = player_.demo().view();
    const Vec2 center = (view.lower + view.upper) / 2 + player_.demo().scroll(player_.blend()) + pan_;
    const Vec2 half = (view.upper - view.lower) / (2 * zoom_);
    return {{center - half, center + half}, screen_, player_.demo().tilt(player_.blend())};
}

}  // namespace demos
