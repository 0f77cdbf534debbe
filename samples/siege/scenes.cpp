// The list of scenes. The title and the result both show the castle from the air.
#include "scenes.hpp"

#include <butai/ui.hpp>

#include "castle.hpp"
#include "menus.hpp"

namespace siege {
namespace {

// Swings the camera round the castle, and draws the heading over the menu.
class Backdrop : public CameraRig {
 public:
  Backdrop(AssetName heading, const char* line) : heading_(heading), line_(line) {}

  void OnUpdate(float dt) override { age_ += dt; }
  bool Aim(Camera& camera) override {
    const Quat swing = Yaw(0.5f + 0.12f * Sin(age_ / 5));
    camera = {.eye = swing * Vec3(10, 34, -66), .target = swing * Vec3(14, 6, 6)};
    return false;
  }
  void OnDraw(DrawList& list) const override {
    if (GetStage().Objects<ui::Menu>().size() > 1) return;
    list.AddImage(heading_, {.anchor = Anchor::Center, .offset = {-270, -205}, .size = {480, 0}});
    list.AddText(line_, {.anchor = Anchor::Center, .offset = {-270, -108}, .size = 34});
  }

 private:
  AssetName heading_;
  const char* line_;
  float age_ = 0;
};

void BuildTitle(Stage& stage) {
  AddEmptyCastle(stage);
  stage.AddGameObject<Backdrop>("siege.png", "月夜の城攻め");
  UseTheme(stage);
  OpenTitleMenu(stage);
  Audio(stage).PlayMusic("night.wav", {.volume = 0.7f});
}

void BuildResult(Stage& stage) {
  AddEmptyCastle(stage);
  stage.GetEnvironment() = {.sunDirection = {-0.6f, -0.4f, 0.6f},
                            .sunColor = {1, 0.85f, 0.68f},
                            .fog = Color::Hex(0xFFD8B8),
                            .fogDistance = 140};
  stage.AddGameObject<Backdrop>("dawn.png", "城は落ちた");
  UseTheme(stage);
  OpenResultMenu(stage);
  Audio(stage).PlayMusic("victory.wav", {.volume = 0.8f});
}

}  // namespace

std::vector<NamedScene> Scenes() { return {{"title", BuildTitle}, {"castle", BuildCastle}, {"result", BuildResult}}; }

}  // namespace siege
