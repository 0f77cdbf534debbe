#include "keep.hpp"
#include "quest/brute.hpp"
#include "quest/goal.hpp"
#include "quest/guard.hpp"
#include "quest/horde.hpp"

namespace quest::test {
namespace {

// The guard's beat is row 1. The hero starts in a sealed cell.
const Rows kYard{"##################",  //
                 "#>...............#",  //
                 "#................#",  //
                 "########.#########",  //
                 "#H#..........<...#",  //
                 "##################"};

TEST(QuestGuard, WalksItsBeatAndBack) {
  Keep keep(kYard);
  const Guard& guard = keep.Nth<Guard>();
  keep.UntilState(guard, "Patrol/Walk");
  keep.UntilState(guard, "Patrol/Wait");
  EXPECT_NEAR(guard.Position().x, 9.5f, 0.1f);
  keep.UntilState(guard, "Patrol/Walk");
  keep.UntilState(guard, "Patrol/Wait");
  EXPECT_NEAR(guard.Position().x, 1.5f, 0.1f);
}

TEST(QuestGuard, SeesOnlyWhatIsAheadAndNotBehindAWall) {
  const auto noticesHeroIn = [](const std::string& row) {
    Keep keep({"##########", row, "##########"});
    keep.Wait(30);
    return keep.Nth<Guard>().IsHunting();
  };
  EXPECT_TRUE(noticesHeroIn("#>...H...#"));
  EXPECT_TRUE(noticesHeroIn("#>.A.H...#")) << "through a gate's bars";
  EXPECT_FALSE(noticesHeroIn("#>.#.H...#"));
  EXPECT_FALSE(noticesHeroIn("#>......H#"));
  EXPECT_FALSE(noticesHeroIn("#H.>.....#"));
}

TEST(QuestGuard, CallsItsNeighbourSearchesWhereTheHeroWasAndGoesBack) {
  Keep keep(kYard);
  const Guard &guard = keep.Nth<Guard>(0), &neighbour = keep.Nth<Guard>(1);
  const Vec3 lastSeen{14.5f, 0.6f, 1.5f};
  keep.Nth<Guard>().Teleport({10.5f, 0.6f, 1.5f});
  keep.PutHero(ToGround(lastSeen));
  keep.UntilState(guard, "Alert/Call", 10);
  EXPECT_EQ(neighbour.StatePath(), "Search/Listen");
  keep.UntilState(guard, "Alert/Chase");

  // Nobody sees the hero go.
  keep.Nth<Guard>().GetComponent<Perception>().options.lookInterval = 0;
  keep.Wait(7);
  keep.PutHero({1.5f, 4.5f});
  keep.UntilState(guard, "Search/Follow", 2);
  keep.UntilState(guard, "Search/LookRound");
  EXPECT_LT(Distance(guard.Position(), lastSeen), 0.2f);
  keep.UntilState(neighbour, "Search/LookRound");
  EXPECT_LT(Distance(neighbour.Position(), lastSeen), 1.5f);
  keep.UntilState(guard, "GoBack");
  keep.UntilState(guard, "Patrol/Wait");
  EXPECT_LT(Distance(Flatten(guard.Position()), guard.spot), 0.2f);
}

TEST(QuestGuard, FallsToOneBlowFromASneakButHearsARunner) {
  for (const bool sneaks : {true, false}) {
    Keep keep({"##########", "#H...>...#", "##########"});
    const Guard& guard = keep.Nth<Guard>();
    if (sneaks) keep.input.buttons.Press(Button::LeftShoulder);
    keep.input.move = {1, 0};
    keep.Until([&] { return keep.Player().DistanceTo(guard) < 1.3f; });
    keep.input.move = {};
    keep.Tap(Button::X, 20);
    EXPECT_EQ(guard.Fight().health.Hp(), sneaks ? 0 : 3);
    EXPECT_EQ(keep.stage.GetData<Progress>().ambushes, sneaks ? 1 : 0);
  }
}

TEST(QuestGuard, ItsBlowTakesAHeartUnlessTheHeroRolls) {
  for (const bool rolls : {true, false}) {
    Keep keep({"##########", "#....>..H#", "##########"});
    const Guard& guard = keep.Nth<Guard>();
    keep.Until([&] { return guard.Stance() == combat::Stance::WindUp; });
    keep.Wait(22);
    keep.input.move = {1, 0};  // Against the wall, so that only the roll can save it.
    if (rolls) keep.Tap(Button::A);
    keep.Wait(30);
    EXPECT_EQ(keep.Hp(), rolls ? 12 : 10);
  }
}

TEST(QuestBrute, StopsAtANarrowDoorAndComesThroughAWideOne) {
  for (const bool isWide : {false, true}) {
    Keep keep({"##########",  //
               "#....#...#",  //
               "#.X.....H#", isWide ? "#........#" : "#....#...#", "#....#...#", "##########"});
    const Brute& brute = keep.Nth<Brute>();
    keep.UntilState(brute, "Roused/Roar");
    keep.Wait(240);
    EXPECT_EQ(keep.Hp(), isWide ? 9 : 12);
    if (isWide) continue;
    keep.UntilState(brute, "Roused/Fume", 5);
    EXPECT_NEAR(brute.Position().x, 4.1f, 0.3f) << "it comes up to the door";
  }
}

TEST(QuestHorde, PoursOutInWavesUpToALimitAndTheBellFellsIt) {
  Keep keep({"####################",  //
             "#*..Z#P.P.P.P.P.P.P#",  //
             "#...H#.............#",  //
             "######.............#",  //
             "######P.P.P.P.P.P.P#",  //
             "####################"},
            "level3");
  const auto imps = [&] { return keep.stage.Objects<Imp>().size(); };
  keep.Wait(200);
  const std::size_t before = imps();
  EXPECT_GT(before, 50u);
  EXPECT_LT(before, Pit::kMostImps);
  keep.stage.Send(keep.Nth<Pit>(), BeaconLit{});
  keep.Wait(40);
  EXPECT_EQ(imps(), before + 3);
  for (const Handle<Pit> pit : keep.stage.Objects<Pit>()) keep.stage.Send(pit, BeaconLit{});
  keep.Wait(60);
  EXPECT_EQ(imps(), Pit::kMostImps);
  keep.Tap(Button::X, 130);
  EXPECT_EQ(imps(), 0u);
}

}  // namespace
}  // namespace quest::test
