#pragma once

#include <vector>

#include "link_traffic.hpp"
#include "map_table.hpp"
#include "navigation/agent_progress.hpp"
#include "platform/large_vector.hpp"
#include "router.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct NavigationState {
  std::vector<ObjectKey> maps;                  // Cell maps and surfaces, in order of creation.
  platform::LargeVector<navigation::NavAgent> navAgents;  // By slot, as are the next two.
  platform::LargeVector<AgentProgress> progress;
  std::vector<AgentRareState> rare;
  navigation::Router router;
  std::vector<navigation::LinkTurn> linkTurns;

  [[nodiscard]] std::size_t HeapBytes() const {
    return HeapBytesOf(navAgents) + HeapBytesOf(progress) + HeapBytesOf(rare) + HeapBytesOf(router.GetPlanner().GetPaths().corners);
  }
};

// Turns each agent's goal into a point to steer at, and clears the goal.
class NavigationSystem final : public StatefulSystem<NavigationState> {
 public:
  explicit NavigationSystem(Engine& engine) : StatefulSystem(engine, "navigation") {}

  [[nodiscard]] const MapTable& Maps() const { return maps_; }

  void Step() override;
  void OnComponentAdded(Slot slot, const StoredType& type) override;
  void OnSceneEnded() override { GetState() = {}; }
  void Draw(DrawList& list) const override;
  [[nodiscard]] std::vector<Overlay> Overlays() const override;
  void Describe(Fields& fields) const override;
  void ListSharedBlocks(SharedBlocks& blocks) const override;

 private:
  void UpdateMaps();

  MapTable maps_;
  std::vector<navigation::LinkRequest> linkRequests_;
  navigation::Router::Scratch scratch_;
};

}  // namespace butai::detail
