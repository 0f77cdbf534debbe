#pragma once

#include "butai/draw/asset_name.hpp"
#include "common.hpp"
#include "world/decision.hpp"

namespace butai::tactics {

// The turns of one kind on one target.
struct TurnQueue {
  struct Asker {
    Handle<> object;
    Tick lastAsked = kLongAgo;
    Tick patience = 1;         // It counts as waiting for this long after it has asked.
    std::uint64_t ticket = 0;  // Lower ones have waited longer. 0 once it has been served.
  };
  struct Holder {
    Handle<> object;
    detail::DecisionScope scope;
    Tick taken = 0;
    Tick lastAsked = 0;
    std::optional<Tick> givenBack{};
  };

  [[nodiscard]] bool IsWaiting(const Asker& asker, Tick now) const {
    return asker.ticket != 0 && now - asker.lastAsked < asker.patience;
  }

  AssetName kind;
  int atOnce = 1;
  Tick rest = 0;
  Roster<Asker> askers{};
  std::vector<Holder> holders{};       // With those whose turns are resting.
  std::vector<std::uint64_t> front{};  // The lowest tickets that wait, ascending: at most `atOnce`.
  std::uint64_t lastTicket = 0;
};

// A component of a target.
struct Turns {
  // Takes back the turns that have ended, and finds who is next.
  void Update(const GameObject& target);
  void Describe(Fields& fields) const;

  std::vector<TurnQueue> queues;
};

}  // namespace butai::tactics
