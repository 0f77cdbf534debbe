#pragma once

#include <string_view>

#include "butai/stage/stage.hpp"

namespace butai::tactics {

struct TurnOptions {
  /// How many may hold a turn on one target.
  int atOnce = 1;
  /// Seconds for which a turn stays free after it is given back.
  float rest = 0;
  /// Turns of different kinds, such as "sword" and "bow", are counted apart.
  std::string_view kind{};
};

/// Asks for a turn to attack a target, and returns whether `self` holds one. Whoever has waited longest comes first.
/// It is given back when the state or node that it was taken for ends, or when its holder is destroyed or switched off.
/// That is the state that a guard leads to, a While, or the sequence of which the asking node is a step. Outside a
/// chart or a tree, it is kept for as long as this is called in every tick.
bool TakeTurn(StageMember& self, Handle<> target, const TurnOptions& options = {});
/// Whether `self` holds a turn of any kind on that target. It asks for none.
[[nodiscard]] bool HoldsTurn(const StageMember& self, Handle<> target);

}  // namespace butai::tactics
