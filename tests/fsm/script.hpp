// An owner that writes down every callback, and a shorthand for charts that use it.
#pragma once

#include <string>
#include <utility>

#include "butai/fsm.hpp"

namespace butai::test {

inline constexpr float kTick = 1.0f / 60;

struct Actor {
  std::string log;
  bool flag = false;
  int hp = 10;

  void Note(const std::string& entry) { log += (log.empty() ? "" : " ") + entry; }
  /// The entries since the last call.
  std::string Take() { return std::exchange(log, {}); }
  [[nodiscard]] bool IsDead() const { return hp <= 0; }
};

enum class Mind { A, A1, A2, B, B1, B2, C, Alive, Idle, Stagger, Die };

using Builder = ChartBuilder<Actor, Mind>;
using Brain = StateMachine<Actor, Mind>;

/// Adds a state that notes +name on entry, -name on exit, <name when suspended and >name when resumed.
inline fsm::StateBuilder<Actor, Mind> Noted(Builder& chart, Mind id, const std::string& name) {
  const auto note = [&](char sign) { return [entry = sign + name](Actor& actor) { actor.Note(entry); }; };
  return chart.Add(id, name).Enter(note('+')).Exit(note('-')).Suspend(note('<')).Resume(note('>'));
}

inline bool Ever(const Actor& /*actor*/) { return true; }

/// An actor with a started machine and an empty log.
struct Running : Actor {
  explicit Running(const StateChart<Actor, Mind>& chart) : brain(chart) {
    brain.Start(*this);
    log.clear();
  }
  /// Updates, and returns what was noted.
  std::string Tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) brain.Update(*this, kTick);
    return Take();
  }
  template <class Event>
  bool Send(const Event& event) {
    return brain.Send(*this, event);
  }

  Brain brain;
};

}  // namespace butai::test
