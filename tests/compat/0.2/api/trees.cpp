// The kinds of node in a behaviour tree, and what runs and watches one.
#include <gtest/gtest.h>

#include <butai/bt.hpp>
#include <butai/stage.hpp>

namespace compat::trees {

using namespace butai;
using bt::Result;

struct Dog : GameObject {
  bool isHungry = false;
  int starts = 0;
  std::vector<Result> ends;
  std::optional<StateMachine<Dog, int>> trick;
  TreeRunner<Dog> play;
};

const StateChart kTrick([](ChartBuilder<Dog, int>& chart) {
  chart.Add(0, "Sit").Region("Legs").Unless(&Dog::isHungry, 1);
  chart.Add(1, "Roll").Region("Legs");
  chart.Add(2, "Wag").Region("Tail");
});
const BehaviourTree kPlay([](TreeBuilder<Dog>& tree) { tree.RunChart("Trick", kTrick, &Dog::trick); });

TEST(Trees, AChartWithRegionsRunsInATreeInAChart) {
  const StateChart day([](ChartBuilder<Dog, int>& chart) { chart.Add(0, "Play").RunTree(kPlay, &Dog::play); });
  Stage stage;
  Dog& dog = stage.AddGameObject<Dog>();
  dog.AddStateMachine(day);
  stage.Step();
  EXPECT_EQ(dog.StatePath(), "Play/Trick/Legs/Roll | Tail/Wag");
}

TEST(Trees, EachKindOfNodeEndsAsItsNameSays) {
  const auto resultOf = [](auto write) {
    const BehaviourTree<Dog> tree([&](TreeBuilder<Dog>& t) { write(t); });
    Stage stage;
    Dog& dog = stage.AddGameObject<Dog>();
    TreeRunner runner(tree);
    for (int tick = 0; tick < 10 && runner.Update(dog, 1) == Result::Running;) ++tick;
    return std::pair(runner.GetTree().Nodes()[0].kind, runner.LastResult());
  };
  using Kind = bt::NodeKind;
  using T = TreeBuilder<Dog>;
  const auto yes = [](T& t) -> T::Node { return t.Do("Yes", [](Dog&) { return true; }); };
  const auto no = [](T& t) -> bt::Node<Dog> { return t.If("no", &Dog::isHungry); };
  const auto busy = [](T& t) { return t.Run("Busy", [](Dog&) {}); };
  const auto is = [](Kind kind, Result result) { return std::pair(kind, result); };
  EXPECT_EQ(resultOf(yes), is(Kind::Task, Result::Succeeded));
  EXPECT_EQ(resultOf(no), is(Kind::If, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.Wait("Nap", 3); }), is(Kind::Wait, Result::Succeeded));
  EXPECT_EQ(resultOf([&](T& t) { t.Sequence(T::Children{yes(t), no(t)}); }), is(Kind::Sequence, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.Selector({no(t), yes(t)}); }), is(Kind::Selector, Result::Succeeded));
  EXPECT_EQ(resultOf([&](T& t) { t.Parallel({busy(t), yes(t)}); }), is(Kind::Parallel, Result::Running));
  EXPECT_EQ(resultOf([&](T& t) { t.Race({busy(t), yes(t)}); }), is(Kind::Race, Result::Succeeded));
  EXPECT_EQ(resultOf([&](T& t) { t.RandomChoice({no(t), yes(t)}); }), is(Kind::RandomChoice, Result::Succeeded));
  EXPECT_EQ(resultOf([&](T& t) { t.UtilityChoice({yes(t).Weight(0)}); }), is(Kind::UtilityChoice, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.While("h", &Dog::isHungry, yes(t)); }), is(Kind::While, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.When("h", &Dog::isHungry, yes(t)); }), is(Kind::When, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.Until("h", &Dog::isHungry, busy(t)); }), is(Kind::Until, Result::Running));
  EXPECT_EQ(resultOf([&](T& t) { t.Cooldown(1, t.Subtree(kPlay)); }), is(Kind::Cooldown, Result::Running));
  EXPECT_EQ(resultOf([&](T& t) { t.Timeout(2, busy(t)); }), is(Kind::Timeout, Result::Failed));
  EXPECT_EQ(resultOf([&](T& t) { t.Repeat(3, yes(t)); }), is(Kind::Repeat, Result::Succeeded));
  EXPECT_EQ(resultOf([&](T& t) { t.Invert(yes(t)); }), is(Kind::Invert, Result::Failed));
}

const BehaviourTree kChoice([](TreeBuilder<Dog>& tree) {
  const auto eat = tree.Repeat(tree.Do("Eat", [](Dog&) { return Result::Succeeded; }));
  eat.OnStart([](Dog& dog) { ++dog.starts; }).OnEnd([](Dog& dog, Result end) { dog.ends.push_back(end); });
  tree.UtilityChoice("Choose",
                     {eat.Score(
                         "hunger", [](Dog&) { return 3; }, bt::Curve::Linear(0, 4))},
                     bt::UtilityOptions{.inertia = 0, .interval = 1});
});

struct Listener : bt::Observer {
  void OnNode(const bt::Runner& /*runner*/, const bt::Change& change) override { changes.push_back(change); }
  void OnScore(const bt::Runner& /*runner*/, const bt::Scoring& scoring) override { scores.push_back(scoring); }
  void OnInstantLoop(const bt::Runner& /*runner*/, bt::NodeIndex repeat) override { loop = repeat; }

  std::vector<bt::Change> changes;
  std::vector<bt::Scoring> scores;
  bt::NodeIndex loop = bt::kNoNode;
};

TEST(Trees, AnObserverIsToldWhy) {
  Dog dog;
  TreeRunner runner(kChoice);
  Listener listener;
  runner.Update(dog, 1, &listener);
  runner.Stop(dog, &listener);
  const bt::Tree& tree = kChoice;
  const bt::NodeInfo& eat = tree.Nodes()[2];
  EXPECT_TRUE(eat.name == "Eat" && eat.caption == "Eat" && eat.path == "Choose/Eat" && eat.parent == 1 &&
              eat.end == 3 && eat.depth == 2);
  EXPECT_EQ(tree.Nodes()[1].measures, std::vector<std::string>{"hunger"});
  EXPECT_TRUE(listener.scores[0].option == 1 && listener.scores[0].input == 3 && listener.scores[0].score == 0.75f);
  EXPECT_EQ(listener.scores[1].measure, bt::Scoring::kTotal);
  EXPECT_EQ(listener.changes[1],
            (bt::Change{.node = 1, .result = Result::Running, .cause = bt::Cause::Score, .by = 1, .holds = true}));
  EXPECT_EQ(tree.Explain(listener.changes.back()), "the tree is stopped");
  EXPECT_EQ(tree.Explain({.cause = bt::Cause::Condition, .by = 2}), "\"Eat\" is true");
  EXPECT_EQ(tree.Explain({.cause = bt::Cause::Chance, .by = 2}), "\"Eat\" was drawn");
  EXPECT_EQ(listener.loop, 1);
  EXPECT_TRUE(bt::ToMermaid(tree).starts_with("flowchart") && bt::ToGraphviz(tree).starts_with("digraph"));
  static_assert(bt::Curve::Quadratic(0, 2)(1) == 0.25f && bt::Curve::Smooth(0, 2)(1) == 0.5f &&
                bt::Curve::Bell(3, 1)(3) == 1);
}

TEST(Trees, AnObserverIsToldOfTasksAndTimers) {
  const BehaviourTree tree([](TreeBuilder<Dog>& t) {
    t.Selector({t.Cooldown(3, t.Timeout(1, t.Run("Dig", [](Dog&) {}))), t.Wait("Nap", 1)});
  });
  const BehaviourTree patient(
      [](TreeBuilder<Dog>& t) { t.Selector({t.Cooldown(3, t.Do("Bark", [](Dog&) {})), t.Run("Sleep", [](Dog&) {})}); });
  const auto firstChange = [](const BehaviourTree<Dog>& which, bt::NodeIndex node, Result result) {
    Dog dog;
    TreeRunner runner(which);
    Listener listener;
    for (int tick = 0; tick < 20; ++tick) runner.Update(dog, 0.25f, &listener);
    for (const bt::Change& change : listener.changes) {
      if (change.node == node && change.result == result) return std::pair(change.cause, int{change.by});
    }
    return std::pair(bt::Cause::Stop, -1);
  };
  EXPECT_EQ(firstChange(tree, 0, Result::Running).first, bt::Cause::Start);
  EXPECT_EQ(firstChange(tree, 3, Result::Aborted), std::pair(bt::Cause::Timeout, 2));
  EXPECT_EQ(firstChange(tree, 0, Result::Succeeded), std::pair(bt::Cause::Task, 4));
  EXPECT_EQ(firstChange(patient, 3, Result::Aborted), std::pair(bt::Cause::Cooldown, 1));
}

TEST(Trees, AStageRunsThemUntilTheyAreSwitchedOff) {
  Stage stage;
  Dog& dog = stage.AddGameObject<Dog>();
  dog.AddBehaviourTree(kChoice);
  stage.Step();
  EXPECT_TRUE(dog.GetComponent<TreeRunner<Dog>>().IsRunning() &&
              dog.GetComponent<TreeRunner<Dog>>().Path() == "Choose");
  dog.SetBehaviourTreeEnabled(kChoice, false);
  stage.Step();
  EXPECT_TRUE(dog.starts == 1 && dog.ends == std::vector{Result::Aborted});
}

}  // namespace compat::trees
