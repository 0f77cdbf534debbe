// butai::fsm.
#include <gtest/gtest.h>

#include <butai/fsm.hpp>

namespace compat::states {

using namespace butai;

enum class Mind { Calm, Wait, Walk, Hurt, Dead };
struct Hit {};
struct Guard {
  std::string log;
  bool isDead = false;
};

struct Walking : fsm::State<Guard> {
  void Enter(Guard& guard) const override { guard.log += "enter "; }
  void Execute(Guard& guard, float /*dt*/) const override { guard.log += "execute "; }
  void Exit(Guard& guard) const override { guard.log += "exit "; }
  void Suspend(Guard& guard) const override { guard.log += "suspend "; }
  void Resume(Guard& guard) const override { guard.log += "resume "; }
};

const StateChart kMind([](ChartBuilder<Guard, Mind>& chart) {
  const auto nothing = [](Guard& /*guard*/) {};
  const fsm::Push push(Mind::Hurt);
  const fsm::Target<Mind> dead = Mind::Dead;
  fsm::StateBuilder<Guard, Mind> calm = chart.Add(Mind::Calm, "Calm");
  calm.Remember(fsm::History::Deep).On<Hit>(push).Enter(nothing).Exit(nothing).Suspend(nothing).Resume(nothing);
  chart.Add(Mind::Wait, "Wait").In(Mind::Calm).After(1, Mind::Walk);
  chart.Add(Mind::Walk, "Walk").In(Mind::Calm).Use(Walking{}).When([](Guard& guard) { return guard.isDead; }, dead);
  chart.Add(push.state, "Hurt")
      .Execute([](Guard& /*guard*/, StateMachine<Guard, Mind>& /*machine*/, float /*dt*/) {})
      .On<Hit>([](Guard& /*guard*/, const Hit& /*hit*/) { return true; })
      .After("recovery", [](Guard& /*guard*/) { return 1.0f; }, fsm::Pop());
  chart.Add(Mind::Dead, "Dead").Unless("risen", &Guard::isDead, Mind::Calm).On<Hit>(nothing, Mind::Dead);
  const fsm::AnyStateBuilder<Guard, Mind> anywhere = chart.AnyState();
  const fsm::TransitionBuilder<Guard, Mind, fsm::AnyStateBuilder<Guard, Mind>>& transitions = anywhere;
  transitions.When("never", [](Guard& /*guard*/) { return false; }, Mind::Dead);
});

struct Counter : fsm::Observer {
  int changes = 0;
  void OnChange(const fsm::Machine& /*machine*/, const fsm::Change& /*change*/) override { ++changes; }
};

TEST(States, RunInOrder) {
  Guard guard;
  Counter counter;
  StateMachine machine(kMind);
  machine.Start(guard, &counter);
  machine.Update(guard, 1, &counter);
  EXPECT_EQ(machine.Path(), "Calm/Walk");
  EXPECT_EQ(machine.Previous(), Mind::Wait);
  const fsm::StateIndex walk = machine.Innermost();
  EXPECT_TRUE(machine.IsIn(Mind::Calm) && machine.IsActive(walk) && machine.IsRunning());
  EXPECT_EQ(machine.TimeInState(Mind::Calm), 1);
  EXPECT_EQ(machine.TimeInState(), machine.TimeIn(walk));

  EXPECT_TRUE(machine.Send(guard, Hit{}, &counter));
  EXPECT_TRUE(machine.IsSuspended(walk));
  const Hit hit;
  EXPECT_TRUE(machine.Forward(guard, TypeIdOf<Hit>(), &hit));
  machine.PushState(Mind::Dead);
  machine.PopState();
  machine.Update(guard, 0.1f);
  machine.ChangeState(Mind::Wait);
  machine.Update(guard, 0.1f);
  EXPECT_EQ(machine.Current(), Mind::Wait);
  EXPECT_EQ(guard.log, "enter execute suspend resume execute exit ");
  EXPECT_EQ(counter.changes, 3);

  const fsm::Change change{.cause = fsm::Cause::Request,
                           .effect = fsm::Effect::Change,
                           .from = walk,
                           .to = machine.Innermost(),
                           .transition = fsm::Change::kUndeclared};
  EXPECT_EQ(machine.LastChange(), change);
  EXPECT_EQ(machine.GetChart().Explain(change), "request");
  machine.Stop(guard);
}

TEST(States, CanBeRead) {
  const fsm::Chart& chart = kMind;
  const fsm::StateInfo& calm = chart.States().at(chart.Initial());
  EXPECT_EQ(calm.name + calm.path, "CalmCalm");
  EXPECT_TRUE(calm.parent == fsm::kNoState && calm.depth < fsm::kMaxDepth && calm.history == fsm::History::Deep);
  EXPECT_TRUE(chart.Contains(chart.Initial(), calm.firstChild));
  const fsm::Transition& hit = chart.Transitions().front();
  EXPECT_TRUE(hit.cause == fsm::Cause::Event && hit.effect == fsm::Effect::Push && hit.from != hit.to);
  EXPECT_EQ(hit.label, "Hit");
  EXPECT_TRUE(fsm::ToMermaid(chart).starts_with("stateDiagram"));
  EXPECT_TRUE(fsm::ToGraphviz(chart).starts_with("digraph"));
}

}  // namespace compat::states
