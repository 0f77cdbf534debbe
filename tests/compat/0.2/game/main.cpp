// A game with tuned values, files that a replay holds, and a scene for each fault. commands.cmake plays it.
#include <butai/butai.hpp>
#include <butai/playtest.hpp>
#include <butai/tuning.hpp>
#include <cmath>

using namespace butai;
using playtest::Fault;

namespace {

const Tunable kSpeed{"Hero/Top speed", 2.0f, {1, 9}};
const Tunable kLives{"Hero/Lives", 3, {1, 9}};
const Tunable kIsInvincible{"Invincible", false};

// What it describes depends on its files and input alone, so it is the same in every release.
struct Reporter : GameObject {
  int triangles = 0;
  float clipSeconds = 0;

  void Describe(Fields& fields) const override {
    fields.Add("speed", kSpeed(*this));
    fields.Add("lives", kLives(*this));
    fields.Add("invincible", kIsInvincible(*this));
    fields.Add("triangles", triangles);
    fields.Add("clip", clipSeconds);
    fields.Add("key", key);
  }
  void OnUpdate(float /*dt*/) override { key = Actions(*this).LabelOf(Key::W); }

  std::string key;
};

// Only a replay has these files.
void BuildFromFiles(Stage& stage) {
  auto& reporter = stage.AddGameObject<Reporter>();
  reporter.triangles = static_cast<int>(level::LoadMesh(stage, "yard.glb")->Triangles().size());
  reporter.AddComponent(Model{.file = "wave.glb"});
  reporter.clipSeconds = reporter.AddComponent(Animator()).ClipSeconds("Lift");
}

struct Drinker : GameObject {
  int potions = 0;

  void OnButtonPressed(Button button) override { potions += static_cast<int>(button == Button::B); }
  void OnUpdate(float /*dt*/) override { playtest::Check(*this, potions < kLives(*this), "fewer potions than lives"); }
  void Describe(Fields& fields) const override { fields.Add("potions", potions); }
};

struct Referee : GameObject {
  void OnUpdate(float /*dt*/) override {
    playtest::Check(GetStage(), true, "this holds");
    playtest::Check(GetStage(), GetStage().TickCount() < 5, "the game is short");
  }
};

struct Culprit : GameObject {
  float luck = 0;
  std::optional<Vec3> pin;
  std::optional<Vec3> goal;

  void OnUpdate(float /*dt*/) override {
    if (goal) GetComponent<Agent>().Navigate(*goal);
  }
  void OnLateUpdate(float /*dt*/) override {
    if (pin) SetPosition(*pin);
  }
  void Describe(Fields& fields) const override { fields.Add("luck", luck); }
};

const StateChart kDithering([](ChartBuilder<Culprit, int>& chart) {
  chart.Add(0, "Yes").When([](Culprit&) { return true; }, 1);
  chart.Add(1, "No").When([](Culprit&) { return true; }, 0);
});

// The culprit is at (20, 0), and commits the fault whatever the input.
Culprit& AddCulprit(Stage& stage, Fault fault) {
  constexpr Vec3 kPlace{20, 0.5f, 0};
  AddFloor(stage, {10, 10});
  if (fault != Fault::Fell) AddFloor(stage, {10, 10}, {20, 0});
  auto& culprit = stage.AddGameObject<Culprit>();
  culprit.SetPosition(kPlace);
  culprit.AddComponent(Collider::Sphere(0.5f));
  culprit.AddComponent(Agent{});
  if (fault == Fault::NotFinite) culprit.luck = NAN;
  if (fault == Fault::Flapping) culprit.AddStateMachine(kDithering);
  if (fault == Fault::InWall) {
    AddBox(stage, {.size = {3, 3, 3}, .position = kPlace});
    culprit.pin = kPlace;
  }
  if (fault == Fault::Stuck) {
    for (const float side : {-1.1f, 1.1f}) {
      AddBox(stage, {.size = {1, 3, 3}, .position = kPlace + Vec3(side, 0, 0)});
      AddBox(stage, {.size = {3, 3, 1}, .position = kPlace + Vec3(0, 0, side)});
    }
    culprit.goal = Vec3(24, 0.5f, 0);
  }
  return culprit;
}

void BuildFault(Stage& stage, Fault fault, const std::string& allow) {
  const Culprit& culprit = AddCulprit(stage, fault);
  if (allow == "object") playtest::Allow(culprit, fault);
  if (allow == "stage") playtest::Allow(stage, fault);
  if (allow == "area") playtest::Allow(stage, fault, collision::Shape::Box({20, 0, 0}, {6, 4, 6}));
  if (allow == "elsewhere") {
    playtest::Allow(stage.AddGameObject(), fault);
    playtest::Allow(stage, fault, collision::Shape::Box({-20, 0, 0}, {6, 4, 6}));
    playtest::Allow(stage, fault == Fault::Fell ? Fault::Stuck : Fault::Fell);
  }
}

// A plain body may fall, unless it is the player.
void BuildStone(Stage& stage, bool isPlayer) {
  AddFloor(stage, {10, 10});
  GameObject& stone = stage.AddGameObject();
  stone.SetPosition({20, 0.5f, 0});
  stone.AddComponent(Collider::Sphere(0.5f));
  stone.AddComponent(Body{});
  if (isPlayer) playtest::SetPlayer(stone);
}

}  // namespace

int main(int argc, char** argv) {
  std::string allow;
  const auto sceneOf = [&](Fault fault) { return [&allow, fault](Stage& stage) { BuildFault(stage, fault, allow); }; };
  return Run(argc, argv,
             {.scenes = {{"tuned", [](Stage& stage) { stage.AddGameObject<Reporter>(); }},
                         {"files", BuildFromFiles},
                         {"potions", [](Stage& stage) { stage.AddGameObject<Drinker>(); }},
                         {"referee", [](Stage& stage) { stage.AddGameObject<Referee>(); }},
                         {"stone", [](Stage& stage) { BuildStone(stage, false); }},
                         {"player", [](Stage& stage) { BuildStone(stage, true); }},
                         {"not_finite", sceneOf(Fault::NotFinite)},
                         {"fell", sceneOf(Fault::Fell)},
                         {"in_wall", sceneOf(Fault::InWall)},
                         {"stuck", sceneOf(Fault::Stuck)},
                         {"flapping", sceneOf(Fault::Flapping)}},
              .flags = {{"--allow", "WHERE", "", [&](const FlagValue& value) { allow = value.Text(); }}}});
}
