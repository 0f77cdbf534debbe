// Shows any glTF model on a floor, and steps through its clips.
#pragma once

#include <algorithm>
#include <butai/stage.hpp>
#include <cstdio>
#include <string>

namespace viewer {

using namespace butai;

struct Options {
  std::string file = "quest/hero.glb";
  std::string clip{};
  std::string joint{};
  AssetNames hidden{};
  bool list = false;
};

// Whatever its own size, a model is shown this many metres across.
inline constexpr float kShownSize = 2;

inline std::string Decimal(float value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.3g", value);
  return digits;
}

struct Exhibit : GameObject {
  Options options;
  ModelInfo info;

  explicit Exhibit(const Options& chosen) : options(chosen), info(LoadModel(chosen.file)) {}

  [[nodiscard]] Vec3 Size() const { return info.high - info.low; }
  [[nodiscard]] float Scale() const {
    return info.isLoaded ? kShownSize / std::max({Size().x, Size().y, Size().z, 1e-6f}) : 1;
  }

  void OnCreate() override {
    // The object is at the model's centre, for the camera to circle.
    SetPosition({0, Size().y * Scale() / 2, 0});
    AddComponent(Model{.file = options.file,
                       .offset = (info.low + info.high) * (-Scale() / 2),
                       .scale = Scale(),
                       .hidden = options.hidden});
    std::string first = options.clip;
    if (first.empty() && !info.clips.empty()) first = IndexOf("Idle") != -1 ? "Idle" : info.clips[0].name;
    AddComponent(Animator(first));
  }

  void OnButtonPressed(Button button) override {
    auto& animator = GetComponent<Animator>();
    if (button == Button::X) animator.enabled = !animator.enabled;
    if ((button != Button::A && button != Button::B) || info.clips.empty()) return;
    const int count = static_cast<int>(info.clips.size()), index = IndexOf(animator.Clip());
    animator.Play(info.clips[(button == Button::A ? index + 1 : std::max(index, 0) + count - 1) % count].name);
    animator.enabled = true;
  }

  void OnDraw(DrawList& list) const override {
    const std::string_view clip = GetComponent<Animator>().Clip();
    std::string details = Decimal(Size().x) + " × " + Decimal(Size().y) + " × " + Decimal(Size().z) + " m\n" +
                          std::to_string(info.triangles) + " triangles\n";
    if (const int index = IndexOf(clip); index != -1) {
      details += "clip " + std::to_string(index + 1) + " of " + std::to_string(info.clips.size()) + ", " +
                 Decimal(info.clips[index].seconds) + " s";
    } else {
      details += clip.empty() ? "no clips" : "no such clip";
    }
    const std::string name = options.file.substr(options.file.find_last_of("/\\") + 1);
    list.AddText(name, {.anchor = Anchor::TopRight, .offset = {-24, 16}, .size = 30});
    list.AddText(info.isLoaded ? details : "can't be loaded", {.anchor = Anchor::TopRight, .offset = {-24, 60}});
    list.AddText(clip, {.anchor = Anchor::Top, .offset = {0, 24}, .size = 30, .background = {0, 0, 0, 0.45f}});
  }

  void Describe(Fields& fields) const override { fields.Add("clips", info.clips.size()); }

  [[nodiscard]] int IndexOf(std::string_view name) const {
    const auto found =
        std::find_if(info.clips.begin(), info.clips.end(), [&](const auto& c) { return c.name == name; });
    return found != info.clips.end() ? static_cast<int>(found - info.clips.begin()) : -1;
  }
};

inline void AttachAxes(Exhibit& exhibit) {
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    const float length = (axis.y > 0 ? 0.9f : 0.3f) / exhibit.Scale();
    GameObject& rod = exhibit.GetStage().AddGameObject();
    rod.AddComponent(
        Model{.color = {axis.x, axis.y, axis.z}, .size = axis * length + 0.04f / exhibit.Scale(), .glow = 0.4f});
    AttachToJoint(rod, exhibit, exhibit.options.joint, {.position = axis * (length / 2)});
  }
}

inline void Build(Stage& stage, const Options& options) {
  GameObject& floor = stage.AddGameObject();
  floor.SetPosition({0, -0.501f, 0});
  floor.AddComponent(Model{.color = colors::kStone, .texture = Texture::Tiles, .size = Vec3{200, 1, 200}});
  stage.GetEnvironment().sunDirection = {0.5f, -0.7f, -0.5f};
  stage.GetEnvironment().fogDistance = 20;

  auto& exhibit = stage.AddGameObject<Exhibit>(options);
  if (!options.joint.empty()) AttachAxes(exhibit);
  stage.AddGameObject<OrbitCamera>(
      exhibit, OrbitOptions{.height = 0, .arm = 4.2f, .minArm = 1, .yaw = Radians(160), .elevation = Radians(14)});
  if (!options.list) return;
  for (const ModelInfo::Clip& clip : exhibit.info.clips)
    std::printf("clip\t%s\t%.3f\n", clip.name.c_str(), clip.seconds);
  for (const std::string& node : exhibit.info.nodes) std::printf("node\t%s\n", node.c_str());
}

}  // namespace viewer
