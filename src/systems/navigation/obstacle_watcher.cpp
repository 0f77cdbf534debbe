#include "obstacle_watcher.hpp"

#include <algorithm>
#include <utility>

#include "butai/stage/body.hpp"

namespace butai::detail {

void ObstacleWatcher::Watch(ObjectKey obstacle) {
  if (obstacle.slot >= watched_.size()) watched_.resize(obstacle.slot + 1);
  // The last one in this slot may have been destroyed since the last call.
  if (const ObjectKey last = std::exchange(watched_[obstacle.slot], obstacle); last.id != 0) next_.push_back(last);
  next_.push_back(obstacle);
}

DueObstacles ObstacleWatcher::TakeDue(const Engine& engine) {
  if (!std::exchange(isComplete_, true)) return std::nullopt;
  const World& world = engine.world;
  due_.swap(next_);
  next_.clear();
  if (!watched_.empty()) {
    changed_.Take(engine, [&](Slot slot) {
      if (slot < watched_.size() && watched_[slot].id != 0) due_.push_back(watched_[slot]);
    });
  }
  if (!std::ranges::is_sorted(due_, {}, &ObjectKey::id)) std::ranges::sort(due_, {}, &ObjectKey::id);
  due_.erase(std::ranges::unique(due_).begin(), due_.end());
  for (const ObjectKey key : due_) {
    if (world.Find(key) == nullptr) {
      if (watched_[key.slot] == key) watched_[key.slot] = {};
    } else if (world.Pool<Body>().Find(world.RootOf(key.slot)) != nullptr) {
      next_.push_back(key);  // Physics moves it with no notice.
    }
  }
  return due_;
}

}  // namespace butai::detail
