// Moves, lock-on, time, and what an Animator takes from a model.
#include <gtest/gtest.h>

#include <butai/butai.hpp>

namespace moves {

using namespace butai;
using namespace butai::combat;

constexpr const char* kRig = COMPAT_FILES "/rig.gltf";

const MoveSet kMoves(
    {{.name = "Cut",
      .input = "attack",
      .clip = "Cut",
      .layer = "Shoulder",
      .stroke = Interval{.from = 0, .to = 1},
      .windUp = 0.1f,
      .active = 0.2f,
      .recovery = 0.1f,
      .cooldown = 0.5f,
      .starts = StartsWhen::OnGround,
      .hits = {HitShape::OnJoint("Hand", 1)},
      .warns = true,
      .damage = 3,
      .knockBack = 0,
      .poiseDamage = 2,
      .hitStop = 0.1f,
      .turnSpeed = 20,
      .poise = 1,
      .next = {FollowUp("Stab"), FollowUp("Roll", 0, 0.1f)}},
     {.name = "Stab",
      .input = "attack",
      .hits = {HitShape::Thrust(1.5f)},
      .damage = 5,
      .canBeGuarded = false,
      .lunge = 0.1f},
     {.name = "Spin",
      .starts = StartsWhen::InAir,
      .hits = {HitShape::Arc(2, 2 * kPi), HitShape::Area(1, 0.5f), HitShape::AreaAtTarget(1, 5),
               HitShape{.base = {},
                        .tip = kUp,
                        .radius = 0.1f,
                        .joint = {},
                        .axis = {1, 0, 0},
                        .fromAngle = 0,
                        .toAngle = 1,
                        .shift = kUp,
                        .during = {0, 1},
                        .targetRange = 0}}},
     {.name = "Bolt",
      .starts = StartsWhen::Anywhere,
      .shot =
          Shot{.speed = 20, .gravity = 1, .radius = 0.1f, .range = 9, .muzzle = {}, .color = colors::kRed, .file = {}}},
     {.name = "Roll", .clip = "Step", .windUp = 0, .rootMotion = true, .invulnerable = {0, 0.1f}},
     {.name = "Guard", .windUp = 0, .isHeld = true, .walkShare = 0.5f, .guardArc = kPi, .parry = {0, 0.1f}}},
    StanceClips{.walk = {{"Step", 1}}, .jump = "Cut", .stagger = "Cut", .death = "Cut"});

struct Unit : GameObject {
  std::vector<Outcome> taken;
  std::string log;

  void OnEvent(const Event& event) override {
    if (const auto* hit = event.As<Hit>();
        hit != nullptr && hit->victim.Id() == Id() && hit->attacker != hit->victim && hit->blow.damage > 0)
      taken.push_back(hit->outcome);
    if (const auto* began = event.As<PhaseBegan>())
      log.append(began->move) += began->phase == Phase::WindUp     ? '<'
                                 : began->phase == Phase::Active   ? '!'
                                 : began->phase == Phase::Recovery ? '>'
                                                                   : '?';
    if (const auto* marker = event.As<Animator::Marker>()) log += marker->name.Text();
  }
};

class Moves : public testing::Test {
 protected:
  Moves() { AddFloor(stage, {30, 30}); }
  Unit& Add(float z, bool fights = true) {
    Unit& unit = stage.AddGameObject<Unit>();
    unit.GetComponent<Transform>() = {{0, 0.5f, z}, Yaw(z > 0 ? kPi : 0)};
    unit.AddComponent(Collider::Sphere(0.5f));
    unit.AddComponent(Body{});
    unit.AddComponent(Model{.file = kRig, .clipFiles = {kRig}});
    unit.AddComponent(Animator());
    if (fights) unit.AddComponent(Fighter({.rules = {.poise = 9, .damageScale = 2}, .moves = &kMoves}));
    Wait(2);
    return unit;
  }
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }

  Stage stage;
};

TEST_F(Moves, MakeACombo) {
  Unit& unit = Add(0);
  const Unit& other = Add(1.3f);
  auto& fighter = unit.GetComponent<Fighter>();
  fighter.target = other;
  EXPECT_TRUE(fighter.WouldReach("Cut", other));
  EXPECT_EQ(fighter.MovesInReach(other), (std::vector<std::string_view>{"Cut", "Bolt"}));
  fighter.Request("attack");
  Wait(10);
  EXPECT_TRUE(fighter.IsBusy() && fighter.MoveName() == "Cut" && !fighter.CanStart("Roll"));
  fighter.Attack();
  Wait(90);
  EXPECT_EQ(unit.log, "Cut<Cut!Stab<Stab!Stab>");
  EXPECT_EQ(other.GetComponent<Fighter>().Hp(), 100 - 2 * (3 + 5));
}

TEST_F(Moves, GuardAndParry) {
  Unit& unit = Add(0);
  for (const int ticks : {2, 20}) {
    for (int tick = 0; tick < ticks; ++tick) {
      unit.GetComponent<Fighter>().Hold("Guard");
      stage.Step();
    }
    stage.Send(unit, Blow{.damage = 1, .direction = {0, 0, -1}, .poiseDamage = 1, .hitStop = 0, .canBeGuarded = true});
  }
  EXPECT_EQ(
      stage.AddGameObject<Projectile>(Handle<>(), Vec3(0, 0.5f, -3), Vec3(0, 0, 30), Blow{.damage = 7}).velocity.z, 30);
  Wait(10);
  EXPECT_EQ(unit.taken, (std::vector{Outcome::Parried, Outcome::Guarded, Outcome::Landed}));
  EXPECT_EQ(unit.GetComponent<Fighter>().Hp(), 93);
}

TEST_F(Moves, LockOn) {
  Unit& unit = Add(0);
  const Handle<> ahead = Add(4);
  Unit& aside = Add(6);
  aside.Teleport({-4, 0.5f, 4});
  const OrbitCamera& camera = stage.AddGameObject<OrbitCamera>(unit);
  auto& lock = unit.AddComponent(LockOn(LockOnOptions{.range = 9, .tag = "", .color = colors::kRed, .player = 0}));
  lock.Toggle();
  EXPECT_EQ(camera.lockedOn, ahead);
  lock.Switch(1);
  EXPECT_EQ(lock.Target(), Handle<>(aside));
  lock.SetTarget({});
  EXPECT_TRUE(camera.lockedOn.IsNull());
}

TEST_F(Moves, Time) {
  const Unit& unit = Add(0);
  stage.SlowMotion(0.5f);
  stage.SlowMotion(unit, 0.5f, 1);
  Wait(1);
  EXPECT_EQ(std::pair(stage.TimeScale(), stage.TimeScale(unit)), std::pair(0.5f, 0.25f));
  stage.HitStop(unit, 0.1f);
  Wait(1);
  EXPECT_EQ(std::pair(stage.TimeScale(), stage.TimeScale(unit)), std::pair(0.5f, 0.0f));
  stage.HitStop(0.1f);
  Wait(1);
  EXPECT_EQ(stage.TimeScale(), 0);
  stage.Flash(unit, colors::kRed, 1);
  stage.ShakeCamera(0.1f, 1);
  DrawList list;
  stage.Draw(list);
  EXPECT_EQ(list.Models().front().style.flash, colors::kRed);
  EXPECT_NE(list.camera.target, stage.GetCamera().target);
}

TEST_F(Moves, Animation) {
  Unit& unit = Add(0, false);
  auto& animator = unit.GetComponent<Animator>();
  EXPECT_EQ(animator.ClipSeconds("rig"), 1);
  animator.AddMarker({.name = "half", .clip = "Step", .seconds = 0.5f});
  animator.Play("Step", {.loop = false, .fade = 0, .rootMotion = true});
  animator.Play("Cut", {.loop = false, .layer = "Shoulder"});
  Wait(62);
  EXPECT_TRUE(animator.HasEnded() && unit.log == "half");
  EXPECT_LT(Distance(animator.JointTransform("Hand").position, {0.5f, 0.5f, 2}), 0.01f);
  const ClipTime pose = animator.Pose()[0];
  EXPECT_TRUE(pose.inPlace && pose.layer.IsEmpty());
  animator.StopLayer("Shoulder");
  animator.Blend({Animator::BlendPoint{.clip = "Cut", .value = 1, .phase = 0}, {"Step", 2}}, 1.8f);
  EXPECT_EQ(animator.Clip(), "Step");
}

}  // namespace moves
