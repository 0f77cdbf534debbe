// Watches a stage for the faults that don't stop it.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "butai/bt/tree.hpp"
#include "messages.hpp"

namespace butai::playtest {

// An incident at the present tick. The object may be null.
Incident MakeIncident(Fault kind, const Stage& stage, const GameObject* object, std::string cause, std::string message);
// With each number as "#", so that it is the same for all the objects of a class.
std::string WithoutNumbers(std::string_view text);

// Its verdicts depend only on the run so far, so it is copied with each snapshot.
class Monitor {
 public:
  // Each adds what it finds to `incidents`.
  void AfterTick(const Stage& stage, const GameObject* player, std::vector<Incident>& incidents);
  void OnMachineChange(const GameObject& owner, const fsm::Machine& machine, const fsm::Change& change,
                       std::vector<Incident>& incidents);
  void OnNodeChange(const GameObject& owner, const bt::Tree& tree, const bt::Change& change,
                    std::vector<Incident>& incidents);
  static void FindNonFinite(const Stage& stage, std::vector<Incident>& incidents);

  // The objects that the scene was built with have these ids.
  [[nodiscard]] std::uint32_t FirstBuiltId() const { return firstBuiltId_; }
  [[nodiscard]] std::uint32_t LastBuiltId() const { return lastBuiltId_; }
  [[nodiscard]] std::int64_t SceneTick(const Stage& stage) const { return stage.TickCount() - sceneStart_; }
  [[nodiscard]] float SecondsStuck(const GameObject& object) const;
  [[nodiscard]] bool HasFallenOut(const GameObject& object) const;
  [[nodiscard]] std::size_t HeapBytes() const { return tracks_.capacity() * sizeof(Track); }

 private:
  // A character, as of the last sample.
  struct Track {
    std::uint32_t id = 0;
    Vec3 position{};
    Vec3 dropPoint{};  // Where it was last at the height of its last ground.
    Handle<> ground{};
    bool isFallAllowed = false;
    bool hasFallenOut = false;
    float secondsInWall = 0;
    float secondsStuck = 0;
  };
  // The latest run of quick changes of a machine or a tree.
  struct QuickChanges {
    std::int64_t lastTick = 0;
    int count = 0;
  };
  class Sample;

  // True once, as the run gets too long.
  bool CountQuickChange(const GameObject& owner, const void* source, int region);
  [[nodiscard]] const Track* FindTrack(const GameObject& object) const;

  std::uint64_t sceneSerial_ = 0;
  std::int64_t sceneStart_ = 0;
  std::uint32_t firstBuiltId_ = 0;
  std::uint32_t lastBuiltId_ = 0;
  std::vector<Track> tracks_;  // By slot.
  std::map<std::tuple<std::uint32_t, const void*, int>, QuickChanges>
      quickChanges_;  // By object, chart or tree, and region.
};

}  // namespace butai::playtest
