// Soldiers surround the player and take turns to attack. Archers keep their distance and seek a clear shot.
#include <butai/butai.hpp>
#include <butai/tactics.hpp>
#include <butai/tuning.hpp>

using namespace butai;

namespace {

const Tunable kAttackers{"Soldier/Attackers at once", 2, {0, 6}};
const Tunable kRingRadius{"Soldier/Ring radius", 3.0f, {2, 6}};
const Tunable kAimTime{"Archer/Aim time", 0.8f, {0.1f, 3}};
const Tunable kArrowSpeed{"Archer/Arrow speed", 16.0f, {10, 40}};

constexpr float kArrowGravity = 3;

struct Character : GameObject {
  Handle<> player;

  void Dress(Vec3 place, Color color, const FighterOptions& fight) {
    SetPosition(place + kUp * 0.6f);
    AddComponent(Collider::Capsule(0.3f, 1.2f));
    AddComponent(Model{.color = color, .eyes = true});
    AddComponent(Fighter(fight));
    AddComponent(HpBar<Fighter>({.color = color}));
    player = GetStage().GetShared("Player");
  }
  [[nodiscard]] Vec3 PlayerPosition() const { return Get(player).Position(); }
  [[nodiscard]] float Gap() const { return Distance(Position(), PlayerPosition()); }
  [[nodiscard]] bool HasClearLine() const {
    return !GetStage().Raycast(Position(), PlayerPosition(), {.bodies = false});
  }
  [[nodiscard]] bool IsStaggered() const { return !GetComponent<Fighter>().fight.HasControl(); }
  [[nodiscard]] bool IsPlayerUp() const { return !Get(player).GetComponent<Fighter>().IsDead(); }
  void Face() { FaceToward(*this, PlayerPosition()); }
};

struct Player : Character {
  void OnCreate() override {
    GetStage().SetShared("Player", *this);
    AddComponent(PlayerControl({.speed = 5, .jumpSpeed = 0}));
    Dress(
        {0, 0, -4}, colors::kCyan,
        {.rules = {.hp = 200, .damage = 25, .staggerTime = 0.15f, .knockBackSpeed = 7, .lieTime = 2, .graceTime = 0.4f},
         .swordColor = colors::kBlue,
         .team = 1});
  }
  void OnButtonPressed(Button button) override {
    if (button == Button::X) GetComponent<Fighter>().Attack();
  }
};

enum class Mind { Fight, Circle, Attack, Close, Strike, Down };

struct Soldier : Character {
  void Close() { GetComponent<Agent>().Navigate(player); }
  void Surround() { tactics::Surround(*this, player, {.radius = kRingRadius(*this)}); }
  bool GetsTurn() {
    return Gap() < kRingRadius(*this) + 2 && IsPlayerUp() &&
           tactics::TakeTurn(*this, player, {.atOnce = kAttackers(*this), .rest = 0.6f});
  }
};

// However Attack ends, its turn goes to the soldier that has waited longest.
const StateChart kSoldier([](ChartBuilder<Soldier, Mind>& chart) {
  using enum Mind;
  chart.Add(Fight, "Fight").When("staggers", &Soldier::IsStaggered, Down);
  chart.Add(Circle, "Circle").In(Fight).Execute(&Soldier::Surround).When("my turn", &Soldier::GetsTurn, Attack);
  chart.Add(Attack, "Attack").In(Fight).Execute(&Soldier::Close);
  chart.Add(Close, "Close")
      .In(Attack)
      .When(
          "in reach", [](Soldier& s) { return s.Gap() < 1.5f; }, Strike)
      .After(2, Circle);
  chart.Add(Strike, "Strike")
      .In(Attack)
      .Enter([](Soldier& s) { s.GetComponent<Fighter>().Attack(); })
      .After(0.9f, Circle);
  chart.Add(Down, "Down").Unless("back up", &Soldier::IsStaggered, Fight);
});

struct Archer : Character {
  [[nodiscard]] bool HasShot() const { return IsPlayerUp() && Gap() < 14 && HasClearLine(); }
  [[nodiscard]] float Health() const { return static_cast<float>(GetComponent<Fighter>().Hp()); }
  void Glow(float glow) { GetComponent<Model>().glow = glow; }
  void Shoot() {
    if (const auto velocity = tactics::LeadShot(Position(), kArrowSpeed(*this), Get(player), kArrowGravity))
      GetStage().AddGameObject<combat::Projectile>(*this, Position(), *velocity,
                                                   combat::Blow{.damage = 4, .knockBack = *velocity * 0.1f},
                                                   combat::Shot{.gravity = kArrowGravity});
  }
};

const BehaviourTree kArcher([](TreeBuilder<Archer>& tree) {
  const auto goToShot = [](Archer& a) {
    return tactics::GoToSpot(a, {.around = a.player, .range = {7, 11}, .seeing = a.player, .spacing = 4});
  };
  const auto goToCover = [](Archer& a) { return tactics::GoToSpot(a, {.hiddenFrom = a.player, .awayFrom = a.player}); };
  const auto shoot = tree.Sequence({
      tree.Wait("Aim", kAimTime, &Archer::Face).OnStart([](Archer& a) { a.Glow(0.6f); }).OnEnd([](Archer& a) {
        a.Glow(0);
      }),
      tree.Do("Shoot", &Archer::Shoot),
  });
  const auto hide = tree.Sequence({
      tree.Do("Take cover", goToCover),
      tree.Wait("Rest", 2),
      tree.Do("Heal", [](Archer& a) { a.GetComponent<Fighter>().fight.health.Heal(20); }),
  });
  tree.Selector({
      tree.While("staggers", &Archer::IsStaggered, tree.Run("Down", [](Archer& /*archer*/) {})),
      tree.When(
          "too close", [](Archer& a) { return a.Gap() < 4; },
          tree.Do("Back off", [](Archer& a) { return tactics::Flee(a, a.player, 7); })),
      tree.UtilityChoice({
          hide.Score("hp", &Archer::Health, bt::Curve::Linear(50, 20)),
          tree.Selector("Fight",
                        {
                            tree.Cooldown(1.5f, tree.When("clear shot", &Archer::HasShot, shoot)),
                            tree.Run("Find a spot", goToShot),
                        })
              .Weight(0.5f),
      }),
  });
});

void BuildArena(Stage& stage) {
  AddFloor(stage, {38, 38});
  for (int side = 0; side < 4; ++side) {
    const Quat turn = Yaw(static_cast<float>(side) * kPi / 2);
    AddBox(stage, {.size = {37, 1.5f, 1}, .position = turn * Vec3(0, 0.75f, 18), .rotation = turn});
    AddBox(stage, {.size = {5, 1.5f, 1}, .position = turn * Vec3(3, 0.75f, 9), .rotation = turn});
    AddBox(stage, {{1.5f, 1.5f, 1.5f}, turn * Vec3(-4, 0.75f, 5), turn, colors::kStone, Texture::Stone});
    AddBox(stage, {{2, 1.5f, 2}, turn * Vec3(11, 0.75f, 12), turn, colors::kBrown, Texture::Planks});
  }
  CellMap& map = stage.AddGameObject<CellMap>(
      CellMapOptions{.origin = {-18, 0, -18}, .width = 72, .height = 72, .cellSize = 0.5f});
  stage.AddGameObject<OrbitCamera>(stage.AddGameObject<Player>(),
                                   OrbitOptions{.arm = 17, .maxArm = 40, .elevation = Radians(48)});

  for (int i = 0; i < 6; ++i) {
    Soldier& soldier = stage.AddGameObject<Soldier>();
    soldier.AddComponent(Agent{.map = map, .maxSpeed = 4});
    soldier.AddStateMachine(kSoldier);
    soldier.Dress(
        {static_cast<float>(i) - 2.5f, 0, 4}, colors::kRed,
        {.rules = {.hp = 75, .damage = 8, .swordLength = 0.9f, .windUp = 0.45f, .knockBackSpeed = 3}, .team = 2});
  }
  for (const float x : {-8.0f, 3.0f, 8.0f}) {
    Archer& archer = stage.AddGameObject<Archer>();
    archer.AddComponent(Agent{.map = map, .maxSpeed = 3.5f});
    archer.AddBehaviourTree(kArcher);
    archer.Dress({x, 0, 14}, colors::kGreen, {.rules = {.hp = 50, .swordLength = 0.25f}, .team = 2});
  }
}

}  // namespace

int main(int argc, char** argv) {
  return Run(argc, argv, {.help = "J or click: attack", .scenes = {{"main", BuildArena}}});
}
