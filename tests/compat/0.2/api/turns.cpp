// Turns to attack.
#include <gtest/gtest.h>

#include "squad.hpp"

namespace compat::turns {

using namespace squad;
using namespace butai::tactics;

Soldier& AddAttacker(Squad& squad, const TurnOptions& options) {
  const Handle<> hero = squad.hero;
  return squad.Add({2.0f * static_cast<float>(squad.soldiers.size()), 5},
                   [=](Soldier& s) { return TakeTurn(s, hero, options) ? Result::Succeeded : Result::Running; });
}

int HoldersAmong(std::initializer_list<TurnOptions> attackers) {
  Squad squad;
  for (const TurnOptions& options : attackers) AddAttacker(squad, options);
  squad.Wait(5);
  int holders = 0;
  for (const Soldier* soldier : squad.soldiers) {
    EXPECT_EQ(HoldsTurn(*soldier, squad.hero), soldier->result == Result::Succeeded);
    holders += static_cast<int>(soldier->result == Result::Succeeded);
  }
  return holders;
}

TEST(Turns, AreCountedByKind) {
  EXPECT_EQ(HoldersAmong({{}, {}, {}}), 1);
  EXPECT_EQ(HoldersAmong({{.atOnce = 2}, {.atOnce = 2}, {.atOnce = 2}}), 2);
  EXPECT_EQ(HoldersAmong({{.kind = "bow"}, {.kind = "bow"}, {.kind = "sword"}}), 2);
}

TEST(Turns, PassOnAfterARest) {
  for (const float rest : {0.0f, 1.0f}) {
    Squad squad;
    Soldier& first = AddAttacker(squad, {.rest = rest});
    const Soldier& second = AddAttacker(squad, {.rest = rest});
    squad.Wait(5);
    ASSERT_TRUE(HoldsTurn(first, squad.hero));
    first.order = {};
    squad.Wait(30);
    EXPECT_EQ(HoldsTurn(second, squad.hero), rest == 0);
    squad.Wait(50);
    EXPECT_TRUE(HoldsTurn(second, squad.hero) && !HoldsTurn(first, squad.hero));
  }
}

}  // namespace compat::turns
