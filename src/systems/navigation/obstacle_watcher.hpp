#pragma once

#include <vector>

#include "butai/stage/cell_area.hpp"
#include "butai/stage/collider.hpp"
#include "world/changed_objects.hpp"

namespace butai::detail {

// Tells the maps which of their obstacles may have changed, so that those which stand still cost nothing.
class ObstacleWatcher {
 public:
  // The object is an obstacle of some map.
  void Watch(ObjectKey obstacle);

  void BeginTick() { changed_.BeginTick(); }
  void OnObjectChanged(Slot slot) {
    if (!watched_.empty()) changed_.Add(slot);
  }
  // Nothing is known of this stage's obstacles.
  void Reset() { *this = {}; }

  // Since the last call. If that is all of them, the maps must Watch each again.
  DueObstacles TakeDue(const Engine& engine);

 private:
  bool isComplete_ = false;
  std::vector<ObjectKey> watched_;  // By slot.
  ChangedObjects<Collider> changed_;
  std::vector<ObjectKey> next_;  // Due at the next call in any case.
  std::vector<ObjectKey> due_;
};

}  // namespace butai::detail
