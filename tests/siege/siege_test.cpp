#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "play/play.hpp"
#include "siege/archer.hpp"
#include "siege/autopilot/pilot.hpp"
#include "siege/boss.hpp"
#include "siege/devices.hpp"
#include "siege/scenes.hpp"
#include "siege/soldier.hpp"

namespace siege::test {
namespace {

using butai::test::SourcePath;

std::string ReadAsset(const std::string& name) {
  return platform::ReadFile(platform::ToUtf8(butai::test::ProgramPath("siege").parent_path() / "assets/siege" / name));
}

struct Raid {
  explicit Raid(std::string_view scene = "castle", std::uint64_t seed = 1)
      : stage({.seed = seed, .readFile = ReadAsset}) {
    for (const NamedScene& each : Scenes()) stage.AddScene(each.name, each.build);
    stage.ChangeScene(scene);
  }

  [[nodiscard]] Player& GetPlayer() const { return stage.GetShared<Player>("Player"); }
  // Leaves only the enemy of that class which is nearest to a point, and puts the player elsewhere.
  template <class T>
  T& Isolate(Vec3 near, Vec3 playerFeet) {
    T& kept = *stage.FindNearest<T>("Garrison", near);
    stage.ForEachObject<Enemy>([&](Enemy& enemy) { enemy.SetEnabled(&enemy == &kept); });
    GetPlayer().Teleport(playerFeet + kUp * 0.8f);
    GetPlayer().GetFighter().fight.Protect(1000);
    kept.Alert();
    return kept;
  }
  bool Until(const std::function<bool()>& isDone, int limit) {
    for (int tick = 0; tick < limit && !isDone(); ++tick) stage.Step();
    return isDone();
  }

  Stage stage;
};

bool IsIn(const GameObject& object, std::string_view state) {
  return object.StatePath().find(state) != std::string::npos;
}

// A replay holds its own copy of the level, so it would go on passing after that had changed.
TEST(SiegeReplay, HoldsThePresentCastle) {
  const std::string replay = platform::ReadFile(platform::ToUtf8(SourcePath("samples/siege/win.replay")));
  EXPECT_TRUE(replay.find(ReadAsset("castle.glb")) != std::string::npos) << "Run scripts/record-win siege.";
}

TEST(SiegeSoldier, DropsOffALedgeToGetAtThePlayer) {
  Raid raid;
  const Soldier& soldier = raid.Isolate<Soldier>({18, 5, -7}, {9, 0, -8});
  EXPECT_TRUE(raid.Until([&] { return soldier.GetComponent<Agent>().CurrentLink() == nav::LinkKind::Drop; }, 120));
  EXPECT_TRUE(raid.Until([&] { return IsIn(soldier, "Attack/Strike"); }, 300));
}

TEST(SiegeDeath, OffersTheCastleAgainAndNeverTheResult) {
  Raid raid;
  raid.stage.Send(raid.GetPlayer(), combat::Blow{.damage = 1000});
  ASSERT_TRUE(raid.Until([&] { return raid.stage.IsPaused(); }, 200));
  raid.stage.GetData<Progress>().hasPassedGate = true;
  Input input;
  for (int tick = 0; tick < 150; ++tick) {
    autopilot::Controls{.roll = tick == 40}.ApplyTo(input);
    raid.stage.Step(input);
  }
  EXPECT_EQ(raid.stage.SceneName(), "castle");
  EXPECT_EQ(raid.GetPlayer().HpShare(), 1);
  EXPECT_GT(raid.GetPlayer().Position().z, raid.stage.GetShared("Gate").Position().z);
  EXPECT_GE(raid.stage.Objects<Torch>().size(), 18u);
}

// These play for minutes, which is too long without optimisation.
#ifdef NDEBUG
TEST(SiegeSoldier, TakesTheLiftToTheTower) {
  Raid raid;
  Soldier& soldier = raid.Isolate<Soldier>({18, 5, 2}, {19, 9, 15});
  EXPECT_TRUE(raid.Until([&] { return soldier.Feet().y > 8.9f && IsIn(soldier, "Attack/Strike"); }, 1100));
}

TEST(SiegeArcher, ClimbsForAShotAndTakesCoverWhenHurt) {
  Raid raid;
  Archer& archer = raid.Isolate<Archer>({-17, 5, -8}, {-6, 0, -7});
  archer.Teleport({-12, 0.8f, -4});
  ASSERT_TRUE(raid.Until([&] { return archer.Feet().y > 3 && archer.GetFighter().MoveName() == "Shoot"; }, 1500));
  raid.stage.Send(archer, combat::Blow{.damage = 15});
  ASSERT_TRUE(raid.Until([&] { return IsIn(archer, "Rest"); }, 400));
  EXPECT_TRUE(raid.stage.Raycast(archer.Position(), raid.GetPlayer().Position(), {.bodies = false}));
}

// The cheapest spot is often one whose line only just passes over the edge of the rampart.
TEST(SiegeArcher, FindsASpotFromWhichItsArrowsClearTheLedge) {
  Random random(20);
  Raid raid;
  Snapshot start;
  raid.stage.TakeSnapshot(start);
  for (int trial = 0; trial < 40; ++trial) {
    raid.stage.RestoreSnapshot(start);
    const Vec3 feet{random.Float(0, 14), 0, random.Float(-17, -4)};
    const Archer& archer = raid.Isolate<Archer>({17, 5, -12}, feet + kUp * 1.5f);
    raid.Until([] { return false; }, 400);
    EXPECT_TRUE(raid.Until([&] { return archer.GetFighter().MoveName() == "Shoot"; }, 600)) << "in trial " << trial;
  }
}

TEST(SiegeBoss, ChoosesItsMovesByTheDistanceAndThePhase) {
  const auto firstMove = [](float gap, int damage) {
    Raid raid;
    Boss& boss = raid.Isolate<Boss>({}, {0, 2.5f, 45 - gap});
    boss.GetFighter().fight.health.Hurt(damage);
    const auto attacks = [&] { return boss.IsBusy() && boss.GetFighter().MoveName() != "Roar"; };
    EXPECT_TRUE(raid.Until(attacks, 900));
    EXPECT_EQ(boss.GetFighter().fight.GetStance(), combat::Stance::WindUp);
    return std::string(boss.GetFighter().MoveName());
  };
  EXPECT_EQ(firstMove(2.6f, 0), "Smash");
  EXPECT_EQ(firstMove(12, 0), "Charge");
  EXPECT_EQ(firstMove(12, 500), "Lightning");
}

TEST(SiegeReplay, PlaysFromTheTitleToAWinWithSoldiersThatTakeTurnsAndFollow) {
  const butai::test::ScratchFolder folder;
  const std::string file = platform::ToUtf8(folder.Path("trace"));
  const auto run =
      butai::test::RunTool({"--headless", "--replay", platform::ToUtf8(SourcePath("samples/siege/win.replay")),
                            "--threads", "1", "--trace", file, "--trace-every", "10"},
                           "siege");
  ASSERT_EQ(run.status, 0) << run.err << "If the simulation was meant to change, run scripts/record-win siege.";
  const butai::test::Trace trace = butai::test::ParseTrace(platform::ReadFile(file));
  EXPECT_EQ(trace.front().scene, "title");
  EXPECT_EQ(trace.back().scene, "result");
  EXPECT_GT(trace.back().tick, 60 * 60);

  std::size_t mostAttackers = 0;
  std::map<int, std::string> floors;  // Of each soldier: Y for the yard and R for a rampart, as they change.
  for (const butai::test::TracedTick& tick : trace) {
    std::size_t attackers = 0;
    for (const butai::test::TracedObject& soldier : tick.All("Soldier")) {
      attackers += soldier.state.find("Attack") != std::string::npos ? 1 : 0;
      const char floor = soldier.pos.y < 1 ? 'Y' : 'R';
      const bool isOnStairs = soldier.pos.y > 1 && soldier.pos.y < 5.2f;
      if (!isOnStairs && soldier.state.starts_with("Alive") && !floors[soldier.id].ends_with(floor))
        floors[soldier.id] += floor;
    }
    mostAttackers = std::max(mostAttackers, attackers);
  }
  EXPECT_EQ(mostAttackers, 2u);
  for (const char* way : {"YR", "RY"})
    EXPECT_TRUE(std::ranges::any_of(floors, [&](const auto& soldier) { return soldier.second.starts_with(way); }))
        << way;
}

TEST(SiegeAutopilot, WinsUnderAnotherSeedWithNeverMoreThanTwoAttackers) {
  Raid raid("title", 7);
  Pilot pilot(raid.stage);
  Input input;
  while (raid.stage.SceneName() != "result" && raid.stage.TickCount() < 40000) {
    pilot.Decide().ApplyTo(input);
    raid.stage.Step(input);
    int attackers = 0;
    raid.stage.ForEachObject<Soldier>([&](const Soldier& soldier) { attackers += IsIn(soldier, "Attack") ? 1 : 0; });
    ASSERT_LE(attackers, 2) << "at tick " << raid.stage.TickCount();
  }
  EXPECT_EQ(raid.stage.SceneName(), "result");
}
#endif

}  // namespace
}  // namespace siege::test
