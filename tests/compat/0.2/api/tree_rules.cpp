// When a tree's nodes start and end.
#include <gtest/gtest.h>

#include <algorithm>
#include <butai/bt.hpp>
#include <cmath>
#include <string>

namespace compat::tree_rules {

using namespace butai;
using bt::Result;

struct Cat {
  bool isHungry = true;
  float patience = 2;
  float hunger = 0;
  int purrs = 0;
  std::string log;
};

using Builder = TreeBuilder<Cat>;

// An update is one second.
struct Life {
  template <class Write>
  explicit Life(Write write) : tree(write), runner(tree) {}

  Result Pass(int updates = 1) {
    for (int update = 0; update < updates; ++update) runner.Update(cat, 1);
    return runner.LastResult();
  }

  BehaviourTree<Cat> tree;
  TreeRunner<Cat> runner;
  Cat cat;
};

Builder::Node Busy(Builder& t, std::string_view name) {
  return t.Run(name, [](Cat&) {});
}
Builder::Node Note(Builder& t, char letter) {
  return t.Do(std::string(1, letter), [letter](Cat& cat) { cat.log += letter; });
}

TEST(TreeRules, WhileAbortsAndWhenLetsFinish) {
  Life strict([](Builder& t) { t.While("hungry", &Cat::isHungry, Busy(t, "Eat")); });
  Life lenient([](Builder& t) { t.When("hungry", &Cat::isHungry, Busy(t, "Eat")); });
  for (Life* life : {&strict, &lenient}) {
    EXPECT_EQ(life->Pass(), Result::Running);
    life->cat.isHungry = false;
  }
  EXPECT_EQ(strict.Pass(), Result::Failed);
  EXPECT_EQ(lenient.Pass(), Result::Running);
}

TEST(TreeRules, UntilSucceedsWhenItsConditionHolds) {
  Life life([](Builder& t) { t.Until("hungry", &Cat::isHungry, Busy(t, "Sleep")); });
  life.cat.isHungry = false;
  EXPECT_EQ(life.Pass(3), Result::Running);
  life.cat.isHungry = true;
  EXPECT_EQ(life.Pass(), Result::Succeeded);
}

TEST(TreeRules, AnEarlierBranchAbortsALaterOne) {
  Life life([](Builder& t) { t.Selector({t.When("hungry", &Cat::isHungry, Busy(t, "Eat")), Busy(t, "Sleep")}); });
  const auto running = [&] {
    std::string nodes;
    for (bt::NodeIndex node = 0; node < 4; ++node) nodes += life.runner.IsRunning(node) ? '#' : '.';
    return nodes;
  };
  life.cat.isHungry = false;
  life.Pass();
  EXPECT_EQ(running(), "#..#");
  life.cat.isHungry = true;
  life.Pass();
  EXPECT_EQ(running(), "###.");
  EXPECT_EQ(life.runner.Path(), "hungry/Eat");
}

TEST(TreeRules, ACooldownFailsForATime) {
  Life life([](Builder& t) { t.Cooldown(3, Note(t, 'a')); });
  EXPECT_EQ(life.Pass(), Result::Succeeded);
  EXPECT_EQ(life.Pass(2), Result::Failed);
  life.Pass(2);
  EXPECT_EQ(life.cat.log, "aa");
}

TEST(TreeRules, ARepeatCounts) {
  Life life([](Builder& t) { t.Sequence({t.Repeat(3, Note(t, 'a')), Busy(t, "Sleep")}); });
  life.Pass(5);
  EXPECT_EQ(life.cat.log, "aaa");
}

TEST(TreeRules, SecondsMayBeACallbackAndAWaitMayAct) {
  for (const int seconds : {2, 6}) {
    Life wait([](Builder& t) { t.Wait("Purr", &Cat::patience, [](Cat& cat) { ++cat.purrs; }); });
    Life timeout([](Builder& t) { t.Timeout([](Cat& cat) { return cat.patience; }, Busy(t, "Beg")); });
    Life cooldown([](Builder& t) { t.Cooldown(&Cat::patience, Note(t, 'a')); });
    for (Life* life : {&wait, &timeout, &cooldown}) life->cat.patience = static_cast<float>(seconds);
    EXPECT_EQ(wait.Pass(seconds), Result::Running);
    EXPECT_EQ(wait.Pass(), Result::Succeeded);
    EXPECT_NEAR(wait.cat.purrs, seconds, 1);
    EXPECT_EQ(timeout.Pass(seconds), Result::Running);
    EXPECT_EQ(timeout.Pass(), Result::Failed);
    cooldown.Pass(seconds + 2);
    EXPECT_EQ(cooldown.cat.log, "aa");
  }
}

TEST(TreeChoices, AreDrawnBySeedAndWeight) {
  const auto drawsOf = [](std::uint32_t seed) {
    Life life([](Builder& t) { t.RandomChoice({Note(t, 'a').Weight(4), Note(t, 'b')}); });
    life.runner.Seed(seed);
    life.Pass(400);
    return life.cat.log;
  };
  EXPECT_EQ(drawsOf(1), drawsOf(1));
  EXPECT_NE(drawsOf(1), drawsOf(2));
  const auto count = std::ranges::count(drawsOf(1), 'a');
  EXPECT_TRUE(count > 270 && count < 370);
}

// It sleeps with a score of 0.5, and then its hunger rises.
std::string ChoiceAfter(int updates, float hunger, const bt::UtilityOptions& options) {
  Life life([=](Builder& t) {
    t.UtilityChoice({Busy(t, "Sleep").Weight(0.5f), Busy(t, "Eat").Score("hunger", &Cat::hunger)}, options);
  });
  life.Pass();
  life.cat.hunger = hunger;
  life.Pass(updates);
  return std::string(life.runner.Path());
}

TEST(TreeChoices, ChangeForAClearlyBetterOption) {
  EXPECT_EQ(ChoiceAfter(2, 0.4f, {.inertia = 0}), "Sleep");
  EXPECT_EQ(ChoiceAfter(2, 0.55f, {.inertia = 0}), "Eat");
  EXPECT_EQ(ChoiceAfter(2, 0.7f, {.inertia = 0.5f}), "Sleep");
  EXPECT_EQ(ChoiceAfter(2, 0.8f, {.inertia = 0.5f}), "Eat");
}

TEST(TreeChoices, AreScoredAtIntervals) {
  EXPECT_EQ(ChoiceAfter(2, 1, {.interval = 5}), "Sleep");
  EXPECT_EQ(ChoiceAfter(7, 1, {.interval = 5}), "Eat");
  EXPECT_EQ(ChoiceAfter(50, 1, {.interval = INFINITY}), "Sleep");
}

static_assert(bt::Curve()(-1) == 0 && bt::Curve()(0.25f) == 0.25f && bt::Curve()(7) == 1);

}  // namespace compat::tree_rules
