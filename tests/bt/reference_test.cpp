// Compares the runner with a slow, plain interpreter that walks down from the root in every tick, on seeded random
// trees.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <ranges>
#include <set>
#include <vector>

#include "bt/script.hpp"

namespace butai::test::trees {
namespace {

using Kind = bt::NodeKind;

struct Blueprint {
  Kind kind = Kind::Task;
  int id = 0;
  int number = 0;  // Ticks, or times.
  std::vector<Blueprint> children{};
};

// What the tasks return and the conditions and scores are, by node, in this tick.
struct Subject {
  struct Draws {
    float Float() { return static_cast<float>(engine() % 1024) / 1024; }
    std::mt19937 engine;
  };

  Draws& GetRandom() { return draws; }
  void Note(char sign, int id) { log.append(1, sign).append(std::to_string(id)).append(" "); }

  std::vector<Result> results;
  std::vector<bool> conditions;
  std::vector<float> scores;
  Draws draws;
  std::string log;
};

constexpr float kInertia = 0.5f;

class Interpreter {
 public:
  Interpreter(const Blueprint& blueprint, Subject& subject) : plan_(blueprint), subject_(subject) {
    for (const Blueprint& child : blueprint.children) children_.emplace_back(child, subject);
  }

  Result Tick(int now) {
    const bool isNew = !isRunning_;
    if (isNew) {
      if (plan_.kind == Kind::Until && Condition()) return Result::Succeeded;
      if (IsGate() && !TestGate(now)) return Result::Failed;
      isRunning_ = true;
      since_ = now;
      at_ = 0;
      failed_.clear();
      subject_.Note('+', plan_.id);
    }
    const Result result = Act(now, isNew);
    if (result != Result::Running) End(result, now, isNew);
    return result;
  }

  void End(Result result, int now, bool isNew = false) {
    if (!isRunning_) return;
    AbortChildren(now);
    isRunning_ = false;
    if (!(isNew && result == Result::Failed)) readyAt_ = now + plan_.number;
    subject_.Note(" =-!"[static_cast<int>(result)], plan_.id);
  }

 private:
  [[nodiscard]] bool Condition() const { return subject_.conditions[plan_.id]; }
  [[nodiscard]] bool IsGate() const {
    return plan_.kind == Kind::While || plan_.kind == Kind::When || plan_.kind == Kind::Cooldown;
  }
  bool TestGate(int now) { return wasOpen_ = plan_.kind == Kind::Cooldown ? now >= readyAt_ : Condition(); }
  void AbortChildren(int now) {
    for (auto& child : std::views::reverse(children_)) child.End(Result::Aborted, now);
  }

  // Whether a way to a task is open, on which a gate has just opened.
  bool Opens(int now, bool hasOpened) {
    if (IsGate()) {
      hasOpened = !wasOpen_ || hasOpened;
      if (!TestGate(now)) return false;
    }
    if (children_.empty() || plan_.kind == Kind::Parallel || plan_.kind == Kind::Race || plan_.kind == Kind::Invert)
      return hasOpened;
    if (plan_.kind == Kind::Sequence) return children_[0].Opens(now, hasOpened);
    return std::ranges::any_of(children_, [&](Interpreter& child) { return child.Opens(now, hasOpened); });
  }

  Result Act(int now, bool isNew) {
    switch (plan_.kind) {
      case Kind::Task:
        subject_.Note('*', plan_.id);
        return subject_.results[plan_.id];
      case Kind::If:
        return Condition() ? Result::Succeeded : Result::Failed;
      case Kind::Wait:
        return now - since_ >= plan_.number ? Result::Succeeded : Result::Running;
      case Kind::Sequence:
      case Kind::Selector:
        return InTurn(now);
      case Kind::Parallel:
      case Kind::Race:
        return Together(now, isNew);
      case Kind::RandomChoice:
      case Kind::UtilityChoice:
        return Choose(now, isNew);
      case Kind::Repeat:
        return Repeat(now);
      default:
        break;
    }
    if (!isNew && plan_.kind == Kind::While && !TestGate(now)) return Result::Failed;
    if (!isNew && plan_.kind == Kind::Until && Condition()) return Result::Succeeded;
    if (!isNew && plan_.kind == Kind::Timeout && now - since_ >= plan_.number) return Result::Failed;
    const Result result = children_[0].Tick(now);
    if (plan_.kind != Kind::Invert || result == Result::Running) return result;
    return result == Result::Failed ? Result::Succeeded : Result::Failed;
  }

  Result InTurn(int now) {
    const Result goesOn = plan_.kind == Kind::Sequence ? Result::Succeeded : Result::Failed;
    for (int earlier = 0; plan_.kind == Kind::Selector && earlier < at_; ++earlier) {
      if (!children_[earlier].Opens(now, false)) continue;
      AbortChildren(now);
      at_ = earlier;
    }
    for (; at_ < std::ssize(children_); ++at_) {
      if (const Result result = children_[at_].Tick(now); result != goesOn) return result;
    }
    return goesOn;
  }

  Result Together(int now, bool isNew) {
    for (Interpreter& child : children_) {
      const Result result = isNew || child.isRunning_ ? child.Tick(now) : Result::Running;
      if (result == Result::Failed || (result == Result::Succeeded && plan_.kind == Kind::Race)) return result;
    }
    return std::ranges::any_of(children_, &Interpreter::isRunning_) ? Result::Running : Result::Succeeded;
  }

  Result Repeat(int now) {
    for (;;) {
      const bool startsNow = !children_[0].isRunning_;
      if (const Result result = children_[0].Tick(now); result != Result::Succeeded) return result;
      if (++at_ == plan_.number) return Result::Succeeded;
      if (plan_.number == 0 && startsNow) return Result::Running;
    }
  }

  std::vector<float> Scores(int now, bool withFailed) {
    std::vector<float> scores;
    for (Interpreter& child : children_) {
      const int index = static_cast<int>(scores.size());
      const bool counts = (withFailed || !failed_.contains(index)) && (child.isRunning_ || child.Opens(now, true));
      const bool isLast = index == choice_ && plan_.kind == Kind::UtilityChoice;
      scores.push_back(counts ? subject_.scores[child.plan_.id] * (isLast ? 1 + kInertia : 1) : 0);
    }
    return scores;
  }

  int Pick(const std::vector<float>& scores) {
    const auto best = std::ranges::max_element(scores);
    if (*best == 0) return -1;
    if (plan_.kind == Kind::UtilityChoice) return static_cast<int>(best - scores.begin());
    float left = 0;
    for (const float score : scores) left += score;
    left *= subject_.draws.Float();
    int index = 0;
    while ((left -= scores[index]) >= 0) ++index;
    return index;
  }

  Result Choose(int now, bool isNew) {
    if (!isNew && plan_.kind == Kind::UtilityChoice && now - since_ >= plan_.number) {
      since_ = now;
      std::vector<float> scores = Scores(now, true);
      const float own = scores[choice_];
      std::erase_if(failed_, [&](int index) { return scores[index] <= own; });
      for (const int index : failed_) scores[index] = 0;
      if (const int best = Pick(scores); best < 0 || scores[best] > own) {
        AbortChildren(now);
        choice_ = best;
      }
    }
    for (bool chooses = isNew;; chooses = true) {
      if (chooses) {
        choice_ = Pick(Scores(now, false));
        since_ = now;
      }
      if (choice_ < 0) return Result::Failed;
      if (const Result result = children_[choice_].Tick(now); result != Result::Failed) return result;
      failed_.insert(std::exchange(choice_, -1));
    }
  }

  const Blueprint& plan_;
  Subject& subject_;
  std::vector<Interpreter> children_;
  bool isRunning_ = false;
  bool wasOpen_ = false;
  int since_ = 0;
  int readyAt_ = 0;
  int at_ = 0;
  int choice_ = -1;
  std::set<int> failed_;
};

bt::Node<Subject> Build(TreeBuilder<Subject>& t, const Blueprint& plan) {
  const bool isChoice = plan.kind == Kind::RandomChoice || plan.kind == Kind::UtilityChoice;
  TreeBuilder<Subject>::Children children;
  for (const Blueprint& child : plan.children) {
    children.push_back(Build(t, child));
    if (isChoice) children.back().Score("score", [id = child.id](Subject& s) { return s.scores[id]; });
  }
  const int id = plan.id;
  const std::string name = std::to_string(id);
  const auto condition = [id](Subject& s) -> bool { return s.conditions[id]; };
  const float seconds = static_cast<float>(plan.number) * kTick;
  const auto make = [&] {
    switch (plan.kind) {
      case Kind::Task:
        return t.Do(name, [id](Subject& s) { return s.Note('*', id), s.results[id]; });
      case Kind::If:
        return t.If(name, condition);
      case Kind::Wait:
        return t.Wait(name, seconds);
      case Kind::Sequence:
        return t.Sequence(children);
      case Kind::Selector:
        return t.Selector(children);
      case Kind::Parallel:
        return t.Parallel(children);
      case Kind::Race:
        return t.Race(children);
      case Kind::RandomChoice:
        return t.RandomChoice(children);
      case Kind::UtilityChoice:
        return t.UtilityChoice(children, {kInertia, seconds});
      case Kind::While:
        return t.While(name, condition, children[0]);
      case Kind::When:
        return t.When(name, condition, children[0]);
      case Kind::Until:
        return t.Until(name, condition, children[0]);
      case Kind::Cooldown:
        return t.Cooldown(seconds, children[0]);
      case Kind::Timeout:
        return t.Timeout([seconds](Subject&) { return seconds; }, children[0]);
      case Kind::Repeat:
        return plan.number > 0 ? t.Repeat(plan.number, children[0]) : t.Repeat(children[0]);
      default:
        return t.Invert(children[0]);
    }
  };
  return make().OnStart([id](Subject& s) { s.Note('+', id); }).OnEnd([id](Subject& s, Result end) {
    s.Note(" =-!"[static_cast<int>(end)], id);
  });
}

// It makes only trees that are well formed and within the limits.
class Planner {
 public:
  explicit Planner(unsigned seed) : random_(seed) {}

  int Below(int limit) { return static_cast<int>(random_() % limit); }
  Blueprint Make(int depth) {
    Blueprint plan{static_cast<Kind>(depth == 0 || count > 24 ? 0 : Below(16)), count++, 1 + Below(5)};
    const bool isParallel = plan.kind == Kind::Parallel || plan.kind == Kind::Race;
    const bool lasts = plan.kind == Kind::Cooldown || plan.kind == Kind::UtilityChoice;
    if ((isParallel && ++parallels_ > 2) || (lasts && ++lasting_ > 4)) plan.kind = Kind::Selector;
    if (plan.kind == Kind::If || plan.kind == Kind::Wait) return Guarded(plan);
    const int children = plan.kind == Kind::Task ? 0 : plan.kind <= Kind::UtilityChoice ? 2 + Below(2) : 1;
    while (std::ssize(plan.children) < children) plan.children.push_back(Make(depth - 1));
    if (plan.kind != Kind::Repeat) return plan;
    plan.number = Below(4);
    return plan.number == 0 ? Blueprint{Kind::Until, count++, 0, {plan}} : plan;
  }

  int count = 0;

 private:
  // With a task after it, it can succeed, fail and take time.
  Blueprint Guarded(const Blueprint& plan) {
    const Blueprint task{Kind::Task, count++};
    return {Kind::Sequence, count++, 0, {plan, task}};
  }

  std::mt19937 random_;
  int parallels_ = 0;
  int lasting_ = 0;
};

bool EachStartHasOneEnd(const std::string& log) {
  std::set<int> open;
  for (std::size_t at = 0; at < log.size(); at = log.find(' ', at) + 1) {
    const int id = std::atoi(&log[at + 1]);
    const bool isRight = log[at] == '+'   ? open.insert(id).second
                         : log[at] == '*' ? open.contains(id)
                                          : open.erase(id) == 1;
    if (!isRight) return false;
  }
  return open.empty();
}

TEST(Reference, RandomTreesUnderRandomInputs) {
  std::size_t aborts = 0;
  for (unsigned seed = 0; seed < 2000; ++seed) {
    Planner planner(seed);
    const Blueprint plan = planner.Make(2 + planner.Below(4));
    const BehaviourTree<Subject> tree([&](TreeBuilder<Subject>& t) { Build(t, plan); });
    Subject actual{std::vector<Result>(planner.count), std::vector<bool>(planner.count, true),
                   std::vector<float>(planner.count, 0.5f)};
    Subject expected = actual;
    Interpreter interpreter(plan, expected);
    TreeRunner runner(tree);
    std::string whole;
    for (int now = 1; now <= 100; ++now) {
      for (int id = 0; id < planner.count; ++id) {
        actual.results[id] = expected.results[id] = static_cast<Result>(std::max(0, planner.Below(8) - 5));
        if (planner.Below(6) == 0) actual.conditions[id] = expected.conditions[id] = planner.Below(3) != 0;
        if (planner.Below(4) == 0) actual.scores[id] = expected.scores[id] = static_cast<float>(planner.Below(5)) / 4;
      }
      runner = TreeRunner(runner);
      ASSERT_EQ(runner.Update(actual, kTick), interpreter.Tick(now))
          << "seed " << seed << " tick " << now << ": " << actual.log << "| " << expected.log;
      if (planner.Below(40) == 0 || now == 100) {
        runner.Stop(actual);
        interpreter.End(Result::Aborted, now);
      }
      ASSERT_EQ(actual.log, std::exchange(expected.log, {})) << "seed " << seed << " tick " << now << "\n"
                                                             << bt::ToMermaid(tree);
      whole += std::exchange(actual.log, {});
    }
    ASSERT_TRUE(EachStartHasOneEnd(whole)) << "seed " << seed;
    aborts += std::ranges::count(whole, '!');
  }
  EXPECT_GT(aborts, 50'000U);
}

}  // namespace
}  // namespace butai::test::trees
