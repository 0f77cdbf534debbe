// The scenes, places, states and transitions that a playtest has reached.
#pragma once

#include <map>
#include <set>

#include "butai/bt/tree.hpp"
#include "messages.hpp"

namespace butai::playtest {

// A worker's.
class CoverageRecorder {
 public:
  void OnSceneBuilt(const Stage& stage);
  void OnPlayerAt(const Stage& stage, Vec3 place);
  // Returns a feature for the change.
  Feature OnMachineChange(const GameObject& owner, const fsm::Machine& machine, const fsm::Change& change);
  // The same for a node that has a name, which counts as a state.
  Feature OnNodeChange(const GameObject& owner, const bt::Tree& tree, const bt::Change& change);
  // What has been added since the last call.
  Coverage TakeNew();

 private:
  struct KnownChart {
    ChartCoverage coverage;
    std::vector<std::size_t> partOf;  // For each transition of a chart, or each node of a tree.
    bool isChanged = true;

    void Seal();
    void Reach(std::size_t part);
  };
  struct KnownScene {
    std::set<std::array<int, 2>> cells;
    SceneCoverage added;
    bool isChanged = true;
  };

  static KnownChart Introduce(std::string_view owner, const fsm::Chart& chart);
  static KnownChart Introduce(std::string_view owner, const bt::Tree& tree);

  std::map<std::pair<TypeId, const void*>, KnownChart> charts_;  // By the owner's class, and the chart or tree.
  std::map<std::string, KnownScene, std::less<>> scenes_;
};

// All the workers' together.
struct TotalCoverage {
  struct Scene {
    std::set<std::array<int, 2>> cells;
    std::vector<std::array<Vec2, 2>> walls;
  };
  struct Count {
    std::size_t reached = 0;
    std::size_t total = 0;
  };

  void Add(const Coverage& coverage);
  [[nodiscard]] Count States() const;
  [[nodiscard]] Count Transitions() const;

  std::map<std::pair<std::string, std::uint64_t>, ChartCoverage> charts;
  std::map<std::string, Scene> scenes;
};

}  // namespace butai::playtest
