#include "surface_data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>

#include "agent_map.hpp"
#include "butai/core/misuse.hpp"
#include "tile_baker.hpp"

namespace butai::nav::detail {
namespace {

constexpr std::size_t kMaxChangesKept = 1024;
// An area counts this much larger, in metres, so that a thin patch that lies on a floor marks it.
constexpr float kAreaMargin = 0.02f;

bool Holds(const collision::Shape& shape, Vec3 point) {
  const Vec3 local = Inverse(shape.rotation) * (point - shape.center);
  const auto outside = [&](int axis) { return std::max(std::abs(local[axis]) - shape.halfSize[axis], 0.0f); };
  return Length(Vec3(outside(0), outside(1), outside(2))) <= shape.radius + kAreaMargin;
}

template <class Item>
auto FindById(std::vector<Item>& items, std::uint32_t id) {
  const auto at = std::ranges::lower_bound(items, id, {}, &Item::id);
  return at != items.end() && at->id == id ? at : items.end();
}

}  // namespace

ProfileKey ProfileKey::Of(const AgentProfile& agent, const SurfaceOptions& options) {
  if (!(agent.radius >= 0 && agent.height >= 0 && agent.stepHeight >= 0 &&
        std::isfinite(agent.radius + agent.height))) {
    ReportMisuse("nav: the agent's radius is " + std::to_string(agent.radius) + ", its height is " +
                 std::to_string(agent.height) + " and its step height is " + std::to_string(agent.stepHeight) +
                 ". Give finite numbers of metres, 0 or more.");
  }
  constexpr int kStepsPerCell = 5;
  // More than half a cell, so that no floor at a ledge is free.
  constexpr int kMinSteps = 3;
  constexpr float kMaxRadiusSteps = kStepsPerCell * kMaxCells + 1;
  constexpr float kMaxHeightSteps = 10'000;
  // A size that is over a step only by rounding counts as that step.
  constexpr float kTolerance = 0.002f;
  const float steps = kStepsPerCell / options.cellSize;
  const int radius = std::max(kMinSteps, RoundUp(std::min(agent.radius * steps, kMaxRadiusSteps) - kTolerance));
  const int height = std::max(1, RoundUp(std::min(agent.height * steps / 2, kMaxHeightSteps) - kTolerance));
  const float climb = agent.height > 0 ? std::min(agent.stepHeight, agent.height / 2) : agent.stepHeight;
  const float step = climb >= options.stepHeight
                         ? options.stepHeight
                         : static_cast<float>(RoundDown(2 * climb * steps + kTolerance)) / steps / 2;
  return {radius * (kCellUnits / kStepsPerCell), ToHeight(static_cast<float>(2 * height) / steps), ToHeight(step),
          agent.links};
}

SurfaceData::SurfaceData(const SurfaceData& other)
    : content_(other.content_),
      lowest_(other.lowest_),
      highest_(other.highest_),
      costAreas_(other.costAreas_),
      obstacles_(other.obstacles_),
      lastId_(other.lastId_) {
  // A reader of `other` may be updating its tables.
  const std::lock_guard lock(other.mutex_);
  for (const auto& slot : other.slots_) {
    Slot& copy = AddSlot(slot->key);
    copy.map = slot->map;
    copy.revision = slot->revision.load();
  }
}

SurfaceData::Slot& SurfaceData::AddSlot(const ProfileKey& key) const {
  Slot& slot = *slots_.emplace_back(std::make_unique<Slot>());
  slot.key = key;
  slot.next = first_.load(std::memory_order_relaxed);
  first_.store(&slot, std::memory_order_release);
  return slot;
}

const std::shared_ptr<const AgentMap>& SurfaceData::UpdateAgentMap(const ProfileKey& key) const {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(slots_, [&](const auto& slot) { return slot->key == key; });
  Slot& slot = found != slots_.end() ? **found : AddSlot(key);
  if (slot.revision.load(std::memory_order_relaxed) != content_.revision) {
    slot.map = BuildAgentMap(content_, key, slot.map.get());
    slot.revision.store(content_.revision, std::memory_order_release);
  }
  return slot.map;
}

collision::Aabb SurfaceData::Bounds() const {
  const SurfaceLayout& layout = content_.layout;
  if (layout.TileCount() == 0) return {};
  // Without the outermost cells, which must stay empty.
  const Block cells = layout.AllCells().Grown(-2);
  return {FromGround(layout.CenterOf(cells.low), lowest_), FromGround(layout.CenterOf(cells.high), highest_)};
}

std::uint64_t SurfaceData::Hash() const {
  const SurfaceLayout& layout = content_.layout;
  std::uint64_t hash = 0;
  const auto addFloats = [&](std::initializer_list<float> values) {
    for (const float value : values) hash = MixHash(hash, std::bit_cast<std::int32_t>(value));
  };
  const SurfaceOptions& options = layout.options;
  addFloats({options.cellSize, options.stepHeight, options.maxSlope, options.dropHeight, options.jumpDistance,
             options.jumpHeight, options.linkCost});
  for (std::size_t tile = 0; tile < layout.TileCount(); ++tile) {
    if (content_.floors[tile]->hash == 0) continue;
    const Vec2 corner = layout.CenterOf(layout.CellsOf(tile).low);
    addFloats({corner.x, corner.y});
    const std::uint64_t edits = content_.edits[tile] ? content_.edits[tile]->hash : 0;
    hash = MixHash(hash, static_cast<std::int64_t>(content_.floors[tile]->hash + edits));
  }
  for (const auto& [id, link, isEnabled] : content_.links) {
    if (!isEnabled) continue;
    addFloats({link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z, link.cost});
    hash = MixHash(hash, 2 * static_cast<int>(link.kind) + (link.twoWay ? 1 : 0));
  }
  return hash;
}

void SurfaceData::RecordChange(const Block& cells) {
  ++content_.revision;
  std::vector<SurfaceContent::Change>& changes = content_.changes;
  if (changes.size() == kMaxChangesKept) {
    content_.changesSince = changes[kMaxChangesKept / 2 - 1].revision;
    changes.erase(changes.begin(), changes.begin() + kMaxChangesKept / 2);
  }
  if (!cells.IsEmpty()) changes.push_back({content_.revision, cells});
}

TileEdits SurfaceData::EditsOf(std::size_t tile) const {
  return content_.edits[tile] ? *content_.edits[tile] : TileEdits{};
}

// False if the tile has these edits already.
bool SurfaceData::StoreEdits(std::size_t tile, TileEdits edits) {
  if (std::ranges::all_of(edits.costs, [](std::uint8_t cost) { return cost == 1; })) edits.costs.clear();
  std::shared_ptr<const TileEdits>& stored = content_.edits[tile];
  const bool isEmpty = edits.costs.empty() && edits.obstacles.empty();
  if (stored ? stored->costs == edits.costs && stored->obstacles == edits.obstacles : isEmpty) return false;
  edits.hash = 0;
  for (const std::uint8_t cost : edits.costs) edits.hash = MixHash(edits.hash, cost + 1);
  // A sum, so that the order in which obstacles came doesn't count.
  for (const auto& [column, obstacle, span] : edits.obstacles) {
    edits.hash += MixHash(MixHash(MixHash(column, span.bottom), span.top), span.box.Packed());
  }
  stored = isEmpty ? nullptr : std::make_shared<const TileEdits>(std::move(edits));
  return true;
}

void SurfaceData::PaintCost(const CostArea& area, std::size_t tile, TileEdits& edits) const {
  const SurfaceLayout& layout = content_.layout;
  const FloorTile& floors = *content_.floors[tile];
  const collision::Aabb bounds = collision::Expand(collision::Bounds(area.shape), kAreaMargin);
  const Block cells = layout.CellsUnder(bounds).Within(layout.CellsOf(tile));
  if (cells.IsEmpty()) return;
  edits.costs.resize(floors.floors.size(), 1);
  for (int y = cells.low.y; y <= cells.high.y; ++y) {
    for (int x = cells.low.x; x <= cells.high.x; ++x) {
      const unsigned column = SurfaceLayout::ColumnAt({x, y});
      for (unsigned index = floors.firstFloor[column]; index < floors.firstFloor[column + 1]; ++index) {
        // Anything between the floor and the knees counts.
        const Floor& floor = floors.floors[index];
        const float height = std::clamp(area.shape.center.y, static_cast<float>(floor.Low()) / kHeightsPerMetre,
                                        static_cast<float>(floor.height + layout.step) / kHeightsPerMetre);
        if (Holds(area.shape, FromGround(layout.CenterOf({x, y}), height))) edits.costs[index] = area.cost;
      }
    }
  }
}

void SurfaceData::RepaintCosts(std::size_t tile) {
  TileEdits edits = EditsOf(tile);
  edits.costs.clear();
  for (const CostArea& area : costAreas_) PaintCost(area, tile, edits);
  StoreEdits(tile, std::move(edits));
}

void SurfaceData::SetCost(const collision::Shape& area, std::uint8_t cost) {
  std::erase_if(costAreas_, [&](const CostArea& earlier) { return earlier.shape == area; });
  costAreas_.push_back({area, cost});
  const Block cells = content_.layout.CellsUnder(collision::Expand(collision::Bounds(area), kAreaMargin));
  bool hasChanged = false;
  content_.layout.ForEachTileIn(cells, [&](std::size_t tile) {
    TileEdits edits = EditsOf(tile);
    PaintCost(costAreas_.back(), tile, edits);
    hasChanged = StoreEdits(tile, std::move(edits)) || hasChanged;
  });
  if (hasChanged) RecordChange(cells);
}

// Takes the obstacle's spans out of the box where it was, and adds those of its present geometry.
void SurfaceData::ReplaceSpans(const Obstacle& obstacle, const collision::Aabb& before) {
  const SurfaceLayout& layout = content_.layout;
  const RasterInput input(*obstacle.geometry, layout);
  Rasterizer rasterizer(layout);
  const Block now = layout.CellsUnder(obstacle.bounds).Grown(1);
  for (const Block& cells : {layout.CellsUnder(before).Grown(1), now}) {
    bool hasChanged = false;
    layout.ForEachTileIn(cells, [&](std::size_t tile) {
      TileEdits edits = EditsOf(tile);
      std::erase_if(edits.obstacles, [&](const ObstacleSpan& span) { return span.obstacle == obstacle.id; });
      if (const Block window = now.Within(layout.CellsOf(tile)); !window.IsEmpty()) {
        rasterizer.Begin(window);
        for (std::size_t part = 0; part < input.PartCount(); ++part) rasterizer.Add(input, part);
        rasterizer.Finish();
        for (int y = window.low.y; y <= window.high.y; ++y) {
          for (int x = window.low.x; x <= window.high.x; ++x) {
            ForEachSolid(rasterizer.Column({x, y}), 0, [&](std::span<const Fragment> solid, Height bottom) {
              SolidSpan span{bottom, solid.front().high, {}};
              for (const Fragment& fragment : solid) span.box.Include(fragment.box);
              edits.obstacles.push_back({SurfaceLayout::ColumnAt({x, y}), obstacle.id, span});
            });
          }
        }
      }
      std::ranges::sort(edits.obstacles, {},
                        [](const ObstacleSpan& s) { return std::tuple(s.column, s.obstacle, s.span.top); });
      hasChanged = StoreEdits(tile, std::move(edits)) || hasChanged;
    });
    if (hasChanged) RecordChange(cells);
    // The first pass has stored the new spans of the tiles that both boxes touch.
    if (hasChanged && !now.IsEmpty()) RecordChange(now);
  }
}

ObstacleId SurfaceData::AddObstacle(Geometry geometry) {
  obstacles_.push_back({++lastId_, std::make_shared<const Geometry>(), BoundsOf({})});
  MoveObstacle(lastId_, std::move(geometry));
  return lastId_;
}

bool SurfaceData::MoveObstacle(ObstacleId id, Geometry geometry) {
  const auto obstacle = FindById(obstacles_, id);
  if (obstacle == obstacles_.end()) return false;
  const collision::Aabb before = std::exchange(obstacle->bounds, BoundsOf(geometry));
  obstacle->geometry = std::make_shared<const Geometry>(std::move(geometry));
  ReplaceSpans(*obstacle, before);
  return true;
}

bool SurfaceData::RemoveObstacle(ObstacleId id) {
  if (!MoveObstacle(id, {})) return false;
  obstacles_.erase(FindById(obstacles_, id));
  return true;
}

LinkId SurfaceData::AddLink(const Link& link) {
  content_.links.push_back({++lastId_, link});
  RecordChange({});
  return lastId_;
}

bool SurfaceData::SetLinkEnabled(LinkId id, bool enabled) {
  const auto link = FindById(content_.links, id);
  if (link == content_.links.end()) return false;
  if (std::exchange(link->isEnabled, enabled) != enabled) RecordChange({});
  return true;
}

bool SurfaceData::RemoveLink(LinkId id) {
  if (!SetLinkEnabled(id, false)) return false;
  content_.links.erase(FindById(content_.links, id));
  return true;
}

}  // namespace butai::nav::detail
