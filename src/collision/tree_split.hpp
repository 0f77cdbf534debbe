// The step that builds both kinds of bounding-volume tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "butai/collision/aabb.hpp"

namespace butai::collision::detail {

struct TreeItem {
  Aabb box;
  Vec3 centroid{};
  std::uint32_t index = 0;
};

// Reorders two or more items into two groups, and returns the size of the first. Which items fall in a group never
// depends on their order, so every standard library builds the same tree.
std::size_t SplitItems(std::span<TreeItem> items);
// The same, into halves by index.
std::size_t SplitItemsByIndex(std::span<TreeItem> items);

}  // namespace butai::collision::detail
