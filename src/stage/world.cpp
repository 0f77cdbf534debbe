#include "stage/world.hpp"

#include "butai/stage/body.hpp"

namespace butai::detail {

SlotPool& World::PoolFor(const StoredType& type) {
  if (type.index >= pools.size()) pools.resize(type.index + 1);
  if (pools[type.index].Type() == nullptr) pools[type.index] = SlotPool(type);
  return pools[type.index];
}

Transform World::WorldTransform(Slot slot) const {
  const Transform& own = Pool<Transform>()[slot];
  return records[slot].parent == kNoSlot ? own : Compose(WorldTransform(records[slot].parent), own);
}

std::optional<collision::Shape> World::WorldShape(Slot slot) const {
  const Collider* collider = Pool<Collider>().Find(slot);
  if (collider == nullptr || !collider->enabled || !IsActive(slot)) return std::nullopt;
  return PlaceCollider(*collider, WorldTransform(slot));
}

bool World::IsMoving(Slot slot) const {
  const Body* body = Pool<Body>().Find(slot);
  return body != nullptr && body->enabled && records[slot].parent == kNoSlot;
}

}  // namespace butai::detail
