// An owner that writes down the starts and ends of nodes, and whose tasks and conditions a test sets.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "butai/bt.hpp"

namespace butai::test::trees {

inline constexpr float kTick = 1.0f / 60;
using bt::Result;

struct Actor {
  std::string log;
  std::array<bool, 4> is{};
  std::array<float, 4> score{};
  std::array<Result, 4> result{};
  TreeRunner<Actor> runner;

  void Note(const std::string& entry) { log += (log.empty() ? "" : " ") + entry; }
  /// Updates, and returns what was noted.
  std::string Tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) runner.Update(*this, kTick);
    return std::exchange(log, {});
  }
};

using Builder = TreeBuilder<Actor>;
using Node = Builder::Node;

inline Actor ActorWith(const BehaviourTree<Actor>& tree) { return {.runner = tree}; }

/// Notes +name at its start, and at its end =name, -name or !name for success, failure or an abort.
inline Node Noted(const std::string& name, Node node) {
  return node.OnStart([=](Actor& a) { a.Note("+" + name); }).OnEnd([=](Actor& a, Result end) {
    a.Note(" =-!"[static_cast<int>(end)] + name);
  });
}
/// Is named a to d, and returns that place of `result`.
inline Node Task(Builder& tree, int index) {
  const std::string name(1, static_cast<char>('a' + index));
  return Noted(name, tree.Do(name, [=](Actor& a) { return a.result[index]; }));
}
inline auto Is(int index) {
  return [=](const Actor& a) { return a.is[index]; };
}
inline auto ScoreAt(int index) {
  return [=](const Actor& a) { return a.score[index]; };
}

}  // namespace butai::test::trees
