// Soldiers chase the player on any floor, surround them, and attack two at a time.
#include "soldier.hpp"

#include <cmath>

namespace siege {
namespace {

// clang-format off
const combat::MoveSet kSoldierMoves({
    {.name = "Cut", .clip = "Slash", .stroke = kStroke, .windUp = 0.6f, .active = 0.12f, .recovery = 0.6f,
     .hits = {combat::HitShape::Arc(1.6f, Radians(150))}, .warns = true, .damage = 10, .lunge = 0.5f},
    {.name = "Thrust", .clip = "Thrust", .stroke = kStroke, .windUp = 0.75f, .active = 0.18f, .recovery = 0.8f,
     .cooldown = 6, .hits = {combat::HitShape::Thrust(1.6f, 0.25f)}, .warns = true, .damage = 14, .lunge = 1.8f,
     .poise = 1},
}, StanceClips(4));
// clang-format on

enum class SoldierState { Alive, Watch, Fight, Chase, Circle, Attack, Close, Strike, Stagger, Dead, Gone };

const StateChart kSoldier([](ChartBuilder<Soldier, SoldierState>& chart) {
  using enum SoldierState;
  chart.Add(Alive, "Alive").When("no hp", &Soldier::IsDead, Dead).When("staggers", &Soldier::IsStaggered, Stagger);
  chart.Add(Watch, "Watch")
      .In(Alive)
      .Execute(&Soldier::KeepWatch)
      .When("knows of the player", &Soldier::IsAware, Fight);
  chart.Add(Fight, "Fight").In(Alive).Unless("lost the player", &Soldier::IsAware, Watch);
  chart.Add(Chase, "Chase").In(Fight).Execute(&Soldier::Approach).When("near", &Soldier::IsNear, Circle);
  chart.Add(Circle, "Circle")
      .In(Fight)
      .Execute(&Soldier::Surround)
      .When("far", &Soldier::IsFar, Chase)
      .When("my turn", &Soldier::GetsTurn, Attack);
  // However Attack ends, its turn goes to the soldier that has waited longest.
  chart.Add(Attack, "Attack").In(Fight).Enter(&Soldier::ChooseMove);
  chart.Add(Close, "Close")
      .In(Attack)
      .Execute(&Soldier::Approach)
      .When("in reach", &Soldier::CanStrike, Strike)
      .After(2.5f, Circle);
  chart.Add(Strike, "Strike").In(Attack).Enter(&Soldier::Strike).Unless("the move is over", &Soldier::IsBusy, Circle);
  chart.Add(Stagger, "Stagger").In(Alive).Unless("back up", &Soldier::IsStaggered, Fight);
  chart.Add(Dead, "Dead").Enter(&Soldier::Die).After(2.5f, Gone);
  chart.Add(Gone, "Gone").Enter(&Soldier::RemoveBody);
});

}  // namespace

void Soldier::OnCreate() {
  AddLooks({.model = "soldier.glb", .weapon = "guard-sword.glb"});
  AddComponent(Agent{.maxSpeed = 4, .stoppingGap = 0.5f});
  AddStateMachine(kSoldier);
  AddFighter(kSoldierMoves, {.hp = 50, .staggerTime = 0.5f}, 11);
  AddComponent(HpBar<Fighter>({.color = colors::kRed, .size = {0.7f, 0.08f}, .height = 1.15f}));
}

// Near and far are apart, so that it doesn't flicker between them.
bool Soldier::IsNear() const { return Gap() < 5 && std::abs(Position().y - Get(player).Position().y) < 1.5f; }
bool Soldier::IsFar() const { return Gap() > 7 || std::abs(Position().y - Get(player).Position().y) > 2.5f; }

void Soldier::ChooseMove() { move_ = GetFighter().CanStart("Thrust") && GetRandom().Chance(0.5f) ? "Thrust" : "Cut"; }

void SummonSoldiers(Stage& stage, std::string_view tag) {
  for (const Handle<> place : stage.Group(tag)) {
    const Transform feet = stage.Get(place).GetComponent<Transform>();
    stage.AddGameObject<Soldier>(feet).Alert();
    AddBurst(stage, particles::Smoke().Scaled(1.5f), feet.position + kUp);
  }
}

}  // namespace siege
