#pragma once

#include <cstdint>
#include <deque>
#include <variant>
#include <vector>

#include "butai/bt/runner.hpp"
#include "host/host.hpp"

namespace butai::inspector {

template <class Change>
struct Timed {
  std::int64_t tick;
  Change change;
};
using TimedChange = Timed<fsm::Change>;

/// Remembers the latest changes of every state machine and tree on a host's stage, and the scores of options.
/// It is there from the first tick, because the inspector is opened after something has gone wrong.
class TransitionLog final : public host::Observer {
 public:
  /// Of all objects together; about 8 MB.
  static constexpr std::size_t kCapacity = 200'000;

  using Observer::Observer;
  ~TransitionLog() override { StopListening(); }

  /// The last `limit` changes of an object's machine up to the present tick, oldest first.
  [[nodiscard]] std::vector<TimedChange> ChangesOf(const GameObject& object, const fsm::Machine& machine,
                                                   std::size_t limit = 200) const;
  /// The same for the nodes of a tree that have names.
  [[nodiscard]] std::vector<Timed<bt::Change>> ChangesOf(const GameObject& object, const bt::Tree& tree,
                                                         std::size_t limit = 200) const;
  /// The steps of each option's latest scoring up to the present tick.
  [[nodiscard]] std::vector<bt::Scoring> ScoresOf(const GameObject& object, const bt::Tree& tree) const;

  void BeforeTick() override;
  void AfterTick() override { StopListening(); }

 private:
  using Change = std::variant<fsm::Change, bt::Change, bt::Scoring>;
  struct Entry {
    std::int64_t tick;
    const void* source;  // Its chart or its tree.
    std::uint32_t object;
    Change change;
  };

  template <class Kind>
  [[nodiscard]] std::vector<Timed<Kind>> Latest(const GameObject& object, const void* source, std::size_t limit) const;
  void Add(const StageMember& member, const void* source, const Change& change);
  void StopListening();

  std::deque<Entry> entries_;
  std::int64_t tick_ = 0;  // That it listens to.
};

}  // namespace butai::inspector
