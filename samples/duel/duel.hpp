// A sword fight. Both sides use one Fighter: the pad drives the player's, and a state machine the enemy's.
#pragma once

#include <algorithm>
#include <butai/combat.hpp>
#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <limits>

namespace duel {

using namespace butai;

struct Duelist : GameObject {
  Transform start;
  Vec3 size;

  explicit Duelist(const level::Object& row) : start{row.position, row.Rotation()}, size(row.size) {}

  void AddLooks(Color color) {
    GetComponent<Transform>() = start;
    AddComponent(Collider::Capsule(size.x / 2, size.y));
    AddComponent(Model{.color = color, .eyes = true});
  }
};

struct Player : Duelist {
  using Duelist::Duelist;

  void OnCreate() override {
    constexpr float kStopDead = std::numeric_limits<float>::infinity();
    AddLooks(colors::kCyan);
    AddComponent(
        PlayerControl({.speed = 10, .inertia = 0.5f, .damping = kStopDead, .jumpSpeed = 0, .debugText = true}));
    AddComponent(Fighter({.rules = {.swordLength = 0.7f}, .swordColor = colors::kBlue}));
    AddComponent(HpBar<Fighter>({.color = colors::kGreen}));
    GetStage().SetShared("Player", *this);
  }

  void OnButtonPressed(Button button) override {
    if (button == Button::A) GetComponent<Fighter>().Jump();
    if (button == Button::X) GetComponent<Fighter>().Attack();
  }

  void OnEvent(const Event& event) override {
    int& damage = GetComponent<Fighter>().fight.options.damage;
    if (event.As<combat::Kill>() != nullptr) damage = std::min(damage + 2, 90);
  }
};

enum class Mind { GoHome, Hunt };

struct Enemy : Duelist {
  Handle<Player> player;
  Handle<CellMap> map;

  using Duelist::Duelist;

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
      chart.Add(Mind::GoHome, "GoHome")
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.start.position); })
          .When("player alive and in the map", &Enemy::HasPrey, Mind::Hunt);
      chart.Add(Mind::Hunt, "Hunt").Execute(&Enemy::Hunt).Unless("player dead or gone", &Enemy::HasPrey, Mind::GoHome);
    });

    player = GetStage().GetShared<Player>("Player");
    map = GetStage().GetShared<CellMap>("Map");
    AddLooks(colors::kOrange);
    AddComponent(Agent{.map = map});
    AddComponent(
        Fighter({.rules = {.swordLength = 0.9f, .windUp = 0.3f, .cooldown = 0.5f}, .swordColor = colors::kRed}));
    AddComponent(HpBar<Fighter>({.color = colors::kRed}));
    AddStateMachine(kMind);
  }

  bool HasPrey() const {
    return !Get(player).GetComponent<Fighter>().IsDead() && Get(map).Contains(Get(player).Position());
  }

  void Hunt() {
    GetComponent<Agent>().Navigate(player);
    auto& fighter = GetComponent<Fighter>();
    const Vec3 target = Get(player).Position();
    if (!fighter.fight.HasControl() || Distance(Position(), target) > 1.8f) return;
    if (GetStage().Raycast(Position(), target, {.bodies = false})) return;
    FaceToward(*this, target);
    fighter.Attack();
  }
};

inline void BuildArena(Stage& stage) {
  level::Builder({.map = CellMapOptions{.origin = {-5, 0, -5}, .width = 10, .height = 10}})
      .OnBox("Floor", {colors::kSand, Texture::Tiles})
      .OnBox("Wall")
      .OnBox("Box", {colors::kStone, Texture::Stone})
      .OnSingle("Player",
                [](Stage& s, const level::Object& row) {
                  s.AddGameObject<OrbitCamera>(s.AddGameObject<Player>(row), OrbitOptions{.lookOver = 1});
                })
      .On("Enemy", [](Stage& s, const level::Object& row) { s.AddGameObject<Enemy>(row); })
      .Load(stage, "arena.csv");
}

}  // namespace duel
