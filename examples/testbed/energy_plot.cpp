#include "testbed/energy_plot.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <vector>

#include "scenes/demo/player.hpp"
#include "testbed/gui.hpp"

namespace testbed {
namespace {

namespace palette = demos::palette;

struct Curve {
    const char* name;
    demos::Color color;
    std::vector<float> joules{};
};

std::array<Curve, 3> curves_of(const std::deque<pliant::Energy>& history) {
    // Height has no natural zero. Counting from the lowest puts the total on the scale of its parts.
    float lowest = history.empty() ? 0 : history.front().gravitational;
    for (const pliant::Energy& energy : history) lowest = std::min(lowest, energy.gravitational);

    std::array curves{Curve{"kinetic", palette::sky}, Curve{"elastic", palette::mint}, Curve{"total", palette::amber}};
    auto& [kinetic, elastic, total] = curves;
    for (const pliant::Energy& energy : history) {
        kinetic.joules.push_back(energy.kinetic);
        elastic.joules.push_back(energy.elastic);
        total.joules.push_back(energy.total() - lowest);
    }
    return curves;
}

}  // namespace

void show_energy_plot(const std::deque<pliant::Energy>& history) {
    const auto curves = curves_of(history);
    float peak = 1e-3f;
    for (const float joules : curves.back().joules) peak = std::max(peak, joules);

    constexpr float margin = 6;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 84};
    const float pitch = (size.x - 2 * margin) / demos::Player::energy_samples;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(palette::night), 4);
    for (const Curve& curve : curves) {
        float x = corner.x + margin;
        for (const float joules : curve.joules) {
            list.PathLineTo({x, corner.y + margin + (size.y - 2 * margin) * (1 - joules / peak)});
            x += pitch;
        }
        list.PathStroke(packed(curve.color), ImDrawFlags_None, 1.5f);
    }
    ImGui::Dummy(size);

    for (const Curve& curve : curves) {
        ImGui::TextColored(ImColor(packed(curve.color)), "%s", curve.name);
        ImGui::SameLine();
    }
    ImGui::TextDisabled("to %.*f J", peak < 10 ? 3 : 0, static_cast<double>(peak));
}

}  // namespace testbed
