// Finds the colliders that a game's ray, sweep or overlap may meet. It searches what the last physics step made: the
// trees of static colliders, and the grid of bodies. Only what has since left its place there is indexed again.
#pragma once

#include <span>
#include <vector>

#include "box_forest.hpp"
#include "butai/stage/collider.hpp"
#include "world/changed_objects.hpp"

namespace butai::detail {

struct PhysicsScratch;

class QueryIndex {
 public:
  // The trees and the grid no longer show this stage.
  void Invalidate() { source_ = Source::Nothing; }
  // They now hold every collider, and each body is within the closing distance of its place in the grid.
  void OnStepped();
  void BeginTick() { changed_.BeginTick(); }
  // This object and its children have changed, or will before the next query.
  void MarkDirty(Slot slot) {
    if (source_ != Source::Nothing) changed_.Add(slot);
  }

  // Every collider that `box` may touch as it moves, some perhaps twice, and some other objects.
  const std::vector<Slot>& Candidates(Engine& engine, const PhysicsScratch& scratch, const collision::Aabb& box,
                                      Vec3 motion, bool withBodies);

 private:
  enum class Source : std::uint8_t { Nothing, Forest, Step };

  void Update(Engine& engine, const PhysicsScratch& scratch);
  void Index(const World& world, const PhysicsScratch& scratch, Slot slot);
  void AddBodies(const PhysicsScratch& scratch, const collision::Aabb& box, Vec3 motion);

  Source source_ = Source::Nothing;  // Of what is not dirty. With Step, the forest has only what has moved.
  bool hasIndexedAll_ = false;
  ChangedObjects<Collider> changed_;
  BoxForest forest_;
  std::vector<Slot> candidates_;
};

}  // namespace butai::detail
