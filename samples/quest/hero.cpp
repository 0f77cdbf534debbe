#include "hero.hpp"

#include "camera.hpp"
#include "effects.hpp"

namespace quest {
namespace {

constexpr float kRunSpeed = 4.8f, kSneakSpeed = 2.5f, kRollSpeed = 8;
constexpr float kRollTime = 0.38f;

constexpr Breed kHeroBreed{.model = "hero.glb",
                           .weapon = "sword.glb",
                           .radius = 0.3f,
                           .height = 1.2f,
                           .mass = 6,
                           .team = 1,
                           .rules = {.hp = Hero::kFullHp,
                                     .damage = 1,
                                     .swordLength = 1.1f,
                                     .swordRadius = 0.15f,
                                     .cooldown = 0.16f,
                                     .swingTime = 0.2f,
                                     .staggerTime = 0.25f,
                                     .knockBackSpeed = 5,
                                     .armLength = 0.75f,
                                     .graceTime = 1.1f}};

}  // namespace

void Hero::OnCreate() {
  static const StateChart kMoves([](ChartBuilder<Hero, Move>& chart) {
    chart.Add(Move::Walk, "Walk").Execute(&Hero::Walk).When("roll pressed", &Hero::StartsToRoll, Move::Roll);
    chart.Add(Move::Roll, "Roll")
        .Enter(&Hero::BeginRoll)
        .Execute([](Hero& hero) { hero.SetGroundVelocity(hero.Forward() * (kRollSpeed * hero.Pace())); })
        .Exit(&Hero::EndRoll)
        .After(kRollTime, Move::Walk);
    chart.Add(Move::Cheer, "Cheer").Execute([](Hero& hero) {
      hero.Fight().Protect(1);
      hero.SetGroundVelocity({});
      FaceToward(hero, hero.GetStage().GetCamera().eye);
    });
  });

  Embody(kHeroBreed, kPi);
  GetComponent<Body>().turnSpeed = 0;
  AddStateMachine(kMoves);
  Arm(kHeroBreed);
  SetName("Player");
  GetStage().SetShared("Player", *this);
}

void Hero::OnUpdate(float dt) {
  for (Timer* timer : {&attackPress_, &rollPress_, &rollRest_}) timer->Update(dt);
  if (Position().y < -10) Teleport(spot + kUp);  // A level need not have a wall all round.
  const Actions controls(*this);
  if (controls.WasPressed(kAttack) || controls.IsHeld(kAttack)) attackPress_.Start(0.15f);
  if (controls.WasPressed(kRoll)) rollPress_.Start(0.25f);
}

void Hero::Celebrate() {
  Fight().Protect(1);
  GetComponent<Moves>().ChangeState(Move::Cheer);
}

void Hero::SetGroundVelocity(Vec3 velocity) {
  Body& body = GetComponent<Body>();
  body.velocity = {velocity.x, body.velocity.y, velocity.z};
}

void Hero::Walk(float dt) {
  if (!Fight().HasControl()) return;
  const bool isSwinging = Fight().IsBladeLive();
  const float speed = isSwinging || Actions(*this).IsHeld(kSneak) ? kSneakSpeed : kRunSpeed;
  const Vec3 wanted = Stick() * speed;
  const Vec3 velocity = Flatten(GetComponent<Body>().velocity);
  SetGroundVelocity(velocity + ClampLength(wanted * Pace() - velocity, 50 * dt));
  Tread(Length(wanted) * dt, Length(wanted) < kSneakSpeed + 0.2f && !IsInMud());
  if (isSwinging) return;
  if (wanted != Vec3(0)) FaceToward(*this, Position() + wanted, 20);
  if (attackPress_.IsRunning() && !rollPress_.IsRunning() && GetComponent<Body>().IsGrounded()) Fight().Attack();
}

void Hero::Tread(float metres, bool isQuiet) {
  sinceFootstep_ += metres;
  if (sinceFootstep_ < 1.1f) return;
  sinceFootstep_ = 0;
  if (isQuiet) return;
  MakeNoise(*this, {.range = 3.5f});
  Dust(GetStage(), Flatten(Position()), IsInMud());
  Audio(*this).Play(IsInMud() ? "squelch.wav" : "step.wav", {.volume = 0.6f, .pitch = GetRandom().Float(0.85f, 1.15f)});
}

bool Hero::StartsToRoll() const {
  return rollPress_.IsRunning() && !rollRest_.IsRunning() && !IsDead() && Stance() == combat::Stance::Default;
}

// A roll goes through blows, and through foes.
void Hero::BeginRoll() {
  rollPress_.Stop();
  if (Stick() != Vec3(0)) SetRotation(LookRotation(Stick()));
  Fight().Protect(kRollTime + 0.1f);
  GetComponent<Collider>().meets &= ~kCharacterLayer;
  MakeNoise(*this, {.range = 3.5f});
  Dust(GetStage(), Flatten(Position()), IsInMud());
  Audio(*this).Play("roll.wav");
}

void Hero::EndRoll() {
  GetComponent<Collider>().meets |= kCharacterLayer;
  rollRest_.Start(0.4f);
}

// The sword finds what is in reach, and prefers what the hero faces.
void Hero::FaceNearestTarget() {
  std::optional<Vec3> best;
  float bestScore = 100;
  for (const char* tag : {"Foe", "Strikable"}) {
    for (const Handle<> handle : GetStage().Group(tag)) {
      const Vec3 offset = Flatten(Get(handle).Position() - Position());
      const float gap = Length(offset) - Get(handle).GetComponent<Collider>().size.x / 2;
      const float score = gap - 0.5f * Dot(Normalize(offset), Forward());
      if (gap > Reach() + 0.3f || score >= bestScore) continue;
      best = offset;
      bestScore = score;
    }
  }
  if (best) SetRotation(LookRotation(*best));
}

void Hero::OnStance(combat::Stance stance) {
  if (stance == combat::Stance::Swing) {
    attackPress_.Stop();
    FaceNearestTarget();
    Audio(*this).Play("swing.wav", {.volume = 0.7f, .pitch = GetRandom().Float(0.95f, 1.15f)});
  } else if (stance == combat::Stance::Stagger || stance == combat::Stance::Die) {
    Audio(*this).Play("hurt.wav");
    ShakeCamera(GetStage(), 0.25f);
  }
}

// The camera clears every wall, but not a brute or a beacon. A label shows through those.
void Hero::OnDraw(DrawList& list) const {
  Character::OnDraw(list);
  const Vec3 head = DrawnTransform().position + kUp * 0.3f;
  if (!GetStage().Sweep(collision::Shape::Sphere(list.camera.eye, 0.1f), head - list.camera.eye, {.ignore = *this}))
    return;
  list.AddLabel(head + kUp * 0.9f, "▼", {.color = colors::kCyan, .size = 24});
}

void Hero::Act(Animator& animator) {
  const Move move = GetComponent<Moves>().Current();
  if (move == Move::Roll) return animator.Play("Roll", {.loop = false, .fade = 0.04f, .duration = kRollTime});
  if (move == Move::Cheer) return animator.Play("Cheer");
  Character::Act(animator);
}

}  // namespace quest
