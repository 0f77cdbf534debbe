#include "combat/dojo.hpp"

namespace butai::test::dojo {
namespace {

class MovesAtRate : public testing::TestWithParam<int>, public Dojo {
 protected:
  MovesAtRate() : Dojo(GetParam()) {}
};

TEST_P(MovesAtRate, EachAttackHitsEachTargetOnceAnywhereOnItsArcWhateverStopsTime) {
  Random random(GetParam());
  Pupil& attacker = Add({0, 0, 0});
  std::vector<const Health*> posts;
  for (int degrees = -175; degrees < 180; degrees += 10) {
    GameObject& post = AddBox(
        stage, {.size = {0.02f, 2, 0.02f}, .position = Yaw(Radians(static_cast<float>(degrees))) * Vec3(0, 1, 1.4f)});
    posts.push_back(&post.AddComponent(Health(1000)));
  }
  for (int round = 1; round <= 3; ++round) {
    for (const char* move : {"One", "Flick"}) {
      attacker.Fights().Request(move);
      do {
        if (round == 2 && random.Chance(0.1f)) stage.HitStop(random.Float(0, 0.05f));
        if (round == 3 && random.Chance(0.1f)) stage.SlowMotion(attacker, random.Float(0.2f, 1), 0.1f);
        stage.Step();
      } while (attacker.Fights().IsBusy() || !attacker.moves.ends_with(std::string(move) + ' '));
    }
    for (int at = 0; at < std::ssize(posts); ++at) {
      const int degrees = std::abs(at * 10 - 175);
      const int damage = 1000 - posts[at]->Hp();
      EXPECT_TRUE(degrees == 95 || damage == round * (degrees < 90 ? 11 : 10)) << degrees << " got " << damage;
    }
  }
}

TEST_P(MovesAtRate, ATargetThatOverlapsAlreadyIsHitAndOneThatWalkedOffIsNot) {
  Pupil& attacker = Add({0, 0, 0});
  Pupil& target = Add({-0.7f, 0, 0});
  for (const auto& [x, damage] : {std::pair{-0.7f, 1}, {-3, 1}, {-1.2f, 2}}) {
    target.Teleport({x, 0.8f, 0});
    attacker.Fights().Attack();
    Wait(1.5f);
    EXPECT_EQ(target.Damage(), damage);
  }
}

TEST_P(MovesAtRate, ABlowInMidSwingLeavesNoBladeLiveEvenInAHitStop) {
  Pupil& attacker = Add({0, 0, 0});
  const Pupil& early = Add({-1, 0, 0.2f});
  const Pupil& late = Add({1.1f, 0, 0.2f});
  attacker.Fights().Attack();
  while (early.Damage() == 0) stage.Step();
  stage.Step();
  ASSERT_EQ(stage.TimeScale(attacker), 0);
  stage.Send(attacker, combat::Blow{.damage = 1});
  Wait(0.3f);
  EXPECT_FALSE(attacker.Fights().fight.IsBladeLive());
  EXPECT_EQ(attacker.StatePath(), "Stagger");
  Wait(2);
  EXPECT_EQ(std::pair(early.Damage(), late.Damage()), std::pair(1, 0));
}

TEST_P(MovesAtRate, AWallStopsEveryKindOfAttack) {
  Pupil& attacker = Add({0, 0, 0});
  const Pupil& target = Add({0, 0, 0.9f});
  AddBox(stage, {.size = {20, 3, 0.1f}, .position = {0, 1.5f, 0.45f}});
  attacker.Fights().target = target;
  for (const char* move : {"One", "Three", "Flick", "Dash", "Heavy", "Arrow"}) {
    EXPECT_FALSE(attacker.Fights().WouldReach(move, target)) << move;
    attacker.Fights().Request(move);
    Wait(1.5f);
  }
  EXPECT_EQ(target.Damage(), 0);
  EXPECT_EQ(attacker.moves, "One Three Flick Dash Heavy Arrow ");
}

TEST_P(MovesAtRate, TwoThatStrikeAtOnceBothLandAndGoOnAlike) {
  Pupil& first = Add({0, 0, -0.6f});
  Pupil& second = Add({0, 0, 0.6f}, kPi);
  first.Fights().Request("Three");
  second.Fights().Request("Three");
  Wait(1.5f, [&] {
    EXPECT_EQ(first.StatePath(), second.StatePath());
    EXPECT_NEAR(first.Position().z, -second.Position().z, 1e-4f);
  });
  EXPECT_EQ(std::pair(first.Damage(), second.Damage()), std::pair(4, 4));
}

TEST_P(MovesAtRate, APressAtAnyTickOfAHitStopContinuesTheCombo) {
  // The first hit comes long before its window opens, and the second stops time for longer than a request waits.
  for (const bool stopsStage : {false, true}) {
    for (int delay = 0; delay < GetParam() * 6 / 10 && !HasFailure(); ++delay) {
      Dojo dojo(GetParam());
      Pupil& attacker = dojo.Add({0, 0, 0});
      const Pupil& target = dojo.Add({-0.7f, 0, 0.5f});
      attacker.Fights().Attack();
      for (const auto& [damage, stoppedTicks] : {std::pair{1, GetParam() / 5}, {3, GetParam() * 6 / 10}}) {
        for (int tick = 0; tick < 1000 && target.Damage() < damage; ++tick) dojo.stage.Step();
        if (stopsStage) dojo.stage.HitStop(0.1f);
        for (int tick = 0; tick <= delay % stoppedTicks; ++tick) dojo.stage.Step();
        ASSERT_EQ(dojo.stage.TimeScale(attacker), 0);
        attacker.Fights().Attack();
      }
      dojo.Wait(2);
      EXPECT_EQ(attacker.moves, "One Two Three ") << delay;
    }
  }
}

TEST_P(MovesAtRate, ALungeGoesItsLengthHitsWhatItPassesAndStopsAtItsTargetOrALedge) {
  Pupil& attacker = Add({0, 0, 0});
  const Health& post = AddBox(stage, {.size = {0.02f, 2, 0.02f}, .position = {0.45f, 1, 2.07f}}).AddComponent(Health());
  attacker.Fights().Request("Dash");
  Wait(0.9f);
  EXPECT_NEAR(attacker.Position().z, 4, 0.01f);
  EXPECT_EQ(post.Hp(), 90);
  EXPECT_FALSE(attacker.Fights().CanStart("Dash"));
  Wait(1);
  const Pupil& target = Add({0, 0, 6}, 0, {.rules = {.staggerTime = 0}});
  attacker.Fights().target = target;
  attacker.Fights().Request("Dash");
  Wait(2);
  EXPECT_NEAR(attacker.Position().z, 5.37f, 0.01f);
  EXPECT_NEAR(target.Position().z, 6, 0.03f);
  attacker.Fights().target = {};
  attacker.Teleport({0, 0.8f, 28});
  Wait(0.1f);
  attacker.Fights().Request("Dash");
  Wait(2);
  EXPECT_NEAR(attacker.Position().y, 0.8f, 0.01f);
}

TEST_P(MovesAtRate, AGuardWorksWithinItsArcAndAParryStaggersWhoeverUpdatesFirst) {
  struct Case {
    float degrees;
    float guardsFrom;
    const char* move;
    Outcome outcome;
  };
  for (const bool guardIsFirst : {false, true}) {
    for (const Case& c : {Case{0, 0, "Three", Outcome::Guarded}, Case{50, 0, "Three", Outcome::Guarded},
                          Case{70, 0, "Three", Outcome::Landed}, Case{0, 0, "Heavy", Outcome::Landed},
                          Case{0, 0.5f, "Three", Outcome::Parried}, Case{180, 0.5f, "Three", Outcome::Landed}}) {
      Dojo dojo(GetParam());
      Pupil* guard = guardIsFirst ? &dojo.Add({0, 0, 0}) : nullptr;
      Pupil& attacker = dojo.Add(Yaw(Radians(c.degrees)) * Vec3(0, 0, 1), Radians(c.degrees) + kPi);
      if (guard == nullptr) guard = &dojo.Add({0, 0, 0});
      const auto hold = [&] { guard->Fights().Hold("Guard"); };
      dojo.Wait(0.5f - c.guardsFrom, hold);
      attacker.Fights().Request(c.move);
      bool hasStaggered = false;
      dojo.Wait(1, [&] {
        hold();
        hasStaggered = hasStaggered || attacker.StatePath() == "Stagger";
      });
      EXPECT_EQ(attacker.given, std::vector{c.outcome}) << c.degrees << c.move;
      EXPECT_EQ(guard->Damage() > 0, c.outcome == Outcome::Landed);
      EXPECT_EQ(hasStaggered, c.outcome == Outcome::Parried);
    }
  }
}

TEST_P(MovesAtRate, ARollIsInvulnerableInItsWindowAlone) {
  Pupil& roller = Add({0, 0, 0});
  roller.Fights().Request("Roll");
  stage.Step();
  Wait(0.16f, [&] { stage.Send(roller, combat::Blow{.damage = 1}); });
  EXPECT_EQ(roller.Damage(), 0);
  Wait(0.1f);
  stage.Send(roller, combat::Blow{.damage = 1});
  EXPECT_EQ(roller.Damage(), 1);
}

TEST_P(MovesAtRate, AShotLeadsItsTargetPassesAlliesAndNeverTunnels) {
  Pupil& archer = Add({0, 0, 0}, 0, {.team = 1, .moves = &Moves()});
  const Pupil& ally = Add({0, 0, 1}, 0, {.team = 1});
  Pupil& runner = Add({-1.2f, 0, 15}, 0, {}, 0.1f);
  archer.Fights().target = runner;
  archer.Fights().Request("Arrow");
  Wait(1, [&] { runner.GetComponent<Body>().velocity.x = 6, runner.GetComponent<Body>().damping = 0; });
  EXPECT_EQ(std::pair(ally.Damage(), runner.Damage()), std::pair(0, 10));
  EXPECT_EQ(archer.given, std::vector{Outcome::Landed});

  stage.AddGameObject<combat::Projectile>(Handle<>(), Vec3(20, 5, 0), Vec3(0, 10, 0), combat::Blow{});
  Wait(3.9f);
  EXPECT_EQ(stage.Objects<combat::Projectile>().size(), 1U);
  Wait(0.2f);
  EXPECT_EQ(stage.Objects<combat::Projectile>().size(), 0U) << "it has flown its 40 m";
}

INSTANTIATE_TEST_SUITE_P(, MovesAtRate, testing::Values(30, 50, 60, 120, 240));

class Moving : public testing::Test, public Dojo {};

TEST_F(Moving, AnEarlyRequestIsDroppedAndACancelWorksOnlyInItsWindow) {
  Pupil& pupil = Add({0, 0, 0});
  const auto play = [&](float delay, const char* request) {
    pupil.moves.clear();
    pupil.Fights().Attack();
    Wait(delay);
    pupil.Fights().Request(request);
    Wait(2);
    return pupil.moves;
  };
  EXPECT_EQ(play(0.2f, "Three"), "One ");
  EXPECT_EQ(play(0.2f, "attack"), "One Two ");
  EXPECT_EQ(play(0.05f, "Roll"), "Roll ");
  EXPECT_EQ(play(0.2f, "Roll"), "One ");
  EXPECT_EQ(play(0.75f, "Roll"), "One Roll ");
  pupil.moves.clear();
  pupil.Fights().Jump();
  Wait(0.1f);
  pupil.Fights().Attack();
  Wait(1);
  EXPECT_EQ(pupil.moves, "Plunge ");
}

TEST_F(Moving, PoiseAddsUpWearsOffAndIsRaisedByAMove) {
  Pupil& giant = Add({0, 0, 0}, 0, {.rules = {.poise = 2}, .moves = &Moves()});
  const auto staggers = [&] {
    stage.Send(giant, combat::Blow{.damage = 1});
    stage.Step();
    return giant.StatePath() == "Stagger";
  };
  EXPECT_FALSE(staggers() || staggers());
  Wait(2.1f);
  EXPECT_FALSE(staggers() || staggers());
  EXPECT_TRUE(staggers());
  Wait(1);
  giant.Fights().Request("Heavy");
  stage.Step();
  EXPECT_FALSE(staggers() || staggers() || staggers() || staggers());
  EXPECT_TRUE(staggers());
  EXPECT_EQ(giant.Damage(), 10);
}

TEST_F(Moving, AGuardWalksSlowlyFacingItsTargetAndOtherMovesHoldTheBody) {
  for (const bool isPlayer : {true, false}) {
    Pupil& pupil = Add({0, 0, isPlayer ? 0 : 10});
    isPlayer ? void(pupil.AddComponent(PlayerControl({.speed = 4}))) : void(pupil.AddComponent(Agent{.maxSpeed = 4}));
    pupil.GetComponent<Body>().damping = 0;
    GameObject& target = stage.AddGameObject();
    target.SetPosition({0, 0, -1000});
    pupil.Fights().target = target;
    const auto speedWith = [&](const std::function<void()>& order) {
      for (int tick = 0; tick < 30; ++tick) {
        Input input;
        input.pads[0].move = {isPlayer ? 1 : 0, 0};
        if (!isPlayer) pupil.GetComponent<Agent>().Navigate(Vec3(25, 0.8f, 10));
        order();
        stage.Step(input);
      }
      return Length(pupil.GetComponent<Body>().velocity);
    };
    EXPECT_NEAR(speedWith([&] { pupil.Fights().Hold("Guard"); }), 2, 0.01f);
    EXPECT_LT(pupil.Forward().z, -0.99f);
    speedWith([] {});
    EXPECT_NEAR(speedWith([] {}), 4, 0.01f);
    pupil.Fights().Attack();
    EXPECT_EQ(speedWith([] {}), 0);
    pupil.RemoveComponent<Fighter>();
    EXPECT_NEAR(speedWith([] {}), 4, 0.01f);
    pupil.Destroy();
  }
}

TEST_F(Moving, WouldReachSaysWhatTheMoveThenDoes) {
  int reached = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    Random random(seed);
    Dojo dojo(random.Chance(0.5f) ? 30 : 144);
    const char* move = std::array{"One", "Three", "Flick", "Dash", "Heavy", "Meteor", "Arrow"}[seed % 7];
    Pupil& attacker = dojo.Add({0, 0, 0}, random.Float(-kPi, kPi));
    const Vec3 way = Yaw(random.Float(-kPi, kPi)) * Vec3(0, 0, 1);
    const float gap = random.Float(0.75f, seed % 7 < 3 ? 2.6f : seed % 7 < 5 ? 6.0f : 24.0f);
    Pupil& target = dojo.Add(way * gap, 0, {.rules = {.staggerTime = 0}});
    attacker.Fights().target = target;
    // Within a few centimetres of the limit, either answer is right.
    const auto reachesWith = [&](float radius) {
      target.GetComponent<Collider>().size.x = 2 * radius;
      return attacker.Fights().WouldReach(move, target);
    };
    if (reachesWith(0.25f) != reachesWith(0.35f) || std::abs(gap - 20) < 0.6f) continue;
    const bool reaches = reachesWith(0.3f);
    EXPECT_EQ(std::ranges::count(attacker.Fights().MovesInReach(target), move), reaches && seed % 7 != 1 ? 1 : 0);
    attacker.Fights().Request(move);
    dojo.Wait(1.5f);
    EXPECT_EQ(target.Damage() > 0, reaches) << seed << ' ' << move << " at " << gap;
    reached += reaches ? 1 : 0;
  }
  EXPECT_NEAR(reached, 200, 80);
}

TEST_F(Moving, AWarningCoversWhatWillBeHitAndGoesWithAStagger) {
  Pupil& caster = Add({0, 0, 0});
  Pupil& target = Add({5, 0, 0});
  const auto warned = [&] {
    DrawList list;
    stage.Draw(list);
    collision::Aabb area{Vec3(1e9f), Vec3(-1e9f)};
    for (const auto& triangle : list.Triangles())
      area = collision::Union(area, {triangle.corners[1], triangle.corners[1]});
    return area;
  };
  caster.Fights().target = target;
  caster.Fights().Request("Meteor");
  Wait(0.3f);
  target.Teleport({5, 0.8f, 1.5f});
  Wait(0.3f);
  EXPECT_LT(Distance(warned().low, {4, 0, -1}) + Distance(warned().high, {6, 0, 1}), 0.06f);
  Wait(1);
  EXPECT_EQ(target.Damage(), 0) << "it has stepped out";
  caster.Fights().Request("Meteor");
  Wait(0.3f);
  stage.Send(caster, combat::Blow{.damage = 1});
  stage.Step();
  EXPECT_GT(warned().low.x, warned().high.x);
  Wait(2);
  EXPECT_EQ(target.Damage(), 0);
}

TEST_F(Moving, ABrawlStaysFiniteAndCopiesExactly) {
  Random random(5);
  std::vector<Handle<Pupil>> pupils;
  pupils.reserve(8);
  for (int at = 0; at < 8; ++at)
    pupils.emplace_back(Add({static_cast<float>(at % 3), 0, static_cast<float>(at) / 2}, 0,
                            {.rules = {.hp = 40, .lieTime = 0}, .moves = &Moves()}));
  Snapshot snapshot;
  for (int tick = 0; tick < 1500; ++tick) {
    Fighter& fighter = stage.Get(pupils[random.Int(0, 7)]).Fights();
    fighter.target = pupils[random.Int(0, 7)];
    constexpr std::array kNames{"One",    "Two",   "Three",  "Flick", "Dash", "Heavy",
                                "Meteor", "Arrow", "Plunge", "Roll",  "Guard"};
    fighter.Request(kNames.at(random.Int(0, 10)));
    stage.TakeSnapshot(snapshot);
    Stage copy;
    copy.RestoreSnapshot(snapshot);
    copy.Step();
    stage.Step();
    ASSERT_EQ(copy.Hash(), stage.Hash()) << tick;
  }
  for (const Handle<Pupil> pupil : pupils) EXPECT_FALSE(stage.Get(pupil).given.empty());
}

TEST_F(Moving, ABadMoveIsRefusedByName) {
  const auto make = [](combat::Move move) {
    move.name = "Slash";
    const combat::MoveSet moves({std::move(move), {.name = "Roll"}});
  };
  EXPECT_NO_THROW(make({.invulnerable = {0.1f, 0.65f}, .next = {{"Roll", 0.65f}}}));
  EXPECT_MISUSE(make({.active = 0}), R"("Slash" needs a finite active time)");
  EXPECT_MISUSE(make({.invulnerable = {0.3f, 0.1f}}), R"("Slash" has an invulnerable window from 0.3 s to 0.1 s)");
  EXPECT_MISUSE(make({.next = {{"Roll", 0.7f}}}), R"(for "Roll" that goes past the end of the move, at 0.65 s)");
  EXPECT_MISUSE(make({.guardArc = 1, .parry = {0, 0.5f}}), "past the end of its active time");
  EXPECT_MISUSE(make({.next = {"Rol"}}), R"(did you mean "Roll")");
  EXPECT_MISUSE(make({.hits = {HitShape::Arc(1, 180)}}), "Write Radians");
  EXPECT_MISUSE(make({.hits = {HitShape::OnJoint("hand", 1)}}), "needs a clip");
  EXPECT_MISUSE(make({.stroke = {0.5f, 0.2f}}), "stroke that is out of order");
  EXPECT_MISUSE(combat::MoveSet({{.name = "A"}, {.name = "A"}}), "twice");
  Pupil& pupil = Add({0, 0, 0});
  EXPECT_MISUSE(pupil.Fights().Request("gaurd"), R"(did you mean "Guard")");
  EXPECT_MISUSE(pupil.Fights().Hold("Roll"), "Use Request");
}

}  // namespace
}  // namespace butai::test::dojo
