// What the trace, the inspector and the snapshot check read of an object.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai::detail {

struct ComponentView {
  std::string_view name;
  const StoredType* type = nullptr;
  const void* value = nullptr;
  const fsm::Machine* machine = nullptr;
  bool isEngines = false;  // A trace leaves out the fields of the engine's own components.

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
// The large things that a snapshot shares with the stage until they change, each with roughly its bytes.
std::map<const void*, std::size_t> SharedBlocksOf(const Stage& stage);

}  // namespace butai::detail
