#include "gui.hpp"

#include <SDL.h>
#include <imgui.h>

#include <algorithm>

// The back ends' folder and one name differ between ImGui's versions and packagers.
#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#elif __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

#include "platform/browser.hpp"
#include "render/font.hpp"
#include "style.hpp"

namespace butai::inspector {
namespace {

void ApplyTheme(float scale) {
  ImGui::StyleColorsDark();
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = 6;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.ScaleAllSizes(scale);
  const auto set = [&](ImGuiCol part, ImU32 color) { style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color); };
  set(ImGuiCol_WindowBg, WithAlpha(kPanelColor, 0.95f));
  set(ImGuiCol_Text, kTextColor);
  set(ImGuiCol_TextDisabled, kDimColor);
  set(ImGuiCol_FrameBg, WithAlpha(kFaintColor, 0.4f));
  set(ImGuiCol_Header, WithAlpha(kFaintColor, 0.6f));
  set(ImGuiCol_TitleBg, WithAlpha(kFaintColor, 0.95f));
  set(ImGuiCol_PlotHistogram, WithAlpha(kSuspendedColor, 0.7f));
}

}  // namespace

Gui::Gui(SDL_Window* window, void* context) : fontFile_(render::Font().FirstFile()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;  // a game leaves no file behind

  int height = 0, pixels = 0;
  SDL_GetWindowSize(window, nullptr, &height);
  SDL_GL_GetDrawableSize(window, nullptr, &pixels);
  const float scale = std::clamp(static_cast<float>(height) / 720, 0.6f, 2.0f);
  ApplyTheme(scale);
  if (!fontFile_.empty()) {
    const float density = std::max(1.0f, static_cast<float>(pixels) / static_cast<float>(std::max(height, 1)));
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    io.Fonts->AddFontFromMemoryTTF(fontFile_.data(), static_cast<int>(fontFile_.size()), 18 * scale * density, &config,
                                   io.Fonts->GetGlyphRangesJapanese());
    io.FontGlobalScale = 1 / density;
  }
  ImGui_ImplSDL2_InitForOpenGL(window, context);
  ImGui_ImplOpenGL3_Init(platform::kIsBrowser ? "#version 300 es" : "#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::Handle(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN) releases_.erase(event.key.keysym.scancode);
  if (event.type == SDL_KEYUP) {
    releases_[event.key.keysym.scancode] = event;
  } else {
    ImGui_ImplSDL2_ProcessEvent(&event);
  }
}

void Gui::BeginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

void Gui::EndFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  for (const auto& release : releases_) ImGui_ImplSDL2_ProcessEvent(&release.second);
  releases_.clear();
}

}  // namespace butai::inspector
