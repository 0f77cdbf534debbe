// Times a tree of 15 nodes against hand-written code that makes the same decisions, and counts allocations.
// Exits with 1 if the two disagree, or if the tree allocates.
#include <algorithm>
#include <butai/bt.hpp>
#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

#include "../common/measure.hpp"
#include "../fsm/allocations.hpp"

namespace {

using butai::bt::Result;

constexpr float kTick = 1.0f / 60;
constexpr int kAimTicks = 36;
constexpr int kReloadTicks = 60;
constexpr int kRestTicks = 30;

struct Point {
  float x = 0;
  float z = 0;
  bool operator==(const Point&) const = default;
};

struct Archer {
  Point at;
  Point post;
  const Point* player = nullptr;
  int arrows = 3;
  int shots = 0;

  [[nodiscard]] float DistanceTo(Point p) const {
    return std::sqrt((p.x - at.x) * (p.x - at.x) + (p.z - at.z) * (p.z - at.z));
  }
  [[nodiscard]] bool IsCrowded() const { return DistanceTo(*player) < 3; }
  [[nodiscard]] bool HasShot() const { return DistanceTo(*player) < 8; }
  [[nodiscard]] bool Sees() const { return DistanceTo(*player) < 14; }
  void Step(Point toward, float speed) {
    const float step = speed * kTick / std::max(DistanceTo(toward), 0.01f);
    at = {at.x + (toward.x - at.x) * step, at.z + (toward.z - at.z) * step};
  }
  void BackOff() { Step(*player, -3); }
  void CloseIn() { Step(*player, 3); }
  void Shoot() { ++shots; }
  Result Walk() {
    Step(post, 2);
    if (DistanceTo(post) > 0.1f) return Result::Running;
    post.x = -post.x;
    return Result::Succeeded;
  }
};

// `call` turns a pointer to a member into the callback to use.
template <class Call>
void Write(butai::TreeBuilder<Archer>& tree, Call call) {
  tree.Selector({
      tree.While("too close", call.template operator()<&Archer::IsCrowded>(),
                 tree.Run("Back off", call.template operator()<&Archer::BackOff>())),
      tree.While("clear shot", call.template operator()<&Archer::HasShot>(),
                 tree.Repeat(tree.Sequence({tree.Wait("Aim", kAimTicks * kTick),
                                            tree.Do("Shoot", call.template operator()<&Archer::Shoot>()),
                                            tree.Wait("Reload", kReloadTicks * kTick)}))),
      tree.While("sees", call.template operator()<&Archer::Sees>(),
                 tree.Run("Close in", call.template operator()<&Archer::CloseIn>())),
      tree.Repeat(tree.Sequence(
          {tree.Do("Walk", call.template operator()<&Archer::Walk>()), tree.Wait("Rest", kRestTicks * kTick)})),
  });
}

const butai::BehaviourTree kOfMembers([](butai::TreeBuilder<Archer>& tree) {
  Write(tree, []<auto Member>() { return Member; });
});
const butai::BehaviourTree kOfLambdas([](butai::TreeBuilder<Archer>& tree) {
  Write(tree, []<auto Member>() { return [](Archer& archer) { return (archer.*Member)(); }; });
});

struct ByTree : Archer {
  butai::TreeRunner<Archer> runner;

  void Update() { runner.Update(*this, kTick); }
};

struct ByHand : Archer {
  enum class Task : std::uint8_t { Other, Aim, Reload, Walk, Rest };
  Task task = Task::Other;
  int ticks = 0;

  void Begin(Task next) {
    task = next;
    ticks = 0;
  }
  void Update() {
    ++ticks;
    if (IsCrowded()) {
      task = Task::Other;
      BackOff();
    } else if (HasShot()) {
      if (task == Task::Aim && ticks == kAimTicks) {
        Shoot();
        Begin(Task::Reload);
      } else if (task != Task::Aim && (task != Task::Reload || ticks == kReloadTicks)) {
        Begin(Task::Aim);
      }
    } else if (Sees()) {
      task = Task::Other;
      CloseIn();
    } else {
      if (task != Task::Rest || ticks == kRestTicks) task = Task::Walk;
      if (task == Task::Walk && Walk() == Result::Succeeded) Begin(Task::Rest);
    }
  }
};

template <class Archers>
double PlaySecond(Archers& archers) {
  return bench::Microseconds([&] {
    for (int tick = 0; tick < 60; ++tick) {
      for (auto& archer : archers) archer.Update();
    }
  });
}

bool Compare(const char* title, const butai::BehaviourTree<Archer>& tree, int count, int seconds) {
  Point player;
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 4000) / 100 - 20; };
  std::vector<ByHand> byHand;
  std::vector<ByTree> byTree;
  for (int i = 0; i < count; ++i) {
    const Point at{coordinate(), coordinate()};
    const Archer archer{at, {coordinate(), at.z}, &player};
    byHand.push_back({archer});
    byTree.push_back({archer, tree});
  }
  const long allocatedBefore = AllocationCount();
  double hand = 0;
  double trees = 0;
  for (int second = 0; second < seconds; ++second) {
    if (second % 2 == 0) player = {coordinate(), coordinate()};
    hand += PlaySecond(byHand);
    trees += PlaySecond(byTree);
  }
  const long allocations = AllocationCount() - allocatedBefore;
  const bool agree = std::equal(byHand.begin(), byHand.end(), byTree.begin(),
                                [](const Archer& a, const Archer& b) { return a.at == b.at && a.shots == b.shots; });
  const double toNanoseconds = 1e3 / (60.0 * seconds * count);
  std::printf("%-17s %7d %10.1f %8.1f %6.2f %11ld%s\n", title, count, hand * toNanoseconds, trees * toNanoseconds,
              trees / hand, allocations, agree ? "" : "  DISAGREE");
  return agree && allocations == 0;
}

}  // namespace

int main() {
  const butai::bt::Tree& tree = kOfMembers;
  std::printf("%zu nodes, %zu bytes an owner\n", tree.Nodes().size(), sizeof(butai::TreeRunner<Archer>));
  std::printf("%-17s %7s %10s %8s %6s %11s\n", "callbacks", "owners", "by hand ns", "tree ns", "ratio", "allocations");
  bool isSound = true;
  for (const int count : {100, 10'000, 100'000}) {
    isSound = Compare("member functions", kOfMembers, count, std::max(400'000 / count, 8)) && isSound;
    isSound = Compare("lambdas", kOfLambdas, count, std::max(400'000 / count, 8)) && isSound;
  }
  return isSound ? 0 : 1;
}
