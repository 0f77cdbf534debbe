// The boss has a chart for its two phases, and in each a tree that chooses moves by utility.
#include "boss.hpp"

#include "effects.hpp"
#include "soldier.hpp"

namespace siege {
namespace {

using bt::Curve;
using combat::HitShape;

// Every attack warns: the ground shows where it will hit.
// clang-format off
const combat::MoveSet kBossMoves({
    {.name = "Cleave", .clip = "Slash", .stroke = kStroke, .windUp = 0.8f, .active = 0.2f, .recovery = 0.7f,
     .hits = {HitShape::Arc(3.4f, Radians(170), 0.6f)}, .warns = true, .damage = 18, .knockBack = 7, .lunge = 0.6f,
     .turnSpeed = 5},
    {.name = "Smash", .clip = "Chop", .stroke = kStroke, .windUp = 1.1f, .active = 0.15f, .recovery = 1.3f,
     .hits = {HitShape::Area(2.3f, 2.4f)}, .warns = true, .damage = 28, .knockBack = 9, .canBeGuarded = false,
     .turnSpeed = 5},
    {.name = "Charge", .clip = "Thrust", .stroke = kStroke, .windUp = 1, .active = 0.45f, .recovery = 1,
     .hits = {HitShape::Thrust(2.6f, 0.8f)}, .warns = true, .damage = 20, .knockBack = 9, .lunge = 7},
    {.name = "Spin", .clip = "Spin", .stroke = kStroke, .windUp = 0.85f, .active = 0.4f, .recovery = 0.8f,
     .hits = {HitShape::Arc(3.4f, 2 * kPi, 0.6f)}, .warns = true, .damage = 16, .knockBack = 8},
    {.name = "Lightning", .clip = "Roar", .windUp = 1.1f, .active = 0.1f, .recovery = 0.4f,
     .hits = {HitShape::AreaAtTarget(2.4f, 20)}, .warns = true, .damage = 22, .knockBack = 5, .canBeGuarded = false},
    {.name = "Roar", .clip = "Roar", .windUp = 0, .active = 1.5f, .recovery = 0.1f, .invulnerable = {0, 1.5f}},
}, StanceClips(5));
// clang-format on

const BehaviourTree kBossTree([](TreeBuilder<Boss>& tree) {
  const auto use = [&](const char* move, float cooldown) {
    const auto perform = [move](Boss& boss) { return tactics::Perform(boss, move); };
    return tree.Cooldown(cooldown, tree.Sequence({tree.Do(move, perform), tree.Wait("Rest", &Boss::RestTime)}));
  };
  const auto isEnraged = [](Boss& boss) { return boss.isEnraged ? 1.0f : 0.0f; };
  const auto sees = [](Boss& boss) { return boss.SeesPlayer() ? 1.0f : 0.0f; };
  tree.UtilityChoice(
      {
          use("Cleave", 1).Score("gap", &Boss::Gap, Curve::Linear(4.2f, 3)).Weight(0.7f),
          use("Smash", 5).Score("gap", &Boss::Gap, Curve::Bell(2.6f, 2.4f)),
          use("Spin", 4)
              .Score("gap", &Boss::Gap, Curve::Linear(4, 3))
              .Score("angle", &Boss::PlayerAngle, Curve::Linear(0, 0.5f)),
          use("Charge", 6).Score("gap", &Boss::Gap, Curve::Bell(7, 3.5f)).Score("sees", sees),
          use("Lightning", 5)
              .Score("gap", &Boss::Gap, Curve::Bell(10, 12))
              .Score("enraged", isEnraged)
              .Score("sees", sees)
              .Weight(2),
          tree.Wait("Approach", 0.3f, &Boss::Approach).Weight(0.15f),
      },
      {.inertia = 0, .interval = INFINITY});  // A move always runs to its end.
});

enum class BossState { Alive, Watch, Fight, Challenge, Phase1, Enrage, Phase2, Dead };

const StateChart kBoss([](ChartBuilder<Boss, BossState>& chart) {
  using enum BossState;
  const auto wasEnraged = [](Boss& boss) { return boss.isEnraged; };
  const auto mayEnrage = [](Boss& boss) { return boss.IsHalfBeaten() && !boss.IsBusy(); };
  chart.Add(Alive, "Alive").When("no hp", &Boss::IsDead, Dead);
  chart.Add(Watch, "Watch")
      .In(Alive)
      .Execute(&Boss::KeepWatch)
      .When("sees the player", [](Boss& boss) { return boss.IsAware() && boss.SeesPlayer(); }, Fight);
  chart.Add(Fight, "Fight").In(Alive).Unless("lost the player", &Boss::IsAware, Watch);
  chart.Add(Challenge, "Challenge")
      .In(Fight)
      .Enter(&Boss::Roar)
      .When("enraged", wasEnraged, Phase2)
      .After(1.6f, Phase1);
  chart.Add(Phase1, "Phase 1").In(Fight).RunTree(kBossTree, &Boss::moves).When("half its hp", mayEnrage, Enrage);
  chart.Add(Enrage, "Enrage").In(Fight).Enter(&Boss::Enrage).After(1.6f, Phase2);
  chart.Add(Phase2, "Phase 2").In(Fight).RunTree(kBossTree, &Boss::moves);
  chart.Add(Dead, "Dead").Enter(&Boss::Die);
});

}  // namespace

void Boss::OnCreate() {
  GetStage().SetShared("Boss", *this);
  AddLooks({.model = "boss.glb", .weapon = "axe.glb", .radius = 0.85f, .height = 2.8f, .scale = 1.25f});
  AddComponent(Body{.mass = 20});
  AddComponent(Agent{.maxSpeed = 3, .stoppingGap = 1, .links = {}});
  AddStateMachine(kBoss);
  AddFighter(kBossMoves, {.hp = 800, .staggerTime = 0.9f, .poise = 12}, 14);
}

void Boss::OnEvent(const Event& event) {
  Enemy::OnEvent(event);
  const auto* began = event.As<combat::PhaseBegan>();
  if (began != nullptr && began->phase == combat::Phase::WindUp) aimedAt_ = Get(player).Feet();
  if (began == nullptr || began->phase != combat::Phase::Active) return;
  if (began->move == "Cleave") AddTrail(*this, 3.4f, Radians(170));
  if (began->move == "Spin") AddTrail(*this, 3.4f, 2 * kPi);
  if (began->move == "Smash") AddShockwave(GetStage(), Feet() + Forward() * 2.4f);
  if (began->move == "Lightning") AddLightning(GetStage(), aimedAt_);
}

float Boss::PlayerAngle() const {
  return std::abs(WrapAngle(HeadingOf(Get(player).Position() - Position()) - HeadingOf(Forward()))) / kPi;
}

void Boss::Roar() {
  GetFighter().Request("Roar");
  Audio(*this).Play("roar.wav");
  GetStage().ShakeCamera(0.015f, 1);
}

void Boss::Enrage() {
  Roar();
  isEnraged = true;
  GetComponent<Agent>().maxSpeed = 4;
  AddComponent(Emitter(particles::Fire().Scaled(1.3f), kUp * 1.2f));
  SummonSoldiers(GetStage(), "Bodyguard");
}

void Boss::OnDraw(DrawList& list) const {
  if (isEnraged && !IsDead()) list.AddLight(DrawnTransform().position + kUp, 7, colors::kRed.WithAlpha(0.6f));
}

}  // namespace siege
