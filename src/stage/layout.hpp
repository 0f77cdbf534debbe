#pragma once

#include <vector>

#include "butai/stage/detail/stored_type.hpp"

namespace butai::detail {

// An object's class and its components in the order of adding. Objects that are made alike share one layout, which
// never changes and lasts as long as the program.
struct Layout {
  const StoredType* objectType = nullptr;
  std::vector<const StoredType*> components;
  std::vector<const StoredType*> behaviours;
  std::vector<const StoredType*> listeners;  // The behaviours with collision hooks.
  Hooks hooks = 0;                           // Of the object and its behaviours together.
};

const Layout& LayoutOf(const StoredType& objectType);
const Layout& LayoutWith(const Layout& layout, const StoredType& component);
const Layout& LayoutWithout(const Layout& layout, const StoredType& component);

}  // namespace butai::detail
