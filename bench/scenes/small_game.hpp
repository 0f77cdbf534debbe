// A title and a field, with some of everything that a scene can leave behind. Tests play it too.
#pragma once

#include <butai/stage.hpp>
#include <butai/ui.hpp>

namespace small_game {

using namespace butai;

struct Progress {
  int visits = 0;
  int hits = 0;
  void Describe(Fields& fields) const {
    fields.Add("visits", visits);
    fields.Add("hits", hits);
  }
};

struct Reminder {
  std::string text = std::string(100, '!');
};

struct Player : GameObject {
  ui::Gauge health;

  void OnCreate() override {
    SetPosition({0, 0.5f, -4});
    AddComponent(Collider::Capsule(0.25f, 1));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl());
    AddComponent(Emitter(particles::Dust(), {0, -0.45f, 0}));
    GetStage().SetShared("Player", *this);
  }
  void OnUpdate(float dt) override {
    health.Update(1 - static_cast<float>(GetStage().GetData<Progress>().hits % 10) / 10, dt);
  }
  void OnButtonPressed(Button button) override {
    if (button != Button::X) return;
    ++GetStage().GetData<Progress>().hits;
    AddBurst(GetStage(), particles::Sparks(), Position() + Forward());
    Post(*this, Reminder{}, 60);
  }
  void OnDraw(DrawList& list) const override {
    health.Draw(list);
    ui::DrawClock(list, GetStage().Time());
  }
};

struct Enemy : GameObject {
  Handle<CellMap> map;
  Vec3 start;

  Enemy(Handle<CellMap> ground, Vec3 at) : map(ground), start(at) {}
  void OnCreate() override {
    SetName("Enemy " + std::to_string(Id()));
    AddTag("Wave " + std::to_string(GetStage().GetData<Progress>().visits));
    SetPosition(start);
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Model{.color = colors::kRed, .eyes = true});
    AddComponent(Agent{.map = map});
  }
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(GetStage().GetShared("Player")); }
  void OnCollisionEnter(const Contact& /*contact*/) override { GetComponent<Model>().glow = 0.2f; }
};

inline void OpenSettings(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Settings", .width = 520});
  menu.AddSlider("Music", 0.7f, [](Stage& s, float volume) { Audio(s).SetVolume(AudioBus::Music, volume); });
  menu.AddSlider("Effects", 1, [](Stage& s, float volume) { Audio(s).SetVolume(AudioBus::Effects, volume); });
  menu.AddChoice("Language", {"English", "日本語"}, 1, {}).hint = "Of menus and signs";
  menu.Add("Erase the save", {}).enabled = false;
  menu.AddBack("Back");
}

inline void OpenPause(Stage& stage) {
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Paused", .pauses = true});
  menu.AddBack("Resume");
  menu.Add("Settings", OpenSettings);
  menu.Add("Back to the title", [](Stage& s) { s.ChangeScene("title", {}); });
}

inline void BuildTitle(Stage& stage) {
  AddFloor(stage, {40, 40});
  stage.GetCamera() = {.eye = {0, 2, -7}, .target = {0, 1, 0}};
  for (const float x : {-3.4f, 3.4f}) {
    for (const ParticleStyle& style : {particles::Smoke(), particles::Fire()}) {
      stage.AddGameObject().AddComponent(Emitter(style, {x, style.additive ? 0.2f : 0.9f, 0}));
    }
  }
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Small game"});
  menu.Add("Start", [](Stage& s) { s.ChangeScene("field", {}); });
  menu.Add("Settings", OpenSettings);
  menu.Add("Quit", [](Stage& s) { s.Quit(); });
}

inline void BuildField(Stage& stage) {
  ++stage.GetData<Progress>().visits;
  AddFloor(stage, {24, 24});
  AddBox(stage, {.size = {8, 1, 1}, .position = {0, 0.5f, 0.5f}});
  const Handle<CellMap> map =
      stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-12, 0, -12}, .width = 24, .height = 24});
  stage.AddGameObject<OrbitCamera>(stage.AddGameObject<Player>());
  for (int row = 2; row < 5; ++row) {
    for (int column = -4; column < 4; ++column) stage.AddGameObject<Enemy>(map, Vec3(column, 0.25f, row));
  }
  ui::AddPauseButton(stage, OpenPause);
}

inline constexpr int kTicksOfARound = 90;

/// From the title to the field, a run and a blow, the pause and its settings, and back: two changes of scene.
inline Input InputAt(std::int64_t tick) {
  constexpr std::pair<int, Button> kTaps[] = {{1, Button::A},     {40, Button::X},    {50, Button::Start},
                                              {52, Button::Down}, {54, Button::A},    {56, Button::Left},
                                              {58, Button::B},    {60, Button::Down}, {62, Button::A}};
  const std::int64_t within = tick % kTicksOfARound;
  Input input{.move = within > 30 && within < 50 ? Vec2(0.6f, 0.8f) : Vec2()};
  for (const auto& [at, button] : kTaps) {
    if (at != within) continue;
    input.buttons.Press(button);
    input.buttons.Release(button);
  }
  return input;
}

/// Plays that, drawing and taking a snapshot of each tick as a window would.
struct Rounds {
  Rounds() {
    stage.AddScene("title", BuildTitle);
    stage.AddScene("field", BuildField);
    stage.ChangeScene("title");
  }
  void Play(int rounds) {
    DrawList list;
    for (int tick = 0; tick < rounds * kTicksOfARound; ++tick) {
      stage.Step(InputAt(stage.TickCount()));
      list.Clear();
      stage.Draw(list, 0.5f);
      stage.TakeSnapshot(snapshot);
    }
  }

  Stage stage;
  Snapshot snapshot;
};

}  // namespace small_game
