// Lunges among other bodies, scaled fighters, and what a game can do to a move from outside.
#include "butai/tactics/perform.hpp"
#include "dojo.hpp"

namespace butai::test::dojo::control {

TEST(Lunge, NeverThrowsABodyThatItMeets) {
  Random random(19);
  for (int trial = 0; trial < 120; ++trial) {
    Dojo dojo(std::array{30, 60, 240}.at(trial % 3));
    const char* move = trial % 2 == 0 ? "Roll" : "Dash";
    Pupil& mover = dojo.Add({0, 0, 0}, 0, {.team = 1, .moves = &Moves()});
    const Vec3 place{random.Float(-0.55f, 0.55f), 0, random.Float(0.7f, 2.5f)};
    Pupil& other = dojo.Add(place, 0, {.team = 1, .moves = &Moves()});
    other.GetComponent<Body>().damping = 0;
    mover.Fights().Request(move);
    dojo.Wait(1);
    EXPECT_LT(Length(Flatten(other.Position() - place)), 0.05f) << move << " in trial " << trial;
    if (trial % 2 == 0 && std::abs(place.x) > 0.4f && place.z < 1.5f) {
      EXPECT_GT(mover.Position().z, place.z) << "a roll slides past, in trial " << trial;
    }
  }
}

TEST(Cancel, OrSwitchingTheFighterOffGivesTheBodyBack) {
  for (const bool switchesOff : {false, true}) {
    Dojo dojo;
    Pupil& pupil = dojo.Add({0, 0, 0});
    pupil.AddComponent(PlayerControl({.speed = 2}));
    pupil.Fights().Request("Roll");
    dojo.Wait(0.1f);
    if (switchesOff) pupil.Fights().enabled = false;
    if (!switchesOff) pupil.Fights().CancelMove();
    dojo.Wait(0.5f);
    EXPECT_EQ(pupil.Fights().MoveName(), "");
    EXPECT_NEAR(pupil.Position().z, 1, 0.2f);
    for (int tick = 0; tick < 30; ++tick) dojo.stage.Step({.move = {0, 1}});
    EXPECT_NEAR(pupil.Position().z, 2, 0.25f);
  }
}

TEST(Revive, StandsUpOneWhoseDeathIsFinal) {
  Dojo dojo;
  Pupil& pupil = dojo.Add({0, 0, 0}, 0, {.rules = {.lieTime = INFINITY}, .moves = &Moves()});
  dojo.stage.Send(pupil, combat::Blow{.damage = 1000});
  dojo.Wait(3);
  pupil.Fights().CancelMove();
  ASSERT_TRUE(pupil.Fights().IsDead());
  pupil.Fights().Revive();
  EXPECT_FALSE(pupil.Fights().IsDead());
  pupil.Fights().Request("One");
  dojo.Wait(0.3f);
  EXPECT_EQ(pupil.moves, "One ");
  EXPECT_EQ(pupil.Damage(), 0);
  EXPECT_NEAR((pupil.Rotation() * kUp).y, 1, 1e-4f);
}

TEST(Perform, RunsUntilTheMoveIsOverAndSaysHowItEnded) {
  Dojo dojo;
  Pupil& pupil = dojo.Add({0, 0, 0});
  const auto perform = [&](const char* move, const std::function<void(int)>& meanwhile) {
    bt::Result result = bt::Result::Running;
    for (int tick = 0; tick < 300 && (result = tactics::Perform(pupil, move)) == bt::Result::Running; ++tick) {
      if (meanwhile) meanwhile(tick);
      dojo.stage.Step();
    }
    return result;
  };
  EXPECT_EQ(perform("Dash", {}), bt::Result::Succeeded);
  EXPECT_FALSE(pupil.Fights().IsBusy());
  EXPECT_EQ(tactics::Perform(pupil, "Dash"), bt::Result::Failed);  // In its cooldown.
  const auto strike = [&](int tick) {
    if (tick == 3) dojo.stage.Send(pupil, combat::Blow{.damage = 1});
  };
  EXPECT_EQ(perform("One", strike), bt::Result::Failed);
  EXPECT_EQ(perform("Three", {}), bt::Result::Succeeded);  // It first waits for the stagger to end.

  pupil.Teleport({0, 3, 0});
  dojo.Wait(0.1f);
  EXPECT_EQ(perform("Two", {}), bt::Result::Succeeded);  // It first waits to land.

  // A task that was aborted doesn't make the next one succeed at once.
  for (int tick = 0; tick < 3; ++tick) {
    tactics::Perform(pupil, "Roll");
    dojo.stage.Step();
  }
  dojo.Wait(1);
  EXPECT_EQ(perform("Roll", {}), bt::Result::Succeeded);
  EXPECT_EQ(pupil.moves, "Dash Three Two Roll Roll ");
}

TEST(CanStart, IsTrueForAFollowUpOnlyInItsWindow) {
  Dojo dojo;
  Fighter& fighter = dojo.Add({0, 0, 0}).Fights();
  fighter.Request("One");
  dojo.Wait(0.3f);
  EXPECT_FALSE(fighter.CanStart("Two"));
  dojo.Wait(0.4f);
  EXPECT_TRUE(fighter.CanStart("Two"));
  EXPECT_FALSE(fighter.CanStart("Roll"));
}

TEST(HitShapes, GrowWithTheFighter) {
  for (const float scale : {0.4f, 3.0f}) {
    for (const float gap : {1.6f, 2.1f}) {
      Dojo dojo;
      Pupil& attacker = dojo.Add(kUp * (0.8f * (scale - 1)));
      Pupil& victim = dojo.Add({0, 0.8f * (scale - 1), gap * scale});
      for (Pupil* pupil : {&attacker, &victim}) pupil->GetComponent<Transform>().scale = scale;
      dojo.Wait(1);
      EXPECT_EQ(attacker.Fights().WouldReach("One", victim), gap < 1.8f);
      attacker.Fights().Request("One");
      dojo.Wait(1);
      EXPECT_EQ(victim.Damage(), gap < 1.8f ? 1 : 0) << scale;
    }
  }
}

TEST(WouldReach, AgreesWithTheMoveOnSlopesAndAmongOthers) {
  const auto check = [](Dojo& dojo, Pupil& attacker, Pupil& victim, const char* move, bool hits) {
    dojo.Wait(1);
    attacker.Fights().target = victim;
    EXPECT_EQ(attacker.Fights().WouldReach(move, victim), hits) << move;
    attacker.Fights().Request(move);
    dojo.Wait(1.5f);
    EXPECT_EQ(victim.Damage() > 0, hits) << move;
  };
  for (const float degrees : {-40.0f, 30.0f}) {
    Dojo dojo;
    AddBox(dojo.stage,
           {.size = {10, 0.2f, 20}, .position = {0, 10, 0}, .rotation = AxisAngle({1, 0, 0}, Radians(degrees))});
    check(dojo, dojo.Add({0, 10.4f, 0}), dojo.Add({0, 10.4f - 3 * Tan(Radians(degrees)), 3}), "Dash", true);
  }
  Dojo crowded;
  crowded.Add({0, 0, 1.5f}, 0, {.team = 1, .moves = &Moves()});
  check(crowded, crowded.Add({0, 0, 0}, 0, {.team = 1, .moves = &Moves()}), crowded.Add({0, 0, 3}), "Dash", false);
  Dojo walled;
  AddBox(walled.stage, {.size = {8, 4, 0.5f}, .position = {0, 2, 2}});
  check(walled, walled.Add({0, 0, 0}), walled.Add({0, 0, 5}), "Meteor", true);
  Dojo allied;
  const FighterOptions ally{.team = 1, .moves = &Moves()};
  check(allied, allied.Add({0, 0, 0}, 0, ally), allied.Add({0, 0, 1}, 0, ally), "One", false);
}

TEST(Blow, NamesItsMoveAndLaunchesOnlyOneThatStaggers) {
  static const combat::MoveSet kMoves({{.name = "Uppercut", .shot = combat::Shot{}, .launch = 6}});
  struct Listener : Behaviour {
    std::string move;
    void OnEvent(const Event& event) override {
      if (const auto* hit = event.As<combat::Hit>()) move = hit->blow.move;
    }
  };
  for (const float poise : {0.0f, 5.0f}) {
    Dojo dojo;
    Pupil& attacker = dojo.Add({0, 0, 0}, 0, {.moves = &kMoves});
    Pupil& victim = dojo.Add({0, 0, 12}, 0, {.rules = {.poise = poise}, .moves = &kMoves});
    attacker.AddComponent(Listener());
    attacker.Fights().Attack();
    float highest = 0;
    dojo.Wait(3, [&] { highest = std::max(highest, victim.Position().y - 0.8f); });
    EXPECT_EQ(attacker.GetComponent<Listener>().move, "Uppercut");
    EXPECT_NEAR(highest, poise == 0 ? 36 / 19.6f : 0, 0.1f);
  }
}

TEST(LockOn, KeepsATargetThatTheGameChose) {
  Dojo dojo;
  auto& lock = dojo.Add({0, 0, 0}).AddComponent(combat::LockOn());
  GameObject& crate = AddBox(dojo.stage, {.position = {0, 0.5f, 4}});
  lock.SetTarget(crate);
  dojo.Wait(3);
  EXPECT_EQ(lock.Target(), Handle<>(crate));
  crate.SetEnabled(false);
  dojo.Wait(0.1f);
  EXPECT_TRUE(lock.Target().IsNull());
}

TEST(LockOn, TakesAnEnemyAtThePlayersBackBeforeOneFarAhead) {
  Dojo dojo;
  auto& lock = dojo.Add({0, 0, 0}).AddComponent(combat::LockOn());
  dojo.Add({0, 0, 12});
  const Pupil& behind = dojo.Add({0.3f, 0, -1.2f});
  lock.Toggle();
  EXPECT_EQ(lock.Target(), Handle<>(behind));
}

TEST(HitStop, WithNoEndIsRefused) {
  Stage stage;
  EXPECT_THROW(stage.HitStop(INFINITY), MisuseError);
}

}  // namespace butai::test::dojo::control
