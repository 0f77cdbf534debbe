// What the inspector needs of a running game, as plain data. Header-only, and free of SDL and ImGui.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/draw/draw_list.hpp"
#include "butai/fsm/machine.hpp"

namespace butai::inspector {

/// An object's id in the trace.
using ObjectId = std::uint64_t;

/// The text lasts until the game next steps or seeks.
struct ObjectSummary {
  ObjectId id = 0;
  std::string_view name{}, state{};
  /// Where it can be clicked, and where it is outlined. One with no size can be chosen only from the list.
  collision::Shape shape{};
};

struct Field {
  std::string name, value;
};

/// The object's own described fields, or one component's.
struct Section {
  std::string title;
  std::vector<Field> fields;
};

struct TimedChange {
  std::int64_t tick;
  fsm::Change change;
};

struct MachineDetails {
  const fsm::Machine* machine;
  /// Oldest first, and none after the present tick.
  std::vector<TimedChange> changes;
};

struct ObjectDetails {
  std::vector<Section> sections{};
  std::vector<MachineDetails> machines{};
  /// Why its agent is Unreachable or Stuck, as a sentence; otherwise empty.
  std::string trouble{};
};

enum class Overlay { Routes, FlowFields, Costs, Colliders, Contacts, Forces };
inline constexpr int kOverlayCount = 6;

struct PhaseTime {
  std::string_view name;
  double milliseconds;
};

/// The ticks that can be sought, and the one that is shown.
struct Timeline {
  std::int64_t oldest = 0, present = 0, newest = 0;
  double tickSeconds = 1.0 / 60;
};

class Subject {
 public:
  virtual ~Subject() = default;

  /// Appends every living object.
  virtual void ListObjects(std::vector<ObjectSummary>& objects) = 0;
  /// Asked only of a living object.
  virtual ObjectDetails Describe(ObjectId id) = 0;
  /// For one object, or for all near the list's camera if `only` is null.
  virtual void DrawOverlay(Overlay overlay, const ObjectSummary* only, DrawList& list) = 0;
  /// Of recent ticks, in the order in which the phases run.
  virtual std::vector<PhaseTime> PhaseTimes() = 0;

  virtual Timeline GetTimeline() = 0;
  /// Makes a tick of the timeline the present. Later ticks are kept until the game next steps.
  virtual void Seek(std::int64_t tick) = 0;
};

}  // namespace butai::inspector
