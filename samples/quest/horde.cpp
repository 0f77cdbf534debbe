#include "horde.hpp"

#include <algorithm>

#include "effects.hpp"
#include "goal.hpp"

namespace quest {
namespace {

constexpr int kWave = 10;  // From each pit.
constexpr Breed kImpBreed{.model = "imp.glb",
                          .weapon = nullptr,
                          .radius = 0.27f,
                          .height = 0.8f,
                          .mass = 1,
                          .team = 2,
                          .rules = {.hp = 1,
                                    .damage = 1,
                                    .swordLength = 0.7f,
                                    .windUp = 0.44f,
                                    .cooldown = 1.2f,
                                    .swingTime = 0.15f,
                                    .knockBackSpeed = 3,
                                    .armLength = 0.55f}};

}  // namespace

void Imp::OnCreate() {
  Embody(kImpBreed, GetRandom().Float(-kPi, kPi));
  GetComponent<Agent>().stoppingGap = 0.15f;
  GetComponent<Model>().scale = 0;
  Arm(kImpBreed);
  AddTag("Imp");
  speed_ = GetRandom().Float(2.8f, 3.8f);
  corpseTime = 0.3f;
}

void Imp::OnUpdate(float dt) {
  age_ += dt;
  GetComponent<Model>().scale = std::min(age_ * 4, 1.0f);
  Hunt(speed_);
}

void Pit::OnCreate() {
  SetPosition(spot);
  AddComponent(Model{.castsShadow = false, .file = "pit.glb"});
  AddTag("BeaconWatcher");
  untilNext_.Start(1.5f);
}

void Pit::OnUpdate(float dt) {
  untilNext_.Update(dt);
  if (untilNext_.IsRunning() || GetStage().Group("Imp").size() >= kMostImps) return;
  GetStage().AddGameObject<Imp>(spot + FromGround(GetRandom().InCircle() * 0.2f));
  waiting_ = std::max(waiting_ - 1, 0);
  untilNext_.Start(waiting_ > 0 ? 0.25f : GetRandom().Float(4, 7));
}

void Pit::OnEvent(const Event& event) {
  if (event.As<BeaconLit>() == nullptr) return;
  waiting_ += kWave;
  untilNext_.Stop();
}

void Pit::OnDraw(DrawList& list) const {
  list.AddGlow(spot + kUp * 0.3f, 2, colors::kPurple.WithAlpha(0.4f));
  list.AddLight(spot + kUp * 0.6f, 3.5f, colors::kPurple);
}

}  // namespace quest
