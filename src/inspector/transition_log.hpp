#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "host/host.hpp"

namespace butai::inspector {

struct TimedChange {
  std::int64_t tick;
  fsm::Change change;
};

/// Remembers the latest changes of every state machine on a host's stage.
/// It is there from the first tick, because the inspector is opened after something has gone wrong.
class TransitionLog final : public host::Observer {
 public:
  /// Of all objects together; about 6 MB.
  static constexpr std::size_t kCapacity = 200'000;

  using Observer::Observer;
  ~TransitionLog() override { StopListening(); }

  /// The last `limit` changes of an object's machine up to the present tick, oldest first.
  [[nodiscard]] std::vector<TimedChange> ChangesOf(const GameObject& object, const fsm::Machine& machine,
                                                   std::size_t limit = 200) const;

  void BeforeTick() override;
  void AfterTick() override { StopListening(); }

 private:
  struct Entry {
    TimedChange timed;
    const fsm::Chart* chart;
    std::uint32_t object;
  };

  void StopListening();

  std::deque<Entry> entries_;
};

}  // namespace butai::inspector
