#include <gtest/gtest.h>

#include <random>
#include <set>
#include <tuple>

#include "four_machines/by_classes.hpp"
#include "four_machines/by_hierarchy.hpp"
#include "four_machines/by_switch.hpp"
#include "four_machines/by_table.hpp"

namespace four_machines {
namespace {

template <class Enemy>
auto StepWith(Enemy& enemy, float player) {
  enemy.player = player;
  enemy.Update();
  return std::tuple(enemy.StateName(), enemy.x, enemy.post, enemy.strikes);
}

TEST(FourMachines, AgreeOnTheSameInputsThroughEveryTransition) {
  BySwitch bySwitch;
  ByTable byTable;
  ByClasses byClasses;
  ByHierarchy byHierarchy;
  std::mt19937 random(1);
  std::set<std::pair<std::string_view, std::string_view>> seen;
  float player = 100;
  for (int tick = 0; tick < 50'000; ++tick) {
    if (random() % 120 == 0) player = static_cast<float>(random() % 41) - 20;
    const std::string_view before = bySwitch.StateName();
    const auto expected = StepWith(bySwitch, player);
    ASSERT_EQ(StepWith(byTable, player), expected) << tick;
    ASSERT_EQ(StepWith(byClasses, player), expected) << tick;
    ASSERT_EQ(StepWith(byHierarchy, player), expected) << tick;
    if (before != bySwitch.StateName()) seen.emplace(before, bySwitch.StateName());
  }
  EXPECT_EQ(seen.size(), 10U);
}

}  // namespace
}  // namespace four_machines
