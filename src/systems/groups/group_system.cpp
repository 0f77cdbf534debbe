#include "groups/group_system.hpp"

#include "butai/core/misuse.hpp"

namespace butai {
namespace detail {

void GroupSystem::OnObjectChanged(Slot slot) {
  if (!built_.empty()) changed_.Add(slot);
}

void GroupSystem::OnTagChanged(Slot slot, std::string_view tag) {
  const auto index = indices_.find(tag);
  if (index == indices_.end() || !index->second.isBuilt) return;
  const World& world = GetEngine().world;
  if (ContainsId(world.groups.find(tag)->second, world.records[slot].id)) {
    index->second.tree.Put({world.WorldPosition(slot), world.KeyAt(slot)});
  } else {
    index->second.tree.Remove(slot);
  }
}

void GroupSystem::OnSceneEnded() {
  DropTrees();
  indices_.clear();
}

void GroupSystem::DropTrees() {
  for (auto& [tag, index] : indices_) {
    index.isBuilt = false;
    index.scans = 0;
  }
  built_.clear();
  changed_.Clear();
}

const PointTree* GroupSystem::FindTree(std::string_view tag, const std::vector<ObjectKey>& members) {
  constexpr std::size_t kMinMembers = 48;
  constexpr int kScansPerBuild = 3;  // They cost about the same.
  const Engine& engine = GetEngine();
  const World& world = engine.world;
  // Between ticks, all that the game's loop has references to would have to be checked for each search.
  if (members.size() < kMinMembers || (!engine.isTicking && engine.referencedByLoop.Slots().size() > members.size()))
    return nullptr;
  auto entry = indices_.find(tag);
  if (entry == indices_.end()) entry = indices_.emplace(tag, Index{}).first;
  Index& index = entry->second;
  if (!index.isBuilt && ++index.scans <= kScansPerBuild) return nullptr;

  if (!built_.empty()) {
    changed_.Take(engine, [&](Slot slot) {
      for (Index* other : built_) {
        if (other->tree.Has(world.KeyAt(slot))) other->tree.Put({world.WorldPosition(slot), world.KeyAt(slot)});
      }
    });
  }
  if (index.isBuilt && !index.tree.IsWorn()) return &index.tree;
  for (const ObjectKey key : members) index.tree.Points().push_back({world.WorldPosition(key.slot), key});
  index.tree.Build();
  if (!std::exchange(index.isBuilt, true)) built_.push_back(&index);
  return &index.tree;
}

}  // namespace detail

GameObject* Stage::FindNearestObject(std::string_view tag, Vec3 point, const NearestFilter& filter,
                                     const detail::ObjectCallback<bool>& accepts) const {
  if (!IsFinite(point) || !(filter.maxDistance >= 0))
    ReportMisuse("FindNearest needs a point that is finite, and a maxDistance of 0 or more.");
  GameObject* nearest = nullptr;
  float best = filter.maxDistance * filter.maxDistance;
  engine_->Get<detail::GroupSystem>().Search(tag, point, best, [&](GameObject& object, float squared) {
    const detail::ObjectKey key = detail::KeyOf(object);
    const bool isNearer = nearest == nullptr || squared < best || key.id < nearest->Id();
    if (isNearer && key.id != filter.ignore.Id() && engine_->world.IsActive(key.slot) && accepts(object)) {
      nearest = &object;
      best = squared;
    }
    return best;
  });
  return nearest;
}

}  // namespace butai
