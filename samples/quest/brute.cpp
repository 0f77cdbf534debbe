#include "brute.hpp"

#include "camera.hpp"
#include "effects.hpp"
#include "loot.hpp"

namespace quest {
namespace {

constexpr float kBruteSpeed = 3.3f;
constexpr Breed kBruteBreed{.model = "brute.glb",
                            .weapon = "club.glb",
                            .radius = 0.8f,
                            .height = 1.8f,
                            .mass = 60,
                            .team = 0,
                            .rules = {.hp = 16,
                                      .damage = 3,
                                      .swordLength = 1.8f,
                                      .swordRadius = 0.3f,
                                      .windUp = 0.8f,
                                      .cooldown = 1,
                                      .swingTime = 0.25f,
                                      .staggerTime = 0,
                                      .knockBackSpeed = 10,
                                      .armLength = 1.6f}};

}  // namespace

void Brute::OnCreate() {
  static const StateChart kMind([](ChartBuilder<Brute, Mind>& chart) {
    const auto remembers = [](Brute& b) { return b.GetComponent<Perception>().LastSeen() && !b.Prey().IsDead(); };
    const auto isShutOut = [](Brute& b) { return b.Status() == NavStatus::Unreachable; };
    chart.AnyState().When("no hp", &Brute::IsDead, Mind::Dead);
    chart.Add(Mind::Watch, "Watch")
        .Execute([](Brute& b) { b.WalkTo(b.spot, 1.5f); })
        .When("saw the hero", remembers, Mind::Roused);
    chart.Add(Mind::Roused, "Roused").Unless("forgot the hero", remembers, Mind::Watch);
    chart.Add(Mind::Roar, "Roar")
        .In(Mind::Roused)
        .Enter(&Brute::Roar)
        .Execute([](Brute& b) { FaceToward(b, b.Prey().Position(), 6); })
        .After(0.8f, Mind::Chase);
    chart.Add(Mind::Chase, "Chase")
        .In(Mind::Roused)
        .Execute([](Brute& b) { b.Hunt(kBruteSpeed); })
        .When("too wide for the way", isShutOut, Mind::Fume);
    chart.Add(Mind::Fume, "Fume")
        .In(Mind::Roused)
        .Enter(&Brute::FindDoorstep)
        .Execute(&Brute::Fume)
        .After(0.8f, Mind::Chase);
    chart.Add(Mind::Dead, "Dead");
  });

  Embody(kBruteBreed, 0);
  GetComponent<Body>().turnSpeed = 5;
  AddComponent(
      Perception(Prey(), {.sightRange = 7, .fieldOfView = 2 * kPi, .hearing = 0, .memory = 6, .walls = kWallLayer}));
  AddStateMachine(kMind);
  Arm(kBruteBreed);
}

bool Brute::IsHunting() const { return GetComponent<Minds>().IsIn(Mind::Roused); }

void Brute::Roar() {
  Audio(*this).PlayAt("roar.wav", Position());
  ShakeCamera(GetStage(), 0.2f);
}

void Brute::FindDoorstep() {
  const WorldPath path = Map().FindPath(Position(), Prey().Position(), {.radius = kBruteBreed.radius, .partial = true});
  doorstep_ = path.points.empty() ? Position() : path.points.back();
}

// A hero who lingers in the doorway still gets the club.
void Brute::Fume() {
  Hunt(kBruteSpeed);
  WalkTo(doorstep_, kBruteSpeed);
  if (Stance() == combat::Stance::Default && !IsOnItsWay()) FaceToward(*this, Prey().Position(), 6);
}

void Brute::Act(Animator& animator) {
  const Mind mind = GetComponent<Minds>().Current();
  const float speed = Length(Flatten(GetComponent<Body>().velocity));
  if (speed > 0.3f) return animator.Play("Walk", {.speed = 0.4f + speed / 4});
  animator.Play(mind == Mind::Roar || mind == Mind::Fume ? "Cheer" : "Idle");
}

void Brute::OnStance(combat::Stance stance) {
  Foe::OnStance(stance);
  if (stance != combat::Stance::Swing && stance != combat::Stance::Die) return;
  Audio(*this).PlayAt("slam.wav", Position());
  ShakeCamera(GetStage(), 0.2f);
  if (stance != combat::Stance::Die) return;
  Stars(GetStage(), Position());
  GetStage().AddGameObject<Potion>(Position());
}

void Brute::OnDraw(DrawList& list) const {
  Foe::OnDraw(list);
  if (!IsHunting()) return;
  combat::DrawHpBar(list, DrawnTransform().position, Fight().health,
                    {.color = colors::kRed, .size = {1.6f, 0.16f}, .height = 2.1f});
}

}  // namespace quest
