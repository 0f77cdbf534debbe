#include "character.hpp"

#include <cmath>

namespace siege {

combat::StanceClips StanceClips(float runSpeed) {
  return {.walk = {{"Idle", 0}, {"Walk", runSpeed * 0.4f}, {"Run", runSpeed}}, .stagger = "Hit", .death = "Die"};
}

float Character::HpShare() const {
  return static_cast<float>(GetFighter().Hp()) / static_cast<float>(GetFighter().FullHp());
}

void Character::AddLooks(const Looks& looks) {
  GetComponent<Transform>() = {start_.position + kUp * (looks.height / 2), start_.rotation};
  AddComponent(Collider::Capsule(looks.radius, looks.height)).layer = kCharacterLayer;
  AddComponent(Model{.file = looks.model, .offset = -kUp * (looks.height / 2), .scale = looks.scale});
  AddComponent(Animator("Idle", {.start = GetRandom().Float()}));
  if (looks.weapon.IsEmpty()) return;
  GameObject& weapon = GetStage().AddGameObject();
  weapon.SetName("Weapon");
  weapon.AddComponent(Model{.file = looks.weapon});
  AttachToJoint(weapon, *this, "hand.r");
}

void Character::OnEvent(const Event& event) {
  const SoundOptions varied{.pitch = 1 + 0.1f * Sin(static_cast<float>(GetStage().TickCount() % 100))};
  if (const auto* began = event.As<combat::PhaseBegan>(); began != nullptr && began->phase == combat::Phase::Active) {
    const std::string_view move = began->move;
    const char* sound = move == "Roll" ? "roll.wav" : move == "Shoot" ? "bow.wav" : "swing.wav";
    if (move != "Guard") Audio(*this).PlayAt(sound, Position(), varied);
  }
  const auto* hit = event.As<combat::Hit>();
  if (hit == nullptr || hit->victim != Handle<>(*this)) return;
  using enum combat::Outcome;
  const char* sound = hit->outcome == Landed ? "hit.wav" : hit->outcome == Guarded ? "guard.wav" : "parry.wav";
  Audio(*this).PlayAt(sound, Position(), varied);
}

void Enemy::AddFighter(const combat::MoveSet& moves, const combat::FightOptions& rules, float sightRange) {
  player = GetStage().GetShared<Character>("Player");
  Fighter& fighter = AddComponent(Fighter({.rules = rules, .team = 2, .moves = &moves}));
  fighter.fight.options.lieTime = INFINITY;
  fighter.target = player;
  // One who sees the player tells the others of its team.
  AddComponent(tactics::Senses({
      .allyTag = "Garrison",
      .enemyTags = {"Raider"},
      .perception = {.sightRange = sightRange, .fieldOfView = Radians(160), .closeRange = 3, .eyeHeight = 0.5f},
      .forgetTime = 20,
      .newsRange = 10,
  }));
}

void Enemy::OnEvent(const Event& event) {
  Character::OnEvent(event);
  if (event.As<combat::Blow>() != nullptr) Alert();
  if (event.As<tactics::Senses::Noticed>() != nullptr && !IsDead()) Audio(*this).PlayAt("alert.wav", Position());
}

bool Enemy::IsAware() const {
  return GetComponent<tactics::Senses>().FindTarget().has_value() && !Get(player).IsDead();
}

bool Enemy::SeesPlayer() const {
  const std::optional<tactics::KnownTarget> target = GetComponent<tactics::Senses>().FindTarget();
  return target && target->isVisible;
}

void Enemy::KeepWatch() {
  if (tactics::GoTo(*this, Start().position, 0.5f) == bt::Result::Running) return;
  const std::optional<tactics::KnownTarget> suspect = GetComponent<tactics::Senses>().FindSuspect();
  FaceToward(*this, suspect ? suspect->clue.position : Position() + Start().rotation * Vec3(0, 0, 1), 4);
}

void Enemy::Die() {
  ++GetStage().GetData<Progress>().enemiesBeaten;
  RemoveTag("Garrison");
  RemoveComponent<HpBar<Fighter>>();
  GetComponent<tactics::Senses>().enabled = false;
  GetComponent<Agent>().enabled = false;
  GetComponent<Collider>().meets = kWallLayer | kFenceLayer;
}

void Enemy::RemoveBody() {
  AddBurst(GetStage(), particles::Smoke(), Feet());
  Destroy();
}

}  // namespace siege
