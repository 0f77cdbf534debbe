#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "butai/level/level.hpp"
#include "pieces.hpp"

namespace butai::level {

/// Divides a mesh level between the nodes that the game builds as objects, and the rest, which never moves.
class SceneSplit {
 public:
  /// Adds each node of one of `kinds` to the level's objects, unless it is there already.
  /// `level` must outlive this. If it has no scene, nothing is divided.
  SceneSplit(Level& level, std::span<const std::string> kinds, bool mirrorX);

  /// All that no object has taken.
  [[nodiscard]] Piece Rest() const;
  /// The node that gave one of the level's objects, with what hangs from it. Throws InputError if it has no mesh.
  [[nodiscard]] Piece PieceOf(const Object& object) const;

 private:
  struct Share {
    std::vector<int> nodes;
    // The nearest nodes below it that other objects have taken.
    std::vector<int> without;
  };

  const Level& level_;
  assets::Affine mirror_;
  // By the node that heads each; -1 for the rest.
  std::map<int, Share> shares_;
  // By the index of an object.
  std::map<std::size_t, int> nodes_;
};

/// The meshes that were probably meant to be one of `kinds`, such as "door" or "Door_2", and stay in the level's mesh.
std::vector<Warning> FindMisnamedMeshes(const Level& level, std::span<const std::string> kinds,
                                        std::span<const std::string> allKinds);

}  // namespace butai::level
