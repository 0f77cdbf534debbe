// A three-hit combo, a roll, a guard that works while walking, and lock-on.
#include "player.hpp"

#include <cmath>

#include "effects.hpp"

namespace siege {
namespace {

using combat::HitShape;

constexpr float kSpeed = 5.5f;

// clang-format off
const combat::MoveSet kPlayerMoves({
    {.name = "Slash", .input = "attack", .clip = "Slash", .stroke = kStroke, .windUp = 0.12f, .active = 0.1f,
     .hits = {HitShape::Arc(1.7f, Radians(170), 0.25f)}, .damage = 12, .knockBack = 1.5f, .lunge = 0.6f,
     .turnSpeed = 25, .next = {"Backhand", {"Roll", 0}, "Guard"}},
    {.name = "Backhand", .input = "attack", .clip = "Backhand", .stroke = kStroke, .windUp = 0.14f, .active = 0.1f,
     .hits = {HitShape::Arc(1.7f, -Radians(170), 0.25f)}, .damage = 12, .knockBack = 1.5f, .lunge = 0.7f,
     .turnSpeed = 25, .next = {"Chop", {"Roll", 0}, "Guard"}},
    {.name = "Chop", .input = "attack", .clip = "Chop", .stroke = kStroke, .windUp = 0.26f, .active = 0.1f,
     .recovery = 0.45f, .hits = {HitShape::Area(0.9f, 1.1f)}, .damage = 26, .knockBack = 7, .poiseDamage = 3,
     .hitStop = 0.14f, .lunge = 1, .turnSpeed = 25, .next = {{"Roll", 0.5f}}},
    {.name = "Roll", .clip = "Roll", .windUp = 0, .active = 0.36f, .recovery = 0.1f, .lunge = 3.4f,
     .invulnerable = {0, 0.36f}, .next = {"Slash", "Guard"}},
    {.name = "Guard", .clip = "Guard", .layer = "chest", .windUp = 0, .active = 0.2f, .recovery = 0.15f,
     .isHeld = true, .walkShare = 0.45f, .guardArc = Radians(160), .parry = {0, 0.2f},
     .next = {{"Slash", 0}, {"Roll", 0}}},
}, StanceClips(kSpeed));
// clang-format on

}  // namespace

void Player::OnCreate() {
  GetStage().SetShared("Player", *this);
  AddTag("Raider");
  AddLooks({.model = "player.glb", .weapon = "sword.glb"});
  AddComponent(PlayerControl({.speed = kSpeed, .jumpSpeed = 0}));
  AddComponent(Fighter({.rules = {.hp = 150, .staggerTime = 0.35f, .lieTime = INFINITY, .graceTime = 0.7f},
                        .team = 1,
                        .moves = &kPlayerMoves}));
  AddComponent(combat::LockOn());
}

void Player::OnUpdate(float dt) {
  const Actions controls(*this);
  if (controls.WasPressed(kLockOn)) GetComponent<combat::LockOn>().Toggle();
  if (GetComponent<combat::LockOn>().Target().IsNull()) AimAtNearestEnemy();
  if (controls.WasPressed(kAttack)) GetFighter().Attack();
  if (controls.WasPressed(kRoll)) GetFighter().Request("Roll");
  if (controls.IsHeld(kGuard)) GetFighter().Hold("Guard");

  const Body& body = GetComponent<Body>();
  if (body.IsGrounded() && !GetFighter().IsBusy()) sinceStep_ += Length(Flatten(body.velocity)) * dt;
  if (sinceStep_ < 1.25f) return;
  sinceStep_ = 0;
  Audio(*this).Play("step.wav");
  MakeNoise(*this, {.range = 5});
}

// Without lock-on, a move still turns to an enemy that is close, unless the stick points away from it.
void Player::AimAtNearestEnemy() {
  const Vec3 stick = GetStage().CameraRelative(Actions(*this).Stick(actions::kMove));
  const auto isAhead = [&](const Enemy& enemy) { return Dot(stick, enemy.Position() - Position()) >= 0; };
  const Enemy* nearest = GetStage().FindNearest<Enemy>("Garrison", Position(), {.maxDistance = 3.5f}, isAhead);
  GetFighter().target = nearest != nullptr ? Handle<>(*nearest) : Handle<>();
}

void Player::OnEvent(const Event& event) {
  Character::OnEvent(event);
  if (const auto* began = event.As<combat::PhaseBegan>(); began != nullptr && began->phase == combat::Phase::Active) {
    if (began->move == "Slash") AddTrail(*this, 1.6f, Radians(170));
    if (began->move == "Backhand") AddTrail(*this, 1.6f, -Radians(170));
  }
  const auto* hit = event.As<combat::Hit>();
  if (hit == nullptr) return;
  MakeNoise(*this, {.range = 9});
  if (hit->outcome == combat::Outcome::Landed) {
    GetStage().ShakeCamera(0.0005f * static_cast<float>(hit->blow.damage));
    if (hit->victim == Handle<>(*this)) Audio(*this).Play("hurt.wav");
  }
  if (hit->outcome == combat::Outcome::Parried) {
    ++GetStage().GetData<Progress>().parries;
    GetStage().SlowMotion(0.3f, 0.45f);
  }
}

// A faint light of its own keeps it in sight between the torches.
void Player::OnDraw(DrawList& list) const {
  list.AddLight(DrawnTransform().position + kUp * 2.0f, 6, Color::Hex(0xC0D0FF).WithAlpha(0.3f));
}

}  // namespace siege
