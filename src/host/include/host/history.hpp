#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "host/simulation.hpp"
#include "world/system.hpp"

namespace butai::host {

/// A game's recent past, as keyframes and the commands between them. It keeps five minutes if they fit under its cap.
/// If not, it keeps one minute, with keyframes as far apart as that takes.
class History {
 public:
  static constexpr int kMinSeconds = 60;
  static constexpr int kMaxSeconds = 300;

  History(Simulation& simulation, std::size_t maxBytes) : simulation_(simulation), maxBytes_(maxBytes) {}

  /// Adds the command that was just played, which had `index` commands before it. Any that were after those are
  /// forgotten.
  void Add(std::size_t index, Command command);

  /// Both are the present tick if not even one keyframe fits.
  [[nodiscard]] std::int64_t OldestTick() const;
  [[nodiscard]] std::int64_t NewestTick() const;
  /// Takes the simulation, which has played `played` commands, to the nearest tick that is held. Returns the new count.
  std::size_t Seek(std::size_t played, std::int64_t tick);

  /// Not counting what a game's own objects keep on the heap.
  [[nodiscard]] std::size_t Bytes() const;
  [[nodiscard]] std::size_t KeyframeCount() const { return keyframes_.size(); }

 private:
  using SharedBlocks = detail::SharedBlocks;

  struct Keyframe {
    Checkpoint checkpoint{};
    std::int64_t tick = 0;
    std::size_t played = 0;
    SharedBlocks shared{};
  };
  struct Entry {
    Command command;
    std::int64_t tick;  // Afterwards.
  };

  [[nodiscard]] std::int64_t TicksIn(int seconds) const;
  void AddKeyframe(std::size_t played);
  Keyframe DropKeyframe(std::int64_t now);
  [[nodiscard]] std::size_t Budget() const;

  Simulation& simulation_;
  std::size_t maxBytes_;
  std::deque<Keyframe> keyframes_;
  std::deque<Entry> entries_;  // Those after the first keyframe.
  std::size_t keyframeBytes_ = 0;
  std::int64_t interval_ = 0;
  std::int64_t nextKeyframeTick_ = 0;
};

}  // namespace butai::host
