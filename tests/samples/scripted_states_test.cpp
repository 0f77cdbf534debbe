// Plays the programs themselves by input scripts, and reads the order of states from their traces.
#include <gtest/gtest.h>

#include "play/play.hpp"

namespace butai::test::scripted_states {

std::string StatesOf(const Trace& trace, std::string_view name, std::size_t index = 0) {
  std::string states;
  std::string last;
  for (const TracedTick& tick : trace) {
    const std::string& state = tick.Get(name, index).state;
    if (state != last) states += (states.empty() ? "" : " ") + state;
    last = state;
  }
  return states;
}

TEST(ScriptedStates, Patrol) {
  const Trace trace = Play("patrol", "70 move 0 1\n190 move 0 0\n290 move 0 -1\n", 520);
  EXPECT_EQ(trace[59].Get("Enemy").state, "Patrol/Wait");
  EXPECT_EQ(trace[60].Get("Enemy").state, "Patrol/Move");
  EXPECT_EQ(StatesOf(trace, "Enemy"),
            "Patrol/Wait Patrol/Move Found/Chase Found/Attack Found/AttackWait Found/Chase Patrol/Wait");
}

TEST(ScriptedStates, Pursuers) {
  const Trace trace = Play("pursuers", "", 90);
  ASSERT_EQ(trace[0].All("Enemy").size(), 4U);
  for (std::size_t i = 0; i < 4; ++i) {
    EXPECT_FLOAT_EQ(Length(Flatten(trace[0].Get("Enemy", i).pos)), 10);
    EXPECT_EQ(StatesOf(trace, "Enemy", i), "Far Near");
  }
}

TEST(ScriptedStates, Territories) {
  const Trace trace =
      Play("territories", "5 tap A\n70 move 0 1\n100 move 0 0\n130 move 0 -1\n200 tap B\n205 tap A\n", 215);
  EXPECT_EQ(StatesOf(trace, "Player"), "Default Jump Default Fire Default");
  EXPECT_EQ(StatesOf(trace, "Enemy", 0), "Default Seek Default");
  EXPECT_EQ(StatesOf(trace, "Enemy", 1), "Default");
  EXPECT_EQ(trace.back().All("Shot").size(), 1U);
}

TEST(ScriptedStates, Duel) {
  const Trace trace = Play("duel", "5 tap X\n30 move -0.6 1\n75 move 0 0\n", 290);
  EXPECT_TRUE(StatesOf(trace, "Enemy").starts_with("Default WindUp Swing Default")) << StatesOf(trace, "Enemy");
  EXPECT_TRUE(StatesOf(trace, "Player").starts_with("Default Swing Default Stagger")) << StatesOf(trace, "Player");
  for (const TracedTick& tick : trace) {
    if (tick.Get("Player").state != "Stagger") continue;
    EXPECT_EQ(tick.Get("Player").numbers.at("hp"), 95);
    EXPECT_EQ(tick.Get("Enemy").numbers.at("hp"), 100);
    break;
  }
}

}  // namespace butai::test::scripted_states
