// Compares the machine with a slow, plain interpreter on seeded random charts.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <vector>

#include "fsm/script.hpp"

namespace butai::test {
namespace {

constexpr int kTop = -1;

struct Rule {
  fsm::Cause cause;
  fsm::Effect effect;
  int from;
  int to;
  int number;  // A guard's input bit, or a timer's ticks.
};

struct Blueprint {
  std::vector<int> parents;
  std::vector<fsm::History> histories;
  std::vector<Rule> rules;

  [[nodiscard]] std::vector<int> PathTo(int state) const {
    std::vector<int> path;
    for (; state != kTop; state = parents[state]) path.insert(path.begin(), state);
    return path;
  }
  [[nodiscard]] bool Within(int inner, int outer) const {
    return inner == outer || (inner != kTop && Within(parents[inner], outer));
  }
  [[nodiscard]] int FirstChild(int state) const {
    const auto found = std::find(parents.begin(), parents.end(), state);
    return found == parents.end() ? kTop : static_cast<int>(found - parents.begin());
  }
};

struct Subject : Actor {
  unsigned inputs = 0;
};
struct Ping {};

class Interpreter : public Subject {
 public:
  explicit Interpreter(const Blueprint& blueprint) : chart_(blueprint) { Go(fsm::Effect::Change, 0); }

  void Request(fsm::Effect effect, int to) { request_ = {fsm::Cause::Request, effect, kTop, to, 0}; }

  void Update() {
    for (Visit& visit : visits_) visit.ticks += visit.suspended ? 0 : 1;
    Decide(true);
    for (const int state : chart_.PathTo(Leaf())) Say('*', state);
  }

  void SendPing() {
    for (int state = Leaf(); state != kTop; state = chart_.parents[state]) {
      for (const Rule& rule : chart_.rules) {
        if (rule.cause != fsm::Cause::Event || rule.from != state) continue;
        request_ = rule;
        return Decide(false);
      }
    }
  }

  [[nodiscard]] int Leaf() const { return visits_.back().state; }
  [[nodiscard]] int TicksInLeaf() const { return visits_.back().ticks; }
  [[nodiscard]] bool CanPop() const {
    return std::any_of(visits_.begin(), visits_.end(), [](const Visit& visit) { return visit.pushed; });
  }

 private:
  struct Visit {
    int state;
    bool pushed;
    bool suspended = false;
    int ticks = 0;
  };

  void Say(char sign, int state) { Note(sign + std::to_string(state)); }
  Visit* VisitOf(int state) {
    for (Visit& visit : visits_) {
      if (visit.state == state) return &visit;
    }
    return nullptr;
  }

  void Decide(bool inUpdate) {
    int held = kTop;
    for (const int state : chart_.PathTo(Leaf())) {
      if (state == Leaf() && (request_ || !inUpdate)) break;
      for (const Rule& rule : chart_.rules) {
        if (rule.from != state || !chart_.Within(state, held)) continue;
        const bool guard = rule.cause == fsm::Cause::Guard && (inputs >> rule.number & 1) != 0;
        const bool timer = rule.cause == fsm::Cause::Timer && inUpdate && VisitOf(state)->ticks >= rule.number;
        if (guard && rule.to != state && chart_.Within(rule.to, state) && chart_.Within(Leaf(), rule.to)) {
          held = rule.to;
          const bool inside = request_ && request_->to != held && chart_.Within(request_->to, held);
          if (request_ && !inside && !chart_.Within(request_->from, held)) request_.reset();
        } else if (guard || timer) {
          request_.reset();
          return Go(rule.effect, rule.to);
        }
      }
    }
    if (const auto request = std::exchange(request_, std::nullopt)) Go(request->effect, request->to);
  }

  bool Leave() {
    const Visit visit = visits_.back();
    Say('-', visit.state);
    visits_.pop_back();
    return visit.pushed;
  }

  void Go(fsm::Effect effect, int to) {
    if (effect == fsm::Effect::Pop) {
      while (!Leave()) {
      }
      return Arrive(Leaf(), false);
    }
    int leaf = to;
    while (chart_.FirstChild(leaf) != kTop) leaf = memory_.contains(leaf) ? memory_[leaf] : chart_.FirstChild(leaf);

    bool push = effect == fsm::Effect::Push && VisitOf(to) == nullptr;
    for (const Visit& visit : visits_) push = push && !(visit.suspended && chart_.Within(to, visit.state));
    if (push) {
      for (int state = Leaf(); !chart_.Within(to, state); state = chart_.parents[state]) {
        VisitOf(state)->suspended = true;
        Say('<', state);
      }
    }
    while (!push && !visits_.empty() && !chart_.Within(chart_.parents[to], Leaf())) {
      const bool restarts = Leaf() == to;
      push = Leave() && restarts;
    }
    Arrive(leaf, push);
  }

  void Arrive(int leaf, bool push) {
    const std::vector<int> path = chart_.PathTo(leaf);
    for (const int state : path) {
      if (Visit* visit = VisitOf(state)) {
        if (std::exchange(visit->suspended, false)) Say('>', state);
      } else {
        visits_.push_back({state, std::exchange(push, false)});
        Say('+', state);
      }
    }
    for (std::size_t i = path.size() - 1; i > 0 && !VisitOf(path[i])->pushed; --i) {
      const fsm::History history = chart_.histories[path[i - 1]];
      if (history != fsm::History::Forget) memory_[path[i - 1]] = history == fsm::History::Deep ? leaf : path[i];
    }
  }

  const Blueprint& chart_;
  std::vector<Visit> visits_;
  std::map<int, int> memory_;
  std::optional<Rule> request_;
};

StateChart<Subject, int> Build(const Blueprint& blueprint) {
  return StateChart<Subject, int>([&](ChartBuilder<Subject, int>& chart) {
    for (int id = 0; id < std::ssize(blueprint.parents); ++id) {
      const auto say = [&](char sign) { return [entry = sign + std::to_string(id)](Subject& s) { s.Note(entry); }; };
      const auto state = chart.Add(id, std::to_string(id)).Remember(blueprint.histories[id]);
      state.Enter(say('+')).Execute(say('*')).Exit(say('-')).Suspend(say('<')).Resume(say('>'));
      if (blueprint.parents[id] != kTop) state.In(blueprint.parents[id]);
      for (const Rule& rule : blueprint.rules) {
        if (rule.from != id) continue;
        const auto to = rule.effect == fsm::Effect::Push ? fsm::Target<int>(fsm::Push(rule.to)) : rule.to;
        const auto input = [bit = rule.number](const Subject& s) { return (s.inputs >> bit & 1) != 0; };
        if (rule.cause == fsm::Cause::Guard) state.When(input, to);
        if (rule.cause == fsm::Cause::Timer) state.After(static_cast<float>(rule.number) / 60, to);
        if (rule.cause == fsm::Cause::Event) state.On<Ping>(to);
      }
    }
  });
}

int Below(std::mt19937& random, int count) { return static_cast<int>(random() % count); }

// At most eight states, so that no run of pushes overflows the machine.
Blueprint RandomBlueprint(std::mt19937& random) {
  Blueprint blueprint;
  const int count = 2 + Below(random, 7);
  for (int id = 0; id < count; ++id) blueprint.parents.push_back(Below(random, id + 1) - 1);
  for (int id = 0; id < count; ++id) {
    blueprint.histories.push_back(static_cast<fsm::History>(blueprint.FirstChild(id) == kTop ? 0 : Below(random, 3)));
  }
  for (int i = 0; i < 2 * count; ++i) {
    Rule rule{static_cast<fsm::Cause>(1 + Below(random, 3)), static_cast<fsm::Effect>(1 + Below(random, 2)),
              Below(random, count), Below(random, count), 1 + Below(random, 7)};
    if (rule.cause == fsm::Cause::Timer) {
      // Timers that their state survives fire once, which the interpreter leaves to a test of its own.
      if (rule.to != rule.from && blueprint.Within(rule.to, rule.from)) continue;
      rule.effect = fsm::Effect::Change;
    }
    if (std::count_if(blueprint.rules.begin(), blueprint.rules.end(),
                      [&](const Rule& other) { return other.from == rule.from; }) < 8) {
      blueprint.rules.push_back(rule);
    }
  }
  return blueprint;
}

TEST(Reference, EverySourceAndTargetInAThreeLevelTree) {
  const Blueprint tree{{kTop, kTop, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5}, std::vector<fsm::History>(14), {}};
  const auto chart = Build(tree);
  for (int source = 0; source < 14; ++source) {
    for (int target = 0; target < 14; ++target) {
      Interpreter expected(tree);
      Subject subject;
      StateMachine machine(chart);
      machine.Start(subject);
      for (const int state : {source, target}) {
        expected.Request(fsm::Effect::Change, state);
        expected.Update();
        machine.ChangeState(state);
        machine.Update(subject, kTick);
      }
      EXPECT_EQ(subject.log, expected.log) << source << " to " << target;
    }
  }
}

// Whatever the interpreter says, each entry must have one exit, in nesting order.
bool ExitsMirrorEntries(const std::string& log) {
  std::string open;
  for (std::size_t i = 0; i < log.size(); i += 3) {
    if (log[i] == '+' && open.find(log[i + 1]) != std::string::npos) return false;
    if (log[i] == '+') open += log[i + 1];
    if (log[i] == '-' && !open.ends_with(log[i + 1])) return false;
    if (log[i] == '-') open.pop_back();
  }
  return open.empty();
}

TEST(Reference, RandomChartsUnderRandomInputs) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    const Blueprint blueprint = RandomBlueprint(random);
    const auto chart = Build(blueprint);
    Interpreter expected(blueprint);
    Subject subject;
    StateMachine machine(chart);
    machine.Start(subject);
    for (int step = 0; step < 100; ++step) {
      subject.inputs = expected.inputs = Below(random, 2) == 0 ? 0 : 1U << Below(random, 8);
      const int state = Below(random, static_cast<int>(blueprint.parents.size()));
      const int action = Below(random, 12);
      if (action == 0 || action == 1) {
        action == 0 ? machine.ChangeState(state) : machine.PushState(state);
        expected.Request(action == 0 ? fsm::Effect::Change : fsm::Effect::Push, state);
      } else if (action == 2) {
        machine.Send(subject, Ping{});
        expected.SendPing();
      } else {
        if (action == 3 && expected.CanPop()) {
          machine.PopState();
          expected.Request(fsm::Effect::Pop, kTop);
        }
        machine.Update(subject, kTick);
        expected.Update();
      }
      ASSERT_EQ(subject.log, expected.log) << "seed " << seed;
      ASSERT_EQ(machine.Current(), expected.Leaf()) << "seed " << seed;
      ASSERT_NEAR(machine.TimeInState() * 60, expected.TicksInLeaf(), 0.01) << "seed " << seed;
    }
    machine.Stop(subject);
    ASSERT_TRUE(ExitsMirrorEntries(subject.log)) << "seed " << seed << ": " << subject.log;
  }
}

}  // namespace
}  // namespace butai::test
