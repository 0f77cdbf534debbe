// What the name of a node or an OBJ group says about it.
#pragma once

#include <cstdint>
#include <string_view>

namespace butai::assets {

/// A node with no mark is used as its parent is.
enum class NodeUse : std::uint8_t { Unmarked, CollisionOnly, Decoration };

struct NodeName {
  /// Without its mark, and without the number that Blender gives to a copy.
  std::string_view kind;
  NodeUse use = NodeUse::Unmarked;
};

/// "Ramp-colonly.001" is a "Ramp" for collision only, and "Ivy_NoCol" is an "Ivy" for decoration.
NodeName ParseNodeName(std::string_view name);

}  // namespace butai::assets
