#include "loot.hpp"

#include <algorithm>

#include "effects.hpp"
#include "hero.hpp"

namespace quest {

bool IsHerosBlow(const GameObject& object, const Event& event) {
  return event.As<combat::Blow>() != nullptr && event.Sender() == Handle<>(object.GetStage().GetShared("Player"));
}

void Potion::OnCreate() {
  SetPosition(spot);
  AddComponent(Model{.file = "potion.glb"});
}

void Potion::OnUpdate(float dt) {
  age_ += dt;
  SetPosition(spot + kUp * (0.55f + 0.08f * Sin(age_ * 4) + Sin(kPi * std::min(age_ * 2, 1.0f))));
  Hero& hero = GetStage().GetShared<Hero>("Player");
  if (age_ < 0.5f || DistanceTo(hero) > 1.2f || hero.IsDead() || hero.Fight().health.Hp() == Hero::kFullHp) return;
  hero.Fight().health.Heal(4);
  Stars(GetStage(), hero.Position());
  Audio(*this).Play("potion.wav");
  Destroy();
}

void Potion::OnDraw(DrawList& list) const {
  list.AddGlow(DrawnTransform().position + kUp * 0.2f, 1.1f, Color::Hex(0xFF4070).WithAlpha(0.5f));
}

void Pot::OnCreate() {
  AddProp("pot.glb", {0.55f, 0.7f, 0.55f});
  AddTag("Strikable");
}

void Pot::OnEvent(const Event& event) {
  if (event.As<combat::Blow>() == nullptr) return;
  Shards(GetStage(), Position());
  Audio(*this).PlayAt("smash.wav", Position());
  MakeNoise(*this, {.range = 8});
  if (GetRandom().Chance(0.3f)) GetStage().AddGameObject<Potion>(spot);
  Destroy();
}

void Chest::OnCreate() {
  AddProp("chest.glb", {0.8f, 0.65f, 0.6f});
  AddComponent(Animator("Shut"));
  AddTag("Strikable");
}

void Chest::OnEvent(const Event& event) {
  if (!IsHerosBlow(*this, event) || !HasTag("Strikable")) return;
  RemoveTag("Strikable");
  GetComponent<Animator>().Play("Open");
  Stars(GetStage(), Position());
  Audio(*this).Play("lever.wav", {.pitch = 0.8f});
  GetStage().AddGameObject<Potion>(spot);
}

}  // namespace quest
