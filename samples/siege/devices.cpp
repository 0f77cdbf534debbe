#include "devices.hpp"

#include <cmath>

#include "player.hpp"
#include "soldier.hpp"

namespace siege {
namespace {

NavSurface& SurfaceOf(const Stage& stage) { return *stage.GetShared<CellMap>("Map").FindNavSurface(); }

// Goes smoothly between -1 and 1, once in each period.
float Wave(double time, float period) { return Sin(2 * kPi * static_cast<float>(std::fmod(time / period, 1))); }

}  // namespace

void Gate::OnCreate() {
  GetStage().SetShared("Gate", Owner());
  SurfaceOf(GetStage()).AddObstacle(Owner());
  floor_ = Position().y;
  isOpen = GetStage().GetData<Progress>().hasPassedGate;
}

void Gate::OnUpdate(float dt) {
  const Vec3 at = Position();
  if (isOpen) SetPosition({at.x, MoveToward(at.y, floor_ + 4.2f, 1.5f * dt), at.z});
}

void Switch::OnCreate() {
  GetStage().SetShared("Switch", *this);
  GetComponent<Transform>() = {foot_.position + kUp * 0.6f, foot_.rotation};
  AddComponent(Collider::Box({1.1f, 1.2f, 0.8f})).layer = kPropLayer;
  AddComponent(Model{.file = "lever.glb", .offset = -kUp * 0.6f, .scale = 1.5f});
  AddComponent(Animator("Left"));
}

void Switch::OnEvent(const Event& event) {
  Gate& gate = GetStage().GetShared("Gate").GetComponent<Gate>();
  if (gate.isOpen || event.As<combat::Blow>() == nullptr || event.Sender() != Handle<>(GetStage().GetShared("Player")))
    return;
  gate.isOpen = true;
  GetComponent<Animator>().Play("Right");
  for (const char* sound : {"lever.wav", "gate.wav", "open.wav"}) Audio(*this).Play(sound);
  GetStage().ShakeCamera(0.01f, 1.5f);
  SummonSoldiers(GetStage(), "Reserve");
}

void Lift::OnCreate() {
  GetStage().SetShared("Lift", Owner());
  bottom_ = Position().y;
  const Vec3 toEdge{0, 0, 2.2f}, rise = kUp * (top_ - bottom_);
  SurfaceOf(GetStage())
      .AddLink({.from = Position() - toEdge, .to = Position() + toEdge + rise, .kind = nav::LinkKind::Lift, .cost = 15},
               {.platform = Owner()});
}

void Lift::OnUpdate(float dt) {
  wait_.Update(dt);
  if (wait_.IsRunning()) return;
  const Vec3 at = Position();
  const float end = isRising_ ? top_ : bottom_;
  SetPosition({at.x, MoveToward(at.y, end, 2.5f * dt), at.z});
  if (Position().y != end) return;
  isRising_ = !isRising_;
  wait_.Start(1.8f);
}

void Potion::OnCreate() {
  SetPosition(foot_ + kUp * 0.6f);
  AddComponent(Collider::Sphere(0.6f).AsTrigger());
}

// It stays until it is needed.
void Potion::OnCollisionStay(const Contact& contact) {
  Player* player = contact.other.As<Player>();
  if (player == nullptr || player->IsDead() || player->HpShare() == 1) return;
  player->GetFighter().fight.health.Heal(50);
  Audio(*this).Play("potion.wav");
  GetStage().Flash(*player, colors::kGreen, 0.5f);
  Destroy();
}

void Potion::OnDraw(DrawList& list) const {
  const Vec3 at = foot_ + kUp * (0.3f + 0.1f * Wave(GetStage().DrawnTime(), 2));
  list.AddModel("potion.glb", at, kNoRotation, 1.3f);
  list.AddGlow(at + kUp * 0.25f, 1.4f, Color::Hex(0xFF4070).WithAlpha(0.4f));
}

void Torch::OnCreate() {
  SetPosition(foot_);
  AddComponent(Model{.castsShadow = false, .file = "torch.glb"});
}

void Torch::OnDraw(DrawList& list) const {
  const Vec3 flame = foot_ + kUp * 0.5f;
  const double time = GetStage().DrawnTime() + 10 + Dot(foot_, foot_);  // So that no two flicker alike.
  ParticleStyle fire = particles::Fire().Scaled(0.5f);
  fire.lightRange = 0;
  DrawStream(list, fire, flame, time);
  list.AddGlow(flame, 1.8f, Color::Hex(0xFF9838).WithAlpha(0.3f));
  list.AddLight(flame + kUp * 0.4f, 7.5f,
                Color::Hex(0xFFA848).WithAlpha(0.85f + 0.05f * (Wave(time, 0.37f) + Wave(time, 0.23f))));
}

}  // namespace siege
