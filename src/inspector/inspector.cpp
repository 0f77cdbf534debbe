#include "inspector/inspector.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <utility>

#include "inspector/finding.hpp"
#include "inspector/markers.hpp"
#include "inspector/panels.hpp"

namespace butai::inspector {
namespace {

constexpr std::array<const char*, kOverlayCount> kOverlayNames = {"Routes",   "Flow fields", "Costs", "Colliders",
                                                                  "Contacts", "Forces",      "Senses"};
constexpr float kMargin = 6;

float TimelineHeight() { return 2 * ImGui::GetFrameHeightWithSpacing() + 1.5f * ImGui::GetStyle().WindowPadding.y; }

// Windows keep to the edges, so they follow a change of the window's size and leave the middle clear.
bool BeginDocked(const char* name, ImVec2 position, ImVec2 pivot, float width, float maxHeight) {
  ImGui::SetNextWindowPos(position, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, maxHeight});
  return ImGui::Begin(name, nullptr,
                      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
}

bool BeginSide(const char* name, bool right, float ems) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  return BeginDocked(name, {right ? screen.x - kMargin : kMargin, kMargin}, {right ? 1.0f : 0.0f, 0},
                     std::min(ImGui::GetFontSize() * ems, screen.x * 0.4f), screen.y - TimelineHeight() - 3 * kMargin);
}

}  // namespace

bool Inspector::Consume(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F1 && !event.key.repeat) {
    open_ = !open_;
    if (!gui_) gui_.emplace(window_, context_);
    SDL_StopTextInput();
    return true;
  }
  // ImGui hears of releases even while closed, or it would think a key still held.
  if (gui_ && (open_ || event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONUP)) gui_->Handle(event);
  if (!open_) return false;

  const ImGuiIO& io = ImGui::GetIO();
  switch (event.type) {
    case SDL_KEYDOWN:
      return io.WantTextInput || ConsumeKey(event.key.keysym.sym);
    case SDL_MOUSEBUTTONDOWN:
      if (event.button.button == SDL_BUTTON_LEFT) click_ = Vec2(event.button.x, event.button.y);
      return event.button.button == SDL_BUTTON_LEFT || io.WantCaptureMouse;
    case SDL_MOUSEWHEEL:
      return io.WantCaptureMouse;
    default:
      return false;
  }
}

bool Inspector::ConsumeKey(int key) {
  if (key != SDLK_COMMA && key != SDLK_PERIOD) return false;
  GoTo(game_.GetStage().TickCount() + (key == SDLK_COMMA ? -1 : 1));
  return true;
}

void Inspector::GoTo(std::int64_t tick) {
  transport_.paused = true;
  transport_.stepOnce = tick > game_.NewestTick();
  tick = std::clamp(tick, game_.OldestTick(), game_.NewestTick());
  if (tick != game_.GetStage().TickCount()) game_.Seek(tick);
}

const ObjectSummary* Inspector::FindSelected() const {
  const auto found = std::find_if(objects_.begin(), objects_.end(), [&](const auto& o) { return o.id == selected_; });
  return found == objects_.end() ? nullptr : &*found;
}

void Inspector::DrawOverlays(const ObjectSummary* selected, DrawList& list) const {
  const bool alone = selected && !overlaysForAll_;
  const Vec3 focus = alone ? selected->shape.center : list.camera.target;
  const std::vector<const GameObject*> shown = alone ? std::vector{selected->object} : ObjectsNear(objects_, focus);
  for (int i = 0; i < kOverlayCount; ++i) {
    if (overlays_[i]) DrawOverlay(static_cast<Overlay>(i), shown, focus, list);
  }
}

void Inspector::Annotate(DrawList& list) {
  if (!open_) return;
  ListObjects(game_.GetStage(), objects_);
  FollowPhaseTimes(game_.GetStage(), phases_);
  const ObjectSummary* selected = FindSelected();
  DrawOverlays(selected, list);
  if (!selected) return;
  selectedName_ = fmt::format("{} {}", selected->name, selected->id);
  collision::Shape outline = selected->shape;
  outline.radius *= 1.1f;
  AddOutline(list, outline, colors::kYellow, 2);
  const Vec3 above = outline.center + kUp * (outline.halfSize.y + outline.radius + 0.35f);
  list.AddLabel(above, selectedName_, {.color = colors::kYellow, .size = 16});
}

void Inspector::Show(const Camera& camera, const render::Statistics& frame, double framesPerSecond) {
  if (!open_) return;
  gui_->BeginFrame();
  const ImGuiIO& io = ImGui::GetIO();
  // Text input is on only in the search box, so that an input method leaves the game's keys alone.
  if (io.WantTextInput != (SDL_IsTextInputActive() == SDL_TRUE))
    (io.WantTextInput ? SDL_StartTextInput : SDL_StopTextInput)();
  if (const std::optional<Vec2> click = std::exchange(click_, {}); click && !io.WantCaptureMouse) {
    const render::Viewpoint view(camera, static_cast<int>(io.DisplaySize.x), static_cast<int>(io.DisplaySize.y));
    selected_ = PickObject(objects_, view, *click);
  }
  ShowStageWindow(frame, framesPerSecond);

  const ObjectSummary* selected = FindSelected();
  const ObjectDetails details = selected ? DescribeObject(*selected->object, game_) : ObjectDetails{};
  std::optional<std::int64_t> wanted;
  if (BeginSide("Object", true, 20)) {
    if (selected) {
      wanted = ShowObject(*selected, details);
    } else if (selected_) {
      ImGui::TextWrapped("%s does not exist at this tick.", selectedName_.c_str());
    } else {
      ImGui::TextWrapped("Click an object, in the scene or in the list.");
    }
  }
  ImGui::End();
  if (BeginDocked("Timeline", {kMargin, io.DisplaySize.y - kMargin}, {0, 1}, io.DisplaySize.x - 2 * kMargin, 1e4f)) {
    const Stage& stage = game_.GetStage();
    const Timeline timeline{game_.OldestTick(), stage.TickCount(), game_.NewestTick(), stage.TickLength()};
    if (const std::optional<std::int64_t> tick = ShowTimeline(timeline, transport_, details)) wanted = tick;
  }
  ImGui::End();
  gui_->EndFrame();
  // Last, because a seek ends the life of all that was read from the stage.
  if (wanted) GoTo(*wanted);
}

void Inspector::ShowStageWindow(const render::Statistics& frame, double framesPerSecond) {
  if (BeginSide("Stage", false, 14)) {
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint("##search", "Search name, state or id", query_.data(), query_.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    const std::vector<const ObjectSummary*> found = SearchObjects(objects_, query_.data());
    if (entered && !found.empty()) selected_ = found.front()->id;
    if (const auto clicked = ShowObjectList(found, selected_, 5 * ImGui::GetTextLineHeightWithSpacing())) {
      selected_ = clicked;
    }
    ImGui::TextDisabled("%zu of %zu objects", found.size(), objects_.size());
    if (ImGui::CollapsingHeader("Overlays", ImGuiTreeNodeFlags_DefaultOpen)) ShowOverlayChoices();
    if (ImGui::CollapsingHeader("Cost", ImGuiTreeNodeFlags_DefaultOpen)) {
      ShowPhaseTimes(phases_);
      ImGui::TextDisabled("%.0f fps, %d draw calls\n%zu shapes, %zu triangles", framesPerSecond, frame.drawCalls,
                          frame.shapesDrawn, frame.triangles);
    }
  }
  ImGui::End();
}

void Inspector::ShowOverlayChoices() {
  for (int i = 0; i < kOverlayCount; ++i) {
    if (i % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
    ImGui::Checkbox(kOverlayNames[i], &overlays_[i]);
  }
  ImGui::Checkbox("Not only the selected", &overlaysForAll_);
}

std::string Inspector::Caption() {
  if (!open_) return {};
  std::string caption = selected_ ? " - inspecting " + selectedName_ : " - inspecting";
  if (transport_.paused) caption += fmt::format(" at tick {}", game_.GetStage().TickCount());
  return caption;
}

}  // namespace butai::inspector
