#include "host/history.hpp"

#include <algorithm>
#include <cmath>

#include "world/inspect.hpp"

namespace butai::host {

std::int64_t History::TicksIn(int seconds) const {
  return std::llround(static_cast<float>(seconds) / simulation_.GetStage().TickLength());
}

std::int64_t History::OldestTick() const {
  return keyframes_.empty() ? simulation_.GetStage().TickCount() : keyframes_.front().tick;
}

std::int64_t History::NewestTick() const { return entries_.empty() ? OldestTick() : entries_.back().tick; }

std::size_t History::Bytes() const {
  std::size_t bytes = entries_.size() * sizeof(Entry);
  SharedBlocks shared;
  for (const Keyframe& keyframe : keyframes_) {
    bytes += keyframe.checkpoint.snapshot.Bytes();
    shared.insert(keyframe.shared.begin(), keyframe.shared.end());
  }
  for (const auto& block : shared) bytes += block.second;
  return bytes;
}

// What may be held just after a keyframe, given the commands that will follow it.
std::size_t History::Budget() const {
  return maxBytes_ - std::min(maxBytes_, static_cast<std::size_t>(interval_) * sizeof(Entry));
}

void History::Add(std::size_t index, Command command) {
  const std::int64_t now = simulation_.GetStage().TickCount();
  if (!keyframes_.empty()) {
    while (keyframes_.back().played > index) keyframes_.pop_back();
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(index - keyframes_.front().played), entries_.end());
    entries_.push_back({std::move(command), now});
    nextKeyframeTick_ = keyframes_.back().tick + interval_;
  }
  if (now >= nextKeyframeTick_) AddKeyframe(index + 1);
}

void History::AddKeyframe(std::size_t played) {
  const Stage& stage = simulation_.GetStage();
  const std::int64_t now = stage.TickCount();
  // Making room first keeps the peak under the cap, and saving over an old snapshot allocates nothing.
  Keyframe keyframe;
  while (keyframes_.size() > 1 &&
         (Bytes() + keyframeBytes_ > Budget() || keyframes_[1].tick <= now - TicksIn(kMaxSeconds))) {
    keyframe = DropKeyframe(now);
  }
  const std::size_t before = Bytes();
  simulation_.Save(keyframe.checkpoint);
  keyframe.tick = now;
  keyframe.played = played;
  keyframe.shared = detail::SharedBlocksOf(stage);
  for (const auto& [path, bytes] : keyframe.checkpoint.files) keyframe.shared[bytes.get()] = bytes ? bytes->size() : 0;
  keyframes_.push_back(std::move(keyframe));
  keyframeBytes_ = Bytes() - before;

  // One keyframe lies before the minute, and one is spare.
  const auto gaps = std::max<std::int64_t>(static_cast<std::int64_t>(Budget() / keyframeBytes_) - 2, 1);
  interval_ = std::max(TicksIn(1), (TicksIn(kMinSeconds) + gaps - 1) / gaps);
  nextKeyframeTick_ = now + interval_;
  while (!keyframes_.empty() && Bytes() > Budget()) DropKeyframe(now);
}

// Drops the oldest keyframe if the last minute doesn't need it, and otherwise the one that leaves the shortest gap.
History::Keyframe History::DropKeyframe(std::int64_t now) {
  std::size_t chosen = 0;
  if (keyframes_.size() > 1 && keyframes_[1].tick > now - TicksIn(kMinSeconds)) {
    const auto gapWithout = [&](std::size_t index) {
      return (index + 1 < keyframes_.size() ? keyframes_[index + 1].tick : now) - keyframes_[index - 1].tick;
    };
    for (std::size_t index = 1; index < keyframes_.size() && keyframes_[index].tick < now; ++index) {
      if (chosen == 0 || gapWithout(index) < gapWithout(chosen)) chosen = index;
    }
  }
  Keyframe dropped = std::move(keyframes_[chosen]);
  keyframes_.erase(keyframes_.begin() + static_cast<std::ptrdiff_t>(chosen));
  if (chosen == 0) {
    const std::size_t commands = keyframes_.empty() ? entries_.size() : keyframes_.front().played - dropped.played;
    entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(commands));
  }
  return dropped;
}

std::size_t History::Seek(std::size_t played, std::int64_t tick) {
  if (keyframes_.empty()) return played;
  const std::size_t first = keyframes_.front().played;
  const auto later = std::partition_point(
      entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.tick <= std::max(tick, OldestTick()); });
  const std::size_t wanted = first + static_cast<std::size_t>(later - entries_.begin());
  const Keyframe& nearest = *std::find_if(keyframes_.rbegin(), keyframes_.rend(),
                                          [&](const Keyframe& keyframe) { return keyframe.played <= wanted; });
  if (played > wanted || played < nearest.played) {
    simulation_.Restore(nearest.checkpoint);
    played = nearest.played;
  }
  for (; played < wanted; ++played) simulation_.Play(entries_[played - first].command);
  return played;
}

}  // namespace butai::host
