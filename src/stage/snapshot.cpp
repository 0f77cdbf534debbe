#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/stage/cell_map.hpp"
#include "stage/engine.hpp"
#include "stage/inspect.hpp"

namespace butai {
namespace {

void RefuseDuringHook(const detail::Engine& engine) {
  if (engine.isBusy) ReportMisuse("A snapshot can't be saved or restored from a hook or a scene. Do it between ticks.");
}

template <class T>
std::size_t BytesOf(const std::vector<T>& values) {
  return values.capacity() * sizeof(T);
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::size_t Snapshot::Bytes() const {
  if (!world_) return 0;
  std::size_t bytes = sizeof(detail::World) + BytesOf(world_->records) + BytesOf(world_->earlierTransforms) +
                      BytesOf(world_->order) + BytesOf(world_->events) + BytesOf(world_->contacts);
  bytes += BytesOf(world_->navigation.courses) + BytesOf(world_->navigation.router.GetPlanner().GetPaths().turns);
  for (const detail::SlotPool& pool : world_->pools) bytes += pool.Bytes();
  for (const auto& group : world_->groups) bytes += BytesOf(group.second);
  for (const detail::Datum& datum : world_->data) bytes += datum.Type().size;
  return bytes;
}

std::map<const void*, std::size_t> detail::SharedBlocksOf(const Stage& stage) {
  constexpr std::size_t kBytesPerCell = 8;  // Of a flow field or a search, and about that of a grid.
  const World& world = Access::EngineOf(stage).world;
  std::map<const void*, std::size_t> blocks;
  std::size_t largest = 0;
  for (const ObjectKey key : world.navigation.maps) {
    const CellMap* map = stage.Find(Handle<CellMap>(key));
    if (map == nullptr) continue;
    blocks[&map->GetGrid()] = kBytesPerCell * map->Width() * map->Height();
    largest = std::max(largest, blocks[&map->GetGrid()]);
  }
  for (const navigation::SharedGoal& goal : world.navigation.router.GetSharedGoals().All()) {
    for (const navigation::Field& field : goal.fields) blocks[field.flow.get()] = largest;
  }
  blocks[world.navigation.router.GetPlanner().UnfinishedSearch()] = largest;
  blocks.erase(nullptr);
  return blocks;
}

void Stage::TakeSnapshot(Snapshot& snapshot) const {
  RefuseDuringHook(*engine_);
  if (!snapshot.world_) snapshot.world_ = std::make_unique<detail::World>();
  *snapshot.world_ = engine_->world;
}

void Stage::RestoreSnapshot(const Snapshot& snapshot) {
  RefuseDuringHook(*engine_);
  if (!snapshot.world_) ReportMisuse("This snapshot is empty. Fill it with Stage::TakeSnapshot first.");
  detail::World& world = engine_->world;
  world = *snapshot.world_;
  for (const detail::ObjectKey key : world.order) {
    detail::Record& record = world.records[key.slot];
    const detail::StoredType& type = *record.layout->objectType;
    record.object = static_cast<GameObject*>(type.asMember(world.pools[type.index].At(key.slot)));
    detail::Access::Attach(*record.object, *this, key.slot);
    for (const detail::StoredType* behaviour : record.layout->behaviours) {
      detail::Access::Attach(*detail::FindBehaviour(world, key.slot, *behaviour), *this, key.slot);
    }
  }
  engine_->rosters.isStale = true;
  engine_->colliders.Invalidate();
}

}  // namespace butai
