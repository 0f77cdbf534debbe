// Archers keep their distance, seek a high spot with a clear line, and take cover when they are hurt.
#include "archer.hpp"

namespace siege {
namespace {

// A Shot leads a target that moves.
// clang-format off
const combat::MoveSet kArcherMoves({
    {.name = "Shoot", .clip = "Shoot", .stroke = {0.45f, 0.5f}, .windUp = 1, .active = 0.05f, .recovery = 0.4f,
     .shot = combat::Shot{.speed = 17, .gravity = 2, .range = 26, .muzzle = {0, 0.5f, 0.3f}, .file = "arrow.glb"},
     .damage = 7, .knockBack = 1.5f},
}, StanceClips(3.5f));
// clang-format on

const BehaviourTree kArcher([](TreeBuilder<Archer>& tree) {
  const auto die = tree.Sequence({
      tree.Do("Die", &Archer::Die),
      tree.Wait("Dead", 2.5f),
      tree.Do("Gone", &Archer::RemoveBody),
  });
  const auto hide = tree.Sequence({
      tree.Timeout(5, tree.Do("Take cover", &Archer::TakeCover)),
      tree.Until("found", &Archer::IsCrowded, tree.Sequence({tree.Wait("Rest", 2), tree.Do("Heal", &Archer::Heal)})),
  });
  // The first of these that is possible wins.
  const auto fight = tree.Selector({
      tree.Cooldown(4, tree.When("hurt", &Archer::IsHurt, hide)),
      tree.Cooldown(3,
                    tree.When("too close", &Archer::IsCrowded, tree.Timeout(2, tree.Do("Back off", &Archer::BackOff)))),
      tree.Cooldown(2, tree.When("clear shot", &Archer::HasShot, tree.Do("Shoot", &Archer::Shoot))),
      tree.Run("Seek a high spot", &Archer::SeekHighSpot),
  });
  tree.Selector({
      tree.When("no hp", &Archer::IsDead, die),
      tree.While("staggers", &Archer::IsStaggered, tree.Run("Stagger", [](Archer& /*archer*/) {})),
      tree.While("knows of the player", &Archer::IsAware, fight),
      tree.Run("Watch", &Archer::KeepWatch),
  });
});

}  // namespace

void Archer::OnCreate() {
  AddLooks({.model = "archer.glb"});
  AddComponent(Agent{.maxSpeed = 3.5f, .links = {}});  // It doesn't give up its height by dropping off a ledge.
  AddBehaviourTree(kArcher);
  AddFighter(kArcherMoves, {.hp = 36, .staggerTime = 0.5f}, 19);
  AddComponent(HpBar<Fighter>({.color = colors::kRed, .size = {0.7f, 0.08f}, .height = 1.15f}));
}

void Archer::SeekHighSpot() {
  const tactics::SpotQuery spot{.around = player,
                                .range = {6, 16},
                                .seeing = player,
                                .maxRoute = 30,
                                .preferHigh = 8,
                                .spacing = 4,
                                .eyeHeight = 0.5f};
  const bt::Result result = tactics::GoToSpot(*this, spot);
  if (result == bt::Result::Succeeded) FaceToward(*this, Get(player).Position());
  // With no spot, as when the player is right under its wall, it walks toward the player until it finds one.
  if (result == bt::Result::Failed) tactics::GoTo(*this, player, 6);
}

}  // namespace siege
