#include <algorithm>

#include "tactics/arena.hpp"

namespace butai::test::arena {
namespace {

struct Stun {};
struct Kill {};
enum class Mood { Alive, Circle, Attack, Stagger, Dead };

struct Attacker : GameObject {
  Handle<> target;
  int atOnce = 2;
  int attacks = 0;
  bool isHurt = false;
  float attackSeconds = 0.2f;

  bool Ask() { return tactics::TakeTurn(*this, target, {.atOnce = atOnce}); }
  void Count() { ++attacks; }
  [[nodiscard]] bool IsAttacking() const { return IsEnabled() && StatePath().find("Attack") != std::string_view::npos; }
};

const StateChart kByChart([](ChartBuilder<Attacker, Mood>& chart) {
  using enum Mood;
  chart.Add(Alive, "Alive").On<Kill>(Dead).On<Stun>(fsm::Push(Stagger)).When("hurt", &Attacker::isHurt, Stagger);
  chart.Add(Circle, "Circle").In(Alive).When("my turn", &Attacker::Ask, Attack);
  chart.Add(Attack, "Attack").In(Alive).Enter(&Attacker::Count).After("done", &Attacker::attackSeconds, Circle);
  chart.Add(Stagger, "Stagger").In(Alive).After(0.1f, Circle);
  chart.Add(Dead, "Dead").After(0.5f, Alive);
});

// Each way to ask that a tree has.
BehaviourTree<Attacker> TreeOfStyle(int style) {
  return BehaviourTree<Attacker>([style](TreeBuilder<Attacker>& t) {
    const auto attack = t.Wait("Attack", &Attacker::attackSeconds).OnStart(&Attacker::Count);
    const auto circle = style < 3 ? t.Run("Circle", [](Attacker&) {}) : t.Wait("Circle", 0.3f);
    const auto fight = style == 0   ? t.Selector({t.While("my turn", &Attacker::Ask, attack), circle})
                       : style == 1 ? t.Selector({t.When("my turn", &Attacker::Ask, attack), circle})
                       : style == 2 ? t.Repeat(t.Sequence({t.Until("my turn", &Attacker::Ask, circle), attack}))
                                    : t.Selector({t.Sequence({t.If("my turn", &Attacker::Ask), attack}), circle});
    t.Selector({t.While("hurt", &Attacker::isHurt, t.Run("Stagger", [](Attacker&) {})), fight});
  });
}

class Turns : public testing::Test, public Arena {
 protected:
  static constexpr int kChart = 4;

  Turns() : Arena(false, 0) {
    for (int style = 0; style < kChart; ++style) trees.push_back(TreeOfStyle(style));
  }
  Attacker& AddAttacker(int style, int atOnce = 2) {
    Attacker& attacker = stage.AddGameObject<Attacker>();
    attacker.target = target;
    attacker.atOnce = atOnce;
    style == kChart ? static_cast<void>(attacker.AddStateMachine(kByChart))
                    : static_cast<void>(attacker.AddBehaviourTree(trees[style]));
    return attacker;
  }
  int CountAttacking() const {
    int count = 0;
    stage.ForEachObject<Attacker>([&](const Attacker& attacker) { count += attacker.IsAttacking() ? 1 : 0; });
    return count;
  }

  std::vector<BehaviourTree<Attacker>> trees;
  Handle<> target = stage.AddGameObject();
};

TEST_F(Turns, GoRoundFairlyHoweverEachAsks) {
  std::vector<Handle<Attacker>> all;
  all.reserve(10);
  for (int i = 0; i < 10; ++i) all.emplace_back(AddAttacker(i % 5));
  Play(1500, [&] { ASSERT_LE(CountAttacking(), 2); });
  const auto [least, most] = std::ranges::minmax(all, {}, [&](auto handle) { return stage.Get(handle).attacks; });
  EXPECT_GE(stage.Get(least).attacks, 10);
  EXPECT_LE(stage.Get(most).attacks, stage.Get(least).attacks * 3 / 2);
}

TEST_F(Turns, AreGivenBackHoweverTheHolderEnds) {
  const std::function<void(Attacker&)> endings[] = {
      [](Attacker& a) { a.isHurt = true; },
      [](Attacker& a) { a.Destroy(); },
      [](Attacker& a) { a.SetEnabled(false); },
      [](Attacker& a) { a.RemoveComponent<TreeRunner<Attacker>>(), a.RemoveComponent<StateMachine<Attacker, Mood>>(); },
      [&](Attacker& a) {
        a.FindComponent<TreeRunner<Attacker>>() ? a.SetBehaviourTreeEnabled(trees[0], false)
                                                : a.SetStateMachineEnabled(kByChart, false);
      },
  };
  for (int style = 0; style <= kChart; ++style) {
    for (const auto& end : endings) {
      target = stage.AddGameObject();
      Attacker& first = AddAttacker(style, 1);
      Attacker& second = AddAttacker(kChart, 1);
      first.attackSeconds = 100;
      Play(10);
      ASSERT_TRUE(tactics::HoldsTurn(first, target) && !second.IsAttacking());
      end(first);
      Until([&] { return second.IsAttacking(); }, 2);
    }
  }
}

TEST_F(Turns, AreNeverTooManyAndNeverLostAmongRandomMishaps) {
  Random random(3);
  for (int i = 0; i < 8; ++i) AddAttacker(i % 5);
  Play(4000, [&] {
    ASSERT_LE(CountAttacking(), 2);
    const std::vector<Handle<Attacker>> all = stage.Objects<Attacker>();
    Attacker& one = stage.Get(all[random.Int(0, static_cast<int>(all.size()) - 1)]);
    const int mishap = random.Int(0, 20);
    one.isHurt = mishap == 0;
    if (mishap == 1) stage.Send(one, Stun{});
    if (mishap == 2) stage.Send(one, Stun{}), stage.Send(one, Kill{});
    if (mishap == 3) one.Destroy(), AddAttacker(random.Int(0, kChart));
    stage.SetPaused(mishap == 4);
  });
  stage.SetPaused(false);
  stage.ForEachObject<Attacker>([](Attacker& a) { a.isHurt = false, a.attackSeconds = 100; });
  Play(200);
  EXPECT_EQ(CountAttacking(), 2);
}

TEST_F(Turns, OutsideADecisionLastWhileAskedForAndKindsAreApart) {
  const auto asks = [handle = target](const char* kind) {
    return [=](Unit& unit) {
      return tactics::TakeTurn(unit, handle, {.rest = 0.5f, .kind = kind}) ? Result::Succeeded : Result::Running;
    };
  };
  std::array<Unit*, 3> units{};
  for (Unit*& unit : units) unit = &stage.AddGameObject<Unit>();
  units[0]->order = units[1]->order = asks("sword");
  units[2]->order = asks("bow");
  Play(50);
  EXPECT_TRUE(units[0]->result == Result::Succeeded && units[1]->result == Result::Running &&
              units[2]->result == Result::Succeeded);
  units[0]->order = {};
  EXPECT_EQ(Until([&] { return units[1]->result == Result::Succeeded; }), 32);
  stage.Get(target).Destroy();
  Play(1);
  EXPECT_EQ(units[1]->result, Result::Running);
  EXPECT_MISUSE(tactics::TakeTurn(*units[0], *units[1], {.atOnce = -1}), "atOnce");
}

// Does something drastic in its n-th callback.
struct Reckless : GameObject {
  struct Tally {
    int starts = 0;
    int ends = 0;
    int calls = 0;
    int actsAt = 0;
    int act = 0;
  };

  bool Act() {
    auto& tally = GetStage().GetData<Tally>();
    if (++tally.calls != tally.actsAt) return true;
    const std::array victims{Handle<>(*this), other, target, Parent()};
    if (GameObject* victim = tally.act < 4 ? Find(victims[tally.act]) : nullptr) victim->Destroy(), victim->Destroy();
    for (int i = 0; tally.act == 4 && i < 1000; ++i) GetStage().AddGameObject<Reckless>();
    if (tally.act == 5) GetStage().ChangeScene("empty");
    if (tally.act == 6) RemoveComponent<TreeRunner<Reckless>>();
    if (tally.act == 7) GetComponent<TreeRunner<Reckless>>().Stop(*this);
    return true;
  }

  Handle<> other;
  Handle<> target;
};

const BehaviourTree kReckless([](TreeBuilder<Reckless>& t) {
  const auto counted = [](bt::Node<Reckless> node) {
    return node.OnStart([](Reckless& r) { ++r.GetStage().GetData<Reckless::Tally>().starts, r.Act(); })
        .OnEnd([](Reckless& r) { ++r.GetStage().GetData<Reckless::Tally>().ends, r.Act(); });
  };
  const auto turn = [](Reckless& r) { return tactics::TakeTurn(r, r.target) && r.Act(); };
  const auto attack = t.UtilityChoice({counted(t.Wait("Attack", 0.03f, &Reckless::Act)).Score("mood", &Reckless::Act)});
  counted(t.Selector({t.While("turn", turn, counted(t.Sequence({t.Do("Step", &Reckless::Act), attack}))),
                      counted(t.Run("Idle", &Reckless::Act))}));
});

TEST(TreesOnAStage, AnyCallbackMayDestroySpawnOrChangeTheSceneAndEachStartHasOneEnd) {
  for (int act = 0; act < 8; ++act) {
    for (int actsAt = 1; actsAt <= 40; actsAt += act == 4 ? 5 : 1) {
      Stage stage;
      stage.AddScene("empty", [](Stage&) {});
      stage.GetData<Reckless::Tally>() = {.actsAt = actsAt, .act = act};
      const Handle<> target = stage.AddGameObject();
      const std::array<Handle<Reckless>, 2> both{stage.AddGameObject<Reckless>(), stage.AddGameObject<Reckless>()};
      for (int i = 0; i < 2; ++i) {
        Reckless& one = stage.Get(both[i]);
        one.other = both[1 - i];
        one.target = target;
        one.SetParent(stage.AddGameObject());
        one.AddBehaviourTree(kReckless);
      }
      for (int tick = 0; tick < 20; ++tick) stage.Step();
      stage.ChangeScene("empty");
      const auto& tally = stage.GetData<Reckless::Tally>();
      ASSERT_GE(tally.calls, actsAt);
      ASSERT_EQ(tally.starts, tally.ends) << "act " << act << " at " << actsAt;
    }
  }
}

struct Chief : GameObject {
  TreeRunner<Chief> tactics;
  std::optional<StateMachine<Chief, Mood>> combo;
  Handle<> target;
};

TEST(TreesOnAStage, ThePathTheHashAndMessagesReachIntoNestedDecisions) {
  static const StateChart kCombo([](ChartBuilder<Chief, Mood>& chart) {
    chart.Add(Mood::Circle, "Wind up").When([](Chief& c) { return tactics::TakeTurn(c, c.target); }, Mood::Attack);
    chart.Add(Mood::Attack, "Slash").On<Stun>(Mood::Stagger);
    chart.Add(Mood::Stagger, "Reel");
  });
  static const BehaviourTree kTree([](TreeBuilder<Chief>& t) {
    t.Sequence({t.RunChart("Combo", kCombo, &Chief::combo, Mood::Stagger),
                t.Do("Fail", [](Chief& c) { c.GetComponent<Agent>().enabled = false; })});
  });
  static const StateChart kPhases(
      [](ChartBuilder<Chief, int>& chart) { chart.Add(0, "Fight").RunTree(kTree, &Chief::tactics); });
  Arena arena(false, 0);
  Chief& chief = arena.stage.AddGameObject<Chief>();
  chief.target = arena.stage.AddGameObject();
  chief.AddStateMachine(kPhases);
  arena.Play(10);
  EXPECT_EQ(chief.StatePath(), "Fight/Combo/Slash");
  EXPECT_TRUE(tactics::HoldsTurn(chief, chief.target));
  const std::uint64_t before = arena.stage.Hash();
  arena.stage.Send(chief, Stun{});
  EXPECT_NE(arena.stage.Hash(), before);
  EXPECT_FALSE(tactics::HoldsTurn(chief, chief.target));
  EXPECT_MISUSE(arena.stage.Step(),
                "This happened in \"Fail\" in a behaviour tree, called from OnUpdate of the StateMachine of Chief #1");
}

}  // namespace
}  // namespace butai::test::arena
