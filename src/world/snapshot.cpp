#include "butai/core/misuse.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai {

struct detail::SnapshotData {
  World world;
  std::vector<std::any> systemStates;  // In the order of the systems.
  std::size_t systemBytes = 0;
};

namespace {

void RefuseDuringHook(const detail::Engine& engine) {
  if (engine.isInHook) {
    ReportMisuse("A snapshot can't be saved or restored from a hook or a scene. Do it between ticks.");
  }
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

std::size_t Snapshot::Bytes() const {
  using detail::HeapBytesOf;
  if (!data_) return 0;
  const detail::World& world = data_->world;
  std::size_t bytes = sizeof(*data_) + data_->systemBytes + HeapBytesOf(world.records) +
                      HeapBytesOf(world.previousTransforms) + HeapBytesOf(world.order) + HeapBytesOf(world.events);
  for (const detail::SlotPool& pool : world.pools) bytes += pool.Bytes();
  for (const auto& group : world.groups) bytes += HeapBytesOf(group.second);
  for (const detail::DataValue& value : world.data) bytes += value.Type().size;
  return bytes;
}

detail::SharedBlocks detail::SharedBlocksOf(const Stage& stage) {
  SharedBlocks blocks;
  for (const auto& system : Access::EngineOf(stage).Systems()) system->ListSharedBlocks(blocks);
  return blocks;
}

void Stage::TakeSnapshot(Snapshot& snapshot) const {
  RefuseDuringHook(*engine_);
  if (!snapshot.data_) snapshot.data_ = std::make_unique<detail::SnapshotData>();
  detail::SnapshotData& data = *snapshot.data_;
  data.world = engine_->world;
  const auto systems = engine_->Systems();
  data.systemStates.resize(systems.size());
  data.systemBytes = 0;
  for (std::size_t i = 0; i < systems.size(); ++i) data.systemBytes += systems[i]->Save(data.systemStates[i]);
}

void Stage::RestoreSnapshot(const Snapshot& snapshot) {
  RefuseDuringHook(*engine_);
  if (!snapshot.data_) ReportMisuse("This snapshot is empty. Fill it with Stage::TakeSnapshot first.");
  const detail::SnapshotData& data = *snapshot.data_;
  const auto systems = engine_->Systems();
  if (data.systemStates.size() != systems.size()) {
    ReportMisuse("This snapshot is of a stage with other systems. Add the same systems to both stages.");
  }
  detail::World& world = engine_->world;
  world = data.world;
  world.stage = this;
  for (const detail::ObjectKey key : world.order) {
    detail::ObjectRecord& record = world.records[key.slot];
    const detail::StoredType& type = *record.archetype->objectType;
    record.object = static_cast<GameObject*>(type.asMember(world.pools[type.index].At(key.slot)));
    detail::Access::Attach(*record.object, *this, key.slot);
    for (const detail::StoredType* behaviour : record.archetype->behaviours) {
      detail::Access::Attach(*world.FindBehaviour(key.slot, *behaviour), *this, key.slot);
    }
  }
  for (std::size_t i = 0; i < systems.size(); ++i) systems[i]->Restore(data.systemStates[i]);
  engine_->MarkStructureChanged();
  engine_->Notify(&detail::System::OnRestored);
}

}  // namespace butai
