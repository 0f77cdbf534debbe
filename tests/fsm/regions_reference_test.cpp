// Compares charts that have parallel regions with a slow, plain interpreter that recurses over the regions.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <vector>

#include "fsm/script.hpp"

namespace butai::test::parallel {
namespace {

constexpr int kTop = -1;

struct Rule {
  fsm::Cause cause;
  int from;
  int to;
  int number;  // A guard's input bit, or a timer's ticks.
};

struct Blueprint {
  std::vector<int> parents;
  std::vector<int> regions;
  std::vector<bool> remembers;
  std::vector<Rule> rules;

  [[nodiscard]] bool Within(int inner, int outer) const {
    return inner == outer || (inner != kTop && Within(parents[inner], outer));
  }
  // The children of each region.
  [[nodiscard]] std::vector<std::vector<int>> RegionsOf(int parent) const {
    std::vector<std::vector<int>> found;
    for (int state = 0; state < std::ssize(parents); ++state) {
      if (parents[state] != parent) continue;
      found.resize(std::max<std::size_t>(found.size(), regions[state] + 1));
      found[regions[state]].push_back(state);
    }
    return found;
  }
  [[nodiscard]] bool AreParallel(int a, int b) const {
    for (int x = a; x != kTop; x = parents[x]) {
      for (int y = b; y != kTop; y = parents[y]) {
        if (parents[x] == parents[y] && regions[x] != regions[y]) return true;
      }
    }
    return false;
  }
  // The most states, or with `leaves` innermost ones, that are active at once inside a parent.
  [[nodiscard]] int Load(int parent, bool leaves) const {
    int total = 0;
    for (const std::vector<int>& region : RegionsOf(parent)) {
      int most = 0;
      for (const int child : region)
        most = std::max(most, leaves ? std::max(1, Load(child, true)) : 1 + Load(child, false));
      total += most;
    }
    return total;
  }
};

struct Subject : Actor {
  unsigned inputs = 0;
};
struct Ping {};

class Interpreter : public Subject {
 public:
  explicit Interpreter(const Blueprint& blueprint) : chart_(blueprint) { Go(0); }

  void Update(std::optional<int> request) {
    for (auto& [state, ticks] : ticks_) ++ticks;
    request_ = request;
    decided_.clear();
    held_.clear();
    for (const int state : InOrder(kTop)) {
      const bool takesRequest = request_ && IsLeaf(state) && !chart_.AreParallel(*request_, state);
      takesRequest ? Go(*request_) : TestRules(state, nullptr);
    }
    for (const int state : InOrder(kTop)) Say('*', state);
  }

  void SendPing() {
    decided_.clear();
    Offer(kTop);
  }

  std::vector<int> active;  // In order of entry.

 private:
  void Say(char sign, int state) { Note(sign + std::to_string(state)); }
  [[nodiscard]] bool IsActive(int state) const { return state == kTop || std::ranges::count(active, state) > 0; }
  [[nodiscard]] bool IsLeaf(int state) const { return chart_.RegionsOf(state).empty(); }
  [[nodiscard]] std::vector<int> ActiveChildren(int parent) const {
    std::vector<int> children;
    for (const std::vector<int>& region : chart_.RegionsOf(parent))
      std::ranges::copy_if(region, std::back_inserter(children), [&](int child) { return IsActive(child); });
    return children;
  }
  [[nodiscard]] std::vector<int> InOrder(int parent) const {
    std::vector<int> order;
    for (const int child : ActiveChildren(parent)) {
      order.push_back(child);
      std::ranges::copy(InOrder(child), std::back_inserter(order));
    }
    return order;
  }

  // With `event`, only the guards that may overrule that.
  void TestRules(int state, const Rule* event) {
    for (const Rule& rule : chart_.rules) {
      const auto concerns = [&](int other) {
        return !chart_.AreParallel(other, state) && !chart_.AreParallel(other, rule.to);
      };
      const auto isHeldAgainst = [&](int other) { return concerns(other) && !chart_.Within(state, other); };
      if (rule.from != state || !IsActive(state) || std::ranges::any_of(decided_, concerns) ||
          std::ranges::any_of(held_, isHeldAgainst) || (event != nullptr && !concerns(event->from)))
        continue;
      const bool guard = rule.cause == fsm::Cause::Guard && (inputs >> rule.number & 1) != 0;
      if (guard && rule.to != state && chart_.Within(rule.to, state) && IsActive(rule.to)) {
        held_.insert(rule.to);
        const bool stays = request_ && ((*request_ != rule.to && chart_.Within(*request_, rule.to)) ||
                                        chart_.AreParallel(*request_, rule.to));
        if (!stays && !(event != nullptr && chart_.Within(event->from, rule.to))) request_.reset();
      } else if (guard || (rule.cause == fsm::Cause::Timer && event == nullptr && ticks_[state] >= rule.number)) {
        Go(rule.to);
      }
    }
  }

  // Returns whether a state in it has taken the event.
  bool Offer(int state) {
    bool isTaken = false;
    for (const int child : ActiveChildren(state))
      isTaken = (IsActive(child) && !decided_.contains(child) && Offer(child)) || isTaken;
    const auto rule = std::ranges::find_if(
        chart_.rules, [&](const Rule& r) { return r.cause == fsm::Cause::Event && r.from == state; });
    if (isTaken || rule == chart_.rules.end()) return isTaken;
    request_ = rule->to;
    held_.clear();
    for (const int other : InOrder(kTop)) {
      if (!IsLeaf(other)) TestRules(other, &*rule);
      if (IsLeaf(other) && request_ && !chart_.AreParallel(*request_, other)) Go(*request_);
    }
    return true;
  }

  void Go(int to) {
    for (std::size_t at = active.size(); at-- > 0;) {
      const int state = active[at];
      if (chart_.Within(chart_.parents[to], state) || chart_.AreParallel(state, to)) continue;
      Say('-', state);
      held_.erase(state);
      active.erase(active.begin() + static_cast<std::ptrdiff_t>(at));
    }
    Descend(kTop, to);
  }

  // The region toward `to` comes first, and then each that is empty.
  void Descend(int parent, int to) {
    std::vector<std::vector<int>> regions = chart_.RegionsOf(parent);
    const auto leadsThere = [&](int child) { return chart_.Within(to, child); };
    std::ranges::stable_partition(
        regions, [&](const std::vector<int>& region) { return std::ranges::any_of(region, leadsThere); });
    for (const std::vector<int>& region : regions) {
      const auto toward = std::ranges::find_if(region, leadsThere);
      if (toward == region.end() && std::ranges::any_of(region, [&](int child) { return IsActive(child); })) continue;
      const int child = toward != region.end() ? *toward : memory_.contains(region[0]) ? memory_[region[0]] : region[0];
      if (!IsActive(child)) {
        active.push_back(child);
        decided_.insert(child);
        if (request_ && !chart_.AreParallel(*request_, child)) request_.reset();
        ticks_[child] = 0;
        Say('+', child);
      }
      if (parent != kTop && chart_.remembers[parent]) memory_[region[0]] = child;
      Descend(child, to);
    }
  }

  const Blueprint& chart_;
  std::map<int, int> ticks_;
  std::map<int, int> memory_;  // By the first state of a region.
  std::set<int> decided_;
  std::set<int> held_;
  std::optional<int> request_;
};

StateChart<Subject, int> Build(const Blueprint& blueprint) {
  return StateChart<Subject, int>([&](ChartBuilder<Subject, int>& chart) {
    for (int id = 0; id < std::ssize(blueprint.parents); ++id) {
      const auto say = [&](char sign) { return [entry = sign + std::to_string(id)](Subject& s) { s.Note(entry); }; };
      const auto state = chart.Add(id, std::to_string(id)).Region(std::to_string(blueprint.regions[id]));
      state.Enter(say('+')).Execute(say('*')).Exit(say('-')).Suspend(say('<')).Resume(say('>'));
      if (blueprint.parents[id] != kTop) state.In(blueprint.parents[id]);
      if (blueprint.remembers[id]) state.Remember();
      for (const Rule& rule : blueprint.rules) {
        if (rule.from != id) continue;
        const auto input = [bit = rule.number](const Subject& s) { return (s.inputs >> bit & 1) != 0; };
        if (rule.cause == fsm::Cause::Guard) state.When(input, rule.to);
        if (rule.cause == fsm::Cause::Timer) state.After(static_cast<float>(rule.number) / 60, rule.to);
        if (rule.cause == fsm::Cause::Event) state.On<Ping>(rule.to);
      }
    }
  });
}

int Below(std::mt19937& random, int count) { return static_cast<int>(random() % count); }

Blueprint RandomBlueprint(std::mt19937& random, int maxStates) {
  Blueprint blueprint;
  const int count = 3 + Below(random, maxStates - 2);
  for (int id = 0; id < count; ++id) {
    const int parent = Below(random, id / 2 + 2 - (id == 0 ? 1 : 0)) - 1;
    blueprint.regions.push_back(Below(random, std::min(3, static_cast<int>(blueprint.RegionsOf(parent).size()) + 1)));
    blueprint.parents.push_back(parent);
  }
  if (blueprint.Load(kTop, false) > fsm::kMaxDepth || blueprint.Load(kTop, true) > fsm::kMaxRegions ||
      blueprint.Load(kTop, true) < 2)
    return RandomBlueprint(random, maxStates);
  for (int id = 0; id < count; ++id)
    blueprint.remembers.push_back(id < 3 && !blueprint.RegionsOf(id).empty() && Below(random, 2) == 0);
  for (int i = 0; i < 3 * count; ++i) {
    const Rule rule{static_cast<fsm::Cause>(1 + Below(random, 3)), Below(random, count), Below(random, count),
                    1 + Below(random, 7)};
    // Timers that their state survives fire once, which has a test of its own.
    const bool isInwardTimer =
        rule.cause == fsm::Cause::Timer && rule.to != rule.from && blueprint.Within(rule.to, rule.from);
    if (!isInwardTimer && !blueprint.AreParallel(rule.from, rule.to) &&
        std::ranges::count(blueprint.rules, rule.from, &Rule::from) < 8)
      blueprint.rules.push_back(rule);
  }
  return blueprint;
}

template <class Generator>
auto SparseBits(Generator& random) {
  const auto bits = random();
  return bits & random();
}

TEST(RegionsReference, RandomChartsUnderRandomInputs) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    const Blueprint blueprint = RandomBlueprint(random, 12);
    const auto chart = Build(blueprint);
    const int count = static_cast<int>(blueprint.parents.size());
    Interpreter expected(blueprint);
    Subject subject;
    StateMachine machine(chart);
    machine.Start(subject);
    for (int step = 0; step < 60; ++step) {
      ASSERT_EQ(subject.Take(), expected.Take()) << "seed " << seed << " step " << step << "\n"
                                                 << fsm::ToMermaid(chart);
      for (int id = 0; id < count; ++id) ASSERT_EQ(machine.IsIn(id), std::ranges::count(expected.active, id) > 0);
      subject.inputs = expected.inputs = Below(random, 2) == 0 ? 0 : SparseBits(random);
      if (Below(random, 5) == 0) {
        machine.Send(subject, Ping{});
        expected.SendPing();
        continue;
      }
      const std::optional<int> request = Below(random, 4) == 0 ? std::optional(Below(random, count)) : std::nullopt;
      if (request) machine.ChangeState(*request);
      machine.Update(subject, kTick);
      expected.Update(request);
    }
  }
}

// Follows the callbacks: each state goes from out to in, between in and suspended, and out after its children.
testing::AssertionResult FollowLog(const Blueprint& blueprint, const std::string& log, std::string& states) {
  for (std::size_t at = 0; at < log.size(); at += 3) {
    const int id = log[at + 1] - '0';
    const char sign = log[at];
    const std::string_view allowed = sign == '+' ? "-" : sign == '>' ? "<" : sign == '-' ? "+<" : "+";
    bool isRight = allowed.find(states[id]) != std::string_view::npos;
    for (int other = 0; other < std::ssize(states); ++other) {
      if (blueprint.parents[other] == id && sign == '-') isRight = isRight && states[other] == '-';
      if (blueprint.parents[id] == other && (sign == '+' || sign == '>')) isRight = isRight && states[other] == '+';
    }
    if (!isRight) return testing::AssertionFailure() << "at " << at << " of " << log << " from " << states;
    if (sign != '*') states[id] = sign == '>' ? '+' : sign;
  }
  return testing::AssertionSuccess();
}

// At most eight states, so that no run of pushes overflows the machine.
TEST(RegionsReference, WithPushesEachActiveRegionHasOneActiveStateAndEachEntryOneExit) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    std::mt19937 random(seed);
    const Blueprint blueprint = RandomBlueprint(random, 8);
    const auto chart = Build(blueprint);
    const int count = static_cast<int>(blueprint.parents.size());
    Subject subject;
    StateMachine machine(chart);
    machine.Start(subject);
    std::string states(count, '-');
    for (int step = 0; step < 60; ++step) {
      subject.inputs = Below(random, 3) == 0 ? SparseBits(random) : 0;
      for (int requests = Below(random, 4); requests > 0; --requests) {
        const int action = Below(random, 5);
        if (action == 0) machine.ChangeState(Below(random, count));
        if (action == 1 || action == 2) machine.PushState(Below(random, count));
        if (action > 2 && states.find('<') != std::string::npos) machine.PopState();
      }
      if (Below(random, 8) == 0) machine.Send(subject, Ping{});
      machine.Update(subject, kTick);
      ASSERT_TRUE(FollowLog(blueprint, subject.Take(), states)) << "seed " << seed;
      for (int parent = kTop; parent < count; ++parent) {
        ASSERT_TRUE(parent == kTop || machine.IsIn(parent) == (states[parent] == '+')) << "seed " << seed;
        for (const std::vector<int>& region : blueprint.RegionsOf(parent)) {
          ASSERT_EQ(std::ranges::count_if(region, [&](int child) { return states[child] == '+'; }),
                    parent == kTop || states[parent] == '+' ? 1 : 0)
              << "seed " << seed << " step " << step;
        }
      }
    }
    machine.Stop(subject);
    ASSERT_TRUE(FollowLog(blueprint, subject.Take(), states)) << "seed " << seed;
    ASSERT_EQ(states, std::string(count, '-')) << "seed " << seed;
  }
}

}  // namespace
}  // namespace butai::test::parallel
