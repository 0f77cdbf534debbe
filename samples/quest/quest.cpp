// The list of scenes, and the two that aren't levels. Both of those show the keep from outside.
#include "quest.hpp"

#include "effects.hpp"
#include "levels.hpp"
#include "menus.hpp"
#include "scenery.hpp"

namespace quest {
namespace {

constexpr float kMenuColumn = -270;

// Sways the camera, and writes the heading over the menu.
class Postcard : public GameObject {
 public:
  Postcard(std::string heading, std::string line, std::string foot)
      : heading_(std::move(heading)), line_(std::move(line)), foot_(std::move(foot)) {}

  void OnCreate() override { OnUpdate(0); }
  void OnUpdate(float dt) override {
    age_ += dt;
    GetStage().GetCamera() = {.eye = {0.5f * Swell(age_, 16), 1.3f, 9.5f}, .target = {0, 2.3f, 0}};
  }
  void OnDraw(DrawList& list) const override {
    const ParticleStyle petals{.rate = 9,
                               .life = 9,
                               .speed = 0.8f,
                               .direction = {-1, -0.6f, 0},
                               .cone = 0.6f,
                               .radius = 5,
                               .startSize = 0.1f,
                               .endSize = 0.1f,
                               .startColor = Color::Hex(0xFFC8DC),
                               .endColor = Color::Hex(0xFFC8DC).WithAlpha(0.3f),
                               .fadeIn = 0.1f};
    DrawStream(list, petals, {3, 4, 2}, GetStage().DrawnTime() + 20);
    if (GetStage().Objects<ui::Menu>().size() > 1) return;
    const float drop = -80 * (1 - Ease(Easing::OutBounce, age_));
    list.AddImage(heading_, {.anchor = Anchor::Center, .offset = {kMenuColumn, drop - 215}, .size = {480, 0}});
    list.AddText(line_, {.anchor = Anchor::Center, .offset = {kMenuColumn, -118}, .size = 34});
    list.AddText(foot_, {.anchor = Anchor::BottomLeft, .offset = {20, -14}, .size = 18});
  }

 private:
  std::string heading_, line_, foot_;
  float age_ = 0;
};

void AddActor(Stage& stage, const char* file, const char* weapon, const char* clip, Vec3 at, float heading) {
  GameObject& actor = stage.AddGameObject();
  actor.GetComponent<Transform>() = {at, Yaw(heading)};
  actor.AddComponent(Model{.file = file});
  actor.AddComponent(Animator(clip, {.start = at.x * at.x}));
  if (weapon == nullptr) return;
  GameObject& held = stage.AddGameObject();
  held.AddComponent(Model{.file = weapon});
  AttachToJoint(held, actor, "hand.r");
}

void AddKeepFromOutside(Stage& stage) {
  UseTheme(stage);
  auto& scenery = stage.AddGameObject<Scenery>();

  scenery.AddSlab({0, -0.5f, 0}, {400, 1, 400}, {.image = "lawn.png", .imageSize = 6});
  scenery.AddSlab({4, 0, 0}, {2.4f, 0.04f, 24}, {.color = Color::Hex(0xF0DCC0), .image = "cobbles.png"});
  scenery.Add("keep.glb", {4, 0, -12});
  for (const float z : {-9.0f, -5.5f, -2.0f}) {
    for (const float x : {2.0f, 6.4f}) {
      scenery.Add("pillar.glb", {x, 0, z}, 0, 0.7f);
      scenery.AddTorch({x, 0.85f, z});
    }
  }
  Random random(7);
  for (int i = 0; i < 150; ++i) {
    const Vec3 foot = FromGround(random.InCircle() * Vec2(26, 16) + Vec2(0, -10));
    const float heading = random.Float(-kPi, kPi), scale = random.Float(1.2f, 2.2f);
    if (std::abs(foot.x - 4) > 7.5f && foot.z < -3)
      scenery.Add(i % 3 == 0 ? "cherry.glb" : "tree.glb", foot, heading, scale);
    if (std::abs(foot.x / 3 - 4) > 1.5f) scenery.Add("flowers.glb", {foot.x / 3, 0, 4 + foot.z / 3}, heading);
  }
}

void BuildTitle(Stage& stage) {
  stage.GetEnvironment() = {.sunDirection = {0.5f, -0.4f, -0.75f},
                            .sunColor = {1, 0.72f, 0.55f},
                            .ambient = {0.5f, 0.48f, 0.72f},
                            .sky = Color::Hex(0x2A2A70),
                            .fog = Color::Hex(0xE88C78),
                            .fogDistance = 70};
  AddKeepFromOutside(stage);
  AddActor(stage, "hero.glb", "sword.glb", "Idle", {0.35f, 0, 4.7f}, -0.1f);
  AddActor(stage, "guard.glb", "guard-sword.glb", "Look", {2.75f, 0, 2}, -0.5f);
  AddActor(stage, "brute.glb", "club.glb", "Idle", {4.7f, 0, -1.5f}, -0.3f);
  AddActor(stage, "imp.glb", nullptr, "Cheer", {3.35f, 0, 3.7f}, -0.6f);

  const float best = SaveData(stage).GetFloat(kBestTimeKey);
  stage.AddGameObject<Postcard>("quest.png", "夜明けの鐘",
                                (best > 0 ? "Best time " + ui::FormatClock(best) + "      " : "") +
                                    "In Butai's folder, try  ./run siege, squad, horde");
  OpenTitleMenu(stage, {kMenuColumn, 90});
  Audio(stage).PlayMusic("title.wav", {.volume = 0.8f});
}

// Only a game that was played through from the first level can set the best time.
bool KeepIfBest(Stage& stage, const Progress& progress) {
  SaveData save(stage);
  const float best = save.GetFloat(kBestTimeKey);
  if (progress.levelsCleared < kLevelCount || (best > 0 && best <= progress.seconds)) return false;
  save.Set(kBestTimeKey, progress.seconds);
  return true;
}

void BuildResult(Stage& stage) {
  stage.GetEnvironment() = {
      .sunDirection = {-0.5f, -0.55f, -0.6f}, .sunColor = {1, 0.94f, 0.8f}, .fog = Color::Hex(0xFFE8C8)};
  AddKeepFromOutside(stage);
  AddActor(stage, "hero.glb", "sword.glb", "Cheer", {0.7f, 0, 4.7f}, -0.2f);
  AddActor(stage, "bell.glb", nullptr, "Ring", {4, 0, 0.5f}, -0.3f);

  const Progress progress = stage.GetData<Progress>();
  const bool isBest = KeepIfBest(stage, progress);
  const float best = SaveData(stage).GetFloat(kBestTimeKey);
  const std::string text =
      (isBest ? "A new best time!　新記録" : "Best time " + (best > 0 ? ui::FormatClock(best) : "-")) +
      "\nFoes beaten " + std::to_string(progress.foesBeaten) + "\nAmbushes " + std::to_string(progress.ambushes) +
      "     Falls " + std::to_string(progress.falls);
  stage.AddGameObject<Postcard>("dawn.png", "夜が明けた", "Thank you for playing.");
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = ui::FormatClock(progress.seconds),
                                                             .text = text,
                                                             .offset = {kMenuColumn, 100},
                                                             .width = 380,
                                                             .delay = 1});
  menu.Add("Play again", StartGame);
  menu.Add("Title", [](Stage& s) { s.ChangeScene("title", {}); });
  Audio(stage).PlayMusic("dawn.wav", {.volume = 0.8f});
}

}  // namespace

std::vector<NamedScene> Scenes() {
  std::vector<NamedScene> scenes{{"title", BuildTitle}};
  for (int number = 1; number <= kLevelCount; ++number) {
    scenes.push_back({SceneOfLevel(number), [number](Stage& stage) { BuildLevel(stage, number); }});
  }
  scenes.push_back({"result", BuildResult});
  return scenes;
}

}  // namespace quest
