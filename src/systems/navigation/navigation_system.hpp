#pragma once

#include <vector>

#include "link_traffic.hpp"
#include "map_table.hpp"
#include "navigation/agent_progress.hpp"
#include "obstacle_watcher.hpp"
#include "platform/large_vector.hpp"
#include "router.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct NavigationState {
  std::vector<ObjectKey> maps;                            // Cell maps and surfaces, in order of creation.
  platform::LargeVector<navigation::NavAgent> navAgents;  // By slot, as are the next two.
  platform::LargeVector<AgentProgress> progress;
  LazyArray<AgentRareState> rare;
  navigation::Router router;
  std::vector<navigation::LinkTurn> linkTurns;

  [[nodiscard]] std::size_t HeapBytes() const {
    return HeapBytesOf(navAgents) + HeapBytesOf(progress) + rare.HeapBytes() +
           HeapBytesOf(router.GetPlanner().GetPaths().corners);
  }
};

// Turns each agent's goal into a point to steer at, and clears the goal.
class NavigationSystem final : public StatefulSystem<NavigationState> {
 public:
  explicit NavigationSystem(Engine& engine) : StatefulSystem(engine, "navigation") {}

  [[nodiscard]] const MapTable& Maps() const { return maps_; }
  [[nodiscard]] ObstacleWatcher& Obstacles() { return obstacles_; }

  void Step() override;
  void OnComponentAdded(Slot slot, const StoredType& type) override;
  void BeginTick() override { obstacles_.BeginTick(); }
  void OnObjectChanged(Slot slot) override { obstacles_.OnObjectChanged(slot); }
  void OnRestored() override { obstacles_.Reset(); }
  void OnSceneEnded() override {
    GetState() = {};
    obstacles_.Reset();
  }
  void Draw(DrawList& list) const override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;
  void Describe(Fields& fields) const override;
  void ListSharedBlocks(SharedBlocks& blocks) const override;

 private:
  void UpdateMaps();

  MapTable maps_;
  ObstacleWatcher obstacles_;
  std::vector<navigation::LinkRequest> linkRequests_;
  navigation::Router::Scratch scratch_;
};

}  // namespace butai::detail
