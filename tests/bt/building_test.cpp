#include <gtest/gtest.h>

#include <functional>

#include "bt/script.hpp"
#include "support/misuse.hpp"

namespace butai::test::trees {
namespace {

void Nothing(Actor& /*actor*/) {}

Builder::Children Many(int count, const std::function<Node()>& make) {
  Builder::Children nodes;
  while (std::ssize(nodes) < count) nodes.push_back(make());
  return nodes;
}

Node Nest(int depth, Node node, const std::function<Node(Node)>& wrap) {
  return depth == 0 ? node : Nest(depth - 1, wrap(node), wrap);
}

TEST(Building, AMalformedTreeIsRefusedByNodeName) {
  const std::pair<std::function<void(Builder&)>, const char*> cases[] = {
      {[](Builder&) {}, "it has no nodes"},
      {[](Builder& t) { t.Sequence("Attack", {}); }, R"("Attack" has no children)"},
      {[](Builder& t) { t.Do("", Nothing); }, "the Task has no name"},
      {[](Builder& t) { t.While("", Is(0), Task(t, 0)); }, R"(the While of "a" has no name)"},
      {[](Builder& t) { Task(t, 0), Task(t, 1); }, R"("a" and "b" are inside no other node)"},
      {[](Builder& t) { t.Wait("Aim", -1); }, R"("Aim" has a time that is negative)"},
      {[](Builder& t) { t.Repeat(0, Task(t, 0)); }, R"(the Repeat of "a" must repeat once or more)"},
      {[](Builder& t) { t.Repeat(t.Sequence({t.Do("Spin", Nothing), t.Wait("w", 0)})); },
       R"(the Repeat of "Spin" is a loop that takes no time)"},
      {[](Builder& t) { t.Sequence({t.While("far", Is(0), t.Run("Go", Nothing)), Task(t, 0)}); },
       R"("far" never succeeds, so "a")"},
      {[](Builder& t) { t.Selector({t.Do("Shoot", Nothing), Task(t, 0)}); }, R"("Shoot" never fails, so "a")"},
      {[](Builder& t) { t.UtilityChoice({Task(t, 0)}); }, R"("a" is an option of a UtilityChoice)"},
      {[](Builder& t) { t.UtilityChoice({t.Cooldown(1, Task(t, 0).Weight(1))}); },
       R"("a" has a Score or a Weight, but is in the Cooldown)"},
      {[](Builder& t) { t.RandomChoice({Task(t, 0).Weight(-1)}); }, R"("a" has a weight)"},
      {[](Builder& t) { t.RandomChoice("Move", Many(25, [&] { return Task(t, 0); })); },
       R"("Move" has more than 24 options)"},
      {[](Builder& t) { t.Parallel("All", Many(9, [&] { return Task(t, 0); })); },
       R"("All" would run more than 8 tasks)"},
      {[](Builder& t) { t.Selector(Many(19, [&] { return t.Cooldown(1, Task(t, 0)); })); },
       R"(the Cooldown of "a" is one too many)"},
      {[](Builder& t) { t.Selector(Many(129, [&] { return t.While("c", Is(0), Task(t, 0)); })); },
       R"("c" is the 129th)"},
      {[](Builder& t) { Nest(19, Task(t, 0), [&](Node n) { return t.Timeout(1, n); }); }, "would be the 19th"},
      {[](Builder& t) { Nest(100, Task(t, 0), [&](Node n) { return t.Invert(n); }); }, "nested more than 64 deep"},
      {[](Builder& t) { Nest(40, Task(t, 0), [&](Node n) { return t.Sequence({n, n}); }); }, "is one node too many"},
      {[](Builder& t) { const BehaviourTree<Actor> inner([&](Builder& other) { other.Invert(Task(t, 0)); }); },
       "written for another tree"},
  };
  for (const auto& one : cases) EXPECT_MISUSE(BehaviourTree<Actor>(one.first), one.second);
}

TEST(Building, ASubtreeAndANodeUsedTwiceEachHaveTheirOwnState) {
  struct Padding {
    double first = 0;
  };
  struct Derived : Padding, Actor {};
  const BehaviourTree part([](Builder& t) { t.Cooldown(10, t.While("c", Is(0), Task(t, 0))); });
  const BehaviourTree<Derived> whole([&](TreeBuilder<Derived>& t) {
    const auto once = t.Subtree(part);
    t.Selector({once, once, t.Subtree(part)});
  });
  Derived owner;
  owner.is[0] = true;
  owner.result[0] = Result::Succeeded;
  TreeRunner runner(whole);
  for (int tick = 0; tick < 9; ++tick) runner.Update(owner, kTick);
  EXPECT_EQ(owner.log, "+a =a +a =a +a =a");
}

TEST(Diagrams, HaveEachNodeAndKeepTextAsText) {
  const BehaviourTree tree([](Builder& t) {
    t.UtilityChoice({t.While("x < \"1\"", Is(0), t.Wait("待つ", 0.5f)).Score("hp|a", ScoreAt(0)),
                     t.Repeat(3, Task(t, 0)).Weight(1)});
  });
  EXPECT_EQ(bt::ToMermaid(tree), R"diagram(flowchart TD
  n0["UtilityChoice"]
  n1{{"While x #60; #34;1#34;"}}
  n0 -->|"hp#124;a"| n1
  n2(["Wait 0.5 s#58; 待つ"])
  n1 --> n2
  n3["Repeat 3 times"]
  n0 --> n3
  n4(["a"])
  n3 --> n4
)diagram");
  const std::string dot = bt::ToGraphviz(tree);
  for (const char* line :
       {R"(n1 [label="While x < \"1\"", shape=hexagon];)", R"(n0 -> n1 [label="hp|a"];)", "n3 -> n4;"})
    EXPECT_NE(dot.find(line), std::string::npos) << dot;
}

enum class Step { First, Second, Done, Fight, Stun };
struct Hit {};

struct Boss : Actor {
  std::optional<StateMachine<Boss, Step>> combo;
  TreeRunner<Boss> tactics;
};

const StateChart kCombo([](ChartBuilder<Boss, Step>& chart) {
  const auto add = [&](Step id, const std::string& name) {
    return chart.Add(id, name).Enter([=](Boss& b) { b.Note("+" + name); }).Exit([=](Boss& b) { b.Note("-" + name); });
  };
  add(Step::First, "1").After(0.5f, Step::Second).On<int>(Step::Second);
  add(Step::Second, "2").After(0.5f, Step::Done);
  add(Step::Done, "done");
});
const BehaviourTree kTactics([](TreeBuilder<Boss>& t) {
  t.Cooldown(1, t.RunChart("Combo", kCombo, &Boss::combo, Step::Done));
});
const StateChart kPhases([](ChartBuilder<Boss, Step>& chart) {
  chart.Add(Step::Fight, "Fight")
      .RunTree(kTactics, &Boss::tactics)
      .When(Is(0), Step::Done)
      .On<Hit>(fsm::Push(Step::Stun));
  chart.Add(Step::Stun, "Stun").After(1, fsm::Pop());
  chart.Add(Step::Done, "Done").Unless(Is(0), Step::Fight);
});

TEST(Nesting, AChartInATreeInAChartRunsPausesGetsEventsAndStops) {
  Boss boss;
  StateMachine phases(kPhases);
  phases.Start(boss);
  const auto play = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) phases.Update(boss, kTick);
    return std::exchange(boss.log, {});
  };
  EXPECT_EQ(play(30), "+1");
  EXPECT_EQ(play(1), "-1 +2");
  phases.Send(boss, Hit{});
  EXPECT_EQ(play(59 + 29), "");
  EXPECT_EQ(play(1), "-2 +done -done");
  EXPECT_EQ(boss.tactics.LastResult(), Result::Succeeded);
  EXPECT_EQ(play(59), "");
  EXPECT_EQ(play(1), "+1");
  phases.Send(boss, 7);
  boss.is[0] = true;
  EXPECT_EQ(play(1), "-1 +2 -2");
  boss.is[0] = false;
  EXPECT_EQ(play(30), "") << "its cooldown outlasts the state";
}

TEST(Nesting, TwoStatesThatAreActiveTogetherCannotShareARunner) {
  const StateChart shared([](ChartBuilder<Boss, Step>& chart) {
    chart.Add(Step::Fight, "Fight").RunTree(kTactics, &Boss::tactics).On<Hit>(fsm::Push(Step::Stun));
    chart.Add(Step::Stun, "Stun").RunTree(kTactics, &Boss::tactics);
  });
  Boss boss;
  StateMachine machine(shared);
  machine.Start(boss);
  machine.Update(boss, kTick);
  EXPECT_MISUSE(machine.Send(boss, Hit{}), R"(still running "Combo")");

  const StateChart regions([](ChartBuilder<Boss, int>& chart) {
    chart.Add(0, "Alive");
    chart.Add(1, "Left").In(0).Region("Left arm").RunTree(kTactics, &Boss::tactics);
    chart.Add(2, "Right").In(0).Region("Right arm").RunTree(kTactics, &Boss::tactics);
  });
  Boss other;
  StateMachine both(regions);
  EXPECT_MISUSE(both.Start(other), "in use by another state");
}

}  // namespace
}  // namespace butai::test::trees
