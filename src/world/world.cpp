#include "world/world.hpp"

#include <algorithm>

namespace butai::detail {

constinit const SlotPool kEmptyPool;

std::vector<ObjectKey>::const_iterator LowerBoundOfId(const std::vector<ObjectKey>& keys, std::uint32_t id) {
  return std::partition_point(keys.begin(), keys.end(), [&](ObjectKey key) { return key.id < id; });
}

bool ContainsId(const std::vector<ObjectKey>& keys, std::uint32_t id) {
  const auto place = LowerBoundOfId(keys, id);
  return place != keys.end() && place->id == id;
}

SlotPool& World::PoolFor(const StoredType& type) {
  if (type.index >= pools.size()) pools.resize(type.index + 1);
  if (pools[type.index].Type() == nullptr) pools[type.index] = SlotPool(type);
  return pools[type.index];
}

Transform World::WorldTransform(Slot slot) const {
  const Transform& own = Pool<Transform>()[slot];
  return records[slot].parent == kNoSlot ? own : Compose(WorldTransform(records[slot].parent), own);
}

}  // namespace butai::detail
