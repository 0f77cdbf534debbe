#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "surface_tile.hpp"

namespace butai::nav::detail {

class AgentMap;

/// A profile, rounded. Agents with one key share their tables.
struct ProfileKey {
  /// An agent whose radius is more cells than this fits nowhere. Eroding for it would take minutes.
  static constexpr int kMaxCells = 64;

  /// In kCellUnits.
  int radius = 0;
  Height height = 0;
  Height step = 0;
  LinkKinds links;

  /// Reports misuse for a size that makes no sense.
  static ProfileKey Of(const AgentProfile& agent, const SurfaceOptions& options);
  /// The cells that the radius reaches, rounded up.
  [[nodiscard]] int Cells() const { return (radius + kCellUnits - 1) / kCellUnits; }
  bool operator==(const ProfileKey&) const = default;
};

struct GameLink {
  LinkId id = 0;
  Link link;
  bool isEnabled = true;
};

/// What the tables of every profile are built from.
struct SurfaceContent {
  /// The cells that one revision changed.
  struct Change {
    std::uint64_t revision;
    Block cells;
  };

  SurfaceLayout layout;
  /// By tile. An edit may be null.
  std::vector<std::shared_ptr<const FloorTile>> floors;
  std::vector<std::shared_ptr<const TileEdits>> edits;
  /// By id.
  std::vector<GameLink> links;
  std::uint64_t revision = 1;
  /// All the changes that came after revision `changesSince`. Older tables are built again from nothing.
  std::vector<Change> changes;
  std::uint64_t changesSince = 1;
};

/// What a Surface holds: its content, and the tables in use. Callers have checked the arguments of edits.
class SurfaceData {
 public:
  SurfaceData() = default;
  SurfaceData(const SurfaceData& other);
  SurfaceData& operator=(const SurfaceData&) = delete;

  static const SurfaceData& Of(const Surface& surface) { return *surface.data_; }

  [[nodiscard]] const SurfaceContent& Content() const { return content_; }
  [[nodiscard]] collision::Aabb Bounds() const;
  [[nodiscard]] std::uint64_t Hash() const;

  /// The tables for a profile, up to date. Any number of threads may call it at once.
  [[nodiscard]] const std::shared_ptr<const AgentMap>& GetAgentMap(const ProfileKey& key) const {
    for (const Slot* slot = first_.load(std::memory_order_acquire); slot != nullptr; slot = slot->next) {
      if (slot->key == key && slot->revision.load(std::memory_order_acquire) == content_.revision) return slot->map;
    }
    return UpdateAgentMap(key);
  }
  [[nodiscard]] const std::shared_ptr<const AgentMap>& GetAgentMap(const AgentProfile& agent) const {
    return GetAgentMap(ProfileKey::Of(agent, content_.layout.options));
  }

  // surface_bake.cpp
  BakeResult Bake(const Geometry& geometry, const SurfaceOptions& options);
  BakeResult Rebake(const Geometry& geometry, const collision::Aabb& changed);

  // surface_data.cpp. Those that take an id return false if there is no such thing.
  void SetCost(const collision::Shape& area, std::uint8_t cost);
  ObstacleId AddObstacle(Geometry geometry);
  bool MoveObstacle(ObstacleId id, Geometry geometry);
  bool RemoveObstacle(ObstacleId id);
  LinkId AddLink(const Link& link);
  bool SetLinkEnabled(LinkId id, bool enabled);
  bool RemoveLink(LinkId id);

 private:
  // Readers walk this list without a lock, so slots are only ever added.
  struct Slot {
    ProfileKey key;
    std::shared_ptr<const AgentMap> map;
    std::atomic<std::uint64_t> revision{0};
    const Slot* next = nullptr;
  };
  struct CostArea {
    collision::Shape shape;
    std::uint8_t cost;
  };
  struct Obstacle {
    ObstacleId id;
    std::shared_ptr<const Geometry> geometry;
    collision::Aabb bounds;
  };

  const std::shared_ptr<const AgentMap>& UpdateAgentMap(const ProfileKey& key) const;
  Slot& AddSlot(const ProfileKey& key) const;
  void RecordChange(const Block& cells);
  [[nodiscard]] TileEdits EditsOf(std::size_t tile) const;
  bool StoreEdits(std::size_t tile, TileEdits edits);
  void PaintCost(const CostArea& area, std::size_t tile, TileEdits& edits) const;
  void RepaintCosts(std::size_t tile);
  void ReplaceSpans(const Obstacle& obstacle, const collision::Aabb& before);

  SurfaceContent content_;
  float lowest_ = 0;
  float highest_ = 0;
  std::vector<CostArea> costAreas_;
  std::vector<Obstacle> obstacles_;  // By id.
  std::uint32_t lastId_ = 0;

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Slot>> slots_;
  mutable std::atomic<const Slot*> first_{nullptr};
};

}  // namespace butai::nav::detail
