#pragma once

#include <map>
#include <string>

#include "groups/point_tree.hpp"
#include "world/changed_objects.hpp"
#include "world/hooks.hpp"

namespace butai::detail {

// Finds the objects with a tag near a point. They need no collider, so this can't be the broad phase of physics.
class GroupSystem final : public System {
 public:
  explicit GroupSystem(Engine& engine) : System(engine, "groups") {}

  // Calls visit(object, squared distance) for each living object with the tag within a squared distance, in no fixed
  // order. `visit` returns the squared distance that is still to be searched. It may search too, but must change
  // nothing.
  template <class Visit>
  void Search(std::string_view tag, Vec3 center, float limit, const Visit& visit) {
    const World& world = GetEngine().world;
    SearchKeys(tag, center, limit,
               [&](ObjectKey key, float squared) { return visit(*world.records[key.slot].object, squared); });
  }
  // The same with each object's key, for a caller that needn't fetch the object from memory.
  template <class Visit>
  void SearchKeys(std::string_view tag, Vec3 center, float limit, const Visit& visit) {
    const World& world = GetEngine().world;
    const auto group = world.groups.find(tag);
    if (group == world.groups.end()) return;
    const PointTree* tree = isSearching_ ? nullptr : FindTree(tag, group->second);
    const ScopedValue searching(isSearching_, true);
    const auto visitIfAlive = [&](ObjectKey key, float squared) {
      if (world.Find(key) != nullptr) limit = visit(key, squared);
      return limit;
    };
    if (tree != nullptr) return tree->Search(center, limit, visitIfAlive);
    // By index, in case `visit` does change the group.
    for (std::size_t at = 0; at < group->second.size(); ++at) {  // NOLINT(modernize-loop-convert)
      const ObjectKey key = group->second[at];
      if (const float squared = LengthSquared(world.WorldPosition(key.slot) - center); squared <= limit)
        visitIfAlive(key, squared);
    }
  }

  void BeginTick() override { changed_.BeginTick(); }
  void OnObjectChanged(Slot slot) override;
  void OnManyMoved() override { DropTrees(); }
  void OnTagChanged(Slot slot, std::string_view tag) override;
  void OnRestored() override { DropTrees(); }
  void OnSceneEnded() override;

 private:
  struct Index {
    PointTree tree;
    bool isBuilt = false;
    int scans = 0;  // Since the trees were dropped.
  };

  // Null if a scan of the whole group is quicker.
  const PointTree* FindTree(std::string_view tag, const std::vector<ObjectKey>& members);
  void DropTrees();

  NameMap<Index> indices_;
  std::vector<Index*> built_;
  ChangedObjects<> changed_;
  bool isSearching_ = false;
};

}  // namespace butai::detail
