#include "inspector/inspector.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "combat/overlays.hpp"
#include "gui.hpp"
#include "panels.hpp"
#include "selection.hpp"
#include "tuning_panel.hpp"
#include "world/debug_draw.hpp"
#include "world/inspect.hpp"

namespace butai::inspector {
namespace {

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

class Inspector final : public host::DebugUi {
 public:
  Inspector(host::Host& host, SDL_Window* window, void* context);

  [[nodiscard]] bool IsOpen() const override { return open_; }
  bool Consume(const SDL_Event& event) override;
  void Annotate(DrawList& list) override;
  void Show(const Camera& camera, const host::FrameStatistics& frame) override;
  [[nodiscard]] std::string Caption() override;

 private:
  struct OverlayChoice {
    detail::Overlay overlay;
    bool isOn = false;
  };

  void Toggle();
  bool ConsumeKey(int key);
  [[nodiscard]] const ObjectSummary* FindSelected() const;
  void ShowStageWindow(const host::FrameStatistics& frame);
  void DrawOverlays(const ObjectSummary* selected, DrawList& list) const;
  void ShowOverlayChoices();
  void GoTo(std::int64_t tick);

  host::Host& host_;
  host::Game& game_;
  SDL_Window* window_;
  void* context_;
  TransitionLog transitions_;
  std::optional<Gui> gui_;
  bool open_ = false;

  std::vector<ObjectSummary> objects_;
  std::vector<PhaseTime> phases_;
  std::optional<ObjectId> selected_;
  std::string selectedName_;
  std::optional<Vec2> click_;
  std::array<char, 128> query_{};
  std::vector<OverlayChoice> overlays_;
  bool overlaysForAll_ = false;
};

Inspector::Inspector(host::Host& host, SDL_Window* window, void* context)
    : host_(host), game_(host.GetGame()), window_(window), context_(context), transitions_(host) {
  for (const detail::Overlay& overlay : detail::OverlaysOf(game_.GetStage())) {
    overlays_.push_back({overlay, overlay.isOnByDefault});
  }
  overlays_.push_back({detail::HitShapeOverlay(), true});
  if (const host::FindingNote* finding = game_.Finding()) {
    Toggle();
    if (finding->objectId != 0) selected_ = finding->objectId;
    selectedName_ = "The object of the finding";
  }
}

void Inspector::Toggle() {
  open_ = !open_;
  if (!gui_) gui_.emplace(window_, context_);
  SDL_StopTextInput();
}

bool Inspector::Consume(const SDL_Event& event) {
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F1 && !event.key.repeat) {
    Toggle();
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
  host_.time.paused = true;
  host_.time.stepOnce = tick > game_.NewestTick();
  tick = std::clamp(tick, game_.OldestTick(), game_.NewestTick());
  if (tick != game_.GetStage().TickCount()) host_.Seek(tick);
}

const ObjectSummary* Inspector::FindSelected() const {
  const auto found = std::find_if(objects_.begin(), objects_.end(), [&](const auto& o) { return o.id == selected_; });
  return found == objects_.end() ? nullptr : &*found;
}

void Inspector::DrawOverlays(const ObjectSummary* selected, DrawList& list) const {
  const bool alone = selected && !overlaysForAll_;
  const Vec3 focus = alone ? selected->shape.center : list.camera.target;
  const std::vector<const GameObject*> shown = alone ? std::vector{selected->object} : ObjectsNear(objects_, focus);
  for (const OverlayChoice& choice : overlays_) {
    if (choice.isOn) choice.overlay.draw(shown, focus, list);
  }
}

void Inspector::Annotate(DrawList& list) {
  if (!open_) return;
  ListObjects(game_.GetStage(), objects_);
  UpdatePhaseTimes(game_.GetStage(), phases_);
  const ObjectSummary* selected = FindSelected();
  DrawOverlays(selected, list);
  if (!selected) return;
  selectedName_ = fmt::format("{} {}", selected->name, selected->id);
  collision::Shape outline = selected->shape;
  outline.radius *= 1.1f;
  detail::AddOutline(list, outline, colors::kYellow, 2);
  const Vec3 above = outline.center + kUp * (outline.halfSize.y + outline.radius + 0.35f);
  list.AddLabel(above, selectedName_, {.color = colors::kYellow, .size = 16});
}

void Inspector::Show(const Camera& camera, const host::FrameStatistics& frame) {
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
  ShowStageWindow(frame);

  const ObjectSummary* selected = FindSelected();
  const ObjectDetails details = selected ? DescribeObject(*selected->object, transitions_) : ObjectDetails{};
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
    if (const std::optional<std::int64_t> tick = ShowTimeline(timeline, host_.time, details)) wanted = tick;
  }
  ImGui::End();
  gui_->EndFrame();
  // Last, because a seek invalidates all that was read from the stage.
  if (wanted) GoTo(*wanted);
}

void Inspector::ShowStageWindow(const host::FrameStatistics& frame) {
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
    ShowTuning(game_);
    if (ImGui::CollapsingHeader("Cost", ImGuiTreeNodeFlags_DefaultOpen)) {
      ShowPhaseTimes(phases_);
      ImGui::TextDisabled("%.0f fps, %d draw calls\n%zu shapes, %zu triangles", frame.framesPerSecond, frame.drawCalls,
                          frame.shapes, frame.triangles);
    }
  }
  ImGui::End();
}

void Inspector::ShowOverlayChoices() {
  for (std::size_t i = 0; i < overlays_.size(); ++i) {
    if (i % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
    ImGui::Checkbox(std::string(overlays_[i].overlay.name).c_str(), &overlays_[i].isOn);
  }
  ImGui::Checkbox("Not only the selected", &overlaysForAll_);
}

std::string Inspector::Caption() {
  if (!open_) return {};
  std::string caption = selected_ ? " - inspecting " + selectedName_ : " - inspecting";
  if (host_.time.paused) caption += fmt::format(" at tick {}", game_.GetStage().TickCount());
  return caption;
}

}  // namespace

std::unique_ptr<host::DebugUi> MakeInspector(host::Host& host, SDL_Window* window, void* context) {
  return std::make_unique<Inspector>(host, window, context);
}

}  // namespace butai::inspector
