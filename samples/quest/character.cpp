#include "character.hpp"

#include <algorithm>
#include <limits>

#include "effects.hpp"

namespace quest {

void Character::Embody(const Breed& breed, float heading) {
  GetComponent<Transform>() = {spot + kUp * (breed.height / 2), Yaw(heading)};
  AddComponent(Collider::Capsule(breed.radius, breed.height)).layer = kCharacterLayer;
  AddComponent(Body{.mass = breed.mass, .stepHeight = 0.05f, .turnSpeed = 12});
  AddComponent(Model{.file = breed.model, .offset = -kUp * (breed.height / 2)});
  AddComponent(Animator("Idle", {.start = GetRandom().Float(0, 2)}));
}

void Character::Arm(const Breed& breed) {
  AddComponent(Fighter({.rules = breed.rules, .team = breed.team, .builtInLooks = false}));
  Fight().options.lieTime = std::numeric_limits<float>::infinity();
  if (breed.weapon == nullptr) return;
  GameObject& weapon = GetStage().AddGameObject();
  weapon.SetName("Weapon");
  weapon.AddComponent(Model{.file = breed.weapon});
  AttachToJoint(weapon, *this, "hand.r");
}

void Character::OnLateUpdate(float dt) {
  stanceTime += dt;
  if (Stance() != shownStance_) {
    shownStance_ = Stance();
    stanceTime = 0;
    if (shownStance_ == combat::Stance::Die) GetComponent<Collider>().meets &= ~kCharacterLayer;
    OnStance(shownStance_);
  }
  flash_ = std::max(flash_ - 6 * dt, 0.0f);
  GetComponent<Model>().glow = flash_;
  Animate();
}

void Character::Animate() {
  auto& animator = GetComponent<Animator>();
  const combat::FightOptions& rules = Fight().options;
  switch (Stance()) {
    case combat::Stance::WindUp:
      return animator.Play("WindUp", {.loop = false, .fade = 0.08f, .duration = rules.windUp});
    case combat::Stance::Swing:
    case combat::Stance::Poke:
      return animator.Play("Swing", {.loop = false, .fade = 0.03f, .duration = rules.swingTime});
    case combat::Stance::Stagger:
      return animator.Play("Hit", {.loop = false, .fade = 0.05f});
    case combat::Stance::Die:
      return animator.Play("Die", {.loop = false, .fade = 0.05f});
    default:
      return Act(animator);
  }
}

void Character::Act(Animator& animator) {
  const float speed = Length(Flatten(GetComponent<Body>().velocity));
  if (speed > 2.7f) {
    animator.Play("Run", {.speed = speed / 4.2f, .fade = 0.12f});
  } else if (speed > 0.3f) {
    animator.Play("Walk", {.speed = 0.4f + speed / 2.5f});
  } else {
    animator.Play("Idle");
  }
}

void Character::OnEvent(const Event& event) {
  const auto* blow = event.As<combat::Blow>();
  if (blow == nullptr || IsDead()) return;
  flash_ = 0.5f;
  Sparks(GetStage(), blow->point);
  Audio(*this).PlayAt("hit.wav", Position(), {.volume = 0.8f, .pitch = GetRandom().Float(0.9f, 1.15f)});
}

// The ground that a blow is about to sweep turns red, and a blade leaves a trail.
void Character::OnDraw(DrawList& list) const {
  const combat::FightOptions& rules = Fight().options;
  if (Stance() == combat::Stance::WindUp) DrawWarning(list, DrawnTransform(), Reach(), stanceTime / rules.windUp);
  if (Stance() == combat::Stance::Swing) DrawTrail(list, DrawnTransform(), Reach(), stanceTime / rules.swingTime);
}

void Foe::Embody(const Breed& breed, float heading) {
  Character::Embody(breed, heading);
  hero_ = GetStage().GetShared<Character>("Player");
  AddComponent(Agent{.map = Map(), .acceleration = 22, .slowingDistance = 0.6f, .stoppingGap = 0.3f});
  AddTag("Foe");
}

void Foe::WalkTo(Vec3 place, float speed) {
  if (Stance() != combat::Stance::Default) return;
  GetComponent<Agent>().maxSpeed = speed * Pace();
  GetComponent<Agent>().Navigate(place);
}

void Foe::Hunt(float speed) {
  // It commits to a blow half way through winding up, which is the moment to dodge.
  if (Stance() == combat::Stance::WindUp && stanceTime < Fight().options.windUp / 2) {
    FaceToward(*this, Prey().Position());
  }
  if (Stance() != combat::Stance::Default) return;
  GetComponent<Agent>().maxSpeed = speed * Pace();
  GetComponent<Agent>().Navigate(hero_);
  if (Prey().IsDead() || DistanceTo(Prey()) > Reach() + 0.15f) return;
  if (!GetStage().Raycast(Position(), Prey().Position(), {.bodies = false})) Fight().Attack();
}

void Foe::OnStance(combat::Stance stance) {
  if (stance == combat::Stance::Swing) Audio(*this).PlayAt("swing.wav", Position(), {.volume = 0.5f, .pitch = 0.8f});
  if (stance != combat::Stance::Die) return;
  RemoveTag("Foe");
  ++GetStage().GetData<Progress>().foesBeaten;
}

void Foe::OnLateUpdate(float dt) {
  Character::OnLateUpdate(dt);
  if (Stance() != combat::Stance::Die || stanceTime < corpseTime) return;
  Smoke(GetStage(), Position());
  Audio(*this).PlayAt("poof.wav", Position(), {.volume = 0.6f, .pitch = GetRandom().Float(0.85f, 1.2f)});
  Destroy();
}

}  // namespace quest
