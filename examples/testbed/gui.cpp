#include "testbed/gui.hpp"

#include <array>
#include <filesystem>
#include <initializer_list>
#include <system_error>

namespace testbed {
namespace {

namespace palette = demos::palette;

/// Prefers a smooth font of the system. Where there is none, ImGui falls back on its own.
void load_font(float density) {
    constexpr std::array candidates{
        "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
        "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Verdana.ttf",
        "C:/Windows/Fonts/verdana.ttf",
    };
    for (const char* file : candidates) {
        if (std::error_code error; !std::filesystem::is_regular_file(file, error)) continue;
        ImFontConfig config;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        ImGui::GetIO().Fonts->AddFontFromFileTTF(file, 15 * density, &config);
        ImGui::GetIO().Fonts->AddFontFromFileTTF(file, 44 * density, &config);  // For headlines.
        ImGui::GetIO().FontGlobalScale = 1 / density;
        return;
    }
}

Owned<SDL_Texture> upload_font(SDL_Renderer* renderer) {
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    return upload(renderer, pixels, width, height);
}

void apply_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {16, 14};
    style.WindowBorderSize = 0;
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.AntiAliasedLinesUseTex = false;  // That needs texture filtering, which the software renderer lacks.

    const auto paint = [&style](demos::Color color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(packed(color));
    };
    paint(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(palette::night, {ImGuiCol_PopupBg});
    paint(palette::cream, {ImGuiCol_Text});
    paint(lighter(palette::slate, 0.3f), {ImGuiCol_TextDisabled});
    paint(mix(palette::night, palette::ground, 0.5f), {ImGuiCol_FrameBg, ImGuiCol_Separator, ImGuiCol_Border});
    paint(palette::ground, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(palette::slate, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
                           ImGuiCol_SliderGrab});
    paint(palette::coral, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

void render_command(SDL_Renderer* renderer, const ImDrawList& list, const ImDrawCmd& command) {
    const ImVec4 box = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                        static_cast<int>(box.w - box.y)};
    if (clip.w <= 0 || clip.h <= 0) return;
    SDL_RenderSetClipRect(renderer, &clip);

    // ImGui packs a color as the bytes red, green, blue, alpha, just as SDL does.
    const ImDrawVert& first = list.VtxBuffer.front();
    constexpr int stride = sizeof(ImDrawVert);
    SDL_RenderGeometryRaw(renderer, static_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                          list.VtxBuffer.Size, list.IdxBuffer.Data + command.IdxOffset,
                          static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
}

}  // namespace

Gui::Gui(SDL_Renderer* renderer, float density) : renderer_(renderer) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    apply_style();
    load_font(density);
    font_texture_ = upload_font(renderer);
    ImGui::GetIO().Fonts->SetTexID(font_texture_.get());
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

void Gui::render() const {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            if (command.ElemCount > 0) render_command(renderer_, list, command);
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}

}  // namespace testbed
