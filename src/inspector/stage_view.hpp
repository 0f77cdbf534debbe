// Reads a stage into the plain data that the inspector's windows show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "butai/combat/fight.hpp"
#include "butai/stage/stage.hpp"
#include "transition_log.hpp"

namespace butai::inspector {

using ObjectId = std::uint32_t;

/// Good until the stage next steps or is restored.
struct ObjectSummary {
  ObjectId id = 0;
  std::string_view name{}, state{};
  /// Where it can be clicked, and where it is outlined. One with no size can be chosen only from the list.
  collision::Shape shape{};
  const GameObject* object = nullptr;
};

struct Field {
  std::string name, value;
};

/// The object's own described fields, or one component's.
struct Section {
  std::string title;
  std::vector<Field> fields;
};

/// A transition of a machine, or a start or an end of a tree's node.
struct LogLine {
  std::int64_t tick = 0;
  std::string text{};
  std::string cause{};
  bt::NodeIndex node = bt::kNoNode;
  bt::Result result = bt::Result::Running;
};

/// "starts", "succeeded", "failed" or "aborted".
std::string_view WordFor(bt::Result result);

struct DecisionDetails {
  /// One of these is null.
  const fsm::Machine* machine = nullptr;
  const bt::Runner* runner = nullptr;
  /// Oldest first.
  std::vector<LogLine> log{};
  std::vector<bt::Scoring> scores{};
};

/// The ticks that a fighter spent in one phase of a move.
struct MovePhase {
  std::int64_t first = 0;
  std::int64_t last = 0;
  combat::Phase phase = combat::Phase::WindUp;
  std::string path{};
};

struct ObjectDetails {
  std::vector<Section> sections{};
  std::vector<DecisionDetails> decisions{};
  /// Oldest first.
  std::vector<MovePhase> movePhases{};
  /// Why its agent is Unreachable or Stuck; otherwise empty.
  std::string problem{};
};

struct PhaseTime {
  std::string_view name;
  double milliseconds;
};

/// Replaces `objects` with every living object.
void ListObjects(const Stage& stage, std::vector<ObjectSummary>& objects);
ObjectDetails DescribeObject(const GameObject& object, const TransitionLog& log);
/// Moves `phases` a little toward the last tick's times, so that they are steady enough to read.
void UpdatePhaseTimes(const Stage& stage, std::vector<PhaseTime>& phases);

}  // namespace butai::inspector
