#include "world/engine.hpp"

#include <atomic>

#include "butai/core/misuse.hpp"

namespace butai::detail {

Engine::Engine(Stage& owner, StageOptions stageOptions)
    : stage(owner), options(std::move(stageOptions)), jobs(options.threads) {
  if (options.ticksPerSecond < 1 || options.threads < 1) {
    ReportMisuse("A stage needs ticksPerSecond and threads of 1 or more. Leave them out for 60 and 1.");
  }
  world.stage = &owner;
  world.seed = options.seed;
  world.ticksPerSecond = options.ticksPerSecond;
  world.random = Random(options.seed);
  WatchWrites<Transform>();
}

Engine::~Engine() = default;

std::size_t Engine::NextSystemIndex() {
  static std::atomic<std::size_t> next{0};
  return next++;
}

void Engine::Register(std::size_t index, std::unique_ptr<System> system) {
  if (index >= systemsByIndex_.size()) systemsByIndex_.resize(index + 1);
  systemsByIndex_[index] = systems_.emplace_back(std::move(system)).get();
}

const std::vector<Slot>& Engine::SlotsWith(const StoredType& type) {
  SlotList& list = slotLists_[type.index];
  if (std::exchange(list.version, structureVersion_) == structureVersion_) return list.slots;
  list.slots.clear();
  if (type.index < world.pools.size()) world.pools[type.index].ListSlots(list.slots);
  return list.slots;
}

Hooks Engine::HooksInUse() {
  if (std::exchange(hooksVersion_, structureVersion_) == structureVersion_) return hooksInUse_;
  hooksInUse_ = 0;
  for (const ObjectRecord& record : world.records) hooksInUse_ |= record.hooks;
  return hooksInUse_;
}

}  // namespace butai::detail
