// What the trace, the inspector and the snapshot check read of a stage.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/stage/stage.hpp"
#include "world/decision.hpp"
#include "world/system.hpp"

namespace butai::detail {

struct ComponentView {
  std::string_view name;
  const StoredType* type = nullptr;
  const void* value = nullptr;
  std::optional<DecisionView> decision{};

  void Describe(Fields& fields) const {
    if (type->describe != nullptr) type->describe(value, fields);
  }
};

// In the order of adding.
std::vector<ComponentView> ComponentsOf(const GameObject& object);
// The stage's data whose described fields are not as they started, by name.
std::vector<ComponentView> DataOf(const Stage& stage);
// Whether anything on the stage updates while paused, as a menu does. The pause button is then the game's.
bool HasOwnPause(const Stage& stage);
// This object's part of the stage's hash.
std::uint64_t HashOf(const GameObject& object);
// Of all the systems.
SharedBlocks SharedBlocksOf(const Stage& stage);
std::vector<Overlay> OverlaysOf(const Stage& stage);

}  // namespace butai::detail
