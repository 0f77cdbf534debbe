#include "goal.hpp"

#include <algorithm>

#include "camera.hpp"
#include "effects.hpp"
#include "hero.hpp"
#include "horde.hpp"
#include "loot.hpp"

namespace quest {

void Beacon::OnCreate() {
  AddProp("beacon.glb", {0.7f, 0.8f, 0.7f});
  GetComponent<Model>().scale = 0.8f;
}

void Beacon::OnUpdate(float dt) {
  const Hero& hero = GetStage().GetShared<Hero>("Player");
  if (IsLit() || hero.IsDead() || DistanceTo(hero) > kRing) return;
  const float before = std::exchange(kindled_, kindled_ + dt / secondsToLight_);
  if (IsLit()) return Ignite();
  if (static_cast<int>(kindled_ * 8) > static_cast<int>(before * 8)) {
    Audio(*this).Play("move.wav", {.pitch = 0.6f + kindled_});
  }
}

void Beacon::Ignite() {
  Stars(GetStage(), Position() + kUp);
  ShakeCamera(GetStage(), 0.1f);
  Audio(*this).Play("ignite.wav");
  MakeNoise(*this, {.range = 12});
  GetStage().GetShared<Hero>("Player").Fight().health.Heal(2);
  const std::vector<Handle<Beacon>> all = GetStage().Objects<Beacon>();
  const bool wasLast = std::all_of(all.begin(), all.end(), [&](Handle<Beacon> each) { return Get(each).IsLit(); });
  for (const Handle<> watcher : GetStage().Group("BeaconWatcher")) Send(watcher, BeaconLit{wasLast});
}

void Beacon::OnDraw(DrawList& list) const {
  const double time = GetStage().DrawnTime();
  if (kindled_ > 0) DrawFlame(list, spot + kUp * 0.85f, IsLit() ? 2.6f : 0.4f + kindled_, time);
  if (IsLit()) return;
  DrawRing(list, spot, kRing, 0.07f, 1, Color::Hex(0xFFE9B0).WithAlpha(0.55f));
  DrawRing(list, spot, kRing, 0.3f, kindled_, colors::kOrange.WithAlpha(0.9f));
  if (DistanceTo(GetStage().GetShared("Player")) < kRing) return;
  list.AddBillboard(spot + kUp * (1.7f + 0.1f * Swell(time, 1.5f)), Vec2(0.6f), {.image = "flame.png"});
}

void Door::OnCreate() {
  Barrier::OnCreate();
  AddTag("BeaconWatcher");
}

void Door::OnEvent(const Event& event) {
  if (const auto* lit = event.As<BeaconLit>(); lit != nullptr && lit->wasLast) SetOpen(true);
}

void Exit::OnCreate() {
  SetPosition(spot + kUp / 2.0f);
  AddComponent(Collider::Box({1, 1, 0.3f}).AsTrigger());
  AddTag("WayOut");
}

void Exit::OnCollisionEnter(const Contact& contact) {
  if (contact.other.Name() == "Player") Send(GetStage().GetShared("Director"), LevelCleared{});
}

// A flight of shining steps.
void Exit::OnDraw(DrawList& list) const {
  const Color gold = Color::Hex(0xFFE9B0);
  for (const float step : {0.0f, 1.0f, 2.0f, 3.0f}) {
    list.AddShape(Primitive::Box, spot + Vec3(0, 0, 0.1f - 0.16f * step), kNoRotation, {1, 0.46f * (step + 1), 0.16f},
                  {.color = Lerp(colors::kOrange, gold, step / 3), .glow = 0.1f});
  }
  list.AddGlow(Position(), 2, gold.WithAlpha(0.12f + 0.06f * Swell(GetStage().DrawnTime(), 2)));
}

void Bell::OnCreate() {
  AddProp("bell.glb", {2.2f, 2, 0.8f});
  AddComponent(Animator("Still"));
  AddTag("Strikable");
  AddTag("WayOut");
}

void Bell::OnEvent(const Event& event) {
  if (!IsHerosBlow(*this, event) || !HasTag("Strikable")) return;
  RemoveTag("Strikable");
  GetComponent<Animator>().Play("Ring");
  Audio(*this).Play("bell.wav");
  ShakeCamera(GetStage(), 0.4f);
  Stars(GetStage(), Position());
  // The sound spreads through the keep, and fells each foe that it reaches.
  for (const Handle<Pit> pit : GetStage().Objects<Pit>()) Get(pit).Destroy();
  for (const Handle<> foe : GetStage().Group("Foe")) Post(foe, combat::Blow{.damage = 99}, DistanceTo(Get(foe)) / 12);
  Send(GetStage().GetShared("Director"), LevelCleared{});
}

void Bell::OnDraw(DrawList& list) const { list.AddLight(spot + Vec3(0, 1.5f, 1.5f), 6, Color::Hex(0xFFE0A0)); }

}  // namespace quest
