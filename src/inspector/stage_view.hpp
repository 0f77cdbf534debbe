// Reads a stage into the plain data that the inspector's windows show.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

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

struct MachineDetails {
  const fsm::Machine* machine;
  /// Oldest first.
  std::vector<TimedChange> changes;
};

struct ObjectDetails {
  std::vector<Section> sections{};
  std::vector<MachineDetails> machines{};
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
