#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "fsm/script.hpp"
#include "support/misuse.hpp"

namespace butai::test {
namespace {

using enum Mind;

static_assert(std::is_trivially_copyable_v<Brain> && sizeof(Brain) <= 128);
static_assert(!std::is_constructible_v<Brain, StateChart<Actor, Mind>>, "a temporary chart would dangle");

const StateChart kTree([](Builder& chart) {
  Noted(chart, A1, "A1").In(A);  // Before its parent: the order doesn't matter.
  Noted(chart, A, "A");
  Noted(chart, A2, "A2").In(A);
  Noted(chart, B, "B");
  Noted(chart, B1, "B1").In(B);
  Noted(chart, B2, "B2").In(B);
  Noted(chart, C, "C");
});

TEST(Machine, StartsInTheFirstChildOfTheFirstStateAndStopsFromTheInside) {
  Actor actor;
  Brain brain(kTree);
  EXPECT_EQ(brain.Path(), "");
  brain.Start(actor);
  EXPECT_EQ(brain.Path(), "A/A1");
  EXPECT_EQ(brain.Current(), A1);
  EXPECT_EQ(brain.Previous(), std::nullopt);
  EXPECT_TRUE(brain.IsIn(A) && brain.IsIn(A1) && !brain.IsIn(A2) && !brain.IsIn(B));
  brain.Stop(actor);
  brain.Stop(actor);
  EXPECT_EQ(actor.Take(), "+A +A1 -A1 -A");
  EXPECT_EQ(brain.Words(), Brain(kTree).Words());
}

TEST(Machine, StartsWhereItWasAskedTo) {
  Actor actor;
  Brain brain(kTree);
  brain.ChangeState(B2);
  brain.Start(actor);
  EXPECT_EQ(actor.Take(), "+B +B2");
}

TEST(Machine, TheLastRequestWinsInTheNextUpdate) {
  Running run(kTree);
  run.brain.ChangeState(C);
  run.brain.ChangeState(B);
  EXPECT_EQ(run.brain.Path(), "A/A1");
  EXPECT_EQ(run.Tick(), "-A1 -A +B +B1");
  EXPECT_EQ(run.brain.Previous(), A1);
  EXPECT_EQ(run.Tick(), "");
}

TEST(Machine, ExecutesOutermostFirstAfterTheTransition) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").When(&Actor::flag, B);
    Noted(c, B, "B").Execute([](Actor& a) { a.Note("B"); });
    Noted(c, B1, "B1").In(B).Execute([](Actor& a, float dt) { a.Note(dt == kTick ? "B1" : "wrong dt"); });
  });
  Running run(chart);
  EXPECT_EQ(run.Tick(), "");
  run.flag = true;
  EXPECT_EQ(run.Tick(), "-A +B +B1 B B1");
}

TEST(Machine, StateClassesAndLambdasMix) {
  struct Named : fsm::State<Actor> {
    explicit Named(std::string text) : name(std::move(text)) {}
    void Enter(Actor& actor) const override { actor.Note("enter " + name); }
    void Execute(Actor& actor, float /*dt*/) const override { actor.Note("execute " + name); }
    void Exit(Actor& actor) const override { actor.Note("exit " + name); }
    std::string name;
  };
  const StateChart chart([](Builder& c) {
    c.Add(A, "A").Use(Named("a")).Unless(&Actor::IsDead, B);
    Noted(c, B, "B").Use(Named("b"));
  });
  EXPECT_EQ(Running(chart).Tick(), "exit a +B enter b execute b");
}

TEST(Machine, AChartFromAPlainLambdaOutlivesItsVariableAndIsBuiltOnce) {
  const auto make = [] {
    const StateChart<Actor, Mind> local([](auto& c) { c.Add(C, "C"); });
    return Brain(local);
  };
  Actor actor;
  Brain brain = make();
  brain.Start(actor);
  EXPECT_EQ(brain.Path(), "C");
  EXPECT_EQ(&make().GetChart(), &brain.GetChart());
}

TEST(Timers, FireOnTheNearestTickHoweverLong) {
  for (const auto& [seconds, ticks] : {std::pair{1.0f, 60}, {0.5f, 30}, {0.314f, 19}, {0.0f, 1}, {600.0f, 36000}}) {
    const StateChart chart([after = seconds](Builder& c) {
      c.Add(A, "A").After(after, B);
      c.Add(B, "B");
    });
    Running run(chart);
    run.Tick(ticks - 1);
    EXPECT_EQ(run.brain.Current(), A) << seconds;
    run.Tick();
    EXPECT_EQ(run.brain.Current(), B) << seconds;
  }
}

TEST(Timers, EndWithTheirStateWhileTheParentsRunOn) {
  const StateChart chart([](Builder& c) {
    c.Add(A, "A").After(2, C);
    c.Add(A1, "A1").In(A).After(1, B);
    c.Add(A2, "A2").In(A).After(0.5f, A1);
    c.Add(B, "B");
    c.Add(C, "C");
  });
  Running run(chart);
  run.Tick(44);
  run.brain.ChangeState(A2);
  run.Tick(46);
  EXPECT_EQ(run.brain.Path(), "A/A1");
  EXPECT_FLOAT_EQ(run.brain.TimeInState(), 0.25f);
  EXPECT_FLOAT_EQ(run.brain.TimeInState(A), 1.5f);
  EXPECT_EQ(run.brain.TimeInState(A2), 0);
  run.Tick(30);
  EXPECT_EQ(run.brain.Path(), "C");
}

TEST(Timers, TakeTheirLengthFromTheOwner) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").After("hp seconds", &Actor::hp, B);
    Noted(c, B, "B");
  });
  Running run(chart);
  run.hp = 2;
  EXPECT_EQ(run.Tick(119), "");
  EXPECT_EQ(run.Tick(), "-A +B");
}

TEST(PushAndPop, SuspendAStateWithItsTimers) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").After(0.5f, fsm::Push(B)).After(1, C);
    Noted(c, B, "B").After(2, fsm::Pop());
    Noted(c, C, "C");
  });
  Running run(chart);
  EXPECT_EQ(run.Tick(30), "<A +B");
  EXPECT_FALSE(run.brain.IsIn(A));
  EXPECT_EQ(run.Tick(120), "-B >A");
  EXPECT_FLOAT_EQ(run.brain.TimeInState(), 0.5f);
  EXPECT_EQ(run.Tick(29), "") << "a timer fires once for each entry";
  EXPECT_EQ(run.Tick(), "-A +C");
}

TEST(PushAndPop, OnlyAChangeOutOfThePushedStateEndsTheInterruption) {
  Running run(kTree);
  run.brain.PushState(B);
  EXPECT_EQ(run.Tick(), "<A1 <A +B +B1");
  run.brain.ChangeState(B2);
  EXPECT_EQ(run.Tick(), "-B1 +B2");
  run.brain.PushState(B);
  EXPECT_EQ(run.Tick(), "-B2 -B +B +B1") << "pushing it again restarts it";
  run.brain.ChangeState(A2);
  EXPECT_EQ(run.Tick(), "-B1 -B -A1 >A +A2");
  run.brain.PopState();
  EXPECT_MISUSE(run.Tick(), "no state to pop back to from \"A/A2\"");
}

TEST(PushAndPop, TooManyAreRefused) {
  const StateChart chart([](ChartBuilder<Actor, int>& c) {
    for (int i = 0; i < 9; ++i) c.Add(i * 1000, std::to_string(i)).After(0, fsm::Push((i + 1) % 9 * 1000));
  });
  Actor actor;
  StateMachine brain(chart);
  brain.Start(actor);
  for (int i = 0; i < 7; ++i) brain.Update(actor, kTick);
  EXPECT_EQ(brain.Current(), 7000);
  EXPECT_MISUSE(brain.Update(actor, kTick), "more than 8 states");
}

TEST(History, ResumesTheChildOrTheInnermostState) {
  for (const auto& [kind, path] :
       {std::pair{fsm::History::Forget, "A/A1"}, {fsm::History::Shallow, "A/B/B1"}, {fsm::History::Deep, "A/B/B2"}}) {
    const StateChart chart([history = kind](Builder& c) {
      c.Add(A, "A").Remember(history);
      c.Add(A1, "A1").In(A);
      c.Add(B, "B").In(A);
      c.Add(B1, "B1").In(B);
      c.Add(B2, "B2").In(B);
      c.Add(C, "C");
    });
    Running run(chart);
    for (const Mind next : {B2, C, A}) {
      run.brain.ChangeState(next);
      run.Tick();
    }
    EXPECT_EQ(run.brain.Path(), path);
  }
}

TEST(Redirects, ARequestInEnterIsFollowedAtOnceAndSkipsTheChildren) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").When(Ever, B);
    Noted(c, B, "B").Enter([](Actor&, Brain& brain) { brain.ChangeState(B2); });
    Noted(c, B1, "B1").In(B);
    Noted(c, B2, "B2").In(B).Enter([](Actor&, Brain& brain) { brain.ChangeState(C); });
    Noted(c, C, "C");
  });
  EXPECT_EQ(Running(chart).Tick(), "-A +B +B2 -B2 -B +C");
}

TEST(Redirects, ALoopIsNamed) {
  const StateChart chart([](Builder& c) {
    c.Add(C, "Start").Enter([](Actor&, Brain& brain) { brain.ChangeState(A); });
    c.Add(A, "Ping").Enter([](Actor&, Brain& brain) { brain.ChangeState(B); });
    c.Add(B, "Pong").Enter([](Actor&, Brain& brain) { brain.ChangeState(A); });
  });
  EXPECT_MISUSE(Running(chart), "loop: Ping -> Pong -> Ping");
}

TEST(Redirects, ARequestInExitIsRefused) {
  const StateChart chart([](Builder& c) {
    c.Add(A, "A").When(Ever, B).Exit([](Actor&, Brain& brain) { brain.ChangeState(A); });
    c.Add(B, "B");
  });
  EXPECT_MISUSE(Running(chart).Tick(), "while leaving \"A\"");
}

TEST(Guards, ThatAreAlwaysTrueCostOneTransitionAnUpdate) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").When(Ever, B).When(Ever, C);
    Noted(c, B, "B").When(Ever, A);
    Noted(c, C, "C");
  });
  Running run(chart);
  EXPECT_EQ(run.Tick(), "-A +B");
  EXPECT_EQ(run.Tick(), "-B +A");
}

TEST(Machine, ACopyCarriesOnAlikeAndItsWordsTellAnyDifference) {
  Running run(kTree);
  run.brain.PushState(B);
  run.Tick(7);
  Running copy = run;
  EXPECT_EQ(copy.brain.Words(), run.brain.Words());
  copy.brain.PopState();
  EXPECT_NE(copy.brain.Words(), run.brain.Words());
  run.brain.PopState();
  EXPECT_EQ(copy.Tick(), run.Tick());
  EXPECT_EQ(copy.brain.Words(), run.brain.Words());
  copy.Tick();
  EXPECT_NE(copy.brain.Words(), run.brain.Words());
}

TEST(Machine, ACopyMadeInsideACallbackIsNotBusy) {
  std::vector<Brain> copies;
  const StateChart chart(
      [&](Builder& c) { c.Add(A, "A").Execute([&](Actor&, const Brain& brain) { copies.push_back(brain); }); });
  Running run(chart);
  run.Tick();
  run.brain = Brain(copies[0]);
  Brain copy = copies[0];
  copy.Update(run, kTick);
  EXPECT_EQ(copies.size(), 2U);
}

TEST(Machine, StopInsideACallbackWaitsForItToReturn) {
  const StateChart chart([](Builder& c) {
    Noted(c, A, "A").Execute([](Actor& actor, Brain& brain) {
      brain.Stop(actor);
      actor.Note("returns");
    });
  });
  Running run(chart);
  EXPECT_EQ(run.Tick(), "returns -A");
  EXPECT_FALSE(run.brain.IsRunning());
}

TEST(Machine, MisuseSaysHowToFixIt) {
  Actor actor;
  Brain brain(kTree);
  EXPECT_MISUSE(brain.Update(actor, kTick), "Call Start first");
  EXPECT_MISUSE(brain.Current(), "Call Start first");
  EXPECT_MISUSE(brain.PushState(B), "Call Start first");
  brain.Start(actor);
  EXPECT_MISUSE(brain.Start(actor), "Call Stop first");
  EXPECT_MISUSE(brain.ChangeState(Die), "no state with id 10");
  EXPECT_MISUSE(brain.Update(actor, -1), "finite number of seconds");
  EXPECT_MISUSE(brain.Update(actor, std::numeric_limits<float>::quiet_NaN()), "finite number of seconds");

  const StateChart nested([](Builder& c) { c.Add(A, "A").Execute([](Actor& a, Brain& b) { b.Update(a, kTick); }); });
  EXPECT_MISUSE(Running(nested).Tick(), "inside a callback");
}

}  // namespace
}  // namespace butai::test
