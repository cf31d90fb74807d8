#include "testbed/screen.hpp"

#include <imgui.h>

#include "testbed/gui.hpp"

namespace testbed {

static_assert(sizeof(demos::Color) == sizeof(SDL_Color));

namespace {

ImFont* font_for(demos::Lettering lettering) {
    const ImVector<ImFont*>& fonts = ImGui::GetIO().Fonts->Fonts;
    return lettering == demos::Lettering::large ? fonts.back() : fonts.front();
}

}  // namespace

void Screen::show(const demos::Picture& picture) {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
    constexpr demos::Color night = demos::palette::night;
    SDL_SetRenderDrawColor(renderer_, night.red, night.green, night.blue, night.alpha);
    SDL_RenderClear(renderer_);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);

    std::size_t done = 0;
    for (const demos::TexturedRun& run : picture.runs) {
        draw(picture, done, run.begin, nullptr);
        draw(picture, run.begin, run.end, texture_of(run.image));
        done = run.end;
    }
    draw(picture, done, picture.indices.size(), nullptr);

    for (const demos::Label& label : picture.labels) {
        ImGui::PushFont(font_for(label.lettering));
        const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
        ImGui::GetBackgroundDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                                                {label.position.x - size.x / 2, label.position.y - size.y / 2},
                                                packed(label.color), label.text.c_str());
        ImGui::PopFont();
    }
}

SDL_Texture* Screen::texture_of(const std::shared_ptr<const demos::Image>& image) {
    Owned<SDL_Texture>& texture = textures_[image];
    if (!texture) {
        texture = upload(renderer_, image->pixels.data(), image->width, image->height);
        SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
    }
    return texture.get();
}

void Screen::draw(const demos::Picture& picture, std::size_t begin, std::size_t end, SDL_Texture* texture) const {
    if (begin == end) return;
    const demos::Vertex& first = picture.vertices.front();
    constexpr int stride = sizeof(demos::Vertex);
    SDL_RenderGeometryRaw(renderer_, texture, &first.position.x, stride,
                          reinterpret_cast<const SDL_Color*>(&first.color), stride, &first.texture.x, stride,
                          static_cast<int>(picture.vertices.size()), &picture.indices[begin],
                          static_cast<int>(end - begin), sizeof(int));
}

}  // namespace testbed
