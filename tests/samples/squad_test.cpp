#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "play/play.hpp"

namespace butai::squad_test {

using namespace test;

bool Attacks(const TracedObject& soldier) { return soldier.state.find("Attack") != std::string::npos; }

TEST(Squad, SoldiersSurroundThePlayerAndAllTakeTurnsTwoAtATime) {
  const Trace trace = Play("squad", "", 900);
  std::set<int> attackers;
  std::set<int> quarters;
  for (const TracedTick& tick : trace) {
    ASSERT_LE(std::ranges::count_if(tick.All("Soldier"), Attacks), 2) << tick.tick;
    for (const TracedObject& soldier : tick.All("Soldier")) {
      const Vec3 offset = soldier.pos - tick.Get("Player").pos;
      if (Attacks(soldier)) attackers.insert(soldier.id);
      if (tick.tick == 600) quarters.insert((offset.x > 0 ? 1 : 0) + (offset.z > 0 ? 2 : 0));
    }
  }
  EXPECT_EQ(attackers.size(), 6U);
  EXPECT_EQ(quarters.size(), 4U);
  EXPECT_LT(trace.back().Get("Player").numbers.at("hp"), 150);
}

TEST(Squad, ArchersShootBackOffAndTakeTheirNumbersFromTheFile) {
  const ScratchFolder folder;
  const std::string tuning = platform::ToUtf8(folder.Write("t.toml", "Soldier.'Attackers at once' = 0"));
  const Trace trace = Play("squad", "300 move 0.2 1\n480 move 0 0\n", 1200, {"--tuning", tuning});
  std::set<std::string> states;
  for (const TracedTick& tick : trace) {
    ASSERT_EQ(std::ranges::count_if(tick.All("Soldier"), Attacks), 0);
    for (const TracedObject& archer : tick.All("Archer")) states.insert(archer.state);
  }
  for (const char* state : {"Fight/Find a spot", "Fight/clear shot/Aim", "too close/Back off"})
    EXPECT_TRUE(states.contains(state)) << state;
  for (const TracedObject& archer : trace.back().All("Archer"))
    EXPECT_NEAR(Distance(archer.pos, trace.back().Get("Player").pos), 9, 2.5f);
  EXPECT_LT(trace.back().Get("Player").numbers.at("hp"), 180);
}

TEST(Squad, IsUnder200Lines) {
  EXPECT_LT(std::ranges::count(platform::ReadFile(platform::ToUtf8(SourcePath("samples/squad/main.cpp"))), '\n'), 200);
}

}  // namespace butai::squad_test
