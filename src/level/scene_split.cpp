#include "scene_split.hpp"

#include <algorithm>

#include "read_context.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

SharedMesh Mirrored(const collision::TriangleMesh& mesh) {
  const Vec3 flip{-1, 1, 1};
  std::vector<collision::Triangle> triangles;
  triangles.reserve(mesh.Triangles().size());
  for (const collision::Triangle& triangle : mesh.Triangles())
    triangles.push_back({triangle.a * flip, triangle.c * flip, triangle.b * flip});
  return std::make_shared<const collision::TriangleMesh>(std::move(triangles));
}

}  // namespace

SceneSplit::SceneSplit(Level& level, std::span<const std::string> kinds, bool mirrorX)
    : level_(level), mirror_(Scaling({mirrorX ? -1 : 1, 1, 1})) {
  if (!level.internal) return;
  const MeshScene& scene = *level.internal;
  shares_[-1];
  std::vector<int> owners(scene.nodes.size(), -1);
  for (const int index : scene.order) {
    const SceneNode& node = scene.nodes[index];
    const int above = node.parent != -1 ? owners[node.parent] : -1;
    const bool isTaken = !node.isPlaced && !RepeatsItsGroup(scene, node) &&
                         std::find(kinds.begin(), kinds.end(), node.object.kind) != kinds.end();
    owners[index] = isTaken ? index : above;
    shares_[owners[index]].nodes.push_back(index);
    if (isTaken) shares_[above].without.push_back(index);
  }
  for (auto& [node, share] : shares_) {
    std::sort(share.without.begin(), share.without.end());
    if (node == -1) continue;
    nodes_[level.objects.size()] = node;
    level.objects.push_back(scene.nodes[node].object);
  }
  CheckObjectCount(level.objects.size(), {level.file});
}

Piece SceneSplit::Rest() const {
  const bool isMirrored = mirror_.x.x < 0;
  if (!level_.internal) return {.mesh = isMirrored && level_.mesh ? Mirrored(*level_.mesh) : level_.mesh};
  const Share& rest = shares_.at(-1);
  const bool canReuse = rest.without.empty() && !isMirrored && level_.mesh && !level_.mesh->Triangles().empty();
  Piece piece = MakePicture(*level_.internal, rest.nodes, {.without = rest.without}, mirror_);
  piece.mesh = canReuse ? level_.mesh : BakeMesh(*level_.internal, rest.nodes, mirror_);
  return piece;
}

Piece SceneSplit::PieceOf(const Object& object) const {
  const auto found = nodes_.find(static_cast<std::size_t>(&object - level_.objects.data()));
  if (found != nodes_.end()) {
    const MeshScene& scene = *level_.internal;
    const int node = found->second;
    const Share& share = shares_.at(node);
    const Transform place{scene.hasOrigins ? mirror_.Apply(scene.nodes[node].world.origin) : object.position,
                          object.Rotation()};
    assets::Affine toOwnSpace = assets::Affine::From({.rotation = Inverse(place.rotation)});
    toOwnSpace.origin = -toOwnSpace.ApplyToVector(place.position);
    Piece piece = MakePiece(scene, share.nodes, {.root = node, .without = share.without}, toOwnSpace * mirror_);
    piece.place = place;
    if (piece.mesh || !piece.picture.IsEmpty()) return piece;
  }
  throw InputError(object.where, "this " + LabelOf(object) + " has no mesh, but the game builds it from its own");
}

std::vector<Warning> FindMisnamedMeshes(const Level& level, std::span<const std::string> kinds,
                                        std::span<const std::string> allKinds) {
  std::vector<Warning> warnings;
  if (!level.internal) return warnings;
  const std::vector<SceneNode>& nodes = level.internal->nodes;
  const auto isTaken = [&](int node) {
    while (node != -1 && std::ranges::find(allKinds, nodes[node].object.kind) == allKinds.end())
      node = nodes[node].parent;
    return node != -1;
  };
  for (const std::string& kind : kinds) {
    for (const int index : level.internal->order) {
      const Object& object = nodes[index].object;
      const std::string stem = object.kind.substr(0, object.kind.find_last_not_of("0123456789 _-") + 1);
      if (nodes[index].mesh == -1 || !text::EqualsIgnoringCase(stem, kind) || isTaken(index)) continue;
      warnings.push_back({object.where, text::Quote(object.name) + " stays a part of the level's mesh (did you mean " +
                                            text::Quote(kind) + " or " + text::Quote(kind + ".001") + "?)"});
      break;
    }
  }
  return warnings;
}

}  // namespace butai::level
