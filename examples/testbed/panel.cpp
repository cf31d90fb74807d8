#include "testbed/panel.hpp"

#include <imgui.h>

#include <cstddef>
#include <string>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "testbed/energy_plot.hpp"
#include "testbed/gui.hpp"

namespace testbed {
namespace {

constexpr float label_width = 108;

void divider() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

/// Starts a row with a label, and leaves the rest of it to the next widget.
void row(const char* label) {
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + label_width);
    ImGui::SetNextItemWidth(-1);
}

/// A drop-down list. Returns the index that the user picks, or else `current`.
template <class Items, class Name>
std::size_t pick(const char* label, const Items& items, std::size_t current, Name name_of) {
    std::size_t picked = current;
    ImGui::PushID(label);
    ImGui::AlignTextToFramePadding();
    row(label);
    if (ImGui::BeginCombo("", current < items.size() ? name_of(items[current]) : "", ImGuiComboFlags_HeightLargest)) {
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (ImGui::Selectable(name_of(items[i]), i == current)) picked = i;
        }
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return picked;
}

void slide(demos::Slider& slider) {
    const std::string format = "%." + std::to_string(slider.decimals()) + "f";
    ImGui::PushID(slider.name.c_str());
    ImGui::AlignTextToFramePadding();
    row(slider.name.c_str());
    ImGui::SliderFloat("", &slider.value, slider.low, slider.high, format.c_str(),
                       ImGuiSliderFlags_NoInput | (slider.is_logarithmic() ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopID();
}

void show_pickers(demos::Player& player) {
    demos::Selection selection = player.selection();
    const auto catalog = demos::catalog();
    const auto current = demos::index_of(selection.demo);
    const std::size_t picked = pick("Demo", catalog, current, [](const auto& demo) { return demo.name.c_str(); });
    if (picked != current) selection = {.demo = &catalog[picked], .integrator = selection.integrator};

    if (const auto& variants = selection.demo->variants; !variants.empty()) {
        selection.variant = pick("Variant", variants, selection.variant, [](const auto& name) { return name.c_str(); });
    }
    if (player.demo().worlds().size() == 1) {
        selection.integrator = pick("Integrator", demos::integrator_choices, selection.integrator,
                                    [](const auto& choice) { return choice.title; });
    }
    if (selection != player.selection()) player.select(selection);
    ImGui::TextWrapped("%s", selection.demo->summary.c_str());
}

void show_sliders(demos::Player& player) {
    bool let_go = false;
    for (demos::Slider& slider : player.setup().sliders()) {
        slide(slider);
        let_go = let_go || ImGui::IsItemDeactivatedAfterEdit();
    }
    if (let_go) player.restart();
}

void show_time_controls(demos::Player& player, bool& debug_view) {
    pliant::Clock& clock = player.clock();
    const ImVec2 third{(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0};
    if (ImGui::Button(clock.is_paused() ? "Play###pause" : "Pause###pause", third)) {
        clock.set_paused(!clock.is_paused());
    }
    ImGui::SameLine();
    if (ImGui::Button("Step", third)) player.pause_and_step();
    ImGui::SameLine();
    if (ImGui::Button("Reset", third)) player.restart();

    demos::Slider speed = player.speed_slider();
    slide(speed);
    clock.set_speed(speed.value).value();
    ImGui::AlignTextToFramePadding();
    row("Debug view");
    ImGui::Checkbox("##debug", &debug_view);
}

void show_profile(const pliant::Profile& profile) {
    if (!ImGui::TreeNode("Stages of the last step")) return;
    const auto show_time = [](const char* stage, std::chrono::duration<double, std::milli> time) {
        row(stage);
        ImGui::Text("%.3f ms", time.count());
    };
    show_time("Prepare", profile.prepare);
    show_time("Find pairs", profile.broad_phase);
    show_time("Solve", profile.solve);
    show_time("Events", profile.events);
    const auto show_count = [](const char* things, std::size_t count) {
        row(things);
        ImGui::Text("%zu", count);
    };
    ImGui::Spacing();
    show_count("Islands", profile.islands);
    show_count("Pairs", profile.pairs);
    show_count("Contacts", profile.contacts);
    row("Awake");
    ImGui::Text("%zu masses", profile.masses);
    row("");
    ImGui::Text("%zu springs", profile.springs);
    ImGui::TreePop();
}

void show_measurements(const demos::Player& player) {
    const auto [bodies, masses] = player.census();
    row("Step time");
    ImGui::Text("%.3f ms", static_cast<double>(player.step_milliseconds()));
    row("Bodies");
    ImGui::Text("%zu, with %zu masses", bodies, masses);
    show_profile(player.demo().worlds().front().profile());
    show_energy_plot(player.energy_history());
}

void show_controls(const demos::Player& player) {
    for (const demos::Control& control : player.selection().demo->controls) {
        row(control.keys.c_str());
        ImGui::TextColored(ImColor(packed(demos::palette::amber)), "%s", control.effect.c_str());
    }
    if (!player.demo().handles_dragging()) {
        row("Drag");
        ImGui::TextUnformatted("Pull a body");
    }
    static const std::vector<demos::Control> everywhere{
        {"Right drag", "Pan"},
        {"Wheel, Home", "Zoom, fit"},
        {"P, N, R", "Pause, step, reset"},
        {"Tab", "Debug view"},
        {"PgUp, PgDn", "Other demos"},
        {"F5, F9", "Save, load"},
        {"Drop a file", "Your PNG or SVG"},
    };
    for (const demos::Control& control : everywhere) {
        row(control.keys.c_str());
        ImGui::TextUnformatted(control.effect.c_str());
    }
}

}  // namespace

void show_panel(demos::Player& player, bool& debug_view) {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin(
        "pliant", nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    show_pickers(player);
    divider();
    show_sliders(player);
    show_time_controls(player, debug_view);
    divider();
    show_measurements(player);
    divider();
    show_controls(player);
    ImGui::End();
}

}  // namespace testbed
