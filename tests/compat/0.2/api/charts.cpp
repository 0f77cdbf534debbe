// Parallel regions, and charts and trees inside each other.
#include <gtest/gtest.h>

#include <butai/bt.hpp>
#include <string>
#include <vector>

namespace compat::charts {

using namespace butai;
using bt::Result;

enum class Pose { Stand, Walk, Ready, Swing };
struct Order {};

struct Knight {
  Pose legs = Pose::Ready;
  float legTime = 0;
  std::vector<Result> ends;
  std::optional<StateMachine<Knight, Pose>> combo;
  TreeRunner<Knight> plan;
};

using Machine = StateMachine<Knight, Pose>;

const StateChart kBody([](ChartBuilder<Knight, Pose>& chart) {
  chart.Add(Pose::Stand, "Stand").Region("Legs").Execute([](Knight& knight, Machine& machine) {
    knight.legs = machine.Current();
    knight.legTime = machine.TimeInState();
  });
  chart.Add(Pose::Ready, "Ready").Region("Arms").On<Order>(Pose::Swing);
  chart.Add(Pose::Swing, "Swing").Region("Arms");
});

TEST(Regions, AnswerTheirOwnCallbacks) {
  Knight knight;
  Machine machine(kBody);
  machine.Start(knight);
  machine.Update(knight, 2);
  machine.Send(knight, Order{});
  machine.Update(knight, 1);
  EXPECT_EQ(machine.Path(), "Legs/Stand | Arms/Swing");
  EXPECT_EQ(std::pair(knight.legs, knight.legTime), std::pair(Pose::Stand, 3.0f));
  EXPECT_EQ(std::pair(machine.Current(), machine.TimeInState()), std::pair(Pose::Swing, 1.0f));
  EXPECT_EQ(machine.GetChart().States()[1].region, "Arms");
  static_assert(fsm::kMaxRegions >= 4);
}

const StateChart kCombo([](ChartBuilder<Knight, Pose>& chart) {
  chart.Add(Pose::Ready, "Ready").On<Order>(Pose::Swing);
  chart.Add(Pose::Swing, "Swing");
});
const BehaviourTree kAttack([](TreeBuilder<Knight>& tree) {
  tree.RunChart("Combo", kCombo, &Knight::combo, Pose::Swing).OnEnd([](Knight& knight, Result end) {
    knight.ends.push_back(end);
  });
});

TEST(ChartsInTrees, GetEventsAndSucceedInTheirLastState) {
  Knight knight;
  TreeRunner runner(kAttack);
  for (int update = 0; update < 3; ++update) EXPECT_EQ(runner.Update(knight, 1), Result::Running);
  runner.Send(knight, Order{});
  EXPECT_EQ(runner.Update(knight, 1), Result::Succeeded);
}

const StateChart kDay([](ChartBuilder<Knight, Pose>& chart) {
  chart.Add(Pose::Stand, "Fight").RunTree(kAttack, &Knight::plan).After(2, Pose::Walk);
  chart.Add(Pose::Walk, "Leave");
});

TEST(TreesInCharts, AreAbortedByTheirStatesExit) {
  Knight knight;
  Machine machine(kDay);
  machine.Start(knight);
  machine.Update(knight, 1);
  EXPECT_TRUE(knight.plan.IsRunning() && knight.combo->IsRunning());
  machine.Update(knight, 1);
  EXPECT_EQ(knight.ends, std::vector{Result::Aborted});
  EXPECT_FALSE(knight.plan.IsRunning() || knight.combo->IsRunning());
}

struct Listener : bt::Observer {
  std::vector<bt::Change> changes;

  void OnNode(const bt::Runner& /*runner*/, const bt::Change& change) override { changes.push_back(change); }
};

TEST(TreesInCharts, ReportToTheObserverOfAStop) {
  Knight knight;
  Machine machine(kDay);
  machine.Start(knight);
  machine.Update(knight, 1);
  Listener listener;
  machine.Stop(knight, &listener);
  ASSERT_EQ(listener.changes.size(), 1U);
  EXPECT_TRUE(listener.changes[0].result == Result::Aborted && listener.changes[0].cause == bt::Cause::Stop);
}

}  // namespace compat::charts
