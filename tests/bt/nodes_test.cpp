#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "bt/script.hpp"
#include "support/misuse.hpp"

namespace butai::test::trees {
namespace {

static_assert(std::is_trivially_copyable_v<TreeRunner<Actor>> && sizeof(TreeRunner<Actor>) <= 128);

class Causes final : public bt::Observer {
 public:
  void OnNode(const bt::Runner& runner, const bt::Change& change) override {
    const bt::NodeInfo& node = runner.GetTree().Nodes()[change.node];
    if (node.end == change.node + 1) lines.push_back(node.name + ": " + runner.GetTree().Explain(change));
  }
  void OnInstantLoop(const bt::Runner& /*runner*/, bt::NodeIndex repeat) override { loops.push_back(repeat); }

  std::vector<std::string> lines;
  std::vector<bt::NodeIndex> loops;
};

TEST(Selector, AnEarlierConditionAbortsALaterBranchAndSaysWhy) {
  const BehaviourTree tree([](Builder& t) { t.Selector({t.While("near", Is(0), Task(t, 0)), Task(t, 1)}); });
  Actor actor = ActorWith(tree);
  Causes causes;
  for (const bool isNear : {false, false, true, true, false}) {
    actor.is[0] = isNear;
    actor.runner.Update(actor, kTick, &causes);
    EXPECT_EQ(actor.runner.Path(), isNear ? "near/a" : "b");
  }
  EXPECT_EQ(actor.log, "+b !b +a !a +b");
  EXPECT_EQ(causes.lines,
            (std::vector<std::string>{R"(b: "near" is false)", R"(b: "near" is true)", R"(a: "near" is true)",
                                      R"(a: "near" is false)", R"(b: "near" is false)"}));
}

TEST(Selector, ABranchThatFailsIsNotTriedAgainUntilItsConditionHasChanged) {
  const BehaviourTree tree([](Builder& t) { t.Selector({t.While("near", Is(0), Task(t, 0)), Task(t, 1)}); });
  Actor actor = ActorWith(tree);
  actor.is[0] = true;
  actor.result[0] = Result::Failed;
  EXPECT_EQ(actor.Tick(50), "+a -a +b");
  actor.is[0] = false;
  EXPECT_EQ(actor.Tick(), "");
  actor.is[0] = true;
  EXPECT_EQ(actor.Tick(50), "!b +a -a +b");
}

TEST(Selector, WatchesThroughACooldownASequenceAndAnInnerSelector) {
  const BehaviourTree tree([](Builder& t) {
    t.Selector({t.Selector({t.While("never", Is(1), Task(t, 2)),
                            t.Cooldown(0.5f, t.Sequence({t.When("near", Is(0), Task(t, 0))}))}),
                Task(t, 1)});
  });
  Actor actor = ActorWith(tree);
  actor.result[0] = Result::Succeeded;
  EXPECT_EQ(actor.Tick(100), "+b");
  actor.is[0] = true;
  EXPECT_EQ(actor.Tick(30), "!b +a =a +b");
  EXPECT_EQ(actor.Tick(), "!b +a =a");
}

TEST(When, LetsItsChildFinishAndUntilEndsIt) {
  const BehaviourTree tree(
      [](Builder& t) { t.Sequence({t.When("go", Is(0), t.Until("there", Is(1), Task(t, 0))), Task(t, 1)}); });
  Actor actor = ActorWith(tree);
  EXPECT_EQ(actor.runner.Update(actor, kTick), Result::Failed);
  actor.is[0] = true;
  EXPECT_EQ(actor.Tick(), "+a");
  actor.is[0] = false;
  EXPECT_EQ(actor.Tick(), "");
  actor.is[1] = true;
  EXPECT_EQ(actor.Tick(), "!a +b");
}

TEST(Wait, EndsOnTheNearestTickAtAnyRateAndAfterDays) {
  const BehaviourTree tree([](Builder& t) { t.Wait("w", 0.5f); });
  for (const int rate : {30, 60, 144, 240}) {
    for (const int days : {0, 7}) {
      Actor actor = ActorWith(tree);
      for (int day = 0; day < 2 * days; ++day) actor.runner.Update(actor, 43'200.25f);
      actor.runner.Stop(actor);
      int ticks = 0;
      while (actor.runner.Update(actor, 1.0f / static_cast<float>(rate)) == Result::Running) ++ticks;
      EXPECT_EQ(ticks, rate / 2) << days;
    }
  }
}

TEST(Parallel, ShowsEachBranchInThePath) {
  const BehaviourTree tree([](Builder& t) { t.Parallel("Fight", {Task(t, 0), t.Sequence("Arms", {Task(t, 1)})}); });
  Actor actor = ActorWith(tree);
  actor.Tick();
  EXPECT_EQ(actor.runner.Path(), "Fight/a | Fight/Arms/b");
  actor.result[0] = Result::Failed;
  EXPECT_EQ(actor.Tick(), "-a !b");
  EXPECT_EQ(actor.runner.Path(), "Fight/a");
}

TEST(Utility, InertiaKeepsNearScoresFromFlickering) {
  for (const float inertia : {0.0f, 0.25f}) {
    const BehaviourTree<Actor> tree([&](Builder& t) {
      t.UtilityChoice({Task(t, 0).Score("x", ScoreAt(0)), Task(t, 1).Score("y", ScoreAt(1))},
                      {.inertia = inertia, .interval = 0});
    });
    // Whether the options go on running or end at once.
    for (const Result result : {Result::Running, Result::Succeeded}) {
      Actor actor = ActorWith(tree);
      actor.result = {result, result};
      int changes = 0;
      for (int tick = 0; tick < 100; ++tick) {
        const std::string_view before = actor.runner.Path();
        actor.score = {0.5f, tick % 2 == 0 ? 0.45f : 0.55f};
        actor.Tick();
        changes += actor.runner.Path() != before ? 1 : 0;
      }
      EXPECT_EQ(changes, inertia > 0 ? 1 : 100);
      actor.score = {0.5f, 0.7f};
      actor.Tick();
      EXPECT_EQ(actor.runner.Path(), "b");
    }
  }
}

TEST(Utility, AScoreThatIsNotANumberIsNamed) {
  const BehaviourTree tree([](Builder& t) { t.UtilityChoice({Task(t, 0).Score("anger", ScoreAt(0))}); });
  Actor actor = ActorWith(tree);
  actor.score[0] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_MISUSE(actor.Tick(), R"("anger" of "a" is not a number)");
}

TEST(Curve, HasItsEndsAndItsShape) {
  using bt::Curve;
  static_assert(Curve()(-3) == 0 && Curve()(0.25f) == 0.25f && Curve()(9) == 1);
  static_assert(Curve::Linear(10, 2)(11) == 0 && Curve::Linear(10, 2)(4) == 0.75f && Curve::Linear(10, 2)(0) == 1);
  static_assert(Curve::Quadratic(0, 4)(2) == 0.25f && Curve::Smooth(0, 4)(2) == 0.5f && Curve::Smooth(0, 4)(1) < 0.25f);
  static_assert(Curve::Bell(5, 2)(5) == 1 && Curve::Bell(5, 2)(4) == 0.5f && Curve::Bell(5, 2)(6) == 0.5f &&
                Curve::Bell(5, 2)(8) == 0);
  static_assert(Curve::Linear(3, 3)(2) == 0 && Curve::Linear(3, 3)(3) == 1);
  EXPECT_EQ(Curve::Linear(0, 1)(std::numeric_limits<float>::infinity()), 1);
}

TEST(RandomChoice, DrawsByWeightAndEachSeedHasItsOwnDraws) {
  const BehaviourTree tree(
      [](Builder& t) { t.RandomChoice({Task(t, 0).Weight(3), Task(t, 1), Task(t, 2).Weight(0)}); });
  std::array<int, 3> counts{};
  for (std::uint32_t seed = 0; seed < 4000; ++seed) {
    Actor actor = ActorWith(tree);
    actor.runner.Seed(seed);
    ++counts[actor.Tick()[1] - 'a'];
  }
  EXPECT_NEAR(counts[0], 3000, 100);
  EXPECT_EQ(counts[2], 0);
}

TEST(Repeat, ALoopThatTakesNoTimeIsNamedAndNeverHangs) {
  const BehaviourTree forever([](Builder& t) { t.Sequence({t.Repeat(Task(t, 0))}); });
  Actor actor = ActorWith(forever);
  actor.result[0] = Result::Succeeded;
  Causes causes;
  EXPECT_EQ(actor.runner.Update(actor, kTick, &causes), Result::Running);
  EXPECT_EQ(actor.Tick(), "+a =a +a =a");
  EXPECT_EQ(causes.loops, std::vector<bt::NodeIndex>{1});

  const BehaviourTree counted([](Builder& t) {
    t.Repeat(1'000'000'000, t.Repeat(1'000'000'000, t.Do("count", [](Actor& a) { ++a.score[0]; })));
  });
  actor = ActorWith(counted);
  actor.Tick(3);
  EXPECT_EQ(actor.score[0], 3000);
}

TEST(Runner, AStopInAnyCallbackEndsEachNodeOnceAndStartsNoMore) {
  for (int stopsAt = 1; stopsAt <= 6; ++stopsAt) {
    const auto count = [=](Actor& a) {
      if (++a.score[0] == static_cast<float>(stopsAt)) a.runner.Stop(a);
      return true;
    };
    const BehaviourTree<Actor> tree([&](Builder& t) {
      const Node first = Noted("x", t.Do("x", count)).OnStart(count).OnEnd(count);
      Noted("root", t.Parallel({t.While("c", count, t.Sequence({first, Task(t, 0)})), t.Run("r", count),
                                Task(t, 1).OnStart(count)}));
    });
    Actor actor = ActorWith(tree);
    const std::string log = actor.Tick();
    EXPECT_EQ(actor.runner.LastResult(), Result::Aborted);
    EXPECT_FALSE(actor.runner.IsRunning());
    EXPECT_EQ(2 * std::ranges::count(log, '+'), std::ranges::count(log, ' ') + 1) << log;
    EXPECT_EQ(log.find("+b") != std::string::npos, stopsAt == 6) << log;
  }
}

TEST(Runner, RefusesAnUpdateInsideItsOwnCallbackOrWithNoTreeOrABadTime) {
  const BehaviourTree tree([](Builder& t) { t.Do("again", [](Actor& a) { a.Tick(); }); });
  Actor actor = ActorWith(tree);
  EXPECT_MISUSE(actor.Tick(), R"(inside a callback of the same behaviour tree, in "again")");
  EXPECT_MISUSE(actor.runner.Update(actor, -1), "dt must be");
  EXPECT_MISUSE(Actor().Tick(), "has no tree");
}

#if GTEST_HAS_EXCEPTIONS
TEST(Runner, AnExceptionInAnyCallbackLeavesEachStartWithOneEnd) {
  for (int throwsAt = 1; throwsAt <= 30; ++throwsAt) {
    const auto count = [=](Actor& a) {
      if (++a.score[0] == static_cast<float>(throwsAt)) throw std::runtime_error("planted");
      return true;
    };
    const BehaviourTree<Actor> tree([&](Builder& t) {
      const Node first = Noted("x", t.Do("x", count)).OnStart(count).OnEnd(count);
      const Node choice =
          Noted("u", t.UtilityChoice({Noted("w", t.Wait("w", kTick)).Score("s", count).OnEnd(count)}, {.interval = 0}));
      Noted("root", t.Race({t.While("c", count, t.Repeat(2, t.Sequence({first, choice}))), Task(t, 1).OnEnd(count)}));
    });
    Actor actor = ActorWith(tree);
    for (int tick = 0; tick < 10; ++tick) {
      try {
        tick < 8 ? static_cast<void>(actor.runner.Update(actor, kTick)) : actor.runner.Stop(actor);
      } catch (const std::runtime_error&) {
        actor.is[0] = true;
      }
    }
    EXPECT_TRUE(actor.is[0]);
    EXPECT_EQ(2 * std::ranges::count(actor.log, '+'), std::ranges::count(actor.log, ' ') + 1) << actor.log;
  }
}
#endif

}  // namespace
}  // namespace butai::test::trees
