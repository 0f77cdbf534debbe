#pragma once

#include <vector>

#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// An object's class and its components in the order of adding. Objects that are made alike share one archetype,
// which never changes and lasts as long as the program.
struct Archetype {
  const StoredType* objectType = nullptr;
  std::vector<const StoredType*> components;
  std::vector<const StoredType*> behaviours;
  Hooks hooks = 0;  // Of the object and its behaviours together.
};

const Archetype& ArchetypeOf(const StoredType& objectType);
const Archetype& ArchetypeWith(const Archetype& archetype, const StoredType& component);
const Archetype& ArchetypeWithout(const Archetype& archetype, const StoredType& component);

}  // namespace butai::detail
